//! Profiles: how the fit of a model worsens as one coefficient is held ever further from its estimate.

use super::design::Design;
use super::fit::Fit;
use super::generalised::complete_control;
use super::intervals::Wanted;
use super::nonlinear_methods::Model;
use super::parameters::{Quantity, is_numeric};
use super::scoring::{Scoring, Solution};
use super::summary::Estimates;
use super::{axis, doubles, named, part};
use crate::library::base::arrays::{Axis, array};
use crate::library::base::data_frame::data_frame;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::value::{NAMES, index};

builtins![profile, profile_glm, profile_nls, confint_glm, confint_nls, confint_profile];

/// The signed root of the gain in scaled deviance, and the coefficients that have it.
type Step = (f64, Vec<f64>);

/// How far a profile goes on each side, in standard errors.
#[derive(Clone, Copy)]
struct Pace {
    reach: f64,
    stride: f64,
    limit: f64,
}

/// The quantile of t on `df` degrees of freedom that leaves `alpha` in the two tails.
fn reach_of(cx: &mut Context, alpha: Value, df: f64) -> Result<Value> {
    let level = cx.call_base("-", [1.0.into(), alpha])?;
    let square = cx.call_base("qf", [level, 1.0.into(), df.into()])?;
    cx.call_base("sqrt", [square])
}

const NO_LEVEL: &str = "the level of a profile must be between 0 and 1";

impl Pace {
    /// By default it takes five strides to its `reach`.
    fn new(reach: &Value, stride: Result<Option<Quantity>>, limit: Result<Quantity>) -> Result<Pace> {
        let [reach] = doubles(reach)?[..] else { bail!("{NO_LEVEL}") };
        let Quantity(limit) = limit?;
        if limit.is_nan() {
            bail!("the most steps of a profile must not be missing");
        }
        Ok(Pace { reach, stride: stride?.map_or(reach / 5.0, |given| given.0), limit })
    }
}

trait Profiled {
    /// The usual limit on the steps.
    const LIMIT: f64;

    fn coefficients(&self) -> Value;

    /// The degrees of freedom that set how far a profile reaches. They are infinite for a known dispersion.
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

    /// A data frame of steps for each coefficient at the `places`, with the roots in the column `title`.
    fn tables(&mut self, cx: &mut Context, places: &[usize], pace: Result<Pace>, title: &str) -> Result<Value> {
        let (names, mut tables) = (Value::from(self.coefficients().attribute(NAMES)), Vec::new());
        let paces = if places.is_empty() { None } else { Some(pace?) };
        for (&at, pace) in places.iter().zip(paces.into_iter().cycle()) {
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
            let reach = reach_of(cx, (wanted.tails[0] / 2.0).into(), self.df())?;
            let pace = Pace::new(&reach, Ok(None), Ok(Quantity(Self::LIMIT)))?;
            let Some(steps) = self.steps(cx, at, pace)? else { return Ok(None) };
            let (held, roots): (Vec<_>, Vec<_>) = steps.into_iter().map(|(root, point)| (point[at], root)).unzip();
            crossings(cx, held.into(), roots.into(), &cutoffs).map(Some)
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
    /// `"LRT"` measures a step by its gain in deviance, and `"Rao"` by its score statistic.
    test: &'static str,
    traces: bool,
}

impl Generalised {
    fn new(cx: &mut Context, fit: Fit, traces: bool, test: Option<Value>) -> Result<Generalised> {
        let test = choice(test, &["LRT", "Rao"])?;
        let errors = Estimates::of(cx, &fit)?.errors(fit.dispersion()?);
        let errors = fit.triangle(cx)?.columns.into_iter().zip(errors).collect();
        Ok(Generalised { design: fit.design(cx)?.1, scoring: Scoring::of_fit(cx, &fit)?.0, errors, test, traces, fit })
    }
}

impl Profiled for Generalised {
    const LIMIT: f64 = 10.0;

    fn coefficients(&self) -> Value {
        self.fit.part("coefficients")
    }

    fn df(&self) -> f64 {
        if self.fit.fixed_dispersion().is_some() {
            f64::INFINITY
        } else {
            self.fit.rows as f64 - self.fit.names.len() as f64
        }
    }

    fn walk(&mut self, cx: &mut Context, at: usize, sign: f64, pace: Pace) -> Result<Vec<Step>> {
        let Generalised { fit, design, scoring, errors, test, traces } = self;
        if *traces {
            let side = if sign < 0.0 { "down" } else { "up" };
            cx.call_base("message", [Value::from(format!("\nParameter: {} {side}", fit.names[at]))])?;
        }
        let Some(&(_, error)) = errors.iter().find(|(own, _)| *own == at) else { return Err(Error::invalid("object")) };
        let column = |at: usize| &design.cells[at * fit.rows..][..fit.rows];
        let free = || errors.iter().map(|(own, _)| *own).filter(|&own| own != at);
        let (others, offset) = (Vec::from_iter(free().flat_map(column).copied()), fit.by_row("offset", 0.0)?);
        let (mut predictor, mut steps) = (fit.by_row("linear.predictors", 0.0)?, Vec::new());
        let (best, dispersion) = (fit.deviance()?, fit.dispersion()?);
        let mut root = 0.0;
        for count in (1..).map(f64::from).take_while(|&count| count < pace.limit) {
            cx.poll()?;
            if pace.reach.is_nan() {
                bail!("{NO_LEVEL}");
            } else if root >= pace.reach {
                break;
            }
            let mut point = fit.coefficients.clone();
            point[at] += sign * count * pace.stride * error;
            scoring.offset = offset.iter().zip(column(at)).map(|(offset, x)| offset + x * point[at]).collect();
            let Solution { position, roots, .. } = scoring.solve_from(cx, &others, predictor)?;
            let excess = (position.deviance - best) / dispersion;
            if excess < -1e-3 {
                bail!("profiling has found a better solution, so original fit had not converged");
            }
            root = match *test {
                "Rao" => scoring.remainder(cx, &position, roots)?.score(cx, &design.cells)? / dispersion,
                _ => excess.max(0.0),
            }
            .sqrt();
            free().zip(position.coefficients.into_iter().flatten()).for_each(|(own, found)| point[own] = found);

            steps.push((sign * root, point));
            predictor = position.predictor;
        }
        Ok(steps)
    }
}

impl Profiled for Model {
    const LIMIT: f64 = 100.0;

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
        let error = self.estimates(cx)?.errors(variance)[at];
        next[at] += sign * pace.stride * error;
        loop {
            // Where the sum of squares hardly rises, the strides grow without bound.
            let distance = (next[at] - self.point[at]).abs() / error;
            if distance.is_nan() || distance > 10.0 * pace.reach {
                break;
            } else if pace.reach.is_nan() {
                bail!("{NO_LEVEL}");
            }
            let end = self.curve.minimise(cx, next, &free, &control, false)?;
            let root = ((self.curve.deviance(cx, &end.point)? - self.squares) / variance).sqrt();
            if end.failure.is_some() || root.is_nan() || (root - last_root).abs() < 0.1 {
                break;
            }
            steps.push((sign * root, end.point.clone()));
            let ahead = |(now, before): (&f64, &f64)| now + (now - before) * pace.stride / (root - last_root).abs();
            next = end.point.iter().zip(&last).map(ahead).collect();
            (last, last_root) = (end.point, root);
            if root > pace.reach || steps.len() as f64 >= pace.limit {
                break;
            }
        }
        self.curve.set(&self.point)?;
        if steps.len() as f64 >= pace.limit || pace.limit < 1.0 {
            bail!("the profile needs more points than 'maxpts'");
        }
        Ok(steps)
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

/// The places of the coefficients that are `chosen`, of which each element must pick one.
fn coefficient_places(coefficients: &Value, chosen: Option<&Value>, name: &str) -> Result<Vec<usize>> {
    let Some(chosen) = chosen else { return Ok((0..coefficients.len()).collect()) };
    if chosen.as_list().is_some() {
        return Err(Error::invalid(name));
    }
    let all = Value::range(0, 1, coefficients.len()).with_names(coefficients.names());
    let place = |at: usize| match index::subset(&all, &[chosen.element(at)?], true)?.cast::<i32>(&mut Quietly)?[..] {
        [place] if place >= 0 && !chosen.is_factor() => Ok(place as usize),
        _ => bail!("'{name}' must name or number coefficients of the model"),
    };
    (0..chosen.len()).map(place).collect()
}

/// For each coefficient in `which` of a generalised linear model, a table of signed root deviances and the coefficients
/// that have them, in steps of `del` standard errors up to the level `alpha`. With `test = "Rao"` the roots are of
/// score statistics.
#[builtin("profile.glm(fitted, which, alpha = 0.01, maxsteps = 10, del, trace = FALSE, test = c('LRT', 'Rao'), ...)")]
fn profile_glm(
    cx: &mut Context,
    fit: Fit,
    chosen: Option<Value>,
    alpha: Value,
    limit: Result<Quantity>,
    stride: Result<Option<Quantity>>,
    traces: bool,
    test: Option<Value>,
    _: SpareDots,
) -> Result<Value> {
    let mut model = Generalised::new(cx, fit, traces, test)?;
    let places = coefficient_places(&model.coefficients(), chosen.as_ref(), "which")?;
    let pace = Pace::new(&reach_of(cx, alpha, model.df())?, stride, limit);
    let tables = model.tables(cx, &places, pace, if model.df().is_finite() { "tau" } else { "z" })?;
    profile_object(cx, tables, model.fit.value, "profile.glm")?.with_attribute("test", model.test)
}

const NOT_PARAMETERS: &str = "parameters must be chosen by name or by number";

/// The ordinals of the parameters that are `chosen`, without those that a nonlinear model lacks.
fn parameter_ordinals(cx: &mut Context, parameters: &Value, chosen: Option<Value>) -> Result<Value> {
    let ordinals = match chosen {
        None => Value::range(1, 1, parameters.len()),
        Some(other) if matches!(other.type_of(), Type::List | Type::Raw) && !other.is_object() => {
            bail!("{NOT_PARAMETERS}")
        }
        Some(names) if names.as_strings().is_some() => {
            cx.call_base("match", [names, parameters.attribute(NAMES).into(), 0.into()])?
        }
        Some(ordinals) => ordinals,
    };
    let from_first = cx.call_base(">=", [ordinals.clone(), 1.into()])?;
    let to_last = cx.call_base("<=", [ordinals.clone(), Value::count(parameters.len())])?;
    let is_known = cx.call_base("&", [from_first, to_last])?;
    let known = cx.call_base("[", [ordinals, is_known])?;
    let are_whole = is_numeric(cx, &known)? && doubles(&known)?.iter().all(|it| it.fract() == 0.0);
    if !known.is_empty() && !are_whole {
        bail!("{NOT_PARAMETERS}");
    }
    Ok(known)
}

/// Like `profile.glm`, for the sum of squares of a nonlinear model. Parameters that it lacks are left out.
#[builtin("profile.nls(fitted, which, maxpts = 100, alphamax = 0.01, delta.t, ...)")]
fn profile_nls(
    cx: &mut Context,
    mut model: Model,
    chosen: Option<Value>,
    limit: Result<Quantity>,
    alpha: Value,
    stride: Result<Option<Quantity>>,
    _: SpareDots,
) -> Result<Value> {
    let (ordinals, df) = (parameter_ordinals(cx, &model.coefficients(), chosen)?, model.df());
    let places = Vec::from_iter(doubles(&ordinals)?.iter().map(|&ordinal| ordinal as usize - 1));
    let pace = Pace::new(&reach_of(cx, alpha, df)?, stride, limit);
    let (mut tables, estimates) = (model.tables(cx, &places, pace, "tau")?, model.estimates(cx)?);
    let errors = named(estimates.errors(model.squares / df), &estimates.names.into())?;
    for (at, table) in tables.elements_mut::<Value>()?.iter_mut().enumerate() {
        let ordinal = ordinals.element(at)?;
        let error = index::subset(&errors, std::slice::from_ref(&ordinal), true)?;
        table.set_attribute("row.names", Value::range(1, 1, part(table, "tau").len()).labels()?)?;
        table.set_attribute("parameters", Value::record([("par", ordinal), ("std.err", error)]))?;
    }
    let names = tables.attribute(NAMES).filter(|names| !names.is_empty());
    profile_object(cx, tables.with_attribute(NAMES, names)?, model.value, "profile.nls")
}

fn announce(cx: &mut Context) -> Result<()> {
    cx.call_base("message", [Value::from("Waiting for profiling to be done...")]).map(drop)
}

/// Confidence intervals for the coefficients of a generalised linear model, from the profile of its likelihood.
#[builtin("confint.glm(object, parm, level = 0.95, trace = FALSE, test = c('LRT', 'Rao'), ...)")]
fn confint_glm(
    cx: &mut Context,
    fit: Fit,
    chosen: Option<Value>,
    level: Quantity,
    traces: bool,
    test: Option<Value>,
    _: SpareDots,
) -> Result<Value> {
    announce(cx)?;
    coefficient_places(&fit.part("coefficients"), chosen.as_ref(), "parm")?;
    let wanted = Wanted::new(cx, &fit.part("coefficients"), chosen, level)?;
    Generalised::new(cx, fit, traces, test)?.intervals(cx, &wanted, f64::INFINITY, " %")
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
    let chosen = match chosen {
        Some(given) if !is_numeric(cx, &given)? => Some(parameter_ordinals(cx, &model.coefficients(), Some(given))?),
        ordinals => ordinals,
    };
    let (wanted, df) = (Wanted::new(cx, &model.coefficients(), chosen, level)?.known()?, model.df());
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
    let wanted = Wanted::new(cx, &coefficients, chosen.or(profile.attribute(NAMES)), level)?;
    let (cutoffs, names) = (wanted.cutoffs(cx, df)?, coefficients.names().unwrap_or_default());
    wanted.profiled(cx, unit, |cx, at| {
        let table = names.get(at).map(|name| part(&profile, name)).unwrap_or_default();
        let Some([roots, points]) = table.as_list() else { return Ok(None) };
        let held = index::subset(points, &[Value::MISSING, Value::count(at + 1)], true)?;
        crossings(cx, held, roots.clone(), &cutoffs).map(Some)
    })
}
