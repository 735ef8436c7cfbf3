//! Making dates and date-times from text, which may take choosing a format.

use super::Class;
use super::read::read;
use super::times::{Moment, Times};
use super::zone::{Zone, ZoneName};
use crate::library::base::paste::writable;
use crate::library::prelude::*;

builtins![text_as_date, text_as_seconds, text_as_fields, strptime];

const DATE_FORMATS: [&str; 2] = ["%Y-%m-%d", "%Y/%m/%d"];
const TIME_FORMATS: [&str; 6] =
    ["%Y-%m-%d %H:%M:%OS", "%Y/%m/%d %H:%M:%OS", "%Y-%m-%d %H:%M", "%Y/%m/%d %H:%M", "%Y-%m-%d", "%Y/%m/%d"];

/// How to read text: by its `format`, or else by the first of `tryformats` that fits.
struct Reader {
    format: Option<Value>,
    tryformats: Option<Value>,
    optional: Result<bool>,
}

impl Reader {
    /// A date must fit in its first text, and a date-time in all of them.
    fn read(self, cx: &mut Context, x: &Value, zone: Zone, class: Class) -> Result<Times> {
        let x = if x.is_factor() { x.labels()?.with_names(x.names()) } else { x.clone() };
        if let Some(format) = self.format {
            return read(cx, &x, format.as_strings().unwrap_or_default(), zone);
        }
        let texts = x.cast::<Str>(cx)?;
        let candidates: Vec<Str> = match &self.tryformats {
            Some(given) => given.cast(cx)?.into_owned(),
            None if class == Class::Date => DATE_FORMATS.map(Str::new).into(),
            None => TIME_FORMATS.map(Str::new).into(),
        };
        let is_given = |text: &Str| !text.is_na() && !text.is_empty();
        let first = Value::from(Vec::from_iter(texts.iter().find(|text| is_given(text)).cloned()));
        for format in candidates.chunks(1) {
            if read(cx, &first, format, zone.clone())?.moments.iter().any(|moment| moment.second.is_nan()) {
                continue;
            }
            let times = read(cx, &x, format, zone.clone())?;
            let results = || texts.iter().zip(&times.moments).map(|(text, moment)| (text, !moment.second.is_nan()));
            if class != Class::Date && results().any(|(text, fits)| !fits && is_given(text)) {
                continue;
            }
            match results().find(|(text, fits)| self.tryformats.is_none() && *fits && has_short_year(text)) {
                None => return Ok(times),
                Some(_) if matches!(self.optional, Ok(true)) => break,
                Some((text, _)) => {
                    bail!("\"{text}\" does not start with a full year: say how to read it, as in format = \"%d/%m/%Y\"")
                }
            }
        }
        if self.optional? {
            return Ok(Times { moments: vec![Moment::NA; texts.len()], zone, names: None });
        }
        let advice = "say how to read it, as in format = \"%m/%d/%Y\"".to_string();
        Err(Error::new("character string is not in a standard unambiguous format").hint(advice))
    }
}

/// GNU R reads "31/12/2024" as the 20th of December in the year 31.
fn has_short_year(text: &str) -> bool {
    text.as_bytes().trim_ascii_start().iter().skip(1).take(2).any(|byte| matches!(byte, b'-' | b'/'))
}

/// Reads dates by the `format` of `strptime`, or else by the first of `tryFormats` that fits the first text. If none
/// does, that is an error, or with `optional` NA. Without either, text must start with the year in full.
///
/// ```r
/// as.Date("31/12/2024", format = "%d/%m/%Y")
/// #> [1] "2024-12-31"
/// cat(tryCatch(as.Date("31/12/2024"), error = conditionMessage), "\n")
/// #> "31/12/2024" does not start with a full year: say how to read it, as in format = "%d/%m/%Y"
/// ```
#[builtin("as.Date.character(x, format, tryFormats = c('%Y-%m-%d', '%Y/%m/%d'), optional = FALSE, ...)")]
fn text_as_date(
    cx: &mut Context,
    x: Value,
    #[gathers(format, tryformats, optional)] reader: Reader,
    _for_other_methods: LazyDots,
) -> Result<Value> {
    reader.read(cx, &x, Zone::UTC, Class::Date)?.into_dates()
}

/// Like `as.POSIXlt.character`, as seconds since 1970.
#[builtin("as.POSIXct.character(x, tz = '', format, tryFormats, optional = FALSE, ...)")]
fn text_as_seconds(
    cx: &mut Context,
    x: Value,
    ZoneName(zone): ZoneName,
    #[gathers(format, tryformats, optional)] reader: Reader,
    _for_other_methods: LazyDots,
) -> Result<Value> {
    let zone = Zone::named(cx, zone)?;
    reader.read(cx, &x, zone, Class::Seconds)?.into_seconds()
}

/// Reads date-times in the zone `tz`, by the `format` of `strptime`, or else by the first of `tryFormats` that fits all
/// the text. If none does, that is an error, or with `optional` NA.
#[builtin("as.POSIXlt.character(x, tz = '', format, tryFormats, optional = FALSE, ...)")]
fn text_as_fields(
    cx: &mut Context,
    x: Value,
    ZoneName(zone): ZoneName,
    #[gathers(format, tryformats, optional)] reader: Reader,
    _for_other_methods: LazyDots,
) -> Result<Value> {
    let zone = Zone::named(cx, zone)?;
    reader.read(cx, &x, zone, Class::Fields)?.into_fields()
}

/// Reads text by a format, as a `POSIXlt`. Text that does not fit gives NA. `?strftime` lists the conversions.
///
/// ```r
/// strptime("5 March 2024, 2:07 pm", "%d %B %Y, %I:%M %p", tz = "UTC")
/// #> [1] "2024-03-05 14:07:00 UTC"
/// ```
#[builtin("strptime(x, format, tz = '')")]
fn strptime(cx: &mut Context, x: Value, format: Value, ZoneName(zone): ZoneName) -> Result<Value> {
    let (texts, zone) = (writable(cx, &x)?, Zone::named(cx, zone)?);
    read(cx, &texts, format.as_strings().unwrap_or_default(), zone)?.into_fields()
}
