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

fn format(cx: &mut Context, numbers: Value, digits: Value, dots: &Dots) -> Result<Value> {
    cx.call_base("format", [numbers.into(), Argument::named("digits", digits)].into_iter().chain(dots.iter().cloned()))
}

/// Small values are formatted apart, so that they do not drag the others into scientific notation.
fn in_two_groups(cx: &mut Context, pv: &Value, digits: &Value, dots: &Dots) -> Result<Value> {
    let values = pv.cast::<f64>(cx)?;
    let reach = |least: f64| values.iter().map(|&value| Logical::from(value >= least)).collect::<Value>();
    let has_room = cx.call_base(">", [digits.clone(), 1.into()])?;
    let just_fits = cx.call_base("&", [reach(1e-4), has_room])?;
    let is_fixed = cx.call_base("|", [reach(1e-3), just_fits])?;
    // Without `digits` a value is in neither group, and is shown in full.
    let mut texts =
        if is_fixed.is_empty() { pv.coerce_bare(Type::Character, cx)? } else { filled(Str::EMPTY, pv.len())?.into() };
    for group in [is_fixed.clone(), cx.call_base("!", [is_fixed])?] {
        let has_any = cx.call_base("any", [group.clone()])?;
        if bool::from_value(cx, has_any, "digits")? {
            let chosen = select(cx, pv, group.clone())?;
            let shown = format(cx, chosen, digits.clone(), dots)?;
            assign(cx, &mut texts, group, shown)?;
        }
    }
    Ok(texts)
}

/// The text of p-values of which none is missing.
fn bounded(cx: &mut Context, pv: &Value, digits: Value, eps: Value, dots: &Dots) -> Result<Value> {
    let is_tiny = cx.call_base("<", [pv.clone(), eps.clone()])?;
    let tiny = is_tiny.cast::<Logical>(cx)?;
    if tiny.iter().any(Logical::is_na) || tiny.iter().skip(pv.len()).any(|&tiny| tiny == Logical::FALSE) {
        return Err(Error::invalid("eps"));
    }
    let (mut texts, mut widest) = (Value::from(filled(Str::EMPTY, tiny.len())?), None);
    if tiny.contains(&Logical::FALSE) {
        if !pv.type_of().is_real() {
            bail!("need numeric data");
        }
        let is_sizable = cx.call_base("!", [is_tiny.clone()])?;
        let sizable = select(cx, pv, is_sizable.clone())?;
        let shown = in_two_groups(cx, &sizable, &digits, dots)?;
        widest = shown.as_strings().unwrap_or_default().iter().map(|text| text.len()).max();
        assign(cx, &mut texts, is_sizable, shown)?;
    }
    if tiny.contains(&Logical::TRUE) {
        let most = cx.call_base("max", [0.into(), digits])?;
        let digits = match (Numeric::<usize>::from_value(cx, most, "digits")?.0.saturating_sub(2), widest) {
            (digits, Some(width)) if digits + 6 > width => width.saturating_sub(7),
            (digits, _) => digits,
        };
        let sign = if digits <= 1 && widest <= Some(6) { "<" } else { "< " };
        let bounds = format(cx, eps, Value::count(digits.max(1)), dots)?;
        let bounds = cx.call_base("paste0", [sign.into(), bounds])?;
        assign(cx, &mut texts, is_tiny.clone(), bounds)?;
    }
    Ok(texts)
}

builtins![format_p_values];
