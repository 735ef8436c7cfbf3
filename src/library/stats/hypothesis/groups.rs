//! Tests that compare several groups all at once.

use super::samples::{Data, Groups, Moments, Ranks, Reading, Source, ordinal};
use super::{Law, Test};
use crate::library::prelude::*;
use crate::library::stats::quantile::median_of;
use crate::library::stats::sample::{numbers, require_numeric};

builtins![one_way, kruskal, bartlett, fligner];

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
    let groups = source.groups(cx, &formula, " and ", numbers)?;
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

/// The data of a test: a list of samples, numbers with their groups, or a formula with its data.
struct Grouped {
    x: Option<Data>,
    g: Option<Data>,
    formula: Option<Data>,
    data: Option<Value>,
    subset: Option<Lazy>,
    na_action: Option<Value>,
}

impl Grouped {
    fn read(self, cx: &mut Context, reading: Reading) -> Result<Groups> {
        let Grouped { x, g, formula, data, subset, na_action } = self;
        let x = x.or(formula).ok_or_else(|| Error::missing_argument("x"))?;
        Groups::read(cx, x, g, Source { data, subset, na_action }, reading)
    }
}

/// The Kruskal-Wallis test that groups have one distribution. The data are a list of samples, numbers with their
/// groups `g`, or a formula `y ~ group` with its `data`.
#[builtin("kruskal.test(x, g, ..., formula, data, subset, na.action)")]
fn kruskal(
    cx: &mut Context,
    #[gathers(x, g, formula, data, subset, na_action)] given: Grouped,
    _: SpareDots,
) -> Result<Value> {
    if let Some(samples) = given.x.as_ref().and_then(|x| x.value.as_list()) {
        if given.g.is_some() {
            cx.warn("'x' is a list, so ignoring argument 'g'")?;
        }
        if samples.iter().any(|sample| require_numeric(cx, sample, "x").is_err()) {
            cx.warn("some elements of 'x' are not numeric and will be coerced to numeric")?;
        }
    }
    let groups = given.read(cx, ordinal)?;
    let statistic = score_statistic(&groups, &Ranks::of(groups.samples.concat()).ranks);
    Test::chi_squared(cx, "Kruskal-Wallis chi-squared", statistic, Value::count(groups.samples.len() - 1))?
        .titled("Kruskal-Wallis rank sum test", groups.name)
        .finish()
}

/// Bartlett's test that normal groups have one variance. The data are as for `kruskal.test`, or a list of linear
/// models.
#[builtin("bartlett.test(x, g, ..., formula, data, subset, na.action)")]
fn bartlett(
    cx: &mut Context,
    #[gathers(x, g, formula, data, subset, na_action)] given: Grouped,
    _: SpareDots,
) -> Result<Value> {
    let (moments, name) = if let Some(x) = &given.x
        && let Some(samples @ [_, _, ..]) = x.value.as_list()
    {
        (samples.iter().map(|sample| Moments::of_data(cx, sample)).collect::<Result<Vec<_>>>()?, x.name.clone())
    } else {
        given.read(cx, numbers).map(|groups| (groups.moments(), groups.name))?
    };
    if moments.iter().any(|group| group.count < 2.0) {
        bail!("there must be at least 2 observations in each group");
    }
    let ((variance, total), df) = (Moments::pooled(&moments), moments.len() as f64 - 1.0);
    let logs: f64 = moments.iter().map(|group| (group.count - 1.0) * (variance / group.variance).ln()).sum();
    let excess = moments.iter().map(|group| 1.0 / (group.count - 1.0)).sum::<f64>() - 1.0 / total;
    Test::chi_squared(cx, "Bartlett's K-squared", logs / (1.0 + excess / (3.0 * df)), df.into())?
        .with("data.name", name)
        .with("method", "Bartlett test of homogeneity of variances")
        .finish()
}

/// The Fligner-Killeen test that groups have one variance, which does not need them to be normal. The data are as
/// for `kruskal.test`.
#[builtin("fligner.test(x, g, ..., formula, data, subset, na.action)")]
fn fligner(
    cx: &mut Context,
    #[gathers(x, g, formula, data, subset, na_action)] given: Grouped,
    _: SpareDots,
) -> Result<Value> {
    let (groups, mut distances) = (given.read(cx, numbers)?, Vec::new());
    for sample in &groups.samples {
        let median = median_of(sample)?;
        distances.extend(sample.iter().map(|x| (x - median).abs()));
    }
    let count = distances.len() as f64;
    let chances: Value = Ranks::of(distances).ranks.iter().map(|rank| (1.0 + rank / (count + 1.0)) / 2.0).collect();
    let statistic = score_statistic(&groups, &cx.call_base("qnorm", [chances])?.cast(&mut Quietly)?);
    Test::chi_squared(cx, "Fligner-Killeen:med chi-squared", statistic, (groups.samples.len() as f64 - 1.0).into())?
        .titled("Fligner-Killeen test of homogeneity of variances", groups.name)
        .finish()
}
