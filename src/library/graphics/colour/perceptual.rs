//! Colours by hue, chroma and luminance (polar CIELUV), and the palettes that are paths through that space
//! (Zeileis and others, "colorspace", Journal of Statistical Software, 2020).

use super::convert::codes;
use super::palettes::{find, reversed};
use crate::library::graphics::prelude::*;

/// A line for each palette: its name, and after each `;` an `Arm`. They were fitted to the colours that GNU R gives.
const PALETTES: &str = include_str!("palettes.txt");

/// In sRGB under D65. Outside its range a colour moves inside if `fixes`, and is otherwise `None`.
fn from_hcl([hue, chroma, luminance]: [f64; 3], fixes: bool) -> Result<Option<[f64; 3]>> {
    const TO_RGB: [[f64; 3]; 3] =
        [[3.240479, -1.537150, -0.498535], [-0.969256, 1.875992, 0.041556], [0.055648, -0.204043, 1.057311]];
    let [hue, chroma] = [hue, chroma].map(|part| if part.is_finite() { part } else { 0.0 });
    match luminance {
        _ if !luminance.is_finite() => return Ok(None),
        _ if chroma < 0.0 || !(0.0..=100.0).contains(&luminance) => bail!("invalid hcl color"),
        0.0 => return Ok(Some([0.0; 3])),
        _ => {}
    }
    let (sin, cos) = hue.to_radians().sin_cos();
    let y = if luminance > 8.0 { ((luminance + 16.0) / 116.0).powi(3) } else { luminance / 903.3 };
    let (u, v) = (chroma * cos / (13.0 * luminance) + 0.1978398, chroma * sin / (13.0 * luminance) + 0.4683363);
    let (x, z) = (y * 9.0 * u / (4.0 * v), y * (12.0 - 3.0 * u - 20.0 * v) / (4.0 * v));
    let encoded = |light: f64| if light > 0.00304 { 1.055 * light.powf(1.0 / 2.4) - 0.055 } else { 12.92 * light };
    let levels = TO_RGB.map(|[a, b, c]| encoded(a * x + b * y + c * z));
    Ok(Some(levels)
        .filter(|_| fixes || levels.iter().all(|level| (0.0..256.0).contains(&(255.0 * level + 0.5).trunc()))))
}

/// Colours from hue in degrees, chroma, and luminance up to 100.
///
/// ```r
/// hcl(120, 100, 90)
/// #> [1] "#94FB64"
/// ```
#[builtin("hcl(h = 0, c = 35, l = 85, alpha, fixup = TRUE)")]
fn hcl(cx: &mut Context, h: Value, c: Value, l: Value, alpha: Option<Value>, fixup: bool) -> Result<Value> {
    codes(cx, [&h, &c, &l], alpha.as_ref(), |parts| from_hcl(parts, fixup))
}

/// A path from its inner end, the first of each pair, to its outer end.
struct Arm {
    /// With an inner hue of NaN, the palette goes once around the circle.
    hue: [f64; 2],
    chroma: [f64; 2],
    luminance: [f64; 2],
    /// How chroma and luminance bend.
    powers: [f64; 2],
    /// The chroma on the way, if it peaks there.
    peak: Option<f64>,
}

impl Arm {
    fn parse(text: &str) -> Option<Arm> {
        let numbers = text.split_whitespace().map(|number| number.parse().ok()).collect::<Option<Vec<f64>>>()?;
        let (&[hue, chroma, luminance, powers], peak) = numbers.as_chunks() else { return None };
        Some(Arm { hue, chroma, luminance, powers, peak: peak.first().copied() })
    }

    fn at(&self, place: f64, count: usize) -> [f64; 3] {
        let between = |[inner, outer]: [f64; 2], share: f64| inner - (inner - outer) * share;
        let ([inner, outer], share) = (self.chroma, place.powf(self.powers[0]));
        let chroma = match self.peak.map(|peak| (peak, (peak - inner) / (2.0 * peak - inner - outer))) {
            Some((peak, turn)) if share <= turn => between([inner, peak], share / turn),
            Some((peak, turn)) => between([peak, outer], (share - turn) / (1.0 - turn)),
            None => between(self.chroma, share),
        };
        let around = self.hue[1] + 360.0 * (count as f64 - 1.0) / count as f64;
        let hue = between([if self.hue[0].is_nan() { around } else { self.hue[0] }, self.hue[1]], place);
        [hue, chroma, between(self.luminance, place.powf(self.powers[1]))]
    }
}

fn palettes() -> impl Iterator<Item = (&'static str, &'static str)> + Clone {
    PALETTES.lines().filter_map(|line| line.split_once(';'))
}

pub fn hcl_palette(
    cx: &mut Context,
    count: usize,
    name: &str,
    alpha: Option<Value>,
    rev: bool,
    fixup: bool,
) -> Result<Value> {
    let Some(arms) = find(name, palettes()) else { bail!("'palette' does not match any given palette") };
    let arms = Vec::from_iter(arms.split(';').filter_map(Arm::parse));
    let places = grid(if count == 1 && arms.len() == 2 { 0.0 } else { 1.0 }, 1.0 - arms.len() as f64, count)?;
    let make = |[place]: [f64; 1]| from_hcl(arms[usize::from(place < 0.0)].at(place.abs(), count), fixup);
    let colours = codes(cx, [&places.into()], alpha.as_ref(), make)?;
    reversed(cx, colours, rev)
}

/// `n` colours of a palette whose steps look even. `hcl.pals()` gives the names.
///
/// ```r
/// hcl.colors(3)
/// #> [1] "#4B0055" "#009B95" "#FDE333"
/// ```
#[builtin("hcl.colors(n, palette = 'viridis', alpha = NULL, rev = FALSE, fixup = TRUE)")]
fn hcl_colors(cx: &mut Context, n: usize, palette: Str, alpha: Option<Value>, rev: bool, fixup: bool) -> Result<Value> {
    hcl_palette(cx, n, &palette, alpha, rev, fixup)
}

/// The names of the palettes of `hcl.colors`: all, or the `"qualitative"`, `"sequential"`, `"diverging"` or
/// `"divergingx"` ones.
#[builtin("hcl.pals(type = NULL)")]
fn hcl_pals(kind: Option<Value>) -> Result<Value> {
    let lines =
        [("qualitative", (0, 9)), ("sequential", (9, 79)), ("diverging", (79, 97)), ("divergingx", (97, usize::MAX))];
    let (start, end) = kind.map_or(Ok((0, usize::MAX)), |kind| crate::library::choice::choose(&kind, &lines))?;
    Ok(Value::strings(palettes().take(end).skip(start).map(|(name, _)| name)))
}

builtins![hcl, hcl_colors, hcl_pals];
