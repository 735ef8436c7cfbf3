//! The plot of a dendrogram, whose nodes and edges can each have a style of their own.

use crate::library::choice::choice;
use crate::library::graphics::prelude::*;
use crate::library::stats::multivariate::dendrogram::{Node, figure, is_a_leaf, width};

builtins![plot_dendrogram];

/// Where each node stands along the leaves: above its middle if `is_centred`, and otherwise between its branches.
fn places(nodes: &[Node], is_centred: bool) -> Vec<f64> {
    let mut starts = vec![1.0; nodes.len()];
    for (at, node) in nodes.iter().enumerate() {
        node.branches.iter().fold(starts[at], |start, &branch| {
            starts[branch] = start;
            start + breadth(&nodes[branch].value, is_centred)
        });
    }
    let offset =
        |node: &Value| if is_centred { (breadth(node, true) - 1.0) / 2.0 } else { figure(node, "midpoint", 0.0) };
    nodes.iter().zip(starts).map(|(node, start)| start + offset(&node.value)).collect()
}

fn breadth(node: &Value, is_centred: bool) -> f64 {
    if is_centred { figure(node, "members", 1.0) } else { width(node) }
}

/// A node's own list of settings in the attribute `name`, or else the plot's.
struct Style {
    settings: Options,
    is_leaf: bool,
}

impl Style {
    fn of(node: &Value, name: &str, shared: &Value) -> Result<Option<Style>> {
        let own = node.attribute(name).unwrap_or_else(|| shared.clone());
        let settings = Options::listed(&own.coerce(Type::List, &mut Quietly)?.with_names(own.names()));
        Ok((!own.is_null()).then(|| Style { settings, is_leaf: is_a_leaf(node) }))
    }

    /// The settings of these names after `prefix`. Of two values, the second is for leaves.
    fn pick(&self, prefix: &str, names: &[&str]) -> Result<Options> {
        names.iter().try_fold(Options::default(), |picked, name| match self.settings.get(&format!("{prefix}{name}")) {
            Some(values) if !values.is_empty() => {
                Ok(picked.with(name, values.element(usize::from(self.is_leaf) % values.len())?))
            }
            _ => Ok(picked),
        })
    }
}

/// Draws a dendrogram. `nodePar` is a list of `pch`, `cex`, `col`, `bg`, `lab.cex`, `lab.col` and `lab.font`, and
/// `edgePar` one of `col`, `lty` and `lwd`. A node's attributes of those names come first.
#[builtin(
    "plot.dendrogram(x, type = c('rectangle', 'triangle'), center = FALSE, edge.root = is.leaf(x), nodePar = NULL, \
     edgePar = NULL, leaflab = c('perpendicular', 'textlike', 'none'), dLeaf = NULL, horiz = FALSE, ...)",
    invisible
)]
fn plot_dendrogram(
    cx: &mut Context,
    x: Value,
    shape: Option<Value>,
    is_centred: bool,
    has_stem: Option<bool>,
    node_style: Value,
    edge_style: Value,
    lettering: Option<Value>,
    gap: Option<f64>,
    is_horizontal: bool,
    options: Options,
) -> Result<Value> {
    let is_square = choice(shape, &["rectangle", "triangle"])? == "rectangle";
    let lettering = choice(lettering, &["perpendicular", "textlike", "none"])?;
    let nodes = Node::all(&x)?;
    let (places, root) = (places(&nodes, is_centred), nodes[0].height());
    let turned = |place: f64, height: f64| if is_horizontal { [height, place] } else { [place, height] };

    let has_stem = has_stem.unwrap_or(is_a_leaf(&x));
    let top = root + if has_stem { 0.0625 * if is_a_leaf(&x) { 1.0 } else { root } } else { 0.0 };
    let margin = if is_centred { 1.0 } else { 0.5 };
    let across = vec![1.0 - margin, breadth(&x, is_centred) + margin];
    let (xlim, ylim, bare) =
        if is_horizontal { (vec![top, 0.0], across, "yaxt") } else { (across, vec![0.0, top], "xaxt") };
    let frame = options.or("xlim", xlim).or("ylim", ylim).or(bare, "n").or("xlab", "").or("ylab", "");
    frame.or("frame.plot", false).with("type", "n").pass(cx, "plot", [Value::from(0.0)])?;

    let (measure, letter) = if is_horizontal { ("strwidth", "w") } else { ("strheight", "x") };
    let gap =
        gap.map_or_else(|| Ok::<_, Error>(0.75 * cx.call_base(measure, [Value::from(letter)])?.first::<f64>()?), Ok)?;
    let mut edges = Vec::from_iter(has_stem.then_some((0, [places[0], top])));
    for (node, &place) in nodes.iter().zip(&places) {
        edges.extend(node.branches.iter().map(|&branch| (branch, [place, node.height()])));
    }
    for (at, [place, height]) in edges {
        let corner = is_square.then(|| turned(places[at], height));
        let path = Vec::from_iter(
            [Some(turned(place, height)), corner, Some(turned(places[at], nodes[at].height()))].into_iter().flatten(),
        );
        let pen =
            Style::of(&nodes[at].value, "edgePar", &edge_style)?.map(|style| style.pick("", &["col", "lty", "lwd"]));
        let coordinates = [0, 1].map(|axis| Value::from_iter(path.iter().map(|point| point[axis])));
        pen.transpose()?.unwrap_or_default().pass(cx, "lines", coordinates)?;
    }
    for (node, &place) in nodes.iter().zip(&places) {
        let style = Style::of(&node.value, "nodePar", &node_style)?;
        if let Some(style) = &style {
            let mark = style.pick("", &["pch", "cex", "col", "bg"])?.or("pch", if style.is_leaf { 2 } else { 1 });
            mark.pass(cx, "points", turned(place, node.height()).map(Value::from))?;
        }
        if let Some(label) = node.value.attribute("label").filter(|_| node.branches.is_empty() && lettering != "none") {
            let font = style.map(|style| style.pick("lab.", &["cex", "col", "font"])).transpose()?.unwrap_or_default();
            let (degrees, adjust) = match lettering {
                _ if is_horizontal => (0.0, vec![0.0, 0.5]),
                "perpendicular" => (90.0, vec![1.0, 0.5]),
                _ => (0.0, vec![0.5, 1.0]),
            };
            let [x, y] = turned(place, node.height() - gap.abs());
            let font = font.with("srt", degrees).with("adj", adjust).with("xpd", true);
            font.pass(cx, "text", [x.into(), y.into(), label])?;
        }
    }
    Ok(Value::NULL)
}
