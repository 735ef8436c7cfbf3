//! Sets of colours: the palette that numbers refer to, and the classic scales.

use super::convert::{codes, from_hsv, grey_codes};
use super::{Palette, code, from_code, name};
use crate::library::graphics::prelude::*;

/// Those from Accent to Set 3 are Cynthia Brewer's (ColorBrewer), and the last two Tableau's.
const NAMED: &[(&str, &str)] = &[
    ("R3", "000000 FF0000 00CD00 0000FF 00FFFF FF00FF FFFF00 BEBEBE"),
    ("R4", "000000 DF536B 61D04F 2297E6 28E2E5 CD0BBC F5C710 9E9E9E"),
    ("ggplot2", "000000 F8766D 00BA38 619CFF 00BFC4 F564E3 B79F00 9E9E9E"),
    ("Okabe-Ito", "000000 E69F00 56B4E9 009E73 F0E442 0072B2 D55E00 CC79A7 999999"),
    ("Accent", "7FC97F BEAED4 FDC086 FFFF99 386CB0 F0027F BF5B17 666666"),
    ("Dark 2", "1B9E77 D95F02 7570B3 E7298A 66A61E E6AB02 A6761D 666666"),
    ("Paired", "A6CEE3 1F78B4 B2DF8A 33A02C FB9A99 E31A1C FDBF6F FF7F00 CAB2D6 6A3D9A FFFF99 B15928"),
    ("Pastel 1", "FBB4AE B3CDE3 CCEBC5 DECBE4 FED9A6 FFFFCC E5D8BD FDDAEC F2F2F2"),
    ("Pastel 2", "B3E2CD FDCDAC CBD5E8 F4CAE4 E6F5C9 FFF2AE F1E2CC CCCCCC"),
    ("Set 1", "E41A1C 377EB8 4DAF4A 984EA3 FF7F00 FFFF33 A65628 F781BF 999999"),
    ("Set 2", "66C2A5 FC8D62 8DA0CB E78AC3 A6D854 FFD92F E5C494 B3B3B3"),
    ("Set 3", "8DD3C7 FFFFB3 BEBADA FB8072 80B1D3 FDB462 B3DE69 FCCDE5 D9D9D9 BC80BD CCEBC5 FFED6F"),
    ("Tableau 10", "4E79A7 F28E2B E15759 76B7B2 59A14F EDC948 B07AA1 FF9DA7 9C755F BAB0AC"),
    ("Classic Tableau", "1F77B4 FF7F0E 2CA02C D62728 9467BD 8C564B E377C2 7F7F7F BCBD22 17BECF"),
];

/// The entry that `given` names or starts to name, whatever its case, spaces and punctuation.
pub fn find<'a, T>(given: &str, entries: impl Iterator<Item = (&'a str, T)> + Clone) -> Option<T> {
    let plain = |name: &str| String::from_iter(name.chars().filter(char::is_ascii_alphanumeric)).to_ascii_lowercase();
    let mut starting = entries.clone().filter(|(name, _)| plain(name).starts_with(&plain(given)));
    let only = starting.next().filter(|_| starting.next().is_none());
    entries.into_iter().find(|(name, _)| plain(name) == plain(given)).or(only).map(|(_, entry)| entry)
}

pub fn named(name: &str) -> Result<Vec<Colour>> {
    let name = if name == "default" { "R4" } else { name };
    let Some(codes) = find(name, NAMED.iter().copied()) else { bail!("unknown palette (need >= 2 colors)") };
    Ok(codes.split(' ').filter_map(from_code).collect())
}

/// The names of the palettes of `palette` and `palette.colors`.
#[builtin("palette.pals()")]
fn palette_names() -> Result<Value> {
    Ok(Value::strings(NAMED.iter().map(|(name, _)| *name)))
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

builtins![
    palette,
    palette_names,
    palette_colors,
    rainbow,
    heat_colors,
    terrain_colors,
    topo_colors,
    cm_colors,
    gray_colors
];
