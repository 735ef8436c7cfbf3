//! Boundaries between periods, for grouping and counting times.

use super::calendar::{DAY, WEEK};
use super::convert::{to_dates, to_seconds};
use super::periods::{Period, in_class_of, narrowed};
use super::times::{Moment, Times};
use super::zone::Zone;
use super::{atomic, bare, forward, is_date, is_point, like};
use crate::eval::FromDots;
use crate::format::deparse_line;
use crate::library::base::factor::relabelled;
use crate::library::base::generic::{is_numeric, select};
use crate::library::base::hashing::firsts;
use crate::library::prelude::*;
use crate::value::{LEVELS, index};

builtins![cut, hist];

const INVALID: &str = "invalid specification of 'breaks'";

/// The start of the `period` that holds `moment`. Only a week needs to know on which day weeks start.
fn start(period: Period, zone: &Zone, moment: Moment, starts_on_monday: Result<bool>) -> Result<Moment> {
    let is_monday = period == Period::Seconds(WEEK) && starts_on_monday?;
    Ok(period.start(zone, moment, is_monday.into()))
}

/// The starts of the periods that cover `x`, and the end of the last.
fn covering(cx: &mut Context, x: &Value, text: &str, starts_on_monday: Result<bool>) -> Result<Value> {
    let Some((count @ 1.., period)) = Period::read(text, is_date(x)) else { bail!("{INVALID}") };
    let (zone, [first, last]) = extent(cx, x)?;
    let start = start(period, &zone, first, starts_on_monday)?;
    in_class_of(x, period.series(&zone, [start, last], count.into(), 1)?, zone)
}

/// The numbers between which a histogram counts `x`, one period apart.
fn bins(cx: &mut Context, x: &Value, text: &str, starts_on_monday: Result<bool>, right: bool) -> Result<Value> {
    let Some((1, period)) = Period::read(text, is_date(x)) else { bail!("{INVALID}") };
    let (zone, [first, last]) = extent(cx, x)?;
    let start = start(period, &zone, first, starts_on_monday)?;
    let Period::Months(months) = period else {
        let mut edges = period.series(&zone, [start, last], 1.0, 1)?;
        edges.truncate(edges.partition_point(|edge| edge.seconds() < last.seconds()).max(1) + 1);
        let edges = bare(in_class_of(x, edges, zone)?)?;
        let is_by_ones = period == Period::Seconds(if is_date(x) { DAY } else { 1 });
        return if is_by_ones { narrowed(edges) } else { Ok(edges) };
    };
    let longest = (months * 31).min(366) * DAY;
    let mut edges = period.series(&zone, [start, Moment::new(last.second + longest as f64)], 1.0, 0)?;
    // An interval that includes its right end must stop on the last day of a month. That of date-times must then
    // stay late enough for all of that day.
    let moved = if right { edges.len() - usize::from(!is_date(x)) } else { 0 };
    edges[..moved].iter_mut().for_each(|edge| edge.second -= DAY as f64);
    bare(in_class_of(x, edges, zone)?)
}

/// The zone of `x`, and its first and last times.
pub fn extent(cx: &mut Context, x: &Value) -> Result<(Zone, [Moment; 2])> {
    let range = cx.call_base("range", [x.clone().into(), Argument::named("na.rm", true)])?;
    let Times { moments, zone, .. } = Times::of(cx, &range, None)?;
    Ok((zone, moments.try_into().map_err(|_| Error::invalid("x"))?))
}

/// A `breaks` argument as times of the class of `x`, unless it is a count.
fn boundaries(cx: &mut Context, x: &Value, breaks: Value) -> Result<Value> {
    match is_point(&breaks) {
        false if breaks.len() == 1 && is_numeric(cx, &breaks)? => Ok(breaks),
        false => bail!("{INVALID}"),
        true if is_date(x) => to_dates(cx, &breaks),
        true => to_seconds(cx, &breaks),
    }
}

/// Groups dates or date-times into a factor whose levels are the starts of periods. `breaks` is text such as
/// `"month"` or `"2 weeks"`, the boundaries themselves, or a number of equal intervals.
///
/// ```r
/// cut(as.Date(c("2024-01-15", "2024-03-02")), "month")
/// #> [1] 2024-01-01 2024-03-01
/// #> Levels: 2024-01-01 2024-02-01 2024-03-01
/// ```
#[builtin("cut.Date(x, breaks, labels = NULL, start.on.monday = TRUE, right = FALSE, ...)", alias = "cut.POSIXt")]
fn cut(
    cx: &mut Context,
    x: Value,
    breaks: Value,
    labels: Option<Value>,
    starts_on_monday: Result<bool>,
    right: Value,
    dots: LazyDots,
) -> Result<Value> {
    let x = atomic(cx, x)?;
    if !is_point(&x) {
        bail!("'x' must be a date-time object");
    }
    let breaks = match breaks.as_string() {
        Some(text) => covering(cx, &x, text, starts_on_monday)?,
        None if is_point(&breaks) => boundaries(cx, &x, breaks).and_then(|times| cx.call_base("sort", [times]))?,
        None => boundaries(cx, &x, breaks)?,
    };
    let has_labels = labels.is_some();
    let arguments = [bare(x.clone())?.into(), bare(breaks.clone())?.into(), Value::from(labels).into()];
    let groups =
        cx.call_base("cut.default", arguments.into_iter().chain([Argument::named("right", right)]).chain(dots.0))?;
    if has_labels {
        return Ok(groups);
    }
    let mut codes = groups.cast::<i32>(cx)?.into_owned();
    let starts = if breaks.len() > 1 {
        select(cx, &breaks, -(breaks.len() as f64))?
    } else {
        // Equal intervals are named after their first elements.
        let (leaders, occupied) = (firsts(&groups)?, codes.clone());
        let mut leaders: Vec<usize> =
            (0..codes.len()).filter(|&at| leaders[at] == Logical::TRUE && codes[at] > 0).collect();
        let intervals = groups.attribute(LEVELS).map_or(0, |levels| levels.len());
        if leaders.len() + usize::from(codes.contains(&NA_INTEGER)) < intervals {
            bail!("one of the {intervals} intervals has no time to be named after: give 'labels'");
        }
        leaders.sort_by_key(|&at| occupied[at]);
        let rank =
            |code: i32| leaders.binary_search_by_key(&code, |&at| occupied[at]).map_or(NA_INTEGER, |at| at as i32 + 1);
        codes.iter_mut().for_each(|code| *code = rank(*code));
        select(cx, &x, leaders.iter().map(|&at| at as f64 + 1.0).collect::<Value>())?
    };
    relabelled(codes, &cx.call_base("as.character", [starts])?, groups.inherits("ordered"))
}

/// A histogram of dates or date-times, between `breaks` as `cut` takes them. `format` is that of the axis.
///
/// ```r
/// hist(as.Date("2024-01-30") + 0:3, "months", plot = FALSE)$counts
/// #> [1] 2 2
/// ```
#[builtin(
    "hist.Date(x, breaks, ..., xlab = deparse1(substitute(x)), plot = TRUE, freq = FALSE, start.on.monday = TRUE, \
     format = NULL, right = TRUE)",
    alias = "hist.POSIXt",
    invisible
)]
fn hist(
    cx: &mut Context,
    x: Lazy,
    breaks: Value,
    options: LazyDots,
    title: Option<Value>,
    plots: bool,
    shows_counts: Value,
    starts_on_monday: Result<bool>,
    format: Value,
    right: bool,
) -> Result<Value> {
    let (name, x) = (title.map_or_else(|| deparse_line(x.expression()).map(Value::from), Ok)?, x.force(cx)?);
    let x = atomic(cx, x)?;
    let breaks = match breaks.as_string() {
        Some(text) => bins(cx, &x, text, starts_on_monday, right)?,
        None => bare(boundaries(cx, &x, breaks)?)?,
    };
    let counting = [breaks.into(), Argument::named("right", right), Argument::named("plot", false)];
    let (options, spare): (Vec<_>, Vec<_>) = options.0.into_iter().partition(|it| it.name.is_some());
    SpareDots::from_dots(cx, spare.into_iter())?;
    let (closed, options): (Vec<_>, Vec<_>) = options.into_iter().partition(|it| it.is_named("include.lowest"));
    let mut histogram = forward(cx, "hist.default", bare(x.clone())?, counting.into_iter().chain(closed))?;
    index::assign_element(&mut histogram, &["xname".into()], &name, cx)?;
    index::assign_element(&mut histogram, &["equidist".into()], &true.into(), cx)?;
    if plots {
        let style = [("xlab", name), ("freq", shows_counts), ("xaxt", "n".into())];
        let style = style.map(|(name, value)| Argument::named(name, value));
        forward(cx, "plot.histogram", histogram.clone(), style.into_iter().chain(options))?;
        let marks = like(&x, index::field(&histogram, &"breaks".into())?)?;
        forward(cx, "axis.Date", 1.into(), [Argument::named("at", marks), Argument::named("format", format)])?;
    }
    Ok(histogram)
}
