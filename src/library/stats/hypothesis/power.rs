//! The power of a test, or the sample size or effect that gives a power.

use super::{Law, NORMAL, Test};
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::sample::numbers;
use crate::library::stats::solve::brent::zero_near;

builtins![power_t, power_proportions, power_anova];

const LEVELS: [f64; 2] = [1e-10, 1.0 - 1e-10];

/// A calculation in which one of some quantities, or else the power, is unknown.
struct Design<const N: usize> {
    names: [&'static str; N],
    /// The last is the significance level.
    given: [Value; N],
    power: Value,
    tolerance: Result<Option<f64>>,
    /// How the range of each quantity may grow, as `extendInt` says it.
    extensions: [&'static str; N],
}

impl<const N: usize> Design<N> {
    /// `range` is where to look for an unknown, given the others. Asked for the power, the quantities recycle.
    fn solve(
        mut self,
        cx: &mut Context,
        range: impl Fn(usize, [f64; N]) -> [f64; 2],
        power: impl Fn(&mut Context, [f64; N]) -> Result<f64>,
    ) -> Result<Test> {
        if self.given.iter().chain([&self.power]).filter(|value| value.is_null()).count() != 1 {
            bail!("exactly one of '{}', 'power', and 'sig.level' must be NULL", self.names[..N - 1].join("', '"));
        }
        let columns =
            self.given.iter().map(|value| Ok(numbers(cx, value)?.into_owned())).collect::<Result<Vec<_>>>()?;
        if !columns[N - 1].iter().all(|level| (0.0..=1.0).contains(level)) {
            bail!("'sig.level' must be numeric in [0, 1]");
        }
        let row = |at: usize| -> [f64; N] {
            std::array::from_fn(|which| {
                columns[which].get(at % columns[which].len().max(1)).copied().unwrap_or(NA_REAL)
            })
        };
        let is_empty = self.given.iter().any(|value| value.is_empty() && !value.is_null());
        let len = columns.iter().map(Vec::len).max().filter(|_| !is_empty).unwrap_or(0);
        match self.given.iter().position(Value::is_null) {
            None => {
                let powers = (0..len).map(|at| power(cx, row(at))).collect::<Result<Value>>()?;
                // They have the names and shape that arithmetic on the quantities has.
                let sum =
                    self.given.iter().try_fold(Value::from(0.0), |sum, own| cx.call_base("+", [sum, own.clone()]))?;
                self.power = powers.with_attributes(sum.attributes().shape())?;
            }
            Some(_) if len > 1 || self.power.len() > 1 => {
                bail!("only the power can be found for several designs at once")
            }
            Some(unknown) => {
                let (mut quantities, wanted) = (row(0), self.power.first::<f64>()?);
                let shortfall = |x| {
                    quantities[unknown] = x;
                    Ok(power(cx, quantities)? - wanted)
                };
                self.given[unknown] =
                    zero_near(range(unknown, row(0)), self.extensions[unknown], self.tolerance?, shortfall)?.into();
            }
        }
        Ok(Test(self.names.into_iter().zip(self.given).collect()).with("power", self.power))
    }
}

fn calculation(found: Test, note: Option<&str>, title: &str) -> Result<Value> {
    found.with("note", note).with("method", format!("{title} power calculation")).finish()?.with_class(&["power.htest"])
}

fn sides(alternative: Option<Value>) -> Result<(&'static str, f64)> {
    choice(alternative, &["two.sided", "one.sided"]).map(|name| (name, if name == "two.sided" { 2.0 } else { 1.0 }))
}

/// The chance of a statistic above `cutoff`, or with `both_sides` also below its negative.
fn rejection(cx: &mut Context, law: &Law<2>, cutoff: f64, both_sides: bool) -> Result<f64> {
    Ok(law.above(cx, cutoff)? + if both_sides { law.below(cx, -cutoff)? } else { 0.0 })
}

/// The power of a t test, or whichever other argument is `NULL`. With `strict`, rejections on the wrong side count.
///
/// ```r
/// power.t.test(n = 20, delta = 1)$power
/// #> [1] 0.8689528
/// ```
#[builtin(
    "power.t.test(n = NULL, delta = NULL, sd = 1, sig.level = 0.05, power = NULL, type = c('two.sample', 'one.sample', 'paired'), alternative = c('two.sided', 'one.sided'), strict = FALSE, tol = .Machine$double.eps^0.25)"
)]
fn power_t(
    cx: &mut Context,
    n: Value,
    delta: Value,
    sd: Value,
    level: Value,
    power: Value,
    kind: Option<Value>,
    alternative: Option<Value>,
    is_strict: bool,
    tolerance: Result<Option<f64>>,
) -> Result<Value> {
    let (groups, title, note) = match choice(kind, &["two.sample", "one.sample", "paired"])? {
        "two.sample" => (2.0, "Two-sample", Some("n is number in *each* group")),
        "one.sample" => (1.0, "One-sample", None),
        _ => (1.0, "Paired", Some("n is number of *pairs*, sd is std.dev. of *differences* within pairs")),
    };
    let (alternative, sides) = sides(alternative)?;
    let delta = if sides == 2.0 && !delta.is_null() { cx.call_base("abs", [delta])? } else { delta };
    let range = |unknown: usize, [_, delta, sd, _]: [f64; 4]| {
        [[2.0, 1e7], [sd * 1e-7, sd * 1e7], [delta * 1e-7, delta * 1e7], LEVELS][unknown]
    };
    let chance = |cx: &mut Context, [n, delta, sd, level]: [f64; 4]| {
        let df = (n - 1.0).max(1e-7) * groups;
        let cutoff = Law("t", [df]).cutoff(cx, 1, level / sides)?;
        let law = Law("t", [df, (n / groups).sqrt() * delta / sd]);
        rejection(cx, &law, cutoff, is_strict && sides == 2.0)
    };
    let design = Design {
        names: ["n", "delta", "sd", "sig.level"],
        given: [n, delta, sd, level],
        power,
        tolerance,
        extensions: ["upX", "upX", "downX", "yes"],
    };
    let found = design.solve(cx, range, chance)?.with("alternative", alternative);
    calculation(found, note, &format!("{title} t test"))
}

/// The power of a test that two proportions are equal, or whichever other argument is `NULL`.
#[builtin(
    "power.prop.test(n = NULL, p1 = NULL, p2 = NULL, sig.level = 0.05, power = NULL, alternative = c('two.sided', 'one.sided'), strict = FALSE, tol = .Machine$double.eps^0.25)"
)]
fn power_proportions(
    cx: &mut Context,
    n: Value,
    p1: Value,
    p2: Value,
    level: Value,
    power: Value,
    alternative: Option<Value>,
    is_strict: bool,
    tolerance: Result<Option<f64>>,
) -> Result<Value> {
    let (alternative, sides) = sides(alternative)?;
    let range = |unknown: usize, [_, p1, p2, _]: [f64; 4]| [[1.0, 1e7], [0.0, p2], [p1, 1.0], LEVELS][unknown];
    let chance = |cx: &mut Context, [n, p1, p2, level]: [f64; 4]| {
        let cutoff = NORMAL.cutoff(cx, 1, level / sides)? * ((p1 + p2) * (1.0 - p1.midpoint(p2))).sqrt();
        let law = Law("norm", [n.sqrt() * (p1 - p2).abs(), (p1 * (1.0 - p1) + p2 * (1.0 - p2)).sqrt()]);
        rejection(cx, &law, cutoff, is_strict && sides == 2.0)
    };
    let design = Design {
        names: ["n", "p1", "p2", "sig.level"],
        given: [n, p1, p2, level],
        power,
        tolerance,
        extensions: ["upX", "yes", "yes", "upX"],
    };
    let found = design.solve(cx, range, chance)?.with("alternative", alternative);
    if found.0[1..3].iter().any(|(_, p)| p.first::<f64>().is_ok_and(|p| (p - 0.5).abs() > 0.5)) {
        cx.warn("no proportions in [0, 1] achieve the desired power")?;
    }
    calculation(found, Some("n is number in *each* group"), "Two-sample comparison of proportions")
}

/// The power of a one-way analysis of variance with `n` observations in each group, or whichever other argument is
/// `NULL`.
///
/// ```r
/// power.anova.test(groups = 4, n = 5, between.var = 1, within.var = 3)$power
/// #> [1] 0.3535594
/// ```
#[builtin(
    "power.anova.test(groups = NULL, n = NULL, between.var = NULL, within.var = NULL, sig.level = 0.05, power = NULL)"
)]
fn power_anova(
    cx: &mut Context,
    groups: Value,
    n: Value,
    between: Value,
    within: Value,
    level: Value,
    power: Value,
) -> Result<Value> {
    let range = |unknown: usize, [_, _, between, within, _]: [f64; 5]| {
        [[2.0, 100.0], [2.0, 1e5], [within * 1e-7, within * 1e7], [between * 1e-7, between * 1e7], LEVELS][unknown]
    };
    let chance = |cx: &mut Context, [groups, n, between, within, level]: [f64; 5]| {
        if groups < 2.0 || n < 2.0 {
            bail!("there must be at least 2 groups, with at least 2 observations in each");
        }
        let df = [groups - 1.0, (n - 1.0) * groups];
        let cutoff = Law("f", df).cutoff(cx, 1, level)?;
        // Long before this the power is one, and beyond it the series is refused.
        Law("f", [df[0], df[1], (df[0] * n * between / within).min(2e7)]).above(cx, cutoff)
    };
    let names = ["groups", "n", "between.var", "within.var", "sig.level"];
    let design =
        Design { names, given: [groups, n, between, within, level], power, tolerance: Ok(None), extensions: ["no"; 5] };
    let found = design.solve(cx, range, chance)?;
    calculation(found, Some("n is number in each group"), "Balanced one-way analysis of variance")
}
