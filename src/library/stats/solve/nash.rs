//! The simplex and variable-metric minimisers, as in Nash's Compact Numerical Methods (1990).

use super::optim::{Control, Objective, Outcome};
use crate::format::Conversion;
use crate::library::prelude::*;
use crate::value::filled;

/// In order, since the last digits steer the search.
pub fn dot(xs: &[f64], ys: &[f64]) -> f64 {
    xs.iter().zip(ys).map(|(x, y)| x * y).sum()
}

/// `dot`, with its terms added one by one to `start`.
pub fn dot_onto(start: f64, xs: &[f64], ys: &[f64]) -> f64 {
    xs.iter().zip(ys).fold(start, |sum, (x, y)| sum + x * y)
}

/// `a * xs + b * ys`.
pub fn blend(a: f64, xs: &[f64], b: f64, ys: &[f64]) -> Vec<f64> {
    xs.iter().zip(ys).map(|(x, y)| a * x + b * y).collect()
}

#[derive(Clone)]
struct Vertex {
    point: Vec<f64>,
    value: f64,
}

/// Nelder and Mead's method: the worst corner of a simplex is reflected through the others.
pub fn nelder_mead(objective: &mut Objective, start: Vec<f64>, control: &Control) -> Result<Outcome> {
    /// Stands for a value that is not finite.
    const VAST: f64 = 1e35;
    let (len, value, [reflection, contraction, expansion]) = (start.len(), objective.value(&start)?, control.simplex);
    if control.most_steps == 0 || len == 0 {
        return Ok(Outcome { point: start, value, counts: [Some((len == 0).into()), None], ..Outcome::default() });
    } else if !value.is_finite() {
        bail!("function cannot be evaluated at initial parameters");
    }
    let count = std::cell::Cell::new(1);
    let vertex = |objective: &mut Objective, point: Vec<f64>| -> Result<Vertex> {
        count.set(count.get() + 1);
        Ok(Vertex { value: Some(objective.value(&point)?).filter(|value| value.is_finite()).unwrap_or(VAST), point })
    };
    let tolerance = control.relative_tolerance * (value.abs() + control.relative_tolerance);
    let step =
        Some(start.iter().fold(0.0, |step, x| (0.1 * x.abs()).max(step))).filter(|&step| step > 0.0).unwrap_or(0.1);
    if control.report.is_some() {
        let mut shown = String::new();
        Conversion { letter: 'g', ..Conversion::default() }.write_double(&mut shown, tolerance);
        objective.cx.output(&format!(
            "  Nelder-Mead direct search function minimizer\nfunction value for initial parameters = {value:.6}\n  \
             Scaled convergence tolerance is {shown}\nStepsize computed as {step:.6}\n"
        ))?;
    }
    let mut simplex = vec![Vertex { point: start, value }];
    for at in 0..len {
        let mut point = simplex[0].point.clone();
        point[at] += step;
        simplex.push(vertex(objective, point)?);
    }

    let (mut best, mut size, mut action) = (0, 10.0 * step * len as f64, "BUILD");
    let code = loop {
        let mut worst = best;
        for (at, corner) in simplex.iter().enumerate() {
            best = if corner.value < simplex[best].value { at } else { best };
            worst = if corner.value > simplex[worst].value { at } else { worst };
        }
        let (lowest, highest) = (simplex[best].value, simplex[worst].value);
        if highest <= lowest + tolerance || lowest <= control.absolute_tolerance {
            break 0;
        }
        control.tell(objective.cx, format_args!("{action:16}{:4} {highest:.6} {lowest:.6}", count.get()))?;
        let total = |at: usize| simplex.iter().fold(-simplex[worst].point[at], |sum, corner| sum + corner.point[at]);
        let centre: Vec<_> = (0..len).map(|at| total(at) / len as f64).collect();
        let reflected = vertex(objective, blend(1.0 + reflection, &centre, -reflection, &simplex[worst].point))?;
        if reflected.value < lowest {
            let expanded = vertex(objective, blend(expansion, &reflected.point, 1.0 - expansion, &centre))?;
            (simplex[worst], action) =
                if expanded.value < reflected.value { (expanded, "EXTENSION") } else { (reflected, "REFLECTION") };
        } else {
            let has_improved = reflected.value < highest;
            action = if has_improved { "LO-REDUCTION" } else { "HI-REDUCTION" };
            if has_improved {
                simplex[worst] = reflected;
            }
            let contracted = vertex(objective, blend(1.0 - contraction, &simplex[worst].point, contraction, &centre))?;
            if contracted.value < simplex[worst].value {
                simplex[worst] = contracted;
            } else if !has_improved {
                action = "SHRINK";
                let (anchor, old_size) = (simplex[best].point.clone(), std::mem::take(&mut size));
                for (x, anchor) in simplex.iter_mut().flat_map(|corner| corner.point.iter_mut().zip(&anchor)) {
                    *x = contraction * (*x - anchor) + anchor;
                    size += (*x - anchor).abs();
                }
                if size >= old_size {
                    break 10;
                }
                for at in (0..=len).filter(|&at| at != best && count.get() <= control.most_steps + len) {
                    simplex[at] = vertex(objective, simplex[at].point.clone())?;
                }
            }
        }
        if count.get() > control.most_steps {
            break 1;
        }
    };
    let used = count.get();
    control
        .tell(objective.cx, format_args!("Exiting from Nelder Mead minimizer\n    {used} function evaluations used"))?;
    let Vertex { point, value } = simplex.swap_remove(best);
    Ok(Outcome { point, value, counts: [Some(used), None], code, message: None })
}

/// An estimate of the inverse of the Hessian, by rows.
struct Metric(Vec<f64>);

impl Metric {
    fn identity(len: usize) -> Result<Metric> {
        let mut cells = filled(0.0, len.saturating_mul(len))?;
        cells.iter_mut().step_by(len + 1).for_each(|cell| *cell = 1.0);
        Ok(Metric(cells))
    }

    fn times(&self, xs: &[f64]) -> Vec<f64> {
        self.0.chunks(xs.len()).map(|row| dot(row, xs)).collect()
    }

    /// The update of Broyden, Fletcher, Goldfarb and Shanno. Fails if it would not be positive definite.
    fn learn(&mut self, step: &[f64], change: &[f64]) -> bool {
        let (curvature, image, len) = (dot(step, change), self.times(change), step.len());
        let factor = 1.0 + dot(&image, change) / curvature;
        for (i, j) in (0..len).flat_map(|i| (0..=i).map(move |j| (i, j))) {
            self.0[i * len + j] += (factor * step[i] * step[j] - image[i] * step[j] - step[i] * image[j]) / curvature;
            self.0[j * len + i] = self.0[i * len + j];
        }
        curvature > 0.0
    }
}

/// Quasi-Newton steps with backtracking. It stops only when steepest descent makes no progress either.
pub fn bfgs(objective: &mut Objective, mut point: Vec<f64>, control: &Control) -> Result<Outcome> {
    let (len, mut lowest) = (point.len(), objective.value(&point)?);
    if control.most_steps == 0 || len == 0 {
        return Ok(Outcome { point, value: lowest, counts: [Some(1); 2], ..Outcome::default() });
    } else if !lowest.is_finite() {
        bail!("initial value in 'vmmin' is not finite");
    }
    let (mut gradient, mut metric, mut value) = (objective.gradient(&point)?, Metric::identity(len)?, lowest);
    let (mut values, mut gradients, mut updates) = (1, 1, 0);
    control.tell(objective.cx, format_args!("initial  value {value:.6} "))?;
    loop {
        let direction: Vec<_> = metric.times(&gradient).into_iter().map(|x| -x).collect();
        let (slope, origin, mut length) = (dot(&direction, &gradient), point.clone(), 1.0);
        let mut has_progressed = false;
        while slope < 0.0 && !has_progressed {
            point = blend(1.0, &origin, length, &direction);
            if point.iter().zip(&origin).all(|(new, old)| 10.0 + new == 10.0 + old) {
                break;
            }
            (value, values) = (objective.value(&point)?, values + 1);
            has_progressed = value.is_finite() && value <= lowest + slope * length * 1e-4;
            length *= if has_progressed { 1.0 } else { 0.2 };
        }
        let least_gain = control.relative_tolerance * (lowest.abs() + control.relative_tolerance);
        let is_enough = value > control.absolute_tolerance && (value - lowest).abs() > least_gain;
        if slope < 0.0 && (has_progressed || !is_enough) && value.is_finite() {
            lowest = value;
        }
        if has_progressed && is_enough {
            let old = std::mem::replace(&mut gradient, objective.gradient(&point)?);
            let step: Vec<_> = direction.iter().map(|x| length * x).collect();
            gradients += 1;
            control.trace(objective.cx, 4, gradients, value)?;
            updates = if metric.learn(&step, &blend(1.0, &gradient, -1.0, &old)) && updates < 2 * len {
                updates + 1
            } else {
                0
            };
        } else if std::mem::take(&mut updates) == 0 {
            break;
        }
        if gradients >= control.most_steps {
            break;
        } else if updates == 0 {
            metric = Metric::identity(len)?;
        }
    }
    let code = i32::from(gradients >= control.most_steps);
    Ok(Outcome { point, value: lowest, counts: [Some(values), Some(gradients)], code, message: None })
}
