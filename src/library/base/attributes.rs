//! Reading and setting attributes by name, and the names of a vector.

use super::functions::make_function;
use crate::eval::FromArgument;
use crate::library::prelude::*;
use crate::value::frame::{ROW_NAMES, expand_row_names};
use crate::value::{Attributes, CLASS, Call, DIM, DIMNAMES, LEVELS, NAMES};

/// The attribute of `x` that `which` names, or else `NULL`. Unless `exact`, the start of a name will do.
#[builtin("attr(x, which, exact = FALSE)", primitive)]
fn attr(x: Value, which: Value, OffIfUnclear(exact): OffIfUnclear) -> Result<Value> {
    let which = match which.as_strings() {
        Some([which]) => which,
        Some(_) => bail!("exactly one attribute 'which' must be given"),
        None => bail!("'which' must be of mode character"),
    };
    if which == NAMES && x.as_environment().is_none() {
        return names(x);
    }
    let attributes = x.attributes();
    let mut partial = attributes.iter().filter(|(name, _)| !exact && name.starts_with(which.as_str()));
    let unique = || partial.next().filter(|_| partial.next().is_none());
    let found = attributes.get(which).map(|value| (which, value)).or_else(unique);
    Ok(found.map(|(name, value)| shown(name, value)).into())
}

fn shown(name: &Str, value: &Value) -> Value {
    if name == ROW_NAMES { expand_row_names(value.clone()) } else { value.clone() }
}

/// A value that is about to get attributes. Builtins are shared, so a closure that calls it stands in for one.
pub struct Bearer(pub Value);

impl FromArgument for Bearer {
    #[inline]
    fn from_value(cx: &mut Context, value: Value, _: &str) -> Result<Bearer> {
        if value.type_of() != Type::Builtin {
            return Ok(Bearer(value));
        } else if value.is_primitive() {
            cx.warn("Setting attributes on primitive functions is deprecated and will be disabled")?;
        }
        let call = Call::new(value, vec![Value::symbol("...").into()]);
        make_function(&Value::record([("...", Value::MISSING)]), call.into(), cx.global.clone()).map(Bearer)
    }
}

/// Sets one attribute of `x`. `NULL` removes it.
#[builtin("`attr<-`(x, which, value)", primitive)]
fn set_attr(cx: &mut Context, Bearer(mut x): Bearer, which: Value, value: Value) -> Result<Value> {
    let which = which.as_strings().and_then(|names| names.first()?.get()).filter(|name| !name.is_empty());
    let Some(which) = which else { bail!("'name' must be non-null character string") };
    let value = if which == NAMES { as_names(cx, value)? } else { value };
    x.set_attribute(which, value)?;
    Ok(x)
}

/// All attributes of `x` in a named list, or `NULL` if it has none.
#[builtin("attributes(x)", primitive)]
pub fn attributes(x: Value) -> Result<Value> {
    let attributes = x.attributes();
    let fields = attributes.iter().map(|(name, value)| (name.clone(), shown(name, value)));
    Ok(if attributes.is_empty() { Value::NULL } else { Value::record(fields) })
}

/// Replaces all attributes of `x` with those in the named list `value`.
#[builtin("`attributes<-`(x, value)", primitive)]
fn set_attributes(Bearer(x): Bearer, value: Value) -> Result<Value> {
    let items = match value.as_list() {
        Some(items) => items,
        None if value.is_null() => &[],
        None => bail!("attributes must be a list or NULL"),
    };
    let x = if x.is_null() && !items.is_empty() { Value::list(Vec::new()) } else { x };
    let name = |at: usize| value.names().map_or("", |names| &names[at]);
    set_all(x.with_attributes(Attributes::default())?, items.iter().enumerate().map(|(at, item)| (name(at), item)))
}

/// Sets `dim` first, since other attributes are checked against it.
fn set_all<'a>(mut x: Value, fields: impl Iterator<Item = (&'a str, &'a Value)> + Clone) -> Result<Value> {
    for (name, value) in fields.clone().filter(|(name, _)| *name == DIM).chain(fields.filter(|(name, _)| *name != DIM))
    {
        if name.is_empty() {
            bail!("attributes must be named");
        }
        x.set_attribute(name, value.clone())?;
    }
    Ok(x)
}

/// `.Data` with the other arguments as further attributes.
///
/// ```r
/// class(structure(list(), class = "stack"))
/// #> [1] "stack"
/// ```
#[builtin("structure(.Data, ...)")]
fn structure(cx: &mut Context, Bearer(mut data): Bearer, dots: Dots) -> Result<Value> {
    let fields = dots.iter().map(|argument| match argument.name.as_deref().unwrap_or_default() {
        ".Dim" => (DIM, &argument.value),
        ".Dimnames" => (DIMNAMES, &argument.value),
        ".Names" => (NAMES, &argument.value),
        ".Label" => (LEVELS, &argument.value),
        ".Tsp" => ("tsp", &argument.value),
        name => (name, &argument.value),
    });
    let makes_factor = |(name, value): (&str, &Value)| {
        name == CLASS && value.as_strings().is_some_and(|classes| classes.iter().any(|class| class == "factor"))
    };
    if data.is_null() {
        cx.warn(
            "Calling 'structure(NULL, *)' is deprecated, as NULL cannot have attributes.\n  \
             Consider 'structure(list(), *)' instead.",
        )?;
        data = if dots.is_empty() { data } else { Value::list(Vec::new()) };
    } else if data.type_of() == Type::Double && fields.clone().any(makes_factor) {
        data = data.coerce(Type::Integer, cx)?;
    }
    set_all(data, fields)
}

/// The names of the elements of `x`, of the arguments of a call or of the variables in an environment.
#[builtin("names(x)", primitive, generic, quick = |x| (!x[0].is_object()).then(|| x[0].attribute(NAMES))?)]
pub fn names(x: Value) -> Result<Value> {
    Ok(match (x.as_call(), x.as_environment()) {
        (Some(call), _) => call.to_list().attribute(NAMES).into(),
        (_, Some(env)) => env.listed_names()?.into(),
        _ => x.attribute(NAMES).or_else(|| x.names().map(|labels| labels.to_vec().into())).into(),
    })
}

/// `names(x)`, for which a class can have a method.
pub fn names_by_method(cx: &mut Context, x: &Value) -> Result<Value> {
    if x.is_object() { cx.call_base("names", [x.clone()]) } else { names(x.clone()) }
}

/// `set_attribute` makes strings of plain vectors, but it can neither call a method nor deparse.
fn as_names(cx: &mut Context, value: Value) -> Result<Value> {
    if value.is_object() || value.type_of().is_list() { cx.call_base("as.character", [value]) } else { Ok(value) }
}

/// Names the elements of `x`. Too few names are padded with NA, and `NULL` removes them.
#[builtin("`names<-`(x, value)", primitive, generic)]
fn set_names(cx: &mut Context, x: Value, value: Value) -> Result<Value> {
    let value = as_names(cx, value)?;
    let Some(call) = x.as_call() else { return x.with_attribute(NAMES, value) };
    let renamed = Call::from_list(&call.to_list().with_attribute(NAMES, value)?);
    Value::from(renamed).with_attributes(call.attributes.clone())
}

/// `object` with the names `nm`.
///
/// ```r
/// setNames(1:2, c("a", "b"))
/// #> a b
/// #> 1 2
/// ```
#[builtin("setNames(object = nm, nm)")]
pub fn with_names(cx: &mut Context, object: Option<Value>, First(nm): First) -> Result<Value> {
    let object = object.unwrap_or_else(|| nm.clone());
    if object.is_object() { cx.call_base("names<-", [object, nm]) } else { set_names(cx, object, nm) }
}

/// `obj` without its names and dimnames. A data frame loses its dimnames only with `force`.
#[builtin("unname(obj, force = FALSE)")]
fn unname(cx: &mut Context, obj: Value, force: Result<Clause>) -> Result<Value> {
    let obj = with_names(cx, Some(obj), First(Value::NULL))?;
    let (is_frame, has_dimnames) = (obj.inherits("data.frame"), obj.attribute(DIMNAMES).is_some());
    if (is_frame || has_dimnames) && force?.or(!is_frame)? {
        return cx.call_base("dimnames<-", [obj, Value::NULL]);
    }
    Ok(obj)
}

/// Gives `obj` the attributes in the list `value`, but names and dimensions only if they fit its length.
#[builtin("`mostattributes<-`(obj, value)")]
fn set_most_attributes(mut obj: Value, value: Value) -> Result<Value> {
    if value.is_empty() {
        return Ok(obj);
    } else if value.type_of() != Type::List {
        bail!("'value' must be a list");
    }
    let Some(names) = value.names() else { bail!("attributes must be named") };
    let fields = names.iter().zip(value.as_list().unwrap_or_default());
    let (shape, rest): (Vec<_>, Vec<_>) = fields.partition(|(name, _)| Attributes::is_shape(name));
    obj =
        set_attributes(Bearer(obj), Value::record(rest.into_iter().map(|(name, item)| (name.clone(), item.clone()))))?;
    for wanted in [DIM, DIMNAMES, NAMES] {
        let Some((_, item)) = shape.iter().find(|(name, _)| *name == wanted) else { continue };
        let fits = match wanted {
            DIM => item.cast::<f64>(&mut Quietly)?.iter().product::<f64>() == obj.len() as f64,
            DIMNAMES => obj.dim().zip(item.as_list()).is_some_and(|(dim, labels)| {
                dim.len() == labels.len()
                    && dim.iter().zip(labels).all(|(&extent, own)| own.is_null() || own.len() == extent as usize)
            }),
            _ => obj.dim().is_none() && item.len() == obj.len(),
        };
        if fits {
            obj.set_attribute(wanted, Value::clone(item))?;
        }
    }
    Ok(obj)
}

/// The note on `x`, which `print` does not show.
#[builtin("comment(x)")]
fn comment(x: Value) -> Result<Value> {
    Ok(x.attribute("comment").into())
}

/// Sets the note on `x`.
#[builtin("`comment<-`(x, value)")]
fn set_comment(Bearer(x): Bearer, value: Value) -> Result<Value> {
    if !value.is_empty() && value.as_strings().is_none() {
        bail!("attempt to set invalid 'comment' attribute");
    }
    x.with_attribute("comment", if value.is_empty() { Value::NULL } else { value })
}

builtins![
    attr,
    set_attr,
    attributes,
    set_attributes,
    structure,
    names,
    set_names,
    with_names,
    unname,
    set_most_attributes,
    comment,
    set_comment
];
