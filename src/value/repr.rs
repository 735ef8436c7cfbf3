//! `Value`: any R value in two words, with scalars unboxed.
//!
//! Invariant: every payload is a 64-bit integer or a thin pointer, so a value, and the evaluator's
//! result, returns in two registers.

use std::mem::{self, ManuallyDrop};
use std::rc::Rc;

use bytemuck::Pod;

use super::{Argument, Builtin, Call, Closure, Env, Pending, Promise, Str, Type, Vector};

/// Wraps `Kind` so that dropping or cloning a scalar is one inline test, and the rest is out of line.
pub struct Value(ManuallyDrop<Kind>);

/// The kinds that own nothing come first; `Value::is_inline` relies on it for speed.
#[derive(Clone)]
pub enum Kind {
    Logical(Word),
    Integer(Word),
    Double(Word),
    Null,
    /// The empty argument, as in `x[, 1]`, or a parameter that was given no value.
    Missing,
    Builtin(&'static Builtin),
    Vector(Rc<Vector>),
    Promise(Rc<Promise>),
    String(Str),
    Symbol(Str),
    Call(Rc<Call>),
    Closure(Rc<Closure>),
    Environment(Env),
    /// The value of `...` in a frame.
    Dots(Rc<Vec<Argument>>),
    /// A vector operation that has not run yet. Only the parts of a fused expression pass it to one another.
    Pending(Rc<Pending>),
}

/// An unboxed number. It is kept as bits because a float payload would not share a register with a pointer.
#[derive(Clone, Copy)]
pub struct Word(u64);

impl Word {
    #[inline]
    pub const fn from_int(x: i32) -> Word {
        Word(x as u32 as u64)
    }

    #[inline]
    pub const fn from_double(x: f64) -> Word {
        Word(x.to_bits())
    }

    #[inline]
    pub const fn int(self) -> i32 {
        self.0 as i32
    }

    #[inline]
    pub const fn double(self) -> f64 {
        f64::from_bits(self.0)
    }

    /// An integer or a logical as a double, with NA kept.
    #[inline(always)]
    pub const fn int_as_double(self) -> f64 {
        if self.int() == super::NA_INTEGER { super::NA_REAL } else { self.int() as f64 }
    }

    #[inline]
    pub fn as_slice<T: Pod>(&self) -> &[T] {
        &bytemuck::cast_slice(std::slice::from_ref(&self.0))[..1]
    }
}

/// The stack that any code may use between two checks.
pub const STACK_RED_ZONE: usize = if cfg!(debug_assertions) { 1 << 20 } else { 128 << 10 };

/// Runs `body` with stack to spare. Every recursion over values or code that a script can nest goes through it.
#[inline]
pub fn with_stack<R>(body: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(2 * STACK_RED_ZONE, 16 << 20, body)
}

impl Value {
    pub const NULL: Value = Value::new(Kind::Null);
    pub const MISSING: Value = Value::new(Kind::Missing);

    #[inline]
    pub const fn new(kind: Kind) -> Value {
        Value(ManuallyDrop::new(kind))
    }

    #[inline]
    pub fn kind(&self) -> &Kind {
        &self.0
    }

    #[inline]
    pub fn kind_mut(&mut self) -> &mut Kind {
        &mut self.0
    }

    #[inline(always)]
    pub fn into_kind(self) -> Kind {
        mem::replace(&mut ManuallyDrop::new(self).0, Kind::Null)
    }

    /// Moves the value out and leaves `NULL`.
    #[inline]
    pub fn take(&mut self) -> Value {
        mem::take(self)
    }

    #[inline]
    pub fn is_null(&self) -> bool {
        matches!(self.kind(), Kind::Null)
    }

    #[inline]
    pub fn is_missing(&self) -> bool {
        matches!(self.kind(), Kind::Missing)
    }

    #[inline(always)]
    pub fn is_pending(&self) -> bool {
        matches!(self.kind(), Kind::Pending(_))
    }

    /// Whether this is a vector that can be changed without a copy.
    #[inline]
    pub fn is_unique(&self) -> bool {
        matches!(self.kind(), Kind::Vector(vector) if Rc::strong_count(vector) == 1)
    }

    /// Drops the value, with no call if it is a vector that others still hold.
    #[inline(always)]
    pub fn discard(self) {
        if matches!(self.kind(), Kind::Vector(vector) if Rc::strong_count(vector) > 1)
            && let Kind::Vector(vector) = self.into_kind()
        {
            drop(vector);
        }
    }

    #[inline]
    pub fn is_function(&self) -> bool {
        matches!(self.kind(), Kind::Closure(_) | Kind::Builtin(_))
    }

    #[inline]
    pub fn type_of(&self) -> Type {
        match self.kind() {
            Kind::Null => Type::Null,
            Kind::Logical(_) => Type::Logical,
            Kind::Integer(_) => Type::Integer,
            Kind::Double(_) => Type::Double,
            Kind::String(_) => Type::Character,
            Kind::Vector(vector) => vector.data.type_of(),
            Kind::Symbol(_) | Kind::Missing => Type::Symbol,
            Kind::Call(_) => Type::Language,
            Kind::Closure(_) => Type::Closure,
            Kind::Builtin(_) => Type::Builtin,
            Kind::Environment(_) => Type::Environment,
            Kind::Pending(pending) => pending.result_type,
            Kind::Promise(_) | Kind::Dots(_) => Type::Internal,
        }
    }

    /// What `length` gives without a method.
    #[inline(always)]
    pub fn len(&self) -> usize {
        #[inline(never)]
        fn of_other(value: &Value) -> usize {
            match value.kind() {
                Kind::Null => 0,
                Kind::Call(call) => call.arguments.len() + 1,
                Kind::Environment(env) => env.len(),
                Kind::Dots(arguments) => arguments.len(),
                Kind::Pending(pending) => pending.len,
                _ => 1,
            }
        }
        match self.kind() {
            Kind::Logical(_) | Kind::Integer(_) | Kind::Double(_) => 1,
            Kind::Vector(vector) => vector.data.len(),
            _ => of_other(self),
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A copy of the value if it owns nothing, which takes no call.
    #[inline(always)]
    pub fn copy_inline(&self) -> Option<Value> {
        Some(Value::new(match *self.kind() {
            Kind::Logical(word) => Kind::Logical(word),
            Kind::Integer(word) => Kind::Integer(word),
            Kind::Double(word) => Kind::Double(word),
            _ => return None,
        }))
    }

    #[inline(always)]
    fn is_inline(&self) -> bool {
        use Kind::*;
        matches!(self.kind(), Logical(_) | Integer(_) | Double(_) | Null | Missing | Builtin(_))
    }
}

impl Clone for Value {
    #[inline(always)]
    fn clone(&self) -> Value {
        #[inline(never)]
        fn share(kind: &Kind) -> Value {
            Value::new(kind.clone())
        }
        if let Some(copy) = self.copy_inline() {
            return copy;
        }
        if let Kind::Vector(vector) = self.kind() {
            Value::new(Kind::Vector(vector.clone()))
        } else {
            share(self.kind())
        }
    }
}

impl Drop for Value {
    #[inline(always)]
    fn drop(&mut self) {
        /// Freeing a container frees what it holds, and a script can nest containers without limit.
        #[inline(always)]
        fn let_go<T>(shared: Rc<T>, holds_others: impl FnOnce(&T) -> bool) {
            if Rc::strong_count(&shared) == 1 && holds_others(&shared) { free(shared) } else { drop(shared) }
        }
        #[inline(never)]
        fn free<T>(shared: Rc<T>) {
            with_stack(|| drop(shared));
        }
        #[inline(never)]
        fn release(kind: Kind) {
            match kind {
                Kind::Vector(vector) => {
                    let_go(vector, |vector| vector.data.type_of().is_list() || !vector.attributes.is_empty())
                }
                // Its value, its environment and its expression each look after the stack themselves.
                Kind::Promise(promise) => drop(promise),
                Kind::Closure(closure) => let_go(closure, |closure| !closure.attributes.is_empty()),
                Kind::Call(call) => let_go(call, |_| true),
                Kind::Dots(arguments) => let_go(arguments, |_| true),
                other => drop(other),
            }
        }
        if !self.is_inline() {
            release(mem::replace(&mut self.0, Kind::Null));
        }
    }
}

impl Default for Value {
    #[inline]
    fn default() -> Value {
        Value::NULL
    }
}

impl From<Env> for Value {
    fn from(env: Env) -> Value {
        Value::new(Kind::Environment(env))
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    /// `None` is `NULL`.
    fn from(option: Option<T>) -> Value {
        option.map_or(Value::NULL, Into::into)
    }
}

const _: () = assert!(size_of::<Option<Value>>() == 16);
