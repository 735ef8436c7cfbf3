//! Runs plans on an OpenCL device.

mod cache;
mod devices;
mod driver;
mod error;
mod faults;
mod memory;

pub use devices::{DeviceInfo, devices};
pub use error::DeviceError;
pub(crate) use memory::Resident;
pub use memory::Transfers;

/// Whether transfers are described on stderr.
struct Log(bool);

impl Log {
    fn line(&self, text: std::fmt::Arguments) {
        if self.0 {
            eprintln!("{text}");
        }
    }
}
