//! Profiles: how the fit of a model worsens as one coefficient is held ever further from its estimate.

use super::design::Design;
use super::fit::Fit;
use super::generalised::complete_control;
use super::intervals::Wanted;
use super::nonlinear_methods::Model;
use super::parameters::Quantity;
use super::scoring::Scoring;
use super::summary::Estimates;
use super::{axis, distribution, doubles, part};
use crate::library::base::arrays::{Axis, array};
use crate::library::base::data_frame::data_frame;
use crate::library::prelude::*;
use crate::value::NAMES;

builtins![profile, profile_glm, profile_nls, confint_glm, confint_nls, confint_profile];

/// The signed root of the gain in scaled deviance, and the coefficients that have it.
type Step = (f64, Vec<f64>);

/// How far a profile goes on each side, in standard errors.
#[derive(Clone, Copy)]
struct Pace {
    reach: f64,
    stride: f64,
    most_steps: usize,
}

impl Pace {
    /// To the quantiles of t that leave out `alpha`, by default in about five strides.
    fn new(cx: &mut Context, alpha: f64, df: f64, stride: Option<Quantity>, most_steps: usize) -> Result<Pace> {
        if !(alpha > 0.0 && alpha <= 1.0) {
            bail!("the level of a profile must be between 0 and 1");
        }
        let reach = -distribution(cx, "qt", [(alpha / 2.0).into(), df.into()])?[0];
        Ok(Pace { reach, stride: stride.map_or(reach / 5.0, |given| given.0), most_steps })
    }
}

trait Profiled {
    const MOST_STEPS: usize;

    fn coefficients(&self) -> Value;

    /// Those of the estimated dispersion, which are infinite for a known one.
    fn df(&self) -> f64;

    /// The steps away from the estimate at `at`, on the side of `sign`.
    fn walk(&mut self, cx: &mut Context, at: usize, sign: f64, pace: Pace) -> Result<Vec<Step>>;

    /// The steps on both sides in order, or `None` for an aliased coefficient.
    fn steps(&mut self, cx: &mut Context, at: usize, pace: Pace) -> Result<Option<Vec<Step>>> {
        let estimates = doubles(&self.coefficients())?;
        if estimates[at].is_nan() {
            return Ok(None);
        }
        let (below, above) = (self.walk(cx, at, -1.0, pace)?, self.walk(cx, at, 1.0, pace)?);
        Ok(Some(below.into_iter().rev().chain([(0.0, estimates)]).chain(above).collect()))
    }

    /// A data frame of steps for each coefficient that is `chosen`, with the roots in the column `title`.
    fn tables(&mut self, cx: &mut Context, chosen: Option<Value>, pace: Pace, title: &str) -> Result<Value> {
        let (coefficients, mut tables) = (self.coefficients(), Vec::new());
        let names = Value::from(coefficients.attribute(NAMES));
        for place in Wanted::new(&coefficients, chosen, Quantity(0.0))?.places {
            let at = place.ok_or_else(|| Error::invalid("which"))?;
            let table = self.steps(cx, at, pace)?.map(|steps| {
                let cells =
                    Value::from_iter((0..names.len()).flat_map(|at| steps.iter().map(move |(_, point)| point[at])));
                let points = array(cells, &[Axis::plain(steps.len()), axis(names.len(), &names)])?;
                data_frame(
                    vec![title.into(), "par.vals".into()],
                    vec![steps.iter().map(|(root, _)| *root).collect(), points],
                    None,
                )
            });
            tables.push((names.element(at)?.first::<Str>()?, table.transpose()?.into()));
        }
        Ok(Value::record(tables))
    }

    /// Intervals from profiles that reach to a quarter of the tails, cut at the quantiles of t on `df`.
    fn intervals(&mut self, cx: &mut Context, wanted: &Wanted, df: f64, unit: &str) -> Result<Value> {
        let cutoffs = wanted.cutoffs(cx, df)?;
        wanted.profiled(cx, unit, |cx, at| {
            let pace = Pace::new(cx, wanted.tails[0] / 2.0, self.df(), None, Self::MOST_STEPS)?;
            let Some(steps) = self.steps(cx, at, pace)? else { return Ok([NA_REAL; 2]) };
            let (held, roots): (Vec<_>, Vec<_>) = steps.into_iter().map(|(root, point)| (point[at], root)).unzip();
            crossings(cx, held.into(), roots.into(), &cutoffs)
        })
    }
}

/// Where the `roots` at the values that a coefficient was `held` at reach the `cutoffs`.
fn crossings(cx: &mut Context, held: Value, roots: Value, cutoffs: &[f64]) -> Result<[f64; 2]> {
    let curve = cx.call_base("spline", [held, roots])?;
    let found = cx.call_base("approx", [part(&curve, "y"), part(&curve, "x"), cutoffs.to_vec().into()])?;
    doubles(&part(&found, "y"))?.try_into().map_err(|_| Error::invalid("level"))
}

struct Generalised {
    fit: Fit,
    design: Design,
    scoring: Scoring,
    /// The place and standard error of each coefficient that is not aliased.
    errors: Vec<(usize, f64)>,
}

impl Generalised {
    fn new(cx: &mut Context, fit: Fit) -> Result<Generalised> {
        let errors = Estimates::of(cx, &fit)?.errors(fit.dispersion()?);
        let errors = fit.triangle(cx)?.columns.into_iter().zip(errors).collect();
        Ok(Generalised { design: fit.design(cx)?.1, scoring: Scoring::of_fit(cx, &fit)?.0, errors, fit })
    }
}

impl Profiled for Generalised {
    const MOST_STEPS: usize = 9;

    fn coefficients(&self) -> Value {
        self.fit.part("coefficients")
    }

    fn df(&self) -> f64 {
        if self.fit.fixed_dispersion().is_some() { f64::INFINITY } else { self.fit.df_residual }
    }

    fn walk(&mut self, cx: &mut Context, at: usize, sign: f64, pace: Pace) -> Result<Vec<Step>> {
        let Generalised { fit, design, scoring, errors } = self;
        let Some(&(_, error)) = errors.iter().find(|(own, _)| *own == at) else { return Err(Error::invalid("object")) };
        let column = |at: usize| &design.cells[at * fit.rows..][..fit.rows];
        let free = || errors.iter().map(|(own, _)| *own).filter(|&own| own != at);
        let (others, offset) = (Vec::from_iter(free().flat_map(column).copied()), fit.by_row("offset", 0.0)?);
        let (mut predictor, mut steps) = (fit.by_row("linear.predictors", 0.0)?, Vec::new());
        let (best, dispersion) = (fit.deviance()?, fit.dispersion()?);
        for count in 1..=pace.most_steps {
            let mut point = fit.coefficients.clone();
            point[at] += sign * count as f64 * pace.stride * error;
            scoring.offset = offset.iter().zip(column(at)).map(|(offset, x)| offset + x * point[at]).collect();
            let position = scoring.solve_from(cx, &others, predictor)?.position;
            let excess = (position.deviance - best) / dispersion;
            if excess < -1e-3 {
                bail!("profiling has found a better solution, so original fit had not converged");
            }
            free().zip(position.coefficients.into_iter().flatten()).for_each(|(own, found)| point[own] = found);
            steps.push((sign * excess.max(0.0).sqrt(), point));
            predictor = position.predictor;
            if excess >= pace.reach * pace.reach {
                break;
            }
        }
        Ok(steps)
    }
}

impl Profiled for Model {
    const MOST_STEPS: usize = 100;

    fn coefficients(&self) -> Value {
        Model::coefficients(self)
    }

    fn df(&self) -> f64 {
        Model::df(self)
    }

    fn walk(&mut self, cx: &mut Context, at: usize, sign: f64, pace: Pace) -> Result<Vec<Step>> {
        let (control, variance) =
            (complete_control(cx, "nls.control", &part(&self.value, "control"))?, self.squares / Model::df(self));
        let (free, mut steps) = (Vec::from_iter((0..self.point.len()).filter(|&other| other != at)), Vec::new());
        let (mut last, mut last_root, mut next) = (self.point.clone(), 0.0, self.point.clone());
        next[at] += sign * pace.stride * self.estimates(cx)?.errors(variance)[at];
        for _ in 0..pace.most_steps {
            let end = self.curve.minimise(cx, next, &free, &control, false)?;
            let root = ((end.squares - self.squares) / variance).sqrt();
            if end.failure.is_some() || root.is_nan() || (root - last_root).abs() < 0.1 {
                break;
            }
            steps.push((sign * root, end.point.clone()));
            let stride = pace.stride / (root - last_root).abs();
            next = end.point.iter().zip(&last).map(|(now, before)| now + (now - before) * stride).collect();
            (last, last_root) = (end.point, root);
            if root > pace.reach {
                break;
            }
        }
        self.curve.set(&self.point).map(|()| steps)
    }
}

/// How the fit of a model worsens away from each estimate. See `profile.glm` and `profile.nls`.
#[builtin("profile(fitted, ...)", generic)]
fn profile(fit: Value, _: LazyDots) -> Result<Value> {
    Err(crate::eval::no_method("profile", &fit.dispatch_class()))
}

fn profile_object(cx: &mut Context, tables: Value, fit: Value, class: &str) -> Result<Value> {
    let summary = cx.call_base("summary", [fit.clone()])?;
    tables.with_attribute("original.fit", fit)?.with_attribute("summary", summary)?.with_class(&[class, "profile"])
}

/// For each coefficient in `which` of a generalised linear model, a table of signed root deviances and the coefficients
/// that have them, in steps of `del` standard errors up to the level `alpha`.
#[builtin("profile.glm(fitted, which, alpha = 0.01, maxsteps = 10, del, ...)")]
fn profile_glm(
    cx: &mut Context,
    fit: Fit,
    chosen: Option<Value>,
    alpha: Quantity,
    most_steps: usize,
    stride: Option<Quantity>,
    _: NoDots,
) -> Result<Value> {
    let mut model = Generalised::new(cx, fit)?;
    let pace = Pace::new(cx, alpha.0, model.df(), stride, most_steps.saturating_sub(1))?;
    let tables = model.tables(cx, chosen, pace, if model.df().is_finite() { "tau" } else { "z" })?;
    profile_object(cx, tables, model.fit.value, "profile.glm")?.with_attribute("test", "LRT")
}

/// Like `profile.glm`, for the sum of squares of a nonlinear model.
#[builtin("profile.nls(fitted, which, maxpts = 100, alphamax = 0.01, delta.t, ...)")]
fn profile_nls(
    cx: &mut Context,
    mut model: Model,
    chosen: Option<Value>,
    most_steps: usize,
    alpha: Quantity,
    stride: Option<Quantity>,
    _: SpareDots,
) -> Result<Value> {
    let pace = Pace::new(cx, alpha.0, model.df(), stride, most_steps)?;
    let tables = model.tables(cx, chosen, pace, "tau")?;
    profile_object(cx, tables, model.value, "profile.nls")
}

fn announce(cx: &mut Context) -> Result<()> {
    cx.call_base("message", [Value::from("Waiting for profiling to be done...")]).map(drop)
}

/// Confidence intervals for the coefficients of a generalised linear model, from the profile of its likelihood.
#[builtin("confint.glm(object, parm, level = 0.95, ...)")]
fn confint_glm(cx: &mut Context, fit: Fit, chosen: Option<Value>, level: Quantity, _: NoDots) -> Result<Value> {
    announce(cx)?;
    let (count, wanted) =
        (chosen.as_ref().map_or(0, Value::len), Wanted::new(&fit.part("coefficients"), chosen, level)?);
    if wanted.places.contains(&None) || (count > 0 && wanted.places.is_empty()) {
        bail!("'parm' must name or number coefficients of the model");
    }
    Generalised::new(cx, fit)?.intervals(cx, &wanted, f64::INFINITY, " %")
}

/// Confidence intervals for the parameters of a nonlinear model, from the profile of its sum of squares.
#[builtin("confint.nls(object, parm, level = 0.95, ...)")]
fn confint_nls(
    cx: &mut Context,
    mut model: Model,
    chosen: Option<Value>,
    level: Quantity,
    _: SpareDots,
) -> Result<Value> {
    announce(cx)?;
    let (wanted, df) = (Wanted::new(&model.coefficients(), chosen, level)?.known()?, model.df());
    model.intervals(cx, &wanted, df, "%")
}

/// Confidence intervals from a profile that has been made before.
#[builtin("confint.profile.glm(object, parm, level = 0.95, ...)", alias = "confint.profile.nls")]
fn confint_profile(
    cx: &mut Context,
    profile: Value,
    chosen: Option<Value>,
    level: Quantity,
    _: SpareDots,
) -> Result<Value> {
    let fit = Value::from(profile.attribute("original.fit"));
    let coefficients = cx.call_base("coef", [fit.clone()])?;
    let (df, unit) =
        if fit.inherits("nls") { (cx.call_base("df.residual", [fit])?.first()?, "%") } else { (f64::INFINITY, " %") };
    let wanted = Wanted::new(&coefficients, chosen.or(profile.attribute(NAMES)), level)?;
    let (cutoffs, names) = (wanted.cutoffs(cx, df)?, coefficients.names().unwrap_or_default());
    wanted.profiled(cx, unit, |cx, at| {
        let table = names.get(at).map(|name| part(&profile, name)).unwrap_or_default();
        let Some([roots, points]) = table.as_list() else { return Ok([NA_REAL; 2]) };
        let held = crate::value::index::subset(points, &[Value::MISSING, Value::count(at + 1)], true)?;
        crossings(cx, held, roots.clone(), &cutoffs)
    })
}
