//! All that a kernel's text depends on.
//!
//! Invariant: a shape holds no length, scalar or text, so every turn of a loop runs the same kernel and
//! nothing from a script can reach the compiler.

use smallvec::SmallVec;

use super::job::{Job, Leaf};
use crate::fold::reducer::{CHUNK, LANES, Reducer};
use crate::op::Op;
use crate::plan::Source;
use crate::{Error, Node, Type, Unary, View};

/// A multiple of every vendor's warp, and small enough to leave registers for the elementary functions.
pub(super) const GROUP_SIZE: usize = 256;

/// About as many work-items as a large GPU needs in order to hide its latencies.
const GPU_WORK_ITEMS: usize = 1 << 16;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub(super) steps: Vec<(Node, Form)>,
    pub(super) ending: Ending,
    /// The consecutive elements that a work-item loads and stores at once.
    pub(super) width: usize,
    /// Whether a whole work-group computes the values of a chunk, for its first [`LANES`] work-items to fold.
    pub(super) is_staged: bool,
}

/// What a shape takes from its device.
#[derive(Clone, Copy)]
pub(super) struct Taste {
    /// How much a work-item should load at once.
    pub load_bytes: usize,
    pub is_gpu: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Form {
    Load(Format, Access),
    Sequence(Format, Access),
    Number(Format),
    Apply(Op, [Node; 3]),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Ending {
    Store(SmallVec<[(Node, Format); 2]>),
    Reduce { reducer: Reducer, values: Node, mask: Option<Node>, na_rm: bool },
}

/// How a position finds its element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Access {
    /// Consecutively, from a multiple of the width.
    Aligned,
    Shifted,
    Recycled,
}

/// How an element is laid out in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Format {
    Int,
    Double,
    Complex,
    Single,
    ComplexSingle,
}

impl Format {
    pub fn parts(self) -> usize {
        if matches!(self, Format::Complex | Format::ComplexSingle) { 2 } else { 1 }
    }

    pub fn is_single(self) -> bool {
        matches!(self, Format::Single | Format::ComplexSingle)
    }

    pub fn size(self) -> usize {
        self.parts() * if self == Format::Int || self.is_single() { 4 } else { 8 }
    }
}

impl From<Type> for Format {
    fn from(ty: Type) -> Self {
        match ty {
            Type::Logical | Type::Integer => Format::Int,
            Type::Double => Format::Double,
            Type::Complex => Format::Complex,
        }
    }
}

impl Shape {
    /// In pieces, each input arrives gathered into a block of its own.
    pub(super) fn new(job: &Job, Taste { load_bytes, is_gpu }: Taste, in_pieces: bool) -> Result<Self, Error> {
        let width = match job.ending {
            // The order of a fold fixes which elements a work-item takes.
            Ending::Reduce { .. } => 1,
            Ending::Store(ref outputs) => {
                let inputs = job.inputs().into_iter().map(|input| input.format());
                let widest = inputs.chain(outputs.iter().map(|&(_, format)| format)).map(Format::size).max();
                widest.map_or(1, |size| load_bytes / size)
            }
        };
        let access = |view: View| match view.is_straight(job.plan.len()) {
            true if view.offset.is_multiple_of(width) => Access::Aligned,
            true => Access::Shifted,
            false => Access::Recycled,
        };
        let form = |node: Node| match (job.leaf(node), job.plan.steps[node.index()].source) {
            (Some(Leaf::Vector(input, _)), _) if in_pieces => Ok(Form::Load(input.format(), Access::Aligned)),
            (Some(Leaf::Vector(input, view)), _) => Ok(Form::Load(input.format(), access(view))),
            (Some(Leaf::Sequence(_, view)), _) => Ok(Form::Sequence(job.plan.ty(node).into(), access(view))),
            (Some(Leaf::Number(_)), _) => Ok(Form::Number(job.plan.ty(node).into())),
            (None, Source::Apply(op, operands)) => Ok(Form::Apply(op, operands)),
            (None, _) => Err(Error::Invalid("the plan reads a target, but is not run into one")),
        };
        let steps = job.needed().map(|node| Ok((node, form(node)?))).collect::<Result<_, Error>>()?;
        let mut shape = Self { steps, ending: job.ending.clone(), width, is_staged: false };
        let leaves_gpu_idle = is_gpu && job.positions.len().div_ceil(CHUNK) * LANES < GPU_WORK_ITEMS;
        shape.is_staged = matches!(job.ending, Ending::Reduce { .. }) && leaves_gpu_idle && !shape.is_light();
        Ok(shape)
    }

    /// The work-items for `count` positions and the size of their groups, where the kernel allows `largest_group`.
    pub(super) fn grid(&self, count: usize, largest_group: usize) -> (usize, usize) {
        let group = largest_group.min(GROUP_SIZE);
        match self.ending {
            Ending::Store(_) => (count.div_ceil(self.width), group),
            Ending::Reduce { .. } if self.is_staged => (count.div_ceil(CHUNK) * group, group),
            // There are few work-items, and small groups spread them over more compute units.
            Ending::Reduce { .. } => (count.div_ceil(CHUNK) * LANES, group.min(2 * LANES)),
        }
    }

    /// No fewer than the kernel's parameters.
    pub(super) fn most_parameters(&self) -> usize {
        let own = |&(_, form): &(Node, Form)| match form {
            Form::Load(_, Access::Recycled) => 4,
            Form::Load(..) => 2,
            Form::Sequence(..) => 5,
            Form::Number(format) => format.parts(),
            Form::Apply(..) => 0,
        };
        5 + self.ending.outputs().len() + self.steps.iter().map(own).sum::<usize>()
    }

    /// The layout of each vector that is read or written.
    pub(super) fn formats(&self) -> impl Iterator<Item = Format> {
        let loaded = |&(_, form): &(Node, Form)| if let Form::Load(format, _) = form { Some(format) } else { None };
        self.steps.iter().filter_map(loaded).chain(self.ending.outputs().iter().map(|&(_, format)| format))
    }

    /// The bytes that move for each position.
    pub fn traffic(&self) -> usize {
        self.formats().map(Format::size).sum()
    }

    /// Whether the kernel waits on memory rather than on arithmetic: it costs less than one elementary function.
    pub(super) fn is_light(&self) -> bool {
        let cost = |(_, form): &(Node, Form)| if let Form::Apply(op, _) = form { op.cost() } else { 0 };
        self.steps.iter().map(cost).sum::<usize>() < Op::Unary(Unary::Exp, Type::Double).cost()
    }
}

impl Ending {
    pub fn outputs(&self) -> &[(Node, Format)] {
        match self {
            Ending::Store(outputs) => outputs,
            Ending::Reduce { .. } => &[],
        }
    }
}
