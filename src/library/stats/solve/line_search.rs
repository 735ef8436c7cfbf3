//! Moré and Thuente's line search (1994), for a step that lowers both the value and the size of the slope enough.

use crate::library::prelude::*;

const DECREASE: f64 = 1e-3;
const FLATTENING: f64 = 0.9;
const NARROW: f64 = 0.1;
const MOST_TRIALS: usize = 20;

/// A step along the line, with the value and slope there.
#[derive(Clone, Copy)]
pub struct Trial {
    pub step: f64,
    pub value: f64,
    pub slope: f64,
}

impl Trial {
    /// As seen from a line through the origin with this slope.
    fn tilted(self, slope: f64) -> Trial {
        Trial { value: self.value - self.step * slope, slope: self.slope - slope, ..self }
    }

    /// The minimum of the cubic through both trials, as a share of the way to `other`, and whether it has one.
    fn cubic_share(self, other: Trial) -> (f64, bool) {
        let theta = 3.0 * (self.value - other.value) / (other.step - self.step) + self.slope + other.slope;
        let size = theta.abs().max(self.slope.abs()).max(other.slope.abs());
        let root = ((theta / size).powi(2) - (self.slope / size) * (other.slope / size)).max(0.0).sqrt();
        let gamma = (size * root).copysign(other.step - self.step);
        (((gamma - self.slope) + theta) / (((gamma - self.slope) + gamma) + other.slope), gamma != 0.0)
    }

    fn towards(self, other: Trial, share: f64) -> f64 {
        self.step + share * (other.step - self.step)
    }

    fn cubic(self, other: Trial) -> f64 {
        self.towards(other, self.cubic_share(other).0)
    }

    fn secant(self, other: Trial) -> f64 {
        self.towards(other, self.slope / (self.slope - other.slope))
    }
}

/// The paper's four cases for the step to try after `new`. `limits` hold it until a minimum is bracketed.
fn next_step(best: Trial, other: Trial, new: Trial, is_bracketed: bool, limits: [f64; 2]) -> f64 {
    let by_distance = |from: f64, a: f64, b: f64| if (a - from).abs() < (b - from).abs() { [a, b] } else { [b, a] };
    let outwards = limits[usize::from(new.step > best.step)];
    if new.value > best.value {
        let chord = (best.value - new.value) / (new.step - best.step);
        let (cubic, quadratic) = (best.cubic(new), best.towards(new, best.slope / (chord + best.slope) / 2.0));
        if by_distance(best.step, cubic, quadratic)[0] == cubic { cubic } else { cubic + (quadratic - cubic) / 2.0 }
    } else if new.slope * best.slope.signum() < 0.0 {
        by_distance(new.step, new.cubic(best), new.secant(best))[1]
    } else if new.slope.abs() < best.slope.abs() {
        let cubic = match new.cubic_share(best) {
            (share, true) if share < 0.0 => new.towards(best, share),
            _ => outwards,
        };
        match (by_distance(new.step, cubic, new.secant(best)), new.towards(other, 0.66)) {
            ([_, farther], _) if !is_bracketed => farther.min(limits[1]).max(limits[0]),
            ([nearer, _], guard) if new.step > best.step => nearer.min(guard),
            ([nearer, _], guard) => nearer.max(guard),
        }
    } else if is_bracketed {
        new.cubic(other)
    } else {
        outwards
    }
}

/// Searches from `origin`, whose step is zero, starting with `step`. The trial it accepts is the last it made.
pub fn search(
    origin: Trial,
    mut step: f64,
    longest: f64,
    mut try_step: impl FnMut(f64) -> Result<Trial>,
) -> Result<Option<Trial>> {
    let (required_slope, mut best, mut other) = (DECREASE * origin.slope, origin, origin);
    let (mut is_bracketed, mut is_early, mut limits, mut widths) =
        (false, true, [0.0, 5.0 * step], [longest, 2.0 * longest]);
    let is_stuck = |step: f64, [least, most]: [f64; 2]| step <= least || step >= most || most - least <= NARROW * most;
    for _ in 0..MOST_TRIALS {
        let new = try_step(step)?;
        let is_low = new.value <= origin.value + step * required_slope;
        is_early &= !(is_low && new.slope >= 0.0);
        if (is_low && new.slope.abs() <= -FLATTENING * origin.slope)
            || (is_bracketed && is_stuck(step, limits))
            || (step == longest && is_low && new.slope <= required_slope)
            || step == 0.0
        {
            return Ok(Some(new));
        }

        let tilt = if is_early && new.value <= best.value && !is_low { required_slope } else { 0.0 };
        let [seen_best, seen_other, seen_new] = [best, other, new].map(|trial| trial.tilted(tilt));
        step = next_step(seen_best, seen_other, seen_new, is_bracketed, limits);
        if seen_new.value > seen_best.value {
            (other, is_bracketed) = (new, true);
        } else if seen_new.slope * seen_best.slope.signum() < 0.0 {
            (other, best, is_bracketed) = (best, new, true);
        } else {
            best = new;
        }
        if is_bracketed {
            let width = (other.step - best.step).abs();
            if width >= 0.66 * widths[1] {
                step = best.towards(other, 0.5);
            }
            (widths, limits) = ([width, widths[0]], [best.step.min(other.step), best.step.max(other.step)]);
        } else {
            limits = [1.1, 4.0].map(|factor| step + factor * (step - best.step));
        }
        step = step.max(0.0).min(longest);
        if is_bracketed && is_stuck(step, limits) {
            step = best.step;
        }
    }
    Ok(None)
}
