//! Plots whose symbols carry data: a star for each row of a table, or a petal for each point that coincides.

use std::f64::consts::TAU;

use super::scatter::scatter;

use crate::library::base::arrays::{Axis, array};
use crate::library::graphics::drawing::shapes::arc;
use crate::library::graphics::engine::INCH;
use crate::library::graphics::prelude::*;

builtins![stars, sunflowerplot];

fn towards([x, y]: Point, length: f64, turns: f64) -> Point {
    [x + length * (TAU * turns).cos(), y + length * (TAU * turns).sin()]
}

/// How `stars` draws one row.
struct Star {
    full: bool,
    radius: bool,
    len: f64,
    draw_segments: bool,
}

impl Star {
    /// The direction of each of `count` rays, in turns. A segment lies between two.
    fn turns(&self, at: f64, count: usize) -> f64 {
        if self.full { at / count as f64 } else { at / 2.0 / (count - usize::from(!self.draw_segments)).max(1) as f64 }
    }

    fn draw(&self, canvas: &Canvas, number: usize, centre: Point, sizes: &[f64]) -> Result<()> {
        let (shading, place) = (canvas.shading(Colour::NONE)?, |point| canvas.view.place(point));
        let tips = Vec::from_iter(
            sizes
                .iter()
                .enumerate()
                .map(|(at, size)| towards(centre, size * self.len, self.turns(at as f64, sizes.len()))),
        );
        if self.draw_segments {
            for (at, size) in sizes.iter().enumerate() {
                let ends = [at, at + 1].map(|at| self.turns(at as f64, sizes.len()));
                shading.draw(at, arc(centre, size * self.len, ends, 12).chain([centre]).map(place).collect());
            }
        } else {
            shading.draw(number, tips.iter().copied().map(place).collect());
            tips.iter().filter(|_| self.radius).for_each(|&tip| canvas.line([centre, tip], shading.borders.at(number)));
        }
        Ok(())
    }
}

/// Draws a star for each row, with a ray or a segment for each column. With `scale`, each column runs from 0 to 1.
/// `key.loc` places a key. Gives the `locations`.
#[builtin(
    "stars(x, full = TRUE, scale = TRUE, radius = TRUE, labels = rownames(x), locations = NULL, nrow = NULL, ncol = NULL, len = 1, key.loc = NULL, key.labels = colnames(x), flip.labels = NULL, draw.segments = FALSE, col.segments = seq_len(ncol(x)), col.stars = NA, col.lines = NULL, ...)",
    invisible
)]
fn stars(
    cx: &mut Context,
    x: Value,
    #[gathers(full, radius, len, draw_segments)] star: Star,
    scales: bool,
    labels: Option<Value>,
    locations: Option<Value>,
    grid_rows: Option<usize>,
    grid_columns: Option<usize>,
    key: Option<Value>,
    key_labels: Option<Value>,
    staggers: Option<bool>,
    segment_colours: Option<Value>,
    star_colours: Value,
    line_colours: Value,
    options: Options,
) -> Result<Value> {
    let x = cx.call_base("data.matrix", [x])?;
    let (Some((rows @ 1.., count @ 1..)), mut cells) = (x.matrix_dim(), numbers(cx, &x)?) else {
        bail!("'x' must be a matrix or a data frame")
    };
    for column in cells.chunks_mut(rows) {
        let [low, high] = if scales { extent(&*column) } else { [0.0, 1.0] };
        column.iter_mut().for_each(|cell| *cell = ((*cell - low) / (high - low)).max(0.0));
    }
    let names = |given: Option<Value>, axis| given.unwrap_or(x.dimnames(axis).map(<[Str]>::to_vec).into());
    let (labels, key_labels) = (names(labels, 0), names(key_labels, 1));
    let high = grid_rows
        .unwrap_or(grid_columns.map_or((rows as f64).sqrt().ceil() as usize, |wide| rows.div_ceil(wide.max(1))))
        .max(1);
    let (wide, step) = (grid_columns.unwrap_or(0).max(rows.div_ceil(high)), if labels.is_null() { 2.1 } else { 2.3 });
    let centres: Vec<Point> = match locations
        .map(|given| cx.call_base("as.matrix", [given]).and_then(|own| numbers(cx, &own)))
        .transpose()?
    {
        None => (0..rows).map(|at| [at % wide + 1, high - at / wide].map(|place| step * place as f64)).collect(),
        Some(one) if one.len() == 2 => vec![[one[0], one[1]]; rows],
        Some(all) if all.len() == 2 * rows => (0..rows).map(|at| [all[at], all[rows + at]]).collect(),
        Some(_) => bail!("'locations' must have two columns, and a row for each of 'x'"),
    };
    let reach = star.len * extent(&cells)[1];
    let limits = [0, 1]
        .map(|axis| extent(centres.iter().map(|centre| &centre[axis])))
        .map(|[low, high]| [low - reach, high + reach]);
    let fills = if star.draw_segments { segment_colours.unwrap_or(Value::range(1, 1, count)) } else { star_colours };
    let options = options
        .with("col", fills)
        .or("border", line_colours)
        .or("asp", 1)
        .or("axes", false)
        .or("lwd", 0.25)
        .or("xpd", true);
    let canvas = Canvas::chart(cx, options, false, limits)?;
    let mut lettering = canvas.lettering(Role::Body).adjusted([0.5, 1.0]);
    lettering.font.size *= canvas.options.numbers("cex", 0.8)?[0];
    let labels = Label::read(cx, &labels)?;
    for (row, &[x, y]) in centres.iter().enumerate() {
        cx.poll()?;
        star.draw(&canvas, row, [x, y], &Vec::from_iter(cells[row..].iter().step_by(rows).copied()))?;
        let drop = if star.full { reach } else { 0.1 * reach }
            + if staggers.unwrap_or(wide > 4) && row % wide % 2 == 1 { 0.3 } else { 0.0 };
        labels
            .get(row)
            .into_iter()
            .for_each(|label| lettering.draw(&mut canvas.page(), canvas.view.place([x, y - drop]), label));
    }
    if let [x, y] = numbers(cx, &key.unwrap_or_default())?[..] {
        star.draw(&canvas, 0, [x, y], &vec![1.0; count])?;
        for (at, label) in Label::read(cx, &key_labels)?.iter().enumerate() {
            let turns = star.turns(at as f64 + if star.draw_segments { 0.5 } else { 0.0 }, count);
            lettering.adjusted(towards([0.5; 2], -0.5, turns)).draw(
                &mut canvas.page(),
                canvas.view.place(towards([x, y], 1.1 * star.len, turns)),
                label,
            );
        }
    }
    canvas.finish(cx, canvas.axes(), true)?;
    array(
        Value::from_iter((0..2).flat_map(|axis| centres.iter().map(move |centre| centre[axis]))),
        &[Axis::plain(rows), Axis::plain(2)],
    )
}

/// Plots points, each with a petal of `size` inches for every time that it occurs, or for its `number`.
#[builtin("sunflowerplot(x, y = NULL, number, ..., size = 0.125, seg.col = 2, seg.lwd = 1.5)", generic, invisible)]
fn sunflowerplot(
    cx: &mut Context,
    x: Lazy,
    y: Option<Lazy>,
    counts: Option<Value>,
    options: Options,
    size: f64,
    colour: Value,
    width: Value,
) -> Result<Value> {
    let (data, counts) =
        (Coordinates::written(cx, &x, y.as_ref())?, Cycle::new(numbers(cx, &counts.unwrap_or_default())?, 1.0));
    let mut points = Vec::from_iter(data.points().enumerate().map(|(at, point)| (point, counts[at])));
    points.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]).then(a.0[1].total_cmp(&b.0[1])));
    let canvas = scatter(cx, data, options.or("pch", 16).or("cex", 0.6), 'p')?;
    let pen = canvas.with(Options::default().with("col", colour).with("lwd", width)).pens("col", canvas.par.fg)?.at(0);
    for same in points.chunk_by(|a, b| a.0 == b.0) {
        // More petals than degrees only fill the disc.
        let (centre, petals) =
            (canvas.view.place(same[0].0), same.iter().map(|own| own.1).sum::<f64>().min(360.0) as usize);
        for tip in arc(centre, size * INCH, [0.25, 1.25], petals).skip(1).filter(|_| petals > 1) {
            canvas.page().line(vec![centre, tip], pen);
        }
    }
    Ok(Value::NULL)
}
