//! Running totals and extremes.
//!
//! A scan is bound by the latency of its step, so no step looks for missing values. Where they start is found
//! afterwards, and the results are mended from there.

use vecr_kernel::math::Wide;

use crate::library::prelude::*;
use crate::value::is_na_real;

/// What `step` gives for each element in turn, as it advances `state`.
#[inline(always)]
fn scan<T: Copy, S: Copy>(cx: &mut Context, xs: &[T], mut state: S, step: impl Fn(&mut S, T) -> T) -> Result<Vec<T>> {
    const BLOCK: usize = 2048;
    let mut results = allocate(xs.len())?;
    for block in xs.chunks(BLOCK) {
        cx.poll()?;
        let (start, step) = (results.len(), &step);
        results.extend_from_slice(block);
        let fresh = &mut results[start..];
        state = cx.engine.with_instructions(
            #[inline(always)]
            move || {
                let mut state = state;
                for element in fresh {
                    *element = step(&mut state, *element);
                }
                state
            },
        );
    }
    Ok(results)
}

/// Redoes `results` from position `from` with the `plain` operation, in which NA wins over NaN.
fn mend(results: &mut [f64], xs: &[f64], from: usize, start: f64, plain: impl Fn(f64, f64) -> f64) {
    let mut last = from.checked_sub(1).map_or(start, |before| results[before]);
    for (result, &x) in results[from..].iter_mut().zip(&xs[from..]) {
        last = if is_na_real(last) || is_na_real(x) { NA_REAL } else { plain(last, x) };
        *result = last;
    }
}

/// GNU R keeps its running totals in 80 bits, so the rounding errors are carried along.
fn sums(cx: &mut Context, xs: &[f64]) -> Result<Vec<f64>> {
    let mut sums = scan(cx, xs, Wide { head: 0.0, tail: 0.0 }, |total: &mut Wide<f64>, x| {
        *total = Wide::sum(total.head, x).plus(total.tail);
        total.head + total.tail
    })?;
    let finite = sums.partition_point(|sum| !sum.is_nan());
    mend(&mut sums, xs, finite, 0.0, |sum, x| sum + x);
    Ok(sums)
}

fn products(cx: &mut Context, xs: &[f64]) -> Result<Vec<f64>> {
    let mut products = scan(cx, xs, (1.0, 0.0), |(value, error): &mut (f64, f64), x| {
        let product = *value * x;
        (*value, *error) = (product, error.mul_add(x, value.mul_add(x, -product)));
        (product + *error).copysign(product)
    })?;
    let finite = products.partition_point(|product| product.is_finite());
    mend(&mut products, xs, finite, 1.0, |product, x| product * x);
    Ok(products)
}

/// The type in which to scan `x`, or R's error.
fn scanned_type(cx: &Context, x: &Value) -> Result<Type> {
    match (cx.call.name(), x.type_of()) {
        (Some(function), _) if x.is_factor() => bail!("‘{function}’ not meaningful for factors"),
        (_, Type::Logical | Type::Integer) => Ok(Type::Integer),
        (_, Type::Complex) => Ok(Type::Complex),
        _ => Ok(Type::Double),
    }
}

fn integer_sums(cx: &mut Context, xs: &[i32]) -> Result<Vec<i32>> {
    let mut sums = scan(cx, xs, 0, |total: &mut i64, x| {
        *total += i64::from(x);
        if x.is_na() | (total.abs() > i32::MAX.into()) { NA_INTEGER } else { *total as i32 }
    })?;
    if sums.contains(&NA_INTEGER) {
        let known = sums.iter().take_while(|sum| !sum.is_na()).count();
        sums[known..].fill(NA_INTEGER);
        if !xs[known].is_na() {
            cx.warn("integer overflow in 'cumsum'; use 'cumsum(as.numeric(.))'")?;
        }
    }
    Ok(sums)
}

/// The sum of the elements up to each position.
///
/// ```r
/// cumsum(1:4)
/// #> [1]  1  3  6 10
/// ```
#[builtin("cumsum(x)", primitive, group = "Math")]
fn cumsum(cx: &mut Context, x: Value) -> Result<Value> {
    let totals = match scanned_type(cx, &x)? {
        Type::Integer => Value::from(integer_sums(cx, &x.cast::<i32>(&mut Quietly)?)?),
        Type::Complex => {
            let zs = x.cast::<Complex64>(cx)?;
            let mut part = |of: fn(&Complex64) -> f64| sums(cx, &Vec::from_iter(zs.iter().map(of)));
            part(|z| z.re)?.into_iter().zip(part(|z| z.im)?).map(|(re, im)| Complex64::new(re, im)).collect()
        }
        _ => {
            let xs = x.cast::<f64>(cx)?;
            sums(cx, &xs)?.into()
        }
    };
    Ok(totals.with_names(x.names()))
}

/// The product of the elements up to each position.
#[builtin("cumprod(x)", primitive, group = "Math")]
fn cumprod(cx: &mut Context, x: Value) -> Result<Value> {
    let totals = if scanned_type(cx, &x)? == Type::Complex {
        let zs = x.cast::<Complex64>(cx)?;
        Value::from(scan(cx, &zs, Complex64::ONE, |total, z| {
            *total *= z;
            *total
        })?)
    } else {
        let xs = x.cast::<f64>(cx)?;
        products(cx, &xs)?.into()
    };
    Ok(totals.with_names(x.names()))
}

#[inline(always)]
fn running_extreme<const LARGEST: bool>(cx: &mut Context, x: &Value, name: &str) -> Result<Value> {
    let extremes = match scanned_type(cx, x)? {
        Type::Complex => bail!("'{name}' not defined for complex numbers"),
        Type::Integer => {
            // NA is the least integer, and stays so when all are negated.
            let turn = |x: i32| if LARGEST { x.wrapping_neg() } else { x };
            let xs = x.cast::<i32>(cx)?;
            Value::from(scan(cx, &xs, i32::MAX, |least, x| {
                *least = turn(x).min(*least);
                turn(*least)
            })?)
        }
        _ => {
            let (xs, start) = (x.cast::<f64>(cx)?, if LARGEST { f64::NEG_INFINITY } else { f64::INFINITY });
            let mut extremes = scan(cx, &xs, start, |best, x| {
                let wins = if LARGEST { x > *best } else { x < *best };
                *best = if wins { x } else { *best };
                *best
            })?;
            if super::types::has_na(x, false)? || x.type_of() != Type::Double {
                mend(&mut extremes, &xs, xs.iter().take_while(|x| !x.is_nan()).count(), start, |_, _| f64::NAN);
            }
            extremes.into()
        }
    };
    Ok(extremes.with_names(x.names()))
}

/// The largest of the elements up to each position.
#[builtin("cummax(x)", primitive, group = "Math")]
fn cummax(cx: &mut Context, x: Value) -> Result<Value> {
    running_extreme::<true>(cx, &x, "cummax")
}

/// The smallest of the elements up to each position.
#[builtin("cummin(x)", primitive, group = "Math")]
fn cummin(cx: &mut Context, x: Value) -> Result<Value> {
    running_extreme::<false>(cx, &x, "cummin")
}

builtins![cumsum, cumprod, cummax, cummin];
