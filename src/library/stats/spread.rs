//! Variance, standard deviation and the weighted mean.

use vecr_kernel::{Binary, Fold};

use super::covariance::{Measure, Missing};
use super::sample::{are_present, unframed, without_missing};
use crate::library::base::generic::select;
use crate::library::base::reduce::number;
use crate::library::prelude::*;

/// The variance of a vector's elements, fused with the expression that makes them.
fn variance(cx: &mut Context, x: Operand, na_rm: bool) -> Result<f64> {
    let x = match x.type_of() {
        _ if x.is_factor() => bail!(
            "Calling var(x) on a factor x is defunct.\n  Use something like 'all(duplicated(x)[-1L])' to test for a constant vector."
        ),
        ty if ty.is_real() => x,
        ty if ty.is_atomic() || ty == Type::Null => Operand::new(x.into_value(cx)?.coerce_bare(Type::Double, cx)?),
        _ => bail!("is.atomic(x) is not TRUE"),
    };
    number(cx.fold(&x, Fold::Variance, na_rm)?).unwrap_or_default().first()
}

/// The sample variance, with divisor `n - 1`. For a matrix, or with `y`, it is `cov`.
#[builtin("var(x, y = NULL, na.rm = FALSE, use)")]
fn var(cx: &mut Context, x: Operand, y: Option<Value>, na_rm: bool, missing: Option<Value>) -> Result<Value> {
    let is_table = x.attributes().dim().is_some_and(|dim| dim.len() == 2) || x.type_of() == Type::List;
    if x.type_of() == Type::Null {
        bail!("'x' is NULL");
    } else if !is_table && y.is_none() && missing.is_none() {
        return variance(cx, x, na_rm).map(Value::from);
    }
    let usual = if na_rm { Missing::RowsDropped { may_be_all: true } } else { Missing::Spreads };
    let (x, missing) = (x.into_value(cx)?, missing.as_ref().map_or(Ok(usual), Missing::named)?);
    // Unlike `cov`, it reads text as numbers, so a data frame's other columns give NA.
    let mut numeric = |x: Value| match unframed(cx, x)? {
        x if matches!(x.type_of(), Type::Character | Type::Complex | Type::Raw) => x.coerce(Type::Double, cx),
        x => Ok(x),
    };
    let (x, y) = (numeric(x)?, y.map(numeric).transpose()?);
    Measure { method: "pearson", is_correlation: false }.between(cx, x, y, missing)
}

/// The sample standard deviation: the square root of the variance.
///
/// ```r
/// sd(c(2, 4, 6))
/// #> [1] 2
/// ```
#[builtin("sd(x, na.rm = FALSE)")]
fn sd(cx: &mut Context, x: Operand, na_rm: bool) -> Result<f64> {
    variance(cx, x, na_rm).map(f64::sqrt)
}

/// The mean of `x` with weights `w`. A value whose weight is zero does not count, even if it is missing.
#[builtin("weighted.mean(x, w, ..., na.rm = FALSE)", generic)]
fn weighted_mean(cx: &mut Context, x: Value, w: Option<Value>, _: LazyDots, na_rm: bool) -> Result<Value> {
    let Some(w) = w else {
        if x.type_of().is_real() {
            return cx.call_base("mean", [x.into(), Argument::named("na.rm", na_rm)]);
        }
        let x = if na_rm { without_missing(cx, x)? } else { x };
        return cx.call_base("sum", [x.clone()]).and_then(|sum| cx.call_base("/", [sum, Value::count(x.len())]));
    };
    if w.len() != x.len() {
        bail!("'x' and 'w' must have the same length");
    } else if [&x, &w].iter().any(|own| own.is_object() || !own.type_of().is_real()) {
        return weighted_mean_by_methods(cx, x, w, na_rm);
    }
    let (xs, weights) = (x.cast::<f64>(cx)?, w.cast::<f64>(cx)?);
    let (x, w) = if xs.iter().all(|x| x.is_finite()) {
        (x.coerce_bare(Type::Double, cx)?, w.coerce_bare(Type::Double, cx)?)
    } else {
        let counted = xs.iter().zip(&*weights).filter(|&(x, &w)| w != 0.0 && !(na_rm && x.is_nan()));
        let (xs, weights): (Vec<f64>, Vec<f64>) = counted.unzip();
        (xs.into(), weights.into())
    };
    let products = cx.operator(Binary::Multiply, Operand::new(x), Operand::new(w.clone()))?;
    let mut sum = |terms: Operand| number(cx.fold(&terms, Fold::Sum, false)?).unwrap_or_default().first::<f64>();
    Ok((sum(products)? / sum(Operand::new(w))?).into())
}

/// For complex numbers, and classes that have an arithmetic of their own.
fn weighted_mean_by_methods(cx: &mut Context, mut x: Value, mut w: Value, na_rm: bool) -> Result<Value> {
    if na_rm {
        let is_present = are_present(cx, &x)?;
        (x, w) = (select(cx, &x, is_present.clone())?, select(cx, &w, is_present)?);
    }
    let (products, counts) = (cx.call_base("*", [x, w.clone()])?, cx.call_base("!=", [w.clone(), 0.into()])?);
    let counted = select(cx, &products, counts)?;
    let sums = [cx.call_base("sum", [counted])?, cx.call_base("sum", [w])?];
    cx.call_base("/", sums)
}

builtins![var, sd, weighted_mean];
