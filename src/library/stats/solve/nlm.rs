//! `nlm`: the secant method with a line search of Dennis and Schnabel (1983), *Numerical Methods for Unconstrained
//! Optimization and Nonlinear Equations*.

use super::nash::dot;
use super::{Setting, repeated};
use crate::eval::Repeated;
use crate::library::prelude::*;
use crate::value::filled;

builtins![nlm];

fn difference(xs: &[f64], ys: &[f64]) -> Vec<f64> {
    xs.iter().zip(ys).map(|(x, y)| x - y).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Slopes {
    Given,
    Forward,
    Central,
}

struct Problem<'a, 'b> {
    cx: &'a mut Context<'b>,
    function: Repeated,
    /// The typical size of each parameter.
    sizes: Vec<f64>,
    /// The relative error of the function's value.
    noise: f64,
    slopes: Slopes,
    longest_step: f64,
    shortest_step: f64,
}

/// Where a line search ended.
struct Step {
    point: Vec<f64>,
    value: f64,
    /// The multiple of the direction that was taken.
    share: f64,
    is_longest: bool,
}

impl Problem<'_, '_> {
    fn call(&mut self, point: &[f64]) -> Result<Value> {
        if !point.iter().all(|x| x.is_finite()) {
            bail!("non-finite value supplied by 'nlm'");
        }
        self.function.call(self.cx, [point.to_vec().into()])
    }

    fn value(&mut self, point: &[f64]) -> Result<f64> {
        let result = self.call(point)?;
        if result.len() != 1 || !result.type_of().is_real() {
            bail!("invalid function value in 'nlm' optimizer");
        }
        match result.first::<f64>()? {
            value if value.is_finite() => Ok(value),
            _ => self.cx.warn("NA/Inf replaced by maximum positive value").map(|()| f64::MAX),
        }
    }

    fn value_near(&mut self, point: &[f64], shifts: &[(usize, f64)]) -> Result<f64> {
        let mut probe = point.to_vec();
        shifts.iter().for_each(|&(at, shift)| probe[at] += shift);
        self.value(&probe)
    }

    fn scale(&self, point: &[f64], at: usize) -> f64 {
        point[at].abs().max(self.sizes[at])
    }

    fn relative_length(&self, step: &[f64], point: &[f64]) -> f64 {
        (0..step.len()).map(|at| step[at].abs() / self.scale(point, at)).fold(0.0, f64::max)
    }

    fn gradient(&mut self, point: &[f64], value: f64) -> Result<Vec<f64>> {
        if self.slopes == Slopes::Given {
            return match self.call(point)?.attribute("gradient") {
                Some(slopes) if slopes.len() == point.len() => Ok(slopes.cast::<f64>(self.cx)?.into_owned()),
                _ => bail!("the gradient must have a number for each parameter"),
            };
        }
        let slope = |at: usize| {
            if self.slopes == Slopes::Forward {
                let step = self.noise.sqrt() * self.scale(point, at);
                return Ok((self.value_near(point, &[(at, step)])? - value) / step);
            }
            let step = self.noise.powf(1.0 / 3.0) * self.scale(point, at);
            Ok((self.value_near(point, &[(at, step)])? - self.value_near(point, &[(at, -step)])?) / (2.0 * step))
        };
        (0..point.len()).map(slope).collect()
    }

    /// Backs away from the whole of `direction`, by a parabola and then by cubics, until the value falls enough.
    fn search(&mut self, point: &[f64], value: f64, gradient: &[f64], direction: &[f64]) -> Result<Option<Step>> {
        let length = direction.iter().zip(&self.sizes).map(|(x, size)| (x / size).powi(2)).sum::<f64>().sqrt();
        let shrink = (self.longest_step / length).min(1.0);
        let direction = Vec::from_iter(direction.iter().map(|x| x * shrink));
        let (slope, least) = (dot(gradient, &direction), self.shortest_step / self.relative_length(&direction, point));
        let (mut share, mut earlier) = (1.0_f64, None::<(f64, f64)>);
        loop {
            let trial = Vec::from_iter(point.iter().zip(&direction).map(|(x, step)| x + share * step));
            let reached = self.value(&trial)?;
            if reached <= value + slope * 1e-4 * share {
                let is_longest = share == 1.0 && length > 0.99 * self.longest_step;
                return Ok(Some(Step { point: trial, value: reached, share: share * shrink, is_longest }));
            } else if share < least || share == 0.0 {
                return Ok(None);
            }
            let bend = (reached - value - share * slope) / (share * share);
            let best = match earlier {
                _ if reached == f64::MAX => 0.0,
                None => -share * slope / (((reached - value) / share - slope) * 2.0),
                Some((before, bend_before)) => {
                    let cubic = 3.0 * (bend - bend_before) / (share - before);
                    let square = (bend_before * share - bend * before) / (share - before);
                    let discriminant = square * square - cubic * slope;
                    let sign = if discriminant > square * square { cubic.signum() } else { -cubic.signum() };
                    ((sign * discriminant.sqrt() - square) / cubic).min(0.5 * share)
                }
            };
            earlier = (reached < f64::MAX).then_some((share, bend));
            share = best.max(0.1 * share);
        }
    }

    fn hessian(&mut self, point: &[f64], value: f64) -> Result<Value> {
        let (len, share) = (point.len(), self.noise.cbrt());
        let steps = Vec::from_iter(point.iter().zip(&self.sizes).map(|(&x, &size)| (x + x.max(size) * share) - x));
        let beside = (0..len).map(|at| self.value_near(point, &[(at, steps[at])])).collect::<Result<Vec<_>>>()?;
        let mut cells = filled(0.0, len.saturating_mul(len))?;
        for (i, j) in (0..len).flat_map(|i| (i..len).map(move |j| (i, j))) {
            let across = self.value_near(point, &[(i, steps[i]), (j, steps[j])])?;
            let bend = ((value - beside[i]) + (across - beside[j])) / (steps[i] * steps[j]);
            (cells[i * len + j], cells[j * len + i]) = (bend, bend);
        }
        Value::from(cells).with_dim(&[len, len])
    }
}

/// The inverse of the estimated Hessian.
struct Inverse {
    cells: Vec<f64>,
    /// Whether it is still the first guess, which the first step rescales.
    is_guess: bool,
}

impl Inverse {
    fn times(&self, xs: &[f64]) -> Vec<f64> {
        self.cells.chunks(xs.len()).map(|row| dot(row, xs)).collect()
    }

    /// The BFGS update for a `step`, which was `share` of Newton's, unless the gradient changed as was expected.
    fn update(&mut self, step: &[f64], share: f64, [before, after]: [&[f64]; 2], noise: f64) {
        let change = difference(after, before);
        let curvature = dot(step, &change);
        if curvature <= (f64::EPSILON * dot(step, step) * dot(&change, &change)).sqrt() {
            return;
        }
        let rescale = if std::mem::take(&mut self.is_guess) { curvature / (-share * dot(step, before)) } else { 1.0 };
        self.cells.iter_mut().for_each(|cell| *cell /= rescale);
        let is_expected = |at: usize| {
            (change[at] + rescale * share * before[at]).abs() < noise * before[at].abs().max(after[at].abs())
        };
        if (0..step.len()).all(is_expected) {
            return;
        }
        let image = self.times(&change);
        let weight = 1.0 + dot(&image, &change) / curvature;
        for (i, row) in self.cells.chunks_mut(step.len()).enumerate() {
            for (j, cell) in row.iter_mut().enumerate() {
                *cell += (weight * step[i] * step[j] - step[i] * image[j] - image[i] * step[j]) / curvature;
            }
        }
    }
}

/// What each `code` means.
const ENDINGS: [&str; 5] = [
    "Relative gradient close to zero.\nCurrent iterate is probably solution.",
    "Successive iterates within tolerance.\nCurrent iterate is probably solution.",
    "Last global step failed to locate a point lower than x.\nEither x is an approximate local minimum of the \
     function,\nthe function is too non-linear for this algorithm,\nor steptol is too large.",
    "Iteration limit exceeded.  Algorithm failed.",
    "Maximum step size exceeded 5 consecutive times.\nEither the function is unbounded below,\nbecomes asymptotic to \
     a finite value\nfrom above in some direction,\nor stepmx is too small.",
];

fn report(
    cx: &mut Context,
    steps: usize,
    step: Option<&[f64]>,
    point: &[f64],
    value: f64,
    gradient: &[f64],
) -> Result<()> {
    cx.output(&format!("iteration = {steps}\n"))?;
    let state = [("Parameter:\n", point), ("Function Value\n", &[value]), ("Gradient:\n", gradient)];
    for (title, numbers) in step.map(|step| ("Step:\n", step)).into_iter().chain(state) {
        cx.output(title)?;
        cx.call_base("print", [Value::from(numbers.to_vec())])?;
    }
    cx.output("\n")
}

/// Minimises `f` from `p`, by a Newton-like method. It uses the `gradient` attribute of `f`'s value if there is one.
/// The `code` is 1 if the gradient is within `gradtol` of zero, 2 if the last step was within `steptol`, 3 if no lower
/// point was found, 4 after `iterlim` steps, and 5 after five steps in a row of length `stepmax`.
/// A `print.level` of 1 shows the start and the end, and 2 every step.
///
/// ```r
/// round(nlm(function(p) sum((p - 1:2)^2), c(0, 0))$estimate, 4)
/// #> [1] 1 2
/// ```
#[builtin(
    "nlm(f, p, ..., hessian = FALSE, typsize = rep(1, length(p)), fscale = 1, print.level = 0, ndigit = 12, gradtol = 1e-06, stepmax = max(1000 * sqrt(sum((p/typsize)^2)), 1000), steptol = 1e-06, iterlim = 100, check.analyticals = TRUE)"
)]
fn nlm(
    cx: &mut Context,
    function: Value,
    start: Value,
    dots: LazyDots,
    OffIfUnclear(wants_hessian): OffIfUnclear,
    sizes: Option<Value>,
    Setting(value_size): Setting,
    print_level: usize,
    AsInteger(digits): AsInteger,
    Setting(flattest): Setting,
    longest_step: Option<Setting>,
    Setting(shortest_step): Setting,
    AsInteger(most_steps): AsInteger,
    checks_gradient: bool,
) -> Result<Value> {
    match () {
        () if print_level > 2 => bail!("'print.level' must be in {{0,1,2}}"),
        () if !start.type_of().is_real() || start.is_factor() => bail!("numeric parameter expected"),
        () if digits == 0 || digits == NA_INTEGER => bail!("minimization function has no good digits in nlm"),
        () if flattest < 0.0 => bail!("invalid gradient tolerance in nlm"),
        () if most_steps <= 0 => bail!("invalid iteration limit in nlm"),
        () => {}
    }
    // A size of zero, and a negative number of digits, ask for the usual ones.
    let positive = |size: f64| if size == 0.0 { 1.0 } else { size.abs() };
    let (digits, most_steps) = (if digits < 0 { 15.0 } else { f64::from(digits) }, most_steps as usize);
    let mut point = start.cast::<f64>(cx)?.into_owned();
    let (len, sizes) = (point.len(), sizes.unwrap_or_else(|| vec![1.0; point.len()].into()));
    let sizes = Vec::from_iter(sizes.cast::<f64>(cx)?.iter().map(|&size| positive(size)));
    if len == 0 || sizes.len() != len {
        bail!("invalid parameter length in 'nlm' optimizer");
    }
    let reach = point.iter().zip(&sizes).map(|(x, size)| (x / size).powi(2)).sum::<f64>().sqrt();
    let mut problem = Problem {
        cx,
        function: repeated(&function, ["f", "x"], &dots),
        sizes,
        noise: 10.0_f64.powf(-digits).max(f64::EPSILON),
        slopes: Slopes::Forward,
        longest_step: longest_step
            .map(|Setting(step)| step)
            .filter(|&step| step > 0.0)
            .unwrap_or(1000.0 * reach.max(1.0)),
        shortest_step,
    };
    let has_gradient = problem.call(&point)?.attribute("gradient").is_some();
    let mut value = problem.value(&point)?;
    let mut gradient = problem.gradient(&point, value)?;
    let magnitude = |value: f64| value.abs().max(positive(value_size));
    if has_gradient {
        problem.slopes = Slopes::Given;
        let estimate = std::mem::replace(&mut gradient, problem.gradient(&point, value)?);
        let allowed = |at: usize| 0.1 * gradient[at].abs().max(magnitude(value) / problem.scale(&point, at));
        if checks_gradient && (0..len).any(|at| (gradient[at] - estimate[at]).abs() > allowed(at)) {
            bail!("probable coding error in analytic gradient");
        }
    }
    let mut inverse = Inverse { cells: filled(0.0, len.saturating_mul(len))?, is_guess: true };
    (0..len).for_each(|at| inverse.cells[at * (len + 1)] = problem.sizes[at].powi(2));

    let (mut steps, mut long_steps, mut last_length) = (0, 0, f64::INFINITY);
    let mut last_step = vec![0.0; len];
    let code = loop {
        let is_flat = (0..len).all(|at| gradient[at].abs() * problem.scale(&point, at) / magnitude(value) <= flattest);
        let endings = [(1, is_flat), (2, last_length <= shortest_step), (4, steps >= most_steps), (5, long_steps >= 5)];
        if let Some((code, _)) = endings.into_iter().find(|&(_, applies)| applies) {
            break code;
        }
        if print_level > usize::from(steps > 0) {
            report(problem.cx, steps, Some(&last_step), &point, value, &gradient)?;
        }
        problem.cx.poll()?;
        let direction = Vec::from_iter(inverse.times(&gradient).iter().map(|x| -x));
        let mut found = problem.search(&point, value, &gradient, &direction)?;
        if found.is_none() && problem.slopes == Slopes::Forward {
            problem.slopes = Slopes::Central;
            gradient = problem.gradient(&point, value)?;
            let direction = Vec::from_iter(inverse.times(&gradient).iter().map(|x| -x));
            found = problem.search(&point, value, &gradient, &direction)?;
        }
        steps += 1;
        let Some(next) = found else { break 3 };
        let (step, slopes) = (difference(&next.point, &point), problem.gradient(&next.point, next.value)?);
        let noise = if has_gradient { problem.noise } else { problem.noise.sqrt() };
        inverse.update(&step, next.share, [&gradient, &slopes], noise);
        last_length = problem.relative_length(&step, &next.point);
        long_steps = if next.is_longest { long_steps + 1 } else { 0 };
        (point, value, gradient, last_step) = (next.point, next.value, slopes, step);
    };
    if print_level > 0 {
        report(problem.cx, steps, None, &point, value, &gradient)?;
        problem.cx.output(&format!("{}\n\n", ENDINGS[code - 1]))?;
    }
    let hessian = wants_hessian.then(|| problem.hessian(&point, value)).transpose()?.map(|cells| ("hessian", cells));
    let found = [("minimum", Value::from(value)), ("estimate", point.into()), ("gradient", gradient.into())];
    let effort = [("code", Value::count(code)), ("iterations", Value::count(steps))];
    Ok(Value::record(found.into_iter().chain(hessian).chain(effort)))
}
