//! Placing numbers in intervals, and counting what falls in each bin.

use super::factor::relabelled;
use super::generic::is_numeric;
use crate::format::Conversion;
use crate::library::prelude::*;
use crate::value::filled;

/// For each number in `x`, how many of the sorted numbers in `vec` are not above it.
///
/// With `left.open`, how many are below it. `rightmost.closed` closes the open end of the outermost interval, and
/// `all.inside` moves what lies outside into the nearest interval. Without `checkSorted`, the order of `vec` is taken
/// on trust. NA gives NA even without `checkNA`.
///
/// ```r
/// findInterval(c(-1, 10, 15), c(0, 10, 20))
/// #> [1] 0 2 2
/// ```
#[builtin(
    "findInterval(x, vec, rightmost.closed = FALSE, all.inside = FALSE, left.open = FALSE, checkSorted = TRUE, checkNA = TRUE)"
)]
fn find_interval(
    cx: &mut Context,
    x: Value,
    First(vec): First,
    rightmost_closed: bool,
    all_inside: bool,
    left_open: bool,
    check_sorted: bool,
    _check_na: Lazy,
) -> Result<Vec<i32>> {
    let breaks = vec.cast::<f64>(cx)?;
    if check_sorted && !breaks.is_sorted() {
        bail!("'vec' must be sorted non-decreasingly and not contain NAs");
    }
    let (count, all_inside) = (breaks.len() as i32, all_inside && !breaks.is_empty());
    let inside = |bin: i32| if all_inside { if bin == 0 { 1 } else { bin.min(count - 1) } } else { bin };
    bins(&x.cast(cx)?, &breaks, left_open, rightmost_closed, inside)
}

/// `finish` of the number of breaks at or below each number, or below it if the intervals are `left_open`.
fn bins(xs: &[f64], breaks: &[f64], left_open: bool, closed: bool, finish: impl Fn(i32) -> i32) -> Result<Vec<i32>> {
    let end = if left_open { breaks.first() } else { breaks.last() }.copied().filter(|_| closed).unwrap_or(f64::NAN);
    let bin = |x: f64| match left_open {
        true => breaks.partition_point(|&edge| edge < x) as i32 + i32::from(x == end),
        false => breaks.partition_point(|&edge| edge <= x) as i32 - i32::from(x == end),
    };
    let mut bins = allocate(xs.len())?;
    bins.extend(xs.iter().map(|&x| if x.is_nan() { NA_INTEGER } else { finish(bin(x)) }));
    Ok(bins)
}

/// Like `bins`, with NA for what lies outside the breaks.
fn inner_bins(xs: &[f64], breaks: &[f64], left_open: bool, closed: bool) -> Result<Vec<i32>> {
    let inner = 1..breaks.len() as i32;
    bins(xs, breaks, left_open, closed, |bin| if inner.contains(&bin) { bin } else { NA_INTEGER })
}

/// The codes that `cut` gives for sorted `breaks`, which may repeat.
#[builtin(".bincode(x, breaks, right = TRUE, include.lowest = FALSE)")]
fn bincode(cx: &mut Context, x: Value, breaks: Value, right: Leading<bool>, closed: Leading<bool>) -> Result<Vec<i32>> {
    let breaks = breaks.cast::<f64>(cx)?;
    if breaks.len() < 2 || !breaks.is_sorted() {
        return Err(Error::invalid("breaks"));
    }
    inner_bins(&x.cast(cx)?, &breaks, right.0, closed.0)
}

/// A factor of the intervals that the numbers in `x` fall in.
///
/// `breaks` gives their ends, or how many equal ones to divide the range of `x` into. They are closed on the `right`,
/// or else on the left; `include.lowest` closes the outermost at its other end too. They are named by `labels`, or by
/// their ends to `dig.lab` digits or as many more as tell them apart. `labels = FALSE` gives their numbers.
///
/// ```r
/// as.character(cut(c(1, 5), c(0, 2, 10)))
/// #> [1] "(0,2]"  "(2,10]"
/// ```
#[builtin(
    "cut(x, breaks, labels = NULL, include.lowest = FALSE, right = TRUE, dig.lab = 3L, ordered_result = FALSE, ...)",
    generic
)]
fn cut(
    cx: &mut Context,
    x: Value,
    breaks: Value,
    labels: Option<Value>,
    Leading(include_lowest): Leading<bool>,
    right: bool,
    dig_lab: Result<Leading<usize>>,
    ordered_result: bool,
    _: SpareDots,
) -> Result<Value> {
    if !is_numeric(cx, &x)? {
        bail!("'x' must be numeric");
    }
    let xs = x.cast::<f64>(cx)?;
    let mut edges = breaks.cast::<f64>(cx)?.into_owned();
    if let [count] = edges[..] {
        if breaks.type_of() == Type::Character {
            bail!("invalid number of intervals");
        }
        edges = equal_intervals(&xs, count)?;
    }
    edges.retain(|edge| !edge.is_nan());
    edges.sort_by(f64::total_cmp);
    if edges.windows(2).any(|pair| pair[0] == pair[1]) {
        bail!("'breaks' are not unique");
    }
    let codes = inner_bins(&xs, &edges, right, include_lowest)?;
    let labels = match labels {
        None => interval_names(&edges, right, include_lowest, dig_lab?.0.min(Conversion::WIDEST)),
        Some(flag) if flag.type_of() == Type::Logical && flag.len() == 1 && flag.first::<i32>()? == 0 => {
            return Ok(codes.into());
        }
        Some(labels) if labels.len() + 1 == edges.len() => cx.call_base("as.character", [labels])?,
        Some(_) => bail!("number of intervals and length of 'labels' differ"),
    };
    relabelled(codes, &labels, ordered_result)
}

/// The ends of `count` equal intervals over the range of `xs`, which is widened by a thousandth on each side.
fn equal_intervals(xs: &[f64], count: f64) -> Result<Vec<f64>> {
    if count.is_nan() || count < 2.0 {
        bail!("invalid number of intervals");
    }
    let (least, most) = xs.iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), &x| (low.min(x), high.max(x)));
    let span = [most - least, least.abs(), 1.0].into_iter().find(|&span| span != 0.0).unwrap_or(1.0);
    if !span.is_finite() {
        bail!("'from' must be a finite number");
    }
    let (count, outer) = (count as usize, (least - span / 1000.0, most + span / 1000.0));
    let (from, to) = if least == most { outer } else { (least, most) };
    let mut edges = allocate(count.saturating_add(1))?;
    edges.extend((0..=count).map(|at| from + at as f64 * ((to - from) / count as f64)));
    (edges[0], edges[count]) = outer;
    Ok(edges)
}

fn interval_names(edges: &[f64], right: bool, closed: bool, least_digits: usize) -> Value {
    let written = |digits: usize| -> Vec<String> {
        let conversion = Conversion { letter: 'g', precision: Some(digits), ..Conversion::default() };
        let write = |&edge: &f64| {
            let mut text = String::from(if edge == f64::INFINITY && edges[0] == f64::NEG_INFINITY { " " } else { "" });
            conversion.write_double(&mut text, edge + 0.0);
            text
        };
        edges.iter().map(write).collect()
    };
    let distinct =
        (least_digits..=least_digits.max(12)).map(written).find(|ends| ends.windows(2).all(|pair| pair[0] != pair[1]));
    let last = edges.len().saturating_sub(2);
    Value::strings((0..=last).map(|at| {
        let open = if !right || (closed && at == 0) { '[' } else { '(' };
        let close = if right || (closed && at == last) { ']' } else { ')' };
        match &distinct {
            Some(ends) if ends.len() < 2 => format!("{open},{close}"),
            Some(ends) => format!("{open}{},{}{close}", ends[at], ends[at + 1]),
            None => format!("Range_{}", at + 1),
        }
    }))
}

/// How often each of the numbers from 1 to `nbins` occurs in `bin`.
#[builtin("tabulate(bin, nbins = max(1L, bin, na.rm = TRUE))")]
fn tabulate(cx: &mut Context, bin: Value, nbins: Option<usize>) -> Result<Vec<i32>> {
    if !bin.is_factor() && !is_numeric(cx, &bin)? {
        bail!("'bin' must be numeric or a factor");
    }
    let codes = bin.cast::<i32>(cx)?;
    count_codes(&codes, nbins.unwrap_or_else(|| codes.iter().copied().fold(1, i32::max) as usize))
}

/// How often each code from 1 to `bins` occurs.
pub fn count_codes(codes: &[i32], bins: usize) -> Result<Vec<i32>> {
    let mut counts = filled(0, bins)?;
    for &code in codes {
        if let Some(count) = counts.get_mut((code as usize).wrapping_sub(1)) {
            *count += 1;
        }
    }
    Ok(counts)
}

builtins![find_interval, bincode, cut, tabulate];
