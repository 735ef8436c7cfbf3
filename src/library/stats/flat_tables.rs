//! Tables of many factors, laid out in two dimensions.

use crate::format::text::{self, Justify};
use crate::library::prelude::*;
use crate::value::{Attributes, DIMNAMES, index};

/// The dimensions, from 1, that `chosen` gives by number or by name.
fn dimensions(cx: &mut Context, chosen: &Value, levels: &Value, name: &str) -> Result<Vec<i32>> {
    let all = Value::range(1, 1, levels.len()).with_names(levels.names());
    let found = index::subset(&all, std::slice::from_ref(chosen), true)?.cast::<i32>(cx)?.into_owned();
    if found.contains(&NA_INTEGER) {
        bail!("incorrect specification for '{name}'");
    }
    Ok(found)
}

/// A table, or the table of some factors, as a matrix. By default the last factor makes the columns.
///
/// A formula and a table or data frame will do too: the left of `a ~ b + c` makes the columns, and its right the rows.
#[builtin("ftable(..., row.vars = NULL, col.vars = NULL)")]
fn ftable(cx: &mut Context, mut dots: LazyDots, mut down: Option<Value>, mut across: Option<Value>) -> Result<Value> {
    let mut first = dots.values().next().map(|first| Lazy(first.clone()).force(cx)).transpose()?.unwrap_or_default();
    if let (Some([left, right]), [_, data]) = (first.as_call().map(|call| &call.arguments[..]), &dots[..]) {
        let mut variables = |side: &Argument| {
            let names = cx.call_base("all.vars", [side.value.clone()]);
            names.map(|names| Some(names).filter(|names| names.as_string().is_none_or(|name| name != ".")))
        };
        (across, down) = (variables(left)?, variables(right)?);
        first = cx.force(data.value.clone())?;
        if let (Some(down), Some(across), true) = (&down, &across, first.inherits("data.frame")) {
            let used = cx.call_base("c", [down.clone(), across.clone()])?;
            first = cx.call_base("[", [first, used])?;
        }
        dots.0 = [first.clone().into()].into_iter().collect();
    }
    let table = if first.dim().is_some() && dots.len() == 1 { first } else { cx.call_base("table", dots.0)? };
    let table = cx.call_base("as.table", [table])?;
    let levels = table.attribute(DIMNAMES).unwrap_or_default();
    let others = |taken: &[i32]| Vec::from_iter((1..=levels.len() as i32).filter(|at| !taken.contains(at)));
    let down = down.map(|down| dimensions(cx, &down, &levels, "row.vars")).transpose()?;
    let across = match (across, &down) {
        (Some(across), _) => dimensions(cx, &across, &levels, "col.vars")?,
        (None, Some(down)) => others(down),
        (None, None) => vec![levels.len() as i32],
    };
    let down = down.unwrap_or_else(|| others(&across));
    let order: Value = down.iter().rev().chain(across.iter().rev()).copied().collect();
    let arrange = if order.len() == levels.len() { "aperm" } else { "marginSums" };
    let counts = cx.call_base(arrange, [table, order])?.with_attributes(Attributes::default())?;
    let (down, across) =
        (index::subset(&levels, &[down.into()], true)?, index::subset(&levels, &[across.into()], true)?);
    let extents = [&down, &across].map(|side| side.as_list().unwrap_or_default().iter().map(Value::len).product());
    counts
        .with_dim(&extents)?
        .with_class(&["ftable"])?
        .with_attribute("row.vars", down)?
        .with_attribute("col.vars", across)
}

/// The table that a flat table lays out.
#[builtin("as.table.ftable(x, ...)")]
fn as_table(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    let sides = ["row.vars", "col.vars"].map(|name| Value::from(x.attribute(name)));
    let (split, levels) = (sides[0].len() as i32, cx.call_base("c", sides)?);
    // On each side the last factor changes fastest. Reversing them undoes itself.
    let order: Value = (1..=split).rev().chain((split + 1..=levels.len() as i32).rev()).collect();
    let stored = index::subset(&levels, std::slice::from_ref(&order), true)?;
    let extents = Vec::from_iter(stored.as_list().unwrap_or_default().iter().map(Value::len));
    let cells = x.with_attributes(Attributes::default())?.with_dim(&extents)?.with_attribute(DIMNAMES, stored)?;
    cx.call_base("aperm", [cells, order])?.with_class(&["table"])
}

/// For each factor of one side, its name and `count` labels: a level where it starts, and blanks while it lasts.
fn headings(side: &Value, count: usize) -> Result<Vec<(Str, Vec<Str>)>> {
    let (mut headings, mut span) = (Vec::new(), count);
    for (at, levels) in side.as_list().unwrap_or_default().iter().enumerate() {
        let levels = levels.cast::<Str>(&mut Quietly)?;
        span = (span / levels.len().max(1)).max(1);
        let level = |at: usize| levels.get(at / span % levels.len().max(1)).filter(|_| at.is_multiple_of(span));
        let name = side.names().map_or(Str::EMPTY, |names| names[at].clone());
        headings.push((name, (0..count).map(|at| level(at).cloned().unwrap_or(Str::EMPTY)).collect()));
    }
    Ok(headings)
}

/// Shows a flat table under and beside the levels of its factors.
#[builtin("print.ftable(x, digits = getOption('digits'), ...)", invisible)]
fn print_ftable(cx: &mut Context, x: Value, digits: Option<Value>, _: NoDots) -> Result<Value> {
    let Some((rows, columns)) = x.matrix_dim() else { bail!("'x' must be an \"ftable\" object") };
    let side = |name, count| headings(&x.attribute(name).unwrap_or_default(), count);
    let (down, across) = (side("row.vars", rows)?, side("col.vars", columns)?);
    let counts = x.clone().with_attributes(Attributes::default())?;
    let digits = digits.map(|digits| Argument::named("digits", digits));
    let cells = cx.call_base("format", std::iter::once(counts.into()).chain(digits))?;
    let cells = cells.cast::<Str>(cx)?;

    let mut lines = vec![String::new(); across.len() + 1 + rows];
    let mut add_column = |justify: Justify, above: Vec<Str>, title: Str, below: &[Str]| {
        let entries = || above.iter().chain([&title]).chain(below);
        let width = entries().map(|entry| text::width(entry)).max().unwrap_or(0);
        for (line, entry) in lines.iter_mut().zip(entries()) {
            line.push(' ');
            justify.write(line, entry, width);
        }
    };
    for (name, labels) in down {
        add_column(Justify::Left, vec![Str::EMPTY; across.len()], name, &labels);
    }
    add_column(
        Justify::Left,
        across.iter().map(|(name, _)| name.clone()).collect(),
        Str::EMPTY,
        &vec![Str::EMPTY; rows],
    );
    for column in 0..columns {
        let labels = across.iter().map(|(_, labels)| labels[column].clone()).collect();
        add_column(Justify::Right, labels, Str::EMPTY, &cells[column * rows..][..rows]);
    }
    lines.iter().try_for_each(|line| cx.output(&format!("{}\n", &line[1..]))).map(|()| x)
}

builtins![ftable, as_table, print_ftable];
