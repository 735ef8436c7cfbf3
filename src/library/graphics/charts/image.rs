//! A matrix of heights over a grid, and its picture in colours.

use vecr_plot::Grid;

use super::pairs::in_panels;
use crate::library::graphics::colour::perceptual::hcl_palette;
use crate::library::graphics::drawing::axes::Axis;
use crate::library::graphics::engine::layout::Figures;
use crate::library::graphics::prelude::*;

pub struct Surface {
    /// Where the rows and the columns of the matrix are.
    pub places: [Vec<f64>; 2],
    pub shape: [usize; 2],
    pub heights: Vec<f64>,
    /// How `x`, `y` and `z` were written.
    pub labels: [Str; 3],
}

impl Surface {
    /// The matrix may come first, or in a list with `x` and `y`. `has_edges` allows one more place than cells.
    pub fn read(cx: &mut Context, given: [Option<Lazy>; 3], has_edges: bool) -> Result<Surface> {
        let mut labels = <[Str; 3]>::default();
        let mut parts = <[Value; 3]>::default();
        for (at, part) in given.iter().enumerate().filter_map(|(at, part)| Some((at, part.as_ref()?))) {
            (labels[at], parts[at]) = (label_of(part)?, part.force(cx)?);
        }
        if parts[0].as_list().is_some() {
            let z = if parts[2].is_null() { field(&parts[0], "z")? } else { parts[2].take() };
            (parts, labels) = ([field(&parts[0], "x")?, field(&parts[0], "y")?, z], Default::default());
        } else if parts[2].is_null() {
            parts.swap(0, 2);
            labels.swap(0, 2);
        }
        let Some(shape) = parts[2].matrix_dim().map(<[usize; 2]>::from).filter(|shape| !shape.contains(&0)) else {
            bail!("'z' must be a matrix");
        };
        let [x, y] = [0, 1]
            .map(|axis| if parts[axis].is_null() { grid(0.0, 1.0, shape[axis]) } else { numbers(cx, &parts[axis]) });
        let places = [x?, y?];
        if !places.iter().all(|places| places.iter().all(|place| place.is_finite()) && places.is_sorted_by(f64::lt)) {
            bail!("increasing 'x' and 'y' values expected");
        } else if !(0..2).all(|axis| (shape[axis]..=shape[axis] + usize::from(has_edges)).contains(&places[axis].len()))
        {
            bail!("dimensions of z are not length(x)(-1) times length(y)(-1)");
        }
        Ok(Surface { places, shape, heights: numbers(cx, &parts[2])?, labels })
    }

    pub fn height(&self, [row, column]: [usize; 2]) -> f64 {
        self.heights[row + self.shape[0] * column]
    }

    pub fn extents(&self) -> [[f64; 2]; 2] {
        self.places.each_ref().map(extent)
    }

    pub fn range(&self, cx: &mut Context, given: Option<Value>) -> Result<[f64; 2]> {
        let range = given.map_or(Ok(extent(&self.heights)), |given| numbers(cx, &given).map(|given| extent(&given)))?;
        if range[0] <= range[1] { Ok(range) } else { bail!("invalid z limits") }
    }

    /// About `count` round heights, unless they are given.
    pub fn levels(
        &self,
        cx: &mut Context,
        given: Option<Value>,
        range: Option<Value>,
        count: usize,
    ) -> Result<Vec<f64>> {
        let levels = match given {
            Some(levels) => levels,
            None => self
                .range(cx, range)
                .and_then(|range| cx.call_base("pretty", [range.to_vec().into(), Value::count(count)]))?,
        };
        numbers(cx, &levels)
    }

    /// The edges of the cells, halfway between their middles.
    fn edges(&self, axis: usize) -> Vec<f64> {
        match self.places[axis][..] {
            ref edges if edges.len() > self.shape[axis] => edges.to_vec(),
            [only] => vec![only - 1.0, only + 1.0],
            ref middles => {
                let inner = Vec::from_iter(middles.windows(2).map(|pair| f64::midpoint(pair[0], pair[1])));
                [&[2.0 * middles[0] - inner[0]], &inner[..], &[2.0 * middles[inner.len()] - inner[inner.len() - 1]]]
                    .concat()
            }
        }
    }
}

impl Canvas {
    /// Gives each cell the colour of the interval between `breaks` that its height is in.
    fn cells(&self, edges: &[Vec<f64>; 2], heights: impl Iterator<Item = f64>, breaks: &[f64]) -> Result<()> {
        let colours = self.colours("col", Colour::NONE)?;
        let colour = |height: f64| match breaks.partition_point(|&limit| limit < height) {
            0 if breaks.first() == Some(&height) => colours[0],
            above if above == 0 || above == breaks.len() => Colour::NONE,
            above => colours[above - 1],
        };
        let edges = [0, 1].map(|axis| edges[axis].iter().map(|&edge| self.view.along(axis, edge)).collect());
        self.page().grid(Grid { edges, colours: heights.map(colour).collect() });
        Ok(())
    }
}

fn usual_colours(cx: &mut Context, count: usize) -> Result<Value> {
    hcl_palette(cx, count, "YlOrRd", None, true, true)
}

/// Draws a matrix as coloured cells, with its rows along the x axis. `col` divides `zlim` evenly, or at `breaks`.
#[builtin("image(x, y, z, zlim = range(z), ..., add = FALSE, breaks, useRaster = FALSE)", generic, invisible)]
fn image(
    cx: &mut Context,
    x: Option<Lazy>,
    y: Option<Lazy>,
    z: Option<Lazy>,
    range: Option<Value>,
    options: Options,
    add: bool,
    breaks: Option<Value>,
    _decided_by_size: bool,
) -> Result<Value> {
    let surface = Surface::read(cx, [x, y, z], true)?;
    let options = options.or("col", usual_colours(cx, 12)?).or("xaxs", "i").or("yaxs", "i");
    let count = options.get("col").map_or(0, Value::len);
    let breaks = match breaks {
        Some(breaks) if breaks.len() != count + 1 => bail!("must have one more break than colour"),
        Some(breaks) => cx.call_base("sort", [breaks]).and_then(|breaks| numbers(cx, &breaks))?,
        None => match surface.range(cx, range)? {
            [low, high] if low == high => grid(low - 1.0, high + 1.0, count + 1)?,
            [low, high] => grid(low, high, count + 1)?,
        },
    };
    let (edges, [xlab, ylab, _]) = ([0, 1].map(|axis| surface.edges(axis)), surface.labels);
    let canvas = Canvas::chart(cx, options.or("xlab", xlab).or("ylab", ylab), add, edges.each_ref().map(extent))?;
    canvas.cells(&edges, surface.heights.into_iter(), &breaks)?;
    if !add {
        canvas.finish(cx, canvas.axes(), true)?;
    }
    Ok(Value::NULL)
}

/// The cells along each side of a filled contour plot.
const FINE_CELLS: usize = 600;

/// The heights at the middles of fine cells, by bilinear interpolation.
fn refined(surface: &Surface, edges: &[Vec<f64>; 2]) -> Vec<f64> {
    let [across, up] = [0, 1].map(|axis| {
        let places = &surface.places[axis];
        let locate = |middle: f64| {
            let at = places.partition_point(|&place| place <= middle).clamp(1, places.len() - 1) - 1;
            (at, (middle - places[at]) / (places[at + 1] - places[at]))
        };
        Vec::from_iter(edges[axis].windows(2).map(|pair| locate(f64::midpoint(pair[0], pair[1]))))
    });
    let mix = |[from, to]: [f64; 2], share: f64| from + (to - from) * share;
    let height = |(row, s): (usize, f64), (column, t): (usize, f64)| {
        mix([column, column + 1].map(|column| mix([row, row + 1].map(|row| surface.height([row, column])), s)), t)
    };
    up.iter().flat_map(|&y| across.iter().map(move |&x| height(x, y))).collect()
}

/// Draws a matrix as bands of colour between `levels`, with a key. `plot.title` and `plot.axes` are code that draws
/// on the plot, and `key.title` and `key.axes` on the key.
#[builtin(
    "filled.contour(x, y, z, zlim = range(z), levels = pretty(zlim, nlevels), nlevels = 20, ..., color.palette, \
     color = color.palette, plot.title, plot.axes, key.title, key.axes)",
    invisible
)]
fn filled_contour(
    cx: &mut Context,
    x: Option<Lazy>,
    y: Option<Lazy>,
    z: Option<Lazy>,
    range: Option<Value>,
    levels: Option<Value>,
    count: usize,
    options: Options,
    palette: Option<Function>,
    color: Option<Function>,
    title: Option<Lazy>,
    axes: Option<Lazy>,
    key_title: Option<Lazy>,
    key_axes: Option<Lazy>,
) -> Result<Value> {
    let surface = Surface::read(cx, [x, y, z], false)?.with_area()?;
    let levels = surface.levels(cx, levels, range, count)?;
    let bands = levels.len().saturating_sub(1);
    let colours =
        palette.or(color).map_or_else(|| Ok(None), |palette| cx.apply(&palette, [Value::count(bands)]).map(Some))?;
    let options =
        options.or("col", colours).or("col", usual_colours(cx, bands)?).or("xaxs", "i").or("yaxs", "i").or("las", 1);
    let figures = Figures::numbered(&[2, 1], &[0.82, 0.18], &[1.0])?;
    in_panels(cx, figures, [5.1, 0.5, 4.1, 3.6], [0.0; 4], |cx| {
        let colours = Options::default().with("col", options.get("col").cloned());
        let key = Canvas::chart(
            cx,
            colours.with("xaxs", "i").with("yaxs", "i").with("las", 1),
            false,
            [[0.0, 1.0], extent(&levels)],
        )?;
        key.cells(&[vec![0.0, 1.0], levels.clone()], levels.iter().copied().skip(1), &levels)?;
        key.finish(cx, key_axes.is_none().then(|| Axis::new(&key, Side::Right)), true)?;
        [key_title, key_axes].into_iter().flatten().try_for_each(|code| code.force(cx).map(drop))?;
        key.device.borrow_mut().layout.margins = [5.1, 4.1, 4.1, 1.0];
        let canvas = Canvas::chart(cx, options, false, surface.extents())?;
        let [across, up] = surface.extents().map(|[low, high]| grid(low, high, FINE_CELLS + 1));
        let edges = [across?, up?];
        canvas.cells(&edges, refined(&surface, &edges).into_iter(), &levels)?;
        canvas.finish(cx, canvas.axes().into_iter().filter(|_| axes.is_none()), true)?;
        [title, axes].into_iter().flatten().try_for_each(|code| code.force(cx).map(drop))
    })
}

impl Surface {
    /// Refuses a matrix that is only a line.
    pub fn with_area(self) -> Result<Surface> {
        if self.shape.contains(&1) { bail!("no proper 'z' matrix specified") } else { Ok(self) }
    }
}

builtins![image, filled_contour];
