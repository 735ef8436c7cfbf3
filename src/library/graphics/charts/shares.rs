//! How the shares of a factor's levels change with another variable.

use super::mosaic::{bare_axis, middles, stretches};
use super::tables::variable_name;
use crate::library::graphics::drawing::axes::{Axis, numerals};
use crate::library::graphics::prelude::*;

builtins![spineplot, cdplot];

/// The levels of `y` in the order in which they are stacked, which by default has the first on top.
fn stacked_levels(cx: &mut Context, y: Value, order: Option<Value>) -> Result<Value> {
    let y = cx.call_base("as.factor", [y])?;
    let levels = Value::from(y.attribute("levels"));
    let order = match order {
        Some(order) if order.as_strings().is_some() => order,
        order => crate::value::index::subset(
            &levels,
            &[order.unwrap_or(Value::range(levels.len() as i32, -1, levels.len()))],
            true,
        )?,
    };
    cx.call_base("factor", [y, order])
}

fn start(cx: &mut Context, options: Options, levels: usize, across: [f64; 2]) -> Result<Canvas> {
    let greys = cx.call_base("gray.colors", [Value::count(levels)])?;
    Canvas::chart(cx, options.or("col", greys).or("xaxs", "i").or("yaxs", "i"), false, [across, [0.0, 1.0]])
}

/// Draws a bar for each level or class of `x`, as wide as its count and divided among the levels of `y`. `x` alone is
/// a table. Gives the table.
#[builtin("spineplot(x, y = NULL, breaks = 'Sturges', ..., off = NULL, ylevels = NULL)", generic, invisible)]
fn spineplot(
    cx: &mut Context,
    x: Lazy,
    y: Option<Lazy>,
    breaks: Value,
    mut options: Options,
    gap: Option<f64>,
    order: Option<Value>,
) -> Result<Value> {
    let (name, mut x, mut limits) = (label_of(&x)?, x.force(cx)?, None);
    let table = if let Some(y) = y {
        options = options.or("xlab", name).or("ylab", label_of(&y)?);
        if x.type_of().is_real() && !x.is_factor() {
            let found = field(
                &cx.call_base("hist", [x.clone().into(), breaks.into(), Argument::named("plot", false)])?,
                "breaks",
            )?;
            x = cx.call_base("cut", [x.into(), found.clone().into(), Argument::named("include.lowest", true)])?;
            limits = Some(numbers(cx, &found)?);
        }
        let y = y.force(cx).and_then(|y| stacked_levels(cx, y, order))?;
        let titles = ["xlab", "ylab"].map(|title| options.get(title).and_then(Value::as_string).cloned());
        cx.call_base("table", [x, y].into_iter().zip(titles).map(|(value, name)| Argument { name, value }))?
    } else {
        let count = x.matrix_dim().map_or(0, |(_, columns)| columns);
        let order = order.unwrap_or(Value::range(count as i32, -1, count));
        crate::library::base::generic::select_block(cx, &x, &[Value::MISSING, order])?
    };
    let Some((rows @ 1.., levels)) = table.matrix_dim() else { bail!("a 2-way table has to be specified") };
    let options = options.or("xlab", variable_name(&table, 0)).or("ylab", variable_name(&table, 1));
    let (counts, canvas) = (numbers(cx, &table)?, start(cx, options, levels, [0.0, 1.0])?);
    let row = |row: usize| Vec::from_iter(counts.iter().copied().skip(row).step_by(rows));
    let gap = gap.map_or(if limits.is_some() { 0.0 } else { 0.02 }, |percent| percent / 100.0);
    let (across, shading) = (
        stretches(&Vec::from_iter((0..rows).map(|at| row(at).iter().sum::<f64>())), [0.0, 1.0], gap),
        canvas.shading(Colour::NONE)?,
    );
    for (at, sides) in across.iter().enumerate() {
        for (level, ends) in stretches(&row(at), [0.0, 1.0], 0.0).into_iter().enumerate() {
            shading.rectangle(level, [0, 1].map(|end| canvas.view.place([sides[end], ends[end]])));
        }
    }
    let bottom = match limits {
        Some(limits) => {
            let places = across.iter().map(|sides| sides[0]).chain([1.0]).collect();
            Axis::labelled(
                &canvas,
                Side::Bottom,
                places,
                numerals(&limits, cx.notation()).into_iter().map(Label::Plain).collect(),
            )
        }
        None => bare_axis(&canvas, Side::Bottom, middles(&across), table.dimnames(0).unwrap_or_default()),
    };
    let left = bare_axis(
        &canvas,
        Side::Left,
        middles(&stretches(&row(0), [0.0, 1.0], 0.0)),
        table.dimnames(1).unwrap_or_default(),
    );
    canvas.finish(cx, [bottom, left, Axis::new(&canvas, Side::Right)], false)?;
    crate::value::index::subset(&table, &[Value::MISSING, Value::range(levels as i32, -1, levels)], false)?
        .with_class(&["table"])
}

/// Draws the chance of each level of `y` given the number `x`, from kernel densities. Gives a function for each
/// boundary between levels.
#[builtin("cdplot(x, y, plot = TRUE, ylevels = NULL, bw = 'nrd0', n = 512, ...)", generic, invisible)]
fn cdplot(
    cx: &mut Context,
    x: Lazy,
    y: Lazy,
    plot: bool,
    order: Option<Value>,
    bandwidth: Value,
    count: Value,
    options: Options,
) -> Result<Value> {
    let (options, x) = (options.or("xlab", label_of(&x)?).or("ylab", label_of(&y)?), x.force(cx)?);
    let y = y.force(cx).and_then(|y| stacked_levels(cx, y, order))?;
    let (data, levels) = (Coordinates::read(cx, &x, Some(&y))?, y.attribute("levels").unwrap_or_default());
    let (levels, settings) = (levels.as_strings().unwrap_or_default(), Options::default().with("n", count));
    let whole = settings.clone().with("bw", bandwidth).pass(cx, "density", [Value::from(data.values[0].clone())])?;
    let ([places, all], settings) =
        (Coordinates::read(cx, &whole, None)?.values, settings.with("bw", field(&whole, "bw")?));
    let ([from, to], mut bounds) = (extent(&places), vec![vec![0.0; places.len()]]);
    for level in 1..levels.len() {
        let below = Value::from_iter(data.points().filter(|&[_, own]| own <= level as f64).map(|[x, _]| x));
        let (share, own) = (
            below.len() as f64 / x.len() as f64,
            settings.clone().with("from", from).with("to", to).pass(cx, "density", [below])?,
        );
        bounds.push(numbers(cx, &field(&own, "y")?)?.iter().zip(&all).map(|(own, all)| share * own / all).collect());
    }
    let mut functions = Vec::new();
    for (level, bound) in levels.iter().zip(&bounds[1..]) {
        functions.push((
            level.clone(),
            Options::default().with("rule", 2).pass(
                cx,
                "approxfun",
                [places.clone(), bound.clone()].map(Value::from),
            )?,
        ));
    }
    bounds.push(vec![1.0; places.len()]);
    if plot {
        let canvas = start(cx, options, levels.len(), data.extents()[0])?;
        let (shading, first) = (
            canvas.shading(Colour::NONE)?,
            places.partition_point(|&place| place < data.extents()[0][0]).min(places.len() - 1),
        );
        for (level, pair) in bounds.windows(2).enumerate() {
            let outline = places.iter().zip(&pair[0]).chain(places.iter().zip(&pair[1]).rev());
            shading.draw(
                level,
                outline.map(|(&x, &y)| canvas.view.place([x, y])).filter(|point| point[1].is_finite()).collect(),
            );
        }
        let left = bare_axis(
            &canvas,
            Side::Left,
            bounds.windows(2).map(|pair| f64::midpoint(pair[0][first], pair[1][first])).collect(),
            levels,
        );
        canvas.finish(cx, [Axis::new(&canvas, Side::Bottom), left, Axis::new(&canvas, Side::Right)], true)?;
    }
    Ok(Value::record(functions))
}
