//! Agglomerative clustering: building the tree, and cutting it.

use crate::format::{deparse_line, text};
use crate::library::base::arrays::{Axis, array};
use crate::library::choice::choose;
use crate::library::prelude::*;
use crate::library::stats::results::{field, matched_call};
use crate::value::filled;

builtins![hclust, print_hclust, cutree, cophenetic];

/// The formula of Lance and Williams: the distance to the union of two clusters from a third, given its distances to
/// them and theirs to each other, and the three sizes.
type Linkage = fn([f64; 3], [f64; 3]) -> f64;

const WARD: Linkage = |[a, b, between], [i, j, k]| ((i + k) * a + (j + k) * b - k * between) / (i + j + k);

const LINKAGES: [(&str, Linkage); 8] = [
    ("ward.D", WARD),
    ("ward.D2", WARD),
    ("single", |[a, b, _], _| a.min(b)),
    ("complete", |[a, b, _], _| a.max(b)),
    ("average", |[a, b, _], [i, j, _]| (i * a + j * b) / (i + j)),
    ("mcquitty", |[a, b, _], _| (a + b) / 2.0),
    ("median", |[a, b, between], _| (a + b - between / 2.0) / 2.0),
    ("centroid", |[a, b, between], [i, j, _]| (i * a + j * b - i * j * between / (i + j)) / (i + j)),
];

/// Where a `dist` of `count` objects holds the pair `first < second`.
#[inline]
fn place(count: usize, first: usize, second: usize) -> usize {
    first * (2 * count - first - 1) / 2 + second - first - 1
}

/// Joins the closest two clusters again and again, and of equally close pairs the first. A cluster stands at the
/// place of its first object, and remembers its nearest neighbour among the later ones.
fn agglomerate(
    cx: &mut Context,
    mut distances: Vec<f64>,
    mut sizes: Vec<f64>,
    linkage: Linkage,
) -> Result<(Vec<[i32; 2]>, Vec<f64>)> {
    let count = sizes.len();
    let (mut open, mut names) = (Vec::from_iter(0..count), Vec::from_iter((1..=count as i32).map(|object| -object)));
    let search = |distances: &[f64], open: &[usize], at: usize| {
        let later = open[open.partition_point(|&other| other <= at)..]
            .iter()
            .map(|&other| (distances[place(count, at, other)], other));
        later.reduce(|best, next| if next.0 < best.0 { next } else { best }).unwrap_or((f64::INFINITY, at))
    };
    let mut neighbours: Vec<(f64, usize)> = (0..count).map(|at| search(&distances, &open, at)).collect();
    let (mut merges, mut heights) = (Vec::new(), Vec::new());
    for step in 1..count as i32 {
        cx.poll()?;
        let first = open
            .iter()
            .copied()
            .reduce(|best, at| if neighbours[at].0 < neighbours[best].0 { at } else { best })
            .unwrap_or(0);
        let (height, second) = neighbours[first];
        let (a, b) = (std::mem::replace(&mut names[first], step), names[second]);
        merges.push(if a < 0 && b < 0 { [a, b] } else { [a.min(b), a.max(b)] });
        heights.push(height);
        open.retain(|&at| at != second);
        for &other in open.iter().filter(|&&other| other != first) {
            let [kept, lost] = [first, second].map(|at| place(count, at.min(other), at.max(other)));
            distances[kept] =
                linkage([distances[kept], distances[lost], height], [sizes[first], sizes[second], sizes[other]]);
            if other < first && distances[kept] < neighbours[other].0 {
                neighbours[other] = (distances[kept], first);
            }
        }
        sizes[first] += sizes[second];
        for &at in &open {
            if at == first || neighbours[at].1 == first || neighbours[at].1 == second {
                neighbours[at] = search(&distances, &open, at);
            }
        }
    }
    Ok((merges, heights))
}

/// The merges of a tree. An object is its negated number, and a cluster the step that made it.
pub struct Tree(pub Vec<[i32; 2]>);

impl Tree {
    pub fn read(cx: &mut Context, tree: &Value) -> Result<Tree> {
        let merge = field(tree, "merge")?;
        let (steps, cells) = (merge.len() / 2, merge.cast::<i32>(cx)?);
        let merges: Vec<[i32; 2]> = (0..steps).map(|step| [cells[step], cells[steps + step]]).collect();
        let mut seen = rustc_hash::FxHashSet::default();
        let mut is_sound =
            |step: i32, part: i32| part != 0 && (-(steps as i32) - 1..step).contains(&part) && seen.insert(part);
        if steps == 0 || !(1..).zip(&merges).all(|(step, parts)| parts.iter().all(|&part| is_sound(step, part))) {
            bail!("invalid 'tree' ('merge' component)");
        }
        Ok(Tree(merges))
    }

    fn objects(&self) -> usize {
        self.0.len() + 1
    }

    /// The objects under `part`, counted from zero, from left to right.
    fn leaves(&self, part: i32) -> Vec<usize> {
        let (mut leaves, mut pending) = (Vec::new(), vec![part]);
        while let Some(part) = pending.pop() {
            match part {
                ..0 => leaves.push((-part - 1) as usize),
                step => pending.extend(self.0[step as usize - 1].iter().rev()),
            }
        }
        leaves
    }

    /// The group of each object when `groups` are left, numbered by first appearance.
    fn cut(&self, groups: usize) -> Vec<i32> {
        let count = self.objects();
        // Objects come first and steps after them. Each stands for itself until a later step claims it.
        let node = |part: i32| if part < 0 { (-part - 1) as usize } else { count + part as usize - 1 };
        let mut roots = Vec::from_iter(0..2 * count);
        for (step, parts) in self.0[..count - groups].iter().enumerate().rev() {
            parts.iter().for_each(|&part| roots[node(part)] = roots[count + step]);
        }
        let (mut numbers, mut used) = (vec![0; 2 * count], 0);
        let number = |&root: &usize| {
            if numbers[root] == 0 {
                used += 1;
                numbers[root] = used;
            }
            numbers[root]
        };
        roots[..count].iter().map(number).collect()
    }
}

/// Builds a tree of clusters from the distances `d`. `method` is `"complete"`, `"single"`, `"average"`, `"ward.D"`,
/// `"ward.D2"`, `"mcquitty"`, `"median"` or `"centroid"`, and `members` the sizes of the objects.
///
/// ```r
/// cutree(hclust(dist(c(1, 2, 10, 11, 30))), k = 3)
/// #> [1] 1 1 2 2 3
/// ```
#[builtin("hclust(d, method = 'complete', members = NULL)")]
fn hclust(cx: &mut Context, d: Value, mut method: Value, members: Option<Value>) -> Result<Value> {
    if method.as_string().is_some_and(|method| method == "ward") {
        cx.message("The \"ward\" method has been renamed to \"ward.D\"; note new \"ward.D2\"\n")?;
        method = "ward.D".into();
    }
    let Ok((name, linkage)) = choose(&method, &LINKAGES.map(|entry| (entry.0, entry))) else {
        bail!("invalid clustering method {}", method.first::<Str>()?)
    };
    let count = Value::from(d.attribute("Size")).first::<i32>()?.max(0) as usize;
    if d.attribute("Size").is_none() || d.len() != count * count.saturating_sub(1) / 2 {
        bail!("'d' must be distances, as dist() gives them");
    } else if count < 2 {
        bail!("must have n >= 2 objects to cluster");
    }
    let sizes = members.map_or_else(|| filled(1.0, count), |members| Ok(members.cast(cx)?.into_owned()))?;
    let (mut distances, is_squared) = (d.cast::<f64>(cx)?.into_owned(), name == "ward.D2");
    if sizes.len() != count {
        bail!("invalid length of members");
    } else if !distances.iter().chain(&sizes).all(|x| x.is_finite()) {
        bail!("hclust() needs distances without NA, NaN or Inf");
    } else if is_squared {
        distances.iter_mut().for_each(|distance| *distance *= *distance);
    }
    let (merges, heights) = agglomerate(cx, distances, sizes, linkage)?;
    let tree = Tree(merges);
    let by_columns: Value = (0..2).flat_map(|side| tree.0.iter().map(move |parts| parts[side])).collect();
    Value::record([
        ("merge", by_columns.with_dim(&[count - 1, 2])?),
        ("height", heights.into_iter().map(|height| if is_squared { height.sqrt() } else { height }).collect()),
        ("order", tree.leaves(count as i32 - 1).into_iter().map(|object| object as i32 + 1).collect()),
        ("labels", d.attribute("Labels").into()),
        ("method", name.into()),
        ("call", matched_call(cx, "hclust", &BUILTIN_HCLUST[0])),
        ("dist.method", d.attribute("method").into()),
    ])
    .with_class(&["hclust"])
}

/// Shows how a tree was made, and its size.
#[builtin("print.hclust(x, ...)", invisible)]
fn print_hclust(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    let mut out = format!("\nCall:\n{}\n\n", deparse_line(&field(&x, "call")?)?);
    for (title, name) in [("Cluster method   ", "method"), ("Distance         ", "dist.method")] {
        if let Some(texts) = field(&x, name)?.as_strings() {
            out += &format!("{title}: {} \n", text::join(texts, " "));
        }
    }
    cx.output(&format!("{out}Number of objects: {} \n\n", field(&x, "height")?.len() + 1)).map(|()| x)
}

/// The group of each object when a tree is cut into `k` groups, or at the height `h`. Several cuts give a matrix.
#[builtin("cutree(tree, k = NULL, h = NULL)")]
fn cutree(cx: &mut Context, tree: Value, k: Option<Value>, h: Option<Value>) -> Result<Value> {
    let (merges, heights, labels) = (Tree::read(cx, &tree)?, field(&tree, "height")?, field(&tree, "labels")?);
    let (count, heights) = (merges.objects(), heights.cast::<f64>(cx)?);
    let (groups, cuts): (Vec<usize>, _) = match (k, h) {
        (Some(k), _) => (k.cast::<f64>(cx)?.iter().map(|&k| k as usize).collect(), k),
        (None, None) => bail!("either 'k' or 'h' must be specified"),
        _ if !heights.is_sorted() => bail!("the 'height' component of 'tree' is not sorted (increasingly)"),
        (None, Some(h)) => {
            let left = |&h: &f64| count.saturating_sub(heights.partition_point(|&height| height <= h));
            (h.cast::<f64>(cx)?.iter().map(left).collect(), h)
        }
    };
    if !groups.iter().all(|groups| (1..=count).contains(groups)) {
        bail!("elements of 'k' must be between 1 and {count}");
    }
    let mut codes = allocate(groups.len().saturating_mul(count))?;
    groups.iter().for_each(|&groups| codes.extend(merges.cut(groups)));
    let labels = Some(labels.cast::<Str>(cx)?).filter(|labels| labels.len() == count);
    match groups.len() {
        1 => Ok(Value::from(codes).with_names(labels.as_deref())),
        len => array(codes, &[Axis::labelled(count, labels.as_deref()), Axis::labelled(len, Some(&cuts.cast(cx)?))]),
    }
}

/// The heights at which the objects of a tree are first joined, as distances.
#[builtin("cophenetic(x)", generic)]
fn cophenetic(cx: &mut Context, x: Value) -> Result<Value> {
    let x = cx.call_base("as.hclust", [x])?;
    let (tree, heights) = (Tree::read(cx, &x)?, field(&x, "height")?);
    let count = tree.objects();
    let mut distances = filled(0.0, count * (count - 1) / 2)?;
    for (parts, &height) in tree.0.iter().zip(&*heights.cast::<f64>(cx)?) {
        cx.poll()?;
        let [left, right] = parts.map(|part| tree.leaves(part));
        left.iter().for_each(|&a| right.iter().for_each(|&b| distances[place(count, a.min(b), a.max(b))] = height));
    }
    let attributes = [
        ("Labels", field(&x, "labels")?),
        ("Size", Value::count(count)),
        ("Diag", false.into()),
        ("Upper", false.into()),
    ];
    attributes
        .into_iter()
        .try_fold(Value::from(distances), |x, (name, value)| x.with_attribute(name, value))?
        .with_class(&["dist"])
}
