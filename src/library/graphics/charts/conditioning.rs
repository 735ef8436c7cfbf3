//! Conditioning plots (Cleveland, 1993): a scatter plot for each level or range of one or two other variables.

use super::pairs::in_panels;
use crate::library::base::generic::select;
use crate::library::graphics::drawing::axes::{Axis, numerals};
use crate::library::graphics::engine::label::Margin;
use crate::library::graphics::engine::layout::Figures;
use crate::library::graphics::prelude::*;
use crate::library::stats::models::formula::to_formula;

builtins![coplot, intervals];

/// Ranges that hold about as many of `x` each, of which the share `overlap` is in the next too.
#[builtin("co.intervals(x, number = 6, overlap = 0.5)")]
fn intervals(cx: &mut Context, x: Value, count: usize, overlap: f64) -> Result<Value> {
    let sorted = cx.call_base("sort", [x]).and_then(|sorted| numbers(cx, &sorted))?;
    if sorted.is_empty() || !(1..=1000).contains(&count) || !(..1.0).contains(&overlap) {
        bail!("'x' must have values, 'number' be from 1 to 1000, and 'overlap' below 1");
    }
    let size = sorted.len() as f64 / (count as f64 * (1.0 - overlap) + overlap);
    let at = |ordinal: f64| sorted[(ordinal.round_ties_even() as usize).clamp(1, sorted.len()) - 1];
    let mut ranges = Vec::from_iter(
        (0..count).map(|step| step as f64 * (1.0 - overlap) * size).map(|start| [at(start + 1.0), at(start + size)]),
    );
    ranges.dedup();
    let gaps = Vec::from_iter(sorted.windows(2).map(|pair| pair[1] - pair[0]).filter(|&gap| gap > 0.0));
    let margin = if gaps.is_empty() { 0.0 } else { extent(&gaps)[0] / 2.0 };
    Value::from_iter(ranges.iter().map(|own| own[0] - margin).chain(ranges.iter().map(|own| own[1] + margin)))
        .with_dim(&[ranges.len(), 2])
}

/// One level or range of a variable: its name, and which observations it has.
type Slice = (Str, Vec<bool>);

fn slices(cx: &mut Context, x: Value, given: Option<Value>, count: f64, overlap: f64) -> Result<Vec<Slice>> {
    let x = if x.as_strings().is_some() { cx.call_base("factor", [x])? } else { x };
    let values = numbers(cx, &x)?;
    let slice =
        |name: Str, [low, high]: [f64; 2]| (name, values.iter().map(|value| (low..=high).contains(value)).collect());
    if let Some(levels) = x.attribute("levels") {
        let (levels, wanted) = (levels.cast::<Str>(cx)?, given.as_ref().and_then(Value::as_strings));
        let shown = levels.iter().zip(1..).filter(|(level, _)| wanted.is_none_or(|wanted| wanted.contains(level)));
        return Ok(shown.map(|(level, code)| slice(level.clone(), [f64::from(code); 2])).collect());
    }
    let limits = given.map_or_else(|| intervals(cx, x.clone(), count as usize, overlap), Ok)?;
    let (rows, limits) = (crate::library::height(&limits), numbers(cx, &limits)?);
    let range = |row: usize| [limits[row], limits[limits.len() - rows + row]];
    let name =
        |row: usize| Vec::from_iter(numerals(&range(row), cx.notation()).iter().map(Str::to_string)).join(" to ");
    Ok((0..rows.min(limits.len())).map(|row| slice(name(row).into(), range(row))).collect())
}

/// Plots `y ~ x | a` or `y ~ x | a * b` in a panel for each level, or each of `number` ranges, of `a` and `b`. The
/// panels run from the bottom left, and with `show.given` each is headed by its level or range.
#[builtin(
    "coplot(formula, data = NULL, given.values, panel = points, rows, columns, show.given = TRUE, ..., subscripts = FALSE, number = 6, overlap = 0.5)",
    invisible
)]
fn coplot(
    cx: &mut Context,
    formula: Value,
    data: Value,
    given: Option<Value>,
    panel: Option<Function>,
    rows: Option<usize>,
    columns: Option<usize>,
    is_headed: bool,
    mut options: Options,
    has_subscripts: bool,
    counts: Value,
    overlaps: Value,
) -> Result<Value> {
    let formula = to_formula(cx, &formula, cx.env)?;
    let operands = |code: &Value, names: &[&str]| {
        Some(Vec::from_iter(
            code.as_call().filter(|call| names.iter().any(|name| call.is_call_to(name)))?.parts().skip(1).cloned(),
        ))
    };
    let (Some(y), Some([x, conditions])) =
        (formula.left, operands(&formula.right, &["|"]).and_then(|own| <[Value; 2]>::try_from(own).ok()))
    else {
        bail!("invalid conditioning formula")
    };
    let (mut names, mut variables) = (Vec::<Str>::new(), Vec::new());
    for code in [x, y].into_iter().chain(operands(&conditions, &["*", "+"]).unwrap_or(vec![conditions.clone()])) {
        names.push(crate::format::deparse_line(&code)?.into());
        variables.push(cx.call_base("eval", [code, data.clone(), formula.env.clone().into()])?);
    }
    if variables.len() < 3 || variables.iter().any(|own| own.len() != variables[0].len()) {
        bail!("incompatible variable lengths");
    }
    let (counts, overlaps, mut sets) =
        (Cycle::new(numbers(cx, &counts)?, 6.0), Cycle::new(numbers(cx, &overlaps)?, 0.5), Vec::new());
    for (at, variable) in variables[2..].iter().enumerate() {
        let own = given
            .as_ref()
            .and_then(|all| all.as_list().map_or((at == 0).then(|| all.clone()), |each| each.get(at).cloned()));
        sets.push(slices(cx, variable.clone(), own, counts[at], overlaps[at])?);
    }
    let count = sets.iter().map(Vec::len).product::<usize>();
    let wide = match (&sets[..], columns, rows) {
        ([across, _], ..) => across.len(),
        (_, Some(columns), _) => columns,
        (_, _, Some(rows)) => count.div_ceil(rows.max(1)),
        _ => (count as f64).sqrt().ceil() as usize,
    };
    let (wide, points) = (wide.max(1), Coordinates::read(cx, &variables[0], Some(&variables[1]))?);
    let (high, panel) =
        (count.div_ceil(wide), panel.map_or_else(|| cx.base.binding(&"points".into()).into(), |panel| panel.0));
    let title = Str::from(format!("Given : {}", crate::format::text::join(&names[2..], " * ")));
    let mut moved =
        |names: &[&str]| names.iter().fold(Options::default(), |own, name| own.with(name, options.take(name)));
    let (frame, titles) = (moved(&["xlim", "ylim"]), moved(&["main", "xlab", "ylab"]));
    let titles = titles.or("main", title).or("xlab", names[0].clone()).or("ylab", names[1].clone());
    in_panels(cx, Figures::even([high, wide], false)?, [0.3, 0.3, 1.3, 0.3], [4.5, 4.5, 4.0, 2.0], |cx| {
        for at in (0..high * wide).map(|figure| (high - 1 - figure / wide) * wide + figure % wide) {
            let canvas = Canvas::chart(cx, frame.clone(), false, points.extents())?;
            if at >= count {
                continue;
            }
            let own =
                Vec::from_iter(sets.iter().zip([at % sets[0].len(), at / sets[0].len()]).map(|(set, at)| &set[at]));
            let kept = Value::from_iter(
                (0..variables[0].len()).map(|row| Logical::from(own.iter().all(|slice| slice.1[row]))),
            );
            let mut arguments = Vec::from_iter(points.values.clone().map(|all| Argument::from(Value::from(all))));
            arguments.extend(options.clone().or("col", 1).or("pch", 1).into_arguments());
            arguments.extend(has_subscripts.then(|| Argument::named("subscripts", Value::range(1, 1, kept.len()))));
            for argument in arguments.iter_mut().filter(|argument| argument.value.len() == kept.len()) {
                argument.value = select(cx, &argument.value, kept.clone())?;
            }
            if !arguments[0].value.is_empty() {
                cx.apply(&panel, arguments)?;
            }
            let sides = [(at < wide, Side::Bottom), (at % wide == 0, Side::Left)].into_iter().filter(|side| side.0);
            canvas.finish(cx, sides.map(|(_, side)| Axis::new(&canvas, side)), true)?;
            let heading = Vec::from_iter(own.iter().filter(|_| is_headed).map(|slice| slice.0.as_str())).join(", ");
            let (middle, lettering) =
                (canvas.view.plot.low[0] + canvas.view.plot.size()[0] / 2.0, canvas.lettering(Role::Axis));
            canvas.write_in(
                Margin::new(Side::Top, 0.0, 0),
                middle,
                &Label::Plain(heading.into()),
                lettering.adjusted([0.5, 0.0]),
            );
        }
        Canvas::existing(cx, titles)?.titles(cx, None, true)
    })
}
