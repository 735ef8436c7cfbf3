//! A page of panels, and the matrix of scatter plots.

use super::boxes::samples;
use crate::library::graphics::drawing::axes::Axis;
use crate::library::graphics::engine::device;
use crate::library::graphics::engine::layout::Figures;
use crate::library::graphics::engine::options::SHARED;
use crate::library::graphics::engine::scale::Scale;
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
     cex.labels = NULL, font.labels = 1, gap = 1, oma = NULL, text.panel, label.pos, row1attop = TRUE, line.main = 3)",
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
    writer: Option<Value>,
    label_height: Option<f64>,
    starts_at_top: bool,
    title_line: f64,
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
    let names = labels.unwrap_or(names);
    let labels = Cycle::new(Label::read(cx, &names)?, Label::Plain(Str::NA));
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
        for (line, column) in (0..count * count).map(|at| (at / count, at % count)) {
            cx.poll()?;
            let row = if starts_at_top { line } else { count - 1 - line };
            let mut canvas = Canvas::chart(cx, frame.clone(), false, [column, row].map(|at| extent(&columns[at])))?;
            let function = [&upper, &diagonal, &lower][(row.cmp(&column) as i8 + 1) as usize];
            if function.is_null() && row != column {
                continue;
            }
            let edges = [
                (line + 1 == count && column % 2 == 0, Side::Bottom),
                (column == 0 && row % 2 == 1, Side::Left),
                (line == 0 && column % 2 == 1, Side::Top),
                (column + 1 == count && row % 2 == 0, Side::Right),
            ];
            canvas.par.ann = false;
            canvas.finish(cx, edges.into_iter().filter(|edge| edge.0).map(|edge| Axis::new(&canvas, edge.1)), true)?;
            if !function.is_null() {
                let data = [column, row].into_iter().take(if row == column { 1 } else { 2 });
                let data = data.map(|at| Argument::from(Value::from(columns[at].clone())));
                cx.apply(function, data.chain(options.clone().into_arguments()))?;
            }
            if row != column {
                continue;
            }
            let (mut lettering, plot) = (canvas.lettering(Role::Body), canvas.view.plot);
            let widest = labels.values().iter().map(|label| lettering.set(label).size[0]).fold(0.0, f64::max);
            let size = label_size.unwrap_or((0.9 * plot.size()[0] / widest).clamp(0.8, 2.0));
            let shares = [0.5, label_height.unwrap_or(if diagonal.is_null() { 0.5 } else { 0.83 })];
            match &writer {
                Some(writer) if writer.is_null() => {}
                Some(writer) => {
                    canvas.device.borrow_mut().view.scales = [Scale::UNIT; 2];
                    let place = [shares[0].into(), shares[1].into(), names.element(row % names.len().max(1))?]
                        .map(Argument::from);
                    cx.apply(
                        writer,
                        place.into_iter().chain([Argument::named("cex", size), Argument::named("font", label_face)]),
                    )?;
                }
                None => {
                    lettering.font = canvas.par.font(size, label_face);
                    let anchor = [0, 1].map(|axis| plot.low[axis] + shares[axis] * plot.size()[axis]);
                    lettering.draw(&mut canvas.page(), anchor, &labels[row]);
                }
            }
        }
        let mut canvas =
            Canvas::existing(cx, options.with("main", main).with("xlab", Value::NULL).with("ylab", Value::NULL))?;
        canvas.par.cex = 1.0;
        canvas.titles(cx, Some(title_line), true)
    })
}

builtins![pairs];
