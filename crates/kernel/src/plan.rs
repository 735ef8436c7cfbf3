//! A fused expression: element-wise steps over inputs, all of one length.
//!
//! Invariants: a step's operands come before it and already have the types its operation takes. Only the steps that a
//! run's results depend on are executed.

use std::fmt;

use smallvec::SmallVec;

use crate::element::Data;
use crate::op::{EasyPower, Op, remainder};
use crate::{Binary, Buffer, Element, Error, Flag, Numbers, Scalar, Type, Unary};

/// A step of a [`Plan`], standing for its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node(pub(crate) u32);

impl Node {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// The steps that flagged in a run, in the order in which they were added to the plan.
pub type Flags = SmallVec<[(Node, Flag); 2]>;

/// Which elements of a buffer a plan reads: at position `i`, element `offset + i / each % len`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    /// The first element read.
    pub offset: usize,
    /// The number of elements, which are recycled if the plan is longer.
    pub len: usize,
    /// How many times in a row each is read.
    pub each: usize,
}

impl View {
    /// Elements `offset..offset + len`.
    #[inline]
    pub fn window(offset: usize, len: usize) -> Self {
        Self { offset, len, each: 1 }
    }

    /// Whether the first `len` positions read consecutive elements.
    #[inline]
    pub(crate) fn is_straight(self, len: usize) -> bool {
        self.each == 1 && self.len >= len
    }
}

/// Where a step's values come from.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Input(Data<'a>, View),
    Scalar(Scalar),
    /// What the buffer being written held before.
    Target,
    /// Only the first `arity` operands count.
    Apply(Op, [Node; 3]),
}

#[derive(Clone, Copy)]
pub(crate) struct Step<'a> {
    pub ty: Type,
    pub source: Source<'a>,
}

impl Step<'_> {
    pub fn operands(&self) -> &[Node] {
        match &self.source {
            Source::Apply(op, operands) => &operands[..op.arity()],
            _ => &[],
        }
    }
}

/// An expression over vectors, which an [`Engine`](crate::Engine) runs in one pass. Casts are added where R has them.
#[derive(Clone)]
pub struct Plan<'a> {
    len: usize,
    pub(crate) steps: Vec<Step<'a>>,
}

impl<'a> Plan<'a> {
    /// An empty plan for vectors of `len` elements.
    #[inline]
    pub fn new(len: usize) -> Self {
        Self { len, steps: Vec::with_capacity(16) }
    }

    /// The number of elements in each step.
    #[inline]
    #[allow(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// The type of a step's values.
    #[inline]
    pub fn ty(&self, node: Node) -> Type {
        self.steps[node.index()].ty
    }

    /// Reads a whole buffer, recycled if it is shorter than the plan.
    #[inline]
    pub fn input<T: Element>(&mut self, buffer: &'a Buffer<T>) -> Node {
        self.view(buffer, View::window(0, buffer.len()))
    }

    /// Reads part of a buffer.
    ///
    /// # Panics
    /// If the view leaves the buffer, or is empty while the plan is not.
    #[inline]
    pub fn view<T: Element>(&mut self, buffer: &'a Buffer<T>, view: View) -> Node {
        self.read(T::TYPE, T::erase(buffer), buffer.len(), view)
    }

    /// As [`view`](Self::view), for a buffer of logicals.
    #[inline]
    pub fn logical_view(&mut self, buffer: &'a Buffer<i32>, view: View) -> Node {
        self.read(Type::Logical, Data::Int(buffer), buffer.len(), view)
    }

    /// Reads the whole result of an earlier run.
    pub fn numbers(&mut self, numbers: &'a Numbers) -> Node {
        match numbers {
            Numbers::Logical(buffer) => self.logical_view(buffer, View::window(0, buffer.len())),
            Numbers::Integer(buffer) => self.input(buffer),
            Numbers::Double(buffer) => self.input(buffer),
            Numbers::Complex(buffer) => self.input(buffer),
        }
    }

    /// The same number at every position.
    #[inline]
    pub fn scalar(&mut self, value: impl Into<Scalar>) -> Node {
        let value = value.into();
        self.push(value.ty(), Source::Scalar(value))
    }

    /// Reads the buffer, of type `ty`, that [`Engine::map_into`](crate::Engine::map_into) is about to overwrite.
    pub fn target(&mut self, ty: Type) -> Node {
        self.push(ty, Source::Target)
    }

    /// Adds an operation, or fails if [`Unary::result_type`] has none.
    pub fn unary(&mut self, op: Unary, operand: Node) -> Result<Node, Error> {
        let ty = self.ty(operand);
        if op == Unary::cast(ty) {
            return Ok(operand);
        }
        let op = op.typed(ty);
        let operand = self.coerce(operand, op.operand_type())?;
        self.apply(op, [operand; 3])
    }

    /// Adds an operation, or fails if [`Binary::result_type`] has none.
    pub fn binary(&mut self, op: Binary, left: Node, right: Node) -> Result<Node, Error> {
        let op = op.typed(self.ty(left), self.ty(right));
        let (left, right) = (self.coerce(left, op.operand_type())?, self.coerce(right, op.operand_type())?);
        if let (Op::Binary(Binary::Power, _), Some(Scalar::Double(exponent))) = (op, self.constant(right)) {
            if exponent == 2.0 {
                return self.binary(Binary::Multiply, left, left);
            }
            if let Some(easy) = EasyPower::ALL.into_iter().find(|easy| easy.exponent() == exponent) {
                return self.apply(Op::Power(easy), [left; 3]);
            }
        }
        if let (Op::Binary(Binary::Divide, _), Some(Scalar::Double(divisor))) = (op, self.constant(right))
            && let Some(reciprocal) = remainder::exact_reciprocal(divisor)
        {
            let reciprocal = self.scalar(reciprocal);
            return self.binary(Binary::Multiply, left, reciprocal);
        }
        self.apply(op, [left, right, right])
    }

    /// `yes` where `test` is true, `no` where it is false and NA where it is NA, in the higher of their types.
    pub fn select(&mut self, test: Node, yes: Node, no: Node) -> Result<Node, Error> {
        let ty = self.ty(yes).max(self.ty(no));
        let operands = [self.coerce(test, Type::Logical)?, self.coerce(yes, ty)?, self.coerce(no, ty)?];
        self.apply(Op::Select(ty), operands)
    }

    /// Whether some step might raise a [`Flag`].
    pub fn can_flag(&self) -> bool {
        self.steps.iter().any(|step| matches!(step.source, Source::Apply(op, _) if op.flag().is_some()))
    }

    pub(crate) fn reads_target(&self) -> bool {
        self.steps.iter().any(|step| matches!(step.source, Source::Target))
    }

    pub(crate) fn constant(&self, node: Node) -> Option<Scalar> {
        match self.steps[node.index()].source {
            Source::Scalar(value) => Some(value),
            _ => None,
        }
    }

    /// How often each step's values are read on the way to `roots`, which count once each; 0 for a step not needed.
    pub(crate) fn uses(&self, roots: impl IntoIterator<Item = Node>) -> SmallVec<[u32; 32]> {
        let mut uses = SmallVec::from_elem(0, self.steps.len());
        roots.into_iter().for_each(|root| uses[root.index()] += 1);
        for (index, step) in self.steps.iter().enumerate().rev() {
            if uses[index] > 0 {
                step.operands().iter().for_each(|operand| uses[operand.index()] += 1);
            }
        }
        uses
    }

    /// Casts to logical or to a higher type. A logical already is an integer.
    pub(crate) fn coerce(&mut self, node: Node, ty: Type) -> Result<Node, Error> {
        match (self.ty(node), self.constant(node)) {
            (from, _) if from == ty => Ok(node),
            (_, Some(value)) => Ok(self.scalar(value.coerce(ty))),
            (Type::Logical, _) if ty == Type::Integer => Ok(node),
            _ => self.unary(Unary::cast(ty), node),
        }
    }

    fn read(&mut self, ty: Type, data: Data<'a>, available: usize, view: View) -> Node {
        assert!(view.offset <= available && view.len <= available - view.offset, "the view leaves its buffer");
        assert!(view.each > 0 && (view.len > 0 || self.len == 0), "an empty view cannot be recycled");
        let same = |step: &Step| match step.source {
            Source::Input(other, seen) => step.ty == ty && other.address() == data.address() && seen == view,
            _ => false,
        };
        match self.steps.iter().position(same) {
            Some(index) => Node(index as u32),
            None => self.push(ty, Source::Input(data, view)),
        }
    }

    fn apply(&mut self, op: Op, operands: [Node; 3]) -> Result<Node, Error> {
        let signature = op.signature().ok_or(Error::UNDEFINED)?;
        Ok(self.push(signature.result, Source::Apply(op, operands)))
    }

    #[inline]
    fn push(&mut self, ty: Type, source: Source<'a>) -> Node {
        self.steps.push(Step { ty, source });
        Node(self.steps.len() as u32 - 1)
    }

    fn write_operand(&self, f: &mut fmt::Formatter, node: Node) -> fmt::Result {
        match self.constant(node) {
            Some(value) => write!(f, "{value}"),
            None => write!(f, "{node}"),
        }
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "v{}", self.0)
    }
}

/// One line, such as `v0 = double[0..1000]; v2 = Multiply(v0, 2.5)`.
impl fmt::Display for Plan<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let steps = (0..).zip(&self.steps).filter(|(_, step)| !matches!(step.source, Source::Scalar(_)));
        for (count, (index, step)) in steps.enumerate() {
            write!(f, "{}{} = ", if count == 0 { "" } else { "; " }, Node(index))?;
            match step.source {
                Source::Input(_, View { offset, len, each }) => {
                    write!(f, "{}[{offset}..{}]", step.ty, offset + len)?;
                    if each > 1 {
                        write!(f, " each {each}")?;
                    }
                }
                Source::Apply(op, _) => {
                    write!(f, "{op}")?;
                    for (place, &operand) in step.operands().iter().enumerate() {
                        f.write_str(if place == 0 { "(" } else { ", " })?;
                        self.write_operand(f, operand)?;
                    }
                    f.write_str(")")?;
                }
                Source::Target | Source::Scalar(_) => write!(f, "{} target", step.ty)?,
            }
        }
        Ok(())
    }
}
