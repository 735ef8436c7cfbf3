//! Axes, and the box, grid and rug that go with them.

use crate::library::graphics::colour::LIGHT_GREY;
use crate::library::graphics::engine::calendar;
use crate::library::graphics::engine::label::Margin;
use crate::library::graphics::engine::scale::Scale;
use crate::library::graphics::engine::style::Dashes;
use crate::library::graphics::engine::view::oriented;
use crate::library::graphics::prelude::*;
use crate::value::number::{Form, Notation};

/// The values in one format, as `print` would choose it.
pub fn numerals(values: &[f64], notation: Notation) -> Vec<Str> {
    let form = Form::new(values.iter().copied(), Notation { digits: 7, ..notation }, 0);
    let numeral = |&value: &f64| {
        let mut text = String::new();
        form.write(&mut text, value);
        Str::new(text.trim_start())
    };
    values.iter().map(numeral).collect()
}

pub struct Axis {
    pub margin: Margin,
    /// Round values if `None`.
    pub at: Option<Vec<f64>>,
    /// The values themselves if `None`.
    pub labels: Option<Vec<Label>>,
    pub line: Pen,
    pub ticks: Pen,
    /// Along and across the labels. NA leaves it as is usual on the side.
    pub adjust: Point,
    /// The least room between labels, in widths of an "m".
    pub gap: Option<f64>,
}

impl Axis {
    pub fn new(canvas: &Canvas, side: Side) -> Axis {
        let (margin, pen) = (Margin::new(side, 0.0, canvas.par.las), canvas.par.pen(canvas.par.fg, 1.0, Dashes::SOLID));
        let gap = canvas
            .options
            .get(["xgap.axis", "ygap.axis"][side.axis()])
            .and_then(|gap| gap.first().ok())
            .filter(|gap: &f64| gap.is_finite());
        Axis { margin, at: None, labels: None, line: pen, ticks: pen, adjust: [NA_REAL; 2], gap }
    }

    pub fn labelled(canvas: &Canvas, side: Side, at: Vec<f64>, labels: Vec<Label>) -> Axis {
        Axis { at: Some(at), labels: Some(labels), ..Axis::new(canvas, side) }
    }

    /// Shows dates as dates if `source` has them.
    pub fn suiting(cx: &mut Context, canvas: &Canvas, side: Side, source: &Value) -> Result<Axis> {
        let limits = extent(&[0.0, 1.0].map(|share| canvas.view.scales[side.axis()].value(share)));
        let ticks = if calendar::is_time(source) { calendar::ticks(cx, source, limits)? } else { None };
        let Some((times, format)) = ticks else { return Ok(Axis::new(canvas, side)) };
        let labels = cx.call_base("format", [times.clone(), format.into()])?;
        Ok(Axis::labelled(canvas, side, numbers(cx, &times)?, Label::read(cx, &labels)?))
    }

    /// Gives the values at the ticks, in order.
    pub fn draw(self, cx: &mut Context, canvas: &Canvas) -> Result<Vec<f64>> {
        let (Margin { side, line, .. }, view, par) = (self.margin, &canvas.view, &canvas.par);
        let at = self.at.clone().map_or_else(|| canvas.tick_values(side.axis()), Ok)?;
        let mut order = Vec::from_iter((0..at.len()).filter(|&tick| at[tick].is_finite()));
        order.sort_by(|&a, &b| at[a].total_cmp(&at[b]));
        let sorted = Vec::from_iter(order.iter().map(|&tick| at[tick]));
        let (axis, [low, high]) = (side.axis(), extent(&sorted));
        if [par.xaxt, par.yaxt][axis] == 'n' || sorted.is_empty() {
            return Ok(sorted);
        }
        let place = |value: f64| view.along(axis, value).max(view.plot.low[axis]).min(view.plot.high[axis]);
        let point = |value: f64, beyond: f64| {
            side.point(canvas.inside(self.margin), place(value), (line + par.mgp[2]) * view.line + beyond)
        };
        let tick_length = match par.tck {
            Some(share @ 0.5..) => -share * view.plot.size()[1 - axis],
            Some(share) => -share * view.plot.size()[0].min(view.plot.size()[1]),
            None => -par.tcl.unwrap_or(0.0) * view.line,
        };
        order.retain(|&tick| view.scales[axis].shows(at[tick]));
        // An axis may reach into the next figure, as those of `pairs` do.
        let mut canvas = canvas.clone();
        canvas.par.xpd = Logical::NA;
        canvas.page().line(vec![point(low, 0.0), point(high, 0.0)], self.line);
        order
            .iter()
            .for_each(|&tick| canvas.page().line(vec![point(at[tick], 0.0), point(at[tick], tick_length)], self.ticks));

        let labels =
            self.labels.unwrap_or_else(|| numerals(&at, cx.notation()).into_iter().map(Label::Plain).collect());
        let margin = Margin { line: line + par.mgp[1], ..self.margin };
        let mut lettering = margin.lettering(canvas.lettering(Role::Axis));
        lettering.adjust =
            [0, 1].map(|at| if self.adjust[at].is_finite() { self.adjust[at] } else { lettering.adjust[at] });
        let gap = self.gap.unwrap_or(if margin.is_across { 0.25 } else { 1.0 }) * lettering.font.width("m");
        let mut last: Option<(f64, f64)> = None;
        for (tick, label) in order.into_iter().filter_map(|tick| Some((tick, labels.get(tick)?))) {
            let (along, half) = (place(at[tick]), lettering.set(label).size[usize::from(margin.is_across)] / 2.0);
            if half > 0.0 && last.is_none_or(|(other, other_half)| (along - other).abs() - half - other_half >= gap) {
                canvas.write_in(margin, along, label, lettering);
                last = Some((along, half));
            }
        }
        Ok(sorted)
    }
}

impl Canvas {
    pub fn tick_values(&self, axis: usize) -> Result<Vec<f64>> {
        let (mut scale, name) = (self.view.scales[axis], ["xaxp", "yaxp"][axis]);
        if self.options.get(name).is_some() {
            scale.ticks = self.options.numbers(name, 0.0)?.values().try_into().map_err(|_| Error::invalid(name))?;
        }
        scale.tick_values(self.par.lab[axis])
    }

    pub fn has_axes(&self) -> Result<bool> {
        self.options.flag("axes", true)
    }

    /// Draws those sides of `area` that `bty` asks for.
    pub fn outline(&self, area: Area, pen: Pen) {
        let corners: &[usize] = match self.par.bty.to_ascii_lowercase() {
            'o' => &[0, 1, 2, 3, 0],
            'l' => &[3, 0, 1],
            '7' => &[1, 2, 3],
            'c' | '[' => &[2, 3, 0, 1],
            ']' => &[0, 1, 2, 3],
            'u' => &[3, 0, 1, 2],
            _ => &[],
        };
        let mut page = self.page();
        page.clip(self.view.page);
        page.line(corners.iter().map(|&corner| area.corners()[corner]).collect(), pen);
    }

    /// Ends a chart with those of its axes, box and titles that the call wants.
    pub fn finish(&self, cx: &mut Context, axes: impl IntoIterator<Item = Axis>, is_framed: bool) -> Result<()> {
        self.panel(cx, "panel.last")?;
        if self.has_axes()? {
            axes.into_iter().try_for_each(|axis| axis.draw(cx, self).map(drop))?;
        }
        if self.options.flag("frame.plot", is_framed && self.has_axes()?)? {
            self.outline(self.view.plot, self.plain_pen());
        }
        if self.par.ann { self.titles(cx, None, false) } else { Ok(()) }
    }

    /// The usual two.
    pub fn axes(&self) -> [Axis; 2] {
        [Side::Bottom, Side::Left].map(|side| Axis::new(self, side))
    }
}

/// Draws an axis on a `side`, from 1 at the bottom round to 4 at the right, and gives the values at its ticks.
/// Labels that would overlap are left out.
#[builtin(
    "axis(side, at = NULL, labels = TRUE, tick = TRUE, line = NA, pos = NA, outer = FALSE, ..., lwd.ticks = lwd, \
     col.ticks = NULL, hadj = NA, padj = NA, gap.axis = NA)",
    invisible
)]
fn axis(
    cx: &mut Context,
    side: i32,
    at: Option<Value>,
    labels: Value,
    Leading(tick): Leading<bool>,
    line: f64,
    pos: f64,
    outer: bool,
    mut options: Options,
    tick_width: Option<Value>,
    tick_colour: Option<Value>,
    hadj: f64,
    padj: f64,
    gap: f64,
) -> Result<Vec<f64>> {
    let font = options.take("font").filter(|font| !font.first().is_ok_and(|font: f64| font.is_nan()));
    let canvas = Canvas::existing(cx, options.or("font.axis", font).or("lty", 1).or("lwd", 1))?;
    let (side, view) = (Side::numbered(side)?, canvas.view);
    let at = at.map(|at| numbers(cx, &at)).transpose()?;
    let labels = match (labels.type_of(), &at) {
        (Type::Null | Type::Logical, _) => (labels.first::<Logical>().ok() == Some(Logical::FALSE)).then(Vec::new),
        (_, None) => bail!("'labels' is supplied and not 'at'"),
        (_, Some(at)) => match Label::read(cx, &labels)? {
            labels if labels.len() != at.len() => {
                bail!("'at' and 'labels' lengths differ, {} != {}", at.len(), labels.len())
            }
            labels => Some(labels),
        },
    };
    let pen = |width: Option<Value>, colour: Option<Value>| -> Result<Pen> {
        let given = |name| canvas.options.get(name).cloned();
        let options = canvas
            .options
            .clone()
            .with("lwd", width)
            .or("lwd", given("lwd"))
            .with("col", colour)
            .or("col", given("col"));
        let pens = canvas.with(options).pens("col", canvas.par.fg)?;
        Ok(if tick && pens.widths[0] > 0.0 { pens.at(0) } else { Pen::NONE })
    };
    let across = 1 - side.axis();
    let crossing = (view.along(across, pos) - side.point(view.plot, 0.0, 0.0)[across]) / view.line;
    let line = [if side.is_high() { crossing } else { -crossing }, line].into_iter().find(|line| line.is_finite());
    let margin = Margin { is_outer: outer, ..Margin::new(side, line.unwrap_or(0.0), canvas.par.las) };
    let adjust = [hadj, padj];
    let axis = Axis {
        margin,
        at,
        labels,
        line: pen(None, None)?,
        ticks: pen(tick_width, tick_colour)?,
        adjust,
        gap: gap.is_finite().then_some(gap),
    };
    axis.draw(cx, &canvas)
}

/// Draws an axis of dates or times, at `at` or at round values.
#[builtin("axis.Date(side, x = NULL, at = NULL, format = NULL, labels = TRUE, ...)", invisible, alias = "axis.POSIXct")]
fn axis_date(
    cx: &mut Context,
    side: i32,
    x: Option<Value>,
    at: Option<Value>,
    format: Option<Value>,
    labels: Value,
    options: Options,
) -> Result<Value> {
    let Some(model) = at.clone().or(x).filter(calendar::is_time) else { bail!("'x' or 'at' must hold dates or times") };
    let scale = Canvas::existing(cx, Options::default())?.view.scales[Side::numbered(side)?.axis()];
    let Some((round, usual)) = calendar::ticks(cx, &model, extent(&scale.edges))? else {
        return Err(Error::invalid("x"));
    };
    let at = at.unwrap_or(round);
    let is_automatic = labels.type_of() == Type::Logical && labels.first::<Logical>()? == Logical::TRUE;
    let labels =
        if is_automatic { cx.call_base("format", [at.clone(), format.unwrap_or(usual.into())])? } else { labels };
    options.pass(cx, "axis", [side.into(), at, labels])
}

/// The values at which an axis has its ticks. `axp`, `usr` and `log` stand in for the plot's own parameters. A
/// logarithmic axis skips decades to have about `nintLog` intervals.
#[builtin("axTicks(side, axp = NULL, usr = NULL, log = NULL, nintLog = NULL)")]
fn ax_ticks(
    cx: &mut Context,
    side: i32,
    ticks: Option<Value>,
    edges: Option<Value>,
    is_log: Option<bool>,
    intervals: Option<f64>,
) -> Result<Vec<f64>> {
    let (axis, canvas) = (Side::numbered(side)?.axis(), Canvas::open(cx, Options::default())?);
    let own = canvas.view.scales[axis];
    let scale = Scale {
        edges: edges.map_or(Ok(own.edges), |edges| exactly(cx, &edges, "usr"))?,
        is_log: is_log.unwrap_or(own.is_log),
        ticks: ticks.map_or(Ok(own.ticks), |ticks| exactly(cx, &ticks, "axp"))?,
    };
    scale.tick_values(intervals.map_or(canvas.par.lab[axis], |intervals| intervals as i32))
}

fn exactly<const N: usize>(cx: &mut Context, value: &Value, name: &str) -> Result<[f64; N]> {
    numbers(cx, value)?.try_into().map_err(|_| Error::invalid(name))
}

/// The ticks of an axis from `usr[1]` to `usr[2]`, which with `log` are logarithms.
#[builtin("axisTicks(usr, log, axp = NULL, nint = 5)")]
fn axis_ticks(cx: &mut Context, edges: Value, is_log: bool, ticks: Option<Value>, intervals: i32) -> Result<Vec<f64>> {
    let mut scale = match numbers(cx, &edges)?[..] {
        _ if intervals < 1 => return Err(Error::invalid("nint")),
        [from, to] if from != to && (to - from).is_finite() => Scale::between([from, to], is_log, intervals)?,
        _ => return Err(Error::invalid("usr")),
    };
    if let Some(ticks) = ticks {
        scale.ticks = exactly(cx, &ticks, "axp")?;
    }
    scale.tick_values(intervals)
}

/// Draws a box around the plot, or the `"figure"`, `"inner"` or `"outer"` region.
#[builtin("box(which = 'plot', lty = 'solid', ...)", invisible)]
fn draw_box(cx: &mut Context, which: Value, lty: Value, options: Options) -> Result<Value> {
    let canvas = Canvas::existing(cx, options.with("lty", lty))?;
    let view = canvas.view;
    let regions = [("plot", view.plot), ("figure", view.figure), ("inner", view.inner), ("outer", view.page)];
    canvas.outline(crate::library::choice::choose(&which, &regions)?, canvas.pens("col", canvas.par.fg)?.at(0));
    Ok(Value::NULL)
}

/// Draws lines across the plot at the ticks, or to make `nx` by `ny` cells. NA draws none.
#[builtin("grid(nx = NULL, ny = nx, col = 'lightgray', lty = 'dotted', lwd = par('lwd'), equilogs = TRUE)", invisible)]
fn draw_grid(
    cx: &mut Context,
    nx: Value,
    ny: Option<Value>,
    col: Value,
    lty: Value,
    lwd: Option<Value>,
    equilogs: bool,
) -> Result<Value> {
    let canvas = Canvas::existing(cx, Options::default().with("col", col).with("lty", lty).with("lwd", lwd))?;
    let (pens, mut places) = (canvas.pens("col", LIGHT_GREY)?, Vec::new());
    for (axis, cells) in [&nx, ny.as_ref().unwrap_or(&nx)].into_iter().enumerate() {
        let mut scale = canvas.view.scales[axis];
        if scale.is_log && equilogs && scale.ticks[2] > 0.0 {
            scale.ticks[2] = 1.0;
        }
        let values = match cells.first::<f64>() {
            _ if cells.is_null() => scale.tick_values(canvas.par.lab[axis])?,
            Ok(count @ 1.0..=1e4) => (1..count as u16).map(|line| scale.value(f64::from(line) / count)).collect(),
            _ => Vec::new(),
        };
        values.iter().enumerate().for_each(|(at, &value)| canvas.rule(axis, value, pens.at(at)));
        places.push((["atx", "aty"][axis], (!values.is_empty()).then_some(values).into()));
    }
    Ok(Value::record(places))
}

impl Canvas {
    /// Draws a line right across, at `value` on `axis`.
    pub fn rule(&self, axis: usize, value: f64, pen: Pen) {
        let ends = [self.view.page.low, self.view.page.high]
            .map(|end| oriented([self.view.along(axis, value), end[1 - axis]], axis == 1));
        self.page().line(ends.into(), pen);
    }
}

/// Marks each value with a short line on the edge of the plot.
#[builtin("rug(x, ticksize = 0.03, side = 1, lwd = 0.5, col = par('fg'), quiet = FALSE, ...)", invisible)]
fn rug(
    cx: &mut Context,
    x: Value,
    size: f64,
    side: i32,
    lwd: Value,
    col: Option<Value>,
    quiet: bool,
    options: Options,
) -> Result<Vec<f64>> {
    let mut canvas = Canvas::existing(cx, options.with("lwd", lwd).with("col", col).with("tck", size))?;
    (canvas.par.xaxt, canvas.par.yaxt) = ('s', 's');
    let (side, values) = (Side::numbered(side)?, numbers(cx, &x)?);
    if !quiet && values.iter().any(|&value| value.is_finite() && !canvas.view.scales[side.axis()].shows(value)) {
        cx.warn("some values will be clipped")?;
    }
    let ticks = canvas.pens("col", canvas.par.fg)?.at(0);
    Axis { line: Pen::NONE, ticks, ..Axis::labelled(&canvas, side, values, Vec::new()) }.draw(cx, &canvas)
}

/// An axis that suits `x` or `at`: of dates or times if they are such.
#[builtin("Axis(x = NULL, at = NULL, ..., side, labels = TRUE)", generic, invisible)]
fn suitable_axis(cx: &mut Context, x: Value, at: Value, options: Options, side: Value, labels: Value) -> Result<Value> {
    let options = options.with("side", side).with("labels", labels).with("at", at.clone());
    if calendar::is_time(&x) || calendar::is_time(&at) {
        options.pass(cx, "axis.Date", [x])
    } else {
        options.pass(cx, "axis", [] as [Value; 0])
    }
}

builtins![suitable_axis, axis, axis_date, ax_ticks, axis_ticks, draw_box, draw_grid, rug];
