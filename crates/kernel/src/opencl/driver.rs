//! The OpenCL 1.2 calls that vecr makes, behind safe functions.
//!
//! Invariant: every command has finished, or failed, when its function returns. Waiting costs microseconds, and it
//! means that a failure is seen while the inputs still exist, so that the work can move to the CPU.

#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr::{null, null_mut};

use opencl3::context::context;
use opencl3::error_codes::CL_BUILD_PROGRAM_FAILURE;
use opencl3::types::{CL_BLOCKING, cl_device_id};
use opencl3::{command_queue as queue, event, kernel, memory, program};

use super::faults::{self, Call};
use super::{DeviceError, DeviceInfo};
use crate::fold::reducer::LANES;

/// One reference to an OpenCL object. The wrappers of `opencl3` panic when a release fails, as it may on a lost device.
struct Handle {
    raw: *mut c_void,
    release: unsafe fn(*mut c_void) -> Result<(), i32>,
}

impl Drop for Handle {
    fn drop(&mut self) {
        // SAFETY: the handle owns one reference, and was made with the release function of its kind.
        let _ = unsafe { (self.release)(self.raw) };
    }
}

/// Device memory.
pub(super) struct Allocation {
    handle: Handle,
    pub bytes: usize,
}

/// A built program and its one kernel.
pub(super) struct Program {
    kernel: Handle,
    program: Handle,
    /// A multiple of [`LANES`], since the lanes of a fold's chunk meet in one work-group's local memory.
    pub largest_group: usize,
}

/// The value of a kernel's parameter.
pub(super) enum Argument<'a> {
    Memory(&'a Allocation),
    /// Every scalar travels as a `ulong`.
    Word(u64),
}

/// A context and its in-order queue.
pub(super) struct Driver {
    queue: Handle,
    context: Handle,
    pub info: DeviceInfo,
    lost: Cell<Option<i32>>,
}

impl Driver {
    pub fn open(info: DeviceInfo) -> Result<Self, DeviceError> {
        let id = info.device.id();
        // Without this property the choice of platform is the implementation's.
        let properties = [context::CL_CONTEXT_PLATFORM, info.device.platform()? as isize, 0];
        let raw = context::create_context(&[id], properties.as_ptr(), None, null_mut())?;
        let context = Handle { raw, release: context::release_context };
        // SAFETY: the device belongs to the context.
        let raw = unsafe { queue::create_command_queue(context.raw, id, 0) }?;
        Ok(Self { queue: Handle { raw, release: queue::release_command_queue }, context, info, lost: Cell::new(None) })
    }

    pub fn is_lost(&self) -> bool {
        self.lost.get().is_some()
    }

    pub fn allocate(&self, bytes: usize) -> Result<Allocation, DeviceError> {
        self.call(Call::Allocate, || {
            // SAFETY: no host pointer is given.
            let raw = unsafe { memory::create_buffer(self.context.raw, memory::CL_MEM_READ_WRITE, bytes, null_mut()) }?;
            Ok(Allocation { handle: Handle { raw, release: memory::release_mem_object }, bytes })
        })
    }

    /// Copies `bytes` to the start of `target`.
    pub fn write(&self, target: &Allocation, bytes: &[u8]) -> Result<(), DeviceError> {
        let (buffer, source) = (target.handle.raw, bytes.as_ptr().cast());
        // SAFETY: the slice outlives the blocking call, and the driver checks the size against the buffer's.
        self.command(Call::Write, || unsafe {
            queue::enqueue_write_buffer(self.queue.raw, buffer, CL_BLOCKING, 0, bytes.len(), source, 0, null())
        })
    }

    /// Fills `bytes` from the start of `source`.
    pub fn read(&self, source: &Allocation, bytes: &mut [u8]) -> Result<(), DeviceError> {
        let (buffer, target) = (source.handle.raw, bytes.as_mut_ptr().cast());
        // SAFETY: as for `write`.
        self.command(Call::Read, || unsafe {
            queue::enqueue_read_buffer(self.queue.raw, buffer, CL_BLOCKING, 0, bytes.len(), target, 0, null())
        })
    }

    /// Compiles source that defines the kernel `run`.
    pub fn compile(&self, source: &str) -> Result<Program, DeviceError> {
        self.build(|| program::create_program_with_source(self.context.raw, &[source]))
    }

    /// Loads what [`Program::binary`] gave on this device and driver. A refusal leaves the device usable.
    pub fn load(&self, binary: &[u8]) -> Result<Program, DeviceError> {
        // SAFETY: the device belongs to the context.
        self.build(|| unsafe { program::create_program_with_binary(self.context.raw, &[self.id()], &[binary]) })
    }

    /// Runs `items` work-items, and up to a work-group more: OpenCL 1.2 has only whole groups.
    ///
    /// Kernels stay within their buffers because `source` writes each parameter together with its bounds.
    pub fn launch(
        &self,
        program: &Program,
        arguments: &[Argument],
        (items, group): (usize, usize),
    ) -> Result<(), DeviceError> {
        let (kernel, total) = (program.kernel.raw, items.next_multiple_of(group));
        self.command(Call::Launch, || {
            for (index, argument) in (0..).zip(arguments) {
                let (size, value): (usize, *const c_void) = match argument {
                    Argument::Memory(memory) => (size_of::<*mut c_void>(), (&raw const memory.handle.raw).cast()),
                    Argument::Word(word) => (size_of::<u64>(), (&raw const *word).cast()),
                };
                // SAFETY: `value` points to `size` bytes, which the driver copies.
                unsafe { kernel::set_kernel_arg(kernel, index, size, value) }?;
            }
            // SAFETY: both sizes have the one dimension stated, and the buffers outlive the command.
            unsafe { queue::enqueue_nd_range_kernel(self.queue.raw, kernel, 1, null(), &total, &group, 0, null()) }
        })
    }

    fn id(&self) -> cl_device_id {
        self.info.device.id()
    }

    fn build(&self, create: impl FnOnce() -> Result<*mut c_void, i32>) -> Result<Program, DeviceError> {
        let failed = |code| DeviceError::Build(opencl3::error_codes::error_text(code).into());
        let program = Handle { raw: create().map_err(failed)?, release: program::release_program };
        // Without `-w` some drivers print their warnings to the script's stderr.
        let options = c"-cl-std=CL1.2 -w";
        faults::strike(Call::Build)
            .and_then(|()| program::build_program(program.raw, &[self.id()], options, None, null_mut()))
            .map_err(|code| {
                let log = program::get_program_build_info(program.raw, self.id(), program::CL_PROGRAM_BUILD_LOG);
                match log.map(String::from) {
                    Ok(log) if code == CL_BUILD_PROGRAM_FAILURE && !log.is_empty() => DeviceError::Build(log),
                    _ => failed(code),
                }
            })?;
        let raw = kernel::create_kernel(program.raw, c"run").map_err(failed)?;
        let kernel = Handle { raw, release: kernel::release_kernel };
        let limit = kernel::get_kernel_work_group_info(raw, self.id(), kernel::CL_KERNEL_WORK_GROUP_SIZE);
        let largest_group = usize::from(limit.map_err(failed)?).min(self.info.largest_group) / LANES * LANES;
        if largest_group == 0 {
            return Err(self.info.unsuitable("its work-groups are too small"));
        }
        Ok(Program { kernel, program, largest_group })
    }

    /// Enqueues a command and waits for it. Only its event tells whether it ended abnormally; `clFinish` does not.
    fn command(&self, call: Call, enqueue: impl FnOnce() -> Result<*mut c_void, i32>) -> Result<(), DeviceError> {
        self.call(call, || {
            let done = Handle { raw: enqueue()?, release: event::release_event };
            event::wait_for_events(&[done.raw])
        })
    }

    /// Once the device is lost its memory is undefined, even if a later read were to succeed.
    fn call<T>(&self, call: Call, work: impl FnOnce() -> Result<T, i32>) -> Result<T, DeviceError> {
        if let Some(code) = self.lost.get() {
            return Err(DeviceError::Lost(code));
        }
        faults::strike(call).and_then(|()| work()).map_err(DeviceError::from).inspect_err(|error| {
            if let DeviceError::Lost(code) = error {
                self.lost.set(Some(*code));
            }
        })
    }
}

impl Program {
    /// What [`Driver::load`] takes, if the driver offers it.
    pub fn binary(&self) -> Option<Vec<u8>> {
        let binaries = program::get_program_info(self.program.raw, program::CL_PROGRAM_BINARIES).ok()?;
        Vec::<Vec<u8>>::from(binaries).pop().filter(|binary| !binary.is_empty())
    }
}
