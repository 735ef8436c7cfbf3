//! Writing times as text.

use std::iter::repeat_n;

use super::calendar::{Day, MONTHS, WEEKDAYS};
use super::pattern::{Direction, Field, Item, MOST_DECIMALS, items};
use super::times::{Local, Times};
use crate::library::base::strings::{longer, recycled, tabulate};
use crate::library::prelude::*;
use crate::value::number::double_to_str;

/// How many days' texts are remembered: about 45 years. A long vector of dates has few distinct ones, and sharing a
/// string costs a tenth of making it.
const REMEMBERED_DAYS: usize = 1 << 14;

impl Times {
    /// The formats recycle, and an empty one shows as much as the times need, with up to `decimals` decimals.
    pub fn format(&self, cx: &mut Context, formats: &[Str], with_zone: bool, decimals: f64) -> Result<Value> {
        let standard = formats.iter().any(|format| format.is_empty()).then(|| self.standard_format(decimals));
        let mut patterns = Vec::with_capacity(formats.len());
        for format in formats {
            let format = standard.as_deref().filter(|_| format.is_empty()).unwrap_or(format);
            patterns.push(items(format, &Direction::Write)?);
        }
        let len = longer(self.moments.len(), formats.len());
        let is_by_day =
            len > 64 && !with_zone && matches!(&patterns[..], [only] if only.iter().all(Item::is_fixed_by_day));
        let slots = if is_by_day { len.next_power_of_two().min(REMEMBERED_DAYS) } else { 0 };
        let (mut remembered, mut out) = (vec![(i64::MIN, Str::EMPTY); slots], String::new());
        let texts = tabulate(cx, len, |at| {
            let pattern = recycled(&patterns, at);
            let at = if at < self.moments.len() { at } else { at % self.moments.len() };
            let Some(local) = self.local(at) else { return Ok(double_to_str(self.moments[at].unknown())) };
            let mut write = || {
                out.clear();
                Writer { out: &mut out, times: self, at, local, day: local.day() }.items(pattern, decimals as usize);
                if with_zone
                    && let zone = self.regime(at).abbreviation
                    && !zone.is_empty()
                {
                    out.extend([" ", zone.as_str()]);
                }
                Str::new(&out)
            };
            let Some((day, text)) = remembered.get_mut(local.days() as usize & slots.wrapping_sub(1)) else {
                return Ok(write());
            };
            if *day != local.days() {
                (*day, *text) = (local.days(), write());
            }
            Ok(text.clone())
        })?;
        let names = self.names.as_ref().map(|names| Vec::from_iter(names.iter().cycle().take(len).cloned()));
        Ok(texts.with_names(names))
    }

    fn is_midnight(&self, at: usize) -> bool {
        let moment = self.moments[at];
        moment.fraction == 0.0 && self.local(at).map_or(!moment.second.is_finite(), |local| local.since_midnight() == 0)
    }

    /// Whether any time is not midnight.
    pub fn has_clocks(&self) -> bool {
        !(0..self.moments.len()).all(|at| self.is_midnight(at))
    }

    /// As in GNU R, `most_decimals` goes into the format as it is, unless fewer are enough.
    fn standard_format(&self, most_decimals: f64) -> String {
        if !self.has_clocks() {
            return "%F".into();
        }
        let is_enough = |decimals: &usize| {
            let scale = 10_f64.powi(*decimals as i32);
            self.moments.iter().all(|moment| ((moment.fraction * scale).round() / scale - moment.fraction).abs() < 1e-6)
        };
        let decimals = (0..most_decimals as usize).find(is_enough).map_or(most_decimals, |fewer| fewer as f64);
        format!("%F %R:%OS{}", double_to_str(decimals))
    }

    /// Each time by itself: midnight as a date alone, and seconds rounded to `decimals`, which recycle.
    pub fn texts(&self, cx: &mut Context, decimals: &[i32], mark: &str) -> Result<Value> {
        let [date, full] = [items("%F", &Direction::Write)?, items("%F %R:", &Direction::Write)?];
        let mut out = String::new();
        tabulate(cx, self.moments.len(), |at| {
            let moment = self.moments[at];
            let Some(local) = self.local(at) else { return Ok(double_to_str(moment.second)) };
            out.clear();
            let mut writer = Writer { out: &mut out, times: self, at, local, day: local.day() };
            if self.is_midnight(at) {
                writer.items(&date, 0);
            } else {
                writer.items(&full, 0);
                writer.rounded_seconds(*recycled(decimals, at), mark);
            }
            Ok(Str::new(&out))
        })
    }
}

struct Writer<'a> {
    out: &'a mut String,
    times: &'a Times,
    at: usize,
    local: Local,
    day: Day,
}

impl Writer<'_> {
    fn items(&mut self, items: &[Item], default_decimals: usize) {
        for &item in items {
            match item {
                Item::Text(text) if let &[byte] = text.as_bytes() => self.out.push(byte.into()),
                Item::Text(text) => self.out.push_str(text),
                Item::Field(field) => self.field(field),
                Item::Seconds(decimals) => self.seconds(decimals.unwrap_or(default_decimals).min(MOST_DECIMALS)),
            }
        }
    }

    /// Truncated, so that a time never shows as one in the next minute.
    fn seconds(&mut self, decimals: usize) {
        let ([.., second], scale) = (self.local.clock(), 10_i64.pow(decimals as u32));
        self.number(Field::default(), second, 2, '0');
        if decimals > 0 {
            self.out.push('.');
            let scaled = ((second as f64 + self.times.moments[self.at].fraction) * scale as f64) as i64;
            self.number(Field::default(), (scaled - second * scale).min(scale - 1), decimals, '0');
        }
    }

    /// Without trailing zeros. As in GNU R, rounding can make them 60.
    fn rounded_seconds(&mut self, decimals: i32, mark: &str) {
        let ([.., second], fraction) = (self.local.clock(), self.times.moments[self.at].fraction);
        if fraction == 0.0 && decimals >= 0 {
            return self.number(Field::default(), second, 2, '0');
        }
        // Seconds have at most 15 significant digits, and at most two before the mark.
        let decimals = decimals.clamp(-3, if second < 10 { 14 } else { 13 });
        let seconds = second as f64 + fraction;
        if decimals <= 0 {
            let step = 10_f64.powi(-decimals);
            return self.number(Field::default(), ((seconds / step).round_ties_even() * step) as i64, 2, '0');
        }
        let text = format!("{seconds:0width$.decimals$}", width = decimals as usize + 3, decimals = decimals as usize);
        self.out.push_str(&text.trim_end_matches('0').trim_end_matches('.').replace('.', mark));
    }

    #[inline]
    fn field(&mut self, field: Field) {
        let (day, [hour, minute, second]) = (self.day, self.local.clock());
        let (number, width, fill) = match field.letter {
            b'Y' => (day.year(), 1, '0'),
            b'm' => (day.month() + 1, 2, '0'),
            b'd' => (day.of_month(), 2, '0'),
            b'H' => (hour, 2, '0'),
            b'M' => (minute, 2, '0'),
            b'S' => (second, 2, '0'),
            b'C' => (day.year().div_euclid(100), 2, '0'),
            b'y' => (day.year().rem_euclid(100), 2, '0'),
            b'e' => (day.of_month(), 2, ' '),
            b'j' => (day.of_year() + 1, 3, '0'),
            b'k' => (hour, 2, ' '),
            b'I' => ((hour + 11) % 12 + 1, 2, '0'),
            b'l' => ((hour + 11) % 12 + 1, 2, ' '),
            b's' => (self.times.moments[self.at].second as i64, 1, '0'),
            b'u' => ((day.of_week() + 6) % 7 + 1, 1, '0'),
            b'w' => (day.of_week(), 1, '0'),
            b'U' => ((day.of_year() + 7 - day.of_week()) / 7, 2, '0'),
            b'W' => ((day.of_year() + 7 - (day.of_week() + 6) % 7) / 7, 2, '0'),
            b'V' => (day.iso_week().1, 2, '0'),
            b'G' => (day.iso_week().0, 1, '0'),
            b'g' => (day.iso_week().0.rem_euclid(100), 2, '0'),
            b'z' => {
                let minutes = self.times.regime(self.at).offset / 60;
                self.out.push(if minutes < 0 { '-' } else { '+' });
                (minutes.abs() / 60 * 100 + minutes.abs() % 60, 4, '0')
            }
            b'A' => return self.word(field, WEEKDAYS[day.of_week() as usize]),
            b'a' => return self.word(field, &WEEKDAYS[day.of_week() as usize][..3]),
            b'B' => return self.word(field, MONTHS[day.month() as usize]),
            b'b' => return self.word(field, &MONTHS[day.month() as usize][..3]),
            b'p' => return self.word(field, if hour < 12 { "AM" } else { "PM" }),
            b'P' => return self.word(field, if hour < 12 { "am" } else { "pm" }),
            _ => return self.word(field, &self.times.regime(self.at).abbreviation),
        };
        self.number(field, number, width, fill);
    }

    #[inline]
    fn number(&mut self, field: Field, number: i64, width: usize, fill: char) {
        let (width, fill) = match (field.flag, field.width.unwrap_or(width)) {
            (None, 2) if fill == '0' && (0..100).contains(&number) => {
                self.out.push(char::from(b'0' + number as u8 / 10));
                return self.out.push(char::from(b'0' + number as u8 % 10));
            }
            (Some(b'-'), _) => (0, fill),
            (Some(b'_'), width) => (width, ' '),
            (Some(b'0'), width) => (width, '0'),
            (_, width) => (width, fill),
        };
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(number);
        self.out.extend(repeat_n(fill, width.saturating_sub(digits.len())));
        self.out.push_str(digits);
    }

    fn word(&mut self, field: Field, word: &str) {
        self.out.extend(repeat_n(' ', field.width.unwrap_or(0).saturating_sub(word.len())));
        let start = self.out.len();
        self.out.push_str(word);
        if field.flag == Some(b'^') {
            self.out[start..].make_ascii_uppercase();
        }
    }
}
