//! Functions, and the promises that carry their arguments.

use std::any::Any;
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use super::{Argument, Attributes, Call, Charge, Env, Kind, Location, Result, Str, Type, Value, bail};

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

impl Drop for Opaque {
    /// Lowered code holds the thunks of its arguments, which hold lowered code.
    fn drop(&mut self) {
        if let Some(code) = self.0.take() {
            super::with_stack(|| drop(code));
        }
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
                .zip(defaults.iter().cloned().map(Value::into_code))
                .map(|(name, default)| Parameter { name, default })
                .collect(),
            _ => bail!("invalid formal argument list for \"function\""),
        };
        Ok(Definition { parameters, body, location: None, lowered: Opaque::default() })
    }

    /// What `formals` gives.
    pub fn formals(&self) -> Value {
        Value::pairlist(self.parameters.iter().map(|own| Argument::new(Some(&own.name), own.default.clone())))
    }
}

#[derive(Clone)]
pub struct Closure {
    pub definition: Rc<Definition>,
    pub env: Env,
    pub attributes: Attributes,
    _charge: Charge,
}

/// A function written in Rust. `#[builtin]` makes these.
pub struct Builtin {
    pub name: &'static str,
    /// The usage line, such as `max(..., na.rm = FALSE)`.
    pub signature: &'static str,
    /// The help page, in Markdown.
    pub help: &'static str,
    /// Whether it is a primitive in GNU R. The others are closures there.
    pub is_primitive: bool,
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
    /// Whether it is an active binding, which is evaluated anew each time.
    is_active: bool,
    value: OnceCell<Value>,
    /// Where to evaluate. It is absent while that is under way, and afterwards.
    env: Cell<Option<Env>>,
}

impl Promise {
    #[inline(always)]
    pub fn waiting(thunk: Rc<Thunk>, env: Env) -> Promise {
        Promise { thunk, is_default: false, is_active: false, value: OnceCell::new(), env: Cell::new(Some(env)) }
    }

    pub fn forced(thunk: Rc<Thunk>, value: Value) -> Promise {
        Promise { thunk, is_default: false, is_active: false, value: value.into(), env: Cell::new(None) }
    }

    pub fn into_default(self) -> Promise {
        Promise { is_default: true, ..self }
    }

    /// The value, if the promise has been forced.
    #[inline(always)]
    pub fn value(&self) -> Option<&Value> {
        self.value.get()
    }

    /// Where the expression will be evaluated, if that is still to come.
    pub fn env(&self) -> Option<Env> {
        let env = self.env.take();
        self.env.set(env.clone());
        env
    }

    /// Begins the evaluation, and gives its environment. There is none if it has begun already.
    #[inline(always)]
    pub fn begin(&self) -> Option<Env> {
        self.env.take()
    }

    /// Ends the evaluation, with a value or else so that it can be tried again.
    #[inline(always)]
    pub fn end(&self, env: Env, value: Option<&Value>) {
        match value.filter(|_| !self.is_active) {
            Some(value) => _ = self.value.set(value.clone()),
            None => self.env.set(Some(env)),
        }
    }
}

impl From<Promise> for Value {
    #[inline(always)]
    fn from(promise: Promise) -> Value {
        Value::new(Kind::Promise(Rc::new(promise)))
    }
}

impl Value {
    #[inline]
    pub fn closure(definition: Rc<Definition>, env: Env) -> Value {
        let _charge = Charge::new(size_of::<Closure>);
        Value::new(Kind::Closure(Rc::new(Closure { definition, env, attributes: Attributes::default(), _charge })))
    }

    #[inline(always)]
    pub fn waiting(thunk: &Rc<Thunk>, env: &Env) -> Value {
        Promise::waiting(thunk.clone(), env.clone()).into()
    }

    /// A promise to evaluate `expression` in `env`.
    pub fn delayed(expression: Value, env: &Env) -> Value {
        Promise::waiting(Thunk::new(expression, None), env.clone()).into()
    }

    /// What an active binding holds: a promise to call `function`, which is never kept.
    pub(super) fn active(function: Value, env: &Env) -> Value {
        let call = Thunk::new(Call::new(function, Vec::new()).into(), None);
        Promise { is_active: true, ..Promise::waiting(call, env.clone()) }.into()
    }

    /// The function of an active binding.
    pub fn active_function(&self) -> Option<&Value> {
        match self.kind() {
            Kind::Promise(promise) if promise.is_active => Some(&promise.thunk.expression.as_call()?.function),
            _ => None,
        }
    }

    /// `value`, as an argument that `substitute` shows as `expression`.
    pub fn forced(expression: Value, value: Value) -> Value {
        Promise::forced(Thunk::new(expression, None), value).into()
    }

    /// What `substitute` shows for this argument.
    pub fn expression(&self) -> &Value {
        if let Kind::Promise(promise) = self.kind() { &promise.thunk.expression } else { self }
    }

    /// If this is a promise, makes it one of the same expression that has `value`. Other holders see no change.
    #[inline]
    pub fn fulfil(&mut self, value: Value) {
        if let Kind::Promise(shared) = self.kind_mut() {
            match Rc::get_mut(shared) {
                Some(promise) => (promise.value, promise.env) = (value.into(), Cell::new(None)),
                None => *shared = Rc::new(Promise::forced(shared.thunk.clone(), value)),
            }
        }
    }

    /// The value of this binding, unless that takes forcing a promise.
    #[inline(always)]
    pub fn settled(&self) -> Option<&Value> {
        if let Kind::Promise(promise) = self.kind() { promise.value() } else { Some(self) }
    }

    pub fn is_primitive(&self) -> bool {
        matches!(self.kind(), Kind::Builtin(builtin) if builtin.is_primitive)
    }

    /// The type that scripts and messages see, for which the library's functions are what they are in GNU R.
    pub fn apparent_type(&self) -> Type {
        match self.type_of() {
            Type::Builtin if !self.is_primitive() => Type::Closure,
            Type::List if self.is_pairlist() => Type::Pairlist,
            ty => ty,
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
