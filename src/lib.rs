//! vecr runs numeric R scripts with GNU R's answers, many times faster.
//!
//! Start from [`Interpreter`], or from the guide below.
//!
#![doc = include_str!("../docs/embedding.md")]
#![warn(missing_docs)]
#![cfg_attr(not(test), deny(clippy::disallowed_methods))]

mod embed;
mod eval;
mod format;
mod library;
mod syntax;
mod value;

pub use embed::*;
pub use num_complex::Complex64;
pub use vecr_kernel::{
    Backend, DeviceError, DeviceInfo, Error as EngineError, Options as EngineOptions, Simd, devices,
};
#[cfg(feature = "plots")]
pub use vecr_plot as plot;
