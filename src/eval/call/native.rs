//! Calling a function written in Rust.

use std::rc::Rc;

use smallvec::SmallVec;

use super::argument::Passing;
use super::{Arguments, matching::Matching};
use crate::eval::{Context, Eval, Machine};
use crate::value::{Argument, Builtin, Call, Env, Error, Result, Str, Value};

/// How to call a builtin. `#[builtin]` writes these, and documents the options behind the fields.
pub struct Native {
    pub parameters: &'static [&'static str],
    pub passing: &'static [Passing],
    pub dots: Option<usize>,
    /// The name that its methods start with.
    pub generic: Option<&'static str>,
    pub group: Option<&'static str>,
    pub primitive: bool,
    pub visibility: Visibility,
    pub quick: Option<Quick>,
    pub run: fn(&mut Context, &mut Matched) -> Result<Value>,
}

impl Native {
    /// Arguments are evaluated by this rank of their parameters, and then as written. A primitive takes them all as
    /// written, but GNU R's other functions mostly read theirs in the order of the signature.
    pub fn evaluation_rank(&self, parameter: usize) -> usize {
        if self.primitive || self.passing[parameter] == Passing::First { 0 } else { parameter + 1 }
    }

    /// Whether a wrapper can pass on an argument that it was not given, so that the builtin's default applies.
    pub fn takes_missing(&self, parameter: usize) -> bool {
        match self.passing[parameter] {
            Passing::Subscript => true,
            Passing::Fused => false,
            _ => parameter > 0 && Some(parameter) != self.dots,
        }
    }
}

/// A shortcut for the commonest arguments. It must decline classed values, and anything that could warn or fail.
pub type Quick = fn(&[Value]) -> Option<Value>;

#[derive(Clone, Copy)]
pub enum Visibility {
    Visible,
    Invisible,
    Transparent,
}

/// Which argument of a call each parameter of a builtin gets.
pub struct Routing {
    /// For each parameter, the place of its argument, or one past any end.
    sources: SmallVec<[usize; 8]>,
    /// The place and name of each argument in `...`.
    dots: SmallVec<[(usize, Option<Str>); 4]>,
}

impl Routing {
    pub fn new(native: &Native, matching: &Matching, arguments: &[Argument]) -> Routing {
        let mut routing =
            Routing { sources: SmallVec::from_elem(usize::MAX, native.parameters.len()), dots: SmallVec::new() };
        for (place, (&parameter, argument)) in matching.0.iter().zip(arguments).enumerate() {
            match Some(parameter) == native.dots {
                true => routing.dots.push((place, argument.name.clone())),
                false => routing.sources[parameter] = place,
            }
        }
        routing
    }
}

/// All that follows from the names of a call's arguments.
pub(super) struct Prepared {
    pub native: &'static Native,
    routing: Routing,
    /// The places of the arguments to evaluate, in order, and whether each may stay missing.
    order: SmallVec<[(usize, bool); 6]>,
}

impl Prepared {
    #[inline]
    pub fn new(builtin: &Builtin, arguments: &[Argument]) -> Result<Prepared> {
        let (native, matching) = (builtin.native(), builtin.matching(arguments)?);
        let evaluated =
            matching.0.iter().enumerate().filter(|&(_, &parameter)| native.passing[parameter] != Passing::Lazy);
        let mut order: SmallVec<[_; 6]> =
            evaluated.map(|(at, &parameter)| (at, native.takes_missing(parameter))).collect();
        order.sort_by_key(|&(at, _)| native.evaluation_rank(matching.0[at]));
        Ok(Prepared { native, routing: Routing::new(native, &matching, arguments), order })
    }
}

/// A builtin's arguments, by parameter. They stay where they were evaluated until the builtin takes them.
pub struct Matched<'a> {
    pub values: &'a mut [Value],
    pub routing: &'a Routing,
}

impl Matched<'_> {
    #[inline(always)]
    pub fn take(&mut self, parameter: usize) -> Value {
        self.values.get_mut(self.routing.sources[parameter]).map_or(Value::MISSING, Value::take)
    }

    #[inline(always)]
    pub fn take_dots(&mut self) -> impl Iterator<Item = Argument> {
        self.routing.dots.iter().map(|(place, name)| Argument { name: name.clone(), value: self.values[*place].take() })
    }
}

impl Builtin {
    #[inline]
    pub fn native(&self) -> &'static Native {
        (self.code as &dyn std::any::Any).downcast_ref().expect("`#[builtin]` stores a `Native`")
    }

    /// The parameters that GNU R has and vecr lacks.
    pub fn unsupported_parameters(&self) -> impl Iterator<Item = &'static str> + use<> {
        let Native { parameters, passing, .. } = self.native();
        parameters.iter().zip(*passing).filter(|(_, passing)| **passing == Passing::Unsupported).map(|(name, _)| *name)
    }

    pub(super) fn generic_name(&self) -> &'static str {
        self.native().generic.unwrap_or(self.name)
    }

    pub fn matching(&self, arguments: &[Argument]) -> Result<Matching> {
        let native = self.native();
        let (given, wanted) = (arguments.len(), native.parameters.len());
        if native.primitive && native.dots.is_none() && !self.signature.contains(" = ") && given != wanted {
            let plural = if given == 1 { "" } else { "s" };
            return Err(Error::new(format!(
                "{given} argument{plural} passed to '{}' which requires {wanted}",
                self.name
            )));
        }
        if native.group == Some("Ops") && given <= wanted {
            // Operators take their operands in order, whatever they are named.
            return Ok(Matching((0..given).collect()));
        }
        Matching::new(native.parameters, arguments)
    }
}

impl Machine {
    pub(in crate::eval) fn apply_builtin(
        &mut self,
        builtin: &'static Builtin,
        arguments: Arguments,
        call: &Rc<Call>,
        env: &Env,
        may_dispatch: bool,
    ) -> Eval {
        // So a builtin that calls others in a loop need not poll.
        self.poll()?;
        let native = builtin.native();
        if may_dispatch && let Some(method) = self.method_for_builtin(native, &arguments, call, env)? {
            return self.apply_chosen(method, arguments, call, env);
        }
        let prepared = Prepared::new(builtin, &arguments).map_err(|error| self.raise(error, call))?;
        self.run_prepared(&prepared, arguments.into_iter().map(|argument| argument.value).collect(), call, env)
    }

    /// `values` are those of the arguments that `prepared` was made for, or of others with the same names.
    #[inline]
    pub(super) fn run_prepared(
        &mut self,
        prepared: &Prepared,
        mut values: SmallVec<[Value; 6]>,
        call: &Rc<Call>,
        env: &Env,
    ) -> Eval {
        let Prepared { native, routing, order } = prepared;
        for &(at, takes_missing) in order {
            let stays_missing = takes_missing && values[at].is_missing_argument(false);
            values[at] = if stays_missing { Value::MISSING } else { self.force(values[at].take())? };
        }
        let result = self.run_native(native, &mut Matched { values: &mut values, routing }, call, env)?;
        self.resolve(result)
    }

    /// The result may be pending.
    #[inline]
    pub(in crate::eval) fn run_native(
        &mut self,
        native: &Native,
        matched: &mut Matched,
        call: &Rc<Call>,
        env: &Env,
    ) -> Eval {
        self.visible = true;
        let result = self.attempt(env, call, |cx| (native.run)(cx, matched))?;
        match native.visibility {
            Visibility::Visible => self.visible = true,
            Visibility::Invisible => self.visible = false,
            Visibility::Transparent => {}
        }
        self.charge(&result);
        Ok(result)
    }
}
