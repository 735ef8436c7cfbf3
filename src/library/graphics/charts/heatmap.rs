//! A matrix in colours, with like rows and like columns together and their dendrograms beside it.

use super::pairs::in_panels;
use crate::library::base::generic::{select, select_block};
use crate::library::choice::choice;
use crate::library::graphics::engine::layout::Figures;
use crate::library::graphics::prelude::*;

builtins![heatmap];

/// The order of a matrix's rows, and the lines of their dendrogram, each as the place and height of its two ends.
struct Tree {
    order: Vec<usize>,
    lines: Vec<[Point; 2]>,
}

impl Tree {
    /// Clusters the rows unless `wanted` is NA. At each join, the branch whose rows' means sum to less comes first.
    fn of_rows(cx: &mut Context, x: &Value, wanted: Option<Value>, steps: [Option<&Value>; 2]) -> Result<Tree> {
        let means = cx.call_base("rowMeans", [Argument::from(x.clone()), Argument::named("na.rm", true)])?;
        let (mut weights, count) = (numbers(cx, &means)?, means.len());
        match wanted {
            Some(wanted) if wanted.len() == 1 && wanted.first::<f64>()?.is_nan() => {
                return Ok(Tree { order: (0..count).collect(), lines: Vec::new() });
            }
            Some(_) => return Err(Error::unsupported("a 'Rowv' or 'Colv' other than NULL and NA")),
            None => {}
        }
        let mut tree = x.clone();
        for (step, usual) in steps.into_iter().zip(["dist", "hclust"]) {
            tree = match step {
                Some(step) => cx.apply(step, [tree])?,
                None => cx.call_base(usual, [tree])?,
            };
        }
        let (merges, heights) = (numbers(cx, &field(&tree, "merge")?)?, numbers(cx, &field(&tree, "height")?)?);
        if heights.len() + 1 != count || merges.len() != 2 * heights.len() {
            bail!("invalid dendrogram input");
        }
        // The leaves are numbered first, and then the joins.
        let (mut joins, mut is_used) = (Vec::new(), vec![false; 2 * count]);
        for step in 0..heights.len() {
            let mut pair = [merges[step], merges[step + heights.len()]].map(|merge| {
                (merge.abs() as usize).saturating_add(if merge > 0.0 { count } else { 0 }).wrapping_sub(1)
            });
            if pair.iter().any(|&node| node >= weights.len() || std::mem::replace(&mut is_used[node], true)) {
                bail!("invalid dendrogram input");
            }
            pair.sort_by(|&a, &b| weights[a].total_cmp(&weights[b]));
            weights.push(weights[pair[0]] + weights[pair[1]]);
            joins.push(pair);
        }
        let (mut order, mut pending, mut tops) = (Vec::new(), vec![weights.len() - 1], vec![[0.0; 2]; count]);
        while let Some(node) = pending.pop() {
            if node < count {
                order.push(node);
                tops[node][0] = order.len() as f64;
            } else {
                pending.extend(joins[node - count].iter().rev());
            }
        }
        let mut lines = Vec::new();
        for (pair, height) in joins.into_iter().zip(heights) {
            let [first, second] = pair.map(|node| tops[node]);
            let bar = [[first[0], height], [second[0], height]];
            lines.extend([[first, bar[0]], bar, [second, bar[1]]]);
            tops.push([f64::midpoint(first[0], second[0]), height]);
        }
        Ok(Tree { order, lines })
    }

    /// Draws in the next panel, with the leaves along `axis`.
    fn draw(&self, cx: &mut Context, axis: usize, margins: [f64; 4]) -> Result<()> {
        cx.call_base("par", [Argument::named("mar", margins.to_vec())])?;
        let tallest = 1.04 * self.lines.iter().map(|line| line[1][1]).fold(f64::EPSILON, f64::max);
        let leaves = [0.5, self.order.len() as f64 + 0.5];
        let limits = if axis == 0 { [leaves, [0.0, tallest]] } else { [[-tallest, 0.0], leaves] };
        let canvas = Canvas::chart(cx, Options::default().with("xaxs", "i").with("yaxs", "i"), false, limits)?;
        for line in &self.lines {
            let ends = line.map(|[place, height]| if axis == 0 { [place, height] } else { [-height, place] });
            canvas.line(ends, canvas.plain_pen());
        }
        Ok(())
    }
}

/// Draws a matrix in colours, after standardising each row or column as `scale` says. Rows and columns are clustered
/// unless `Rowv` or `Colv` is `NA`. It gives the orders in which they were drawn.
#[builtin(
    "heatmap(x, Rowv = NULL, Colv = NULL, distfun = dist, hclustfun = hclust, symm = FALSE, \
     scale = c('row', 'column', 'none'), margins = c(5, 5), cexRow, cexCol, labRow = NULL, labCol = NULL, main = NULL, \
     xlab = NULL, ylab = NULL, ...)",
    invisible
)]
fn heatmap(
    cx: &mut Context,
    x: Value,
    row_tree: Option<Value>,
    column_tree: Option<Value>,
    distance: Option<Function>,
    cluster: Option<Function>,
    _symm: Unsupported,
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
) -> Result<Value> {
    if !x.type_of().is_real() || x.matrix_dim().is_none_or(|(rows, columns)| rows.min(columns) < 2) {
        bail!("'x' must be a numeric matrix with at least 2 rows and 2 columns");
    }
    let [bottom, right] = numbers(cx, &margins.unwrap_or_else(|| vec![5.0; 2].into()))?[..] else {
        bail!("'margins' must be a numeric vector of length 2");
    };
    let (turned, steps) = (cx.call_base("t", [x.clone()])?, [distance.as_deref(), cluster.as_deref()]);
    let (rows, columns) = (Tree::of_rows(cx, &x, row_tree, steps)?, Tree::of_rows(cx, &turned, column_tree, steps)?);
    let orders = [&columns, &rows].map(|tree| tree.order.iter().map(|&at| at as i32 + 1).collect::<Value>());
    let cells = match choice(scale, &["row", "column", "none"])? {
        "row" => cx.call_base("scale", [turned.clone()])?,
        "column" => cx.call_base("scale", [x]).and_then(|scaled| cx.call_base("t", [scaled]))?,
        _ => turned.clone(),
    };
    let cells = select_block(cx, &cells, &orders)?;
    let [left, top] = [&rows, &columns].map(|tree| if tree.lines.is_empty() { 0.05 } else { 1.0 });
    let figures = Figures::numbered(&[0, 2, 3, 1], &[left, 4.0], &[top, 4.0])?;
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
        Canvas::existing(cx, Options::default().with("main", main))?.titles(cx, Some(1.0), true)
    })?;
    let [columns, rows] = orders;
    Ok(Value::record([("rowInd", rows), ("colInd", columns), ("Rowv", Value::NULL), ("Colv", Value::NULL)]))
}
