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
/// Where and how an interpreter does its vector work, with a [`Backend`] and a [`Simd`] level.
///
/// ```
/// use vecr::{Backend, EngineOptions, Interpreter};
///
/// let options = EngineOptions { backend: Backend::Cpu, ..EngineOptions::default() };
/// let r = Interpreter::builder().engine(options).build();
/// ```
///
pub use vecr_kernel::Options as EngineOptions;
/// Gives a [`DeviceInfo`] for each device, or the [`DeviceError`] that says why there is none.
///
/// ```
/// match vecr::devices() {
///     Ok(devices) => devices.iter().for_each(|device| println!("{device}")),
///     Err(reason) => println!("no devices: {reason}"),
/// }
/// ```
///
pub use vecr_kernel::devices;
pub use vecr_kernel::{Backend, DeviceError, DeviceInfo, Error as EngineError, Simd};
#[cfg(feature = "plots")]
pub use vecr_plot as plot;
