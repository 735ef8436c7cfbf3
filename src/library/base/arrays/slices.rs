//! Cutting an array into slices, and rearranging its dimensions.

use super::{Axis, array, extents, margin_axes, product, shape, unframed};
use crate::library::base::sequence::ordinals;
use crate::library::prelude::*;
use crate::value::{Attributes, CLASS, DIM, DIMNAMES, filled};

/// The offset of each cell that moving along `axes` reaches from the first, with the first axis moving fastest.
fn offsets(extents: &[usize], axes: &[usize]) -> Result<Vec<usize>> {
    let count = product(&Vec::from_iter(axes.iter().map(|&axis| extents[axis])));
    if product(extents) == 0 {
        return filled(0, count);
    }
    let mut offsets = allocate(count)?;
    offsets.push(0);
    for &axis in axes {
        let (stride, known) = (product(&extents[..axis]), offsets.len());
        for step in 1..extents[axis] {
            (0..known).for_each(|at| offsets.push(offsets[at] + step * stride));
        }
    }
    Ok(offsets)
}

/// The slices of an array that have one position along each of some dimensions, and span the others.
pub(super) struct Slices<'a> {
    cells: Elements<'a>,
    /// The dimensions that a slice spans, in its order.
    pub spanned: Vec<usize>,
    pub starts: Vec<usize>,
    within: Vec<usize>,
    is_contiguous: bool,
}

impl<'a> Slices<'a> {
    pub fn new(x: &'a Value, margin: &[usize]) -> Result<Slices<'a>> {
        let extents = extents(x);
        let spanned = Vec::from_iter((0..extents.len()).filter(|axis| !margin.contains(axis)));
        let is_contiguous = spanned.iter().copied().eq(0..spanned.len());
        let (starts, within) = (offsets(&extents, margin)?, offsets(&extents, &spanned)?);
        Ok(Slices { cells: x.elements()?, spanned, starts, within, is_contiguous })
    }

    pub fn slice_len(&self) -> usize {
        self.within.len()
    }

    /// The cells of the slices at `starts`, one slice after the other.
    pub fn gather(&self, starts: &[usize]) -> Result<Value> {
        Ok(with_elements!(self.cells, cells => self.gather_from(cells, starts)?.into()))
    }

    /// A list of the slices, each with `attributes`.
    fn listed(&self, attributes: &Attributes) -> Result<Value> {
        let mut items = allocate(self.starts.len())?;
        for &start in &self.starts {
            crate::value::poll_at(items.len())?;
            items.push(self.gather(&[start])?.with_attributes(attributes.clone())?);
        }
        Ok(Value::list(items))
    }

    fn gather_from<T: Element>(&self, cells: &[T], starts: &[usize]) -> Result<Vec<T>> {
        let mut taken = allocate(starts.len() * self.slice_len())?;
        for rest in starts.iter().map(|&start| &cells[start..]) {
            if self.is_contiguous {
                taken.extend_from_slice(&rest[..self.slice_len()]);
            } else {
                taken.extend(self.within.iter().map(|&offset| rest[offset].clone()));
            }
        }
        Ok(taken)
    }
}

/// The cells of `x` in the order of an array whose dimensions are those of `x` in `order`.
pub(super) fn permuted(x: &Value, order: &[usize]) -> Result<Value> {
    let slices = Slices::new(x, &order[1..])?;
    slices.gather(&slices.starts)
}

/// An array with an element for each slice of `x` along `margin`. That is `x` itself if the slices are single cells,
/// as they are for margin 0.
pub fn comparable_slices(x: &Value, margin: &Value) -> Result<Value> {
    if margin.len() == 1 && margin.first::<f64>()? == 0.0 {
        return Ok(x.clone());
    }
    let margin = margin_axes(x, margin)?;
    match Slices::new(x, &margin)? {
        slices if slices.slice_len() > 1 => array(slices.listed(&Attributes::default())?, &Axis::chosen(x, &margin)),
        _ => Ok(x.clone()),
    }
}

/// The order that undoes `order`.
pub fn inverse(order: &[usize]) -> Vec<usize> {
    let mut inverse = vec![0; order.len()];
    order.iter().enumerate().for_each(|(at, &axis)| inverse[axis] = at);
    inverse
}

fn permutation(cx: &mut Context, a: &Value, perm: &Value, rank: usize) -> Result<Vec<usize>> {
    if perm.len() != rank {
        bail!("'perm' is of wrong length {} (!= {rank})", perm.len());
    } else if perm.type_of() == Type::Character {
        return margin_axes(a, perm);
    }
    let order = Vec::from_iter(perm.cast::<i32>(cx)?.iter().map(|&axis| (axis as usize).wrapping_sub(1)));
    if order.iter().any(|&axis| axis >= rank) {
        bail!("value out of range in 'perm'");
    }
    let undone = inverse(&order);
    if (0..rank).all(|axis| order[undone[axis]] == axis) { Ok(order) } else { Err(Error::invalid("perm")) }
}

/// The array `a` with its dimensions in the order `perm`, by default reversed. Unless `resize`, the cells move and
/// the extents stay.
///
/// ```r
/// dim(aperm(array(0, 2:4), c(3, 1, 2)))
/// #> [1] 4 2 3
/// ```
#[builtin("aperm(a, perm = NULL, resize = TRUE, ...)", generic)]
fn aperm(
    cx: &mut Context,
    a: Value,
    perm: Option<Value>,
    Leading(resize): Leading<bool>,
    _: SpareDots,
) -> Result<Value> {
    let Some(rank) = a.dim().map(<[i32]>::len) else { bail!("invalid first argument, must be an array") };
    let order = match perm.filter(|perm| !perm.is_empty()) {
        Some(perm) => permutation(cx, &a, &perm, rank)?,
        None => (0..rank).rev().collect(),
    };
    let axes = if resize { Axis::chosen(&a, &order) } else { extents(&a).into_iter().map(Axis::plain).collect() };
    array(permuted(&a, &order)?, &axes)
}

/// `aperm` for a table, which stays one with `keep.class`.
#[builtin("aperm.table(a, perm = NULL, resize = TRUE, keep.class = TRUE, ...)")]
fn aperm_table(
    cx: &mut Context,
    a: Value,
    perm: Option<Value>,
    resize: Leading<bool>,
    keep_class: bool,
    dots: SpareDots,
) -> Result<Value> {
    let class = a.attribute(CLASS).filter(|_| keep_class);
    aperm(cx, a, perm, resize, dots)?.with_attribute(CLASS, class)
}

/// A list of the slices of the array `x`, one for each position along the dimensions in `MARGIN`. With `drop`, the
/// slices are plain vectors.
#[builtin("asplit(x, MARGIN, drop = FALSE)")]
fn asplit(cx: &mut Context, x: Value, margin: Value, drop: Value) -> Result<Value> {
    let drop = drop.cast::<Logical>(cx)?.first() != Some(&Logical::FALSE);
    let x = unframed(cx, x)?;
    // If `x` has `dimnames` then so has each part, even if they name nothing.
    let shaped = |axes: &[usize]| -> Result<Attributes> {
        let mut attributes = shape(&Axis::chosen(&x, axes))?;
        if x.attribute(DIMNAMES).is_some() && attributes.get(DIMNAMES).is_none() {
            attributes.set(DIMNAMES, Value::list(vec![Value::NULL; axes.len()]));
        }
        Ok(attributes)
    };
    let margin = margin_axes(&x, &margin)?;
    let slices = Slices::new(&x, &margin)?;
    if !drop && slices.spanned.is_empty() {
        bail!("'MARGIN' leaves the slices no dimension, so they need drop = TRUE");
    }
    let attributes = if drop { Attributes::default() } else { shaped(&slices.spanned)? };
    slices.listed(&attributes)?.with_attributes(shaped(&margin)?)
}

/// `values`, recycled over the dimensions in `margin` and repeated along the others, for each cell of `x`.
pub(super) fn broadcast(values: &Value, x: &Value, margin: &[usize]) -> Result<Value> {
    let extents = extents(x);
    let order = Vec::from_iter(margin.iter().copied().chain((0..extents.len()).filter(|axis| !margin.contains(axis))));
    let axes = Vec::from_iter(order.iter().map(|&axis| Axis::plain(extents[axis])));
    let cells = array(super::cycle(values, 1, x.len())?, &axes)?;
    if order.is_sorted() { cells.with_attributes(Attributes::default()) } else { permuted(&cells, &inverse(&order)) }
}

/// An array like `x` that numbers its slices along the dimensions in `MARGIN`.
#[builtin("slice.index(x, MARGIN)")]
fn slice_index(cx: &mut Context, x: Value, margin: Value) -> Result<Value> {
    let x = unframed(cx, x)?;
    let x = if x.dim().is_some() { x } else { ordinals(0..x.len()).with_dim(&[x.len()])? };
    if margin.type_of().is_real() && margin.cast::<f64>(cx)?.iter().any(|&axis| axis < 1.0) {
        bail!("incorrect value for 'MARGIN'");
    }
    let margin = margin_axes(&x, &margin)?;
    let count = Axis::chosen(&x, &margin).iter().fold(1, |count: i32, axis| count.saturating_mul(axis.extent as i32));
    let numbers = Value::from_iter((1..=count).take(x.len()));
    broadcast(&numbers, &x, &margin)?.with_attribute(DIM, x.attribute(DIM))
}

builtins![aperm, aperm_table, asplit, slice_index];
