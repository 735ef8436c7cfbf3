//! Version numbers such as 1.10.2, which compare number by number.
//!
//! A vector of versions is a list of integer vectors. An empty one is NA.

use std::borrow::Cow;
use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::class::own_class;
use super::combine::join;
use super::generic::{require_class, select};
use crate::format::text;
use crate::library::prelude::*;
use crate::value::{CLASS, index};

/// The kinds of version, each of which is also the ones after it and has one number more than the next, at least.
pub const CLASSES: [&str; 3] = ["R_system_version", "package_version", "numeric_version"];

/// The versions that the strings in `x` spell. One that is malformed is an error if `strict`, or else NA.
fn parse(x: &Value, classes: &[&str], strict: Result<Clause>) -> Result<Value> {
    let Some(texts) = x.as_strings().or(x.is_empty().then_some(&[])) else {
        bail!("invalid non-character version specification 'x' (type: {})", x.type_of())
    };
    let strict = if x.is_empty() { Clause(Logical::FALSE) } else { strict? };
    let number = |part: &str| part.parse::<i32>().ok().filter(|_| !part.starts_with('+'));
    let numbers = |text: &Str| text.split(['.', '-']).map(number).collect::<Option<Vec<i32>>>();
    let versions = Vec::from_iter(texts.iter().map(|text| numbers(text).filter(|parts| parts.len() >= classes.len())));
    if let Some((text, _)) = texts.iter().zip(&versions).find(|(text, version)| version.is_none() && !text.is_na())
        && strict.holds()?
    {
        bail!("invalid version specification ‘{text}’");
    }
    let versions = versions.into_iter().map(|version| version.unwrap_or_default().into());
    Value::list(versions.collect()).with_names(x.names()).with_class(classes)
}

/// Strings such as `"1.10.2"` as versions. Unless `strict`, a malformed one is NA.
///
/// ```r
/// max(numeric_version(c("1.9", "1.10"))) == "1.10"
/// #> [1] TRUE
/// ```
#[builtin("numeric_version(x, strict = TRUE)")]
fn numeric_version(x: Value, strict: Result<Clause>) -> Result<Value> {
    parse(&x, &CLASSES[2..], strict)
}

/// Like `numeric_version`, for versions of at least two numbers. `R.version` gives the version of R.
#[builtin("package_version(x, strict = TRUE)")]
fn package_version(x: Value, strict: Result<Clause>) -> Result<Value> {
    let part = |name: &str| x.cells().find(|cell| cell.is_named(name))?.value.as_string().cloned();
    match (part("major"), part("minor")) {
        _ if x.inherits(CLASSES[1]) => Ok(x),
        (Some(major), Some(minor)) => parse(&format!("{major}.{minor}").into(), &CLASSES, strict),
        _ => parse(&x, &CLASSES[1..], strict),
    }
}

/// `x` as versions, if it is not already: from strings as by `numeric_version`, or from a list of integer vectors.
#[builtin("as.numeric_version(x)")]
fn as_numeric_version(x: Value) -> Result<Value> {
    let checked = |version: &Value| match version.elements() {
        Ok(Elements::Integer(numbers)) if numbers.iter().all(|&number| number >= 0) => Some(version.clone()),
        Ok(Elements::Integer(_)) => Some(Vec::<i32>::new().into()),
        _ => None,
    };
    if x.inherits(CLASSES[2]) {
        return Ok(x);
    }
    match x.as_list().filter(|_| !x.is_object()).and_then(|items| items.iter().map(checked).collect()) {
        Some(versions) => Value::list(versions).with_names(x.names()).with_class(&CLASSES[2..]),
        None => numeric_version(x, Ok(Clause(Logical::TRUE))),
    }
}

/// `x` if it holds versions of packages, or else `package_version(x)`.
#[builtin("as.package_version(x)")]
fn as_package_version(x: Value) -> Result<Value> {
    package_version(x, Ok(Clause(Logical::TRUE)))
}

/// Whether `x` holds versions.
#[builtin("is.numeric_version(x)")]
fn is_numeric_version(x: Value) -> Result<bool> {
    Ok(x.inherits(CLASSES[2]))
}

/// Whether `x` holds versions of packages.
#[builtin("is.package_version(x)")]
fn is_package_version(x: Value) -> Result<bool> {
    Ok(x.inherits(CLASSES[1]))
}

/// The numbers of each version without the zeros at its end, which make no difference; `None` for NA.
fn keys(versions: &Value) -> Result<Vec<Option<Cow<'_, [i32]>>>> {
    let key = |version| {
        let numbers = Value::cast::<i32>(version, &mut Quietly)?;
        let len = numbers.iter().rposition(|&number| number != 0).map_or(0, |last| last + 1);
        Ok(match numbers {
            _ if numbers.is_empty() => None,
            Cow::Borrowed(numbers) => Some(numbers[..len].into()),
            Cow::Owned(numbers) => Some(numbers[..len].to_vec().into()),
        })
    };
    versions.as_list().ok_or_else(|| Error::new("versions must be a list"))?.iter().map(key).collect()
}

/// Compares versions with each other or with strings.
#[builtin("Ops.numeric_version(e1, e2)")]
fn compare(cx: &mut Context, left: Value, right: Value) -> Result<Value> {
    let generic = cx.generic.clone();
    if !matches!(generic.as_str(), "<" | "<=" | "==" | "!=" | ">=" | ">") {
        bail!("'{generic}' not defined for \"numeric_version\" objects");
    }
    let (left, right) = (as_numeric_version(left)?, as_numeric_version(right)?);
    let (left, right) = (keys(&left)?, keys(&right)?);
    let pairs = left.iter().cycle().zip(right.iter().cycle()).take(left.len().max(right.len()));
    let orders = pairs.map(|(a, b)| a.as_ref().zip(b.as_ref()).map(|(a, b)| a.cmp(b)));
    let signs: Value = orders.map(|order: Option<Ordering>| order.map_or(NA_INTEGER, |order| order as i32)).collect();
    cx.call_base(&generic, [signs, Value::from(0)])
}

/// The rank of each version, by which they sort.
#[builtin("xtfrm.numeric_version(x)")]
fn ranks(x: Value) -> Result<Vec<i32>> {
    require_class(&x, CLASSES[2])?;
    let keys = keys(&x)?;
    let mut sorted = Vec::from_iter(keys.iter().flatten());
    sorted.sort_unstable();
    let rank = |key: &Cow<[i32]>| sorted.partition_point(|&other| other < key) as i32 + 1;
    Ok(keys.iter().map(|key| key.as_ref().map_or(NA_INTEGER, rank)).collect())
}

/// The `max`, `min` or `range` of versions.
#[builtin("Summary.numeric_version(..., na.rm)")]
fn extremes(cx: &mut Context, parts: Dots, na_rm: Option<bool>) -> Result<Value> {
    let generic = cx.generic.clone();
    if !matches!(generic.as_str(), "max" | "min" | "range") {
        bail!("{generic} not defined for \"numeric_version\" objects");
    }
    let all = concatenate(parts, Value::NULL)?;
    let ranks = Value::from(ranks(all.clone())?);
    let wanted = cx.call_base(&generic, [ranks.clone().into(), Argument::named("na.rm", na_rm == Some(true))])?;
    let places = cx.call_base("match", [wanted, ranks])?;
    select(cx, &all, places)
}

/// Joins versions, and strings that spell them.
#[builtin("c.numeric_version(..., recursive = FALSE)")]
fn concatenate(parts: Dots, _recursive: Value) -> Result<Value> {
    let versions = parts.values().cloned().map(as_numeric_version).collect::<Result<Vec<_>>>()?;
    let shared = CLASSES.iter().skip(1).copied().filter(|class| versions.iter().all(|own| own.inherits(class)));
    join(&versions, Argument::names(&parts).as_deref(), false, true)?.with_class(&Vec::from_iter(shared))
}

fn bare(x: &Value) -> Result<Value> {
    x.clone().with_attribute(CLASS, Value::NULL)
}

/// The versions `i`, or only their numbers `j`.
#[builtin("`[.numeric_version`(x, i, j)")]
fn subset(cx: &mut Context, x: Value, i: Option<Value>, j: Option<Value>) -> Result<Value> {
    let chosen = bare(&index::subset(&x, &[i.unwrap_or(Value::MISSING)], true)?)?;
    let numbers = [j.unwrap_or(Value::MISSING)];
    let cut = |version: &Value| match index::subset(version, &numbers, true)? {
        cut if cut.is_null() || super::types::has_na(&cut, false)? => Ok(Vec::<i32>::new().into()),
        cut => Ok(cut),
    };
    let versions = chosen.cast::<Value>(&mut Quietly)?.iter().map(cut).collect::<Result<_>>()?;
    let versions = Value::list(versions).with_names(chosen.names());
    let versions = match x.type_of() {
        _ if x.is_object() => versions,
        Type::Character => cx.call_base("as.character", [versions])?.with_names(chosen.names()),
        kind if kind.is_atomic() => versions.coerce(kind, cx)?,
        _ => versions,
    };
    versions.with_attribute(CLASS, x.attribute(CLASS))
}

/// One version, or with two subscripts one of its numbers.
#[builtin("`[[.numeric_version`(x, ..., exact = NULL)")]
fn extract(x: Value, subscripts: Dots, exact: Value) -> Result<Value> {
    let exact = exact.first::<Logical>()? == Logical::TRUE;
    let part = |whole: &Value, subscript: &Value| index::extract(whole, std::slice::from_ref(subscript), exact);
    match &subscripts[..] {
        [version] => Value::list(vec![part(&x, &version.value)?]).with_attribute(CLASS, x.attribute(CLASS)),
        [version, number, ..] => index::subset(&part(&x, &version.value)?, std::slice::from_ref(&number.value), true),
        [] => bail!("invalid subscript type 'symbol'"),
    }
}

/// Replaces the versions `i`, or only their numbers `j`.
#[builtin("`[<-.numeric_version`(x, i, j, value)")]
fn replace(cx: &mut Context, x: Value, i: Option<Value>, j: Option<Value>, value: Value) -> Result<Value> {
    let (mut versions, chosen) = (bare(&x)?, [i.unwrap_or(Value::MISSING)]);
    let new = match j {
        None => bare(&as_numeric_version(value)?)?,
        Some(places) => {
            let mut old = index::subset(&versions, &chosen, true)?;
            let numbers = value.cast::<Value>(cx)?;
            for (version, numbers) in old.elements_mut::<Value>()?.iter_mut().zip(numbers.iter().cycle()) {
                index::assign_subset(version, std::slice::from_ref(&places), &version_numbers(cx, numbers)?, cx)?;
            }
            old
        }
    };
    index::assign_subset(&mut versions, &chosen, &new, cx)?;
    versions.with_attribute(CLASS, x.attribute(CLASS))
}

fn version_numbers(cx: &mut Context, value: &Value) -> Result<Value> {
    let numbers = value.coerce_bare(Type::Integer, cx)?;
    if numbers.cast::<i32>(cx)?.iter().any(|&number| number < 0) { Err(Error::invalid("value")) } else { Ok(numbers) }
}

/// Replaces one version, or with two subscripts one of its numbers.
#[builtin("`[[<-.numeric_version`(x, ..., value)")]
fn replace_one(cx: &mut Context, x: Value, subscripts: Dots, value: Value) -> Result<Value> {
    let new = match &subscripts[..] {
        [version, number] => return replace(cx, x, Some(version.value.clone()), Some(number.value.clone()), value),
        [path] if path.value.len() > 1 || value.type_of().is_real() => version_numbers(cx, &value)?,
        _ => index::extract(&as_numeric_version(value)?, &[1.into()], true)?,
    };
    let mut versions = bare(&x)?;
    index::assign_element(&mut versions, &Vec::from_iter(subscripts.values().cloned()), &new, cx)?;
    versions.with_attribute(CLASS, x.attribute(CLASS))
}

/// A list of single versions.
#[builtin("as.list.numeric_version(x, ...)")]
fn to_list(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    let unnamed = cx.call_base("names<-", [x.clone(), Value::NULL])?;
    let singles = (1..=x.len()).map(|at| select(cx, &unnamed, Value::count(at)));
    Ok(Value::list(singles.collect::<Result<_>>()?).with_names(x.names()))
}

/// Repeats versions as `rep` repeats numbers.
#[builtin("rep.numeric_version(x, ...)")]
fn repeat(cx: &mut Context, x: Value, options: LazyDots) -> Result<Value> {
    cx.call_base("rep", [bare(&x)?.into()].into_iter().chain(options.0))?.with_attribute(CLASS, own_class(&x)?)
}

/// Whether each version equals an earlier one. Those among the versions `incomparables` never do.
#[builtin("duplicated.numeric_version(x, incomparables = FALSE, ...)")]
fn duplicated(cx: &mut Context, x: Value, incomparables: Value, options: LazyDots) -> Result<Value> {
    if x.len() < 2 {
        return Ok(vec![Logical::FALSE; x.len()].into());
    }
    own_class(&x)?;
    // Equal versions get the same code. They are all negative, so that no plain number stands for a version.
    let mut codes = FxHashMap::default();
    let mut coded = |x| -> Result<Value> {
        let code = |key| {
            let unused = -1 - codes.len() as i32;
            *codes.entry(key).or_insert(unused)
        };
        Ok(if Value::inherits(x, CLASSES[2]) { keys(x)?.into_iter().map(code).collect() } else { x.clone() })
    };
    cx.call_base("duplicated", [coded(&x)?.into(), coded(&incomparables)?.into()].into_iter().chain(options.0))
}

/// The different ones among some versions.
#[builtin("unique.numeric_version(x, incomparables = FALSE, ...)")]
fn unique(cx: &mut Context, x: Value, incomparables: Value, options: LazyDots) -> Result<Value> {
    let repeated = cx.call_base("duplicated", [x.clone().into(), incomparables.into()].into_iter().chain(options.0))?;
    let kept = cx.call_base("!", [repeated])?;
    select(cx, &x, kept)
}

/// Whether each version is missing.
#[builtin("is.na.numeric_version(x)")]
fn is_missing(cx: &mut Context, x: Value) -> Result<Value> {
    let lengths = cx.call_base("lengths", [bare(&x)?])?;
    cx.call_base("==", [lengths, 0.into()])
}

/// Makes the versions at `value` missing.
#[builtin("`is.na<-.numeric_version`(x, value)")]
fn make_missing(cx: &mut Context, x: Value, chosen: Value) -> Result<Value> {
    replace(cx, x, Some(chosen), None, Value::list(vec![Vec::<i32>::new().into()]))
}

/// Whether any version is missing.
#[builtin("anyNA.numeric_version(x, recursive = FALSE)")]
fn has_missing(cx: &mut Context, x: Value, _recursive: Value) -> Result<Value> {
    let missing = is_missing(cx, x)?;
    cx.call_base("any", [missing])
}

/// Versions as `format` gives them, without names.
#[builtin("as.character.numeric_version(x, ...)")]
fn to_text(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    let texts = cx.call_base("format", [x])?;
    cx.call_base("as.character", [texts])
}

/// Versions as strings, with dots between the numbers.
#[builtin("format.numeric_version(x, ...)")]
fn format(cx: &mut Context, x: Value, _: LazyDots) -> Result<Value> {
    if x.type_of() > Type::Expression {
        bail!("'x' must be a list or atomic vector");
    }
    let dotted = |version: &Value| match version.is_empty() {
        true => Ok(Str::NA),
        false => Ok(text::join(&crate::format::to_strings(version, cx.notation())?, ".").into()),
    };
    Ok(x.cast::<Value>(&mut Quietly)?.iter().map(dotted).collect::<Result<Value>>()?.with_names(x.names()))
}

/// Prints versions between single quotes.
#[builtin("print.numeric_version(x, quote = FALSE, ...)", invisible)]
fn print(cx: &mut Context, x: Value, quote: Value, options: LazyDots) -> Result<Value> {
    let texts = cx.call_base("as.character", [x.clone()])?;
    if texts.is_empty() {
        return cx.output("<0 elements>\n").map(|()| x);
    }
    let quoted = |text: &Str| if text.is_na() { Str::NA } else { Str::from(format!("‘{text}’")) };
    let shown: Value = texts.cast::<Str>(cx)?.iter().map(quoted).collect();
    cx.call_base("print", [shown.into(), Argument::named("quote", quote)].into_iter().chain(options.0)).map(|_| x)
}

/// The `major`, `minor` or `patchlevel` number of each version. Any other name gives `NULL`, invisibly.
#[builtin("`$.package_version`(x, name)", transparent)]
fn part(cx: &mut Context, x: Value, name: Value) -> Result<Value> {
    if name.len() != 1 {
        return Err(Error::invalid("name"));
    }
    let names = Value::strings(["major", "minor", "patchlevel"]);
    let name = cx.call_base("as.character", [name])?;
    let place = cx.call_base("pmatch", [name, names])?.first::<i32>()?;
    cx.visible = !place.is_na();
    if place.is_na() {
        return Ok(Value::NULL);
    }
    let number = |version: &Value| index::subset(version, &[place.into()], true)?.first::<i32>();
    Ok(Value::from(x.cast::<Value>(cx)?.iter().map(number).collect::<Result<Vec<_>>>()?).with_names(x.names()))
}

builtins![
    numeric_version,
    package_version,
    as_numeric_version,
    as_package_version,
    is_numeric_version,
    is_package_version,
    compare,
    ranks,
    extremes,
    concatenate,
    subset,
    extract,
    replace,
    replace_one,
    to_list,
    repeat,
    duplicated,
    unique,
    is_missing,
    make_missing,
    has_missing,
    to_text,
    format,
    print,
    part
];
