//! `par` and `layout`.

use super::colour::Palette;
use super::engine::INCH;
use super::engine::device::{self, Device};
use super::engine::layout::{Figures, PlotRegion};
use super::engine::par::{Par, invalid};
use super::engine::scale::Scale;
use super::engine::view::part;
use super::prelude::*;

const READ_ONLY: [&str; 6] = ["cin", "cra", "csi", "cxy", "din", "page"];
/// The parameters that place the plot.
const PLACING: [&str; 17] = [
    "fig", "fin", "mai", "mar", "mfcol", "mfg", "mfrow", "oma", "omd", "omi", "pin", "plt", "usr", "xaxp", "yaxp",
    "xlog", "ylog",
];

fn names(with_read_only: bool) -> Vec<&'static str> {
    let read_only = READ_ONLY.iter().filter(|_| with_read_only);
    let mut names = Vec::from_iter(Par::NAMES.iter().chain(&PLACING).chain(read_only).copied());
    names.sort_by_key(|name| (!name.ends_with("log"), *name));
    names
}

/// The edges of `area` as shares of `whole`, in R's order.
fn shares(area: Area, whole: Area) -> Vec<f64> {
    let share = |axis: usize| [area.low, area.high].map(|corner| (corner[axis] - whole.low[axis]) / whole.size()[axis]);
    [share(0), share(1)].concat()
}

fn get(device: &Device, name: &str) -> Option<Value> {
    let Device { layout, view, par, .. } = device;
    let inches = |lengths: &[f64], unit: f64| Value::from_iter(lengths.iter().map(|length| length * unit / INCH));
    let ([rows, columns], axis) = (layout.figures.shape.map(|count| count as i32), usize::from(name.starts_with('y')));
    Some(match name {
        "cin" => layout.character().to_vec().into(),
        "cra" => layout.character().map(|side| side * INCH).to_vec().into(),
        "csi" => (view.line / par.mex / INCH).into(),
        "cxy" => (0..2).map(|axis| view.user_length(axis, layout.character()[axis] * INCH)).collect(),
        "din" => inches(&view.page.size(), 1.0),
        "fin" => inches(&view.figure.size(), 1.0),
        "pin" => inches(&view.plot.size(), 1.0),
        "mai" => inches(&layout.margins, view.line),
        "omi" => inches(&layout.outer_margins, view.line),
        "mar" => layout.margins.to_vec().into(),
        "oma" => layout.outer_margins.to_vec().into(),
        "omd" => shares(view.inner, view.page).into(),
        "fig" => shares(view.figure, view.inner).into(),
        "plt" => shares(view.plot, view.figure).into(),
        "mfrow" | "mfcol" => vec![rows, columns].into(),
        "mfg" => {
            let Area { low: [left, _], high: [_, top] } = layout.figures.areas[layout.current];
            let place = |share: f64, count: i32| ((share * f64::from(count)).round() as i32 + 1).min(count);
            vec![place(1.0 - top, rows), place(left, columns), rows, columns].into()
        }
        "page" => device.is_page_full().into(),
        "usr" => view.scales.map(|scale| scale.edges).concat().into(),
        "xaxp" | "yaxp" => view.scales[axis].ticks.to_vec().into(),
        "xlog" | "ylog" => view.scales[axis].is_log.into(),
        _ => return par.get(name),
    })
}

/// Exactly `N` numbers, none of them below `least`.
pub fn fixed<const N: usize>(name: &str, value: &Value, least: f64) -> Result<[f64; N]> {
    let Ok(numbers) = <[f64; N]>::try_from(&*value.cast::<f64>(&mut Quietly)?) else {
        bail!("graphical parameter \"{name}\" has the wrong length");
    };
    if numbers.iter().all(|number| (least..=f64::MAX).contains(number)) { Ok(numbers) } else { Err(invalid(name)) }
}

fn area(name: &str, value: &Value) -> Result<Area> {
    let [left, right, bottom, top] = fixed(name, value, f64::MIN)?;
    if left < right && bottom < top { Ok(Area { low: [left, bottom], high: [right, top] }) } else { Err(invalid(name)) }
}

fn place(device: &mut Device, name: &str, value: &Value) -> Result<()> {
    let (view, axis) = (device.view, usize::from(name.starts_with('y')));
    let (layout, unit) = (&mut device.layout, if name.ends_with('i') { INCH / view.line } else { 1.0 });
    match name {
        "mar" | "mai" => {
            (layout.margins, layout.plot) = (fixed(name, value, 0.0)?.map(|margin| margin * unit), PlotRegion::Rest);
        }
        "oma" | "omi" => {
            layout.outer_margins = fixed(name, value, 0.0)?.map(|margin| margin * unit);
            layout.current = layout.figures.areas.len() - 1;
        }
        "omd" => {
            let (Area { low, high }, [width, height]) =
                (area(name, value)?, view.page.size().map(|side| side / view.line));
            layout.outer_margins = [low[1] * height, low[0] * width, (1.0 - high[1]) * height, (1.0 - high[0]) * width];
        }
        "fig" => (layout.figures, layout.current) = (Figures::one(area(name, value)?), 0),
        "fin" => {
            let size: Point = fixed(name, value, 0.0)?;
            let low = [0, 1].map(|axis| (1.0 - size[axis] * INCH / view.inner.size()[axis]) / 2.0);
            (layout.figures, layout.current) = (Figures::one(Area { low, high: low.map(|share| 1.0 - share) }), 0);
        }
        "plt" => layout.plot = PlotRegion::Share(area(name, value)?),
        "pin" => layout.plot = PlotRegion::Size(fixed(name, value, 0.0)?.map(|side| side * INCH)),
        "mfrow" | "mfcol" => {
            device.divide(Figures::even(fixed(name, value, 1.0)?.map(|count| count as usize), name == "mfcol")?)
        }
        "mfg" => {
            let [row, column] = fixed(name, value, 1.0)
                .or_else(|_| fixed(name, value, 1.0).map(|[row, column, _, _]| [row, column]))?;
            let [rows, columns] = layout.figures.shape.map(|count| count as f64);
            let middle = [(column - 0.5) / columns, 1.0 - (row - 0.5) / rows];
            let is_only = layout.figures.areas.len() == 1 && row == 1.0 && column == 1.0;
            layout.current = layout
                .figures
                .areas
                .iter()
                .position(|area| is_only || area.contains(middle))
                .ok_or_else(|| invalid(name))?;
            device.par.new = true;
        }
        "usr" => {
            let edges: [f64; 4] = fixed(name, value, f64::MIN)?;
            for (axis, &edges) in edges.as_chunks().0.iter().enumerate() {
                let scale = Some(edges).filter(|[from, to]| from != to).ok_or_else(|| invalid(name))?;
                device.view.scales[axis] = Scale::between(scale, view.scales[axis].is_log, device.par.lab[axis])?;
            }
            return Ok(());
        }
        "xaxp" | "yaxp" => return fixed(name, value, f64::MIN).map(|ticks| device.view.scales[axis].ticks = ticks),
        _ => return value.first().map(|is_log: Logical| device.view.scales[axis].is_log = is_log == Logical::TRUE),
    }
    device.arrange();
    Ok(())
}

/// Gives a warning if there is reason for one.
fn set(device: &mut Device, name: &str, value: &Value, palette: &Palette) -> Result<Option<String>> {
    if READ_ONLY.contains(&name) {
        return Ok(Some(format!("graphical parameter \"{name}\" cannot be set")));
    } else if PLACING.contains(&name) {
        return place(device, name, value).map(|()| None);
    }
    device.par.set(name, value, palette)?;
    match name {
        "fg" => device.par.col = device.par.fg,
        "tck" => device.par.tcl = device.par.tcl.or(Par::DEFAULT.tcl).filter(|_| device.par.tck.is_none()),
        "tcl" => device.par.tck = device.par.tck.or(Some(-0.01)).filter(|_| device.par.tcl.is_none()),
        "pty" | "mex" => {
            device.layout.plot = PlotRegion::Rest;
            device.arrange();
        }
        "new" if device.par.new && !device.has_plot => {
            device.par.new = false;
            return Ok(Some("calling par(new=TRUE) with no plot".into()));
        }
        _ => {}
    }
    Ok(None)
}

/// Gives the graphical parameters that strings name, or all of them, and sets those given as `name = value` or in
/// a list. What it gives back restores them.
///
/// ```r
/// pdf(NULL)
/// old <- par(mfrow = c(2, 2))
/// par("cex")
/// #> [1] 0.83
/// par(old)
/// ```
#[builtin("par(..., no.readonly = FALSE)", transparent)]
fn par(cx: &mut Context, dots: Dots, no_readonly: bool) -> Result<Value> {
    let (device, palette) = (device::current(cx)?, cx.state::<Palette>().clone());
    let mut requests: Vec<(Str, Option<Value>)> = Vec::new();
    for Argument { name, value } in dots.iter() {
        match (name, value.as_strings(), value.as_list().zip(value.names())) {
            // Even with a name, as in `par(mar = old)`, a lone list holds settings.
            (_, _, Some((values, names))) if name.is_none() || dots.len() == 1 => {
                requests.extend(names.iter().cloned().zip(values.iter().cloned().map(Some)))
            }
            (Some(name), ..) => requests.push((name.clone(), Some(value.clone()))),
            (None, Some(names), _) => requests.extend(names.iter().map(|name| (name.clone(), None))),
            _ if value.is_empty() => {}
            _ => cx.warn("argument 1 does not name a graphical parameter")?,
        }
    }
    if dots.is_empty() {
        requests.extend(names(!no_readonly).into_iter().map(|name| (name.into(), None)));
    }
    let mut before = Vec::new();
    for (name, value) in &requests {
        let old = get(&device.borrow(), name);
        let warning = match value {
            _ if old.is_none() => Some(format!("\"{name}\" is not a graphical parameter")),
            Some(value) => set(&mut device.borrow_mut(), name, value, &palette)?,
            None => None,
        };
        warning.map(|warning| cx.warn(&warning)).transpose()?;
        before.push((name.clone(), old.unwrap_or_default()));
    }
    cx.visible = requests.iter().all(|(_, value)| value.is_none());
    Ok(if before.len() == 1 && cx.visible { before.remove(0).1 } else { Value::record(before) })
}

/// The sizes of `count` rows or columns that share `room`. Those in centimetres are fixed, and the others divide the
/// rest. Also gives whether any is fixed.
fn line_sizes(cx: &mut Context, given: &Value, count: usize, room: f64) -> Result<(Vec<f64>, bool)> {
    let texts = given.as_strings().unwrap_or_default();
    let is_fixed = |at: usize| texts.get(at).is_some_and(|text| text.ends_with("cm"));
    let bare = Value::strings(texts.iter().map(|text| text.trim_end_matches("cm").to_string()));
    let mut sizes = numbers(cx, if texts.is_empty() { given } else { &bare })?;
    sizes.resize(count, 1.0);
    if !sizes.iter().all(|&size| size > 0.0 && size.is_finite()) {
        bail!("invalid 'widths' or 'heights'");
    }
    let [free, fixed] =
        [false, true].map(|kind| (0..count).filter(|&at| is_fixed(at) == kind).map(|at| sizes[at]).sum::<f64>());
    let left = room - fixed * INCH / 2.54;
    if left <= 0.0 {
        bail!("figure region too large");
    } else if fixed > 0.0 {
        sizes
            .iter_mut()
            .enumerate()
            .for_each(|(at, size)| *size *= if is_fixed(at) { INCH / 2.54 } else { left / free });
    }
    Ok((sizes, fixed > 0.0))
}

/// Divides the page into figures, each covering the cells of `mat` that hold its number. Gives how many there are.
#[builtin("layout(mat, widths = 1, heights = 1, respect = FALSE)", invisible)]
fn layout(cx: &mut Context, mat: Value, widths: Value, heights: Value, respect: bool) -> Result<Value> {
    let ((rows, columns), device) = (mat.matrix_dim().unwrap_or((mat.len(), 1)), device::current(cx)?);
    let room = device.borrow().view.inner.size();
    let sizes = [line_sizes(cx, &widths, columns, room[0])?, line_sizes(cx, &heights, rows, room[1])?];
    let mut figures = Figures::numbered(&mat.cast::<i32>(cx)?, &sizes[0].0, &sizes[1].0)?;
    let (count, totals) = (figures.areas.len(), sizes.each_ref().map(|(own, _)| own.iter().sum::<f64>()));
    if sizes.iter().any(|(_, is_fixed)| *is_fixed) {
        if respect {
            return Err(Error::unsupported("'respect' with sizes in centimetres"));
        }
        let low = [0, 1].map(|axis| if sizes[axis].1 { (1.0 - totals[axis] / room[axis]) / 2.0 } else { 0.0 });
        let used = Area { low, high: low.map(|share| 1.0 - share) };
        figures.areas = figures.areas.iter().map(|&area| part(used, area)).collect();
    }
    let mut device = device.borrow_mut();
    device.divide(Figures { proportions: respect.then_some(totals), ..figures });
    device.arrange();
    Ok(Value::count(count))
}

/// A size in centimetres, for `layout`.
#[builtin("lcm(x)")]
fn in_centimetres(cx: &mut Context, x: Value) -> Result<Value> {
    cx.call_base("paste", [x, "cm".into()])
}

/// Outlines and numbers the next `n` figures.
#[builtin("layout.show(n = 1)", invisible)]
fn layout_show(cx: &mut Context, count: usize) -> Result<Value> {
    for number in 1..=count {
        cx.poll()?;
        let canvas = Canvas::chart(cx, Options::default(), false, [[0.0, 1.0]; 2])?;
        let figure = canvas.view.figure;
        let middle = [0, 1].map(|axis| f64::midpoint(figure.low[axis], figure.high[axis]));
        canvas.margins().polygon(figure.corners().into(), Colour::NONE, canvas.plain_pen());
        canvas.lettering(Role::Body).draw(&mut canvas.margins(), middle, &Label::Plain(number.to_string().into()));
    }
    Ok(Value::NULL)
}

builtins![par, layout, in_centimetres, layout_show];
