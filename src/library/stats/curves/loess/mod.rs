//! `loess`: local regression on up to four predictors (Cleveland, Grosse and Shyu, 1992).
//!
//! A fit keeps its data and weights, from which `predict` makes the surface again.

mod cells;
mod freedom;
mod surface;

use self::cells::{MOST_AXES, Point, extent};
use self::surface::{Sample, Surface};
use super::lowess::trust_after;
use crate::eval::Numeric;
use crate::library::base::arrays::{array, as_matrix};
use crate::library::base::rounding::round_to;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::models::frame::{ModelFrame, Request};
use crate::library::stats::models::generalised::complete_control;
use crate::library::stats::models::missing_rows::padded;
use crate::library::stats::models::{axis, doubles, named, part};
use crate::library::stats::quantile::median_of;
use crate::library::stats::results::{fewer_digits, formatted, matched_call};
use crate::library::stats::sample::{evenly_spaced, numbers};
use crate::library::stats::solve::nash::{blend, dot};
use crate::value::Attributes;

builtins![loess, control, predict, smooth, print, summary, print_summary];

/// The rows of a matrix, with each column over its divisor.
fn points_of(cells: &[f64], divisors: &[f64]) -> Vec<Point> {
    let rows = cells.len() / divisors.len();
    (0..rows)
        .map(|row| std::array::from_fn(|axis| divisors.get(axis).map_or(0.0, |by| cells[axis * rows + row] / by)))
        .collect()
}

fn products(xs: &[f64], ys: &[f64]) -> Vec<f64> {
    xs.iter().zip(ys).map(|(x, y)| x * y).collect()
}

/// One round of a resistant fit, with the trust that it had in each observation.
struct Round {
    fitted: Vec<f64>,
    trust: Vec<f64>,
    tree: Option<Value>,
}

impl Sample {
    /// `settings` has the `span`, `degree`, `surface` and `cell`.
    fn new(x: &[f64], divisors: &[f64], y: Vec<f64>, weights: Vec<f64>, settings: &Value) -> Result<Sample> {
        let (span, degree) =
            (part(settings, "span").first::<f64>()?, part(settings, "degree").first::<i32>()? as usize);
        if !(1..=MOST_AXES).contains(&divisors.len()) {
            bail!("only 1-4 predictors are allowed");
        } else if degree > 2 {
            bail!("'degree' must be 0, 1 or 2");
        } else if span.is_nan() || span <= 0.0 {
            return Err(Error::invalid("span"));
        }
        let points = points_of(x, divisors);
        let is_finite = points.as_flattened().iter().chain(&y).chain(&weights).all(|it| it.is_finite());
        if y.is_empty()
            || points.len() != y.len()
            || weights.len() != y.len()
            || !is_finite
            || weights.iter().any(|&it| it < 0.0)
        {
            bail!("the response, predictors and weights must be finite numbers, and no weight negative");
        }
        let is_direct = part(settings, "surface").as_string().is_some_and(|surface| surface == "direct");
        let cell = (!is_direct).then(|| part(settings, "cell").first()).transpose()?;
        Ok(Sample { points, axes: divisors.len(), y, weights, span, degree, cell })
    }

    /// The fit after so many `rounds`, of which `first` is the first.
    fn resistant_fit(&self, cx: &mut Context, first: &Surface, rounds: usize) -> Result<Round> {
        let mut last = Round { fitted: first.heights(), trust: vec![1.0; self.y.len()], tree: first.tree() };
        for _ in 1..rounds {
            let trust = trust_after(&Vec::from_iter(self.y.iter().zip(&last.fitted).map(|(y, fit)| (y - fit).abs())))?;
            let trusted = Sample { weights: products(&self.weights, &trust), ..self.clone() };
            let surface = first.refitted(cx, &trusted)?;
            last = Round { fitted: surface.heights(), trust, tree: surface.tree() };
        }
        Ok(last)
    }

    /// Residuals that least squares would make as precise as a resistant fit is, by way of pseudovalues.
    fn pseudoresiduals(
        &self,
        cx: &mut Context,
        first: &Surface,
        fitted: &[f64],
        residuals: &[f64],
        trust: &[f64],
    ) -> Result<Vec<f64>> {
        let sizes =
            Vec::from_iter(residuals.iter().zip(&self.weights).map(|(miss, weight)| miss.abs() * weight.sqrt()));
        let limit = 6.0 * median_of(&sizes)?;
        let slopes = sizes.iter().zip(trust).map(|(size, trust)| (1.0 - 5.0 * (size / limit).powi(2)) * trust.sqrt());
        let y = blend(1.0, fitted, fitted.len() as f64 / slopes.sum::<f64>(), &products(trust, residuals));
        let pseudo = Sample { y, ..self.clone() };
        Ok(blend(1.0, &pseudo.y, -1.0, &first.refitted(cx, &pseudo)?.heights()))
    }
}

/// The standard deviation without a tenth of the values at each end.
fn trimmed_spread(cx: &mut Context, column: &[f64]) -> Result<f64> {
    let (mut sorted, trim) = (column.to_vec(), column.len().div_ceil(10));
    sorted.sort_by(f64::total_cmp);
    cx.call_base("sd", [Value::from(sorted.get(trim..column.len() - trim).unwrap_or_default().to_vec())])?.first()
}

/// How `loess` computes. A `"direct"` surface has a polynomial for each point, and can reach beyond the data.
#[builtin(
    "loess.control(surface = c('interpolate', 'direct'), statistics = c('approximate', 'exact', 'none'), trace.hat = c('exact', 'approximate'), cell = 0.2, iterations = 4L, iterTrace = FALSE)"
)]
fn control(
    cx: &mut Context,
    surface: Option<Value>,
    statistics: Option<Value>,
    trace: Option<Value>,
    cell: Value,
    rounds: Value,
    reports: Value,
) -> Result<Value> {
    for (name, count, least) in [("iterations", &rounds, 1), ("iterTrace", &reports, 0)] {
        if count.len() != 1 || count.cast::<i32>(cx)?[0] < least {
            return Err(Error::invalid(name));
        }
    }
    Ok(Value::record([
        ("surface", choice(surface, &["interpolate", "direct"])?.into()),
        ("statistics", choice(statistics, &["approximate", "exact", "none"])?.into()),
        ("trace.hat", choice(trace, &["exact", "approximate"])?.into()),
        ("cell", cell),
        ("iterations", rounds),
        ("iterTrace", reports),
    ]))
}

/// Refuses the settings of `loess.control` that `loess` cannot follow.
fn check_control(cx: &mut Context, control: &Value, rounds: i32) -> Result<()> {
    for (name, usual) in [("statistics", "approximate"), ("trace.hat", "exact")] {
        if part(control, name).first::<Str>()? != *usual {
            return Err(Error::unsupported(format_args!("the '{name}' argument of loess()")));
        }
    }
    match part(control, "iterTrace").first::<i32>()? {
        0 => Ok(()),
        level if rounds == 1 => cx.warn(&format!("iterTrace = {level} is not obeyed since iterations = 1")),
        _ => Err(Error::unsupported("the 'iterTrace' argument of loess()")),
    }
}

/// The predictors of a frame side by side, and their names.
fn predictors(cx: &mut Context, frame: &ModelFrame) -> Result<(Vec<f64>, Vec<Str>)> {
    let (mut cells, mut names) = (Vec::new(), Vec::new());
    for at in usize::from(frame.response().is_some())..frame.terms.variables.len() {
        let column = &frame.columns[at];
        if column.is_factor() || !column.type_of().is_real() {
            bail!("predictors must all be numeric");
        }
        column.append_to(&mut cells, cx)?;
        names.extend(std::iter::repeat_n(frame.names[at].clone(), column.matrix_dim().map_or(1, |(_, count)| count)));
    }
    Ok((cells, names))
}

/// Smooths a response by polynomials of `degree` 0 to 2, each fitted to the nearest `span` of the data. The
/// `"symmetric"` family resists outliers. `...` goes to `loess.control`.
///
/// ```r
/// predict(loess(dist ~ speed, cars), 15)
/// #> [1] 41.20523
/// ```
#[builtin(
    "loess(formula, data, weights, subset, na.action, model = FALSE, span = 0.75, enp.target, degree = 2L, parametric = FALSE, drop.square = FALSE, normalize = TRUE, family = c('gaussian', 'symmetric'), method = 'loess', control = loess.control(...), ...)"
)]
fn loess(
    cx: &mut Context,
    formula: Value,
    data: Option<Value>,
    weights: Option<Lazy>,
    subset: Option<Lazy>,
    na_action: Option<Value>,
    keeps_frame: bool,
    span: f64,
    target: Option<f64>,
    degree: i32,
    _parametric: Unsupported,
    _drops_square: Unsupported,
    normalises: bool,
    family: Option<Value>,
    _method: Unsupported,
    control: Option<Value>,
    dots: Dots,
) -> Result<Value> {
    let (call, family) = (matched_call(cx, "loess", &BUILTIN_LOESS[0]), choice(family, &["gaussian", "symmetric"])?);
    let control = complete_control(cx, "loess.control", &control.unwrap_or(dots.into_list()))?;
    let frame = ModelFrame::of(
        cx,
        &formula,
        Request { data, subset, na_action, ..Request::default() }.with_extra("weights", weights),
    )?;
    let Some(response) = frame.response() else { bail!("the formula has no response") };
    let ((x, names), y) = (predictors(cx, &frame)?, numbers(cx, response)?.into_owned());
    let columns = x.chunks(frame.rows.max(1));
    let divisors = columns
        .map(|own| if normalises && names.len() > 1 { trimmed_spread(cx, own) } else { Ok(1.0) })
        .collect::<Result<Vec<_>>>()?;
    let rounds: i32 = if family == "gaussian" { 1 } else { part(&control, "iterations").first()? };
    check_control(cx, &control, rounds)?;
    let settings = |span: f64| {
        let unused = || vec![Logical::FALSE; names.len()].into();
        let own = [
            ("span", span.into()),
            ("degree", degree.into()),
            ("normalize", normalises.into()),
            ("parametric", unused()),
            ("drop.square", unused()),
        ];
        let copied = |name| (name, part(&control, name));
        let rest = [
            copied("surface"),
            copied("cell"),
            ("family", family.into()),
            copied("trace.hat"),
            ("iterations", rounds.into()),
        ];
        Value::record(own.into_iter().chain(rest))
    };
    let mut sample =
        Sample::new(&x, &divisors, y, frame.extra("(weights)")?.unwrap_or(vec![1.0; frame.rows]), &settings(span))?;
    sample.span = target.filter(|&target| target > 0.0).map_or(span, |target| 1.2 * sample.terms() as f64 / target);

    let first = Surface::new(cx, &sample, &sample.points)?;
    if first.is_singular() {
        cx.warn("pseudoinverse used: a neighbourhood has too few distinct values")?;
    }
    let (trace, Round { fitted, trust, tree }) = (first.trace(), sample.resistant_fit(cx, &first, rounds as usize)?);
    let (residuals, [one, two]) = (blend(1.0, &sample.y, -1.0, &fitted), freedom::deltas(&sample, trace));
    let misses =
        if rounds > 1 { sample.pseudoresiduals(cx, &first, &fitted, &residuals, &trust)? } else { residuals.clone() };
    let (rows, titles) = (frame.row_labels()?, Value::from(names.clone()));
    let always = [
        ("n", Value::count(frame.rows)),
        ("fitted", fitted.into()),
        ("residuals", named(residuals, &rows)?),
        ("enp", (one + 2.0 * trace - frame.rows as f64).into()),
        ("s", (dot(&products(&misses, &misses), &sample.weights) / one).sqrt().into()),
        ("one.delta", one.into()),
        ("two.delta", two.into()),
        ("trace.hat", trace.into()),
        ("divisor", named(divisors, &(names.len() > 1).then(|| titles.clone()).into())?),
        ("robust", trust.into()),
        ("pars", settings(sample.span)),
        ("kd", tree.into()),
        ("call", call),
        ("terms", frame.terms.to_value()?),
        ("xnames", named(titles.clone(), &titles)?),
        ("x", array(x, &[axis(frame.rows, &rows), axis(names.len(), &titles)])?),
        ("y", named(sample.y.clone(), &rows)?),
        ("weights", sample.weights.clone().into()),
    ];
    let optional =
        [("model", keeps_frame.then(|| frame.to_value()).transpose()?.into()), ("na.action", frame.omitted.clone())];
    Value::record(always.into_iter().chain(optional.into_iter().filter(|(_, value)| !value.is_null())))
        .with_class(&["loess"])
}

/// The predictors at which a fit is to be read, and what gives the results their names or shape.
fn cases(cx: &mut Context, fit: &Value, data: Value, na_action: Option<Value>) -> Result<(Vec<f64>, Attributes)> {
    if data.type_of() == Type::Complex {
        return Err(Error::invalid("newdata"));
    } else if data.as_list().is_none() || data.names().is_none() {
        let (matrix, rows, _) = as_matrix(cx, data)?;
        let mut cells = doubles(&matrix)?;
        cells.truncate(rows * part(fit, "divisor").len());
        return Ok((cells, Value::range(1, 1, rows).with_names(matrix.dimnames(0)).attributes().shape()));
    }
    let (terms, layout) =
        (cx.call_base("delete.response", [part(fit, "terms")])?, Value::from(data.attribute("out.attrs")));
    let frame = ModelFrame::of(
        cx,
        &terms,
        Request { data: Some(data), na_action: na_action.or(Some("na.pass".into())), ..Request::default() },
    )?;
    let blank = Value::from(vec![0; frame.rows]);
    let shaped = match doubles(&part(&layout, "dim"))? {
        extents if extents.len() > 1 && extents.iter().product::<f64>() == frame.rows as f64 => {
            blank.with_attribute("dim", part(&layout, "dim"))?.with_attribute("dimnames", part(&layout, "dimnames"))?
        }
        // GNU R takes the numbering of exactly two rows for no names.
        _ if frame.rows == 2 && frame.row_names.is_none() => blank,
        _ => named(blank, &frame.row_labels()?)?,
    };
    Ok((predictors(cx, &frame)?.0, shaped.attributes().shape()))
}

/// The surface at `newdata`, with its standard errors if `se`. Unless it is direct, it is NA outside the data.
#[builtin("predict.loess(object, newdata = NULL, se = FALSE, na.action = na.pass, ...)")]
fn predict(
    cx: &mut Context,
    object: Value,
    data: Option<Value>,
    with_errors: bool,
    na_action: Option<Value>,
    _: SpareDots,
) -> Result<Value> {
    let omitted = if data.is_none() { part(&object, "na.action") } else { Value::NULL };
    if data.is_none() && !with_errors {
        return padded(part(&object, "fitted"), &omitted);
    }
    let [x, divisors, y, weights, trust] =
        ["x", "divisor", "y", "weights", "robust"].map(|name| doubles(&part(&object, name)));
    let (divisors, weights) = (divisors?, weights?);
    let sample = Sample::new(&x?, &divisors, y?, products(&weights, &trust?), &part(&object, "pars"))?;
    let (cells, shape) = cases(cx, &object, data.unwrap_or(part(&object, "x")), na_action)?;
    let ranges = [0, 1, 2, 3]
        .map(|axis| if sample.cell.is_some() { extent(&sample.points, axis) } else { [f64::MIN, f64::MAX] });
    let is_inside = |point: &Point| point.iter().zip(ranges).all(|(x, [low, high])| (low..=high).contains(x));
    let all = points_of(&cells, &divisors);
    let inside = Vec::from_iter(all.iter().copied().filter(is_inside));
    let spread_out = |values: Vec<f64>| {
        let mut values = values.into_iter();
        let mut each = Value::from_iter(
            all.iter().map(|point| if is_inside(point) { values.next() } else { None }.unwrap_or(NA_REAL)),
        );
        shape.iter().try_for_each(|(name, value)| each.set_attribute(name, value.clone()))?;
        padded(each, &omitted)
    };
    let surface = Surface::new(cx, &sample, &inside)?;
    if !with_errors {
        return spread_out(surface.heights());
    }
    let [scale, one, two] = ["s", "one.delta", "two.delta"].map(|name| part(&object, name).first::<f64>());
    let (scale, df) = (scale?, one?.powi(2) / two?);
    let plain = Sample { weights: weights.clone(), ..sample.clone() };
    let errors = surface.refitted(cx, &plain)?.variances(cx, &weights)?.iter().map(|own| scale * own.sqrt()).collect();
    Ok(Value::record([
        ("fit", spread_out(surface.heights())?),
        ("se.fit", spread_out(errors)?),
        ("residual.scale", scale.into()),
        ("df", df.into()),
    ]))
}

/// A `loess` curve of `y` on `x`, at so many even steps.
#[builtin("loess.smooth(x, y, span = 2/3, degree = 1, family = c('symmetric', 'gaussian'), evaluation = 50, ...)")]
fn smooth(
    cx: &mut Context,
    x: Value,
    y: Value,
    span: Option<Numeric<f64>>,
    degree: Value,
    family: Option<Value>,
    count: Value,
    dots: Dots,
) -> Result<Value> {
    let data = Value::record([("x", doubles(&x)?.into()), ("y", doubles(&y)?.into())]);
    let given = [
        ("formula", Value::from("y ~ x")),
        ("data", data),
        ("span", span.map_or(2.0 / 3.0, |span| span.0).into()),
        ("degree", degree),
        ("family", choice(family, &["symmetric", "gaussian"])?.into()),
    ];
    let fit =
        cx.call_base("loess", given.map(|(name, value)| Argument::named(name, value)).into_iter().chain(dots.0))?;
    let [low, high] = extent(&points_of(&doubles(&part(&fit, "x"))?, &[1.0]), 0);
    let places = evenly_spaced(cx, low, high, count)?;
    Ok(Value::record([("x", places.clone()), ("y", predict(cx, fit, Some(places), false, None, SpareDots)?)]))
}

fn describe(cx: &mut Context, x: &Value, digits: Option<Value>) -> Result<()> {
    let digits = digits.map_or_else(|| fewer_digits(cx, None, 3, 3), Ok)?;
    let kind = if part(&part(x, "pars"), "family").first::<Str>()? == *"gaussian" {
        "Standard Error"
    } else {
        "Scale Estimate"
    };
    let parameters = formatted(cx, round_to(part(x, "enp").first()?, 2.0).into(), None)?;
    let scale = cx.call_base("signif", [part(x, "s"), digits]).and_then(|scale| formatted(cx, scale, None))?;
    cx.output("Call:\n")?;
    cx.call_base("dput", [part(x, "call").into(), Argument::named("control", Value::NULL)])?;
    cx.output(&format!("\nNumber of Observations: {} \n", part(x, "n").first::<Str>()?))?;
    cx.output(&format!("Equivalent Number of Parameters: {parameters} \nResidual {kind}: {scale} \n"))
}

/// Prints how many parameters a `loess` fit is worth, and its residual standard error.
#[builtin("print.loess(x, digits = max(3, getOption('digits') - 3), ...)", invisible)]
fn print(cx: &mut Context, x: Value, digits: Option<Value>, _: SpareDots) -> Result<Value> {
    describe(cx, &x, digits).map(|()| x)
}

/// Makes a `loess` fit print its settings too.
#[builtin("summary.loess(object, ...)")]
fn summary(object: Value, _: SpareDots) -> Result<Value> {
    object.with_class(&["summary.loess"])
}

/// Prints a `loess` fit and its settings.
#[builtin("print.summary.loess(x, digits = max(3, getOption('digits') - 3), ...)", invisible)]
fn print_summary(cx: &mut Context, x: Value, digits: Option<Value>, _: SpareDots) -> Result<Value> {
    describe(cx, &x, digits)?;
    let trace = round_to(part(&x, "trace.hat").first()?, 2.0);
    cx.output(&format!("Trace of smoother matrix: {trace}  (exact)\n\nControl settings:"))?;
    let setting = |name| part(&part(&x, "pars"), name);
    let is = |name, text: &str| setting(name).as_string().is_some_and(|own| own == text);
    for (is_shown, title, name) in [
        (true, "\n  span     : ", "span"),
        (true, "\n  degree   : ", "degree"),
        (true, "\n  family   : ", "family"),
        (is("family", "symmetric"), "\t    iterations =", "iterations"),
        (true, "\n  surface  : ", "surface"),
        (is("surface", "interpolate"), "\t  cell =", "cell"),
        (true, "\n  normalize: ", "normalize"),
        (true, "\n parametric: ", "parametric"),
        (true, "\ndrop.square: ", "drop.square"),
    ] {
        let end = matches!(name, "span" | "degree").then(|| Value::from(""));
        if is_shown {
            cx.call_base("cat", [title.into(), setting(name)].into_iter().chain(end))?;
        }
    }
    cx.output(" \n").map(|()| x.clone())
}
