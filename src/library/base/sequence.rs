//! Regular sequences, which stay compact ranges wherever a range gives the same numbers.

use std::ops::Range;

use vecr_kernel::Buffer;

use super::generic::{length, select};
use super::operators::colon_range;
use super::strings::recycled;
use crate::library::prelude::*;
use crate::value::Data;

/// What may be given of a sequence.
struct Terms {
    from: Option<Value>,
    to: Option<Value>,
    by: Option<Value>,
    length_out: Option<Value>,
    along_with: Option<Value>,
}

/// Numbers from `from` to `to` in steps of `by`, or `length.out` of them, or as many as `along.with` has.
///
/// A lone number `n` means `1:n`, and any other lone argument `seq_along` of it.
///
/// ```r
/// seq(0, 1, by = 0.25)
/// #> [1] 0.00 0.25 0.50 0.75 1.00
/// ```
#[builtin(
    "seq(from = 1, to = 1, by = (to - from) / (length.out - 1), length.out = NULL, along.with = NULL, ...)",
    generic
)]
fn seq(
    cx: &mut Context,
    #[gathers(from, to, by, length_out, along_with)] mut terms: Terms,
    extras: LazyDots,
) -> Result<Value> {
    for extra in extras.iter() {
        cx.warn(&format!("extra argument ‘{}’ will be disregarded", extra.name.as_deref().unwrap_or_default()))?;
        // With it, `from` is no longer a lone argument.
        if terms.by.is_none() && terms.length_out.is_none() && terms.along_with.is_none() {
            terms.to.get_or_insert(1.0.into());
        }
    }
    let is_text = |term: &Option<Value>| term.as_ref().is_some_and(|term| term.type_of() == Type::Character);
    let has_text = is_text(&terms.by) || (is_text(&terms.length_out) && terms.along_with.is_none());
    match regular(cx, terms)? {
        numbers if has_text && !numbers.is_empty() => bail!("'by' and 'length.out' must be numeric"),
        numbers => Ok(numbers),
    }
}

fn regular(cx: &mut Context, terms: Terms) -> Result<Value> {
    let Terms { from, to, by, length_out, along_with } = terms;
    let len_is_integer = along_with.is_some() || length_out.as_ref().is_none_or(|len| len.type_of() == Type::Integer);
    let len = match (&along_with, length_out) {
        (Some(along), _) => Some(length(cx, along)?),
        (None, Some(len)) if len.is_factor() => bail!("‘ceiling’ not meaningful for factors"),
        (None, Some(len)) => match first_of(cx, &len)?.ceil() {
            len @ 0.0..4.5e15 => Some(len as usize),
            _ => bail!("'length.out' must be a non-negative number"),
        },
        (None, None) => None,
    };
    let is_unusual = |term: &Value| term.type_of() == Type::Complex;
    if let Some(len) = len
        && ([&from, &to, &by].into_iter().flatten().any(is_unusual)
            || by.as_ref().is_some_and(|by| by.len() != 1 || by.type_of().is_list()))
    {
        return by_arithmetic(cx, [from, to, by], len);
    } else if let (Some(only), None, None, None) = (&from, &to, &by, len)
        && !(only.len() == 1 && matches!(only.type_of(), Type::Integer | Type::Double))
    {
        return seq_along(cx, only.clone());
    }
    let (from, to) = (Term::finite(from, "from")?, Term::finite(to, "to")?);
    match (from, to, by.map(|by| Term::new(&by, "by")).transpose()?, len) {
        (Some(to), None, None, None) => colon_range(1.0, to.value),
        (from, to, None, None) => colon_range(from.unwrap_or(ONE).value, to.unwrap_or(ONE).value),
        (from, to, Some(by), None) => by_step(from.unwrap_or(ONE), to.unwrap_or(ONE), by),
        (_, _, _, Some(0)) => Ok(ordinals(0..0)),
        (None, None, None, Some(len)) => Ok(ordinals(0..len)),
        (Some(_), Some(_), Some(_), Some(_)) => bail!("too many arguments"),
        (Some(from), Some(to), None, Some(len)) if (to.value - from.value).is_infinite() => {
            let half_step = (to.value / 2.0 - from.value / 2.0) / (len - 1).max(1) as f64;
            let halves = progression(from.value / 2.0, half_step, len, false);
            ending_at(halves.cast::<f64>(cx)?.iter().map(|half| 2.0 * half).collect(), to.value)
        }
        (Some(from), Some(to), None, Some(len)) => {
            let step = (to.value - from.value) / (len - 1).max(1) as f64;
            let step_is_integer = len <= 2 || step == 0.0 || (len_is_integer && step.fract() == 0.0);
            let whole = from.is_integer && to.is_integer && step_is_integer && fits_integer(step);
            ending_at(progression(from.value, step, len, whole), to.value)
        }
        (from, None, by, Some(len)) => {
            let (from, by) = (from.unwrap_or(ONE), by.unwrap_or(Term { is_integer: len_is_integer, ..ONE }));
            steps(from.value, by.value, len, from.is_integer && by.is_integer)
        }
        (None, Some(to), by, Some(len)) => {
            let by = by.unwrap_or(Term { is_integer: len_is_integer, ..ONE });
            let mut numbers = allocate(len)?;
            numbers.extend((0..len).rev().map(|count| to.value - count as f64 * by.value));
            whole_if(numbers.into(), to.is_integer && by.is_integer)
        }
    }
}

/// A sequence of `len` numbers that are complex, or whose steps are recycled.
fn by_arithmetic(cx: &mut Context, [from, to, by]: [Option<Value>; 3], len: usize) -> Result<Value> {
    if let Some(name) = [(&from, "from"), (&to, "to")]
        .iter()
        .find_map(|(end, name)| end.as_ref().filter(|end| end.len() != 1).and(Some(name)))
    {
        bail!("'{name}' must be of length 1");
    } else if len == 0 {
        return Ok(ordinals(0..0));
    }
    let step = match (&from, &to, by) {
        (Some(_), Some(_), Some(_)) => bail!("too many arguments"),
        (Some(from), Some(to), None) => {
            let span = cx.call_base("-", [to.clone(), from.clone()])?;
            cx.call_base("/", [span, Value::count((len - 1).max(1))])?
        }
        (_, _, by) => by.unwrap_or(1.into()),
    };
    let (origin, first_count) = match (from, to) {
        (None, Some(to)) => (to, 1.0 - len as f64),
        (from, _) => (from.unwrap_or(1.0.into()), 0.0),
    };
    let offsets = cx.call_base("*", [progression(first_count, 1.0, len, true), step])?;
    cx.call_base("+", [origin, offsets])
}

/// Like `seq`, but a sequence of a given length is of integers if its numbers are whole.
#[builtin("seq.int(from, to, by, length.out = NULL, along.with = NULL, ...)")]
fn seq_int(
    cx: &mut Context,
    #[gathers(from, to, by, length_out, along_with)] mut terms: Terms,
    _: SpareDots,
) -> Result<Value> {
    if let Some(from) = terms.from.as_ref().filter(|from| from.is_object())
        && cx.has_method(&BUILTIN_SEQ[0], from)?
    {
        let Terms { from, to, by, length_out, along_with } = terms;
        let given =
            ["from", "to", "by", "length.out", "along.with"].into_iter().zip([from, to, by, length_out, along_with]);
        return cx.call_base("seq", given.filter_map(|(name, term)| Some(Argument::named(name, term?))));
    }
    let is_counted = terms.length_out.is_some() || terms.along_with.is_some();
    if is_counted {
        for end in [&mut terms.from, &mut terms.to].into_iter().flatten().filter(|end| end.len() > 1) {
            *end = end.element(0)?;
        }
    }
    let step = terms.by.as_ref().map_or(Ok(1.0), Value::first::<f64>)?;
    if let (Some(to), false) = (&terms.to, is_counted) {
        let span = to.first::<f64>()? - terms.from.as_ref().map_or(Ok(1.0), Value::first::<f64>)?;
        // Steps of one towards `to` make a range, as `:` does.
        terms.by.take_if(|by| by.len() == 1 && step.abs() == 1.0 && span * step > 0.0);
    }
    let may_be_whole = is_counted && step.fract() == 0.0;
    whole_if(regular(cx, terms)?, may_be_whole)
}

/// The integers from 1 to `length.out`, and none if that is 0.
#[builtin("seq_len(length.out)", primitive, quick = quick_seq_len)]
fn seq_len(cx: &mut Context, length_out: Value) -> Result<Value> {
    match first_of(cx, &length_out)? {
        len @ 0.0..4.5e15 => Ok(ordinals(0..len as usize)),
        _ => bail!("argument must be coercible to non-negative integer"),
    }
}

fn quick_seq_len(arguments: &[Value]) -> Option<Value> {
    let len = arguments[0].copy_inline()?.first::<i32>().ok()?;
    Some(ordinals(0..usize::try_from(len).ok()?))
}

/// The positions of the elements of `along.with`.
#[builtin("seq_along(along.with)", primitive, quick = |x| (!x[0].is_object()).then(|| ordinals(0..x[0].len())))]
fn seq_along(cx: &mut Context, along_with: Value) -> Result<Value> {
    Ok(ordinals(0..length(cx, &along_with)?))
}

/// Sequences of the lengths in `nvec`, one after another. `from` and `by` are recycled.
///
/// ```r
/// sequence(c(3, 2))
/// #> [1] 1 2 3 1 2
/// ```
#[builtin("sequence(nvec, from = 1L, by = 1L, ...)", generic)]
fn sequence(cx: &mut Context, nvec: Value, from: Value, by: Value, _: SpareDots) -> Result<Value> {
    let (lengths, from, by) = (nvec.cast::<i32>(cx)?, from.cast::<i32>(cx)?, by.cast::<i32>(cx)?);
    if lengths.iter().any(|&len| len < 0) {
        bail!("'nvec' must be a vector of non-negative integers");
    } else if !lengths.is_empty() && (from.is_empty() || by.is_empty()) {
        bail!("'from' and 'by' must have elements");
    }
    let mut numbers = allocate(lengths.iter().map(|&len| len as usize).sum())?;
    for (at, &len) in lengths.iter().enumerate().filter(|(_, len)| **len > 0) {
        let (from, by) = (*recycled(&from, at), *recycled(&by, at));
        if from.is_na() || (by.is_na() && len > 1) {
            bail!("'{}' contains NAs", if from.is_na() { "from" } else { "by" });
        } else if !fits_integer(f64::from(from) + f64::from(by) * f64::from(len - 1)) {
            bail!("'from[i] + (nvec[i] - 1) * by[i]' results in NAs produced by integer overflow");
        }
        numbers.extend((0..len).map(|count| from.wrapping_add(by.wrapping_mul(count))));
    }
    Ok(numbers.into())
}

/// The elements of `x`, last first.
#[builtin("rev(x)", generic)]
fn rev(cx: &mut Context, x: Value) -> Result<Value> {
    match length(cx, &x)? {
        0 => Ok(x),
        len => select(cx, &x, progression(len as f64, -1.0, len, true)),
    }
}

/// The subscript that selects `positions`, which count from zero.
#[inline]
pub fn ordinals(positions: Range<usize>) -> Value {
    progression(positions.start as f64 + 1.0, 1.0, positions.len(), true)
}

/// A compact range of finite numbers: integers if `whole` says that they are whole, and they fit.
#[inline]
fn progression(start: f64, step: f64, len: usize, whole: bool) -> Value {
    if whole && fits_integer(start) && fits_integer(start + step * len.saturating_sub(1) as f64) {
        Value::range(start as i32, step as i32, len)
    } else {
        Data::Double(Buffer::range(start, step, len)).into()
    }
}

fn fits_integer(x: f64) -> bool {
    x.abs() <= f64::from(i32::MAX)
}

/// Like `progression`, for a step that may not be finite.
fn steps(start: f64, step: f64, len: usize, whole: bool) -> Result<Value> {
    if (start + step * len as f64).is_finite() {
        return Ok(progression(start, step, len, whole));
    }
    let mut numbers = allocate(len)?;
    numbers.extend((0..len).map(|count| start + count as f64 * step));
    Ok(numbers.into())
}

/// Sets the last of several numbers, which rounding may have moved.
fn ending_at(mut numbers: Value, end: f64) -> Result<Value> {
    let last = numbers.len() - 1;
    if last > 0 && numbers.element(last)?.first::<f64>()? != end {
        numbers.elements_mut()?[last] = end;
    }
    Ok(numbers)
}

/// `numbers` as integers, if that is `wanted` and they all are whole.
pub fn whole_if(numbers: Value, wanted: bool) -> Result<Value> {
    let is_whole = |x: &f64| *x == x.trunc() && fits_integer(*x);
    if wanted && numbers.type_of() == Type::Double && numbers.cast(&mut Quietly)?.iter().all(is_whole) {
        return numbers.coerce(Type::Integer, &mut Quietly);
    }
    Ok(numbers)
}

fn by_step(from: Term, to: Term, by: Term) -> Result<Value> {
    let span = to.value - from.value;
    let count = span / by.value;
    let alone = || Ok(progression(from.value, 0.0, 1, from.is_integer));
    match count {
        _ if span == 0.0 && (to.value == 0.0 || by.value == 0.0) => return alone(),
        _ if !count.is_finite() => bail!("invalid '(to - from)/by'"),
        ..0.0 => bail!("wrong sign in 'by' argument"),
        _ if !fits_integer(count) => bail!("'by' argument is much too small"),
        _ if span.abs() / to.value.abs().max(from.value.abs()) < 100.0 * f64::EPSILON => return alone(),
        _ => {}
    }
    // The allowance lets `seq(0, 0.3, 0.1)` reach its end, which it then must not pass.
    let last = (count + 1e-10) as usize;
    let numbers = steps(from.value, by.value, last + 1, from.is_integer && to.is_integer && by.is_integer)?;
    let passes_end = (from.value + last as f64 * by.value - to.value) * by.value.signum() > 0.0;
    if passes_end { ending_at(numbers, to.value) } else { Ok(numbers) }
}

fn first_of(cx: &mut Context, length_out: &Value) -> Result<f64> {
    if length_out.len() != 1 {
        cx.warn("first element used of 'length.out' argument")?;
    }
    length_out.first_or_warn(cx)
}

/// An end or a step.
#[derive(Clone, Copy)]
struct Term {
    value: f64,
    is_integer: bool,
}

const ONE: Term = Term { value: 1.0, is_integer: false };

impl Term {
    fn new(value: &Value, name: &str) -> Result<Term> {
        if value.len() != 1 {
            bail!("'{name}' must be of length 1");
        } else if value.type_of() == Type::Complex {
            bail!("a sequence of complex numbers needs 'length.out'");
        }
        Ok(Term { value: value.first()?, is_integer: value.type_of() <= Type::Integer })
    }

    fn finite(value: Option<Value>, name: &str) -> Result<Option<Term>> {
        match value.map(|value| Term::new(&value, name)).transpose()? {
            Some(term) if !term.value.is_finite() => bail!("'{name}' must be a finite number"),
            term => Ok(term),
        }
    }
}

builtins![seq, seq_int, seq_len, seq_along, sequence, rev];
