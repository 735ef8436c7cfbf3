//! Tables of counts, and their margins.

use vecr_kernel::Binary;

use super::array::as_array;
use super::attributes::names;
use super::bind::label;
use super::combine::join;
use super::factor::Coding;
use super::grouped::{cells, into_cells};
use super::groups::with_levels_along;
use super::intervals::count_codes;
use super::repeat::recycle;
use super::sequence::ordinals;
use super::sets::positions;
use super::strings::names::make_distinct;
use super::subscripts::list;
use super::time;
use super::types::{has_na, holds_numbers};
use crate::eval::Subscripts;
use crate::format::deparse_line;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::value::index::{self, Positions, gather, gather_named};
use crate::value::{CLASS, DIM, DIMNAMES, NAMES, filled};

/// How often each combination of the values of the given vectors, or of those in one list, occurs.
///
/// Values in `exclude` are not counted. `useNA` says whether NA is: `"no"`, `"ifany"` or `"always"`. `dnn` names the
/// dimensions; by default the arguments do, as in `cbind`.
///
/// ```r
/// table(x = c("a", "b", "a"))
/// #> x
/// #> a b
/// #> 2 1
/// ```
#[builtin(
    "table(..., exclude = if (useNA == \"no\") c(NA, NaN), useNA = c(\"no\", \"ifany\", \"always\"), dnn = NULL, \
     deparse.level = 1)"
)]
fn table(
    cx: &mut Context,
    dots: LazyDots,
    exclude: Option<Value>,
    use_na: Option<Value>,
    dnn: Option<Value>,
    deparse_level: i32,
) -> Result<Value> {
    let mut vectors = Vec::new();
    for argument in dots.values() {
        let value = cx.force(argument.clone())?;
        vectors.push(time::atomic(cx, value)?);
    }
    let mut titles: Vec<Str> = (0..dots.len()).map(|at| label(&dots, at, deparse_level).unwrap_or_default()).collect();
    if let [only] = &vectors[..]
        && let Some(items) = only.as_list()
    {
        let numbered = || (1..=items.len()).map(|number| format!("{}.{number}", titles[0]).into()).collect();
        (titles, vectors) = (only.names().map_or_else(numbered, <[Str]>::to_vec), items.to_vec());
    }
    let Some(len) = vectors.first().map(time::extent) else { bail!("nothing to tabulate") };
    if vectors.iter().any(|x| time::extent(x) != len) {
        bail!("all arguments must have the same length");
    }
    let excludes_na = exclude.as_ref().map_or(Ok(true), |exclude| has_na(exclude, false))?;
    let use_na = if use_na.is_none() && !excludes_na { "ifany" } else { choice(use_na, &["no", "ifany", "always"])? };
    let mut code = |x: &Value| {
        let all = if x.is_factor() { Coding::of_factor(x)? } else { Coding::new(cx, x, None, &Value::NULL)? };
        let all = if use_na == "no" { all } else { all.with_na_level(use_na == "always")? };
        match &exclude {
            Some(exclude) => all.without(exclude),
            None if use_na != "no" || x.is_factor() => Ok(all),
            None if x.type_of() == Type::Character => all.without(&Str::NA.into()),
            None => all.without(&vec![NA_REAL, f64::NAN].into()),
        }
    };
    let mut codings = vectors.iter().map(&mut code).collect::<Result<Vec<_>>>()?;
    if let Some(dnn) = dnn {
        let dimensions = ordinals(0..codings.len()).with_attribute(NAMES, dnn)?;
        titles = dimensions.names().unwrap_or_default().to_vec();
    }
    let (codes, count) = into_cells(&mut codings, len)?;
    with_levels_along(count_codes(&codes, count)?.into(), &codings, Some(titles))?.with_class(&["table"])
}

/// `x` as a table. Dimensions without names get letters.
#[builtin("as.table(x, ...)", generic)]
fn as_table(x: Value, _: SpareDots) -> Result<Value> {
    if x.inherits("table") {
        return Ok(x);
    } else if x.dim().is_none() && !holds_numbers(&x) {
        bail!("cannot coerce to a table");
    }
    provide_dimnames(as_array(x, SpareDots)?, Str::EMPTY, None, true)?.with_class(&["table"])
}

/// The array `x` with names along each dimension that has none. They are recycled from an item of `base`, and if
/// `unique`, repeats get `sep` and a number.
#[builtin(r#"provideDimnames(x, sep = "", base = list(LETTERS), unique = TRUE)"#)]
pub fn provide_dimnames(x: Value, separator: Str, bases: Option<Value>, is_unique: bool) -> Result<Value> {
    if x.inherits("data.frame") {
        return Ok(x);
    }
    let Some(dim) = x.dim() else { bail!("'dimnames' applied to non-array") };
    let bases = bases.unwrap_or_else(|| Value::list(vec![Value::strings(('A'..='Z').map(String::from))]));
    let mut dimnames = x.attribute(DIMNAMES).unwrap_or_else(|| Value::list(vec![Value::NULL; dim.len()]));
    for (at, labels) in dimnames.elements_mut::<Value>()?.iter_mut().enumerate().filter(|(_, own)| own.is_null()) {
        let extent = dim[at] as usize;
        *labels = recycle(&bases.element(at % bases.len().max(1))?.labels()?, extent)?;
        if is_unique {
            make_distinct(labels.elements_mut()?, 0..extent, &separator)?;
        }
    }
    x.with_attribute(DIMNAMES, dimnames)
}

/// Part of a table, which is still a table unless it has lost its dimensions.
#[builtin("`[.table`(x, ..., drop = TRUE)")]
fn subset(x: Value, subscripts: Subscripts, OnIfUnclear(drop): OnIfUnclear) -> Result<Value> {
    let part = index::subset(&x, &list(subscripts), drop)?;
    if part.dim().is_some() == x.dim().is_some() { part.with_class(&["table"]) } else { Ok(part) }
}

/// The sums of the array `x` over all dimensions but those in `margin`, given by number or name.
#[builtin("marginSums(x, margin = NULL)", alias = "margin.table")]
fn margin_sums(cx: &mut Context, x: Value, margin: Option<Value>) -> Result<Value> {
    let x = if holds_numbers(&x) { as_array(x, SpareDots)? } else { x };
    if x.dim().is_none() {
        bail!("'x' is not an array");
    }
    let Some(margin) = margin.filter(|margin| !margin.is_empty()) else { return cx.call_base("sum", [x]) };
    let (kept, sums) = (axes(&x, &margin)?, totals(cx, &x, &margin)?.0);
    let along = |name: &str| gather_named(&x.attribute(name).into(), &Positions::ordinals(&kept));
    let ty = if x.type_of() == Type::Double { Type::Double } else { Type::Integer };
    let sums = sums.coerce(ty, cx)?.with_attribute(DIM, along(DIM)?)?.with_attribute(DIMNAMES, along(DIMNAMES)?)?;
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
    quiet: bool,
) -> Result<Value> {
    let rank = table.dim().map_or(0, <[i32]>::len);
    let extended = axes(&table, &margin.unwrap_or_else(|| (1..=rank as i32).collect()))?;
    let mut dimnames = table.attribute(DIMNAMES).unwrap_or_else(|| Value::list(vec![Value::NULL; rank]));
    let functions = match &given {
        Some(given) => labelled_parts(None, given.force(cx)?, given.expression())?,
        None => vec![("Sum".into(), cx.base.binding(&"sum".into()).into(), Value::NULL)],
    };
    if functions.len() != 1 && functions.len() != extended.len() {
        bail!("length of FUN, {},\n does not match the length of the margins, {}", functions.len(), extended.len());
    } else if given.is_some() && !quiet && extended.len() > 1 {
        cx.output("Margins computed over dimensions\nin the following order:\n")?;
        for (number, &axis) in (1..).zip(&extended) {
            cx.output(&format!("{number}: {}\n", dimnames.names().map_or("", |names| &names[axis as usize - 1])))?;
        }
    }
    let mut dim: Vec<usize> = table.dim().unwrap_or_default().iter().map(|&extent| extent as usize).collect();
    let mut cells = table.cast::<f64>(cx)?.into_owned();
    for (axis, (name, function, code)) in
        extended.into_iter().map(|axis| axis as usize - 1).zip(functions.iter().cycle())
    {
        let functions = labelled_parts(Some(name), function.clone(), code)?;
        let (stride, blocks) = (dim[..axis].iter().product::<usize>(), dim[axis + 1..].iter().product::<usize>());
        let mut longer = Vec::new();
        for block in (0..blocks).map(|at| &cells[at * stride * dim[axis]..][..stride * dim[axis]]) {
            longer.extend_from_slice(block);
            for ((_, function, _), start) in
                functions.iter().flat_map(|function| (0..stride).map(move |start| (function, start)))
            {
                let line: Value = block.iter().skip(start).step_by(stride).copied().collect();
                longer.push(cx.apply(function, [line])?.first()?);
            }
        }
        let mut labels = dimnames.element(axis)?.cast::<Str>(cx)?.into_owned();
        labels.resize(dim[axis], Str::EMPTY);
        labels.extend(functions.into_iter().map(|(name, ..)| name));
        (cells, dim[axis]) = (longer, labels.len());
        dimnames.elements_mut()?[axis] = Value::from(labels);
    }
    let array = Value::from(cells).with_dim(&dim)?.with_attribute(DIMNAMES, dimnames)?;
    let classes = join(&["table".into(), array.class()], None, false, false)?;
    array.with_attribute(CLASS, table.inherits("table").then_some(classes))
}

/// Each item of the list `value`, or else `value` itself, with its name or code as a label, and with its code.
fn labelled_parts(name: Option<&Str>, value: Value, code: &Value) -> Result<Vec<(Str, Value, Value)>> {
    let part = |name: Option<&Str>, item: &Value, code: &Value| {
        let label =
            name.filter(|name| !name.is_empty()).cloned().map_or_else(|| deparse_line(code).map(Str::from), Ok)?;
        Ok((label, item.clone(), code.clone()))
    };
    let Some(items) = value.as_list() else { return Ok(vec![part(name, &value, code)?]) };
    let written = |at: usize| code.as_call().and_then(|call| call.arguments.get(at)).map_or(code, |item| &item.value);
    items.iter().enumerate().map(|(at, item)| part(value.names().map(|names| &names[at]), item, written(at))).collect()
}

/// The dimensions of `x`, from one, that `margin` gives by number or name.
fn axes(x: &Value, margin: &Value) -> Result<Vec<i32>> {
    let Some(dim) = x.dim() else { bail!("'x' is not an array") };
    let axes = match margin.as_strings() {
        Some(_) => positions(margin, &names(x.attribute(DIMNAMES).into())?, 0)?,
        None => margin.cast(&mut Quietly)?.into_owned(),
    };
    if axes.iter().all(|axis| (1..=dim.len() as i32).contains(axis)) { Ok(axes) } else { Err(Error::invalid("margin")) }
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

builtins![table, as_table, provide_dimnames, subset, margin_sums, proportions, addmargins];
