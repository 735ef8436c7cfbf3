//! The covariance of weighted observations.

use crate::library::choice::choice;
use crate::library::prelude::*;

/// A list of the covariance matrix and the centre of the rows of `x`, with weights `wt`, and with `cor` their
/// correlations. `center` can also be FALSE, or the centre to use.
#[builtin("cov.wt(x, wt = rep(1 / nrow(x), nrow(x)), cor = FALSE, center = TRUE, method = c('unbiased', 'ML'))")]
fn weighted_covariance(
    cx: &mut Context,
    x: Value,
    given: Option<Value>,
    with_correlations: bool,
    center: Value,
    method: Option<Value>,
) -> Result<Value> {
    let x = crate::library::base::arrays::unframed(cx, x)?;
    let Some((rows, columns)) = x.matrix_dim() else { bail!("'x' must be a matrix or a data frame") };
    if !x.cast::<f64>(cx)?.iter().all(|x| x.is_finite()) {
        bail!("'x' must contain finite values only");
    }
    let weights = given.clone().unwrap_or_else(|| vec![1.0; rows].into());
    let weights = weights.cast::<f64>(cx)?;
    let total: f64 = weights.iter().sum();
    if weights.len() != rows {
        bail!("length of 'wt' must equal the number of rows in 'x'");
    } else if total == 0.0 || weights.iter().any(|&weight| weight < 0.0) {
        bail!("weights must be non-negative and not all zero");
    }
    let shares = || weights.iter().map(|weight| weight / total);
    let center = match center.first::<Logical>()? {
        _ if center.type_of() != Type::Logical && center.len() != columns => {
            bail!("length of 'center' must equal the number of columns in 'x'")
        }
        _ if center.type_of() != Type::Logical => center,
        Logical::FALSE => 0.0.into(),
        _ => cx.call_base("*", [x.clone(), shares().collect()]).and_then(|terms| cx.call_base("colSums", [terms]))?,
    };
    let is_unbiased = choice(method, &["unbiased", "ML"])? == "unbiased";
    let divisor = if is_unbiased { 1.0 - shares().map(|share| share * share).sum::<f64>() } else { 1.0 };
    let centred = cx.call_base("sweep", [x, 2.into(), center.clone()])?;
    let scaled = cx.call_base("*", [centred, shares().map(f64::sqrt).collect()])?;
    let covariances = cx.call_base("crossprod", [scaled]).and_then(|sums| cx.call_base("/", [sums, divisor.into()]))?;
    let mut fields = vec![("cov", covariances.clone()), ("center", center), ("n.obs", Value::count(rows))];
    fields.extend(given.map(|_| ("wt", shares().collect())));
    if with_correlations {
        let deviations = cx.call_base("diag", [covariances.clone()]).and_then(|own| cx.call_base("sqrt", [own]))?;
        let products = cx.call_base("outer", [deviations.clone(), deviations])?;
        fields.push(("cor", cx.call_base("/", [covariances, products])?));
    }
    Ok(Value::record(fields))
}

builtins![weighted_covariance];
