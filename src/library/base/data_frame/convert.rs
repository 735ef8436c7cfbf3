//! `as.data.frame` for each kind of value, and `as.list`.

use super::build::{Recipe, RowNames, combinations, first_line};
use super::shape::{as_row_names, with_row_names};
use super::{Frame, call_with, has_duplicates, matrix_column, pass_over};
use crate::eval::FromArgument;
use crate::format::deparse_line;
use crate::library::base::attributes::names;
use crate::library::base::factor::{Coding, make_factor};
use crate::library::base::generic::{dim, length, require_class};
use crate::library::base::strings::Text;
use crate::library::base::table::provide_dimnames;
use crate::library::base::types::has_na;
use crate::library::prelude::*;
use crate::value::frame::{ROW_NAMES, automatic_row_names, row_count};
use crate::value::{CLASS, DIMNAMES, NAMES};

builtins![
    as_data_frame,
    of_vector,
    of_common_class,
    of_strings,
    of_broken_down_times,
    of_whole,
    of_model_matrix,
    of_frame,
    of_list,
    of_array,
    of_matrix,
    of_table,
    of_flat_table,
    as_list,
    as_vector
];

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
pub fn column_of(x: Value) -> Result<(Value, Option<Value>)> {
    let names = Some(names(x.clone())?).filter(|names| !names.is_empty());
    let x = if names.is_some() && x.dim().is_none_or(|dim| dim.len() == 1) {
        x.with_attribute(NAMES, Value::NULL)?
    } else {
        x
    };
    Ok((x, if names.as_ref().map_or(Ok(true), has_duplicates)? { None } else { names }))
}

/// `column`, or its factor if it is plain strings and `stringsAsFactors` is `wanted`.
pub fn strings_as_factor(cx: &mut Context, column: Value, wanted: &Value) -> Result<Value> {
    let is_text = column.type_of() == Type::Character && !column.is_object();
    if !(is_text && bool::from_value(cx, wanted.clone(), "stringsAsFactors")?) {
        return Ok(column);
    }
    let Coding { codes, levels } = Coding::of(cx, &column)?;
    make_factor(codes, levels, false)
}

/// Unlike `row.names<-`, this converts nothing, and allows repeated and missing names.
fn with_given_row_names(frame: Value, given: Option<Value>) -> Result<Value> {
    match given {
        None => Ok(frame),
        Some(names) if names.is_factor() => bail!("'row.names' is not a character or integer vector"),
        Some(names) => frame.with_attribute(ROW_NAMES, names),
    }
}

/// `with_given_row_names`, for names that must be as many as the rows.
fn with_fitting_row_names(frame: Value, given: Option<Value>) -> Result<Value> {
    let rows = row_count(&frame.attributes());
    match given.as_ref().map(Value::len) {
        Some(len) if len != rows => bail!("invalid 'row.names', length {len} for a data frame with {rows} rows"),
        _ => with_given_row_names(frame, given),
    }
}

/// `frame` with the row names of a matrix, or with automatic ones if it has none. `make_names` is as in `of_matrix`.
fn with_matrix_row_names(
    cx: &mut Context,
    frame: Value,
    names: Option<Value>,
    make_names: Result<Logical>,
) -> Result<Value> {
    let Some(names) = names else { return Ok(frame) };
    if names.len() != row_count(&frame.attributes()) {
        return pass_over(cx, Argument::named("row.names", names)).map(|()| frame);
    }
    let names = as_row_names(cx, names)?;
    let mends = if has_duplicates(&names)? || has_na(&names, false)? { make_names?.get() } else { Some(false) };
    match mends {
        Some(true) => {
            cx.call_base("make.names", [names, true.into()]).and_then(|names| with_row_names(cx, frame, names))
        }
        Some(false) => with_row_names(cx, frame, names),
        None => Ok(frame),
    }
}

/// `rownames(x)`, of an array or a data frame.
pub fn own_row_names(x: &Value) -> Result<Option<Value>> {
    match Frame::of(x) {
        Some(frame) => frame.row_labels().map(Some),
        None => Ok(x.dimnames(0).map(|names| names.to_vec().into())),
    }
}

/// The options of the methods that make one column.
struct Naming {
    row_names: Option<Value>,
    optional: Value,
}

impl Naming {
    /// A list of `column`, which `code` names unless that is optional.
    fn list(&self, cx: &mut Context, column: Value, code: &Value) -> Result<Value> {
        let name = match code.as_symbol() {
            _ if bool::from_value(cx, self.optional.clone(), "optional")? => None,
            Some(name) => Some([name.clone()]),
            None => Some([deparse_line(code)?.into()]),
        };
        Ok(Value::list(vec![column]).with_names(name))
    }

    /// The data frame with a row for each element of `column`, and the names that it had.
    fn elements(&self, cx: &mut Context, (column, own_names): (Value, Option<Value>), code: &Value) -> Result<Value> {
        let own_names = match (own_names, length(cx, &column)?) {
            (Some(names), _) => names,
            (None, 0) => Vec::<Str>::new().into(),
            (None, rows) => automatic_row_names(rows)?,
        };
        self.list(cx, column, code)?.with_attribute(ROW_NAMES, own_names)?.with_class(&["data.frame"])
    }

    fn vector(self, cx: &mut Context, x: Value, code: &Value) -> Result<Value> {
        with_fitting_row_names(self.elements(cx, column_of(x)?, code)?, self.row_names)
    }

    /// The data frame with the rows of `x`, which keep their own names.
    fn rows(self, cx: &mut Context, x: Value, code: &Value) -> Result<Value> {
        let Some(&rows) = dim(cx, &x)?.first() else { bail!("'x' must be a matrix") };
        let names = own_row_names(&x)?;
        let frame = self.list(cx, x, code)?.with_class(&["data.frame"])?;
        if let Some(given) = self.row_names {
            pass_over(cx, Argument::named("row.names", given))?;
        }
        let frame = frame.with_attribute(ROW_NAMES, automatic_row_names(rows as usize)?)?;
        with_matrix_row_names(cx, frame, names, Ok(Logical::TRUE))
    }
}

/// `x` as a data frame: a vector is one column, and a list or a matrix has a column for each of its own.
///
/// With `optional`, names are neither made up nor checked. The methods for strings, lists, matrices and tables take
/// more. A vector of a class without a method is a column called `x`.
#[builtin("as.data.frame(x, row.names = NULL, optional = FALSE, ...)", generic)]
fn as_data_frame(
    cx: &mut Context,
    given: Lazy,
    #[gathers(row_names, optional)] naming: Naming,
    mut dots: LazyDots,
) -> Result<Value> {
    let x = given.force(cx)?;
    // A builtin does not dispatch on the type of a plain vector, so the generic picks those methods itself.
    let is_default = cx.call.name().is_some_and(|name| name == "as.data.frame.default");
    let method = match (x.type_of(), x.is_object()) {
        _ if !is_default && x.dim().is_some_and(|dim| dim.len() > 1) => "as.data.frame.matrix",
        (ty, _) if ty.is_atomic() && (is_default || x.is_object()) => return naming.vector(cx, x, &Value::symbol("x")),
        (Type::Null | Type::List, false) if !is_default => "as.data.frame.list",
        (Type::Character, false) => "as.data.frame.character",
        (ty, false) if ty.is_atomic() => "as.data.frame.vector",
        _ => bail!("cannot coerce class ‘{}’ to a data.frame", deparse_line(&x.class())?),
    };
    dots.push(Argument::named("optional", naming.optional));
    dots.extend(naming.row_names.map(|names| Argument::named("row.names", names)));
    call_with(cx, method, &given.0, &dots)
}

/// `as.data.frame.vector` as the method of a class. Calling it by name is deprecated.
#[builtin(
    "as.data.frame.logical(x, ...)",
    alias = "as.data.frame.ordered",
    alias = "as.data.frame.integer",
    alias = "as.data.frame.numeric",
    alias = "as.data.frame.complex",
    alias = "as.data.frame.raw",
    alias = "as.data.frame.factor",
    alias = "as.data.frame.noquote",
    alias = "as.data.frame.numeric_version",
    alias = "as.data.frame.Date",
    alias = "as.data.frame.POSIXct",
    alias = "as.data.frame.difftime"
)]
fn of_common_class(cx: &mut Context, x: Lazy, dots: LazyDots) -> Result<Value> {
    if let Some(name) = cx.call.name().filter(|_| cx.generic != *"as.data.frame") {
        let advice = "Use 'as.data.frame.vector()' or 'as.data.frame()' instead";
        cx.warn(&format!("Direct call of '{name}()' is deprecated.  {advice}"))?;
    }
    call_with(cx, "as.data.frame.vector", &x.0, &dots)
}

/// A data frame with `x` as its one column, which is called `nm`.
#[builtin("as.data.frame.vector(x, row.names = NULL, optional = FALSE, ..., nm = deparse1(substitute(x)))")]
fn of_vector(
    cx: &mut Context,
    x: Lazy,
    #[gathers(row_names, optional)] naming: Naming,
    _for_methods: LazyDots,
    name: Option<Value>,
) -> Result<Value> {
    let column = x.force(cx)?;
    let frame = naming.vector(cx, column, x.expression())?;
    match name.filter(|_| frame.names().is_some()) {
        Some(name) => cx.call_base("names<-", [frame, name]),
        None => Ok(frame),
    }
}

/// A data frame with one column of strings, or of their factor.
#[builtin("as.data.frame.character(x, ..., stringsAsFactors = FALSE)")]
fn of_strings(cx: &mut Context, x: Lazy, dots: LazyDots, makes_factor: bool) -> Result<Value> {
    let strings = x.force(cx)?;
    let column = if makes_factor { cx.call_base("factor", [strings])? } else { strings };
    call_with(cx, "as.data.frame.vector", &Value::forced(x.expression().clone(), column), &dots)
}

/// A data frame with one column of `POSIXct` times.
#[builtin("as.data.frame.POSIXlt(x, ...)")]
fn of_broken_down_times(cx: &mut Context, x: Lazy, dots: LazyDots) -> Result<Value> {
    let times = cx.call_base("as.POSIXct", [x.0.clone()])?;
    call_with(cx, "as.data.frame.vector", &Value::forced(x.expression().clone(), times), &dots)
}

/// A data frame with `x` as its one column, even if that is a list, a matrix or a data frame.
#[builtin("as.data.frame.AsIs(x, row.names = NULL, optional = FALSE, ...)")]
fn of_whole(
    cx: &mut Context,
    x: Lazy,
    #[gathers(row_names, optional)] naming: Naming,
    _for_methods: LazyDots,
) -> Result<Value> {
    let whole = x.force(cx)?;
    if dim(cx, &whole)?.len() == 2 {
        return naming.rows(cx, whole, &Value::symbol("x"));
    }
    let (_, own_names) = column_of(whole.clone())?;
    with_given_row_names(naming.elements(cx, (whole, own_names), x.expression())?, naming.row_names)
}

/// A data frame with the matrix `x` as its one column, and with its row names.
#[builtin("as.data.frame.model.matrix(x, row.names = NULL, optional = FALSE, ...)")]
fn of_model_matrix(
    cx: &mut Context,
    x: Lazy,
    #[gathers(row_names, optional)] naming: Naming,
    _for_methods: LazyDots,
) -> Result<Value> {
    let matrix = x.force(cx)?;
    naming.rows(cx, matrix, &Value::symbol(first_line(x.expression())?))
}

/// An array of one dimension as one column, and any other as a matrix.
#[builtin("as.data.frame.array(x, ...)")]
fn of_array(cx: &mut Context, x: Lazy, dots: LazyDots) -> Result<Value> {
    let array = x.force(cx)?;
    if array.dim().is_none_or(|dim| dim.len() > 1) {
        return call_with(cx, "as.data.frame.matrix", &array, &dots);
    }
    let vector = array.coerce_bare(array.type_of(), cx)?.with_names(array.names());
    call_with(cx, "as.data.frame.vector", &Value::forced(x.expression().clone(), vector), &dots)
}

/// The data frame `x` without the classes that it has before `"data.frame"`.
#[builtin("as.data.frame.data.frame(x, row.names = NULL, ...)")]
fn of_frame(x: Value, row_names: Option<Value>, _for_methods: LazyDots) -> Result<Value> {
    require_class(&x, "data.frame")?;
    let classes = x.class();
    let classes = classes.as_strings().unwrap_or_default();
    let x = match classes.iter().position(|class| class == "data.frame") {
        Some(at @ 1..) => x.with_attribute(CLASS, classes[at..].to_vec())?,
        _ => x,
    };
    with_fitting_row_names(x, row_names)
}

/// What `data.frame` makes of the items of a list, which `col.names` names.
#[builtin(
    "as.data.frame.list(x, row.names = NULL, optional = FALSE, ..., col.names = names(x), fix.empty.names = TRUE, check.names = !optional, stringsAsFactors = FALSE)"
)]
fn of_list(
    cx: &mut Context,
    x: Value,
    RowNames(row_names): RowNames,
    optional: Result<Clause>,
    _for_methods: LazyDots,
    names: Option<Value>,
    fixes_empty_names: Result<bool>,
    checks_names: Option<Result<bool>>,
    makes_factors: Value,
) -> Result<Value> {
    let x = if let Some(names) = names { cx.call_base("names<-", [x, names])? } else { x };
    let items = x.cast::<Value>(cx)?;
    // The name of an argument is never missing.
    let name = |at: usize| x.names().map(|names| Str::new(&names[at]));
    let argument = |(at, item): (usize, &Value)| Argument::new(name(at).as_ref(), item.clone());
    let arguments: Vec<Argument> = items.iter().enumerate().map(argument).collect();
    let checks_names = match checks_names {
        Some(checks_names) => !items.is_empty() && checks_names?,
        None => !optional?.or(items.is_empty())?,
    };
    let fixes_empty_names = !items.is_empty() && fixes_empty_names?;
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
    optional: Result<bool>,
    make_names: Result<Logical>,
    _for_methods: LazyDots,
    makes_factors: Value,
) -> Result<Value> {
    let row_names = if row_names.is_some() { row_names } else { own_row_names(&x)? };
    if let Some(Frame { rows, .. }) = Frame::of(&x) {
        let frame = x.with_class(&["data.frame"])?.with_attribute(ROW_NAMES, automatic_row_names(rows)?)?;
        return with_matrix_row_names(cx, frame, row_names, make_names);
    }
    let x = as_two_way(cx, x)?;
    let Some((rows, width)) = x.matrix_dim() else { bail!("'x' must be a matrix") };
    let mut columns = allocate(width)?;
    for at in 0..width {
        let column = strings_as_factor(cx, matrix_column(&x, rows, at)?, &makes_factors)?;
        let keeps_names = column.is_factor() || column.type_of() == Type::List;
        columns.push(column.with_names(x.dimnames(0).filter(|_| keeps_names)));
    }
    let names = match x.dimnames(1) {
        Some(names) => Some(filled_names(names, "V")),
        None => (!optional?).then(|| numbered_names("V", width)),
    };
    let frame = Value::list(columns).with_names(names).with_class(&["data.frame"])?;
    with_matrix_row_names(cx, frame.with_attribute(ROW_NAMES, automatic_row_names(rows)?)?, row_names, make_names)
}

/// `x` with the dimensions after the first made one, whose names are theirs joined with dots.
pub fn as_two_way(cx: &mut Context, x: Value) -> Result<Value> {
    let Some([rows, extents @ ..]) = x.dim().filter(|dim| dim.len() > 2) else { return Ok(x) };
    let width = extents.iter().fold(1, |width: usize, &extent| width.saturating_mul(extent as usize));
    let matrix = x.clone().with_dim(&[*rows as usize, width])?;
    if x.attribute(DIMNAMES).is_none() {
        return Ok(matrix);
    }
    let along = |(at, &extent): (usize, &i32)| {
        Value::from(x.dimnames(at + 1).map_or_else(|| numbered_names("", extent as usize), <[Str]>::to_vec))
    };
    let parts = combinations(cx, &Vec::from_iter(extents.iter().enumerate().map(along)), false)?;
    let labels = cx.call_base("paste", parts.into_iter().map(Argument::from).chain([Argument::named("sep", ".")]))?;
    matrix.with_attribute(DIMNAMES, Value::list(vec![own_row_names(&x)?.into(), labels]))
}

/// For each dimension of `x`, a column that tells where along it each cell lies. `separator` and `bases` make names for
/// a dimension that has none, as in `provideDimnames`.
pub fn cell_keys(
    cx: &mut Context,
    x: &Value,
    separator: Result<Str>,
    bases: Option<Value>,
    makes_factors: Result<Clause>,
) -> Result<Vec<Argument>> {
    let lettered = provide_dimnames(cx, x.clone(), separator, bases, Ok(true))?;
    let dimnames = cx.call_base("dimnames", [lettered])?;
    let labels = dimnames.as_list().unwrap_or_default();
    let titles = dimnames.names().map_or_else(|| numbered_names("Var", labels.len()), |own| filled_names(own, "Var"));
    let keys = titles.into_iter().zip(combinations(cx, labels, makes_factors?.and(!x.is_empty())?)?);
    Ok(keys.filter(|(_, key)| !key.is_null()).map(|(title, key)| Argument::new(Some(&title), key)).collect())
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
    response: Text,
    makes_factors: Result<Clause>,
    separator: Result<Str>,
    bases: Option<Value>,
) -> Result<Value> {
    let mut arguments = cell_keys(cx, &x, separator, bases, makes_factors)?;
    let counts = x.coerce_bare(x.type_of(), cx)?.with_names(x.names().filter(|_| x.dim().is_none()));
    // Counts without a name are labelled by GNU R's code for them.
    let counts = Value::forced(Value::call("c", [Value::symbol("x")]), counts);
    arguments.push(Argument::new(Some(response.single(cx, "responseName")?).filter(|name| !name.is_na()), counts));
    Recipe { row_names: Some(row_names.into()), ..Recipe::usual() }.build(cx, &arguments)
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
    let (columns, is_kept) =
        (as_list(x, SpareDots)?, mode.as_string().is_some_and(|mode| mode == "any" || mode == "list"));
    if is_kept { Ok(columns) } else { cx.call_base("as.vector", [columns, mode]) }
}
