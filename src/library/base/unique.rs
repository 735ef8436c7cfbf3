//! Finding and removing repeated elements, or repeated slices of an array.

use super::arrays::slices::comparable_slices;
use super::attributes::with_names;
use super::factor::with_levels_of;
use super::generic::{dim, select, select_block};
use super::hashing::{find, first_repeat, firsts};
use super::sets::has_incomparables;
use crate::eval::Numeric;
use crate::library::prelude::*;
use crate::value::CLASS;
use crate::value::index::{Positions, gather};

/// `nmax` is a guess at how many elements of `x` are distinct. Tables grow as they need to, so it is only checked.
fn check_guess(cx: &mut Context, x: &Value, nmax: &Value) -> Result<()> {
    if !x.is_empty() && !x.is_factor() && !matches!(nmax.first_or_warn(cx)?, NA_INTEGER | 1..) {
        bail!("'nmax' must be positive");
    }
    Ok(())
}

/// What counts as a repeat.
struct Repeats {
    incomparables: Value,
    fromlast: Leading<bool>,
}

impl Repeats {
    /// The elements of `x` in the order in which they are met.
    fn in_turn(&self, x: &Value, asker: &str) -> Result<Value> {
        match x.len() {
            _ if x.type_of() > Type::Expression => bail!("{asker}() applies only to vectors"),
            len @ 1.. if self.fromlast.0 => gather(x, &Positions::stride(len - 1, -1, len)),
            _ => Ok(x.clone()),
        }
    }

    /// Whether each element is the first, or the last, of its kind.
    fn originals(&self, cx: &mut Context, x: &Value, asker: &str) -> Result<Vec<Logical>> {
        let mut marks = firsts(&self.in_turn(x, asker)?)?;
        if self.fromlast.0 {
            marks.reverse();
        }
        if has_incomparables(&self.incomparables)? && !x.is_empty() {
            let barred = find(x, &self.incomparables.coerce_bare(x.type_of(), cx)?, x.type_of(), 0)?;
            marks.iter_mut().zip(barred).for_each(|(mark, at)| mark.0 |= i32::from(at > 0));
        }
        Ok(marks)
    }

    fn marks(&self, cx: &mut Context, x: &Value) -> Result<Value> {
        let mut marks = self.originals(cx, x, "duplicated")?;
        marks.iter_mut().for_each(|mark| mark.0 ^= 1);
        Ok(marks.into())
    }

    /// The position from one of the first repeat that is met, or 0.
    fn first(&self, cx: &mut Context, x: &Value) -> Result<Value> {
        let turn = if has_incomparables(&self.incomparables)? {
            let marks = self.originals(cx, x, "anyDuplicated")?;
            let is_repeat = |mark: &Logical| *mark == Logical::FALSE;
            if self.fromlast.0 { marks.iter().rev().position(is_repeat) } else { marks.iter().position(is_repeat) }
        } else {
            first_repeat(&self.in_turn(x, "anyDuplicated")?)?
        };
        Ok(Value::count(turn.map_or(0, |turn| if self.fromlast.0 { x.len() - turn } else { turn + 1 })))
    }

    fn slices(&self, cx: &mut Context, x: &Value, margin: &Value) -> Result<Value> {
        if self.incomparables.is_empty() || has_incomparables(&self.incomparables)? {
            bail!("argument 'incomparables != FALSE' is not used (yet)");
        }
        let cells = if x.inherits("data.frame") { cx.call_base("as.matrix", [x.clone()])? } else { x.clone() };
        let is_cell_by_cell = margin.type_of().is_real() && margin.cast::<f64>(cx)?.iter().all(|axis| axis.abs() < 1.0);
        if is_cell_by_cell { Ok(cells) } else { comparable_slices(&cells, margin) }
    }
}

/// `x` without the elements that `duplicated` marks, and without names. A matrix loses whole rows.
///
/// ```r
/// unique(c(3, 1, 3, NA, NA))
/// #> [1]  3  1 NA
/// ```
#[builtin("unique(x, incomparables = FALSE, fromLast = FALSE, nmax = NA, ...)", generic)]
fn unique(
    cx: &mut Context,
    x: Value,
    #[gathers(incomparables, fromlast)] repeats: Repeats,
    nmax: Value,
    _: SpareDots,
) -> Result<Value> {
    check_guess(cx, &x, &nmax)?;
    let kept = repeats.originals(cx, &x, "unique")?;
    let distinct = gather(&x, &Positions::mask(&kept))?;
    if ["Date", "POSIXct", "difftime"].iter().any(|class| x.inherits(class)) {
        return distinct.with_attributes(x.attributes().filter(|name| matches!(name, CLASS | "tzone" | "units")));
    }
    with_levels_of(&x, distinct)
}

/// An array without the slices along `MARGIN` that `duplicated` marks.
#[builtin("unique.matrix(x, incomparables = FALSE, MARGIN = 1, fromLast = FALSE, ...)", alias = "unique.array")]
fn unique_slices(
    cx: &mut Context,
    x: Value,
    #[gathers(incomparables, fromlast)] repeats: Repeats,
    Numeric(margin): Numeric<usize>,
    _: SpareDots,
) -> Result<Value> {
    let mut subscripts = vec![Value::MISSING; dim(cx, &x)?.len()];
    let Some(along) = subscripts.get_mut(margin.wrapping_sub(1)) else { bail!("MARGIN = {margin} is invalid for 'x'") };
    let slices = repeats.slices(cx, &x, &Value::count(margin))?;
    *along = repeats.originals(cx, &slices, "unique")?.into();
    select_block(cx, &x, &subscripts)
}

/// The distinct elements of `x`, without names.
pub fn distinct(cx: &mut Context, x: &Value) -> Result<Value> {
    let distinct = if x.is_object() { cx.call_base("unique", [x.clone()])? } else { select(cx, x, firsts(x)?)? };
    with_names(cx, Some(distinct), First(Value::NULL))
}

/// For each element of `x`, whether an equal one comes before it, or with `fromLast` after it.
///
/// What is in `incomparables` is never a duplicate. `nmax`, a guess at how many are distinct, changes no result.
#[builtin("duplicated(x, incomparables = FALSE, fromLast = FALSE, nmax = NA, ...)", generic)]
fn duplicated(
    cx: &mut Context,
    x: Value,
    #[gathers(incomparables, fromlast)] repeats: Repeats,
    nmax: Value,
    _: SpareDots,
) -> Result<Value> {
    check_guess(cx, &x, &nmax)?;
    repeats.marks(cx, &x)
}

/// `duplicated` for the slices of an array along the dimensions in `MARGIN`, or with 0 for its cells.
#[builtin(
    "duplicated.matrix(x, incomparables = FALSE, MARGIN = 1L, fromLast = FALSE, ...)",
    alias = "duplicated.array"
)]
fn duplicated_slices(
    cx: &mut Context,
    x: Value,
    #[gathers(incomparables, fromlast)] repeats: Repeats,
    margin: Value,
    _: SpareDots,
) -> Result<Value> {
    let slices = repeats.slices(cx, &x, &margin)?;
    repeats.marks(cx, &slices)?.with_attributes(slices.attributes().shape())
}

/// The position of the first element that `duplicated` marks, or with `fromLast` of the last, or else 0.
#[builtin("anyDuplicated(x, incomparables = FALSE, fromLast = FALSE, ...)", generic)]
fn any_duplicated(
    cx: &mut Context,
    x: Value,
    #[gathers(incomparables, fromlast)] repeats: Repeats,
    _: SpareDots,
) -> Result<Value> {
    repeats.first(cx, &x)
}

/// `anyDuplicated` for the slices of an array.
#[builtin(
    "anyDuplicated.matrix(x, incomparables = FALSE, MARGIN = 1L, fromLast = FALSE, ...)",
    alias = "anyDuplicated.array"
)]
fn any_duplicated_slice(
    cx: &mut Context,
    x: Value,
    #[gathers(incomparables, fromlast)] repeats: Repeats,
    margin: Value,
    _: SpareDots,
) -> Result<Value> {
    let slices = repeats.slices(cx, &x, &margin)?;
    repeats.first(cx, &slices)
}

builtins![unique, unique_slices, duplicated, duplicated_slices, any_duplicated, any_duplicated_slice];
