//! A run of elements in the format that they share: a vector, or one column of a matrix.

use std::ops::Range;

use super::text::{self, Justify};
use super::{PrintOptions, each_text, write_element};
use crate::value::number::{self, Form, Notation};
use crate::value::{Complex64, Element, Elements, Error, Result, Str, Type, Value, is_na_real, poll_at};

/// The longest string that a cell of a list matrix shows whole, in bytes.
const LONGEST_ITEM: usize = 99;

/// The text of each element, not yet padded.
pub struct Cells {
    pub texts: Vec<Str>,
    pub width: usize,
}

impl Cells {
    /// As `print` shows them.
    pub fn new(elements: Elements, range: Range<usize>, options: &PrintOptions) -> Result<Cells> {
        match elements {
            Elements::Character(strings) => Ok(Cells::strings(&strings[range], options.quote, options)),
            Elements::List(items) => {
                let texts = items[range].iter().map(|item| summary(item, options.notation));
                Ok(Cells::of(texts.collect::<Result<_>>()?, 0))
            }
            _ => Cells::numbers(elements, range, options, 0),
        }
    }

    /// Names, or the labels along one side of a matrix.
    pub fn labels(names: &[Str], options: &PrintOptions) -> Cells {
        Cells::strings(names, false, options)
    }

    /// Of any atomic type but character.
    pub fn numbers(
        elements: Elements,
        range: Range<usize>,
        options: &PrintOptions,
        least_decimals: usize,
    ) -> Result<Cells> {
        let (mut texts, width) = match elements {
            Elements::Double(xs) => {
                let form = shared_form(xs[range.clone()].iter().copied(), options.notation, least_decimals);
                (each_text(range.clone(), |out, at| form.write(out, xs[at]))?, form.width)
            }
            Elements::Complex(zs) => {
                (complex_texts(&zs[range.clone()], options.notation, least_decimals, |width| width)?, 0)
            }
            Elements::List(_) => return Err(Error::unsupported("a table of list items")),
            _ => (each_text(range.clone(), |out, at| write_element(out, elements, at, options.notation))?, 0),
        };
        if let Some(na_print) = &options.na_print {
            let missing = texts.iter_mut().zip(range).filter(|(_, at)| is_missing(elements, *at));
            missing.for_each(|(text, _)| *text = na_print.clone());
        }
        Ok(Cells::of(texts, width))
    }

    fn strings(strings: &[Str], quote: bool, options: &PrintOptions) -> Cells {
        let na = options.na_print.clone().unwrap_or(Str::short(if quote { "NA" } else { "<NA>" }));
        let show =
            |text: &Str| text.get().map_or(na.clone(), |text| Str::new(&text::escape(text, quote.then_some('"'))));
        Cells::of(strings.iter().map(show).collect(), 0)
    }

    pub fn of(texts: Vec<Str>, least_width: usize) -> Cells {
        let width = texts.iter().map(|text| text::width(text)).fold(least_width, usize::max);
        Cells { texts, width }
    }
}

/// Whether an element shows as NA, which NaN does not.
pub(super) fn is_missing(elements: Elements, at: usize) -> bool {
    match elements {
        Elements::Double(xs) => is_na_real(xs[at]),
        Elements::Complex(zs) => number::is_na_complex(zs[at]),
        Elements::Integer(xs) => xs[at].is_na(),
        Elements::Logical(xs) => xs[at].is_na(),
        Elements::Character(strings) => strings[at].is_na(),
        Elements::Raw(_) | Elements::List(_) => false,
    }
}

fn shared_form(numbers: impl Iterator<Item = f64>, notation: Notation, least_decimals: usize) -> Form {
    // An interrupt cuts this short, and then fails `each_text`.
    let numbers = numbers.enumerate().take_while(|(at, _)| poll_at(*at).is_ok()).map(|(_, x)| x);
    Form::new(numbers, notation, least_decimals)
}

/// The real parts share one form and the imaginary parts another. `field` gives the width that a part is padded to,
/// from that of its form.
pub fn complex_texts(
    zs: &[Complex64],
    notation: Notation,
    least_decimals: usize,
    field: impl Fn(usize) -> usize,
) -> Result<Vec<Str>> {
    let part = |get: fn(&Complex64) -> f64| {
        let parts = || zs.iter().map(|z| (!number::is_na_complex(*z)).then(|| get(z)));
        let form = shared_form(parts().flatten(), notation, least_decimals);
        let texts = each_text(parts(), |out, x| x.into_iter().for_each(|x| form.write(out, x)))?;
        Result::<Cells>::Ok(Cells::of(texts, form.width))
    };
    let (real, imaginary) = (part(|z| z.re)?, part(|z| z.im.abs())?);
    each_text(zs.iter().enumerate(), |out, (at, &z)| {
        if number::is_na_complex(z) {
            return out.push_str("NA");
        }
        Justify::Right.write(out, &real.texts[at], field(real.width));
        out.push(number::imaginary_sign(z));
        Justify::Right.write(out, &imaginary.texts[at], field(imaginary.width));
        out.push('i');
    })
}

/// An item of a list in one cell: its value if that is short, or else its kind and length.
fn summary(item: &Value, notation: Notation) -> Result<Str> {
    let counted = |kind: &str| format!("{kind},{}", item.len()).into();
    Ok(match item.type_of() {
        Type::Null => "NULL".into(),
        Type::Language => "expression".into(),
        kind if !kind.is_vector() || kind == Type::Expression => "?".into(),
        _ if item.is_factor() && item.len() == 1 => item.labels()?.first()?,
        _ if item.is_object() && (item.len() != 1 || item.type_of().is_list()) => {
            counted(&item.class().first::<Str>()?)
        }
        Type::Character if let Some(text) = item.as_string() => {
            let shown = &text[..text.floor_char_boundary(LONGEST_ITEM)];
            let note = if shown.len() < text.len() { " [truncated]" } else { "" };
            format!("{}{note}", text::escape(shown, Some('"'))).into()
        }
        kind if kind.is_number() && item.len() == 1 => {
            let mut text = String::new();
            write_element(&mut text, item.elements()?, 0, notation);
            text.into()
        }
        Type::Double => counted("numeric"),
        kind => counted(kind.name()),
    })
}
