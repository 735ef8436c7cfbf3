//! Rank tests of treatments within blocks: Friedman's and Quade's.

use super::samples::{Data, Ranks, Reading, Source, ordinal};
use super::{Law, Test};
use crate::format::text;
use crate::library::base::special::log_gamma;
use crate::library::prelude::*;
use crate::library::stats::sample::{has_missing, numbers};

builtins![friedman, quade];

/// The data of a test: a matrix with a row for each block, a vector with its groups and blocks, or a formula
/// `y ~ groups | blocks` with its data.
struct Design {
    y: Option<Data>,
    groups: Option<Data>,
    blocks: Option<Data>,
    formula: Option<Data>,
    data: Option<Value>,
    subset: Option<Lazy>,
    na_action: Option<Value>,
}

/// The blocks in which nothing is missing, each with one observation of every treatment.
struct Blocks {
    rows: Vec<Vec<f64>>,
    treatments: usize,
    name: String,
}

/// `y ~ groups | blocks` as `y ~ groups + blocks`.
fn as_sum(formula: &Value) -> Result<Value> {
    if let Some([response, right]) = formula.as_call().map(|call| &call.arguments[..])
        && let Some(right) = right.value.as_call().filter(|right| right.name().is_some_and(|name| name == "|"))
    {
        let sum = Value::call("+", right.arguments.iter().map(|side| side.value.clone()));
        return Value::call("~", [response.value.clone(), sum]).with_attributes(formula.attributes().into_owned());
    }
    bail!("incorrect specification for 'formula'")
}

/// The matrix of observations, by block and treatment.
fn tabulated(cx: &mut Context, [y, groups, blocks]: [Value; 3]) -> Result<Value> {
    let cells = Value::list(vec![cx.call_base("factor", [blocks])?, cx.call_base("factor", [groups])?]);
    let counts = cx.call_base("tapply", [y.clone(), cells.clone(), "length".into()])?;
    if counts.cast::<i32>(cx)?.iter().any(|&count| count != 1) {
        bail!("not an unreplicated complete block design");
    }
    let y = y.coerce_bare(Type::Double, cx)?;
    cx.call_base("tapply", [y, cells, "sum".into()])
}

impl Design {
    fn read(self, cx: &mut Context, reading: Reading) -> Result<Blocks> {
        let Design { y, groups, blocks, formula, data, subset, na_action } = self;
        let y = y.or(formula).ok_or_else(|| Error::missing_argument("y"))?;
        let (matrix, name) = match (groups, blocks) {
            _ if y.value.matrix_dim().is_some() => (y.value, y.name),
            (second, _) if y.value.inherits("formula") => {
                let source = Source { data: data.or(second.map(|second| second.value)), subset, na_action };
                let frame = source.variables(cx, &as_sum(&y.value)?)?;
                let Ok(columns) = <[Value; 3]>::try_from(frame.columns) else {
                    bail!("incorrect specification for 'formula'")
                };
                (tabulated(cx, columns)?, text::join(&frame.names, " and "))
            }
            (Some(groups), Some(blocks)) => {
                let name = format!("{}, {}", y.name, groups.and(Some(&blocks)));
                (tabulated(cx, [y.value, groups.value, blocks.value])?, name)
            }
            _ => return Err(Error::missing_argument("groups")),
        };
        let ((count, treatments), cells) = (matrix.matrix_dim().unwrap_or_default(), reading(cx, &matrix)?);
        let rows = (0..count).map(|row| Vec::from_iter(cells.iter().skip(row).step_by(count).copied()));
        let rows = Vec::from_iter(rows.filter(|row| !has_missing(row)));
        if rows.len() < 2 || treatments < 2 {
            bail!("need at least two complete blocks and two treatments");
        }
        Ok(Blocks { rows, treatments, name })
    }
}

impl Blocks {
    /// Of the ranks within blocks, centred and then weighted by block: the sum of the squares of the treatments'
    /// totals, and the sum of all squares.
    fn squares(&self, weights: impl Iterator<Item = f64>) -> [f64; 2] {
        let (mut totals, mut squares) = (vec![0.0; self.treatments], 0.0);
        for (row, weight) in self.rows.iter().zip(weights) {
            for (total, rank) in totals.iter_mut().zip(Ranks::of(row.iter().copied()).ranks) {
                let excess = weight * (rank - (self.treatments as f64 + 1.0) / 2.0);
                (*total, squares) = (*total + excess, squares + excess * excess);
            }
        }
        [totals.iter().map(|total| total * total).sum(), squares]
    }
}

/// Friedman's test that treatments do not differ within blocks. `y` is a matrix with a row for each block, a vector
/// with its `groups` and `blocks`, or a formula `y ~ groups | blocks` with its `data`.
#[builtin("friedman.test(y, groups, blocks, ..., formula, data, subset, na.action)")]
fn friedman(
    cx: &mut Context,
    #[gathers(y, groups, blocks, formula, data, subset, na_action)] design: Design,
    _: SpareDots,
) -> Result<Value> {
    let blocks = design.read(cx, ordinal)?;
    let ([between, all], df) = (blocks.squares(std::iter::repeat(1.0)), blocks.treatments as f64 - 1.0);
    Test::chi_squared(cx, "Friedman chi-squared", df * between / all, df.into())?
        .titled("Friedman rank sum test", blocks.name)
        .finish()
}

/// Quade's form of `friedman.test`, in which a block counts for more the wider its range.
#[builtin("quade.test(y, groups, blocks, ..., formula, data, subset, na.action)")]
fn quade(
    cx: &mut Context,
    #[gathers(y, groups, blocks, formula, data, subset, na_action)] design: Design,
    _: SpareDots,
) -> Result<Value> {
    let blocks = design.read(cx, numbers)?;
    let range =
        |row: &Vec<f64>| row.iter().copied().fold(row[0], f64::max) - row.iter().copied().fold(row[0], f64::min);
    let [between, all] = blocks.squares(Ranks::of(blocks.rows.iter().map(range)).ranks.into_iter());
    let (count, k) = (blocks.rows.len() as f64, blocks.treatments as f64);
    let test = if between / count == all {
        // All blocks agree, and the chance of that is known exactly.
        Test::of("Quade F", f64::NAN)
            .named("parameter", [("num df", Logical::NA), ("denom df", Logical::NA)])
            .with("p.value", (log_gamma(k + 1.0) * (1.0 - count)).exp())
    } else {
        let (f, df) = ((count - 1.0) * between / (count * all - between), [k - 1.0, (count - 1.0) * (k - 1.0)]);
        Test::of("Quade F", f)
            .named("parameter", [("num df", df[0]), ("denom df", df[1])])
            .with("p.value", Law("f", df).above(cx, f)?)
    };
    test.titled("Quade test", blocks.name).finish()
}
