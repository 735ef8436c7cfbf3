//! The generic operations that other builtins are made of. Each calls a method if the value has a class.

use crate::library::prelude::*;
use crate::value::index;

/// `length(x)`
#[inline]
pub fn length(cx: &mut Context, x: &Value) -> Result<usize> {
    if x.is_object() { Ok(cx.call_base("length", [x.clone()])?.first::<f64>()? as usize) } else { Ok(x.len()) }
}

/// `dim(x)`, which is empty if there is none.
pub fn dim(cx: &mut Context, x: &Value) -> Result<Vec<i32>> {
    if x.is_object() {
        return Ok(cx.call_base("dim", [x.clone()])?.cast(cx)?.into_owned());
    }
    Ok(x.dim().unwrap_or_default().to_vec())
}

/// `is.numeric(x)`, which dates and factors are not.
pub fn is_numeric(cx: &mut Context, x: &Value) -> Result<bool> {
    if x.is_object() {
        return Ok(cx.call_base("is.numeric", [x.clone()])?.first::<Logical>()? == Logical::TRUE);
    }
    Ok(matches!(x.type_of(), Type::Integer | Type::Double))
}

/// `x[subscript]`
#[inline]
pub fn select(cx: &mut Context, x: &Value, subscript: impl Into<Value>) -> Result<Value> {
    let subscript = subscript.into();
    if x.is_object() { cx.call_base("[", [x.clone(), subscript]) } else { index::subset(x, &[subscript], true) }
}

/// `x[subscripts, drop = FALSE]`
pub fn select_block(cx: &mut Context, x: &Value, subscripts: &[Value]) -> Result<Value> {
    if !x.is_object() {
        return index::subset(x, subscripts, false);
    }
    let operands = [x].into_iter().chain(subscripts).cloned().map(Argument::from);
    cx.call_base("[", operands.chain([Argument::named("drop", false)]))
}

/// `x[subscript] <- value`
pub fn assign(cx: &mut Context, x: &mut Value, subscript: Value, value: Value) -> Result<()> {
    if !x.is_object() {
        return index::assign_subset(x, &[subscript], &value, cx);
    }
    *x = cx.call_base("[<-", [x.take().into(), subscript.into(), Argument::named("value", value)])?;
    Ok(())
}

/// Refuses a value that a method for `class` was given by name, and that is not of that class.
pub fn require_class(x: &Value, class: &str) -> Result<()> {
    if x.inherits(class) { Ok(()) } else { bail!("the argument must inherit from class “{class}”") }
}
