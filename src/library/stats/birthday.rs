//! The chance of coincidences.

use crate::library::prelude::*;

/// With more people, three terms of the series of the logarithm give every digit of the chance that all differ.
const MOST_FACTORS: usize = 100_000;

/// The probability that `coincident` of `n` people share one of `classes` birthdays. For more than two it is
/// Diaconis and Mosteller's approximation (1989).
///
/// ```r
/// pbirthday(23)
/// #> [1] 0.5072972
/// ```
#[builtin("pbirthday(n, classes = 365, coincident = 2)")]
fn pbirthday(cx: &mut Context, n: usize, classes: f64, coincident: f64) -> Result<f64> {
    let (people, k) = (n as f64, coincident);
    if classes.is_nan() || k.is_nan() {
        bail!("missing value where TRUE/FALSE needed");
    } else if k < 2.0 || people > classes * (k - 1.0) {
        return Ok(1.0);
    } else if k > people {
        return Ok(0.0);
    } else if k == 2.0 && n > MOST_FACTORS {
        let pairs = people * (people - 1.0) / 2.0 / classes;
        return Ok(-(-pairs * (1.0 + ((2.0 * people - 1.0) / 6.0 + pairs / 3.0) / classes)).exp_m1());
    } else if k == 2.0 {
        let all_differ = (0..n).try_fold(1.0, |p, at| cx.poll().map(|()| p * (classes - at as f64) / classes))?;
        return Ok(1.0 - all_differ);
    }
    let log_reach = k * people.ln() - people / classes - (-people / (classes * (k + 1.0))).ln_1p();
    let log_expected = log_reach - (k - 1.0) * classes.ln() - crate::library::base::special::log_gamma(k + 1.0);
    Ok(-(-log_expected.exp()).exp_m1())
}

/// The fewest people for whom `pbirthday` reaches `prob`.
#[builtin("qbirthday(prob = 0.5, classes = 365, coincident = 2)")]
fn qbirthday(cx: &mut Context, prob: f64, classes: f64, coincident: f64) -> Result<f64> {
    let certain = classes * (coincident - 1.0) + 1.0;
    if prob.is_nan() || certain.is_nan() {
        bail!("missing value where TRUE/FALSE needed");
    } else if prob >= 1.0 {
        return Ok(certain);
    }
    let (mut few, mut enough) = (0, 1);
    while pbirthday(cx, enough, classes, coincident)? < prob {
        let Some(double) = enough.checked_mul(2) else { bail!("too many people to count") };
        (few, enough) = (enough, double);
    }
    while few + 1 < enough {
        let middle = few.midpoint(enough);
        *(if pbirthday(cx, middle, classes, coincident)? < prob { &mut few } else { &mut enough }) = middle;
    }
    Ok(enough as f64)
}

builtins![pbirthday, qbirthday];
