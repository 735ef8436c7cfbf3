//! `as.data.frame` for each kind of value, and `as.list`.

use super::build::{Recipe, RowNames, combinations};
use super::shape::{as_row_names, with_row_names};
use super::{Frame, call_with, has_duplicates, height, is_wide, matrix_column, pass_over};
use crate::eval::FromArgument;
use crate::format::deparse_line;
use crate::library::base::factor::{Coding, make_factor};
use crate::library::base::generic::require_class;
use crate::library::base::strings::Text;
use crate::library::base::table::provide_dimnames;
use crate::library::base::types::has_na;
use crate::library::prelude::*;
use crate::value::frame::{ROW_NAMES, automatic_row_names};
use crate::value::{CLASS, DIMNAMES, NAMES};

builtins![
    as_data_frame,
    of_vector,
    of_common_class,
    of_strings,
    of_broken_down_times,
    of_whole,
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
    let names = x.names().filter(|_| !x.is_empty()).map(|names| Value::from(names.to_vec()));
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

/// Unlike `row.names<-`, this converts nothing.
fn with_given_row_names(cx: &mut Context, frame: Value, given: Option<Value>) -> Result<Value> {
    match given {
        None => Ok(frame),
        Some(names) if matches!(names.type_of(), Type::Integer | Type::Character) && !names.is_factor() => {
            with_row_names(cx, frame, names)
        }
        Some(_) => bail!("'row.names' is not a character or integer vector"),
    }
}

/// The options of the methods that make one column.
struct Naming {
    row_names: Option<Value>,
    optional: Result<bool>,
}

impl Naming {
    /// The data frame of one column, which `code` names unless that is optional.
    fn frame(self, cx: &mut Context, (column, own_names): (Value, Option<Value>), code: &Value) -> Result<Value> {
        let own_names = match (own_names, height(&column)) {
            (Some(names), _) => names,
            (None, 0) => Vec::<Str>::new().into(),
            (None, rows) => automatic_row_names(rows)?,
        };
        let name = match code.as_symbol() {
            _ if self.optional? => None,
            Some(name) => Some([name.clone()]),
            None => Some([deparse_line(code)?.into()]),
        };
        let frame = Value::list(vec![column]).with_names(name).with_attribute(ROW_NAMES, own_names)?;
        with_given_row_names(cx, frame.with_class(&["data.frame"])?, self.row_names)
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
        _ if x.dim().is_some_and(|dim| dim.len() > 1) => "as.data.frame.matrix",
        (ty, _) if ty.is_atomic() && (is_default || x.is_object()) => {
            return naming.frame(cx, column_of(x)?, &Value::symbol("x"));
        }
        (Type::Null | Type::List, false) => "as.data.frame.list",
        (Type::Character, false) => "as.data.frame.character",
        (ty, false) if ty.is_atomic() => "as.data.frame.vector",
        _ => bail!("cannot coerce class ‘{}’ to a data.frame", deparse_line(&x.class())?),
    };
    dots.push(Argument::named("optional", naming.optional?));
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
    let is_named = matches!(naming.optional, Ok(false));
    let column = column_of(x.force(cx)?)?;
    let frame = naming.frame(cx, column, x.expression())?;
    match name.filter(|_| is_named) {
        Some(name) => frame.with_attribute(NAMES, name),
        None => Ok(frame),
    }
}

/// A data frame with one column of strings, or of their factor.
#[builtin("as.data.frame.character(x, ..., stringsAsFactors = FALSE)")]
fn of_strings(cx: &mut Context, x: Lazy, dots: LazyDots, makes_factor: Value) -> Result<Value> {
    let strings = x.force(cx)?;
    let column =
        strings_as_factor(cx, strings.clone(), &makes_factor)?.with_attribute(NAMES, strings.attribute(NAMES))?;
    call_with(cx, "as.data.frame.vector", &Value::forced(x.expression().clone(), column), &dots)
}

/// A data frame with one column of `POSIXct` times.
#[builtin("as.data.frame.POSIXlt(x, ...)")]
fn of_broken_down_times(cx: &mut Context, x: Lazy, dots: LazyDots) -> Result<Value> {
    let times = cx.call_base("as.POSIXct", [x.0.clone()])?;
    call_with(cx, "as.data.frame.vector", &Value::forced(x.expression().clone(), times), &dots)
}

/// A data frame with `x` as its one column, even if that is a list, a matrix or a data frame.
#[builtin("as.data.frame.AsIs(x, row.names = NULL, optional = FALSE, ...)", alias = "as.data.frame.model.matrix")]
fn of_whole(
    cx: &mut Context,
    x: Lazy,
    #[gathers(row_names, optional)] naming: Naming,
    _for_methods: LazyDots,
) -> Result<Value> {
    let whole = x.force(cx)?;
    if !whole.type_of().is_vector() {
        bail!("cannot coerce class ‘{}’ to a data.frame", deparse_line(&whole.class())?);
    } else if is_wide(&whole) {
        let own_names = Frame::of(&whole)
            .map_or_else(|| whole.dimnames(0).map(|names| names.to_vec().into()), |frame| frame.chosen_row_names());
        let code = if whole.inherits("model.matrix") { x.expression().clone() } else { Value::symbol("x") };
        return naming.frame(cx, (whole, own_names), &code);
    }
    let (_, own_names) = column_of(whole.clone())?;
    naming.frame(cx, (whole, own_names), x.expression())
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
fn of_frame(cx: &mut Context, x: Value, row_names: Option<Value>, _for_methods: LazyDots) -> Result<Value> {
    require_class(&x, "data.frame")?;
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
    optional: Result<bool>,
    _for_methods: LazyDots,
    names: Option<Value>,
    fixes_empty_names: Result<bool>,
    checks_names: Option<Result<bool>>,
    makes_factors: Value,
) -> Result<Value> {
    let x = if let Some(names) = names { x.with_attribute(NAMES, names)? } else { x };
    let items = x.cast::<Value>(cx)?;
    let argument = |(at, item): (usize, &Value)| Argument::new(x.names().map(|names| &names[at]), item.clone());
    let arguments: Vec<Argument> = items.iter().enumerate().map(argument).collect();
    let checks_names = !items.is_empty() && checks_names.unwrap_or(optional.map(|optional| !optional))?;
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
    dots: LazyDots,
    makes_factors: Value,
) -> Result<Value> {
    if x.inherits("data.frame") {
        return of_frame(cx, x, row_names, dots);
    }
    let Some([rows, others @ ..]) = x.dim().filter(|dim| dim.len() > 1) else { bail!("'x' must be a matrix") };
    let (rows, width) = (*rows as usize, others.iter().fold(1, |width: usize, &n| width.saturating_mul(n as usize)));
    let mut columns = allocate(width)?;
    for at in 0..width {
        let column = strings_as_factor(cx, matrix_column(&x, rows, at)?, &makes_factors)?;
        let keeps_names = column.is_factor() || column.type_of() == Type::List;
        columns.push(column.with_names(x.dimnames(0).filter(|_| keeps_names)));
    }
    let names = match column_labels(cx, &x, others)? {
        Some(names) => Some(filled_names(&names, "V")),
        None => (!optional?).then(|| numbered_names("V", width)),
    };
    let frame = Value::list(columns).with_names(names).with_class(&["data.frame"])?;
    let frame = frame.with_attribute(ROW_NAMES, automatic_row_names(rows)?)?;
    let Some(names) = row_names.or_else(|| x.dimnames(0).map(|names| names.to_vec().into())) else { return Ok(frame) };
    if names.len() != rows {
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
    response: Text,
    makes_factors: bool,
    separator: Result<Str>,
    bases: Option<Value>,
) -> Result<Value> {
    let lettered = provide_dimnames(x.clone().with_attributes(x.attributes().shape())?, separator, bases, Ok(true))?;
    let dimnames = lettered.attribute(DIMNAMES).unwrap_or_else(|| Value::list(Vec::new()));
    let Frame { columns: labels, names: titles, .. } = Frame::of_list(&dimnames)?;
    let factors = filled_names(&titles, "Var").into_iter().zip(combinations(cx, labels, makes_factors)?);
    let factors = factors.filter(|(_, factor)| !factor.is_null());
    let mut arguments: Vec<Argument> = factors.map(|(name, factor)| Argument::new(Some(&name), factor)).collect();
    arguments.push(Argument::new(Some(response.single(cx, "responseName")?), x.coerce_bare(x.type_of(), cx)?));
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
