//! P-values as text.

use std::borrow::Cow;

use crate::library::prelude::*;
use crate::library::stats::models::parameters::{FormatDigits, Quantity};
use crate::library::stats::sample::{has_missing, numbers};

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
    digits: Result<Option<FormatDigits>>,
    eps: Result<Option<Quantity>>,
    missing: Value,
    dots: Dots,
) -> Result<Vec<Str>> {
    let values = if pv.is_empty() { Cow::default() } else { numbers(cx, &pv)? };
    let (mut texts, mut widest) = (vec![Str::NA; values.len()], None);
    if has_missing(&values) {
        let gaps = texts.iter_mut().zip(&*values).filter(|(_, p)| p.is_nan());
        gaps.zip(missing.cast::<Str>(cx)?.iter().cycle()).for_each(|((text, _), form)| *text = form.clone());
    }
    if values.iter().all(|p| p.is_nan()) {
        return Ok(texts);
    }
    let digits = digits?.map_or(cx.notation().digits.saturating_sub(2).max(1), |given| given.0.0);
    let eps = Some(eps?.map_or(f64::EPSILON, |given| given.0))
        .filter(|eps| !eps.is_nan())
        .ok_or_else(|| Error::invalid("eps"))?;
    let format = |cx: &mut Context, numbers: Value, digits| {
        let arguments = [numbers.into(), Argument::named("digits", Value::count(digits))];
        cx.call_base("format", arguments.into_iter().chain(dots.iter().cloned()))
    };
    // Small values are formatted apart, so that they do not drag the others into scientific notation.
    let least_fixed = if digits > 1 { 1e-4 } else { 1e-3 };
    for is_fixed in [true, false] {
        let group = (0..values.len()).filter(|&at| values[at] >= eps && (values[at] >= least_fixed) == is_fixed);
        let chosen = cx.call_base("[", [pv.clone(), group.clone().map(|at| at as f64 + 1.0).collect()])?;
        let shown = format(cx, chosen, digits)?;
        for (at, text) in group.zip(shown.as_strings().unwrap_or_default()) {
            (texts[at], widest) = (text.clone(), widest.max(Some(text.len())));
        }
    }
    let digits = match (digits.saturating_sub(2), widest) {
        (digits, Some(width)) if digits + 6 > width => width.saturating_sub(7),
        (digits, _) => digits,
    };
    let gap = if digits <= 1 && widest <= Some(6) { "" } else { " " };
    let bound = Str::from(format!("<{gap}{}", format(cx, eps.into(), digits.max(1))?.first::<Str>()?));
    texts.iter_mut().zip(&*values).filter(|(_, p)| **p < eps).for_each(|(text, _)| *text = bound.clone());
    Ok(texts)
}

builtins![format_p_values];
