//! Analyses of the variance of several responses at once, by the F approximations that Rencher (2002) lists.

use vecr_linalg::Qr;

use super::anova::{Columns, OF_VARIANCE, Series, drops, p_values, sources};
use super::responses::responses;
use super::tables::anova_table;
use super::{axis, doubles, labelled_matrix, part};
use crate::library::base::algebra::qr::TOLERANCE;
use crate::library::base::arrays::array;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::sample::sum_pairs;
use crate::value::{Call, index};

builtins![manova, summary, print_summary, anova];

const TESTS: [&str; 4] = ["Pillai", "Wilks", "Hotelling-Lawley", "Roy"];

/// What a term explains of each pair of responses, or what is left of it.
struct Products {
    label: Str,
    df: f64,
    cells: Vec<f64>,
}

/// Those of each term in turn, and those of the residuals.
fn products(cx: &mut Context, fit: &Value) -> Result<(Vec<Products>, Products)> {
    let each = responses(cx, fit)?.iter().map(|(_, fit)| sources(cx, fit)).collect::<Result<Vec<_>>>()?;
    let row = |at: usize| {
        let pairs = each.iter().flat_map(|left| each.iter().map(move |right| (&left[at].parts, &right[at].parts)));
        let cells = pairs.map(|(left, right)| sum_pairs(left, right, &|x, y| x * y)).collect();
        Products { label: each[0][at].label.clone(), df: each[0][at].df as f64, cells }
    };
    let last = each[0].len() - 1;
    Ok(((0..last).map(row).collect(), row(last)))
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
        let [left, right] = [error, self].map(|own| Value::from(scaled(&own.cells)).with_dim(&[order; 2]));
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

fn test_columns(cx: &mut Context, test: &'static str, rows: &[[f64; 4]]) -> Result<Columns> {
    let [values, ratios, tops, bottoms] = [0, 1, 2, 3].map(|at| Vec::from_iter(rows.iter().map(|row| row[at])));
    let tails = doubles(&p_values(cx, &ratios, &tops, Some(bottoms.clone().into()))?)?;
    let titles = [test, "approx F", "num Df", "den Df", "Pr(>F)"];
    Ok(titles.into_iter().zip([values, ratios, tops, bottoms, tails].map(Value::from)).collect())
}

/// The tests of a model's terms, each after those before it.
struct Analysis {
    /// The residuals come last.
    rows: Vec<Products>,
    roots: Vec<Vec<f64>>,
    columns: Columns,
}

impl Analysis {
    fn new(
        cx: &mut Context,
        fit: &Value,
        test: &'static str,
        with_intercept: bool,
        tolerance: f64,
    ) -> Result<Analysis> {
        let (mut rows, error) = products(cx, fit)?;
        rows.retain(|row| with_intercept || row.label != *"(Intercept)");
        let roots = rows.iter().map(|row| row.roots(cx, &error, tolerance)).collect::<Result<Vec<_>>>()?;
        let tests = rows.iter().zip(&roots).map(|(row, roots)| statistic(test, roots, row.df, error.df));
        let mut columns = test_columns(cx, test, &Vec::from_iter(tests.chain([[NA_REAL; 4]])))?;
        rows.push(error);
        columns.insert(0, ("Df", rows.iter().map(|row| row.df).collect()));
        Ok(Analysis { rows, roots, columns })
    }

    fn labels(&self) -> Vec<Str> {
        self.rows.iter().map(|row| row.label.clone()).collect()
    }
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
    let analysis = Analysis::new(cx, &object, choice(test, &TESTS)?, with_intercept, tolerance)?;
    let (labels, Analysis { rows, roots, columns }) = (analysis.labels(), &analysis);
    let (order, names) = (rows[0].order(), Value::from(part(&object, "coefficients").dimnames(1).map(<[Str]>::to_vec)));
    let square = |row: &Products| {
        Ok((row.label.clone(), array(row.cells.clone(), &[axis(order, &names), axis(order, &names)])?))
    };
    let by_term = Value::from_iter((0..order).flat_map(|at| roots.iter().map(move |own| own[at])));
    let titles = Vec::from_iter(columns.iter().map(|(title, _)| Str::new(title)));
    let cells = doubles(&cx.call_base("c", columns.iter().map(|(_, column)| column.clone()))?)?;
    Value::record([
        ("row.names", labels.clone().into()),
        ("SS", Value::record(rows.iter().map(square).collect::<Result<Vec<_>>>()?)),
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

/// Tests on all responses together: of the terms of one model, or of several models, each against the one before.
#[builtin("anova.mlm(object, ..., test = c('Pillai', 'Wilks', 'Hotelling-Lawley', 'Roy'))")]
fn anova(cx: &mut Context, object: Value, others: Dots, test: Option<Value>) -> Result<Value> {
    let test = choice(test, &TESTS)?;
    if others.is_empty() {
        let mut analysis = Analysis::new(cx, &object, test, true, TOLERANCE)?;
        analysis.columns[0].1 = analysis.columns[0].1.coerce(Type::Integer, cx)?;
        return anova_table(analysis.labels(), analysis.columns, &[OF_VARIANCE]);
    }
    let models = Vec::from_iter([&object].into_iter().chain(others.values()).cloned());
    if models.iter().any(|model| part(model, "residuals").dim() != part(&object, "residuals").dim()) {
        bail!("models were not all fitted to the same size of dataset");
    }
    let (series, formulas) = Series::of_models(cx, &models)?;
    let errors = models.iter().map(|model| Ok(products(cx, model)?.1)).collect::<Result<Vec<_>>>()?;
    let (error, mut rows, mut variances) = (&errors[series.largest()], vec![[NA_REAL; 4]], Vec::new());
    for pair in errors.windows(2) {
        let df = pair[0].df - pair[1].df;
        let cells = pair[0].cells.iter().zip(&pair[1].cells).map(|(a, b)| (a - b) * df.signum()).collect();
        let roots = Products { label: Str::EMPTY, df, cells }.roots(cx, error, TOLERANCE)?;
        rows.push(if df == 0.0 { [NA_REAL; 4] } else { statistic(test, &roots, df.abs(), error.df) });
    }
    for own in &errors {
        let volume =
            cx.call_base("det", [Value::from(own.cells.clone()).with_dim(&[own.order(); 2])?])?.first::<f64>()?;
        variances.push(volume.powf(1.0 / own.order() as f64) / own.df);
    }
    let changes = drops(&series.dfs).into_iter().map(|drop| 0.0 - drop).collect();
    let mut columns = vec![("Res.Df", series.dfs.clone().into()), ("Df", changes), ("Gen.var.", variances.into())];
    columns.extend(test_columns(cx, test, &rows)?);
    anova_table(series.ordinals(), columns, &[OF_VARIANCE, &formulas])
}
