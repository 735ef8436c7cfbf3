//! Signalling conditions, and the handlers and restarts that receive them.
//!
//! Invariant: a handler or restart keeps its place in its stack for as long as it is established, so a
//! jump names its target by that place.

use std::collections::HashSet;
use std::rc::Rc;

use super::{Aftermath, Arguments, Flow, Jump, Machine, Severity, Unwind};
use crate::value::{Argument, Call, Error, Fault, Location, Str, Value};

/// What a handler does with a condition of its class.
#[derive(Clone)]
pub enum Action {
    /// Calls a function where the condition was signalled.
    Call(Value),
    /// Unwinds to the owner of the handler.
    Exit,
    /// Invokes the named restart, if there is one.
    Muffle(&'static str),
}

#[derive(Clone)]
pub(super) enum Handler {
    /// `group` is where the handlers established with this one start.
    On {
        class: Str,
        action: Action,
        group: usize,
    },
    /// A calling handler is running, which hides the handlers from this place up to here.
    HideFrom(usize),
    Disabled,
}

pub(super) struct Restart(Str);

const MOST_WARNINGS: usize = 50;

/// A condition object. `classes` are all but the last, `"condition"`.
pub fn condition(classes: &[&str], message: impl Into<Value>, call: Value) -> Value {
    let mut condition = Value::record([("message", message.into()), ("call", call)]);
    let classes = Value::strings(classes.iter().copied().chain(["condition"]));
    condition.edit_attributes(|attributes| attributes.set("class", classes)).expect("a fresh list takes attributes");
    condition
}

/// A field of a condition, or `NULL`.
pub(super) fn field(condition: &Value, name: &str) -> Value {
    let at = condition.names().and_then(|names| names.iter().position(|own| own == name));
    at.and_then(|at| condition.as_list()?.get(at).cloned()).unwrap_or_default()
}

impl Machine {
    fn establish(&mut self, handlers: impl IntoIterator<Item = (Str, Action)>) {
        let group = self.handlers.len();
        self.handlers.extend(handlers.into_iter().map(|(class, action)| Handler::On { class, action, group }));
        if self.handlers[group..].iter().any(|handler| matches!(handler, Handler::On { action: Action::Call(_), .. })) {
            self.realm.may_hide_code.set(true);
        }
        // The search runs downwards, and the first of a group must be tried first.
        self.handlers[group..].reverse();
    }

    /// Puts `handlers` in the place of those that outlast every call. It says whether it could, which is only
    /// while there are no others.
    pub fn replace_global_handlers(&mut self, handlers: impl IntoIterator<Item = (Str, Action)>) -> bool {
        let is_free = self.handlers.len() == self.global_handlers;
        if is_free {
            self.handlers.clear();
            self.establish(handlers);
            self.global_handlers = self.handlers.len();
        }
        is_free
    }

    /// Runs `body` under `handlers`. If an exiting one is chosen, gives its index and the condition.
    pub fn with_handlers<T>(
        &mut self,
        handlers: impl IntoIterator<Item = (Str, Action)>,
        body: impl FnOnce(&mut Machine) -> Flow<T>,
    ) -> Flow<Result<T, (usize, Value)>> {
        let group = self.handlers.len();
        self.establish(handlers);
        let (end, result) = (self.handlers.len(), body(self));
        self.handlers.truncate(group);
        match self.jump.take_if(|jump| matches!(jump, Jump::Catch { handler, .. } if *handler >= group)) {
            Some(Jump::Catch { handler, condition }) => Ok(Err((end - 1 - handler, condition))),
            _ => result.map(Ok),
        }
    }

    /// Runs `body` with a restart established. If it is invoked, gives its arguments.
    pub fn with_restart<T>(
        &mut self,
        name: &str,
        body: impl FnOnce(&mut Machine) -> Flow<T>,
    ) -> Flow<Result<T, Box<Arguments>>> {
        let own = self.restarts.len();
        self.restarts.push(Restart(name.into()));
        let result = body(self);
        self.restarts.truncate(own);
        match self.jump.take_if(|jump| matches!(jump, Jump::Restart { restart, .. } if *restart == own)) {
            Some(Jump::Restart { arguments, .. }) => Ok(Err(arguments)),
            _ => result.map(Ok),
        }
    }

    /// The established restarts and their places, innermost first.
    pub fn restarts(&self) -> impl Iterator<Item = (usize, &Str)> {
        self.restarts.iter().map(|Restart(name)| name).enumerate().rev()
    }

    pub fn find_restart(&self, name: &str) -> Option<usize> {
        self.restarts().find(|(_, own)| *own == name).map(|(place, _)| place)
    }

    /// Offers `condition` to the handlers, innermost first. Returns if none of them jumps.
    pub fn signal(&mut self, condition: &Value) -> Flow<()> {
        self.settle()?;
        let classes = condition.class();
        let classes = classes.as_strings().unwrap_or_default();
        let mut place = self.handlers.len();
        while place > 0 {
            place -= 1;
            let (action, group) = match &self.handlers[place] {
                Handler::HideFrom(start) => {
                    place = *start;
                    continue;
                }
                Handler::On { class, action, group } if classes.contains(class) => (action.clone(), *group),
                Handler::On { .. } | Handler::Disabled => continue,
            };
            match action {
                Action::Exit => {
                    return Err(self.start_jump(Jump::Catch { handler: place, condition: condition.clone() }));
                }
                Action::Muffle(name) if let Some(restart) = self.find_restart(name) => {
                    return Err(self.start_jump(Jump::Restart { restart, arguments: Box::default() }));
                }
                Action::Muffle(_) => {}
                Action::Call(handler) => self.call_handler(&handler, condition, group)?,
            }
        }
        Ok(())
    }

    fn call_handler(&mut self, handler: &Value, condition: &Value, group: usize) -> Flow<()> {
        let call = Rc::new(Call::new(Value::symbol("h"), vec![Value::symbol("cond").into()]));
        self.handlers.push(Handler::HideFrom(group));
        let result =
            self.apply(handler, [Argument::from(condition.clone())].into_iter().collect(), &call, &self.global.clone());
        self.handlers.pop();
        result.map(drop)
    }

    /// Whether a warning would run R code and then carry on.
    pub(super) fn warnings_run_code(&self) -> bool {
        self.handlers.iter().any(|handler| match handler {
            Handler::On { class, action: Action::Call(_), .. } => {
                matches!(class.as_str(), "simpleWarning" | "warning" | "condition")
            }
            _ => false,
        })
    }

    /// Signals an error condition, and ends the top-level statement if no handler jumps.
    #[cold]
    pub fn stop(&mut self, condition: &Value, location: Option<&Location>, hint: Option<String>) -> Unwind {
        self.signal(condition).err().unwrap_or_else(|| {
            let report = super::Report { hint, ..self.report(Severity::Error, condition, location) };
            self.abandon(report)
        })
    }

    /// Signals `error` as a fault of `call`.
    #[cold]
    pub fn raise(&mut self, error: Error, call: &Rc<Call>) -> Unwind {
        self.raise_as(error, call.clone().into(), call.location())
    }

    /// Signals `error` as a fault of the function in progress, which is how R blames a bad variable.
    #[cold]
    pub(super) fn raise_here(&mut self, error: Error, location: Option<&Location>) -> Unwind {
        self.raise_as(error, self.current_call(), location)
    }

    /// Signals `error` as a fault of `call`, and points at one of its arguments.
    #[cold]
    pub(super) fn raise_at_argument(&mut self, error: Error, call: &Rc<Call>, index: usize) -> Unwind {
        self.raise_as(error, call.clone().into(), call.argument_location(index).as_ref())
    }

    /// Like `stop`, for when there is no room left to call a handler.
    pub(super) fn stop_without_calling(&mut self, condition: &Value, location: Option<&Location>) -> Unwind {
        let handlers = self.handlers.clone();
        for handler in &mut self.handlers {
            match handler {
                Handler::On { action: Action::Exit, .. } => {}
                _ => *handler = Handler::Disabled,
            }
        }
        let unwind = self.stop(condition, location, None);
        self.handlers = handlers;
        unwind
    }

    /// Works out a hint only if the error is likely to be shown, since scripts catch errors in loops.
    pub(super) fn hint(&self, find: impl FnOnce() -> Option<String>) -> Option<String> {
        let catches =
            |handler: &Handler| matches!(handler, Handler::On { class, action: Action::Exit, .. } if class == "error");
        if self.handlers.iter().any(catches) { None } else { find() }
    }

    fn raise_as(&mut self, error: Error, call: Value, location: Option<&Location>) -> Unwind {
        match error.into_fault() {
            None => Unwind,
            Some(Fault::Interrupted) => self.interrupted(),
            Some(Fault::Message { text, classes, hint }) => {
                self.stop(&condition(&[classes, &["error"]].concat(), text, call), location, hint)
            }
        }
    }

    /// The call of the innermost function in progress, or `NULL`.
    pub fn current_call(&self) -> Value {
        self.calls.last().map(|activation| activation.call.clone()).into()
    }

    #[cold]
    pub(super) fn interrupted(&mut self) -> Unwind {
        if let Some(unwind) = self.halt_if_due() {
            return unwind;
        }
        let signalled = self.signal(&condition(&["interrupt"], "", Value::NULL));
        signalled.err().unwrap_or_else(|| self.start_jump(Jump::Interrupt))
    }

    /// Signals a warning about `call`.
    #[cold]
    pub fn warn_about(&mut self, message: &str, call: &Rc<Call>) -> Flow<()> {
        self.warning(&condition(&["simpleWarning", "warning"], message, call.clone().into()), call.location())
    }

    /// Gives the user, once, a warning about `call` that the script cannot see, since GNU R has none there.
    pub fn remark(&mut self, message: &str, call: &Rc<Call>) -> Flow<()> {
        #[derive(Default)]
        struct Given(HashSet<String>);
        if self.options.integer("warn") < 0 || !self.state::<Given>().0.insert(message.into()) {
            return Ok(());
        }
        let warning = condition(&["simpleWarning", "warning"], message, call.clone().into());
        let report = self.report(Severity::Warning, &warning, call.location());
        self.tell_host(|host| host.warning(report))
    }

    /// Signals a warning condition and, unless it is muffled, does what `options(warn)` says.
    pub fn warning(&mut self, warning: &Value, location: Option<&Location>) -> Flow<()> {
        self.settle()?;
        if self.with_restart("muffleWarning", |m| m.signal(warning))?.is_err() {
            return Ok(());
        }
        let message = field(warning, "message").first::<Str>().unwrap_or_default();
        let is_repeat = |old: &&mut super::Report| {
            *message == old.message && old.location.as_ref().map(|old| old.span) == location.map(|new| new.span)
        };
        let policy = self.options.integer("warn");
        let noted = &mut self.state::<Aftermath>().new_warnings;
        if policy == 0 && noted.len() < MOST_WARNINGS {
            noted.push((message.clone(), field(warning, "call")));
        }
        match policy {
            ..0 => {}
            0 if let Some(old) = self.warnings.iter_mut().find(is_repeat) => old.count += 1,
            0 if self.warnings.len() == MOST_WARNINGS => {}
            0 => self.warnings.push(self.report(Severity::Warning, warning, location)),
            1 => {
                let report = self.report(Severity::Warning, warning, location);
                self.tell_host(|host| host.warning(report))?;
            }
            2.. => {
                let error = Error::new(format!("(converted from warning) {message}"));
                return Err(self.raise_as(error, field(warning, "call"), location));
            }
        }
        Ok(())
    }

    /// Hands the warnings of the statement that just ended to the host.
    pub fn flush_warnings(&mut self) -> Flow<()> {
        let warnings = std::mem::take(&mut self.warnings);
        if !warnings.is_empty() {
            let aftermath = self.state::<Aftermath>();
            aftermath.warnings = std::mem::take(&mut aftermath.new_warnings);
        }
        warnings.into_iter().try_for_each(|warning| self.tell_host(|host| host.warning(warning)))
    }
}
