//! Reading, setting and testing the class of a value.

use super::attributes::Bearer;
use super::strings::Text;
use crate::eval::Subscripts;
use crate::format::to_strings;
use crate::library::prelude::*;
use crate::value::CLASS;

/// The class attribute of `x`, or else the class that its shape and type imply.
///
/// ```r
/// class(matrix(1:4, 2))
/// #> [1] "matrix" "array"
/// ```
#[builtin("class(x)", primitive)]
fn class(x: Value) -> Result<Value> {
    Ok(x.class())
}

/// Sets the class of `x`. The name of a vector type converts `x` to that type instead.
#[builtin("`class<-`(x, value)", primitive)]
fn set_class(cx: &mut Context, Bearer(x): Bearer, value: Value) -> Result<Value> {
    let value = match value.type_of() {
        _ if value.is_empty() => value,
        ty if ty.is_atomic() => value.coerce(Type::Character, cx)?,
        _ => Value::from(to_strings(&value, cx.notation())?.into_owned()).with_names(value.names()),
    };
    let Some(name) = value.as_string().filter(|_| !x.is_null()) else { return x.with_attribute(CLASS, value) };
    let rank = x.dim().map_or(0, <[i32]>::len);
    let ty = match (name.as_str(), Type::of_vector_mode(name)) {
        ("matrix", _) if rank != 2 => {
            bail!("invalid to set the class to matrix unless the dimension attribute is of length 2 (was {rank})")
        }
        ("array", _) if rank == 0 => {
            bail!("cannot set class to \"array\" unless the dimension attribute has length > 0")
        }
        ("matrix" | "array", _) => x.type_of(),
        ("numeric" | "function", _) if x.type_of().mode() == name.as_str() => x.type_of(),
        (_, Some(ty)) => ty,
        (_, None) => return x.with_attribute(CLASS, value),
    };
    unclass(x)?.coerce(ty, cx)
}

/// The class attribute of `x`, or `NULL`.
#[builtin("oldClass(x)", primitive)]
fn old_class(x: Value) -> Result<Value> {
    Ok(x.attribute(CLASS).into())
}

/// Sets the class attribute of `x`, whatever it names.
#[builtin("`oldClass<-`(x, value)", primitive)]
fn set_old_class(Bearer(x): Bearer, value: Value) -> Result<Value> {
    x.with_attribute(CLASS, if value.is_empty() { Value::NULL } else { value })
}

/// `x` without its class attribute.
#[builtin("unclass(x)", primitive)]
fn unclass(x: Value) -> Result<Value> {
    if x.as_environment().is_some() && x.is_object() {
        bail!("cannot unclass an environment");
    }
    x.with_attribute(CLASS, Value::NULL)
}

/// Whether any of the names in `what` is a class of `x`. With `which`, where each stands among its classes, or 0.
#[builtin("inherits(x, what, which = FALSE)", quick = quick_inherits)]
fn inherits(x: Value, what: Value, which: Value) -> Result<Value> {
    if which.type_of() != Type::Logical || which.len() != 1 {
        bail!("'which' must be a length 1 logical vector");
    }
    let which = which.first::<Logical>()? != Logical::FALSE;
    let Some(what) = what.as_strings() else {
        bail!("'what' must be a character vector or an object with a nameOfClass() method")
    };
    let classes = x.class();
    let classes = classes.as_strings().unwrap_or_default();
    let mut places =
        what.iter().map(|name| classes.iter().position(|class| class == name).map_or(0, |at| at as i32 + 1));
    Ok(if which { places.collect() } else { places.any(|place| place > 0).into() })
}

/// It may take a classed value, since `inherits` has no methods.
fn quick_inherits(arguments: &[Value]) -> Option<Value> {
    let [x, what] = arguments else { return None };
    Some(x.class().as_strings()?.contains(what.as_string()?).into())
}

/// Whether every class of `x` is among the names in `what`.
#[builtin("isa(x, what)")]
fn isa(x: Value, what: Text) -> Result<bool> {
    Ok(x.class().as_strings().unwrap_or_default().iter().all(|class| what.contains(class)))
}

/// Marks `x` with the class `"AsIs"`, which asks other functions not to convert it.
#[builtin("I(x)")]
fn as_is(Bearer(x): Bearer) -> Result<Value> {
    let own = x.attribute(CLASS).unwrap_or_default();
    let others = own.as_strings().unwrap_or_default().iter().filter(|class| *class != "AsIs").cloned();
    x.with_attribute(CLASS, Value::strings([Str::new("AsIs")].into_iter().chain(others)))
}

/// The class attribute of the subject of a method that goes on to the next one.
pub fn own_class(x: &Value) -> Result<Value> {
    x.attribute(CLASS).ok_or_else(|| Error::new("object not specified"))
}

/// Indexes a value marked by `I`, and marks the result.
#[builtin("`[.AsIs`(x, ..., drop = TRUE)")]
fn subset_as_is(cx: &mut Context, x: Value, subscripts: Subscripts, drop: Option<Value>) -> Result<Value> {
    let own = own_class(&x)?;
    let own = own.as_strings().unwrap_or_default();
    let inner = own.rsplit(|class| class == "AsIs").next().unwrap_or_default().iter();
    let operands = [x.with_attribute(CLASS, Value::strings(inner.cloned()))?.into()].into_iter().chain(subscripts.0);
    as_is(Bearer(cx.call_base("[", operands.chain(drop.map(|drop| Argument::named("drop", drop))))?))
}

/// A part of a list, with the class of the whole.
#[builtin("`[.listof`(x, ...)", alias = "[.warnings", alias = "[.simple.list")]
fn subset_with_class(cx: &mut Context, x: Value, subscripts: Subscripts) -> Result<Value> {
    let class = own_class(&x)?;
    cx.call_base(".subset", [x.into()].into_iter().chain(subscripts.0))?.with_attribute(CLASS, class)
}

/// The basic classes that `class` extends.
fn extended_by(class: &str) -> &'static [&'static str] {
    match class {
        "integer" => &["double", "numeric", "vector", "data.frameRowLabels"],
        "character" => &["vector", "data.frameRowLabels", "SuperClassMethod"],
        "numeric" | "logical" | "complex" | "raw" | "list" | "expression" => &["vector"],
        "array" => &["structure", "vector"],
        "factor" => &["integer", "oldClass", "double", "numeric", "vector", "data.frameRowLabels"],
        "data.frame" => &["list", "oldClass", "vector"],
        "function" => &["OptionalFunction", "PossibleMethod", "optionalMethod"],
        "NULL" => &["OptionalFunction", "optionalMethod"],
        "name" => &["language", "refObject"],
        "call" => &["language"],
        _ => &[],
    }
}

/// Whether `object` has the class `class2`, or a basic class that extends it, as integers extend `"numeric"`.
/// Without `class2`, all such classes.
#[builtin("is(object, class2)")]
fn is(object: Value, wanted: Option<Str>) -> Result<Value> {
    let own = object.class();
    let own = own.as_strings().unwrap_or_default();
    let extended = extended_by(own.last().map_or("", Str::as_str));
    let Some(wanted) = wanted else {
        return Ok(Value::strings(own.iter().map(Str::as_str).chain(extended.iter().copied())));
    };
    let is_plain = !object.is_object() && object.dim().is_none();
    Ok((wanted == *"ANY" || own.contains(&wanted) || (is_plain && extended.contains(&wanted.as_str()))).into())
}

/// The first class of `x`, or else its shape, or else its mode.
#[builtin("data.class(x)")]
pub fn data_class(x: Value) -> Result<Str> {
    if x.is_object() || x.dim().is_some() { x.class().first() } else { Ok(x.type_of().mode().into()) }
}

/// The classes that `UseMethod` tries for `x`, in order.
#[builtin(".class2(x)", primitive)]
fn dispatch_class(x: Value) -> Result<Value> {
    Ok(x.dispatch_class())
}

/// FALSE, since vecr has no S4 objects.
#[builtin("isS4(object)", primitive)]
fn is_s4(_: Value) -> Result<bool> {
    Ok(false)
}

builtins![
    class,
    set_class,
    old_class,
    set_old_class,
    unclass,
    inherits,
    isa,
    as_is,
    subset_as_is,
    subset_with_class,
    is,
    data_class,
    is_s4,
    dispatch_class
];
