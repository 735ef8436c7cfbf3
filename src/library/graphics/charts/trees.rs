//! Dendrograms.

use crate::format::deparse_line;
use crate::library::graphics::drawing::axes::Axis;
use crate::library::graphics::prelude::*;

/// Draws a hierarchical clustering. Leaves `hang` below their joins by a share of the height, or from 0 if negative.
#[builtin("plot.hclust(x, labels = NULL, hang = 0.1, ...)", invisible)]
fn plot_hclust(cx: &mut Context, x: Value, labels: Option<Value>, hang: f64, options: Options) -> Result<Value> {
    let [merges, heights, order] =
        ["merge", "height", "order"].map(|name| field(&x, name).and_then(|part| numbers(cx, &part)));
    let (merges, heights, order) = (merges?, heights?, order?);
    let (count, invalid) = (order.len(), || Error::new("invalid dendrogram input"));
    if count != heights.len() + 1 || merges.len() != 2 * heights.len() {
        return Err(invalid());
    }
    let labels = match labels.or(Some(field(&x, "labels")?)).filter(|labels| !labels.is_null()) {
        Some(labels) if labels.type_of() == Type::Logical => Vec::new(),
        labels => Label::read(cx, &labels.unwrap_or(Value::range(1, 1, count)))?,
    };
    let mut places = vec![0.0; count];
    for (place, &leaf) in order.iter().enumerate() {
        *places.get_mut((leaf as usize).wrapping_sub(1)).ok_or_else(invalid)? = place as f64 + 1.0;
    }
    let call = field(&x, "call")?;
    let data =
        call.as_call().and_then(|call| call.arguments.first()).map(|data| deparse_line(&data.value)).transpose()?;
    let method = Str::from(format!("hclust (*, \"{}\")", field(&x, "method")?.first::<Str>()?));
    let options = options
        .unless_given("main", "Cluster Dendrogram")
        .or("xlab", data.map(Str::from))
        .or("sub", method)
        .or("ylab", "Height");
    let mut canvas = Canvas::open(cx, options)?;
    canvas.advance(cx)?;
    let lettering = Lettering { degrees: 90.0, adjust: [1.0, 0.5], ..canvas.letterings()?.at(0) };
    let longest = labels.iter().map(|label| lettering.set(label).size[0] + 3.0).fold(0.0, f64::max);
    let [lowest, highest] = extent(&heights);
    let foot = |join: f64| if hang < 0.0 { 0.0 } else { join - hang * (highest - lowest) };
    let label_share = (longest / canvas.view.plot.size()[1]).min(0.5);
    canvas.window(cx, [[1.0, count as f64], [highest - (highest - foot(lowest)) / (1.0 - label_share), highest]])?;
    let (pen, mut joins) = (canvas.pens("col", canvas.par.col)?.at(0), Vec::<Point>::new());
    for (step, &height) in heights.iter().enumerate() {
        let ends = [step, step + heights.len()].map(|at| {
            let number = (merges[at].abs() as usize).wrapping_sub(1);
            if merges[at] > 0.0 {
                return joins.get(number).copied();
            }
            let leaf = [*places.get(number)?, foot(height)];
            let [x, y] = canvas.view.place(leaf);
            labels.get(number).inspect(|label| lettering.draw(&mut canvas.margins(), [x, y - 3.0], label));
            Some(leaf)
        });
        let [Some(left), Some(right)] = ends else { return Err(invalid()) };
        canvas.line([left, [left[0], height], [right[0], height], right], pen);
        joins.push([f64::midpoint(left[0], right[0]), height]);
    }
    let ticks = canvas.tick_values(1)?.into_iter().filter(|&tick| tick >= lowest.min(0.0)).collect();
    canvas.finish(cx, [Axis { at: Some(ticks), ..Axis::new(&canvas, Side::Left) }], false).map(|()| Value::NULL)
}

/// Draws a box around each of `k` clusters, or those below the height `h`, and gives their members.
#[builtin("rect.hclust(tree, k = NULL, h = NULL, border = 2)", invisible)]
fn rect_hclust(cx: &mut Context, tree: Value, k: Option<usize>, h: Option<f64>, border: Value) -> Result<Value> {
    let (heights, order) = (numbers(cx, &field(&tree, "height")?)?, field(&tree, "order")?);
    let Some(count) = k.xor(h.map(|h| 1 + heights.iter().filter(|&&height| height > h).count())) else {
        bail!("specify exactly one of 'k' and 'h'");
    };
    if !(2..=heights.len()).contains(&count) {
        bail!("k must be between 2 and {}", heights.len());
    }
    let clusters = cx.call_base("cutree", [tree, Value::count(count)])?;
    let in_order =
        crate::library::base::generic::select(cx, &clusters, order).and_then(|clusters| numbers(cx, &clusters))?;
    let canvas = Canvas::existing(cx, Options::default().with("border", border))?;
    let (shading, top) = (
        canvas.shading(Colour::NONE)?,
        f64::midpoint(heights[heights.len() - count], heights[heights.len() - count + 1]),
    );
    let (mut left, mut members) = (0.0, Vec::new());
    for (at, run) in in_order.chunk_by(f64::eq).enumerate() {
        let right = left + run.len() as f64;
        shading.rectangle(
            at,
            [[left + 0.66, canvas.view.scales[1].value(0.0)], [right + 0.33, top]]
                .map(|corner| canvas.view.place(corner)),
        );
        let is_member = cx.call_base("==", [clusters.clone(), run[0].into()])?;
        members.push(cx.call_base("which", [is_member])?);
        left = right;
    }
    Ok(Value::list(members))
}

builtins![plot_hclust, rect_hclust];
