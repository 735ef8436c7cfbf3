//! Runs a job on an open device: whole, with its vectors left there, or in pieces if they do not fit.
//!
//! Invariant: a launch writes only to new blocks, so after any failure the job's inputs are as they were.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::driver::{Argument, Driver};
use super::job::{Leaf, Output, output_for};
use super::kernels::{Kernel, Kernels};
use super::memory::{Block, Memory};
use super::shape::{Ending, Format, Taste};
use super::source::Parameter;
use super::{DeviceError, DeviceInfo, Job, Shape, Transfers};
use crate::fold::reducer::{CHUNK, Partials, Reducer};
use crate::log::Log;
use crate::{Buffer, Element, Error, Flags, Numbers, Options, try_vec};

/// The most positions in one launch: a device's `size_t` may have 32 bits.
const MAX_LAUNCH: usize = 1 << 31;
/// Enough positions to hide a launch, and few enough that an interrupt is soon seen.
const MAX_PIECE: usize = 1 << 25;

/// An open device.
pub(crate) struct Device {
    memory: Rc<Memory>,
    kernels: Kernels,
    /// Flag words that the last launch left at zero, and so need no clearing.
    unraised: Cell<Option<Block>>,
    interrupt: Arc<AtomicBool>,
}

/// A job, laid out for one device.
pub(crate) struct Task<'t> {
    device: &'t Device,
    job: &'t Job<'t>,
    pub shape: Shape,
    pub in_pieces: bool,
}

impl Device {
    pub fn open(info: DeviceInfo, options: &Options, log: &Log) -> Result<Self, DeviceError> {
        let memory = Memory::new(Driver::open(info)?, log.clone());
        let kernels = Kernels::new(options.cache_dir.clone(), log.clone());
        Ok(Self { memory, kernels, unraised: Cell::default(), interrupt: options.interrupt.clone() })
    }

    pub fn info(&self) -> &DeviceInfo {
        &self.memory.driver.info
    }

    pub fn is_lost(&self) -> bool {
        self.memory.driver.is_lost()
    }

    pub fn transfers(&self) -> Transfers {
        self.memory.transfers.get()
    }

    pub fn task<'t>(&'t self, job: &'t Job<'t>) -> Result<Task<'t>, Error> {
        let inputs = job.inputs().into_iter().map(|input| input.bytes());
        let sizes = inputs.chain(output_bytes(&job.ending, job.positions.len()));
        let (largest, total) =
            sizes.fold((0, 0), |(largest, total), size| (size.max(largest), size.saturating_add(total)));
        let in_pieces =
            largest > self.memory.largest_block() || total > self.memory.budget() || job.positions.len() > MAX_LAUNCH;
        let taste = Taste { load_bytes: self.info().load_bytes, is_gpu: self.info().is_gpu };
        Ok(Task { device: self, job, shape: Shape::new(job, taste, in_pieces)?, in_pieces })
    }
}

impl Task<'_> {
    /// Whether the kernel's parameters are within the device's limit, which is at least 128 words.
    pub fn has_few_enough_operands(&self) -> bool {
        self.shape.most_parameters() * size_of::<u64>() <= self.device.info().argument_bytes
    }

    pub fn is_built(&self) -> bool {
        self.device.kernels.has(&self.shape)
    }

    pub fn build(&self) -> Result<(), Error> {
        self.kernel().map(drop)
    }

    pub fn bytes_to_upload(&self) -> usize {
        self.job.inputs().iter().filter(|input| !input.is_in(&self.device.memory)).map(|input| input.bytes()).sum()
    }

    /// Runs a [`Job::map`].
    pub fn map(&self, results: &mut [Numbers]) -> Result<Flags, Error> {
        let roots = self.shape.ending.outputs().iter().zip(results);
        self.store(roots.map(|(&(root, _), numbers)| output_for(self.job.plan, root, numbers)).collect())
    }

    /// Runs a [`Job::replace`].
    pub fn replacement<T: Element>(&self) -> Result<(Buffer<T>, Flags), Error> {
        let mut buffer = Buffer::default();
        let flags = self.store(vec![&mut buffer])?;
        Ok((buffer, flags))
    }

    /// Runs a [`Job::reduce`].
    pub fn reduce(&self, reducer: Reducer) -> Result<(Partials, Flags), Error> {
        let (mut partials, width) = (try_vec(self.job.positions.len().div_ceil(CHUNK))?, reducer.width());
        let flags = self.run(|blocks, count| {
            let mut accumulators = vec![0.0; count.div_ceil(CHUNK) * width];
            self.device.memory.driver.read(&blocks[0], bytemuck::cast_slice_mut(&mut accumulators))?;
            partials.extend(accumulators.chunks_exact(width).map(|used| {
                let mut partial = reducer.start();
                partial[..width].copy_from_slice(used);
                partial
            }));
            Ok(())
        })?;
        Ok((partials.into(), flags))
    }

    fn store(&self, mut outputs: Vec<&mut dyn Output>) -> Result<Flags, Error> {
        if self.in_pieces {
            outputs.iter_mut().try_for_each(|output| output.reserve(self.job.positions.len()))?;
        }
        self.run(|blocks, count| {
            for (output, block) in outputs.iter_mut().zip(blocks) {
                match self.in_pieces {
                    true => output.append(&self.device.memory, &block, count)?,
                    false => output.adopt(block, count),
                }
            }
            Ok(())
        })
    }

    fn kernel(&self) -> Result<Rc<Kernel>, Error> {
        let info = self.device.info();
        if !info.keeps_single_subnormals && self.shape.formats().any(Format::is_single) {
            return Err(info.unsuitable("it flushes single-precision subnormals to zero").into());
        }
        self.device.kernels.get(&self.shape, &self.device.memory)
    }

    /// Launches each piece, and hands `collect` its output blocks and its length.
    fn run(&self, mut collect: impl FnMut(Vec<Block>, usize) -> Result<(), Error>) -> Result<Flags, Error> {
        let (kernel, memory) = (self.kernel()?, &self.device.memory);
        let mut words = vec![0u32; kernel.flags.len().div_ceil(32)];
        let raised = match self.device.unraised.take() {
            Some(block) if block.bytes >= size_of_val(&words[..]) => block,
            _ => memory.zeroed(size_of_val(&words[..]))?,
        };
        let (Range { start, end }, piece_len) = (self.job.positions.clone(), self.piece_len());
        for first in (start..end).step_by(piece_len) {
            if self.job.is_interruptible() && self.device.interrupt.load(Relaxed) {
                return Err(Error::Interrupted);
            }
            let piece = first..first + piece_len.min(end - first);
            collect(self.launch(&kernel, &raised, piece.clone())?, piece.len())?;
        }
        if !words.is_empty() {
            memory.driver.read(&raised, bytemuck::cast_slice_mut(&mut words))?;
        }
        let is_raised = |bit: &usize| words[bit / 32] >> (bit % 32) & 1 == 1;
        let flags: Flags = (0..kernel.flags.len()).filter(is_raised).map(|bit| kernel.flags[bit]).collect();
        self.device.unraised.set(flags.is_empty().then_some(raised));
        Ok(flags)
    }

    /// Whole chunks, so that pieces do not change a fold's order.
    fn piece_len(&self) -> usize {
        let memory = &self.device.memory;
        if !self.in_pieces {
            return MAX_LAUNCH;
        }
        let fitting = memory.largest_block().min(memory.budget() / 2) / self.shape.traffic().max(1);
        (fitting.min(MAX_PIECE) / CHUNK).max(1) * CHUNK
    }

    fn launch(&self, kernel: &Kernel, raised: &Block, piece: Range<usize>) -> Result<Vec<Block>, Error> {
        let (job, memory) = (self.job, &self.device.memory);
        let mut inputs = Vec::new();
        for &(node, _) in &self.shape.steps {
            match job.leaf(node) {
                Some(Leaf::Vector(input, view)) if self.in_pieces => {
                    inputs.push((node, memory.upload(&input.gather(view, piece.clone())?)?.into()));
                }
                Some(Leaf::Vector(input, _)) => inputs.push((node, input.block_in(memory)?)),
                _ => {}
            }
        }
        let outputs = output_bytes(&job.ending, piece.len()).map(|bytes| memory.allocate(bytes));
        let outputs = outputs.collect::<Result<Vec<_>, _>>()?;

        let size = |value: usize| Argument::Word(value as u64);
        let argument = |parameter| {
            Some(match parameter {
                Parameter::First => size(piece.start),
                Parameter::Count => size(piece.len()),
                Parameter::Tables => Argument::Memory(kernel.tables.as_ref()?),
                Parameter::Raised => Argument::Memory(raised),
                Parameter::Output(index, _) => Argument::Memory(&outputs[index]),
                Parameter::Data(node, _) => Argument::Memory(&inputs.iter().find(|input| input.0 == node)?.1),
                Parameter::Number(node, part) => Argument::Word(job.leaf(node)?.numbers()?[part]),
                Parameter::Period(node) => size(job.leaf(node)?.view()?.len),
                Parameter::Each(node) => size(job.leaf(node)?.view()?.each),
                Parameter::Offset(node) => match job.leaf(node)? {
                    Leaf::Vector(..) if self.in_pieces => size(0),
                    leaf => {
                        let view = leaf.view()?;
                        size(view.offset + if view.is_straight(job.plan.len()) { piece.start } else { 0 })
                    }
                },
            })
        };
        let arguments: Option<Vec<_>> = kernel.parameters.iter().copied().map(argument).collect();
        let arguments = arguments.expect("the kernel was rendered from this job's shape");
        let grid = self.shape.grid(piece.len(), kernel.program.largest_group);
        memory.making_room(|driver| driver.launch(&kernel.program, &arguments, grid))?;
        Ok(outputs)
    }
}

/// The size of each block that a launch over `count` positions writes.
fn output_bytes(ending: &Ending, count: usize) -> impl Iterator<Item = usize> {
    let accumulators = match ending {
        Ending::Reduce { reducer, .. } => Some(count.div_ceil(CHUNK) * reducer.width() * size_of::<f64>()),
        Ending::Store(_) => None,
    };
    ending.outputs().iter().map(move |&(_, format)| count.saturating_mul(format.size())).chain(accumulators)
}
