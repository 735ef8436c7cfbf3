//! Covariance and correlation, of vectors and of the columns of matrices.

use std::borrow::Cow;

use super::concordance::concordance;
use super::sample::{has_missing, is_time, mean, sum_pairs, unframed};
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::value::DIMNAMES;

/// Which observations count when some are missing: R's `use`.
#[derive(Clone, Copy, PartialEq)]
pub enum Missing {
    Spreads,
    Refused,
    RowsDropped { may_be_all: bool },
    PairsDropped,
}

impl Missing {
    pub fn named(name: &Value) -> Result<Missing> {
        let choices = [
            ("everything", Missing::Spreads),
            ("all.obs", Missing::Refused),
            ("complete.obs", Missing::RowsDropped { may_be_all: false }),
            ("na.or.complete", Missing::RowsDropped { may_be_all: true }),
            ("pairwise.complete.obs", Missing::PairsDropped),
        ];
        crate::library::choice::choose(name, &choices).map_err(|_| Error::invalid("use"))
    }
}

#[derive(Clone, Copy)]
pub struct Measure {
    pub method: &'static str,
    pub is_correlation: bool,
}

/// One variable, with what all its pairings share.
struct Column<'a> {
    values: Cow<'a, [f64]>,
    mean: f64,
    /// Its product with itself.
    spread: f64,
}

impl Measure {
    /// `None` if it has no covariance with anything.
    fn column<'a>(self, cx: &mut Context, mut values: Cow<'a, [f64]>) -> Result<Option<Column<'a>>> {
        if values.len() < 2 || has_missing(&values) {
            return Ok(None);
        } else if self.method == "spearman" {
            values = cx.call_base("rank", [Value::from(values.into_owned())])?.cast(cx)?.into_owned().into();
        }
        let mut column = Column { mean: mean(&values), values, spread: 0.0 };
        if self.is_correlation {
            column.spread = self.product(cx, &column, &column)?;
        }
        Ok(Some(column))
    }

    fn product(self, cx: &mut Context, x: &Column, y: &Column) -> Result<f64> {
        let (xs, ys) = (&*x.values, &*y.values);
        cx.poll()?;
        if self.method != "kendall" {
            let (x_mean, y_mean) = (x.mean, y.mean);
            return Ok(sum_pairs(xs, ys, &|x, y| (x - x_mean) * (y - y_mean)) / (xs.len() - 1) as f64);
        }
        concordance(xs, ys)
    }

    /// The products of each of the first columns with each of the second, if one matrix product is the quicker way.
    fn all_products(self, cx: &mut Context, sides: [&[Option<Column>]; 2]) -> Result<Option<Vec<f64>>> {
        const MANY: usize = 24;
        let Some(rows) = sides[0].iter().flatten().next().map(|column| column.values.len()) else { return Ok(None) };
        if self.method == "kendall" || sides.iter().any(|side| side.len() < MANY) {
            return Ok(None);
        }
        let centred = |side: &[Option<Column>]| {
            let mut cells = allocate(side.len() * rows)?;
            for column in side {
                match column {
                    Some(column) => cells.extend(column.values.iter().map(|x| x - column.mean)),
                    None => cells.resize(cells.len() + rows, 0.0),
                }
            }
            Value::from(cells).with_dim(&[rows, side.len()])
        };
        let distinct = &sides[..if std::ptr::eq(sides[0], sides[1]) { 1 } else { 2 }];
        let sums = cx.call_base("crossprod", distinct.iter().map(|side| centred(side)).collect::<Result<Vec<_>>>()?)?;
        Ok(Some(sums.cast::<f64>(cx)?.iter().map(|sum| sum / (rows - 1) as f64).collect()))
    }

    /// `known` is their product, if that has been found.
    fn of_pair(
        self,
        cx: &mut Context,
        pair: [&Option<Column>; 2],
        known: Option<f64>,
        met_constant: &mut bool,
    ) -> Result<f64> {
        let [Some(x), Some(y)] = pair else { return Ok(NA_REAL) };
        let product = known.map_or_else(|| self.product(cx, x, y), Ok)?;
        if !self.is_correlation {
            return Ok(product);
        } else if x.spread == 0.0 || y.spread == 0.0 {
            *met_constant = true;
            return Ok(NA_REAL);
        }
        // One root where it is safe, so that a perfect correlation is exactly one.
        let both = x.spread * y.spread;
        Ok((product / if both.is_normal() { both.sqrt() } else { x.spread.sqrt() * y.spread.sqrt() }).clamp(-1.0, 1.0))
    }

    /// The measure between each column of `x` and each of `y`, which is `x` again if absent.
    pub fn between(self, cx: &mut Context, x: Value, y: Option<Value>, missing: Missing) -> Result<Value> {
        let (x, is_symmetric) = (unframed(cx, x)?, y.is_none());
        let y = y.map_or_else(|| Ok(x.clone()), |y| unframed(cx, y))?;
        let [(rows, x_count), (y_rows, y_count)] = [&x, &y].map(|x| x.matrix_dim().unwrap_or((x.len(), 1)));
        match [(&x, 'x'), (&y, 'y')].into_iter().find(|(x, _)| !x.type_of().is_real() || x.is_factor()) {
            Some((_, name)) => bail!("'{name}' must be numeric"),
            None if rows != y_rows => bail!("incompatible dimensions"),
            None => {}
        }
        let (xs, ys) = (x.cast::<f64>(cx)?, y.cast::<f64>(cx)?);
        let y_start = if is_symmetric { 0 } else { x_count };
        let sides = [(&xs, x_count), (&ys, if is_symmetric { 0 } else { y_count })];
        let raw = sides.iter().flat_map(|&(xs, count)| (0..count).map(move |at| &xs[at * rows..][..rows]));
        let raw: Vec<&[f64]> = raw.collect();
        let is_complete = !raw.iter().any(|column| has_missing(column));
        let kept = match missing {
            Missing::Refused if !is_complete => bail!("missing observations in cov/cor"),
            Missing::RowsDropped { .. } if !is_complete => complete_rows(&raw),
            _ => raw.iter().map(|&column| column.into()).collect(),
        };
        if missing == (Missing::RowsDropped { may_be_all: false }) && kept.iter().all(|column| column.is_empty()) {
            bail!("no complete element pairs");
        }
        let columns = self.columns(cx, kept)?;
        let products = self.all_products(cx, [&columns[..x_count], &columns[y_start..]])?;

        let (mut cells, mut met_constant) = (allocate(x_count.saturating_mul(y_count))?, false);
        for (j, i) in (0..y_count).flat_map(|j| (0..x_count).map(move |i| (j, i))) {
            let pair = [&columns[i], &columns[y_start + j]];
            cells.push(if is_symmetric && i < j {
                cells[i * x_count + j]
            } else if missing == Missing::PairsDropped && pair.iter().any(|column| column.is_none()) {
                let pair = self.columns(cx, complete_rows(&[raw[i], raw[y_start + j]]))?;
                self.of_pair(cx, [&pair[0], &pair[1]], None, &mut met_constant)?
            } else if is_symmetric && i == j && self.is_correlation && rows > 1 && missing != Missing::PairsDropped {
                1.0
            } else {
                self.of_pair(cx, pair, products.as_ref().map(|products| products[cells.len()]), &mut met_constant)?
            });
        }
        if met_constant {
            cx.warn("the standard deviation is zero")?;
        }
        if x.matrix_dim().or(y.matrix_dim()).is_none() {
            return Ok(cells.into());
        }
        let names = [&x, &y].map(|x| x.dimnames(1).map_or(Value::NULL, |names| names.to_vec().into()));
        let dimnames = if names.iter().all(Value::is_null) { Value::NULL } else { Value::list(names.into()) };
        Value::from(cells).with_dim(&[x_count, y_count])?.with_attribute(DIMNAMES, dimnames)
    }

    fn columns<'a>(self, cx: &mut Context, columns: Vec<Cow<'a, [f64]>>) -> Result<Vec<Option<Column<'a>>>> {
        columns.into_iter().map(|values| self.column(cx, values)).collect()
    }
}

/// The columns, without the rows in which any is missing.
fn complete_rows(columns: &[&[f64]]) -> Vec<Cow<'static, [f64]>> {
    let rows = 0..columns.first().map_or(0, |column| column.len());
    let rows: Vec<_> = rows.filter(|&row| !columns.iter().any(|column| column[row].is_nan())).collect();
    columns.iter().map(|column| rows.iter().map(|&row| column[row]).collect()).collect()
}

fn measured(
    cx: &mut Context,
    x: Value,
    y: Option<Value>,
    options: (Value, Option<Value>),
    is_correlation: bool,
) -> Result<Value> {
    let (missing, method) = (Missing::named(&options.0)?, choice(options.1, &["pearson", "kendall", "spearman"])?);
    if y.is_none() && x.matrix_dim().is_none() && !x.inherits("data.frame") {
        bail!("supply both 'x' and 'y' or a matrix-like 'x'");
    } else if is_time(&x) || y.as_ref().is_some_and(is_time) {
        bail!("'x' and 'y' must be numeric");
    }
    Measure { method, is_correlation }.between(cx, x, y, missing)
}

/// The covariance of two vectors, or of each column of `x` with each of `y` or of `x` itself. With missing values,
/// `use = "complete.obs"` drops their rows, and `"pairwise.complete.obs"` does so for each pair of columns.
#[builtin("cov(x, y = NULL, use = 'everything', method = c('pearson', 'kendall', 'spearman'))")]
fn cov(
    cx: &mut Context,
    x: Value,
    First(y): First<Option<Value>>,
    missing: Value,
    method: Option<Value>,
) -> Result<Value> {
    measured(cx, x, y, (missing, method), false)
}

/// The correlation, from -1 to 1, of what `cov` takes. Kendall's and Spearman's depend only on ranks.
///
/// ```r
/// cor(1:4, c(1, 4, 9, 16), method = "spearman")
/// #> [1] 1
/// ```
#[builtin("cor(x, y = NULL, use = 'everything', method = c('pearson', 'kendall', 'spearman'))")]
fn cor(
    cx: &mut Context,
    x: Value,
    First(y): First<Option<Value>>,
    missing: Value,
    method: Option<Value>,
) -> Result<Value> {
    measured(cx, x, y, (missing, method), true)
}

/// The correlation matrix that goes with a covariance matrix.
#[builtin("cov2cor(V)")]
fn cov2cor(cx: &mut Context, mut matrix: Value) -> Result<Value> {
    let Some((size, _)) = matrix.matrix_dim().filter(|(rows, columns)| rows == columns && matrix.type_of().is_real())
    else {
        bail!("'V' is not a square numeric matrix")
    };
    let cells = matrix.elements_mut::<f64>()?;
    let scales: Vec<_> = cells.iter().step_by(size + 1).map(|variance| (1.0 / variance).sqrt()).collect();
    for (at, cell) in cells.iter_mut().enumerate() {
        *cell = if at % (size + 1) == 0 { 1.0 } else { scales[at % size] * *cell * scales[at / size] };
    }
    if !scales.iter().all(|scale| scale.is_finite()) {
        cx.warn("diag(V) had non-positive or NA entries; the non-finite result may be dubious")?;
    }
    Ok(matrix)
}

builtins![cov, cor, cov2cor];
