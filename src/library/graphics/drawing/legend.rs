//! The key to a plot's colours, lines and symbols.

use crate::library::choice::choose;
use crate::library::graphics::engine::options::in_full;
use crate::library::graphics::prelude::*;

/// Where in the plot each keyword puts the legend, in shares of the room that there is.
const PLACES: [(&str, Point); 9] = [
    ("bottomright", [1.0, 0.0]),
    ("bottom", [0.5, 0.0]),
    ("bottomleft", [0.0, 0.0]),
    ("left", [0.0, 0.5]),
    ("topleft", [0.0, 1.0]),
    ("top", [0.5, 1.0]),
    ("topright", [1.0, 1.0]),
    ("right", [1.0, 0.5]),
    ("center", [0.5, 0.5]),
];

/// The arguments that only a legend has. Too many to list as parameters, they are taken from its `...`.
const OWN: [&str; 25] = [
    "adj",
    "box.col",
    "box.lty",
    "box.lwd",
    "horiz",
    "inset",
    "merge",
    "ncol",
    "plot",
    "pt.bg",
    "pt.cex",
    "pt.lwd",
    "seg.len",
    "text.col",
    "text.font",
    "text.width",
    "title",
    "title.adj",
    "title.cex",
    "title.col",
    "title.font",
    "x.intersp",
    "xjust",
    "y.intersp",
    "yjust",
];

/// In widths of a character.
const SWATCH_WIDTH: f64 = 0.8;
const MERGED_OVERLAP: f64 = 0.7;

struct Legend {
    canvas: Canvas,
    own: Options,
    labels: Vec<Label>,
    /// The size of a character.
    unit: Point,
    has_lines: bool,
    /// Whether a symbol sits on its line.
    is_merged: bool,
}

/// Where the parts go on the page.
struct Plan {
    area: Area,
    /// The left end of each entry's key.
    entries: Vec<Point>,
    /// From there to the line, to its end, and to the label.
    offsets: [f64; 3],
}

impl Legend {
    fn number(&self, name: &str, default: f64) -> Result<f64> {
        Ok(self.own.numbers(name, default)?[0])
    }

    /// The canvas for one part, with each parameter taken from the first of some arguments that is given.
    fn part(&self, parameters: &[(&str, &[&str])]) -> Canvas {
        let given = |name: &&str| self.own.get(name).or(self.canvas.options.get(name)).cloned();
        let found =
            parameters.iter().map(|&(parameter, names)| (parameter.into(), names.iter().find_map(given).into()));
        self.canvas.with(Options(found.collect()))
    }

    fn label_canvas(&self) -> Canvas {
        self.part(&[("cex", &["cex"]), ("col", &["text.col"]), ("font", &["text.font"])])
    }

    fn title(&self, cx: &mut Context) -> Result<Option<(Label, Lettering)>> {
        let Some(title) = self.own.get("title") else { return Ok(None) };
        let styles: [(_, &[_]); 3] = [
            ("cex", &["title.cex", "cex"]),
            ("col", &["title.col", "text.col"]),
            ("font", &["title.font", "text.font"]),
        ];
        let lettering = self.part(&styles).letterings()?.at(0);
        Ok(Label::read(cx, title)?.into_iter().next().map(|label| (label, lettering)))
    }

    fn plan(&self, cx: &mut Context, x: &Value, y: Option<&Value>) -> Result<Plan> {
        let (view, [across, up], count) = (self.canvas.view, self.unit, self.labels.len());
        let canvas = self.label_canvas();
        let letterings = canvas.letterings()?;
        let sizes = Vec::from_iter(self.labels.iter().enumerate().map(|(at, label)| letterings.at(at).set(label).size));
        let [widest, tallest] = [0, 1].map(|axis| sizes.iter().map(|size| size[axis]).fold(0.0, f64::max));
        let asked = self.number("text.width", NA_REAL)? / view.user_length(0, 1.0);
        let swatch = if self.canvas.options.get("fill").or(self.canvas.options.get("density")).is_some() {
            SWATCH_WIDTH
        } else {
            0.0
        };
        let start = swatch - if self.has_lines && self.is_merged { MERGED_OVERLAP } else { 0.0 };
        let end = start + if self.has_lines { self.number("seg.len", 2.0)? } else { 0.0 };
        let offsets = [start, end, end + self.number("x.intersp", 1.0)?].map(|offset| offset * across);
        let step = [
            across + offsets[2] + if asked.is_finite() { asked.abs() } else { widest },
            tallest.max(up) + (self.number("y.intersp", 1.0)? - 1.0) * up,
        ];
        let columns =
            if self.own.flag("horiz", false)? { count } else { (self.number("ncol", 1.0)? as usize).clamp(1, count) };
        let (rows, title) =
            (count.div_ceil(columns), self.title(cx)?.map(|(label, lettering)| lettering.set(&label).size));
        let (body, heading) = (columns as f64 * step[0] + across / 2.0, title.map_or(0.0, |size| size[1].max(step[1])));
        let size = [body.max(title.map_or(0.0, |size| size[0] + across / 2.0)), rows as f64 * step[1] + heading + up];
        let low = if x.as_string().is_some() {
            let (place, insets) = (choose(x, &PLACES)?, self.own.numbers("inset", 0.0)?);
            let inward = |axis: usize| insets[axis] * (1.0 - 2.0 * place[axis]) * view.plot.size()[axis];
            [0, 1].map(|axis| view.plot.low[axis] + place[axis] * (view.plot.size()[axis] - size[axis]) + inward(axis))
        } else {
            let [left, right, bottom, top] = match Coordinates::read(cx, x, y)?.extents() {
                [[left, right], [bottom, top]] if left <= right && bottom <= top => [left, right, bottom, top],
                _ => bail!("invalid coordinate lengths"),
            };
            let (corner, is_box) = (view.place([left, top]), left < right || bottom < top);
            let just = if is_box { [0.0, 1.0] } else { [self.number("xjust", 0.0)?, self.number("yjust", 1.0)?] };
            [0, 1].map(|axis| corner[axis] - just[axis] * size[axis])
        };
        let first =
            [low[0] + across + (size[0] - body) / 2.0, low[1] + size[1] - heading - tallest.max(up) / 2.0 - up / 2.0];
        let entries =
            (0..count).map(|at| [first[0] + (at / rows) as f64 * step[0], first[1] - (at % rows) as f64 * step[1]]);
        Ok(Plan { area: Area { low, high: [low[0] + size[0], low[1] + size[1]] }, entries: entries.collect(), offsets })
    }

    fn draw(&self, cx: &mut Context, Plan { area, entries, offsets }: &Plan) -> Result<()> {
        let (canvas, [across, up]) = (&self.canvas, self.unit);
        if canvas.options.get("bty").is_none() || canvas.par.bty != 'n' {
            let frame =
                self.part(&[("col", &["bg"]), ("border", &["box.col"]), ("lwd", &["box.lwd"]), ("lty", &["box.lty"])]);
            frame.shading(canvas.par.bg)?.rectangle(0, [area.low, area.high]);
        }
        if canvas.options.get("fill").or(canvas.options.get("density")).is_some() {
            let swatches = self.part(&[
                ("col", &["fill"]),
                ("border", &["border"]),
                ("density", &["density"]),
                ("angle", &["angle"]),
            ]);
            let shading = swatches.shading(Colour::NONE)?;
            for (at, &[x, y]) in entries.iter().enumerate() {
                shading.rectangle(at, [[x, y - up / 4.0], [x + SWATCH_WIDTH * across, y + up / 4.0]]);
            }
        }
        if self.has_lines {
            let pens = canvas.pens("col", canvas.par.col)?;
            for (at, &[x, y]) in entries.iter().enumerate() {
                canvas.page().line(vec![[x + offsets[0], y], [x + offsets[1], y]], pens.at(at));
            }
        }
        if canvas.options.get("pch").is_some() {
            let styles: [(_, &[_]); 5] = [
                ("pch", &["pch"]),
                ("col", &["col"]),
                ("bg", &["pt.bg"]),
                ("cex", &["pt.cex", "cex"]),
                ("lwd", &["pt.lwd"]),
            ];
            let shift = if self.is_merged { f64::midpoint(offsets[0], offsets[1]) } else { offsets[1] };
            self.part(&styles).mark(entries.iter().map(|&[x, y]| [x + shift, y]))?;
        }
        let (labels, adjust) = (self.label_canvas(), self.own.numbers("adj", 0.0)?);
        let (letterings, adjust) = (labels.letterings()?, [adjust[0], adjust.values().get(1).copied().unwrap_or(0.5)]);
        for (at, (&[x, y], label)) in entries.iter().zip(&self.labels).enumerate() {
            letterings.at(at).adjusted(adjust).draw(&mut canvas.page(), [x + offsets[2], y], label);
        }
        if let Some((label, lettering)) = self.title(cx)? {
            let share = self.number("title.adj", 0.5)?;
            lettering.adjusted([share, 1.0]).draw(
                &mut canvas.page(),
                [area.low[0] + share * area.size()[0], area.high[1] - 0.4 * up],
                &label,
            );
        }
        Ok(())
    }
}

/// Adds a legend with its top left corner at a point, or at a place such as `"topright"`. Each label gets a box of
/// its `fill`, a line of its `lty` or `lwd`, and the symbol `pch`. Gives where the box and the labels are.
///
/// It also takes `bg`, `bty`, `border`, `density`, `angle`, `cex`, `adj`, `inset`, `xjust`, `yjust`, `ncol`, `horiz`,
/// `merge`, `plot`, `seg.len`, `x.intersp`, `y.intersp`, `title`, and their kin that start with `box.`, `pt.`,
/// `text.` and `title.`.
#[builtin("legend(x, y = NULL, legend, fill = NULL, col = par('col'), ...)", invisible)]
fn legend(
    cx: &mut Context,
    x: Value,
    mut y: Option<Value>,
    labels: Option<Value>,
    fill: Value,
    col: Option<Value>,
    mut options: Options,
) -> Result<Value> {
    let labels = Label::read(cx, &labels.or_else(|| y.take()).ok_or_else(|| Error::missing_argument("legend"))?)?;
    if labels.is_empty() {
        bail!("'legend' is of length 0");
    }
    options.0.iter_mut().for_each(|(name, _)| *name = in_full(name.clone(), &OWN));
    let own = Options(OWN.into_iter().filter_map(|name| Some((name.into(), options.take(name)?))).collect());
    // One string of several characters gives a symbol for each.
    let letters =
        options.get("pch").and_then(Value::as_string).map(|text| Value::strings(text.chars().map(String::from)));
    options = letters.into_iter().fold(options, |options, letters| options.with("pch", letters));
    let has_lines = options.get("lwd").or(options.get("lty")).is_some();
    let is_merged = own.flag("merge", has_lines && options.get("pch").is_some())?;
    let mut canvas = Canvas::existing(cx, options.with("col", col))?;
    canvas.options = canvas.options.with("fill", fill);
    let cex = canvas.options.numbers("cex", 1.0)?[0];
    let (view, unit) = (canvas.view, canvas.character().map(|side| side * cex));
    let legend = Legend { canvas, own, labels, unit, has_lines, is_merged };
    let plan = legend.plan(cx, &x, y.as_ref())?;
    if legend.own.flag("plot", true)? {
        legend.draw(cx, &plan)?;
    }
    let user = |axis: usize, position: f64| {
        view.scales[axis].edges[0] + view.user_length(axis, position - view.plot.low[axis])
    };
    let [width, height] = [0, 1].map(|axis| view.user_length(axis, plan.area.size()[axis]));
    let rect = [("w", width), ("h", height), ("left", user(0, plan.area.low[0])), ("top", user(1, plan.area.high[1]))];
    let places = |axis: usize, shift: f64| plan.entries.iter().map(|entry| user(axis, entry[axis] + shift)).collect();
    let text = Value::record([("x", places(0, plan.offsets[2])), ("y", places(1, 0.0))]);
    Ok(Value::record([("rect", Value::record(rect.map(|(name, value)| (name, value.into())))), ("text", text)]))
}

builtins![legend];
