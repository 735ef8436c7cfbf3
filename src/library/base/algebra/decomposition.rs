//! What an object of class `qr` holds, and the products and solutions that come from it.

use vecr_linalg::{Qr, Reflections, Triangle};

use super::reflection::{Reflection, pivoted_qr};
use super::scalar::Scalar;
use super::{columns_of, copy_of, solutions, solve_columns};
use crate::library::base::arrays::slices::inverse;
use crate::library::base::arrays::{Axis, array, as_matrix};
use crate::library::prelude::*;
use crate::value::index::{Positions, field, gather};
use crate::value::{DIMNAMES, filled, poll};

/// Marks a real decomposition that has the form of `pivoted_qr`, as every complex one has.
pub const USE_LAPACK: &str = "useLAPACK";

pub struct Decomposition<T = f64> {
    /// A matrix of `T`.
    pub compact: Value,
    pub rows: usize,
    pub columns: usize,
    pub qr: Qr<T>,
}

/// The steps that real decompositions leave to `vecr_linalg`.
pub trait Cell: Scalar {
    /// Multiplies `columns` by the first `count` reflections of Q, or by their adjoint.
    fn reflect(cx: &Context, qr: &Decomposition<Self>, columns: &mut [Self], count: usize, adjoint: bool)
    -> Result<()>;
    /// Solves the system with as much of the upper triangle of a matrix as `column` has elements.
    fn substitute(cells: &[Self], rows: usize, column: &mut [Self]);
}

impl Cell for f64 {
    fn reflect(cx: &Context, qr: &Decomposition, columns: &mut [f64], count: usize, adjoint: bool) -> Result<()> {
        let cells = qr.compact.cast(&mut Quietly)?;
        let reflections = Reflections { cells: &cells, rows: qr.rows, heads: &qr.qr.heads[..count] };
        solve_columns(cx, columns, qr.rows, |columns| reflections.apply(columns, adjoint))
    }

    fn substitute(cells: &[f64], rows: usize, column: &mut [f64]) {
        Triangle::new(cells, rows, column.len(), true).solve(column);
    }
}

impl Cell for Complex64 {
    fn reflect(_: &Context, qr: &Decomposition<Self>, columns: &mut [Self], count: usize, adjoint: bool) -> Result<()> {
        let cells = qr.compact.cast(&mut Quietly)?;
        for step in (0..count).map(|turn| if adjoint { turn } else { count - 1 - turn }) {
            poll()?;
            let reflection = Reflection::stored(&cells[step * qr.rows..][step..qr.rows], qr.qr.heads[step]);
            let reflection = if adjoint { reflection } else { reflection.inverse() };
            columns.chunks_mut(qr.rows).for_each(|column| reflection.apply(column));
        }
        Ok(())
    }

    fn substitute(cells: &[Self], rows: usize, column: &mut [Self]) {
        for (at, own) in cells.chunks(rows).take(column.len()).enumerate().rev() {
            let solved = column[at].over(own[at]);
            column[..at].iter_mut().zip(own).for_each(|(rest, cell)| *rest -= cell * solved);
            column[at] = solved;
        }
    }
}

impl Decomposition {
    /// Keeps the columns in order, except those of which less than `tolerance` is independent.
    pub fn new(cx: &mut Context, x: Value, tolerance: f64) -> Result<Decomposition> {
        let (x, rows, columns) = as_matrix(cx, x)?;
        let mut cells = copy_of::<f64>(cx, &x)?;
        require_finite(&cells, 1)?;
        let factorise = move || (Qr::new(&mut cells, [rows, columns], tolerance), cells);
        let (qr, cells) = super::abandonable(super::steps(rows, columns), factorise)?;
        let (moved, mut attributes) = (in_order(cells, &x, &qr.pivots)?, x.attributes().into_owned());
        attributes.set(DIMNAMES, moved.attribute(DIMNAMES).into());
        Ok(Decomposition { compact: moved.with_attributes(attributes)?, rows, columns, qr })
    }
}

impl<T: Cell> Decomposition<T> {
    /// Takes the longest column left at each step.
    pub fn pivoted(cx: &mut Context, x: Value) -> Result<Self> {
        let (x, rows, columns) = as_matrix(cx, x)?;
        let mut cells = copy_of::<T>(cx, &x)?;
        let (heads, pivots) = pivoted_qr(&mut cells, rows, columns)?;
        let compact = in_order(cells, &x, &pivots)?;
        Ok(Decomposition { compact, rows, columns, qr: Qr { rank: heads.len(), heads, pivots } })
    }

    /// The parts of an object of class `qr`.
    pub fn into_parts(self) -> Value {
        let Qr { heads, pivots, rank } = self.qr;
        let pivot = pivots.iter().map(|&at| at as i32 + 1).collect();
        Value::record([("qr", self.compact), ("rank", Value::count(rank)), ("qraux", heads.into()), ("pivot", pivot)])
    }

    /// Reads an object, which a script may have changed.
    pub fn read(cx: &mut Context, object: &Value, complaint: &str) -> Result<Self> {
        if !object.inherits("qr") || object.as_list().is_none() {
            bail!("{complaint}");
        }
        let part = |name: &str| field(object, &name.into());
        let (mut compact, mut heads) = (part("qr")?.coerce(T::TYPE, cx)?, copy_of::<T>(cx, &part("qraux")?)?);
        let pivots = Vec::from_iter(part("pivot")?.cast::<i32>(cx)?.iter().map(|&at| (at as usize).wrapping_sub(1)));
        let (rank, (rows, columns)) = (part("rank")?.first::<i32>()? as usize, columns_of(&compact));
        if T::TYPE == Type::Complex {
            heads.resize(columns, T::zero());
        } else if object.attribute(USE_LAPACK).is_some() {
            // A normal times its factor is the vector that the other form keeps, and the factor is its head.
            heads.resize(columns, T::zero());
            for (at, (column, &head)) in compact.elements_mut::<T>()?.chunks_mut(rows.max(1)).zip(&heads).enumerate() {
                column.iter_mut().skip(at + 1).for_each(|cell| *cell = *cell * head);
            }
        }
        let fits = [heads.len(), pivots.len()] == [columns; 2] && pivots.iter().all(|&at| at < columns);
        if !fits || rank > rows.min(columns) || compact.matrix_dim().is_none() {
            bail!("{complaint}");
        }
        Ok(Decomposition { compact, rows, columns, qr: Qr { heads, pivots, rank } })
    }

    /// The first `rows` of the triangular factor.
    pub fn r(&self, rows: usize) -> Result<Vec<T>> {
        let mut r = allocate(rows * self.columns)?;
        for (at, column) in self.compact.cast::<T>(&mut Quietly)?.chunks(self.rows.max(1)).enumerate() {
            r.extend((0..rows).map(|row| if row <= at { column[row] } else { T::zero() }));
        }
        Ok(r)
    }

    /// Multiplies `columns` by the first `count` reflections of Q, or by their adjoint.
    pub fn reflect(&self, cx: &Context, columns: &mut [T], count: usize, adjoint: bool) -> Result<()> {
        T::reflect(cx, self, columns, count, adjoint)
    }

    /// The cells of a right side, to overwrite.
    pub fn conforming(&self, cx: &mut Context, y: &Value) -> Result<Vec<T>> {
        if columns_of(y).0 == self.rows {
            copy_of(cx, y)
        } else {
            bail!("'qr' and 'y' must have the same number of rows")
        }
    }

    /// The least-squares coefficients, with `aliased` for a column that depends on others.
    pub fn coefficients(&self, cx: &mut Context, y: &Value, aliased: T) -> Result<Value> {
        let Qr { ref pivots, rank, .. } = self.qr;
        let (mut effects, cells) = (self.conforming(cx, y)?, self.compact.cast::<T>(cx)?);
        self.reflect(cx, &mut effects, rank, true)?;
        let mut coefficients = filled(aliased, self.columns.saturating_mul(columns_of(y).1))?;
        if cells.iter().step_by(self.rows + 1).take(rank).any(T::is_zero) {
            bail!("exact singularity in 'qr.coef'");
        } else if rank > 0 {
            for (effects, out) in effects.chunks_mut(self.rows).zip(coefficients.chunks_mut(self.columns)) {
                T::substitute(&cells, self.rows, &mut effects[..rank]);
                pivots.iter().zip(&effects[..rank]).for_each(|(&at, &coefficient)| out[at] = coefficient);
            }
        }
        solutions(coefficients, reordered(Axis::of(&self.compact, 1), self.places())?, y)
    }

    /// The place of each original column.
    pub fn places(&self) -> Vec<usize> {
        inverse(&self.qr.pivots)
    }
}

/// GNU R's message counts the arguments of a routine of its own.
pub fn require_finite<T: Scalar>(cells: &[T], argument: usize) -> Result<()> {
    if cells.iter().all(|cell| cell.is_finite()) {
        Ok(())
    } else {
        bail!("NA/NaN/Inf in foreign function call (arg {argument})")
    }
}

/// `cells` as a matrix like `x`, whose columns have moved.
fn in_order<T: Scalar>(cells: Vec<T>, x: &Value, pivots: &[usize]) -> Result<Value> {
    array(cells, &[Axis::of(x, 0), reordered(Axis::of(x, 1), pivots.to_vec())?])
}

pub fn reordered(axis: Axis, places: Vec<usize>) -> Result<Axis> {
    Ok(Axis { extent: places.len(), labels: gather(&axis.labels, &Positions::listed(places))?, ..axis })
}
