//! A page of panels, and the matrix of scatter plots.

use super::boxes::samples;
use crate::library::graphics::drawing::axes::Axis;
use crate::library::graphics::engine::device;
use crate::library::graphics::engine::layout::Figures;
use crate::library::graphics::engine::options::SHARED;
use crate::library::graphics::prelude::*;

/// Runs `draw` on a page of `figures` with these margins, and then puts the layout back.
pub fn in_panels(
    cx: &mut Context,
    figures: Figures,
    margins: [f64; 4],
    outer_margins: [f64; 4],
    draw: impl FnOnce(&mut Context) -> Result<()>,
) -> Result<Value> {
    let shared = device::current(cx)?;
    let mut device = shared.borrow_mut();
    let (layout, par) = (device.layout.clone(), device.par);
    device.divide(figures);
    (device.layout.margins, device.layout.outer_margins) = (margins, outer_margins);
    drop(device);
    let drawn = draw(cx);
    let mut device = shared.borrow_mut();
    (device.layout, device.par) = (layout, par);
    device.layout.current = device.layout.figures.areas.len() - 1;
    device.arrange();
    drawn.map(|()| Value::NULL)
}

/// Plots each column against each other. A panel is a function of `x` and `y` that adds to a plot, and `NULL`
/// leaves that half empty.
#[builtin(
    "pairs(x, labels, panel = points, ..., lower.panel = panel, upper.panel = panel, diag.panel = NULL, \
     cex.labels = NULL, font.labels = 1, gap = 1, oma = NULL)",
    generic,
    invisible
)]
fn pairs(
    cx: &mut Context,
    x: Value,
    labels: Option<Value>,
    panel: Option<Value>,
    mut options: Options,
    lower: Option<Value>,
    upper: Option<Value>,
    diagonal: Value,
    label_size: Option<f64>,
    label_face: i32,
    gap: f64,
    outer: Option<Value>,
) -> Result<Value> {
    let (columns, names) = samples(cx, &x)?;
    let mut numeric = |column: &Value| {
        let column = if column.as_strings().is_some() { &cx.call_base("factor", [column.clone()])? } else { column };
        numbers(cx, column)
    };
    let columns = columns.iter().map(&mut numeric).collect::<Result<Vec<_>>>()?;
    if columns.len() < 2 {
        bail!("only one column in the argument to 'pairs'");
    }
    let labels = Cycle::new(Label::read(cx, &labels.unwrap_or(names))?, Label::Plain(Str::NA));
    let panel = panel.or_else(|| cx.base.binding(&Str::new("points")));
    let [lower, upper] = [lower, upper].map(|half| half.or(panel.clone()).unwrap_or_default());
    let (count, main) = (columns.len(), options.take("main"));
    let usual = vec![4.0, 4.0, if main.is_some() { 6.0 } else { 4.0 }, 4.0];
    let outer = outer
        .map_or(Ok(usual), |own| numbers(cx, &own))?
        .try_into()
        .ok()
        .filter(|own: &[f64; 4]| own.iter().all(|lines| (0.0..1e3).contains(lines)));
    let outer = outer.ok_or_else(|| Error::invalid("oma"))?;
    let frame = Options(
        options
            .0
            .iter()
            .filter(|(name, _)| SHARED.contains(&&**name) || name.contains("ax") || name == "las")
            .cloned()
            .collect(),
    );
    in_panels(cx, Figures::even([count; 2], false)?, [gap / 2.0; 4], outer, |cx| {
        for (row, column) in (0..count * count).map(|at| (at / count, at % count)) {
            cx.poll()?;
            let mut canvas = Canvas::chart(cx, frame.clone(), false, [column, row].map(|at| extent(&columns[at])))?;
            let function = [&upper, &diagonal, &lower][(row.cmp(&column) as i8 + 1) as usize];
            if function.is_null() && row != column {
                continue;
            }
            let edges = [
                (row + 1 == count && column % 2 == 0, Side::Bottom),
                (column == 0 && row % 2 == 1, Side::Left),
                (row == 0 && column % 2 == 1, Side::Top),
                (column + 1 == count && row % 2 == 0, Side::Right),
            ];
            canvas.par.ann = false;
            canvas.finish(cx, edges.into_iter().filter(|edge| edge.0).map(|edge| Axis::new(&canvas, edge.1)), true)?;
            if !function.is_null() {
                let data = [column, row].into_iter().take(if row == column { 1 } else { 2 });
                let data = data.map(|at| Argument::from(Value::from(columns[at].clone())));
                cx.apply(function, data.chain(options.clone().into_arguments()))?;
            }
            if row == column {
                let (mut lettering, plot) = (canvas.lettering(Role::Body), canvas.view.plot);
                let widest = labels.values().iter().map(|label| lettering.set(label).size[0]).fold(0.0, f64::max);
                lettering.font =
                    canvas.par.font(label_size.unwrap_or((0.9 * plot.size()[0] / widest).clamp(0.8, 2.0)), label_face);
                let shares = [0.5, if diagonal.is_null() { 0.5 } else { 0.83 }];
                lettering.draw(
                    &mut canvas.page(),
                    [0, 1].map(|axis| plot.low[axis] + shares[axis] * plot.size()[axis]),
                    &labels[row],
                );
            }
        }
        let mut canvas =
            Canvas::existing(cx, options.with("main", main).with("xlab", Value::NULL).with("ylab", Value::NULL))?;
        canvas.par.cex = 1.0;
        canvas.titles(cx, Some(3.0), true)
    })
}

builtins![pairs];
