//! Bar charts, histograms and pies.

use crate::library::graphics::drawing::axes::Axis;
use crate::library::graphics::drawing::shapes::arc;
use crate::library::graphics::engine::style::Dashes;
use crate::library::graphics::engine::view::oriented;
use crate::library::graphics::prelude::*;

/// Columns of values, as bars that are stacked or side by side.
struct Bars {
    rows: usize,
    /// The middle and the width of each place that bars stand on.
    places: Vec<[f64; 2]>,
    /// For each value its place, and where its bar starts and ends.
    spans: Vec<(usize, [f64; 2])>,
}

impl Bars {
    fn arrange(
        values: &[f64],
        rows: usize,
        is_stacked: bool,
        [widths, spaces, offsets]: [Cycle<f64>; 3],
        base: f64,
    ) -> Bars {
        let per_place = if is_stacked { rows } else { 1 };
        let mean_width = widths.values().iter().sum::<f64>() / widths.values().len() as f64;
        let (mut right, mut places, mut spans) = (0.0, Vec::new(), Vec::new());
        for (place, stack) in values.chunks(per_place).enumerate() {
            let is_grouped = !is_stacked && spaces.values().len() == 2;
            let space = spaces[if is_grouped { usize::from(place % rows == 0) } else { place }];
            right += space * mean_width + widths[place];
            places.push([f64::midpoint(right - widths[place], right), widths[place]]);
            let mut top = offsets[place];
            for (row, value) in stack.iter().enumerate() {
                spans.push((place, [if row == 0 { top + base } else { top }, top + value]));
                top += value;
            }
        }
        Bars { rows, places, spans }
    }

    /// Where `count` names go: under each place, or under each group.
    fn name_places(&self, count: usize) -> Result<Vec<f64>> {
        let per_name = [1, self.rows].into_iter().find(|per_name| per_name * count == self.places.len());
        let Some(per_name) = per_name else { bail!("incorrect number of names") };
        Ok(self
            .places
            .chunks(per_name)
            .map(|group| group.iter().map(|place| place[0]).sum::<f64>() / per_name as f64)
            .collect())
    }
}

/// Draws a bar for each value, and gives their middles. The columns of a matrix are stacks, or with `beside` groups.
///
/// ```r
/// barplot(matrix(1:4, 2), plot = FALSE)
/// #> [1] 0.7 1.9
/// ```
#[builtin(
    "barplot(height, width = 1, space = NULL, names.arg = NULL, legend.text = NULL, beside = FALSE, horiz = FALSE, \
     axisnames = TRUE, cex.names = par('cex.axis'), ..., axis.lty = 0, offset = 0, add = FALSE, plot = TRUE, \
     args.legend = NULL)",
    generic,
    transparent
)]
fn barplot(
    cx: &mut Context,
    height: Value,
    width: Value,
    space: Option<Value>,
    names: Option<Value>,
    legend: Option<Value>,
    beside: bool,
    horiz: bool,
    has_names: bool,
    name_size: Option<f64>,
    options: Options,
    name_line: Value,
    offset: Value,
    add: bool,
    plot: bool,
    legend_options: Value,
) -> Result<Value> {
    if height.as_list().is_some() || height.is_factor() || height.dim().is_some_and(|dim| dim.len() > 2) {
        bail!("'height' must be a vector or a matrix");
    } else if height.as_strings().is_some() {
        bail!("non-numeric argument to binary operator");
    }
    let (values, shape) = (numbers(cx, &height)?, height.matrix_dim());
    let (rows, is_stacked) = (shape.map_or(values.len(), |(rows, _)| rows).max(1), shape.is_some() && !beside);
    let is_log = options.logarithmic()?[usize::from(!horiz)];
    if is_log && values.iter().any(|&value| value <= 0.0) {
        bail!("log scale error: at least one 'height + offset' value <= 0");
    }
    let space = space.unwrap_or(if shape.is_some() && beside { vec![0.0, 1.0].into() } else { 0.2.into() });
    let floor = options.numbers(if horiz { "xlim" } else { "ylim" }, 0.9 * extent(&values)[0])?[0];
    let [widths, spaces, offsets] =
        [&width, &space, &offset].map(|given| numbers(cx, given).map(|given| Cycle::new(given, 0.0)));
    let bars = Bars::arrange(&values, rows, is_stacked, [widths?, spaces?, offsets?], if is_log { floor } else { 0.0 });
    let middles = Value::from_iter(bars.places.iter().map(|place| place[0]));
    let middles =
        if is_stacked { middles } else { middles.with_dim(&[rows.min(values.len()), values.len() / rows])? };
    if !plot {
        cx.visible = true;
        return Ok(middles);
    }

    let sides =
        Vec::from_iter(bars.places.iter().flat_map(|[middle, width]| [middle - width / 2.0, middle + width / 2.0]));
    let [low, high] = extent(bars.spans.iter().flat_map(|(_, span)| span));
    let reach = if is_log || offset.first::<f64>()? != 0.0 {
        [low, high]
    } else {
        [low.min(-0.01 * high), high.max(-0.01 * low)]
    };
    let greys = if shape.is_some() { cx.call_base("gray.colors", [Value::count(rows)])? } else { "grey".into() };
    let options = options.or("col", greys).or(if horiz { "xaxs" } else { "yaxs" }, "i").or("xpd", true);
    let canvas = Canvas::chart(cx, options, add, oriented([extent(&sides), reach], horiz))?;
    let shading = canvas.shading(Colour::NONE)?;
    for (at, &(place, span)) in bars.spans.iter().enumerate() {
        let corners = [0, 1].map(|end| canvas.view.place(oriented([sides[2 * place + end], span[end]], horiz)));
        shading.rectangle(if is_stacked { at % rows } else { at }, corners);
    }
    let [name_side, value_side] = oriented([Side::Bottom, Side::Left], horiz);
    let own_names = if shape.is_some() { height.dimnames(1) } else { height.names().or(height.dimnames(0)) };
    if let Some(names) = names.or(own_names.map(|names| names.to_vec().into())).filter(|_| has_names) {
        let (labels, mut canvas) = (Label::read(cx, &names)?, canvas.clone());
        canvas.par.cex_axis = name_size.unwrap_or(canvas.device.borrow().par.cex_axis);
        let pen = canvas.par.pen(canvas.par.fg, 1.0, Cycle::new(Dashes::read(&name_line)?, Dashes::BLANK)[0]);
        Axis { line: pen, ticks: pen, ..Axis::labelled(&canvas, name_side, bars.name_places(labels.len())?, labels) }
            .draw(cx, &canvas)?;
    }
    let row_names = height.dimnames(0).or(height.names()).map(|names| Value::from(names.to_vec()));
    let labels = match legend {
        Some(flag) if flag.type_of() == Type::Logical => {
            row_names.filter(|_| flag.first().is_ok_and(|flag: Logical| flag == Logical::TRUE))
        }
        labels => labels,
    };
    if let Some(labels) = labels {
        bar_legend(cx, &canvas, labels, is_stacked != horiz, &legend_options)?;
    }
    canvas.finish(cx, [Axis::new(&canvas, value_side)], false)?;
    cx.visible = false;
    Ok(middles)
}

/// With `is_reversed`, lists the entries from the top of a stack down.
fn bar_legend(cx: &mut Context, canvas: &Canvas, labels: Value, is_reversed: bool, given: &Value) -> Result<()> {
    let mut options = Options::listed(given);
    let of_bars = ["col", "density", "angle"].map(|name| canvas.options.get(name).cloned());
    for (name, value) in
        ["fill", "density", "angle", "legend"].into_iter().zip(of_bars.into_iter().chain([Some(labels.clone())]))
    {
        let Some(value) = value else { continue };
        let turns = (0..labels.len())
            .map(|at| (if is_reversed { labels.len() - 1 - at } else { at } % value.len().max(1) + 1) as i32);
        options = options.or(name, crate::library::base::generic::select(cx, &value, Value::from_iter(turns))?);
    }
    let options = match options.get("x") {
        Some(_) => options.or("xjust", 1),
        None => options.with("x", "topright").or("inset", 0.04),
    };
    options.or("xpd", true).pass(cx, "legend", None::<Value>).map(drop)
}

/// Draws what `hist` gave: its counts if `freq`, and otherwise its densities.
#[builtin("plot.histogram(x, freq = x$equidist, ..., labels = FALSE, add = FALSE)", invisible)]
fn plot_histogram(
    cx: &mut Context,
    x: Value,
    freq: Option<bool>,
    options: Options,
    labels: Value,
    add: bool,
) -> Result<Value> {
    let is_even = field(&x, "equidist")?.first::<Logical>()? == Logical::TRUE;
    let shows_counts = freq.unwrap_or(is_even);
    if shows_counts && !is_even {
        cx.warn("the AREAS in the plot are wrong -- rather use 'freq = FALSE'")?;
    }
    let (limits, name) = (field(&x, "breaks")?, field(&x, "xname")?.first::<Str>()?);
    let (breaks, heights) =
        (numbers(cx, &limits)?, numbers(cx, &field(&x, if shows_counts { "counts" } else { "density" })?)?);
    let options = options.unless_given("main", Str::from(format!("Histogram of {name}"))).unless_given("xlab", name);
    let options = options
        .unless_given("ylab", if shows_counts { "Frequency" } else { "Density" })
        .unless_given("col", "lightgray");
    let least = extent(heights.iter().filter(|&&height| height > 0.0))[0];
    let base = if options.logarithmic()?[1] { least / 2.0 } else { 0.0 };
    let canvas = Canvas::chart(cx, options, add, [extent(&breaks), [base, extent(&heights)[1]]])?;
    let labels = match labels.type_of() {
        Type::Logical if labels.first::<Logical>()? != Logical::TRUE => Value::NULL,
        Type::Logical => cx.call_base("round", [heights.clone().into(), Value::from(3)])?,
        _ => labels,
    };
    let (labels, shading) = (Label::read(cx, &labels)?, canvas.shading(Colour::NONE)?);
    for (at, (class, &height)) in breaks.windows(2).zip(&heights).enumerate() {
        shading.rectangle(at, [[class[0], base], [class[1], height.max(base)]].map(|corner| canvas.view.place(corner)));
        if let Some(label) = labels.get(at) {
            let anchor = canvas.view.place([f64::midpoint(class[0], class[1]), height]);
            canvas.lettering(Role::Body).adjusted([0.5, -0.5]).draw(&mut canvas.margins(), anchor, label);
        }
    }
    if !add {
        canvas.finish(cx, canvas.axes(), false)?;
    }
    Ok(Value::NULL)
}

/// Adds what `hist` gave to the plot.
#[builtin("lines.histogram(x, ...)", invisible)]
fn lines_histogram(cx: &mut Context, x: Value, options: Options) -> Result<Value> {
    options.with("add", true).pass(cx, "plot.histogram", [x])
}

/// Draws a slice for each value.
#[builtin(
    "pie(x, labels = names(x), edges = 200, radius = 0.8, clockwise = FALSE, init.angle = if (clockwise) 90 else 0, \
     ...)",
    invisible
)]
fn pie(
    cx: &mut Context,
    x: Value,
    labels: Option<Value>,
    edges: usize,
    radius: f64,
    clockwise: bool,
    start: Option<f64>,
    options: Options,
) -> Result<Value> {
    let values = numbers(cx, &x)?;
    if x.as_strings().is_some() || !values.iter().all(|&value| value >= 0.0) {
        bail!("'x' values must be positive.");
    }
    let names = x.names().or(x.dimnames(0)).map_or(Value::range(1, 1, values.len()), |names| names.to_vec().into());
    let labels = Label::read(cx, &labels.filter(|labels| !labels.is_null()).unwrap_or(names))?;
    let pastels = Value::strings(["white", "lightblue", "mistyrose", "lightcyan", "lavender", "cornsilk"]);
    let options = if options.get("density").is_some() { options } else { options.or("col", pastels) };
    let canvas = Canvas::chart(cx, options.or("asp", 1), false, [[-1.0, 1.0]; 2])?;
    let (centre, shading) = (canvas.view.place([0.0; 2]), canvas.shading(Colour::NONE)?);
    let (radius, whole) =
        (canvas.view.along(0, radius) - centre[0], values.iter().sum::<f64>() * if clockwise { -1.0 } else { 1.0 });
    let lettering = Lettering { colour: canvas.par.col, ..canvas.letterings()?.at(0) };
    let mut from = start.unwrap_or(if clockwise { 90.0 } else { 0.0 }) / 360.0;
    for (at, share) in values.iter().map(|value| value / whole).enumerate() {
        let pieces = ((edges.min(10_000) as f64 * share.abs()) as usize).max(1);
        shading.draw(at, arc(centre, radius, [from, from + share], pieces).chain([centre]).collect());
        let out = |reach: f64| arc(centre, reach * radius, [from + share / 2.0; 2], 0).next().unwrap_or(centre);
        if let Some(label) = labels.get(at).filter(|label| lettering.set(label).size[0] > 0.0) {
            canvas.page().line(vec![out(1.0), out(1.05)], canvas.plain_pen());
            lettering.adjusted([f64::from(out(1.0)[0] < centre[0]), 0.5]).draw(&mut canvas.margins(), out(1.1), label);
        }
        from += share;
    }
    canvas.titles(cx, None, false).map(|()| Value::NULL)
}

builtins![barplot, plot_histogram, lines_histogram, pie];
