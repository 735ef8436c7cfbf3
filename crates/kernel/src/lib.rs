//! Fused element-wise kernels and folds, with R's rules for missing values.
//!
//! Build a [`Plan`] over borrowed [`Buffer`]s, and have an [`Engine`] run it in one pass. The result has the same bits
//! on every back end, SIMD level and number of threads.
//!
//! ```
//! use vecr_kernel::{Binary, Buffer, Engine, Fold, Folded, Plan, Scalar};
//!
//! let x = Buffer::from(vec![1.5, 7.0, -2.0]);
//! let mut plan = Plan::new(x.len());
//! let (x, four) = (plan.input(&x), plan.scalar(4.0));
//! let remainder = plan.binary(Binary::Modulo, x, four)?;
//! let (sum, _flags) = Engine::default().fold(&plan, remainder, Fold::Sum, false, None)?;
//! assert_eq!(sum, Folded::Value(Scalar::Double(6.5)));
//! # Ok::<(), vecr_kernel::Error>(())
//! ```

/// Marks each of several functions `#[inline(always)]`.
macro_rules! inline {
    ($($function:item)*) => { $(#[inline(always)] $function)* };
}

mod array;
mod budget;
mod buffer;
mod chain;
mod cpu;
mod dispatch;
mod element;
mod engine;
mod error;
mod fold;
pub mod lanes;
mod log;
pub mod math;
mod memory;
mod op;
mod opencl;
mod plan;
mod types;

pub use array::{Float, Real};
pub use budget::{Budget, Charge, InForce};
pub use buffer::{Buffer, Range};
pub use chain::{Carried, Chain};
pub use cpu::{Lines, Simd};
pub use dispatch::Backend;
pub use element::{Element, NA_INTEGER, NA_REAL, is_na_real};
pub use engine::{Engine, Options};
pub use error::Error;
pub use fold::{Fold, Folded};
pub use memory::{release, try_vec};
pub use num_complex::{Complex32, Complex64};
pub use op::{Binary, Flag, Unary, complex_quotient, complex_sqrt};
pub use opencl::{DeviceError, DeviceInfo, Transfers, devices};
pub use plan::{Flags, Node, Plan, View};
pub use types::{Numbers, Scalar, Slice, Type};
