//! Integers written in other bases: `strtoi`, and the classes `hexmode` and `octmode`.

use super::{Text, modelled_on, tabulate};
use crate::library::base::class::own_class;
use crate::library::prelude::*;
use crate::value::{Attributes, CLASS, filled, index};

/// Reads as C's `strtol` does, but nothing may follow the number.
fn parse_integer(text: &Str, base: u32) -> Option<i32> {
    let (sign, digits) = match text.get()?.as_bytes().trim_ascii_start() {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] | digits => (1, digits),
    };
    let (digits, base) = match (digits, base) {
        ([b'0', b'x' | b'X', digits @ ..], 0 | 16) => (digits, 16),
        ([b'0', ..], 0) => (digits, 8),
        (_, 0) => (digits, 10),
        _ => (digits, base),
    };
    let extend =
        |size: i32, &digit: &u8| size.checked_mul(base as i32)?.checked_add(char::from(digit).to_digit(base)? as i32);
    digits.iter().try_fold(0, extend).filter(|_| !digits.is_empty()).map(|size| sign * size)
}

/// The integers that strings spell in a `base` from 2 to 36, or NA. Base 0 reads `0x1F` and `017` as C does.
///
/// ```r
/// strtoi(c("101", "2"), base = 2)
/// #> [1]  5 NA
/// ```
#[builtin("strtoi(x, base = 0L)")]
fn strtoi(cx: &mut Context, x: Text, AsInteger(base): AsInteger) -> Result<Value> {
    let base @ (0 | 2..=36) = base as u32 else { return Err(Error::invalid("base")) };
    tabulate(cx, x.len(), |at| Ok(parse_integer(&x[at], base).unwrap_or(NA_INTEGER)))
}

/// A class of integers that print in another base.
#[derive(Clone, Copy)]
struct Radix {
    class: &'static str,
    base: u32,
    /// Its conversion in `sprintf`.
    letter: &'static str,
}

const HEXADECIMAL: Radix = Radix { class: "hexmode", base: 16, letter: "x" };
const OCTAL: Radix = Radix { class: "octmode", base: 8, letter: "o" };

impl Radix {
    fn integers(self, x: &Value) -> Result<Value> {
        let whole =
            |x: &f64| if x.is_nan() { Some(NA_INTEGER) } else { Some(*x as i32).filter(|&int| f64::from(int) == *x) };
        let integers: Option<Value> = match x.elements()? {
            Elements::Integer(_) if !x.is_factor() => Some(x.clone()),
            Elements::Double(xs) => xs.iter().map(whole).collect(),
            Elements::Character(strings) => strings.iter().map(|text| parse_integer(text, self.base)).collect(),
            _ => None,
        };
        integers.ok_or_else(|| Error::new(format!("'x' cannot be coerced to class \"{}\"", self.class)))
    }

    /// The digits of each number, padded with zeros to `widths`, or else to match the widest.
    fn spell(self, cx: &mut Context, x: &Value, widths: Option<&[Str]>) -> Result<Value> {
        let bare = x.clone().with_attributes(Attributes::default())?;
        let unknown = cx.call_base("is.na", [bare.clone()])?;
        let known = [unknown.cast::<Logical>(cx)?.iter().map(|&it| Logical::from(it == Logical::FALSE)).collect()];
        let numbers = index::subset(&bare, &known, true)?.coerce_bare(Type::Integer, cx)?;
        let mut padded = |widths: &[Str]| {
            let formats = Value::strings(widths.iter().map(|width| ["%0", width, self.letter].concat()));
            cx.call_base("sprintf", [formats, numbers.clone()]).map(Text)
        };
        let digits = match widths {
            _ if numbers.is_empty() => Text(Vec::<Str>::new().into()),
            // A letter would make another conversion of just some of the formats.
            Some(widths @ [_, _, ..]) if widths.iter().any(|width| width.contains(char::is_alphabetic)) => {
                return Err(Error::invalid("width"));
            }
            Some([]) => padded(&[Str::EMPTY])?,
            Some(widths) => padded(widths)?,
            None => {
                let digits = padded(&[Str::EMPTY])?;
                let widest = digits.iter().map(|own| own.len()).max().unwrap_or(0);
                if digits.iter().all(|own| own.len() == widest) {
                    digits
                } else {
                    padded(&[widest.to_string().into()])?
                }
            }
        };
        let mut all = Value::from(filled(Str::NA, x.len())?);
        index::assign_subset(&mut all, &known, &digits.0, cx)?;
        modelled_on(all, x, Attributes::is_shape)
    }

    /// Applies one of the functions on bits.
    fn bitwise<const N: usize>(self, cx: &mut Context, function: &str, operands: [Value; N]) -> Result<Value> {
        let integers = operands.iter().map(|operand| self.integers(operand)).collect::<Result<Vec<_>>>()?;
        cx.call_base(function, integers)?.with_class(&[self.class])
    }
}

/// Integers that print in hexadecimal, from whole numbers or from their digits.
///
/// ```r
/// as.hexmode(c(10, 255))
/// #> [1] "0a" "ff"
/// ```
#[builtin("as.hexmode(x)")]
fn as_hexmode(x: Value) -> Result<Value> {
    HEXADECIMAL.integers(&x)?.with_class(&[HEXADECIMAL.class])
}

/// Integers that print in octal, from whole numbers or from their digits.
#[builtin("as.octmode(x)")]
fn as_octmode(x: Value) -> Result<Value> {
    OCTAL.integers(&x)?.with_class(&[OCTAL.class])
}

/// Declares the methods that the two classes have alike.
macro_rules! methods {
    ($radix:ident: $digits:ident $digits_usage:literal, $print:ident $print_usage:literal,
     $and:ident $and_usage:literal, $or:ident $or_usage:literal, $not:ident $not_usage:literal) => {
        /// The digits of each number. `keepStr` keeps the names and dimensions.
        #[builtin($digits_usage)]
        fn $digits(cx: &mut Context, x: Value, keeps_shape: bool, _: SpareDots) -> Result<Value> {
            let digits = $radix.spell(cx, &x, Some(&[]))?;
            if keeps_shape { Ok(digits) } else { digits.with_attributes(Attributes::default()) }
        }

        /// Prints the numbers as `format` gives them.
        #[builtin($print_usage, invisible)]
        fn $print(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
            print_formatted(cx, $radix, &x, dots).map(|()| x)
        }

        /// The bits that are set in both numbers.
        #[builtin($and_usage)]
        fn $and(cx: &mut Context, a: Value, b: Value) -> Result<Value> {
            $radix.bitwise(cx, "bitwAnd", [a, b])
        }

        /// The bits that are set in either number.
        #[builtin($or_usage)]
        fn $or(cx: &mut Context, a: Value, b: Value) -> Result<Value> {
            $radix.bitwise(cx, "bitwOr", [a, b])
        }

        /// The bits that are not set.
        #[builtin($not_usage)]
        fn $not(cx: &mut Context, a: Value) -> Result<Value> {
            $radix.bitwise(cx, "bitwNot", [a])
        }
    };
}

methods! {
    HEXADECIMAL: hex_digits "as.character.hexmode(x, keepStr = FALSE, ...)", print_hex "print.hexmode(x, ...)",
    hex_and "`&.hexmode`(a, b)", hex_or "`|.hexmode`(a, b)", hex_not "`!.hexmode`(a)"
}
methods! {
    OCTAL: octal_digits "as.character.octmode(x, keepStr = FALSE, ...)", print_octal "print.octmode(x, ...)",
    octal_and "`&.octmode`(a, b)", octal_or "`|.octmode`(a, b)", octal_not "`!.octmode`(a)"
}

fn print_formatted(cx: &mut Context, radix: Radix, x: &Value, dots: Dots) -> Result<()> {
    if x.is_empty() {
        return cx.output(&format!("<0-length {}>\n", radix.class));
    }
    let digits = cx.call_base("format", [x.clone()])?;
    cx.call_base("print", [digits.into()].into_iter().chain(dots.0)).map(drop)
}

/// The digits of each number, padded with zeros to `width`, or else to match the widest.
#[builtin("format.hexmode(x, width = NULL, upper.case = FALSE, ...)")]
fn format_hex(cx: &mut Context, x: Value, width: Option<Text>, upper_case: bool, _: SpareDots) -> Result<Value> {
    Radix { letter: if upper_case { "X" } else { "x" }, ..HEXADECIMAL }.spell(cx, &x, width.as_deref())
}

/// The digits of each number, padded with zeros to `width`, or else to match the widest.
#[builtin("format.octmode(x, width = NULL, ...)")]
fn format_octal(cx: &mut Context, x: Value, width: Option<Text>, _: SpareDots) -> Result<Value> {
    OCTAL.spell(cx, &x, width.as_deref())
}

/// Some of the numbers, with their class.
#[builtin("`[.hexmode`(x, i)", alias = "[.octmode")]
fn subset(cx: &mut Context, x: Value, subscript: Option<Value>) -> Result<Value> {
    let classes = own_class(&x)?;
    let is_other = |class: &&Str| *class != HEXADECIMAL.class && *class != OCTAL.class;
    for class in classes.as_strings().unwrap_or_default().iter().filter(is_other) {
        if !cx.call_base("getS3method", [Value::from("["), class.clone().into(), true.into()])?.is_null() {
            bail!("a value of class “{class}” has its own method for `[`");
        }
    }
    index::subset(&x, &[subscript.unwrap_or(Value::MISSING)], true)?.with_attribute(CLASS, classes)
}

builtins![
    strtoi,
    as_hexmode,
    as_octmode,
    hex_digits,
    octal_digits,
    format_hex,
    format_octal,
    print_hex,
    print_octal,
    subset,
    hex_and,
    hex_or,
    hex_not,
    octal_and,
    octal_or,
    octal_not
];
