//! Values as points along lines: strip charts and dot charts.

use super::boxes::{places, samples};
use crate::library::choice::choice;
use crate::library::graphics::colour::GREY;
use crate::library::graphics::drawing::axes::Axis;
use crate::library::graphics::engine::label::Margin;
use crate::library::graphics::engine::style::Dashes;
use crate::library::graphics::engine::view::oriented;
use crate::library::graphics::prelude::*;

/// Draws each sample's values along a line. `method` moves equal ones apart: `"jitter"` at random, or `"stack"`.
#[builtin(
    "stripchart(x, method = 'overplot', jitter = 0.1, offset = 1/3, vertical = FALSE, group.names, add = FALSE, \
     at = NULL, ..., dlab = NULL, glab = NULL)",
    generic,
    invisible
)]
fn stripchart(
    cx: &mut Context,
    x: Value,
    method: Value,
    jitter: f64,
    offset: Option<f64>,
    vertical: bool,
    names: Option<Value>,
    add: bool,
    at: Option<Value>,
    options: Options,
    value_title: Value,
    group_title: Value,
) -> Result<Value> {
    let (method, (samples, own_names)) = (choice(Some(method), &["overplot", "jitter", "stack"])?, samples(cx, &x)?);
    let samples = samples.iter().map(|sample| numbers(cx, sample)).collect::<Result<Vec<_>>>()?;
    let at = places(cx, at, samples.len())?;
    let [first, last] = extent(&at);
    let across = match method {
        "jitter" if at.len() == 1 => [first - 5.0 * jitter, last + 5.0 * jitter],
        "jitter" => [first - 2.0 * jitter, last + 2.0 * jitter],
        "stack" => [first, last + if at.len() == 1 { 1.0 } else { 0.5 }],
        _ => [first, last],
    };
    let [xlab, ylab] = oriented([value_title, group_title], vertical);
    let canvas = Canvas::chart(
        cx,
        options.or("xlab", xlab).or("ylab", ylab).or("pch", 0),
        add,
        oriented([extent(samples.iter().flatten()), across], vertical),
    )?;
    let step = offset.unwrap_or(1.0 / 3.0) * canvas.view.user_length(usize::from(!vertical), canvas.character()[1]);
    let styles = canvas.options.dealt(&["pch", "col", "cex"], samples.len())?;
    for ((mut sample, &place), style) in samples.into_iter().zip(&at).zip(styles) {
        let shifts = match method {
            "jitter" => cx
                .call_base("runif", [Value::count(sample.len()), (-jitter).into(), jitter.into()])
                .and_then(|shifts| numbers(cx, &shifts))?,
            "stack" => {
                sample.sort_unstable_by(f64::total_cmp);
                sample.chunk_by(f64::eq).flat_map(|equal| (0..equal.len()).map(|level| level as f64 * step)).collect()
            }
            _ => vec![0.0; sample.len()],
        };
        let points = sample
            .iter()
            .zip(shifts)
            .map(|(&value, shift)| canvas.view.place(oriented([value, place + shift], vertical)));
        canvas.with(style).mark(points)?;
    }
    if !add {
        let ([value_side, name_side], count) = (oriented([Side::Bottom, Side::Left], vertical), at.len());
        let names = Axis::labelled(&canvas, name_side, at, Label::read(cx, &names.unwrap_or(own_names))?);
        canvas.finish(cx, (count > 1).then_some(names).into_iter().chain([Axis::new(&canvas, value_side)]), true)?;
    }
    Ok(Value::NULL)
}

/// Draws each value as a point on its own labelled line. The columns of a matrix are groups.
#[builtin(
    "dotchart(x, labels = NULL, groups = NULL, ..., pt.cex = cex, color = par('fg'), col = color, gcolor = par('fg'), \
     lcolor = 'gray')",
    invisible
)]
fn dotchart(
    cx: &mut Context,
    x: Value,
    labels: Option<Value>,
    groups: Option<Value>,
    options: Options,
    point_size: Option<Value>,
    color: Option<Value>,
    col: Option<Value>,
    group_colour: Option<Value>,
    line_colour: Value,
) -> Result<Value> {
    if !x.type_of().is_real() || x.is_factor() {
        bail!("'x' must be a numeric vector or matrix");
    }
    let values = numbers(cx, &x)?;
    let labels = Label::read(cx, &labels.unwrap_or(x.dimnames(0).or(x.names()).map(<[Str]>::to_vec).into()))?;
    let (codes, headings) = match (groups, x.matrix_dim()) {
        (Some(groups), _) => cx
            .call_base("as.factor", [groups])
            .and_then(|groups| Ok((numbers(cx, &groups)?, groups.attribute("levels").into())))?,
        (None, Some((rows, _))) => ((0..values.len()).map(|at| (at / rows + 1) as f64).collect(), samples(cx, &x)?.1),
        (None, None) => (Vec::new(), Value::NULL),
    };
    let (codes, headings, labels) =
        (Cycle::new(codes, 1.0), Label::read(cx, &headings)?, Cycle::new(labels, Label::Plain(Str::NA)));
    // From the bottom, with two empty lines between groups.
    let mut order = Vec::from_iter(0..values.len());
    order.sort_by(|&a, &b| codes[b].total_cmp(&codes[a]));
    let (mut heights, mut tops, mut height) = (vec![0.0; values.len()], Vec::new(), 0.0);
    for group in order.chunk_by(|&a, &b| codes[a] == codes[b]) {
        for &at in group {
            height += 1.0;
            heights[at] = height;
        }
        tops.extend(headings.get((codes[group[0]] as usize).wrapping_sub(1)).map(|heading| (height + 1.0, heading)));
        height += 2.0;
    }

    let mut canvas = Canvas::open(cx, options.or("pch", 21).with("col", color.or(col)).with("yaxs", "i"))?;
    let (lettering, device) = (canvas.letterings()?.at(0), canvas.device.clone());
    let widest = labels.values().iter().chain(&headings).map(|label| lettering.set(label).size[0]).fold(0.0, f64::max);
    let reach = widest / canvas.view.line + if tops.is_empty() { 0.5 } else { 1.2 };
    let usual_margin = device.borrow().layout.margins[1];
    device.borrow_mut().layout.margins[1] = usual_margin.max(reach + 1.0);
    let started = canvas.advance(cx);
    device.borrow_mut().layout.margins[1] = usual_margin;
    started?;
    canvas.window(cx, [extent(&values), [0.0, if tops.is_empty() { height - 1.0 } else { height }]])?;
    let write = |lines_out: f64, height: f64, label: &Label, colour: Colour| {
        let margin = Margin::new(Side::Left, lines_out, 1);
        let lettering = Lettering { colour, ..lettering.adjusted([0.0, 0.5]) };
        canvas.write_in(margin, canvas.view.along(1, height), label, lettering);
    };
    let own = canvas.with(Options::default().with("col", line_colour).with("fg", group_colour));
    let (colours, lines, heading_colours) =
        (canvas.colours("col", canvas.par.fg)?, own.colours("col", GREY)?, own.colours("fg", canvas.par.fg)?);
    for (at, &height) in heights.iter().enumerate() {
        write(widest / canvas.view.line + 0.5, height, &labels[at], colours[at]);
        canvas.rule(1, height, canvas.par.pen(lines[at], 1.0, Dashes::DOTTED));
    }
    tops.iter()
        .rev()
        .enumerate()
        .for_each(|(at, (height, heading))| write(reach, *height, heading, heading_colours[at]));
    let marks = canvas.with(canvas.options.clone().with("cex", point_size.or(canvas.options.get("cex").cloned())));
    marks.mark(values.iter().zip(heights).map(|(&value, height)| canvas.view.place([value, height])))?;
    canvas.finish(cx, [Axis::new(&canvas, Side::Bottom)], true).map(|()| Value::NULL)
}

builtins![stripchart, dotchart];
