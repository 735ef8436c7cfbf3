//! Runs plans on an OpenCL device.
//!
//! A [`Job`] is reduced to its [`Shape`], which `source` renders by tracing the shared operations. `kernels` builds
//! that text, and `launch` runs it on blocks from `memory`. Only `discovery` and `driver` call the library.

mod cache;
mod devices;
#[cfg(feature = "opencl")]
mod discovery;
#[cfg_attr(not(feature = "opencl"), path = "absent.rs")]
mod driver;
mod error;
#[cfg_attr(not(feature = "opencl"), allow(dead_code, unused_imports))]
pub(crate) mod faults;
mod job;
mod kernels;
mod launch;
mod memory;
mod shape;
#[cfg(all(unix, feature = "opencl"))]
mod signals;
mod source;
#[cfg(all(test, feature = "opencl"))]
pub(crate) mod tests;
mod trace;

pub use devices::DeviceInfo;
pub(crate) use devices::choose;
#[cfg(feature = "opencl")]
pub use discovery::devices;
#[cfg(not(feature = "opencl"))]
pub use driver::devices;
pub use error::DeviceError;
pub(crate) use job::Job;
pub(crate) use launch::{Device, Task};
pub(crate) use memory::Resident;
pub use memory::Transfers;
pub(crate) use shape::Shape;
