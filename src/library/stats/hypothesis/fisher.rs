//! Fisher's exact test: all tables with the margins of the one seen.

use rustc_hash::FxHashMap;

use super::samples::Data;
use super::tables::{NEARLY, Table, log_factorial, simulate, simulated};
use super::{ALIKE, Alternative, Given, Level, POSITIVE, Test};
use crate::eval::FromArgument;
use crate::library::prelude::*;
use crate::library::stats::solve::brent::zero;
use crate::value::with_stack;

builtins![fisher];

/// About two seconds and 300 MB of work on a larger table, after which simulation is the better way.
const MOST_STEPS: usize = 10_000_000;
/// GNU R finishes no larger table with less.
const LEAST_WORKSPACE: i32 = 1000;

/// The first cell of a 2 by 2 table, or the sum of several, given the margins.
pub struct FirstCell {
    least: f64,
    /// The logarithm of each value's chance, but for a constant, when the odds ratio is one.
    logs: Vec<f64>,
}

impl FirstCell {
    pub fn new([a, b, c, d]: [f64; 4]) -> Result<FirstCell> {
        let (row, column, other) = (a + c, a + b, c + d);
        let least = (row - other).max(0.0);
        let len = (row.min(column) - least) as usize + 1;
        let mut logs = allocate(len)?;
        logs.extend((0..len).map(|at| least + at as f64).scan(0.0, |log, x| {
            Some(std::mem::replace(log, *log + ((row - x) * (column - x) / ((x + 1.0) * (other - row + x + 1.0))).ln()))
        }));
        Ok(FirstCell { least, logs })
    }

    pub fn plus(&self, cx: &mut Context, other: &FirstCell) -> Result<FirstCell> {
        let len = self.logs.len() + other.logs.len() - 1;
        let mut logs = allocate(len)?;
        for sum in 0..len {
            cx.poll()?;
            let first = sum.saturating_sub(other.logs.len() - 1);
            let terms = self.logs[first..].iter().zip(other.logs[..=sum - first].iter().rev()).map(|(a, b)| a + b);
            let top = terms.clone().fold(f64::NEG_INFINITY, f64::max);
            logs.push(top + terms.filter(|log| *log > top - 40.0).map(|log| (log - top).exp()).sum::<f64>().ln());
        }
        Ok(FirstCell { least: self.least + other.least, logs })
    }

    fn chances(&self, odds: f64) -> Vec<f64> {
        if odds == 0.0 || odds == f64::INFINITY {
            let certain = if odds == 0.0 { 0 } else { self.logs.len() - 1 };
            return (0..self.logs.len()).map(|at| f64::from(at == certain)).collect();
        }
        let step = odds.ln();
        let logs = self.logs.iter().enumerate().map(|(at, log)| log + step * at as f64);
        let top = logs.clone().fold(f64::NEG_INFINITY, f64::max);
        let weights: Vec<f64> = logs.map(|log| (log - top).exp()).collect();
        let total: f64 = weights.iter().sum();
        weights.into_iter().map(|weight| weight / total).collect()
    }

    fn tails(&self, at: usize, odds: f64) -> [f64; 2] {
        let chances = self.chances(odds);
        [chances[..=at].iter().sum(), chances[at..].iter().sum()]
    }

    /// The odds ratio at which `rising`, which grows with it, is zero. Above one it is sought as a reciprocal.
    fn solve(rising: impl Fn(f64) -> f64) -> Result<f64> {
        match rising(1.0) {
            0.0 => Ok(1.0),
            0.0.. => zero([0.0, 1.0], None, |odds| Ok(rising(odds))),
            _ => zero([f64::EPSILON, 1.0], None, |inverse| Ok(rising(1.0 / inverse))).map(f64::recip),
        }
    }
}

/// Adds to `test` the exact inference on the odds ratio, which it calls `name`, from the `count` seen in `cell`.
pub(super) fn exact_odds(
    test: Test,
    (cell, count): (&FirstCell, f64),
    (name, &Given { number: odds, ref value }): (&'static str, &Given),
    alternative: Alternative,
    level: Option<Level>,
) -> Result<Test> {
    let seen = ((count - cell.least) as usize).min(cell.logs.len() - 1);
    let is_at_end = [seen == 0, seen + 1 == cell.logs.len()];
    let p = match cell.chances(odds) {
        chances if alternative == Alternative::TwoSided => {
            chances.iter().filter(|&&p| p <= chances[seen] * ALIKE).sum()
        }
        _ => alternative.p_value(cell.tails(seen, odds)),
    };
    let mut test = test.with("p.value", p.min(1.0));
    if let Some(level) = level {
        let bound = |end: usize, risk: f64| match end {
            _ if is_at_end[end] => Ok(POSITIVE[end]),
            0 => FirstCell::solve(|odds| cell.tails(seen, odds)[1] - risk),
            _ => FirstCell::solve(|odds| risk - cell.tails(seen, odds)[0]),
        };
        test = test.interval(alternative.interval(level, POSITIVE, bound)?, level)?;
    } else {
        test = test.with("conf.int", Value::NULL);
    }
    let excess = |odds| cell.chances(odds).iter().enumerate().map(|(at, p)| at as f64 * p).sum::<f64>() - seen as f64;
    let estimate =
        is_at_end.iter().position(|&is| is).map_or_else(|| FirstCell::solve(excess), |end| Ok(POSITIVE[end]))?;
    test.named("estimate", [(name, estimate)]).labelled("null.value", name, value)
}

/// The network of Mehta and Patel (1983). A node is what is left of the row sums, in order, and an edge fills one
/// column. A table's chance falls as its cost, the sum of its cells' log factorials, grows.
struct Network {
    columns: Vec<usize>,
    log_factorials: Vec<f64>,
    /// The least and the greatest cost from a node on. A node's sum tells its column.
    bounds: FxHashMap<Vec<usize>, [f64; 2]>,
    steps: usize,
}

/// Shares `count` among `cells`, filling each to its limit before the next gets any.
fn pour(mut count: usize, cells: &mut [usize], limits: &[usize]) {
    for (cell, &limit) in cells.iter_mut().zip(limits) {
        *cell = count.min(limit);
        count -= *cell;
    }
}

impl Network {
    fn step(&mut self, cx: &mut Context, count: usize) -> Result<()> {
        self.steps += count;
        if self.steps > MOST_STEPS {
            bail!("the table is too large for an exact p-value: use simulate.p.value = TRUE");
        }
        Ok(cx.poll()?)
    }

    /// Each way to fill the `column`: the node that it leads to, and its cost.
    fn edges(&mut self, cx: &mut Context, node: &[usize], column: usize) -> Result<Vec<(Vec<usize>, f64)>> {
        let (mut edges, mut cells) = (Vec::new(), vec![0; node.len()]);
        pour(self.columns[column], &mut cells, node);
        loop {
            self.step(cx, node.len().div_ceil(2))?;
            let mut rests = Vec::from_iter(node.iter().zip(&cells).map(|(row, cell)| row - cell));
            rests.sort_unstable();
            edges.push((rests, self.cost(&cells)));
            // As an odometer turns: the first row with room takes one from those before it, which start again.
            let first_held = cells.iter().position(|&cell| cell > 0).unwrap_or(node.len());
            let Some(row) = (first_held + 1..node.len()).find(|&row| cells[row] < node[row]) else { return Ok(edges) };
            cells[row] += 1;
            pour(cells[..row].iter().sum::<usize>() - 1, &mut cells[..row], node);
        }
    }

    fn cost(&self, counts: &[usize]) -> f64 {
        counts.iter().map(|&count| self.log_factorials[count]).sum()
    }

    fn bounds(&mut self, cx: &mut Context, node: &[usize], column: usize) -> Result<[f64; 2]> {
        if column + 1 >= self.columns.len() {
            return Ok([self.cost(node); 2]);
        } else if let Some(&known) = self.bounds.get(node) {
            return Ok(known);
        }
        let mut bounds = [f64::INFINITY, 0.0];
        for (next, cost) in self.edges(cx, node, column)? {
            let [least, most] = with_stack(|| self.bounds(cx, &next, column + 1))?;
            bounds = [bounds[0].min(cost + least), bounds[1].max(cost + most)];
        }
        self.bounds.insert(node.to_vec(), bounds);
        Ok(bounds)
    }

    /// The logarithm of the sum of `exp(-cost)` over all paths from a node on.
    fn log_weight(&self, node: &[usize], column: usize) -> f64 {
        self.log_factorials[node.iter().sum::<usize>()] - self.cost(node) - self.cost(&self.columns[column..])
    }

    /// The chance of a table that costs at least `limit`. Paths are followed only while that is undecided.
    fn p_value(&mut self, cx: &mut Context, root: Vec<usize>, limit: f64) -> Result<f64> {
        let (all, mut p) = (self.log_weight(&root, 0), 0.0);
        // For each node, the costs of the paths to it, with how many paths have each.
        let mut stage = FxHashMap::from_iter([(root, vec![(0.0, 1.0)])]);
        for column in 0..self.columns.len() - 1 {
            let mut next_stage = FxHashMap::<_, Vec<(f64, f64)>>::default();
            for (node, mut paths) in stage {
                paths.sort_unstable_by(|a: &(f64, f64), b| a.0.total_cmp(&b.0));
                paths.dedup_by(|later, kept| (later.0 - kept.0 < 1e-10).then(|| kept.1 += later.1).is_some());
                let (cheapest, mut from_here) = (paths[0].0, vec![0.0; paths.len() + 1]);
                for (at, (cost, count)) in paths.iter().enumerate().rev() {
                    from_here[at] = from_here[at + 1] + count * (cheapest - cost).exp();
                }
                for (next, cost) in self.edges(cx, &node, column)? {
                    let [certain, possible] = self
                        .bounds(cx, &next, column + 1)?
                        .map(|rest| paths.partition_point(|path| path.0 + cost + rest < limit));
                    p += (from_here[certain].ln() + self.log_weight(&next, column + 1) - cheapest - cost - all).exp();
                    if possible < certain {
                        self.step(cx, certain - possible)?;
                        next_stage
                            .entry(next)
                            .or_default()
                            .extend(paths[possible..certain].iter().map(|path| (path.0 + cost, path.1)));
                    }
                }
            }
            stage = next_stage;
        }
        Ok(p.min(1.0))
    }
}

fn cost(cells: &[f64]) -> f64 {
    cells.iter().map(|&cell| log_factorial(cell)).sum()
}

fn larger(cx: &mut Context, table: &Table) -> Result<f64> {
    let mut margins = [&table.row_sums, &table.column_sums].map(|sums| {
        let mut sums: Vec<usize> = sums.iter().map(|&sum| sum as usize).filter(|&sum| sum > 0).collect();
        sums.sort_unstable();
        sums
    });
    margins.sort_by_key(Vec::len);
    let [rows, columns] = margins;
    if rows.len() < 2 {
        return Ok(1.0);
    }
    let total = table.cells.iter().sum::<f64>() as usize;
    let mut network = Network { columns, log_factorials: Vec::new(), bounds: FxHashMap::default(), steps: 0 };
    network.step(cx, total)?;
    network.log_factorials.extend((0..=total).map(|count| log_factorial(count as f64)));
    network.p_value(cx, rows, cost(&table.cells) - ALIKE.ln())
}

/// Whether any part of the table could meet Cochran's conditions, under which the hybrid method turns to chi-squared.
/// Most of its cells would have to expect over five, and none expects more than its row or its column has.
fn may_be_approximated(table: &Table) -> bool {
    [&table.row_sums, &table.column_sums].iter().all(|sums| sums.iter().filter(|&&sum| sum > 5.0).count() > 1)
}

/// Fisher's exact test that the rows and columns of a table are independent. `x` and `y` may be the two categories of
/// each case. A 2 by 2 table is tested against the odds ratio `or`, and gets its conditional estimate. The work on a
/// larger table has a fixed limit, which a greater `workspace` does not raise.
///
/// ```r
/// fisher.test(matrix(c(3, 1, 1, 3), 2))$p.value
/// #> [1] 0.4857143
/// ```
#[builtin(
    "fisher.test(x, y = NULL, workspace = 200000, hybrid = FALSE, or = 1, alternative = 'two.sided', conf.int = TRUE, conf.level = 0.95, simulate.p.value = FALSE, B = 2000)"
)]
fn fisher(
    cx: &mut Context,
    x: Data,
    y: Option<Data>,
    workspace: Value,
    is_hybrid: bool,
    odds: Result<Given>,
    alternative: Value,
    wants_interval: Result<bool>,
    level: Result<Level>,
    simulates: Result<bool>,
    count: Result<usize>,
) -> Result<Value> {
    const METHOD: &str = "Fisher's Exact Test for Count Data";
    let mut table = Table::read(cx, x, y)?;
    if table.shape().contains(&1) {
        bail!("'x' must have at least 2 rows and columns");
    } else if table.cells.iter().any(|&cell| cell > i32::MAX.into()) {
        bail!("'x' has entries too large to be integer");
    } else if table.cells.iter().any(|cell| cell.fract() != 0.0) {
        cx.warn("'x' has been rounded to integer")?;
        let value = cx.call_base("round", [table.value])?;
        table = Table::read(cx, Data { value, name: table.name }, None)?;
    }
    if let &[a, b, c, d] = &table.cells[..] {
        if is_hybrid {
            cx.warn("'hybrid' is ignored for a 2 x 2 table")?;
        }
        let (odds, alternative) = (odds?, Alternative::from_value(cx, alternative, "alternative")?);
        if odds.number < 0.0 {
            bail!("'or' must be a single number between 0 and Inf");
        }
        let (cell, level) = (FirstCell::new([a, b, c, d])?, wants_interval?.then(|| level?.uncertain()).transpose()?);
        let test = exact_odds(Test::default(), (&cell, a), ("odds ratio", &odds), alternative, level)?;
        return test.against(alternative).titled(METHOD, table.name).finish();
    }
    let (test, method) = if simulates? {
        let (limit, count) = (cost(&table.cells) * (1.0 - NEARLY), count?);
        let p = simulate(cx, [&table.row_sums, &table.column_sums], count, |cells| cost(cells) >= limit)?;
        (Test::default().with("p.value", p), simulated(METHOD, count))
    } else if is_hybrid && may_be_approximated(&table) {
        return Err(Error::unsupported("the 'hybrid' approximation of fisher.test()"));
    } else if workspace.first::<i32>()? < LEAST_WORKSPACE {
        bail!("'workspace' must be at least {LEAST_WORKSPACE}");
    } else {
        let manner = if is_hybrid { " hybrid using asym.chisq. iff (exp=5, perc=80, Emin=1)" } else { "" };
        (Test::default().with("p.value", larger(cx, &table)?), format!("{METHOD}{manner}"))
    };
    // A larger table has no sides, so the alternative is only repeated.
    test.with("alternative", alternative).titled(method, table.name).finish()
}
