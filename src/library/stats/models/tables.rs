//! Printing tables of estimates and of tests, with their stars.

use super::doubles;
use super::report::formatted;
use crate::format::text::Justify;
use crate::library::base::arrays::{Axis, array, as_matrix};
use crate::library::base::data_frame::data_frame;
use crate::library::base::format::Digits;
use crate::library::base::rounding::round_to;
use crate::library::prelude::*;

const STARS: [(f64, &str); 5] = [(0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, "."), (1.0, " ")];

/// How to print a table. Columns are counted from zero.
pub struct Layout {
    digits: usize,
    /// Estimates and their standard errors, which are rounded together.
    estimates: Vec<usize>,
    statistics: Vec<usize>,
    statistic_digits: usize,
    /// Columns in which what is small beside the largest entry shows as zero.
    zapped: Vec<usize>,
    /// Whether the last column has them.
    has_p_values: bool,
    least_p: f64,
    has_stars: bool,
    has_legend: bool,
    missing: Str,
}

impl Layout {
    /// For estimates, errors, statistics and p-values.
    pub fn new(cx: &Context, digits: usize, stars: Option<bool>) -> Layout {
        let is_usual = || cx.options.get("show.signif.stars").first::<Logical>().is_ok_and(|x| x == Logical::TRUE);
        Layout {
            digits,
            estimates: vec![0, 1],
            statistics: vec![2],
            statistic_digits: digits.saturating_sub(1).clamp(1, 5),
            zapped: Vec::new(),
            has_p_values: true,
            least_p: f64::EPSILON,
            has_stars: stars.unwrap_or_else(is_usual),
            has_legend: true,
            missing: "NA".into(),
        }
    }

    pub fn print(&self, cx: &mut Context, table: Value) -> Result<()> {
        let (table, rows, width) = as_matrix(cx, table)?;
        let (cells, mut titles) = (doubles(&table)?, table.dimnames(1).unwrap_or_default().to_vec());
        let mut columns = Vec::from_iter(cells.chunks(rows.max(1)).map(<[f64]>::to_vec));
        if self.estimates.iter().chain(&self.statistics).chain(&self.zapped).any(|&at| at >= width) {
            return Err(Error::out_of_bounds());
        }
        let p_values = columns.pop_if(|_| self.has_p_values);
        let mut texts = self.number_texts(cx, columns, rows);
        let has_stars = self.has_stars && p_values.iter().flatten().any(|&p| p < 0.1);
        if let Some(p_values) = &p_values {
            let options = [("digits", self.statistic_digits as f64), ("eps", self.least_p)];
            let arguments = options.map(|(name, value)| Argument::named(name, value));
            let shown =
                cx.call_base("format.pval", arguments.into_iter().chain([Value::from(p_values.clone()).into()]))?;
            texts.extend(shown.as_strings().unwrap_or_default().iter().map(Str::to_string));
        }
        for (text, cell) in texts.iter_mut().zip(&cells).filter(|(_, cell)| cell.is_nan()) {
            *text = if crate::value::is_na_real(*cell) { &self.missing } else { "NaN" }.to_string();
        }
        if has_stars {
            let stars_of = |p: &f64| STARS.iter().find(|(bound, _)| p <= bound).map_or("", |(_, stars)| *stars);
            let stars = p_values.iter().flatten().map(stars_of);
            let widest = stars.clone().map(str::len).max().unwrap_or(0);
            texts.extend(stars.map(|stars| Justify::Left.padded(stars, widest)));
            titles.resize(width + 1, Str::EMPTY);
        }
        let across = super::axis(width + usize::from(has_stars), &titles.into());
        let shown = array(Value::strings(texts), &[Axis::of(&table, 0).untitled(), across])?;
        cx.call_base("print", [shown.into(), Argument::named("quote", false), Argument::named("right", true)])?;
        if has_stars && self.has_legend {
            let legend = "0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1";
            let gap = if cx.print_options().width < 63 { "\n" } else { "" };
            cx.output(&format!("---\nSignif. codes:  {gap}{legend}\n"))?;
        }
        Ok(())
    }

    /// The texts of the columns before the p-values, one column after another.
    fn number_texts(&self, cx: &Context, mut columns: Vec<Vec<f64>>, rows: usize) -> Vec<String> {
        let rounded = |xs: &[f64], places: f64| Vec::from_iter(xs.iter().map(|&x| round_to(x, places)));
        for (_, column) in columns.iter_mut().enumerate().filter(|(at, _)| self.zapped.contains(at)) {
            *column = zapped(column, self.digits);
        }
        let mut texts = Vec::from_iter(columns.iter().map(|column| formatted(cx, column, self.digits)));
        let mut format_together = |group: &[usize], places: &dyn Fn(&[f64]) -> f64| {
            let group = group.iter().filter(|&&at| at < columns.len());
            let numbers = Vec::from_iter(group.clone().flat_map(|&at| columns[at].iter().copied()));
            let shown = formatted(cx, &rounded(&numbers, places(&numbers)), self.digits);
            group.zip(shown.chunks(rows.max(1))).for_each(|(&at, shown)| texts[at] = shown.to_vec());
        };
        format_together(&self.estimates, &|numbers| {
            let least = numbers.iter().filter(|x| x.is_finite() && **x != 0.0).map(|x| x.abs()).reduce(f64::min);
            (self.digits as f64 - 1.0 - least.map_or(0.0, |least| least.log10().floor())).max(1.0)
        });
        format_together(&self.statistics, &|_| self.statistic_digits as f64);

        // Only a test statistic may be rounded to nothing.
        let mut texts = texts.concat();
        let is_lost = |&at: &usize| {
            let shows_zero = texts[at].trim().parse() == Ok(0.0);
            shows_zero && columns[at / rows][at % rows] != 0.0 && !self.statistics.contains(&(at / rows))
        };
        let lost = Vec::from_iter((0..texts.len()).filter(is_lost));
        let numbers = Vec::from_iter(lost.iter().map(|at| columns[at / rows][at % rows]));
        lost.iter().zip(formatted(cx, &numbers, self.digits - 1)).for_each(|(&at, text)| texts[at] = text);
        texts
    }
}

/// What `zapsmall` gives.
pub fn zapped(numbers: &[f64], digits: usize) -> Vec<f64> {
    let largest = numbers.iter().fold(0.0, |largest, x| x.abs().max(largest));
    let places = if largest > 0.0 { (digits as f64 - largest.log10()).max(0.0) } else { digits as f64 };
    numbers.iter().map(|&x| round_to(x, places)).collect()
}

/// A table of class `anova`.
pub fn anova_table(rows: Vec<Str>, columns: Vec<(&str, Value)>, heading: &[&str]) -> Result<Value> {
    let (names, columns) = columns.into_iter().map(|(name, column)| (Str::new(name), column)).unzip();
    let table = data_frame(names, columns, Some(rows.into()))?.with_class(&["anova", "data.frame"])?;
    table.with_attribute("heading", (!heading.is_empty()).then(|| Value::strings(heading.iter().copied())))
}

fn table_digits(cx: &Context, given: Option<Digits>) -> usize {
    given.map_or(cx.notation().digits.saturating_sub(2).max(3), |Digits(digits)| digits)
}

/// Prints a matrix of estimates, standard errors, test statistics and p-values, as the summaries of models do.
///
/// `cs.ind` and `tst.ind` say which columns are of the first two kinds and of the third, and `zap.ind` in which of the
/// others tiny entries show as zero.
#[builtin(
    "printCoefmat(x, digits = max(3, getOption('digits') - 2), signif.stars = getOption('show.signif.stars'), signif.legend = TRUE, dig.tst = max(1, min(5, digits - 1)), cs.ind = 1:k, tst.ind = k + 1, zap.ind = NULL, P.values = NULL, has.Pvalue = NULL, eps.Pvalue = .Machine$double.eps, na.print = 'NA')",
    invisible
)]
fn print_coefficients(
    cx: &mut Context,
    x: Value,
    digits: Option<Digits>,
    stars: Option<bool>,
    has_legend: bool,
    statistic_digits: Option<Digits>,
    estimates: Option<Value>,
    statistics: Option<Value>,
    zapped: Value,
    p_values: Option<bool>,
    has_p_values: Option<bool>,
    least_p: Option<f64>,
    missing: Str,
) -> Result<Value> {
    let (table, _, width) = as_matrix(cx, x.clone())?;
    let last = table.dimnames(1).and_then(<[Str]>::last).filter(|_| width >= 4);
    let has_p_column =
        has_p_values.unwrap_or(last.is_some_and(|last| last.starts_with("Pr(") || last.starts_with("p-v")));
    let places = |ordinals: Value| -> Result<Vec<usize>> {
        Ok(ordinals.cast::<i32>(&mut Quietly)?.iter().map(|&ordinal| (ordinal as usize).wrapping_sub(1)).collect())
    };
    let others = width.saturating_sub(usize::from(has_p_column) + statistics.as_ref().map_or(1, Value::len));
    let usual = Layout::new(cx, table_digits(cx, digits), stars);
    let layout = Layout {
        estimates: estimates.map_or(Ok((0..others).collect()), places)?,
        statistics: statistics.map_or(Ok(vec![others]), places)?,
        statistic_digits: statistic_digits.map_or(usual.statistic_digits, |Digits(digits)| digits),
        zapped: places(zapped)?,
        has_p_values: has_p_column && p_values != Some(false),
        least_p: least_p.unwrap_or(f64::EPSILON),
        has_legend,
        missing,
        ..usual
    };
    layout.print(cx, table).map(|()| x)
}

/// Prints an analysis of variance or deviance.
#[builtin(
    "print.anova(x, digits = max(3, getOption('digits') - 2), signif.stars = getOption('show.signif.stars'), signif.legend = TRUE, ...)",
    invisible
)]
pub fn print_anova(
    cx: &mut Context,
    x: Value,
    digits: Option<Digits>,
    stars: Option<bool>,
    has_legend: bool,
    _: NoDots,
) -> Result<Value> {
    for line in Value::from(x.attribute("heading")).as_strings().unwrap_or_default() {
        cx.output(&format!("{line}\n"))?;
    }
    let titles = x.names().unwrap_or_default();
    let has_p_values = titles.last().is_some_and(|last| last.starts_with("Pr(") || last.starts_with("P("));
    let is_statistic =
        |&at: &usize| matches!(titles[at].get(), Some("F" | "Cp" | "Chisq")) || titles[at].ends_with(" value");
    let (statistics, mut zapped): (_, Vec<_>) = (0..titles.len() - usize::from(has_p_values)).partition(is_statistic);
    zapped.retain(|&at| !titles[at].ends_with("Df"));
    let usual = Layout::new(cx, table_digits(cx, digits), stars);
    let layout =
        Layout { estimates: Vec::new(), statistics, zapped, has_p_values, has_legend, missing: Str::EMPTY, ..usual };
    layout.print(cx, x.clone()).map(|()| x)
}

builtins![print_coefficients, print_anova];
