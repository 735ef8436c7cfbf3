//! Runs plans on an OpenCL device.
//!
//! A [`Job`] is reduced to its [`Shape`], which `source` renders by tracing the shared operations. `kernels` builds
//! that text, and `launch` runs it on blocks from `memory`. Only `devices` and `driver` call the library.

mod cache;
mod devices;
mod driver;
mod error;
pub(crate) mod faults;
mod job;
mod kernels;
mod launch;
mod memory;
mod shape;
#[cfg(unix)]
mod signals;
mod source;
#[cfg(test)]
pub(crate) mod tests;
mod trace;

pub(crate) use devices::choose;
pub use devices::{DeviceInfo, devices};
pub use error::DeviceError;
pub(crate) use job::Job;
pub(crate) use launch::{Device, Task};
pub(crate) use memory::Resident;
pub use memory::Transfers;
pub(crate) use shape::Shape;
