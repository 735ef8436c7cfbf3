//! Linear algebra: R's rules for arguments, names and errors around `vecr_linalg`.

pub mod cholesky;
mod decomposition;
pub mod norms;
pub mod product;
pub mod qr;
mod reflection;
mod scalar;
mod signs;
pub mod solve;
pub mod spectral;

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use vecr_linalg::Lu;

use self::scalar::Scalar;
use super::arrays::{Axis, array, as_matrix};
use crate::eval::FromArgument;
use crate::library::prelude::*;
use crate::value::{Convert, DIM, DIMNAMES, filled, poll};

impl From<vecr_linalg::Error> for Error {
    fn from(error: vecr_linalg::Error) -> Error {
        Error::new(error.to_string())
    }
}

/// The parameter `LINPACK`, which only holds a place.
struct Defunct;

impl FromArgument for Defunct {
    fn from_value(_: &mut Context, _: Value, name: &str) -> Result<Defunct> {
        bail!("the {name} argument has been defunct since R 3.1.0")
    }
}

/// The elements of `x`, to overwrite.
pub fn copy_of<T: Convert>(cx: &mut Context, x: &Value) -> Result<Vec<T>> {
    let mut cells = allocate(x.len())?;
    x.append_to(&mut cells, cx)?;
    Ok(cells)
}

/// The cells of the identity matrix, or of as much of it as has these extents.
pub fn identity(rows: usize, columns: usize) -> Result<Vec<f64>> {
    ones_on_diagonal(rows, columns)
}

fn ones_on_diagonal<T: Scalar>(rows: usize, columns: usize) -> Result<Vec<T>> {
    let mut cells = filled(T::zero(), rows.saturating_mul(columns))?;
    cells.iter_mut().step_by(rows + 1).take(rows).for_each(|cell| *cell = T::one());
    Ok(cells)
}

/// A matrix without names.
fn matrix(cells: impl Into<Value>, rows: usize, columns: usize) -> Result<Value> {
    array(cells, &[Axis::plain(rows), Axis::plain(columns)])
}

/// The rows and columns of the right side of a system. A vector is one column.
fn columns_of(b: &Value) -> (usize, usize) {
    b.matrix_dim().unwrap_or((b.len(), 1))
}

/// A right side, with a data frame or a factor as what `as.matrix` makes of it: a vector, if that has one column.
fn right_side(cx: &mut Context, b: Value) -> Result<Value> {
    if !b.is_object() || b.matrix_dim().is_some() {
        return Ok(b);
    }
    let (b, _, columns) = as_matrix(cx, b)?;
    if columns == 1 { b.with_attribute(DIM, Value::NULL) } else { b.with_attribute(DIMNAMES, Value::NULL) }
}

/// The solutions for the right side `b`, which are a vector if it is.
fn solutions(cells: impl Into<Value>, unknowns: Axis, b: &Value) -> Result<Value> {
    match b.matrix_dim() {
        Some(_) => array(cells, &[unknowns.untitled(), Axis::of(b, 1).untitled()]),
        None => Ok(cells.into().with_names(unknowns.labels.as_strings())),
    }
}

/// Has the threads share the `columns` of a right side, which `solve` overwrites in about `rows²` steps each.
fn solve_columns(cx: &Context, columns: &mut [f64], rows: usize, solve: impl Fn(&mut [f64]) + Sync) -> Result<()> {
    const PANEL: usize = 96;
    let work = columns.len().saturating_mul(rows) / product::PRODUCTS_PER_ADDITION;
    Ok(cx.engine.share(columns.chunks_mut(PANEL * rows.max(1)), work, solve)?)
}

/// Runs a factorisation or transform of about `steps` multiplications, which cannot stop midway. A long one gets a thread of its
/// own, so that an interrupt can walk away from it: it then runs to its end unheeded, and frees its memory.
pub fn abandonable<T: Send + 'static>(steps: f64, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    const LEAST_STEPS: f64 = 1e8;
    const PATIENCE: Duration = Duration::from_millis(20);
    if steps < LEAST_STEPS {
        return Ok(work());
    }
    let (sender, result) = mpsc::channel();
    let worker = thread::Builder::new().name("vecr-algebra".into()).spawn(move || _ = sender.send(work()));
    worker.map_err(|cause| Error::new(format!("cannot start a thread: {cause}")))?;
    loop {
        match result.recv_timeout(PATIENCE) {
            Ok(done) => return Ok(done),
            Err(RecvTimeoutError::Timeout) => poll()?,
            Err(RecvTimeoutError::Disconnected) => bail!("the thread of a factorisation failed"),
        }
    }
}

/// The multiplications in a factorisation, to within a small factor.
pub fn steps(rows: usize, columns: usize) -> f64 {
    rows as f64 * columns as f64 * rows.min(columns) as f64
}

fn lu(cells: Vec<f64>, order: usize) -> Result<Lu> {
    Ok(abandonable(steps(order, order), move || Lu::new(cells, order))??)
}

/// The real matrix of twice the order in which each number `x + iy` is the block `[x, -y; y, x]`.
fn as_blocks(cells: &[Complex64], order: usize) -> Result<Vec<f64>> {
    let mut real = allocate(4 * cells.len())?;
    for column in cells.chunks(order) {
        real.extend(column.iter().flat_map(|z| [z.re, z.im]).chain(column.iter().flat_map(|z| [-z.im, z.re])));
    }
    Ok(real)
}
