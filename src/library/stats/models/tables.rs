//! Printing tables of estimates and of tests, with their stars.

use super::doubles;
use super::parameters::{Figures, Quantity};
use super::report::formatted;
use crate::eval::FromArgument;
use crate::format::text::Justify;
use crate::library::base::arrays::{Axis, array};
use crate::library::base::data_frame::data_frame;
use crate::library::base::rounding::round_to;
use crate::library::prelude::*;
use crate::value::index;

const STARS: [(f64, &str); 5] = [(0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, "."), (1.0, " ")];

/// How to print a table. Columns are counted from zero.
struct Layout {
    digits: Figures,
    /// Estimates and their standard errors, which are rounded together.
    estimates: Vec<usize>,
    statistics: Vec<usize>,
    statistic_digits: f64,
    /// Columns in which what is small beside the largest entry shows as zero.
    zapped: Vec<usize>,
    /// Whether the last column has them.
    has_p_values: bool,
    least_p: f64,
    has_stars: bool,
    missing: Str,
}

impl Layout {
    /// The texts of a matrix, and whether they have a column of stars.
    fn texts(&self, cx: &mut Context, table: &Value) -> Result<(Value, bool)> {
        let (rows, width) = table.matrix_dim().unwrap_or_default();
        let (cells, mut titles) = (doubles(table)?, table.dimnames(1).unwrap_or_default().to_vec());
        let mut columns = Vec::from_iter(cells.chunks(rows.max(1)).map(<[f64]>::to_vec));
        if self.estimates.iter().chain(&self.statistics).chain(&self.zapped).any(|&at| at >= width) {
            return Err(Error::out_of_bounds());
        }
        let p_values = columns.pop_if(|_| self.has_p_values);
        let mut texts = self.number_texts(cx, columns, rows)?;
        let has_stars = self.has_stars && p_values.iter().flatten().any(|&p| p < 0.1);
        if let Some(p_values) = &p_values {
            let options = [("digits", self.statistic_digits), ("eps", self.least_p)];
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
        Ok((array(Value::strings(texts), &[Axis::of(table, 0), across])?, has_stars))
    }

    /// The texts of the columns before the p-values, one column after another.
    fn number_texts(&self, cx: &Context, mut columns: Vec<Vec<f64>>, rows: usize) -> Result<Vec<String>> {
        let (digits, [_, most_digits]) = (self.digits.whole(), self.digits.range()?);
        let rounded = |xs: &[f64], places: f64| Vec::from_iter(xs.iter().map(|&x| round_to(x, places)));
        for (_, column) in columns.iter_mut().enumerate().filter(|(at, _)| self.zapped.contains(at)) {
            *column = zapped(column, self.digits.first());
        }
        let mut texts = Vec::from_iter(columns.iter().map(|column| formatted(cx, column, digits)));
        let mut format_together = |group: &[usize], places: &dyn Fn(&[f64]) -> f64| {
            let group = group.iter().filter(|&&at| at < columns.len());
            let numbers = Vec::from_iter(group.clone().flat_map(|&at| columns[at].iter().copied()));
            let shown = formatted(cx, &rounded(&numbers, places(&numbers)), digits);
            group.zip(shown.chunks(rows.max(1))).for_each(|(&at, shown)| texts[at] = shown.to_vec());
        };
        format_together(&self.estimates, &|numbers| {
            let least = numbers.iter().filter(|x| x.is_finite() && **x != 0.0).map(|x| x.abs()).reduce(f64::min);
            (most_digits - 1.0 - least.map_or(0.0, |least| least.log10().floor())).max(1.0)
        });
        format_together(&self.statistics, &|_| self.statistic_digits);

        // Only a test statistic may be rounded to nothing.
        let mut texts = texts.concat();
        let is_lost = |&at: &usize| {
            let shows_zero = texts[at].trim().parse() == Ok(0.0);
            shows_zero && columns[at / rows][at % rows] != 0.0 && !self.statistics.contains(&(at / rows))
        };
        let lost = Vec::from_iter((0..texts.len()).filter(is_lost));
        let numbers = Vec::from_iter(lost.iter().map(|at| columns[at / rows][at % rows]));
        lost.iter().zip(formatted(cx, &numbers, digits.saturating_sub(1))).for_each(|(&at, text)| texts[at] = text);
        Ok(texts)
    }
}

/// What `zapsmall` gives.
pub fn zapped(numbers: &[f64], digits: f64) -> Vec<f64> {
    let largest = numbers.iter().fold(0.0, |largest, x| x.abs().max(largest));
    let places = if largest > 0.0 { (digits - largest.log10()).max(0.0) } else { digits };
    numbers.iter().map(|&x| round_to(x, places)).collect()
}

/// A table of class `anova`.
pub fn anova_table(rows: Vec<Str>, columns: Vec<(&str, Value)>, heading: &[&str]) -> Result<Value> {
    let (names, columns) = columns.into_iter().map(|(name, column)| (Str::new(name), column)).unzip();
    let table = data_frame(names, columns, Some(rows.into()))?.with_class(&["anova", "data.frame"])?;
    table.with_attribute("heading", (!heading.is_empty()).then(|| Value::strings(heading.iter().copied())))
}

/// Whether p-values get stars. Anything but `TRUE` or `FALSE` is taken for `TRUE`, with a warning.
fn wants_stars(cx: &mut Context, given: Option<Value>) -> Result<bool> {
    let given = given.unwrap_or_else(|| cx.options.get("show.signif.stars"));
    if given.type_of() == Type::Logical
        && let Some(is_wanted) = Logical::from_value(cx, given, "signif.stars")?.get()
    {
        return Ok(is_wanted);
    }
    cx.warn("option \"show.signif.stars\" is invalid: assuming TRUE").map(|()| true)
}

/// Prints by `printCoefmat`, which also gets the `others` among the arguments of a method.
pub fn print_table(
    cx: &mut Context,
    table: Value,
    digits: &Figures,
    stars: Option<Value>,
    others: impl IntoIterator<Item = Argument>,
) -> Result<()> {
    let own = [table.into(), Argument::named("digits", digits.to_value())];
    let stars = Argument::named("signif.stars", stars.unwrap_or(Value::MISSING));
    cx.call_base("printCoefmat", own.into_iter().chain([stars]).chain(others)).map(drop)
}

/// Prints a matrix of estimates, standard errors, test statistics and p-values, as the summaries of models do.
///
/// `cs.ind` and `tst.ind` say which columns are of the first two kinds and of the third, and `zap.ind` in which of the
/// others tiny entries show as zero.
#[builtin(
    "printCoefmat(x, digits = max(3, getOption('digits') - 2), signif.stars = getOption('show.signif.stars'), signif.legend = TRUE, dig.tst = max(1, min(5, digits - 1)), cs.ind = 1:k, tst.ind = k + 1, zap.ind = NULL, P.values = NULL, has.Pvalue = NULL, eps.Pvalue = .Machine$double.eps, na.print = 'NA', quote = FALSE, right = TRUE, ...)",
    invisible
)]
fn print_coefficients(
    cx: &mut Context,
    x: Value,
    digits: Option<Figures>,
    stars: Option<Value>,
    has_legend: Result<bool>,
    statistic_digits: Option<Quantity>,
    estimates: Option<Value>,
    statistics: Option<Value>,
    zapped: Value,
    shows_p_values: Option<bool>,
    has_p_values: Option<bool>,
    least_p: Result<Option<Quantity>>,
    missing: Value,
    quote: Value,
    right: Value,
    dots: Dots,
) -> Result<Value> {
    let mut table = if x.inherits("data.frame") { cx.call_base("data.matrix", [x.clone()])? } else { x.clone() };
    let Some((_, width)) = table.matrix_dim() else { bail!("'x' must be coefficient matrix/data frame") };
    if table.as_strings().is_some() {
        bail!("'x' must be numeric");
    }
    let last = table.dimnames(1).and_then(<[Str]>::last).filter(|_| width >= 4);
    let has_p_column =
        has_p_values.unwrap_or(last.is_some_and(|last| last.starts_with("Pr(") || last.starts_with("p-v")));
    let has_p_values = shows_p_values.unwrap_or(has_p_column);
    if has_p_values && !has_p_column {
        bail!("'P.values' is TRUE, but 'has.Pvalue' is not");
    } else if has_p_column && !has_p_values {
        table = index::subset(&table, &[Value::MISSING, (-(width as f64)).into()], false)?;
    }
    let places = |chosen: Value| -> Result<Vec<usize>> {
        let ordinals = index::subset(&Value::range(1, 1, width), &[chosen], true)?;
        Ok(ordinals.cast::<i32>(&mut Quietly)?.iter().map(|&ordinal| (ordinal as usize).wrapping_sub(1)).collect())
    };
    let others = width.saturating_sub(usize::from(has_p_column) + statistics.as_ref().map_or(1, Value::len));
    let digits = Figures::or_fewer(cx, digits, 2);
    let usual_statistic_digits = (digits.range()?[0] - 1.0).clamp(1.0, 5.0);
    let layout = Layout {
        digits,
        estimates: estimates.map_or(Ok((0..others).collect()), places)?,
        statistics: statistics.map_or(Ok(vec![others]), places)?,
        statistic_digits: statistic_digits.map_or(usual_statistic_digits, |given| given.0),
        zapped: places(cx.call_base("unlist", [zapped])?)?,
        has_p_values,
        least_p: if has_p_values { least_p? } else { None }.map_or(f64::EPSILON, |given| given.0),
        has_stars: has_p_values && wants_stars(cx, stars)?,
        missing: missing.as_string().cloned().ok_or_else(|| Error::invalid("na.print"))?,
    };
    let (texts, has_stars) = layout.texts(cx, &table)?;
    let arguments = [texts.into(), Argument::named("quote", quote), Argument::named("right", right)];
    cx.call_base("print", arguments.into_iter().chain(dots.0))?;
    if has_stars && has_legend? {
        let cuts = Vec::from_iter([0.0].into_iter().chain(STARS.map(|(bound, _)| bound)));
        let legend = super::symbols::legend(cx, &cuts, Value::strings(STARS.map(|(_, stars)| stars)))?;
        let gap = if cx.print_options().width < 63 { "\n" } else { "" };
        cx.output(&format!("---\nSignif. codes:  {gap}{legend}\n"))?;
    }
    Ok(x)
}

/// Prints an analysis of variance or deviance. `...` goes to `printCoefmat`.
#[builtin(
    "print.anova(x, digits = max(3, getOption('digits') - 2), signif.stars = getOption('show.signif.stars'), ...)",
    invisible
)]
pub fn print_anova(
    cx: &mut Context,
    x: Value,
    digits: Option<Figures>,
    stars: Option<Value>,
    dots: Dots,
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
    let ordinals = |places: Vec<usize>| Value::from_iter(places.into_iter().map(|at| at as i32 + 1));
    let layout = [
        ("cs.ind", ordinals(Vec::new())),
        ("tst.ind", ordinals(statistics)),
        ("zap.ind", ordinals(zapped)),
        ("has.Pvalue", has_p_values.into()),
        ("P.values", has_p_values.into()),
        ("na.print", "".into()),
    ];
    let others = layout.into_iter().map(|(name, value)| Argument::named(name, value)).chain(dots.0);
    print_table(cx, x.clone(), &Figures::or_fewer(cx, digits, 2), stars, others).map(|()| x)
}

builtins![print_coefficients, print_anova];
