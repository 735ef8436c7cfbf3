//! `as.data.frame` for each kind of value, and `as.list`.

use super::build::{Recipe, RowNames, combinations};
use super::shape::with_row_names;
use super::{Frame, call_with, data_frame, has_duplicates, height, matrix_column};
use crate::format::deparse_line;
use crate::library::base::factor::{Coding, make_factor};
use crate::library::base::table::provide_dimnames;
use crate::library::base::types::has_na;
use crate::library::prelude::*;
use crate::value::frame::{ROW_NAMES, automatic_row_names};
use crate::value::{CLASS, DIMNAMES, NAMES};

builtins![as_data_frame, of_frame, of_list, of_matrix, of_table, of_flat_table, as_list, as_vector];

/// `prefix` followed by each number up to `count`.
pub fn numbered_names(prefix: &str, count: usize) -> Vec<Str> {
    filled_names(&vec![Str::EMPTY; count], prefix)
}

/// `names`, with `prefix` and its number in place of each empty one.
pub fn filled_names(names: &[Str], prefix: &str) -> Vec<Str> {
    let fill =
        |(name, number): (&Str, usize)| if name.is_empty() { format!("{prefix}{number}").into() } else { name.clone() };
    names.iter().zip(1..).map(fill).collect()
}

/// A vector as a column, and its names if they can name the rows.
pub fn column_of(cx: &mut Context, x: Value, makes_factors: bool) -> Result<(Value, Option<Value>)> {
    let names = x.attribute(NAMES).filter(|_| !x.is_empty());
    let x = if names.is_some() { x.with_attribute(NAMES, Value::NULL)? } else { x };
    let row_names = if names.as_ref().map_or(Ok(true), has_duplicates)? { None } else { names };
    if makes_factors && x.type_of() == Type::Character && !x.is_object() {
        let Coding { codes, levels } = Coding::of(cx, &x)?;
        return Ok((make_factor(codes, levels, false)?, row_names));
    }
    Ok((x, row_names))
}

fn with_given_row_names(cx: &mut Context, frame: Value, given: Option<Value>) -> Result<Value> {
    match given {
        Some(names) if !names.is_null() => with_row_names(cx, frame, names),
        _ => Ok(frame),
    }
}

/// `x` as a data frame: a vector is one column, and a list or a matrix has a column for each of its own.
///
/// With `optional`, names are neither made up nor checked. The methods for lists, matrices and tables take more.
#[builtin("as.data.frame(x, row.names = NULL, optional = FALSE, ..., stringsAsFactors = FALSE)", generic)]
fn as_data_frame(
    cx: &mut Context,
    x: Lazy,
    row_names: Option<Value>,
    optional: bool,
    mut dots: LazyDots,
    makes_factors: bool,
) -> Result<Value> {
    let mut value = x.force(cx)?;
    let is_kept = value.inherits("AsIs") || value.inherits("model.matrix");
    let method = match value.dim().map_or(0, <[i32]>::len) {
        _ if value.inherits("POSIXlt") => {
            value = cx.call_base("as.POSIXct", [value])?;
            None
        }
        _ if is_kept && value.type_of().is_vector() => None,
        2.. => Some("as.data.frame.matrix"),
        0 if value.is_null() || (value.type_of() == Type::List && (!value.is_object() || value.inherits("list"))) => {
            Some("as.data.frame.list")
        }
        1 if !value.is_object() => {
            value = value.coerce_bare(value.type_of(), cx)?.with_names(value.names());
            None
        }
        _ if value.type_of().is_atomic() => None,
        _ => bail!("cannot coerce class ‘{}’ to a data.frame", deparse_line(&value.class())?),
    };
    if let Some(method) = method {
        dots.extend([Argument::named("optional", optional), Argument::named("stringsAsFactors", makes_factors)]);
        dots.extend(row_names.map(|names| Argument::named("row.names", names)));
        return call_with(cx, method, &value, &dots);
    }
    let (column, own_names) = match value.dimnames(0).filter(|_| value.matrix_dim().is_some()) {
        Some(names) => (value.clone(), Some(names.to_vec().into())),
        None => column_of(cx, value, makes_factors)?,
    };
    let own_names = own_names.map_or_else(|| automatic_row_names(height(&column)), Ok)?;
    let name = match x.expression() {
        _ if optional => None,
        _ if column.inherits("ts") => Some([Str::short("x")]),
        code if let Some(name) = code.as_symbol() => Some([name.clone()]),
        code => Some([deparse_line(code)?.into()]),
    };
    let frame = Value::list(vec![column]).with_names(name).with_attribute(ROW_NAMES, own_names)?;
    with_given_row_names(cx, frame.with_class(&["data.frame"])?, row_names)
}

/// The data frame `x` without the classes that it has before `"data.frame"`.
#[builtin("as.data.frame.data.frame(x, row.names = NULL, ...)")]
fn of_frame(cx: &mut Context, x: Value, row_names: Option<Value>, _for_methods: LazyDots) -> Result<Value> {
    let classes = x.class();
    let classes = classes.as_strings().unwrap_or_default();
    let x = match classes.iter().position(|class| class == "data.frame") {
        Some(at @ 1..) => x.with_attribute(CLASS, classes[at..].to_vec())?,
        _ => x,
    };
    with_given_row_names(cx, x, row_names)
}

/// What `data.frame` makes of the items of a list, which `col.names` names.
#[builtin(
    "as.data.frame.list(x, row.names = NULL, optional = FALSE, ..., col.names = names(x), fix.empty.names = TRUE, check.names = !optional, stringsAsFactors = FALSE)"
)]
fn of_list(
    cx: &mut Context,
    x: Value,
    RowNames(row_names): RowNames,
    optional: bool,
    _for_methods: LazyDots,
    names: Option<Value>,
    fixes_empty_names: bool,
    checks_names: Option<bool>,
    makes_factors: bool,
) -> Result<Value> {
    let x = if let Some(names) = names { x.with_attribute(NAMES, names)? } else { x };
    let items = x.cast::<Value>(cx)?;
    let argument = |(at, item): (usize, &Value)| Argument::new(x.names().map(|names| &names[at]), item.clone());
    let arguments: Vec<Argument> = items.iter().enumerate().map(argument).collect();
    let checks_names = checks_names.unwrap_or(!optional);
    Recipe { row_names, checks_rows: false, checks_names, fixes_empty_names, makes_factors }.build(cx, &arguments)
}

/// The columns of a matrix, or of a two-way table, as a data frame.
///
/// `make.names` says what becomes of repeated or missing row names: they are mended, an error (FALSE) or dropped (NA).
#[builtin(
    "as.data.frame.matrix(x, row.names = NULL, optional = FALSE, make.names = TRUE, ..., stringsAsFactors = FALSE)"
)]
fn of_matrix(
    cx: &mut Context,
    x: Value,
    row_names: Option<Value>,
    optional: bool,
    make_names: Logical,
    _for_methods: LazyDots,
    makes_factors: bool,
) -> Result<Value> {
    let Some([rows, others @ ..]) = x.dim().filter(|dim| dim.len() > 1) else { bail!("'x' must be a matrix") };
    let (rows, width) = (*rows as usize, others.iter().fold(1, |width: usize, &n| width.saturating_mul(n as usize)));
    let mut columns = allocate(width)?;
    for at in 0..width {
        columns.push(column_of(cx, matrix_column(&x, rows, at)?, makes_factors)?.0);
    }
    let names = match column_labels(cx, &x, others)? {
        Some(names) => Some(filled_names(&names, "V")),
        None => (!optional).then(|| numbered_names("V", width)),
    };
    let frame = Value::list(columns).with_names(names).with_class(&["data.frame"])?;
    let frame = frame.with_attribute(ROW_NAMES, automatic_row_names(rows)?)?;
    let given = row_names.or_else(|| x.dimnames(0).map(|names| names.to_vec().into()));
    let row_names = match (given, make_names.get()) {
        (Some(names), mends) if mends != Some(false) && (has_duplicates(&names)? || has_na(&names, false)?) => {
            mends.map(|_| cx.call_base("make.names", [names, true.into()])).transpose()?
        }
        (given, _) => given,
    };
    with_given_row_names(cx, frame, row_names)
}

/// The names along the dimensions after the first, whose `extents` these are, joined with dots.
fn column_labels(cx: &mut Context, x: &Value, extents: &[i32]) -> Result<Option<Vec<Str>>> {
    if extents.len() == 1 || x.attribute(DIMNAMES).is_none() {
        return Ok(x.dimnames(1).map(<[Str]>::to_vec));
    }
    let along = |(at, &extent): (usize, &i32)| {
        Value::from(x.dimnames(at + 1).map_or_else(|| numbered_names("", extent as usize), <[Str]>::to_vec))
    };
    let parts = combinations(cx, &Vec::from_iter(extents.iter().enumerate().map(along)), false)?;
    let labels = cx.call_base("paste", parts.into_iter().map(Argument::from).chain([Argument::named("sep", ".")]))?;
    Ok(Some(labels.cast(cx)?.into_owned()))
}

/// A row for each cell of a table, with a column for each of its factors and one called `responseName` for the count.
///
/// ```r
/// as.data.frame(table(coin = c("H", "T", "H")))
/// #>   coin Freq
/// #> 1    H    2
/// #> 2    T    1
/// ```
#[builtin(r#"as.data.frame.table(x, row.names = NULL, ..., responseName = "Freq", stringsAsFactors = TRUE, sep = "", base = list(LETTERS))"#)]
fn of_table(
    cx: &mut Context,
    x: Value,
    row_names: Option<Value>,
    _for_methods: LazyDots,
    response: Str,
    makes_factors: bool,
    separator: Str,
    bases: Option<Value>,
) -> Result<Value> {
    let array = cx.call_base("as.array", [x.clone().with_attribute(CLASS, Value::NULL)?])?;
    let lettered = provide_dimnames(array, separator, bases, true)?;
    let dimnames = lettered.attribute(DIMNAMES).unwrap_or_else(|| Value::list(Vec::new()));
    let Frame { columns: labels, names: titles, .. } = Frame::of_list(&dimnames)?;
    let factors = filled_names(&titles, "Var").into_iter().zip(combinations(cx, labels, makes_factors)?);
    let factors = factors.filter(|(_, factor)| !factor.is_null());
    let arguments: Vec<Argument> = factors.map(|(name, factor)| Argument::new(Some(&name), factor)).collect();
    let factors = Recipe::usual().build(cx, &arguments)?;
    let Frame { columns, names, .. } = Frame::of_list(&factors)?;
    let counts = x.coerce_bare(x.type_of(), cx)?;
    let frame = data_frame([&names[..], &[response]].concat(), [columns, &[counts]].concat(), None)?;
    with_given_row_names(cx, frame, row_names)
}

/// A row for each cell of a flat table.
#[builtin("as.data.frame.ftable(x, ...)")]
fn of_flat_table(cx: &mut Context, x: Value, dots: LazyDots) -> Result<Value> {
    let table = cx.call_base("as.table", [x])?;
    call_with(cx, "as.data.frame.table", &table, &dots)
}

/// The columns of a data frame, in a plain list.
#[builtin("as.list.data.frame(x, ...)")]
fn as_list(x: Value, _: SpareDots) -> Result<Value> {
    x.with_attribute(CLASS, Value::NULL)?.with_attribute(ROW_NAMES, Value::NULL)
}

/// The list of the columns of a data frame, as a vector of the given mode.
#[builtin(r#"as.vector.data.frame(x, mode = "any")"#)]
fn as_vector(cx: &mut Context, x: Value, mode: Value) -> Result<Value> {
    cx.call_base("as.vector", [as_list(x, SpareDots)?, mode])
}
