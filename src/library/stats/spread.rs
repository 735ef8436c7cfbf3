//! Variance and standard deviation.

use vecr_kernel::Fold;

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

/// The sample variance, with divisor `n - 1`.
#[builtin("var(x, y = NULL, na.rm = FALSE, use)")]
fn var(cx: &mut Context, x: Operand, _: Unsupported, na_rm: bool, _: Unsupported) -> Result<f64> {
    if x.type_of() == Type::Null {
        bail!("'x' is NULL");
    } else if x.attributes().dim().is_some_and(|dim| dim.len() == 2) {
        return Err(Error::unsupported("var() of a matrix"));
    }
    variance(cx, x, na_rm)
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

builtins![var, sd];
