//! Dendrograms as text.

use super::dendrogram::{Node, figure, is_a_leaf};
use crate::library::prelude::*;
use crate::library::stats::results::formatted;

builtins![print_dendrogram, outline];

fn shown(cx: &mut Context, node: &Value, name: &str, digits: Option<f64>) -> Result<String> {
    formatted(cx, node.attribute(name).into(), digits)
}

/// Shows the top node of a dendrogram.
#[builtin("print.dendrogram(x, digits = getOption('digits'), ...)", invisible)]
fn print_dendrogram(cx: &mut Context, x: Value, digits: Option<f64>, _: SpareDots) -> Result<Value> {
    let node = if is_a_leaf(&x) {
        format!("leaf '{}'", shown(cx, &x, "label", digits)?)
    } else {
        format!("with {} branches and {} members total", x.len(), shown(cx, &x, "members", None)?)
    };
    let height = shown(cx, &x, "height", digits)?;
    cx.output(&format!("'dendrogram' {node}, at height {height} \n")).map(|()| x)
}

/// A node's attributes, but for those that its line shows anyway.
fn others(cx: &mut Context, node: &Value, digits: Option<f64>) -> Result<String> {
    let attributes = node.attributes().filter(|name| !["class", "height", "members", "label", "leaf"].contains(&name));
    let entries = attributes.iter().map(|(name, _)| Ok(format!("{name} = {}", shown(cx, node, name, digits)?)));
    Ok(entries.collect::<Result<Vec<_>>>()?.join(", "))
}

fn leaf_line(cx: &mut Context, leaf: &Value, digits: Option<f64>) -> Result<String> {
    let name = match leaf.attribute("label").as_ref().and_then(Value::as_string) {
        Some(label) => format!("\"{label}\""),
        None => leaf.first::<Str>()?.to_string(),
    };
    Ok(match (figure(leaf, "height", 0.0) != 0.0, others(cx, leaf, digits)?) {
        (true, others) => format!("leaf {name} (h= {} {others} )", shown(cx, leaf, "height", digits)?),
        (false, others) if others.is_empty() => format!("leaf {name} "),
        (false, others) => format!("leaf {name} ( {others} )"),
    })
}

/// Shows a dendrogram with a line for each node, down to `max.level`.
#[builtin(
    "str.dendrogram(object, max.level = NA, digits.d = 3L, give.attr = FALSE, nest.lev = 0L, indent.str = '', \
     stem = '--', ...)",
    invisible
)]
fn outline(
    cx: &mut Context,
    object: Value,
    deepest: f64,
    digits: f64,
    gives_attributes: bool,
    level: usize,
    indent: Str,
    stem: Str,
    _for_other_methods: LazyDots,
) -> Result<Value> {
    let (nodes, digits) = (Node::all(&object)?, Some(digits));
    let is_hidden = |depth: usize| (level + depth) as f64 > deepest;
    // For each level down to the current node, whether more branches follow there.
    let (mut goes_on, mut is_last) = (Vec::new(), vec![false; nodes.len()]);
    for (at, node) in nodes.iter().enumerate().filter(|(_, node)| node.depth == 0 || !is_hidden(node.depth)) {
        cx.poll()?;
        goes_on.resize(node.depth, false);
        let mut start = indent.to_string();
        if let Some((own, above)) = goes_on.split_last_mut() {
            *own = !is_last[at];
            start.extend(above.iter().map(|&goes_on| if goes_on { "  |" } else { "   " }));
            start += if *own { "  |" } else { "  `" };
        }
        let line = match node.branches.last() {
            None => leaf_line(cx, &node.value, digits)?,
            Some(&last) => {
                is_last[last] = true;
                let (count, members) = (node.branches.len(), shown(cx, &node.value, "members", None)?);
                let height = shown(cx, &node.value, "height", digits)?;
                let others = if gives_attributes { others(cx, &node.value, digits)? } else { String::new() };
                let (comma, more) =
                    (if others.is_empty() { "" } else { ", " }, if is_hidden(node.depth + 1) { " .." } else { "" });
                format!("[dendrogram w/ {count} branches and {members} members at h = {height}{comma}{others}]{more}")
            }
        };
        cx.output(&format!("{start}{stem}{line}\n"))?;
    }
    Ok(Value::NULL)
}
