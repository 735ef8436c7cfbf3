//! The figures behind a histogram and a box plot.

use super::quantile::median_of;
use crate::library::base::generic::select;
use crate::library::choice::choose;
use crate::library::prelude::*;

/// How many classes the rule that `name` names gives.
fn class_count(cx: &mut Context, name: &Value, xs: &[f64]) -> Result<f64> {
    let name = cx.call_base("tolower", [name.clone()])?;
    let rules = [("sturges", "Sturges"), ("freedman-diaconis", "FD"), ("fd", "FD"), ("scott", "scott")];
    cx.call_base(&format!("nclass.{}", choose(&name, &rules)?), [Value::from(xs.to_vec())])?.first()
}

/// Sturges's number of classes for a histogram, which depends only on the size of `x`.
#[builtin("nclass.Sturges(x)")]
fn sturges(x: Value) -> Result<f64> {
    Ok(((x.len() as f64).log2() + 1.0).ceil())
}

/// How many classes cover `x`, when each is as wide as `spread` over the cube root of its size.
fn classes_across(cx: &mut Context, x: Value, spread: f64) -> Result<Value> {
    let width = spread * (x.len() as f64).powf(-1.0 / 3.0);
    if width.is_nan() {
        bail!("'x' must have two or more values, and none missing");
    }
    let span = cx.call_base("max", [x.clone()])?.first::<f64>()? - cx.call_base("min", [x])?.first::<f64>()?;
    Ok(if width > 0.0 { (span / width).ceil().max(1.0).into() } else { 1.into() })
}

/// Scott's number of classes for a histogram, from the standard deviation.
#[builtin("nclass.scott(x)")]
fn scott(cx: &mut Context, x: Value) -> Result<Value> {
    let deviation = cx.call_base("sd", [x.clone()])?.first::<f64>()?;
    classes_across(cx, x, 3.5 * deviation)
}

/// Freedman and Diaconis's number of classes for a histogram, from the quartiles of `x` rounded to `digits`. Where
/// those are equal, quantiles further out stand in, and then the standard deviation.
///
/// ```r
/// nclass.FD(precip)
/// #> [1] 10
/// ```
#[builtin("nclass.FD(x, digits = 5)")]
fn freedman_diaconis(cx: &mut Context, x: Value, digits: f64) -> Result<Value> {
    let rounded = cx.call_base("signif", [x.clone(), digits.into()])?;
    for tail in (2..=9).map(|halvings| 0.5_f64.powi(halvings)) {
        let ends = cx.call_base("quantile", [rounded.clone(), vec![tail, 1.0 - tail].into()])?;
        let gap = ends.element(1)?.first::<f64>()? - ends.first::<f64>()?;
        if gap > 0.0 {
            return classes_across(cx, x, gap / (1.0 - 2.0 * tail));
        }
    }
    scott(cx, x)
}

/// Counts `x` in classes, and draws them: as counts if `freq`, and otherwise as densities. `breaks` is their limits,
/// about how many there should be, or the rule `"Sturges"`, `"Scott"` or `"FD"`.
///
/// ```r
/// hist(c(1, 2, 2, 7), breaks = c(0, 5, 10), plot = FALSE)$counts
/// #> [1] 3 1
/// ```
#[builtin(
    "hist(x, breaks = 'Sturges', freq = NULL, probability = !freq, include.lowest = TRUE, right = TRUE, plot = TRUE, \
     nclass = NULL, ...)",
    generic,
    transparent
)]
fn hist(
    cx: &mut Context,
    x: Lazy,
    breaks: Option<Value>,
    freq: Option<bool>,
    probability: Option<bool>,
    closed: bool,
    right: bool,
    plot: bool,
    classes: Option<Value>,
    dots: LazyDots,
) -> Result<Value> {
    if breaks.is_some() && classes.is_some() {
        cx.warn("'nclass' not used when 'breaks' is specified")?;
    }
    let breaks = breaks.or(classes.filter(|classes| classes.len() == 1)).unwrap_or_else(|| "Sturges".into());
    let are_limits = breaks.len() > 1 && breaks.type_of().is_real();
    if !closed && !are_limits {
        cx.warn("'include.lowest' ignored as 'breaks' is not a vector")?;
    }
    let histogram = histogram(cx, x, breaks, closed || !are_limits, right)?;
    let freq = freq.or(probability.map(|probability| !probability)).map(|freq| Argument::named("freq", freq));
    let drawing = Vec::from_iter(freq.into_iter().chain(dots.0));
    if plot {
        cx.call_base("plot", [histogram.clone().into()].into_iter().chain(drawing))?;
    } else if let Some(names) = Argument::names(&drawing) {
        let listed = Vec::from_iter(names.iter().map(|name| format!("‘{name}’"))).join(", ");
        let (plural, verb) = if names.len() > 1 { ("s", "are") } else { ("", "is") };
        cx.warn(&format!("argument{plural} {listed} {verb} not made use of"))?;
    }
    cx.visible = !plot;
    Ok(histogram)
}

fn histogram(cx: &mut Context, x: Lazy, breaks: Value, closed: bool, right: bool) -> Result<Value> {
    let (name, x) = (cx.call_base("deparse1", [x.expression().clone()])?, x.force(cx)?);
    if !matches!(x.type_of(), Type::Integer | Type::Double) || x.is_factor() {
        bail!("'x' must be numeric");
    }
    let xs: Vec<f64> = x.cast::<f64>(cx)?.iter().copied().filter(|x| x.is_finite()).collect();
    let (low, high) = xs.iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), &x| (x.min(low), x.max(high)));
    let breaks = if breaks.is_function() { cx.apply(&breaks, [Value::from(xs.clone())])? } else { breaks };
    let breaks = if breaks.len() > 1 {
        cx.call_base("sort", [breaks])?
    } else {
        let count = if breaks.as_string().is_some() { class_count(cx, &breaks, &xs)? } else { breaks.first()? };
        if !(1.0..=1e6).contains(&count) || xs.is_empty() {
            bail!("invalid number of 'breaks'");
        }
        let range = Value::from(vec![low, high]).into();
        cx.call_base("pretty", [range, Argument::named("n", count), Argument::named("min.n", 1)])?
    };
    let limits = breaks.cast::<f64>(cx)?;
    let widths = Vec::from_iter(limits.windows(2).map(|pair| pair[1] - pair[0]));
    let narrowest = widths.iter().copied().fold(f64::INFINITY, f64::min);
    // A value that only rounding has moved past a limit counts as on it.
    let fuzz = 1e-7
        * match widths.len() {
            0 => return Err(Error::invalid("breaks")),
            1..=2 => high - low,
            3..=4 => narrowest,
            _ => median_of(&widths)?,
        };
    let mut fuzzy = Vec::from_iter(limits.iter().map(|limit| if right { limit + fuzz } else { limit - fuzz }));
    if closed {
        let (end, shift) = if right { (0, -fuzz) } else { (widths.len(), fuzz) };
        fuzzy[end] = limits[end] + shift;
    }
    let mut counts = vec![0; widths.len()];
    for &x in &xs {
        let class = fuzzy.partition_point(|&limit| if right { limit < x } else { limit <= x });
        let class = match class {
            0 if closed && x == fuzzy[0] => 0,
            _ if closed && x == fuzzy[widths.len()] && !right => widths.len() - 1,
            _ => class.wrapping_sub(1),
        };
        let Some(count) = counts.get_mut(class) else {
            bail!("some 'x' not counted; maybe 'breaks' do not span range of 'x'");
        };
        *count += 1;
    }
    let density =
        counts.iter().zip(&widths).map(|(&count, width)| f64::from(count) / (xs.len() as f64 * width)).collect();
    let is_even = widths.iter().all(|width| width - narrowest < 1e-7 * (limits[widths.len()] - limits[0]));
    Value::record([
        ("breaks", breaks.clone()),
        ("counts", counts.into()),
        ("density", density),
        ("mids", limits.windows(2).map(|pair| 0.5 * (pair[0] + pair[1])).collect()),
        ("xname", name),
        ("equidist", is_even.into()),
    ])
    .with_class(&["histogram"])
}

/// The whiskers, hinges and median of `x`, its size, the notch, and the values that lie more than `coef` box
/// lengths outside the box.
#[builtin("boxplot.stats(x, coef = 1.5, do.conf = TRUE, do.out = TRUE)")]
fn boxplot_stats(cx: &mut Context, x: Value, coef: f64, with_notch: bool, with_outliers: bool) -> Result<Value> {
    if coef < 0.0 || coef.is_nan() {
        bail!("'coef' must not be negative");
    }
    let plain = x.coerce_bare(Type::Double, cx)?.with_names(x.names());
    let (xs, mut five) = (super::sample::numbers(cx, &x)?, cx.call_base("fivenum", [plain])?.coerce(Type::Double, cx)?);
    let figures = five.elements_mut::<f64>()?;
    let (length, median, hinges) = (figures[3] - figures[1], figures[2], [figures[1], figures[3]]);
    let is_outside = |x: f64| coef > 0.0 && (x < hinges[0] - coef * length || x > hinges[1] + coef * length);
    let inside = xs.iter().copied().filter(|&x| !is_outside(x));
    (figures[0], figures[4]) = (inside.clone().fold(NA_REAL, f64::min), inside.fold(NA_REAL, f64::max));
    let count = xs.iter().filter(|x| !x.is_nan()).count();
    let notch = [-1.58, 1.58].map(|reach| median + reach * length / (count as f64).sqrt());
    let outliers: Value = xs.iter().map(|&x| Logical::from(is_outside(x))).collect();
    Ok(Value::record([
        ("stats", if count == 0 { vec![Logical::NA; 5].into() } else { five }),
        ("n", Value::count(count)),
        ("conf", if with_notch { notch.to_vec().into() } else { Value::NULL }),
        ("out", if with_outliers { select(cx, &x, outliers)? } else { Vec::<f64>::new().into() }),
    ]))
}

builtins![sturges, scott, freedman_diaconis, hist, boxplot_stats];
