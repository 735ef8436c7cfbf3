//! Conjugate gradients, as in Nash's Compact Numerical Methods (1990).

use super::nash::{blend, dot};
use super::optim::{Control, Objective, Outcome};
use crate::library::prelude::*;

struct Walk {
    point: Vec<f64>,
    /// The latest value, and the one to beat.
    value: f64,
    lowest: f64,
    values: usize,
}

impl Walk {
    fn visit(&mut self, objective: &mut Objective, point: Vec<f64>) -> Result<()> {
        (self.value, self.values) = (objective.value(&point)?, self.values + 1);
        self.point = point;
        Ok(())
    }

    /// Backs off from `length` until the value falls, and then tries the minimum of a parabola. Gives the length that
    /// made it fall, unless none moves the point.
    fn descend(
        &mut self,
        objective: &mut Objective,
        direction: &[f64],
        slope: f64,
        mut length: f64,
    ) -> Result<Option<f64>> {
        let origin = self.point.clone();
        loop {
            self.point = blend(1.0, &origin, length, direction);
            if self.point.iter().zip(&origin).all(|(new, old)| 10.0 + new == 10.0 + old) {
                return Ok(None);
            }
            self.visit(objective, self.point.clone())?;
            if self.value.is_finite() && self.value <= self.lowest + slope * length * 1e-4 {
                break;
            }
            length *= 0.2;
        }
        self.lowest = self.value;
        let (bend, accepted) = (-2.0 * slope * length, self.point.clone());
        if bend > 0.0 {
            self.visit(objective, blend(1.0, &origin, -(slope * length * length / bend), direction))?;
            if self.value < self.lowest {
                self.lowest = self.value;
            } else {
                self.point = accepted;
            }
        }
        Ok(Some(length))
    }
}

pub fn minimise(objective: &mut Objective, point: Vec<f64>, control: &Control) -> Result<Outcome> {
    let (len, value) = (point.len(), objective.value(&point)?);
    if control.most_steps == 0 || len == 0 {
        return Ok(Outcome { point, value, counts: [Some(1); 2], ..Outcome::default() });
    } else if !value.is_finite() {
        bail!("Function cannot be evaluated at initial parameters");
    }
    let tolerance = control.relative_tolerance * len as f64 * control.relative_tolerance.sqrt();
    let (mut walk, mut gradients, mut reported) =
        (Walk { point: point.clone(), value, lowest: value, values: 1 }, 0, point);
    let code = 'search: loop {
        // Each cycle starts again from steepest descent.
        let (mut direction, mut last, mut length) = (vec![0.0; len], vec![0.0; len], 1.0);
        for turn in 0..len {
            gradients += 1;
            if gradients > control.most_steps {
                break 'search 1;
            }
            let gradient = objective.gradient(&walk.point)?;
            let change = blend(1.0, &gradient, -1.0, &last);
            let (top, bottom) = match control.turn {
                1 => (dot(&gradient, &gradient), dot(&last, &last)),
                2 => (dot(&gradient, &change), dot(&last, &last)),
                3 => (dot(&gradient, &change), dot(&direction, &change)),
                _ => bail!("unknown 'type' in \"CG\" method"),
            };
            reported = walk.point.clone();
            direction = blend(if bottom > 0.0 { top / bottom } else { 1.0 }, &direction, -1.0, &gradient);
            let moved = if top > tolerance {
                walk.descend(objective, &direction, dot(&direction, &gradient), length)?
            } else {
                None
            };
            match moved {
                Some(found) => (length, last) = ((1.7 * found).min(1.0), gradient),
                None if turn == 0 => break 'search 0,
                None => break,
            }
        }
    };
    Ok(Outcome {
        point: reported,
        value: walk.lowest,
        counts: [Some(walk.values), Some(gradients)],
        code,
        message: None,
    })
}
