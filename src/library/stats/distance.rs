//! Distances between the rows of a matrix.

use super::results::matched_call;
use super::sample::sum_pairs;
use crate::eval::FromArgument;
use crate::library::choice::choose;
use crate::library::prelude::*;
use crate::value::{DIMNAMES, filled};

/// A distance between two points that miss no coordinate. `stretch` makes up for any that were left out.
type Metric = fn(&[f64], &[f64], f64, f64) -> f64;

const METRICS: [(&str, Metric); 6] = [
    ("euclidean", |a, b, stretch, _| (stretch * sum_pairs(a, b, &|a, b| (a - b) * (a - b))).sqrt()),
    ("maximum", |a, b, _, _| a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)),
    ("manhattan", |a, b, stretch, _| stretch * sum_pairs(a, b, &|a, b| (a - b).abs())),
    ("canberra", |a, b, stretch, _| {
        // `min` turns the NaN of an infinite coordinate into its limit.
        let terms = sum_pairs(a, b, &|a, b| if a == b { 0.0 } else { ((a - b).abs() / (a.abs() + b.abs())).min(1.0) });
        Some(either_on(a, b)).filter(|&on| on > 0.0).map_or(NA_REAL, |on| terms * stretch * (a.len() as f64 / on))
    }),
    ("binary", |a, b, _, _| sum_pairs(a, b, &|a, b| f64::from((a == 0.0) != (b == 0.0))) / either_on(a, b).max(1.0)),
    ("minkowski", |a, b, stretch, p| (stretch * sum_pairs(a, b, &|a, b| (a - b).abs().powf(p))).powf(1.0 / p)),
];

/// The distances from the row `first` of a matrix to all later rows. A column at a time vectorises, and adds in
/// GNU R's order. `out` starts as zeros.
fn euclidean(cells: &[f64], rows: usize, first: usize, out: &mut [f64]) {
    for column in cells.chunks_exact(rows) {
        let own = column[first];
        out.iter_mut().zip(&column[first + 1..]).for_each(|(sum, other)| *sum += (own - other) * (own - other));
    }
    out.iter_mut().for_each(|sum| *sum = sum.sqrt());
}

fn either_on(a: &[f64], b: &[f64]) -> f64 {
    sum_pairs(a, b, &|a, b| f64::from(a != 0.0 || b != 0.0))
}

/// The distances between the rows of `x`, as the lower triangle of their matrix. The method is `"euclidean"`,
/// `"maximum"`, `"manhattan"`, `"canberra"`, `"binary"`, or `"minkowski"` with power `p`.
///
/// ```r
/// c(dist(rbind(c(0, 0), c(3, 4))))
/// #> [1] 5
/// ```
#[builtin("dist(x, method = 'euclidean', diag = FALSE, upper = FALSE, p = 2)")]
fn dist(cx: &mut Context, x: Value, method: Value, diag: Value, upper: Value, p: Value) -> Result<Value> {
    let (name, metric) =
        choose(&method, &METRICS.map(|entry| (entry.0, entry))).map_err(|_| Error::new("invalid distance method"))?;
    let p = if p.type_of().is_atomic() { p.first_or_warn(cx)? } else { NA_REAL };
    if name == "minkowski" && (p <= 0.0 || !p.is_finite()) {
        bail!("distance(): invalid p");
    } else if x.is_null() {
        return Err(Error::invalid("x"));
    }
    let x = if x.is_object() { cx.call_base("as.matrix", [x])? } else { x };
    let ((count, width), mut cells) = (x.matrix_dim().unwrap_or((x.len(), 1)), x.cast::<f64>(cx)?);
    if name == "binary" && count > 1 && cells.iter().any(|cell| cell.is_infinite()) {
        cx.warn("treating non-finite values as NA")?;
        cells = cells.iter().map(|&cell| if cell.is_finite() { cell } else { NA_REAL }).collect();
    }
    let by_rows: Vec<_> = (0..count).flat_map(|row| cells.iter().skip(row).step_by(count).copied()).collect();
    let (row, is_complete) =
        (|at: usize| &by_rows[at * width..][..width], width > 0 && cells.iter().all(|x| x.is_finite()));
    let between = |a: &[f64], b: &[f64]| {
        if is_complete {
            return metric(a, b, 1.0, p);
        }
        let (a, b): (Vec<f64>, Vec<f64>) = a.iter().zip(b).filter(|(a, b)| !(*a - *b).is_nan()).unzip();
        if a.is_empty() { NA_REAL } else { metric(&a, &b, width as f64 / a.len() as f64, p) }
    };
    let mut distances = filled(0.0, count.saturating_mul(count.saturating_sub(1)) / 2)?;
    let (work, mut rest) = (distances.len().saturating_mul(10 + 3 * width), &mut distances[..]);
    let columns = (0..count).filter_map(|first| Some((first, rest.split_off_mut(..count - first - 1)?)));
    cx.engine.share(columns, work, |(first, out)| match name {
        "euclidean" if is_complete => euclidean(&cells, count, first, out),
        _ => (first + 1..).zip(out).for_each(|(second, distance)| *distance = between(row(first), row(second))),
    })?;
    let attributes = [
        ("Size", Value::count(count)),
        ("Labels", x.dimnames(0).or(x.names()).map_or(Value::NULL, |labels| labels.to_vec().into())),
        ("Diag", diag),
        ("Upper", upper),
        ("method", name.into()),
        ("p", if name == "minkowski" { p.into() } else { Value::NULL }),
        ("call", matched_call(cx, "dist", &BUILTIN_DIST[0])),
        ("class", "dist".into()),
    ];
    attributes.into_iter().try_fold(Value::from(distances), |x, (name, value)| x.with_attribute(name, value))
}

/// The full, symmetric matrix of distances.
#[builtin("as.matrix.dist(x, ...)")]
fn as_matrix_dist(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    let size = x.attribute("Size").unwrap_or_default().first::<f64>()? as usize;
    let mut cells = filled(0.0, size.saturating_mul(size))?;
    let pairs = (0..size).flat_map(|i| (i + 1..size).map(move |j| (i, j)));
    for ((i, j), &distance) in pairs.zip(x.cast::<f64>(cx)?.iter().cycle()) {
        (cells[i * size + j], cells[j * size + i]) = (distance, distance);
    }
    let labels = x.attribute("Labels").unwrap_or_else(|| Value::strings((1..=size).map(|at| at.to_string())));
    Value::from(cells).with_dim(&[size, size])?.with_attribute(DIMNAMES, Value::list(vec![labels; 2]))
}

/// The names of the objects, if they have any.
#[builtin("labels.dist(object, ...)")]
fn labels(object: Value, _: SpareDots) -> Result<Value> {
    Ok(object.attribute("Labels").into())
}

/// Shows the lower triangle of distances, and the diagonal and the upper triangle if asked.
#[builtin(
    "print.dist(x, diag = NULL, upper = NULL, digits = getOption('digits'), justify = 'none', right = TRUE, ...)",
    invisible
)]
fn print_dist(
    cx: &mut Context,
    x: Value,
    diag: Option<Value>,
    upper: Option<Value>,
    digits: Option<Value>,
    justify: Value,
    right: Value,
    dots: Dots,
) -> Result<Value> {
    if x.is_empty() {
        return cx.output("dist(0)\n").map(|()| x);
    }
    let mut flag = |given: Option<Value>, name| {
        given.or(x.attribute(name)).map_or(Ok(false), |flag| bool::from_value(cx, flag, name))
    };
    let (diag, upper) = (flag(diag, "Diag")?, flag(upper, "Upper")?);
    let matrix = as_matrix_dist(cx, x.clone(), SpareDots)?;
    let (size, digits) = (matrix.len().isqrt(), digits.map(|digits| Argument::named("digits", digits)));
    let mut texts =
        cx.call_base("format", [matrix.into(), Argument::named("justify", justify)].into_iter().chain(digits))?;
    for (at, text) in texts.elements_mut::<Str>()?.iter_mut().enumerate() {
        if (at % size == at / size && !diag) || (at % size < at / size && !upper) {
            *text = Str::EMPTY;
        }
    }
    if !diag && !upper {
        texts = crate::value::index::subset(&texts, &[(-1.0).into(), (-(size as f64)).into()], false)?;
    }
    let arguments = [texts.into(), Argument::named("quote", false), Argument::named("right", right)];
    cx.call_base("print", arguments.into_iter().chain(dots.0)).map(|_| x)
}

/// The lower triangle of the square matrix `m`, as distances.
#[builtin("as.dist(m, diag = FALSE, upper = FALSE)", generic)]
fn as_dist(cx: &mut Context, m: Value, diag: Option<Value>, upper: Option<Value>) -> Result<Value> {
    if m.inherits("dist") {
        let mut given = [("Diag", diag), ("Upper", upper)].into_iter().filter_map(|(name, flag)| Some((name, flag?)));
        return given.try_fold(m, |m, (name, flag)| m.with_attribute(name, flag));
    }
    let [diag, upper] = [diag, upper].map(|flag| flag.unwrap_or_else(|| false.into()));
    let m = cx.call_base("as.matrix", [m])?;
    let m = if m.type_of() == Type::Integer { m } else { m.coerce(Type::Double, cx)? };
    let (rows, columns) = m.matrix_dim().unwrap_or_default();
    if rows != columns {
        cx.warn("non-square matrix")?;
    }
    let below = cx.call_base("lower.tri", [m.clone()])?;
    let attributes = [
        ("Labels", m.dimnames(0).or(m.dimnames(1)).map_or(Value::NULL, |labels| labels.to_vec().into())),
        ("Size", Value::count(rows)),
        ("call", matched_call(cx, "as.dist.default", &BUILTIN_AS_DIST[0])),
        ("class", "dist".into()),
        ("Diag", diag),
        ("Upper", upper),
    ];
    let distances = crate::value::index::subset(&m, &[below], true)?;
    attributes.into_iter().try_fold(distances, |x, (name, value)| x.with_attribute(name, value))
}

/// The squared distance of each row of `x` from `center`, in units of the covariance matrix `cov`, or of its
/// inverse if `inverted`.
///
/// ```r
/// mahalanobis(c(2, 3), c(0, 0), diag(c(4, 1)))
/// #> [1] 10
/// ```
#[builtin("mahalanobis(x, center, cov, inverted = FALSE, ...)")]
fn mahalanobis(cx: &mut Context, x: Value, center: Value, cov: Value, inverted: bool, dots: Dots) -> Result<Value> {
    let is_point = x.attributes().iter().all(|(name, _)| name == "names");
    let mut x = cx.call_base(if is_point { "t" } else { "as.matrix" }, [x])?;
    if center.type_of() != Type::Logical || center.len() != 1 || center.first::<Logical>()? != Logical::FALSE {
        x = cx.call_base("sweep", [x, 2.into(), center])?;
    }
    let precision = if inverted { cov } else { cx.call_base("solve", std::iter::once(cov.into()).chain(dots.0))? };
    let weighted = cx.call_base("%*%", [x.clone(), precision])?;
    let terms = cx.call_base("*", [weighted, x])?;
    cx.call_base("rowSums", [terms])
}

builtins![dist, as_matrix_dist, labels, print_dist, as_dist, mahalanobis];
