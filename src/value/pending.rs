//! A vector operation that has been checked but not run, so that the next one can fuse with it.
//!
//! Invariant: each element-wise operand that is pending has this operation's length.

use std::cell::OnceCell;
use std::rc::Rc;

use smallvec::SmallVec;
use vecr_kernel::{Binary, Chain, Unary};

use super::{Attributes, Call, Type, Value};

#[derive(Clone, Copy)]
pub enum Step {
    Unary(Unary),
    Binary(Binary),
    /// Several operators on doubles, each feeding the next.
    Chain(Chain),
    /// `ifelse` of a test and two branches.
    Select,
    /// A run of a vector's elements, from this offset.
    Window(usize),
    /// Each of a vector's elements this many times, recycled.
    Repeat(usize),
    /// A vector's elements where a mask holds. Its length is that of the vector until it has run.
    Filter,
}

pub struct Pending {
    pub step: Step,
    /// Holding them keeps them from being changed in place.
    pub operands: SmallVec<[Value; 3]>,
    pub result_type: Type,
    pub len: usize,
    /// Never a class.
    pub attributes: Attributes,
    /// What a warning would blame.
    pub call: Rc<Call>,
    /// How many steps it has, with those of its operands.
    pub size: usize,
    pub may_warn: bool,
    /// Set if it had to run before its parent could fuse with it.
    pub result: OnceCell<Value>,
}
