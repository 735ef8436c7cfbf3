//! Numbers as symbols for the ranges that they fall in.

use super::doubles;
use super::parameters::{Quantity, applies, is_numeric};
use super::report::formatted;
use crate::library::base::arrays::Axis;
use crate::library::prelude::*;
use crate::value::index;

builtins![symnum];

const CORRELATION_CUTS: [f64; 5] = [0.3, 0.6, 0.8, 0.9, 0.95];

/// Intervals, each with its symbol.
struct Scale {
    /// Ascending, and one more than the symbols.
    cuts: Vec<f64>,
    symbols: Vec<Str>,
    is_correlation: bool,
    /// How far beyond either end a number may lie.
    slack: f64,
    /// Symbols for the least and the greatest number, in place of those of their intervals.
    ends: [Option<Str>; 2],
}

impl Scale {
    fn symbol(&self, number: f64) -> Result<Str> {
        let (size, inner) =
            (if self.is_correlation { number.abs() } else { number }, &self.cuts[1..self.symbols.len()]);
        let (least, most) = (self.cuts[0], self.cuts[self.symbols.len()]);
        Ok(match &self.ends {
            _ if size < least - self.slack || size > most + self.slack => {
                bail!("'x' must be between {least} and {most}")
            }
            [Some(symbol), _] if size <= least + self.slack => symbol.clone(),
            [_, Some(symbol)] if size >= most - self.slack => symbol.clone(),
            _ => self.symbols[inner.partition_point(|&cut| cut < size)].clone(),
        })
    }
}

/// Each of the `symbols`, quoted, between the `cuts` that bound its interval.
pub fn legend(cx: &mut Context, cuts: &[f64], symbols: Value) -> Result<String> {
    let (quoted, mut pieces) = (cx.call_base("sQuote", [symbols])?, Vec::new());
    for (at, cut) in cuts.iter().enumerate() {
        pieces.extend(formatted(cx, &[*cut], cx.notation().digits));
        pieces.extend(quoted.as_strings().and_then(|quoted| quoted.get(at)).map(Str::to_string));
    }
    Ok(pieces.join(" "))
}

/// Labels the columns of `table` as `abbreviation` says: `NULL` for blanks, or a least length, or whether to shorten.
fn label_columns(cx: &mut Context, table: &mut Value, abbreviation: Option<Value>) -> Result<()> {
    let Some(depth @ 2..) = table.dim().map(<[i32]>::len) else { return Ok(()) };
    let (mut all, Axis { extent, labels, .. }) =
        (Vec::from_iter((0..depth).map(|at| Axis::of(table, at).labels)), Axis::of(table, 1));
    let abbreviation = abbreviation.unwrap_or(true.into());
    all[1] = if labels.is_null() || abbreviation.is_null() {
        vec![Str::EMPTY; extent].into()
    } else if applies(cx, abbreviation.clone(), "abbr.colnames", true)? {
        cx.call_base("abbreviate", [labels, abbreviation.first::<f64>()?.into()])?
    } else {
        labels
    };
    table.set_attribute("dimnames", Value::list(all))
}

/// The symbol of the interval between `cutpoints` that each number is in, or of each logical value.
///
/// Without `cutpoints` the numbers are correlations: their sizes count, and a matrix shows only its lower triangle.
///
/// ```r
/// symnum(c(0.001, 0.03, 0.5), cutpoints = c(0, 0.01, 0.05, 1), symbols = c("**", "*", "-"), legend = FALSE)
/// #> [1] ** *  -
/// ```
#[builtin(
    "symnum(x, cutpoints = c(0.3, 0.6, 0.8, 0.9, 0.95), symbols = c(' ', '.', ',', '+', '*', 'B'), legend = length(symbols) >= 3, na = '?', eps = 1e-05, numeric.x = is.numeric(x), corr = missing(cutpoints), show.max = if (corr) '1', show.min = NULL, abbr.colnames = has.colnames, lower.triangular = corr, diag.lower.tri = corr)"
)]
fn symnum(
    cx: &mut Context,
    x: Value,
    cutpoints: Option<Value>,
    symbols: Option<Value>,
    has_legend: Result<Option<bool>>,
    missing: Value,
    slack: Result<Quantity>,
    has_numbers: Result<Option<bool>>,
    is_correlation: Result<Option<Clause>>,
    greatest: Option<Value>,
    least: Option<Value>,
    abbreviation: Option<Value>,
    is_triangular: Option<Value>,
    has_diagonal: Result<Option<bool>>,
) -> Result<Value> {
    if x.is_empty() {
        let none = Value::from(Vec::<Str>::new()).with_attribute("dim", x.attribute("dim"))?;
        return none.with_class(&["noquote"]);
    }
    let (missing, is_correlation) = (missing.as_string().cloned(), is_correlation?);
    let gaps = doubles(&cx.call_base("is.na", [x.clone()])?)?;
    let (mut texts, scale) = if has_numbers?.map_or_else(|| is_numeric(cx, &x), Ok)? {
        let is_correlation = is_correlation.map_or(Ok(cutpoints.is_none()), Clause::holds)?;
        let symbols = symbols.unwrap_or(Value::strings([" ", ".", ",", "+", "*", "B"])).cast::<Str>(cx)?.into_owned();
        let mut cuts = cutpoints.as_ref().map_or(Ok(CORRELATION_CUTS.into()), doubles)?;
        cuts.retain(|cut| !cut.is_nan());
        cuts.extend([0.0, 1.0].into_iter().filter(|_| is_correlation));
        cuts.sort_by(f64::total_cmp);
        cuts.dedup();
        if symbols.is_empty() || cuts.len() != symbols.len() + 1 {
            bail!("number of 'cutpoints' must be one more than number of symbols");
        }
        let greatest = greatest.or(is_correlation.then(|| "1".into())).filter(|given| !given.is_null());
        let ends = [(least, cuts[0]), (greatest, cuts[symbols.len()])].map(|(given, cut)| {
            given.map(|given| given.as_string().cloned().unwrap_or_else(|| formatted(cx, &[cut], 1).concat().into()))
        });
        let scale = Scale { cuts, symbols, is_correlation, slack: slack?.0, ends };
        let numbers = crate::library::stats::sample::numbers(cx, &x)?;
        (numbers.iter().map(|&number| scale.symbol(number)).collect::<Result<Vec<_>>>()?, Some(scale))
    } else {
        let symbols = symbols.unwrap_or(Value::strings([".", "|"]));
        if symbols.len() != 2 {
            bail!("must have 2 'symbols' for logical 'x' argument");
        }
        let ordinals = cx.call_base("+", [x.clone(), 1.0.into()])?.with_attributes(Default::default())?;
        (index::subset(&symbols, &[ordinals], true)?.cast::<Str>(cx)?.into_owned(), None)
    };
    texts
        .iter_mut()
        .zip(&gaps)
        .filter(|(_, gap)| **gap != 0.0)
        .for_each(|(text, _)| *text = missing.clone().unwrap_or_default());

    let is_correlation = scale.as_ref().is_some_and(|scale| scale.is_correlation);
    if applies(cx, is_triangular.unwrap_or(is_correlation.into()), "lower.triangular", x.matrix_dim().is_some())? {
        let shows_greatest = is_correlation && scale.as_ref().is_some_and(|scale| scale.ends[1].is_some());
        let (rows, hidden) = (Axis::of(&x, 0).extent, usize::from(!has_diagonal?.unwrap_or(shows_greatest)));
        let upper = texts.iter_mut().enumerate().filter(|(at, _)| at % rows < at / rows + hidden);
        upper.for_each(|(_, text)| *text = Str::EMPTY);
    }
    let mut result = Value::from(texts).with_attributes(x.attributes().into_owned())?;
    label_columns(cx, &mut result, abbreviation)?;
    if has_legend?.unwrap_or(scale.as_ref().is_some_and(|scale| scale.symbols.len() >= 3)) {
        let Some(scale) = scale else { bail!("logical values have no legend") };
        let unknown = missing.filter(|_| gaps.contains(&1.0)).map(|missing| format!(" \t    ## NA: ‘{missing}’"));
        result.set_attribute(
            "legend",
            (legend(cx, &scale.cuts, scale.symbols.into())? + &unknown.unwrap_or_default()).into(),
        )?;
    }
    cx.call_base("noquote", [result])
}
