//! Dendrograms: trees as nested lists, whose nodes keep their heights and sizes in attributes.
//!
//! A tree can be as deep as it has leaves, so nothing here recurses: it is read into a flat list and built up from
//! the end of that.

use super::hierarchy::Tree;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::results::{field, matched_call};
use crate::value::{CLASS, make_space, poll};

builtins![
    as_dendrogram,
    as_hclust,
    hclust_of,
    is_leaf,
    branch,
    order,
    labels,
    members,
    reversed,
    reorder,
    cut,
    merge,
    dendrapply,
    cophenetic
];

const DENDROGRAM: &[&str] = &["dendrogram"];

pub struct Node {
    pub value: Value,
    pub depth: usize,
    /// Where its branches stand in the list, which is always later.
    pub branches: Vec<usize>,
}

/// A numeric attribute, which counts as `absent` if it is not there.
pub fn figure(node: &Value, name: &str, absent: f64) -> f64 {
    node.attribute(name).and_then(|value| value.first().ok()).unwrap_or(absent)
}

pub fn is_a_leaf(node: &Value) -> bool {
    figure(node, "leaf", 0.0) == 1.0
}

/// How many leaves wide a node is drawn. One that `cut` has pruned keeps its width.
pub fn width(node: &Value) -> f64 {
    figure(node, "x.member", figure(node, "members", 1.0))
}

impl Node {
    pub fn height(&self) -> f64 {
        figure(&self.value, "height", 0.0)
    }

    /// Each node of `tree` before its branches, from left to right.
    pub fn all(tree: &Value) -> Result<Vec<Node>> {
        Node::down_to(tree, |_| false)
    }

    /// The same, but nothing below a branch that `is_last`.
    fn down_to(tree: &Value, is_last: impl Fn(&Value) -> bool) -> Result<Vec<Node>> {
        let (mut nodes, mut pending) = (Vec::<Node>::new(), vec![(tree.clone(), None::<usize>)]);
        while let Some((value, parent)) = pending.pop() {
            poll()?;
            let at = nodes.len();
            if !is_a_leaf(&value) && (parent.is_none() || !is_last(&value)) {
                let Some(branches @ [_, ..]) = value.as_list() else { bail!("invalid node in dendrogram") };
                pending.extend(branches.iter().rev().map(|branch| (branch.clone(), Some(at))));
            }
            let depth = parent.map_or(0, |parent| {
                nodes[parent].branches.push(at);
                nodes[parent].depth + 1
            });
            make_space(&mut nodes, 1)?;
            nodes.push(Node { value, depth, branches: Vec::new() });
        }
        Ok(nodes)
    }

    /// This node with other branches.
    fn with(&self, branches: Vec<Value>) -> Result<Value> {
        Value::list(branches).with_attributes(self.value.attributes().into_owned())
    }
}

/// A new tree, from the leaves up: `make` gets each node's place and its new branches.
fn rebuilt(nodes: &[Node], mut make: impl FnMut(usize, Vec<Value>) -> Result<Value>) -> Result<Value> {
    let mut made = vec![Value::NULL; nodes.len()];
    for (at, node) in nodes.iter().enumerate().rev() {
        let branches = node.branches.iter().map(|&branch| std::mem::take(&mut made[branch])).collect();
        made[at] = make(at, branches)?;
    }
    made.swap_remove(0).with_class(DENDROGRAM)
}

/// How far a node stands from its first leaf: halfway between its outer branches.
fn midpoint(branches: &[Value]) -> f64 {
    let Some((last, others)) = branches.split_last() else { return 0.0 };
    (others.iter().map(width).sum::<f64>() + figure(&branches[0], "midpoint", 0.0) + figure(last, "midpoint", 0.0))
        / 2.0
}

/// A node whose branches have changed places.
fn rearranged(node: &Node, branches: Vec<Value>) -> Result<Value> {
    if branches.is_empty() {
        return Ok(node.value.clone());
    }
    let middle = midpoint(&branches);
    node.with(branches)?.with_attribute("midpoint", middle)
}

fn with_all<const N: usize>(value: Value, attributes: [(&str, Value); N]) -> Result<Value> {
    attributes.into_iter().try_fold(value, |value, (name, attribute)| value.with_attribute(name, attribute))
}

fn count(branches: &[Value]) -> Value {
    Value::count(branches.iter().map(|branch| figure(branch, "members", 1.0)).sum::<f64>() as usize)
}

/// The tree of `hclust` as nested lists. Leaves `hang` below their joins by a share of the height, or stand at 0 if
/// that is negative.
///
/// ```r
/// as.dendrogram(hclust(dist(c(1, 2, 10))))
/// #> 'dendrogram' with 2 branches and 3 members total, at height 9
/// ```
#[builtin("as.dendrogram(object, hang = -1, ...)", generic)]
fn as_dendrogram(cx: &mut Context, object: Value, hang: f64, _: SpareDots) -> Result<Value> {
    if object.inherits("dendrogram") {
        return Ok(object);
    } else if !object.inherits("hclust") {
        bail!("only the result of hclust() can become a dendrogram");
    }
    let (Tree(merges), heights, labels) =
        (Tree::read(cx, &object)?, field(&object, "height")?, field(&object, "labels")?);
    let heights = heights.cast::<f64>(cx)?;
    let labels = if labels.is_null() { Value::range(1, 1, merges.len() + 1) } else { labels };
    if heights.len() != merges.len() || labels.len() != merges.len() + 1 {
        bail!("'merge', 'height' and 'labels' do not fit!");
    }
    let (reach, mut joins) = (hang * heights[heights.len() - 1], Vec::<Value>::new());
    for (parts, &height) in merges.iter().zip(heights.iter()) {
        let mut branch = |part: i32| {
            if part > 0 {
                return Ok(std::mem::take(&mut joins[part as usize - 1]));
            }
            let (label, foot) =
                (labels.element((-part - 1) as usize)?, if hang < 0.0 { 0.0 } else { (height - reach).max(0.0) });
            // GNU R puts the label first where two leaves meet.
            let early = if parts[0].max(parts[1]) < 0 { label.clone() } else { Value::NULL };
            let attributes = [
                ("label", early),
                ("members", 1.into()),
                ("height", foot.into()),
                ("label", label),
                ("leaf", true.into()),
            ];
            with_all(Value::from(-part), attributes)
        };
        let branches = vec![branch(parts[0])?, branch(parts[1])?];
        let attributes =
            [("members", count(&branches)), ("midpoint", midpoint(&branches).into()), ("height", height.into())];
        joins.push(with_all(Value::list(branches), attributes)?);
    }
    joins.pop().unwrap_or_default().with_class(DENDROGRAM)
}

/// A tree in the form that `hclust` gives.
#[builtin("as.hclust(x, ...)", generic)]
fn as_hclust(x: Value, _: SpareDots) -> Result<Value> {
    if x.inherits("hclust") { Ok(x) } else { bail!("argument 'x' cannot be coerced to class “hclust”") }
}

/// A dendrogram whose nodes have two branches each, in the form that `hclust` gives.
#[builtin("as.hclust.dendrogram(x, ...)")]
fn hclust_of(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    let (nodes, order) = (Node::all(&x)?, order(cx, x.clone())?);
    if nodes.len() == 1 || nodes.iter().any(|node| ![0, 2].contains(&node.branches.len())) {
        bail!("only a dendrogram whose nodes have two branches can become a tree of hclust()");
    }
    // Of equally high joins, branches come before the nodes that hold them.
    let mut joins = Vec::from_iter((0..nodes.len()).rev().filter(|&at| !nodes[at].branches.is_empty()));
    joins.sort_by(|&a, &b| nodes[a].height().total_cmp(&nodes[b].height()));
    let mut parts = Vec::from_iter(nodes.iter().map(|node| node.value.first::<i32>().map_or(0, i32::wrapping_neg)));
    (1..).zip(&joins).for_each(|(step, &at)| parts[at] = step);
    let merges = Value::from_iter([0, 1].into_iter().flat_map(|side| {
        let (nodes, parts) = (&nodes, &parts);
        joins.iter().map(move |&at| parts[nodes[at].branches[side]])
    }));
    let (labels, by_object) = (labels(cx, x, SpareDots)?, cx.call_base("order", [order.clone()])?);
    Value::record([
        ("merge", merges.with_dim(&[joins.len(), 2])?),
        ("height", joins.iter().map(|&at| nodes[at].height()).collect()),
        ("order", order),
        ("labels", cx.call_base("[", [labels, by_object])?),
        ("call", matched_call(cx, "as.hclust.dendrogram", &BUILTIN_HCLUST_OF[0])),
        ("method", Str::NA.into()),
        ("dist.method", Str::NA.into()),
    ])
    .with_class(&["hclust"])
}

/// The heights at which the leaves are first joined, as distances, in the order of the leaves.
#[builtin("cophenetic.dendrogram(x)")]
fn cophenetic(cx: &mut Context, x: Value) -> Result<Value> {
    let (nodes, mut number) = (Node::all(&x)?, order(cx, x)?.len() + 1);
    let renumbered = rebuilt(&nodes, |at, branches| {
        if !branches.is_empty() {
            return nodes[at].with(branches);
        }
        number = number.saturating_sub(1);
        Value::count(number).with_attributes(nodes[at].value.attributes().into_owned())
    })?;
    let tree = hclust_of(cx, renumbered, SpareDots)?;
    cx.call_base("cophenetic", [tree])
}

/// Whether a node of a dendrogram has no branches.
#[builtin("is.leaf(object)")]
fn is_leaf(object: Value) -> Result<bool> {
    Ok(is_a_leaf(&object))
}

/// A branch, which is a dendrogram too.
#[builtin("`[[.dendrogram`(x, ..., drop = TRUE)")]
fn branch(cx: &mut Context, x: Value, mut subscripts: Dots, _drop: Unsupported) -> Result<Value> {
    let class = x.attribute(CLASS);
    subscripts.insert(0, x.into());
    let branch = cx.call_base(".subset2", subscripts.0)?;
    if branch.is_null() { Ok(branch) } else { branch.with_attribute(CLASS, class) }
}

/// What `read` gives of each leaf, from left to right, in one vector.
fn of_leaves(cx: &mut Context, tree: &Value, read: impl Fn(&Value) -> Result<Value>) -> Result<Value> {
    let nodes = Node::all(tree)?;
    let items = nodes.iter().filter(|node| node.branches.is_empty()).map(|leaf| read(&leaf.value));
    cx.call_base("unlist", [Value::list(items.collect::<Result<_>>()?)])
}

/// The numbers of the objects at the leaves, from left to right.
#[builtin("order.dendrogram(x)")]
fn order(cx: &mut Context, x: Value) -> Result<Value> {
    if !x.inherits("dendrogram") {
        bail!("'order.dendrogram' requires a dendrogram");
    }
    of_leaves(cx, &x, |leaf| leaf.clone().with_attributes(Default::default()))
}

/// The labels of the leaves, from left to right.
#[builtin("labels.dendrogram(object, ...)")]
fn labels(cx: &mut Context, object: Value, _: SpareDots) -> Result<Value> {
    of_leaves(cx, &object, |leaf| Ok(leaf.attribute("label").into()))
}

/// The number of leaves.
#[builtin("nobs.dendrogram(object, ...)")]
fn members(object: Value, _: SpareDots) -> Result<Value> {
    Ok(object.attribute("members").into())
}

/// The mirror image.
#[builtin("rev.dendrogram(x)")]
fn reversed(x: Value) -> Result<Value> {
    let nodes = Node::all(&x)?;
    rebuilt(&nodes, |at, branches| rearranged(&nodes[at], branches.into_iter().rev().collect()))
}

/// Puts the branches of each node in the order of their weights. A leaf's is in `wts`, and `agglo.FUN` combines them.
#[builtin("reorder.dendrogram(x, wts, agglo.FUN = sum, ...)")]
fn reorder(cx: &mut Context, x: Value, weights: Value, combine: Option<Function>, _: SpareDots) -> Result<Value> {
    let nodes = Node::all(&x)?;
    rebuilt(&nodes, |at, mut branches| {
        branches.sort_by(|a, b| figure(a, "value", 0.0).total_cmp(&figure(b, "value", 0.0)));
        let below = Value::from_iter(branches.iter().map(|branch| figure(branch, "value", 0.0)));
        let weight = match &combine {
            _ if branches.is_empty() => cx.call_base("[", [weights.clone(), nodes[at].value.element(0)?])?,
            Some(combine) => cx.apply(combine, [below])?,
            None => cx.call_base("sum", [below])?,
        };
        rearranged(&nodes[at], branches)?.with_attribute("value", weight)
    })
}

/// A list of the `upper` part of a dendrogram, above the height `h`, and the branches in the `lower` part.
#[builtin("cut.dendrogram(x, h, ...)")]
fn cut(x: Value, height: f64, _: SpareDots) -> Result<Value> {
    let nodes = Node::down_to(&x, |branch| figure(branch, "height", 0.0) <= height)?;
    let pruned = nodes.iter().skip(1).filter(|node| node.branches.is_empty());
    let lower = pruned.map(|node| node.value.clone().with_class(DENDROGRAM)).collect::<Result<Vec<_>>>()?;
    let mut number = lower.len() + 1;
    let upper = rebuilt(&nodes, |at, branches| {
        let node = &nodes[at];
        let before = ("x.member", Value::from(node.value.attribute("members")));
        if !branches.is_empty() {
            let now = ("members", count(&branches));
            return with_all(node.with(branches)?.with_class(DENDROGRAM)?, [before, now]);
        } else if at == 0 {
            return Ok(node.value.clone());
        }
        number -= 1;
        let stump = Value::from(number as f64).with_attributes(node.value.attributes().filter(|name| name != CLASS))?;
        with_all(
            stump,
            [("leaf", true.into()), before, ("members", 1.into()), ("label", format!("Branch {number}").into())],
        )
    })?;
    Ok(Value::record([("upper", upper), ("lower", Value::list(lower))]))
}

/// A tree whose leaves have numbers that are greater by `shift`.
fn shifted(cx: &mut Context, tree: &Value, shift: &Value) -> Result<Value> {
    let nodes = Node::all(tree)?;
    rebuilt(&nodes, |at, branches| {
        if branches.is_empty() {
            cx.call_base("+", [nodes[at].value.clone(), shift.clone()])
        } else {
            nodes[at].with(branches)
        }
    })
}

/// Joins dendrograms at a `height`, by default a tenth above the highest. With `adjust = "add.max"` the leaves of each
/// are numbered on from those before it, which `"auto"` does if each has a leaf 1.
#[builtin("merge.dendrogram(x, y, ..., height, adjust = c('auto', 'add.max', 'none'))")]
fn merge(
    cx: &mut Context,
    x: Value,
    y: Value,
    others: Dots,
    height: Option<f64>,
    adjust: Option<Value>,
) -> Result<Value> {
    let mut trees = Vec::from_iter([x, y].into_iter().chain(others.values().cloned()));
    let numbers = trees.iter().map(|tree| order(cx, tree.clone())).collect::<Result<Vec<_>>>()?;
    let has_first = |numbers: &Value| numbers.cast::<i32>(&mut Quietly).is_ok_and(|numbers| numbers.contains(&1));
    let adjust = choice(adjust, &["auto", "add.max", "none"])?;
    if adjust == "add.max" || (adjust == "auto" && numbers.iter().all(has_first)) {
        for at in 1..trees.len() {
            let last = order(cx, trees[at - 1].clone()).and_then(|numbers| cx.call_base("max", [numbers]))?;
            trees[at] = shifted(cx, &trees[at], &last)?;
        }
    }
    let highest = trees.iter().map(|tree| figure(tree, "height", 0.0)).fold(0.0, f64::max);
    let height = height.unwrap_or(1.1 * highest);
    if height < highest {
        bail!("'height' must be at least {highest}, the maximal height of its components");
    }
    let branches = trees.into_iter().map(|tree| tree.with_attribute(CLASS, Value::NULL)).collect::<Result<Vec<_>>>()?;
    let (members, middle) = (count(&branches), midpoint(&branches[..2]));
    let joined = with_all(Value::list(branches), [("members", members), ("height", height.into())])?;
    joined.with_class(DENDROGRAM)?.with_attribute("midpoint", middle)
}

/// A dendrogram with `FUN` applied to each node, from the top down. The branches are always those of `X`.
#[builtin("dendrapply(X, FUN, ...)")]
fn dendrapply(cx: &mut Context, x: Value, function: Function, dots: LazyDots) -> Result<Value> {
    if !x.inherits("dendrogram") {
        bail!("'X' is not a dendrogram");
    }
    let (nodes, mut results) = (Node::all(&x)?, Vec::new());
    for node in &nodes {
        let node = node.value.clone().with_class(DENDROGRAM)?;
        results.push(cx.apply(&function, std::iter::once(node.into()).chain(dots.iter().cloned()))?);
    }
    for (at, node) in nodes.iter().enumerate().rev().filter(|(_, node)| !node.branches.is_empty()) {
        let branches = Value::list(node.branches.iter().map(|&branch| std::mem::take(&mut results[branch])).collect());
        let keeps_attributes = results[at].as_list().is_some() && results[at].len() == branches.len();
        results[at] =
            if keeps_attributes { branches.with_attributes(results[at].attributes().into_owned())? } else { branches };
    }
    Ok(results.swap_remove(0))
}
