//! Numbers as symbols for the ranges that they fall in.

use super::doubles;
use crate::library::prelude::*;

const CORRELATION_CUTS: [f64; 5] = [0.3, 0.6, 0.8, 0.9, 0.95];

/// The symbol of the interval between `cutpoints` that each number is in, or of each logical value.
///
/// Without `cutpoints` the numbers are correlations: their sizes count, and a matrix shows only its lower triangle.
///
/// ```r
/// symnum(c(0.001, 0.03, 0.5), cutpoints = c(0, 0.01, 0.05, 1), symbols = c("**", "*", "-"), legend = FALSE)
/// #> [1] ** *  -
/// ```
#[builtin(
    "symnum(x, cutpoints = c(0.3, 0.6, 0.8, 0.9, 0.95), symbols = c(' ', '.', ',', '+', '*', 'B'), legend = length(symbols) >= 3, na = '?', corr = missing(cutpoints), abbr.colnames = TRUE, lower.triangular = corr, diag.lower.tri = corr)"
)]
fn symnum(
    cx: &mut Context,
    x: Value,
    cutpoints: Option<Value>,
    symbols: Option<Value>,
    legend: Option<bool>,
    missing: Value,
    is_correlation: Option<bool>,
    abbreviates: bool,
    is_triangular: Option<bool>,
    has_diagonal: Option<bool>,
) -> Result<Value> {
    let is_logical = x.type_of() == Type::Logical;
    let is_correlation = is_correlation.unwrap_or(cutpoints.is_none() && !is_logical);
    let usual: &[&str] = if is_logical { &[".", "|"] } else { &[" ", ".", ",", "+", "*", "B"] };
    let symbols = symbols.unwrap_or(Value::strings(usual.iter().copied())).cast::<Str>(cx)?.into_owned();
    let mut cuts = if is_logical {
        vec![0.0, 0.5, 1.0]
    } else {
        cutpoints.as_ref().map_or(Ok(CORRELATION_CUTS.into()), doubles)?
    };
    cuts.extend([0.0, 1.0].into_iter().filter(|_| is_correlation));
    cuts.sort_by(f64::total_cmp);
    cuts.dedup();
    if symbols.is_empty() || cuts.len() != symbols.len() + 1 {
        bail!("number of 'cutpoints' must be one more than number of symbols");
    }
    let (least, most, missing) = (cuts[0], cuts[symbols.len()], missing.as_string().cloned().unwrap_or_default());
    let symbol = |number: f64| match if is_correlation { number.abs() } else { number } {
        size if size.is_nan() => Ok(missing.clone()),
        size if size < least - 1e-5 || size > most + 1e-5 => bail!("'x' must be between {least} and {most}"),
        size if is_correlation && size >= most - 1e-5 => Ok("1".into()),
        size => Ok(symbols[cuts[1..symbols.len()].partition_point(|&cut| cut < size)].clone()),
    };
    let mut texts = doubles(&x)?.into_iter().map(symbol).collect::<Result<Vec<Str>>>()?;
    if let Some((rows, _)) = x.matrix_dim().filter(|_| is_triangular.unwrap_or(is_correlation)) {
        let hidden = usize::from(!has_diagonal.unwrap_or(is_correlation));
        texts
            .iter_mut()
            .enumerate()
            .filter(|(at, _)| at % rows < at / rows + hidden)
            .for_each(|(_, text)| *text = Str::EMPTY);
    }
    let mut result = Value::from(texts).with_attributes(x.attributes().shape())?;
    if let Some((rows, columns)) = x.matrix_dim() {
        let [down, mut across] = [(0, rows), (1, columns)].map(|(axis, count)| {
            x.dimnames(axis).map(<[Str]>::to_vec).or((axis == 1).then(|| vec![Str::EMPTY; count])).into()
        });
        if abbreviates && x.dimnames(1).is_some() {
            across = cx.call_base("abbreviate", [across, Value::from(1)])?;
        }
        result.set_attribute("dimnames", Value::list(vec![down, across]))?;
    }
    if legend.unwrap_or(symbols.len() >= 3) {
        let unknown = if doubles(&x)?.iter().any(|x| x.is_nan()) && !missing.is_empty() {
            format!(" \t    ## NA: ‘{missing}’")
        } else {
            String::new()
        };
        let ranges = cuts.iter().zip(&symbols).map(|(cut, symbol)| format!("{cut} ‘{symbol}’ "));
        result.set_attribute("legend", format!("{}{most}{unknown}", String::from_iter(ranges)).into())?;
    }
    result.with_class(&["noquote"])
}

builtins![symnum];
