//! Nonlinear least squares by the Gauss-Newton method, with step halving and the relative-offset test of Bates and
//! Watts (1981).

use super::least_squares::{LeastSquares, all_finite, sum_of_squares};
use super::report::formatted;
use super::{doubles, part};
use crate::library::base::arrays::{Axis, array};
use crate::library::prelude::*;
use crate::value::index;

/// A response and the code that models it, with the environment that holds their variables and parameters.
pub struct Curve {
    pub code: Value,
    pub scope: Env,
    /// The name and length of each parameter.
    pub parameters: Vec<(Str, usize)>,
    pub y: Vec<f64>,
    /// Of the weights.
    pub roots: Vec<f64>,
    /// The least and the greatest value of each parameter, or none at all.
    pub bounds: Vec<[f64; 2]>,
    /// Whether numerical derivatives step both ways.
    pub is_central: bool,
    /// Whether the code gives columns, whose best combination is the curve (Golub and Pereyra, 1973).
    pub is_partly_linear: bool,
}

pub struct Ending {
    pub point: Vec<f64>,
    squares: f64,
    pub iterations: i32,
    pub offset: f64,
    /// GNU R's code for why the search gave up, and the reason in words.
    pub failure: Option<(i32, String)>,
}

impl Curve {
    pub fn set(&self, point: &[f64]) -> Result<()> {
        let mut rest = point.iter().copied();
        self.parameters.iter().try_for_each(|(name, len)| self.scope.set(name, rest.by_ref().take(*len).collect()))
    }

    /// The fit of the response by the columns of a partly linear model, and their names.
    pub fn linear_part(&self, cx: &mut Context, point: &[f64]) -> Result<(LeastSquares, Value)> {
        self.set(point)?;
        let columns = cx.eval(&self.code, &self.scope)?;
        if Axis::of(&columns, 0).extent != self.y.len() {
            bail!("the model must give a row for each observation");
        }
        let weighted =
            |cells: &[f64]| cells.iter().zip(self.roots.iter().cycle()).map(|(cell, root)| cell * root).collect();
        let fit = LeastSquares::new(weighted(&doubles(&columns)?), self.y.len(), weighted(&self.y))?;
        Ok((fit, columns.dimnames(1).map(<[Str]>::to_vec).into()))
    }

    /// The weighted values of the model, and its gradient if it gives one.
    fn evaluate(&self, cx: &mut Context, point: &[f64]) -> Result<(Vec<f64>, Option<Value>)> {
        if self.is_partly_linear {
            return Ok((self.residuals(&self.linear_part(cx, point)?.0.residuals()), None));
        }
        self.set(point)?;
        let result = cx.eval(&self.code, &self.scope)?;
        if result.len() != 1 && result.len() != self.y.len() {
            bail!("the model must give one value for each observation");
        }
        let values =
            result.cast::<f64>(cx)?.iter().cycle().zip(&self.roots).map(|(value, root)| value * root).collect();
        Ok((values, result.attribute("gradient")))
    }

    /// The gradient that a model gives, with its columns in the order of the parameters, if it can be used.
    fn in_own_order(&self, gradient: &Value, count: usize) -> Result<Option<Vec<f64>>> {
        let names = Vec::from_iter(self.parameters.iter().map(|(name, _)| name.clone()));
        let is_named =
            names.len() == count && gradient.dimnames(1).is_some_and(|own| names.iter().all(|name| own.contains(name)));
        let cells = doubles(&if is_named {
            index::subset(gradient, &[Value::MISSING, names.into()], false)?
        } else {
            gradient.clone()
        })?;
        Ok((cells.len() == self.y.len() * count && all_finite(&cells)).then_some(cells))
    }

    fn residuals(&self, values: &[f64]) -> Vec<f64> {
        self.y.iter().zip(&self.roots).zip(values).map(|((y, root), value)| y * root - value).collect()
    }

    /// The weighted sum of squared residuals. It is added as `sum` adds, since a profile magnifies its last bit.
    pub fn deviance(&self, cx: &mut Context, point: &[f64]) -> Result<f64> {
        let residuals = self.residuals(&self.evaluate(cx, point)?.0);
        cx.call_base("sum", [Value::from_iter(residuals.iter().map(|residual| residual * residual))])?.first()
    }

    /// The fit of the residuals by the derivatives in the `free` parameters.
    pub fn linearised(&self, cx: &mut Context, point: &[f64], free: &[usize]) -> Result<LeastSquares> {
        let (values, gradient) = self.with_slopes(cx, point, free)?;
        LeastSquares::new(gradient, self.y.len(), self.residuals(&values))
    }

    /// The weighted derivatives in all parameters, as a matrix.
    pub fn gradient(&self, cx: &mut Context, point: &[f64]) -> Result<Value> {
        let (_, cells) = self.with_slopes(cx, point, &Vec::from_iter(0..point.len()))?;
        // The columns of a gradient that the model gives keep their names, unless they have been put in another order.
        let given = self.evaluate(cx, point)?.1.and_then(|own| own.dimnames(1).map(<[Str]>::to_vec));
        let is_reordered = |names: &Vec<Str>| {
            self.parameters.iter().zip(names).any(|((own, _), name)| own != name && names.contains(own))
        };
        array(
            cells,
            &[Axis::plain(self.y.len()), super::axis(point.len(), &given.filter(|names| !is_reordered(names)).into())],
        )
    }

    /// The weighted values of the model, and their derivatives in the `free` parameters.
    fn with_slopes(&self, cx: &mut Context, point: &[f64], free: &[usize]) -> Result<(Vec<f64>, Vec<f64>)> {
        let ((values, given), rows) = (self.evaluate(cx, point)?, self.y.len());
        let given = given.map(|given| self.in_own_order(&given, point.len())).transpose()?.flatten();
        let mut gradient = allocate(rows * free.len())?;
        for &at in free {
            if let Some(given) = &given {
                gradient.extend(given[at * rows..].iter().zip(&self.roots).map(|(slope, root)| slope * root));
                continue;
            }
            let share = if self.is_central { f64::EPSILON.cbrt() } else { f64::EPSILON.sqrt() };
            let step = share * if point[at] == 0.0 { 1.0 } else { point[at].abs() };
            let mut moved_by = |step: f64| {
                let mut moved = point.to_vec();
                moved[at] += step;
                self.evaluate(cx, &moved).map(|(values, _)| values)
            };
            let (ahead, behind) = (moved_by(step)?, self.is_central.then(|| moved_by(-step)).transpose()?);
            let (behind, span) = behind.as_ref().map_or((&values, step), |behind| (behind, 2.0 * step));
            gradient.extend(ahead.iter().zip(behind).map(|(ahead, behind)| (ahead - behind) / span));
        }
        if !all_finite(&values) || !all_finite(&gradient) {
            bail!("Missing value or an infinity produced when evaluating the model");
        }
        self.set(point).map(|()| (values, gradient))
    }

    /// Like `linearised`, without the parameters whose step would cross a bound that they are at. Also gives the others.
    fn within_bounds(&self, cx: &mut Context, point: &[f64], free: &[usize]) -> Result<(LeastSquares, Vec<usize>)> {
        let mut free = free.to_vec();
        loop {
            let fit = self.linearised(cx, point, &free)?;
            let is_held = |(&at, step): (&usize, f64)| {
                self.bounds.get(at).is_some_and(|ends| point[at] == ends[usize::from(step > 0.0)])
            };
            let Some(held) = free.iter().zip(fit.coefficients()).position(is_held) else { return Ok((fit, free)) };
            free.remove(held);
        }
    }

    /// Varies the `free` parameters. `control` is what `nls.control` gives.
    pub fn minimise(
        &self,
        cx: &mut Context,
        point: Vec<f64>,
        free: &[usize],
        control: &Value,
        traces: bool,
    ) -> Result<Ending> {
        let [most, tolerance, least_factor, floor] =
            ["maxiter", "tol", "minFactor", "scaleOffset"].map(|name| part(control, name).first::<f64>());
        let (most, tolerance, least_factor, floor) = (most?, tolerance?, least_factor?.max(f64::MIN_POSITIVE), floor?);
        if !all_finite(&[most, tolerance, floor]) {
            return Err(Error::invalid("control"));
        }
        let (mut state, mut factor) = (Ending { point, squares: 0.0, iterations: 0, offset: 0.0, failure: None }, 1.0);
        let (shows_trials, mut total) = (part(control, "printEval").first::<Logical>()? == Logical::TRUE, 0);
        loop {
            cx.poll()?;
            let (fit, free) = self.within_bounds(cx, &state.point, free)?;
            if fit.qr.rank < free.len() && state.iterations == 0 {
                bail!("singular gradient matrix at initial parameter estimates");
            }
            let (within, beyond) = fit.effects.split_at(fit.qr.rank);
            state.squares = sum_of_squares(&fit.effects);
            state.offset =
                (sum_of_squares(within) / (beyond.len() as f64 * floor * floor + sum_of_squares(beyond))).sqrt();
            if traces {
                let linear = self.is_partly_linear.then(|| self.linear_part(cx, &state.point)).transpose()?;
                trace(cx, &state, &linear.map(|(fit, _)| fit.coefficients()).unwrap_or_default())?;
            }
            let fail = |state, code, reason| Ok(Ending { failure: Some((code, reason)), ..state });
            if fit.qr.rank < free.len() {
                return fail(state, 1, "singular gradient".into());
            } else if f64::from(state.iterations) >= most {
                return fail(state, 3, format!("number of iterations exceeded maximum of {most}"));
            } else if state.offset <= tolerance || free.is_empty() {
                return Ok(state);
            }
            let (increments, earlier) = (fit.coefficients(), total);
            state.point = loop {
                if factor < least_factor {
                    let [factor, least] = [factor, least_factor].map(|x| formatted(cx, &[x], 6).concat());
                    self.set(&state.point)?;
                    return fail(state, 2, format!("step factor {factor} reduced below 'minFactor' of {least}"));
                }
                let mut trial = state.point.clone();
                free.iter().zip(&increments).for_each(|(&at, increment)| trial[at] += factor * increment);
                trial.iter_mut().zip(&self.bounds).for_each(|(x, &[low, high])| *x = x.max(low).min(high));
                let squares = sum_of_squares(&self.residuals(&self.evaluate(cx, &trial)?.0));
                total += 1;
                if shows_trials {
                    let template = "  It. %3d, fac= %11.6g, eval (no.,total): (%2d,%3d): new dev = %g\n";
                    let counts = [state.iterations + 1, total - earlier, total].map(Value::from);
                    let [iteration, own, all] = counts;
                    print_formatted(cx, [template.into(), iteration, factor.into(), own, all, squares.into()])?;
                }
                if squares <= state.squares {
                    break trial;
                }
                factor /= 2.0;
            };
            (factor, state.iterations) = ((2.0 * factor).min(1.0), state.iterations + 1);
        }
    }
}

fn trace(cx: &mut Context, state: &Ending, linear: &[f64]) -> Result<()> {
    let each = cx.call_base("sprintf", [Value::from("%.7g"), [&state.point, linear].concat().into()])?;
    let point = crate::format::text::join(each.as_strings().unwrap_or_default(), " ");
    print_formatted(
        cx,
        ["%-#12.7g(%.2e): par = (%s)\n".into(), state.squares.into(), state.offset.into(), point.into()],
    )
}

fn print_formatted(cx: &mut Context, arguments: impl IntoIterator<Item = Value>) -> Result<()> {
    let line = cx.call_base("sprintf", arguments)?.first::<Str>()?;
    cx.output(&line)
}
