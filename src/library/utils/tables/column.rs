//! Fields as the elements of a vector, of a declared type or of the narrowest that fits them all.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::pile::Pile;
use super::spelling::{Spelling, Spellings};
use crate::library::prelude::*;
use crate::syntax::{PlainDecimal, parse_double};
use crate::value::Convert;

/// What to do with a number that has more digits than a double holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Loss {
    Allow,
    Warn,
    Refuse,
}

pub const LOSSES: &[(&str, Loss)] =
    &[("allow.loss", Loss::Allow), ("warn.loss", Loss::Warn), ("no.loss", Loss::Refuse)];

const RECENT_STRINGS: usize = 1 << 12;
const LARGEST_INTEGER: u64 = i32::MAX as u64;
const MOST_LOSSES: usize = 50;

/// How to read fields, which the columns of a table share.
pub struct Rules {
    /// The strings that stand for NA.
    markers: Vec<Str>,
    mark: char,
    /// Whether a `PlainDecimal` is always the number that it seems.
    trusts_plain: bool,
    /// Whether a point is a decimal mark besides `mark`.
    pub allows_point: bool,
    pub loss: Loss,
    pub tries_logical: bool,
    /// Where the fields come from, for messages.
    pub line: usize,
    /// Long strings by their hash, so that repeats share their memory.
    recent: Vec<Str>,
    with_point: String,
    scratch: String,
}

impl Rules {
    pub fn new(markers: &[Str], mark: char) -> Rules {
        Rules {
            markers: markers.to_vec(),
            mark,
            trusts_plain: mark == '.' && markers.iter().all(|marker| PlainDecimal::read(marker).is_none()),
            allows_point: mark == '.',
            loss: Loss::Allow,
            tries_logical: true,
            line: 0,
            recent: Vec::new(),
            with_point: String::new(),
            scratch: String::new(),
        }
    }

    #[inline]
    fn is_missing(&self, text: &str) -> bool {
        self.markers.iter().any(|marker| marker.as_str() == text)
    }

    #[inline]
    fn string(&mut self, text: &str) -> Str {
        if text.len() < size_of::<Str>() {
            return Str::new(text);
        }
        if self.recent.is_empty() {
            self.recent.resize(RECENT_STRINGS, Str::EMPTY);
        }
        let recent = &mut self.recent[FxBuildHasher.hash_one(text) as usize % RECENT_STRINGS];
        if recent.as_str() != text {
            *recent = Str::new(text);
        }
        recent.clone()
    }

    /// The number that `text` spells, and whether it has a mark other than a point. If so, `with_point` has that one.
    #[inline]
    fn double(&mut self, text: &str) -> Option<(f64, bool)> {
        let parts = if self.mark == '.' { None } else { text.split_once(self.mark) };
        // `parse_double` would take "NAN".
        if text.starts_with("NA") || (!self.allows_point && text.contains('.')) {
            return None;
        }
        let Some((whole, fraction)) = parts else { return Some((parse_double(text.trim_ascii())?, false)) };
        self.with_point.clear();
        self.with_point.extend([whole, ".", fraction]);
        Some((parse_double(self.with_point.trim_ascii())?, true))
    }
}

#[inline]
fn integer(text: &str) -> Option<i32> {
    text.trim_ascii_start().parse().ok().filter(|&x| x != NA_INTEGER)
}

fn complex(text: &Str) -> Option<Complex64> {
    Some(Complex64::from_string(text, &mut Default::default())).filter(|z| !crate::value::number::is_na_complex(*z))
}

/// Whether the digits of a decimal number, taken as a whole one, pass 2^53.
fn loses_digits(text: &str) -> bool {
    let digits = text.bytes().take_while(|byte| !byte.is_ascii_alphabetic()).filter(u8::is_ascii_digit);
    digits.fold(0_u64, |sum, digit| sum.saturating_mul(10).saturating_add((digit - b'0').into())) > 1 << 53
}

pub struct Column {
    /// `Null` until the first field that is not missing, or if declared so, for good.
    kind: Type,
    is_declared: bool,
    /// Only one of these three has elements.
    wholes: Pile<i32>,
    doubles: Pile<f64>,
    strings: Pile<Str>,
    spellings: Spellings,
    /// How many rows are likely.
    expected: usize,
    losses: Vec<Str>,
    /// The first line and field with a point and with the other mark, where both are allowed.
    pub marks: [Option<(usize, Str)>; 2],
}

impl Column {
    /// Without a `declared` type it is guessed.
    pub fn new(declared: Option<Type>) -> Column {
        Column {
            kind: declared.unwrap_or(Type::Null),
            is_declared: declared.is_some(),
            wholes: Pile::default(),
            doubles: Pile::default(),
            strings: Pile::default(),
            spellings: Spellings::default(),
            expected: 0,
            losses: Vec::new(),
            marks: [None, None],
        }
    }

    /// Makes room for `rows` in all, which saves joining blocks at the end.
    pub fn expect(&mut self, rows: usize) {
        self.expected = rows;
        match self.kind {
            Type::Null if self.is_declared => return,
            Type::Character | Type::Complex => return self.strings.expect(rows),
            Type::Double => self.doubles.expect(rows),
            _ => self.wholes.expect(rows),
        }
        if !self.is_declared {
            self.spellings.each.expect(rows);
        }
    }

    pub fn push_missing(&mut self) -> Result<()> {
        self.push_gap(Spelling::MISSING, "")
    }

    fn push_gap(&mut self, spelling: Spelling, text: &str) -> Result<()> {
        match self.kind {
            Type::Null if self.is_declared => Ok(()),
            Type::Character | Type::Complex => self.strings.push(Str::NA),
            Type::Double => self.doubles.push(NA_REAL).and_then(|()| self.spell(spelling, text)),
            _ => self.wholes.push(NA_INTEGER).and_then(|()| self.spell(spelling, text)),
        }
    }

    #[inline]
    fn spell(&mut self, spelling: Spelling, text: &str) -> Result<()> {
        if self.is_declared { Ok(()) } else { self.spellings.push(spelling, text) }
    }

    /// Most fields are text, or plain numbers of the type that the column has already.
    #[inline]
    pub fn push(&mut self, text: &str, rules: &mut Rules) -> Result<()> {
        let number = match self.kind {
            Type::Character if !rules.is_missing(text) => return self.strings.push(rules.string(text)),
            Type::Integer | Type::Double if rules.trusts_plain => PlainDecimal::read(text),
            _ => None,
        };
        match number {
            Some(number) if self.kind == Type::Double => {
                self.doubles.push(number.value())?;
                self.spell(Spelling::of_plain(number), text)
            }
            Some(PlainDecimal { is_negative, digits: digits @ ..=LARGEST_INTEGER, places: 0 }) if text != "-0" => {
                self.wholes.push(if is_negative { -(digits as i32) } else { digits as i32 })?;
                self.spell(Spelling::WHOLE, text)
            }
            _ => self.push_any(text, rules),
        }
    }

    #[inline(never)]
    fn push_any(&mut self, text: &str, rules: &mut Rules) -> Result<()> {
        let text = if self.is_declared && self.kind != Type::Character { text.trim_ascii() } else { text };
        match self.kind {
            _ if rules.is_missing(text) => self.push_missing(),
            _ if text.trim_ascii_start().is_empty() => {
                self.push_gap(if text.is_empty() { Spelling::EMPTY } else { Spelling::ODD }, text)
            }
            _ if self.is_declared => self.push_declared(text, rules),
            Type::Null | Type::Integer if let Some(x) = integer(text) => {
                self.kind = Type::Integer;
                self.wholes.push(x)?;
                self.spellings.push(Spelling::of_integer(text), text)
            }
            Type::Null | Type::Logical if rules.tries_logical && matches!(text, "T" | "F" | "TRUE" | "FALSE") => {
                self.kind = Type::Logical;
                self.wholes.push(text.starts_with('T').into())?;
                self.spellings.push(if text.len() == 1 { Spelling::LETTER } else { Spelling::WORD }, text)
            }
            Type::Null | Type::Integer | Type::Double
                if let Some((x, has_other_mark)) = rules.double(text)
                    && !(rules.loss == Loss::Refuse && loses_digits(text)) =>
            {
                if self.kind != Type::Double {
                    self.become_double()?;
                }
                self.push_double(x, text, rules)?;
                let with_point = if has_other_mark { &rules.with_point } else { text };
                self.spellings.push(Spelling::of_double(with_point, x, has_other_mark, &mut rules.scratch), text)
            }
            _ => self.become_text(rules).and_then(|()| self.strings.push(rules.string(text))),
        }
    }

    #[inline]
    fn push_double(&mut self, x: f64, text: &str, rules: &Rules) -> Result<()> {
        if rules.loss == Loss::Warn && self.losses.len() < MOST_LOSSES && loses_digits(text) {
            self.losses.push(text.into());
        }
        if rules.allows_point && rules.mark != '.' {
            for (first, mark) in self.marks.iter_mut().zip(['.', rules.mark]) {
                if first.is_none() && text.contains(mark) {
                    *first = Some((rules.line, text.into()));
                }
            }
        }
        self.doubles.push(x)
    }

    fn push_declared(&mut self, text: &str, rules: &mut Rules) -> Result<()> {
        let truth = || Logical::from_string(&text.into(), &mut Default::default()).get();
        let wanted = match self.kind {
            Type::Null => return Ok(()),
            Type::Double if let Some((x, _)) = rules.double(text) => return self.push_double(x, text, rules),
            Type::Integer if let Some(x) = integer(text) => return self.wholes.push(x),
            Type::Logical if let Some(x) = truth() => return self.wholes.push(x.into()),
            Type::Raw if let Ok(x) = u8::from_str_radix(text, 16) => return self.wholes.push(x.into()),
            Type::Complex if complex(&text.into()).is_some() => return self.strings.push(text.into()),
            Type::Double => "a real".into(),
            Type::Integer => "an integer".into(),
            kind => format!("a {kind}"),
        };
        Err(Error::new(format!("scan() expected '{wanted}', got '{text}'"))
            .hint(format!("that is on line {}", rules.line)))
    }

    #[cold]
    fn become_double(&mut self) -> Result<()> {
        self.kind = Type::Double;
        self.expect(self.expected);
        std::mem::take(&mut self.wholes)
            .drain()
            .try_for_each(|x| self.doubles.push(f64::from_integer(x, &mut Default::default())))
    }

    #[cold]
    fn become_text(&mut self, rules: &Rules) -> Result<()> {
        let text = Column { kind: Type::Character, ..Column::new(None) };
        let Column { wholes, doubles, spellings, expected, .. } = std::mem::replace(self, text);
        self.expect(expected);
        spellings.restore(wholes.drain().map(f64::from).chain(doubles.drain()), rules.mark, &mut self.strings)
    }

    pub fn finish(self, sink: &mut dyn Warn) -> Result<Value> {
        for text in &self.losses {
            sink.warn(&format!("accuracy loss in conversion from \"{text}\" to numeric"))?;
        }
        let is_complex = |strings: &[Str]| {
            strings.iter().all(|text| text.is_na() || text.trim_ascii().is_empty() || complex(text).is_some())
                && strings.iter().any(|text| text.trim_ascii().ends_with('i'))
        };
        let (wholes, strings) = (self.wholes.into_vec()?, self.strings.into_vec()?);
        match self.kind {
            Type::Null if self.is_declared => Ok(Value::NULL),
            Type::Null | Type::Logical => Ok(bytemuck::cast_vec::<i32, Logical>(wholes).into()),
            Type::Integer => Ok(wholes.into()),
            Type::Double => self.doubles.into_vec().map(Value::from),
            Type::Raw => Value::from(wholes).coerce(Type::Raw, &mut Quietly),
            Type::Character if self.is_declared || !is_complex(&strings) => Ok(strings.into()),
            _ => Value::from(strings).coerce(Type::Complex, &mut Quietly),
        }
    }
}
