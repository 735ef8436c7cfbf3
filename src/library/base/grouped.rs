//! Elements in numbered groups, and a function applied to each group.
//!
//! `sum`, `mean`, `max` and `min` of plain numbers take one pass that moves nothing. Their types come from
//! `ReduceSemantics`, and anything unusual, such as NA or an empty group, is left to the functions themselves.

use vecr_kernel::Fold;
use vecr_kernel::math::Wide;

use super::data_frame::rows::select_rows;
use super::factor::Coding;
use super::generic::select;
use super::intervals::count_codes;
use super::reduce::{MAX, MIN, SUM};
use crate::library::prelude::*;
use crate::value::filled;
use crate::value::index::{Positions, gather_named};

/// The cell, from one, that each of `len` elements falls in, in an array with a dimension for each coding. The codes
/// are recycled. Also gives the number of cells.
pub fn cells<'a>(codings: impl IntoIterator<Item = &'a Coding>, len: usize) -> Result<(Vec<i32>, usize)> {
    let (mut cells, mut count) = (filled(1_i32, len)?, 1_i32);
    for Coding { codes, levels } in codings {
        let stride = count;
        let Some(product) = count.checked_mul(levels.len() as i32) else {
            bail!("attempt to make a table with >= 2^31 elements")
        };
        count = product;
        for cells in cells.chunks_mut(codes.len().max(1)) {
            for (cell, &code) in cells.iter_mut().zip(codes) {
                let next = cell.wrapping_add(code.wrapping_sub(1).wrapping_mul(stride));
                *cell = if cell.is_na() | code.is_na() { NA_INTEGER } else { next };
            }
        }
    }
    Ok((cells, count as usize))
}

/// Like `cells`, but takes the codes of a single coding instead of copying them.
pub fn into_cells(codings: &mut [Coding], len: usize) -> Result<(Vec<i32>, usize)> {
    match codings {
        [only] if only.codes.len() == len => Ok((std::mem::take(&mut only.codes), only.levels.len())),
        _ => cells(&*codings, len),
    }
}

/// Like `cells` for two codings, where there are too many cells to number them all. Gives codes into the list of those
/// that have members, and that list, which ascends and counts from zero.
pub fn occupied_cells(fast: &Coding, slow: &Coding, len: usize) -> Result<(Vec<i32>, Vec<usize>)> {
    let pairs = fast.codes.iter().cycle().zip(slow.codes.iter().cycle()).zip(0..len);
    let present = pairs.filter(|((row, column), _)| !row.is_na() && !column.is_na());
    let mut members = allocate(len)?;
    members.extend(
        present.map(|((&row, &column), at)| ((column as usize - 1) * fast.levels.len() + row as usize - 1, at)),
    );
    members.sort_unstable_by_key(|&(cell, _)| cell);
    let (mut codes, mut occupied) = (filled(NA_INTEGER, len)?, Vec::new());
    for (group, code) in members.chunk_by(|a, b| a.0 == b.0).zip(1..) {
        occupied.push(group[0].0);
        group.iter().for_each(|&(_, at)| codes[at] = code);
    }
    Ok((codes, occupied))
}

pub struct Groups {
    /// For each element its group, from one, or NA.
    codes: Vec<i32>,
    sizes: Vec<i32>,
}

impl Groups {
    pub fn new(codes: Vec<i32>, count: usize) -> Result<Groups> {
        Ok(Groups { sizes: count_codes(&codes, count)?, codes })
    }

    /// For each group its place among those that have members, or NA.
    pub fn places(&self) -> Value {
        let mut taken = 0;
        let place = |&size: &i32| {
            taken += i32::from(size > 0);
            if size > 0 { taken } else { NA_INTEGER }
        };
        self.sizes.iter().map(place).collect()
    }

    pub fn codes(&self) -> &[i32] {
        &self.codes
    }

    fn deal<T>(&self, items: impl Iterator<Item = T>) -> Result<Vec<Vec<T>>> {
        let mut groups = allocate(self.sizes.len())?;
        groups.extend(self.sizes.iter().map(|&size| Vec::with_capacity(size as usize)));
        for (item, &code) in items.zip(&self.codes) {
            if let Some(group) = groups.get_mut((code as usize).wrapping_sub(1)) {
                group.push(item);
            }
        }
        Ok(groups)
    }

    /// For each group, the positions of its members from one.
    pub fn members(&self) -> Result<Vec<Vec<i32>>> {
        self.deal(1..)
    }

    /// The elements of `x` in each group.
    pub fn elements(&self, cx: &mut Context, x: &Value) -> Result<Vec<Value>> {
        if !x.is_object() && x.names().is_none() && x.type_of() <= Type::List {
            return Ok(
                with_elements!(x.elements()?, xs => self.deal(xs.iter().cloned())?.into_iter().map(Value::from).collect()),
            );
        }
        let part = |ordinals: Vec<i32>| match x.is_object() {
            true => select(cx, x, ordinals),
            false => gather_named(x, &Positions::ordinals(&ordinals)),
        };
        self.members()?.into_iter().map(part).collect()
    }

    /// The rows of `x` in each group.
    pub fn rows(&self, cx: &mut Context, x: &Value) -> Result<Vec<Value>> {
        self.members()?.into_iter().map(|ordinals| select_rows(cx, x, ordinals)).collect()
    }

    /// `function(part, arguments)` for each group that has members.
    pub fn apply(&self, cx: &mut Context, x: &Value, function: &Value, arguments: &[Argument]) -> Result<Vec<Value>> {
        if let Some(results) = self.reduce(cx, x, function, arguments)? {
            return Ok(results);
        }
        let parts = if x.inherits("data.frame") { self.rows(cx, x) } else { self.elements(cx, x) }?;
        let parts = parts.into_iter().zip(&self.sizes).filter(|(_, size)| **size > 0);
        parts.map(|(part, _)| cx.apply(function, [part.into()].into_iter().chain(arguments.iter().cloned()))).collect()
    }

    fn reduce(
        &self,
        cx: &mut Context,
        x: &Value,
        function: &Value,
        arguments: &[Argument],
    ) -> Result<Option<Vec<Value>>> {
        let Kind::Builtin(builtin) = function.kind() else { return Ok(None) };
        if !x.type_of().is_real() || x.is_object() || cx.has_method(builtin, x)? {
            return Ok(None);
        }
        let semantics = [&SUM, &MAX, &MIN].into_iter().find(|semantics| semantics.name == builtin.name);
        let (fold, ty) = match (semantics, builtin.name) {
            (Some(semantics), _) => (semantics.fold, x.type_of().max(semantics.least_type)),
            (None, "mean") => (Fold::Mean, Type::Double),
            _ => return Ok(None),
        };
        let na_rm = match arguments {
            [] => Some(false),
            [only] if only.is_named("na.rm") => match cx.force(only.value.clone())?.kind() {
                Kind::Logical(word) => Logical(word.int()).get(),
                _ => None,
            },
            _ => None,
        };
        let Some(na_rm) = na_rm else { return Ok(None) };
        let (numbers, semantics) = (x.cast::<f64>(cx)?, semantics.unwrap_or(&SUM));
        let start = Wide { head: semantics.identity, tail: 0.0 };
        let beaten =
            |best: Wide<f64>, x: f64, wins: bool| if wins | x.is_nan() { Wide { head: x, ..best } } else { best };
        let totals = match fold {
            Fold::Max => self.fold(&numbers, na_rm, start, |best, x| beaten(best, x, x > best.head)),
            Fold::Min => self.fold(&numbers, na_rm, start, |best, x| beaten(best, x, x < best.head)),
            _ => self.fold(&numbers, na_rm, start, |sum, x| Wide::sum(sum.head, x).plus(sum.tail)),
        }?;
        let mut results = allocate(totals.len())?;
        for ((total, skipped), &size) in totals.into_iter().zip(&self.sizes).filter(|(_, size)| **size > 0) {
            let result = match fold {
                Fold::Mean => Wide::sum(total.head, total.tail)
                    .over(Wide { head: f64::from(size - skipped), tail: 0.0 })
                    .rounded(),
                Fold::Sum => total.rounded(),
                _ => total.head,
            };
            if !result.is_finite() {
                return Ok(None);
            }
            results.push(if ty == Type::Double {
                result.into()
            } else {
                semantics.combine(cx, &[result.into()], ty)?
            });
        }
        Ok(Some(results))
    }

    /// For each group, the fold of its numbers and how many were skipped.
    fn fold<A: Copy>(
        &self,
        numbers: &[f64],
        na_rm: bool,
        start: A,
        step: impl Fn(A, f64) -> A,
    ) -> Result<Vec<(A, i32)>> {
        let mut totals = filled((start, 0), self.sizes.len())?;
        for (&x, &code) in numbers.iter().zip(&self.codes) {
            match totals.get_mut((code as usize).wrapping_sub(1)) {
                Some((_, skipped)) if na_rm && x.is_nan() => *skipped += 1,
                Some((total, _)) => *total = step(*total, x),
                None => {}
            }
        }
        Ok(totals)
    }
}
