//! Simulated annealing, with the cooling of Bélisle (1992).

use super::nash::blend;
use super::optim::{Control, Objective, Outcome};
use crate::library::prelude::*;
use crate::library::stats::models::distribution;
use crate::library::stats::models::simulation::keeping_state;

/// Stands for a value that is not finite.
const VAST: f64 = 1e35;

pub fn minimise(objective: &mut Objective, mut point: Vec<f64>, control: &Control) -> Result<Outcome> {
    if control.tries == 0 {
        bail!("'tmax' is not a positive integer");
    }
    let finite = |value: f64| if value.is_finite() { value } else { VAST };
    let mut value = finite(objective.value(&point)?);
    let mut best =
        Outcome { point: point.clone(), value, counts: [Some(control.most_steps), None], ..Outcome::default() };
    let steps = control.most_steps.saturating_sub(1);
    control.tell(objective.cx, format_args!("sann objective function values\ninitial       value {value:.6}"))?;
    for step in 0..steps {
        let temperature = control.temperature / ((step - step % control.tries + 1) as f64 + 1.718_281_8).ln();
        let made = objective.neighbour(&point)?;
        let is_made = made.is_some();
        let trial = match made {
            Some(trial) => trial,
            None => blend(
                1.0,
                &point,
                temperature / control.temperature,
                &distribution(objective.cx, "rnorm", [Value::count(point.len())])?,
            ),
        };
        let found = finite(objective.value(&trial)?);
        // In GNU R a script that makes the trials is dealt this number again, and seeded searches depend on that.
        let uniform = |cx: &mut Context| cx.call_base("runif", [Value::from(1)])?.first::<f64>();
        let mut chance = || if is_made { keeping_state(objective.cx, uniform) } else { uniform(objective.cx) };
        if found <= value || chance()? < ((value - found) / temperature).exp() {
            (point, value) = (trial, found);
        }
        if value <= best.value {
            (best.point, best.value) = (point.clone(), value);
        }
        let (taken, stage) = (step + 1, step / control.tries + 1);
        let ends_stage = taken.is_multiple_of(control.tries) || taken == steps;
        if ends_stage && control.report.is_some_and(|every| stage.is_multiple_of(every)) {
            control.tell(objective.cx, format_args!("iter {taken:8} value {:.6}", best.value))?;
        }
    }
    control.tell(
        objective.cx,
        format_args!("final         value {:.6}\nsann stopped after {steps} iterations", best.value),
    )?;
    Ok(best)
}
