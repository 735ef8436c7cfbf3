//! Making dates and date-times from text, which may take choosing a format.

use super::fields::{self, OFFSET};
use super::read::read;
use super::times::Times;
use super::zone::Zone;
use super::{Class, ZONE};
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
    /// A date must fit in its first text, and a date-time in all of them. With nothing to read, the `zone` is not used.
    fn read(self, cx: &mut Context, x: &Value, zone: Result<Zone>, class: Class) -> Result<Times> {
        let x = texts_of(cx, x)?;
        if let Some(format) = self.format {
            return read(cx, &x, format.as_strings().unwrap_or_default(), zone?);
        }
        let texts = x.cast::<Str>(cx)?;
        let is_given = |text: &Str| !(text.is_na() || class == Class::Date && text.is_empty());
        let Some(first) = texts.iter().find(|text| is_given(text)).cloned().map(Value::from) else {
            return Times::unknown(cx, texts.len(), x.names());
        };
        let candidates: Vec<Str> = match &self.tryformats {
            Some(given) if given.is_empty() => Vec::new(),
            Some(given) => given.as_strings().ok_or_else(|| Error::invalid("tryFormats"))?.to_vec(),
            None if class == Class::Date => DATE_FORMATS.map(Str::new).into(),
            None => TIME_FORMATS.map(Str::new).into(),
        };
        let zone = zone?;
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
            return Times::unknown(cx, texts.len(), None);
        }
        let advice = "say how to read it, as in format = \"%m/%d/%Y\"".to_string();
        Err(Error::new("character string is not in a standard unambiguous format").hint(advice))
    }
}

/// `as.character(x)`, with the names of `x`.
fn texts_of(cx: &mut Context, x: &Value) -> Result<Value> {
    if x.type_of() == Type::Character && !x.is_object() {
        return Ok(x.clone());
    }
    let (texts, names) = (writable(cx, x)?, cx.call_base("names", [x.clone()])?);
    let len = texts.len();
    Ok(texts.with_names(names.as_strings().filter(|names| names.len() == len)))
}

/// The fields of times that were read by `format`. Unless they were counts of seconds, their offsets are left unknown.
fn read_fields(times: Times, format: Option<&Value>) -> Result<Value> {
    let is_count = format.and_then(Value::as_strings).is_some_and(|all| all.iter().all(|format| format.contains("%s")));
    let knows_offsets = is_count || times.zone.is_universal();
    let mut fields = times.into_fields()?;
    if !knows_offsets {
        fields::fill(&mut fields, OFFSET, NA_INTEGER)?;
    }
    Ok(fields)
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
    reader.read(cx, &x, Ok(Zone::UTC), Class::Date)?.into_dates()
}

/// Like `as.POSIXlt.character`, as seconds since 1970.
#[builtin("as.POSIXct.character(x, tz = '', format, tryFormats, optional = FALSE, ...)")]
fn text_as_seconds(
    cx: &mut Context,
    x: Value,
    zone: Str,
    #[gathers(format, tryformats, optional)] reader: Reader,
    _for_other_methods: LazyDots,
) -> Result<Value> {
    let rules = Zone::named(cx, zone.clone())?;
    reader.read(cx, &x, Ok(rules), Class::Seconds)?.into_seconds()?.with_attribute(ZONE, zone)
}

/// Reads date-times in the zone `tz`, by the `format` of `strptime`, or else by the first of `tryFormats` that fits all
/// the text. If none does, that is an error, or with `optional` NA.
#[builtin("as.POSIXlt.character(x, tz = '', format, tryFormats, optional = FALSE, ...)")]
fn text_as_fields(
    cx: &mut Context,
    x: Value,
    zone: Value,
    #[gathers(format, tryformats, optional)] reader: Reader,
    _for_other_methods: LazyDots,
) -> Result<Value> {
    let name = zone.as_string().cloned().ok_or_else(|| Error::invalid("tz"));
    let (rules, format) = (name.and_then(|name| Zone::named(cx, name)), reader.format.clone());
    fields::labelled(read_fields(reader.read(cx, &x, rules, Class::Fields)?, format.as_ref())?, zone)
}

/// Reads text by a format, as a `POSIXlt`. Text that does not fit gives NA. `?strftime` lists the conversions.
///
/// ```r
/// strptime("5 March 2024, 2:07 pm", "%d %B %Y, %I:%M %p", tz = "UTC")
/// #> [1] "2024-03-05 14:07:00 UTC"
/// ```
#[builtin("strptime(x, format, tz = '')")]
fn strptime(cx: &mut Context, x: Value, format: Value, zone: Str) -> Result<Value> {
    let (texts, zone) = (texts_of(cx, &x)?, Zone::named(cx, zone)?);
    read_fields(read(cx, &texts, format.as_strings().unwrap_or_default(), zone)?, Some(&format))
}
