//! What a device is asked to do, with its buffers' element types erased.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use smallvec::SmallVec;

use super::memory::{Block, Memory, Resident};
use super::shape::{Ending, Format};
use crate::element::Data;
use crate::fold::Pass;
use crate::plan::Source;
use crate::{Buffer, Element, Error, Node, Numbers, Plan, Scalar, Type, View, try_vec};

/// A plan, and what is wanted of it.
pub(crate) struct Job<'p> {
    pub plan: &'p Plan<'p>,
    pub positions: Range<usize>,
    pub(super) ending: Ending,
    target: Option<Data<'p>>,
}

/// Where the values of a step without operands come from.
pub(super) enum Leaf<'p> {
    Vector(&'p dyn Input, View),
    /// A compact range, by the bits of its start and its step.
    Sequence([u64; 2], View),
    /// The bits of its real and imaginary part.
    Number([u64; 2]),
}

impl Leaf<'_> {
    pub fn view(self) -> Option<View> {
        match self {
            Leaf::Vector(_, view) | Leaf::Sequence(_, view) => Some(view),
            Leaf::Number(_) => None,
        }
    }

    pub fn numbers(self) -> Option<[u64; 2]> {
        match self {
            Leaf::Sequence(numbers, _) | Leaf::Number(numbers) => Some(numbers),
            Leaf::Vector(..) => None,
        }
    }
}

impl<'p> Job<'p> {
    pub fn map(plan: &'p Plan<'p>, roots: &[Node]) -> Self {
        Self::new(plan, Ending::Store(roots.iter().map(|&root| (root, plan.ty(root).into())).collect()))
    }

    /// The new contents of `target`, which the job itself only reads.
    pub fn replace<T: Element>(plan: &'p Plan<'p>, root: Node, target: &'p Buffer<T>) -> Self {
        let ending = Ending::Store(SmallVec::from_elem((root, target.format()), 1));
        Self { target: Some(T::erase(target)), ..Self::new(plan, ending) }
    }

    pub fn reduce(Pass { plan, reducer, values, mask, na_rm, .. }: Pass<'p>) -> Self {
        Self::new(plan, Ending::Reduce { reducer, values, mask, na_rm })
    }

    /// The same job for fewer positions, the first of which begins a chunk.
    pub fn at(self, positions: Range<usize>) -> Self {
        Self { positions, ..self }
    }

    fn new(plan: &'p Plan<'p>, ending: Ending) -> Self {
        Self { plan, positions: 0..plan.len(), ending, target: None }
    }

    pub(super) fn is_interruptible(&self) -> bool {
        self.target.is_none()
    }

    /// The steps that the ending depends on, in order.
    pub(super) fn needed(&self) -> impl Iterator<Item = Node> {
        let roots: SmallVec<[Node; 2]> = match self.ending {
            Ending::Store(ref outputs) => outputs.iter().map(|&(root, _)| root).collect(),
            Ending::Reduce { values, mask, .. } => mask.into_iter().chain([values]).collect(),
        };
        (0..).zip(self.plan.uses(roots)).filter(|&(_, uses)| uses > 0).map(|(index, _)| Node(index))
    }

    /// `None` for an operation, and for a read of the target in a job that has none.
    pub(super) fn leaf(&self, node: Node) -> Option<Leaf<'p>> {
        let int = |x: i32| x.cast_unsigned().into();
        let (data, view) = match self.plan.steps[node.index()].source {
            Source::Input(data, view) => (data, view),
            Source::Target => (self.target?, View::window(0, self.plan.len())),
            Source::Scalar(Scalar::Logical(x) | Scalar::Integer(x)) => return Some(Leaf::Number([int(x), 0])),
            Source::Scalar(Scalar::Double(x)) => return Some(Leaf::Number([x.to_bits(), 0])),
            Source::Scalar(Scalar::Complex(z)) => return Some(Leaf::Number([z.re, z.im].map(f64::to_bits))),
            Source::Apply(..) => return None,
        };
        let (input, range): (&dyn Input, _) = match data {
            Data::Int(buffer) => (buffer, buffer.as_range().map(|range| [range.start, range.step].map(int))),
            Data::Double(buffer) => {
                (buffer, buffer.as_range().map(|range| [range.start, range.step].map(f64::to_bits)))
            }
            Data::Complex(buffer) => (buffer, None),
            Data::Single(buffer) => (buffer, None),
            Data::ComplexSingle(buffer) => (buffer, None),
        };
        Some(range.map_or(Leaf::Vector(input, view), |range| Leaf::Sequence(range, view)))
    }

    /// The buffers that must be in the device's memory, each once.
    pub(super) fn inputs(&self) -> SmallVec<[&'p dyn Input; 4]> {
        let mut inputs = SmallVec::<[&dyn Input; 4]>::new();
        for node in self.needed() {
            if let Some(Leaf::Vector(input, _)) = self.leaf(node)
                && !inputs.iter().any(|&known| std::ptr::addr_eq(known, input))
            {
                inputs.push(input);
            }
        }
        inputs
    }

    /// The bytes that the CPU would have to download first.
    pub fn bytes_off_host(&self) -> usize {
        self.inputs().iter().filter(|input| input.is_only_on_device()).map(|input| input.bytes()).sum()
    }
}

/// A buffer that a job reads.
pub(super) trait Input {
    fn format(&self) -> Format;
    fn bytes(&self) -> usize;
    fn is_only_on_device(&self) -> bool;
    fn is_in(&self, memory: &Rc<Memory>) -> bool;
    fn block_in(&self, memory: &Rc<Memory>) -> Result<Rc<Block>, Error>;
    /// The elements that `view` gives at `positions`.
    fn gather(&self, view: View, positions: Range<usize>) -> Result<Cow<'_, [u8]>, Error>;
}

impl<T: Element> Input for Buffer<T> {
    fn format(&self) -> Format {
        match T::erase(self) {
            Data::Single(_) => Format::Single,
            Data::ComplexSingle(_) => Format::ComplexSingle,
            _ => T::TYPE.into(),
        }
    }

    fn bytes(&self) -> usize {
        self.len() * size_of::<T>()
    }

    fn is_only_on_device(&self) -> bool {
        self.on_host().is_none() && self.resident().is_some()
    }

    fn is_in(&self, memory: &Rc<Memory>) -> bool {
        memory.holds(self)
    }

    fn block_in(&self, memory: &Rc<Memory>) -> Result<Rc<Block>, Error> {
        memory.block_of(self)
    }

    fn gather(&self, view: View, positions: Range<usize>) -> Result<Cow<'_, [u8]>, Error> {
        let elements = &self.host()?[view.offset..][..view.len];
        if view.is_straight(positions.end) {
            return Ok(bytemuck::cast_slice(&elements[positions]).into());
        }
        let mut bytes = try_vec(positions.len() * size_of::<T>())?;
        bytes.extend(positions.flat_map(|position| bytemuck::bytes_of(&elements[position / view.each % view.len])));
        Ok(bytes.into())
    }
}

/// A buffer that a job fills. It starts empty.
pub(super) trait Output {
    /// Becomes the `len` elements of `block`, which stay on the device.
    fn adopt(&mut self, block: Block, len: usize);
    /// Makes room on the host for all that will be appended.
    fn reserve(&mut self, len: usize) -> Result<(), Error>;
    fn append(&mut self, memory: &Memory, block: &Block, len: usize) -> Result<(), Error>;
}

impl<T: Element> Output for Buffer<T> {
    fn adopt(&mut self, block: Block, len: usize) {
        *self = Buffer::on_device(Resident::new(block.into(), len * size_of::<T>()));
    }

    fn reserve(&mut self, len: usize) -> Result<(), Error> {
        try_vec(len).map(|vec| *self = vec.into())
    }

    fn append(&mut self, memory: &Memory, block: &Block, len: usize) -> Result<(), Error> {
        Ok(memory.download(block, len, self.host_mut()?)?)
    }
}

/// Empties `numbers`, and gives it the type of `root`.
pub(super) fn output_for<'n>(plan: &Plan, root: Node, numbers: &'n mut Numbers) -> &'n mut dyn Output {
    *numbers = match plan.ty(root) {
        Type::Logical => Numbers::Logical(Buffer::default()),
        Type::Integer => Numbers::Integer(Buffer::default()),
        Type::Double => Numbers::Double(Buffer::default()),
        Type::Complex => Numbers::Complex(Buffer::default()),
    };
    match numbers {
        Numbers::Logical(buffer) | Numbers::Integer(buffer) => buffer,
        Numbers::Double(buffer) => buffer,
        Numbers::Complex(buffer) => buffer,
    }
}
