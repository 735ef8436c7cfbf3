//! Tests of each pair among several groups, with p-values adjusted for their number.

use super::means::Student;
use super::samples::{Data, Moments, run_default};
use super::{Alternative, Test};
use crate::library::base::factor::Coding;
use crate::library::base::generic::select;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::adjust::METHODS;
use crate::library::stats::results::field;
use crate::library::stats::sample::has_missing;
use crate::value::{DIMNAMES, filled};

builtins![pairwise_table, pairwise_t, pairwise_proportions, pairwise_wilcoxon];

/// The lower triangle of adjusted p-values. `compare` gives that of a later group against an earlier one.
fn triangle(
    cx: &mut Context,
    labels: &[Str],
    adjustment: &str,
    mut compare: impl FnMut(&mut Context, usize, usize) -> Result<f64>,
) -> Result<Value> {
    let size = labels.len().saturating_sub(1);
    let mut p = filled(NA_REAL, size.saturating_mul(size))?;
    for (earlier, row) in (0..size).flat_map(|earlier| (earlier..size).map(move |row| (earlier, row))) {
        cx.poll()?;
        p[earlier * size + row] = compare(cx, row + 1, earlier)?;
    }
    let sides = [&labels[labels.len() - size..], &labels[..size]].map(|labels| Value::from(labels.to_vec()));
    let adjusted = cx.call_base("p.adjust", [Value::from(p), adjustment.into()])?;
    adjusted.with_dim(&[size, size])?.with_attribute(DIMNAMES, Value::list(sides.into()))
}

/// The adjusted p-values that `compare.levels(i, j)` gives for each pair of groups, as a triangle.
#[builtin("pairwise.table(compare.levels, level.names, p.adjust.method)")]
fn pairwise_table(cx: &mut Context, compare: Function, labels: Value, adjustment: Value) -> Result<Value> {
    let labels = labels.cast::<Str>(cx)?;
    triangle(cx, &labels, choice(Some(adjustment), &METHODS)?, |cx, a, b| {
        cx.apply(&compare, [Value::count(a + 1), Value::count(b + 1)])?.first()
    })
}

fn result(name: String, method: impl Into<Value>, p: Value, adjustment: &str) -> Result<Value> {
    let fields = Test::default().titled(method, name).with("p.value", p);
    fields.with("p.adjust.method", adjustment).finish()?.with_class(&["pairwise.htest"])
}

/// Where each group's observations are. They are picked out only for a test, which says what kinds it takes.
struct Members<'a> {
    x: &'a Value,
    positions: Vec<Value>,
    labels: Vec<Str>,
}

impl<'a> Members<'a> {
    /// A short `by` is recycled, as a logical subscript is.
    fn of(cx: &mut Context, x: &'a Value, by: &Value) -> Result<Members<'a>> {
        let Coding { codes, levels } = Coding::of(cx, by)?.without_unused()?;
        let mut positions = vec![Vec::new(); levels.len()];
        for (at, &code) in codes.iter().cycle().take(x.len().max(codes.len())).enumerate().filter(|own| *own.1 > 0) {
            positions[code as usize - 1].push(at as f64 + 1.0);
        }
        Ok(Members {
            x,
            positions: positions.into_iter().map(Value::from).collect(),
            labels: levels.cast(cx)?.into_owned(),
        })
    }

    fn sample(&self, cx: &mut Context, group: usize) -> Result<Value> {
        select(cx, self.x, self.positions[group].clone())
    }

    fn compare(&self, cx: &mut Context, test: &str, [a, b]: [usize; 2], options: &LazyDots) -> Result<Value> {
        let samples = [self.sample(cx, a)?, self.sample(cx, b)?];
        run_default(cx, test, samples, options.clone(), String::new())
    }
}

/// A t test for each pair of groups, with p-values adjusted by a method of `p.adjust`. With `pool.sd` all groups
/// share one standard deviation.
#[builtin(
    "pairwise.t.test(x, g, p.adjust.method = p.adjust.methods, pool.sd = !paired, paired = FALSE, alternative = 'two.sided', ...)"
)]
fn pairwise_t(
    cx: &mut Context,
    x: Data,
    by: Data,
    adjustment: Option<Value>,
    is_pooled: Option<bool>,
    is_paired: bool,
    alternative: Alternative,
    mut options: LazyDots,
) -> Result<Value> {
    let adjustment = choice(adjustment, &METHODS)?;
    let (groups, name) = (Members::of(cx, &x.value, &by.value)?, x.and(Some(&by)));
    if is_pooled.unwrap_or(!is_paired) {
        if is_paired {
            bail!("pooling of SD is incompatible with paired tests");
        } else if x.value.len() != by.value.len() {
            bail!("'x' and 'g' must have the same length");
        }
        let moments =
            (0..groups.labels.len()).map(|at| groups.sample(cx, at).and_then(|own| Moments::of_sample(cx, &own)));
        let moments = moments.collect::<Result<Vec<_>>>()?;
        let pooled = Moments::pooled(&moments);
        let p = triangle(cx, &groups.labels, adjustment, |cx, a, b| {
            Student::pooled(moments[a], moments[b], pooled).p_value(cx, 0.0, alternative)
        })?;
        return result(name, "t tests with pooled SD", p, adjustment);
    }
    options.extend([Argument::named("paired", is_paired), Argument::named("alternative", alternative.name())]);
    let p = triangle(cx, &groups.labels, adjustment, |cx, a, b| {
        field(&groups.compare(cx, "t.test", [a, b], &options)?, "p.value")?.first()
    })?;
    result(name, if is_paired { "paired t tests" } else { "t tests with non-pooled SD" }, p, adjustment)
}

/// `prop.test` for each pair of groups, which have `x` successes in `n` trials or are the rows of a table `x`.
#[builtin("pairwise.prop.test(x, n, p.adjust.method = p.adjust.methods, ...)")]
fn pairwise_proportions(
    cx: &mut Context,
    x: Data,
    n: Option<Data>,
    adjustment: Option<Value>,
    options: LazyDots,
) -> Result<Value> {
    let counts = x.value.cast::<f64>(cx)?.into_owned();
    let (samples, name): (Vec<_>, _) = match (x.value.matrix_dim(), n) {
        (Some((rows, 2)), _) => {
            ((0..rows).map(|at| vec![counts[at], counts[at] + counts[at + rows]]).collect(), x.name)
        }
        (None, Some(n)) if n.value.len() == counts.len() => {
            let pairs = counts.iter().zip(n.value.cast::<f64>(cx)?.iter()).map(|(&x, &n)| vec![x, n]).collect();
            (pairs, format!("{} out of {}", x.name, n.name))
        }
        _ => bail!("'x' must have 2 columns, or the same length as 'n'"),
    };
    let numbered = || (1..=samples.len()).map(|at| at.to_string().into()).collect();
    let labels = x.value.dimnames(0).or(x.value.names()).map_or_else(numbered, <[Str]>::to_vec);
    if samples.iter().filter(|sample| !has_missing(sample)).count() < 2 {
        bail!("too few groups");
    }
    let adjustment = choice(adjustment, &METHODS)?;
    let p = triangle(cx, &labels, adjustment, |cx, a, b| {
        let data = [0, 1].map(|part| Value::from(vec![samples[a][part], samples[b][part]]));
        let test = cx.call_base("prop.test", data.map(Argument::from).into_iter().chain(options.iter().cloned()))?;
        field(&test, "p.value")?.first()
    })?;
    result(name, "Pairwise comparison of proportions", p, adjustment)
}

/// `wilcox.test` for each pair of groups, with p-values adjusted by a method of `p.adjust`.
#[builtin("pairwise.wilcox.test(x, g, p.adjust.method = p.adjust.methods, ...)")]
fn pairwise_wilcoxon(
    cx: &mut Context,
    x: Data,
    by: Data,
    adjustment: Option<Value>,
    options: LazyDots,
) -> Result<Value> {
    let (groups, name) = (Members::of(cx, &x.value, &by.value)?, x.and(Some(&by)));
    let (adjustment, mut first_method) = (choice(adjustment, &METHODS)?, None);
    let p = triangle(cx, &groups.labels, adjustment, |cx, a, b| {
        let test = groups.compare(cx, "wilcox.test", [a, b], &options)?;
        first_method.get_or_insert(field(&test, "method")?);
        field(&test, "p.value")?.first()
    })?;
    result(name, first_method, p, adjustment)
}
