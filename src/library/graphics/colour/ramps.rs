//! Paths through colours: `colorRamp` and `colorRampPalette`.

use super::code;
use super::convert::read;
use crate::library::choice::choice;
use crate::library::graphics::prelude::*;
use crate::value::Definition;

builtins![color_ramp, ramp_levels, ramp_palette, ramp_codes];

/// From linear sRGB to CIE XYZ, with the white point that GNU R has.
const TO_XYZ: [[f64; 3]; 3] = [
    [0.416821341885317, 0.356576717077975, 0.179807653586085],
    [0.214923504409617, 0.713153434155949, 0.0719230614344342],
    [0.0195385004008743, 0.118858905692658, 0.946986975553383],
];
/// Below this, CIELAB's cube root gives way to a line.
const KNEE: f64 = 6.0 / 29.0;

fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The cube roots of which CIELAB's coordinates are differences. Interpolating these is interpolating those.
fn to_lab(levels: [f64; 3]) -> [f64; 3] {
    let light = levels.map(|level| if level < 0.04045 { level / 12.92 } else { ((level + 0.055) / 1.055).powf(2.4) });
    TO_XYZ.map(|row| match dot(row, light) / dot(row, [1.0; 3]) {
        share if share > KNEE.powi(3) => share.cbrt(),
        share => share / (3.0 * KNEE * KNEE) + 4.0 / 29.0,
    })
}

fn from_lab(roots: [f64; 3]) -> [f64; 3] {
    let shares = roots.map(|root| if root > KNEE { root.powi(3) } else { 3.0 * KNEE * KNEE * (root - 4.0 / 29.0) });
    let xyz = [0, 1, 2].map(|at| shares[at] * dot(TO_XYZ[at], [1.0; 3]));
    // Cramer's rule.
    let column = |at: usize| TO_XYZ.map(|row| row[at % 3]);
    [0, 1, 2].map(|at| {
        let (a, b) = (column(at + 1), column(at + 2));
        let normal = [0, 1, 2].map(|i| a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);
        let light = dot(normal, xyz) / dot(normal, column(at));
        let level = if light <= 0.0031308 { 12.92 * light } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
        (level * 1e5).round() / 1e5
    })
}

struct Ramp {
    colors: Value,
    bias: f64,
    space: Option<Value>,
    interpolate: Option<Value>,
    alpha: bool,
}

impl Ramp {
    fn choices(&self) -> Result<[&'static str; 2]> {
        Ok([choice(self.space.clone(), &["rgb", "Lab"])?, choice(self.interpolate.clone(), &["linear", "spline"])?])
    }

    /// The function of `parameter` that calls `worker` with it and with this ramp.
    fn function(self, cx: &mut Context, worker: &str, parameter: &str) -> Result<Value> {
        if self.bias <= 0.0 || self.bias.is_nan() {
            bail!("'bias' must be positive");
        } else if self.colors.is_empty() {
            bail!("need at least two non-NA values to interpolate");
        }
        let codes = read(cx, &self.colors)?.into_iter().map(|colour| code(colour, self.alpha)).collect();
        let [space, method] = self.choices()?.map(Value::from);
        let arguments = [Value::symbol(parameter), codes, self.bias.into(), space, method, self.alpha.into()];
        let definition =
            Definition::new(&Value::record([(parameter, Value::MISSING)]), Value::call(worker, arguments))?;
        Ok(Value::closure(definition.into(), cx.base.clone()))
    }

    /// The levels, from 0 to 255, at each of `places`.
    fn at(&self, cx: &mut Context, places: Value) -> Result<Vec<[f64; 4]>> {
        let [space, method] = self.choices()?;
        let converted = |[red, green, blue, alpha]: [f64; 4], convert: fn([f64; 3]) -> [f64; 3]| {
            let [first, second, third] = if space == "Lab" { convert([red, green, blue]) } else { [red, green, blue] };
            [first, second, third, alpha]
        };
        let levels = |colour: Colour| converted(colour.0.map(|level| f64::from(level) / 255.0), to_lab);
        let mut stops = Vec::from_iter(read(cx, &self.colors)?.into_iter().map(levels));
        stops.resize(stops.len().max(2), stops.first().copied().unwrap_or_default());
        let knots = Value::from_iter(grid(0.0, 1.0, stops.len())?.into_iter().map(|knot| knot.powf(self.bias)));
        let mut rows = crate::value::filled([1.0; 4], places.len())?;
        for channel in 0..3 + usize::from(self.alpha) {
            let heights = Value::from_iter(stops.iter().map(|stop| stop[channel]));
            let arguments = [knots.clone().into(), heights.into(), Argument::named("xout", places.clone())];
            let curve = cx.call_base(if method == "spline" { "spline" } else { "approx" }, arguments)?;
            rows.iter_mut().zip(numbers(cx, &field(&curve, "y")?)?).for_each(|(row, level)| row[channel] = level);
        }
        Ok(rows.into_iter().map(|row| converted(row, from_lab).map(|level| 255.0 * level.clamp(0.0, 1.0))).collect())
    }
}

/// A function from places between 0 and 1 to a matrix of the levels of the colours there.
#[builtin("colorRamp(colors, bias = 1, space = c('rgb', 'Lab'), interpolate = c('linear', 'spline'), alpha = FALSE)")]
fn color_ramp(cx: &mut Context, #[gathers(colors, bias, space, interpolate, alpha)] ramp: Ramp) -> Result<Value> {
    ramp.function(cx, ".colorRamp", "x")
}

/// The work of a function that `colorRamp` made.
#[builtin(".colorRamp(x, colors, bias, space, interpolate, alpha)")]
fn ramp_levels(
    cx: &mut Context,
    x: Value,
    #[gathers(colors, bias, space, interpolate, alpha)] ramp: Ramp,
) -> Result<Value> {
    let (rows, columns) = (ramp.at(cx, x)?, 3 + usize::from(ramp.alpha));
    Value::from_iter((0..columns).flat_map(|at| rows.iter().map(move |row| row[at]))).with_dim(&[rows.len(), columns])
}

/// A function that gives `n` colours evenly spread along the path through `colors`.
///
/// ```r
/// colorRampPalette(c("red", "blue"))(3)
/// #> [1] "#FF0000" "#7F007F" "#0000FF"
/// ```
#[builtin(
    "colorRampPalette(colors, bias = 1, space = c('rgb', 'Lab'), interpolate = c('linear', 'spline'), alpha = FALSE)"
)]
fn ramp_palette(cx: &mut Context, #[gathers(colors, bias, space, interpolate, alpha)] ramp: Ramp) -> Result<Value> {
    ramp.function(cx, ".colorRampPalette", "n")
}

/// The work of a function that `colorRampPalette` made.
#[builtin(".colorRampPalette(n, colors, bias, space, interpolate, alpha)")]
fn ramp_codes(
    cx: &mut Context,
    count: usize,
    #[gathers(colors, bias, space, interpolate, alpha)] ramp: Ramp,
) -> Result<Value> {
    let rows = ramp.at(cx, grid(0.0, 1.0, count)?.into())?;
    Ok(rows.into_iter().map(|levels| code(Colour(levels.map(|level| level as u8)), ramp.alpha)).collect())
}
