//! The lines that explain where each plan ran and what crossed the bus.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

/// A shared handle, because a vector is downloaded wherever the host happens to read it.
#[derive(Clone)]
pub(crate) struct Log(Option<Rc<RefCell<Vec<String>>>>);

impl Log {
    pub fn new(enabled: bool) -> Self {
        Self(enabled.then(Rc::default))
    }

    #[inline]
    pub fn is_enabled(&self) -> bool {
        self.0.is_some()
    }

    #[inline]
    pub fn line(&self, text: fmt::Arguments) {
        if let Some(lines) = &self.0 {
            lines.borrow_mut().push(text.to_string());
        }
    }

    pub fn take(&self) -> Vec<String> {
        self.0.as_deref().map(RefCell::take).unwrap_or_default()
    }
}
