//! What can go wrong with a device, named by its cause.

#[cfg(feature = "opencl")]
use opencl3::error_codes::{
    CL_INVALID_BUFFER_SIZE, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_HOST_MEMORY, CL_PLATFORM_NOT_FOUND_KHR,
    ClError, DLOPEN_RUNTIME_LOAD_FAILED, error_text,
};

#[cfg(not(feature = "opencl"))]
fn error_text(_: i32) -> &'static str {
    "unknown"
}

/// Why OpenCL could not do the work.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DeviceError {
    /// The `opencl` feature is off.
    #[error("this build of vecr has no OpenCL")]
    NotBuilt,
    /// The OpenCL loader could not be opened.
    #[error("the OpenCL library is not installed")]
    NoLibrary,
    /// The loader found no driver.
    #[error("no OpenCL platform is installed")]
    NoPlatform,
    /// The drivers found no hardware.
    #[error("no OpenCL platform has a device")]
    NoDevice,
    /// No device has the index or name that was asked for.
    #[error("no OpenCL device matches '{0}'")]
    NoSuchDevice(String),
    /// The device cannot give the CPU's results.
    #[error("the OpenCL device '{device}' cannot be used: {reason}")]
    Unsuitable {
        /// The device's name.
        device: String,
        /// What it lacks.
        reason: &'static str,
    },
    /// The driver's compiler refused a kernel; this is its log.
    #[error("an OpenCL kernel failed to build: {0}")]
    Build(String),
    /// There is no room even after everything idle has been evicted.
    #[error("the OpenCL device is out of memory")]
    OutOfMemory,
    /// The driver failed with this code, after which the specification promises nothing of the context.
    #[error("the OpenCL device was lost ({}, {})", error_text(*.0), .0)]
    Lost(i32),
    /// A vector was read whose only copy was on a lost device.
    #[error("the only copy of this vector was on an OpenCL device that was lost ({}, {})", error_text(*.0), .0)]
    VectorLost(i32),
}

#[cfg(feature = "opencl")]
impl From<i32> for DeviceError {
    fn from(code: i32) -> Self {
        match code {
            DLOPEN_RUNTIME_LOAD_FAILED => Self::NoLibrary,
            CL_PLATFORM_NOT_FOUND_KHR => Self::NoPlatform,
            // Not `CL_OUT_OF_RESOURCES`: that is also how drivers report a kernel that crashed.
            CL_MEM_OBJECT_ALLOCATION_FAILURE | CL_OUT_OF_HOST_MEMORY | CL_INVALID_BUFFER_SIZE => Self::OutOfMemory,
            _ => Self::Lost(code),
        }
    }
}

#[cfg(feature = "opencl")]
impl From<ClError> for DeviceError {
    fn from(ClError(code): ClError) -> Self {
        code.into()
    }
}
