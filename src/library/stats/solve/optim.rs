//! `optim`: reads its controls, and presents a script's function to the minimisers in scaled units.

use super::{bounded, brent, nash, repeated};
use crate::eval::{FromArgument, Repeated};
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::value::{DIMNAMES, filled};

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
}

/// The `control` list, from which each entry is taken as it is read.
struct Entries(Vec<(Str, Value)>);

impl Entries {
    fn new(control: Option<Value>) -> Entries {
        let control = control.unwrap_or_default();
        let names = control.names().unwrap_or_default().iter().enumerate();
        Entries(names.filter_map(|(at, name)| Some((name.clone(), control.element(at).ok()?))).collect())
    }

    fn take<T: FromArgument>(&mut self, cx: &mut Context, name: &str, default: T) -> Result<T> {
        match self.0.extract_if(.., |(key, _)| key == name).last() {
            Some((_, value)) => T::from_value(cx, value, name),
            None => Ok(default),
        }
    }

    fn control(&mut self, cx: &mut Context, method: &str) -> Result<Control> {
        Ok(Control {
            most_steps: self.take(cx, "maxit", if method == "Nelder-Mead" { 500 } else { 100 })?,
            absolute_tolerance: self.take(cx, "abstol", f64::NEG_INFINITY)?,
            relative_tolerance: self.take(cx, "reltol", f64::EPSILON.sqrt())?,
            simplex: [self.take(cx, "alpha", 1.0)?, self.take(cx, "beta", 0.5)?, self.take(cx, "gamma", 2.0)?],
            memory: self.take(cx, "lmm", 5)?,
            factr: self.take(cx, "factr", 1e7)?,
            gradient_tolerance: self.take(cx, "pgtol", 0.0)?,
        })
    }

    /// One number for each parameter.
    fn take_each(&mut self, cx: &mut Context, name: &str, default: f64, len: usize) -> Result<Vec<f64>> {
        match self.take(cx, name, Value::NULL)? {
            given if given.is_null() => filled(default, len),
            given if given.len() == len => Ok(given.cast(cx)?.into_owned()),
            _ => bail!("'{name}' is of the wrong length"),
        }
    }

    fn finish(mut self, cx: &mut Context) -> Result<()> {
        if self.take(cx, "trace", 0.0)? > 0.0 {
            return Err(Error::unsupported("the 'trace' control of optim()"));
        }
        // These steer only tracing, or methods that are refused by name.
        let names = self.0.iter().map(|(name, _)| name.as_str());
        let unknown: Vec<_> = names.filter(|name| !["REPORT", "type", "temp", "tmax"].contains(name)).collect();
        if unknown.is_empty() { Ok(()) } else { cx.warn(&format!("unknown names in control: {}", unknown.join(", "))) }
    }
}

/// A function of the library's own.
pub type Loss<'a> = &'a dyn Fn(&mut Context, &[f64]) -> Result<f64>;

enum Target<'a> {
    Script(Repeated),
    Library(Loss<'a>),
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
    fn new(
        cx: &'a mut Context<'b>,
        par: &Value,
        (function, gradient, dots): (Function, Option<Function>, LazyDots),
        entries: &mut Entries,
    ) -> Result<(Self, Vec<f64>)> {
        let (value_scale, scales) =
            (entries.take(cx, "fnscale", 1.0)?, entries.take_each(cx, "parscale", 1.0, par.len())?);
        let start: Vec<_> = par.cast::<f64>(cx)?.iter().zip(&scales).map(|(x, scale)| x / scale).collect();
        let objective = Objective {
            function: Target::Script(repeated(&function, ["fn", "par"], &dots)),
            gradient: gradient.map(|gradient| repeated(&gradient, ["gr", "par"], &dots)),
            names: par.names().map(<[Str]>::to_vec),
            differences: entries.take_each(cx, "ndeps", 1e-3, par.len())?,
            bounds: filled(FREE, par.len())?,
            value_scale,
            scales,
            cx,
        };
        Ok((objective, start))
    }

    /// For fitting a model, with `optim`'s defaults.
    pub fn of_loss(cx: &'a mut Context<'b>, loss: Loss<'a>, scales: &[f64]) -> Self {
        Objective {
            cx,
            function: Target::Library(loss),
            gradient: None,
            names: None,
            value_scale: 1.0,
            scales: scales.to_vec(),
            differences: vec![1e-3; scales.len()],
            bounds: vec![FREE; scales.len()],
        }
    }

    fn scaled(&self, point: &[f64]) -> Vec<f64> {
        point.iter().zip(&self.scales).map(|(x, scale)| x / scale).collect()
    }

    /// Minimises by BFGS, or by L-BFGS-B if there are bounds. Both points are in the model's units.
    pub fn descend(&mut self, start: &[f64]) -> Result<Outcome> {
        let (start, control) = (self.scaled(start), Entries::new(None).control(self.cx, "BFGS")?);
        let mut outcome = if self.bounds.iter().all(|&bounds| bounds == FREE) {
            nash::bfgs(self, start, &control)?
        } else {
            bounded::minimise(self, start, &control)?
        };
        outcome.point.iter_mut().zip(&self.scales).for_each(|(x, scale)| *x *= scale);
        Ok(outcome)
    }

    /// The Hessian at a point in the model's units.
    pub fn curvature(&mut self, point: &[f64]) -> Result<Value> {
        self.hessian(&self.scaled(point))
    }

    fn unscaled(&self, point: &[f64]) -> Result<Value> {
        if !point.iter().all(|x| x.is_finite()) {
            bail!("non-finite value supplied by optim");
        }
        Ok(point.iter().zip(&self.scales).map(|(x, scale)| x * scale).collect::<Value>().with_names(self.names.clone()))
    }

    pub fn value(&mut self, point: &[f64]) -> Result<f64> {
        let par = self.unscaled(point)?;
        let value = match &mut self.function {
            Target::Script(function) => function.call(self.cx, [par])?,
            Target::Library(loss) => loss(self.cx, &par.cast::<f64>(&mut Quietly)?)?.into(),
        };
        match value {
            value if value.len() == 1 => Ok(value.first::<f64>()? / self.value_scale),
            value => bail!("objective function in optim evaluates to length {} not 1", value.len()),
        }
    }

    /// The script's gradient, or else central differences that stay within the bounds.
    pub fn gradient(&mut self, point: &[f64]) -> Result<Vec<f64>> {
        let par = self.unscaled(point)?;
        if let Some(gradient) = &mut self.gradient {
            let slopes = gradient.call(self.cx, [par])?;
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
            let above = self.value(&probe)?;
            probe[at] = least.max(point[at] - step);
            let slope = (above - self.value(&probe)?) / (up + down);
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

/// Minimises `fn` from `par`. Nelder-Mead needs no gradient; BFGS uses `gr`, or finite differences; L-BFGS-B also
/// keeps within bounds; Brent searches between bounds for one parameter. `control` may hold `fnscale` (negative to
/// maximise), `parscale`, `ndeps`, `maxit`, `abstol`, `reltol`, `alpha`, `beta`, `gamma`, `lmm`, `factr` and `pgtol`.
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
    function: Function,
    gradient: Option<Function>,
    dots: LazyDots,
    method: Option<Value>,
    lower: Value,
    upper: Value,
    control: Option<Value>,
    hessian: bool,
) -> Result<Value> {
    let mut method = choice(method, &["Nelder-Mead", "BFGS", "CG", "L-BFGS-B", "SANN", "Brent"])?;
    let (lower, upper) = (lower.cast::<f64>(cx)?, upper.cast::<f64>(cx)?);
    if lower.iter().chain(&*upper).any(|bound| bound.is_finite()) && !matches!(method, "L-BFGS-B" | "Brent") {
        cx.warn("bounds can only be used with method L-BFGS-B (or Brent)")?;
        method = "L-BFGS-B";
    }
    let mut entries = Entries::new(control);
    let control = entries.control(cx, method)?;
    if entries.take(cx, "warn.1d.NelderMead", true)? && method == "Nelder-Mead" && par.len() == 1 {
        cx.warn("one-dimensional optimization by Nelder-Mead is unreliable:\nuse \"Brent\" or optimize() directly")?;
    }
    let (mut objective, start) = Objective::new(cx, &par, (function, gradient, dots), &mut entries)?;
    entries.finish(objective.cx)?;
    let given = lower.iter().cycle().zip(upper.iter().cycle());
    for ((bounds, scale), (least, most)) in objective.bounds.iter_mut().zip(&objective.scales).zip(given) {
        *bounds = [(least / scale).max(FREE[0]), (most / scale).min(FREE[1])];
    }

    let outcome = match (method, &objective.bounds[..]) {
        ("Nelder-Mead", _) => nash::nelder_mead(&mut objective, start, &control)?,
        ("BFGS", _) => nash::bfgs(&mut objective, start, &control)?,
        ("L-BFGS-B", _) => bounded::minimise(&mut objective, start, &control)?,
        ("Brent", &[ends]) if (ends[1] - ends[0]).is_finite() && ends[0] < ends[1] => {
            let x = brent::minimum(ends, control.relative_tolerance, |x| Ok(objective.value(&[x])?.min(f64::MAX)))?;
            Outcome { point: vec![x], value: objective.value(&[x])?, ..Outcome::default() }
        }
        ("Brent", [_]) => bail!("'lower' and 'upper' must be finite values"),
        ("Brent", _) => bail!("method = \"Brent\" is only available for one-dimensional optimization"),
        _ => return Err(Error::unsupported(format_args!("the method \"{method}\" of optim()"))),
    };
    let counts: Value = outcome.counts.iter().map(|count| count.map_or(NA_INTEGER, |count| count as i32)).collect();
    let mut fields = vec![
        ("par", objective.unscaled(&outcome.point)?.with_attributes(par.attributes().shape())?),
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
    function: Function,
    gradient: Option<Function>,
    dots: LazyDots,
    control: Option<Value>,
) -> Result<Value> {
    let (mut objective, point) = Objective::new(cx, &par, (function, gradient, dots), &mut Entries::new(control))?;
    objective.hessian(&point)
}

builtins![optim, optim_hess];
