//! Making a data frame of vectors, matrices, lists and other data frames, side by side.

use super::assign::repeated;
use super::convert::{column_of, filled_names, numbered_names, strings_as_factor};
use super::shape::{as_row_names, repeats};
use super::{Frame, call_with, data_frame, has_duplicates, height, reclassed};
use crate::eval::FromArgument;
use crate::format::{DeparseOptions, deparse};
use crate::library::base::arrays::is_bare_vector;
use crate::library::base::factor::make_factor;
use crate::library::base::generic::{assign, is_numeric, select};
use crate::library::base::identical::same;
use crate::library::base::omit::without_na;
use crate::library::base::repeat::cycle;
use crate::library::base::sequence::ordinals;
use crate::library::base::sets::positions;
use crate::library::base::types::has_na;
use crate::library::base::unique::distinct;
use crate::library::prelude::*;
use crate::syntax::is_syntactic_name;
use crate::value::NAMES;
use crate::value::frame::{ROW_NAMES, automatic_row_names};

builtins![make_data_frame, cbind, list_to_frame, expand_grid];

/// A `row.names` argument, for which `NULL` is not the same as nothing.
pub struct RowNames(pub Option<Value>);

impl FromArgument for RowNames {
    fn from_value(_: &mut Context, value: Value, _: &str) -> Result<RowNames> {
        Ok(RowNames((!value.is_missing()).then_some(value)))
    }

    fn read(cx: &mut Context, value: Value, name: &str, _: impl FnOnce() -> Option<Value>) -> Result<RowNames> {
        RowNames::from_value(cx, value, name)
    }
}

/// The options of `data.frame`.
pub struct Recipe {
    pub row_names: Option<Value>,
    pub checks_rows: bool,
    pub checks_names: bool,
    pub fixes_empty_names: bool,
    /// `stringsAsFactors`, which is read only if there are strings.
    pub makes_factors: Value,
}

/// What one argument contributes.
struct Piece {
    columns: Vec<Value>,
    /// Empty if the argument does not name its columns.
    names: Vec<Str>,
    rows: usize,
    row_names: Option<Value>,
}

/// A data frame whose columns are the given vectors, and the columns of the given matrices, lists and data frames.
///
/// Short arguments are recycled. A column is named by its argument's name, or else by its code; `check.names` makes
/// the names valid and distinct. `row.names` gives the names of the rows, or the column that holds them; by default
/// they are the first distinct names that an argument has. `I(x)` keeps a list or matrix as one column.
///
/// ```r
/// data.frame(n = 1:2, unit = "kg")
/// #>   n unit
/// #> 1 1   kg
/// #> 2 2   kg
/// ```
#[builtin(
    "data.frame(..., row.names = NULL, check.rows = FALSE, check.names = TRUE, fix.empty.names = TRUE, stringsAsFactors = FALSE)"
)]
fn make_data_frame(
    cx: &mut Context,
    dots: LazyDots,
    RowNames(row_names): RowNames,
    checks_rows: bool,
    checks_names: bool,
    fixes_empty_names: bool,
    makes_factors: Value,
) -> Result<Value> {
    Recipe { row_names, checks_rows, checks_names, fixes_empty_names, makes_factors }.build(cx, &dots)
}

/// Like `data.frame`, but the names of the columns stay as they are. `deparse.level` has no bearing on them.
#[builtin("cbind.data.frame(..., deparse.level = 1)")]
fn cbind(cx: &mut Context, mut dots: LazyDots, _deparse_level: Lazy) -> Result<Value> {
    dots.push(Argument::named("check.names", false));
    cx.call_base("data.frame", dots.0)
}

impl Recipe {
    /// As `data.frame` has them by default.
    pub fn usual() -> Recipe {
        Recipe {
            row_names: None,
            checks_rows: false,
            checks_names: true,
            fixes_empty_names: true,
            makes_factors: false.into(),
        }
    }

    pub fn build(self, cx: &mut Context, arguments: &[Argument]) -> Result<Value> {
        let mut pieces = arguments.iter().map(|argument| self.piece(cx, argument)).collect::<Result<Vec<_>>>()?;
        let rows = pieces.iter().map(|piece| piece.rows).max().unwrap_or(0);
        let recycles = |piece: &Piece| rows.is_multiple_of(piece.rows) && piece.columns.iter().all(can_recycle);
        if pieces.iter().any(|piece| piece.rows != rows && !recycles(piece)) {
            let counts = distinct(cx, &pieces.iter().map(|piece| piece.rows as i32).collect())?;
            let counts = crate::format::text::join(&counts.cast(cx)?, ", ");
            bail!("arguments imply differing number of rows: {counts}");
        }
        let (mut names, mut columns) = (Vec::new(), Vec::new());
        for (piece, argument) in pieces.iter_mut().zip(arguments) {
            self.name_columns(piece, argument, &mut names)?;
            for column in piece.columns.drain(..) {
                columns.push(if piece.rows == rows { column } else { repeated(cx, &column, rows)? });
            }
        }
        if self.checks_names {
            names = self.valid_names(cx, names)?;
        }
        let row_names = match self.row_names {
            None => self.inherited_row_names(cx, pieces, rows)?,
            Some(given) if given.is_null() => None,
            Some(given) if given.len() == 1 && rows != 1 && !columns.is_empty() => {
                let at = match given.as_string() {
                    Some(name) => names.iter().position(|own| own == name),
                    None => (given.first::<i32>()? as usize).checked_sub(1).filter(|&at| at < names.len()),
                };
                let Some(at) = at else { bail!("'row.names' should specify one of the variables") };
                names.remove(at);
                Some(checked_row_names(cx, columns.remove(at))?)
            }
            Some(given) if given.len() == rows || arguments.is_empty() => Some(checked_row_names(cx, given)?),
            Some(_) => bail!("row names supplied are of the wrong length"),
        };
        let frame = data_frame(names, columns, Some(row_names.map_or_else(|| automatic_row_names(rows), Ok)?))?;
        if arguments.is_empty() { reclassed(frame) } else { Ok(frame) }
    }

    fn piece(&self, cx: &mut Context, argument: &Argument) -> Result<Piece> {
        let value = cx.force(argument.value.clone())?;
        if value.is_missing() {
            bail!("argument is missing, with no default");
        } else if value.type_of().is_atomic() && value.dim().is_none() && (!value.is_object() || value.is_factor()) {
            let (column, row_names) = column_of(value)?;
            let column = strings_as_factor(cx, column, &self.makes_factors)?;
            return Ok(Piece { rows: column.len(), columns: vec![column], names: Vec::new(), row_names });
        }
        let options =
            [Argument::named("optional", true), Argument::named("stringsAsFactors", self.makes_factors.clone())];
        // The factors of a table stay factors.
        let options = &options[..if value.inherits("table") { 1 } else { 2 }];
        let converted = call_with(cx, "as.data.frame", &value, options)?;
        let frame = Frame::of_list(&converted)?;
        let names = converted.names().unwrap_or_default().to_vec();
        Ok(Piece { columns: frame.columns.to_vec(), names, rows: frame.rows, row_names: frame.chosen_row_names() })
    }

    fn name_columns(&self, piece: &mut Piece, argument: &Argument, names: &mut Vec<Str>) -> Result<()> {
        let count = piece.columns.len();
        if count > 1 && piece.names.is_empty() {
            piece.names = numbered_names("", count);
        }
        match &argument.name {
            Some(tag) if count > 1 => names.extend(piece.names.iter().map(|name| format!("{tag}.{name}").into())),
            _ if piece.names.len() == count => names.append(&mut piece.names),
            Some(tag) => names.push(tag.clone()),
            None if self.fixes_empty_names => names.push(code_label(argument.value.expression())?),
            None => names.push(Str::EMPTY),
        }
        Ok(())
    }

    fn valid_names(&self, cx: &mut Context, names: Vec<Str>) -> Result<Vec<Str>> {
        let all = Value::from(names.clone());
        if names.iter().all(|name| is_syntactic_name(name)) && !has_duplicates(&all)? {
            return Ok(names);
        }
        let valid = cx.call_base("make.names", [all, true.into()])?;
        let choose =
            |(old, new): (&Str, &Str)| if old.is_empty() && !self.fixes_empty_names { old } else { new }.clone();
        Ok(names.iter().zip(valid.as_strings().unwrap_or_default()).map(choose).collect())
    }

    fn inherited_row_names(&self, cx: &mut Context, pieces: Vec<Piece>, rows: usize) -> Result<Option<Value>> {
        let is_blank = |names: &Value| names.as_strings().is_some_and(|names| names.iter().all(|name| name.is_empty()));
        let mut offered = pieces.into_iter().filter_map(|piece| piece.row_names).filter(|names| !is_blank(names));
        let Some(first) = offered.next() else { return Ok(None) };
        if self.checks_rows && offered.any(|other| !same(&first, &other).unwrap_or(false)) {
            bail!("mismatch of row names in arguments of 'data.frame'");
        } else if first.len() != rows {
            return cx.warn("row names were found from a short variable and have been discarded").map(|()| None);
        } else if has_na(&first, false)? {
            bail!("row names contain missing values");
        }
        Ok(Some(first))
    }
}

/// Whether a short column may be repeated. With any other attributes, GNU R cannot tell what that would mean.
fn can_recycle(column: &Value) -> bool {
    is_bare_vector(column)
        || ["factor", "Date", "POSIXct"].into_iter().any(|class| column.inherits(class))
        || (column.inherits("AsIs") && column.type_of() == Type::Character && column.dim().is_none())
}

/// The first line of an argument's code, without `I( )` around it.
fn code_label(mut code: &Value) -> Result<Str> {
    if let Some([inner]) = code.as_call().filter(|call| call.is_call_to("I")).map(|call| &call.arguments[..]) {
        code = &inner.value;
    }
    first_line(code)
}

/// The first line of `code`, as a name.
pub fn first_line(code: &Value) -> Result<Str> {
    match code.as_symbol() {
        Some(name) => Ok(name.clone()),
        None => Ok(deparse(code, &DeparseOptions { max_lines: 1, ..DeparseOptions::default() })?.concat().into()),
    }
}

fn checked_row_names(cx: &mut Context, names: Value) -> Result<Value> {
    let names = as_row_names(cx, names)?;
    if has_na(&names, false)? {
        bail!("row names contain missing values");
    } else if has_duplicates(&names)? {
        bail!("duplicate row.names: {}", repeats(cx, &names)?.join(", "));
    }
    Ok(names)
}

/// The items of a list as the columns of a data frame, unchanged. `nrow` counts the rows if there is no column.
#[builtin("list2DF(x = list(), nrow = 0L)")]
fn list_to_frame(cx: &mut Context, x: Option<Value>, nrow: Value) -> Result<Value> {
    let nrow = if nrow.is_null() { 0 } else { usize::from_value(cx, nrow, "nrow")? };
    let x = x.unwrap_or_else(|| Value::list(Vec::new()));
    let list = Frame::of_list(&x).map_err(|_| Error::invalid("x"))?;
    let rows = list.columns.first().map_or(nrow, height);
    if list.columns.iter().any(|column| height(column) != rows) {
        bail!("all variables should have the same length");
    }
    data_frame(list.names.into_owned(), list.columns.to_vec(), Some(automatic_row_names(rows)?))
}

/// A column for each of `vectors`, with a row for each combination of their elements. The first changes fastest.
pub fn combinations(cx: &mut Context, vectors: &[Value], makes_factors: bool) -> Result<Vec<Value>> {
    let rows = vectors.iter().fold(1, |rows: usize, vector| rows.saturating_mul(vector.len()));
    automatic_row_names(rows)?;
    let mut each = 1_usize;
    let mut spread = |vector: &Value| {
        let mut vector = vector.clone();
        if makes_factors && rows > 0 && vector.as_strings().is_some() {
            let present = without_na(cx, &vector)?;
            let levels = distinct(cx, &present)?.labels()?;
            vector = make_factor(positions(&vector, &levels, NA_INTEGER)?, levels, false)?.with_names(vector.names());
        }
        let column = match vector.attributes().is_empty() && vector.as_call().is_none() {
            true => cycle(&vector, each.max(1), rows),
            false => select(cx, &vector, cycle(&ordinals(0..vector.len()), each.max(1), rows)?),
        };
        each = each.saturating_mul(vector.len());
        column
    };
    vectors.iter().map(&mut spread).collect()
}

/// A data frame with a row for each combination of the elements of the given vectors, or of those in one list.
///
/// The first changes fastest. `KEEP.OUT.ATTRS` notes the shape of the grid in an attribute.
///
/// ```r
/// expand.grid(n = 1:2, side = c("left", "right"))
/// #>   n  side
/// #> 1 1  left
/// #> 2 2  left
/// #> 3 1 right
/// #> 4 2 right
/// ```
#[builtin("expand.grid(..., KEEP.OUT.ATTRS = TRUE, stringsAsFactors = TRUE)")]
fn expand_grid(cx: &mut Context, dots: Dots, notes_shape: bool, makes_factors: Result<Clause>) -> Result<Value> {
    let given = match &dots[..] {
        [only] if only.value.type_of() == Type::List => only.value.clone(),
        _ => dots.into_list(),
    };
    let Frame { columns: vectors, names: tags, .. } = Frame::of_list(&given)?;
    let names = filled_names(&tags, "Var");
    let rows = vectors.iter().map(Value::len).reduce(usize::saturating_mul).unwrap_or(0);
    let makes_factors = rows > 0 && makes_factors?.and(vectors.iter().any(|vector| vector.as_strings().is_some()))?;
    let mut grid = Value::list(combinations(cx, vectors, makes_factors)?);
    if notes_shape && !vectors.is_empty() {
        let mut label = |(name, vector): (&Str, &Value)| {
            let texts =
                if is_numeric(cx, vector)? { cx.call_base("format", [vector.clone()])? } else { vector.clone() };
            if rows == 0 { Ok(Value::NULL) } else { cx.call_base("paste0", [format!("{name}=").into(), texts]) }
        };
        let labels = Value::list(names.iter().zip(vectors).map(&mut label).collect::<Result<_>>()?);
        let dim = vectors.iter().map(|vector| vector.len() as i32).collect::<Value>().with_names(given.names());
        let shape = Value::record([("dim", dim), ("dimnames", labels.with_names(Some(names.clone())))]);
        grid = grid.with_attribute(NAMES, names.clone())?.with_attribute("out.attrs", shape)?;
    }
    let mut grid = grid.with_attribute(NAMES, names)?;
    // NULL leaves no rows, and is no column.
    let absent: Value = vectors.iter().map(|vector| Logical::from(vector.is_null())).collect();
    assign(cx, &mut grid, absent, Value::NULL)?;
    let grid = grid.with_class(&["data.frame"])?;
    grid.with_attribute(ROW_NAMES, automatic_row_names(rows)?)
}
