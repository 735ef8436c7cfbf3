//! Work that the library leaves for the end of the session, such as finishing a plot.

use std::any::{Any, TypeId};
use std::rc::Rc;

use super::{Context, Flow, Machine};
use crate::value::{Call, Result, Value};

pub(super) struct Chore {
    kind: TypeId,
    work: Box<Work>,
}

type Work = dyn FnOnce(&mut Context) -> Result<()>;

impl Machine {
    /// Has the function `work` run once when the session ends, however often this is called.
    pub fn at_end(&mut self, work: impl FnOnce(&mut Context) -> Result<()> + 'static) {
        let kind = work.type_id();
        if self.chores.iter().all(|chore| chore.kind != kind) {
            self.chores.push(Chore { kind, work: Box::new(work) });
        }
    }

    /// Does the latest work left for the end. When there is none, removes the temporary directory.
    pub fn next_chore(&mut self) -> Option<Flow<()>> {
        let Some(Chore { work, .. }) = self.chores.pop() else {
            self.gate.remove_temporary_directory();
            return None;
        };
        let call = Rc::new(Call::new(Value::symbol("quit"), Vec::new()));
        Some(self.attempt(&self.global.clone(), &call, work))
    }
}
