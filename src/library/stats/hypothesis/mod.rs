//! Hypothesis tests, and what they share: their arguments, their null distributions and the `htest` result.

pub(super) mod blocks;
pub(super) mod correlation;
pub(super) mod counts;
pub(super) mod fisher;
pub(super) mod fit;
pub(super) mod groups;
pub(super) mod means;
pub(super) mod pairwise;
pub(super) mod power;
pub(super) mod rank_laws;
pub(super) mod report;
pub(super) mod samples;
pub(super) mod scale;
pub(super) mod strata;
pub(super) mod tables;
pub(super) mod wilcoxon;

use crate::eval::{FromArgument, Numeric};
use crate::library::choice::choice;
use crate::library::prelude::*;

/// Outcomes whose probabilities agree to this factor count as equally likely, whatever rounding did to them.
const ALIKE: f64 = 1.0 + 1e-7;

#[derive(Clone, Copy, PartialEq)]
enum Alternative {
    TwoSided,
    Less,
    Greater,
}

impl FromArgument for Alternative {
    fn from_value(_: &mut Context, value: Value, _: &str) -> Result<Alternative> {
        Ok(match choice(Some(value), &["two.sided", "less", "greater"])? {
            "less" => Alternative::Less,
            "greater" => Alternative::Greater,
            _ => Alternative::TwoSided,
        })
    }
}

impl Alternative {
    fn name(self) -> &'static str {
        match self {
            Alternative::TwoSided => "two.sided",
            Alternative::Less => "less",
            Alternative::Greater => "greater",
        }
    }

    /// From the chances of a statistic at most, and at least, as large as that seen.
    fn p_value(self, [below, above]: [f64; 2]) -> f64 {
        match self {
            Alternative::Less => below,
            Alternative::Greater => above,
            Alternative::TwoSided => (2.0 * if below < above { below } else { above }).clamp(0.0, 1.0),
        }
    }

    /// The chance left out at each end of a confidence interval that has one.
    fn risk(self, Level(level): Level) -> f64 {
        (1.0 - level) / if self == Alternative::TwoSided { 2.0 } else { 1.0 }
    }

    /// A confidence interval within `whole`. `bound` gives the lower (0) or upper (1) end for a risk.
    fn interval(
        self,
        level: Level,
        whole: [f64; 2],
        mut bound: impl FnMut(usize, f64) -> Result<f64>,
    ) -> Result<[f64; 2]> {
        Ok([
            if self == Alternative::Less { whole[0] } else { bound(0, self.risk(level))? },
            if self == Alternative::Greater { whole[1] } else { bound(1, self.risk(level))? },
        ])
    }
}

const REAL: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];
const POSITIVE: [f64; 2] = [0.0, f64::INFINITY];
/// The direction of each end of an interval.
const OUTWARD: [f64; 2] = [-1.0, 1.0];

/// A confidence level.
#[derive(Clone, Copy)]
struct Level(f64);

impl Level {
    /// For the tests that take neither 0 nor 1.
    fn uncertain(self) -> Result<Level> {
        if 0.0 < self.0 && self.0 < 1.0 {
            Ok(self)
        } else {
            bail!("'conf.level' must be a single number between 0 and 1")
        }
    }
}

impl FromArgument for Level {
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Level> {
        match f64::from_value(cx, value, name) {
            Ok(level) if (0.0..=1.0).contains(&level) => Ok(Level(level)),
            _ => bail!("'{name}' must be a single number between 0 and 1"),
        }
    }
}

/// A number of the null hypothesis, which a result repeats in the type that it came in.
struct Given {
    number: f64,
    value: Value,
}

impl FromArgument for Given {
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Given> {
        match Numeric::<f64>::from_value(cx, value.clone(), name) {
            Ok(Numeric(number)) if !number.is_nan() => Ok(Given { number, value }),
            _ => bail!("'{name}' must be a single number"),
        }
    }
}

/// A distribution, by the name that its functions have in R, with its parameters.
struct Law<const N: usize>(&'static str, [f64; N]);

const NORMAL: Law<0> = Law("norm", []);

impl<const N: usize> Law<N> {
    fn call(&self, cx: &mut Context, prefix: char, x: f64, option: Argument) -> Result<f64> {
        let arguments = std::iter::once(x).chain(self.1).map(|number| Value::from(number).into());
        cx.call_base(&format!("{prefix}{}", self.0), arguments.chain([option]))?.first()
    }

    fn density(&self, cx: &mut Context, x: f64) -> Result<f64> {
        self.call(cx, 'd', x, Argument::named("log", false))
    }

    fn below(&self, cx: &mut Context, x: f64) -> Result<f64> {
        self.call(cx, 'p', x, Argument::named("lower.tail", true))
    }

    fn above(&self, cx: &mut Context, x: f64) -> Result<f64> {
        self.call(cx, 'p', x, Argument::named("lower.tail", false))
    }

    fn tails(&self, cx: &mut Context, x: f64) -> Result<[f64; 2]> {
        Ok([self.below(cx, x)?, self.above(cx, x)?])
    }

    /// The value that cuts off a chance of `p` at the lower (0) or upper (1) end.
    fn cutoff(&self, cx: &mut Context, end: usize, p: f64) -> Result<f64> {
        self.call(cx, 'q', p, Argument::named("lower.tail", end == 0))
    }
}

/// An `htest` in the making. Its fields come in the order in which they are given.
#[derive(Default)]
struct Test(Vec<(&'static str, Value)>);

impl Test {
    fn of(statistic: &str, value: f64) -> Test {
        Test::default().named("statistic", [(statistic, value)])
    }

    /// A statistic that is chi-squared under the null hypothesis.
    fn chi_squared(cx: &mut Context, statistic: &str, value: f64, df: Value) -> Result<Test> {
        let p = cx.call_base(
            "pchisq",
            [Value::from(value).into(), df.clone().into(), Argument::named("lower.tail", false)],
        )?;
        Ok(Test::of(statistic, value)
            .with("parameter", cx.call_base("c", [Argument::named("df", df)])?)
            .with("p.value", p))
    }

    fn labelled(self, field: &'static str, label: &str, number: &Value) -> Result<Test> {
        Ok(self.with(field, number.clone().with_attribute("names", label)?))
    }

    fn with(mut self, field: &'static str, value: impl Into<Value>) -> Test {
        self.0.push((field, value.into()));
        self
    }

    fn named<S: Into<Str>, T: Element>(self, field: &'static str, entries: impl IntoIterator<Item = (S, T)>) -> Test {
        let (names, numbers): (Vec<Str>, Vec<T>) = entries.into_iter().map(|(name, x)| (name.into(), x)).unzip();
        self.with(field, Value::from(numbers).with_names(Some(names)))
    }

    fn interval<T: Element>(self, ends: [T; 2], Level(level): Level) -> Result<Test> {
        Ok(self.with("conf.int", Value::from(ends.to_vec()).with_attribute("conf.level", level)?))
    }

    fn against(self, alternative: Alternative) -> Test {
        self.with("alternative", alternative.name())
    }

    fn titled(self, method: impl Into<Value>, data: impl Into<Value>) -> Test {
        self.with("method", method).with("data.name", data)
    }

    fn finish(self) -> Result<Value> {
        Value::record(self.0).with_class(&["htest"])
    }
}
