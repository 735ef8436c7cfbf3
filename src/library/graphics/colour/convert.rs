//! Making colours from their components, and taking them apart.

use super::{NAMES, Palette, code, from_levels};
use crate::library::base::strings::{longer, recycled, tabulate};
use crate::library::graphics::prelude::*;
use crate::value::DIMNAMES;

/// Red, green and blue from hue, saturation and value, all between 0 and 1.
pub fn from_hsv([hue, saturation, value]: [f64; 3]) -> Result<[f64; 3]> {
    if ![hue, saturation, value].iter().all(|part| (0.0..=1.0).contains(part)) {
        bail!("invalid hsv color");
    }
    let (sector, within) = ((6.0 * hue) as usize % 6, (6.0 * hue).fract());
    let [least, falling, rising] = [1.0, within, 1.0 - within].map(|share| value * (1.0 - saturation * share));
    let circle = [value, falling, least, least, rising, value];
    Ok([0, 4, 2].map(|lead| circle[(sector + lead) % 6]))
}

/// The code of each colour that `make` gives for the components, recycled. `None` is NA.
pub fn codes<const N: usize>(
    cx: &mut Context,
    components: [&Value; N],
    alpha: Option<&Value>,
    make: impl Fn([f64; N]) -> Result<Option<[f64; 3]>>,
) -> Result<Value> {
    let alpha = alpha.filter(|alpha| !alpha.is_null());
    let parts = components.into_iter().chain(alpha).map(|part| part.cast::<f64>(cx)).collect::<Result<Vec<_>>>()?;
    tabulate(cx, parts.iter().map(|part| part.len()).fold(1, longer), |at| {
        let opacity = parts.get(N).map_or(1.0, |alphas| *recycled(alphas, at));
        if !(0.0..=1.0).contains(&opacity) {
            bail!("alpha level {opacity}, not in [0,1]");
        }
        let levels = make(std::array::from_fn(|part| *recycled(&parts[part], at)))?;
        Ok(levels.map_or(Str::NA, |[red, green, blue]| code(from_levels([red, green, blue, opacity]), alpha.is_some())))
    })
}

/// Colours from hue, saturation and value, each between 0 and 1.
///
/// ```r
/// hsv(0.5, 1, c(1, 0.5))
/// #> [1] "#00FFFF" "#008080"
/// ```
#[builtin("hsv(h = 1, s = 1, v = 1, alpha)")]
fn hsv(cx: &mut Context, h: Value, s: Value, v: Value, alpha: Option<Value>) -> Result<Value> {
    codes(cx, [&h, &s, &v], alpha.as_ref(), |parts| from_hsv(parts).map(Some))
}

pub fn grey_codes(cx: &mut Context, level: &Value, alpha: Option<&Value>) -> Result<Value> {
    codes(cx, [level], alpha, |[level]| match level {
        0.0..=1.0 => Ok(Some([level; 3])),
        _ => bail!("invalid gray level, must be in [0,1]."),
    })
}

/// Greys, from 0 for black to 1 for white.
#[builtin("gray(level, alpha)", alias = "grey")]
fn gray(cx: &mut Context, level: Value, alpha: Option<Value>) -> Result<Value> {
    grey_codes(cx, &level, alpha.as_ref())
}

/// The names of the colours.
#[builtin("colors(distinct = FALSE)", alias = "colours")]
fn colors(distinct: bool) -> Result<Value> {
    let is_first = |at: usize| !NAMES.values().take(at).any(|earlier| *earlier == NAMES[at]);
    Ok(Value::strings((0..NAMES.len()).filter(|&at| !distinct || is_first(at)).map(|at| NAMES.keys()[at])))
}

pub fn read(cx: &mut Context, colours: &Value) -> Result<Vec<Colour>> {
    cx.state::<Palette>().read(&if colours.is_factor() { colours.labels()? } else { colours.clone() })
}

fn with_row_names(levels: Value, rows: &[&str], columns: Value) -> Result<Value> {
    let shape = [rows.len(), levels.len() / rows.len()];
    levels.with_dim(&shape)?.with_attribute(DIMNAMES, Value::list(vec![Value::strings(rows.iter().copied()), columns]))
}

/// A column of levels from 0 to 255 for each colour.
///
/// ```r
/// c(col2rgb("tomato"))
/// #> [1] 255  99  71
/// ```
#[builtin("col2rgb(col, alpha = FALSE)")]
fn col2rgb(cx: &mut Context, col: Value, alpha: bool) -> Result<Value> {
    let rows = &["red", "green", "blue", "alpha"][..3 + usize::from(alpha)];
    let levels = read(cx, &col)?.into_iter().flat_map(|colour| colour.0.into_iter().take(rows.len()).map(i32::from));
    with_row_names(levels.collect(), rows, col.attribute("names").unwrap_or_default())
}

/// A column of hue, saturation and value for each colour. `r` may be a matrix with three rows.
#[builtin("rgb2hsv(r, g = NULL, b = NULL, maxColorValue = 255)")]
fn rgb2hsv(cx: &mut Context, r: Value, g: Option<Value>, b: Option<Value>, most: f64) -> Result<Value> {
    let matrix = if let (Some(g), Some(b)) = (g, b) { cx.call_base("rbind", [r, g, b])? } else { r };
    let levels = Vec::from_iter(matrix.cast::<f64>(cx)?.iter().map(|level| level / most));
    if matrix.matrix_dim().map_or(levels.len(), |(rows, _)| rows) != 3 {
        bail!("rgb must have 3 rows");
    } else if !levels.iter().all(|level| (0.0..=1.0).contains(level)) {
        bail!("rgb values must be in [0, maxColorValue]");
    }
    let converted = levels.as_chunks().0.iter().flat_map(|&[red, green, blue]| {
        let value = red.max(green).max(blue);
        match value - red.min(green).min(blue) {
            0.0 => [0.0, 0.0, value],
            span => {
                let sector = match value {
                    _ if value == red => (green - blue) / span,
                    _ if value == green => 2.0 + (blue - red) / span,
                    _ => 4.0 + (red - green) / span,
                };
                [(sector / 6.0).rem_euclid(1.0), span / value, value]
            }
        }
    });
    with_row_names(converted.collect(), &["h", "s", "v"], matrix.dimnames(1).map(<[Str]>::to_vec).into())
}

/// Multiplies each level of the colours by a factor, and adds `offset`.
///
/// ```r
/// adjustcolor("red", alpha.f = 0.5)
/// #> [1] "#FF000080"
/// ```
#[builtin("adjustcolor(col, alpha.f = 1, red.f = 1, green.f = 1, blue.f = 1, offset = 0, transform)")]
fn adjustcolor(
    cx: &mut Context,
    col: Value,
    alpha: f64,
    red: f64,
    green: f64,
    blue: f64,
    offset: Value,
    _: Unsupported,
) -> Result<Value> {
    let (factors, offsets) = ([red, green, blue, alpha], Cycle::new(numbers(cx, &offset)?, 0.0));
    let adjusted =
        |colour: Colour| std::array::from_fn(|at| f64::from(colour.0[at]) / 255.0 * factors[at] + offsets[at]);
    Ok(read(cx, &col)?.into_iter().map(|colour| code(from_levels(adjusted(colour)), true)).collect())
}

builtins![hsv, gray, colors, col2rgb, rgb2hsv, adjustcolor];
