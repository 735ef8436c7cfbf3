//! Fresh vectors of a given type and length.

use super::strings::recycled;
use crate::library::prelude::*;
use crate::value::{Convert, Data, filled};

/// A vector of `length` zeros, empty strings or `NULL`s, of the type that `mode` names.
///
/// ```r
/// vector("character", 2)
/// #> [1] "" ""
/// ```
#[builtin("vector(mode = \"logical\", length = 0L)")]
fn vector(mode: Str, length: Value) -> Result<Value> {
    match Type::of_vector_mode(&mode) {
        Some(ty) => blank(ty, &length),
        None if mode == *"pairlist" => super::language::as_pairlist(blank(Type::List, &length)?),
        None => bail!("vector: cannot make a vector of mode '{mode}'."),
    }
}

/// A logical vector of `length` elements, all `FALSE`.
#[builtin("logical(length = 0L)")]
fn logical(length: Value) -> Result<Value> {
    blank(Type::Logical, &length)
}

/// An integer vector of `length` zeros.
#[builtin("integer(length = 0L)", quick = |length| blank(Type::Integer, &length[0]).ok())]
fn integer(length: Value) -> Result<Value> {
    blank(Type::Integer, &length)
}

/// A double vector of `length` zeros.
#[builtin("numeric(length = 0L)", alias = "double", quick = |length| blank(Type::Double, &length[0]).ok())]
fn numeric(length: Value) -> Result<Value> {
    blank(Type::Double, &length)
}

/// A character vector of `length` empty strings.
#[builtin("character(length = 0L)")]
fn character(length: Value) -> Result<Value> {
    blank(Type::Character, &length)
}

/// A raw vector of `length` zero bytes.
#[builtin("raw(length = 0L)")]
fn raw(length: Value) -> Result<Value> {
    blank(Type::Raw, &length)
}

/// Complex numbers from their `real` and `imaginary` parts, or from their `modulus` and `argument`.
///
/// The parts are recycled to the longest, or to `length.out` if that is longer.
///
/// ```r
/// complex(real = 1:2, imaginary = -1)
/// #> [1] 1-1i 2-1i
/// ```
#[builtin("complex(length.out = 0L, real = numeric(), imaginary = numeric(), modulus = 1, argument = 0)")]
fn complex(
    cx: &mut Context,
    length_out: Value,
    real: Option<Value>,
    imaginary: Option<Value>,
    modulus: Option<Value>,
    argument: Option<Value>,
) -> Result<Value> {
    if modulus.is_none() && argument.is_none() {
        let least_len = size(&length_out.first_or_warn::<f64>(cx)?.into())?;
        return paired::<f64>(cx, [real.into(), imaginary.into()], least_len, Complex64::new);
    }
    let parts = [modulus.unwrap_or(1.0.into()), argument.unwrap_or(0.0.into())];
    let longest = cx.call_base("max", [length_out, 0.into()])?;
    let least_len = size(&longest.first_or_warn::<f64>(cx)?.into())?;
    let parts =
        parts.map(|part| if part.is_empty() && part.type_of().is_number() { Complex64::na().into() } else { part });
    match parts.each_ref().map(Value::type_of) {
        types if !types.iter().all(|ty| ty.is_number()) => bail!("non-numeric argument to binary operator"),
        types if types.contains(&Type::Complex) => {
            paired(cx, parts, least_len, |modulus: Complex64, angle: Complex64| modulus * (Complex64::I * angle).exp())
        }
        _ => paired::<f64>(cx, parts, least_len, Complex64::from_polar),
    }
}

/// What `make` gives for the two parts, recycled. One that is empty counts as zero.
fn paired<T: Convert>(
    cx: &mut Context,
    parts: [Value; 2],
    least_len: usize,
    make: fn(T, T) -> Complex64,
) -> Result<Value> {
    let (first, second) = (parts[0].cast::<T>(cx)?, parts[1].cast::<T>(cx)?);
    let len = least_len.max(first.len()).max(second.len());
    let part = |parts: &[T], at: usize| if parts.is_empty() { T::default() } else { recycled(parts, at).clone() };
    let mut numbers = allocate(len)?;
    numbers.extend((0..len).map(|at| make(part(&first, at), part(&second, at))));
    Ok(numbers.into())
}

fn blank(ty: Type, length: &Value) -> Result<Value> {
    let len = size(length)?;
    Ok(match ty {
        Type::Expression => Value::boxed(Data::Expression(filled(Value::NULL, len)?)),
        _ => with_type!(ty, T => filled(T::default(), len)?.into()),
    })
}

/// The length that a new vector is to have.
pub fn size(length: &Value) -> Result<usize> {
    match length.first::<f64>()? {
        _ if length.len() != 1 || !matches!(length.type_of(), Type::Integer | Type::Double | Type::Character) => {
            Err(Error::invalid("length"))
        }
        size if size.is_nan() => bail!("vector size cannot be NA/NaN"),
        size if size.is_infinite() => bail!("vector size cannot be infinite"),
        ..=-1.0 => Err(Error::invalid("length")),
        4.6e15.. => bail!("vector size specified is too large"),
        size => Ok(size as usize),
    }
}

builtins![vector, logical, integer, numeric, character, raw, complex];
