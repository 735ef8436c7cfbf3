//! The `%` formats of `strftime` and `strptime`, split into items once for a whole vector.
//!
//! jiff has such formats too, but they differ from R's in many details (`%OS`, trailing text, years without
//! padding), and it reads the format again for each element.

use std::iter::repeat_n;

use crate::library::prelude::*;

const WIDEST: usize = 1000;
pub const MOST_DECIMALS: usize = 6;

#[derive(Clone, Copy)]
pub enum Item<'a> {
    Text(&'a str),
    Field(Field),
    /// `%OS`, with the number of decimals if it is given.
    Seconds(Option<usize>),
}

#[derive(Clone, Copy, Default)]
pub struct Field {
    pub letter: u8,
    /// One of `-`, `_`, `0` and `^`, as in the GNU C library.
    pub flag: Option<u8>,
    pub width: Option<usize>,
}

/// What differs between writing and reading: the date of `%x`.
pub enum Direction {
    Write,
    Read,
}

pub fn items<'a>(format: &'a str, direction: &Direction) -> Result<Vec<Item<'a>>> {
    let (mut items, mut rest) = (Vec::with_capacity(12), format);
    while let Some(start) = rest.find('%') {
        items.extend((start > 0).then(|| Item::Text(&rest[..start])));
        let (whole, mut spec) = (&rest[start..], &rest[start + 1..]);
        let flag = spec.bytes().next().filter(|flag| b"-_0^".contains(flag));
        spec = &spec[usize::from(flag.is_some())..];
        let (width, spec) = spec.split_at(spec.bytes().take_while(u8::is_ascii_digit).count());
        let width = (!width.is_empty()).then(|| width.parse().unwrap_or(usize::MAX));
        if width > Some(WIDEST) {
            bail!("a field of a time format is at most {WIDEST} characters wide");
        }
        if let Some(after) = spec.strip_prefix("OS") {
            let decimals = after.chars().next().and_then(|digit| digit.to_digit(10));
            items.push(Item::Seconds(decimals.map(|decimals| MOST_DECIMALS.min(decimals as usize))));
            rest = &after[usize::from(decimals.is_some())..];
            continue;
        }
        // These ask for a locale's own eras and digits, and English has none.
        let mut letters = spec.strip_prefix(['E', 'O']).unwrap_or(spec).chars();
        let letter = letters.next().unwrap_or_default();
        rest = letters.as_str();
        match shorthand(letter, direction) {
            Some(expansion) => items.extend(self::items(expansion, direction)?),
            None if letter == '%' => items.push(Item::Text("%")),
            None if "aAbBCdegGHIjklmMpPsSuUVwWyYzZ".contains(letter) => {
                items.push(Item::Field(Field { letter: letter as u8, flag, width }));
            }
            None => {
                let unknown = &whole[..whole.len() - rest.len()];
                let fill = Item::Text(if flag == Some(b'0') { "0" } else { " " });
                items.extend(repeat_n(fill, width.unwrap_or(0).saturating_sub(unknown.len())));
                items.push(Item::Text(unknown));
            }
        }
    }
    items.extend((!rest.is_empty()).then_some(Item::Text(rest)));
    Ok(items)
}

fn shorthand(letter: char, direction: &Direction) -> Option<&'static str> {
    Some(match (letter, direction) {
        ('c', _) => "%a %b %e %H:%M:%S %Y",
        ('x', Direction::Read) => "%y/%m/%d",
        ('D' | 'x', _) => "%m/%d/%y",
        ('F', _) => "%Y-%m-%d",
        ('h', _) => "%b",
        ('n', _) => "\n",
        ('r', _) => "%I:%M:%S %p",
        ('R', _) => "%H:%M",
        ('t', _) => "\t",
        ('T' | 'X', _) => "%H:%M:%S",
        _ => return None,
    })
}

impl Item<'_> {
    pub fn is_fixed_by_day(&self) -> bool {
        match self {
            Item::Text(_) => true,
            Item::Field(field) => !b"HIklMpPsSzZ".contains(&field.letter),
            Item::Seconds(_) => false,
        }
    }
}
