//! Analyses of the variance of several responses at once, by the F approximations that Rencher (2002) lists.

use vecr_linalg::Qr;

use super::anova::{Columns, OF_VARIANCE, Series, drops, p_values, sources};
use super::report::formatted;
use super::responses::responses;
use super::sphericity::{Choice, Contrasts, square};
use super::tables::anova_table;
use super::{axis, doubles, labelled_matrix, part};

use crate::library::base::arrays::{Axis, array};
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::sample::sum_pairs;
use crate::value::{Call, index};

builtins![manova, summary, print_summary, anova];

const TESTS: [&str; 5] = ["Pillai", "Wilks", "Hotelling-Lawley", "Roy", "Spherical"];

/// What a term explains of each pair of responses, or what is left of it.
struct Products {
    label: Str,
    df: f64,
    cells: Vec<f64>,
}

/// Those of each term in turn, and those of the residuals.
fn products(cx: &mut Context, fit: &Value, contrasts: &Contrasts) -> Result<(Vec<Products>, Products)> {
    let each = responses(cx, fit)?.iter().map(|(_, fit)| sources(cx, fit)).collect::<Result<Vec<_>>>()?;
    let mut row = |at: usize| {
        let pairs = each.iter().flat_map(|left| each.iter().map(move |right| (&left[at].parts, &right[at].parts)));
        let cells =
            contrasts.applied(cx, pairs.map(|(left, right)| sum_pairs(left, right, &|x, y| x * y)).collect())?;
        Ok(Products { label: each[0][at].label.clone(), df: each[0][at].df as f64, cells })
    };
    let last = each[0].len() - 1;
    Ok(((0..last).map(&mut row).collect::<Result<_>>()?, row(last)?))
}

impl Products {
    fn order(&self) -> usize {
        self.cells.len().isqrt()
    }

    /// The eigenvalues of these products relative to those of `error`.
    fn roots(&self, cx: &mut Context, error: &Products, tolerance: f64) -> Result<Vec<f64>> {
        let order = error.order();
        let size = |at: usize| error.cells[at * (order + 1)].sqrt().max(f64::MIN_POSITIVE);
        let scaled = |cells: &[f64]| {
            Vec::from_iter(cells.iter().enumerate().map(|(at, cell)| cell / size(at / order) / size(at % order)))
        };
        let rank = Qr::new(&mut scaled(&error.cells), [order; 2], tolerance).rank;
        if rank < order {
            bail!("residuals have rank {rank} < {order}");
        }
        let [left, right] = [error, self].map(|own| square(scaled(&own.cells)));
        let ratio = cx.call_base("solve", [left?, right?])?;
        doubles(&part(&cx.call_base("eigen", [ratio, false.into(), true.into()])?, "values"))
    }
}

/// The statistic, its F approximation, and the two degrees of freedom of that.
fn statistic(test: &str, roots: &[f64], df: f64, df_error: f64) -> [f64; 4] {
    let count = roots.len() as f64;
    let (least, most) = (count.min(df), count.max(df));
    let (value, odds, top, bottom) = match test {
        "Pillai" => {
            let trace: f64 = roots.iter().map(|root| root / (1.0 + root)).sum();
            (trace, trace / (least - trace), count * df, least * (df_error - count + least))
        }
        "Wilks" => {
            let (lambda, spread) =
                (roots.iter().map(|root| 1.0 / (1.0 + root)).product::<f64>(), count * count + df * df - 5.0);
            let power = if spread > 0.0 { (((count * df).powi(2) - 4.0) / spread).sqrt() } else { 1.0 };
            let bottom = (df_error - (count - df + 1.0) / 2.0) * power - (count * df - 2.0) / 2.0;
            (lambda, lambda.powf(-1.0 / power) - 1.0, count * df, bottom)
        }
        "Roy" => {
            let largest = roots.iter().copied().fold(0.0, f64::max);
            (largest, largest, most, df_error - most + df)
        }
        _ => {
            let trace: f64 = roots.iter().sum();
            (trace, trace / least, count * df, least * (df_error - count - 1.0) + 2.0)
        }
    };
    [value, odds * bottom / top, top, bottom]
}

/// A test of each of the `hypotheses`. One that is `None` gets a row of NA.
fn test_columns(
    cx: &mut Context,
    test: &'static str,
    hypotheses: &[Option<&Products>],
    error: &Products,
    tolerance: f64,
) -> Result<Columns> {
    let row = |own: &Option<&Products>| {
        own.map_or(Ok([NA_REAL; 4]), |own| Ok(statistic(test, &own.roots(cx, error, tolerance)?, own.df, error.df)))
    };
    let rows = hypotheses.iter().map(row).collect::<Result<Vec<_>>>()?;
    let [values, ratios, tops, bottoms] = [0, 1, 2, 3].map(|at| Vec::from_iter(rows.iter().map(|row| row[at])));
    let tails = doubles(&p_values(cx, &ratios, &tops, Some(bottoms.clone().into()))?)?;
    let titles = [test, "approx F", "num Df", "den Df", "Pr(>F)"];
    Ok(titles.into_iter().zip([values, ratios, tops, bottoms, tails].map(Value::from)).collect())
}

/// Like `test_columns`, by F tests that assume sphericity, plain and corrected. Also gives lines for the heading.
fn spherical_columns(
    cx: &mut Context,
    contrasts: &Contrasts,
    hypotheses: &[Option<&Products>],
    error: &Products,
) -> Result<(Columns, Vec<String>)> {
    let (spread, order) = (contrasts.spread(cx, &error.cells)?, error.order() as f64);
    let (epsilons, mut rows) = (spread.epsilons(error.df), Vec::new());
    for own in hypotheses {
        let Some(own) = own else {
            rows.push([NA_REAL; 3]);
            continue;
        };
        let ratio = contrasts.spread(cx, &own.cells)?.total / own.df / (spread.total / error.df);
        rows.push([ratio, order * own.df, order * error.df]);
    }
    let [ratios, tops, bottoms] = [0, 1, 2].map(|at| Vec::from_iter(rows.iter().map(|row| row[at])));
    let mut columns: Columns =
        vec![("F", ratios.clone().into()), ("num Df", tops.clone().into()), ("den Df", bottoms.clone().into())];
    for (title, epsilon) in [("Pr(>F)", 1.0), ("G-G Pr", epsilons[0]), ("H-F Pr", epsilons[1].min(1.0))] {
        let [tops, bottoms] = [&tops, &bottoms].map(|dfs| Vec::from_iter(dfs.iter().map(|df| df * epsilon)));
        columns.push((title, p_values(cx, &ratios, &tops, Some(bottoms.into()))?));
    }
    let shown = formatted(cx, &epsilons, 4);
    let notes = [
        format!("Greenhouse-Geisser epsilon: {}", shown[0]),
        format!("Huynh-Feldt epsilon:        {}", shown[1]),
        String::new(),
    ];
    Ok((columns, notes.into()))
}

/// Fits several responses as `aov` does, for a `summary` that tests them together.
///
/// ```r
/// round(summary(manova(cbind(mpg, hp) ~ wt, mtcars))$stats["wt", "Pillai"], 3)
/// #> [1] 0.753
/// ```
#[builtin("manova(...)")]
fn manova(cx: &mut Context, dots: LazyDots) -> Result<Value> {
    let mut fit = cx.call_base("aov", dots.0)?;
    if !fit.inherits("maov") {
        bail!("need multiple responses");
    }
    let call = Value::from(Call::new(Value::symbol("manova"), cx.call.arguments.clone()));
    index::assign_field(&mut fit, &"call".into(), &call, cx)?;
    fit.with_class(&["manova", "maov", "aov", "mlm", "lm"])
}

/// Tests each term on all responses together.
#[builtin(
    "summary.manova(object, test = c('Pillai', 'Wilks', 'Hotelling-Lawley', 'Roy'), intercept = FALSE, tol = 1e-07, ...)"
)]
fn summary(
    cx: &mut Context,
    object: Value,
    test: Option<Value>,
    with_intercept: bool,
    tolerance: f64,
    _: SpareDots,
) -> Result<Value> {
    if !object.inherits("maov") {
        bail!("object must be of class \"manova\" or \"maov\"");
    }
    let (mut rows, error) = products(cx, &object, &Contrasts::default())?;
    rows.retain(|row| with_intercept || row.label != *"(Intercept)");
    let roots = rows.iter().map(|row| row.roots(cx, &error, tolerance)).collect::<Result<Vec<_>>>()?;
    let hypotheses = Vec::from_iter(rows.iter().map(Some).chain([None]));
    let mut columns = test_columns(cx, choice(test, &TESTS[..4])?, &hypotheses, &error, tolerance)?;
    rows.push(error);
    columns.insert(0, ("Df", rows.iter().map(|row| row.df).collect()));
    let labels = Vec::from_iter(rows.iter().map(|row| row.label.clone()));
    let (order, names) = (rows[0].order(), Value::from(part(&object, "coefficients").dimnames(1).map(<[Str]>::to_vec)));
    let labelled = |row: &Products| {
        Ok((row.label.clone(), array(row.cells.clone(), &[axis(order, &names), axis(order, &names)])?))
    };
    let by_term = Value::from_iter((0..order).flat_map(|at| roots.iter().map(move |own| own[at])));
    let titles = Vec::from_iter(columns.iter().map(|(title, _)| Str::new(title)));
    let cells = doubles(&cx.call_base("c", columns.iter().map(|(_, column)| column.clone()))?)?;
    Value::record([
        ("row.names", labels.clone().into()),
        ("SS", Value::record(rows.iter().map(labelled).collect::<Result<Vec<_>>>()?)),
        (
            "Eigenvalues",
            array(by_term, &[axis(roots.len(), &labels[..roots.len()].to_vec().into()), axis(order, &Value::NULL)])?,
        ),
        ("stats", labelled_matrix(cells, &labels, &titles)?),
    ])
    .with_class(&["summary.manova"])
}

/// Prints the tests of an analysis of several responses.
#[builtin("print.summary.manova(x, ...)", invisible)]
fn print_summary(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
    let table = cx.call_base("as.data.frame", [part(&x, "stats")])?;
    cx.call_base("print.anova", [table.into()].into_iter().chain(dots.0)).map(|_| x)
}

/// The rows of an analysis, before their tests.
struct Layout {
    labels: Vec<Str>,
    columns: Columns,
    heading: Vec<String>,
    hypotheses: Vec<Option<Products>>,
    error: Products,
}

impl Layout {
    fn of_terms(cx: &mut Context, model: &Value, contrasts: &Contrasts) -> Result<Layout> {
        let (terms, error) = products(cx, model, contrasts)?;
        let rows = || terms.iter().chain([&error]);
        let labels = rows().map(|row| row.label.clone()).collect();
        let columns = vec![("Df", rows().map(|row| row.df as i32).collect())];
        let hypotheses = terms.into_iter().map(Some).chain([None]).collect();
        Ok(Layout { labels, columns, heading: vec![OF_VARIANCE.into()], hypotheses, error })
    }

    fn of_models(cx: &mut Context, models: &[Value], contrasts: &Contrasts) -> Result<Layout> {
        if models.iter().any(|model| part(model, "residuals").dim() != part(&models[0], "residuals").dim()) {
            bail!("models were not all fitted to the same size of dataset");
        }
        let (series, formulas) = Series::of_models(cx, models)?;
        let mut errors =
            models.iter().map(|model| Ok(products(cx, model, contrasts)?.1)).collect::<Result<Vec<_>>>()?;
        let difference = |pair: &[Products]| {
            let df = pair[0].df - pair[1].df;
            let cells = pair[0].cells.iter().zip(&pair[1].cells).map(|(a, b)| (a - b) * df.signum()).collect();
            (df != 0.0).then_some(Products { label: Str::EMPTY, df: df.abs(), cells })
        };
        let (hypotheses, mut variances) =
            ([None].into_iter().chain(errors.windows(2).map(difference)).collect(), Vec::new());
        for own in &errors {
            let volume = cx.call_base("det", [square(own.cells.clone())?])?.first::<f64>()?;
            variances.push(volume.powf(1.0 / own.order() as f64) / own.df);
        }
        let changes = drops(&series.dfs).into_iter().map(|drop| 0.0 - drop).collect();
        let columns = vec![("Res.Df", series.dfs.clone().into()), ("Df", changes), ("Gen.var.", variances.into())];
        let (heading, error) = (vec![OF_VARIANCE.into(), formulas], errors.swap_remove(series.largest()));
        Ok(Layout { labels: series.ordinals(), columns, heading, hypotheses, error })
    }
}

/// Tests on all responses together: of the terms of one model, or of several models, each against the one before.
///
/// For repeated measures, the contrasts to test are the rows of `T`, or those that `M` spans and `X` does not: matrices,
/// or formulas in `idata`. `"Spherical"` assumes their covariance to be a multiple of what `Sigma` gives them.
#[builtin(
    "anova.mlm(object, ..., test = c('Pillai', 'Wilks', 'Hotelling-Lawley', 'Roy', 'Spherical'), Sigma, T, M, X, idata, tol = 1e-07)"
)]
fn anova(
    cx: &mut Context,
    object: Value,
    others: Dots,
    test: Option<Value>,
    covariance: Option<Value>,
    rows: Option<Value>,
    outer: Option<Value>,
    inner: Option<Value>,
    data: Option<Value>,
    tolerance: f64,
) -> Result<Value> {
    let count = Axis::of(&part(&object, "residuals"), 1).extent;
    let contrasts = Contrasts::new(cx, count, Choice { covariance, rows, outer, inner, data })?;
    let Layout { labels, mut columns, mut heading, hypotheses, error } = match others.is_empty() {
        true => Layout::of_terms(cx, &object, &contrasts)?,
        false => {
            Layout::of_models(cx, &Vec::from_iter([&object].into_iter().chain(others.values()).cloned()), &contrasts)?
        }
    };
    let hypotheses = Vec::from_iter(hypotheses.iter().map(Option::as_ref));
    let (tests, notes) = match choice(test, &TESTS)? {
        "Spherical" => spherical_columns(cx, &contrasts, &hypotheses, &error)?,
        test => (test_columns(cx, test, &hypotheses, &error, tolerance)?, Vec::new()),
    };
    columns.extend(tests);
    heading.extend(contrasts.notes.into_iter().chain(notes));
    anova_table(labels, columns, &Vec::from_iter(heading.iter().map(String::as_str)))
}
