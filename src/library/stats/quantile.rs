//! The median, quantiles, and the measures of spread that are made of them.

use super::sample::{has_missing, numbers, present, require_numeric, without_missing};
use super::select::order_statistics;
use crate::eval::{Clause, FromArgument};
use crate::library::base::generic::select;
use crate::library::prelude::*;
use crate::value::Attributes;

/// R's default among Hyndman and Fan's nine definitions (1996).
pub const LINEAR: i32 = 7;

/// Where the quantile at `p` of `n` numbers lies: past how many of them, and how far towards the next.
fn place(definition: i32, n: f64, p: f64, fuzz: f64) -> (f64, f64) {
    let plotted = |a: f64, b: f64| a + p * (n + 1.0 - a - b);
    let position = match definition {
        1 | 2 | 4 => n * p,
        3 => n * p - 0.5,
        5 => plotted(0.5, 0.5),
        6 => plotted(0.0, 0.0),
        LINEAR => 1.0 + (n - 1.0) * p,
        8 => plotted(1.0 / 3.0, 1.0 / 3.0),
        _ => plotted(0.375, 0.375),
    };
    let whole = (position * (1.0 + fuzz)).floor();
    let is_past = position > whole;
    let fraction = match definition {
        1 => f64::from(is_past),
        2 => f64::from(is_past).midpoint(1.0),
        3 => f64::from(position != whole || whole % 2.0 != 0.0),
        _ if position - whole < fuzz => 0.0,
        _ => position - whole,
    };
    (whole, fraction)
}

fn default_fuzz(definition: i32) -> f64 {
    if definition == LINEAR { 0.0 } else { 4.0 * f64::EPSILON }
}

/// The numbers at these places, as `place` gives them, among the sorted `xs`.
fn at_places(xs: &[f64], places: &[(f64, f64)]) -> Result<Vec<f64>> {
    if xs.is_empty() {
        return Ok(vec![NA_REAL; places.len()]);
    }
    let rank = |place: f64| (place as usize).clamp(1, xs.len()) - 1;
    let ranks: Vec<_> = places.iter().flat_map(|&(whole, part)| [rank(whole), rank(whole + part.ceil())]).collect();
    let neighbours = order_statistics(xs, &ranks)?;
    let between = |(&[low, high], &(whole, part)): (&[f64; 2], &(f64, f64))| match part {
        _ if whole.is_nan() => whole,
        _ if low == high || part == 1.0 => high,
        _ => (1.0 - part) * low + part * high,
    };
    Ok(neighbours.as_chunks().0.iter().zip(places).map(between).collect())
}

pub fn median_of(xs: &[f64]) -> Result<f64> {
    let middle = (xs.len() as f64 + 1.0) / 2.0;
    Ok(at_places(xs, &[(middle.floor(), middle.fract())])?[0])
}

/// The distance between the quartiles.
pub fn interquartile(xs: &[f64], definition: i32) -> Result<f64> {
    let quartiles =
        at_places(xs, &[0.25, 0.75].map(|p| place(definition, xs.len() as f64, p, default_fuzz(definition))))?;
    Ok(quartiles[1] - quartiles[0])
}

/// The middle value, or the mean of the two in the middle.
///
/// ```r
/// median(c(7, 1, 4, 2))
/// #> [1] 3
/// ```
#[builtin("median(x, na.rm = FALSE, ...)", generic)]
fn median(cx: &mut Context, x: Value, na_rm: bool, _: LazyDots) -> Result<Value> {
    if !x.is_factor() && x.type_of().is_atomic() && (x.is_object() || !x.type_of().is_real()) {
        return median_by_methods(cx, x, na_rm);
    } else if x.is_null() {
        return Ok(x);
    }
    let xs = present(cx, &x, na_rm)?.unwrap_or_default();
    let median = Value::from(median_of(&xs)?);
    if xs.len() % 2 == 1 || xs.is_empty() { median.coerce(x.type_of(), cx) } else { Ok(median) }
}

/// The median of strings, dates and the like, which know how to be sorted and averaged.
fn median_by_methods(cx: &mut Context, x: Value, na_rm: bool) -> Result<Value> {
    let sorted = cx.call_base("sort", [x.clone()])?;
    let len = sorted.len();
    let is_known = len > 0 && (na_rm || len == x.len());
    let positions =
        if is_known { (len.div_ceil(2)..=len / 2 + 1).map(|at| at as f64).collect() } else { NA_REAL.into() };
    let middle = cx.call_base("[", [sorted, positions])?;
    cx.call_base(if middle.len() == 1 { "unname" } else { "mean" }, [middle])
}

const MISSING: &str = "missing values and NaN's not allowed if 'na.rm' is FALSE";

/// One of the nine definitions.
#[derive(Clone, Copy)]
struct Definition(i32);

impl FromArgument for Definition {
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Definition> {
        require_numeric(cx, &value, name)?;
        match f64::from_value(cx, value, name)? {
            number @ 1.0..=9.0 if number.fract() == 0.0 => Ok(Definition(number as i32)),
            _ => bail!("'{name}' must be an integer in 1..9"),
        }
    }
}

/// The values below which the shares `probs` of `x` lie. `type` chooses among nine definitions: 1 to 3 pick
/// from the data, and the others interpolate.
///
/// ```r
/// quantile(1:9, c(0.1, 0.5))
/// #> 10% 50%
/// #> 1.8 5.0
/// ```
#[builtin(
    "quantile(x, probs = seq(0, 1, 0.25), na.rm = FALSE, names = TRUE, type = 7L, digits = 7, fuzz = if (type == 7L) 0 else 4 * .Machine$double.eps, ...)",
    generic
)]
fn quantile(
    cx: &mut Context,
    x: Value,
    probs: Option<Value>,
    na_rm: bool,
    names: bool,
    Definition(definition): Definition,
    digits: Value,
    fuzz: Option<f64>,
    _: LazyDots,
) -> Result<Value> {
    if x.inherits("ordered") && x.is_factor() {
        if !matches!(definition, 1 | 3) {
            bail!("'type' must be 1 or 3 for ordered factors");
        }
        let codes = x.coerce_bare(Type::Integer, cx)?;
        let codes =
            quantile(cx, codes, probs, na_rm, names, Definition(definition), digits, fuzz, LazyDots::default())?;
        return crate::library::base::factor::with_levels_of(&x, codes.coerce(Type::Integer, cx)?);
    } else if x.is_factor() {
        bail!("(unordered) factors are not allowed");
    }
    let probs =
        probs.map_or_else(|| Ok(vec![0.0, 0.25, 0.5, 0.75, 1.0]), |probs| numbers(cx, &probs).map(Vec::from))?;
    if probs.iter().any(|p| (p - 0.5).abs() > 0.5 + 100.0 * f64::EPSILON) {
        bail!("'probs' outside [0,1]");
    }
    let fuzz = fuzz.unwrap_or(default_fuzz(definition));
    if !(0.0..1.0).contains(&fuzz) {
        return Err(Error::invalid("fuzz"));
    }
    let places = |n: usize| Vec::from_iter(probs.iter().map(|p| place(definition, n as f64, p.clamp(0.0, 1.0), fuzz)));
    let quantiles = if matches!(x.type_of(), Type::Complex | Type::Character) {
        let sorted = cx.call_base("sort", [x.coerce_bare(x.type_of(), &mut Quietly)?])?;
        if sorted.len() < x.len() && !na_rm {
            bail!("{MISSING}");
        }
        at_places_by_methods(cx, &sorted, &places(sorted.len()), definition)?
    } else {
        let Some(xs) = present(cx, &x, na_rm)? else { bail!("{MISSING}") };
        at_places(&xs, &places(xs.len()))?.into()
    };
    let names = (names && !probs.is_empty()).then(|| percentages(cx, &probs, &digits)).transpose()?;
    Ok(quantiles.with_names(names))
}

/// `at_places` for what is not real. The default definition always does arithmetic, so text needs another.
fn at_places_by_methods(cx: &mut Context, sorted: &Value, places: &[(f64, f64)], definition: i32) -> Result<Value> {
    let mut at = |round: fn(f64) -> f64| {
        let ranks = places.iter().map(|(whole, part)| (whole + round(*part)).clamp(1.0, sorted.len().max(1) as f64));
        select(cx, sorted, Value::from_iter(ranks))
    };
    let (low, high) = (at(f64::floor)?, at(f64::ceil)?);
    if definition != LINEAR
        && cx.call_base("identical", [low.clone(), high.clone()])?.first::<Logical>()? == Logical::TRUE
    {
        return Ok(low);
    }
    let terms = [
        cx.call_base("*", [places.iter().map(|(_, part)| 1.0 - part).collect(), low])?,
        cx.call_base("*", [places.iter().map(|(_, part)| *part).collect(), high])?,
    ];
    cx.call_base("+", terms)
}

/// Each has its own digits, unless there are very many. No digit before the point is lost.
fn percentages(cx: &mut Context, probs: &[f64], digits: &Value) -> Result<Vec<Str>> {
    require_numeric(cx, digits, "digits")?;
    let digits = match f64::from_value(cx, digits.clone(), "digits")? {
        digits @ 1.0.. => digits.min(17.0) as usize,
        _ => return Err(Error::invalid("digits")),
    };
    let percents = probs.iter().map(|p| 100.0 * p);
    let texts: Vec<String> = if probs.len() < 100 {
        percents
            .map(|x| format!("{x:.*e}", (digits - 1).max(usize::from(x >= 10.0))).parse().unwrap_or(x).to_string())
            .collect()
    } else {
        let options = [Argument::named("trim", true), Argument::named("digits", digits as f64)];
        let texts = cx.call_base("format", [percents.collect::<Value>().into()].into_iter().chain(options))?;
        texts.as_strings().unwrap_or_default().iter().map(Str::to_string).collect()
    };
    Ok(texts
        .iter()
        .zip(probs)
        .map(|(text, p)| if p.is_nan() { Str::EMPTY } else { format!("{text}%").into() })
        .collect())
}

/// The interquartile range: the width of the middle half of `x`.
#[builtin("IQR(x, na.rm = FALSE, type = 7)")]
fn iqr(cx: &mut Context, x: Value, na_rm: bool, Definition(definition): Definition) -> Result<f64> {
    let x = if x.type_of().is_real() && !x.is_object() { x } else { cx.call_base("as.numeric", [x])? };
    let Some(xs) = present(cx, &x, na_rm)? else { bail!("{MISSING}") };
    interquartile(&xs, definition)
}

/// The median distance from `center`, scaled to estimate a normal standard deviation. Of two distances in the
/// middle, `low` and `high` take one rather than their mean.
#[builtin("mad(x, center = median(x), constant = 1.4826, na.rm = FALSE, low = FALSE, high = FALSE)")]
fn mad(
    cx: &mut Context,
    x: Value,
    center: Option<Value>,
    constant: Value,
    na_rm: bool,
    low: Clause,
    high: Clause,
) -> Result<Value> {
    let is_plain = |x: &Value| x.type_of().is_real() && !x.is_object();
    let middle = if is_plain(&x) && center.as_ref().is_none_or(|center| is_plain(center) && center.len() == 1) {
        let mut xs = present(cx, &x, na_rm)?.unwrap_or_default().into_owned();
        let center = center.map_or_else(|| median_of(&xs), |center| center.first())?;
        xs.iter_mut().for_each(|x| *x = (*x - center).abs());
        middle_of(&xs, low, high)?.into()
    } else {
        // Times and the like know their own differences, whose units the result keeps.
        let x = if na_rm { without_missing(cx, x)? } else { x };
        let center = center.map_or_else(|| cx.call_base("median", [x.clone()]), Ok)?;
        let distances = cx.call_base("-", [x, center]).and_then(|gaps| cx.call_base("abs", [gaps]))?;
        let units = distances.attributes().filter(|name| distances.inherits("difftime") && !Attributes::is_shape(name));
        Value::from(middle_of(&numbers(cx, &distances)?, low, high)?).with_attributes(units)?
    };
    cx.call_base("*", [constant, middle])
}

fn middle_of(xs: &[f64], low: Clause, high: Clause) -> Result<f64> {
    let middle = (xs.len() as f64 + 1.0) / 2.0;
    let is_between = middle.fract() > 0.0;
    let part = match (low.and(is_between)?, high.and(is_between)?) {
        _ if has_missing(xs) => return Ok(NA_REAL),
        (true, true) => bail!("'low' and 'high' cannot be both TRUE"),
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => middle.fract(),
    };
    Ok(at_places(xs, &[(middle.floor(), part)])?[0])
}

/// `sort`, whose result is no array unless it has a class.
fn sorted(cx: &mut Context, x: Value) -> Result<Value> {
    let x = if x.is_object() { x } else { cx.call_base("c", [x])? };
    cx.call_base("sort", [x])
}

/// Tukey's five numbers: the least, the lower hinge, the median, the upper hinge and the greatest.
#[builtin("fivenum(x, na.rm = TRUE)")]
fn fivenum(cx: &mut Context, x: Value, na_rm: Result<bool>) -> Result<Value> {
    let (len, is_plain) = (x.len(), x.type_of().is_real() && !x.is_object() && x.names().is_none());
    let known = if is_plain { x } else { without_missing(cx, x).and_then(|known| sorted(cx, known))? };
    let xs = if is_plain { present(cx, &known, true)?.unwrap_or_default() } else { Default::default() };
    let count = if is_plain { xs.len() } else { known.len() };
    if (count < len && !na_rm?) || count == 0 {
        return Ok(vec![Logical::NA; 5].into());
    }
    let (n, hinge) = (count as f64, ((count + 3) / 2) as f64 / 2.0);
    let depths = [1.0, hinge, (n + 1.0) / 2.0, n + 1.0 - hinge, n];
    let mut at = |round: fn(f64) -> f64| match depths.map(round) {
        ranks if is_plain => Value::from(at_places(&xs, &ranks.map(|rank| (rank, 0.0)))?).coerce(known.type_of(), cx),
        ranks => select(cx, &known, ranks.to_vec()),
    };
    let neighbours = [at(f64::floor)?, at(f64::ceil)?];
    cx.call_base("+", neighbours).and_then(|sums| cx.call_base("*", [Value::from(0.5), sums]))
}

/// `n` probabilities, evenly spaced inside (0, 1), at which to compare a sorted sample with a distribution.
#[builtin("ppoints(n, a = if (n <= 10) 3 / 8 else 1 / 2)")]
fn ppoints(cx: &mut Context, n: Value, a: Option<Value>) -> Result<Value> {
    let n = if n.len() > 1 { Value::count(n.len()) } else { n };
    let is_positive = cx.call_base(">", [n.clone(), 0.into()])?;
    if !bool::from_value(cx, is_positive, "n")? {
        return Ok(Vec::<f64>::new().into());
    }
    let (count, beyond) = (n.first::<f64>()?, cx.call_base("+", [n, 1.0.into()])?);
    let a = a.unwrap_or_else(|| Value::from(if count <= 10.0 { 0.375 } else { 0.5 }));
    let (ranks, twice) =
        (cx.call_base(":", [Value::from(1.0), count.into()])?, cx.call_base("*", [2.0.into(), a.clone()])?);
    let parts = [cx.call_base("-", [ranks, a])?, cx.call_base("-", [beyond, twice])?];
    cx.call_base("/", parts)
}

builtins![median, quantile, iqr, mad, fivenum, ppoints];
