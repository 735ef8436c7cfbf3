//! Titles, and text in the plot and its margins.

use crate::library::choice::choose;
use crate::library::graphics::engine::INCH;
use crate::library::graphics::engine::label::Margin;
use crate::library::graphics::prelude::*;

/// The letterings of a call's labels, in turn.
pub struct Letterings<'a> {
    canvas: &'a Canvas,
    pub sizes: Cycle<f64>,
    pub colours: Cycle<Colour>,
    pub faces: Cycle<f64>,
}

impl Letterings<'_> {
    pub fn at(&self, at: usize) -> Lettering {
        let or = |given: f64, usual: f64| if given.is_nan() { usual } else { given };
        let par = &self.canvas.par;
        let font = par.font(or(self.sizes[at], 1.0), or(self.faces[at], par.font.into()) as i32);
        Lettering { font, colour: self.colours[at], degrees: par.srt, ..self.canvas.lettering(Role::Body) }
    }
}

impl Canvas {
    pub fn letterings(&self) -> Result<Letterings<'_>> {
        let (sizes, faces) = (self.options.numbers("cex", 1.0)?, self.options.numbers("font", NA_REAL)?);
        Ok(Letterings { canvas: self, sizes, faces, colours: self.colours("col", self.par.col)? })
    }

    /// A title may be a list of its text and its `cex`, `col` and `font`.
    fn styled_title(&self, title: &Value, role: Role) -> Result<(Value, Lettering)> {
        let mut lettering = self.lettering(role);
        let Some(parts) = title.as_list().filter(|_| title.type_of() == Type::List) else {
            return Ok((title.clone(), lettering));
        };
        let mut text = Value::NULL;
        for (at, part) in parts.iter().enumerate() {
            match title.names().map_or("", |names| &names[at]) {
                "cex" => lettering.font.size = self.par.font(part.first()?, 1).size,
                "font" => {
                    lettering.font = vecr_plot::Font { size: lettering.font.size, ..self.par.font(1.0, part.first()?) }
                }
                "col" => lettering.colour = self.palette.read(part)?.first().copied().unwrap_or(lettering.colour),
                _ => text = part.clone(),
            }
        }
        Ok((text, lettering))
    }

    /// Writes the call's `main`, `sub`, `xlab` and `ylab`, at `line` or in their usual places.
    pub fn titles(&self, cx: &mut Context, line: Option<f64>, is_outer: bool) -> Result<()> {
        let (view, usual) = (self.view, self.par.mgp[0]);
        let (inside, outside) = if is_outer { (view.inner, view.page) } else { (view.plot, view.figure) };
        let middle_of_top = (outside.high[1] - inside.high[1]) / view.line / 2.0;
        let titles = [
            ("main", Role::Main, Side::Top, middle_of_top - self.par.ylbias / self.par.mex),
            ("sub", Role::Sub, Side::Bottom, usual + 1.0),
            ("xlab", Role::AxisTitle, Side::Bottom, usual),
            ("ylab", Role::AxisTitle, Side::Left, usual),
        ];
        for (name, role, side, usual) in titles {
            let Some(title) = self.options.get(name) else { continue };
            let (text, lettering) = self.styled_title(title, role)?;
            let (labels, axis) = (Label::read(cx, &text)?, side.axis());
            let is_centred = side == Side::Top && line.is_none();
            for (at, label) in labels.iter().enumerate() {
                let (above, below) = (at as f64, (labels.len() - 1 - at) as f64);
                let shift = if is_centred {
                    (below - above) / 2.0
                } else if side == Side::Bottom {
                    above
                } else {
                    below
                };
                let margin = Margin { is_outer, ..Margin::new(side, line.unwrap_or(usual) + shift, 0) };
                let lettering =
                    margin.lettering(lettering).adjusted([self.par.adj, if is_centred { 0.5 } else { 0.0 }]);
                self.write_in(margin, inside.low[axis] + self.par.adj * inside.size()[axis], label, lettering);
            }
        }
        Ok(())
    }
}

/// Adds titles to the plot, or with `outer` to the page.
#[builtin("title(main = NULL, sub = NULL, xlab = NULL, ylab = NULL, line = NA, outer = FALSE, ...)", invisible)]
fn title(
    cx: &mut Context,
    main: Value,
    sub: Value,
    xlab: Value,
    ylab: Value,
    line: f64,
    outer: bool,
    options: Options,
) -> Result<Value> {
    let canvas =
        Canvas::existing(cx, options.with("main", main).with("sub", sub).with("xlab", xlab).with("ylab", ylab))?;
    canvas.titles(cx, line.is_finite().then_some(line), outer).map(|()| Value::NULL)
}

/// Writes labels at points: centred, adjusted by `adj`, or on the side `pos`, from 1 for below round to 4 for right.
#[builtin("text(x, y = NULL, labels = seq_along(x), adj = NULL, pos = NULL, offset = 0.5, ...)", generic, invisible)]
fn text(
    cx: &mut Context,
    x: Value,
    mut y: Option<Value>,
    mut labels: Option<Value>,
    adj: Value,
    pos: Value,
    offset: f64,
    options: Options,
) -> Result<Value> {
    let is_label = |y: &mut Value| !(y.type_of().is_number() || y.type_of() == Type::Logical) || x.as_list().is_some();
    labels = labels.or_else(|| y.take_if(is_label));
    let points = Coordinates::gather(cx, &x, y.as_ref(), Default::default())?.recycled()?;
    let (count, has_none) = (points.values[0].len(), labels.as_ref().is_some_and(Value::is_null));
    let labels = Label::read(cx, &labels.unwrap_or(Value::range(1, 1, count)))?;
    let canvas = Canvas::existing(cx, options)?;
    if has_none {
        return Ok(Value::NULL);
    } else if labels.is_empty() {
        bail!("zero-length 'labels' specified");
    }
    let given = numbers(cx, &adj)?;
    let adjust =
        [0, 1].map(|at| given.get(at).copied().filter(|adj| adj.is_finite()).unwrap_or([canvas.par.adj, 0.5][at]));
    let sides = pos.cast::<i32>(cx)?.iter().map(|&side| Side::numbered(side).map(Some)).collect::<Result<_>>();
    let (sides, letterings) =
        (Cycle::new(sides.map_err(|_| Error::new("invalid 'pos' value"))?, None), canvas.letterings()?);
    let distance = offset * canvas.character()[1];
    for (at, point) in points.points().cycle().take(count.max(labels.len())).enumerate() {
        cx.poll()?;
        let anchor = canvas.view.place(point);
        let (anchor, adjust) = sides[at].map_or((anchor, adjust), |side| {
            let adjust = [[0.5, 1.0], [1.0, 0.4], [0.5, 0.0], [0.0, 0.4]][side as usize];
            (side.point(Area { low: anchor, high: anchor }, anchor[side.axis()], distance), adjust)
        });
        letterings.at(at).adjusted(adjust).draw(&mut canvas.page(), anchor, &labels[at % labels.len()]);
    }
    Ok(Value::NULL)
}

/// Writes in a margin, so many lines out from the plot, or with `outer` from the page's inner region.
#[builtin("mtext(text, side = 3, line = 0, outer = FALSE, at = NA, adj = NA, padj = NA, ...)", invisible)]
fn mtext(
    cx: &mut Context,
    text: Value,
    side: Value,
    line: Value,
    outer: bool,
    at: Value,
    adj: Value,
    padj: Value,
    options: Options,
) -> Result<Value> {
    let (mut canvas, labels) = (Canvas::existing(cx, options)?, Label::read(cx, &text)?);
    if text.is_null() {
        return Ok(Value::NULL);
    } else if labels.is_empty() {
        bail!("zero-length 'text' specified");
    }
    // Here `cex` is not relative to that of `par`.
    canvas.par.cex = 1.0;
    let columns = [side, line, at, adj, padj]
        .iter()
        .map(|column| Ok(Cycle::new(numbers(cx, column)?, NA_REAL)))
        .collect::<Result<Vec<_>>>()?;
    let letterings = canvas.letterings()?;
    for row in 0..columns.iter().map(|column| column.values().len()).fold(labels.len(), usize::max) {
        let [side, line, at, adj, padj] =
            std::array::from_fn(|column| Some(columns[column][row]).filter(|x| x.is_finite()));
        let side = Side::numbered(side.unwrap_or(0.0) as i32)?;
        let margin = Margin { is_outer: outer, ..Margin::new(side, line.unwrap_or(0.0), canvas.par.las) };
        let (usual, area, axis) = (margin.lettering(letterings.at(row)), canvas.inside(margin), side.axis());
        let along = match at {
            Some(at) if !outer => canvas.view.along(axis, at),
            _ => area.low[axis] + at.or(adj.filter(|_| !margin.is_across)).unwrap_or(0.5) * area.size()[axis],
        };
        let lettering = usual.adjusted([adj.unwrap_or(usual.adjust[0]), padj.unwrap_or(usual.adjust[1])]);
        canvas.write_in(margin, along, &labels[row % labels.len()], lettering);
    }
    Ok(Value::NULL)
}

fn measure(cx: &mut Context, axis: usize, text: &Value, units: &Value, options: Options) -> Result<Vec<f64>> {
    let canvas = Canvas::open(cx, options)?;
    let (view, lettering) = (canvas.view, canvas.letterings()?.at(0));
    let per_point =
        [("user", view.user_length(axis, 1.0)), ("figure", view.figure.size()[axis].recip()), ("inches", INCH.recip())];
    let per_point = choose(units, &per_point)?;
    Ok(Label::read(cx, text)?.iter().map(|label| lettering.set(label).size[axis] * per_point).collect())
}

/// How wide each label would be drawn.
#[builtin("strwidth(s, units = 'user', ...)")]
fn strwidth(cx: &mut Context, text: Value, units: Value, options: Options) -> Result<Vec<f64>> {
    measure(cx, 0, &text, &units, options)
}

/// How tall each label would be drawn, from its last baseline.
#[builtin("strheight(s, units = 'user', ...)")]
fn strheight(cx: &mut Context, text: Value, units: Value, options: Options) -> Result<Vec<f64>> {
    measure(cx, 1, &text, &units, options)
}

builtins![title, text, mtext, strwidth, strheight];
