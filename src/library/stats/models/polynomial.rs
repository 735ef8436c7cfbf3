//! Orthogonal polynomials, by the three-term recurrence of Forsythe (1957).

use super::least_squares::{LeastSquares, sum_of_squares};
use super::{axis, doubles, part};
use crate::library::base::arrays::array;
use crate::library::base::unique::distinct;
use crate::library::prelude::*;
use crate::library::stats::sample::{has_missing, mean, sum_pairs};
use crate::value::{NAMES, check_room, filled, index};

/// The polynomials `p[k+1] = (x - centres[k]) p[k] - norms[k+1] / norms[k] p[k-1]`.
pub struct Basis {
    centres: Vec<f64>,
    /// One, and then the squared length of each polynomial from the constant on.
    norms: Vec<f64>,
}

impl Basis {
    /// The polynomials up to `degree` that are orthogonal on `xs`.
    pub fn fitted(xs: &[f64], degree: usize) -> Result<Basis> {
        let mut basis = Basis { centres: Vec::new(), norms: vec![1.0, xs.len() as f64] };
        let mut last_two = [filled(0.0, xs.len())?, filled(1.0, xs.len())?];
        for at in 0..degree {
            basis.centres.push(sum_pairs(xs, &last_two[1], &|x, p| x * p * p) / basis.norms[at + 1]);
            basis.advance(at, xs, &mut last_two);
            basis.norms.push(sum_pairs(&last_two[1], &last_two[1], &|p, q| p * q));
        }
        if !basis.norms.iter().all(|norm| norm.is_normal()) {
            bail!("'degree' must be less than number of unique points");
        }
        Ok(basis)
    }

    fn read(coefs: &Value, degree: usize) -> Result<Basis> {
        let (mut centres, norms) = (doubles(&part(coefs, "alpha"))?, doubles(&part(coefs, "norm2"))?);
        if centres.len() < degree || norms.len() < degree + 2 {
            return Err(Error::invalid("coefs"));
        }
        centres.truncate(degree);
        Ok(Basis { centres, norms })
    }

    fn advance(&self, at: usize, xs: &[f64], [previous, current]: &mut [Vec<f64>; 2]) {
        let (centre, ratio) = (self.centres[at], self.norms[at + 1] / self.norms[at]);
        for ((previous, current), x) in previous.iter_mut().zip(&*current).zip(xs) {
            *previous = (x - centre) * current - ratio * *previous;
        }
        std::mem::swap(previous, current);
    }

    /// A column for each polynomial but the constant, scaled to unit length on the points that it was fitted to.
    fn at(&self, xs: &[f64]) -> Result<Vec<f64>> {
        let mut cells = allocate(xs.len() * self.centres.len())?;
        let mut last_two = [filled(0.0, xs.len())?, filled(1.0, xs.len())?];
        for at in 0..self.centres.len() {
            self.advance(at, xs, &mut last_two);
            let length = self.norms[at + 2].sqrt();
            cells.extend(last_two[1].iter().map(|p| p / length));
        }
        Ok(cells)
    }

    /// Like `at`, for the points that it was fitted to. A few go by way of a QR decomposition, which is exact enough
    /// for them and leaves the rounding residues, such as `-7.850462e-17`, that decide how GNU R prints them.
    pub fn at_own_points(&self, xs: &[f64]) -> Result<Vec<f64>> {
        let (rows, count) = (xs.len(), self.centres.len() + 1);
        if rows > 100 || count > 12 {
            return self.at(xs);
        }
        let centre = mean(xs);
        let powers = (0..count as i32).flat_map(|power| xs.iter().map(move |x| (x - centre).powi(power)));
        let (fit, mut cells) = (LeastSquares::new(powers.collect(), rows, Vec::new())?, vec![0.0; rows * count]);
        if fit.qr.rank < count {
            return self.at(xs);
        }
        (0..count).map(|at| at * (rows + 1)).for_each(|at| cells[at] = fit.cells[at]);
        fit.reflections().apply(&mut cells, false);
        for column in cells.chunks_mut(rows) {
            let length = sum_of_squares(column).sqrt();
            column.iter_mut().for_each(|cell| *cell /= length);
        }
        Ok(cells.split_off(rows))
    }
}

/// Polynomials in `x` of each degree from one to `degree`: orthogonal ones, or if `raw` its powers.
///
/// The attribute `coefs` of the result, passed back as `coefs`, evaluates the same polynomials at other points.
///
/// ```r
/// round(poly(1:4, 2)[, 2], 2)
/// #> [1]  0.5 -0.5 -0.5  0.5
/// ```
#[builtin("poly(x, ..., degree = 1, coefs = NULL, raw = FALSE, simple = FALSE)")]
fn poly(
    cx: &mut Context,
    x: Value,
    dots: Dots,
    degree: f64,
    coefs: Option<Value>,
    raw: bool,
    simple: Result<bool>,
) -> Result<Value> {
    let degree = match (&dots[..], x.matrix_dim()) {
        ([], None | Some((_, 1))) => degree,
        ([only], None | Some((_, 1))) if only.value.len() == 1 => only.value.first()?,
        ([] | [_], Some((_, width))) if dots.values().all(|only| only.len() == 1) => {
            let column = |at: usize| index::subset(&x, &[Value::MISSING, Value::count(at + 1)], true);
            let columns = (0..width).map(|at| column(at)?.with_attribute(NAMES, Value::NULL)).collect::<Result<_>>()?;
            let degree = dots.values().next().map_or(Ok(degree), Value::first)?;
            return products(cx, columns, degree, coefs, raw);
        }
        _ => return products(cx, [x].into_iter().chain(dots.values().cloned()).collect(), degree, coefs, raw),
    };
    let is_given = coefs.is_some() && !raw;
    if x.dim().is_some_and(|dim| dim.len() > 2) && !is_given {
        bail!("polynomials need a vector or a matrix, not an array");
    } else if !(x.type_of().is_real() || x.is_null()) {
        bail!("polynomials need numbers, not values of type '{}'", x.type_of());
    }
    let (xs, degree) = (x.cast::<f64>(cx)?, degree.min(f64::from(i32::MAX)) as usize);
    if degree < 1 {
        bail!("'degree' must be at least 1");
    }
    let (cells, coefs) = match coefs {
        _ if raw => {
            let mut cells = allocate(xs.len().saturating_mul(degree))?;
            (1..=degree).for_each(|power| cells.extend(xs.iter().map(|x| x.powf(power as f64))));
            (cells, Value::NULL)
        }
        Some(coefs) => (Basis::read(&coefs, degree)?.at(&xs)?, coefs),
        None if has_missing(&xs) => bail!("missing values are not allowed in 'poly'"),
        None if degree >= distinct(cx, &x)?.len() => bail!("'degree' must be less than number of unique points"),
        None => {
            let basis = Basis::fitted(&xs, degree)?;
            (basis.at_own_points(&xs)?, Value::record([("alpha", basis.centres.into()), ("norm2", basis.norms.into())]))
        }
    };
    let names = x.names().filter(|_| !is_given && !x.inherits("table")).map(<[Str]>::to_vec);
    let degrees = Value::range(1, 1, degree);
    let matrix = array(cells, &[axis(xs.len(), &names.into()), axis(degree, &degrees.labels()?)])?;
    if simple? {
        return Ok(matrix);
    }
    matrix.with_attribute("coefs", coefs)?.with_attribute("degree", degrees)?.with_class(&["poly", "matrix"])
}

/// The products of a polynomial in each variable whose degrees add up to `degree` at most.
fn products(cx: &mut Context, variables: Vec<Value>, degree: f64, coefs: Option<Value>, raw: bool) -> Result<Value> {
    let rows = variables.first().map_or(0, Value::len);
    if coefs.as_ref().is_some_and(|each| {
        each.as_list()
            .is_none_or(|each| each.len() != variables.len() || each.iter().any(|own| own.as_list().is_none()))
    }) {
        bail!("'coefs' must be a list with an item for each variable");
    } else if let [only] = &variables[..] {
        let (only, coefs) = (cx.call_base("c", [only.clone()])?, coefs.map(|each| each.element(0)).transpose()?);
        return poly(cx, only, Dots::default(), degree, coefs, raw, Ok(false));
    } else if rows == 0 || variables.iter().any(|x| x.len() != rows) {
        bail!("arguments must have the same length");
    }
    let labels = Value::from(variables[0].names().filter(|_| raw).map(<[Str]>::to_vec));
    let (mut columns, mut learnt) = (vec![(Vec::<usize>::new(), filled(1.0, rows)?)], Vec::new());
    for (at, x) in variables.into_iter().enumerate() {
        let x = cx.call_base("c", [x])?;
        let own = poly(
            cx,
            x,
            Dots::default(),
            degree,
            coefs.as_ref().map(|all| all.element(at)).transpose()?,
            raw,
            Ok(false),
        )?;
        let (cells, earlier) = ([filled(1.0, rows)?, doubles(&own)?].concat(), std::mem::take(&mut columns));
        for (power, factor) in cells.chunks(rows).enumerate() {
            for (powers, column) in
                earlier.iter().filter(|(powers, _)| (powers.iter().sum::<usize>() + power) as f64 <= degree)
            {
                cx.poll()?;
                check_room::<f64>(columns.len().saturating_mul(rows))?;
                columns
                    .push(([&powers[..], &[power]].concat(), column.iter().zip(factor).map(|(a, b)| a * b).collect()));
            }
        }
        learnt.push(Value::from(own.attribute("coefs")));
    }
    let (powers, columns): (Vec<_>, Vec<_>) = columns.into_iter().skip(1).unzip();
    let names = Value::strings(powers.iter().map(|own| Vec::from_iter(own.iter().map(usize::to_string)).join(".")));
    // Each label is named by its place among all combinations of degrees.
    let place =
        |own: &Vec<usize>| own.iter().rev().fold(0.0, |place, &power| place * (degree.floor() + 1.0) + power as f64);
    let names = super::named(names, &Value::strings(powers.iter().map(|own| (place(own) + 1.0).to_string())))?;
    Value::from(columns.concat())
        .with_dim(&[rows, names.len()])?
        .with_attribute("dimnames", Value::list(vec![labels, names]))?
        .with_attribute("degree", Value::from_iter(powers.iter().map(|own| own.iter().sum::<usize>() as f64)))?
        .with_attribute("coefs", (!raw).then(|| Value::list(learnt)))?
        .with_class(&["poly", "matrix"])
}

/// Polynomials in several variables, up to a total `degree`.
#[builtin("polym(..., degree = 1, coefs = NULL, raw = FALSE)")]
fn polym(cx: &mut Context, dots: Dots, degree: f64, coefs: Option<Value>, raw: bool) -> Result<Value> {
    match &dots[..] {
        [only] if coefs.is_none() => poly(cx, only.value.clone(), Dots::default(), degree, coefs, raw, Ok(false)),
        _ => products(cx, dots.values().cloned().collect(), degree, coefs, raw),
    }
}

/// The polynomials that `poly` made, at other points.
#[builtin("predict.poly(object, newdata, ...)")]
fn predict_poly(cx: &mut Context, object: Value, points: Option<Value>, _: SpareDots) -> Result<Value> {
    let Some(points) = points else { return Ok(object) };
    let (degree, coefs) =
        (doubles(&object.attribute("degree").into())?.into_iter().fold(0.0, f64::max), object.attribute("coefs"));
    let raw = coefs.is_none();
    if points.matrix_dim().is_some_and(|(_, width)| width == 1) && !raw {
        bail!("new points for polynomials in one variable must be a vector");
    }
    let values = poly(cx, points, Dots::default(), degree, coefs, raw, Ok(true))?;
    values.clone().with_attributes(values.attributes().shape())
}

builtins![poly, polym, predict_poly];
