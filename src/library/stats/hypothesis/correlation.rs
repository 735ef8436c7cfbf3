//! Tests of association between paired samples, and of a series with its own past.

use super::rank_laws::Symmetric;
use super::samples::{Data, Ranks, Source, run_default};
use super::{Alternative, Law, Level, NORMAL, OUTWARD, Test};
use crate::eval::FromArgument;
use crate::format::text;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::results::field;
use crate::library::stats::sample::{require_numeric, unframed};

builtins![correlation_test, correlation_test_formula, box_test];

/// The chance that the squared differences between `1..=n` and a random permutation sum to at least `s`: by
/// counting up to nine, and beyond by the Edgeworth series of Best and Roberts (1975, algorithm AS 89).
fn spearman_above(cx: &mut Context, n: usize, s: f64) -> Result<f64> {
    let most = (n * n * n - n) / 3;
    if s <= 0.0 || s > most as f64 {
        return Ok(f64::from(s <= 0.0));
    } else if n <= 9 {
        // For each set of ranks that fills the first places, the ways to reach each sum.
        let mut ways = vec![vec![0.0; most + 1]; 1 << n];
        ways[0][0] = 1.0;
        for used in 0..(1_usize << n) - 1 {
            let so_far = std::mem::take(&mut ways[used]);
            for rank in (0..n).filter(|rank| used >> rank & 1 == 0) {
                let step = rank.abs_diff(used.count_ones() as usize).pow(2);
                ways[used | 1 << rank].iter_mut().skip(step).zip(&so_far).for_each(|(sum, count)| *sum += count);
            }
        }
        let all = &ways[(1 << n) - 1];
        return Ok(all[s as usize..].iter().sum::<f64>() / all.iter().sum::<f64>());
    }
    let b = 1.0 / n as f64;
    let x = (6.0 * (s - 1.0) * b / (1.0 / (b * b) - 1.0) - 1.0) * (1.0 / b - 1.0).sqrt();
    let y = x * x;
    let highest = 0.0879 + 0.0151 * b - y * (0.0072 - 0.0831 * b + y * b * (0.0131 - 0.00046 * y));
    let series = 0.2274 + b * (0.2531 + 0.1745 * b) + y * (-0.0758 + b * (0.1033 + 0.3932 * b) - y * b * highest);
    Ok((x * b * series * (-y / 2.0).exp() + NORMAL.above(cx, x)?).clamp(0.0, 1.0))
}

/// What the tests on ranks need to know.
struct Ranked {
    n: f64,
    /// The coefficient.
    r: f64,
    ties: [Vec<f64>; 2],
    is_exact: bool,
    corrects: bool,
}

impl Ranked {
    /// The statistic, and the chances of a coefficient at most and at least as large.
    fn spearman(&self, cx: &mut Context) -> Result<(Test, [f64; 2])> {
        let Ranked { n, r, .. } = *self;
        let middle = (n * n * n - n) / 6.0;
        let s = middle * (1.0 - r);
        let tails = if self.is_exact {
            [spearman_above(cx, n as usize, s.round())?, 1.0 - spearman_above(cx, n as usize, s.round() + 2.0)?]
        } else {
            let r = 1.0 - s / (middle + f64::from(self.corrects));
            Law("t", [n - 2.0]).tails(cx, r / ((1.0 - r * r) / (n - 2.0)).sqrt())?
        };
        Ok((Test::of("S", s), tails))
    }

    fn kendall(&self, cx: &mut Context) -> Result<(Test, [f64; 2])> {
        let Ranked { n, r, .. } = *self;
        if self.is_exact {
            let concordant = ((r + 1.0) * n * (n - 1.0) / 4.0).round();
            return Ok((Test::of("T", concordant), Symmetric::inversions(n as usize)?.tails(concordant)));
        }
        let over_ties =
            |term: &dyn Fn(f64) -> f64| self.ties.each_ref().map(|sizes| sizes.iter().map(|&t| term(t)).sum::<f64>());
        let (pairs, triples, spread) =
            (|t: f64| t * (t - 1.0), |t: f64| t * (t - 1.0) * (t - 2.0), |t: f64| t * (t - 1.0) * (2.0 * t + 5.0));
        let ([px, py], [tx, ty], [vx, vy]) = (over_ties(&pairs), over_ties(&triples), over_ties(&spread));
        let s = r * ((pairs(n) - px) * (pairs(n) - py)).sqrt() / 2.0;
        let s = if self.corrects && s != 0.0 { s - s.signum() } else { s };
        let z = s / ((spread(n) - vx - vy) / 18.0 + px * py / (2.0 * pairs(n)) + tx * ty / (9.0 * triples(n))).sqrt();
        Ok((Test::of("z", z), NORMAL.tails(cx, z)?))
    }
}

fn pearson(
    cx: &mut Context,
    n: f64,
    r: f64,
    alternative: Alternative,
    level: Result<Level>,
    name: String,
) -> Result<Value> {
    let t = (n - 2.0).sqrt() * r / (1.0 - r * r).sqrt();
    let test = Test::of("t", t)
        .named("parameter", [("df", n as i32 - 2)])
        .with("p.value", alternative.p_value(Law("t", [n - 2.0]).tails(cx, t)?))
        .named("estimate", [("cor", r)])
        .named("null.value", [("correlation", 0.0)])
        .against(alternative)
        .titled("Pearson's product-moment correlation", name);
    if n < 4.0 {
        return test.finish();
    }
    let level = level?;
    let bound =
        |end: usize, risk| Ok((r.atanh() + OUTWARD[end] * NORMAL.cutoff(cx, 1, risk)? / (n - 3.0).sqrt()).tanh());
    test.interval(alternative.interval(level, OUTWARD, bound)?, level)?.finish()
}

/// Tests that `x` and `y` are uncorrelated, by Pearson's, Kendall's or Spearman's coefficient.
///
/// ```r
/// cor.test(1:5, c(2, 1, 4, 3, 5), method = "kendall")$p.value
/// #> [1] 0.2333333
/// ```
#[builtin(
    "cor.test(x, y, alternative = 'two.sided', method = c('pearson', 'kendall', 'spearman'), exact = NULL, conf.level = 0.95, continuity = FALSE, ...)",
    generic
)]
fn correlation_test(
    cx: &mut Context,
    x: Data,
    y: Data,
    alternative: Alternative,
    method: Option<Value>,
    exact: Result<Option<bool>>,
    level: Result<Level>,
    corrects: Result<bool>,
    _for_methods: LazyDots,
) -> Result<Value> {
    require_numeric(cx, &x.value, "x")?;
    require_numeric(cx, &y.value, "y")?;
    let (method, (xs, ys)) = (choice(method, &["pearson", "kendall", "spearman"])?, x.paired(cx, &y)?);
    if xs.len() < if method == "pearson" { 3 } else { 2 } {
        bail!("not enough finite observations");
    }
    let arguments = [Value::from(xs.clone()).into(), Value::from(ys.clone()).into(), Argument::named("method", method)];
    let (n, r) = (xs.len() as f64, cx.call_base("cor", arguments)?.first::<f64>()?);
    if method == "pearson" {
        return pearson(cx, n, r, alternative, level, x.and(Some(&y)));
    }
    let exact = exact?;
    let (ties, is_kendall) = ([xs, ys].map(|sample| Ranks::of(sample).ties), method == "kendall");
    let mut is_exact = !r.is_nan() && if is_kendall { exact.unwrap_or(n < 50.0) } else { exact.unwrap_or(true) };
    if is_exact && ties.iter().any(|sizes| !sizes.is_empty()) {
        is_exact = false;
        cx.warn("Cannot compute exact p-value with ties")?;
    }
    is_exact &= is_kendall || n < 1290.0;
    let ranked = Ranked { n, r, ties, is_exact, corrects: !is_exact && corrects? };
    let ((test, tails), [owner, symbol]) = if is_kendall {
        (ranked.kendall(cx)?, ["Kendall", "tau"])
    } else {
        (ranked.spearman(cx)?, ["Spearman", "rho"])
    };
    test.with("parameter", Value::NULL)
        .with("p.value", alternative.p_value(tails))
        .named("estimate", [(symbol, r)])
        .named("null.value", [(symbol, 0.0)])
        .against(alternative)
        .titled(format!("{owner}'s rank correlation {symbol}"), x.and(Some(&y)))
        .finish()
}

/// `cor.test` on the two variables of `~ x + y`.
#[builtin("cor.test.formula(formula, data, subset, na.action, ...)")]
fn correlation_test_formula(
    cx: &mut Context,
    formula: Value,
    #[gathers(data, subset, na_action)] source: Source,
    dots: LazyDots,
) -> Result<Value> {
    let frame = source.variables(cx, &formula)?;
    if frame.has_response || frame.columns.len() != 2 {
        bail!("'formula' missing or invalid");
    }
    run_default(cx, "cor.test", frame.columns, dots, text::join(&frame.names, " and "))
}

/// Tests that a series has no autocorrelation up to `lag`. `fitdf` is the number of parameters fitted to it.
#[builtin("Box.test(x, lag = 1, type = c('Box-Pierce', 'Ljung-Box'), fitdf = 0)")]
fn box_test(cx: &mut Context, x: Data, lags: Value, kind: Option<Value>, fitted: Value) -> Result<Value> {
    if cx.call_base("NCOL", [x.value.clone()])?.first::<i32>()? > 1 {
        bail!("x is not a vector or univariate time series");
    } else if x.value.type_of() == Type::Logical {
        bail!("'x' must be numeric");
    }
    let is_plain = choice(kind, &["Box-Pierce", "Ljung-Box"])? == "Box-Pierce";
    let lags = lags.coerce_bare(Type::Integer, cx)?;
    let lag = Leading::<usize>::from_value(cx, lags.clone(), "lag")?.0;
    match lags.len() {
        _ if lags.cast::<i32>(cx)?.iter().any(|&lag| lag < 0) => return Err(Error::invalid("lag")),
        1 => {}
        len if is_plain => cx.warn(&format!("numerical expression has {len} elements: only the first used"))?,
        _ => return Err(Error::invalid("lag")),
    }
    let series = unframed(cx, x.value)?;
    let n = series.cast::<f64>(cx)?.iter().filter(|x| !x.is_nan()).count() as f64;
    let series = Value::forced(Value::symbol("x"), series);
    let keep = Value::from(cx.base.binding(&Str::new("na.pass")));
    let options = [Value::count(lag).into(), Argument::named("plot", false), Argument::named("na.action", keep)];
    let found = field(&cx.call_base("acf", std::iter::once(series.into()).chain(options))?, "acf")?;
    let weight = |lag: usize| if is_plain { n } else { n * (n + 2.0) / (n - lag as f64) };
    let statistic = match found.cast::<f64>(cx)?.get(1..=lag) {
        Some(correlations @ [_, ..]) => (1..).zip(correlations).map(|(lag, r)| weight(lag) * r * r).sum(),
        _ => NA_REAL,
    };
    let df = cx.call_base("-", [lags, fitted])?;
    Test::chi_squared(cx, "X-squared", statistic, df)?
        .titled(if is_plain { "Box-Pierce test" } else { "Box-Ljung test" }, x.name)
        .finish()
}
