//! Tests that compare several groups, all at once or pair by pair.

use super::means::Student;
use super::samples::{Data, Groups, Moments, Ranks, Source, run_default};
use super::{Alternative, Law, Test};
use crate::library::base::arrays::{Axis, array};
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::adjust::METHODS;
use crate::library::stats::quantile::median_of;
use crate::library::stats::results::field;
use crate::value::filled;

builtins![one_way, kruskal, bartlett, fligner, friedman, pairwise_t, pairwise_proportions, pairwise_wilcoxon];

/// The sum of squares between groups, with each mean weighted, and the total weight.
fn between(groups: &[Moments], weight: impl Fn(&Moments) -> f64) -> (f64, f64) {
    let total: f64 = groups.iter().map(&weight).sum();
    let centre = groups.iter().map(|group| weight(group) * group.mean).sum::<f64>() / total;
    (groups.iter().map(|group| weight(group) * (group.mean - centre).powi(2)).sum(), total)
}

/// Tests that the groups of `y ~ group` have one mean: by Welch's method, or with `var.equal` by the F test.
#[builtin("oneway.test(formula, data, subset, na.action, var.equal = FALSE)")]
fn one_way(
    cx: &mut Context,
    formula: Value,
    #[gathers(data, subset, na_action)] source: Source,
    is_pooled: bool,
) -> Result<Value> {
    let groups = source.groups(cx, &formula, " and ")?;
    let (moments, k) = (groups.moments(), groups.samples.len() as f64);
    if k < 2.0 {
        bail!("not enough groups");
    } else if moments.iter().any(|group| group.count < 2.0) {
        bail!("not enough observations");
    }
    let (f, df, note) = if is_pooled {
        let (variance, df) = Moments::pooled(&moments);
        (between(&moments, |group| group.count).0 / (k - 1.0) / variance, df, "")
    } else {
        let weight = |group: &Moments| group.count / group.variance;
        let (squares, total) = between(&moments, weight);
        let spread = moments.iter().map(|group| (1.0 - weight(group) / total).powi(2) / (group.count - 1.0));
        let spread = spread.sum::<f64>() / (k * k - 1.0);
        (
            squares / (k - 1.0) / (1.0 + 2.0 * (k - 2.0) * spread),
            1.0 / (3.0 * spread),
            " (not assuming equal variances)",
        )
    };
    Test::of("F", f)
        .named("parameter", [("num df", k - 1.0), ("denom df", df)])
        .with("p.value", Law("f", [k - 1.0, df]).above(cx, f)?)
        .titled(format!("One-way analysis of means{note}"), groups.name)
        .finish()
}

/// The squares between the groups' mean scores, over the variance of all `scores`, which come group by group.
fn score_statistic(groups: &Groups, scores: &[f64]) -> f64 {
    let mut rest = scores;
    let moments = groups.samples.iter().filter_map(|sample| rest.split_off(..sample.len()).map(Moments::of));
    between(&moments.collect::<Vec<_>>(), |group| group.count).0 / Moments::of(scores).variance
}

/// Declares a test whose data are a list of samples, numbers with their groups, or a formula with its data.
macro_rules! grouped_test {
    ($(#[$help:meta])+ $name:ident $usage:literal |$cx:ident, $groups:ident| $body:expr) => {
        $(#[$help])+
        #[builtin($usage)]
        fn $name(
            $cx: &mut Context,
            x: Option<Data>,
            by: Option<Data>,
            _: NoDots,
            formula: Option<Data>,
            #[gathers(data, subset, na_action)] source: Source,
        ) -> Result<Value> {
            let x = x.or(formula).ok_or_else(|| Error::missing_argument("x"))?;
            let $groups = Groups::read($cx, x, by, source)?;
            $body.finish()
        }
    };
}

grouped_test! {
    /// The Kruskal-Wallis test that groups have one distribution. The data are a list of samples, numbers with their
    /// groups `g`, or a formula `y ~ group` with its `data`.
    kruskal "kruskal.test(x, g, ..., formula, data, subset, na.action)" |cx, groups| {
        let statistic = score_statistic(&groups, &Ranks::of(groups.samples.concat()).ranks);
        Test::chi_squared(cx, "Kruskal-Wallis chi-squared", statistic, Value::count(groups.samples.len() - 1))?
            .titled("Kruskal-Wallis rank sum test", groups.name)
    }
}

grouped_test! {
    /// Bartlett's test that normal groups have one variance. The data are as for `kruskal.test`.
    bartlett "bartlett.test(x, g, ..., formula, data, subset, na.action)" |cx, groups| {
        let (moments, df) = (groups.moments(), groups.samples.len() as f64 - 1.0);
        if moments.iter().any(|group| group.count < 2.0) {
            bail!("there must be at least 2 observations in each group");
        }
        let (variance, total) = Moments::pooled(&moments);
        let logs: f64 = moments.iter().map(|group| (group.count - 1.0) * (variance / group.variance).ln()).sum();
        let excess = moments.iter().map(|group| 1.0 / (group.count - 1.0)).sum::<f64>() - 1.0 / total;
        Test::chi_squared(cx, "Bartlett's K-squared", logs / (1.0 + excess / (3.0 * df)), df.into())?
            .with("data.name", groups.name)
            .with("method", "Bartlett test of homogeneity of variances")
    }
}

grouped_test! {
    /// The Fligner-Killeen test that groups have one variance, which does not need them to be normal. The data are as
    /// for `kruskal.test`.
    fligner "fligner.test(x, g, ..., formula, data, subset, na.action)" |cx, groups| {
        let mut distances = Vec::new();
        for sample in &groups.samples {
            let median = median_of(sample)?;
            distances.extend(sample.iter().map(|x| (x - median).abs()));
        }
        let count = distances.len() as f64;
        let chances: Value = Ranks::of(distances).ranks.iter().map(|rank| (1.0 + rank / (count + 1.0)) / 2.0).collect();
        let statistic = score_statistic(&groups, &cx.call_base("qnorm", [chances])?.cast(&mut Quietly)?);
        Test::chi_squared(cx, "Fligner-Killeen:med chi-squared", statistic, (groups.samples.len() as f64 - 1.0).into())?
            .titled("Fligner-Killeen test of homogeneity of variances", groups.name)
    }
}

/// Friedman's test that treatments do not differ within blocks. `y` is a matrix with a row for each block, or a vector
/// with its `groups` and `blocks`.
#[builtin("friedman.test(y, groups, blocks, ...)")]
fn friedman(cx: &mut Context, y: Data, groups: Option<Data>, blocks: Option<Data>, _: SpareDots) -> Result<Value> {
    let (matrix, name) = match (groups, blocks) {
        _ if y.value.matrix_dim().is_some() => (y.value, y.name),
        _ if y.value.inherits("formula") => return Err(Error::unsupported("a formula in friedman.test()")),
        (Some(groups), Some(blocks)) => {
            let cells = Value::list(vec![blocks.value.clone(), groups.value.clone()]);
            let counts = cx.call_base("tapply", [y.value.clone(), cells.clone(), "length".into()])?;
            if counts.cast::<i32>(cx)?.iter().any(|&count| count != 1) {
                bail!("not an unreplicated complete block design");
            }
            (
                cx.call_base("tapply", [y.value, cells, "sum".into()])?,
                format!("{}, {}", y.name, groups.and(Some(&blocks))),
            )
        }
        _ => return Err(Error::missing_argument("groups")),
    };
    let ((rows, k), cells) = (matrix.matrix_dim().unwrap_or_default(), matrix.cast::<f64>(cx)?);
    let (mut sums, mut squares) = (vec![0.0; k], 0.0);
    let complete =
        (0..rows).map(|row| cells.iter().skip(row).step_by(rows).copied()).filter(|row| !row.clone().any(f64::is_nan));
    for row in complete {
        for (sum, rank) in sums.iter_mut().zip(Ranks::of(row).ranks) {
            let excess = rank - (k as f64 + 1.0) / 2.0;
            (*sum, squares) = (*sum + excess, squares + excess * excess);
        }
    }
    let statistic = (k as f64 - 1.0) * sums.iter().map(|sum| sum * sum).sum::<f64>() / squares;
    Test::chi_squared(cx, "Friedman chi-squared", statistic, (k as f64 - 1.0).into())?
        .titled("Friedman rank sum test", name)
        .finish()
}

/// `compare` gives the p-value of a later group against an earlier one, and the name of the method.
fn pairwise(
    cx: &mut Context,
    groups: &Groups,
    adjustment: Option<Value>,
    mut compare: impl FnMut(&mut Context, usize, usize) -> Result<(f64, Value)>,
) -> Result<Value> {
    let (adjustment, size) = (choice(adjustment, &METHODS)?, groups.samples.len().saturating_sub(1));
    let (mut p, mut method) = (filled(NA_REAL, size.saturating_mul(size))?, Value::NULL);
    for (earlier, row) in (0..size).flat_map(|earlier| (earlier..size).map(move |row| (earlier, row))) {
        cx.poll()?;
        (p[earlier * size + row], method) = compare(cx, row + 1, earlier)?;
    }
    let axes = [groups.labels.get(1..), groups.labels.get(..size)].map(|labels| Axis::labelled(size, labels));
    let adjusted = array(cx.call_base("p.adjust", [Value::from(p), adjustment.into()])?, &axes)?;
    let fields = Test::default().titled(method, groups.name.as_str()).with("p.value", adjusted);
    fields.with("p.adjust.method", adjustment).finish()?.with_class(&["pairwise.htest"])
}

fn compare_by(
    cx: &mut Context,
    test: &str,
    groups: &Groups,
    pair: [usize; 2],
    options: &LazyDots,
) -> Result<(f64, Value)> {
    let samples = pair.map(|at| Value::from(groups.samples[at].clone()));
    let result = run_default(cx, test, samples, options.clone(), String::new())?;
    Ok((field(&result, "p.value")?.first()?, field(&result, "method")?))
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
    let mut groups = Groups::split(cx, &x.value, &by.value, x.and(Some(&by)))?;
    if is_pooled.unwrap_or(!is_paired) {
        if is_paired {
            bail!("pooling of SD is incompatible with paired tests");
        }
        groups.samples.iter_mut().for_each(|sample| sample.retain(|x| !x.is_nan()));
        let moments = groups.moments();
        let pooled = Moments::pooled(&moments);
        return pairwise(cx, &groups, adjustment, |cx, a, b| {
            Ok((
                Student::pooled(moments[a], moments[b], pooled).p_value(cx, 0.0, alternative)?,
                "t tests with pooled SD".into(),
            ))
        });
    }
    options.extend([Argument::named("paired", is_paired), Argument::named("alternative", alternative.name())]);
    let method = if is_paired { "paired t tests" } else { "t tests with non-pooled SD" };
    pairwise(cx, &groups, adjustment, |cx, a, b| {
        Ok((compare_by(cx, "t.test", &groups, [a, b], &options)?.0, method.into()))
    })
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
    let groups = Groups { samples, labels, name };
    pairwise(cx, &groups, adjustment, |cx, a, b| {
        let data = [0, 1].map(|part| Value::from(vec![groups.samples[a][part], groups.samples[b][part]]));
        let test = cx.call_base("prop.test", data.map(Argument::from).into_iter().chain(options.iter().cloned()))?;
        Ok((field(&test, "p.value")?.first()?, "Pairwise comparison of proportions".into()))
    })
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
    let (groups, mut first_method) = (Groups::split(cx, &x.value, &by.value, x.and(Some(&by)))?, None);
    pairwise(cx, &groups, adjustment, |cx, a, b| {
        let (p, method) = compare_by(cx, "wilcox.test", &groups, [a, b], &options)?;
        Ok((p, first_method.get_or_insert(method).clone()))
    })
}
