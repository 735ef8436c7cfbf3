//! P-values adjusted for the number of tests.

use crate::eval::Numeric;
use crate::library::choice::choice;
use crate::library::prelude::*;

pub const METHODS: [&str; 8] = ["holm", "hochberg", "hommel", "bonferroni", "BH", "BY", "fdr", "none"];

/// Hommel's procedure on ascending p-values, by Wright's algorithm (1992). Tests that were not given count as 1.
fn hommel(cx: &mut Context, ascending: &[f64], tests: usize) -> Result<Vec<f64>> {
    let mut adjusted = ascending.to_vec();
    for size in 2..=tests {
        cx.poll()?;
        let (first, scale) = (tests - size, size as f64);
        let largest = ascending.iter().skip(first).zip(1..).skip(1);
        let simes = largest.map(|(p, rank)| scale * p / f64::from(rank)).fold(1.0, f64::min);
        for (at, adjusted) in adjusted.iter_mut().enumerate() {
            *adjusted = adjusted.max(simes.min(scale * ascending[at.min(first)]));
        }
    }
    Ok(adjusted)
}

/// Adjusts p-values for `n` tests. `"BH"` (or `"fdr"`) and `"BY"` control the share of false discoveries, and the
/// other methods the chance of any.
///
/// ```r
/// p.adjust(c(0.01, 0.04, 0.03), "BH")
/// #> [1] 0.03 0.04 0.04
/// ```
#[builtin("p.adjust(p, method = p.adjust.methods, n = length(p))")]
fn p_adjust(cx: &mut Context, p: Value, method: Option<Value>, n: Option<Numeric<usize>>) -> Result<Value> {
    let (method, mut all) = (choice(method, &METHODS)?, p.cast::<f64>(cx)?.into_owned());
    let order = cx.call_base("order", [Value::from(all.clone())])?;
    let ranked = &order.cast::<i32>(cx)?[..all.iter().filter(|p| !p.is_nan()).count()];
    let ascending = Vec::from_iter(ranked.iter().map(|&at| all[at as usize - 1]));
    let tests = n.map_or(ranked.len(), |n| n.0);
    if tests < ranked.len() {
        bail!("n >= lp is not TRUE");
    } else if tests <= 1 {
        return Ok(Value::from(all).with_names(p.names()));
    }
    let n = tests as f64;
    let dependence = if method == "BY" { pxfm::f_digamma(n + 1.0) - pxfm::f_digamma(1.0) } else { 1.0 };
    let factor = |rank: f64| match method {
        "holm" | "hochberg" => n + 1.0 - rank,
        "bonferroni" => n,
        "none" => 1.0,
        _ => dependence * n / rank,
    };
    let mut adjusted: Vec<_> =
        ascending.iter().enumerate().map(|(at, p)| (factor(at as f64 + 1.0) * p).min(1.0)).collect();
    match method {
        "hommel" => adjusted = hommel(cx, &ascending, tests)?,
        "holm" => (1..adjusted.len()).for_each(|at| adjusted[at] = adjusted[at].max(adjusted[at - 1])),
        _ => (1..adjusted.len()).rev().for_each(|at| adjusted[at - 1] = adjusted[at].min(adjusted[at - 1])),
    }
    ranked.iter().zip(adjusted).for_each(|(&at, p)| all[at as usize - 1] = p);
    Ok(Value::from(all).with_names(p.names()))
}

builtins![p_adjust];
