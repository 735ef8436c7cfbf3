//! Plots of what each term of a model adds to its fit.

use super::scatter::scatter;
use crate::library::base::data_frame::data_frame;
use crate::library::base::generic::select;
use crate::library::base::parse::parse_one;
use crate::library::graphics::drawing::axes::Axis;
use crate::library::graphics::prelude::*;
use crate::library::stats::models::formula::variables_in;

builtins![termplot];

/// The variable that a term is a function of, and its name.
fn carrier(cx: &mut Context, model: &Value, label: &Str, rows: usize) -> Result<(Str, Value)> {
    let (column, code) = (field(&cx.call_base("model.frame", [model.clone()])?, label)?, parse_one(label, cx)?);
    let names = variables_in(&code);
    if let Some(name) = names.first().filter(|_| names.len() == 1 && !column.is_factor()) {
        let (call, home) =
            (cx.call_base("getCall", [model.clone()])?, Value::from(field(model, "terms")?.attribute(".Environment")));
        let data = cx.call_base("eval", [field(&call, "data")?, home.clone()])?;
        let raw = cx.call_base("eval", [Value::symbol(name.clone()), data, home])?;
        if raw.len() == rows {
            return Ok((name.clone(), raw));
        }
    }
    match column.len() == rows {
        true => Ok((label.clone(), column)),
        false => bail!("the term '{label}' is not a function of one variable"),
    }
}

/// Plots the share of each term against its variable, with two standard errors to each side if `se`, and with
/// `partial.resid` the residuals around it. Without `plot`, gives a data frame for each term.
#[builtin(
    "termplot(model, partial.resid = FALSE, rug = FALSE, terms = NULL, se = FALSE, xlabs = NULL, ylabs = NULL, col.term = 2, lwd.term = 1.5, col.se = 'orange', col.res = 'gray', smooth = NULL, plot = TRUE, ...)",
    transparent
)]
fn termplot(
    cx: &mut Context,
    model: Value,
    has_residuals: bool,
    has_rug: bool,
    terms: Option<Value>,
    has_errors: bool,
    xlabs: Value,
    ylabs: Value,
    colour: Value,
    width: Value,
    error_colour: Value,
    residual_colour: Value,
    smooth: Option<Function>,
    plot: bool,
    options: Options,
) -> Result<Value> {
    let found = Options::default().with("type", "terms").with("se.fit", true).with("terms", terms).pass(
        cx,
        "predict",
        [model.clone()],
    )?;
    let table = field(&found, "fit")?;
    let (shares, errors, residuals) =
        (numbers(cx, &table)?, numbers(cx, &field(&found, "se.fit")?)?, numbers(cx, &field(&model, "residuals")?)?);
    let (labels, rows) = (table.dimnames(1).unwrap_or_default(), residuals.len());
    if rows == 0 || shares.len() != rows * labels.len() || errors.len() != shares.len() {
        bail!("the model must have terms, and no rows excluded");
    }
    let partial = Vec::from_iter(shares.iter().zip(residuals.iter().cycle()).map(|(share, residual)| share + residual));
    let bands =
        [-2.0, 2.0].map(|times| Vec::from_iter(shares.iter().zip(&errors).map(|(share, error)| share + times * error)));
    let shown = shares
        .iter()
        .chain(partial.iter().filter(|_| has_residuals))
        .chain(bands.iter().flatten().filter(|_| has_errors));
    let options = options.or("ylim", extent(shown).to_vec()).with("xlab", xlabs).with("ylab", ylabs);
    let (curves, mut frames) =
        ([(&shares, &colour, 1), (&bands[0], &error_colour, 2), (&bands[1], &error_colour, 2)], Vec::new());
    for (term, (label, options)) in
        labels.iter().zip(options.dealt(&["main", "xlab", "ylab"], labels.len())?).enumerate()
    {
        let (name, x) = carrier(cx, &model, label, rows)?;
        let x = if x.as_strings().is_some() { cx.call_base("factor", [x])? } else { x };
        let (xs, mut order) = (numbers(cx, &x)?, Vec::from_iter(0..rows));
        order.sort_by(|&a, &b| xs[a].total_cmp(&xs[b]));
        order.dedup_by_key(|at| xs[*at]);
        let sorted = |all: &[f64]| Vec::from_iter(order.iter().map(|at| all[term * rows + at]));
        if !plot {
            let columns = [
                select(cx, &x, Value::from_iter(order.iter().map(|&at| at as f64 + 1.0)))?,
                sorted(&shares).into(),
                sorted(&errors).into(),
            ];
            let count = 2 + usize::from(has_errors);
            frames.push((
                variables_in(&parse_one(label, cx)?).pop().unwrap_or(name),
                data_frame(["x", "y", "se"].map(Str::new)[..count].to_vec(), columns[..count].to_vec(), None)?,
            ));
            continue;
        }
        let (levels, around) =
            (x.attribute("levels"), Coordinates::new(xs.clone(), partial[term * rows..][..rows].to_vec()));
        let mut options =
            options.or("xlab", name).or("ylab", format!("Partial for {label}")).with("col", residual_colour.clone());
        if let Some(levels) = &levels {
            options = options.or("xlim", vec![0.5, levels.len() as f64 + 0.5]).with("xaxt", "n");
        }
        let places = around.values.clone().map(Value::from);
        let mut canvas = scatter(cx, around, options, if has_residuals { 'p' } else { 'n' })?;
        for (all, colour, dashes) in curves.into_iter().take(if has_errors { 3 } else { 1 }) {
            let pen = canvas
                .with(Options::default().with("col", colour.clone()).with("lty", dashes).with("lwd", width.clone()))
                .pens("col", canvas.par.fg)?
                .at(0);
            let points = order.iter().map(|&at| xs[at]).zip(sorted(all));
            match levels {
                Some(_) => points.for_each(|(x, y)| canvas.line([[x - 0.4, y], [x + 0.4, y]], pen)),
                None => canvas.line(points.map(|(x, y)| [x, y]), pen),
            }
        }
        if let Some(levels) = levels {
            canvas.par.xaxt = 's';
            Axis::labelled(
                &canvas,
                Side::Bottom,
                grid(1.0, levels.len() as f64, levels.len())?,
                Label::read(cx, &levels)?,
            )
            .draw(cx, &canvas)?;
        } else if let Some(smooth) = smooth.as_ref().filter(|_| has_residuals) {
            cx.apply(
                smooth,
                places.clone().map(Argument::from).into_iter().chain([Argument::named("col", residual_colour.clone())]),
            )?;
        }
        if has_rug {
            cx.call_base("rug", [places[0].clone()])?;
        }
    }
    cx.visible = !plot;
    if plot {
        Ok(Value::count(labels.len()))
    } else {
        Value::record(frames).with_attribute("constant", table.attribute("constant"))
    }
}
