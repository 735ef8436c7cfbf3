//! Which arguments can be given as values without their laziness being missed.
//!
//! Reading an argument early, when that has no effect and cannot fail, shows only if other code changes its variables
//! before the callee would have read it. A parameter is *exposed* if such code can run, or a closure can capture the
//! frame, while it is unread. Methods and calling handlers run where no call shows, so `Realm::may_hide_code` ends
//! early reading altogether.

use crate::value::{Definition, Kind, Parameter, Realm, Str, Value, is_plain_builtin, with_stack};

fn is_inert_builtin(realm: &Realm, name: &str) -> bool {
    is_plain_builtin(name) && realm.library.find(name).is_some_and(|entry| !realm.masked(entry).get())
}

/// Sets of parameters, a bit for each of the first 64.
struct Walk<'a> {
    realm: &'a Realm,
    parameters: &'a [Parameter],
    /// Those whose default has been looked at.
    defaulted: u64,
    /// Those read on every path to here.
    read: u64,
    exposed: u64,
}

impl Walk<'_> {
    fn position(&self, name: &Str) -> Option<usize> {
        self.parameters.iter().position(|parameter| parameter.name == *name)
    }

    fn read(&mut self, position: usize) {
        let bit = 1_u64.unbounded_shl(position as u32);
        if bit & !self.defaulted != 0 {
            // Reading it may run its default. That is looked at once, so as if nothing else had been read.
            self.defaulted |= bit;
            let (read, parameters) = (std::mem::replace(&mut self.read, bit), self.parameters);
            with_stack(|| self.visit(&parameters[position].default));
            self.read = read;
        }
        self.read |= bit;
    }

    fn visit(&mut self, expression: &Value) {
        let call = match expression.kind() {
            Kind::Symbol(name) if name == "..." => return self.expose(),
            Kind::Symbol(name) if let Some(position) = self.position(name) => return self.read(position),
            Kind::Call(call) => call,
            _ => return,
        };
        let name = call.name().filter(|name| self.position(name).is_none()).map_or("", Str::as_str);
        let parts: Vec<&Value> = call.parts().skip(1).collect();
        with_stack(|| match (name, &parts[..]) {
            ("$", [object, _]) => self.visit(object),
            ("<-" | "=", [target, value]) if target.as_symbol().is_some() => self.visit(value),
            ("<-" | "=" | "<<-", [_, value]) => {
                self.visit(value);
                self.expose();
            }
            ("if" | "while" | "&&" | "||", [first, rest @ ..]) | ("for", [_, first, rest @ ..]) => {
                self.visit(first);
                rest.iter().for_each(|part| self.maybe(part));
            }
            ("repeat", [body]) => self.maybe(body),
            ("return", _) => parts.iter().for_each(|part| self.visit(part)),
            _ if is_inert_builtin(self.realm, name) => parts.iter().for_each(|part| self.visit(part)),
            _ => self.expose(),
        });
    }

    fn maybe(&mut self, expression: &Value) {
        let read = self.read;
        self.visit(expression);
        self.read = read;
    }

    fn expose(&mut self) {
        self.exposed |= !self.read;
    }
}

/// A bit for each of the first 64 parameters that is not exposed.
pub fn unexposed(realm: &Realm, function: &Definition) -> u64 {
    let mut walk = Walk { realm, parameters: &function.parameters, defaulted: 0, read: 0, exposed: 0 };
    walk.visit(&function.body);
    !walk.exposed
}

/// Whether evaluating `expression` changes no variable.
pub fn is_inert(realm: &Realm, expression: &Value) -> bool {
    let mut unseen = vec![expression];
    // Each call asks this of its arguments, so the search must stop early to keep nesting linear.
    for _ in 0..64 {
        match unseen.pop().map(Value::as_call) {
            None => return true,
            Some(None) => {}
            Some(Some(call)) if call.name().is_some_and(|name| name == "$" || is_inert_builtin(realm, name)) => {
                unseen.extend(call.parts().skip(1));
            }
            Some(Some(_)) => return false,
        }
    }
    false
}
