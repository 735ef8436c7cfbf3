//! Comparing each element with those before it: differences, runs and lags.

use vecr_kernel::Binary;

use super::arrays::is_bare_vector;
use super::generic::select;
use super::sequence::ordinals;
use crate::eval::{FromArgument, Numeric};
use crate::library::prelude::*;
use crate::value::CLASS;
use crate::value::index::{Positions, each_true, gather, gather_named, subset};

/// The differences between elements, or rows, that are `lag` apart, taken `differences` times over.
///
/// ```r
/// diff(c(1, 4, 9, 16), differences = 2)
/// #> [1] 2 2
/// ```
#[builtin("diff(x, lag = 1L, differences = 1L, ...)", generic)]
fn diff(
    cx: &mut Context,
    x: Value,
    Numeric(lag): Numeric<f64>,
    Numeric(differences): Numeric<f64>,
    _: SpareDots,
) -> Result<Value> {
    if !(lag >= 1.0 && differences >= 1.0) {
        bail!("'lag' and 'differences' must be integers >= 1");
    }
    let height = |x: &Value| x.matrix_dim().map_or(x.len(), |(rows, _)| rows);
    if lag * differences >= height(&x) as f64 {
        return select(cx, &x, 0);
    }
    let (lag, class) = (lag as usize, x.attribute(CLASS));
    let mut result = Operand::new(x.with_attribute(CLASS, Value::NULL)?);
    for _ in 0..differences as usize {
        cx.poll()?;
        let x = result.into_value(cx)?;
        let [later, earlier] = [lag..height(&x), 0..height(&x) - lag].map(|run| match x.matrix_dim() {
            Some(_) => subset(&x, &[ordinals(run), Value::MISSING], false).map(Operand::new),
            None if x.dim().is_some() => subset(&x, &[ordinals(run)], true).map(Operand::new),
            None => cx.window(&x, run),
        });
        result = cx.operator(Binary::Subtract, later?, earlier?)?;
    }
    match class {
        Some(class) => result.into_value(cx)?.with_attribute(CLASS, class),
        None => Ok(result.into()),
    }
}

/// The runs of equal elements in `x`, as a list of their `lengths` and `values`. Each NA is a run by itself.
///
/// ```r
/// rle(c(5, 5, 5, 2))$lengths
/// #> [1] 3 1
/// ```
#[builtin("rle(x)")]
fn rle(cx: &mut Context, x: Value) -> Result<Value> {
    if !is_bare_vector(&x) {
        bail!("'x' must be a vector of an atomic type");
    }
    let (len, mut ends) = (x.len(), Vec::new());
    if len > 1 {
        let (later, earlier) = (cx.window(&x, 1..len)?, cx.window(&x, 0..len - 1)?);
        let changes = cx.operator(Binary::NotEqual, later, earlier)?.into_value(cx)?;
        let changes: Vec<Logical> = changes.cast::<i32>(cx)?.iter().map(|&change| (change != 0).into()).collect();
        each_true(&changes, |at| ends.push(at));
    }
    ends.extend(len.checked_sub(1));
    let lengths: Value =
        ends.iter().scan(0, |start, &end| Some((end + 1 - std::mem::replace(start, end + 1)) as i32)).collect();
    // As in GNU R, a length takes the name of the element after its run.
    let names = x
        .names()
        .filter(|_| len > 0)
        .map(|names| ends.iter().map(|&end| names.get(end + 1).cloned().unwrap_or_default()).collect::<Vec<_>>());
    let values = gather_named(&x, &Positions::listed(ends))?;
    Value::record([("lengths", lengths.with_names(names)), ("values", values)]).with_class(&["rle"])
}

/// Shows the lengths and values of runs, each line after `prefix`.
#[builtin("print.rle(x, digits = getOption(\"digits\"), prefix = \"\", ...)", invisible)]
fn print_rle(cx: &mut Context, x: Value, digits: Option<Value>, prefix: Value, _: SpareDots) -> Result<Value> {
    let digits = match digits.filter(|digits| !digits.is_null()) {
        Some(digits) => Numeric::<Leading<i32>>::from_value(cx, digits, "digits")?.0.0,
        None => cx.options.integer("digits"),
    };
    let prefixes = prefix.as_strings().filter(|prefixes| !prefixes.is_empty());
    let mut prefixes = prefixes.ok_or_else(|| Error::invalid("prefix"))?.iter().cycle().map(Str::as_str);
    cx.output(&format!("{}Run Length Encoding\n", prefixes.next().unwrap_or_default()))?;
    for part in ["lengths", "values"] {
        cx.output(&format!("{}  {part:7}:", prefixes.next().unwrap_or_default()))?;
        let part = cx.field(&x, &part.into())?;
        cx.call_base("str", [part.into(), Argument::named("digits.d", digits)])?;
    }
    Ok(x)
}

/// The vector whose runs `rle` described as `x`.
#[builtin("inverse.rle(x, ...)")]
fn inverse_rle(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    let (values, lengths) = (cx.field(&x, &"values".into())?, cx.field(&x, &"lengths".into())?);
    if values.is_null() || values.len() != lengths.len() {
        bail!("invalid 'rle' structure");
    }
    cx.call_base("rep", [values, lengths])
}

/// A matrix whose rows are the stretches of `dimension` consecutive elements, or rows, of `x`, each latest first.
///
/// ```r
/// embed(1:3, 2)
/// #>      [,1] [,2]
/// #> [1,]    2    1
/// #> [2,]    3    2
/// ```
#[builtin("embed(x, dimension = 1)")]
fn embed(cx: &mut Context, x: Value, Numeric(dimension): Numeric<usize>) -> Result<Value> {
    let (len, series) = x.matrix_dim().unwrap_or((x.len(), 1));
    if !(is_bare_vector(&x) || x.matrix_dim().is_some() || x.inherits("ts")) {
        bail!("'x' is not a vector or matrix");
    } else if !(1..=len).contains(&dimension) {
        bail!("wrong embedding dimension");
    }
    let x = if x.matrix_dim().is_some() { x.coerce(x.type_of().max(Type::Double), cx)? } else { x };
    let rows = len - dimension + 1;
    let mut cells = allocate(rows.saturating_mul(dimension * series))?;
    for start in (0..dimension).rev().flat_map(|lag| (0..series).map(move |column| column * len + lag)) {
        cells.extend(start..start + rows);
    }
    gather(&x, &Positions::listed(cells))?.with_dim(&[rows, dimension * series])
}

builtins![diff, rle, print_rle, inverse_rle, embed];
