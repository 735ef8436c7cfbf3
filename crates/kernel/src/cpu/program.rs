//! A plan compiled for one run: a list of instructions over blocks that stay in the first-level cache.
//!
//! Invariant: a program's pointers are valid while the plan's inputs and the run's outputs are borrowed.

use std::marker::PhantomData;
use std::ops::Range;
use std::slice::from_raw_parts;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use smallvec::SmallVec;

use super::CACHE_BYTES;
use super::cache::{LINE, Out, prefetch};
use super::chain;
use super::fuse::{Choices, Chooser, Method, Operand};
use super::isa::Supported;
use super::kernel::{Constant, MAX_OPERANDS, Stream};
use super::load::{Load, Origin};
use crate::plan::Source;
use crate::{Error, Flag, Flags, Node, Plan, Type, View};

/// The most elements in a block.
pub const BLOCK: usize = 512;

/// Room for a block of any type.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Register([u8; BLOCK * Type::Complex.size()]);

/// What a thread needs to run a program.
#[derive(Default)]
pub struct Scratch {
    registers: Vec<Register>,
    /// The program's slots, at the current block.
    streams: Vec<Stream>,
}

/// Where a step's values are while a block runs.
#[derive(Clone, Copy)]
enum Place {
    /// Part of a whole vector, which starts here.
    Vector(Stream),
    Register {
        index: u32,
        size: u32,
    },
    Constant(u32),
    Nowhere,
}

enum Action {
    Load(Load),
    Compute(Method),
}

struct Instruction {
    action: Action,
    /// Its result's slot, then its operands'.
    slots: Range<usize>,
    streams: bool,
    raises: Option<(Node, Flag)>,
    raised: AtomicBool,
}

/// A step whose values the run wants.
#[derive(Clone, Copy)]
pub struct Root {
    pub node: Node,
    /// A vector that the step's kernel may write straight into.
    pub home: Option<*mut u8>,
    /// Whether it may do so past the caches; see [`Out::new`].
    pub streams: bool,
}

pub struct Program<'p> {
    level: Supported,
    instructions: SmallVec<[Instruction; 8]>,
    /// The places that instructions mention, in order, and then the roots'.
    slots: SmallVec<[Place; 32]>,
    /// The slots that move on from block to block.
    moving: SmallVec<[u32; 16]>,
    roots: Range<usize>,
    constants: SmallVec<[Constant; 8]>,
    registers: u32,
    free_registers: SmallVec<[u32; 8]>,
    /// Roughly the time for one position, in additions of doubles.
    pub cost: usize,
    /// The whole vectors that it reads.
    pub inputs: SmallVec<[Stream; 4]>,
    /// Whether each instruction prefetches its share of the inputs' next block, so that memory works while it does.
    pub fetches_ahead: bool,
    plan: PhantomData<&'p ()>,
}

// SAFETY: threads only read through its pointers, except at positions of an output that belong to them alone.
unsafe impl Sync for Program<'_> {}

impl<'p> Program<'p> {
    /// An empty program, to be compiled in place since it is large.
    #[inline(always)]
    pub fn new(level: Supported) -> Self {
        Self {
            level,
            instructions: SmallVec::new(),
            slots: SmallVec::new(),
            moving: SmallVec::new(),
            roots: 0..0,
            constants: SmallVec::new(),
            registers: 0,
            free_registers: SmallVec::new(),
            cost: 0,
            inputs: SmallVec::new(),
            fetches_ahead: false,
            plan: PhantomData,
        }
    }

    /// Compiles for the values of one step as root 0, and of a mask, if there is one, as root 1.
    pub fn compile_masked(&mut self, plan: &'p Plan, values: Node, mask: Option<Node>) -> Result<(), Error> {
        assert!(mask.is_none_or(|mask| plan.ty(mask) <= Type::Integer));
        let roots = [values, mask.unwrap_or(values)].map(|node| Root { node, home: None, streams: false });
        self.compile(plan, &roots[..1 + usize::from(mask.is_some())], None)
    }

    /// Compiles what `roots` need. `target` is what [`Plan::target`] reads.
    pub fn compile(&mut self, plan: &'p Plan, roots: &[Root], target: Option<Origin>) -> Result<(), Error> {
        let (uses, choices) = (&mut *plan.uses(roots.iter().map(|root| root.node)), &mut Choices::default());
        Chooser { level: self.level, plan, uses, constants: &mut self.constants, choices }.choose()?;
        let mut places = SmallVec::<[Place; 24]>::new();
        for (index, step) in plan.steps.iter().enumerate() {
            let root = roots.iter().find(|root| root.node.index() == index);
            let place = match step.source {
                _ if uses[index] == 0 => Place::Nowhere,
                Source::Scalar(value) if root.is_none() => {
                    self.constants.push(Constant::new(value));
                    Place::Constant(self.constants.len() as u32 - 1)
                }
                Source::Scalar(value) => self.load(plan, Origin::Scalar(value), View::window(0, 1), step.ty),
                Source::Input(data, view) => self.load(plan, Origin::of(data)?, view, step.ty),
                Source::Target => {
                    let target = target.ok_or(Error::Invalid("the plan reads a target but overwrites none"))?;
                    self.load(plan, target, View::window(0, plan.len()), step.ty)
                }
                Source::Apply(op, _) => {
                    let (method, count) = choices.methods.pop().expect("a method for each operation in use");
                    let out = match root.and_then(|root| root.home) {
                        Some(start) => Place::Vector(Stream { start, stride: step.ty.size() }),
                        None => self.register(step.ty),
                    };
                    self.mention(out);
                    for _ in 0..count {
                        let place = match choices.operands.pop() {
                            Some(Operand::Step(node)) => self.release(places[node.index()], &mut uses[node.index()]),
                            Some(Operand::Prepared(index)) => Place::Constant(index),
                            _ => Place::Nowhere,
                        };
                        self.mention(place);
                    }
                    let streams = root.is_some_and(|root| root.home.is_some() && root.streams && uses[index] == 1);
                    self.emit(
                        Action::Compute(method),
                        count,
                        streams,
                        op.flag().map(|flag| (Node(index as u32), flag)),
                    );
                    self.cost += op.cost() + count / 2;
                    out
                }
            };
            places.push(place);
        }
        self.roots = self.slots.len()..self.slots.len() + roots.len();
        roots.iter().for_each(|root| self.mention(places[root.node.index()]));
        self.fetches_ahead = self.instructions.len() > 2 && plan.len().saturating_mul(self.bytes_read()) > CACHE_BYTES;
        Ok(())
    }

    fn load(&mut self, plan: &Plan, origin: Origin, view: View, ty: Type) -> Place {
        self.cost += 1;
        if let (Origin::Memory(start), true) = (origin, view.is_straight(plan.len())) {
            let input = Stream { start, stride: ty.size() }.skip(view.offset);
            self.inputs.push(input);
            return Place::Vector(input);
        }
        let out = self.register(ty);
        self.mention(out);
        self.emit(Action::Load(Load { origin, view, ty }), 0, false, None);
        out
    }

    fn mention(&mut self, place: Place) {
        if let Place::Vector(_) = place {
            self.moving.push(self.slots.len() as u32);
        }
        self.slots.push(place);
    }

    /// Adds an instruction whose result and operands were just mentioned.
    fn emit(&mut self, action: Action, operands: usize, streams: bool, raises: Option<(Node, Flag)>) {
        let slots = self.slots.len() - operands - 1..self.slots.len();
        self.instructions.push(Instruction { action, slots, streams, raises, raised: AtomicBool::new(false) });
    }

    fn register(&mut self, ty: Type) -> Place {
        let index = self.free_registers.pop().unwrap_or(self.registers);
        self.registers = self.registers.max(index + 1);
        Place::Register { index, size: ty.size() as u32 }
    }

    /// Counts one use of a place, and frees its register after the last.
    fn release(&mut self, place: Place, uses: &mut u32) -> Place {
        *uses -= 1;
        if let (0, Place::Register { index, .. }) = (*uses, place) {
            self.free_registers.push(index);
        }
        place
    }

    /// Whether all values go from whole vector to whole vector, so that a block can be of any length.
    pub fn needs_no_blocks(&self) -> bool {
        self.registers == 0
    }

    /// The number of instructions.
    pub fn len(&self) -> usize {
        self.instructions.len()
    }

    /// Whether memory limits a run over `len` positions that also writes `written` bytes at each.
    ///
    /// Such a run wants short blocks, so that the loads of one overlap the arithmetic of the one before.
    pub fn is_memory_bound(&self, len: usize, written: usize) -> bool {
        let bytes = self.bytes_read() + written;
        len.saturating_mul(bytes) > CACHE_BYTES && self.cost <= bytes
    }

    fn bytes_read(&self) -> usize {
        self.inputs.iter().map(|input| input.stride).sum()
    }

    /// The steps that have flagged so far.
    pub fn flags(&self) -> Flags {
        let raised = self.instructions.iter().filter(|instruction| instruction.raised.load(Relaxed));
        raised.filter_map(|instruction| instruction.raises).collect()
    }

    /// Runs over `positions` in blocks of up to `block`, and shows `consume` the roots' values in each.
    ///
    /// # Safety
    /// The positions must be within the plan, and no other thread may be running any of them.
    #[inline(always)]
    pub unsafe fn run(
        &self,
        scratch: &mut Scratch,
        positions: Range<usize>,
        block: usize,
        mut consume: impl FnMut(Block),
    ) {
        assert!(block <= BLOCK || self.needs_no_blocks());
        let streams = self.locate(scratch, positions.start);
        let mut position = positions.start;
        while position < positions.end {
            let len = block.min(positions.end - position);
            // SAFETY: the caller's promises.
            unsafe { self.compute(streams, position, len) };
            consume(Block { roots: &streams[self.roots.clone()], position, len });
            self.moving.iter().for_each(|&slot| streams[slot as usize] = streams[slot as usize].skip(len));
            position += len;
        }
    }

    /// Points a stream at each slot's place.
    fn locate<'s>(&self, scratch: &'s mut Scratch, position: usize) -> &'s mut [Stream] {
        if scratch.registers.len() < self.registers as usize {
            scratch.registers.resize(self.registers as usize, Register([0; _]));
        }
        let registers = scratch.registers.as_mut_ptr();
        scratch.streams.clear();
        scratch.streams.extend(self.slots.iter().map(|place| match *place {
            Place::Vector(vector) => vector.skip(position),
            Place::Register { index, size } => {
                Stream { start: registers.wrapping_add(index as usize).cast(), stride: size as usize }
            }
            Place::Constant(index) => self.constants[index as usize].stream(),
            Place::Nowhere => Stream::NONE,
        }));
        // A kernel is shown this many operands, whether or not it has them.
        scratch.streams.extend([Stream::NONE; MAX_OPERANDS]);
        &mut scratch.streams
    }

    /// # Safety
    /// As for [`run`](Self::run), with the streams at `position`.
    #[inline(always)]
    unsafe fn compute(&self, streams: &[Stream], position: usize, len: usize) {
        let share = if self.fetches_ahead { len.div_ceil(self.instructions.len()).next_multiple_of(8) } else { 0 };
        for (at, Instruction { action, slots, streams: past_caches, raised, .. }) in
            self.instructions.iter().enumerate()
        {
            if share > 0 {
                self.fetch(position + len + at * share, share);
            }
            let out = Out::new(streams[slots.start].start.cast_mut(), *past_caches);
            let operands = &streams[slots.start + 1..];
            // SAFETY: every stream holds this block's elements of the type that the plan gave its step, and an
            // instruction's register is never one of its operands'.
            unsafe {
                match action {
                    Action::Load(load) => load.fill(self.level, position, out.start, len),
                    Action::Compute(Method::Chain(links)) => chain::run(self.level, links, operands, out, len),
                    Action::Compute(Method::Kernel(kernel)) => {
                        if kernel(operands.first_chunk().expect("padding"), out, len) {
                            raised.store(true, Relaxed);
                        }
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn fetch(&self, position: usize, len: usize) {
        for input in &self.inputs {
            let start = input.skip(position).start;
            (0..len * input.stride).step_by(LINE).for_each(|offset| prefetch(start.wrapping_add(offset)));
        }
    }
}

/// The roots' values at a few consecutive positions.
#[derive(Clone, Copy)]
pub struct Block<'b> {
    pub roots: &'b [Stream],
    pub position: usize,
    pub len: usize,
}

impl<'b> Block<'b> {
    /// The values and the mask of [`Program::compile_masked`].
    ///
    /// # Safety
    /// `T` must be the values' type.
    #[inline(always)]
    pub unsafe fn terms<T>(self) -> Terms<'b, T> {
        // SAFETY: the caller's promise; a mask is made of `i32`.
        unsafe {
            let mask = self.roots.get(1).map(|mask| from_raw_parts(mask.start.cast(), self.len));
            Terms { values: from_raw_parts(self.roots[0].start.cast(), self.len), mask }
        }
    }
}

/// Values, and the logicals that select among them.
#[derive(Clone, Copy)]
pub struct Terms<'a, T> {
    pub values: &'a [T],
    pub mask: Option<&'a [i32]>,
}
