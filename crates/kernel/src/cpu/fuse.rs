//! Decides how each step is computed: by its own kernel, by a special one, or as a link of a chain.
//!
//! A step can be absorbed into the one that reads it if nothing else does, and it cannot flag.

use smallvec::SmallVec;

use super::chain::{Link, Links, MAX_LINKS};
use super::isa::Supported;
use super::kernel::{self, Body, Constant, Kernel, of_body};
use super::special::{Choose, Congruent, DivideBy, ModuloBy, congruence, reciprocal};
use crate::op::{Op, remainder};
use crate::plan::Source;
use crate::{Binary, Carried, Error, Node, Plan, Scalar, Type};

#[derive(Clone, Copy)]
pub enum Method {
    Kernel(Kernel),
    /// Starts from the first operand, and has an operation for each of the others.
    Chain(Links),
}

#[derive(Clone, Copy)]
pub enum Operand {
    Step(Node),
    /// What a special kernel needs, by its index among the constants.
    Prepared(u32),
    Unused,
}

/// How the steps in use are computed. Both lists are last first, to be popped.
#[derive(Default)]
pub struct Choices {
    /// Each with the number of its operands.
    pub methods: SmallVec<[(Method, usize); 8]>,
    pub operands: SmallVec<[Operand; 32]>,
}

pub struct Chooser<'c> {
    pub level: Supported,
    pub plan: &'c Plan<'c>,
    /// Kept equal to the times that each step is a root or an [`Operand`]: 0 for one absorbed.
    pub uses: &'c mut [u32],
    pub constants: &'c mut SmallVec<[Constant; 8]>,
    pub choices: &'c mut Choices,
}

impl Chooser<'_> {
    pub fn choose(mut self) -> Result<(), Error> {
        for (index, step) in self.plan.steps.iter().enumerate().rev() {
            if let (Source::Apply(op, nodes), 1..) = (step.source, self.uses[index]) {
                let before = self.choices.operands.len();
                let method = match self.chain(op, nodes).or_else(|| self.special(op, nodes).map(Method::Kernel)) {
                    Some(method) => method,
                    None => {
                        self.read(step.operands());
                        Method::Kernel(kernel::of_op(self.level, op).ok_or(Error::UNDEFINED)?.0)
                    }
                };
                self.choices.methods.push((method, self.choices.operands.len() - before));
            }
        }
        Ok(())
    }

    fn read(&mut self, nodes: &[Node]) {
        nodes.iter().rev().for_each(|&node| self.choices.operands.push(Operand::Step(node)));
    }

    /// The operation of a step that has one reader.
    fn absorbable(&self, node: Node) -> Option<(Op, [Node; 3])> {
        match self.plan.steps[node.index()].source {
            Source::Apply(op, nodes) if self.uses[node.index()] == 1 => Some((op, nodes)),
            _ => None,
        }
    }

    fn number(&self, node: Node) -> Option<f64> {
        if let Scalar::Double(number) = self.plan.constant(node)? { Some(number) } else { None }
    }

    /// The next link back along a chain, if `node` can be one.
    fn linkable(&self, node: Node) -> Option<(Op, [Node; 3])> {
        self.absorbable(node).filter(|&(op, nodes)| self.can_link(op, nodes))
    }

    fn can_link(&self, op: Op, [left, right, _]: [Node; 3]) -> bool {
        match (self.number(left), self.number(right)) {
            (Some(_), Some(_)) => false,
            (Some(number), None) => Link::of(op, Carried::Right, Some(number)).is_some(),
            (None, number) => Link::of(op, Carried::Left, number).is_some(),
        }
    }

    fn chain(&mut self, mut op: Op, mut nodes: [Node; 3]) -> Option<Method> {
        if !self.can_link(op, nodes) {
            return None;
        }
        let (mut links, mut count) = ([Link::Square; MAX_LINKS], 0);
        loop {
            let [left, right, _] = nodes;
            let from_right =
                self.number(left).is_some() || (self.linkable(left).is_none() && self.linkable(right).is_some());
            let (carried, side, other) =
                if from_right { (right, Carried::Right, left) } else { (left, Carried::Left, right) };
            let square = left == right && op == Op::Binary(Binary::Multiply, Type::Double);
            links[count] = if square { Link::Square } else { Link::of(op, side, self.number(other))? };
            count += 1;
            self.uses[carried.index()] -= u32::from(square);
            self.choices.operands.push(if square || op.arity() == 1 { Operand::Unused } else { Operand::Step(other) });
            match self.linkable(carried) {
                Some(earlier) if count < MAX_LINKS => {
                    self.uses[carried.index()] = 0;
                    (op, nodes) = earlier;
                }
                _ => {
                    self.read(&[carried]);
                    return Some(Method::Chain(Links::new(links[..count].iter().rev().copied())));
                }
            }
        }
    }

    fn special(&mut self, op: Op, [x, y, z]: [Node; 3]) -> Option<Kernel> {
        use Binary::{Equal, FloorDivide, Modulo, NotEqual};
        let Op::Binary(name, _) = op else {
            return if op == Op::Select(Type::Double) { self.choice(x, y, z) } else { None };
        };
        Some(match (name, self.plan.constant(y)?) {
            (Modulo, Scalar::Double(divisor)) if divisor > 0.0 && remainder::has_reciprocal(divisor) => {
                self.prepared::<ModuloBy>(x, y, [divisor, divisor.recip()])
            }
            (Modulo, Scalar::Integer(divisor @ 2..)) => {
                self.prepared::<DivideBy<true>>(x, y, reciprocal(divisor as u32))
            }
            (FloorDivide, Scalar::Integer(divisor @ 2..)) => {
                self.prepared::<DivideBy<false>>(x, y, reciprocal(divisor as u32))
            }
            (Equal | NotEqual, Scalar::Integer(remainder @ 0..)) => {
                let (Op::Binary(Modulo, _), [dividend, by, _]) = self.absorbable(x)? else { return None };
                let Scalar::Integer(divisor) = self.plan.constant(by)? else { return None };
                let test = (remainder < divisor).then(|| congruence(divisor, remainder))?;
                self.uses[x.index()] = 0;
                self.uses[by.index()] -= 1;
                match (name, divisor % 2) {
                    (Equal, 0) => self.prepared::<Congruent<true, true>>(dividend, y, test),
                    (Equal, _) => self.prepared::<Congruent<true, false>>(dividend, y, test),
                    (_, 0) => self.prepared::<Congruent<false, true>>(dividend, y, test),
                    _ => self.prepared::<Congruent<false, false>>(dividend, y, test),
                }
            }
            _ => return None,
        })
    }

    /// A kernel of `x` that takes `prepared` in place of the `scalar` it was worked out from.
    fn prepared<B: Body>(&mut self, x: Node, scalar: Node, prepared: B::Prepared) -> Kernel {
        self.uses[scalar.index()] -= 1;
        self.choices.operands.push(Operand::Prepared(self.constants.len() as u32));
        self.constants.push(Constant::prepared(prepared));
        self.read(&[x]);
        of_body::<B>(self.level)
    }

    fn choice(&mut self, test: Node, yes: Node, no: Node) -> Option<Kernel> {
        use Binary::{Equal, Greater, GreaterEqual, Less, LessEqual, NotEqual};
        let (Op::Binary(comparison, Type::Double), [a, b, _]) = self.absorbable(test)? else { return None };
        let kernel = match comparison {
            Less | Greater => of_body::<Choose<{ Less as u8 }>>(self.level),
            LessEqual | GreaterEqual => of_body::<Choose<{ LessEqual as u8 }>>(self.level),
            Equal | NotEqual => of_body::<Choose<{ Equal as u8 }>>(self.level),
            _ => return None,
        };
        self.uses[test.index()] = 0;
        self.read(&match comparison {
            Greater | GreaterEqual => [b, a, yes, no],
            NotEqual => [a, b, no, yes],
            _ => [a, b, yes, no],
        });
        Some(kernel)
    }
}
