//! Plots of how a series repeats itself: by lag and by season.

use super::pairs::in_panels;
use super::scatter::scatter;
use crate::library::choice::choice;
use crate::library::graphics::drawing::axes::Axis;
use crate::library::graphics::engine::layout::Figures;
use crate::library::graphics::engine::style::Dashes;
use crate::library::graphics::prelude::*;

builtins![plot_acf, monthplot, lag_plot, rows_and_columns];

/// Draws autocorrelations by lag, with the band that holds a share `ci` of those of white noise, or with
/// `ci.type = "ma"` of a moving average that ends before each lag. Several series get a panel for each pair.
#[builtin("plot.acf(x, ci = 0.95, ..., ci.col = 'blue', ci.type = c('white', 'ma'))", invisible)]
fn plot_acf(
    cx: &mut Context,
    x: Value,
    level: f64,
    options: Options,
    colour: Value,
    band: Option<Value>,
) -> Result<Value> {
    let (kind, used, widens) = (
        field(&x, "type")?.first::<Str>()?,
        field(&x, "n.used")?.first::<f64>()?,
        choice(band, &["white", "ma"])? == "ma",
    );
    let all = Coordinates::new(numbers(cx, &field(&x, "lag")?)?, numbers(cx, &field(&x, "acf")?)?).paired()?;
    let (len, names) =
        (crate::library::height(&field(&x, "acf")?).max(1), field(&x, "snames")?.cast::<Str>(cx)?.into_owned());
    let bound = cx.call_base("qnorm", [Value::from((1.0 + level) / 2.0)])?.first::<f64>()? / used.sqrt();
    let signs = if level > 0.0 && kind != *"covariance" { vec![-bound, bound] } else { Vec::new() };
    let label = match kind.as_str() {
        "partial" => "Partial ACF",
        "covariance" => "ACF (cov)",
        _ => "ACF",
    };
    let widest = if widens {
        (2.0 * all.values[1].iter().take(len).map(|value| value * value).sum::<f64>() - 1.0).sqrt()
    } else {
        1.0
    };
    let options = options
        .or(
            "ylim",
            extent(all.values[1].iter().chain(&Vec::from_iter(signs.iter().map(|bound| bound * widest)))).to_vec(),
        )
        .or("xlab", "Lag")
        .or("ylab", label);
    let (count, series) = ((all.values[0].len() / len).isqrt(), field(&x, "series")?.first::<Str>()?);
    let draw = |cx: &mut Context, row: usize, column: usize| {
        let title = match (names.get(row), names.get(column)) {
            (Some(first), Some(second)) if row != column => format!("{first} & {second}"),
            (Some(only), _) => only.to_string(),
            _ => format!("Series  {series}"),
        };
        let [lags, values] = all.values.each_ref().map(|own| own[(column * count + row) * len..][..len].to_vec());
        let growth = running_sums(values.iter().skip(1).map(|value| 2.0 * value * value));
        let canvas = scatter(cx, Coordinates::new(lags.clone(), values), options.clone().or("main", title), 'h')?;
        let pen = canvas.par.pen(Cycle::new(canvas.palette.read(&colour)?, Colour::NONE)[0], 1.0, Dashes::DASHED);
        canvas.rule(1, 0.0, canvas.plain_pen());
        for &bound in &signs {
            match widens {
                true => {
                    canvas.line(lags[1..].iter().zip(&growth).map(|(&lag, sum)| [lag, bound * (1.0 + sum).sqrt()]), pen)
                }
                false => canvas.rule(1, bound, pen),
            }
        }
        Ok(())
    };
    if count == 1 {
        return draw(cx, 0, 0).map(|()| Value::NULL);
    }
    in_panels(cx, Figures::even([count; 2], false)?, [4.0, 4.0, 3.0, 1.0], [0.0; 4], |cx| {
        (0..count * count).try_for_each(|at| draw(cx, at / count, at % count))
    })
}

/// Draws the values of each season side by side, with a line at their `base`. Of an `stl` fit, it draws the `choice`.
/// `col.base`, `lty.base` and `lwd.base` style that line.
#[builtin("monthplot(x, labels = NULL, ..., base = mean, choice = 'seasonal')", generic, invisible)]
fn monthplot(
    cx: &mut Context,
    x: Lazy,
    labels: Option<Value>,
    mut options: Options,
    base: Option<Function>,
    part: Value,
) -> Result<Value> {
    let (mut name, mut x) = (Value::from(label_of(&x)?), x.force(cx)?);
    if x.inherits("stl") {
        (x, name) = (cx.call_base("[", [field(&x, "time.series")?, Value::MISSING, part.clone()])?, part);
    } else if !x.inherits("ts") {
        x = Options::default().with("frequency", Value::count(labels.as_ref().map_or(12, Value::len))).pass(
            cx,
            "ts",
            [x],
        )?;
    }
    let seasons = cx.call_base("cycle", [x.clone()])?;
    let (data, period) = (
        Coordinates::read(cx, &seasons, Some(&x))?,
        (cx.call_base("frequency", [x.clone()])?.first::<f64>()? as usize).clamp(1, x.len().max(1)),
    );
    let labels = labels.unwrap_or(match period {
        12 => Value::strings("JFMAMJJASOND".chars().map(String::from)),
        4 => Value::strings(["Q1", "Q2", "Q3", "Q4"]),
        _ => Value::range(1, 1, period),
    });
    let of_base = ["col", "lty", "lwd"].map(|name| (name.into(), options.take(&format!("{name}.base")).into()));
    let canvas = Canvas::chart(cx, options.or("ylab", name), false, [[0.55, period as f64 + 0.45], data.extents()[1]])?;
    let base_pen = canvas.with(Options(of_base.into())).pens("col", canvas.par.col)?.at(0);
    for first in 0..period.min(x.len()) {
        let (middle, own) =
            (data.values[0][first], Vec::from_iter(data.values[1][first..].iter().step_by(period).copied()));
        let level = match &base {
            Some(base) => cx.apply(base, [Value::from(own.clone())])?.first()?,
            None => crate::library::stats::sample::mean(&own),
        };
        canvas.line([-0.45, 0.45].map(|side| [middle + side, level]), base_pen);
        canvas.series(cx, &Coordinates::new(grid(middle - 0.45, middle + 0.45, own.len())?, own), 'l')?;
    }
    let bottom = Axis::labelled(&canvas, Side::Bottom, grid(1.0, period as f64, period)?, Label::read(cx, &labels)?);
    canvas.finish(cx, [bottom, Axis::new(&canvas, Side::Left)], true).map(|()| Value::NULL)
}

/// The rows and columns of a layout for so many plots.
#[builtin("n2mfrow(nr.plots)")]
fn rows_and_columns(count: usize) -> Result<Vec<f64>> {
    let (count, rows) = (count as f64, (count as f64).sqrt().ceil());
    Ok(match count {
        ..=3.0 => vec![count, 1.0],
        ..=6.0 => vec![(count / 2.0).ceil(), 2.0],
        ..=12.0 => vec![(count / 3.0).ceil(), 3.0],
        _ => vec![rows, (count / rows).ceil()],
    })
}

/// Plots points that follow one another in time, perhaps joined by lines and perhaps shown by their numbers.
pub fn path(cx: &mut Context, data: Coordinates, options: Options, joins: bool, is_numbered: bool) -> Result<()> {
    let places = data.values.clone().map(Value::from);
    scatter(cx, data, options, [['p', 'n'], ['o', 'l']][usize::from(joins)][usize::from(is_numbered)])?;
    if is_numbered {
        Options::default().with("cex", 0.8).pass(cx, "text", places)?;
    }
    Ok(())
}

/// Plots a series against itself at each lag up to `lags`. With `do.lines` the points are joined, and with `labels`
/// numbered.
#[builtin(
    "lag.plot(x, lags = 1, layout = NULL, set.lags = 1:lags, ..., diag = TRUE, diag.col = 'gray', do.lines = length(x) <= 150, labels = do.lines)",
    invisible
)]
fn lag_plot(
    cx: &mut Context,
    x: Lazy,
    most: usize,
    layout: Option<Value>,
    lags: Option<Value>,
    mut options: Options,
    has_diagonal: bool,
    colour: Value,
    joins: Option<bool>,
    is_numbered: Option<bool>,
) -> Result<Value> {
    let (name, xs) = (label_of(&x)?, x.force(cx).and_then(|x| numbers(cx, &x))?);
    let (lags, joins) =
        (numbers(cx, &lags.unwrap_or(Value::range(1, 1, most.min(xs.len()))))?, joins.unwrap_or(xs.len() <= 150));
    let (is_numbered, title) = (is_numbered.unwrap_or(joins), Options::default().with("main", options.take("main")));
    let [rows, columns] = layout.map_or(rows_and_columns(lags.len()), |own| numbers(cx, &own))?[..] else {
        return Err(Error::invalid("layout"));
    };
    in_panels(
        cx,
        Figures::even([rows as usize, columns as usize], false)?,
        [4.0, 4.0, 0.5, 0.5],
        [0.0, 0.0, 3.0, 0.0],
        |cx| {
            for lag in lags.iter().map(|&lag| (lag as usize).min(xs.len())) {
                let data = Coordinates {
                    labels: [format!("lag {lag}").into(), name.clone()],
                    ..Coordinates::new(xs[lag..].to_vec(), xs[..xs.len() - lag].to_vec())
                };
                let range = Value::from(extent(&xs).to_vec());
                path(
                    cx,
                    data,
                    options.clone().or("xlim", range.clone()).or("ylim", range).or("asp", 1),
                    joins,
                    is_numbered,
                )?;
                if has_diagonal {
                    Options::default().with("lty", 2).with("col", colour.clone()).pass(
                        cx,
                        "abline",
                        [0, 1].map(Value::from),
                    )?;
                }
            }
            Canvas::existing(cx, title)?.titles(cx, None, true)
        },
    )
}
