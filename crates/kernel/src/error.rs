//! What can stop a kernel.

/// Why a vector could not be made, read or computed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The machine, or the process's limit, has no room for a vector.
    #[error("cannot allocate a vector of {bytes} bytes")]
    OutOfMemory {
        /// The size asked for.
        bytes: u128,
    },
    /// An operation is not defined for its operands, or they do not fit together.
    #[error("{0}")]
    Invalid(&'static str),
    /// The interrupt flag was raised during a run, or a [`Budget`](crate::Budget) had no room.
    #[error("interrupted")]
    Interrupted,
    /// OpenCL failed, and the work could not move to the CPU.
    #[error(transparent)]
    Device(#[from] crate::DeviceError),
}

impl Error {
    pub(crate) const UNDEFINED: Error = Error::Invalid("the operation is not defined for this type");
}
