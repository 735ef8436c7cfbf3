//! Tests on the means and variances of one or two normal samples.

use super::samples::{Data, Moments, Source};
use super::{Alternative, Given, Law, Level, OUTWARD, POSITIVE, REAL, Test};
use crate::library::prelude::*;
use crate::library::stats::results::field;
use crate::library::stats::sample::refuse_instants;
use crate::value::index::assign_field;

builtins![t_test, t_test_formula, variance_test, variance_test_formula];

/// An estimate whose error, scaled, follows Student's distribution.
pub struct Student {
    pub estimate: f64,
    pub error: f64,
    pub df: f64,
}

impl Student {
    pub fn of_mean(x: Moments) -> Result<Student> {
        if x.count < 2.0 {
            bail!("not enough 'x' observations");
        }
        Student { estimate: x.mean, error: (x.variance / x.count).sqrt(), df: x.count - 1.0 }.varying(x.mean.abs())
    }

    pub fn of_difference(x: Moments, y: Moments, is_pooled: bool) -> Result<Student> {
        let least = if is_pooled { 1.0 } else { 2.0 };
        if let Some((_, name)) = [(x, 'x'), (y, 'y')].into_iter().find(|(sample, _)| sample.count < least) {
            bail!("not enough '{name}' observations");
        } else if x.count + y.count < 3.0 {
            bail!("not enough observations");
        }
        let student = if is_pooled {
            Student::pooled(x, y, Moments::pooled(&[x, y]))
        } else {
            let (a, b) = (x.variance / x.count, y.variance / y.count);
            let df = (a + b).powi(2) / (a * a / (x.count - 1.0) + b * b / (y.count - 1.0));
            Student { estimate: x.mean - y.mean, error: (a + b).sqrt(), df }
        };
        student.varying(x.mean.abs().max(y.mean.abs()))
    }

    pub fn pooled(x: Moments, y: Moments, (variance, df): (f64, f64)) -> Student {
        Student { estimate: x.mean - y.mean, error: (variance * (1.0 / x.count + 1.0 / y.count)).sqrt(), df }
    }

    fn varying(self, scale: f64) -> Result<Student> {
        if self.error < 10.0 * f64::EPSILON * scale {
            bail!("data are essentially constant");
        } else if self.estimate.is_nan() && !self.error.is_nan() {
            bail!("need numeric data");
        }
        Ok(self)
    }

    pub(super) fn p_value(&self, cx: &mut Context, mu: f64, alternative: Alternative) -> Result<f64> {
        Ok(alternative.p_value(Law("t", [self.df]).tails(cx, (self.estimate - mu) / self.error)?))
    }
}

/// Student's test that the mean of `x`, or its difference from that of `y`, is `mu`. Two samples get Welch's
/// correction unless `var.equal`. `t.test(y ~ group, data)` compares two groups.
///
/// ```r
/// t.test(c(5.1, 4.9, 6.2, 5.8), mu = 5)$p.value
/// #> [1] 0.1972146
/// ```
#[builtin(
    "t.test(x, y = NULL, alternative = 'two.sided', mu = 0, paired = FALSE, var.equal = FALSE, conf.level = 0.95, ...)",
    generic
)]
fn t_test(
    cx: &mut Context,
    x: Data,
    y: Option<Data>,
    alternative: Alternative,
    Given { number: mu, value: given }: Given,
    is_paired: bool,
    is_pooled: Result<bool>,
    level: Level,
    _for_methods: LazyDots,
) -> Result<Value> {
    if !is_paired {
        refuse_instants(&x.value, "x")?;
        y.iter().try_for_each(|y| refuse_instants(&y.value, "y"))?;
    }
    let first = if is_paired { Moments::of(&x.minus(cx, y.as_ref())?) } else { Moments::of_sample(cx, &x.value)? };
    let (student, estimates, null, method) = match &y {
        None => (Student::of_mean(first)?, vec![("mean of x", first.mean)], "mean", "One Sample t-test"),
        Some(_) if is_paired => {
            (Student::of_mean(first)?, vec![("mean difference", first.mean)], "mean difference", "Paired t-test")
        }
        Some(y) => {
            let (second, is_pooled) = (Moments::of_sample(cx, &y.value)?, is_pooled?);
            let estimates = vec![("mean of x", first.mean), ("mean of y", second.mean)];
            let method = if is_pooled { " Two Sample t-test" } else { "Welch Two Sample t-test" };
            (Student::of_difference(first, second, is_pooled)?, estimates, "difference in means", method)
        }
    };
    let Student { estimate, error, df } = student;
    let bound = |end: usize, risk| Ok(estimate + OUTWARD[end] * error * Law("t", [df]).cutoff(cx, 1, risk)?);
    let interval = alternative.interval(level, REAL, bound)?;
    Test::of("t", (estimate - mu) / error)
        .named("parameter", [("df", df)])
        .with("p.value", student.p_value(cx, mu, alternative)?)
        .interval(interval, level)?
        .named("estimate", estimates)
        .labelled("null.value", null, &given)?
        .with("stderr", error)
        .against(alternative)
        .titled(method, x.and(y.as_ref()))
        .finish()
}

/// `t.test` on the two groups of `y ~ group`, the one sample of `y ~ 1`, or the pairs of `Pair(x, y) ~ 1`.
#[builtin("t.test.formula(formula, data, subset, na.action, ...)")]
fn t_test_formula(
    cx: &mut Context,
    formula: Value,
    #[gathers(data, subset, na_action)] source: Source,
    dots: LazyDots,
) -> Result<Value> {
    let (mut test, labels) = source.test(cx, "t.test", &formula, dots)?;
    if let [a, b] = &labels[..] {
        let estimates = vec![format!("mean in group {a}"), format!("mean in group {b}")];
        let null = vec![format!("difference in means between group {a} and group {b}")];
        for (name, labels) in [("estimate", estimates), ("null.value", null)] {
            let renamed = field(&test, name)?.with_attribute("names", Value::strings(labels))?;
            assign_field(&mut test, &name.into(), &renamed, cx)?;
        }
    }
    Ok(test)
}

/// The F test that the variances of two normal samples, or the residual variances of two linear models, are in the
/// given `ratio`.
#[builtin("var.test(x, y, ratio = 1, alternative = 'two.sided', conf.level = 0.95, ...)", generic)]
fn variance_test(
    cx: &mut Context,
    x: Data,
    y: Data,
    Given { number: ratio, value: given }: Given,
    alternative: Alternative,
    level: Level,
    _for_methods: LazyDots,
) -> Result<Value> {
    if ratio <= 0.0 {
        bail!("'ratio' must be a single positive number");
    }
    let [first, second] = [(&x, 'x'), (&y, 'y')].map(|(sample, name)| match Moments::of_data(cx, &sample.value)? {
        moments if moments.count < 2.0 => bail!("not enough '{name}' observations"),
        moments => Ok(moments),
    });
    let (first, second, level) = (first?, second?, level.uncertain()?);
    let (estimate, law) = (first.variance / second.variance, Law("f", [first.count - 1.0, second.count - 1.0]));
    let interval = alternative.interval(level, POSITIVE, |end, risk| Ok(estimate / law.cutoff(cx, 1 - end, risk)?))?;
    Test::of("F", estimate / ratio)
        .named("parameter", [("num df", law.1[0] as i32), ("denom df", law.1[1] as i32)])
        .with("p.value", alternative.p_value(law.tails(cx, estimate / ratio)?))
        .interval(interval, level)?
        .named("estimate", [("ratio of variances", estimate)])
        .labelled("null.value", "ratio of variances", &given)?
        .against(alternative)
        .titled("F test to compare two variances", x.and(Some(&y)))
        .finish()
}

/// `var.test` on the two groups of `y ~ group`.
#[builtin("var.test.formula(formula, data, subset, na.action, ...)")]
fn variance_test_formula(
    cx: &mut Context,
    formula: Value,
    #[gathers(data, subset, na_action)] source: Source,
    dots: LazyDots,
) -> Result<Value> {
    Ok(source.test(cx, "var.test", &formula, dots)?.0)
}
