//! The environments of calls, which are pooled for each function.

use std::cell::Cell;
use std::rc::Rc;

use super::{Env, Layout, Role};

/// Makes the frames of one function, and uses again those that have ended.
pub struct Frames {
    layout: Rc<Layout>,
    /// Empty frames, each the parent of the one before.
    spare: Cell<Option<Env>>,
}

impl Frames {
    pub fn new(layout: Rc<Layout>) -> Frames {
        Frames { layout, spare: Cell::new(None) }
    }

    /// Identifies the function, for as long as the process lives.
    #[inline(always)]
    pub fn id(&self) -> u64 {
        self.layout.id
    }

    /// A frame with every slot unbound.
    #[inline(always)]
    pub fn open(&self, parent: &Env) -> Env {
        let Some(frame) = self.spare.take() else {
            return Env::with_role(Role::Frame, self.layout.clone(), Some(parent.clone()));
        };
        self.spare.set(frame.0.parent.replace(Some(parent.clone())));
        frame
    }

    /// Ends a frame. Says whether it lives on, because something still holds it.
    #[inline(always)]
    pub fn close(&self, frame: Env) -> bool {
        if frame.owners() > 1 && !frame.is_held_only_by_itself() {
            frame.outlive_call();
            return true;
        }
        for slot in frame.slots_mut().iter_mut() {
            *slot = None;
        }
        if frame.0.layout_id.get() == self.layout.id {
            frame.0.parent.replace(self.spare.take());
            self.spare.set(Some(frame));
        }
        false
    }
}
