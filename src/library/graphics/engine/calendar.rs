//! Ticks at round dates and times.

use crate::library::graphics::prelude::*;

const DAY: f64 = 86_400.0;
const MONTH: f64 = 30.44 * DAY;
const MOST_TICKS: f64 = 7.0;

/// Steps in seconds, and how a tick is then written.
const STEPS: [(&[f64], f64, &str); 5] = [
    (&[1.0, 2.0, 5.0, 10.0, 15.0, 30.0], 1.0, "%H:%M:%S"),
    (&[1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 180.0, 360.0], 60.0, "%H:%M"),
    (&[1.0, 2.0, 7.0, 14.0], DAY, "%b %d"),
    (&[1.0, 2.0, 3.0, 6.0], MONTH, "%b %Y"),
    (&[1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 2000.0], 12.0 * MONTH, "%Y"),
];

pub fn is_time(value: &Value) -> bool {
    value.inherits("Date") || value.inherits("POSIXt")
}

/// Round values between `limits`, in the class and time zone of `model`, and a format for them.
pub fn ticks(cx: &mut Context, model: &Value, limits: [f64; 2]) -> Result<Option<(Value, &'static str)>> {
    let (convert, unit) = if model.inherits("Date") { ("as.Date", DAY) } else { ("as.POSIXct", 1.0) };
    let model = cx.call_base(convert, [model.clone()])?;
    let classed =
        |values: Vec<f64>| Value::from(values).with_attributes(model.attributes().filter(|name| name != "names"));
    let ([low, high], span) = (limits, (limits[1] - limits[0]) * unit);
    let mut steps =
        STEPS.iter().flat_map(|&(counts, size, format)| counts.iter().map(move |count| (count * size, format)));
    let Some((step, format)) = steps.find(|&(step, _)| step >= unit && span / step <= MOST_TICKS) else {
        return Ok(None);
    };
    let year = cx.call_base("format", [classed(vec![low])?, "%Y".into()])?.first::<f64>()?;
    if !(0.0..9000.0).contains(&year) {
        return Ok(None);
    }
    let zone = model.attribute("tzone").map(|zone| Argument::named("tz", zone));
    let mut parse = |texts: Value| {
        let arguments = [texts.into(), Argument::named("format", "%Y-%m-%d")].into_iter().chain(zone.clone());
        cx.call_base(convert, arguments).and_then(|times| numbers(cx, &times))
    };
    let mut values = if step < MONTH {
        let (origin, step) =
            (parse(format!("{year:04}-01-01").as_str().into())?.first().copied().unwrap_or(0.0), step / unit);
        let first = origin + ((low - origin) / step).ceil() * step;
        Vec::from_iter((0..=MOST_TICKS as u8).map(|tick| first + f64::from(tick) * step))
    } else {
        let months = (step / MONTH).round() as usize;
        let starts = (year as usize * 12 / months..).take(13 + MOST_TICKS as usize).map(|tick| tick * months);
        parse(Value::strings(starts.map(|month| format!("{:04}-{:02}-01", month / 12, month % 12 + 1))))?
    };
    values.retain(|value| (low..=high).contains(value));
    Ok(Some((classed(values)?, format)))
}
