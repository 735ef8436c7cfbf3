//! The figures behind a histogram and a box plot.

use super::quantile::median_of;
use crate::eval::Numeric;
use crate::library::base::generic::{is_numeric, select};
use crate::library::base::types::has_na;
use crate::library::choice::choose;
use crate::library::prelude::*;
use crate::value::index;
use crate::value::number::double_to_str;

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
    let variance = cx.call_base("var", [x.clone()])?;
    if variance.len() != 1 {
        bail!("'x' must have one column");
    }
    classes_across(cx, x, 3.5 * variance.first::<f64>()?.sqrt())
}

/// Freedman and Diaconis's number of classes for a histogram, from the quartiles of `x` rounded to `digits`. Where
/// those are equal, quantiles further out stand in, and then the standard deviation.
///
/// ```r
/// nclass.FD(precip)
/// #> [1] 10
/// ```
#[builtin("nclass.FD(x, digits = 5)")]
fn freedman_diaconis(cx: &mut Context, x: Value, digits: Value) -> Result<Value> {
    let rounded = cx.call_base("signif", [x.clone(), digits])?;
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
    freq: Option<Value>,
    probability: Option<Value>,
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
    if let (Some(freq), Some(probability)) = (&freq, &probability) {
        let alike = cx.call_base("==", [freq.clone(), probability.clone()])?;
        if cx.call_base("any", [alike])?.first::<Logical>()? != Logical::FALSE {
            bail!("'probability' is an alias for '!freq', however they differ.");
        }
    }
    let scale = match (freq, probability) {
        (Some(freq), _) => Some(Argument::named("freq", freq)),
        (None, Some(probability)) if plot => {
            let is_density = probability.coerce_bare(Type::Logical, cx)?;
            Some(Argument::named("freq", cx.call_base("!", [is_density])?))
        }
        (None, probability) => probability.map(|probability| Argument::named("probability", probability)),
    };
    let drawing = Vec::from_iter(scale.into_iter().chain(dots.0));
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

/// The limits of the classes for `xs`, the finite numbers of `x`, which run from `low` to `high`.
fn class_limits(cx: &mut Context, x: &Value, xs: &[f64], [low, high]: [f64; 2], mut breaks: Value) -> Result<Value> {
    const MOST_CLASSES: f64 = 1e6;
    if breaks.is_function() {
        let is_finite = cx.call_base("is.finite", [x.clone()])?;
        let finite = select(cx, x, is_finite)?;
        breaks = cx.apply(&breaks, [finite])?;
    }
    let count = match breaks.len() {
        _ if breaks.as_string().is_some() => class_count(cx, &breaks, xs)?,
        _ if !is_numeric(cx, &breaks)? && breaks.type_of() != Type::Logical => return Err(Error::invalid("breaks")),
        2.. if has_na(&breaks, false)? => bail!("'breaks' must have no missing values"),
        2.. => return cx.call_base("sort", [breaks]),
        _ if breaks.type_of() == Type::Logical => NA_REAL,
        _ => breaks.first()?,
    };
    if !count.is_finite() || count < 1.0 || xs.is_empty() {
        bail!("invalid number of 'breaks'");
    } else if count > MOST_CLASSES {
        cx.warn(&format!("'breaks = {}' is too large and set to 1e6", double_to_str(count)))?;
    }
    let range = Value::from(vec![low, high]).into();
    cx.call_base("pretty", [range, Argument::named("n", count.min(MOST_CLASSES)), Argument::named("min.n", 1)])
}

/// By R's arithmetic, which keeps names, and warns where integer limits overflow.
fn midpoints(cx: &mut Context, breaks: &Value) -> Result<Value> {
    let ends = [select(cx, breaks, -1)?, select(cx, breaks, -(breaks.len() as f64))?];
    let sums = cx.call_base("+", ends)?;
    cx.call_base("*", [sums, 0.5.into()])
}

fn histogram(cx: &mut Context, x: Lazy, breaks: Value, closed: bool, right: bool) -> Result<Value> {
    let (name, x) = (cx.call_base("deparse1", [x.expression().clone()])?, x.force(cx)?);
    if !is_numeric(cx, &x)? {
        bail!("'x' must be numeric");
    }
    let xs: Vec<f64> = x.cast::<f64>(cx)?.iter().copied().filter(|x| x.is_finite()).collect();
    let (low, high) = xs.iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), &x| (x.min(low), x.max(high)));
    let breaks = class_limits(cx, &x, &xs, [low, high], breaks)?;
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
        ("mids", midpoints(cx, &breaks)?),
        ("xname", name),
        ("equidist", is_even.into()),
    ])
    .with_class(&["histogram"])
}

/// The whiskers, hinges and median of `x`, its size, the notch, and the values that lie more than `coef` box
/// lengths outside the box.
#[builtin("boxplot.stats(x, coef = 1.5, do.conf = TRUE, do.out = TRUE)")]
fn boxplot_stats(
    cx: &mut Context,
    x: Value,
    Numeric(coef): Numeric<f64>,
    with_notch: bool,
    with_outliers: bool,
) -> Result<Value> {
    if coef < 0.0 || coef.is_nan() {
        bail!("'coef' must not be negative");
    } else if x.type_of() == Type::Complex {
        bail!("invalid comparison with complex values");
    }
    let (mut five, xs) = (cx.call_base("fivenum", [x.clone()])?, x.cast::<f64>(&mut Quietly)?);
    let [_, lower, median, upper, _] = *five.cast::<f64>(cx)? else { return Err(Error::invalid("x")) };
    let (length, count) = (upper - lower, xs.iter().filter(|x| !x.is_nan()).count());
    let reach = coef * length;
    let is_outside = |&x: &f64| match x {
        _ if x.is_nan() || coef == 0.0 => Logical::FALSE,
        _ if length.is_nan() => x.is_infinite().into(),
        _ if reach.is_nan() => Logical::NA,
        _ => (x < lower - reach || x > upper + reach).into(),
    };
    let outliers: Vec<Logical> = xs.iter().map(is_outside).collect();
    if outliers.contains(&Logical::TRUE) {
        let inside = xs.iter().zip(&outliers).filter(|&(_, &outside)| outside == Logical::FALSE).map(|(&x, _)| x);
        let whiskers = cx.call_base("range", [inside.collect::<Value>().into(), Argument::named("na.rm", true)])?;
        index::assign_subset(&mut five, &[vec![1, 5].into()], &whiskers, cx)?;
    }
    let notch = [-1.58, 1.58].map(|reach| median + reach * length / (count as f64).sqrt());
    Ok(Value::record([
        ("stats", five),
        ("n", Value::count(count)),
        ("conf", if with_notch { notch.to_vec().into() } else { Value::NULL }),
        ("out", if with_outliers && coef > 0.0 { select(cx, &x, outliers)? } else { Vec::<f64>::new().into() }),
    ]))
}

builtins![sturges, scott, freedman_diaconis, hist, boxplot_stats];
