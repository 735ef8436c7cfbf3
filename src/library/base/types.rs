//! Asking for the type of a value.

use crate::library::prelude::*;
use crate::value::{NAMES, step_into};

/// The name of the type in which `x` is stored.
#[builtin("typeof(x)")]
fn type_of(x: Value) -> Result<Value> {
    Ok(x.apparent_type().name().into())
}

/// Like `typeof`, but integers and doubles are both `"numeric"`, and all functions `"function"`.
#[builtin("mode(x)")]
fn mode(x: Value) -> Result<&'static str> {
    Ok(if x.as_call().is_some_and(|call| call.is_call_to("(")) { "(" } else { x.apparent_type().mode() })
}

/// Like `typeof`, but all functions are `"function"`.
#[builtin("storage.mode(x)")]
fn storage_mode(x: Value) -> Result<&'static str> {
    Ok(if x.is_function() { "function" } else { x.apparent_type().name() })
}

/// Whether `x` is a vector of the given `mode` with no attributes but names.
#[builtin("is.vector(x, mode = \"any\")")]
fn is_vector(x: Value, mode: Str) -> Result<bool> {
    let ty = x.apparent_type();
    let has_mode = if mode == *"any" { ty.is_vector() } else { mode == *ty.name() || mode == *ty.mode() };
    Ok(has_mode && x.attributes().iter().all(|(name, _)| name == NAMES))
}

pub fn has_na(x: &Value, recursive: bool) -> Result<bool> {
    fn scan<T: Element>(elements: &[T]) -> bool {
        // A loop that cannot stop early vectorises.
        elements.chunks(256).any(|chunk| chunk.iter().fold(false, |any, element| any | element.is_na()))
    }
    match x.as_list() {
        Some(items) if recursive => {
            step_into(|| items.iter().try_fold(false, |any, item| Ok(any || has_na(item, true)?)))
        }
        _ if !x.type_of().is_vector() || x.as_vector().is_some_and(|vector| vector.data.is_compact()) => Ok(false),
        _ => Ok(with_elements!(x.elements()?, elements => scan(elements))),
    }
}

/// Whether `x` holds integers or doubles, and is no factor.
pub fn holds_numbers(x: &Value) -> bool {
    matches!(x.type_of(), Type::Integer | Type::Double) && !x.is_factor()
}

macro_rules! tests {
    ($(#[doc = $help:tt] $name:ident: $usage:tt $(, $option:ident $(= $setting:tt)?)* => |$x:ident| $test:expr;)*) => {$(
        #[doc = $help]
        #[builtin($usage $(, $option $(= $setting)?)*, quick = |x| {
            let $x = &x[0];
            (!$x.is_object()).then(|| Value::from($test))
        })]
        fn $name(x: Value) -> Result<bool> {
            let $x = &x;
            Ok($test)
        }
    )*};
}

tests! {
    /// Whether `x` is `NULL`.
    is_null: "is.null(x)", primitive => |x| x.is_null();
    /// Whether `x` is a logical vector.
    is_logical: "is.logical(x)", primitive => |x| x.type_of() == Type::Logical;
    /// Whether `x` is stored as integers, and is no factor. It does not test for whole numbers.
    is_integer: "is.integer(x)", primitive => |x| x.type_of() == Type::Integer && !x.is_factor();
    /// Whether `x` is a double vector.
    is_double: "is.double(x)", primitive => |x| x.type_of() == Type::Double;
    /// Whether `x` is a complex vector.
    is_complex: "is.complex(x)", primitive => |x| x.type_of() == Type::Complex;
    /// Whether `x` is a character vector.
    is_character: "is.character(x)", primitive => |x| x.type_of() == Type::Character;
    /// Whether `x` is a raw vector.
    is_raw: "is.raw(x)", primitive => |x| x.type_of() == Type::Raw;
    /// Whether `x` is an integer or double vector, and no factor.
    is_numeric: "is.numeric(x)", primitive, generic => |x| holds_numbers(x);
    /// Whether `x` is a list.
    is_list: "is.list(x)", primitive => |x| x.type_of() == Type::List;
    /// Whether `x` is a pairlist, as `NULL` is.
    is_pairlist: "is.pairlist(x)", primitive => |x| x.is_null() || x.is_pairlist();
    /// Whether `x` is an expression vector.
    is_expression: "is.expression(x)", primitive => |x| x.type_of() == Type::Expression;
    /// Whether `x` is a symbol.
    is_symbol: "is.symbol(x)", primitive, alias = "is.name" => |x| x.type_of() == Type::Symbol;
    /// Whether `x` is a call.
    is_call: "is.call(x)", primitive => |x| x.type_of() == Type::Language;
    /// Whether `x` is a symbol, a call or an expression vector.
    is_language: "is.language(x)", primitive => |x| (Type::Expression..=Type::Language).contains(&x.type_of());
    /// Whether `x` is a function.
    is_function: "is.function(x)", primitive => |x| x.is_function();
    /// Whether `x` is a function that is a primitive in GNU R.
    is_primitive: "is.primitive(x)" => |x| x.is_primitive();
    /// Whether `x` is an environment.
    is_environment: "is.environment(x)", primitive => |x| x.type_of() == Type::Environment;
    /// Whether `x` is a vector that is no list.
    is_atomic: "is.atomic(x)", primitive => |x| x.type_of().is_atomic();
    /// Whether `x` can hold other values: anything but an atomic vector, a symbol or `NULL`.
    is_recursive: "is.recursive(x)", primitive => |x| x.type_of() >= Type::List && x.type_of() != Type::Symbol;
    /// Whether `x` has a class attribute.
    is_object: "is.object(x)", primitive => |x| x.is_object();
    /// Whether `x` has two dimensions.
    is_matrix: "is.matrix(x)", primitive, generic => |x| x.matrix_dim().is_some();
    /// Whether `x` has dimensions.
    is_array: "is.array(x)", primitive, generic => |x| x.dim().is_some();
    /// Whether `x` is a factor.
    is_factor: "is.factor(x)" => |x| x.inherits("factor");
    /// Whether `x` is an ordered factor.
    is_ordered: "is.ordered(x)" => |x| x.inherits("ordered");
    /// Whether `x` is a table.
    is_table: "is.table(x)" => |x| x.inherits("table");
}

builtins![
    type_of,
    mode,
    storage_mode,
    is_vector,
    is_null,
    is_logical,
    is_integer,
    is_double,
    is_complex,
    is_character,
    is_raw,
    is_numeric,
    is_list,
    is_pairlist,
    is_expression,
    is_symbol,
    is_call,
    is_language,
    is_function,
    is_primitive,
    is_environment,
    is_atomic,
    is_recursive,
    is_object,
    is_matrix,
    is_array,
    is_factor,
    is_ordered,
    is_table,
];
