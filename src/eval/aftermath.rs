//! What a top-level statement leaves for the next to look at: its value, its warnings and its error.

use std::rc::Rc;

use super::{Flow, Jump, Machine, Report, Unwind};
use crate::value::{Call, Kind, Str, Type, Value};

const LAST_VALUE: &str = ".Last.value";

#[derive(Default)]
pub struct Aftermath {
    /// The text of the last error, which `geterrmessage` gives.
    pub error_message: Str,
    /// The calls in progress at the last error that nothing caught, outermost first.
    pub traceback: Vec<Rc<Call>>,
    /// The messages and calls of the last statement that gave any warnings.
    pub warnings: Vec<(Str, Value)>,
    /// The same for the statement in progress.
    pub(super) new_warnings: Vec<(Str, Value)>,
    is_recovering: bool,
}

impl Machine {
    /// Whether to keep `.Last.value` for `code`. That keeps a value alive, and makes the next change to it a copy.
    pub fn wants_last_value(&mut self, code: &str) -> bool {
        let is_wanted = self.is_interactive || code.contains(LAST_VALUE);
        if is_wanted && !self.base.has(&Str::new(LAST_VALUE)) {
            self.keep_last_value(&Value::NULL);
        }
        is_wanted
    }

    pub fn keep_last_value(&mut self, value: &Value) {
        self.base.set_regardless(&Str::new(LAST_VALUE), value.clone());
    }

    /// Ends the jump in progress if it is from an error after which the script goes on.
    pub fn has_recovered(&mut self) -> bool {
        self.jump.take_if(|jump| matches!(jump, Jump::Recovered)).is_some()
    }

    /// The calls in progress, outermost first.
    pub fn call_stack(&self) -> Vec<Rc<Call>> {
        self.calls.iter().map(|activation| Rc::clone(&activation.call)).collect()
    }

    /// Leaves the top-level statement for an error that no handler took.
    ///
    /// With `options(error)` set, the report is given here and that code runs with the calls still in progress.
    pub(super) fn abandon(&mut self, report: Report) -> Unwind {
        let (traceback, recovery) = (self.call_stack(), self.options.get("error"));
        let aftermath = self.state::<Aftermath>();
        aftermath.traceback = traceback;
        aftermath.error_message = match &report.call {
            Some(call) => format!("Error in {call} : {}\n", report.message).into(),
            None => format!("Error: {}\n", report.message).into(),
        };
        if recovery.is_null() || std::mem::replace(&mut aftermath.is_recovering, true) {
            return self.start_jump(Jump::Error(Box::new(report)));
        }
        let recovered = self.recover(report, &recovery);
        self.state::<Aftermath>().is_recovering = false;
        recovered.err().unwrap_or_else(|| self.start_jump(Jump::Recovered))
    }

    fn recover(&mut self, report: Report, recovery: &Value) -> Flow<()> {
        self.flush_warnings()?;
        self.tell_host(|host| host.warning(report))?;
        let global = self.global.clone();
        let steps = match recovery.kind() {
            _ if recovery.is_function() => vec![Call::new(recovery.clone(), Vec::new()).into()],
            Kind::Vector(_) if recovery.type_of() == Type::Expression => {
                recovery.as_list().unwrap_or_default().to_vec()
            }
            _ => vec![recovery.clone()],
        };
        steps.iter().try_for_each(|step| self.eval(step, &global).map(drop))
    }
}
