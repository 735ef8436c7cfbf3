//! The check, before any fast path, that a name still means the library's function.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use super::call::{ArgumentList, GeneralCall};
use super::variable::Name;
use super::{Lowering, Node};
use crate::eval::{Eval, Flow, Machine, Unwind};
use crate::value::{Argument, Builtin, CLASS, Call, Env, Error, Kind, Realm, Str, Value};

#[derive(Clone, Copy, PartialEq)]
pub enum Handler {
    /// There is no method.
    Builtin,
    /// The library's method for data frames.
    DataFrame,
    /// Another method of the library.
    Library,
    /// A script may have defined one.
    Unknown,
}

pub struct Guard {
    may_be_masked: Rc<Cell<bool>>,
    /// The function's entry in the library.
    pub entry: usize,
    /// The classes for which the library has methods of it.
    pub method_classes: &'static [&'static str],
    /// The guard of parentheses around an operand that were given no node.
    pub parentheses: Option<Box<Guard>>,
    pub builtin: &'static Builtin,
    pub call: Rc<Call>,
    fallback: OnceCell<Box<(Name, GeneralCall)>>,
}

impl Guard {
    /// `is_checked` is false where the builtin is named beyond doubt, as in `base::sum`.
    pub fn new(realm: &Realm, name: &str, call: &Rc<Call>, is_checked: bool) -> Option<Guard> {
        let entry = realm.library.find(name)?;
        let Kind::Builtin(builtin) = realm.library.load(entry).into_kind() else { return None };
        let may_be_masked = if is_checked { realm.masked(entry).clone() } else { Rc::default() };
        let method_classes = realm.library.method_classes(entry);
        Some(Guard {
            may_be_masked,
            entry,
            method_classes,
            parentheses: None,
            builtin,
            call: call.clone(),
            fallback: OnceCell::new(),
        })
    }

    /// Whether the guard holds beyond any need to search.
    #[inline(always)]
    pub fn is_certain(&self) -> bool {
        !self.may_be_masked.get()
    }

    #[inline(always)]
    pub fn holds(&self, m: &Machine, env: &Env) -> bool {
        self.is_certain() || self.finds_builtin(m, env)
    }

    /// Whose method of the builtin `object` gets, as far as that can be told without a search.
    #[inline(always)]
    pub fn handler(&self, m: &Machine, object: &Value) -> Handler {
        if !object.is_object() {
            Handler::Builtin
        } else if m.realm.may_be_extended(self.entry) {
            Handler::Unknown
        } else if self.method_classes.is_empty() {
            Handler::Builtin
        } else {
            self.library_handler(object)
        }
    }

    #[inline(never)]
    fn library_handler(&self, object: &Value) -> Handler {
        let attributes = object.attributes();
        let classes = attributes.get(CLASS).and_then(Value::as_strings).unwrap_or_default();
        match classes.iter().map(Str::as_str).find(|class| self.method_classes.contains(class)) {
            None => Handler::Builtin,
            Some("data.frame") => Handler::DataFrame,
            Some(_) => Handler::Library,
        }
    }

    /// Names such as `c`, `t` and `max` are often variables too, which do not hide a function.
    #[cold]
    #[inline(never)]
    fn finds_builtin(&self, m: &Machine, env: &Env) -> bool {
        let verdict = |value: &Value| {
            value
                .is_function()
                .then(|| matches!(value.kind(), Kind::Builtin(found) if std::ptr::eq(*found, self.builtin)))
        };
        let found = self.fallback(m).0.search(env, |binding, _| binding.settled().map_or(Some(false), verdict));
        found == Some(true) && self.parentheses.as_ref().is_none_or(|parentheses| parentheses.holds(m, env))
    }

    fn fallback(&self, m: &Machine) -> &(Name, GeneralCall) {
        let make =
            || Box::new((Name::new(&self.builtin.name.into()), GeneralCall::new(&mut Lowering::new(m), &self.call)));
        self.fallback.get_or_init(make)
    }

    /// Evaluates the call as any other, for when the guard does not hold.
    #[cold]
    pub fn call_instead(&self, m: &mut Machine, env: &Env) -> Eval {
        self.fallback(m).1.eval(m, env)
    }

    fn arguments(&self, m: &Machine) -> &ArgumentList {
        &self.fallback(m).1.arguments
    }

    /// Calls the builtin, or its method, on the arguments' values.
    #[cold]
    pub fn apply(&self, m: &mut Machine, env: &Env, values: impl IntoIterator<Item = Value>) -> Eval {
        let arguments = self.with_values(m, env, values)?;
        m.apply_builtin(self.builtin, arguments, &self.call, env, true)
    }

    /// The call's arguments as promises, of which the first are already forced to `values`.
    pub fn with_values(
        &self,
        m: &mut Machine,
        env: &Env,
        values: impl IntoIterator<Item = Value>,
    ) -> Flow<crate::eval::Arguments> {
        m.settle()?;
        let mut arguments = self.arguments(m).promises(m, env, &self.call)?;
        for (Argument { value: promise, .. }, value) in arguments.iter_mut().zip(values) {
            match value.kind() {
                Kind::Promise(_) | Kind::Missing => *promise = value,
                _ => promise.fulfil(m.resolve(value)?),
            }
        }
        Ok(arguments)
    }

    #[cold]
    pub fn raise(&self, m: &mut Machine, error: Error) -> Unwind {
        m.raise(error, &self.call)
    }
}

/// Leaves the node for the general call unless its guard holds.
macro_rules! check {
    ($guard:expr, $m:expr, $env:expr) => {
        if !$guard.holds($m, $env) {
            return $guard.call_instead($m, $env);
        }
    };
    (run $guard:expr, $m:expr, $env:expr) => {
        if !$guard.holds($m, $env) {
            return $guard.call_instead($m, $env).map(drop);
        }
    };
}
pub(super) use check;
