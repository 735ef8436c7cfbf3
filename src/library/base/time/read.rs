//! Reading times from text. Whatever follows the last item of the format is left unread.

use std::ops::RangeInclusive;

use super::calendar::{DAY, Day, MONTHS, WEEKDAYS, days, days_carried};
use super::pattern::{Direction, Field, Item, items};
use super::times::{Moment, Times};
use super::zone::Zone;
use crate::library::base::strings::{longer, recycled};
use crate::library::prelude::*;

/// A text that does not fit its format gives NA. The formats recycle.
pub fn read(cx: &mut Context, x: &Value, formats: &[Str], zone: Zone) -> Result<Times> {
    let patterns = formats.iter().map(|format| items(format, &Direction::Read)).collect::<Result<Vec<_>>>()?;
    if patterns.is_empty() {
        return Err(Error::invalid("format"));
    } else if patterns.iter().flatten().any(|item| matches!(item, Item::Field(Field { letter: b'Z', .. }))) {
        bail!("use of %Z for input is not supported");
    }
    let texts = x.cast::<Str>(cx)?;
    let len = longer(texts.len(), patterns.len());
    let mut moments = allocate(len)?;
    for at in 0..len {
        cx.poll()?;
        let text = recycled(&texts, at).get();
        let moment = text.and_then(|text| Reading::new(text, recycled(&patterns, at).as_slice())?.moment(&zone));
        moments.push(moment.unwrap_or(Moment::NA));
    }
    let names = x.names().map(|names| (0..len).map(|at| recycled(names, at).clone()).collect());
    Ok(Times::new(moments, zone, names))
}

/// The fields that a text gives.
#[derive(Default)]
struct Reading {
    year: Option<i32>,
    century: Option<i32>,
    month: Option<i32>,
    day: Option<i32>,
    day_of_year: Option<i32>,
    weekday: Option<i32>,
    /// The number of the week, and the weekday that weeks start on.
    week: Option<(i32, i32)>,
    clock: [i32; 3],
    fraction: f64,
    has_twelve_hours: bool,
    is_afternoon: bool,
    offset: Option<i32>,
    since_epoch: Option<f64>,
}

impl Reading {
    #[inline]
    fn new(text: &str, items: &[Item]) -> Option<Reading> {
        let (mut reading, mut input) = (Reading::default(), Input(text.as_bytes()));
        for item in items {
            match item {
                Item::Text(text) => input.literal(text)?,
                Item::Field(field) => reading.field(field.letter, &mut input)?,
                Item::Seconds(_) => {
                    // As in GNU R, seconds that are absent or impossible count as zero.
                    let seconds = input.decimal().filter(|&seconds| seconds < 62.0).unwrap_or(0.0);
                    (reading.clock[2], reading.fraction) = (seconds as i32, seconds - f64::from(seconds as i32));
                }
            }
        }
        Some(reading)
    }

    #[inline]
    fn field(&mut self, letter: u8, input: &mut Input) -> Option<()> {
        match letter {
            b'Y' => self.year = Some(input.number(4, 0..=9999)?),
            b'm' => self.month = Some(input.number(2, 1..=12)? - 1),
            b'd' | b'e' => self.day = Some(input.number(2, 1..=31)?),
            b'H' | b'k' => self.clock[0] = input.number(2, 0..=24)?,
            b'M' => self.clock[1] = input.number(2, 0..=59)?,
            b'S' => self.clock[2] = input.number(2, 0..=61)?,
            b'y' => self.year = Some(input.number(2, 0..=99).map(|year| year + if year < 69 { 2000 } else { 1900 })?),
            b'C' => self.century = Some(input.number(2, 0..=99)?),
            b'b' | b'B' => self.month = Some(input.name(&MONTHS)?),
            b'a' | b'A' => self.weekday = Some(input.name(&WEEKDAYS)?),
            b'u' => self.weekday = Some(input.number(1, 1..=7)? % 7),
            b'w' => self.weekday = Some(input.number(1, 0..=6)?),
            b'U' | b'W' => self.week = Some((input.number(2, 0..=53)?, (letter == b'W').into())),
            b'j' => self.day_of_year = Some(input.number(3, 1..=366)? - 1),
            b'I' | b'l' => (self.clock[0], self.has_twelve_hours) = (input.number(2, 1..=12)? % 12, true),
            b'p' | b'P' => self.is_afternoon = input.name(&["AM", "PM"])? == 1,
            b's' => self.since_epoch = Some(input.decimal()?.floor()),
            b'z' => self.offset = Some(input.offset()?),
            // As in GNU R, the ISO week and its year are read, but decide nothing.
            _ => drop(input.number(if letter == b'G' { 4 } else { 2 }, 0..=9999)?),
        }
        Some(())
    }

    /// Days since the epoch. Today supplies the larger fields that are absent.
    #[inline]
    fn days(&self, zone: &Zone) -> Option<i64> {
        let today = || Day::new(zone.today());
        let year = match (self.century, self.year) {
            (Some(century), year) => (century * 100 + year.unwrap_or(0) % 100).into(),
            (None, year) => year.map_or_else(|| today().year(), i64::from),
        };
        let in_year =
            |count: i32| Some(days_carried(year, 0, (count + 1).into())).filter(|&it| Day::new(it).year() == year);
        match (self.month, self.day, self.day_of_year, self.week.zip(self.weekday)) {
            (Some(month), Some(day), ..) => days(year, month.into(), day.into()),
            (_, _, Some(count), _) => in_year(count),
            (.., Some(((week, start), weekday))) => {
                let first_start = (7 + start - Day::new(days_carried(year, 0, 1)).of_week() as i32) % 7;
                in_year(first_start + (week - 1) * 7 + (weekday - start + 7) % 7)
            }
            (Some(_), None, ..) => None,
            (None, day, ..) => days(year, today().month(), day.map_or_else(|| today().of_month(), i64::from)),
        }
    }

    #[inline]
    fn moment(&self, zone: &Zone) -> Option<Moment> {
        if let Some(seconds) = self.since_epoch {
            return Some(Moment::new(seconds));
        }
        let [hour, minute, second] = self.clock;
        if hour == 24 && minute + second > 0 {
            return None;
        }
        let hour = hour + if self.has_twelve_hours && self.is_afternoon { 12 } else { 0 };
        let local = self.days(zone)? * DAY + i64::from(hour * 3600 + minute * 60 + second);
        let second = self.offset.map_or_else(|| zone.moment(local, false), |offset| local - i64::from(offset));
        Some(Moment { second: second as f64, fraction: self.fraction })
    }
}

struct Input<'a>(&'a [u8]);

impl Input<'_> {
    #[inline]
    fn take(&mut self, is_wanted: impl Fn(u8) -> bool) -> Option<u8> {
        let (&byte, rest) = self.0.split_first().filter(|(byte, _)| is_wanted(**byte))?;
        self.0 = rest;
        Some(byte)
    }

    /// A blank stands for any number of them.
    #[inline]
    fn literal(&mut self, text: &str) -> Option<()> {
        for wanted in text.bytes() {
            match wanted.is_ascii_whitespace() {
                true => self.0 = self.0.trim_ascii_start(),
                false => drop(self.take(|byte| byte == wanted)?),
            }
        }
        Some(())
    }

    #[inline]
    fn number(&mut self, most_digits: usize, allowed: RangeInclusive<i32>) -> Option<i32> {
        while self.take(|byte| byte == b' ').is_some() {}
        let mut digit = || self.take(|byte| byte.is_ascii_digit()).map(|byte| i32::from(byte - b'0'));
        let first = digit()?;
        let number = (1..most_digits).map_while(|_| digit()).fold(first, |number, digit| number * 10 + digit);
        allowed.contains(&number).then_some(number)
    }

    fn decimal(&mut self) -> Option<f64> {
        let text = self.0.trim_ascii_start();
        let digits = |from: usize| from + text[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let whole = digits(0);
        let (number, rest) = text.split_at(if text.get(whole) == Some(&b'.') { digits(whole + 1) } else { whole });
        self.0 = rest;
        match *number {
            [tens, units] if whole == 2 => Some(f64::from((tens - b'0') * 10 + (units - b'0'))),
            _ => str::from_utf8(number).ok()?.parse().ok(),
        }
    }

    /// The place of the name that comes next, in full or by its first three letters, in any case.
    fn name(&mut self, names: &[&str]) -> Option<i32> {
        let starts = |name: &&[u8]| self.0.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
        let (place, name) = (0..).zip(names).find_map(|(place, name)| {
            let name = name.as_bytes();
            Some((place, Some(&name[..name.len().min(3)]).filter(starts).map(|short| [name, short])?))
        })?;
        self.0 = &self.0[name.into_iter().find(starts)?.len()..];
        Some(place)
    }

    /// `Z`, `+01`, `+0130` or `+01:30`, in seconds.
    fn offset(&mut self) -> Option<i32> {
        self.0 = self.0.trim_ascii_start();
        let sign = match self.take(|byte| b"Z+-".contains(&byte))? {
            b'Z' => return Some(0),
            b'+' => 1,
            _ => -1,
        };
        let hours = self.number(2, 0..=14)?;
        self.take(|byte| byte == b':');
        let minutes = if self.0.first().is_some_and(u8::is_ascii_digit) { self.number(2, 0..=59)? } else { 0 };
        Some(sign * (hours * 3600 + minutes * 60))
    }
}
