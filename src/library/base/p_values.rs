//! P-values as text.

use super::format::Digits;
use crate::library::prelude::*;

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
    digits: Option<Digits>,
    eps: Option<f64>,
    missing: Value,
    dots: Dots,
) -> Result<Vec<Str>> {
    let Digits(digits) = digits.unwrap_or(Digits(cx.notation().digits.saturating_sub(2).max(1)));
    let (values, eps) = (crate::library::stats::sample::numbers(cx, &pv)?, eps.unwrap_or(f64::EPSILON));
    let mut format = |numbers: Value, digits| {
        let arguments = [numbers.into(), Argument::named("digits", Value::count(digits))];
        cx.call_base("format", arguments.into_iter().chain(dots.iter().cloned()))
    };
    // Small values are formatted apart, so that they do not drag the others into scientific notation.
    let least_fixed = if digits > 1 { 1e-4 } else { 1e-3 };
    let (mut texts, mut widest) = (vec![missing.first::<Str>()?; values.len()], None);
    for is_fixed in [true, false] {
        let group = (0..values.len()).filter(|&at| values[at] >= eps && (values[at] >= least_fixed) == is_fixed);
        let shown = format(group.clone().map(|at| values[at]).collect(), digits)?;
        for (at, text) in group.zip(shown.as_strings().unwrap_or_default()) {
            (texts[at], widest) = (text.clone(), widest.max(Some(text.len())));
        }
    }
    let digits = match (digits.saturating_sub(2), widest) {
        (digits, Some(width)) if digits + 6 > width => width.saturating_sub(7),
        (digits, _) => digits,
    };
    let gap = if digits <= 1 && widest <= Some(6) { "" } else { " " };
    let bound = Str::from(format!("<{gap}{}", format(eps.into(), digits.max(1))?.first::<Str>()?));
    texts.iter_mut().zip(&*values).filter(|(_, p)| **p < eps).for_each(|(text, _)| *text = bound.clone());
    Ok(texts)
}

builtins![format_p_values];
