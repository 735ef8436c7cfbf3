//! Code lowered into a tree of trait objects.
//!
//! Invariant: a node does not depend on the environment that it runs in. It finds variables by name and
//! only caches their slots, and each fast path first checks that its operator has not been redefined.

mod assign;
mod body;
mod builtin;
mod call;
mod control;
mod exposure;
mod guard;
mod in_place;
mod loops;
mod lower;
mod operator;
mod position;
mod replace;
mod subscript;
mod survey;
mod variable;

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub use self::body::Body;
pub use self::exposure::unexposed;
pub use self::guard::Guard;
pub use self::lower::{Lowering, Use};
pub use self::survey::survey;
pub use self::variable::Name;
use super::{Context, Eval, Flow, Machine};
use crate::value::{Argument, Call, Env, Kind, Locals, Result, Thunk, Value};

pub trait Node {
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval;

    /// The value, if it can be had with no effect, no error and no call.
    fn glimpse(&self, _: &Machine, _: &Env) -> Option<Value> {
        None
    }

    /// Evaluates for the effect alone.
    #[inline]
    fn run(&self, m: &mut Machine, env: &Env) -> Flow<()> {
        self.eval(m, env).map(drop)
    }
}

/// An operand that its parent is compiled for, so that reading a variable or a constant takes no call.
trait Input: 'static {
    /// The value where it lies, if reading it takes no work.
    fn peek<'a>(&'a self, locals: &'a Locals) -> Option<&'a Value>;

    fn get(&self, m: &mut Machine, env: &Env) -> Eval;

    /// The same, for where a vector is likelier than a number.
    #[inline(always)]
    fn get_vector(&self, m: &mut Machine, env: &Env) -> Eval {
        self.get(m, env)
    }
}

impl Input for Box<dyn Node> {
    #[inline(always)]
    fn peek<'a>(&'a self, _: &'a Locals) -> Option<&'a Value> {
        None
    }

    #[inline(always)]
    fn get(&self, m: &mut Machine, env: &Env) -> Eval {
        self.eval(m, env)
    }
}

struct Constant(Value);

impl Input for Constant {
    #[inline(always)]
    fn peek<'a>(&'a self, _: &'a Locals) -> Option<&'a Value> {
        Some(&self.0)
    }

    #[inline(always)]
    fn get(&self, _: &mut Machine, _: &Env) -> Eval {
        Ok(self.0.clone())
    }
}

impl Node for Constant {
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        m.visible = true;
        self.get(m, env)
    }
}

enum AnyInput {
    Constant(Constant),
    Variable(variable::Variable),
    Node(Box<dyn Node>),
}

/// Evaluates `$body` with `$name` bound to the input as its own type.
macro_rules! specialise {
    ($input:expr, $name:ident => $body:expr) => {
        match $input {
            $crate::eval::node::AnyInput::Constant($name) => $body,
            $crate::eval::node::AnyInput::Variable($name) => $body,
            $crate::eval::node::AnyInput::Node($name) => $body,
        }
    };
}
use specialise;

/// For nodes with so many operands that a copy for each combination would not pay.
impl Input for AnyInput {
    #[inline(always)]
    fn peek<'a>(&'a self, locals: &'a Locals) -> Option<&'a Value> {
        specialise!(self, input => input.peek(locals))
    }

    #[inline(always)]
    fn get(&self, m: &mut Machine, env: &Env) -> Eval {
        specialise!(self, input => input.get(m, env))
    }
}

fn boxed(node: impl Node + 'static) -> Box<dyn Node> {
    Box::new(node)
}

/// A thunk's expression, lowered when it is first forced.
#[derive(Default)]
pub struct ThunkCode {
    value: OnceCell<Box<dyn Node>>,
    operand: OnceCell<Box<dyn Node>>,
}

impl ThunkCode {
    #[inline(always)]
    pub fn value<'a>(thunk: &'a Thunk, m: &Machine) -> &'a dyn Node {
        let lower = || Lowering::new(m).node(&thunk.expression, thunk.location.clone(), Use::Value);
        &**thunk.lowered.get_or_init(ThunkCode::default).value.get_or_init(lower)
    }

    /// The form whose result may be pending.
    pub fn operand<'a>(thunk: &'a Thunk, m: &Machine) -> &'a dyn Node {
        let lower = || Lowering::new(m).node(&thunk.expression, thunk.location.clone(), Use::Operand);
        &**thunk.lowered.get_or_init(ThunkCode::default).operand.get_or_init(lower)
    }
}

/// The calls that `eval` was given lately, since a loop often evaluates the same one. Holding each call keeps
/// it from being changed in place or its address from being reused.
#[derive(Default)]
pub struct LoweredCalls(FxHashMap<*const Call, (Rc<Call>, Rc<dyn Node>)>);

impl LoweredCalls {
    const CAPACITY: usize = 64;

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl Machine {
    pub fn eval(&mut self, expression: &Value, env: &Env) -> Eval {
        let node = self.lower_once(expression);
        self.eval_deeper(&*node, env)
    }

    /// Evaluates a call that was built to run once, for which lowering would not pay.
    pub fn eval_call_once(&mut self, call: &Rc<Call>, env: &Env) -> Eval {
        let node = call::GeneralCall::new(&mut Lowering::new(self), call);
        self.eval_deeper(&node, env)
    }

    pub(super) fn lower_once(&mut self, expression: &Value) -> Rc<dyn Node> {
        let lower = |m: &Machine| Rc::from(Lowering::new(m).node(expression, None, Use::Value));
        let Some(call) = expression.as_call().filter(|call| Rc::strong_count(call) > 1) else { return lower(self) };
        if let Some((_, node)) = self.lowered.0.get(&Rc::as_ptr(call)) {
            return node.clone();
        }
        if self.lowered.0.len() == LoweredCalls::CAPACITY {
            self.lowered.clear();
        }
        let node = lower(self);
        self.lowered.0.insert(Rc::as_ptr(call), (call.clone(), node.clone()));
        node
    }
}

/// Code that may run many times: a top-level statement, or one that a host has prepared.
pub struct Statement(Box<dyn Node>);

impl Statement {
    pub fn new(m: &Machine, expression: &Value, location: crate::value::Location) -> Statement {
        Statement(Lowering::new(m).node(expression, Some(location), Use::Value))
    }

    pub fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        let value = m.eval_deeper(&*self.0, env)?;
        m.settle().map(|()| value)
    }
}

impl Context<'_> {
    /// Runs the control form `name` when it is called as a function, as in ``sapply(x, `if`, 1, 2)``.
    pub fn eval_form(&mut self, name: &str, arguments: &[Argument]) -> Result<Value> {
        let as_code = |argument: &Argument| {
            let code = match argument.value.kind() {
                Kind::Promise(promise) if promise.env().as_ref() == Some(self.env) => promise.thunk.expression.clone(),
                Kind::Symbol(_) | Kind::Call(_) => Value::forced(argument.value.clone(), argument.value.clone()),
                _ => argument.value.clone(),
            };
            Argument::new(argument.name.as_ref(), code)
        };
        let call = Rc::new(self.call.rewritten(Value::symbol(name), arguments.iter().map(as_code).collect()));
        let (node, env) = (Lowering::new(self).form_as_function(&call)?, self.env);
        Ok(node.eval(self, env)?)
    }
}
