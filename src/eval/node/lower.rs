//! Chooses a node for each expression.

use std::rc::Rc;
use std::sync::Arc;

use super::call::GeneralCall;
use super::guard::Guard;
use super::variable::{DotsElement, Variable, is_missing};
use super::{AnyInput, Constant, Node, boxed};
use crate::eval::lookup::{DOTS, dots_position};
use crate::eval::profile::{Marked, Presence};
use crate::eval::{Eval, Machine, Profiler};
use crate::value::{Call, Env, Error, Kind, Location, Realm, Result, Value, bail, with_stack};

/// What becomes of an expression's value.
#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    Value,
    /// It is the function's result, so `return(x)` is just `x`.
    Result,
    /// It is an argument of a builtin, so earlier operands may be pending while it is evaluated.
    Argument,
    /// The same, and it may be missing.
    Optional,
    /// It is an operand of a vector operation, so it may be pending itself.
    Operand,
    /// The same, and it may be missing.
    Subscript,
    /// An `Operand` of arithmetic, so even a short chain of arithmetic may be left for the parent to extend.
    Term,
}

impl Use {
    /// Runs a pending result, unless the parent can fuse with it.
    #[inline(always)]
    pub fn deliver(self, m: &mut Machine, result: Value) -> Eval {
        if self.takes_pending() { Ok(result) } else { m.resolve(result) }
    }

    #[inline(always)]
    pub fn takes_pending(self) -> bool {
        matches!(self, Use::Operand | Use::Subscript | Use::Term)
    }

    /// The use of a branch whose value becomes this one.
    pub fn of_branch(self) -> Use {
        if self == Use::Result { self } else { Use::Value }
    }

    fn may_follow_pending(self) -> bool {
        !matches!(self, Use::Value | Use::Result)
    }
}

pub struct Lowering<'a> {
    pub(super) realm: &'a Realm,
    pub(super) has_shortcuts: bool,
    depth: usize,
    pub(super) profiler: Option<&'a Arc<Profiler>>,
    /// The line of the nearest marked code around this.
    line: Option<Arc<Presence>>,
}

/// The stack is checked once in this many levels of nesting.
const LEVELS_PER_CHECK: usize = 16;

impl Lowering<'_> {
    pub fn new(m: &Machine) -> Lowering<'_> {
        let profiler = m.observers.profiler.as_ref();
        Lowering { realm: &m.realm, has_shortcuts: m.has_shortcuts(), depth: 0, profiler, line: None }
    }

    pub fn node(&mut self, expression: &Value, location: Option<Location>, usage: Use) -> Box<dyn Node> {
        self.input(expression, location, usage).into_node()
    }

    pub(super) fn argument(&mut self, call: &Call, index: usize, usage: Use) -> Box<dyn Node> {
        self.argument_input(call, index, usage).into_node()
    }

    pub(super) fn argument_input(&mut self, call: &Call, index: usize, usage: Use) -> AnyInput {
        self.input(&call.arguments[index].value, call.argument_location(index), usage)
    }

    fn input(&mut self, expression: &Value, location: Option<Location>, usage: Use) -> AnyInput {
        let may_be_missing = matches!(usage, Use::Optional | Use::Subscript);
        match expression.kind() {
            Kind::Symbol(name) => match dots_position(name) {
                Some(position) => AnyInput::Node(boxed(DotsElement { position, may_be_missing, location })),
                None => AnyInput::Variable(Variable::new(name, location, may_be_missing)),
            },
            Kind::Call(call) => {
                self.depth += 1;
                let node = with_stack(|| self.marked(call.location(), |lowering| lowering.call(call, usage)));
                self.depth -= 1;
                AnyInput::Node(if self.depth % LEVELS_PER_CHECK == LEVELS_PER_CHECK - 1 {
                    boxed(Deep(node))
                } else {
                    node
                })
            }
            Kind::Promise(_) => AnyInput::Node(boxed(Embedded(expression.clone()))),
            _ => AnyInput::Constant(Constant(expression.clone())),
        }
    }

    /// What `lower` gives, marked for the profiler if there is one and `location` is on a new line.
    pub(super) fn marked(
        &mut self,
        location: Option<&Location>,
        lower: impl FnOnce(&mut Self) -> Box<dyn Node>,
    ) -> Box<dyn Node> {
        let found = self.profiler.and_then(|profiler| Some((profiler.clone(), profiler.line_of(location?)?)));
        let is_new = |line| self.line.as_ref().is_none_or(|outer| !Arc::ptr_eq(outer, line));
        let Some((profiler, line)) = found.as_ref().filter(|(_, line)| is_new(line)).cloned() else {
            return lower(self);
        };
        let outer = self.line.replace(line.clone());
        let node = lower(self);
        self.line = outer;
        boxed(Marked { node, line, profiler })
    }

    /// A guard for `call`, if it names a builtin.
    pub(super) fn guard(&self, call: &Rc<Call>) -> Option<Guard> {
        let (name, is_checked) = match call.function.as_call().map(|inner| (inner, &inner.arguments[..])) {
            Some((inner, [package, name])) if inner.is_call_to("::") => (
                name.value.as_name().filter(|_| package.value.as_name().is_some_and(|package| package == "base"))?,
                false,
            ),
            _ => (call.name()?, true),
        };
        Guard::new(self.realm, name, call, is_checked)
    }

    /// A guard for `expression`, if it calls one of `names` with no argument that is empty or `...`.
    pub fn plain_form(&self, expression: &Value, names: &[&str]) -> Option<Guard> {
        let call = expression.as_call().filter(|call| names.iter().any(|name| call.is_call_to(name)))?;
        let is_plain = call.parts().all(|part| !part.is_missing() && part.as_symbol() != Some(&DOTS));
        is_plain.then(|| self.guard(call))?
    }

    fn call(&mut self, call: &Rc<Call>, usage: Use) -> Box<dyn Node> {
        let has_dots = call.arguments.iter().any(|argument| argument.value.as_symbol() == Some(&DOTS));
        let reads_dots_as_name = |guard: &Guard| matches!(guard.builtin.name, "$" | "missing" | "quote" | "substitute");
        let special = self.guard(call).filter(|guard| !has_dots || reads_dots_as_name(guard)).and_then(|guard| {
            let operation = self.operation(guard, usage);
            let form = operation.or_else(|guard| {
                let form = self.form(guard, usage)?;
                Ok(if usage.may_follow_pending() { boxed(Barrier(form)) } else { form })
            });
            form.or_else(|guard| self.builtin_call(guard, usage)).ok()
        });
        special.unwrap_or_else(|| boxed(GeneralCall::new(self, call)))
    }

    /// The nodes that have no effects of their own, and so can stand among pending operations.
    fn operation(&mut self, guard: Guard, usage: Use) -> Lowered {
        let arguments = &guard.call.arguments;
        if arguments.iter().any(|argument| argument.name.is_some())
            || arguments.first().is_none_or(|first| first.value.is_missing())
        {
            return Err(guard);
        }
        match (guard.builtin.name, arguments.len()) {
            ("(", 1) => Ok(self.parentheses(guard, usage)),
            ("[" | "[[", 2 | 3) => Ok(self.subscript(guard, usage)),
            ("$", 2) => self.field(guard),
            ("missing", 1) => is_missing(guard),
            (_, 1) => self.unary_operator(guard, usage),
            (_, 2) if !arguments[1].value.is_missing() => self.binary_operator(guard, usage),
            _ => Err(guard),
        }
    }

    /// The nodes for control flow and assignment.
    fn form(&mut self, guard: Guard, usage: Use) -> Lowered {
        let has_gap = guard.call.arguments.iter().any(|argument| argument.value.is_missing());
        match (guard.builtin.name, guard.call.arguments.len()) {
            ("switch", 1..) if is_selector(&guard.call.arguments[0]) => Ok(self.switch(guard, usage)),
            _ if has_gap => Err(guard),
            ("{", _) => Ok(boxed(self.block(guard, usage))),
            ("if", 2 | 3) => Ok(self.branch(guard, usage)),
            ("&&" | "||", 2) => Ok(self.short_circuit(guard)),
            ("return", 0 | 1) => Ok(self.return_form(guard, usage)),
            ("function", 2 | 3) => self.function(guard),
            ("for", 3) => self.for_loop(guard),
            ("while", 2) | ("repeat", 1) => Ok(self.while_loop(guard)),
            ("break" | "next", 0) => Ok(self.loop_exit(guard)),
            ("<-" | "=" | "<<-", 2) => Ok(self.assignment(guard)),
            _ => Err(guard),
        }
    }

    /// Lowers a control form that is known to be the library's.
    pub(super) fn form_as_function(&mut self, call: &Rc<Call>) -> Result<Box<dyn Node>> {
        let name = call.name().map_or("", |name| name);
        let guard = Guard::new(self.realm, name, call, false);
        match guard.map(|guard| self.form(guard, Use::Value)) {
            Some(Ok(node)) => Ok(node),
            _ if name == "return" => bail!("multi-argument returns are not permitted"),
            _ => bail!("invalid arguments to '{name}'"),
        }
    }
}

/// Whether the first argument of `switch` can be its `EXPR`.
fn is_selector(argument: &crate::value::Argument) -> bool {
    !argument.value.is_missing() && argument.name.as_ref().is_none_or(|name| "EXPR".starts_with(name.as_str()))
}

/// A node, or the guard back if the call does not have the shape that the node needs.
pub(super) type Lowered = std::result::Result<Box<dyn Node>, Guard>;

impl AnyInput {
    pub(super) fn into_node(self) -> Box<dyn Node> {
        match self {
            AnyInput::Node(node) => node,
            AnyInput::Constant(constant) => boxed(constant),
            AnyInput::Variable(variable) => boxed(variable),
        }
    }
}

/// Makes sure of the stack in deeply nested code.
struct Deep(Box<dyn Node>);

impl Node for Deep {
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        m.eval_deeper(&*self.0, env)
    }
}

impl Drop for Deep {
    fn drop(&mut self) {
        with_stack(|| self.0 = boxed(Constant(Value::NULL)));
    }
}

/// Lets pending operations give their warnings before code with effects runs.
struct Barrier(Box<dyn Node>);

impl Node for Barrier {
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        m.settle()?;
        self.0.eval(m, env)
    }
}

/// A promise that was put into a call as one of its arguments.
struct Embedded(Value);

impl Node for Embedded {
    fn eval(&self, m: &mut Machine, _: &Env) -> Eval {
        m.visible = true;
        m.force(self.0.clone())
    }
}

/// Code that parses but cannot run, which is an error only if it is reached.
pub(super) struct Invalid(pub Guard, pub &'static str);

impl Node for Invalid {
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        super::guard::check!(self.0, m, env);
        Err(self.0.raise(m, Error::new(self.1)))
    }
}
