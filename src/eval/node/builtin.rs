//! A call to a builtin whose arguments were matched once, when the call was lowered.

use smallvec::SmallVec;

use super::call::Written;
use super::guard::{Guard, check};
use super::lower::Use;
use super::subscript::evaluate;
use super::{AnyInput, Input, Lowering, Node, boxed};
use crate::eval::call::native::Quick;
use crate::eval::{Eval, Machine, Matched, Matching, Native, Passing};
use crate::value::{Argument, Env, Value};

/// What follows the evaluation of the arguments.
struct Site {
    guard: Guard,
    native: &'static Native,
    matching: Matching,
    dispatch_position: Option<usize>,
    /// Whether the builtin can take pending operands, and so need not have earlier ones run first.
    fuses: bool,
    usage: Use,
}

impl Site {
    /// If `values` end with an argument that has a method, calls that method.
    #[inline(always)]
    fn dispatch(&self, m: &mut Machine, env: &Env, values: &[Value], position: usize) -> Option<Eval> {
        let is_extended = !self.native.primitive && m.realm.may_be_extended(self.guard.entry);
        if values[position].is_object() || is_extended {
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
    fn finish(&self, m: &mut Machine, env: &Env, values: impl IntoIterator<Item = Value>) -> Eval {
        if !self.fuses {
            m.settle()?;
        }
        let mut matched = Matched::new(self.native);
        for ((value, written), &parameter) in values.into_iter().zip(&self.guard.call.arguments).zip(&self.matching.0) {
            matched.bind(self.native, parameter, Argument { name: written.name.clone(), value });
        }
        let result = m.run_native(self.native, &mut matched, &self.guard.call, env)?;
        self.usage.deliver(m, result)
    }
}

enum Supplied {
    Evaluated(AnyInput),
    Lazy(Written),
}

struct BuiltinCall {
    site: Site,
    arguments: Box<[Supplied]>,
}

impl Node for BuiltinCall {
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        check!(self.site.guard, m, env);
        let mut values = SmallVec::<[Value; 6]>::with_capacity(self.arguments.len());
        for (position, argument) in self.arguments.iter().enumerate() {
            values.push(match argument {
                Supplied::Evaluated(input) => input.get(m, env)?,
                Supplied::Lazy(written) => written.promise(env),
            });
            // A method gets the later arguments unevaluated.
            if Some(position) == self.site.dispatch_position
                && let Some(result) = self.site.dispatch(m, env, &values, position)
            {
                return result;
            }
        }
        self.site.finish(m, env, values)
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
    fn in_full(&self, m: &mut Machine, env: &Env, values: [Value; N]) -> Eval {
        let by_method = self.site.dispatch_position.and_then(|position| self.site.dispatch(m, env, &values, position));
        by_method.unwrap_or_else(|| self.site.finish(m, env, values))
    }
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
        let mut supplied = |(index, &parameter): (usize, &usize)| {
            // A wrapper can pass on an argument that it was not given, and the builtin's default applies.
            let is_optional = parameter > 0 && Some(parameter) != native.dots;
            match native.passing[parameter] {
                Passing::Lazy if Some(index) != dispatch_position => Supplied::Lazy(Written::new(&call, index)),
                Passing::Fused => Supplied::Evaluated(self.argument_input(&call, index, Use::Operand)),
                passing if passing == Passing::Subscript || is_optional => {
                    Supplied::Evaluated(self.argument_input(&call, index, Use::Optional))
                }
                _ => Supplied::Evaluated(self.argument_input(&call, index, Use::Argument)),
            }
        };
        let arguments: Vec<Supplied> = matching.0.iter().enumerate().map(&mut supplied).collect();
        let fuses = native.passing.contains(&Passing::Fused);
        let site = Site { guard, native, matching, dispatch_position, fuses, usage };

        let is_simple = call.arguments.iter().all(|argument| argument.name.is_none())
            && arguments.iter().all(|argument| matches!(argument, Supplied::Evaluated(_)));
        let Some(quick) = native.quick.filter(|_| is_simple && (1..=4).contains(&arguments.len())) else {
            return Ok(boxed(BuiltinCall { site, arguments: arguments.into() }));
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
