//! A plan compiled for one run: a list of kernel calls over blocks that stay in the first-level cache.
//!
//! Invariant: a program's pointers are valid while the plan's inputs and the run's outputs are borrowed.

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use smallvec::SmallVec;

use super::cache::{LINE, prefetch};
use super::fuse::{self, Call};
use super::isa::Supported;
use super::kernel::{Constant, Kernel, Stream};
use super::load::{Load, Origin};
use crate::plan::Source;
use crate::{Error, Flag, Flags, Node, Plan, Type, View};

/// The most elements in a block.
pub const BLOCK: usize = 512;

/// Room for a block of any type.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Register([u8; BLOCK * Type::Complex.size()]);

/// A thread's registers.
#[derive(Default)]
pub struct Scratch(Vec<Register>);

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
}

enum Action {
    Load(Load),
    Call(Kernel, [Place; 3]),
}

struct Instruction {
    action: Action,
    out: Place,
    raises: Option<(Node, Flag)>,
    raised: AtomicBool,
}

/// A step whose values the run wants.
#[derive(Clone, Copy)]
pub struct Root {
    pub node: Node,
    /// A vector that the step's kernel may write straight into.
    pub home: Option<*mut u8>,
}

pub struct Program<'p> {
    level: Supported,
    instructions: SmallVec<[Instruction; 8]>,
    constants: SmallVec<[Constant; 6]>,
    roots: SmallVec<[Place; 3]>,
    /// The inputs that kernels read in place.
    vectors: SmallVec<[Stream; 4]>,
    registers: u32,
    free_registers: SmallVec<[u32; 8]>,
    /// Roughly the time for one position, in additions of doubles.
    pub cost: usize,
    plan: PhantomData<&'p ()>,
}

// SAFETY: threads only read through its pointers, except at positions of an output that belong to them alone.
unsafe impl Sync for Program<'_> {}

impl<'p> Program<'p> {
    /// An empty program, to be compiled in place since it is large.
    #[inline]
    pub fn new(level: Supported) -> Self {
        Self {
            level,
            instructions: SmallVec::new(),
            constants: SmallVec::new(),
            roots: SmallVec::new(),
            vectors: SmallVec::new(),
            registers: 0,
            free_registers: SmallVec::new(),
            cost: 0,
            plan: PhantomData,
        }
    }

    /// Compiles for the values of one step as root 0, and of a mask, if there is one, as root 1.
    pub fn compile_masked(&mut self, plan: &'p Plan, values: Node, mask: Option<Node>) -> Result<(), Error> {
        assert!(mask.is_none_or(|mask| plan.ty(mask) <= Type::Integer));
        let roots = [values, mask.unwrap_or(values)].map(|node| Root { node, home: None });
        self.compile(plan, &roots[..1 + usize::from(mask.is_some())], None)
    }

    /// Compiles what `roots` need. `target` is what [`Plan::target`] reads.
    pub fn compile(&mut self, plan: &'p Plan, roots: &[Root], target: Option<Origin>) -> Result<(), Error> {
        let mut uses = plan.uses(roots.iter().map(|root| root.node));
        let mut calls = fuse::choose(self.level, plan, &mut uses)?;
        let mut places = SmallVec::<[Place; 24]>::from_elem(Place::Constant(0), plan.steps.len());
        for (index, step) in plan.steps.iter().enumerate() {
            let root = roots.iter().find(|root| root.node.index() == index);
            places[index] = match step.source {
                _ if uses[index] == 0 => continue,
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
                    let Call { kernel, operands } = calls.pop().expect("a call for each operation in use");
                    let out = match root.and_then(|root| root.home) {
                        Some(start) => Place::Vector(Stream { start, stride: step.ty.size() }),
                        None => self.register(step.ty),
                    };
                    let operands = operands.map(|node| match node {
                        Some(node) => self.release(places[node.index()], &mut uses[node.index()]),
                        None => Place::Vector(Stream::NONE),
                    });
                    self.push(Action::Call(kernel, operands), out, op.flag().map(|flag| (Node(index as u32), flag)));
                    self.cost += op.cost();
                    out
                }
            };
        }
        self.roots.extend(roots.iter().map(|root| places[root.node.index()]));
        Ok(())
    }

    fn load(&mut self, plan: &Plan, origin: Origin, view: View, ty: Type) -> Place {
        self.cost += 1;
        if let (Origin::Memory(start), true) = (origin, view.is_straight(plan.len())) {
            let vector = Stream { start, stride: ty.size() }.skip(view.offset);
            self.vectors.push(vector);
            return Place::Vector(vector);
        }
        let out = self.register(ty);
        self.push(Action::Load(Load { origin, view, ty }), out, None);
        out
    }

    fn push(&mut self, action: Action, out: Place, raises: Option<(Node, Flag)>) {
        self.instructions.push(Instruction { action, out, raises, raised: AtomicBool::new(false) });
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

    /// The bytes that one position reads from whole vectors.
    pub fn bytes_read(&self) -> usize {
        self.vectors.iter().map(|vector| vector.stride).sum()
    }

    /// The steps that have flagged so far.
    pub fn flags(&self) -> Flags {
        let raised = self.instructions.iter().filter(|instruction| instruction.raised.load(Relaxed));
        raised.filter_map(|instruction| instruction.raises).collect()
    }

    /// Runs over `positions` in blocks, and shows `consume` the roots' values in each.
    ///
    /// # Safety
    /// The positions must be within the plan, and no other thread may be running any of them.
    #[inline(always)]
    pub unsafe fn run(
        &self,
        scratch: &mut Scratch,
        positions: Range<usize>,
        pace: Pace,
        mut consume: impl FnMut(Block),
    ) {
        if scratch.0.len() < self.registers as usize {
            scratch.0.resize(self.registers as usize, Register([0; _]));
        }
        let registers = scratch.0.as_mut_ptr();
        let mut position = positions.start;
        while position < positions.end {
            let block = Block { program: self, registers, position, len: pace.block.min(positions.end - position) };
            if pace.lookahead > 0 {
                block.prefetch(pace.lookahead);
            }
            // SAFETY: the caller's promises.
            unsafe { block.compute() };
            consume(block);
            position += block.len;
        }
    }
}

/// How a run moves through its positions.
#[derive(Clone, Copy)]
pub struct Pace {
    /// The elements in a block: a multiple of 32, up to [`BLOCK`].
    pub block: usize,
    /// How many bytes ahead to prefetch each input; 0 for none.
    pub lookahead: usize,
}

/// A few consecutive positions of a running program.
#[derive(Clone, Copy)]
pub struct Block<'r> {
    program: &'r Program<'r>,
    registers: *mut Register,
    pub position: usize,
    pub len: usize,
}

impl Block<'_> {
    /// The first of a root's `len` values, which are valid until the next block.
    #[inline(always)]
    pub fn root(self, index: usize) -> *const u8 {
        self.stream(self.program.roots[index]).start
    }

    /// The values and the mask of [`Program::compile_masked`].
    ///
    /// # Safety
    /// `T` must be the values' type, and the result must be dropped before the next block.
    #[inline(always)]
    pub unsafe fn terms<'t, T>(self) -> Terms<'t, T> {
        use std::slice::from_raw_parts;
        // SAFETY: the caller's promises; a mask is made of `i32`.
        unsafe {
            let mask = (self.program.roots.len() > 1).then(|| from_raw_parts(self.root(1).cast(), self.len));
            Terms { values: from_raw_parts(self.root(0).cast(), self.len), mask }
        }
    }

    #[inline(always)]
    fn stream(self, place: Place) -> Stream {
        match place {
            Place::Vector(vector) => vector.skip(self.position),
            Place::Register { index, size } => {
                Stream { start: self.registers.wrapping_add(index as usize).cast(), stride: size as usize }
            }
            Place::Constant(index) => self.program.constants[index as usize].stream(),
        }
    }

    #[inline(always)]
    fn prefetch(self, lookahead: usize) {
        for vector in &self.program.vectors {
            let ahead = vector.skip(self.position).start.wrapping_add(lookahead);
            (0..self.len * vector.stride / LINE).for_each(|line| prefetch(ahead.wrapping_add(line * LINE)));
        }
    }

    #[inline(always)]
    unsafe fn compute(self) {
        for instruction in &self.program.instructions {
            let out = self.stream(instruction.out).start.cast_mut();
            // SAFETY: every place holds this block's elements of the type that the plan gave its step, and an
            // instruction's register is never one of its operands'.
            unsafe {
                match &instruction.action {
                    Action::Load(load) => load.fill(self.program.level, self.position, out, self.len),
                    Action::Call(kernel, [a, b, c]) => {
                        if kernel(&[self.stream(*a), self.stream(*b), self.stream(*c)], out, self.len) {
                            instruction.raised.store(true, Relaxed);
                        }
                    }
                }
            }
        }
    }
}

/// Values, and the logicals that select among them.
#[derive(Clone, Copy)]
pub struct Terms<'a, T> {
    pub values: &'a [T],
    pub mask: Option<&'a [i32]>,
}
