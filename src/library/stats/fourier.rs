//! Discrete Fourier transforms, and convolution by them.

use vecr_linalg::Fourier;

use super::models::parameters::is_numeric;
use crate::library::base::algebra::{abandonable, copy_of};
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::value::filled;

/// Transforms `z` along its first dimensions, which have these extents.
fn transform(cx: &mut Context, z: Value, extents: &[usize], inverse: bool) -> Result<Value> {
    if !z.type_of().is_number() {
        bail!("non-numeric argument");
    }
    let cells = copy_of(cx, &z)?;
    Value::from(transform_along(cx, cells, extents, inverse)?).with_attributes(z.attributes().into_owned())
}

/// Those of `z`, or else just `len`.
fn extents(z: &Value, len: usize) -> Vec<usize> {
    z.dim().map_or_else(|| vec![len], |dim| dim.iter().map(|&extent| extent as usize).collect())
}

fn transform_along(
    cx: &mut Context,
    mut cells: Vec<Complex64>,
    extents: &[usize],
    inverse: bool,
) -> Result<Vec<Complex64>> {
    let mut stride = 1_usize;
    for &len in extents {
        cells = transform_lines(cx, cells, len, stride, inverse)?;
        stride = stride.saturating_mul(len);
    }
    Ok(cells)
}

/// rustfft takes the cosine of a third of a turn to be -0.4999999999999998, which shows as noise in a small table of
/// whole numbers.
fn transform_triples(cells: &mut [Complex64], stride: usize, inverse: bool) {
    let sine = if inverse { 0.75_f64.sqrt() } else { -0.75_f64.sqrt() };
    for block in cells.chunks_exact_mut(3 * stride) {
        for at in 0..stride {
            let places = [at, at + stride, at + 2 * stride];
            let [first, second, third] = places.map(|place| block[place]);
            let (sum, gap) = (second + third, sine * (second - third));
            let (middle, turned) = (first - 0.5 * sum, Complex64::new(-gap.im, gap.re));
            for (place, z) in places.into_iter().zip([first + sum, middle + turned, middle - turned]) {
                block[place] = z;
            }
        }
    }
}

fn transform_lines(
    cx: &mut Context,
    mut cells: Vec<Complex64>,
    len: usize,
    stride: usize,
    inverse: bool,
) -> Result<Vec<Complex64>> {
    const STEPS_PER_CELL: f64 = 100.0;
    if len == 3 && !cells.is_empty() {
        transform_triples(&mut cells, stride, inverse);
        return Ok(cells);
    }
    let (mut fourier, steps) =
        (std::mem::take(cx.state::<Option<Fourier>>()).unwrap_or_default(), STEPS_PER_CELL * cells.len() as f64);
    let (cells, fourier) =
        abandonable(steps, move || (fourier.transform(&mut cells, len, stride, inverse).map(|()| cells), fourier))?;
    *cx.state() = Some(fourier);
    Ok(cells?)
}

/// The discrete Fourier transform of a vector, or of an array along all its dimensions. Any length is fast.
///
/// The inverse is not divided by the length.
///
/// ```r
/// fft(1:4)
/// #> [1] 10+0i -2+2i -2+0i -2-2i
/// ```
#[builtin("fft(z, inverse = FALSE)")]
fn fft(cx: &mut Context, z: Value, OffIfUnclear(inverse): OffIfUnclear) -> Result<Value> {
    let extents = extents(&z, z.len());
    transform(cx, z, &extents, inverse)
}

/// `fft` of each column of a matrix.
#[builtin("mvfft(z, inverse = FALSE)")]
fn mvfft(cx: &mut Context, z: Value, OffIfUnclear(inverse): OffIfUnclear) -> Result<Value> {
    let Some((rows, _)) = z.matrix_dim() else { bail!("vector-valued (multivariate) series required") };
    transform(cx, z, &[rows], inverse)
}

/// The least product of `factors` and `start` that reaches `n`.
fn next_product(n: u64, start: u64, factors: &[u64]) -> u64 {
    let (mut best, mut product) = (u64::MAX, start);
    let Some((factor, others)) = factors.split_first() else { return if start >= n { start } else { best } };
    while product < n {
        (best, product) = (best.min(next_product(n, product, others)), product.saturating_mul(*factor));
    }
    best.min(product)
}

/// What is left of `n`, which is positive, once each of `factors` is divided out of it.
fn unfactored(n: u64, factors: &[u64]) -> u64 {
    factors.iter().fold(n, |mut left, &factor| {
        while left.is_multiple_of(factor) {
            left /= factor;
        }
        left
    })
}

/// For each `n`, the least number from it on that is a product of `factors`.
#[builtin("nextn(n, factors = c(2, 3, 5))")]
fn nextn(cx: &mut Context, n: Value, factors: Option<Value>) -> Result<Value> {
    const MOST_FACTORS: usize = 16;
    let factors = factors.filter(|_| !n.is_null());
    let mut factors = factors.map_or(Ok(vec![2, 3, 5]), |factors| factors.cast::<i32>(cx).map(Vec::from))?;
    factors.sort_unstable();
    factors.dedup();
    if factors.is_empty() {
        bail!("no factors");
    } else if factors.iter().any(|&factor| factor < 2) || factors.len() > MOST_FACTORS {
        bail!("invalid factors");
    }
    let factors = Vec::from_iter(factors.iter().map(|&factor| factor as u64));
    if !matches!(n.type_of(), Type::Integer | Type::Double | Type::Null) {
        bail!("'n' must have typeof(.) \"integer\" or \"double\"");
    }
    // Products are sparse, so neighbours in `n` mostly share theirs.
    let mut last = 1.0..=1.0;
    let next = |&n: &f64| {
        if n < 1e15 && !last.contains(&n) {
            let least = n.max(1.0) as u64;
            let found = if unfactored(least, &factors) == 1 { least } else { next_product(least, 1, &factors) };
            last = n..=found as f64;
        }
        if n < 1e15 { *last.end() } else { NA_REAL }
    };
    let found = Vec::from_iter(n.cast::<f64>(cx)?.iter().map(next));
    let is_double = n.is_empty() && n.type_of() == Type::Double;
    let ty = if is_double || found.iter().any(|&n| n > i32::MAX.into()) { Type::Double } else { Type::Integer };
    Value::from(found).coerce(ty, cx)
}

/// The sums of products of `x` and shifts of `y`, which `conj = FALSE` reverses.
///
/// The shifts wrap round (`"circular"`), or run off both ends (`"open"`), or keep `y` within `x` (`"filter"`).
#[builtin("convolve(x, y, conj = TRUE, type = c(\"circular\", \"open\", \"filter\"))")]
fn convolve(cx: &mut Context, x: Value, y: Value, conj: bool, kind: Option<Value>) -> Result<Value> {
    let kind = choice(kind, &["circular", "open", "filter"])?;
    if kind == "circular" && x.len() != y.len() {
        bail!("length mismatch in convolution");
    } else if ![x.type_of(), y.type_of()].iter().all(|&ty| ty.is_number() || (ty == Type::Raw && kind != "circular")) {
        bail!("non-numeric argument");
    } else if kind == "circular" && (x.is_factor() || y.is_factor()) {
        bail!("a factor cannot be convolved");
    } else if kind != "circular" && (x.is_empty() || y.is_empty()) {
        bail!("'x' and 'y' must not be empty");
    }
    let padding = if kind == "circular" { 0 } else { y.len().saturating_sub(1) };
    let len = x.len() + padding;
    let mut spectrum = |series: &Value, start: usize, conj: bool| {
        let mut cells = filled(Complex64::ZERO, len)?;
        cells[start..].iter_mut().zip(series.cast::<Complex64>(cx)?.iter()).for_each(|(cell, &z)| *cell = z);
        let shape = if kind == "circular" { series } else { &Value::NULL };
        let mut waves = transform_along(cx, cells, &extents(shape, len), false)?;
        waves.iter_mut().filter(|_| conj).for_each(|z| *z = z.conj());
        Value::from(waves).with_attributes(shape.attributes().into_owned())
    };
    // The product settles the attributes, and whether the classes can be multiplied.
    let spectra = [spectrum(&x, padding, false)?, spectrum(&y, 0, conj)?];
    let product = cx.call_base("*", spectra)?;
    let waves = copy_of(cx, &product)?;
    let sums = transform_along(cx, waves, &extents(&product, len), true)?;
    // As in GNU R, a filter of one weight loses a sum at each end too.
    let lost = if kind == "filter" { padding.max(1) } else { 0 };
    let places = lost.min(len)..len.saturating_sub(lost).max(lost.min(len));
    let kept = sums[places.clone()].iter().map(|sum| sum / len as f64);
    let is_real = is_numeric(cx, &x)? && is_numeric(cx, &y)?;
    let sums: Value = if is_real { kept.map(|z| z.re).collect() } else { kept.collect() };
    if kind == "circular" {
        return sums.with_attributes(product.attributes().into_owned());
    }
    let padded = |names: &[Str], start: usize| {
        let name = |at: usize| at.checked_sub(start).and_then(|at| names.get(at)).cloned().unwrap_or(Str::EMPTY);
        Vec::from_iter(places.clone().map(name))
    };
    let names = x.names().map(|names| padded(names, padding)).or_else(|| y.names().map(|names| padded(names, 0)));
    Ok(sums.with_names(names))
}

builtins![fft, mvfft, nextn, convolve];
