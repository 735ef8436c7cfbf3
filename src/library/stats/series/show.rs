//! Printing a time series, as a calendar or under its times.

use super::{FUZZ, Span, column_names, values};
use crate::format::deparse_line;
use crate::library::base::arrays::{Axis, array};
use crate::library::base::time::MONTHS;
use crate::library::prelude::*;
use crate::library::stats::models::parameters::applies;
use crate::library::stats::results::formatted;
use crate::value::{Attributes, DIMNAMES, filled};

builtins![print, structure_of];

fn heading(cx: &mut Context, span: Span) -> Result<String> {
    let [start, end] = [span.start, span.end()].map(|time| match span.unit_and_season(time, FUZZ) {
        _ if span.frequency <= 1.0 => formatted(cx, time.into(), None),
        Some(pair) => deparse_line(&pair.to_vec().into()),
        None => deparse_line(&time.into()),
    });
    let frequency = deparse_line(&span.frequency.into())?;
    Ok(format!("Time Series:\nStart = {} \nEnd = {} \nFrequency = {frequency} \n", start?, end?))
}

/// A row for each unit of time and a column for each season. A series within one unit has only its own seasons.
fn calendar(cx: &mut Context, span: Span, [unit, season]: [f64; 2], values: Value, options: &Dots) -> Result<Value> {
    let (period, before) = (span.frequency as usize, season as usize - 1);
    let units = (before + span.len).div_ceil(period);
    let seasons = if units == 1 { before..before + span.len } else { 0..period };
    let mut cells = filled(Str::EMPTY, units.saturating_mul(seasons.len()))?;
    let texts = cx.call_base("format", std::iter::once(values.into()).chain(options.iter().cloned()))?;
    for (at, text) in (before..before + span.len).zip(texts.as_strings().unwrap_or_default()) {
        cells[(at % period - seasons.start) * units + at / period] = text.clone();
    }
    let title = |season: usize| match period {
        12 => Str::new(&MONTHS[season][..3]),
        4 => format!("Qtr{}", season + 1).into(),
        _ => format!("p{}", season + 1).into(),
    };
    let labels =
        [(0..units).map(|at| Str::from((unit + at as f64).to_string())).collect(), Vec::from_iter(seasons.map(title))];
    array(cells, &labels.map(|labels| Axis::labelled(labels.len(), Some(&labels))))
}

fn row_labels(cx: &mut Context, span: Span, is_calendar: bool) -> Result<Value> {
    let times = (0..span.len).map(|step| span.time(step as f64));
    if !is_calendar {
        return cx.call_base("format", [times.collect::<Value>()]);
    }
    let label = |[unit, season]: [f64; 2]| match span.frequency {
        12.0 => format!("{} {unit}", &MONTHS[season as usize - 1][..3]),
        4.0 => format!("{unit} Q{season}"),
        _ => format!("{unit} p{season}"),
    };
    Ok(Value::strings(times.map(|time| span.unit_and_season(time, FUZZ).map_or(String::new(), label))))
}

/// Shows a series with its times. Monthly and quarterly ones are laid out as a `calendar` unless that is FALSE.
#[builtin("print.ts(x, calendar, ...)", invisible)]
fn print(cx: &mut Context, x: Value, as_calendar: Option<Value>, dots: Dots) -> Result<Value> {
    let (span, mut shown) = (Span::of(&x)?, values(&x)?.with_attribute("na.action", Value::NULL)?);
    let is_usual = span.frequency == 4.0 || span.frequency == 12.0;
    let wants_calendar = as_calendar.map_or(Ok(is_usual), |flag| applies(cx, flag, "calendar", true))?;
    let first = span.unit_and_season(span.start, FUZZ).filter(|_| wants_calendar && span.frequency > 1.0);
    let is_by_unit = wants_calendar && span.frequency <= 1.0;
    if first.is_none() && !is_by_unit {
        heading(cx, span).and_then(|heading| cx.output(&heading))?;
    }
    if shown.matrix_dim().is_some_and(|(_, columns)| columns > 1) {
        let labels = vec![row_labels(cx, span, first.is_some())?, column_names(&shown)];
        shown.set_attribute(DIMNAMES, Value::list(labels))?;
    } else if let Some(first) = first {
        shown = calendar(cx, span, first, shown, &dots)?;
    } else if is_by_unit {
        shown = shown.with_attribute("dim", Value::NULL)?.with_attribute("names", row_labels(cx, span, false)?)?;
    }
    let arguments = [shown.into(), Argument::named("quote", false), Argument::named("right", true)];
    cx.call_base("print.default", arguments.into_iter().chain(dots.0)).map(|_| x)
}

/// One line with the extent, the times and the first observations of a series.
#[builtin("str.ts(object, ..., give.head = TRUE, give.length = give.head, indent.str = ' ')", invisible)]
fn structure_of(
    cx: &mut Context,
    x: Value,
    dots: LazyDots,
    give_head: bool,
    give_length: Option<bool>,
    indent: Str,
) -> Result<Value> {
    let span = Span::of(&x)?;
    if give_head {
        let extent = match x.matrix_dim() {
            _ if give_length == Some(false) => String::new(),
            Some((rows, columns)) => format!("[1:{rows}, 1:{columns}]"),
            None => format!("[1:{}]", span.len),
        };
        let (start, end) = (formatted(cx, span.start.into(), Some(3.0))?, formatted(cx, span.end().into(), Some(3.0))?);
        cx.output(&format!(" Time-Series {extent} from {start} to {end}: "))?;
    }
    let observations = x.clone().with_attributes(Attributes::default())?;
    cx.call_base(
        "str",
        [observations.into(), Argument::named("give.head", false)].into_iter().chain(dots.iter().cloned()),
    )?;
    if let Some(names) = x.attribute(DIMNAMES) {
        cx.output(&format!("{indent}- attr(*, \"dimnames\")="))?;
        cx.call_base(
            "str",
            [names.into(), Argument::named("indent.str", format!("{indent} ..")), Argument::named("nest.lev", 1)],
        )?;
    }
    Ok(Value::NULL)
}
