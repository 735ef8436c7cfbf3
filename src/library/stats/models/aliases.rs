//! Which columns of a linear model depend on others, and how.

use super::fit::Fit;
use super::summary::Estimates;
use super::terms::Terms;
use super::{labelled_matrix, present_fields};
use crate::library::prelude::*;

builtins![alias, print_fractions];

/// The last convergent of the continued fraction of `x` before a term that rounding could account for.
fn as_fraction(x: f64) -> (f64, f64) {
    const MOST_TERMS: usize = 10;
    const LARGEST_TERM: f64 = 2000.0;
    let (mut earlier, mut latest, mut rest) = ((1.0, 0.0), (x.floor(), 1.0), x - x.floor());
    for _ in 0..MOST_TERMS {
        if rest * LARGEST_TERM <= 1.0 {
            break;
        }
        let term = rest.recip().floor();
        (earlier, latest) = (latest, (term * latest.0 + earlier.0, term * latest.1 + earlier.1));
        rest = rest.recip() - term;
    }
    latest
}

/// A row for each aliased column, with its coefficients on the others.
fn complete_aliases(cx: &mut Context, fit: &Fit, known: &[Str]) -> Result<Value> {
    let dependencies = fit.dependencies(cx)?;
    if dependencies.is_empty() {
        return Ok(Value::NULL);
    }
    let cells = Vec::from_iter((0..known.len()).flat_map(|at| dependencies.iter().map(move |(_, shares)| shares[at])));
    let text = |&x: &f64| match as_fraction(x) {
        (top, 1.0) => format!("{}", top + 0.0),
        (top, bottom) => format!("{top}/{bottom}"),
    };
    let texts = Value::strings(cells.iter().map(text));
    let cells = Value::from_iter(cells.into_iter().map(|x| if as_fraction(x).0 == 0.0 { 0.0 } else { x }));
    let labels = Vec::from_iter(dependencies.iter().map(|(at, _)| fit.names[*at].clone()));
    labelled_matrix(cells, &labels, known)?.with_attribute("fracs", texts)?.with_class(&[
        "fractions",
        "matrix",
        "array",
    ])
}

/// How each coefficient that a linear model cannot estimate depends on the others, and with `partial` the correlations
/// of those. `object` may be a formula in `data`.
#[builtin("alias(object, data = NULL, complete = TRUE, partial = FALSE, ...)", generic)]
fn alias(
    cx: &mut Context,
    object: Value,
    data: Value,
    shows_complete: bool,
    shows_partial: bool,
    _: NoDots,
) -> Result<Value> {
    let fit = Fit::new(if object.inherits("formula") { cx.call_base("lm", [object, data])? } else { object })?;
    let estimates = Estimates::of(cx, &fit)?;
    let complete = if shows_complete { complete_aliases(cx, &fit, &estimates.names)? } else { Value::NULL };
    let (mut partial, order) = (estimates.correlation(cx, shows_partial)?, estimates.names.len());
    if shows_partial {
        let cells = partial.elements_mut::<f64>()?.iter_mut().enumerate();
        cells.filter(|(at, _)| at % order >= at / order).for_each(|(_, cell)| *cell = 0.0);
    }
    let formula = Terms::of(cx, &fit.value, None)?.formula.code();
    present_fields([("Model", formula), ("Complete", complete), ("Partial", partial)]).with_class(&["listof"])
}

/// Prints the fractions that `alias` finds.
#[builtin("print.fractions(x, ...)", invisible)]
fn print_fractions(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
    let Some(texts) = x.attribute("fracs") else {
        return cx.call_base("print.default", [x.into()].into_iter().chain(dots.0));
    };
    let texts = cx.call_base("format", [texts.into(), Argument::named("justify", "right")])?;
    let table = texts.with_attributes(x.attributes().shape())?;
    cx.call_base("print", [table.into(), Argument::named("quote", false)].into_iter().chain(dots.0)).map(|_| x)
}
