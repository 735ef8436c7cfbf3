//! `format` and `prettyNum`: values as strings of a common form.

use std::ops::RangeInclusive;

use crate::eval::FromArgument;
use crate::format::text::{self, Justify};
use crate::format::{
    Cells, DeparseOptions, Grouping, Marks, Preserve, PrintOptions, ZeroPrint, complex_texts, deparse, each_text,
    environment_label, to_strings,
};
use crate::library::choice::choose;
use crate::library::prelude::*;
use crate::value::NAMES;
use crate::value::number::Notation;

builtins!(format, format_factor, pretty_num);

/// The widest field that can be asked for.
const WIDEST: usize = 1 << 20;
/// A penalty that outweighs any double's digits.
const DECISIVE_SCIPEN: i32 = 1000;

/// A `digits` argument.
#[derive(Clone, Copy)]
pub struct Digits(pub usize);

impl Digits {
    pub const RANGE: RangeInclusive<i32> = 1..=22;

    pub fn apply(digits: Option<Digits>, notation: Notation) -> Notation {
        digits.map_or(notation, |Digits(digits)| Notation { digits, ..notation })
    }
}

impl FromArgument for Digits {
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Digits> {
        let value = if value.type_of() == Type::Complex { value.coerce(Type::Integer, cx)? } else { value };
        match Leading::<i32>::from_value(cx, value, name)?.0 {
            digits if Digits::RANGE.contains(&digits) => Ok(Digits(digits as usize)),
            digits => bail!("invalid value {digits} for 'digits' argument"),
        }
    }
}

impl FromArgument for Justify {
    fn from_value(_: &mut Context, value: Value, _: &str) -> Result<Justify> {
        choose(
            &if value.is_null() { "left".into() } else { value },
            &[("left", Justify::Left), ("right", Justify::Right), ("centre", Justify::Centre), ("none", Justify::None)],
        )
    }
}

impl FromArgument for Preserve {
    fn from_value(_: &mut Context, value: Value, _: &str) -> Result<Preserve> {
        let value = if value.is_null() { "common".into() } else { value };
        choose(&value, &[("common", Preserve::Common), ("individual", Preserve::Individual), ("none", Preserve::None)])
    }
}

pub fn field_width(width: usize) -> Result<usize> {
    if width > WIDEST {
        Err(Error::invalid("width").hint(format!("a field is at most {WIDEST} wide")))
    } else {
        Ok(width)
    }
}

/// A string, or a flag that says whether to show a zero.
impl FromArgument for ZeroPrint {
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<ZeroPrint> {
        let text = match value.type_of() {
            Type::Logical => bool::from_value(cx, value, name).map(|is_shown| if is_shown { "0" } else { " " }.into()),
            _ => Str::from_value(cx, value, name),
        };
        Ok(text.map_or(ZeroPrint::Invalid, ZeroPrint::Text))
    }
}

/// A mark between digits: any one value, as text.
pub struct Mark {
    text: Str,
    is_string: bool,
}

impl FromArgument for Mark {
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Mark> {
        let is_string = value.type_of() == Type::Character;
        match &*to_strings(&value, cx.notation())? {
            [text] if !text.is_na() && !value.is_factor() => Ok(Mark { text: text.clone(), is_string }),
            _ => Err(Error::invalid(name)),
        }
    }
}

/// The arguments that `format` and `formatC` share with `prettyNum`. They matter only for numbers.
pub struct MarkOptions {
    pub big_mark: Result<Mark>,
    pub big_interval: Result<usize>,
    pub small_mark: Result<Mark>,
    pub small_interval: Result<usize>,
    pub decimal_mark: Option<Result<Mark>>,
    pub zero_print: Option<ZeroPrint>,
    pub drop0trailing: Result<bool>,
}

impl MarkOptions {
    /// For numbers that were written with a point.
    pub fn marks(self, cx: &mut Context, preserve: Result<Preserve>, replace_zero: Result<bool>) -> Result<Marks> {
        let decimal = self.decimal_mark.transpose()?.map(|mark| mark.text);
        let decimal = decimal.unwrap_or_else(|| cx.notation().decimal_mark.to_string().into());
        let (big_mark, zero_print) = (self.big_mark?, self.zero_print);
        if big_mark.text == decimal {
            cx.warn(&format!("'big.mark' and 'decimal.mark' are both '{decimal}', which could be confusing"))?;
        }
        let marks = Marks {
            big: Grouping::new(big_mark.text, self.big_interval)?.valid_if(big_mark.is_string),
            small: Grouping::new(self.small_mark?.text, self.small_interval)?,
            input_decimal: ".".into(),
            decimal,
            replace_zero: matches!(zero_print, Some(ZeroPrint::Text(_))) && replace_zero?,
            zero_print,
            drop_trailing_zeros: self.drop0trailing?,
            preserve: Preserve::None,
        };
        Ok(if marks.change_widths() { Marks { preserve: preserve?, ..marks } } else { marks })
    }

    /// `format` is stricter about the decimal mark than the others are.
    fn check_decimal_mark(&self, cx: &mut Context) -> Result<()> {
        match &self.decimal_mark {
            Some(Ok(Mark { is_string: false, .. })) => Err(Error::invalid("decimal.mark")),
            Some(Ok(Mark { text, .. })) if text.chars().count() != 1 => {
                cx.warn("the decimal mark is not one character wide; this will become an error")
            }
            _ => Ok(()),
        }
    }
}

/// How `format` writes the elements of one vector.
#[derive(Clone)]
struct Style {
    notation: Notation,
    trim: bool,
    least_decimals: usize,
    justify: Justify,
    width: usize,
    encode_na: bool,
}

impl Style {
    fn texts(&self, vector: &Value) -> Result<Vec<Str>> {
        if let Some(strings) = vector.as_strings() {
            return padded_strings(strings, self.justify, self.width, self.encode_na);
        }
        let Cells { texts, width } = match vector.elements()? {
            Elements::Complex(zs) => {
                let field = |natural| self.field(natural);
                Cells::of(complex_texts(zs, self.notation, self.least_decimals, field)?, 0)
            }
            elements => {
                let options = PrintOptions { notation: self.notation, ..PrintOptions::default() };
                Cells::numbers(elements, 0..vector.len(), &options, self.least_decimals)?
            }
        };
        if vector.type_of() == Type::Raw {
            return Ok(texts);
        }
        let width = self.field(width);
        each_text(texts.into_iter(), |out, text| Justify::Right.write(out, &text, width))
    }

    /// The width that numbers are padded to, if the widest has `natural`.
    fn field(&self, natural: usize) -> usize {
        if self.trim { self.width } else { self.width.max(natural) }
    }

    fn format(&self, cx: &mut Context, x: &Value, marks: &Marks) -> Result<Vec<Str>> {
        match x.type_of() {
            Type::Integer | Type::Double | Type::Complex => marks.apply(self.texts(x)?, cx),
            kind if kind.is_atomic() => self.texts(x),
            _ => code_lines(x),
        }
    }

    /// An item of a list is one string, of all the elements within it.
    fn format_item(&self, cx: &mut Context, item: &Value, marks: &Marks) -> Result<Str> {
        let mut flat = item.clone();
        if item.type_of() == Type::List {
            flat = cx.call_base("unlist", [flat.into(), Argument::named("use.names", false)])?;
        }
        let separator = if flat.type_of().is_atomic() { ", " } else { " " };
        Ok(text::join(&self.format(cx, &flat, marks)?, separator).into())
    }
}

fn code_lines(x: &Value) -> Result<Vec<Str>> {
    if let Some(env) = x.as_environment() {
        return Ok(vec![environment_label(env).into()]);
    }
    let options = DeparseOptions { backtick: x.as_symbol().is_none(), ..DeparseOptions::default() };
    Ok(deparse(x, &options)?.into_iter().map(Str::from).collect())
}

/// Pads strings so that they line up once `print` has escaped them. NA stays missing unless `encode_na`.
pub fn padded_strings(strings: &[Str], justify: Justify, least_width: usize, encode_na: bool) -> Result<Vec<Str>> {
    let is_kept = |string: &Str| string.is_na() && !encode_na;
    let own_width = |string: &Str| text::width(&text::escape(string, None));
    let width = strings.iter().filter(|string| !is_kept(string)).map(own_width).fold(least_width, usize::max);
    let mut texts = each_text(strings.iter(), |out, string| {
        justify.write_padded(out, string, width.saturating_sub(own_width(string)));
    })?;
    texts.iter_mut().zip(strings).filter(|(_, string)| is_kept(string)).for_each(|(text, _)| *text = Str::NA);
    Ok(texts)
}

/// What `format` gives for an atomic vector, with no argument but `digits` and `justify`.
pub fn format_atomic(x: &Value, notation: Notation, justify: Justify) -> Result<Vec<Str>> {
    Style { notation, trim: false, least_decimals: 0, justify, width: 0, encode_na: true }.texts(x)
}

/// Strings for the elements of a vector, in one notation and padded to one width. Names and dimensions are kept.
///
/// Numbers get the decimals that show each to `digits` significant digits, and in fixed notation at least
/// `nsmall`. `scientific` forces a notation, or is a penalty like the `scipen` option. `trim` leaves numbers
/// unpadded, and `width` is the least width. `justify` aligns strings; a missing one stays missing unless
/// `na.encode`. The marks are those of `prettyNum`. A list gives a string for each item, and code its lines.
///
/// ```r
/// format(c(1234.5, 7), nsmall = 2, big.mark = ",")
/// #> [1] "1,234.50" "    7.00"
/// ```
#[builtin(
    r#"format(x, trim = FALSE, digits = NULL, nsmall = 0L, justify = "left", width = NULL, na.encode = TRUE, scientific = NA, big.mark = "", big.interval = 3L, small.mark = "", small.interval = 5L, decimal.mark = getOption("OutDec"), zero.print = NULL, drop0trailing = FALSE, ...)"#,
    generic
)]
fn format(
    cx: &mut Context,
    x: Value,
    trim: Result<Option<Leading<bool>>>,
    digits: Result<Option<Digits>>,
    nsmall: Result<Leading<usize>>,
    justify: Justify,
    width: Result<Option<AsInteger>>,
    encode_na: Result<Leading<bool>>,
    scientific: Value,
    #[gathers(big_mark, big_interval, small_mark, small_interval, decimal_mark, zero_print, drop0trailing)]
    marks: MarkOptions,
    _for_methods: LazyDots,
) -> Result<Value> {
    // The options are for numbers and strings, and are not read for anything else.
    match x.type_of() {
        Type::Raw => return x.coerce_bare(Type::Character, cx)?.with_attributes(x.attributes().shape()),
        Type::List if x.is_empty() => return Ok(Value::from(Vec::<Str>::new()).with_names(x.names())),
        kind if kind != Type::List && !kind.is_atomic() => return code_lines(&x).map(Value::from),
        _ => {}
    }
    let (trim, digits, Leading(nsmall), width, Leading(encode_na)) = (trim?, digits?, nsmall?, width?, encode_na?);
    if nsmall > 20 {
        return Err(Error::invalid("nsmall"));
    } else if width.as_ref().is_some_and(|width| width.0.is_na()) {
        return Err(Error::invalid("width"));
    }
    let notation = Digits::apply(digits, cx.notation());
    let items = x.as_list().filter(|_| x.type_of() == Type::List);
    let style = Style {
        notation: Notation {
            scipen: penalty(cx, &scientific)?.unwrap_or(notation.scipen),
            decimal_mark: '.',
            ..notation
        },
        trim: trim.map_or(items.is_some(), |trim| trim.0),
        least_decimals: nsmall,
        justify,
        width: field_width(width.map_or(0, |width| width.0).max(0) as usize)?,
        encode_na,
    };
    if x.type_of() == Type::Character {
        return Value::from(style.texts(&x)?).with_attributes(x.attributes().shape());
    }
    marks.check_decimal_mark(cx)?;
    let marks = marks.marks(cx, Ok(if style.trim { Preserve::Individual } else { Preserve::Common }), Ok(false))?;
    let Some(items) = items else {
        return Value::from(style.format(cx, &x, &marks)?).with_attributes(x.attributes().shape());
    };
    let texts = items.iter().map(|item| style.format_item(cx, item, &marks)).collect::<Result<Value>>()?;
    texts.with_attributes(x.attributes().filter(|name| name == NAMES))
}

/// Formats the labels of a factor.
#[builtin("format.factor(x, ...)")]
fn format_factor(cx: &mut Context, x: Value, dots: LazyDots) -> Result<Value> {
    let labels = cx.call_base("as.character", [x.clone()])?.with_attributes(x.attributes().shape())?;
    cx.call_base("format", [labels.into()].into_iter().chain(dots.0))
}

/// The `scipen` that a `scientific` argument stands for, unless it is NA.
fn penalty(cx: &mut Context, scientific: &Value) -> Result<Option<i32>> {
    if scientific.len() != 1 || !scientific.type_of().is_real() {
        bail!("invalid 'scientific' parameter");
    }
    Ok(match (scientific.type_of(), scientific.first::<Logical>()?.get()) {
        (_, None) => None,
        (Type::Logical, Some(always)) => Some(if always { -DECISIVE_SCIPEN } else { DECISIVE_SCIPEN }),
        _ => Some(scientific.first_or_warn::<i32>(cx)?).filter(|penalty| !penalty.is_na()),
    })
}

/// Puts marks into numbers, or into strings that hold them.
///
/// `big.mark` goes between groups of `big.interval` digits before the point, and `small.mark` between groups after
/// it. `decimal.mark` replaces `input.d.mark`. `zero.print` stands in for zero, within its field unless
/// `replace.zero`. `drop0trailing` drops zeros that end the decimals. When marks widen a string, `preserve.width`
/// says whether all grow alike, each gives up leading spaces, or neither. Numbers are first formatted one by one,
/// with the arguments in `...`.
///
/// ```r
/// prettyNum(c(1234567, 89), big.mark = ",")
/// #> [1] "1,234,567" "89"       
/// ```
#[builtin(
    r#"prettyNum(x, big.mark = "", big.interval = 3L, small.mark = "", small.interval = 5L, decimal.mark = getOption("OutDec"), input.d.mark = decimal.mark, preserve.width = "common", zero.print = NULL, replace.zero = FALSE, drop0trailing = FALSE, ...)"#
)]
fn pretty_num(
    cx: &mut Context,
    x: Value,
    #[gathers(big_mark, big_interval, small_mark, small_interval, decimal_mark, zero_print, drop0trailing)]
    marks: MarkOptions,
    input_decimal_mark: Option<Result<Mark>>,
    preserve: Result<Preserve>,
    replace_zero: Result<bool>,
    dots: LazyDots,
) -> Result<Value> {
    if let Some(texts) = x.as_strings() {
        let mut marks = marks.marks(cx, Ok(preserve?), replace_zero)?;
        marks.input_decimal = input_decimal_mark.transpose()?.map_or(marks.decimal.clone(), |mark| mark.text);
        if marks.are_idle() {
            return Ok(x);
        }
        return Value::from(marks.apply(texts.to_vec(), cx)?).with_attributes(x.attributes().shape());
    }
    if x.type_of().is_number() && !x.is_object() {
        marks.check_decimal_mark(cx)?;
    }
    let marks = marks.marks(cx, Ok(Preserve::None), replace_zero)?;
    let items = cx.call_base("as.list", [x])?;
    let alone = |item: &Value| {
        let arguments = [item.clone().into(), Argument::named("decimal.mark", ".")];
        let texts = cx.call_base("format", arguments.into_iter().chain(dots.iter().cloned()))?;
        texts.as_string().cloned().ok_or_else(|| Error::new("each item of 'x' must have one element"))
    };
    let texts = items.as_list().unwrap_or_default().iter().map(alone).collect::<Result<_>>()?;
    Ok(Value::from(marks.apply(texts, cx)?).with_names(items.names()))
}
