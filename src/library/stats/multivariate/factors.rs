//! Factor analysis by maximum likelihood (Jöreskog, 1967).

use vecr_linalg::symmetric_eigen;

use super::components::variables;
use crate::eval::FromArgument;
use crate::library::base::arrays::array;
use crate::library::base::rounding::round_to;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::hypothesis::samples::Source;
use crate::library::stats::models::least_squares::sum_of_squares;
use crate::library::stats::models::report::Report;
use crate::library::stats::models::{
    axis, distribution, doubles, labelled_matrix, named, part, present_fields, unless_null,
};
use crate::library::stats::results::matched_call;
use crate::library::stats::solve::optim::{Entries, Outcome, Search};

builtins![factanal, print];

/// For these uniquenesses: how far the correlations are from those of the best loadings, and those loadings.
fn best_loadings(correlations: &[f64], uniquenesses: &[f64], factors: usize) -> Result<(f64, Vec<f64>)> {
    let (len, roots) = (uniquenesses.len(), Vec::from_iter(uniquenesses.iter().map(|own| own.sqrt())));
    let scaled = correlations.iter().enumerate().map(|(at, cell)| cell / roots[at / len] / roots[at % len]);
    let eigen = symmetric_eigen(scaled.collect(), len, true)?;
    let mut pairs = Vec::from_iter(eigen.values.iter().copied().zip(eigen.vectors.chunks(len)));
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    let column = |&(value, vector): &(f64, &[f64])| {
        Vec::from_iter(vector.iter().zip(&roots).map(|(x, root)| x * root * (value - 1.0).max(0.0).sqrt()))
    };
    Ok((
        pairs[factors..].iter().map(|(value, _)| value - value.ln() - 1.0).sum(),
        pairs[..factors].iter().flat_map(column).collect(),
    ))
}

/// The starting points in `given`, or else Jöreskog's guess and after it random ones, which makes `count`.
fn starts(
    cx: &mut Context,
    correlations: &Value,
    factors: usize,
    given: Option<Value>,
    count: usize,
) -> Result<Vec<f64>> {
    let len = correlations.len().isqrt();
    if let Some(given) = given {
        let rows = given.matrix_dim().map_or(given.len(), |(rows, _)| rows);
        return if rows == len { doubles(&given) } else { bail!("'start' must have {len} rows") };
    }
    let (inverse, mut starts) =
        (doubles(&cx.call_base("solve", [correlations.clone()])?)?, allocate(len.saturating_mul(count))?);
    starts.extend(inverse.iter().step_by(len + 1).map(|own| (1.0 - 0.5 * factors as f64 / len as f64) / own));
    if count > 1 {
        let levels = distribution(cx, "runif", [Value::count(count - 1)])?;
        starts.extend(levels.into_iter().flat_map(|level| std::iter::repeat_n(level, len)));
    }
    Ok(starts)
}

/// The best of the searches from these `starts` that converge.
fn uniquenesses(cx: &mut Context, correlations: &Value, factors: usize, starts: &[f64], lower: f64) -> Result<Outcome> {
    let (cells, len) = (doubles(correlations)?, correlations.len().isqrt());
    let loss = |cx: &mut Context, point: &[f64]| {
        cx.poll()?;
        Ok(best_loadings(&cells, point, factors)?.0)
    };
    let slopes = |_: &mut Context, point: &[f64]| {
        let (_, loadings) = best_loadings(&cells, point, factors)?;
        let common = |at: usize| loadings[at..].iter().step_by(len).map(|it| it * it).sum::<f64>();
        Ok(Vec::from_iter(point.iter().enumerate().map(|(at, own)| (common(at) + own - 1.0) / (own * own))))
    };
    let search = Search { method: "L-BFGS-B", scales: vec![0.01; len], control: None, bounds: Some([lower, 1.0]) };
    let ends =
        starts.chunks(len).map(|start| search.minimum(cx, &loss, Some(&slopes), start)).collect::<Result<Vec<_>>>()?;
    let best = ends.into_iter().filter(|end| end.code == 0).min_by(|a, b| a.value.total_cmp(&b.value));
    best.ok_or_else(|| Error::new("unable to optimize from this starting value"))
}

/// The factors from the strongest to the weakest, each with the sign that makes its loadings add up to more than zero.
fn ranking(loadings: &[f64], len: usize) -> Vec<(usize, f64)> {
    let mut columns = Vec::from_iter(loadings.chunks(len).enumerate());
    columns.sort_by(|a, b| sum_of_squares(b.1).total_cmp(&sum_of_squares(a.1)));
    columns.into_iter().map(|(at, own)| (at, own.iter().sum::<f64>().signum())).collect()
}

fn ranked(cells: &[f64], ranking: &[(usize, f64)]) -> Value {
    let rows = cells.len() / ranking.len();
    ranking.iter().flat_map(|&(at, sign)| cells[at * rows..][..rows].iter().map(move |it| it * sign)).collect()
}

fn in_order(loadings: &[f64], variables: &Value, len: usize) -> Result<Value> {
    let titles = Value::strings((1..=loadings.len() / len).map(|at| format!("Factor{at}")));
    array(ranked(loadings, &ranking(loadings, len)), &[axis(len, variables), axis(titles.len(), &titles)])
}

fn scores_of(
    cx: &mut Context,
    kind: &str,
    x: Value,
    correlations: &Value,
    loadings: &Value,
    own: &Value,
) -> Result<Value> {
    let weights = if kind == "regression" {
        cx.call_base("solve", [correlations.clone(), loadings.clone()])?
    } else {
        let weighted = cx.call_base("/", [loadings.clone(), own.clone()])?;
        let information = cx.call_base("crossprod", [weighted.clone(), loadings.clone()])?;
        let inverse = cx.call_base("solve", [information])?;
        cx.call_base("%*%", [weighted, inverse])?
    };
    let standard = cx.call_base("scale", [x])?;
    cx.call_base("%*%", [standard, weights])
}

/// Explains the correlations of the columns of `x`, or those of `covmat`, by so many common `factors`. `rotation` is
/// `"none"` or names a function such as `promax`, and `control` may give the `lower` bound of the uniquenesses
/// and the number of starts, `nstart`.
#[builtin(
    "factanal(x, factors, data = NULL, covmat = NULL, n.obs = NA, subset, na.action, start = NULL, scores = c('none', 'regression', 'Bartlett'), rotation = 'varimax', control = NULL, lower = 0.005, nstart = 1)"
)]
fn factanal(
    cx: &mut Context,
    x: Option<Value>,
    factors: usize,
    #[gathers(data, subset, na_action)] source: Source,
    given: Option<Value>,
    mut count: f64,
    start: Option<Value>,
    scores: Option<Value>,
    rotation: Value,
    control: Option<Value>,
    lower: f64,
    tries: usize,
) -> Result<Value> {
    let (call, scores) =
        (matched_call(cx, "factanal", &BUILTIN_FACTANAL[0]), choice(scores, &["none", "regression", "Bartlett"])?);
    let mut control = Entries::new(control);
    let (lower, tries) = (control.take(cx, "lower", lower)?, control.take(cx, "nstart", tries)?);
    if let Some((name, _)) = control.0.first() {
        return Err(Error::unsupported(format_args!("the control '{name}' of factanal()")));
    }
    let (x, omitted) = match x {
        Some(x) if x.inherits("formula") => variables(cx, &x, source).map(|(x, omitted)| (Some(x), omitted))?,
        x => (x.map(|x| cx.call_base("as.matrix", [x])).transpose()?, Value::NULL),
    };
    let mut covariances = match (given, &x) {
        (Some(given), _) => given,
        (None, Some(x)) if x.type_of().is_real() => cx.call_base("cov.wt", [x.clone()])?,
        _ => bail!("factor analysis needs numerical variables in 'x', or a 'covmat'"),
    };
    if covariances.as_list().is_some() {
        (count, covariances) = (part(&covariances, "n.obs").first()?, part(&covariances, "cov"));
    }
    let correlations = cx.call_base("cov2cor", [covariances])?;
    let (len, names) = (correlations.len().isqrt(), Value::from(correlations.dimnames(1).map(<[Str]>::to_vec)));
    let (size, common) = (len as f64, factors as f64);
    let df = 0.5 * ((size - common).powi(2) - size - common);
    if len < 3 {
        bail!("factor analysis requires at least three variables");
    } else if df < 0.0 || !(1..len).contains(&factors) {
        bail!("{factors} factors are too many for {len} variables");
    }
    let starts = starts(cx, &correlations, factors, start, tries)?;
    let found = uniquenesses(cx, &correlations, factors, &starts, lower)?;
    let (mut loadings, mut turn) =
        (in_order(&best_loadings(&doubles(&correlations)?, &found.point, factors)?.1, &names, len)?, Value::NULL);
    if factors > 1 && rotation.as_string().is_none_or(|name| name != "none") {
        let rotate = Function::from_value(cx, rotation, "rotation")?;
        let rotated = cx.apply(&rotate, [loadings])?;
        let cells = doubles(&unless_null(part(&rotated, "loadings")).unwrap_or(rotated.clone()))?;
        if cells.len() != len * factors {
            return Err(Error::invalid("rotation"));
        }
        loadings = in_order(&cells, &names, len)?;
        if let Some(own) = unless_null(part(&rotated, "rotmat")) {
            turn = ranked(&doubles(&own)?, &ranking(&cells, len)).with_dim(&[factors; 2])?;
        }
    }
    let own = named(found.point, &names)?;
    let scores = match x {
        _ if scores == "none" => Value::NULL,
        Some(x) => scores_of(cx, scores, x, &correlations, &loadings, &own)
            .and_then(|scores| cx.call_base("napredict", [omitted.clone(), scores]))?,
        None => bail!("requested scores without an 'x' matrix"),
    };
    let statistic = (count - 1.0 - (2.0 * size + 5.0) / 6.0 - 2.0 * common / 3.0) * found.value;
    let tail = distribution(cx, "pchisq", [statistic.into(), df.into(), Value::MISSING, false.into()])?[0];
    let if_tested = |value: f64| {
        (df > 0.0 && !count.is_nan()).then(|| named(value, &"objective".into())).transpose().map(Value::from)
    };
    let criteria = [found.value].into_iter().chain(found.counts.map(|count| count.unwrap_or(0) as f64));
    present_fields([
        ("converged", true.into()),
        ("loadings", loadings.with_class(&["loadings"])?),
        ("uniquenesses", own),
        ("correlation", correlations),
        (
            "criteria",
            named(Value::from_iter(criteria), &Value::strings(["objective", "counts.function", "counts.gradient"]))?,
        ),
        ("factors", common.into()),
        ("dof", df.into()),
        ("method", "mle".into()),
        ("rotmat", turn),
        ("na.action", omitted),
        ("scores", scores),
        ("STATISTIC", if_tested(statistic)?),
        ("PVAL", if_tested(tail)?),
        ("n.obs", count.into()),
        ("call", call),
    ])
    .with_class(&["factanal"])
}

/// Prints the uniquenesses and loadings of a factor analysis, and the test of whether it has factors enough.
#[builtin("print.factanal(x, digits = 3, ...)", invisible)]
fn print(cx: &mut Context, x: Value, digits: usize, dots: Dots) -> Result<Value> {
    let (mut report, number) = (Report { cx, digits }, |name| part(&x, name).first::<f64>());
    report.call("\nCall:\n", &x)?;
    report.line("Uniquenesses:")?;
    let own = report.cx.call_base("round", [part(&x, "uniquenesses"), Value::count(digits)])?;
    report.cx.call_base("print", [own])?;
    report.print(part(&x, "loadings"), dots.0)?;
    if let Some(turn) = unless_null(part(&x, "rotmat")) {
        let products = report.cx.call_base("crossprod", [turn])?;
        let cells = doubles(&report.cx.call_base("solve", [products])?)?;
        let titles = Vec::from_iter((1..=cells.len().isqrt()).map(|at| Str::from(format!("Factor{at}"))));
        if cells.iter().enumerate().any(|(at, cell)| at % (titles.len() + 1) != 0 && cell.abs() > 1e-8) {
            report.line("\nFactor Correlations:")?;
            report.print(labelled_matrix(cells, &titles, &titles)?, [])?;
        }
    }
    let (factors, df) = (number("factors")?, number("dof")?);
    if part(&x, "STATISTIC").is_null() {
        let fit = report.significant(round_to(number("criteria")?, 4.0), 7);
        return report
            .line(&format!("\nThe degrees of freedom for the model is {df} and the fit was {fit} "))
            .map(|()| x.clone());
    }
    let (statistic, tail) =
        (report.significant(round_to(number("STATISTIC")?, 2.0), 7), report.significant(number("PVAL")?, 3));
    let (subject, plural) =
        (if factors == 1.0 { "factor is" } else { "factors are" }, if df == 1.0 { "" } else { "s" });
    report.line(&format!("\nTest of the hypothesis that {factors} {subject} sufficient."))?;
    report.line(&format!(
        "The chi square statistic is {statistic} on {df} degree{plural} of freedom.\nThe p-value is {tail} "
    ))?;
    Ok(x.clone())
}
