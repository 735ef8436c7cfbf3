//! The summaries of linear and generalised linear models.

use super::fit::Fit;
use super::least_squares::Triangular;
use super::parameters::Figures;
use super::report::{Report, formatted};
use super::tables::{print_table, zapped};
use super::terms::Terms;
use super::{distribution, doubles, labelled_matrix, part, present_fields, unless_null};
use crate::eval::FromArgument;
use crate::library::base::rounding::round_to;
use crate::library::prelude::*;
use crate::library::stats::sample::sum_pairs;
use crate::value::index;

/// The coefficients that are not aliased, with their precision.
pub struct Estimates {
    pub names: Vec<Str>,
    pub values: Vec<f64>,
    pub unscaled: Vec<f64>,
}

impl Estimates {
    pub fn new(triangle: &Triangular, coefficients: &[f64], names: &[Str]) -> Result<Estimates> {
        let (values, names) = triangle.columns.iter().map(|&at| (coefficients[at], names[at].clone())).unzip();
        Ok(Estimates { names, values, unscaled: triangle.unscaled_covariance()? })
    }

    pub fn of(cx: &mut Context, fit: &Fit) -> Result<Estimates> {
        Estimates::new(&fit.triangle(cx)?, &fit.coefficients, &fit.names)
    }

    pub fn errors(&self, dispersion: f64) -> Vec<f64> {
        self.unscaled.iter().step_by(self.names.len() + 1).map(|unscaled| (unscaled * dispersion).sqrt()).collect()
    }

    pub fn covariance(&self, dispersion: f64) -> Result<Value> {
        labelled_matrix(Value::from_iter(self.unscaled.iter().map(|x| x * dispersion)), &self.names, &self.names)
    }

    /// The test of each against zero, by its standard error: a t test on `df` degrees of freedom, or without them a z test.
    pub fn tests(&self, cx: &mut Context, errors: Value, df: Option<f64>) -> Result<Value> {
        let statistics = cx.call_base("/", [self.values.clone().into(), errors.clone()])?;
        let sizes = doubles(&cx.call_base("abs", [statistics.clone()])?)?.iter().map(|size| -size).collect();
        let (tails, titles) = match df {
            Some(df) => (distribution(cx, "pt", [sizes, df.into()])?, ["t value", "Pr(>|t|)"]),
            None => (distribution(cx, "pnorm", [sizes])?, ["z value", "Pr(>|z|)"]),
        };
        let p_values = tails.iter().map(|tail| 2.0 * tail).collect();
        let cells = cx.call_base("c", [self.values.clone().into(), errors, statistics, p_values])?;
        labelled_matrix(cells, &self.names, &["Estimate", "Std. Error", titles[0], titles[1]].map(Str::new))
    }

    pub fn correlation(&self, cx: &mut Context, is_wanted: bool) -> Result<Value> {
        is_wanted.then(|| cx.call_base("cov2cor", [self.covariance(1.0)?])).transpose().map(Value::from)
    }
}

pub fn aliased(fit: &Fit) -> Value {
    Value::from_iter(fit.coefficients.iter().map(|x| Logical::from(x.is_nan()))).with_names(Some(&*fit.names))
}

fn degrees_of_freedom(fit: &Fit) -> Value {
    vec![fit.rank as i32, fit.df_residual as i32, fit.names.len() as i32].into()
}

/// The sum of squares that a linear model explains beyond its intercept and offset.
fn explained(fit: &Fit, has_intercept: bool) -> Result<f64> {
    let (mut fitted, weights) = (fit.by_row("fitted.values", 0.0)?, fit.by_row("weights", 1.0)?);
    fitted.iter_mut().zip(fit.by_row("offset", 0.0)?).for_each(|(fitted, offset)| *fitted -= offset);
    let mean = || sum_pairs(&fitted, &weights, &|x, weight| x * weight) / sum_pairs(&weights, &weights, &|x, _| x);
    let centre = if has_intercept { mean() } else { 0.0 };
    Ok(sum_pairs(&fitted, &weights, &|x, weight| weight * (x - centre) * (x - centre)))
}

/// The tests of a linear model's coefficients, its residual standard error, R-squared and F statistic.
#[builtin("summary.lm(object, correlation = FALSE, symbolic.cor = FALSE, ...)")]
fn summary_lm(cx: &mut Context, fit: Fit, correlation: bool, is_symbolic: Value, _: SpareDots) -> Result<Value> {
    let (estimates, left) = (Estimates::of(cx, &fit)?, fit.residual_sum_of_squares()?);
    let (has_intercept, variance) = (Terms::of(cx, &fit.value, None)?.has_intercept, left / fit.df_residual);
    if variance < 1e-30 * super::least_squares::sum_of_squares(&fit.by_row("fitted.values", 0.0)?) / fit.rows as f64 {
        cx.warn("essentially perfect fit: summary may be unreliable")?;
    }
    let df_model = fit.rank as f64 - f64::from(has_intercept);
    let explained = if df_model > 0.0 { explained(&fit, has_intercept)? } else { 0.0 };
    let r_squared = if df_model > 0.0 { explained / (explained + left) } else { 0.0 };
    let f_test = Value::from(vec![explained / df_model / variance, df_model, fit.df_residual]);
    let mut fields = [
        ("call", fit.part("call")),
        ("terms", fit.part("terms")),
        ("weights", fit.part("weights")),
        ("residuals", fit.named_by_row(fit.weighted_residuals()?)?),
        ("coefficients", estimates.tests(cx, estimates.errors(variance).into(), Some(fit.df_residual))?),
        ("aliased", aliased(&fit)),
        ("sigma", variance.sqrt().into()),
        ("df", degrees_of_freedom(&fit)),
        ("r.squared", r_squared.into()),
        ("adj.r.squared", (1.0 - (1.0 - r_squared) * ((df_model + fit.df_residual) / fit.df_residual)).into()),
        (
            "fstatistic",
            (df_model > 0.0).then(|| f_test.with_names(Some(["value", "numdf", "dendf"].map(Str::new)))).into(),
        ),
        ("cov.unscaled", estimates.covariance(1.0)?),
        ("correlation", estimates.correlation(cx, correlation)?),
        ("symbolic.cor", correlation.then_some(is_symbolic).into()),
        ("na.action", fit.part("na.action")),
    ];
    if df_model <= 0.0 {
        // With nothing to explain, GNU R lists the adjusted share first.
        fields.swap(8, 9);
    }
    present_fields(fields).with_class(&["summary.lm"])
}

/// The tests of a generalised linear model's coefficients, with its dispersion and deviances.
#[builtin("summary.glm(object, dispersion = NULL, correlation = FALSE, symbolic.cor = FALSE, ...)")]
fn summary_glm(
    cx: &mut Context,
    fit: Fit,
    given: Option<Value>,
    correlation: bool,
    is_symbolic: Value,
    _: SpareDots,
) -> Result<Value> {
    let df = (given.is_none() && fit.fixed_dispersion().is_none()).then_some(fit.df_residual);
    let stated = given.map_or_else(|| fit.dispersion().map(Value::from), Ok)?;

    let estimates = Estimates::of(cx, &fit)?;
    let covariance = cx.call_base("*", [stated.clone(), estimates.covariance(1.0)?])?;
    if covariance.matrix_dim().is_none() {
        return Err(Error::invalid("dispersion"));
    }
    let variances = cx.call_base("diag", [covariance.clone().into(), Argument::named("names", false)])?;
    let errors = cx.call_base("sqrt", [variances])?;
    let copied = ["call", "terms", "family", "deviance", "aic", "contrasts", "df.residual", "null.deviance", "df.null"];
    let copied = copied.into_iter().chain(["iter", "na.action"]).map(|name| (name, fit.part(name)));
    let is_kept = |(name, value): &(&str, Value)| !value.is_null() || *name == "contrasts";
    let fields = copied.chain([
        ("deviance.resid", cx.call_base("residuals", [fit.value.clone()])?),
        ("coefficients", estimates.tests(cx, errors, df)?),
        ("aliased", aliased(&fit)),
        ("dispersion", stated),
        ("df", degrees_of_freedom(&fit)),
        ("cov.unscaled", estimates.covariance(1.0)?),
        ("cov.scaled", covariance),
        ("correlation", estimates.correlation(cx, correlation)?),
        ("symbolic.cor", correlation.then_some(is_symbolic).into()),
    ]);
    Value::record(fields.filter(is_kept)).with_class(&["summary.glm"])
}

impl Report<'_, '_> {
    fn residuals(&mut self, residuals: Value, digits: &Figures, rank: f64, df: f64, gap: i32) -> Result<()> {
        let gap = [Argument::named("print.gap", gap)];
        if df > 5.0 {
            let quartiles = self.cx.call_base("quantile", [residuals.into(), Argument::named("na.rm", true)])?;
            let quartiles = Value::from(zapped(&doubles(&quartiles)?, digits.first() + 1.0));
            self.print(quartiles.with_names(Some(["Min", "1Q", "Median", "3Q", "Max"].map(Str::new))), gap)
        } else if df > 0.0 {
            self.print(residuals, gap)
        } else {
            self.line(&format!("ALL {rank} residuals are 0: no residual degrees of freedom!"))
        }
    }

    /// The table of coefficients, with a row of NA for each that is aliased.
    fn tests(&mut self, summary: &Value, digits: &Figures, stars: Option<Value>, dots: Dots) -> Result<()> {
        let (mut table, aliased) = (part(summary, "coefficients"), part(summary, "aliased"));
        let (flags, mut rows) = (aliased.cast::<i32>(self.cx)?, 1..);
        match flags.iter().filter(|&&flag| flag != 0).count() {
            _ if flags.is_empty() => return self.line("No Coefficients"),
            0 => self.line("Coefficients:")?,
            count => {
                self.line(&format!("Coefficients: ({count} not defined because of singularities)"))?;
                let rows = flags.iter().map(|&flag| if flag == 0 { rows.next() } else { None }.unwrap_or(NA_INTEGER));
                table = index::subset(&table, &[rows.collect(), Value::MISSING], false)?;
                table = self.cx.call_base("rownames<-", [table, aliased.attribute("names").into()])?;
            }
        }
        print_table(self.cx, table, digits, stars, [Argument::named("na.print", "NA")].into_iter().chain(dots.0))
    }

    pub fn correlation(&mut self, summary: &Value, is_symbolic: Option<IsTrue>, title: &str) -> Result<()> {
        let matrix = part(summary, "correlation");
        let (Some(names @ [_, _, ..]), cells) = (matrix.dimnames(0), doubles(&matrix)?) else { return Ok(()) };
        self.line(title)?;
        if is_symbolic.map_or_else(|| IsTrue::from_value(self.cx, part(summary, "symbolic.cor"), "symbolic.cor"), Ok)?.0
        {
            let symbols =
                self.cx.call_base("symnum", [matrix.clone().into(), Argument::named("abbr.colnames", Value::NULL)])?;
            return self.print(symbols, []);
        }
        let count = names.len();
        let pairs = (0..count - 1).flat_map(|column| (1..count).map(move |row| (row, column)));
        let text = |(row, column): (usize, usize)| {
            let cell = cells.get(column * count + row).filter(|_| row > column);
            cell.map_or(String::new(), |&x| format!("{:.2}", round_to(x, 2.0) + 0.0))
        };
        let texts = Vec::from_iter(pairs.map(text));
        let width = texts.iter().map(String::len).max().unwrap_or(0);
        let texts = Value::strings(texts.iter().map(|text| format!("{text:>width$}")));
        self.print(labelled_matrix(texts, &names[1..], &names[..count - 1])?, [Argument::named("quote", false)])
    }
}

/// Prints the summary of a linear model.
#[builtin(
    "print.summary.lm(x, digits = max(3, getOption('digits') - 3), symbolic.cor = x$symbolic.cor, signif.stars = getOption('show.signif.stars'), ...)",
    invisible
)]
fn print_summary_lm(
    cx: &mut Context,
    x: Value,
    digits: Option<Figures>,
    is_symbolic: Option<IsTrue>,
    stars: Option<Value>,
    dots: Dots,
) -> Result<Value> {
    let (digits, number) = (Figures::or_fewer(cx, digits, 3), |name| part(&x, name).first::<f64>());
    let &[rank, df, _] = &doubles(&part(&x, "df"))?[..] else { return Err(Error::invalid("x")) };
    let is_weighted = doubles(&part(&x, "weights"))?.windows(2).any(|pair| pair[0] != pair[1]);
    let mut report = Report { cx, digits: digits.whole() };
    report.call("\nCall:\n", &x)?;
    report.line(if is_weighted { "Weighted Residuals:" } else { "Residuals:" })?;
    report.residuals(part(&x, "residuals"), &digits, rank, df, 1)?;
    report.line("")?;
    report.tests(&x, &digits, stars, dots)?;
    let sigma = digits.significant(report.cx, number("sigma")?);
    report.line(&format!("\nResidual standard error: {sigma} on {df} degrees of freedom"))?;
    report.omitted_rows(&x)?;
    if let &[f, df_model, df] = &doubles(&part(&x, "fstatistic"))?[..] {
        let mut general = |x: f64| {
            let arguments = [Value::from(x).into(), Argument::named("digits", digits.to_value())];
            report.cx.call_base("formatC", arguments)?.first::<Str>()
        };
        let (plain, adjusted, ratio) =
            (general(number("r.squared")?)?, general(number("adj.r.squared")?)?, general(f)?);
        report.line(&format!("Multiple R-squared:  {plain},\tAdjusted R-squared:  {adjusted} "))?;
        let p = distribution(report.cx, "pf", [f.into(), df_model.into(), df.into(), Value::MISSING, false.into()])?;
        let p = report.cx.call_base("format.pval", [p.into(), digits.to_value()])?.first::<Str>()?;
        report.line(&format!("F-statistic: {ratio} on {df_model} and {df} DF,  p-value: {p}"))?;
    }
    report.correlation(&x, is_symbolic, "\nCorrelation of Coefficients:")?;
    report.line("").map(|()| x.clone())
}

/// Prints the summary of a generalised linear model.
#[builtin(
    "print.summary.glm(x, digits = max(3, getOption('digits') - 3), symbolic.cor = x$symbolic.cor, signif.stars = getOption('show.signif.stars'), show.residuals = FALSE, ...)",
    invisible
)]
fn print_summary_glm(
    cx: &mut Context,
    x: Value,
    digits: Option<Figures>,
    is_symbolic: Option<IsTrue>,
    stars: Option<Value>,
    shows_residuals: bool,
    dots: Dots,
) -> Result<Value> {
    let (digits, number) = (Figures::or_fewer(cx, digits, 3), |name| part(&x, name).first::<f64>());
    let whole = |name| part(&x, name).first::<Str>().map(|count| count.to_string());
    let more_digits = digits.range()?[1] as usize + 1;
    let deviances = formatted(cx, &[number("null.deviance")?, number("deviance")?], more_digits.max(5));
    let dispersion = formatted(cx, &[number("dispersion")?], cx.notation().digits).concat();
    let aic = formatted(cx, &[number("aic")?], more_digits.max(4)).concat();
    let (family, df) =
        (part(&part(&x, "family"), "family").first::<Str>()?, [whole("df.null")?, whole("df.residual")?]);
    let mut report = Report { cx, digits: digits.whole() };
    report.call("\nCall:\n", &x)?;
    if let Some(residuals) = unless_null(part(&x, "deviance.resid")).filter(|_| shows_residuals) {
        report.line("Deviance Residuals: ")?;
        report.residuals(residuals, &digits, number("df")?, number("df.residual")?, 2)?;
        report.line("")?;
    }
    report.tests(&x, &digits, stars, dots)?;
    report.line(&format!("\n(Dispersion parameter for {family} family taken to be {dispersion})\n"))?;
    let width = df[0].len().max(df[1].len());
    for ((kind, deviance), df) in ["Null", "Residual"].iter().zip(deviances).zip(df) {
        report.line(&format!("{kind:>8} deviance: {deviance}  on {df:>width$}  degrees of freedom"))?;
    }
    report.omitted_rows(&x)?;
    report.line(&format!("AIC: {aic}\n\nNumber of Fisher Scoring iterations: {}\n", whole("iter")?))?;
    if !part(&x, "correlation").is_null() {
        report.correlation(&x, is_symbolic, "Correlation of Coefficients:")?;
        report.line("")?;
    }
    Ok(x.clone())
}

builtins![summary_lm, summary_glm, print_summary_lm, print_summary_glm];
