//! Chi-squared tests on tables of counts, and random tables with given margins.

use std::sync::LazyLock;

use super::Test;
use super::samples::Data;
use crate::eval::{Clause, FromArgument};
use crate::library::base::special::log_gamma;
use crate::library::prelude::*;
use crate::library::stats::random::{Stream, with_stream};
use crate::library::stats::sample::{is_time, unframed};
use crate::value::Attributes;

builtins![chi_squared, mcnemar, random_tables];

/// Simulated statistics this near the one seen count as reaching it.
pub const NEARLY: f64 = 64.0 * f64::EPSILON;

/// Counts in rows and columns.
pub struct Table {
    pub value: Value,
    pub cells: Vec<f64>,
    pub row_sums: Vec<f64>,
    pub column_sums: Vec<f64>,
    pub name: String,
}

impl Table {
    /// From a matrix, or from two vectors of categories. Any other `x` is one column.
    pub fn read(cx: &mut Context, x: Data, y: Option<Data>) -> Result<Table> {
        let matrix = unframed(cx, x.value.clone())?;
        let (value, name) = match y.filter(|_| matrix.matrix_dim().is_none()) {
            None => (matrix, x.name),
            Some(y) if y.value.len() != x.value.len() => bail!("'x' and 'y' must have the same length"),
            Some(y) => {
                let complete = cx.call_base("complete.cases", [x.value.clone(), y.value.clone()])?;
                let mut categories = |data: &Data| {
                    let kept = cx.call_base("[", [data.value.clone(), complete.clone()])?;
                    cx.call_base("factor", [kept])
                };
                let (first, second) = (categories(&x)?, categories(&y)?);
                let titles =
                    Value::strings([&x.name, &y.name].map(|name| if name.len() > 30 { "" } else { name.as_str() }));
                let table = cx.call_base("table", [first.into(), second.into(), Argument::named("dnn", titles)])?;
                if table.dim().is_some_and(|dim| dim.iter().any(|&extent| extent < 2)) {
                    bail!("'x' and 'y' must have at least 2 levels");
                }
                (table, x.and(Some(&y)))
            }
        };
        let cells = if value.type_of().is_real() && !value.is_factor() && !is_time(&value) {
            value.cast::<f64>(cx)?.into_owned()
        } else {
            vec![NA_REAL]
        };
        if cells.is_empty() || cells.iter().any(|x| !(x.is_finite() && *x >= 0.0)) {
            bail!("all entries of 'x' must be nonnegative and finite");
        }
        let rows = value.matrix_dim().map_or(cells.len(), |(rows, _)| rows);
        let row_sums = (0..rows).map(|row| cells.iter().skip(row).step_by(rows).sum()).collect();
        let column_sums = cells.chunks(rows).map(|column| column.iter().sum()).collect();
        Ok(Table { value, cells, row_sums, column_sums, name })
    }

    pub fn shape(&self) -> [usize; 2] {
        [self.row_sums.len(), self.column_sums.len()]
    }
}

/// The p-value from `count` random tables with these margins, of which some are as `extreme` as the one seen.
pub fn simulate(
    cx: &mut Context,
    [row_sums, column_sums]: [&[f64]; 2],
    count: usize,
    is_extreme: impl Fn(&[f64]) -> bool,
) -> Result<f64> {
    let (mut hits, mut cells) = (1.0, vec![0.0; row_sums.len() * column_sums.len()]);
    for _ in 0..count {
        cx.poll()?;
        with_stream(cx, |stream| draw_table(stream, row_sums, column_sums, &mut cells))?;
        hits += f64::from(is_extreme(&cells));
    }
    Ok(hits / (count as f64 + 1.0))
}

pub fn simulated(method: &str, count: usize) -> String {
    format!(
        "{method} with simulated p-value\n\t (based on {} replicates)",
        crate::value::number::double_to_str(count as f64)
    )
}

/// Of a whole number.
pub fn log_factorial(n: f64) -> f64 {
    /// Simulation asks for the small ones again and again.
    static SMALL: LazyLock<Vec<f64>> = LazyLock::new(|| (1..=1024).map(|n| log_gamma(f64::from(n))).collect());
    SMALL.get(n as usize).copied().filter(|_| n >= 0.0).unwrap_or_else(|| log_gamma(n + 1.0))
}

/// How many of a row's `row` items fall in a column of `column`, out of `total`. It inverts the distribution from
/// the mean outwards, a step up and a step down in turn.
fn draw_cell(stream: &mut Stream, row: f64, column: f64, total: f64) -> f64 {
    let (neither, start) = (total - row - column, (row * (column / total) + 0.5).floor());
    let logs = |counts: &[f64]| counts.iter().map(|&count| log_factorial(count)).sum::<f64>();
    let first = (logs(&[row, total - row, column, total - column])
        - logs(&[total, start, column - start, row - start, neither + start]))
    .exp();
    let mut target = stream.uniform();
    loop {
        let (mut sum, [mut high, mut low], [mut at_high, mut at_low]) = (first, [start; 2], [first; 2]);
        if sum >= target {
            return start;
        }
        while at_high > 0.0 || at_low > 0.0 {
            at_high *= (column - high) * (row - high) / ((high + 1.0) * (neither + high + 1.0));
            at_low *= low * (neither + low) / ((column - low + 1.0) * (row - low + 1.0));
            (high, low) = (high + 1.0, low - 1.0);
            for (value, chance) in [(high, at_high), (low, at_low)] {
                sum += chance;
                if sum >= target {
                    return value;
                }
            }
        }
        // Rounding left the chances short of one.
        target = sum * stream.uniform();
    }
}

/// Patefield's method (1981, algorithm AS 159), which takes one uniform number for each free cell.
fn draw_table(stream: &mut Stream, row_sums: &[f64], column_sums: &[f64], cells: &mut [f64]) {
    // The last row holds what each column has left.
    let (rows, last) = (row_sums.len(), row_sums.len() - 1);
    cells.chunks_exact_mut(rows).zip(column_sums).for_each(|(column, sum)| column[last] = sum.round());
    for (row, sum) in row_sums[..last].iter().enumerate() {
        let (mut left, mut total) = (sum.round(), cells[last..].iter().step_by(rows).sum::<f64>());
        for (at, column) in cells.chunks_exact_mut(rows).enumerate() {
            let (room, is_free) = (column[last], at + 1 < column_sums.len() && total > 0.0);
            let cell = if is_free { draw_cell(stream, left.min(total), room, total) } else { left.min(room) };
            (column[row], column[last], total, left) = (cell, room - cell, total - room, left - cell);
        }
    }
}

/// A list of `n` random tables with the row sums `r` and the column sums `c`.
#[builtin("r2dtable(n, r, c)")]
fn random_tables(cx: &mut Context, count: usize, rows: Value, columns: Value) -> Result<Value> {
    let [rows, columns] = [rows, columns]
        .map(|sums| Ok::<_, Error>(Vec::from_iter(sums.cast::<i32>(&mut Quietly)?.iter().map(|&sum| f64::from(sum)))));
    let (rows, columns) = (rows?, columns?);
    if [&rows, &columns].iter().any(|sums| sums.len() < 2 || sums.iter().any(|&sum| sum < 0.0)) {
        bail!("invalid arguments");
    } else if rows.iter().sum::<f64>() != columns.iter().sum::<f64>() {
        bail!("arguments 'r' and 'c' must have the same sums");
    }
    let (mut tables, mut cells) =
        (allocate(count)?, crate::value::filled(0.0, rows.len().saturating_mul(columns.len()))?);
    for _ in 0..count {
        cx.poll()?;
        with_stream(cx, |stream| draw_table(stream, &rows, &columns, &mut cells))?;
        tables.push(cells.iter().map(|&cell| cell as i32).collect::<Value>().with_dim(&[rows.len(), columns.len()])?);
    }
    Ok(Value::list(tables))
}

fn pearson_statistic(cells: &[f64], expected: &[f64], yates: f64) -> f64 {
    cells.iter().zip(expected).map(|(seen, due)| ((seen - due).abs() - yates).powi(2) / due).sum()
}

fn probabilities(cx: &mut Context, p: Option<Value>, len: usize, rescales: Result<bool>) -> Result<Vec<f64>> {
    let Some(p) = p else { return Ok(vec![1.0 / len as f64; len]) };
    let p = p.cast::<f64>(cx)?;
    match p.iter().sum::<f64>() {
        _ if p.len() != len => bail!("'x' and 'p' must have the same number of elements"),
        _ if p.iter().any(|p| p.is_nan() || *p < 0.0) => bail!("probabilities must be non-negative."),
        sum if (sum - 1.0).abs() <= f64::EPSILON.sqrt() => Ok(p.into_owned()),
        sum if rescales? => Ok(p.iter().map(|p| p / sum).collect()),
        _ => bail!("probabilities must sum to 1."),
    }
}

/// The p-value from `count` samples of `total` items with the probabilities `p`.
fn simulate_fit(
    cx: &mut Context,
    count: usize,
    total: f64,
    p: &[f64],
    is_extreme: impl Fn(&[f64]) -> bool,
) -> Result<f64> {
    let mut hits = 1.0;
    for _ in 0..count {
        cx.poll()?;
        let mut cells = vec![0.0; p.len()];
        let draws =
            cx.call_base("sample.int", [Value::count(p.len()), total.into(), true.into(), p.to_vec().into()])?;
        draws.cast::<i32>(cx)?.iter().for_each(|&category| cells[category as usize - 1] += 1.0);
        hits += f64::from(is_extreme(&cells));
    }
    Ok(hits / (count as f64 + 1.0))
}

/// Pearson's test that the rows and columns of a table are independent, or that a vector of counts has the
/// probabilities `p`. `x` and `y` may be the two categories of each case. A 2 by 2 table gets Yates's correction.
///
/// ```r
/// chisq.test(c(18, 22, 20, 40))$statistic
/// #> X-squared
/// #>     12.32
/// ```
#[builtin("chisq.test(x, y = NULL, correct = TRUE, p, rescale.p = FALSE, simulate.p.value = FALSE, B = 2000)")]
fn chi_squared(
    cx: &mut Context,
    x: Lazy,
    y: Option<Data>,
    corrects: Result<Clause>,
    p: Option<Value>,
    rescales: Result<bool>,
    simulates: bool,
    count: Result<usize>,
) -> Result<Value> {
    // Alone among the tests, GNU R breaks a long name into lines.
    let is_alone = y.is_none() || x.force(cx)?.matrix_dim().is_some();
    let lines = is_alone.then(|| cx.call_base("deparse", [x.expression().clone()])).transpose()?;
    let table = Data::from_value(cx, x.0, "x").and_then(|x| Table::read(cx, x, y))?;
    let Table { cells, row_sums, column_sums, .. } = &table;
    let ([rows, columns], total) = (table.shape(), cells.iter().sum::<f64>());
    let is_fit = rows == 1 || columns == 1;
    if total == 0.0 {
        bail!("at least one entry of 'x' must be positive");
    } else if cells.len() == 1 {
        bail!("'x' must at least have 2 elements");
    } else if table.value.dim().is_some_and(|dim| dim.len() > 2) {
        bail!("'x' must have at most 2 dimensions");
    }
    let p = if is_fit { probabilities(cx, p, cells.len(), rescales)? } else { Vec::new() };
    // Each cell's expected count, and the share of its variance that the margins leave.
    let (expected, free): (Vec<f64>, Vec<f64>) = if is_fit {
        p.iter().map(|p| (total * p, 1.0 - p)).unzip()
    } else {
        let cell = |r: f64, c: f64| (r * c / total, (1.0 - r / total) * (1.0 - c / total));
        column_sums.iter().flat_map(|&c| row_sums.iter().map(move |&r| cell(r, c))).unzip()
    };
    let excesses = cells.iter().zip(&expected).map(|(seen, due)| seen - due);
    let yates = if !simulates && !is_fit && corrects?.and([rows, columns] == [2, 2])? {
        excesses.clone().fold(0.5, |least, x| x.abs().min(least))
    } else {
        0.0
    };
    let statistic = pearson_statistic(cells, &expected, yates);
    let mut method =
        String::from(if is_fit { "Chi-squared test for given probabilities" } else { "Pearson's Chi-squared test" });
    let test = if simulates && !statistic.is_nan() {
        let count = count?;
        let is_extreme = |cells: &[f64]| pearson_statistic(cells, &expected, 0.0) >= statistic * (1.0 - NEARLY);
        let p_value = if is_fit {
            simulate_fit(cx, count, total, &p, is_extreme)?
        } else {
            simulate(cx, [row_sums, column_sums], count, is_extreme)?
        };
        method = simulated(&method, count);
        Test::of("X-squared", statistic).named("parameter", [("df", Logical::NA)]).with("p.value", p_value)
    } else {
        if expected.iter().any(|&due| due < 5.0) {
            cx.warn("Chi-squared approximation may be incorrect")?;
        }
        method += if yates > 0.0 { " with Yates' continuity correction" } else { "" };
        let df = if is_fit { (cells.len() as f64 - 1.0).into() } else { Value::count((rows - 1) * (columns - 1)) };
        Test::chi_squared(cx, "X-squared", statistic, df)?
    };
    let observed = if is_fit && table.value.matrix_dim().is_some() {
        table.value.clone().with_attributes(Attributes::default())?
    } else {
        table.value.clone()
    };
    let residuals: Vec<f64> = excesses.zip(&expected).map(|(excess, due)| excess / due.sqrt()).collect();
    let standardised: Value = residuals.iter().zip(free).map(|(residual, free)| residual / free.sqrt()).collect();
    let (expected, attributes) = (Value::from(expected), observed.attributes().into_owned());
    test.titled(method, lines.unwrap_or_else(|| table.name.as_str().into()))
        .with("observed", observed.clone())
        .with(
            "expected",
            if is_fit {
                expected.with_names(observed.names())
            } else {
                expected.with_attributes(attributes.shape())?
            },
        )
        .with("residuals", Value::from(residuals).with_attributes(attributes.clone())?)
        .with("stdres", standardised.with_attributes(attributes)?)
        .finish()
}

/// McNemar's test that a square table of paired outcomes is symmetric.
#[builtin("mcnemar.test(x, y = NULL, correct = TRUE)")]
fn mcnemar(cx: &mut Context, x: Data, y: Option<Data>, corrects: Clause) -> Result<Value> {
    let table = Table::read(cx, x, y)?;
    let [size, columns] = table.shape();
    if size != columns || size < 2 {
        bail!("'x' must be square with at least two rows and columns");
    }
    let yates = f64::from(corrects.and(size == 2 && table.cells[1] != table.cells[2])?);
    let mirrored = (0..size).flat_map(|i| (0..i).map(move |j| [i * size + j, j * size + i]));
    let statistic = mirrored
        .map(|pair| pair.map(|at| table.cells[at]))
        .map(|[a, b]| ((a - b).abs() - yates).powi(2) / (a + b))
        .sum();
    let correction = if yates > 0.0 { " with continuity correction" } else { "" };
    Test::chi_squared(cx, "McNemar's chi-squared", statistic, ((size * (size - 1) / 2) as f64).into())?
        .titled(format!("McNemar's Chi-squared test{correction}"), table.name)
        .finish()
}
