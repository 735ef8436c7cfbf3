//! P-values as text.

use super::generic::{assign, select};
use crate::eval::{FromArgument, Numeric};
use crate::library::prelude::*;
use crate::value::filled;

/// Formats p-values. Those below `eps` are shown as less than that.
///
/// ```r
/// format.pval(c(0.1, 0.00012, 1e-27))
/// #> [1] "0.10000" "0.00012" "< 2e-16"
/// ```
#[builtin("format.pval(pv, digits = max(1, getOption('digits') - 2), eps = .Machine$double.eps, na.form = 'NA', ...)")]
fn format_p_values(
    cx: &mut Context,
    pv: Value,
    digits: Option<Value>,
    eps: Option<Value>,
    missing: Value,
    dots: Dots,
) -> Result<Value> {
    let is_missing = cx.call_base("is.na", [pv.clone()])?;
    let is_present = cx.call_base("!", [is_missing.clone()])?;
    let present = select(cx, &pv, is_present.clone())?;
    // Dates and times count as their numbers.
    let present = if pv.inherits("Date") || pv.inherits("POSIXct") { present.with_class(&[])? } else { present };
    let eps = eps.unwrap_or(f64::EPSILON.into());
    let digits = digits.unwrap_or_else(|| Value::count(cx.notation().digits.saturating_sub(2).max(1)));
    let shown = if present.is_empty() { Vec::<Str>::new().into() } else { bounded(cx, &present, digits, eps, &dots)? };
    if !is_missing.cast::<Logical>(cx)?.contains(&Logical::TRUE) {
        return Ok(shown);
    }
    let mut texts = Value::from(filled(Str::EMPTY, is_missing.len())?);
    assign(cx, &mut texts, is_present, shown)?;
    assign(cx, &mut texts, is_missing, missing)?;
    Ok(texts)
}

/// The text of p-values of which none is missing.
fn bounded(cx: &mut Context, pv: &Value, digits: Value, eps: Value, dots: &Dots) -> Result<Value> {
    // Without digits, each number is shown in full.
    let format = |cx: &mut Context, numbers: Value, digits: Value| match digits.is_empty() {
        true => cx.call_base("as.character", [numbers]),
        false => {
            let arguments = [numbers.into(), Argument::named("digits", digits)];
            cx.call_base("format", arguments.into_iter().chain(dots.iter().cloned()))
        }
    };
    let is_tiny = cx.call_base("<", [pv.clone(), eps.clone()])?;
    let tiny = is_tiny.cast::<Logical>(cx)?;
    if tiny.iter().any(Logical::is_na) || tiny.iter().skip(pv.len()).any(|&tiny| tiny == Logical::FALSE) {
        return Err(Error::invalid("eps"));
    } else if tiny.contains(&Logical::FALSE) && !pv.type_of().is_real() {
        bail!("need numeric data");
    }
    let (mut texts, mut widest) = (filled(Str::EMPTY, tiny.len())?, None);
    // Small values are formatted apart, so that they do not drag the others into scientific notation.
    let (values, least_fixed) = (pv.cast::<f64>(&mut Quietly)?, if digits.first::<f64>()? > 1.0 { 1e-4 } else { 1e-3 });
    let sizable = || (0..values.len().min(tiny.len())).filter(|&at| tiny[at] == Logical::FALSE);
    for is_fixed in [true, false] {
        let group = sizable().filter(|&at| (values[at] >= least_fixed) == is_fixed);
        if group.clone().next().is_none() {
            continue;
        }
        let chosen = select(cx, pv, group.clone().map(|at| at as f64 + 1.0).collect::<Value>())?;
        let shown = format(cx, chosen, digits.clone())?;
        for (at, text) in group.zip(shown.as_strings().unwrap_or_default()) {
            (texts[at], widest) = (text.clone(), widest.max(Some(text.len())));
        }
    }
    let mut texts = Value::from(texts);
    if tiny.contains(&Logical::TRUE) {
        let most = cx.call_base("max", [0.into(), digits])?;
        let digits = match (Numeric::<usize>::from_value(cx, most, "digits")?.0.saturating_sub(2), widest) {
            (digits, Some(width)) if digits + 6 > width => width.saturating_sub(7),
            (digits, _) => digits,
        };
        let sign = if digits <= 1 && widest <= Some(6) { "<" } else { "< " };
        let bounds = format(cx, eps, Value::count(digits.max(1)))?;
        let bounds = cx.call_base("paste0", [sign.into(), bounds])?;
        assign(cx, &mut texts, is_tiny.clone(), bounds)?;
    }
    Ok(texts)
}

builtins![format_p_values];
