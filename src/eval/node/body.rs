//! Sequences of statements. Functions, loops and branches hold theirs inline, which saves two calls in three.

use super::assign::Assign;
use super::guard::Guard;
use super::lower::Use;
use super::{AnyInput, Constant, Lowering, Node};
use crate::eval::{Eval, Flow, Machine};
use crate::value::{Call, Env, Location, Value};

enum Statement {
    Assign(Assign),
    Other(Box<dyn Node>),
}

impl Statement {
    #[inline(always)]
    fn run(&self, m: &mut Machine, env: &Env) -> Flow<()> {
        match self {
            Statement::Assign(assign) => assign.run(m, env),
            Statement::Other(node) => node.run(m, env),
        }
    }

    #[inline(always)]
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        match self {
            Statement::Assign(assign) => assign.eval(m, env),
            Statement::Other(node) => node.eval(m, env),
        }
    }
}

/// The statements in braces, or one without.
pub struct Body {
    braces: Option<Guard>,
    /// Never empty.
    statements: Box<[Statement]>,
}

impl Body {
    #[inline(always)]
    fn redefined_braces(&self, m: &Machine, env: &Env) -> Option<&Guard> {
        match &self.braces {
            Some(guard) if !guard.holds(m, env) => Some(guard),
            _ => None,
        }
    }
}

impl Node for Body {
    #[inline(always)]
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        #[inline(never)]
        fn run_all(statements: &[Statement], m: &mut Machine, env: &Env) -> Flow<()> {
            for statement in statements {
                statement.run(m, env)?;
            }
            Ok(())
        }
        match (self.redefined_braces(m, env), &self.statements[..]) {
            (Some(guard), _) => guard.call_instead(m, env),
            (None, [earlier @ .., last]) => {
                if !earlier.is_empty() {
                    run_all(earlier, m, env)?;
                }
                last.eval(m, env)
            }
            (None, []) => Ok(Value::NULL),
        }
    }

    #[inline(always)]
    fn run(&self, m: &mut Machine, env: &Env) -> Flow<()> {
        if let Some(guard) = self.redefined_braces(m, env) {
            return guard.call_instead(m, env).map(drop);
        }
        for statement in &self.statements {
            statement.run(m, env)?;
        }
        Ok(())
    }
}

impl Lowering<'_> {
    pub fn body(&mut self, expression: &Value, location: Option<Location>, usage: Use) -> Body {
        match self.plain_form(expression, &["{"]) {
            Some(braces) => self.block(braces, usage),
            None => Body { braces: None, statements: [self.statement(expression, location, usage)].into() },
        }
    }

    pub(super) fn argument_body(&mut self, call: &Call, index: usize, usage: Use) -> Body {
        self.body(&call.arguments[index].value, call.argument_location(index), usage)
    }

    pub(super) fn block(&mut self, braces: Guard, usage: Use) -> Body {
        let (call, count) = (&braces.call, braces.call.arguments.len());
        let statement = |index: usize| {
            let usage = if index + 1 == count { usage.of_branch() } else { Use::Value };
            self.statement(&call.arguments[index].value, call.argument_location(index), usage)
        };
        let mut statements: Vec<Statement> = (0..count).map(statement).collect();
        if count == 0 {
            statements.push(Statement::Other(AnyInput::Constant(Constant(Value::NULL)).into_node()));
        }
        Body { statements: statements.into(), braces: Some(braces) }
    }

    fn statement(&mut self, expression: &Value, location: Option<Location>, usage: Use) -> Statement {
        // The profiler can only mark a node.
        let assignment = self.plain_form(expression, &["<-", "="]).filter(|_| self.profiler.is_none());
        match assignment.map(|guard| self.local_assignment(guard)) {
            Some(Ok(assign)) => Statement::Assign(assign),
            _ => Statement::Other(self.node(expression, location, usage)),
        }
    }
}
