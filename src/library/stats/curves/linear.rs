//! Interpolation by straight lines, or by constants.

use super::{Knots, Locator, curve_function, even_places};
use crate::eval::Clause;
use crate::library::choice::choose;
use crate::library::prelude::*;
use crate::library::stats::sample::require_numeric;

/// How to join the knots, and what to give outside them.
#[derive(Clone, Copy)]
pub struct Joining {
    /// For a step, the share of the right-hand height.
    pub step: Option<f64>,
    pub outside: [f64; 2],
}

/// What `approx` and `approxfun` are both told.
struct Options {
    method: Value,
    yleft: Option<Value>,
    yright: Option<Value>,
    rule: Value,
    f: Value,
}

/// The only element of `value`. It is NA if it is no number.
fn only_number(cx: &mut Context, value: &Value, name: &str) -> Result<f64> {
    if value.len() == 1 { value.first_or_warn(cx) } else { bail!("'{name}' must be of length 1") }
}

impl Joining {
    /// Steps between `knots`, which give the share `f` of their height to the left.
    pub(super) fn steps(knots: &Knots, f: f64, outside: [f64; 2]) -> Result<Joining> {
        if knots.x.is_empty() {
            bail!("zero non-NA points");
        } else if !(0.0..=1.0).contains(&f) {
            return Err(Error::invalid("f"));
        }
        Ok(Joining { step: Some(f), outside })
    }

    fn read(cx: &mut Context, knots: &Knots, Options { method, yleft, yright, rule, f }: Options) -> Result<Joining> {
        let is_step = choose(&method, &[("linear", false), ("constant", true)]);
        let (is_step, f) =
            (is_step.map_err(|_| Error::new("invalid interpolation method"))?, only_number(cx, &f, "f")?);
        require_numeric(cx, &rule, "rule")?;
        let ends = match knots.y[..] {
            [first, .., last] => [first, last],
            [only] if is_step => [only; 2],
            [] if is_step => [NA_REAL; 2],
            _ => bail!("need at least two non-NA values to interpolate"),
        };
        let rules = match *rule.cast::<f64>(&mut Quietly)? {
            [both] => [both; 2],
            [left, right] => [left, right],
            _ => return Err(Error::invalid("rule")),
        };
        let mut beyond = |end: usize, given: Option<Value>, name| match given {
            Some(height) => only_number(cx, &height, name),
            None => Ok(if rules[end] == 1.0 { NA_REAL } else { ends[end] }),
        };
        let outside = [beyond(0, yleft, "yleft")?, beyond(1, yright, "yright")?];
        if is_step { Joining::steps(knots, f, outside) } else { Ok(Joining { step: None, outside }) }
    }

    /// `count` of the knots are at or below `v`.
    fn at(self, xs: &[f64], ys: &[f64], v: f64, count: usize) -> f64 {
        match (count, self.step) {
            _ if v.is_nan() => v,
            (0, _) => self.outside[0],
            (after, _) if xs[after - 1] == v => ys[after - 1],
            (after, _) if after == xs.len() => self.outside[1],
            (after, Some(0.0)) => ys[after - 1],
            (after, Some(1.0)) => ys[after],
            (after, Some(f)) => (1.0 - f) * ys[after - 1] + f * ys[after],
            (after, None) => {
                ys[after - 1] + (ys[after] - ys[after - 1]) * ((v - xs[after - 1]) / (xs[after] - xs[after - 1]))
            }
        }
    }

    pub fn across(self, xs: &[f64], ys: &[f64], places: &[f64]) -> Value {
        let mut locator = Locator::new(xs);
        places.iter().map(|&v| self.at(xs, ys, v, locator.up_to(v))).collect()
    }

    /// The R function, with the variables that scripts expect in its environment.
    pub(super) fn function(self, cx: &Context, knots: Knots) -> Result<Value> {
        let fields = [
            ("x", knots.x.into()),
            ("y", knots.y.into()),
            ("method", Value::from(if self.step.is_some() { 2 } else { 1 })),
            ("yleft", self.outside[0].into()),
            ("yright", self.outside[1].into()),
            ("f", self.step.unwrap_or(0.0).into()),
        ];
        let arguments = ["x", "y", "v", "method", "yleft", "yright", "f"];
        curve_function(cx, Value::record([("v", Value::MISSING)]), ".approxfun", &arguments, fields)
    }
}

/// Does the work of the functions that `approxfun`, `stepfun` and `ecdf` make.
#[builtin(".approxfun(x, y, v, method, yleft, yright, f)")]
fn joined(
    cx: &mut Context,
    x: Value,
    y: Value,
    v: Value,
    method: i32,
    yleft: f64,
    yright: f64,
    f: f64,
) -> Result<Value> {
    if x.len() != y.len() {
        bail!("'x' and 'y' lengths differ");
    }
    let joining = Joining { step: (method == 2).then_some(f), outside: [yleft, yright] };
    Ok(joining.across(&x.cast(cx)?, &y.cast(cx)?, &v.cast(cx)?))
}

/// Interpolates between points, at `xout` or at `n` even steps. Outside them, `rule` 1 gives NA and 2 the nearest.
///
/// ```r
/// approx(1:3, c(10, 20, 40), xout = 2.5)$y
/// #> [1] 30
/// ```
#[builtin(
    "approx(x, y = NULL, xout, method = 'linear', n = 50, yleft, yright, rule = 1, f = 0, ties = mean, na.rm = TRUE)"
)]
fn approx(
    cx: &mut Context,
    x: Value,
    First(y): First<Option<Value>>,
    xout: Option<Value>,
    #[gathers(method, yleft, yright, rule, f)] options: Options,
    n: Value,
    ties: Option<Value>,
    na_rm: Clause,
) -> Result<Value> {
    let knots = Knots::read(cx, x, y, ties, na_rm)?;
    let joining = Joining::read(cx, &knots, options)?;
    let xout = xout.map_or_else(|| even_places(cx, knots.x[0].into(), knots.x[knots.x.len() - 1].into(), n), Ok)?;
    let heights = joining.across(&knots.x, &knots.y, &xout.cast(cx)?);
    Ok(Value::record([("x", xout), ("y", heights)]))
}

/// The function that interpolates between points as `approx` does.
#[builtin("approxfun(x, y = NULL, method = 'linear', yleft, yright, rule = 1, f = 0, ties = mean, na.rm = TRUE)")]
fn approxfun(
    cx: &mut Context,
    x: Value,
    First(y): First<Option<Value>>,
    #[gathers(method, yleft, yright, rule, f)] options: Options,
    ties: Option<Value>,
    na_rm: Clause,
) -> Result<Value> {
    let knots = Knots::read(cx, x, y, ties, na_rm)?;
    Joining::read(cx, &knots, options)?.function(cx, knots)
}

builtins![joined, approx, approxfun];
