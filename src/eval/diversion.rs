//! Where output and messages go: to the host, unless `sink` or `capture.output` has diverted them.

use std::any::Any;
use std::rc::Rc;

use super::Machine;
use crate::value::Result;

/// Something that takes a script's text in place of the host.
pub trait Sink: Any {
    fn receive(&self, text: &str) -> Result<()>;
}

pub struct Diversion {
    pub sink: Rc<dyn Sink>,
    /// Whether the text also goes where it went before.
    pub is_split: bool,
}

/// Hands `text` to the latest diversion, and on through the split ones. Tells whether it is still due to the host.
fn divert(diversions: &[Diversion], text: &str) -> Result<bool> {
    for Diversion { sink, is_split } in diversions.iter().rev() {
        sink.receive(text)?;
        if !is_split {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Machine {
    /// Writes to standard output.
    pub fn output(&mut self, text: &str) -> Result<()> {
        if divert(&self.output_diversions, text)? {
            self.tell_host(|host| host.output(text))?;
        }
        Ok(())
    }

    /// Writes to standard error.
    pub fn message(&mut self, text: &str) -> Result<()> {
        if divert(&self.message_diversions, text)? {
            self.tell_host(|host| host.message(text))?;
        }
        Ok(())
    }
}
