//! Round dates and date-times, with labels for them.

use super::breaks::extent;
use super::calendar::{DAY, HOUR, WEEK};
use super::periods::{Period, in_class_of, narrowed};
use super::show::written;
use super::times::Moment;
use super::zone::Zone;
use super::{ZONE, bare, is_date, like};
use crate::eval::Numeric;
use crate::library::prelude::*;

builtins![pretty];

const YEAR: f64 = 365.25 * DAY as f64;
const MOST_INTERVALS: f64 = 1e6;

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Every(Period),
    /// The first and the fifteenth of each month.
    HalfMonth,
}

impl Step {
    const SECOND: Step = Step::Every(Period::Seconds(1));
    const DAY: Step = Step::Every(Period::Days(1));

    /// From the shortest.
    fn all() -> Vec<Step> {
        let seconds = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR];
        let months = [1, 3, 6].into_iter().chain([1, 2, 5, 10, 20, 50, 100, 200, 500, 1000].map(|years| 12 * years));
        let short =
            seconds.map(Period::Seconds).into_iter().chain([Period::Days(1), Period::Days(2), Period::Seconds(WEEK)]);
        short.map(Step::Every).chain([Step::HalfMonth]).chain(months.map(Period::Months).map(Step::Every)).collect()
    }

    fn seconds(self) -> f64 {
        match self {
            Step::HalfMonth => YEAR / 24.0,
            Step::Every(Period::Months(months)) => YEAR / 12.0 * months as f64,
            Step::Every(period) => period.about(),
        }
    }

    /// The fewest marks that cover the times from `first` to `last`.
    fn marks(self, zone: &Zone, [first, last]: [Moment; 2]) -> Result<Vec<Moment>> {
        let period = if let Step::Every(period) = self { period } else { Period::Months(1) };
        // Steps of several centuries start with the century.
        let unit = if let Period::Months(months) = period { Period::Months(months.min(1200)) } else { period };
        let mut marks = period.series(zone, [unit.start(zone, first, 1), last], 1.0, 1)?;
        if self == Step::HalfMonth {
            marks = marks.into_iter().flat_map(|start| [start, Period::Days(14).after(zone, start, 1.0)]).collect();
        }
        marks.truncate(marks.partition_point(|mark| mark.seconds() < last.seconds()) + 1);
        Ok(marks.split_off(marks.partition_point(|mark| mark.seconds() <= first.seconds()).saturating_sub(1)))
    }

    /// How to label marks that cover `span` seconds, with `gap` between the words.
    fn format(self, span: f64, gap: &str) -> String {
        let words: &[&str] = match self {
            Step::Every(Period::Seconds(..30)) => &["%S"],
            Step::Every(Period::Seconds(30)) => &["%H:%M:%S"],
            Step::Every(Period::Seconds(..HOUR)) => &["%H:%M"],
            Step::Every(Period::Seconds(seconds)) if seconds < 6 * HOUR && span <= DAY as f64 => &["%H:%M"],
            Step::Every(Period::Seconds(..DAY)) => &["%b %d", "%H:%M"],
            Step::Every(Period::Months(..6)) if span < YEAR => &["%b"],
            Step::Every(Period::Months(..6)) => &["%b", "%Y"],
            Step::Every(Period::Months(6)) => &["%Y-%m"],
            Step::Every(Period::Months(_)) => &["%Y"],
            _ => &["%b", "%d"],
        };
        words.join(gap)
    }
}

/// The step whose marks come nearest to making `wanted` intervals, and those marks.
fn best(steps: &[Step], zone: &Zone, ends: [Moment; 2], wanted: f64, fewest: usize) -> Result<(Step, Vec<Moment>)> {
    let span = ends[1].seconds() - ends[0].seconds();
    let misfit = |at: &usize| (span / steps[*at].seconds() - wanted).abs();
    let at = (0..steps.len()).min_by(|a, b| misfit(a).total_cmp(&misfit(b))).unwrap_or(0);
    let excess = |marks: &[Moment]| marks.len() as f64 - 1.0 - wanted;
    let marks = steps[at].marks(zone, ends)?;
    // Covering adds an interval or two, so the neighbouring step may do better.
    let next = if excess(&marks) > 0.0 { at + 1 } else { at.saturating_sub(1) };
    let Some(&neighbour) = steps.get(next) else { return Ok((steps[at], marks)) };
    let others = neighbour.marks(zone, ends)?;
    let is_better = others.len() > fewest && excess(&others).abs() < excess(&marks).abs();
    Ok(if is_better { (neighbour, others) } else { (steps[at], marks) })
}

/// `marks` with more on both sides, until they make `count` intervals. An odd one comes after them, or with
/// `leans_early` before.
fn widened(marks: Vec<Moment>, step: Step, zone: &Zone, count: usize, leans_early: bool) -> Result<Vec<Moment>> {
    let (Step::Every(period), lack @ 1..) = (step, (count + 1).saturating_sub(marks.len())) else { return Ok(marks) };
    let before = ((lack + usize::from(leans_early)) / 2) as f64;
    let mut all = allocate(count + 1)?;
    all.extend((0..=count).map(|at| period.after(zone, marks[0], at as f64 - before)));
    Ok(all)
}

/// About `n + 1` round dates or date-times that cover `x`, and at least `min.n + 1`. The attribute `labels` has them
/// as text, by the attribute `format`, in which `sep` stands between words.
///
/// ```r
/// attr(pretty(as.Date(c("2024-03-15", "2024-06-20"))), "labels")
/// #> [1] "Mar" "Apr" "May" "Jun" "Jul"
/// ```
#[builtin("pretty.Date(x, n = 5, min.n = n %/% 2, sep = ' ', ...)", alias = "pretty.POSIXt")]
fn pretty(
    cx: &mut Context,
    x: Value,
    wanted: Value,
    fewest: Option<Numeric<f64>>,
    gap: Value,
    _: SpareDots,
) -> Result<Value> {
    let is_count = wanted.len() == 1 && wanted.type_of().is_real() && !wanted.is_object();
    let wanted = if is_count { wanted.first::<f64>()? } else { NA_REAL };
    let fewest = fewest.map_or((wanted / 2.0).floor(), |Numeric(fewest)| fewest);
    if !(fewest <= wanted && wanted <= MOST_INTERVALS) {
        bail!("'n' must be a number from 'min.n' to {MOST_INTERVALS}");
    }
    let (fewest, gap) =
        (fewest as usize, gap.as_strings().and_then(<[Str]>::first).ok_or_else(|| Error::invalid("sep"))?);
    let (zone, ends) = extent(cx, &x)?;
    let span = ends[1].seconds() - ends[0].seconds();
    let is_few_days = is_date(&x) && span <= wanted * DAY as f64;
    let (step, marks) = if is_few_days || span < 1.0 {
        let step = if is_few_days { Step::DAY } else { Step::SECOND };
        (step, widened(step.marks(&zone, ends)?, step, &zone, wanted.round() as usize, !is_few_days)?)
    } else {
        let steps = Vec::from_iter(Step::all().into_iter().filter(|step| !is_date(&x) || step.seconds() >= DAY as f64));
        let (step, marks) = best(&steps, &zone, ends, wanted, fewest)?;
        (step, widened(marks, step, &zone, fewest, false)?)
    };
    let (format, name) = (step.format(span, gap), (!is_date(&x)).then(|| zone.setting.clone()));
    let mut marks = in_class_of(&x, marks, zone)?.with_attribute(ZONE, name)?;
    if (is_few_days || step == Step::SECOND) && marks.len() > 1 {
        marks = like(&marks, narrowed(bare(marks.clone())?)?)?;
    }
    let labels = written(cx, &marks, format.as_str())?;
    marks.with_attribute("labels", labels)?.with_attribute("format", format)
}
