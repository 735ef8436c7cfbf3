//! Converting a value to another type: `as.vector` and its relatives.

use super::factor::with_levels_of;
use crate::eval::FromDots;
use crate::format::to_strings;
use crate::library::prelude::*;
use crate::value::{Attributes, Data, NAMES};

/// `x` as a vector of the given `mode`. An atomic result has no attributes; a factor gives its labels.
#[builtin("as.vector(x, mode = \"any\")", generic)]
fn as_vector(cx: &mut Context, x: Value, mode: Str) -> Result<Value> {
    match (mode.as_str(), Type::of_vector_mode(&mode)) {
        ("any", _) => plain(x),
        ("symbol" | "name", _) => as_symbol(cx, x),
        ("pairlist", _) => super::language::as_pairlist(x),
        (_, Some(Type::List)) => to_list(x),
        (_, Some(Type::Expression)) => as_expression(cx, x, SpareDots),
        (_, Some(Type::Character)) => as_character(cx, x, SpareDots),
        (_, Some(Type::Logical)) if x.is_factor() => x.labels()?.coerce_bare(Type::Logical, cx),
        (_, Some(ty)) => x.coerce_bare(ty, cx),
        (_, None) => Err(Error::invalid("mode")),
    }
}

/// `as.vector(x)`, without a method.
pub fn plain(x: Value) -> Result<Value> {
    match x.type_of() {
        _ if x.is_factor() => x.labels(),
        Type::Null | Type::List | Type::Expression | Type::Language => Ok(x),
        ty if ty.is_atomic() => x.with_attributes(Attributes::default()),
        ty => bail!("cannot coerce type '{ty}' to vector of type 'any'"),
    }
}

/// The elements of `x` as strings, without attributes. Numbers get up to 15 significant digits.
///
/// ```r
/// as.character(c(1 / 3, 1e6, 100000))
/// #> [1] "0.333333333333333" "1e+06"             "1e+05"
/// ```
#[builtin("as.character(x = NULL, ...)", primitive, generic, quick = quick_as_character)]
fn as_character(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    if x.is_factor() || x.type_of() == Type::Character {
        return x.labels();
    }
    Ok(to_strings(&x, cx.notation())?.into_owned().into())
}

fn quick_as_character(arguments: &[Value]) -> Option<Value> {
    match arguments {
        [x] if matches!(x.kind(), Kind::Integer(_) | Kind::String(_)) => x.first::<Str>().ok().map(Value::from),
        _ => None,
    }
}

/// The elements of `x` as complex numbers, without attributes.
#[builtin("as.complex(x, ...)", primitive, generic)]
fn as_complex(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    x.coerce_bare(Type::Complex, cx)
}

/// The numbers in `x` as bytes. One outside 0 to 255 gives zero, with a warning.
#[builtin("as.raw(x)", primitive, generic)]
fn as_raw(cx: &mut Context, x: Value) -> Result<Value> {
    x.coerce_bare(Type::Raw, cx)
}

/// A list of the elements of a vector, the parts of a call, or the parameters and body of a function.
#[builtin("as.list(x, ...)", generic)]
fn as_list(cx: &mut Context, x: Value, dots: LazyDots) -> Result<Value> {
    if x.as_environment().is_some() {
        return cx.call_base("as.list.environment", [x.into()].into_iter().chain(dots.0));
    }
    SpareDots::from_dots(cx, dots.0.into_iter()).and_then(|_| to_list(x))
}

fn to_list(x: Value) -> Result<Value> {
    if let Some(closure) = x.as_closure() {
        let definition = &closure.definition;
        let parameters =
            definition.parameters.iter().map(|parameter| (parameter.name.clone(), parameter.default.to_data()));
        let parts = Value::record(parameters.chain([(Str::EMPTY, definition.body.clone())]));
        return if parts.len() == 1 { parts.with_attribute(NAMES, Value::NULL) } else { Ok(parts) };
    }
    let items = match x.type_of() {
        Type::List => return x.without_pairs(),
        Type::Builtin => vec![Value::NULL],
        _ if let Some(call) = x.as_call() => return Ok(call.to_list()),
        _ if x.is_factor() => (0..x.len()).map(|at| with_levels_of(&x, x.element(at)?)).collect::<Result<_>>()?,
        _ => x.cast(&mut Quietly)?.into_owned(),
    };
    Ok(Value::list(items).with_names(x.names()))
}

/// An expression vector of the elements of a vector, or else of `x` alone.
#[builtin("as.expression(x, ...)", generic)]
fn as_expression(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    match x.type_of() {
        Type::Expression => Ok(x),
        Type::List if x.inherits("data.frame") => Ok(x.coerce_bare(Type::Expression, cx)?.with_names(x.names())),
        Type::List => x.coerce(Type::Expression, cx),
        ty if ty.is_atomic() => x.coerce_bare(Type::Expression, cx),
        Type::Null | Type::Symbol | Type::Language => Ok(Value::boxed(Data::Expression(vec![x]))),
        _ => bail!("cannot coerce type '{}' to vector of type 'expression'", x.apparent_type()),
    }
}

/// The symbol that the first element of `x` spells.
#[builtin("as.symbol(x)", alias = "as.name")]
pub fn as_symbol(cx: &mut Context, x: Value) -> Result<Value> {
    if x.type_of() == Type::Symbol {
        return Ok(x);
    } else if !x.type_of().is_atomic() {
        bail!("'{}' object cannot be coerced to type 'symbol'", x.type_of());
    }
    if x.is_empty() {
        bail!("invalid data of mode '{}' (too short)", x.type_of());
    }
    match x.element(0)?.cast::<Str>(cx)?.first().filter(|name| !name.is_empty()) {
        Some(name) => Ok(Value::symbol(name.as_str())),
        None => bail!("attempt to use zero-length variable name"),
    }
}

/// `object` as one of the basic classes, such as `"integer"` or `"matrix"`, unless it is of that class already.
#[builtin("as(object, Class)")]
fn as_class(cx: &mut Context, object: Value, class: Str) -> Result<Value> {
    let is_numeric = class == *"numeric" && object.type_of() == Type::Integer && !object.is_object();
    if is_numeric || object.class().as_strings().unwrap_or_default().contains(&class) {
        Ok(object)
    } else if Type::of_vector_mode(&class).is_some() || matches!(class.as_str(), "vector" | "matrix" | "array" | "name")
    {
        cx.call_base(&format!("as.{class}"), [object])
    } else {
        bail!("no method or default for coercing “{}” to “{class}”", object.class().first::<Str>()?)
    }
}

/// `NULL`, whatever `x` is.
#[builtin("as.null(x, ...)", generic)]
fn as_null(_: Value, _: SpareDots) -> Result<Value> {
    Ok(Value::NULL)
}

/// Converts `x` to the mode `value`, and keeps its attributes. Integers are already `"numeric"`.
#[builtin("`mode<-`(x, value)")]
fn set_mode(cx: &mut Context, x: Value, value: Str) -> Result<Value> {
    match value.as_str() {
        mode if mode == x.apparent_type().mode() => Ok(x),
        "call" | "name" | "function" | "pairlist" => cx.call_base(&format!("as.{value}"), [x]),
        "character" if !x.is_factor() => {
            let attributes = x.attributes().into_owned();
            cx.call_base("as.character", [x])?.with_attributes(attributes)
        }
        _ => set_storage_mode(cx, x, value),
    }
}

/// Converts `x` to the type `value`, and keeps its attributes.
#[builtin("`storage.mode<-`(x, value)", primitive)]
fn set_storage_mode(cx: &mut Context, x: Value, value: Str) -> Result<Value> {
    match Type::of_vector_mode(&value) {
        None => bail!("invalid value"),
        Some(ty) if ty != x.type_of() && x.is_factor() => bail!("invalid to change the storage mode of a factor"),
        Some(ty) => x.coerce(ty, cx),
    }
}

builtins![
    as_vector,
    as_character,
    as_complex,
    as_raw,
    as_list,
    as_expression,
    as_symbol,
    as_class,
    as_null,
    set_mode,
    set_storage_mode,
];
