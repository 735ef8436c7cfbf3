//! The graphical parameters that are plain settings. Those that place the plot are in `layout` and `scale`.

use vecr_plot::{Cap, Family, Font, Join};

use super::style::{Dashes, symbol_codes};
use crate::library::choice::choose;
use crate::library::graphics::colour::{self, Palette};
use crate::library::graphics::prelude::*;

/// The type of a parameter.
trait Setting: Sized {
    /// `value` is not empty. Gives `None` if it is not valid.
    fn read(value: &Value, palette: &Palette) -> Result<Option<Self>>;
    fn value(&self) -> Value;
}

macro_rules! settings {
    ($($type:ty: |$given:ident, $palette:pat_param| $read:expr, |$own:ident| $value:expr;)*) => {$(
        impl Setting for $type {
            fn read($given: &Value, $palette: &Palette) -> Result<Option<Self>> {
                Ok($read)
            }

            fn value(&self) -> Value {
                let $own = *self;
                $value.into()
            }
        }
    )*};
}

const CAPS: [(&str, Cap); 3] = [("round", Cap::Round), ("butt", Cap::Butt), ("square", Cap::Square)];
const JOINS: [(&str, Join); 3] = [("round", Join::Round), ("mitre", Join::Mitre), ("bevel", Join::Bevel)];

/// The choice with this name, or with this number from 0.
fn chosen<T: Copy>(value: &Value, choices: &[(&str, T)]) -> Result<Option<T>> {
    let numbered = choices.get(value.first::<i32>()? as usize).map(|choice| choice.1);
    Ok(numbered.or_else(|| choose(value, choices).ok()))
}

fn finite(value: &Value) -> Result<Option<f64>> {
    Ok(Some(value.first::<f64>()?).filter(|number| number.is_finite()))
}

/// An integer that may be negative.
#[derive(Clone, Copy)]
pub struct Signed(i32);

/// A value of `pch`.
#[derive(Clone, Copy)]
pub struct SymbolCode(pub i32);

impl SymbolCode {
    fn spelled(self) -> Value {
        match char::from_u32(self.0 as u32) {
            Some(letter @ ' '..) => Str::from(letter.to_string()).into(),
            _ => self.0.into(),
        }
    }
}

/// A value of `family`. Any that is not known is the sans-serif one.
#[derive(Clone, Copy)]
pub struct FamilyName(&'static str, Family);

const FAMILIES: [FamilyName; 7] = [
    FamilyName("", Family::Sans),
    FamilyName("sans", Family::Sans),
    FamilyName("serif", Family::Serif),
    FamilyName("Times", Family::Serif),
    FamilyName("Times New Roman", Family::Serif),
    FamilyName("mono", Family::Mono),
    FamilyName("Courier", Family::Mono),
];

pub fn family(name: &str) -> FamilyName {
    FAMILIES.into_iter().find(|family| family.0 == name).unwrap_or(FAMILIES[1])
}

settings! {
    f64: |given, _| finite(given)?, |own| own;
    Option<f64>: |given, _| Some(finite(given)?), |own| own.unwrap_or(NA_REAL);
    i32: |given, _| Some(given.first()?).filter(|&number| number >= 0), |own| own;
    Signed: |given, _| Some(Signed(given.first()?)), |own| own.0;
    bool: |given, _| given.first::<Logical>()?.get(), |own| own;
    Logical: |given, _| Some(given.first()?), |own| own;
    char: |given, _| given.as_string().and_then(|text| text.chars().next()), |own| Str::from(own.to_string());
    [f64; 3]: |given, _| (*given.cast::<f64>(&mut Quietly)?).try_into().ok(), |own| own.to_vec();
    [i32; 3]: |given, _| (*given.cast::<i32>(&mut Quietly)?).try_into().ok(), |own| own.to_vec();
    Colour: |given, palette| palette.read(given)?.first().copied(), |own| colour::name(own);
    Dashes: |given, _| Dashes::read(given)?.first().copied(), |own| own.name();
    SymbolCode: |given, _| symbol_codes(given)?.first().copied().map(SymbolCode), |own| own.spelled();
    Cap: |given, _| chosen(given, &CAPS)?, |own| CAPS[own as usize].0;
    Join: |given, _| chosen(given, &JOINS)?, |own| JOINS[own as usize].0;
    FamilyName: |given, _| given.as_string().map(|name| family(name)), |own| own.0;
}

pub fn invalid(name: &str) -> Error {
    Error::new(format!("invalid value specified for graphical parameter \"{name}\""))
}

macro_rules! parameters {
    ($($name:literal $field:ident: $type:ty = $default:expr, $(if $valid:expr,)?)*) => {
        #[derive(Clone, Copy)]
        pub struct Par {
            $(pub $field: $type,)*
        }

        impl Par {
            pub const DEFAULT: Par = Par { $($field: $default,)* };
            pub const NAMES: &[&str] = &[$($name),*];

            pub fn get(&self, name: &str) -> Option<Value> {
                match name {
                    $($name => Some(self.$field.value()),)*
                    _ => None,
                }
            }

            /// Gives false if there is no such parameter.
            pub fn set(&mut self, name: &str, value: &Value, palette: &Palette) -> Result<bool> {
                match name {
                    $($name if !value.is_empty() => {
                        let setting = <$type as Setting>::read(value, palette)?$(.filter($valid))?;
                        self.$field = setting.ok_or_else(|| invalid(name))?;
                    })*
                    _ if Par::NAMES.contains(&name) => bail!("graphical parameter \"{name}\" has the wrong length"),
                    _ => return Ok(false),
                }
                Ok(true)
            }
        }
    };
}

fn is_positive(number: &f64) -> bool {
    *number > 0.0
}

fn one_of(letters: &str) -> impl Fn(&char) -> bool {
    |letter| letters.contains(*letter)
}

parameters! {
    "adj" adj: f64 = 0.5, if |adj| (0.0..=1.0).contains(adj),
    "ann" ann: bool = true,
    "ask" ask: bool = false,
    "bg" bg: Colour = Colour::NONE,
    "bty" bty: char = 'o', if one_of("oOlL7cC[]uUn"),
    "cex" cex: f64 = 1.0, if is_positive,
    "cex.axis" cex_axis: f64 = 1.0, if is_positive,
    "cex.lab" cex_lab: f64 = 1.0, if is_positive,
    "cex.main" cex_main: f64 = 1.2, if is_positive,
    "cex.sub" cex_sub: f64 = 1.0, if is_positive,
    "col" col: Colour = Colour::BLACK,
    "col.axis" col_axis: Colour = Colour::BLACK,
    "col.lab" col_lab: Colour = Colour::BLACK,
    "col.main" col_main: Colour = Colour::BLACK,
    "col.sub" col_sub: Colour = Colour::BLACK,
    "crt" crt: f64 = 0.0,
    "err" err: Signed = Signed(0),
    "family" family: FamilyName = FAMILIES[0],
    "fg" fg: Colour = Colour::BLACK,
    "font" font: i32 = 1,
    "font.axis" font_axis: i32 = 1,
    "font.lab" font_lab: i32 = 1,
    "font.main" font_main: i32 = 2,
    "font.sub" font_sub: i32 = 1,
    "lab" lab: [i32; 3] = [5, 5, 7], if |counts| counts[..2].iter().all(|count| (1..=10_000).contains(count)),
    "las" las: i32 = 0, if |las| *las <= 3,
    "lend" lend: Cap = Cap::Round,
    "lheight" lheight: f64 = 1.0, if is_positive,
    "ljoin" ljoin: Join = Join::Round,
    "lmitre" lmitre: f64 = 10.0, if |limit| *limit >= 1.0,
    "lty" lty: Dashes = Dashes::SOLID,
    "lwd" lwd: f64 = 1.0,
    "mex" mex: f64 = 1.0, if is_positive,
    "mgp" mgp: [f64; 3] = [3.0, 1.0, 0.0],
    "mkh" mkh: f64 = 0.001,
    "new" new: bool = false,
    "pch" pch: SymbolCode = SymbolCode(1),
    "ps" ps: i32 = 12,
    "pty" pty: char = 'm', if one_of("ms"),
    "smo" smo: f64 = 1.0,
    "srt" srt: f64 = 0.0,
    "tck" tck: Option<f64> = None,
    "tcl" tcl: Option<f64> = Some(-0.5),
    "xaxs" xaxs: char = 'r', if one_of("ri"),
    "xaxt" xaxt: char = 's', if one_of("sltn"),
    "xpd" xpd: Logical = Logical::FALSE,
    "yaxs" yaxs: char = 'r', if one_of("ri"),
    "yaxt" yaxt: char = 's', if one_of("sltn"),
    "ylbias" ylbias: f64 = 0.2,
}

/// The width of `lwd = 1`: a 96th of an inch.
pub const LINE_WIDTH: f64 = 0.75;

impl Par {
    pub fn pen(&self, colour: Colour, lwd: f64, dashes: Dashes) -> Pen {
        let pen = Pen { cap: self.lend, join: self.ljoin, mitre: self.lmitre as f32, ..Pen::new(colour, 0.0) };
        // As in GNU R, a width of 0 is the finest line.
        dashes.apply(Pen { width: (LINE_WIDTH * if lwd == 0.0 { 0.25 } else { lwd }) as f32, ..pen })
    }

    /// The font numbered `face`, at `cex` times the size of ordinary text.
    pub fn font(&self, cex: f64, face: i32) -> Font {
        let size = f64::from(self.ps) * self.cex * cex;
        Font { family: self.family.1, bold: matches!(face, 2 | 4), italic: matches!(face, 3 | 4), size }
    }
}
