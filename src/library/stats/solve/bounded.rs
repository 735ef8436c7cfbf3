//! L-BFGS-B, the limited-memory minimiser within bounds of Byrd, Lu, Nocedal and Zhu (1995).

use super::line_search::{Trial, search};
use super::nash::{blend, dot};
use super::optim::{Control, Objective, Outcome};
use crate::library::prelude::*;

/// The steps that solve a small system by elimination with pivoting, to be repeated on any targets.
struct Elimination {
    /// For each column: the row that is swapped in as its pivot, and what multiple of that is added to each row.
    rounds: Vec<(usize, Vec<f64>)>,
    diagonal: Vec<f64>,
}

impl Elimination {
    fn new(mut rows: Vec<Vec<f64>>) -> Elimination {
        let (len, mut rounds) = (rows.len(), Vec::new());
        for at in 0..len {
            let pivot = (at..len).max_by(|&a, &b| rows[a][at].abs().total_cmp(&rows[b][at].abs())).unwrap_or(at);
            rows.swap(at, pivot);
            let (leading, mut multiples) = (std::mem::take(&mut rows[at]), vec![0.0; len]);
            for (row, multiple) in rows.iter_mut().zip(&mut multiples).filter(|(row, _)| !row.is_empty()) {
                *multiple = -row[at] / leading[at];
                row.iter_mut().zip(&leading).for_each(|(cell, x)| *cell += *multiple * x);
            }
            rows[at] = leading;
            rounds.push((pivot, multiples));
        }
        Elimination { rounds, diagonal: (0..len).map(|at| rows[at][at]).collect() }
    }

    fn solve(&self, mut targets: Vec<f64>) -> Vec<f64> {
        for (at, (pivot, multiples)) in self.rounds.iter().enumerate() {
            targets.swap(at, *pivot);
            let leading = targets[at];
            targets.iter_mut().zip(multiples).for_each(|(target, multiple)| *target += multiple * leading);
        }
        targets.iter_mut().zip(&self.diagonal).for_each(|(target, cell)| *target /= cell);
        targets
    }
}

/// A step that was taken, and the change in the gradient across it.
struct Lesson {
    step: Vec<f64>,
    change: Vec<f64>,
}

/// The Hessian's estimate `theta I - W K^-1 W'`, in the paper's compact form.
struct Model {
    theta: f64,
    /// The columns of `W`: the changes, then the steps times `theta`.
    columns: Vec<Vec<f64>>,
    /// The rows of `K`.
    middle: Vec<Vec<f64>>,
    inverse: Elimination,
}

impl Model {
    fn new(lessons: &[Lesson]) -> Model {
        let theta = lessons.last().map_or(1.0, |last| dot(&last.change, &last.change) / dot(&last.step, &last.change));
        let steps = lessons.iter().map(|lesson| lesson.step.iter().map(|x| theta * x).collect());
        let columns = lessons.iter().map(|lesson| lesson.change.clone()).chain(steps).collect();
        let count = lessons.len();
        let cell = |i: usize, j: usize| match (i.min(j), i.max(j).checked_sub(count)) {
            (low, None) if i == j => -dot(&lessons[low].step, &lessons[low].change),
            (low, Some(high)) if low >= count => theta * dot(&lessons[low - count].step, &lessons[high].step),
            (low, Some(high)) if low < high => dot(&lessons[high].step, &lessons[low].change),
            _ => 0.0,
        };
        let middle = Vec::from_iter((0..2 * count).map(|i| (0..2 * count).map(|j| cell(i, j)).collect()));
        Model { theta, columns, inverse: Elimination::new(middle.clone()), middle }
    }

    /// `W' xs`.
    fn project(&self, xs: &[f64]) -> Vec<f64> {
        self.columns.iter().map(|column| dot(column, xs)).collect()
    }

    /// One element of `W weights`.
    fn combined(&self, at: usize, weights: &[f64]) -> f64 {
        self.columns.iter().zip(weights).map(|(column, weight)| column[at] * weight).sum()
    }

    /// The model's first minimum along the path of steepest descent, bent at the bounds; and who is still free there.
    fn cauchy_point(&self, point: &[f64], gradient: &[f64], bounds: &[[f64; 2]]) -> (Vec<f64>, Vec<bool>) {
        let wall = |at: usize| bounds[at][usize::from(gradient[at] < 0.0)];
        let is_held = |at: usize| {
            (point[at] <= bounds[at][0] && gradient[at] >= 0.0) || (point[at] >= bounds[at][1] && gradient[at] <= 0.0)
        };
        let mut is_free: Vec<_> = (0..point.len()).map(|at| !is_held(at)).collect();
        let direction: Vec<_> =
            gradient.iter().zip(&is_free).map(|(slope, &free)| if free { -slope } else { 0.0 }).collect();
        let moving = (0..point.len()).filter(|&at| direction[at] != 0.0);
        let mut bends: Vec<_> = moving.map(|at| ((point[at] - wall(at)) / gradient[at], at)).collect();
        bends.sort_by(|a, b| a.0.total_cmp(&b.0));

        let (mut speed, mut heading) = (dot(&direction, &direction), self.project(&direction));
        let (mut time, mut travelled) = (0.0, vec![0.0; heading.len()]);
        for (bend, at) in bends {
            let weights = self.inverse.solve(heading.clone());
            let slope = (self.theta * time - 1.0) * speed - dot(&weights, &travelled);
            let wait = -slope / (self.theta * speed - dot(&weights, &heading));
            if wait < bend - time || bend.is_infinite() {
                time += wait.max(0.0);
                break;
            }
            travelled = blend(1.0, &travelled, bend - time, &heading);
            heading.iter_mut().zip(&self.columns).for_each(|(part, column)| *part += gradient[at] * column[at]);
            (time, speed, is_free[at]) = (bend, speed - gradient[at] * gradient[at], false);
        }
        let place = |at: usize| if is_free[at] || is_held(at) { point[at] + time * direction[at] } else { wall(at) };
        ((0..point.len()).map(place).collect(), is_free)
    }

    /// Where to aim: from the Cauchy point towards the model's minimum in the free parameters, as far as is allowed.
    fn target(&self, point: &[f64], gradient: &[f64], bounds: &[[f64; 2]]) -> Vec<f64> {
        let (cauchy, is_free) = self.cauchy_point(point, gradient, bounds);
        if self.columns.is_empty() {
            return cauchy;
        }
        let only_free = |of: &dyn Fn(usize) -> f64| {
            (0..point.len()).map(|at| if is_free[at] { of(at) } else { 0.0 }).collect::<Vec<_>>()
        };
        let offset = blend(1.0, &cauchy, -1.0, point);
        let weights = self.inverse.solve(self.project(&offset));
        let descent = only_free(&|at| self.combined(at, &weights) - self.theta * offset[at] - gradient[at]);
        // The Sherman-Morrison-Woodbury formula inverts the model among the free parameters.
        let (mut row, mut products) = (Vec::new(), vec![vec![0.0; self.columns.len()]; self.columns.len()]);
        for at in (0..point.len()).filter(|&at| is_free[at]) {
            row.clear();
            row.extend(self.columns.iter().map(|column| column[at]));
            for (sums, weight) in products.iter_mut().zip(&row) {
                sums.iter_mut().zip(&row).for_each(|(sum, cell)| *sum += cell * weight);
            }
        }
        let reduced = Vec::from_iter(
            self.middle.iter().zip(&products).map(|(own, sums)| blend(1.0, own, -1.0 / self.theta, sums)),
        );
        let weights = Elimination::new(reduced).solve(self.project(&descent));
        let direction = only_free(&|at| (descent[at] + self.combined(at, &weights) / self.theta) / self.theta);
        advance(&cauchy, &direction, room(&cauchy, &direction, bounds).min(1.0), bounds)
    }
}

/// The longest step along `direction` that stays within the bounds.
fn room(point: &[f64], direction: &[f64], bounds: &[[f64; 2]]) -> f64 {
    let moving = point.iter().zip(direction).zip(bounds).filter(|((_, speed), _)| **speed != 0.0);
    moving.map(|((x, &speed), bounds)| (bounds[usize::from(speed > 0.0)] - x) / speed).fold(1e10, f64::min).max(0.0)
}

/// Takes a step. A parameter that it brings to a bound lands exactly there.
fn advance(point: &[f64], direction: &[f64], step: f64, bounds: &[[f64; 2]]) -> Vec<f64> {
    let moved = point.iter().zip(direction).zip(bounds).map(|((x, &speed), bounds)| {
        let wall = bounds[usize::from(speed > 0.0)];
        if speed != 0.0 && step >= (wall - x) / speed { wall } else { x + step * speed }
    });
    moved.collect()
}

fn probe(objective: &mut Objective, point: &[f64], count: &mut usize) -> Result<(f64, Vec<f64>)> {
    *count += 1;
    match objective.value(point)? {
        value if value.is_finite() => Ok((value, objective.gradient(point)?)),
        _ => bail!("L-BFGS-B needs finite values of 'fn'"),
    }
}

pub fn minimise(objective: &mut Objective, start: Vec<f64>, control: &Control) -> Result<Outcome> {
    let bounds = objective.bounds.clone();
    if start.is_empty() {
        let (value, message) = (objective.value(&start)?, Some("NOTHING TO DO"));
        return Ok(Outcome { point: start, value, counts: [Some(1), Some(0)], code: 0, message });
    } else if bounds.iter().any(|[least, most]| least > most) {
        let message = Some("ERROR: NO FEASIBLE SOLUTION");
        return Ok(Outcome { point: start, value: 0.0, counts: [Some(0); 2], code: 52, message });
    }
    let finite_bounds = bounds.as_flattened().iter().filter(|bound| bound.is_finite()).count();
    let mut point = start;
    point.iter_mut().zip(&bounds).for_each(|(x, &[least, most])| *x = x.clamp(least, most));
    let (mut count, mut steps, mut lessons, mut has_stalled) = (0, 0, Vec::new(), false);
    let (mut value, mut gradient) = probe(objective, &point, &mut count)?;
    let (code, message) = loop {
        let projected = |at: usize| gradient[at].max(point[at] - bounds[at][1]).min(point[at] - bounds[at][0]).abs();
        if steps > control.most_steps {
            break (1, "NEW_X");
        } else if (0..point.len()).all(|at| projected(at) <= control.gradient_tolerance) {
            break (0, "CONVERGENCE: NORM OF PROJECTED GRADIENT <= PGTOL");
        } else if has_stalled {
            break (0, "CONVERGENCE: REL_REDUCTION_OF_F <= FACTR*EPSMCH");
        }
        let target = Model::new(&lessons).target(&point, &gradient, &bounds);
        let direction = blend(1.0, &target, -1.0, &point);
        let longest = if steps == 0 && finite_bounds > 0 { 1.0 } else { room(&point, &direction, &bounds) };
        let is_blind = steps == 0 && finite_bounds < 2 * point.len();
        let first = longest.min(if is_blind { 1.0 / dot(&direction, &direction).sqrt() } else { 1.0 });

        let (origin, mut reached) = (Trial { step: 0.0, value, slope: dot(&gradient, &direction) }, Default::default());
        let try_step = |step: f64| {
            let place = if step == 1.0 { target.clone() } else { advance(&point, &direction, step, &bounds) };
            let (value, gradient) = probe(objective, &place, &mut count)?;
            let slope = dot(&gradient, &direction);
            reached = (place, gradient);
            Ok(Trial { step, value, slope })
        };
        let accepted = if origin.slope < 0.0 { search(origin, first, longest, try_step)? } else { None };
        let Some(end) = accepted else {
            if std::mem::take(&mut lessons).is_empty() {
                break (52, "ERROR: ABNORMAL_TERMINATION_IN_LNSRCH");
            }
            continue;
        };
        if end.slope - origin.slope > -f64::EPSILON * origin.slope && end.step > 0.0 {
            let step = direction.iter().map(|x| end.step * x).collect();
            lessons.push(Lesson { step, change: blend(1.0, &reached.1, -1.0, &gradient) });
            lessons.drain(..lessons.len().saturating_sub(control.memory));
        }
        has_stalled = value - end.value <= f64::EPSILON * control.factr * value.abs().max(end.value.abs()).max(1.0);
        ((point, gradient), value, steps) = (reached, end.value, steps + 1);
        control.trace(objective.cx, 5, steps, value)?;
    };
    Ok(Outcome { point, value, counts: [Some(count); 2], code, message: Some(message) })
}
