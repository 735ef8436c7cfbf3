//! Contrasts among repeated measures, and whether their covariance is a multiple of the identity.

use vecr_linalg::Qr;

use super::report::{code_text, formatted};
use super::responses::as_error_products;
use super::{distribution, doubles, part};
use crate::library::base::algebra::identity;
use crate::library::base::algebra::qr::TOLERANCE;
use crate::library::base::arrays::{Axis, as_matrix};
use crate::library::prelude::*;
use crate::value::index;

builtins![mauchly];

pub fn square(cells: Vec<f64>) -> Result<Value> {
    let order = cells.len().isqrt();
    Value::from(cells).with_dim(&[order; 2])
}

/// The arguments `Sigma`, `T`, `M`, `X` and `idata`.
pub struct Choice {
    pub covariance: Option<Value>,
    pub rows: Option<Value>,
    pub outer: Option<Value>,
    pub inner: Option<Value>,
    pub data: Option<Value>,
}

/// By default, the responses as they are.
#[derive(Default)]
pub struct Contrasts {
    /// With a column for each response.
    matrix: Option<Value>,
    /// The covariance that they should have, but for a factor.
    expected: Value,
    /// Lines that say which they are.
    pub notes: Vec<String>,
}

/// A formula, or each column of a matrix, as a line under `title`.
fn described(cx: &mut Context, title: &str, given: &Value) -> Result<Vec<String>> {
    let lines = if given.inherits("formula") {
        vec![code_text(given, "")?]
    } else {
        let texts = formatted(cx, &doubles(given)?, cx.notation().digits);
        texts.chunks(Axis::of(given, 0).extent.max(1)).map(|line| line.join(" ")).collect()
    };
    Ok([vec![format!("\n{title}")], lines].concat())
}

/// The matrix that projects on the columns of a matrix, or on those of a formula in `data`.
fn projector(cx: &mut Context, span: Value, data: &Value, count: usize) -> Result<Value> {
    let span = if span.inherits("formula") { cx.call_base("model.matrix", [span, data.clone()])? } else { span };
    if span.is_empty() {
        return square(vec![0.0; count * count]);
    }
    let qr = cx.call_base("qr", [span])?;
    cx.call_base("qr.fitted", [qr, square(identity(count, count)?)?])
}

/// The rows of a projector that depend on none before them.
fn independent_rows(projector: &Value, count: usize) -> Result<Value> {
    // It is symmetric, so its columns stand for its rows. One of rounding errors alone must not count.
    let mut cells = Vec::from_iter(doubles(projector)?.into_iter().map(|x| if x.abs() < TOLERANCE { 0.0 } else { x }));
    let qr = Qr::new(&mut cells, [count; 2], TOLERANCE);
    let kept = qr.pivots[..qr.rank].iter().map(|&at| at as i32 + 1).collect();
    index::subset(projector, &[kept, Value::MISSING], false)
}

impl Contrasts {
    /// Among `count` responses.
    pub fn new(cx: &mut Context, count: usize, choice: Choice) -> Result<Contrasts> {
        let (Choice { covariance, rows, outer, inner, data }, mut notes) = (choice, Vec::new());
        let matrix = if let Some(rows) = rows {
            let columns = cx.call_base("t", [rows.clone()])?;
            notes = described(cx, "Contrast matrix", &columns)?;
            as_matrix(cx, rows)?.0
        } else {
            let ordinals = Argument::named("index", Value::range(1, 1, count));
            let data = data.map_or_else(|| cx.call_base("data.frame", [ordinals]), Ok)?;
            let mut projectors = [square(vec![0.0; count * count])?, square(identity(count, count)?)?];
            let spans = [("Contrasts orthogonal to", inner), ("Contrasts spanned by", outer)];
            for (own, (title, span)) in projectors.iter_mut().zip(spans) {
                let Some(span) = span else { continue };
                notes.extend(described(cx, title, &span)?.into_iter().chain([String::new()]));
                *own = projector(cx, span, &data, count)?;
            }
            projectors.reverse();
            independent_rows(&cx.call_base("-", projectors)?, count)?
        };
        if matrix.is_empty() {
            bail!("there are no contrasts to test");
        }
        let mut contrasts = Contrasts { matrix: Some(matrix), expected: Value::NULL, notes };
        let covariance = covariance.as_ref().map_or_else(|| identity(count, count), doubles)?;
        contrasts.expected = square(contrasts.applied(cx, covariance)?)?;
        Ok(contrasts)
    }

    /// From products of the responses to products of the contrasts.
    pub fn applied(&self, cx: &mut Context, products: Vec<f64>) -> Result<Vec<f64>> {
        let Some(matrix) = &self.matrix else { return Ok(products) };
        let half = cx.call_base("%*%", [matrix.clone(), square(products)?])?;
        doubles(&cx.call_base("tcrossprod", [half, matrix.clone()])?)
    }

    /// That of some products of the contrasts, relative to the covariance that they should have.
    pub fn spread(&self, cx: &mut Context, products: &[f64]) -> Result<Spread> {
        let relative = cx.call_base("solve", [self.expected.clone(), square(products.to_vec())?])?;
        let (cells, order) = (doubles(&relative)?, products.len().isqrt());
        let mirrored = |at: usize| cells[at % order * order + at / order];
        Ok(Spread {
            order: order as f64,
            total: cells.iter().step_by(order + 1).sum(),
            squares: cells.iter().enumerate().map(|(at, cell)| cell * mirrored(at)).sum(),
            log_product: part(&cx.call_base("determinant", [relative])?, "modulus").first()?,
        })
    }
}

/// The number of a matrix's eigenvalues, their sum, the sum of their squares and the logarithm of their product.
pub struct Spread {
    order: f64,
    pub total: f64,
    squares: f64,
    log_product: f64,
}

impl Spread {
    /// The factors for degrees of freedom of Greenhouse and Geisser, and of Huynh and Feldt.
    pub fn epsilons(&self, df: f64) -> [f64; 2] {
        let effective = self.total * self.total / self.squares;
        [effective, ((df + 1.0) * effective - 2.0) / (df - effective)].map(|count| count / self.order)
    }
}

/// Mauchly's test of whether the errors of several responses have a covariance that is a multiple of `Sigma`. The other
/// arguments choose contrasts among them, as in `anova.mlm`.
#[builtin("mauchly.test(object, Sigma, T, M, X, idata, ...)", generic)]
fn mauchly(
    cx: &mut Context,
    object: Value,
    covariance: Option<Value>,
    rows: Option<Value>,
    outer: Option<Value>,
    inner: Option<Value>,
    data: Option<Value>,
    _: SpareDots,
) -> Result<Value> {
    let errors = as_error_products(cx, object)?;
    let (products, df) = (doubles(&part(&errors, "SSD"))?, part(&errors, "df").first::<f64>()?);
    let count = products.len().isqrt();
    let contrasts = Contrasts::new(cx, count, Choice { covariance, rows, outer, inner, data })?;
    let products = contrasts.applied(cx, products)?;
    let Spread { order, total, log_product, .. } = contrasts.spread(cx, &products)?;
    let log_statistic = log_product - order * (total / order).ln();

    // Two terms of Box's series for the distribution of the statistic.
    let scale = df - (2.0 * order * order + order + 2.0) / (6.0 * order);
    let polynomial = 2.0 * order.powi(3) + 6.0 * order * order + 3.0 * count as f64 + 2.0;
    let weight = (order + 2.0) * (order - 1.0) * (order - 2.0) * polynomial / (288.0 * (order * scale).powi(2));
    let free = order * (order + 1.0) / 2.0 - 1.0;
    let tails = distribution(
        cx,
        "pchisq",
        [(-scale * log_statistic).into(), vec![free, free + 4.0].into(), Value::MISSING, false.into()],
    )?;
    Value::record([
        ("statistic", Value::from(log_statistic.exp()).with_names(Some([Str::new("W")]))),
        ("p.value", (tails[0] + weight * (tails[1] - tails[0])).into()),
        ("method", Value::strings(["Mauchly's test of sphericity".to_string()].into_iter().chain(contrasts.notes))),
        ("data.name", format!("SSD matrix from {}", code_text(&part(&errors, "call"), "")?).into()),
    ])
    .with_class(&["htest"])
}
