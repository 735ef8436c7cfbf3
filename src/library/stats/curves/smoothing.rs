//! Smoothing splines, and how their stiffness is chosen.

use super::penalised::{Equations, Solution, evaluate};
use super::{finite, points};
use crate::eval::{FromArgument, Numeric};
use crate::library::base::generic::is_numeric;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::models::doubles;
use crate::library::stats::quantile::{LINEAR, interquartile};
use crate::library::stats::results::{field, formatted_to, matched_call};
use crate::library::stats::sample::{grid, has_missing, mean, numbers, refuse_instants};
use crate::library::stats::solve::brent::minimum_by;

builtins![smooth_spline, predict, predict_curve, fitted, residuals, leverages, print];

/// What a fit reports as its steps if it made no search.
const MOST_STEPS: i32 = 500;
/// The golden section and the relative precision of the search.
const SEARCH: [f64; 2] = [0.381_966_011_250_105_15, 2e-8];
/// The loss of a trial that has none, from which the search turns away.
const WORST: f64 = 1e100;

/// The usual number of knots, which grows ever more slowly with the number of distinct points.
fn knot_count(points: usize) -> usize {
    let (n, anchors) = (points as f64, [(50.0, 50.0_f64), (200.0, 100.0), (800.0, 140.0), (3200.0, 200.0)]);
    match anchors.iter().position(|anchor| n < anchor.0) {
        Some(0) => points,
        Some(at) => {
            let ((from, few), (to, many)) = (anchors[at - 1], anchors[at]);
            2.0_f64.powf(few.log2() + (many.log2() - few.log2()) * (n - from) / (to - from)) as usize
        }
        None => (200.0 + (n - 3200.0).powf(0.2)) as usize,
    }
}

/// Observations, with those at one place merged into their weighted mean.
#[derive(Default)]
struct Merged {
    places: Vec<f64>,
    weights: Vec<f64>,
    roots: Vec<f64>,
    means: Vec<f64>,
    /// The weighted squares of the observations about those means.
    scatter: f64,
    /// Each observation that has any weight, as its place's index, its height and its weight.
    members: Vec<(usize, f64, f64)>,
}

impl Merged {
    /// Places that round to the same multiple of `grain` are one.
    fn new(xs: &[f64], ys: &[f64], masses: &[f64], grain: f64) -> Merged {
        let (centre, mut merged, mut order) = (mean(xs), Merged::default(), Vec::from_iter(0..xs.len()));
        order.sort_by(|&a, &b| xs[a].total_cmp(&xs[b]));
        let notch = |at: usize| ((xs[at] - centre) / grain).round();
        for (place, tied) in order.chunk_by(|&a, &b| notch(a) == notch(b)).enumerate() {
            let sum = |term: &dyn Fn(f64) -> f64| tied.iter().map(|&at| masses[at] * term(ys[at])).sum::<f64>();
            let weight = sum(&|_| 1.0);
            let middle = if weight > 0.0 { sum(&|y| y) / weight } else { 0.0 };
            merged.scatter += sum(&|y| y * y) - weight * (middle * middle);
            merged.places.push(xs[tied[0]]);
            merged.weights.push(weight);
            merged.roots.push(weight.sqrt());
            merged.means.push(middle);
            merged.members.extend(tied.iter().filter(|&&at| masses[at] > 0.0).map(|&at| (place, ys[at], masses[at])));
        }
        merged
    }

    /// Adds to `start` the weighted squares of the misses, each over what `shrinkage` makes of its leverage.
    fn squares(&self, start: f64, fit: &Solution, shrinkage: impl Fn(f64) -> f64) -> f64 {
        let miss = |at: usize| (self.means[at] - fit.heights[at]) * self.roots[at] / shrinkage(fit.leverages[at]);
        (0..self.roots.len()).fold(start, |sum, at| sum + miss(at).powi(2))
    }

    /// The mean squared miss of each observation.
    fn error(&self, fit: &Solution) -> f64 {
        self.members.iter().map(|&(at, y, mass)| mass * (y - fit.heights[at]).powi(2)).sum::<f64>()
            / self.members.len() as f64
    }

    /// The mean squared miss of each observation by the curve that the others give.
    fn left_out_error(&self, fit: &Solution) -> f64 {
        let square = |&(at, y, mass): &(usize, f64, f64)| {
            mass * ((y - fit.heights[at]) / (1.0 - fit.leverages[at] * mass / self.weights[at])).powi(2)
        };
        self.members.iter().map(square).sum::<f64>() / self.members.len() as f64
    }
}

/// What decides the stiffness.
struct Criterion {
    df: Option<f64>,
    cv: bool,
    df_offset: f64,
    penalty: f64,
}

impl Criterion {
    /// A mean squared `error`, raised for the degrees of freedom that `count` points gave up.
    fn generalised(&self, error: f64, df: f64, count: f64) -> f64 {
        error / (1.0 - (self.df_offset + self.penalty * df) / count).powi(2)
    }

    fn loss(&self, data: &Merged, fit: &Solution) -> f64 {
        let (df, count) = (fit.leverages.iter().sum::<f64>(), data.roots.iter().map(|root| root * root).sum::<f64>());
        match self.df {
            Some(wanted) => 3.0 + (wanted - df).powi(2),
            None if self.cv => data.squares(data.scatter, fit, |own| 1.0 - own) / data.places.len() as f64,
            None => self.generalised(data.squares(data.scatter, fit, |_| 1.0) / count, df, count),
        }
    }
}

/// Weights for `len` points, of which those above zero average one.
fn read_weights(given: Option<&Value>, len: usize) -> Result<Vec<f64>> {
    let masses = given.map_or(Ok(vec![1.0; len]), doubles)?;
    let (total, count) = (masses.iter().sum::<f64>(), masses.iter().filter(|&&mass| mass > 0.0).count() as f64);
    if masses.len() != len || !total.is_normal() || masses.iter().any(|&mass| mass < 0.0) {
        bail!("'w' must have a weight for each point: none negative, and some positive");
    }
    Ok(masses.iter().map(|mass| mass * count / total).collect())
}

/// The knots, with those at the ends repeated. `all` is their places, or whether there is one at each of `places`.
fn read_knots(cx: &mut Context, places: &[f64], all: Value, count: Option<Value>) -> Result<Vec<f64>> {
    let inner = if is_numeric(cx, &all)? {
        doubles(&all)?
    } else if bool::from_value(cx, all, "all.knots")? {
        places.to_vec()
    } else {
        spread_knots(cx, places, count)?
    };
    match inner[..] {
        [first, .., last] if first <= 0.0 && last >= 1.0 && inner.is_sorted_by(|a, b| a < b) => {
            Ok([&[first; 3], &inner[..], &[last; 3]].concat())
        }
        _ => bail!("numeric 'all.knots' must rise and cover [0,1] (= the transformed data-range)"),
    }
}

/// Evenly spread `places`. `count` may be a function of the number of places.
fn spread_knots(cx: &mut Context, places: &[f64], count: Option<Value>) -> Result<Vec<f64>> {
    let count = match count {
        Some(rule) if rule.is_function() => cx.apply(&rule, [Value::count(places.len())])?,
        count => count.unwrap_or(Value::count(knot_count(places.len()))),
    };
    let count = usize::from_value(cx, count, "nknots")?;
    if !(2..=places.len()).contains(&count) {
        return Err(Error::invalid("nknots"));
    }
    Ok(grid(1.0, places.len() as f64, count)?.into_iter().map(|ordinal| places[ordinal as usize - 1]).collect())
}

/// Fits a smooth curve. Its stiffness is `lambda`, or `spar` on a scale of about 0 to 1, or whatever gives `df`
/// degrees of freedom. Without any of these, cross-validation chooses: the generalised kind, or with `cv` that
/// which leaves out one point at a time.
///
/// ```r
/// round(predict(smooth.spline(cars$speed, cars$dist, df = 4), 10)$y, 1)
/// #> [1] 22.1
/// ```
#[builtin(
    "smooth.spline(x, y = NULL, w = NULL, df, spar = NULL, lambda = NULL, cv = FALSE, all.knots = FALSE, nknots = NULL, keep.data = TRUE, df.offset = 0, penalty = 1, tol = 1e-06 * IQR(x))"
)]
fn smooth_spline(
    cx: &mut Context,
    x: Value,
    First(y): First<Option<Value>>,
    given_weights: Option<Value>,
    #[gathers(df, cv, df_offset, penalty)] mut criterion: Criterion,
    mut spar: Option<f64>,
    mut lambda: Option<f64>,
    all_knots: Value,
    knots: Option<Value>,
    keeps_data: bool,
    grain: Option<f64>,
) -> Result<Value> {
    let call = matched_call(cx, "smooth.spline", &BUILTIN_SMOOTH_SPLINE[0]);
    let (xs, ys): (Vec<f64>, Vec<f64>) = finite(points(cx, x, y)?)?.into_iter().map(<(f64, f64)>::from).unzip();
    let (masses, grain) =
        (read_weights(given_weights.as_ref(), xs.len())?, grain.unwrap_or(1e-6 * interquartile(&xs, LINEAR)?));
    let data = Merged::new(&xs, &ys, &masses, grain);
    let distinct = data.places.len();
    if distinct < 4 || !(grain > 0.0 && grain.is_finite()) {
        bail!("need at least four unique 'x' values, and a positive 'tol'");
    } else if lambda.is_some_and(|lambda| lambda < 0.0 || spar.is_some()) {
        bail!("'lambda' must not be negative, nor come with 'spar'");
    } else if criterion.penalty.is_nan() || criterion.penalty <= 0.0 {
        bail!("penalty must be numeric and > 0");
    } else if criterion.df.is_some_and(f64::is_nan) {
        return Err(Error::invalid("df"));
    } else if criterion.df.take_if(|df| *df <= 1.0 || *df > distinct as f64).is_some() {
        cx.warn(&format!("not using invalid df; must have 1 < df <= n := #{{unique x}} = {distinct}"))?;
    }
    if criterion.cv && distinct < xs.len() {
        cx.warn("cross-validation with non-unique 'x' values seems doubtful")?;
    }
    let (low, range) = (data.places[0], data.places[distinct - 1] - data.places[0]);
    let scaled = Vec::from_iter(data.places.iter().map(|x| (x - low) / range));
    let knots = read_knots(cx, &scaled, all_knots, knots)?;
    let equations = Equations::new(&knots, &scaled, &data.means, &data.roots);
    let ratio = equations.balance();
    let stiffness = |spar: f64| ratio * 256.0_f64.powf(3.0 * spar - 1.0);
    let (has_lambda, given) = (lambda.is_some(), lambda.or(spar.map(stiffness)));

    // As in GNU R, the fit is that of the search's last trial, and `spar` and `crit` those of its best.
    let mut losses = Vec::new();
    let mut trial = |stiffness: f64| {
        cx.poll()?;
        lambda = Some(stiffness);
        losses.push(criterion.loss(&data, &equations.solution(stiffness)));
        Ok(losses[losses.len() - 1].min(WORST))
    };
    match given {
        Some(stiffness) => _ = trial(stiffness)?,
        None => spar = Some(minimum_by(SEARCH, [-1.5, 1.5], 1e-4, |spar| trial(stiffness(spar)))?),
    }
    let fit = equations.solution(lambda.unwrap_or(NA_REAL));
    let df: f64 = cx.call_base("sum", [Value::from(fit.leverages.clone())])?.first()?;
    let squares = data.squares(0.0, &fit, |_| 1.0);
    if !(df > 0.0 && squares.is_finite()) {
        bail!("smoothing parameter value too small or too large");
    }
    let error = if criterion.cv {
        data.left_out_error(&fit)
    } else {
        criterion.generalised(data.error(&fit), df, data.members.len() as f64)
    };
    let kind = if criterion.df.is_some() { 3 } else { 1 + i32::from(criterion.cv) };
    let steps = if given.is_some() { MOST_STEPS } else { losses.len() as i32 };
    let settings = Value::from(vec![kind, given.is_some().into(), steps, has_lambda.into(), NA_INTEGER]);
    let curve = Value::record([
        ("knot", knots.into()),
        ("nk", Value::count(fit.coefficients.len())),
        ("min", low.into()),
        ("range", range.into()),
        ("coef", fit.coefficients.into()),
    ]);
    let (count, masses) = (xs.len(), if given_weights.is_some() { masses } else { vec![1.0] });
    let number = |known: Option<f64>| known.map_or(Logical::NA.into(), Value::from);
    Value::record([
        ("x", Value::from(data.places)),
        ("y", fit.heights.into()),
        ("w", data.weights.into()),
        ("yin", data.means.into()),
        ("tol", grain.into()),
        (
            "data",
            keeps_data
                .then(|| {
                    Value::record([("x", xs), ("y", ys), ("w", masses)].map(|(name, own)| (name, Value::from(own))))
                })
                .into(),
        ),
        ("no.weights", given_weights.is_none().into()),
        ("n", Value::count(count)),
        ("lev", fit.leverages.into()),
        ("cv", criterion.cv.into()),
        ("cv.crit", error.into()),
        ("pen.crit", squares.into()),
        ("crit", losses.into_iter().fold(f64::NAN, f64::min).into()),
        ("df", df.into()),
        ("spar", number(spar)),
        ("ratio", number(spar.map(|_| ratio))),
        ("lambda", number(lambda)),
        ("iparms", settings.with_names(Some(["icrit", "ispar", "iter", "", "errorI"].map(Str::new)))),
        ("auxM", Value::NULL),
        ("fit", curve.with_class(&["smooth.spline.fit"])?),
        ("call", call),
    ])
    .with_class(&["smooth.spline"])
}

/// The points of the `fit` within a smoothing spline, which goes on straight beyond its ends.
#[builtin("predict.smooth.spline.fit(object, x, deriv = 0L, ...)")]
fn predict_curve(
    cx: &mut Context,
    curve: Value,
    x: Value,
    Numeric(order): Numeric<usize>,
    _: SpareDots,
) -> Result<Value> {
    let (low, range) = (field(&curve, "min")?.first::<f64>()?, field(&curve, "range")?.first::<f64>()?);
    let (knots, coefficients) = (field(&curve, "knot")?, field(&curve, "coef")?);
    let (knots, coefficients) = (numbers(cx, &knots)?, numbers(cx, &coefficients)?);
    if coefficients.len() < 4 || knots.len() != coefficients.len() + 4 {
        return Err(Error::invalid("object"));
    }
    let height = |x: &f64| {
        let place = (x - low) / range;
        let inside = |order| evaluate(&knots, &coefficients, place.clamp(0.0, 1.0), order);
        match (order, place - place.clamp(0.0, 1.0)) {
            (0, beyond) => inside(0) + beyond * inside(1),
            (1, _) | (2 | 3, 0.0) => inside(order) / range.powi(order as i32),
            _ => 0.0,
        }
    };
    let mut heights = |x: &Value| {
        let xs = numbers(cx, x)?;
        refuse_instants(x, "x")?;
        if has_missing(&xs) {
            bail!("'x' must have no missing values");
        }
        Value::from_iter(xs.iter().map(height)).with_attributes(x.attributes().into_owned())
    };
    let y = match x.as_list().filter(|_| x.inherits("data.frame")) {
        Some(columns) => Value::list(columns.iter().map(heights).collect::<Result<_>>()?)
            .with_attributes(x.attributes().into_owned()),
        None => heights(&x),
    }?;
    Ok(Value::record([("x", x), ("y", y)]))
}

/// The points of a smoothing spline, or of its derivative `deriv`, at `x`.
#[builtin("predict.smooth.spline(object, x, deriv = 0L, ...)")]
fn predict(cx: &mut Context, object: Value, x: Option<Value>, order: Numeric<usize>, _: SpareDots) -> Result<Value> {
    predict_curve(cx, field(&object, "fit")?, x.map_or_else(|| field(&object, "x"), Ok)?, order, SpareDots)
}

/// The `x`, `y` or `w` of each observation.
fn observed(object: &Value, name: &str) -> Result<Value> {
    match field(object, "data")? {
        data if data.is_null() => bail!("need result of smooth.spline(keep.data = TRUE)"),
        data => field(&data, name),
    }
}

/// The field `name` of the place that each observation was merged into.
fn spread(object: &Value, name: &str) -> Result<Value> {
    let (places, values) = (doubles(&field(object, "x")?)?, doubles(&field(object, name)?)?);
    let own =
        |x: f64| values.get(places.partition_point(|&place| place <= x).wrapping_sub(1)).map_or(NA_REAL, |it| *it);
    Ok(doubles(&observed(object, "x")?)?.into_iter().map(own).collect())
}

/// A smoothing spline's height at each observation.
#[builtin("fitted.smooth.spline(object, ...)")]
fn fitted(object: Value, _: SpareDots) -> Result<Value> {
    spread(&object, "y")
}

/// The leverage at the place of each observation.
#[builtin("hatvalues.smooth.spline(model, ...)")]
fn leverages(model: Value, _: SpareDots) -> Result<Value> {
    spread(&model, "lev")
}

/// How far each observation is above a smoothing spline. `"deviance"` and `"pearson"` weigh that by the root of `w`.
#[builtin("residuals.smooth.spline(object, type = c('working', 'response', 'deviance', 'pearson'), ...)")]
fn residuals(cx: &mut Context, object: Value, kind: Option<Value>, _: SpareDots) -> Result<Value> {
    let misses = cx.call_base("-", [observed(&object, "y")?, spread(&object, "y")?])?;
    if matches!(choice(kind, &["working", "response", "deviance", "pearson"])?, "working" | "response") {
        return Ok(misses);
    }
    let roots = cx.call_base("sqrt", [observed(&object, "w")?])?;
    cx.call_base("*", [misses, roots])
}

/// Shows how stiff a smoothing spline is, and how well it fits.
#[builtin("print.smooth.spline(x, digits = getOption('digits'), ...)", invisible)]
fn print(cx: &mut Context, x: Value, digits: Option<Value>, _: SpareDots) -> Result<Value> {
    cx.output("Call:\n")?;
    cx.call_base("dput", [field(&x, "call")?.into(), Argument::named("control", Value::NULL)])?;
    let [spar, lambda, df, squares, error] = ["spar", "lambda", "df", "pen.crit", "cv.crit"]
        .map(|name| formatted_to(cx, field(&x, name)?, digits.clone().into()));
    let steps = match doubles(&field(&x, "iparms")?)?[..] {
        [_, 0.0, steps, ..] => format!(" ({steps} iterations)"),
        _ => String::new(),
    };
    cx.output(&format!("\nSmoothing Parameter  spar= {}  lambda= {}{steps}\n", spar?, lambda?))?;
    cx.output(&format!("Equivalent Degrees of Freedom (Df): {}\n", df?))?;
    let is_set = |name| Ok::<_, Error>(doubles(&field(&x, name)?)? == [1.0]);
    let (kind, criterion) =
        (if is_set("no.weights")? { "" } else { "weighted " }, if is_set("cv")? { "PRESS(l.o.o. CV)" } else { "GCV" });
    cx.output(&format!("Penalized Criterion ({kind}RSS): {}\n{criterion}: {}\n", squares?, error?)).map(|()| x)
}
