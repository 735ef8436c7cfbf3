//! A call to a builtin whose arguments were matched once, when the call was lowered.

use super::call::Written;
use super::guard::{Guard, check};
use super::lower::Use;
use super::{AnyInput, Input, Lowering, Node, boxed};
use crate::eval::call::native::{Quick, Routing};
use crate::eval::{Eval, Flow, Machine, Matched, Native, Passing};
use crate::value::{Env, Kind, Logical, Value};

/// What follows the evaluation of the arguments.
struct Site {
    guard: Guard,
    native: &'static Native,
    routing: Routing,
    dispatch_position: Option<usize>,
    dispatches_on_both: bool,
    /// Whether the builtin can take pending operands, and so need not have earlier ones run first.
    fuses: bool,
    usage: Use,
}

impl Site {
    /// If `values` end with an argument that has a method, calls that method.
    #[inline(always)]
    fn dispatch(&self, m: &mut Machine, env: &Env, values: &[Value], position: usize) -> Option<Eval> {
        let object = &values[position];
        if object.is_object() || (!self.native.primitive && m.realm.may_dispatch_implicitly(self.guard.entry, object)) {
            self.find_and_call_method(m, env, values, position)
        } else {
            None
        }
    }

    #[inline(never)]
    fn find_and_call_method(&self, m: &mut Machine, env: &Env, values: &[Value], position: usize) -> Option<Eval> {
        let method = m.method_for(self.native, &values[position], env).transpose()?;
        Some(method.and_then(|method| {
            let arguments = self.guard.with_values(m, env, values.iter().cloned())?;
            m.apply_chosen(method, arguments, &self.guard.call, env)
        }))
    }

    #[inline]
    fn finish(&self, m: &mut Machine, env: &Env, values: &mut [Value]) -> Eval {
        if !self.fuses {
            m.settle()?;
        }
        let result =
            m.run_native(self.native, &mut Matched { values, routing: &self.routing }, &self.guard.call, env)?;
        self.usage.deliver(m, result)
    }
}

enum Supplied {
    Evaluated(AnyInput),
    Lazy(Written),
}

struct BuiltinCall {
    site: Site,
    /// Each with its place in the call, in the order of evaluation.
    arguments: Box<[(usize, Supplied)]>,
}

impl Node for BuiltinCall {
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        check!(self.site.guard, m, env);
        match self.arguments.len() {
            ..=2 => self.with_room(m, env, &mut [const { Value::NULL }; 2]),
            3..=5 => self.with_room(m, env, &mut [const { Value::NULL }; 5]),
            count => self.with_room(m, env, &mut vec![Value::NULL; count]),
        }
    }
}

impl BuiltinCall {
    #[inline(never)]
    fn with_room(&self, m: &mut Machine, env: &Env, values: &mut [Value]) -> Eval {
        for &(position, ref argument) in &self.arguments {
            values[position] = match argument {
                Supplied::Evaluated(input) => input.get(m, env)?,
                Supplied::Lazy(written) => written.promise(env),
            };
            // A method gets the later arguments unevaluated.
            if (Some(position) == self.site.dispatch_position || self.site.dispatches_on_both)
                && let Some(result) = self.site.dispatch(m, env, &values[..=position], position)
            {
                return result;
            }
        }
        self.site.finish(m, env, values)
    }
}

/// `ifelse(test, yes, no)`, which loops use on single numbers as if it were `if`.
struct IfElse {
    site: Site,
    test: AnyInput,
    branches: [Written; 2],
}

impl Node for IfElse {
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        check!(self.site.guard, m, env);
        let test = self.test.get(m, env)?;
        let mut values = if let Kind::Logical(word) = test.kind()
            && let Some(truth) = Logical(word.int()).get()
        {
            let chosen = self.branches[usize::from(!truth)].eval(m, env)?;
            m.visible = true;
            if chosen.copy_inline().is_some() || matches!(chosen.kind(), Kind::String(_)) {
                return Ok(chosen);
            }
            [test, chosen.clone(), chosen]
        } else {
            [test, self.branches[0].promise(env), self.branches[1].promise(env)]
        };
        self.site.finish(m, env, &mut values)
    }
}

/// A call with few arguments, none named, to a builtin that has a shortcut.
struct QuickCall<const N: usize> {
    site: Site,
    quick: Quick,
    arguments: [AnyInput; N],
}

impl<const N: usize> QuickCall<N> {
    fn boxed(site: Site, quick: Quick, arguments: impl Iterator<Item = AnyInput>) -> Box<dyn Node> {
        let arguments = Vec::from_iter(arguments).try_into().ok().expect("the caller counted the arguments");
        boxed(QuickCall::<N> { site, quick, arguments })
    }

    #[inline(never)]
    fn in_full(&self, m: &mut Machine, env: &Env, mut values: [Value; N]) -> Eval {
        let by_method = self.site.dispatch_position.and_then(|position| self.site.dispatch(m, env, &values, position));
        by_method.unwrap_or_else(|| self.site.finish(m, env, &mut values))
    }
}

/// Evaluates `inputs` in order.
#[inline(always)]
fn evaluate<const N: usize>(inputs: &[AnyInput; N], m: &mut Machine, env: &Env) -> Flow<[Value; N]> {
    let mut values = [const { Value::NULL }; N];
    for (value, input) in values.iter_mut().zip(inputs) {
        // What is replaced is `NULL`, which owns nothing.
        std::mem::forget(std::mem::replace(value, input.get(m, env)?));
    }
    Ok(values)
}

impl<const N: usize> Node for QuickCall<N> {
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        check!(self.site.guard, m, env);
        let values = evaluate(&self.arguments, m, env)?;
        m.visible = true;
        match (self.quick)(&values) {
            Some(result) => {
                m.charge(&result);
                Ok(result)
            }
            None => self.in_full(m, env, values),
        }
    }
}

impl Lowering<'_> {
    /// Gives the guard back if the call must be matched each time it runs, or cannot be matched at all.
    pub(super) fn builtin_call(&mut self, guard: Guard, usage: Use) -> Result<Box<dyn Node>, Guard> {
        let (call, native) = (guard.call.clone(), guard.builtin.native());
        let Some(matching) = guard.builtin.matching(&call.arguments).ok().filter(|_| native.group != Some("Ops"))
        else {
            return Err(guard);
        };
        let dispatch_position = native.dispatch_position(&call.arguments);
        // Dispatch here keeps only the value, and a lazy parameter needs the expression too.
        if dispatch_position.is_some_and(|at| native.passing[matching.0[at]] == Passing::Lazy) {
            return Err(guard);
        }
        let mut supplied = |(index, &parameter): (usize, &usize)| match native.passing[parameter] {
            Passing::Lazy => Supplied::Lazy(Written::new(&call, index)),
            Passing::Fused => Supplied::Evaluated(self.argument_input(&call, index, Use::Operand)),
            _ if native.takes_missing(parameter) => {
                Supplied::Evaluated(self.argument_input(&call, index, Use::Optional))
            }
            _ => Supplied::Evaluated(self.argument_input(&call, index, Use::Argument)),
        };
        let mut arguments: Vec<Supplied> = matching.0.iter().enumerate().map(&mut supplied).collect();
        let fuses = native.passing.contains(&Passing::Fused);
        let site = Site {
            dispatches_on_both: native.dispatches_on_both(),
            routing: Routing::new(native, &matching, &call.arguments),
            guard,
            native,
            dispatch_position,
            fuses,
            usage,
        };

        let is_positional =
            call.arguments.iter().all(|argument| argument.name.is_none() && !argument.value.is_missing());
        if is_positional
            && site.guard.builtin.name == "ifelse"
            && arguments.len() == 3
            && let Supplied::Evaluated(test) = arguments.swap_remove(0)
        {
            return Ok(boxed(IfElse { site, test, branches: [1, 2].map(|index| Written::new(&call, index)) }));
        }
        let is_simple = is_positional && arguments.iter().all(|argument| matches!(argument, Supplied::Evaluated(_)));
        let Some(quick) =
            native.quick.filter(|_| is_simple && self.has_shortcuts && (1..=4).contains(&arguments.len()))
        else {
            let mut arguments: Box<[_]> = arguments.into_iter().enumerate().collect();
            // A method is handed the values up to the one that chose it, so those stay in front.
            let chosen_by =
                if site.dispatches_on_both { arguments.len() } else { dispatch_position.map_or(0, |at| at + 1) };
            arguments[chosen_by..].sort_by_key(|&(at, _)| native.evaluation_rank(matching.0[at]));
            return Ok(boxed(BuiltinCall { site, arguments }));
        };
        let count = arguments.len();
        let nodes = arguments
            .into_iter()
            .filter_map(|argument| if let Supplied::Evaluated(input) = argument { Some(input) } else { None });
        Ok(match count {
            1 => QuickCall::<1>::boxed(site, quick, nodes),
            2 => QuickCall::<2>::boxed(site, quick, nodes),
            3 => QuickCall::<3>::boxed(site, quick, nodes),
            _ => QuickCall::<4>::boxed(site, quick, nodes),
        })
    }
}
