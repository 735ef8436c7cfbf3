//! The answers of `typeof`.

use std::fmt;

/// The vector types come first, in the order in which `c` promotes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Type {
    Null,
    Raw,
    Logical,
    Integer,
    Double,
    Complex,
    Character,
    List,
    Expression,
    Symbol,
    Language,
    Closure,
    Builtin,
    Environment,
    /// Only `apparent_type` gives this. The type of a pairlist is otherwise `List`.
    Pairlist,
    /// Promises and `...`, which the evaluator keeps from scripts.
    Internal,
}

impl Type {
    pub fn name(self) -> &'static str {
        match self {
            Type::Null => "NULL",
            Type::Raw => "raw",
            Type::Logical => "logical",
            Type::Integer => "integer",
            Type::Double => "double",
            Type::Complex => "complex",
            Type::Character => "character",
            Type::List => "list",
            Type::Expression => "expression",
            Type::Symbol => "symbol",
            Type::Language => "language",
            Type::Closure => "closure",
            Type::Builtin => "builtin",
            Type::Environment => "environment",
            Type::Pairlist => "pairlist",
            Type::Internal => "...",
        }
    }

    /// The name that `mode` gives.
    pub fn mode(self) -> &'static str {
        match self {
            Type::Integer | Type::Double => "numeric",
            Type::Symbol => "name",
            Type::Language => "call",
            Type::Closure | Type::Builtin => "function",
            other => other.name(),
        }
    }

    /// The vector type that a `mode =` argument names.
    pub fn of_vector_mode(mode: &str) -> Option<Type> {
        use Type::*;
        [Raw, Logical, Double, Integer, Complex, Character, List, Expression]
            .into_iter()
            .find(|ty| mode == ty.name() || mode == ty.mode())
    }

    pub fn is_atomic(self) -> bool {
        (Type::Raw..=Type::Character).contains(&self)
    }

    pub fn is_vector(self) -> bool {
        (Type::Raw..=Type::Expression).contains(&self)
    }

    pub fn is_list(self) -> bool {
        matches!(self, Type::List | Type::Expression)
    }

    /// Logical, integer or double.
    pub fn is_real(self) -> bool {
        (Type::Logical..=Type::Double).contains(&self)
    }

    /// What arithmetic accepts: the real types and complex.
    pub fn is_number(self) -> bool {
        (Type::Logical..=Type::Complex).contains(&self)
    }

    pub fn is_function(self) -> bool {
        matches!(self, Type::Closure | Type::Builtin)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Evaluates `$body` with `$element` naming the element type of `$type`. `NULL` counts as logical, and
/// anything that is not atomic as a list.
macro_rules! with_type {
    ($type:expr, $element:ident => $body:expr) => {{
        use $crate::value::Type;
        match $type {
            Type::Raw => {
                type $element = u8;
                $body
            }
            Type::Null | Type::Logical => {
                type $element = $crate::value::Logical;
                $body
            }
            Type::Integer => {
                type $element = i32;
                $body
            }
            Type::Double => {
                type $element = f64;
                $body
            }
            Type::Complex => {
                type $element = $crate::value::Complex64;
                $body
            }
            Type::Character => {
                type $element = $crate::value::Str;
                $body
            }
            _ => {
                type $element = $crate::value::Value;
                $body
            }
        }
    }};
}
pub(crate) use with_type;
