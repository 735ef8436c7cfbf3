//! `sprintf`: a format is parsed once, then filled for each element.

use super::paste::writable;
use super::strings::{LONGEST_STRING, Text};
use crate::format::{Conversion, write_element};
use crate::library::prelude::*;
use crate::value::number::Notation;
use crate::value::{Convert, filled, is_na_real};

builtins!(sprintf, gettextf);

/// A conversion, and the plain text before it.
struct Field<'f> {
    before: &'f str,
    /// As written, for messages.
    source: &'f str,
    conversion: Conversion,
    /// `None` for `%%`.
    argument: Option<usize>,
    star: Option<Star>,
}

/// A `*`, and the argument that it stands for.
#[derive(Clone, Copy)]
enum Star {
    Width(usize),
    Precision(usize),
}

struct Template<'f> {
    fields: Vec<Field<'f>>,
    /// While parsing, all that is still to be read; then the text after the last field.
    rest: &'f str,
    /// The arguments taken in order, rather than by number.
    taken: usize,
    available: usize,
}

impl<'f> Template<'f> {
    fn parse(format: &'f str, available: usize) -> Result<Template<'f>> {
        let mut template = Template { fields: Vec::new(), rest: format, taken: 0, available };
        while let Some(start) = template.rest.find('%') {
            let (before, from_percent) = template.rest.split_at(start);
            template.rest = &from_percent[1..];
            let field = template.field(before, from_percent)?;
            template.fields.push(field);
        }
        Ok(template)
    }

    fn field(&mut self, before: &'f str, from_percent: &'f str) -> Result<Field<'f>> {
        let mut field = Field { before, source: "%%", conversion: Conversion::default(), argument: None, star: None };
        if self.skip('%') {
            return Ok(field);
        }
        let position = self.position();
        self.rest = self.rest.trim_start_matches(|flag| field.conversion.set_flag(flag));
        if self.skip('*') {
            field.star = Some(Star::Width(self.star_argument()?));
        }
        field.conversion.width = self.number();
        if self.skip('.') {
            if self.skip('*') && field.star.replace(Star::Precision(self.star_argument()?)).is_some() {
                bail!("at most one asterisk '*' is supported in each conversion specification");
            }
            field.conversion.precision = Some(self.number());
        }
        let Some(letter) = self.rest.chars().next().filter(|&letter| "dioxXfeEgGaAs".contains(letter)) else {
            bail!("unrecognised format specification '{from_percent}'");
        };
        self.rest = &self.rest[1..];
        field.conversion.letter = letter;
        field.source = &from_percent[..from_percent.len() - self.rest.len()];
        field.argument = Some(self.argument(position)?);
        Ok(field)
    }

    fn skip(&mut self, expected: char) -> bool {
        self.rest.strip_prefix(expected).map(|rest| self.rest = rest).is_some()
    }

    fn number(&mut self) -> usize {
        let (digits, rest) = self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_digit).count());
        self.rest = rest;
        if digits.is_empty() { 0 } else { digits.parse::<u32>().unwrap_or(u32::MAX) as usize }
    }

    /// Reads `2$`, if that comes next.
    fn position(&mut self) -> Option<usize> {
        let (start, number) = (self.rest, self.number());
        let position = (number > 0 && self.skip('$')).then_some(number);
        if position.is_none() {
            self.rest = start;
        }
        position
    }

    fn star_argument(&mut self) -> Result<usize> {
        let position = self.position();
        self.argument(position)
    }

    fn argument(&mut self, position: Option<usize>) -> Result<usize> {
        self.taken += usize::from(position.is_none());
        match position {
            Some(number) if number > self.available => bail!("reference to non-existent argument {number}"),
            None if self.taken > self.available => bail!("too few arguments"),
            _ => Ok(position.unwrap_or(self.taken) - 1),
        }
    }
}

/// An argument, with the form that `%s` shows once that has been needed.
struct Input {
    value: Value,
    as_text: Option<Value>,
    len: usize,
    is_used: bool,
}

impl Input {
    /// The place of the element that is recycled to `row`. A division would cost more than most fields.
    #[inline]
    fn index(&self, row: usize) -> usize {
        if row < self.len {
            row
        } else if self.len == 1 {
            0
        } else {
            row % self.len
        }
    }
}

impl Field<'_> {
    #[inline]
    fn wants_integer(&self) -> bool {
        matches!(self.conversion.letter, 'd' | 'i' | 'o' | 'x' | 'X')
    }

    fn prepare(&self, cx: &mut Context, inputs: &mut [Input]) -> Result<()> {
        if let Some(Star::Width(star) | Star::Precision(star)) = self.star {
            inputs[star].is_used = true;
        }
        let Some(input) = self.argument.map(|argument| &mut inputs[argument]) else { return Ok(()) };
        input.is_used = true;
        if self.conversion.letter == 's' && input.as_text.is_none() {
            let text = writable(cx, &input.value)?;
            if text.len() != input.len {
                bail!("coercion has changed vector length to {}", text.len());
            }
            input.as_text = Some(text);
        } else if !self.wants_integer()
            && self.conversion.letter != 's'
            && matches!(input.value.type_of(), Type::Raw | Type::Complex | Type::List)
        {
            input.value = input.value.coerce_bare(Type::Double, cx)?;
        }
        Ok(())
    }

    fn conversion_at(&self, inputs: &[Input], row: usize) -> Result<Conversion> {
        let mut conversion = self.conversion;
        if let Some(star @ (Star::Width(argument) | Star::Precision(argument))) = self.star {
            let number = inputs[argument].value.element(inputs[argument].index(row))?;
            match (star, number.first::<i32>()?) {
                (_, size) if size == NA_INTEGER || !number.type_of().is_real() => {
                    bail!("argument for '*' conversion specification must be a number")
                }
                (Star::Width(_), width) => conversion.set_width(width),
                (Star::Precision(_), precision) => conversion.precision = precision.try_into().ok(),
            }
        }
        let (size, most) = match conversion.letter {
            's' => (conversion.width, LONGEST_STRING / 8),
            _ => (conversion.width.max(conversion.precision.unwrap_or(0)), Conversion::WIDEST),
        };
        if size > most {
            bail!("required resulting string length {size} is greater than maximal {most}");
        }
        Ok(conversion)
    }

    #[inline]
    fn write(&self, out: &mut String, inputs: &[Input], row: usize, notation: Notation) -> Result<()> {
        out.push_str(self.before);
        let Some(input) = self.argument.map(|argument| &inputs[argument]) else {
            out.push('%');
            return Ok(());
        };
        let (conversion, at) = (self.conversion_at(inputs, row)?, input.index(row));
        if let ('s', Some(text)) = (conversion.letter, &input.as_text) {
            let elements = text.elements()?;
            conversion.write_text(out, |out| write_element(out, elements, at, notation));
            return Ok(());
        }
        let widen = |x: i32| f64::from_integer(x, &mut Default::default());
        match (input.value.elements()?, self.wants_integer()) {
            (Elements::Integer(xs), true) => conversion.write_integer(out, xs[at]),
            (Elements::Logical(xs), true) if matches!(conversion.letter, 'd' | 'i') => {
                conversion.write_integer(out, xs[at].0)
            }
            (Elements::Double(xs), true) if let Some(whole) = exact_integer(xs[at]) => {
                conversion.write_integer(out, whole)
            }
            (Elements::Double(xs), false) => conversion.write_double(out, xs[at]),
            (Elements::Integer(xs), false) => conversion.write_double(out, widen(xs[at])),
            (Elements::Logical(xs), false) => conversion.write_double(out, widen(xs[at].0)),
            _ => return Err(self.mismatch(input.value.type_of())),
        }
        Ok(())
    }

    #[cold]
    fn mismatch(&self, kind: Type) -> Error {
        let advice = match kind {
            Type::Logical => "%d or %i for logical",
            Type::Double => "%f, %e, %g or %a for numeric",
            Type::Character => "%s for character",
            _ => return Error::new("unsupported type"),
        };
        Error::new(format!("invalid format '{}'; use format {advice} objects", self.source))
    }
}

fn exact_integer(x: f64) -> Option<i32> {
    if is_na_real(x) {
        Some(NA_INTEGER)
    } else {
        Some(x as i32).filter(|&whole| whole != NA_INTEGER && f64::from(whole) == x)
    }
}

/// Fills a format in the manner of C, once for each element. The format and the arguments are recycled.
///
/// A field is `%`, then optionally an argument's number (`2$`), flags (`-`, `+`, a space, `0`, `#`), a width and a
/// precision, then a letter: `d`, `i`, `o`, `x` or `X` for whole numbers, `f`, `e`, `E`, `g`, `G`, `a` or `A` for
/// any number, and `s` for anything. `*` takes the width or the precision from an argument. `%%` is a percent sign.
///
/// ```r
/// sprintf("%-5s %6.2f%%", c("a", "bc"), c(1.5, 99))
/// #> [1] "a       1.50%" "bc     99.00%"
/// ```
#[builtin("sprintf(fmt, ...)")]
fn sprintf(cx: &mut Context, fmt: Value, dots: Dots) -> Result<Value> {
    let Some(formats) = fmt.as_strings() else { bail!("'fmt' is not a character vector") };
    let lengths = || dots.values().map(Value::len).chain([formats.len()]);
    if let Some(at) = dots.values().position(|value| matches!(value.type_of(), Type::Symbol | Type::Language)) {
        bail!("invalid type of argument[{}]: '{}'", at + 1, dots[at].value.type_of());
    }
    let rows = if lengths().any(|len| len == 0) { 0 } else { lengths().max().unwrap_or(0) };
    if rows == 0 {
        return Ok(Vec::<Str>::new().into());
    } else if lengths().any(|len| !rows.is_multiple_of(len)) {
        bail!("arguments cannot be recycled to the same length");
    }
    let input = |value: &Value| Input { value: value.clone(), as_text: None, len: value.len(), is_used: false };
    let mut inputs: Vec<Input> = dots.values().map(input).collect();
    let (notation, mut text) = (cx.notation().precise(), String::with_capacity(64));
    let mut results = filled(Str::EMPTY, rows)?;
    for (first_row, format) in formats.iter().enumerate() {
        let template = Template::parse(format, inputs.len())?;
        template.fields.iter().try_for_each(|field| field.prepare(cx, &mut inputs))?;
        for row in (first_row..rows).step_by(formats.len()) {
            cx.poll()?;
            text.clear();
            template.fields.iter().try_for_each(|field| field.write(&mut text, &inputs, row, notation))?;
            text.push_str(template.rest);
            results[row] = Str::new(&text);
        }
    }
    let by = || if let [format] = formats { format!("format '{format}'") } else { "format".into() };
    match inputs.iter().filter(|input| !input.is_used).count() {
        0 => {}
        1 => cx.warn(&format!("one argument not used by {}", by()))?,
        unused => cx.warn(&format!("{unused} arguments not used by {}", by()))?,
    }
    Ok(results.into())
}

/// `sprintf` for messages. No `domain` has translations; `trim` concerns only the search for one.
///
/// ```r
/// gettextf("%d files", 3L)
/// #> [1] "3 files"
/// ```
#[builtin("gettextf(fmt, ..., domain = NULL, trim = TRUE)")]
fn gettextf(cx: &mut Context, fmt: Text, dots: Dots, domain: Value, _trim: Value) -> Result<Value> {
    let is_domain = domain.type_of() == Type::Character || (domain.type_of() == Type::Logical && domain.is_na());
    if !fmt.is_empty() && !domain.is_null() && (!is_domain || domain.is_empty()) {
        bail!("invalid 'domain' value");
    }
    sprintf(cx, fmt.0, dots)
}
