//! Stands for `driver` in a build without the `opencl` feature.
//!
//! No driver can exist here, so the compiler leaves out all the code that needs one.

use std::convert::Infallible;

use super::{DeviceError, DeviceInfo};

pub(super) struct Allocation {
    pub bytes: usize,
}

pub(super) struct Program {
    pub largest_group: usize,
}

#[expect(dead_code)]
pub(super) enum Argument<'a> {
    Memory(&'a Allocation),
    Word(u64),
}

pub(super) struct Driver {
    pub info: DeviceInfo,
    never: Infallible,
}

impl Driver {
    pub fn open(_: DeviceInfo) -> Result<Self, DeviceError> {
        Err(DeviceError::NotBuilt)
    }

    pub fn is_lost(&self) -> bool {
        match self.never {}
    }

    pub fn allocate(&self, _: usize) -> Result<Allocation, DeviceError> {
        match self.never {}
    }

    pub fn write(&self, _: &Allocation, _: &[u8]) -> Result<(), DeviceError> {
        match self.never {}
    }

    pub fn read(&self, _: &Allocation, _: &mut [u8]) -> Result<(), DeviceError> {
        match self.never {}
    }

    pub fn compile(&self, _: &str) -> Result<Program, DeviceError> {
        match self.never {}
    }

    pub fn load(&self, _: &[u8]) -> Result<Program, DeviceError> {
        match self.never {}
    }

    pub fn launch(&self, _: &Program, _: &[Argument], _: (usize, usize)) -> Result<(), DeviceError> {
        match self.never {}
    }
}

impl Program {
    pub fn binary(&self) -> Option<Vec<u8>> {
        None
    }
}

/// Every OpenCL device of every platform. Without the `opencl` feature this is always an error.
pub fn devices() -> Result<Vec<DeviceInfo>, DeviceError> {
    Err(DeviceError::NotBuilt)
}
