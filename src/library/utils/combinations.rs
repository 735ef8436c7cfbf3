//! All ways to choose some elements of a vector.

use crate::eval::FromArgument;
use crate::library::base::combine::join;
use crate::library::base::factor::with_levels_of;
use crate::library::base::generic::{is_numeric, select};
use crate::library::base::sequence::ordinals;
use crate::library::base::types::holds_numbers;
use crate::library::prelude::*;
use crate::value::index::{Positions, gather};

/// Every choice of `m` of the elements of `x`, or of `1:x` if that is one number, as the columns of a matrix.
///
/// With `FUN`, its value for each choice. Without `simplify`, the result is a list.
///
/// ```r
/// combn(3, 2)
/// #>      [,1] [,2] [,3]
/// #> [1,]    1    1    2
/// #> [2,]    2    3    3
/// ```
#[builtin("combn(x, m, FUN = NULL, simplify = TRUE, ...)")]
fn combn(
    cx: &mut Context,
    x: Value,
    First(m): First,
    function: Option<Value>,
    simplify: bool,
    dots: LazyDots,
) -> Result<Value> {
    if !is_numeric(cx, &m)? {
        bail!("is.numeric(m) is not TRUE");
    } else if function.as_ref().is_some_and(|function| !function.is_function()) {
        bail!("'FUN' must be a function or NULL");
    }
    let size = f64::from_value(cx, m, "m")?;
    let x = match x.first::<f64>()? {
        n if x.len() == 1 && holds_numbers(&x) && n.is_nan() => return Err(Error::invalid("x")),
        n if x.len() == 1 && holds_numbers(&x) && n > 0.0 && n == n.trunc() => ordinals(0..n as usize),
        _ => x,
    };
    let (n, m) = (x.len(), size as usize);
    if size.is_nan() || size < 0.0 {
        return Err(Error::invalid("m"));
    } else if (n as f64) < size {
        bail!("n < m");
    }
    let count = (0..m.min(n - m)).try_fold(1_usize, |count, k| Some(count.checked_mul(n - k)? / (k + 1)));
    let Some(count) = count.filter(|&count| count.max(n) <= i32::MAX as usize) else { bail!("too many combinations") };
    let mut chosen = allocate(count * m)?;
    let mut choice = Vec::from_iter(1..=m as i32);
    loop {
        cx.poll()?;
        chosen.extend_from_slice(&choice);
        // The last element that can still move up does, and those after it follow it closely.
        let Some(moved) = (0..m).rfind(|&at| (choice[at] as usize) <= n - m + at) else { break };
        let start = choice[moved] + 1;
        choice[moved..].iter_mut().zip(start..).for_each(|(ordinal, next)| *ordinal = next);
    }
    if simplify && function.is_none() {
        return with_levels_of(&x, gather(&x, &Positions::ordinals(&chosen))?.with_dim(&[m, count])?);
    }
    let mut results = allocate(count)?;
    for at in 0..count {
        cx.poll()?;
        let choice = select(cx, &x, chosen[at * m..][..m].to_vec())?;
        results.push(match &function {
            Some(function) => cx.apply(function, [choice.into()].into_iter().chain(dots.iter().cloned()))?,
            None => choice,
        });
    }
    if !simplify {
        return Ok(Value::list(results));
    }
    let mut dim: Vec<usize> = match results[0].dim() {
        Some(dim) => dim.iter().map(|&extent| extent as usize).collect(),
        None => Vec::from_iter(Some(results[0].len()).filter(|&len| len != 1)),
    };
    dim.push(count);
    join(&results, None, false, false)?.with_dim(&dim)
}

builtins![combn];
