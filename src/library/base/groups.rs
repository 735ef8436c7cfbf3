//! Splitting a vector into the groups that factors define, and applying a function to each.

use super::attributes::names;
use super::combine::join;
use super::data_frame::Frame;
use super::data_frame::assign::with_rows;
use super::data_frame::rows::select_rows;
use super::data_frame::shape::with_row_names;
use super::environments::environment_of;
use super::evaluation::eval;
use super::factor::{Coding, make_factor};
use super::generic::{assign, dim, length, select};
use super::grouped::{Groups, cells, into_cells, occupied_cells};
use super::repeat::recycle;
use super::sequence::ordinals;
use crate::eval::{FromArgument, FromDots};
use crate::format::deparse_line;
use crate::library::prelude::*;
use crate::library::stats::models::formula::to_formula;
use crate::library::stats::models::terms::Terms;
use crate::value::index::{Positions, assign_subset, gather};
use crate::value::{DIMNAMES, filled};

/// The codings of a factor, or of each in a list. Anything else is made a factor first.
fn codings(cx: &mut Context, factors: &Value) -> Result<Vec<Coding>> {
    factors.as_list().unwrap_or(std::slice::from_ref(factors)).iter().map(|x| Coding::of(cx, x)).collect()
}

/// `factors`, or if that is a formula such as `~ a + b` or `~ list(a, -b)`, the list of its variables, in which the
/// columns of `x` come into view.
pub fn formula_factors(cx: &mut Context, factors: Value, x: &Value) -> Result<Value> {
    if !factors.inherits("formula") {
        return Ok(factors);
    } else if x.type_of() != Type::List {
        bail!("a formula gives groups only for a data frame");
    }
    let mut formula = to_formula(cx, &factors, cx.env)?;
    if formula.left.take().is_some() {
        cx.warn("Unexpected LHS in 'formula' has been ignored.")?;
    }
    let scope = Value::from(environment_of(x, &formula.env)?);
    let mut value_of = |code: Value| eval(cx, code, Some(scope.clone()), None);
    if formula.right.as_call().is_some_and(|call| call.is_call_to("list")) {
        return value_of(formula.right);
    }
    let variables = Terms::new(formula, Some(x), false)?.variables;
    let values = variables.iter().map(|variable| Ok((variable.name().clone(), value_of(variable.code.clone())?)));
    Ok(Value::record(values.collect::<Result<Vec<_>>>()?))
}

/// The number of rows of a data frame, or of elements of anything else.
fn cases(cx: &mut Context, x: &Value) -> Result<usize> {
    Frame::of(x).map_or_else(|| length(cx, x), |frame| Ok(frame.rows))
}

/// `x[[at + 1]]`
pub fn item(cx: &mut Context, x: &Value, at: usize) -> Result<Value> {
    if x.is_object() || !x.type_of().is_vector() {
        cx.call_base("[[", [x.clone(), Value::count(at + 1)])
    } else {
        x.element(at)
    }
}

/// The groups of `len` elements, over which the codes are recycled, and their names.
fn groups_of(cx: &mut Context, coding: Coding, len: usize) -> Result<(Groups, Value)> {
    if coding.codes.is_empty() && len > 0 {
        bail!("group length is 0 but data length > 0");
    } else if !len.is_multiple_of(coding.codes.len()) {
        cx.warn("data length is not a multiple of split variable")?;
    }
    let levels = coding.levels.clone();
    let (codes, count) = into_cells(&mut [coding], len)?;
    Ok((Groups::new(codes, count)?, levels))
}

/// How several factors become one. Each option is read only if it has a bearing.
struct Combining {
    drop: Result<bool>,
    sep: Result<Leading<Str>>,
    /// Whether the last factor changes fastest, and not the first.
    lex_order: Result<bool>,
}

impl Combining {
    fn occurring() -> Combining {
        Combining { drop: Ok(true), sep: Ok(Leading(".".into())), lex_order: Ok(false) }
    }

    /// A level for each combination of the levels of `codings`.
    fn of_codings(self, mut codings: Vec<Coding>) -> Result<Coding> {
        let drop = self.drop?;
        let coding = match codings.len() {
            0 => bail!("No factors specified"),
            1 => codings.remove(0),
            _ => crossed(codings, &self.sep?.0, self.lex_order?, drop)?,
        };
        if drop { coding.without_unused() } else { Ok(coding) }
    }

    /// The groups that `f` makes of `x`, and their names.
    fn groups(self, cx: &mut Context, f: &Value, len: usize) -> Result<(Groups, Value)> {
        let coding = match f.is_factor() || f.as_list().is_some() {
            true => self.of_codings(codings(cx, f)?)?,
            false => Coding::of(cx, f)?,
        };
        groups_of(cx, coding, len)
    }
}

/// With `drop`, combinations that do not occur may be left out already.
fn crossed(mut codings: Vec<Coding>, sep: &str, lexical: bool, drop: bool) -> Result<Coding> {
    if lexical {
        codings.reverse();
    }
    let lengths = codings.iter().map(|coding| coding.codes.len());
    let len = if lengths.clone().any(|len| len == 0) { 0 } else { lengths.max().unwrap_or(0) };
    let first = codings.remove(0);
    let cross = |fast: Coding, slow: &Coding| {
        let (fast_levels, slow_levels) =
            (fast.levels.cast::<Str>(&mut Quietly)?, slow.levels.cast::<Str>(&mut Quietly)?);
        let level = |cell: usize| {
            let (fast, slow) = (&fast_levels[cell % fast_levels.len()], &slow_levels[cell / fast_levels.len()]);
            Str::from(if lexical { format!("{slow}{sep}{fast}") } else { format!("{fast}{sep}{slow}") })
        };
        if drop && fast_levels.len() * slow_levels.len() > len {
            let (codes, occupied) = occupied_cells(&fast, slow, len)?;
            return Ok(Coding { codes, levels: occupied.into_iter().map(level).collect() });
        }
        let (codes, count) = cells([&fast, slow], len)?;
        let mut levels = allocate(count)?;
        levels.extend((0..count).map(level));
        Ok::<_, Error>(Coding { codes, levels: levels.into() })
    };
    codings.iter().try_fold(first, cross)?.merged()
}

/// A factor with a level for each combination of the levels of the given factors, or of those in one list.
///
/// `drop` leaves out those that do not occur. The first factor changes fastest, or with `lex.order` the last.
#[builtin("interaction(..., drop = FALSE, sep = \".\", lex.order = FALSE)")]
fn interaction(cx: &mut Context, dots: Dots, #[gathers(drop, sep, lex_order)] combining: Combining) -> Result<Value> {
    let factors = if let [only] = &dots[..] { only.value.clone() } else { dots.into_list() };
    let codings = codings(cx, &factors)?;
    let shares = Vec::from_iter(codings.iter().map(|coding| coding.codes.len()));
    let Coding { codes, levels } = combining.of_codings(codings)?;
    if !shares.into_iter().all(|len| codes.len().is_multiple_of(len)) {
        cx.warn("longer object length is not a multiple of shorter object length")?;
    }
    make_factor(codes, levels, false)
}

/// `split` refuses an extra argument only if it has a name.
fn warn_of_unused(cx: &mut Context, extras: LazyDots) -> Result<()> {
    NoDots::from_dots(cx, extras.iter().filter(|extra| extra.name.is_some()).cloned())?;
    let Some(extra) = extras.first() else { return Ok(()) };
    cx.warn(&format!("argument '{}' is not used (yet)", deparse_line(extra.value.expression())?))
}

/// A list of the elements of `x` at each level of the factor `f`.
///
/// A list of factors stands for their `interaction`.
///
/// ```r
/// split(1:4, c("a", "b"))$b
/// #> [1] 2 4
/// ```
#[builtin("split(x, f, drop = FALSE, sep = \".\", lex.order = FALSE, ...)", generic)]
fn split(
    cx: &mut Context,
    x: Value,
    f: Value,
    #[gathers(drop, sep, lex_order)] combining: Combining,
    extras: LazyDots,
) -> Result<Value> {
    warn_of_unused(cx, extras)?;
    if !x.type_of().is_vector() {
        bail!("first argument must be a vector");
    }
    let len = length(cx, &x)?;
    let (groups, levels) = combining.groups(cx, &f, len)?;
    Ok(Value::list(groups.elements(cx, &x)?).with_names(levels.as_strings()))
}

/// Like `split`, for the rows of a data frame or a matrix. `f` may be a formula such as `~ a + b`.
#[builtin("split.data.frame(x, f, drop = FALSE, sep = \".\", lex.order = FALSE, ...)")]
fn split_rows(
    cx: &mut Context,
    x: Value,
    f: Value,
    #[gathers(drop, sep, lex_order)] combining: Combining,
    extras: LazyDots,
) -> Result<Value> {
    warn_of_unused(cx, extras)?;
    let [rows, _] = dim(cx, &x)?[..] else { bail!("incorrect number of dimensions") };
    let f = formula_factors(cx, f, &x)?;
    let (groups, levels) = combining.groups(cx, &f, rows as usize)?;
    Ok(Value::list(groups.rows(cx, &x)?).with_names(levels.as_strings()))
}

/// Replaces each group that `split` would make by an item of the list `value`, which is recycled.
#[builtin("`split<-`(x, f, drop = FALSE, ..., value)", generic)]
fn set_split(cx: &mut Context, mut x: Value, f: Value, drop: Value, mut dots: LazyDots, value: Value) -> Result<Value> {
    let f = formula_factors(cx, f, &x)?;
    dots.insert_many(0, [ordinals(0..cases(cx, &x)?).into(), f.into(), Argument::named("drop", drop)]);
    let groups = cx.call_base("split.default", dots.0)?;
    for (at, ordinals) in groups.as_list().unwrap_or_default().iter().enumerate() {
        let part = item(cx, &value, at % value.len().max(1))?;
        match x.inherits("data.frame") {
            true => x = with_rows(cx, x, ordinals, &part)?,
            false => assign(cx, &mut x, ordinals.clone(), part)?,
        }
    }
    Ok(x)
}

/// The vector or data frame that `split` by `f` made into the list `value`.
#[builtin("unsplit(value, f, drop = FALSE)")]
fn unsplit(cx: &mut Context, value: Value, f: Value, drop: Value) -> Result<Value> {
    let (len, first) = (f.as_list().and_then(<[Value]>::first).unwrap_or(&f).len(), item(cx, &value, 0)?);
    if !first.inherits("data.frame") {
        let blank = select(cx, &first, filled(NA_INTEGER, len)?)?;
        return set_split(cx, blank, f, drop, LazyDots(Default::default()), value);
    }
    let parts = value.as_list().unwrap_or_default().iter().map(Frame::of_list).collect::<Result<Vec<_>>>()?;
    let mut before = 0;
    let places = parts.iter().map(|part| {
        before += part.rows;
        ordinals(before - part.rows..before)
    });
    let places = unsplit(cx, Value::list(places.collect()), f, drop)?;
    let labels = join(&parts.iter().map(Frame::row_labels).collect::<Result<Vec<_>>>()?, None, false, false)?;
    let all = parts.iter().map(|part| Argument::from(part.value.clone()));
    let all = cx.call_base("rbind.data.frame", all.chain([Argument::named("make.row.names", false)]))?;
    let (frame, labels) = (select_rows(cx, &all, places.clone())?, select(cx, &labels, places)?);
    with_row_names(cx, frame, labels)
}

/// `x` with each element replaced by `FUN` of its group, which the factors in `...` define.
///
/// ```r
/// ave(1:4, c("a", "a", "b", "b"))
/// #> [1] 1.5 1.5 3.5 3.5
/// ```
#[builtin("ave(x, ..., FUN = mean)")]
fn ave(cx: &mut Context, mut x: Value, First(dots): First<Dots>, function: Option<Lazy>) -> Result<Value> {
    if dots.is_empty()
        && function.as_ref().map_or(Ok(false), |given| given.force(cx).map(|given| !given.is_function()))?
    {
        bail!("without groups, 'FUN' must be a function, and not the name of one");
    }
    let function = Function::read(cx, function.map_or("mean".into(), |given| given.0), "FUN", || None)?;
    let factors = match &dots[..] {
        [] => {
            let result = cx.apply(&function, [x.clone()])?;
            return assign(cx, &mut x, Value::MISSING, result).map(|()| x);
        }
        [only] => only.value.clone(),
        _ => dots.into_list(),
    };
    let (groups, levels) = Combining::occurring().groups(cx, &factors, x.len())?;
    let results = groups.apply(cx, &x, &function, &[])?;
    let is_single = |result: &Value| result.copy_inline().is_some();
    if !x.is_empty()
        && results.len() == levels.len()
        && results.iter().all(is_single)
        && !groups.codes().contains(&NA_INTEGER)
    {
        let spread = gather(&join(&results, None, false, false)?, &Positions::ordinals(groups.codes()))?;
        return assign(cx, &mut x, Value::MISSING, spread).map(|()| x);
    }
    for (result, ordinals) in
        results.into_iter().zip(groups.members()?.into_iter().filter(|members| !members.is_empty()))
    {
        assign(cx, &mut x, ordinals.into(), result)?;
    }
    Ok(x)
}

/// An array of `FUN` of the elements or rows of `X` in each cell, with a dimension for each factor in `INDEX`.
///
/// If every result is one element and `simplify` holds, empty cells are `default`; otherwise the array is a list.
/// Without `FUN`, the result is the cell of each element.
///
/// ```r
/// tapply(1:4, c("a", "b", "a", "b"), sum)
/// #> a b
/// #> 4 6
/// ```
#[builtin("tapply(X, INDEX, FUN = NULL, ..., default = NA, simplify = TRUE)")]
fn tapply(
    cx: &mut Context,
    x: Value,
    First(index): First,
    function: Option<Function>,
    dots: LazyDots,
    default: Value,
    simplify: Result<Clause>,
) -> Result<Value> {
    let index = formula_factors(cx, index, &x)?;
    let (mut codings, len) = (codings(cx, &index)?, cases(cx, &x)?);
    let Some(first) = codings.first() else { bail!("'INDEX' is of length zero") };
    // A value with a class is split by its own method, which recycles the groups.
    let given = if x.is_object() { first.codes.len() } else { len };
    if codings.iter().any(|coding| coding.codes.len() != given) {
        bail!("arguments must have same length");
    }
    let (codes, count) = into_cells(&mut codings, given)?;
    let Some(function) = function else { return Ok(codes.into()) };
    let (groups, _) = groups_of(cx, Coding { codes, levels: ordinals(0..count) }, len)?;
    let results = groups.apply(cx, &x, &function, &dots)?;
    let has_members: Value =
        groups.places().cast::<i32>(cx)?.iter().map(|place| Logical::from(!place.is_na())).collect();
    let (blank, results) = match simplify?.and(results.iter().all(|result| result.len() == 1))? {
        true if default.len() != 1 => bail!("'default' must be one value"),
        true => (default, join(&results, None, false, false)?),
        false => (Value::list(vec![Value::NULL]), Value::list(results)),
    };
    let titles = if index.as_list().is_some() { names(index)? } else { Value::NULL };
    let mut array = with_levels_along(recycle(&blank, count)?, &codings, titles.as_strings().map(<[Str]>::to_vec))?;
    assign_subset(&mut array, &[has_members], &results, cx).map(|()| array)
}

/// Makes `cells` an array with a dimension for each coding, named by its levels.
pub fn with_levels_along(cells: Value, codings: &[Coding], titles: Option<Vec<Str>>) -> Result<Value> {
    let dimnames = Value::list(codings.iter().map(|coding| coding.levels.clone()).collect()).with_names(titles);
    let extents: Vec<usize> = codings.iter().map(|coding| coding.levels.len()).collect();
    cells.with_dim(&extents)?.with_attribute(DIMNAMES, dimnames)
}

builtins![interaction, split, split_rows, set_split, unsplit, ave, tapply];
