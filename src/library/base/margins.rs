//! The sums of an array within some of its dimensions, and shares of those.

use vecr_kernel::Binary;

use super::arrays::margin_axes;
use super::combine::join;
use super::factor::Coding;
use super::grouped::cells;
use super::sequence::ordinals;
use super::types::holds_numbers;
use crate::eval::FromArgument;
use crate::format::deparse_line;
use crate::library::prelude::*;
use crate::value::index::{Positions, assign_subset, gather, gather_named};
use crate::value::{CLASS, DIM, DIMNAMES, filled};

builtins![margin_sums, proportions, addmargins];

/// The sums of the array `x` over all dimensions but those in `margin`, given by number or name.
#[builtin("marginSums(x, margin = NULL)", alias = "margin.table")]
fn margin_sums(cx: &mut Context, x: Value, margin: Option<Value>) -> Result<Value> {
    let x = if holds_numbers(&x) && x.dim().is_none() { x.clone().with_dim(&[x.len()])? } else { x };
    if x.dim().is_none() {
        bail!("'x' is not an array");
    }
    let Some(margin) = margin.filter(|margin| !margin.is_empty()) else { return cx.call_base("sum", [x]) };
    let kept = axes(&x, &margin)?;
    let sums = match x.type_of() {
        Type::Double => totals(cx, &x, &margin)?.0,
        Type::Logical | Type::Integer => totals(cx, &x, &margin)?.0.coerce(Type::Integer, cx)?,
        _ => cx.call_base("apply", [x.clone(), margin, "sum".into()])?,
    };
    let along = |name: &str| gather_named(&x.attribute(name).into(), &Positions::ordinals(&kept));
    let sums = sums.with_attribute(DIM, along(DIM)?)?.with_attribute(DIMNAMES, along(DIMNAMES)?)?;
    sums.with_attribute(CLASS, x.attribute(CLASS))
}

/// `x` divided by its sum, or by its sums within the dimensions in `margin`.
#[builtin("proportions(x, margin = NULL)", alias = "prop.table")]
fn proportions(cx: &mut Context, x: Value, margin: Option<Value>) -> Result<Operand> {
    let divisors = match margin.filter(|margin| !margin.is_empty()) {
        None if x.inherits("data.frame") => {
            let total = cx.call_base("sum", [x.clone()])?;
            return cx.call_base("/", [x, total]).map(Operand::new);
        }
        None => cx.call_base("sum", [x.clone()])?,
        Some(margin) => {
            refuse_negative(&margin)?;
            totals(cx, &x, &margin).and_then(|(sums, cells)| gather(&sums, &Positions::ordinals(&cells)))?
        }
    };
    cx.operator(Binary::Divide, Operand::new(x), Operand::new(divisors))
}

/// The table `A` with a level added to each dimension in `margin`, which holds `FUN` of the others.
///
/// `FUN` may be a list of a function, or of a list of them, for each margin; their names name the levels. Unless
/// `quiet`, the order of the margins is shown when `FUN` is given for several.
#[builtin("addmargins(A, margin = seq_along(dim(A)), FUN = sum, quiet = FALSE)")]
fn addmargins(
    cx: &mut Context,
    table: Value,
    margin: Option<Value>,
    given: Option<Lazy>,
    quiet: Clause,
) -> Result<Value> {
    let rank = table.dim().map_or(0, <[i32]>::len);
    let margin = margin.unwrap_or_else(|| (1..=rank as i32).collect());
    refuse_negative(&margin)?;
    let extended = axes(&table, &margin)?;
    let mut dimnames = table.attribute(DIMNAMES).unwrap_or_else(|| Value::list(vec![Value::NULL; rank]));
    let functions = match &given {
        Some(given) => labelled_parts(None, given.force(cx)?, given.expression())?,
        None => vec![("Sum".into(), cx.base.binding(&"sum".into()).into(), Value::NULL)],
    };
    if functions.len() != 1 && functions.len() != extended.len() {
        bail!("length of FUN, {},\n does not match the length of the margins, {}", functions.len(), extended.len());
    } else if !quiet.or(given.is_none() || extended.len() <= 1)? {
        cx.output("Margins computed over dimensions\nin the following order:\n")?;
        for (number, &axis) in (1..).zip(&extended) {
            cx.output(&format!("{number}: {}\n", dimnames.names().map_or("", |names| &names[axis as usize - 1])))?;
        }
    }
    let mut dim: Vec<usize> = table.dim().unwrap_or_default().iter().map(|&extent| extent as usize).collect();
    let mut cells = table.coerce_bare(table.type_of().max(Type::Double), cx)?;
    for (axis, (name, function, code)) in
        extended.into_iter().map(|axis| axis as usize - 1).zip(functions.iter().cycle())
    {
        let functions = labelled_parts(Some(name), function.clone(), code)?;
        let (stride, blocks) = (dim[..axis].iter().product::<usize>(), dim[axis + 1..].iter().product::<usize>());
        let starts = || (0..blocks).map(|block| block * stride * dim[axis]);
        let mut margins = Vec::new();
        for (_, function, _) in &functions {
            let function = Function::from_value(cx, function.clone(), "FUN")?;
            let figure =
                |start| cx.apply(&function, [gather(&cells, &Positions::stride(start, stride as isize, dim[axis]))?]);
            let figures = starts().flat_map(|start| start..start + stride).map(figure).collect::<Result<Vec<_>>>()?;
            // Should a line give several values, the assignment warns.
            let mut margin = Value::from(filled(NA_REAL, figures.len())?);
            assign_subset(&mut margin, &[Value::MISSING], &join(&figures, None, false, false)?, cx)?;
            margins.push(margin);
        }
        let mut longer = Vec::new();
        for (block, start) in starts().enumerate() {
            longer.push(gather(&cells, &Positions::run(start..start + stride * dim[axis]))?);
            for margin in &margins {
                longer.push(gather(margin, &Positions::run(block * stride..(block + 1) * stride))?);
            }
        }
        let mut labels = dimnames.element(axis)?.cast::<Str>(cx)?.into_owned();
        labels.resize(dim[axis], Str::EMPTY);
        labels.extend(functions.into_iter().map(|(name, ..)| name));
        (cells, dim[axis]) = (join(&longer, None, false, false)?, labels.len());
        dimnames.elements_mut()?[axis] = Value::from(labels);
    }
    let array = cells.with_dim(&dim)?.with_attribute(DIMNAMES, dimnames)?;
    let classes = join(&["table".into(), array.class()], None, false, false)?;
    array.with_attribute(CLASS, table.inherits("table").then_some(classes))
}

/// Each item of the list `value`, or else `value` itself, with its name or code as a label, and with its code.
fn labelled_parts(name: Option<&Str>, value: Value, code: &Value) -> Result<Vec<(Str, Value, Value)>> {
    let part = |name: Option<&Str>, item: &Value, code: &Value| {
        let label = name
            .filter(|name| !name.is_empty())
            .or(code.as_symbol())
            .cloned()
            .map_or_else(|| deparse_line(code).map(Str::from), Ok)?;
        Ok((label, item.clone(), code.clone()))
    };
    let Some(items) = value.as_list() else { return Ok(vec![part(name, &value, code)?]) };
    let written = |at: usize| code.as_call().and_then(|call| call.arguments.get(at)).map_or(code, |item| &item.value);
    items.iter().enumerate().map(|(at, item)| part(value.names().map(|names| &names[at]), item, written(at))).collect()
}

/// For the functions whose `margin` cannot say which dimensions to leave out.
fn refuse_negative(margin: &Value) -> Result<()> {
    if holds_numbers(margin) && margin.cast::<f64>(&mut Quietly)?.iter().any(|&axis| axis < 0.0) {
        bail!("'margin' must not be negative");
    }
    Ok(())
}

/// The dimensions of `x`, from one, that `margin` gives by number or name.
fn axes(x: &Value, margin: &Value) -> Result<Vec<i32>> {
    if x.dim().is_none() {
        bail!("'x' is not an array");
    }
    Ok(margin_axes(x, margin)?.into_iter().map(|axis| axis as i32 + 1).collect())
}

/// The sums within the dimensions in `margin`, and for each cell of `x` the position from one of its sum.
fn totals(cx: &mut Context, x: &Value, margin: &Value) -> Result<(Value, Vec<i32>)> {
    let (axes, dim) = (axes(x, margin)?, x.dim().unwrap_or_default());
    let coding = |&axis: &i32| {
        let (stride, extent) = (dim[..axis as usize - 1].iter().map(|&n| n as usize).product(), dim[axis as usize - 1]);
        let codes = (1..=extent).flat_map(|code| std::iter::repeat_n(code, stride)).collect();
        Coding { codes, levels: ordinals(0..extent as usize) }
    };
    let (places, count) = cells(&Vec::from_iter(axes.iter().map(coding)), x.len())?;
    let mut sums = filled(0.0, count)?;
    places.iter().zip(x.cast::<f64>(cx)?.iter()).for_each(|(&place, cell)| sums[place as usize - 1] += cell);
    Ok((sums.into(), places))
}
