//! `nlminb`: Bertsekas's projected Newton method (1982) within bounds, with a BFGS estimate of the curvature.
//!
//! GNU R's routines take other steps, so the two agree on the minimum but not on the counts.

use super::nash::{blend, dot};
use super::optim::Entries;
use super::repeated;
use crate::eval::Repeated;
use crate::library::prelude::*;
use crate::library::stats::results::field;

builtins![nlminb];

/// The cube root of the rounding error, which suits a central difference.
const DIFFERENCE: f64 = 6e-6;

struct Control {
    most_values: usize,
    most_steps: usize,
    absolute_tolerance: f64,
    relative_tolerance: f64,
    step_tolerance: f64,
    /// A step this short that still does not lower the value ends the search.
    shortest_step: f64,
    /// How far the first step may go, relative to the parameters.
    first_reach: f64,
    trace: usize,
}

impl Control {
    fn read(cx: &mut Context, control: Option<Value>) -> Result<Control> {
        let mut entries = Entries::new(control);
        let most_steps = entries.take(cx, "maxiter", 150)?;
        let control = Control {
            most_values: entries.take(cx, "eval.max", 200)?,
            most_steps: entries.take(cx, "iter.max", most_steps)?,
            absolute_tolerance: entries.take(cx, "abs.tol", 0.0)?,
            relative_tolerance: entries.take(cx, "rel.tol", 1e-10)?,
            step_tolerance: entries.take(cx, "x.tol", 1.5e-8)?,
            shortest_step: entries.take(cx, "xf.tol", 2.2e-14)?,
            first_reach: entries.take(cx, "step.min", 1.0)?,
            trace: entries.take(cx, "trace", 0)?,
        };
        if !entries.0.is_empty() {
            let names = Vec::from_iter(entries.0.iter().map(|(name, _)| format!("‘{name}’")));
            cx.warn(&format!("unrecognized control element(s) named {} ignored", names.join(", ")))?;
        }
        Ok(control)
    }
}

struct Problem<'a, 'b> {
    cx: &'a mut Context<'b>,
    objective: Repeated,
    gradient: Option<Repeated>,
    hessian: Option<Repeated>,
    names: Option<Vec<Str>>,
    bounds: Vec<[f64; 2]>,
    /// The usual size of each parameter.
    sizes: Vec<f64>,
    /// How many values the search has asked for, and how many calls the gradients have taken.
    counts: [usize; 2],
}

struct Place {
    point: Vec<f64>,
    value: f64,
}

impl Problem<'_, '_> {
    fn argument(&self, point: &[f64]) -> [Value; 1] {
        [Value::from(point.to_vec()).with_names(self.names.clone())]
    }

    /// Where the objective is undefined it counts as infinite, so that the search steps back.
    fn value(&mut self, point: &[f64]) -> Result<f64> {
        let argument = self.argument(point);
        match self.objective.call(self.cx, argument)?.first::<f64>()? {
            value if value.is_nan() => self.cx.warn("NA/NaN function evaluation").map(|()| f64::INFINITY),
            value => Ok(value),
        }
    }

    /// The slope and the curvature along one parameter, from two values at which the objective is allowed and finite.
    fn differences(&mut self, here: &Place, at: usize, spread: f64) -> Result<[f64; 2]> {
        let (x, [least, most], mut probe) = (here.point[at], self.bounds[at], here.point.clone());
        let usual = (here.value.abs() * spread).sqrt().max(1e-4 * self.sizes[at]).min(self.sizes[at]);
        let (step, mut chords) = ((DIFFERENCE * x.abs().max(usual)).min((most - least) / 4.0), Vec::<[f64; 2]>::new());
        for moved in [1.0, -1.0, 2.0, -2.0].map(|steps| x + steps * step) {
            if chords.len() < 2 && moved != x && (least..=most).contains(&moved) {
                (probe[at], self.counts[1]) = (moved, self.counts[1] + 1);
                let slope = (self.value(&probe)? - here.value) / (moved - x);
                chords.extend(slope.is_finite().then_some([moved - x, slope]));
            }
        }
        let [[a, over_a], [b, over_b]] = chords[..] else { return Ok([0.0; 2]) };
        let half_curvature = (over_a - over_b) / (a - b);
        Ok([over_a - a * half_curvature, 2.0 * half_curvature])
    }

    fn slopes(&mut self, here: &Place, inverse: &Inverse) -> Result<Vec<f64>> {
        let (len, argument) = (here.point.len(), self.argument(&here.point));
        let Some(gradient) = &mut self.gradient else {
            return (0..len).map(|at| Ok(self.differences(here, at, inverse.0[at][at])?[0])).collect();
        };
        self.counts[1] += 1;
        match gradient.call(self.cx, argument)?.cast::<f64>(self.cx)?.into_owned() {
            slopes if slopes.len() != len => bail!("gradient function must return a numeric vector of length {len}"),
            slopes if !slopes.iter().all(|slope| slope.is_finite()) => bail!("NA/NaN gradient evaluation"),
            slopes => Ok(slopes),
        }
    }

    /// An estimate that knows only the curvature along each parameter, which makes their units not matter.
    fn fresh_inverse(&mut self, here: &Place) -> Result<Inverse> {
        let len = here.point.len();
        // The rows are too small to be refused one by one.
        crate::value::check_room::<f64>(len.saturating_mul(len))?;
        let mut rows = vec![vec![0.0; len]; len];
        for (at, row) in rows.iter_mut().enumerate() {
            let [slope, curvature] = self.differences(here, at, f64::INFINITY)?;
            let size = self.size(&here.point, at);
            let curvature = curvature.abs().max(1e-3 * slope.abs() / size);
            row[at] = if curvature > 0.0 { 1.0 / curvature } else { size * size };
        }
        Ok(Inverse(rows))
    }

    /// The inverse of the script's Hessian among the free parameters, with its curvatures made positive.
    fn given_inverse(&mut self, point: &[f64], is_free: &[bool]) -> Result<Option<Inverse>> {
        let (len, argument) = (point.len(), self.argument(point));
        let Some(hessian) = &mut self.hessian else { return Ok(None) };
        let mut cells = hessian.call(self.cx, argument)?.cast::<f64>(self.cx)?.into_owned();
        if cells.len() != len * len || !cells.iter().all(|cell| cell.is_finite()) {
            bail!("Hessian function must return a finite, square matrix of order {len}");
        }
        (0..len * len).filter(|at| !is_free[at / len] || !is_free[at % len]).for_each(|at| cells[at] = 0.0);
        let axes = self.cx.call_base("eigen", [Value::from(cells).with_dim(&[len, len])?, true.into()])?;
        let (values, vectors) = (field(&axes, "values")?, field(&axes, "vectors")?);
        let (values, vectors) = (values.cast::<f64>(self.cx)?, vectors.cast::<f64>(self.cx)?);
        let flattest = 1e-13 * values.iter().fold(1e-100, |largest: f64, value| largest.max(value.abs()));
        let mut inverse = Inverse(vec![vec![0.0; len]; len]);
        for (value, axis) in values.iter().zip(vectors.chunks(len)) {
            inverse.add(1.0 / value.abs().max(flattest), axis, axis);
        }
        Ok(Some(inverse))
    }

    fn size(&self, point: &[f64], at: usize) -> f64 {
        point[at].abs().max(self.sizes[at])
    }

    /// The largest change of a parameter, relative to its size.
    fn length(&self, point: &[f64], step: &[f64]) -> f64 {
        (0..point.len()).map(|at| step[at].abs() / self.size(point, at)).fold(0.0, f64::max)
    }

    /// Backs off along the path that the bounds bend, until the value falls by enough. It gives the share of
    /// `direction` too, or nothing if the steps became too short or too many.
    fn search(
        &mut self,
        here: &Place,
        slopes: &[f64],
        direction: &[f64],
        control: &Control,
    ) -> Result<Option<(Place, f64)>> {
        let (length, mut share) = (self.length(&here.point, direction), 1.0);
        while share * length > control.shortest_step.max(f64::EPSILON) && self.counts[0] < control.most_values {
            let mut point = blend(1.0, &here.point, share, direction);
            point.iter_mut().zip(&self.bounds).for_each(|(x, &[least, most])| *x = x.max(least).min(most));
            self.counts[0] += 1;
            let (value, promised) = (self.value(&point)?, dot(slopes, &blend(1.0, &point, -1.0, &here.point)));
            if value < here.value + 1e-4 * promised.min(0.0) {
                return Ok(Some((Place { point, value }, share)));
            } else if promised.abs() <= f64::EPSILON * here.value.abs() {
                break;
            }
            // The lowest point of the parabola through both values.
            share *= (0.5 * promised.abs() / (value - here.value + promised.abs())).clamp(0.1, 0.5);
        }
        Ok(None)
    }

    /// Moves `here` to a minimum, and gives the number of steps and how they ended.
    fn minimise(&mut self, here: &mut Place, control: &Control) -> Result<(usize, Ending)> {
        let mut inverse = self.fresh_inverse(here)?;
        let (mut slopes, mut reach, mut steps) = (self.slopes(here, &inverse)?, control.first_reach, 0);
        // An estimate that has gone stale can promise too little, so only a fresh one may end the search.
        let mut is_fresh = true;
        loop {
            if control.trace > 0 && usize::is_multiple_of(steps, control.trace) {
                let point = String::from_iter(here.point.iter().map(|x| format!(" {x:9.6}")));
                self.cx.output(&format!("{steps:3}:{:14.8}:{point}\n", here.value))?;
            }
            let is_held = |at: usize| here.point[at] == self.bounds[at][usize::from(slopes[at] < 0.0)];
            let is_free = Vec::from_iter((0..slopes.len()).map(|at| !is_held(at)));
            let only_free =
                |xs: &[f64]| Vec::from_iter(xs.iter().zip(&is_free).map(|(&x, &free)| if free { x } else { 0.0 }));
            if let Some(given) = self.given_inverse(&here.point, &is_free)? {
                (inverse, is_fresh) = (given, true);
            }
            let newton = only_free(&inverse.times(&only_free(&slopes)));
            let (promised, length) = (0.5 * dot(&newton, &slopes), self.length(&here.point, &newton));
            let ending =
                match (promised <= control.relative_tolerance * here.value.abs(), length <= control.step_tolerance) {
                    _ if here.value.abs() < control.absolute_tolerance => return Ok((steps, Ending::Absolute)),
                    (true, true) => Some(Ending::Both),
                    (true, false) => Some(Ending::Relative),
                    (false, true) => Some(Ending::Steps),
                    (false, false) if steps >= control.most_steps => return Ok((steps, Ending::OutOfSteps)),
                    (false, false) => None,
                };
            let direction = Vec::from_iter(newton.iter().map(|x| -x * (reach / length).min(1.0)));
            let found = self.search(here, &slopes, &direction, control)?;
            let is_stuck = found.is_none();
            if let Some((next, share)) = found {
                let (step, next_slopes) = (blend(1.0, &next.point, -1.0, &here.point), self.slopes(&next, &inverse)?);
                inverse.learn(&step, &only_free(&blend(1.0, &next_slopes, -1.0, &slopes)));
                reach = if share == 1.0 { reach.max(2.0 * length.min(reach)) } else { 4.0 * share * length.min(reach) };
                (*here, slopes, steps) = (next, next_slopes, steps + 1);
            }
            match ending {
                _ if here.value == f64::NEG_INFINITY => return Ok((steps, Ending::Stuck)),
                Some(ending) if is_fresh => return Ok((steps, ending)),
                None if self.counts[0] >= control.most_values => return Ok((steps, Ending::OutOfValues)),
                None if is_stuck && is_fresh => return Ok((steps, Ending::Stuck)),
                None if !is_stuck => is_fresh = false,
                _ => (inverse, is_fresh, reach) = (self.fresh_inverse(here)?, true, control.first_reach),
            }
        }
    }
}

/// An estimate of the inverse Hessian, by rows.
struct Inverse(Vec<Vec<f64>>);

impl Inverse {
    fn times(&self, xs: &[f64]) -> Vec<f64> {
        self.0.iter().map(|row| dot(row, xs)).collect()
    }

    /// Adds `weight` times the outer product of two vectors.
    fn add(&mut self, weight: f64, down: &[f64], across: &[f64]) {
        for (row, x) in self.0.iter_mut().zip(down) {
            row.iter_mut().zip(across).for_each(|(cell, y)| *cell += weight * x * y);
        }
    }

    /// The BFGS update. A step along which the objective did not curve upwards shows only that longer ones will do.
    fn learn(&mut self, step: &[f64], change: &[f64]) {
        let (curvature, expected) = (dot(step, change), self.times(change));
        if curvature > 0.0 && (1.0 / curvature).is_finite() {
            self.add(1.0 / curvature, step, &blend(1.0 + dot(&expected, change) / curvature, step, -1.0, &expected));
            self.add(-1.0 / curvature, &expected, step);
        } else {
            self.0.iter_mut().flatten().for_each(|cell| *cell *= 2.0);
        }
    }
}

#[derive(Clone, Copy)]
enum Ending {
    Steps,
    Relative,
    Both,
    Absolute,
    Stuck,
    OutOfValues,
    OutOfSteps,
}

impl Ending {
    /// R's `convergence`, and its message, which scripts match.
    fn report(self) -> (i32, &'static str) {
        match self {
            Ending::Steps => (0, "X-convergence (3)"),
            Ending::Relative => (0, "relative convergence (4)"),
            Ending::Both => (0, "both X-convergence and relative convergence (5)"),
            Ending::Absolute => (0, "absolute function convergence (6)"),
            Ending::Stuck => (1, "false convergence (8)"),
            Ending::OutOfValues => (1, "function evaluation limit reached without convergence (9)"),
            Ending::OutOfSteps => (1, "iteration limit reached without convergence (10)"),
        }
    }
}

/// Minimises `objective` from `start`, between `lower` and `upper`. It may be infinite where parameters make no
/// sense. `scale` is one over the usual size of each parameter. `control` may hold `eval.max`, `iter.max`, `abs.tol`,
/// `rel.tol`, `x.tol`, `xf.tol`, `step.min` and `trace`.
///
/// ```r
/// round(nlminb(c(3, 3), function(p) sum((p - 1:2)^2), lower = 1.5)$par, 6)
/// #> [1] 1.5 2.0
/// ```
#[builtin(
    "nlminb(start, objective, gradient = NULL, hessian = NULL, ..., scale = 1, control = list(), lower = -Inf, upper = Inf)"
)]
fn nlminb(
    cx: &mut Context,
    start: Value,
    objective: Value,
    gradient: Option<Value>,
    hessian: Option<Value>,
    dots: LazyDots,
    scale: Value,
    control: Option<Value>,
    lower: Value,
    upper: Value,
) -> Result<Value> {
    let (control, mut point) = (Control::read(cx, control)?, start.cast::<f64>(cx)?.into_owned());
    let mut each = |given: &Value| {
        Ok::<_, Error>(Vec::from_iter(given.cast::<f64>(cx)?.iter().copied().cycle().take(point.len())))
    };
    let bounds = Vec::from_iter(each(&lower)?.into_iter().zip(each(&upper)?).map(<[f64; 2]>::from));
    let sizes = Vec::from_iter(each(&scale)?.into_iter().map(f64::recip));
    if point.is_empty() || !point.iter().all(|x| x.is_finite()) {
        bail!("'start' must be a nonempty vector of finite numbers");
    } else if bounds.len() != point.len() || !bounds.iter().all(|[least, most]| least <= most) {
        bail!("'lower' must not be above 'upper'");
    } else if sizes.len() != point.len() || !sizes.iter().all(|size| size.is_normal() && *size > 0.0) {
        bail!("'scale' must be positive");
    }
    point.iter_mut().zip(&bounds).for_each(|(x, &[least, most])| *x = x.clamp(least, most));
    let mut problem = Problem {
        objective: repeated(&objective, ["objective", ".par"], &dots),
        gradient: gradient.map(|gradient| repeated(&gradient, ["gradient", ".par"], &dots)),
        hessian: hessian.map(|hessian| repeated(&hessian, ["hessian", ".par"], &dots)),
        names: start.names().map(<[Str]>::to_vec),
        bounds,
        sizes,
        counts: [1, 0],
        cx,
    };
    let mut here = Place { value: problem.value(&point)?, point };
    let (steps, ending) =
        if here.value.is_finite() { problem.minimise(&mut here, &control)? } else { (0, Ending::Stuck) };
    let (counts, (code, message)) = (Value::from_iter(problem.counts.map(|count| count as i32)), ending.report());
    Ok(Value::record([
        ("par", Value::from(here.point).with_names(start.names())),
        ("objective", here.value.into()),
        ("convergence", code.into()),
        ("iterations", Value::count(steps)),
        ("evaluations", counts.with_names(Some(["function", "gradient"].map(Str::new)))),
        ("message", message.into()),
    ]))
}
