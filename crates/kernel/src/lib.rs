//! Fused element-wise kernels and folds.

mod buffer;
mod element;
mod error;
pub mod lanes;
pub mod math;
mod memory;
mod opencl;

pub use buffer::{Buffer, Range};
pub use element::{Element, NA_INTEGER, NA_REAL, is_na_real};
pub use error::Error;
pub use memory::try_vec;
pub use num_complex::Complex64;
pub use opencl::{DeviceError, DeviceInfo, Transfers, devices};
