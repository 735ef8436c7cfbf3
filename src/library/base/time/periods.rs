//! Stepping through the calendar: sequences of times, and rounding them.

use super::calendar::{DAY, FARTHEST, HOUR, WEEK, days_carried};
use super::convert::{to_dates, to_fields, to_point, to_seconds};
use super::difference::Unit;
use super::fields::{self, BALANCED, IS_SUMMER};
use super::times::{Local, Moment, Times};
use super::zone::Zone;
use super::{atomic, dates, extent, is_date, is_difference, like, on_numbers};
use crate::eval::Numeric;
use crate::library::base::generic::{is_numeric, length};
use crate::library::choice::{choice, choose};
use crate::library::prelude::*;

builtins![seq, trunc, trunc_dates, round];

#[derive(Clone, Copy, PartialEq)]
pub enum Period {
    Seconds(i64),
    /// Days of the calendar, which are shorter or longer when the clocks change.
    Days(i64),
    Months(i64),
}

const PERIODS: [(&str, Period); 9] = [
    ("secs", Period::Seconds(1)),
    ("mins", Period::Seconds(60)),
    ("hours", Period::Seconds(HOUR)),
    ("days", Period::Seconds(DAY)),
    ("weeks", Period::Seconds(WEEK)),
    ("DSTdays", Period::Days(1)),
    ("months", Period::Months(1)),
    ("quarters", Period::Months(3)),
    ("years", Period::Months(12)),
];

impl Period {
    /// Reads text such as "month" or "-2 weeks". Dates have no periods shorter than a day.
    pub fn read(text: &str, is_for_dates: bool) -> Option<(i32, Period)> {
        let (count, name) = text.split_once(' ').unwrap_or(("1", text));
        let period = choose(&name.into(), &PERIODS[if is_for_dates { 3 } else { 0 }..]).ok()?;
        Some((count.parse::<f64>().ok().filter(|count| count.abs() < i32::MAX.into())? as i32, period))
    }

    /// The time `count` periods after `from`. The 31st of a shorter month carries into the next.
    pub fn after(self, zone: &Zone, from: Moment, count: f64) -> Moment {
        let Some(second) = from.whole().filter(|_| (count * self.about()).abs() < FARTHEST) else { return Moment::NA };
        let (local, count) = (Local(second + zone.offset(second)), count as i64);
        let days = match self {
            Period::Seconds(seconds) => return Moment { second: (second + count * seconds) as f64, ..from },
            Period::Days(days) => local.days() + count * days,
            Period::Months(months) => {
                let day = local.day();
                days_carried(day.year(), day.month() + count * months, day.of_month())
            }
        };
        Moment { second: zone.moment(days * DAY + local.since_midnight(), false) as f64, ..from }
    }

    /// The mean length in seconds.
    pub fn about(self) -> f64 {
        match self {
            Period::Seconds(seconds) => seconds as f64,
            Period::Days(days) => (days * DAY) as f64,
            Period::Months(months) => (months * DAY) as f64 * 365.2425 / 12.0,
        }
    }

    /// The start of the period that holds `moment`. Weeks start on the weekday `week_start`, where Sunday is zero.
    pub fn start(self, zone: &Zone, moment: Moment, week_start: i64) -> Moment {
        let Some(second) = moment.whole() else { return moment };
        let local = Local(second + zone.offset(second));
        let days = match self {
            Period::Seconds(seconds) if seconds < DAY => {
                return Moment::new((second - local.0.rem_euclid(seconds)) as f64);
            }
            Period::Seconds(..WEEK) | Period::Days(_) => local.days(),
            Period::Seconds(_) => local.days() - (local.day().of_week() - week_start).rem_euclid(7),
            Period::Months(months) => {
                let since_year_zero = local.day().year() * 12 + local.day().month();
                days_carried(0, since_year_zero - since_year_zero.rem_euclid(months), 1)
            }
        };
        Moment::new(zone.moment(days * DAY, false) as f64)
    }

    /// Times `step` periods apart, from `from` up to `to`, and then `extra` more.
    pub fn series(self, zone: &Zone, [from, to]: [Moment; 2], step: f64, extra: usize) -> Result<Vec<Moment>> {
        let steps = (to.seconds() - from.seconds()) / (self.about() * step);
        if !steps.is_finite() {
            bail!("invalid '(to - from)/by' in seq(.)");
        } else if steps < 0.0 {
            bail!("wrong sign in 'by' argument");
        }
        let nth = |at: usize| self.after(zone, from, at as f64 * step);
        let is_within = |at: &usize| (to.seconds() - nth(*at).seconds()) * step >= 0.0;
        let len = (0..steps as usize + 2).rfind(is_within).unwrap_or(0) + 1 + extra;
        let mut moments = allocate(len)?;
        moments.extend((0..len).map(nth));
        Ok(moments)
    }
}

pub fn in_class_of(model: &Value, moments: Vec<Moment>, zone: Zone) -> Result<Value> {
    let times = Times::new(moments, zone, None);
    if is_date(model) { times.into_dates() } else { times.into_seconds() }
}

/// Evenly spaced dates or date-times. `by` is a number of days or seconds, a time difference, or text such as
/// `"day"` or `"-2 months"`. Across a change of the clocks, `"DSTday"` keeps the time of day and `"day"` does not.
///
/// ```r
/// seq(as.Date("2024-01-15"), by = "quarter", length.out = 3)
/// #> [1] "2024-01-15" "2024-04-15" "2024-07-15"
/// ```
#[builtin("seq.Date(from, to, by, length.out = NULL, along.with = NULL, ...)", alias = "seq.POSIXt")]
fn seq(
    cx: &mut Context,
    from: Option<Value>,
    to: Option<Value>,
    by: Option<Value>,
    len: Result<Option<Numeric<f64>>>,
    along: Option<Value>,
    _: SpareDots,
) -> Result<Value> {
    let len = match along {
        Some(along) => Some(length(cx, &along)? as f64),
        None => len?.map(|Numeric(len)| len),
    };
    let model = atomic(cx, from.clone().or(to.clone()).ok_or_else(|| Error::missing_argument("from"))?)?;
    let is_for_dates = is_date(&model);
    let given = [from.is_some(), to.is_some(), by.is_some(), len.is_some()].into_iter().filter(|&given| given).count();
    let is_in_whole_days = is_for_dates && by.is_none();
    if given != 3 && !(given == 2 && is_in_whole_days) {
        bail!("exactly three of 'to', 'from', 'by' and 'length.out' / 'along.with' must be specified");
    }
    let step = by.map(|by| Step::read(cx, by, is_for_dates)).transpose()?;
    // Dates that are counted out to a length start or end at the first that is given.
    let takes_first = is_for_dates && len.is_some() && !matches!(step, Some(Step::Calendar(..)));
    let [from, to] = [("from", from), ("to", to)].map(|(name, end)| {
        let Some(end) = end else { return Ok(None) };
        if !is_for_dates && !end.inherits("POSIXt") {
            bail!("'{name}' must be a \"POSIXt\" object");
        }
        let end = if is_for_dates { to_dates(cx, &end)? } else { to_seconds(cx, &end)? };
        if end.len() == 1 || takes_first { Ok(Some(end)) } else { bail!("'{name}' must be of length 1") }
    });
    let (from, to) = (from?, to?);
    let by = match step {
        Some(Step::Calendar(count, period)) => return by_calendar(cx, &model, [from, to], period, count.into(), len),
        Some(Step::Fixed(by)) => Some(by),
        None => None,
    };
    let is_by_ones = by.as_ref().is_some_and(|by| by.first::<f64>().is_ok_and(|by| by.abs() == 1.0));
    let number = |x: Value| match is_in_whole_days || x.type_of() == Type::Integer {
        true => x.first::<i32>().map(Value::from),
        false if is_by_ones => narrowed(x.first::<f64>()?.into()),
        false => x.first::<f64>().map(Value::from),
    };
    let given = [("from", from), ("to", to), ("by", by)];
    let arguments =
        given.into_iter().filter_map(|(name, value)| Some(number(value?).map(|x| Argument::named(name, x))));
    let arguments = arguments.chain(len.map(|len| Ok(Argument::named("length.out", len))));
    let numbers = cx.call_base("seq.int", arguments.collect::<Result<Vec<_>>>()?)?;
    let numbers = if is_by_ones { narrowed(numbers)? } else { numbers };
    if is_for_dates { dates(numbers) } else { like(&model, numbers) }
}

/// The `by` of a sequence.
enum Step {
    /// A number of days for dates, or else of seconds.
    Fixed(Value),
    Calendar(i32, Period),
}

impl Step {
    fn read(cx: &mut Context, by: Value, is_for_dates: bool) -> Result<Step> {
        let unit = if is_for_dates { Unit::DAYS } else { Unit::SECONDS };
        let number = match by.as_string().map(|text| Period::read(text, is_for_dates)) {
            _ if by.len() != 1 => bail!("'by' must be of length 1"),
            Some(None) => bail!("invalid string for 'by'"),
            Some(Some((count, Period::Seconds(seconds)))) => {
                let number = Value::from(f64::from(count) * seconds as f64 / unit.1);
                if is_for_dates { narrowed(number)? } else { number }
            }
            Some(Some((count, period))) => return Ok(Step::Calendar(count, period)),
            None if is_difference(&by) => unit.measure(cx, by)?,
            None if is_numeric(cx, &by)? => by,
            None => bail!("invalid mode for 'by'"),
        };
        if number.first::<f64>()?.is_nan() { bail!("'by' is NA") } else { Ok(Step::Fixed(number)) }
    }
}

/// `numbers` as integers if all of them fit, as they are in a sequence that GNU R counts out by ones.
pub fn narrowed(numbers: Value) -> Result<Value> {
    let is_whole = |x: &f64| x.fract() == 0.0 && x.abs() < i32::MAX.into();
    let fits = numbers.type_of() == Type::Double && numbers.cast::<f64>(&mut Quietly)?.iter().all(is_whole);
    if fits { numbers.coerce(Type::Integer, &mut Quietly) } else { Ok(numbers) }
}

fn by_calendar(
    cx: &mut Context,
    model: &Value,
    ends: [Option<Value>; 2],
    period: Period,
    step: f64,
    len: Option<f64>,
) -> Result<Value> {
    let Times { moments: anchors, zone, .. } = Times::of(cx, model, None)?;
    let anchor = anchors.first().copied().unwrap_or(Moment::NA);
    let moments = match (&ends, len) {
        ([Some(_), Some(to)], _) => period.series(&zone, [anchor, Times::of(cx, to, None)?.moments[0]], step, 0)?,
        ([from, _], Some(len)) if len >= 0.0 => {
            let len = len.ceil() as usize;
            let (mut moments, first) = (allocate(len)?, if from.is_some() { 0.0 } else { 1.0 - len as f64 });
            moments.extend((0..len).map(|at| period.after(&zone, anchor, (first + at as f64) * step)));
            moments
        }
        _ => bail!("'length.out' must be a non-negative number"),
    };
    in_class_of(model, moments, zone)
}

fn rounding_period(units: Option<Value>) -> Result<Period> {
    let name = choice(units, &["secs", "mins", "hours", "days", "months", "years"])?;
    // A day ends at midnight even if the clocks change in it.
    if name == "days" { Ok(Period::Days(1)) } else { choose(&name.into(), &PERIODS) }
}

/// The start of the `period` of months that each time falls in, or the nearest start.
fn month_starts(cx: &mut Context, x: Value, period: Period, is_to_nearest: bool) -> Result<Times> {
    let mut times = to_point(cx, x).and_then(|x| Times::of(cx, &x, None))?;
    for moment in &mut times.moments {
        let start = period.start(&times.zone, *moment, 0);
        let end = is_to_nearest.then(|| period.after(&times.zone, start, 1.0));
        *moment = end.filter(|end| moment.seconds() >= start.second.midpoint(end.second)).unwrap_or(start);
    }
    Ok(times)
}

/// As in GNU R, an infinite time has no month.
fn month_fields(mut times: Times) -> Result<Value> {
    times.moments.iter_mut().filter(|moment| moment.whole().is_none()).for_each(|moment| *moment = Moment::NA);
    times.into_fields()
}

/// The fields of `x`, without the parts of the clock that are shorter than `period`, which is a day at most.
fn cleared(cx: &mut Context, x: Value, period: Period) -> Result<Value> {
    let x = to_point(cx, x)?;
    let mut x = if fields::are_in_range(&x) { x } else { to_fields(cx, &x)? };
    let count = [60, HOUR, DAY].into_iter().filter(|&seconds| period.about() >= seconds as f64).count();
    if count == 0 {
        let whole = cx.call_base("floor", [fields::parts(&x)?[0].clone()])?;
        x.elements_mut::<Value>()?[0] = whole;
    }
    for field in 0..count {
        fields::fill(&mut x, field, if field == 0 { Value::from(0.0) } else { 0.into() })?;
    }
    if let Period::Days(_) = period {
        fields::fill(&mut x, IS_SUMMER, -1)?;
    }
    if extent(&x) == 0 { Ok(x) } else { x.with_attribute(BALANCED, (count < 2).then_some(Logical::NA)) }
}

/// The start of the second, minute, hour, day, month or year that each date-time falls in.
#[builtin("trunc.POSIXt(x, units = c('secs', 'mins', 'hours', 'days', 'months', 'years'), ...)")]
fn trunc(cx: &mut Context, x: Value, units: Option<Value>, _: SpareDots) -> Result<Value> {
    match rounding_period(units)? {
        period @ Period::Months(_) => month_fields(month_starts(cx, x, period, false)?),
        period => cleared(cx, x, period),
    }
}

/// The start of the day, month or year that each date falls in.
///
/// ```r
/// trunc(as.Date("2024-03-05"), "month")
/// #> [1] "2024-03-01"
/// ```
#[builtin("trunc.Date(x, units = c('secs', 'mins', 'hours', 'days', 'months', 'years'), ...)")]
fn trunc_dates(cx: &mut Context, x: Value, units: Option<Value>, _: SpareDots) -> Result<Value> {
    match rounding_period(units)? {
        period @ Period::Months(_) => month_starts(cx, x, period, false)?.into_dates(),
        _ => on_numbers(cx, "floor", x, []),
    }
}

/// The nearest start of a second, minute, hour, day, month or year.
#[builtin("round.POSIXt(x, units = c('secs', 'mins', 'hours', 'days', 'months', 'years'))")]
fn round(cx: &mut Context, x: Value, units: Option<Value>) -> Result<Value> {
    let is_zero_digits = |units: &Value| {
        matches!(units.type_of(), Type::Integer | Type::Double)
            && units.len() == 1
            && units.first::<f64>().is_ok_and(|x| x == 0.0)
    };
    match rounding_period(units.filter(|units| !is_zero_digits(units)))? {
        period @ Period::Months(_) => month_fields(month_starts(cx, x, period, true)?),
        period => {
            let seconds = to_seconds(cx, &x)?;
            let later = cx.call_base("+", [seconds, (period.about() / 2.0).into()])?;
            cleared(cx, later, period)
        }
    }
}
