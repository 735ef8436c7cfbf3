//! Values from the text of data.

use crate::library::base::strings::Text;
use crate::library::prelude::*;

/// `fields` as `kind`, or else the first that is neither of that type nor blank.
fn read_as(fields: &[Str], kind: Type) -> Result<Result<Value, &Str>> {
    let read = Value::from(fields.to_vec()).coerce(kind, &mut Quietly)?;
    let texts = read.cast::<Str>(&mut Quietly)?;
    let is_misread = |field: &str, text: &Str| match kind {
        Type::Integer => text.is_na() || field.parse::<i32>().is_err(),
        _ => text.is_na(),
    };
    let misread = fields.iter().zip(&*texts).find(|(field, text)| {
        field.get().map(str::trim).is_some_and(|field| !field.is_empty() && is_misread(field, text))
    });
    Ok(misread.map_or(Ok(read.clone()), |(field, _)| Err(field)))
}

fn mark_missing(field: &Str, markers: &Text) -> Str {
    if markers.contains(field) { Str::NA } else { field.clone() }
}

/// Strings as the first of logical, integer, double and complex that fits them all. If none does they stay
/// strings, or without `as.is` become a factor.
///
/// ```r
/// type.convert(c("1", "NA", "3"), as.is = TRUE)
/// #> [1]  1 NA  3
/// ```
#[builtin("type.convert(x, na.strings = 'NA', as.is = TRUE)", generic)]
fn type_convert(cx: &mut Context, x: Value, markers: Text, as_is: bool) -> Result<Value> {
    if let Some(items) = x.as_list() {
        let convert = |item: &Value| type_convert(cx, item.clone(), Text(markers.0.clone()), as_is);
        let items = crate::value::with_stack(|| items.iter().map(convert).collect::<Result<Value>>())?;
        return items.with_attributes(x.attributes().into_owned());
    }
    let x = Text::new(cx, x)?;
    let fields: Vec<_> = x.iter().map(|field| mark_missing(field, &markers)).collect();
    for kind in [Type::Logical, Type::Integer, Type::Double, Type::Complex] {
        if let Ok(read) = read_as(&fields, kind)? {
            return read.with_attributes(x.0.attributes().shape());
        }
    }
    let strings = Value::from(fields).with_attributes(x.0.attributes().shape())?;
    if as_is { Ok(strings) } else { cx.call_base("factor", [strings]) }
}

/// The fields of a line. With no `separator`, runs of blanks part them, and a quote counts only at the start of one.
fn split(line: &str, separator: Option<char>, quotes: &str) -> Vec<String> {
    let (mut fields, mut open) = (Vec::new(), None);
    let mut field = separator.filter(|_| !line.is_empty()).map(|_| String::new());
    let mut letters = line.chars().peekable();
    while let Some(letter) = letters.next() {
        match open {
            Some(quote) if letter == quote && separator.and_then(|_| letters.next_if_eq(&quote)).is_none() => {
                open = None
            }
            None if separator.map_or(letter.is_ascii_whitespace(), |separator| letter == separator) => {
                fields.extend(std::mem::replace(&mut field, separator.map(|_| String::new())));
            }
            None if quotes.contains(letter) && (separator.is_some() || field.is_none()) => {
                field.get_or_insert_default();
                open = Some(letter);
            }
            _ => field.get_or_insert_default().push(letter),
        }
    }
    fields.extend(field);
    fields
}

/// The fields of `text`, as a vector of the type of `what`. They are parted by blanks, or by the character `sep`.
///
/// ```r
/// scan(text = "1 2.5 4", quiet = TRUE)
/// #> [1] 1.0 2.5 4.0
/// ```
#[builtin(
    "scan(file = '', what = 0, nmax = -1, n = -1, sep = '', quote = NULL, na.strings = 'NA', strip.white = FALSE, \
     quiet = FALSE, text)"
)]
fn scan(
    cx: &mut Context,
    _: Unsupported,
    what: Value,
    most_records: i32,
    most: i32,
    sep: Str,
    quote: Option<Str>,
    markers: Text,
    strip: bool,
    quiet: bool,
    text: Option<Text>,
) -> Result<Value> {
    let Some(text) = text else { return Err(Error::unsupported("scan() without 'text'")) };
    if what.as_list().is_some() {
        return Err(Error::unsupported("scan() of records"));
    } else if sep.len() > 1 {
        bail!("invalid 'sep' value: must be one byte");
    }
    let quotes = quote.as_deref().unwrap_or(if sep == *"\n" { "" } else { "'\"" });
    let most = [most_records, most].into_iter().filter(|&most| most > 0).min().map_or(usize::MAX, |most| most as usize);
    let fields = text.iter().flat_map(|text| text.lines()).flat_map(|line| split(line, sep.chars().next(), quotes));
    let tidy = |field: String| mark_missing(&Str::new(if strip { field.trim() } else { &field }), &markers);
    let fields: Vec<_> = fields.take(most).map(tidy).collect();
    let read = read_as(&fields, what.type_of())?.map_err(|field| {
        let wanted = match what.type_of() {
            Type::Double => "a real".into(),
            Type::Integer => "an integer".into(),
            kind => format!("a {kind}"),
        };
        Error::new(format!("scan() expected '{wanted}', got '{field}'"))
    })?;
    if !quiet {
        cx.message(&format!("Read {} item{}\n", read.len(), if read.len() == 1 { "" } else { "s" }))?;
    }
    Ok(read)
}

builtins![type_convert, scan];
