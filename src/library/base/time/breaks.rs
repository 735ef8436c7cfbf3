//! Boundaries between periods, for grouping times and for marking axes.

use super::calendar::DAY;
use super::convert::{to_dates, to_seconds};
use super::periods::{Period, WEEK, in_class_of, is_date};
use super::times::{Moment, Times};
use super::zone::Zone;
use super::{Class, atomic, bare, forward, like};
use crate::format::deparse_line;
use crate::library::base::factor::relabelled;
use crate::library::base::generic::select;
use crate::library::base::hashing::firsts;
use crate::library::prelude::*;
use crate::value::index;

builtins![cut, hist, pretty];

/// The starts of the periods that cover `x`, and the end of the last.
fn covering(cx: &mut Context, x: &Value, text: &str, week_start: i64) -> Result<Value> {
    let Some((count @ 1.., period)) = Period::read(text, is_date(x)) else {
        bail!("invalid specification of 'breaks'")
    };
    let (zone, [first, last]) = extent(cx, x)?;
    let start = period.start(&zone, first, week_start);
    in_class_of(x, period.by_calendar().series(&zone, [start, last], count.into(), 1)?, zone)
}

/// The zone of `x`, and its first and last times.
fn extent(cx: &mut Context, x: &Value) -> Result<(Zone, [Moment; 2])> {
    let range = cx.call_base("range", [x.clone().into(), Argument::named("na.rm", true)])?;
    let Times { moments, zone, .. } = Times::of(cx, &range, None)?;
    Ok((zone, moments.try_into().map_err(|_| Error::invalid("x"))?))
}

/// A `breaks` argument as sorted times of the class of `x`, unless it is a count.
fn boundaries(cx: &mut Context, x: &Value, breaks: Value, starts_on_monday: bool) -> Result<Value> {
    match Class::of(&breaks) {
        None if let Some(text) = breaks.as_string() => covering(cx, x, text, starts_on_monday.into()),
        None if breaks.len() == 1 && breaks.type_of().is_real() => Ok(breaks),
        None => bail!("invalid specification of 'breaks'"),
        Some(_) => {
            let breaks = if is_date(x) { to_dates(cx, &breaks)? } else { to_seconds(cx, &breaks)? };
            cx.call_base("sort", [breaks])
        }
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
    starts_on_monday: bool,
    right: bool,
    dots: LazyDots,
) -> Result<Value> {
    let x = atomic(cx, x)?;
    let breaks = boundaries(cx, &x, breaks, starts_on_monday)?;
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
    transparent
)]
fn hist(
    cx: &mut Context,
    x: Lazy,
    breaks: Value,
    options: LazyDots,
    title: Option<Value>,
    plots: bool,
    shows_counts: bool,
    starts_on_monday: bool,
    format: Value,
    right: bool,
) -> Result<Value> {
    let (name, x) = (title.map_or_else(|| deparse_line(x.expression()).map(Value::from), Ok)?, x.force(cx)?);
    let x = atomic(cx, x)?;
    let period = breaks.as_string().and_then(|text| Period::read(text, is_date(&x)));
    let mut breaks = bare(boundaries(cx, &x, breaks, starts_on_monday)?)?;
    // An interval that includes its right end must stop on the last day of a month.
    if right && matches!(period, Some((_, Period::Months(_)))) {
        breaks = cx.call_base("-", [breaks, if is_date(&x) { 1.0 } else { DAY as f64 }.into()])?;
    }
    let counting = [breaks.into(), Argument::named("right", right), Argument::named("plot", false)];
    let mut histogram = forward(cx, "hist.default", bare(x.clone())?, counting)?;
    index::assign_element(&mut histogram, &["xname".into()], &name, cx)?;
    index::assign_element(&mut histogram, &["equidist".into()], &true.into(), cx)?;
    if plots {
        let style = [("xlab", name), ("freq", shows_counts.into()), ("xaxt", "n".into())];
        let style = style.map(|(name, value)| Argument::named(name, value));
        forward(cx, "plot.histogram", histogram.clone(), style.into_iter().chain(options.0))?;
        let marks = like(&x, index::field(&histogram, &"breaks".into())?)?;
        forward(cx, "axis.Date", 1.into(), [Argument::named("at", marks), Argument::named("format", format)])?;
    }
    cx.visible = !plots;
    Ok(histogram)
}

/// About `n + 1` round dates or date-times that cover `x`.
#[builtin("pretty.Date(x, n = 5, ...)", alias = "pretty.POSIXt")]
fn pretty(cx: &mut Context, x: Value, n: f64, _: NoDots) -> Result<Value> {
    const SECONDS: [i64; 19] =
        [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 10_800, 21_600, 43_200, DAY, 2 * DAY, WEEK];
    const MONTHS: [i64; 12] = [1, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 2400, 6000];
    let (zone, [first, last]) = extent(cx, &x)?;
    let misfit =
        |period: &Period| ((last.seconds() - first.seconds()).max(1.0) / n.max(1.0) / period.about()).ln().abs();
    let periods = SECONDS.map(Period::Seconds).into_iter().chain(MONTHS.map(Period::Months));
    let usable = periods.filter(|period| !is_date(&x) || period.about() >= DAY as f64);
    let period = usable.min_by(|a, b| misfit(a).total_cmp(&misfit(b))).unwrap_or(Period::Days(1));
    let mut marks = period.by_calendar().series(&zone, [period.start(&zone, first, 1), last], 1.0, 1)?;
    marks.truncate(marks.partition_point(|mark| mark.seconds() < last.seconds()) + 1);
    in_class_of(&x, marks, zone)
}
