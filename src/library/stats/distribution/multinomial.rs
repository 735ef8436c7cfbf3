//! The multinomial distribution.

use crate::library::base::special::log_gamma;
use crate::library::prelude::*;
use crate::library::stats::sample::numbers;

builtins![dmultinom];

/// The probability of the counts `x` among outcomes with the weights `prob`. `size` must be their sum.
///
/// ```r
/// dmultinom(c(1, 2, 1), prob = c(1, 3, 1))
/// #> [1] 0.1728
/// ```
#[builtin("dmultinom(x, size = NULL, prob, log = FALSE)")]
fn dmultinom(cx: &mut Context, x: Value, size: Option<f64>, prob: Value, log: bool) -> Result<f64> {
    let counts = Vec::from_iter(numbers(cx, &x)?.iter().map(|count| (count + 0.5).trunc()));
    let weights = numbers(cx, &prob)?;
    let (trials, total) = (counts.iter().sum::<f64>(), weights.iter().sum::<f64>());
    if counts.len() != weights.len() {
        bail!("x[] and prob[] must be equal length vectors.");
    } else if total == 0.0 || !weights.iter().all(|weight| (0.0..f64::INFINITY).contains(weight)) {
        bail!("probabilities must be finite, non-negative and not all 0");
    } else if !counts.iter().all(|count| (0.0..=f64::from(i32::MAX)).contains(count)) {
        bail!("'x' must be non-negative");
    } else if size.is_some_and(|size| size != trials) {
        bail!("size != sum(x), i.e. one is wrong");
    }
    let seen = counts.iter().zip(weights.iter()).filter(|(count, _)| **count > 0.0);
    let terms = seen.map(|(count, weight)| count * (weight / total).ln() - log_gamma(count + 1.0));
    let logarithm = log_gamma(trials + 1.0) + terms.sum::<f64>();
    Ok(if log { logarithm } else { logarithm.exp() })
}
