//! Colours as R writes them: names, hexadecimal codes, and places in the palette.

pub mod convert;
pub mod palettes;
pub mod perceptual;
pub mod ramps;

use std::rc::Rc;
use std::sync::LazyLock;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::prelude::*;

/// The X11 colour names, in the order of `colors()`.
static NAMES: LazyLock<IndexMap<&str, Colour, FxBuildHasher>> = LazyLock::new(|| {
    let entries = include_str!("names.txt").split_whitespace().filter_map(|entry| entry.split_once('='));
    entries.filter_map(|(name, code)| Some((name, from_code(code)?))).collect()
});

pub const LIGHT_GREY: Colour = Colour::rgb(0xD3D3D3);
pub const GREY: Colour = Colour::rgb(0xBEBEBE);

/// From 3, 4, 6 or 8 hexadecimal digits.
fn from_code(code: &str) -> Option<Colour> {
    let digits = code.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect::<Option<Vec<_>>>()?;
    let per_level = [0, 0, 0, 1, 1, 0, 2, 0, 2].get(digits.len()).copied().filter(|&count| count > 0)?;
    let mut levels = [255; 4];
    for (level, digits) in levels.iter_mut().zip(digits.chunks(per_level)) {
        *level = 16 * digits[0] + digits[per_level - 1];
    }
    Some(Colour(levels))
}

/// `#RRGGBB`, or `#RRGGBBAA`.
pub fn code(Colour(levels): Colour, with_alpha: bool) -> Str {
    crate::library::utils::colours::hexadecimal(&levels[..3 + usize::from(with_alpha)])
}

/// Its name if it has one, and otherwise its code.
pub fn name(colour: Colour) -> Str {
    match NAMES.iter().find(|(_, known)| **known == colour) {
        _ if !colour.shows() => "transparent".into(),
        Some((&name, _)) => name.into(),
        None => code(colour, colour.alpha() < 255),
    }
}

/// From intensities between 0 and 1.
pub fn from_levels(levels: [f64; 4]) -> Colour {
    Colour(levels.map(|level| (255.0 * level + 0.5) as u8))
}

/// The colours that numbers stand for.
#[derive(Clone)]
pub struct Palette {
    /// Never empty.
    pub colours: Rc<[Colour]>,
    /// Colour 0.
    pub background: Colour,
}

impl Default for Palette {
    fn default() -> Palette {
        Palette { colours: palettes::named("default").unwrap_or_else(|_| vec![GREY]).into(), background: Colour::NONE }
    }
}

impl Palette {
    fn numbered(&self, number: f64) -> Result<Colour> {
        match number.trunc() {
            _ if !number.is_finite() => Ok(Colour::NONE),
            0.0 => Ok(self.background),
            ..0.0 => bail!("numerical color values must be >= 0, found {}", number.trunc()),
            place => Ok(self.colours[(place as usize - 1) % self.colours.len()]),
        }
    }

    fn named(&self, text: &Str) -> Result<Colour> {
        if let Some(code) = text.strip_prefix('#') {
            return from_code(code).ok_or_else(|| Error::new("invalid RGB specification"));
        } else if let Ok(number) = text.parse() {
            return self.numbered(number);
        }
        match text.replace(' ', "").to_ascii_lowercase().as_str() {
            "na" | "transparent" => Ok(Colour::NONE),
            name => NAMES.get(name).copied().ok_or_else(|| Error::new(format!("invalid color name '{text}'"))),
        }
    }

    pub fn read(&self, value: &Value) -> Result<Vec<Colour>> {
        if let Some(items) = value.as_list() {
            let single = items.iter().all(|item| item.type_of().is_atomic() && item.len() == 1);
            let colours = items.iter().filter(|_| single).map(|item| Ok(self.read(item)?[0]));
            return if single { colours.collect() } else { Err(Error::new("invalid color specification")) };
        }
        let Some(texts) = value.as_strings() else {
            return value.cast::<f64>(&mut Quietly)?.iter().map(|&number| self.numbered(number)).collect();
        };
        let mut seen = FxHashMap::default();
        let colours = texts.iter().map(|text| match seen.get(text.as_str()) {
            Some(&colour) => Ok(colour),
            None => self.named(text).inspect(|&colour| _ = seen.insert(text.as_str(), colour)),
        });
        colours.collect()
    }
}
