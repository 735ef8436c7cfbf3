//! Tables of counts.

use super::array::as_array;
use super::combine::join;
use super::data_frame::build::first_line;
use super::factor::{Coding, as_excluded};
use super::generic::{is_numeric, require_class};
use super::grouped::into_cells;
use super::groups::{item, with_levels_along};
use super::intervals::count_codes;
use super::repeat::recycle;
use super::sequence::ordinals;
use super::strings::names::make_distinct;
use super::subscripts;
use super::time;
use super::types::has_na;
use crate::eval::{Numeric, Subscripts};
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::value::{DIMNAMES, NAMES};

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
    "table(..., exclude = if (useNA == \"no\") c(NA, NaN), useNA = c(\"no\", \"ifany\", \"always\"), dnn, \
     deparse.level = 1)"
)]
fn table(
    cx: &mut Context,
    dots: LazyDots,
    exclude: Option<Value>,
    use_na: Option<Value>,
    dnn: Option<Value>,
    deparse_level: Result<Numeric<i32>>,
) -> Result<Value> {
    let mut vectors = Vec::new();
    for argument in dots.values() {
        let value = cx.force(argument.clone())?;
        vectors.push(time::atomic(cx, value)?);
    }
    let list = match &vectors[..] {
        [only] if only.as_list().is_some() => Some(only.clone()),
        _ => None,
    };
    if let Some(items) = list.as_ref().and_then(Value::as_list) {
        vectors = items.to_vec();
    }
    let mut titles = match (dnn, list.as_ref().and_then(Value::names)) {
        (Some(dnn), _) => dnn,
        (None, Some(names)) => names.to_vec().into(),
        (None, None) => titles(&dots, deparse_level)?.into(),
    };
    if list.is_some() && titles.len() != vectors.len() {
        let stem = if titles.is_empty() { Str::EMPTY } else { titles.first()? };
        titles = Value::strings((1..=vectors.len()).map(|number| format!("{stem}.{number}")));
    }
    let titles = ordinals(0..vectors.len()).with_attribute(NAMES, titles)?.names().map(<[Str]>::to_vec);
    let exclude = exclude.map(|exclude| as_excluded(cx, &exclude)).transpose()?;
    let Some(len) = vectors.first().map(time::extent) else { bail!("nothing to tabulate") };
    if vectors.iter().any(|x| time::extent(x) != len) {
        bail!("all arguments must have the same length");
    }
    let excludes_na = exclude.as_ref().map_or(Ok(true), |exclude| has_na(exclude, false))?;
    let use_na = if use_na.is_none() && !excludes_na { "ifany" } else { choice(use_na, &["no", "ifany", "always"])? };
    let is_torn = exclude.is_some() && excludes_na && use_na != "no";
    if is_torn {
        cx.warn("'exclude' containing NA and 'useNA' != \"no\"' are a bit contradicting")?;
    }
    let mut code = |x: &Value| {
        let all = if x.is_factor() { Coding::of_factor(x)? } else { Coding::new(cx, x, None, &Value::NULL)? };
        let all = if use_na == "no" { all } else { all.with_na_level(use_na == "always")? };
        match &exclude {
            // NA is then shown, but not counted.
            Some(exclude) if is_torn && !x.is_factor() && has_na(&all.levels, false)? => {
                let Coding { codes, levels } = all.without(exclude)?;
                Ok(Coding { codes, levels: join(&[levels, Str::NA.into()], None, false, false)? })
            }
            Some(exclude) => all.without(exclude),
            None if use_na != "no" || x.is_factor() => Ok(all),
            None if x.type_of() == Type::Character => all.without(&Str::NA.into()),
            None => all.without(&vec![NA_REAL, f64::NAN].into()),
        }
    };
    let mut codings = vectors.iter().map(&mut code).collect::<Result<Vec<_>>>()?;
    let (codes, count) = into_cells(&mut codings, len)?;
    with_levels_along(count_codes(&codes, count)?.into(), &codings, titles)?.with_class(&["table"])
}

/// What names the dimensions that the arguments make.
fn titles(arguments: &[Argument], deparse_level: Result<Numeric<i32>>) -> Result<Vec<Str>> {
    if let Some(names) = arguments.iter().map(|argument| argument.name.clone()).collect() {
        return Ok(names);
    }
    let Numeric(deparse_level) = deparse_level?;
    arguments.iter().map(|argument| title(argument, deparse_level)).collect()
}

fn title(argument: &Argument, deparse_level: i32) -> Result<Str> {
    let code = argument.value.expression();
    match (&argument.name, deparse_level) {
        (Some(name), _) => Ok(name.clone()),
        (_, 1) if let Some(name) = code.as_symbol() => Ok(name.clone()),
        (_, 0 | 1) => Ok(Str::EMPTY),
        (_, 2) => first_line(code),
        _ => Err(Error::invalid("deparse.level")),
    }
}

/// `x` as a table. Dimensions without names get letters.
#[builtin("as.table(x, ...)", generic)]
fn as_table(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    if x.inherits("table") {
        return Ok(x);
    } else if x.dim().is_none() && !is_numeric(cx, &x)? {
        bail!("cannot coerce to a table");
    }
    provide_dimnames(cx, as_array(x, SpareDots)?, Ok(Str::EMPTY), None, Ok(true))?.with_class(&["table"])
}

/// The array `x` with names along each dimension that has none. They are recycled from an item of `base`, and if
/// `unique`, repeats get `sep` and a number.
#[builtin(r#"provideDimnames(x, sep = "", base = list(LETTERS), unique = TRUE)"#)]
pub fn provide_dimnames(
    cx: &mut Context,
    x: Value,
    separator: Result<Str>,
    bases: Option<Value>,
    is_unique: Result<bool>,
) -> Result<Value> {
    if bases.as_ref().is_some_and(|bases| !bases.type_of().is_vector() && !bases.is_null()) {
        return Err(Error::invalid("base"));
    }
    let Some(dim) = x.dim() else {
        return if x.inherits("data.frame") { Ok(x) } else { bail!("'dimnames' applied to non-array") };
    };
    if (0..dim.len()).all(|at| x.dimnames(at).is_some()) {
        return Ok(x);
    }
    let separator = is_unique?.then_some(separator).transpose()?;
    let bases = bases.unwrap_or_else(|| Value::list(vec![Value::strings(('A'..='Z').map(String::from))]));
    let mut dimnames = x.attribute(DIMNAMES).unwrap_or_else(|| Value::list(vec![Value::NULL; dim.len()]));
    for (at, labels) in dimnames.elements_mut::<Value>()?.iter_mut().enumerate().filter(|(_, own)| own.is_null()) {
        let (extent, stock) = (dim[at] as usize, item(cx, &bases, at % bases.len().max(1))?);
        *labels = recycle(&stock.labels()?, extent)?;
        match &separator {
            Some(_) if stock.as_strings().is_none() => bail!("'names' must be a character vector"),
            Some(separator) => make_distinct(labels.elements_mut()?, 0..extent, separator)?,
            None => {}
        }
    }
    x.with_attribute(DIMNAMES, dimnames)
}

/// Part of a table, which is still a table unless it has lost its dimensions.
#[builtin("`[.table`(x, ..., drop = TRUE)")]
fn subset(cx: &mut Context, x: Value, subscripts: Subscripts, drop: OnIfUnclear) -> Result<Value> {
    require_class(&x, "table")?;
    let part = subscripts::subset(cx, x.clone(), subscripts, drop)?;
    if part.dim().is_some() == x.dim().is_some() { part.with_class(&["table"]) } else { Ok(part) }
}

builtins![table, as_table, provide_dimnames, subset];
