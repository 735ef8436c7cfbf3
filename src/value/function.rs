//! Functions, and the promises that carry their arguments.

use std::any::Any;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::{Attributes, Env, Kind, Location, Result, Str, Value, bail};

/// Room for the evaluator to keep its own form of some code, of a type that values know nothing about.
#[derive(Default)]
pub struct Opaque(OnceCell<Box<dyn Any>>);

impl Opaque {
    /// Each place must always be asked for the same type.
    #[inline]
    pub fn get_or_init<T: Any>(&self, make: impl FnOnce() -> T) -> &T {
        self.0.get_or_init(|| Box::new(make())).downcast_ref().expect("one type is stored in each place")
    }
}

#[derive(Clone)]
pub struct Parameter {
    pub name: Str,
    /// `Value::MISSING` if there is none.
    pub default: Value,
}

/// The text of a function, shared by every closure made from it.
pub struct Definition {
    pub parameters: Vec<Parameter>,
    pub body: Value,
    pub location: Option<Location>,
    pub lowered: Opaque,
}

impl Definition {
    /// From `formals` as R holds them: `NULL`, or a named list of defaults.
    pub fn new(formals: &Value, body: Value) -> Result<Definition> {
        let parameters = match (formals.as_list(), formals.names()) {
            _ if formals.is_empty() => Vec::new(),
            (Some(defaults), Some(names)) if names.iter().all(|name| !name.is_empty()) => names
                .iter()
                .cloned()
                .zip(defaults.iter().cloned())
                .map(|(name, default)| Parameter { name, default })
                .collect(),
            _ => bail!("invalid formal argument list for \"function\""),
        };
        Ok(Definition { parameters, body, location: None, lowered: Opaque::default() })
    }

    /// What `formals` gives.
    pub fn formals(&self) -> Value {
        let fields = self.parameters.iter().map(|parameter| (parameter.name.clone(), parameter.default.clone()));
        if self.parameters.is_empty() { Value::NULL } else { Value::record(fields) }
    }
}

#[derive(Clone)]
pub struct Closure {
    pub definition: Rc<Definition>,
    pub env: Env,
    pub attributes: Attributes,
}

/// A function written in Rust. `#[builtin]` makes these.
pub struct Builtin {
    pub name: &'static str,
    /// The usage line, such as `max(..., na.rm = FALSE)`.
    pub signature: &'static str,
    /// The help page, in Markdown.
    pub help: &'static str,
    /// How to call it, which only the evaluator knows.
    pub code: &'static (dyn Any + Sync),
}

/// An argument's expression, shared by every promise made from it.
pub struct Thunk {
    pub expression: Value,
    pub location: Option<Location>,
    pub lowered: Opaque,
}

impl Thunk {
    pub fn new(expression: Value, location: Option<Location>) -> Rc<Thunk> {
        Rc::new(Thunk { expression, location, lowered: Opaque::default() })
    }
}

pub struct Promise {
    pub thunk: Rc<Thunk>,
    /// Whether it stands for a parameter's default, so that the argument counts as missing.
    pub is_default: bool,
    pub state: RefCell<PromiseState>,
}

pub enum PromiseState {
    Forced(Value),
    Waiting(Env),
    Running,
}

impl Promise {
    /// The value, if the promise has been forced.
    #[inline]
    pub fn value(&self) -> Option<Value> {
        if let PromiseState::Forced(value) = &*self.state.borrow() { Some(value.clone()) } else { None }
    }

    /// Where the expression will be evaluated, if that is still to come.
    pub fn env(&self) -> Option<Env> {
        if let PromiseState::Waiting(env) = &*self.state.borrow() { Some(env.clone()) } else { None }
    }
}

impl Value {
    #[inline]
    pub fn closure(definition: Rc<Definition>, env: Env) -> Value {
        Value::new(Kind::Closure(Rc::new(Closure { definition, env, attributes: Attributes::default() })))
    }

    #[inline]
    pub fn promise(thunk: Rc<Thunk>, state: PromiseState) -> Value {
        Value::new(Kind::Promise(Rc::new(Promise { thunk, is_default: false, state: state.into() })))
    }

    /// A promise to evaluate `expression` in `env`.
    pub fn delayed(expression: Value, env: &Env) -> Value {
        Value::promise(Thunk::new(expression, None), PromiseState::Waiting(env.clone()))
    }

    /// `value`, as an argument that `substitute` shows as `expression`.
    pub fn forced(expression: Value, value: Value) -> Value {
        Value::promise(Thunk::new(expression, None), PromiseState::Forced(value))
    }

    /// What `substitute` shows for this argument.
    pub fn expression(&self) -> &Value {
        if let Kind::Promise(promise) = self.kind() { &promise.thunk.expression } else { self }
    }

    /// Gives a promise that has not been forced its value.
    pub fn fulfil(&self, value: Value) {
        if let Kind::Promise(promise) = self.kind() {
            promise.state.replace(PromiseState::Forced(value));
        }
    }

    pub fn is_same_function(&self, other: &Value) -> bool {
        match (self.kind(), other.kind()) {
            (Kind::Closure(a), Kind::Closure(b)) => Rc::ptr_eq(&a.definition, &b.definition) && a.env == b.env,
            (Kind::Builtin(a), Kind::Builtin(b)) => std::ptr::eq(*a, *b),
            _ => false,
        }
    }

    #[inline]
    pub fn as_closure(&self) -> Option<&Rc<Closure>> {
        if let Kind::Closure(closure) = self.kind() { Some(closure) } else { None }
    }

    #[inline]
    pub fn as_environment(&self) -> Option<&Env> {
        if let Kind::Environment(env) = self.kind() { Some(env) } else { None }
    }
}

impl From<&'static Builtin> for Value {
    fn from(builtin: &'static Builtin) -> Value {
        Value::new(Kind::Builtin(builtin))
    }
}
