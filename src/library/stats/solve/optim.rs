//! `optim`: reads its controls, and presents a script's function to the minimisers in scaled units.

use super::{annealing, bounded, brent, conjugate, nash, repeated};
use crate::eval::{FromArgument, Repeated};
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::sample::has_missing;
use crate::value::{DIMNAMES, filled};

pub const METHODS: [&str; 6] = ["Nelder-Mead", "BFGS", "CG", "L-BFGS-B", "SANN", "Brent"];

/// The entries of the `control` list that the minimisers read.
pub struct Control {
    pub most_steps: usize,
    pub absolute_tolerance: f64,
    pub relative_tolerance: f64,
    /// Nelder and Mead's factors of reflection, contraction and expansion.
    pub simplex: [f64; 3],
    pub memory: usize,
    pub factr: f64,
    pub gradient_tolerance: f64,
    /// How conjugate gradients turn: as Fletcher and Reeves (1), Polak and Ribière (2) or Beale and Sorenson (3) do.
    pub turn: i32,
    /// Where annealing starts, and how many points it tries at each temperature.
    pub temperature: f64,
    pub tries: usize,
    /// After how many steps progress is printed, if at all.
    pub report: Option<usize>,
}

impl Control {
    /// Prints a line, if the search is traced.
    pub fn tell(&self, cx: &mut Context, line: std::fmt::Arguments) -> Result<()> {
        if self.report.is_some() { cx.output(&format!("{line}\n")) } else { Ok(()) }
    }

    /// Prints the value that a search has reached, if it is traced and this step is one to report.
    pub fn trace(&self, cx: &mut Context, width: usize, step: usize, value: f64) -> Result<()> {
        match self.report {
            Some(every) if step.is_multiple_of(every) => cx.output(&format!("iter{step:>width$} value {value:.6}\n")),
            _ => Ok(()),
        }
    }
}

/// The `control` list, from which each entry is taken as it is read.
pub struct Entries(pub Vec<(Str, Value)>);

impl Entries {
    pub fn new(control: Option<Value>) -> Entries {
        let control = control.unwrap_or_default();
        let names = control.names().unwrap_or_default().iter().enumerate();
        Entries(names.filter_map(|(at, name)| Some((name.clone(), control.element(at).ok()?))).collect())
    }

    pub fn take<T: FromArgument>(&mut self, cx: &mut Context, name: &str, default: T) -> Result<T> {
        match self.0.extract_if(.., |(key, _)| key == name).last() {
            Some((_, value)) => T::from_value(cx, value, name),
            None => Ok(default),
        }
    }

    fn control(&mut self, cx: &mut Context, method: &str) -> Result<Control> {
        Ok(Control {
            most_steps: self.take(
                cx,
                "maxit",
                match method {
                    "Nelder-Mead" => 500,
                    "SANN" => 10_000,
                    _ => 100,
                },
            )?,
            absolute_tolerance: self.take(cx, "abstol", f64::NEG_INFINITY)?,
            relative_tolerance: self.take(cx, "reltol", f64::EPSILON.sqrt())?,
            simplex: [self.take(cx, "alpha", 1.0)?, self.take(cx, "beta", 0.5)?, self.take(cx, "gamma", 2.0)?],
            memory: self.take(cx, "lmm", 5)?,
            factr: self.take(cx, "factr", 1e7)?,
            gradient_tolerance: self.take(cx, "pgtol", 0.0)?,
            turn: self.take(cx, "type", 1)?,
            temperature: self.take(cx, "temp", 10.0)?,
            tries: self.take(cx, "tmax", 10)?,
            report: match (
                self.take(cx, "trace", 0.0)? > 0.0,
                self.take(cx, "REPORT", if method == "SANN" { 100 } else { 10 })?,
            ) {
                (true, _) if method == "CG" => return Err(Error::unsupported("tracing the method \"CG\" of optim()")),
                (true, every) => Some(every),
                _ => None,
            },
        })
    }

    /// One number for each parameter, as `default` has.
    fn take_each(&mut self, cx: &mut Context, name: &str, default: Vec<f64>) -> Result<Vec<f64>> {
        match self.take(cx, name, Value::NULL)? {
            given if given.is_null() => Ok(default),
            given if given.len() == default.len() => Ok(given.cast(cx)?.into_owned()),
            _ => bail!("'{name}' is of the wrong length"),
        }
    }

    fn finish(self, cx: &mut Context) -> Result<()> {
        let unknown = Vec::from_iter(self.0.iter().map(|(name, _)| name.as_str()));
        if unknown.is_empty() { Ok(()) } else { cx.warn(&format!("unknown names in control: {}", unknown.join(", "))) }
    }
}

/// A function of the library's own.
pub type Loss<'a> = &'a dyn Fn(&mut Context, &[f64]) -> Result<f64>;

/// The gradient of a [`Loss`].
pub type Slopes<'a> = &'a dyn Fn(&mut Context, &[f64]) -> Result<Vec<f64>>;

enum Target<'a> {
    Script(Box<Repeated>),
    Library(Loss<'a>, Option<Slopes<'a>>),
}

/// The function to minimise. Its parameters are divided by `parscale`, and its value by `fnscale`.
pub struct Objective<'a, 'b> {
    pub cx: &'a mut Context<'b>,
    function: Target<'a>,
    gradient: Option<Repeated>,
    names: Option<Vec<Str>>,
    value_scale: f64,
    scales: Vec<f64>,
    differences: Vec<f64>,
    /// The least and the greatest value of each parameter.
    pub bounds: Vec<[f64; 2]>,
}

const FREE: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

impl<'a, 'b> Objective<'a, 'b> {
    /// `scales` are those of the parameters, unless `entries` has others.
    fn new(cx: &'a mut Context<'b>, function: Target<'a>, scales: Vec<f64>, entries: &mut Entries) -> Result<Self> {
        Ok(Objective {
            function,
            gradient: None,
            names: None,
            value_scale: entries.take(cx, "fnscale", 1.0)?,
            differences: entries.take_each(cx, "ndeps", filled(1e-3, scales.len())?)?,
            bounds: filled(FREE, scales.len())?,
            scales: entries.take_each(cx, "parscale", scales)?,
            cx,
        })
    }

    /// Also gives `par` in scaled units.
    fn of_script(
        cx: &'a mut Context<'b>,
        par: &Value,
        (function, gradient, dots): (Value, Option<Value>, LazyDots),
        entries: &mut Entries,
    ) -> Result<(Self, Vec<f64>)> {
        let (start, function) = (par.cast::<f64>(cx)?, repeated(&function, ["fn", "par"], &dots));
        let objective = Objective {
            gradient: gradient.map(|gradient| repeated(&gradient, ["gr", "par"], &dots)),
            names: par.names().map(<[Str]>::to_vec),
            ..Objective::new(cx, Target::Script(Box::new(function)), filled(1.0, par.len())?, entries)?
        };
        let start = divided(&start, &objective.scales);
        Ok((objective, start))
    }

    /// Sets the least and the greatest values, which recycle, from the script's units. One that is missing is none.
    fn confine(&mut self, lower: &[f64], upper: &[f64]) {
        for (at, (bounds, scale)) in self.bounds.iter_mut().zip(&self.scales).enumerate() {
            let [least, most] = [lower, upper].map(|all| all.get(at % all.len().max(1)).map_or(NA_REAL, |x| x / scale));
            *bounds = [least.max(FREE[0]), most.min(FREE[1])];
        }
    }

    /// Ends the trace of a search, which takes so many `steps` at most.
    fn conclude(&mut self, end: Outcome, control: &Control, steps: usize) -> Result<Outcome> {
        if control.report.is_some() {
            let ending = match end.code {
                0 => "converged".into(),
                1 => format!("stopped after {steps} iterations"),
                _ => "stopped".into(),
            };
            self.cx.output(&format!("final  value {:.6} \n{ending}\n", end.value))?;
        }
        Ok(end)
    }

    /// The point is in scaled units.
    fn minimise(&mut self, method: &str, start: Vec<f64>, control: &Control) -> Result<Outcome> {
        match (method, &self.bounds[..]) {
            ("Nelder-Mead", _) => nash::nelder_mead(self, start, control),
            ("BFGS", _) => {
                nash::bfgs(self, start, control).and_then(|end| self.conclude(end, control, control.most_steps))
            }
            ("CG", _) => conjugate::minimise(self, start, control),
            ("SANN", _) => annealing::minimise(self, start, control),
            ("L-BFGS-B", _) => bounded::minimise(self, start, control)
                .and_then(|end| self.conclude(end, control, control.most_steps + 1)),
            (_, &[ends]) if (ends[1] - ends[0]).is_finite() && ends[0] < ends[1] => {
                let x = brent::minimum(ends, control.relative_tolerance, |x| Ok(self.value(&[x])?.min(f64::MAX)))?;
                Ok(Outcome { point: vec![x], value: self.value(&[x])?, ..Outcome::default() })
            }
            (_, [_]) => bail!("'lower' and 'upper' must be finite values"),
            _ => bail!("method = \"Brent\" is only available for one-dimensional optimization"),
        }
    }

    /// What the script's `gr` makes of a point, if there is one: for annealing, a neighbour.
    pub fn neighbour(&mut self, point: &[f64]) -> Result<Option<Vec<f64>>> {
        let par = self.unscaled(point)?;
        let Some(generator) = &mut self.gradient else { return Ok(None) };
        let next = generator.call(self.cx, [par])?;
        if next.len() != point.len() {
            bail!("candidate point in 'optim' evaluated to length {} not {}", next.len(), point.len());
        }
        Ok(Some(divided(&next.cast::<f64>(self.cx)?, &self.scales)))
    }

    fn in_own_units(&self, point: &[f64]) -> Vec<f64> {
        point.iter().zip(&self.scales).map(|(x, scale)| x * scale).collect()
    }

    fn unscaled(&self, point: &[f64]) -> Result<Value> {
        check_finite(point)?;
        Ok(Value::from(self.in_own_units(point)).with_names(self.names.clone()))
    }

    /// What the function gives at any point.
    fn result(&mut self, point: &[f64]) -> Result<Value> {
        let par = self.in_own_units(point);
        match &mut self.function {
            Target::Script(function) => function.call(self.cx, [Value::from(par).with_names(self.names.clone())]),
            Target::Library(loss, _) => loss(self.cx, &par).map(Value::from),
        }
    }

    pub fn value(&mut self, point: &[f64]) -> Result<f64> {
        check_finite(point)?;
        match self.result(point)? {
            value if value.len() == 1 => Ok(value.first::<f64>()? / self.value_scale),
            value => bail!("objective function in optim evaluates to length {} not 1", value.len()),
        }
    }

    /// For finite differences, where only their quotient is checked.
    fn first_value(&mut self, point: &[f64]) -> Result<f64> {
        Ok(self.result(point)?.first::<f64>()? / self.value_scale)
    }

    /// The script's gradient, or else central differences that stay within the bounds.
    pub fn gradient(&mut self, point: &[f64]) -> Result<Vec<f64>> {
        let par = self.unscaled(point);
        let given = match (&mut self.gradient, &self.function) {
            (Some(gradient), _) => Some(gradient.call(self.cx, [par?])?),
            (None, Target::Library(_, Some(slopes))) => Some(slopes(self.cx, &par?.cast::<f64>(&mut Quietly)?)?.into()),
            _ => None,
        };
        if let Some(slopes) = given {
            if slopes.len() != point.len() {
                bail!("gradient in optim evaluated to length {} not {}", slopes.len(), point.len());
            }
            let slopes = slopes.cast::<f64>(self.cx)?;
            return Ok(slopes
                .iter()
                .zip(&self.scales)
                .map(|(slope, scale)| slope * scale / self.value_scale)
                .collect());
        }
        let mut probe = point.to_vec();
        let slope = |at: usize| {
            let ([least, most], step) = (self.bounds[at], self.differences[at]);
            let (up, down) = (step.min(most - point[at]), step.min(point[at] - least));
            probe[at] = most.min(point[at] + step);
            let above = self.first_value(&probe)?;
            probe[at] = least.max(point[at] - step);
            let slope = (above - self.first_value(&probe)?) / (up + down);
            probe[at] = point[at];
            if slope.is_finite() { Ok(slope) } else { bail!("non-finite finite-difference value [{}]", at + 1) }
        };
        (0..point.len()).map(slope).collect()
    }

    /// Central differences of the gradient, made symmetric, in the script's units.
    fn hessian(&mut self, point: &[f64]) -> Result<Value> {
        let (len, mut probe) = (point.len(), point.to_vec());
        let mut cells = allocate(len.saturating_mul(len))?;
        self.bounds.fill(FREE);
        for at in 0..len {
            let step = self.differences[at] / self.scales[at];
            probe[at] += step;
            let above = self.gradient(&probe)?;
            probe[at] -= 2.0 * step;
            let below = self.gradient(&probe)?;
            probe[at] += step;
            let across = |other: usize| 2.0 * step * self.scales[at] * self.scales[other];
            cells.extend((0..len).map(|other| self.value_scale * (above[other] - below[other]) / across(other)));
        }
        for (i, j) in (0..len).flat_map(|i| (0..i).map(move |j| (i, j))) {
            let mean = 0.5 * (cells[i * len + j] + cells[j * len + i]);
            (cells[i * len + j], cells[j * len + i]) = (mean, mean);
        }
        let dimnames = self.names.clone().map_or(Value::NULL, |names| Value::list(vec![names.into(); 2]));
        Value::from(cells).with_dim(&[len, len])?.with_attribute(DIMNAMES, dimnames)
    }
}

fn check_finite(point: &[f64]) -> Result<()> {
    if point.iter().all(|x| x.is_finite()) { Ok(()) } else { bail!("non-finite value supplied by optim") }
}

fn divided(point: &[f64], scales: &[f64]) -> Vec<f64> {
    point.iter().zip(scales).map(|(x, scale)| x / scale).collect()
}

/// How the library fits a model, in the terms of `optim`. Points are in the model's units.
pub struct Search {
    pub method: &'static str,
    pub scales: Vec<f64>,
    pub control: Option<Value>,
    /// For every parameter.
    pub bounds: Option<[f64; 2]>,
}

impl Search {
    pub fn minimum<'a>(
        &self,
        cx: &'a mut Context,
        loss: Loss<'a>,
        slopes: Option<Slopes<'a>>,
        start: &[f64],
    ) -> Result<Outcome> {
        let mut entries = Entries::new(self.control.clone());
        let control = entries.control(cx, self.method)?;
        let mut objective = Objective::new(cx, Target::Library(loss, slopes), self.scales.clone(), &mut entries)?;
        entries.finish(objective.cx)?;
        let [least, most] = self.bounds.unwrap_or(FREE);
        objective.confine(&[least], &[most]);
        let outcome = objective.minimise(self.method, divided(start, &objective.scales), &control)?;
        Ok(Outcome {
            point: objective.in_own_units(&outcome.point),
            value: outcome.value * objective.value_scale,
            ..outcome
        })
    }

    pub fn curvature(&self, cx: &mut Context, loss: Loss, point: &[f64]) -> Result<Value> {
        let (function, mut entries) = (Target::Library(loss, None), Entries::new(self.control.clone()));
        let mut objective = Objective::new(cx, function, self.scales.clone(), &mut entries)?;
        objective.hessian(&divided(point, &objective.scales))
    }
}

/// Where a minimiser stopped.
#[derive(Default)]
pub struct Outcome {
    pub point: Vec<f64>,
    pub value: f64,
    /// How many values and gradients it asked for.
    pub counts: [Option<usize>; 2],
    /// R's `convergence`: zero is success.
    pub code: i32,
    pub message: Option<&'static str>,
}

/// Minimises `fn` from `par`. Nelder-Mead needs no gradient; BFGS and CG use `gr`, or finite differences; L-BFGS-B
/// also keeps within bounds; SANN tries points at random, or those that `gr` makes; Brent searches between bounds for
/// one parameter. `control` may hold `fnscale` (negative to maximise), `parscale`, `ndeps`, `maxit`, `abstol`, `reltol`,
/// `alpha`, `beta`, `gamma`, `type`, `lmm`, `factr`, `pgtol`, `temp` and `tmax`, and except for CG `trace`
/// and `REPORT`.
///
/// ```r
/// round(optim(c(0, 0), function(p) sum((p - 1:2)^2), method = "BFGS")$par, 4)
/// #> [1] 1 2
/// ```
#[builtin(
    "optim(par, fn, gr = NULL, ..., method = c('Nelder-Mead', 'BFGS', 'CG', 'L-BFGS-B', 'SANN', 'Brent'), lower = -Inf, upper = Inf, control = list(), hessian = FALSE)"
)]
fn optim(
    cx: &mut Context,
    par: Value,
    function: Value,
    gradient: Option<Value>,
    dots: LazyDots,
    method: Option<Value>,
    lower: Value,
    upper: Value,
    control: Option<Value>,
    hessian: bool,
) -> Result<Value> {
    let mut method = choice(method, &METHODS)?;
    let (lower, upper) = (lower.cast::<f64>(cx)?, upper.cast::<f64>(cx)?);
    let is_bounded = lower.iter().any(|&least| least > FREE[0]) || upper.iter().any(|&most| most < FREE[1]);
    if !matches!(method, "L-BFGS-B" | "Brent") && (is_bounded || has_missing(&lower) || has_missing(&upper)) {
        if !is_bounded {
            bail!("missing values in 'lower' or 'upper'");
        }
        cx.warn("bounds can only be used with method L-BFGS-B (or Brent)")?;
        method = "L-BFGS-B";
    }
    let mut entries = Entries::new(control);
    let control = entries.control(cx, method)?;
    if entries.take(cx, "warn.1d.NelderMead", true)? && method == "Nelder-Mead" && par.len() == 1 {
        cx.warn("one-dimensional optimization by Nelder-Mead is unreliable:\nuse \"Brent\" or optimize() directly")?;
    }
    let (mut objective, start) = Objective::of_script(cx, &par, (function, gradient, dots), &mut entries)?;
    entries.finish(objective.cx)?;
    objective.confine(&lower, &upper);

    let outcome = objective.minimise(method, start, &control)?;
    let counts: Value = outcome.counts.iter().map(|count| count.map_or(NA_INTEGER, |count| count as i32)).collect();
    let mut fields = vec![
        ("par", objective.unscaled(&outcome.point)?.with_attributes(par.attributes().into_owned())?),
        ("value", (outcome.value * objective.value_scale).into()),
        ("counts", counts.with_names(Some(["function", "gradient"].map(Str::new)))),
        ("convergence", outcome.code.into()),
        ("message", outcome.message.map_or(Value::NULL, Value::from)),
    ];
    if hessian {
        fields.push(("hessian", objective.hessian(&outcome.point)?));
    }
    Ok(Value::record(fields))
}

/// The matrix of second derivatives of `fn` at `par`, by finite differences, as `optim` finds it.
#[builtin("optimHess(par, fn, gr = NULL, ..., control = list())")]
fn optim_hess(
    cx: &mut Context,
    par: Value,
    function: Value,
    gradient: Option<Value>,
    dots: LazyDots,
    control: Option<Value>,
) -> Result<Value> {
    let (mut objective, point) =
        Objective::of_script(cx, &par, (function, gradient, dots), &mut Entries::new(control))?;
    objective.hessian(&point)
}

builtins![optim, optim_hess];
