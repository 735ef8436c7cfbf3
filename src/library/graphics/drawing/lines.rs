//! Points, and the lines through and between them.

use crate::library::base::strings::{longer, recycled};
use crate::library::graphics::engine::INCH;
use crate::library::graphics::prelude::*;

impl Canvas {
    /// Draws marks at points on the page.
    pub fn mark(&self, points: impl Iterator<Item = Point>) -> Result<()> {
        let marks = self.marks()?;
        self.page().marks(points.enumerate().filter_map(|(at, point)| Some((point, marks.at(at)?))));
        Ok(())
    }

    /// Draws data in the call's `type`, or else in `usual`.
    pub fn series(&self, cx: &mut Context, data: &Coordinates, usual: char) -> Result<()> {
        let given = self
            .options
            .get("type")
            .map(|kind| kind.as_string().ok_or_else(|| Error::new("invalid plot type")))
            .transpose()?;
        if let Some(long) = given.filter(|kind| kind.chars().count() > 1) {
            cx.warn(&format!("plot type '{long}' will be truncated to first character"))?;
        }
        let kind = given.map_or(usual, |kind| kind.chars().next().unwrap_or(' '));
        let (view, pens, gap) = (self.view, self.pens("col", self.par.col)?, self.character()[1] / 2.0);
        crate::value::make_room(64 * data.points().len())?;
        let points = data.points().map(|point| view.place(point));
        let pairs = points.clone().zip(points.clone().skip(1));
        let mut page = self.page();
        match kind {
            'p' | 'n' => {}
            'l' | 'o' => page.line(points.clone().collect(), pens.at(0)),
            's' => page.line(pairs.flat_map(|(a, b)| [a, [b[0], a[1]], b]).collect(), pens.at(0)),
            'S' => page.line(pairs.flat_map(|(a, b)| [a, [a[0], b[1]], b]).collect(), pens.at(0)),
            'b' | 'c' => {
                for (a, b) in pairs {
                    let share = gap / (b[0] - a[0]).hypot(b[1] - a[1]);
                    if share < 0.5 {
                        page.line(
                            [share, 1.0 - share].map(|t| [0, 1].map(|at| a[at] + t * (b[at] - a[at]))).into(),
                            pens.at(0),
                        );
                    }
                }
            }
            'h' => {
                let (base, pen) =
                    (if view.scales[1].is_log { view.plot.low[1] } else { view.along(1, 0.0) }, pens.at(0));
                let coloured = |at: usize| Pen { colour: pens.colours[at], ..pen };
                points.clone().enumerate().for_each(|(at, tip)| page.line(vec![[tip[0], base], tip], coloured(at)));
            }
            _ => bail!("invalid plot type '{kind}'"),
        }
        drop(page);
        if matches!(kind, 'p' | 'o' | 'b') { self.mark(points) } else { Ok(()) }
    }

    /// Draws `y = intercept + slope * x`: in the scales' own units, or with `in_data` in those of the data.
    pub fn slope(&self, intercept: f64, slope: f64, in_data: bool, pen: Pen) {
        const PIECES: u8 = 100;
        let (mut view, pieces) = (self.view, if in_data { PIECES } else { 1 });
        view.scales.iter_mut().for_each(|scale| scale.is_log &= in_data);
        let across = (0..=pieces).map(|at| view.value(0, view.page.high[0] * f64::from(at) / f64::from(pieces)));
        self.page().line(across.map(|x| view.place([x, intercept + slope * x])).collect(), pen);
    }
}

fn add_series(cx: &mut Context, x: &Value, y: Option<Value>, options: Options) -> Result<Value> {
    let data = Coordinates::read(cx, x, y.as_ref())?;
    Canvas::existing(cx, options)?.series(cx, &data, 'p').map(|()| Value::NULL)
}

/// Adds points to the plot.
#[builtin("points(x, y = NULL, type = 'p', ...)", generic, invisible)]
fn points(cx: &mut Context, x: Value, y: Option<Value>, kind: Value, options: Options) -> Result<Value> {
    add_series(cx, &x, y, options.with("type", kind))
}

/// Adds a line through points to the plot. NA breaks it.
#[builtin("lines(x, y = NULL, type = 'l', ...)", generic, invisible)]
fn lines(cx: &mut Context, x: Value, y: Option<Value>, kind: Value, options: Options) -> Result<Value> {
    add_series(cx, &x, y, options.with("type", kind))
}

/// Adds straight lines: with intercept `a` and slope `b`, level at `h`, upright at `v`, or from a fitted model.
#[builtin("abline(a = NULL, b = NULL, h = NULL, v = NULL, reg = NULL, coef = NULL, untf = FALSE, ...)", invisible)]
fn abline(
    cx: &mut Context,
    a: Option<Value>,
    b: Value,
    h: Value,
    v: Value,
    reg: Option<Value>,
    coef: Option<Value>,
    untf: bool,
    options: Options,
) -> Result<Value> {
    let canvas = Canvas::existing(cx, options)?;
    let (pens, mut drawn) = (canvas.pens("col", canvas.par.col)?, 0..);
    let mut next_pen = || pens.at(drawn.next().unwrap_or(0));
    if let Some(given) = coef.or(reg).or(a) {
        let is_model = given.as_list().is_some();
        let given = if is_model { cx.call_base("coef", [given])? } else { given };
        let terms = [numbers(cx, &given)?, numbers(cx, &b)?].concat();
        if is_model && terms.len() > 2 {
            cx.warn(&format!("only using the first two of {} regression coefficients", terms.len()))?;
        }
        match terms[..] {
            [slope] if is_model => canvas.slope(0.0, slope, untf, next_pen()),
            [a, b, ..] if a.is_finite() && b.is_finite() => canvas.slope(a, b, untf, next_pen()),
            [_, _, ..] => bail!("'a' and 'b' must be finite"),
            _ => bail!("invalid a=, b= specification"),
        }
    }
    for (axis, values) in [(1, h), (0, v)] {
        numbers(cx, &values)?.into_iter().for_each(|value| canvas.rule(axis, value, next_pen()));
    }
    Ok(Value::NULL)
}

/// Pairs of points on the page, from the coordinates of the first and of the second, recycled.
pub fn point_pairs(cx: &mut Context, canvas: &Canvas, coordinates: [&Value; 4]) -> Result<Vec<[Point; 2]>> {
    let columns = coordinates.into_iter().map(|values| numbers(cx, values)).collect::<Result<Vec<_>>>()?;
    let count = columns.iter().map(Vec::len).fold(1, longer);
    if count == 0 && columns.iter().any(|column| !column.is_empty()) {
        bail!("cannot mix zero-length and non-zero-length coordinates");
    }
    let point =
        |at: usize, first: usize| canvas.view.place([first, first + 1].map(|column| *recycled(&columns[column], at)));
    Ok((0..count).map(|at| [point(at, 0), point(at, 2)]).collect())
}

fn ends(
    cx: &mut Context,
    canvas: &Canvas,
    x0: Value,
    y0: Value,
    x1: Option<Value>,
    y1: Option<Value>,
) -> Result<Vec<[Point; 2]>> {
    if x1.is_none() && y1.is_none() {
        bail!("one of 'x1' and 'y1' must be given");
    }
    point_pairs(cx, canvas, [&x0, &y0, x1.as_ref().unwrap_or(&x0), y1.as_ref().unwrap_or(&y0)])
}

/// Adds a line between each pair of points.
#[builtin("segments(x0, y0, x1 = x0, y1 = y0, col = par('fg'), ...)", invisible)]
fn segments(
    cx: &mut Context,
    x0: Value,
    y0: Value,
    x1: Option<Value>,
    y1: Option<Value>,
    col: Option<Value>,
    options: Options,
) -> Result<Value> {
    let canvas = Canvas::existing(cx, options.with("col", col))?;
    let (pairs, pens) = (ends(cx, &canvas, x0, y0, x1, y1)?, canvas.pens("col", canvas.par.fg)?);
    pairs.into_iter().enumerate().for_each(|(at, ends)| canvas.page().line(ends.into(), pens.at(at)));
    Ok(Value::NULL)
}

/// The head of an arrow from `tail` to `tip`.
pub fn arrow_head(tail: Point, tip: Point, length: f64, degrees: f64) -> Vec<Point> {
    let back = (tail[1] - tip[1]).atan2(tail[0] - tip[0]);
    let barb = |turn: f64| [tip[0] + length * (back + turn).cos(), tip[1] + length * (back + turn).sin()];
    vec![barb(degrees.to_radians()), tip, barb(-degrees.to_radians())]
}

/// Adds arrows, with heads of `length` inches at the start (`code = 1`), the end (2) or both (3).
#[builtin("arrows(x0, y0, x1 = x0, y1 = y0, length = 0.25, angle = 30, code = 2, ...)", invisible)]
fn arrows(
    cx: &mut Context,
    x0: Value,
    y0: Value,
    x1: Option<Value>,
    y1: Option<Value>,
    length: Value,
    angle: f64,
    code: i32,
    options: Options,
) -> Result<Value> {
    let (canvas, length) = (Canvas::existing(cx, options)?, length.first::<f64>()? * INCH);
    let pens = canvas.pens("col", canvas.par.fg)?;
    for (at, [from, to]) in ends(cx, &canvas, x0, y0, x1, y1)?.into_iter().enumerate() {
        if (to[0] - from[0]).hypot(to[1] - from[1]) < 1e-3 * INCH {
            cx.warn("zero-length arrow is of indeterminate angle and so skipped")?;
            continue;
        }
        canvas.page().line(vec![from, to], pens.at(at));
        for (_, tail, tip) in [(1, to, from), (2, from, to)].into_iter().filter(|head| code & head.0 != 0) {
            canvas.page().line(arrow_head(tail, tip, length, angle), pens.at(at));
        }
    }
    Ok(Value::NULL)
}

builtins![points, lines, abline, segments, arrows];
