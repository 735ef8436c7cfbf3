//! Tukey's (1977) fits by medians: of a line to points, and of rows and columns to a table.

use super::{is_complete, points};
use crate::format::deparse_line;
use crate::library::base::arrays::as_matrix;
use crate::library::base::format::Digits;
use crate::library::prelude::*;
use crate::library::stats::models::part;
use crate::library::stats::models::report::{Report, formatted, model_digits};
use crate::library::stats::quantile::median_of;
use crate::library::stats::sample::{has_missing, numbers};

builtins![line, print_line, polish, print_polish];

/// The line through the medians of the outer thirds of the points, refined `iter` times.
#[builtin("line(x, y = NULL, iter = 1)")]
fn line(cx: &mut Context, x: Value, y: Option<Value>, Leading(rounds): Leading<usize>) -> Result<Value> {
    let (call, mut points) = (Value::from(cx.call.clone()), points(cx, x, y)?);
    points.retain(is_complete);
    let mut xs = Vec::from_iter(points.iter().map(|[x, _]| *x));
    xs.sort_by(f64::total_cmp);
    let Some(last @ 1..) = xs.len().checked_sub(1) else { bail!("insufficient observations") };
    let [low, high] = [last, 2 * last].map(|thirds| f64::midpoint(xs[thirds / 3], xs[thirds.div_ceil(3)]));
    let median = |[from, to]: [f64; 2], of: &dyn Fn(f64, f64) -> f64| {
        median_of(&Vec::from_iter(points.iter().filter(|[x, _]| (from..=to).contains(x)).map(|&[x, y]| of(x, y))))
    };
    let rise = |of: &dyn Fn(f64, f64) -> f64| {
        Ok::<_, Error>(median([high, f64::INFINITY], of)? - median([f64::NEG_INFINITY, low], of)?)
    };
    let mut slope = 0.0;
    for _ in 0..rounds {
        cx.poll()?;
        slope += rise(&|x, y| y - slope * x)? / rise(&|x, _| x)?;
    }
    let intercept = median([f64::NEG_INFINITY, f64::INFINITY], &|x, y| y - slope * x)?;
    Value::record([
        ("call", call),
        ("coefficients", vec![intercept, slope].into()),
        ("residuals", points.iter().map(|[x, y]| y - (intercept + slope * x)).collect()),
        ("fitted.values", points.iter().map(|[x, _]| intercept + slope * x).collect()),
    ])
    .with_class(&["tukeyline"])
}

/// Prints the intercept and slope that `line` found.
#[builtin("print.tukeyline(x, digits = max(3, getOption('digits') - 3), ...)", invisible)]
fn print_line(cx: &mut Context, x: Value, digits: Option<Digits>, _: SpareDots) -> Result<Value> {
    let mut report = Report { digits: model_digits(cx, digits), cx };
    report.call("\nCall:\n", &x)?;
    report.coefficients(&x)?;
    report.line("").map(|()| x)
}

/// Takes the median out of the values at some places, and gives it.
fn centre(values: &mut [f64], places: impl Iterator<Item = usize> + Clone) -> Result<f64> {
    let median = median_of(&Vec::from_iter(places.clone().map(|at| values[at]).filter(|x| !x.is_nan())))?;
    places.for_each(|at| values[at] -= median);
    Ok(median)
}

/// Fits a table by an overall value and the effects of rows and columns, by taking out their medians in turn.
#[builtin("medpolish(x, eps = 0.01, maxiter = 10L, trace.iter = TRUE, na.rm = FALSE)")]
fn polish(cx: &mut Context, x: Lazy, tolerance: f64, most: usize, traces: bool, na_rm: bool) -> Result<Value> {
    let (name, x) = (deparse_line(x.expression())?, x.force(cx)?);
    let (table, rows, columns) = as_matrix(cx, x)?;
    let (mut cells, mut effects) = (numbers(cx, &table)?.into_owned(), [vec![0.0; rows], vec![0.0; columns]]);
    if cells.is_empty() || (!na_rm && has_missing(&cells)) {
        bail!("'x' must have values, and none missing unless 'na.rm' is TRUE");
    }
    let (mut overall, mut before) = (0.0, 0.0);
    for round in 1..=most {
        cx.poll()?;
        for (axis, [start, stride, len]) in [[1, rows, columns], [rows, 1, rows]].into_iter().enumerate() {
            for (at, effect) in effects[axis].iter_mut().enumerate() {
                *effect += centre(&mut cells, (at * start..).step_by(stride).take(len))?;
            }
            overall += centre(&mut effects[1 - axis], 0..len)?;
        }
        let left: f64 = cells.iter().filter(|x| !x.is_nan()).map(|x| x.abs()).sum();
        let has_converged = left == 0.0 || (left - std::mem::replace(&mut before, left)).abs() < tolerance * left;
        if traces {
            let shown = formatted(cx, &[left], cx.notation().digits).concat();
            cx.output(&format!("{}: {shown}\n", if has_converged { "Final".into() } else { round.to_string() }))?;
        }
        if has_converged {
            break;
        } else if round == most {
            cx.warn(&format!("medpolish() did not converge in {most} iterations"))?;
        }
    }
    let [row, column] = [0, 1].map(|axis| Value::from(effects[axis].clone()).with_names(table.dimnames(axis)));
    let residuals = Value::from(cells).with_attributes(table.attributes().into_owned())?;
    Value::record([
        ("overall", overall.into()),
        ("row", row),
        ("col", column),
        ("residuals", residuals),
        ("name", name.into()),
    ])
    .with_class(&["medpolish"])
}

/// Prints the effects and residuals of a median polish.
#[builtin("print.medpolish(x, digits = getOption('digits'), ...)", invisible)]
fn print_polish(cx: &mut Context, x: Value, digits: Option<Digits>, _: SpareDots) -> Result<Value> {
    let mut report = Report { digits: Digits::apply(digits, cx.notation()).digits, cx };
    let (name, overall) =
        (part(&x, "name").first::<Str>()?, report.significant(part(&x, "overall").first()?, report.digits));
    report.line(&format!("\nMedian Polish Results (Dataset: \"{name}\")\n\nOverall: {overall}"))?;
    for (title, name) in [("Row Effects", "row"), ("Column Effects", "col"), ("Residuals", "residuals")] {
        report.line(&format!("\n{title}:"))?;
        report.digits = if name == "residuals" { report.digits.saturating_sub(2).max(2) } else { report.digits };
        report.print(part(&x, name), [])?;
    }
    report.line("").map(|()| x)
}
