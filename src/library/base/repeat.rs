//! Repeating the elements of a vector.

use std::iter::repeat_n;

use super::factor::with_levels_of;
use crate::library::prelude::*;
use crate::value::filled;

/// Repeats each element of `x` `each` times, then the whole `times` times, or until it is `length.out` long.
///
/// `times` may instead give a count for every element. Names and a factor's levels are kept.
///
/// ```r
/// rep(1:2, times = 2, each = 2)
/// #> [1] 1 1 2 2 1 1 2 2
/// ```
#[builtin("rep(x, times = 1, length.out = NA, each = 1, ...)", primitive, generic, quick = quick_rep)]
fn rep(cx: &mut Context, x: Value, times: Value, length_out: Value, each: Value, _: SpareDots) -> Result<Value> {
    let (len, each) = (first_count(cx, &length_out, "length.out")?, first_count(cx, &each, "each")?.unwrap_or(1));
    if x.is_null() && len > Some(0) {
        cx.warn("'x' is NULL so the result will be NULL")?;
    }
    let pattern = match len {
        None if x.is_null() || (x.is_empty() && x.type_of().is_vector()) => return Ok(x),
        Some(1..) if each == 0 => return Err(Error::invalid("each")),
        Some(len) => Pattern::Cycle { each, len },
        None => Pattern::of_times(cx, &times, x.len(), each)?.ok_or_else(|| Error::invalid("times"))?,
    };
    let names = x.names().map(|names| pattern.repeat(names)).transpose()?;
    with_levels_of(&x, pattern.apply(&x)?.with_names(names))
}

fn quick_rep(arguments: &[Value]) -> Option<Value> {
    let [x, times] = arguments else { return None };
    let len = count(times.copy_inline()?.first().ok()?)?;
    recycle(&x.copy_inline()?, len).ok()
}

/// `x` recycled or cut to `length.out` elements, without its names.
#[builtin("rep_len(x, length.out)", generic)]
fn rep_len(cx: &mut Context, x: Value, length_out: Value) -> Result<Value> {
    if repeats_by_method(cx, &x)? {
        return cx.call_base("rep", [x.into(), Argument::named("length.out", length_out)]);
    }
    match count(length_out.first_or_warn(cx)?).filter(|_| length_out.len() == 1) {
        Some(1..) if x.is_null() => bail!("cannot replicate NULL to a non-zero length"),
        Some(len) => recycle(&x, len),
        None => bail!("invalid 'length.out' value"),
    }
}

/// `rep(x, times)`, without names.
#[builtin("rep.int(x, times)")]
fn rep_int(cx: &mut Context, x: Value, times: Value) -> Result<Value> {
    if repeats_by_method(cx, &x)? {
        return cx.call_base("rep", [x, times]);
    }
    let Some(pattern) = Pattern::of_times(cx, &times, x.len(), 1)? else { bail!("invalid 'times' value") };
    pattern.apply(&x)
}

/// Whether the class of `x` has its own way with `rep`, which its simpler forms then take too.
fn repeats_by_method(cx: &mut Context, x: &Value) -> Result<bool> {
    Ok(x.is_object() && (x.is_factor() || cx.has_method(&BUILTIN_REP[0], x)?))
}

/// The elements of `x` recycled or cut to `len`, without attributes. An empty vector gives NAs.
pub fn recycle(x: &Value, len: usize) -> Result<Value> {
    cycle(x, 1, len)
}

/// As `recycle`, with each element `each` times in a row.
pub fn cycle(x: &Value, each: usize, len: usize) -> Result<Value> {
    Pattern::Cycle { each, len }.apply(x)
}

fn count(number: f64) -> Option<usize> {
    (number > -1.0 && number.is_finite()).then_some(number as usize)
}

/// `None` for NA.
fn first_count(cx: &mut Context, value: &Value, name: &str) -> Result<Option<usize>> {
    if value.len() != 1 {
        cx.warn(&format!("first element used of '{name}' argument"))?;
    }
    let number = value.first_or_warn::<f64>(cx)?;
    if number.is_finite() { count(number).map(Some).ok_or_else(|| Error::invalid(name)) } else { Ok(None) }
}

enum Pattern {
    /// Each element `each` times, and from the start again until there are `len`.
    Cycle { each: usize, len: usize },
    /// How many times for each element.
    Counts(Vec<usize>),
}

impl Pattern {
    fn of_times(cx: &mut Context, times: &Value, len: usize, each: usize) -> Result<Option<Pattern>> {
        let expanded = len.saturating_mul(each);
        Ok(match times.len() {
            1 => count(times.first_or_warn(cx)?)
                .map(|times| Pattern::Cycle { each, len: expanded.saturating_mul(times) }),
            given if given == expanded => {
                let total = |times: &[f64]| times.iter().try_fold(0, |sum, &n| Some(count(n)?.saturating_add(sum)));
                times.cast(cx)?.chunks(each.max(1)).map(total).collect::<Option<_>>().map(Pattern::Counts)
            }
            _ => None,
        })
    }

    fn apply(&self, x: &Value) -> Result<Value> {
        if x.is_null() {
            return Ok(Value::NULL);
        } else if !x.type_of().is_vector() {
            bail!("attempt to replicate an object of type '{}'", x.type_of());
        }
        with_elements!(x.elements()?, elements => Value::from(self.repeat(elements)?)).coerce(x.type_of(), &mut Quietly)
    }

    fn repeat<T: Element>(&self, elements: &[T]) -> Result<Vec<T>> {
        let (each, len) = match (self, elements) {
            (&Pattern::Cycle { len, .. }, []) => return filled(T::na(), len),
            (&Pattern::Cycle { len, .. }, [only]) => return filled(only.clone(), len),
            (&Pattern::Cycle { each, len }, _) => (each, len),
            (Pattern::Counts(counts), _) => {
                let mut out = allocate(counts.iter().copied().fold(0, usize::saturating_add))?;
                elements.iter().zip(counts).for_each(|(element, &count)| out.extend(repeat_n(element.clone(), count)));
                return Ok(out);
            }
        };
        let mut out = allocate(len)?;
        if each == 1 {
            out.extend_from_slice(&elements[..len.min(elements.len())]);
        } else {
            elements.iter().for_each(|element| out.extend(repeat_n(element.clone(), each.min(len - out.len()))));
        }
        // Doubling stops at a size that stays in the cache.
        let mut period = out.len();
        while out.len() < len {
            out.extend_from_within(..period.min(len - out.len()));
            period *= if period < 2048 { 2 } else { 1 };
        }
        Ok(out)
    }
}

builtins![rep, rep_len, rep_int];
