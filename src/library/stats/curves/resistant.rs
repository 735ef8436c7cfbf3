//! Tukey's (1977) fits by medians: of a line to points, and of rows and columns to a table.

use super::{is_complete, points};
use crate::eval::Numeric;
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
fn line(cx: &mut Context, x: Value, First(y): First<Option<Value>>, rounds: Value) -> Result<Value> {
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
    for _ in 0..cx.call_base("as.integer", [rounds])?.first::<i32>()? {
        cx.poll()?;
        let next = slope + rise(&|x, y| y - slope * x)? / rise(&|x, _| x)?;
        if std::mem::replace(&mut slope, next).to_bits() == next.to_bits() {
            break;
        }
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

/// Takes the median out of the values at some places. Gives it, and whether it lies between two of them.
fn centre(values: &mut [f64], places: impl Iterator<Item = usize> + Clone) -> Result<(f64, bool)> {
    let known = Vec::from_iter(places.clone().map(|at| values[at]).filter(|x| !x.is_nan()));
    let median = median_of(&known)?;
    places.for_each(|at| values[at] -= median);
    Ok((median, !known.is_empty() && known.len() % 2 == 0))
}

/// Fits a table by an overall value and the effects of rows and columns, by taking out their medians in turn.
#[builtin("medpolish(x, eps = 0.01, maxiter = 10L, trace.iter = TRUE, na.rm = FALSE)")]
fn polish(
    cx: &mut Context,
    x: Lazy,
    tolerance: Result<Numeric<f64>>,
    most: Value,
    traces: bool,
    na_rm: bool,
) -> Result<Value> {
    let (name, x) = (deparse_line(x.expression())?, x.force(cx)?);
    let (table, rows, columns) = as_matrix(cx, x)?;
    let (mut cells, mut effects) = (numbers(cx, &table)?.into_owned(), [vec![0.0; rows], vec![0.0; columns]]);
    if !na_rm && has_missing(&cells) {
        bail!("'x' must have no missing values unless 'na.rm' is TRUE");
    }
    let (rounds, tolerance) = (cx.call_base(":", [1.into(), most])?, tolerance.ok());
    let (mut overall, mut before, mut is_whole) = (0.0, 0.0, table.type_of() < Type::Double);
    for round in 0..rounds.len() {
        cx.poll()?;
        for (axis, [start, stride, len]) in [[1, rows, columns], [rows, 1, rows]].into_iter().enumerate() {
            for (at, effect) in effects[axis].iter_mut().enumerate() {
                let (median, is_between) = centre(&mut cells, (0..len).map(|step| at * start + step * stride))?;
                (*effect, is_whole) = (*effect + median, is_whole && !is_between);
            }
            overall += centre(&mut effects[1 - axis], 0..len)?.0;
        }
        let left = cells.iter().filter(|x| !(na_rm && x.is_nan())).fold(0.0, |sum, x| sum + x.abs());
        let has_converged = match tolerance {
            _ if left == 0.0 => true,
            _ if !left.is_finite() => bail!("'x' must be finite"),
            Some(Numeric(share)) if !share.is_nan() => {
                (left - std::mem::replace(&mut before, left)).abs() < share * left
            }
            _ => return Err(Error::invalid("eps")),
        };
        if traces {
            let label = if has_converged { "Final".into() } else { rounds.element(round)?.first::<Str>()? };
            let shown = formatted(cx, &[left], cx.notation().digits).concat();
            cx.output(&format!("{label}: {shown}\n"))?;
        }
        if has_converged {
            break;
        } else if round + 1 == rounds.len() {
            cx.warn(&format!("medpolish() did not converge in {} iterations", rounds.len()))?;
        }
    }
    let [row, column] = [0, 1].map(|axis| Value::from(effects[axis].clone()).with_names(table.dimnames(axis)));
    let residuals = Value::from(cells).coerce(if is_whole { Type::Integer } else { Type::Double }, cx)?;
    let residuals = residuals.with_attributes(table.attributes().into_owned())?;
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
    let (name, overall) = (
        part(&x, "name").first::<Str>()?,
        formatted(report.cx, &[part(&x, "overall").first()?], report.cx.notation().digits).concat(),
    );
    report.line(&format!("\nMedian Polish Results (Dataset: \"{name}\")\n\nOverall: {overall}"))?;
    for (title, name) in [("Row Effects", "row"), ("Column Effects", "col"), ("Residuals", "residuals")] {
        report.line(&format!("\n{title}:"))?;
        report.digits = if name == "residuals" { report.digits.saturating_sub(2).max(2) } else { report.digits };
        report.print(part(&x, name), [])?;
    }
    report.line("").map(|()| x)
}
