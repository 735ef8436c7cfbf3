//! Element-wise functions that the kernel does not have: one loop for their recycling, NAs and attributes.

use super::prelude::*;

/// How many elements are computed between two looks at the interrupt flag.
const BETWEEN_POLLS: usize = 1 << 16;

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

/// Applies `function` across numeric arguments, recycled to the longest, whose attributes the result takes.
/// NA and NaN pass through without a call, and a NaN that `function` makes gives R's warning.
pub fn map_doubles<const N: usize>(
    cx: &mut Context,
    arguments: [&Value; N],
    function: impl Fn([f64; N]) -> f64,
) -> Result<Value> {
    if let Some(inputs) = scalars(arguments).filter(|inputs| !inputs.iter().any(|x| x.is_nan()))
        && let result = function(inputs)
        && !result.is_nan()
    {
        return Ok(result.into());
    }
    if arguments.iter().any(|argument| !argument.type_of().is_real() || argument.is_factor()) {
        let is_complex = arguments.iter().any(|argument| argument.type_of() == Type::Complex);
        bail!(
            "{}",
            if is_complex { "unimplemented complex function" } else { "non-numeric argument to mathematical function" }
        );
    }
    let lengths = arguments.map(Value::len);
    let len = if lengths.contains(&0) { 0 } else { lengths.into_iter().max().unwrap_or(0) };
    let columns =
        arguments.iter().map(|argument| argument.cast::<f64>(cx)).collect::<Result<smallvec::SmallVec<[_; 4]>>>()?;
    let (mut results, mut places, mut made_nan) = (allocate(len)?, [0; N], false);
    while results.len() < len {
        cx.poll()?;
        results.extend((0..BETWEEN_POLLS.min(len - results.len())).map(|_| {
            let inputs: [f64; N] = std::array::from_fn(|at| {
                let place = places[at];
                places[at] = if place + 1 == lengths[at] { 0 } else { place + 1 };
                columns[at][place]
            });
            if inputs.iter().any(|x| x.is_nan()) {
                return if inputs.into_iter().any(crate::value::is_na_real) { NA_REAL } else { f64::NAN };
            }
            let result = function(inputs);
            made_nan |= result.is_nan();
            result
        }));
    }
    if made_nan {
        cx.warn("NaNs produced")?;
    }
    let model = arguments.into_iter().take(if len == 0 { 1 } else { N }).find(|argument| argument.len() == len);
    Value::from(results).with_attributes(model.map(|model| model.attributes().into_owned()).unwrap_or_default())
}

/// Applies `function` to each element of a complex vector, keeping its attributes.
pub fn map_complex(cx: &mut Context, z: &Value, function: impl Fn(Complex64) -> Complex64) -> Result<Value> {
    let mut results = allocate(z.len())?;
    results.extend(z.cast::<Complex64>(cx)?.iter().map(|&z| match z.is_nan() {
        true if crate::value::is_na_real(z.re) => Complex64::na(),
        true => z,
        false => function(z),
    }));
    Value::from(results).with_attributes(z.attributes().into_owned())
}
