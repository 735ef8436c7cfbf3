//! A matrix in colours, with like rows and like columns together and their dendrograms beside it.

use super::pairs::in_panels;
use crate::library::base::generic::{select, select_block};
use crate::library::choice::choice;
use crate::library::graphics::engine::layout::Figures;
use crate::library::graphics::engine::view::oriented;
use crate::library::graphics::prelude::*;

builtins![heatmap];

/// The order of a matrix's rows, and their dendrogram if they have one.
#[derive(Clone)]
struct Tree {
    order: Value,
    dendrogram: Option<Value>,
}

impl Tree {
    /// `wanted` is NA for no clusters, a dendrogram, or weights to order the branches by in place of the rows' means.
    fn of_rows(cx: &mut Context, x: &Value, wanted: Option<Value>, steps: [Option<&Value>; 2]) -> Result<Tree> {
        let means = cx.call_base("rowMeans", [Argument::from(x.clone()), Argument::named("na.rm", true)])?;
        let count = means.len();
        let dendrogram = match wanted.unwrap_or(means) {
            given if given.inherits("dendrogram") => given,
            given if given.len() == 1 && given.first::<f64>()?.is_nan() => {
                return Ok(Tree { order: Value::range(1, 1, count), dendrogram: None });
            }
            weights => {
                let mut tree = x.clone();
                for (step, usual) in steps.into_iter().chain([None]).zip(["dist", "hclust", "as.dendrogram"]) {
                    tree = match step {
                        Some(step) => cx.apply(step, [tree])?,
                        None => cx.call_base(usual, [tree])?,
                    };
                }
                if weights.type_of() == Type::Logical { tree } else { cx.call_base("reorder", [tree, weights])? }
            }
        };
        let order = cx.call_base("order.dendrogram", [dendrogram.clone()])?;
        if order.len() != count {
            bail!("dendrogram ordering gave index of wrong length");
        }
        Ok(Tree { order, dendrogram: Some(dendrogram) })
    }

    fn reversed(self, cx: &mut Context) -> Result<Tree> {
        let dendrogram = self.dendrogram.map(|dendrogram| cx.call_base("rev", [dendrogram])).transpose()?;
        Ok(Tree { order: cx.call_base("rev", [self.order])?, dendrogram })
    }

    /// Draws a colour for each leaf in the next panel, along `axis`.
    fn strip(&self, cx: &mut Context, colours: &Value, axis: usize, margins: [f64; 4]) -> Result<()> {
        if colours.len() != self.order.len() || colours.as_strings().is_none() {
            bail!("the side colours must be a string for each row or column");
        }
        cx.call_base("par", [Argument::named("mar", margins.to_vec())])?;
        let cells = Value::range(1, 1, colours.len()).with_dim(&oriented([colours.len(), 1], axis == 1))?;
        let options = Options::default().with("col", select(cx, colours, self.order.clone())?).with("axes", false);
        options.pass(cx, "image", [cells]).map(drop)
    }

    /// Draws in the next panel, with the leaves along `axis`.
    fn draw(&self, cx: &mut Context, axis: usize, margins: [f64; 4]) -> Result<()> {
        cx.call_base("par", [Argument::named("mar", margins.to_vec())])?;
        let Some(dendrogram) = self.dendrogram.clone() else {
            return cx.call_base("plot.new", None::<Value>).map(drop);
        };
        let options = Options::default().with("horiz", axis == 1).with("leaflab", "none").with("axes", false);
        options.with(["xaxs", "yaxs"][axis], "i").pass(cx, "plot", [dendrogram]).map(drop)
    }
}

/// Draws a matrix in colours, after standardising each row or column as `scale` says. Rows and columns are clustered
/// unless `Rowv` or `Colv` is `NA` or already a dendrogram. With `symm`, or `Colv = "Rowv"`, they share one tree and the
/// diagonal runs down from the top left. It gives their orders.
#[builtin(
    "heatmap(x, Rowv = NULL, Colv = NULL, distfun = dist, hclustfun = hclust, symm = FALSE, \
     scale = c('row', 'column', 'none'), margins = c(5, 5), cexRow, cexCol, labRow = NULL, labCol = NULL, main = NULL, \
     xlab = NULL, ylab = NULL, ..., revC, na.rm = TRUE, ColSideColors, RowSideColors, keep.dendro = FALSE)",
    invisible
)]
fn heatmap(
    cx: &mut Context,
    x: Value,
    row_tree: Option<Value>,
    column_tree: Option<Value>,
    distance: Option<Function>,
    cluster: Option<Function>,
    is_symmetric: bool,
    scale: Option<Value>,
    margins: Option<Value>,
    row_size: Option<f64>,
    column_size: Option<f64>,
    row_labels: Option<Value>,
    column_labels: Option<Value>,
    main: Option<Value>,
    xlab: Option<Value>,
    ylab: Option<Value>,
    options: Options,
    is_reversed: Option<bool>,
    _skips_missing: Unsupported,
    column_colours: Option<Value>,
    row_colours: Option<Value>,
    keeps_trees: bool,
) -> Result<Value> {
    if !x.type_of().is_real() || x.matrix_dim().is_none_or(|(rows, columns)| rows.min(columns) < 2) {
        bail!("'x' must be a numeric matrix with at least 2 rows and 2 columns");
    }
    let [bottom, right] = numbers(cx, &margins.unwrap_or_else(|| vec![5.0; 2].into()))?[..] else {
        bail!("'margins' must be a numeric vector of length 2");
    };
    let (turned, steps) = (cx.call_base("t", [x.clone()])?, [distance.as_deref(), cluster.as_deref()]);
    let rows = Tree::of_rows(cx, &x, row_tree, steps)?;
    let shares_tree =
        column_tree.as_ref().map_or(is_symmetric, |tree| tree.as_string().is_some_and(|tree| tree == "Rowv"));
    if shares_tree && x.dim() != turned.dim() {
        bail!("Colv = \"Rowv\" but nrow(x) != ncol(x)");
    }
    let columns = if shares_tree { rows.clone() } else { Tree::of_rows(cx, &turned, column_tree, steps)? };
    let found = [
        ("rowInd", rows.order.clone()),
        ("colInd", columns.order.clone()),
        ("Rowv", rows.dendrogram.clone().filter(|_| keeps_trees).into()),
        ("Colv", columns.dendrogram.clone().filter(|_| keeps_trees).into()),
    ];
    let rows = if is_reversed.unwrap_or(shares_tree) { rows.reversed(cx)? } else { rows };
    let orders = [columns.order.clone(), rows.order.clone()];
    let scale = scale.or(is_symmetric.then(|| "none".into()));
    let cells = match choice(scale, &["row", "column", "none"])? {
        "row" => cx.call_base("scale", [turned.clone()])?,
        "column" => cx.call_base("scale", [x]).and_then(|scaled| cx.call_base("t", [scaled]))?,
        _ => turned.clone(),
    };
    let cells = select_block(cx, &cells, &orders)?;
    let [left, top] = [&rows, &columns].map(|tree| if tree.dendrogram.is_none() { 0.05 } else { 1.0 });
    let [beside, above] = [&row_colours, &column_colours].map(|strip| if strip.is_some() { 0.2 } else { 0.0 });
    // The cells, the two trees, and whichever strips there are.
    let strips = [beside > 0.0, above > 0.0].map(i32::from);
    let numbers = [0, 0, 2, 0, 0, 4 * strips[0], 3, (4 + strips[0]) * strips[1], 1];
    let figures = Figures::numbered(&numbers, &[left, beside, 4.0], &[top, above, 4.0])?;
    let outer = [0.0, 0.0, if main.is_some() { 2.5 } else { 0.0 }, 0.0];
    in_panels(cx, figures, [bottom, 0.0, 0.0, right], outer, |cx| {
        let [across, up] = orders.each_ref().map(|order| Value::range(1, 1, order.len()));
        options.with("axes", false).with("xlab", "").with("ylab", "").pass(cx, "image", [across, up, cells])?;
        let sides = [(1, column_labels, column_size, xlab, bottom), (4, row_labels, row_size, ylab, right)];
        for (at, (side, labels, size, title, margin)) in sides.into_iter().enumerate() {
            let places = Value::range(1, 1, orders[at].len());
            let labels = labels.or(turned.dimnames(at).map(|names| names.to_vec().into())).unwrap_or(places.clone());
            let labels = select(cx, &labels, orders[at].clone())?;
            let style = Options::default().with("las", 2).with("line", -0.5).with("tick", false);
            let size = size.unwrap_or(0.2 + 1.0 / (places.len() as f64).log10());
            style.with("cex.axis", size).pass(cx, "axis", [Value::from(side), places, labels])?;
            if let Some(title) = title {
                Options::default().with("side", side).with("line", margin - 1.25).pass(cx, "mtext", [title])?;
            }
        }
        rows.draw(cx, 1, [bottom, 0.0, 0.0, 0.0])?;
        columns.draw(cx, 0, [0.0, 0.0, 0.0, right])?;
        row_colours.map(|colours| rows.strip(cx, &colours, 1, [bottom, 0.0, 0.0, 0.5])).transpose()?;
        column_colours.map(|colours| columns.strip(cx, &colours, 0, [0.5, 0.0, 0.0, right])).transpose()?;
        Canvas::existing(cx, Options::default().with("main", main))?.titles(cx, Some(1.0), true)
    })?;
    Ok(Value::record(found))
}
