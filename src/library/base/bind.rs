//! Binding vectors and matrices side by side, or one above the other.

use std::iter::repeat_n;

use crate::format::{Control, DeparseOptions, deparse};
use crate::library::prelude::*;
use crate::value::{CLASS, Convert, DIMNAMES};

/// A matrix with the given vectors, recycled, and the columns of the given matrices as its columns.
///
/// A vector's column is named by the argument's name, or else by its variable. With `deparse.level` 0 only names
/// count, and with 2 any expression does.
///
/// ```r
/// x <- 1:2
/// cbind(x, y = 0)
/// #>      x y
/// #> [1,] 1 0
/// #> [2,] 2 0
/// ```
#[builtin("cbind(..., deparse.level = 1)")]
fn cbind(cx: &mut Context, dots: LazyDots, deparse_level: Option<Value>) -> Result<Value> {
    bind(cx, &dots, deparse_level, &COLUMNS)
}

/// Like `cbind`, for rows.
#[builtin("rbind(..., deparse.level = 1)")]
fn rbind(cx: &mut Context, dots: LazyDots, deparse_level: Option<Value>) -> Result<Value> {
    bind(cx, &dots, deparse_level, &ROWS)
}

/// The arguments become lines of the result, which are its columns or its rows.
struct Direction {
    generic: &'static str,
    /// The dimension that counts the lines.
    axis: usize,
    /// What a line's length counts.
    across: &'static str,
}

const COLUMNS: Direction = Direction { generic: "cbind", axis: 1, across: "rows" };
const ROWS: Direction = Direction { generic: "rbind", axis: 0, across: "columns" };

struct Piece {
    value: Value,
    /// Its place among the arguments.
    at: usize,
    lines: usize,
    /// The length of each line.
    len: usize,
    is_matrix: bool,
}

impl Piece {
    fn new(value: Value, at: usize, axis: usize) -> Result<Piece> {
        let value = match value.type_of() {
            ty if ty <= Type::Expression => value,
            _ if let Some(call) = value.as_call() => call.to_list(),
            // Only a column can be made of what is no vector: it takes as many cells as `length` counts.
            ty if axis == ROWS.axis => bail!("cannot coerce type '{ty}' to vector of type 'list'"),
            _ => Value::list(vec![value.clone(); value.len()]),
        };
        let dim = value.matrix_dim().map(<[usize; 2]>::from);
        let (lines, len) = dim.map_or((1, value.len()), |dim| (dim[axis], dim[1 - axis]));
        Ok(Piece { value, at, lines, len, is_matrix: dim.is_some() })
    }
}

fn bind(cx: &mut Context, dots: &LazyDots, given_level: Option<Value>, direction: &Direction) -> Result<Value> {
    let deparse_level: i32 = given_level.as_ref().map_or(Ok(1), |level| level.first_or_warn(cx))?;
    let Direction { axis, across, .. } = *direction;
    let mut pieces = Vec::with_capacity(dots.len());
    for (at, argument) in dots.values().enumerate() {
        cx.poll()?;
        let value = cx.force(argument.clone())?;
        if value.is_missing() {
            bail!("argument is missing, with no default");
        } else if let Some(method) = method(cx, direction.generic, &value)? {
            let level = given_level.map(|level| Argument::named("deparse.level", level));
            return cx.apply_as(cx.call, &method, level.into_iter().chain(dots.iter().cloned()));
        }
        pieces.push(Piece::new(value, at, axis)?);
    }
    let ty = pieces.iter().map(|piece| piece.value.type_of()).max().unwrap_or(Type::Null);
    if ty == Type::Null {
        return Ok(Value::NULL);
    } else if ty == Type::Expression {
        bail!("cannot create a matrix from type 'expression'");
    }
    let longest = pieces.iter().map(|piece| piece.len).max().unwrap_or(0);
    let len = pieces.iter().find(|piece| piece.is_matrix).map_or(longest, |matrix| matrix.len);
    pieces.retain(|piece| piece.is_matrix || piece.len > 0 || longest == 0);
    if let Some(odd) = pieces.iter().find(|piece| piece.is_matrix && piece.len != len) {
        bail!("number of {across} of matrices must match (see arg {})", odd.at + 1);
    }
    if let Some(odd) = pieces.iter().find(|piece| piece.len > len || !len.is_multiple_of(piece.len)) {
        cx.warn(&format!("number of {across} of result is not a multiple of vector length (arg {})", odd.at + 1))?;
    }

    let mut dim = [len; 2];
    dim[axis] = pieces.iter().map(|piece| piece.lines).sum();
    let mut dimnames = vec![Value::NULL; 2];
    dimnames[axis] = line_names(&pieces, axis, |at| short_label(dots, at, deparse_level)).into();
    dimnames[1 - axis] = pieces.iter().find_map(|piece| names_across(piece, axis, len)).map(<[Str]>::to_vec).into();
    let has_dimnames = len == 0 || !dimnames.iter().all(Value::is_null);
    let cells = match &pieces[..] {
        [only] => only.value.coerce_bare(ty, &mut Quietly)?,
        _ => with_type!(ty, T => cells::<T>(&pieces, axis, dim)?.into()),
    };
    cells.with_dim(&dim)?.with_attribute(DIMNAMES, has_dimnames.then(|| Value::list(dimnames)))
}

fn method(cx: &mut Context, generic: &str, value: &Value) -> Result<Option<Value>> {
    let (classes, env) = (value.attribute(CLASS).unwrap_or_default(), cx.env);
    for class in classes.as_strings().unwrap_or_default() {
        if let Some(method) = cx.get_function(env, &format!("{generic}.{class}").into())? {
            return Ok(Some(method));
        }
    }
    Ok(None)
}

fn cells<T: Convert>(pieces: &[Piece], axis: usize, [rows, columns]: [usize; 2]) -> Result<Vec<T>> {
    let mut out = allocate(rows.saturating_mul(columns))?;
    let sources = pieces.iter().map(|piece| piece.value.cast::<T>(&mut Quietly)).collect::<Result<Vec<_>>>()?;
    if axis == 1 {
        for (piece, source) in pieces.iter().zip(&sources) {
            match &**source {
                whole if piece.len == rows => out.extend_from_slice(whole),
                [only] => out.extend(repeat_n(only.clone(), rows)),
                part => out.extend(part.iter().cycle().take(rows).cloned()),
            }
        }
        return Ok(out);
    }
    if rows == pieces.len() && pieces.iter().all(|piece| piece.lines == 1) {
        out.resize(rows * columns, T::default());
        for (row, source) in sources.iter().enumerate().filter(|_| columns > 0) {
            let places = out[row..].iter_mut().step_by(rows);
            places.zip(source.iter().cycle()).for_each(|(place, cell)| *place = cell.clone());
        }
        return Ok(out);
    }
    for column in 0..columns {
        for (piece, source) in pieces.iter().zip(&sources) {
            match piece.lines {
                1 => out.push(source.get(column).unwrap_or_else(|| &source[column % source.len()]).clone()),
                lines => out.extend_from_slice(&source[column * lines..][..lines]),
            }
        }
    }
    Ok(out)
}

/// What names the line that the argument at `at` becomes.
fn label(dots: &LazyDots, at: usize, deparse_level: i32) -> Option<Str> {
    let expression = dots[at].value.expression();
    // The name of an argument is a symbol, which is never missing.
    dots[at].name.as_deref().map(Str::new).or_else(|| match deparse_level {
        1 => expression.as_symbol().cloned(),
        2 => {
            let options = DeparseOptions { control: Control::NONE, width_cutoff: 500, ..DeparseOptions::default() };
            deparse(expression, &options).ok().map(|lines| lines.concat().into())
        }
        _ => None,
    })
}

/// A label made of any expression is cut after ten characters.
fn short_label(dots: &LazyDots, at: usize, deparse_level: i32) -> Option<Str> {
    let label = label(dots, at, deparse_level)?;
    Some(match label.char_indices().nth(10) {
        Some((end, _)) if deparse_level == 2 && dots[at].name.is_none() => format!("{}...", &label[..end]).into(),
        _ => label,
    })
}

fn line_names(pieces: &[Piece], axis: usize, label: impl Fn(usize) -> Option<Str>) -> Option<Vec<Str>> {
    let is_named =
        |piece: &Piece| if piece.is_matrix { piece.value.dimnames(axis).is_some() } else { label(piece.at).is_some() };
    pieces.iter().any(is_named).then(|| {
        let mut names = Vec::new();
        for piece in pieces {
            match piece.value.dimnames(axis) {
                _ if !piece.is_matrix => names.push(label(piece.at).unwrap_or_default()),
                Some(own) => names.extend_from_slice(own),
                None => names.extend(repeat_n(Str::EMPTY, piece.lines)),
            }
        }
        names
    })
}

fn names_across(piece: &Piece, axis: usize, len: usize) -> Option<&[Str]> {
    if piece.is_matrix { piece.value.dimnames(1 - axis) } else { piece.value.names().filter(|_| piece.len == len) }
}

builtins![cbind, rbind];
