//! Sets of colours: the palette that numbers refer to, and the classic scales.

use super::convert::{codes, from_hsv, grey_codes};
use super::{Palette, code, name};
use crate::library::graphics::prelude::*;

pub const R4: &[u32] = &[0x000000, 0xDF536B, 0x61D04F, 0x2297E6, 0x28E2E5, 0xCD0BBC, 0xF5C710, 0x9E9E9E];

const NAMED: &[(&str, &[u32])] = &[
    ("default", R4),
    ("R4", R4),
    ("R3", &[0x000000, 0xFF0000, 0x00CD00, 0x0000FF, 0x00FFFF, 0xFF00FF, 0xFFFF00, 0xBEBEBE]),
    ("Okabe-Ito", &[0x000000, 0xE69F00, 0x56B4E9, 0x009E73, 0xF0E442, 0x0072B2, 0xD55E00, 0xCC79A7, 0x999999]),
    ("Set 1", &[0xE41A1C, 0x377EB8, 0x4DAF4A, 0x984EA3, 0xFF7F00, 0xFFFF33, 0xA65628, 0xF781BF, 0x999999]),
    ("Set 2", &[0x66C2A5, 0xFC8D62, 0x8DA0CB, 0xE78AC3, 0xA6D854, 0xFFD92F, 0xE5C494, 0xB3B3B3]),
    ("Dark 2", &[0x1B9E77, 0xD95F02, 0x7570B3, 0xE7298A, 0x66A61E, 0xE6AB02, 0xA6761D, 0x666666]),
];

/// The entry that `given` names or starts to name, whatever its case, spaces and punctuation.
pub fn find<'a, T>(given: &str, entries: impl Iterator<Item = (&'a str, T)> + Clone) -> Option<T> {
    let plain = |name: &str| String::from_iter(name.chars().filter(char::is_ascii_alphanumeric)).to_ascii_lowercase();
    let mut starting = entries.clone().filter(|(name, _)| plain(name).starts_with(&plain(given)));
    let only = starting.next().filter(|_| starting.next().is_none());
    entries.into_iter().find(|(name, _)| plain(name) == plain(given)).or(only).map(|(_, entry)| entry)
}

fn named(name: &str) -> Result<Vec<Colour>> {
    let Some(codes) = find(name, NAMED.iter().copied()) else { bail!("unknown palette (need >= 2 colors)") };
    Ok(codes.iter().map(|&code| Colour::rgb(code)).collect())
}

/// Gives the colours that numbers stand for, and sets them to `value`: some colours, or a name such as `"default"`.
#[builtin("palette(value)", transparent)]
fn palette(cx: &mut Context, value: Option<Value>) -> Result<Value> {
    let palette = cx.state::<Palette>();
    let before = palette.colours.iter().copied().map(name).collect();
    match &value {
        Some(value) if let Some(name) = value.as_string() => palette.colours = named(name)?.into(),
        Some(value) if value.len() > 1 => palette.colours = palette.read(value)?.into(),
        _ => {}
    }
    cx.visible = value.is_none();
    Ok(before)
}

/// The first `n` colours of a named palette.
#[builtin("palette.colors(n = NULL, palette = 'Okabe-Ito', alpha, recycle = FALSE, names = FALSE)")]
fn palette_colors(
    cx: &mut Context,
    n: Option<usize>,
    name: Str,
    alpha: Option<f64>,
    recycle: bool,
    _: Unsupported,
) -> Result<Value> {
    let colours = named(&name)?;
    let mut count = n.unwrap_or(colours.len());
    if count > colours.len() && !recycle {
        count = colours.len();
        cx.warn(&format!("'n' set to {count}, the maximum available for {name} palette"))?;
    }
    crate::library::base::strings::tabulate(cx, count, |at| {
        let Colour([red, green, blue, _]) = colours[at % colours.len()];
        Ok(code(Colour([red, green, blue, (255.0 * alpha.unwrap_or(1.0) + 0.5) as u8]), alpha.is_some()))
    })
}

/// `count` colours evenly spaced between two, each given by three components.
type Stretch = (usize, [f64; 3], [f64; 3]);

pub fn reversed(cx: &mut Context, colours: Value, is_reversed: bool) -> Result<Value> {
    if is_reversed { cx.call_base("rev", [colours]) } else { Ok(colours) }
}

/// The colours along stretches of hue, saturation and value, of which the last `overlap` start where one ended.
fn scale(cx: &mut Context, stretches: &[Stretch], overlap: usize, alpha: Option<Value>, rev: bool) -> Result<Value> {
    let mut parts = [(); 3].map(|()| Vec::new());
    for (at, (count, from, to)) in stretches.iter().enumerate() {
        let skipped = usize::from(at + overlap >= stretches.len());
        for (component, part) in parts.iter_mut().enumerate() {
            part.extend(grid(from[component], to[component], *count)?.into_iter().skip(skipped));
        }
    }
    let make = |[hue, saturation, value]: [f64; 3]| from_hsv([hue % 1.0, saturation, value]).map(Some);
    let colours = codes(cx, parts.map(Value::from).each_ref(), alpha.as_ref(), make)?;
    reversed(cx, colours, rev)
}

/// `n` hues around the colour wheel.
///
/// ```r
/// rainbow(3)
/// #> [1] "#FF0000" "#00FF00" "#0000FF"
/// ```
#[builtin("rainbow(n, s = 1, v = 1, start = 0, end = max(1, n - 1) / n, alpha, rev = FALSE)")]
fn rainbow(
    cx: &mut Context,
    n: usize,
    s: f64,
    v: f64,
    start: f64,
    end: Option<f64>,
    alpha: Option<Value>,
    rev: bool,
) -> Result<Value> {
    let end = end.unwrap_or((n as f64 - 1.0).max(1.0) / n.max(1) as f64);
    if start == end || ![start, end].iter().all(|hue| (0.0..=1.0).contains(hue)) {
        bail!("'start' and 'end' must be distinct and in [0, 1].");
    }
    scale(cx, &[(n, [start, s, v], [end + f64::from(start > end), s, v])], 0, alpha, rev)
}

/// `n` colours from red through yellow to nearly white.
#[builtin("heat.colors(n, alpha, rev = FALSE)")]
fn heat_colors(cx: &mut Context, n: usize, alpha: Option<Value>, rev: bool) -> Result<Value> {
    let (yellow, palest) = (1.0 / 6.0, 0.5 / (n / 4) as f64);
    let hot = (n - n / 4, [0.0, 1.0, 1.0], [yellow, 1.0, 1.0]);
    scale(cx, &[hot, (n / 4, [yellow, 1.0 - palest, 1.0], [yellow, palest, 1.0])], 0, alpha, rev)
}

/// `n` colours from green through sand to nearly white.
#[builtin("terrain.colors(n, alpha, rev = FALSE)")]
fn terrain_colors(cx: &mut Context, n: usize, alpha: Option<Value>, rev: bool) -> Result<Value> {
    let sand = [2.0 / 12.0, 1.0, 0.9];
    scale(cx, &[(n / 2, [4.0 / 12.0, 1.0, 0.65], sand), (n - n / 2 + 1, sand, [0.0, 0.0, 0.95])], 1, alpha, rev)
}

/// `n` colours from blue through green to sand.
#[builtin("topo.colors(n, alpha, rev = FALSE)")]
fn topo_colors(cx: &mut Context, n: usize, alpha: Option<Value>, rev: bool) -> Result<Value> {
    let (third, hue) = (n / 3, |sixtieths: f64| [sixtieths / 60.0, 1.0, 1.0]);
    let stretches =
        [(n - 2 * third, hue(43.0), hue(31.0)), (third, hue(23.0), hue(11.0)), (third, hue(10.0), [0.1, 0.3, 1.0])];
    scale(cx, &stretches, 0, alpha, rev)
}

/// `n` colours from cyan through white to magenta.
#[builtin("cm.colors(n, alpha, rev = FALSE)")]
fn cm_colors(cx: &mut Context, n: usize, alpha: Option<Value>, rev: bool) -> Result<Value> {
    let (palest, magenta) = (if n.is_multiple_of(2) { 1.0 / n as f64 } else { 0.0 }, 10.0 / 12.0);
    let stretches =
        [(n - n / 2, [0.5, 0.5, 1.0], [0.5, palest, 1.0]), (n / 2 + 1, [magenta, 0.0, 1.0], [magenta, 0.5, 1.0])];
    scale(cx, &stretches, 1, alpha, rev)
}

/// `n` greys, evenly spaced in brightness.
#[builtin("gray.colors(n, start = 0.3, end = 0.9, gamma = 2.2, alpha, rev = FALSE)", alias = "grey.colors")]
fn gray_colors(
    cx: &mut Context,
    n: usize,
    start: f64,
    end: f64,
    gamma: f64,
    alpha: Option<Value>,
    rev: bool,
) -> Result<Value> {
    let levels = grid(start.powf(gamma), end.powf(gamma), n)?.into_iter().map(|light| light.powf(1.0 / gamma));
    let colours = grey_codes(cx, &levels.collect(), alpha.as_ref())?;
    reversed(cx, colours, rev)
}

builtins![palette, palette_colors, rainbow, heat_colors, terrain_colors, topo_colors, cm_colors, gray_colors];
