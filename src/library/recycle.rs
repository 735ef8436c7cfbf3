//! Element-wise functions that the kernel does not have: one loop for their recycling, NAs and attributes.

use std::borrow::Cow;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use smallvec::SmallVec;

use super::prelude::*;
use crate::value::{filled, is_na_real};

/// What one element costs, in the engine's unit, the addition of two doubles: for a formula of a few logarithms,
const FORMULA: usize = 100;
/// for a series or a continued fraction,
pub const SERIES: usize = 1000;
/// and for a search or an integral over many of those.
pub const SEARCH: usize = 10_000;
/// The work that a thread takes on at a time.
const WORK_PER_BLOCK: usize = 500_000;

/// The arguments, if each is one plain number.
#[inline(always)]
pub fn scalars<const N: usize>(arguments: [&Value; N]) -> Option<[f64; N]> {
    let mut numbers = [0.0; N];
    for (number, argument) in numbers.iter_mut().zip(arguments) {
        *number = match argument.kind() {
            Kind::Double(word) => word.double(),
            Kind::Integer(word) => word.int_as_double(),
            _ => return None,
        };
    }
    Some(numbers)
}

/// Numeric arguments, recycled to the longest, whose attributes the result takes.
struct Recycled<'a, const N: usize> {
    arguments: [&'a Value; N],
    columns: SmallVec<[Cow<'a, [f64]>; 4]>,
    len: usize,
    made_nan: AtomicBool,
}

impl<'a, const N: usize> Recycled<'a, N> {
    fn new(cx: &mut Context, arguments: [&'a Value; N]) -> Result<Self> {
        if arguments.iter().any(|argument| argument.type_of() == Type::Complex) {
            bail!("unimplemented complex function");
        } else if arguments.iter().any(|argument| !argument.type_of().is_real() || argument.is_factor()) {
            bail!("non-numeric argument to mathematical function");
        }
        let lengths = arguments.map(Value::len);
        let len = if lengths.contains(&0) { 0 } else { lengths.into_iter().max().unwrap_or(0) };
        let columns = arguments.into_iter().map(|argument| argument.cast::<f64>(cx)).collect::<Result<_>>()?;
        Ok(Recycled { arguments, columns, len, made_nan: AtomicBool::new(false) })
    }

    fn finish(self, cx: &mut Context, results: Vec<f64>) -> Result<Value> {
        if self.made_nan.into_inner() {
            cx.warn("NaNs produced")?;
        }
        let mut candidates = self.arguments.into_iter().take(if self.len == 0 { 1 } else { N });
        let model = candidates.find(|argument| argument.len() == self.len);
        Value::from(results).with_attributes(model.map(|model| model.attributes().into_owned()).unwrap_or_default())
    }
}

/// Computes the `results` from `start` on, and tells whether `function` made a NaN.
fn fill<const N: usize>(
    columns: &[Cow<[f64]>],
    start: usize,
    results: &mut [f64],
    mut function: impl FnMut([f64; N]) -> f64,
) -> bool {
    let columns: [&[f64]; N] = std::array::from_fn(|at| &*columns[at]);
    let (mut places, mut made_nan) = (columns.map(|column| start.checked_rem(column.len()).unwrap_or(0)), false);
    for result in results {
        let inputs: [f64; N] = std::array::from_fn(|at| {
            let place = places[at];
            places[at] = if place + 1 == columns[at].len() { 0 } else { place + 1 };
            columns[at][place]
        });
        if inputs.iter().any(|x| x.is_nan()) {
            *result = if inputs.into_iter().any(is_na_real) { NA_REAL } else { f64::NAN };
        } else {
            *result = function(inputs);
            made_nan |= result.is_nan();
        }
    }
    made_nan
}

/// Applies `function` across numeric arguments, recycled to the longest, whose attributes the result takes.
/// NA and NaN pass through without a call, and a NaN that `function` makes gives R's warning.
#[inline]
pub fn map_doubles<const N: usize>(
    cx: &mut Context,
    arguments: [&Value; N],
    function: impl Fn([f64; N]) -> f64 + Sync,
) -> Result<Value> {
    map_costly(cx, arguments, FORMULA, || &function)
}

/// `map_doubles` for a function of a given `cost`. `make` gives the function for each block, so that it can keep
/// what it has worked out for earlier elements.
pub fn map_costly<const N: usize, F: FnMut([f64; N]) -> f64>(
    cx: &mut Context,
    arguments: [&Value; N],
    cost: usize,
    make: impl Fn() -> F + Sync,
) -> Result<Value> {
    if let Some(inputs) = scalars(arguments).filter(|inputs| !inputs.iter().any(|x| x.is_nan()))
        && let result = make()(inputs)
        && !result.is_nan()
    {
        return Ok(result.into());
    }
    let recycled = Recycled::new(cx, arguments)?;
    let (columns, made_nan) = (&recycled.columns[..], &recycled.made_nan);
    let interrupt: &AtomicBool = cx.interrupt_flag();
    let results = in_blocks(cx, recycled.len, cost, &|start, results| {
        // Extreme parameters can cost thousands of times what was reckoned.
        let mut function = make();
        if fill(columns, start, results, |inputs| if interrupt.load(Relaxed) { 0.0 } else { function(inputs) }) {
            made_nan.store(true, Relaxed);
        }
    })?;
    if interrupt.load(Relaxed) {
        return Err(vecr_kernel::Error::Interrupted.into());
    }
    recycled.finish(cx, results)
}

/// `len` numbers, computed in blocks on as many threads as they are worth.
fn in_blocks(cx: &Context, len: usize, cost: usize, compute: &(dyn Fn(usize, &mut [f64]) + Sync)) -> Result<Vec<f64>> {
    let (mut results, block) = (filled(0.0, len)?, WORK_PER_BLOCK.div_ceil(cost));
    let blocks = results.chunks_mut(block).enumerate();
    cx.engine.share(blocks, len.saturating_mul(cost), |(at, results)| compute(at * block, results))?;
    Ok(results)
}

/// `map_doubles` for a function that must see the elements in turn, and that may fail.
pub fn map_in_turn<const N: usize>(
    cx: &mut Context,
    arguments: [&Value; N],
    mut function: impl FnMut([f64; N]) -> Result<f64>,
) -> Result<Value> {
    let recycled = Recycled::new(cx, arguments)?;
    let (mut results, mut failure) = (filled(0.0, recycled.len)?, None);
    let made_nan = fill(&recycled.columns, 0, &mut results, |inputs| {
        if failure.is_some() {
            return f64::NAN;
        }
        crate::value::poll().and_then(|()| function(inputs)).map_err(|error| failure = Some(error)).unwrap_or(f64::NAN)
    });
    recycled.made_nan.store(made_nan, Relaxed);
    failure.map_or_else(|| recycled.finish(cx, results), Err)
}

/// Applies `function` to each element of a complex vector, keeping its attributes.
pub fn map_complex(cx: &mut Context, z: &Value, function: impl Fn(Complex64) -> Complex64) -> Result<Value> {
    let mut results = allocate(z.len())?;
    results.extend(z.cast::<Complex64>(cx)?.iter().map(|&z| match z.is_nan() {
        true if is_na_real(z.re) => Complex64::na(),
        true => z,
        false => function(z),
    }));
    Value::from(results).with_attributes(z.attributes().into_owned())
}

/// Applies `function` across two vectors read as complex numbers, which are recycled as in `map_doubles`.
pub fn map_complex_pairs(
    cx: &mut Context,
    arguments: [&Value; 2],
    function: impl Fn(Complex64, Complex64) -> Complex64,
) -> Result<Value> {
    if arguments.iter().any(|argument| !argument.type_of().is_number()) {
        bail!("non-numeric argument to mathematical function");
    }
    let (left, right) = (arguments[0].cast::<Complex64>(cx)?, arguments[1].cast::<Complex64>(cx)?);
    let len = if left.is_empty() || right.is_empty() { 0 } else { left.len().max(right.len()) };
    let mut results = allocate(len)?;
    results.extend(left.iter().cycle().zip(right.iter().cycle()).take(len).map(|(&a, &b)| function(a, b)));
    Value::from(results).with_attributes(arguments[usize::from(left.len() < len)].attributes().into_owned())
}
