//! An error or a warning that reached the top: what, where, and by which calls.

use std::rc::Rc;

use super::{Machine, Role};
use crate::format::{DeparseOptions, deparse};
use crate::value::{Call, Location, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

/// Holds no R value, so it can leave the interpreter's thread.
#[derive(Clone, Debug)]
pub struct Report {
    pub severity: Severity,
    pub message: String,
    pub classes: Vec<String>,
    /// The condition's call, as text.
    pub call: Option<String>,
    pub location: Option<Location>,
    /// The calls in progress, innermost first, with the number of times each stands in a row.
    pub trace: Vec<(String, Option<Location>, usize)>,
    pub hint: Option<String>,
    /// How many times the same warning was given.
    pub count: usize,
}

const LONGEST_CALL: usize = 70;
const LONGEST_TRACE: usize = 12;

/// A call as one short line.
fn abridge(call: &Value) -> String {
    // A call that was built at run time can hold a million numbers.
    let options =
        DeparseOptions { width_cutoff: 2 * LONGEST_CALL, max_lines: LONGEST_CALL, ..DeparseOptions::default() };
    let lines = deparse(call, &options).unwrap_or_default();
    let mut text = Vec::from_iter(lines.iter().map(|line| line.trim())).join(" ");
    if let Some((end, _)) = text.char_indices().nth(LONGEST_CALL) {
        text.replace_range(end.., " ...");
    }
    text
}

impl Machine {
    pub(super) fn report(&self, severity: Severity, condition: &Value, location: Option<&Location>) -> Report {
        let field = |name| super::condition::field(condition, name);
        let classes = condition.class();
        // Code made at run time has no place in the source, so the nearest call that has one stands in.
        let enclosing = || self.calls.iter().rev().find_map(|activation| activation.call.location());
        Report {
            severity,
            message: field("message").as_strings().unwrap_or_default().iter().map(|line| line.as_str()).collect(),
            classes: classes.as_strings().unwrap_or_default().iter().map(|class| class.to_string()).collect(),
            call: Some(field("call")).filter(|call| !call.is_null()).map(|call| abridge(&call)),
            location: location.or_else(enclosing).cloned(),
            trace: if severity == Severity::Error { self.trace() } else { Vec::new() },
            hint: None,
            count: 1,
        }
    }

    /// The error for a `break` or `next` that found no loop to leave.
    pub fn stray_jump(&self) -> Report {
        let message = "no loop for break/next, jump to top level";
        self.report(Severity::Error, &super::condition(&["simpleError", "error"], message, Value::NULL), None)
    }

    fn trace(&self) -> Vec<(String, Option<Location>, usize)> {
        let calls: Vec<&Rc<Call>> = self
            .calls
            .iter()
            .rev()
            .filter(|activation| activation.role != Role::Builtin)
            .map(|activation| &*activation.call)
            .collect();
        let runs = calls.chunk_by(|a, b| Rc::ptr_eq(a, b)).take(LONGEST_TRACE);
        runs.map(|run| (abridge(&run[0].clone().into()), run[0].location().cloned(), run.len())).collect()
    }
}
