//! One subscript of `[`, `[[` or their replacement forms, with a shortcut for `3`, `i`, `i + 1` and `i - 1`.

use super::guard::Guard;
use super::lower::Use;
use super::variable::Name;
use super::{AnyInput, Input, Lowering};
use crate::eval::{Flow, Machine};
use crate::value::index::shortcut;
use crate::value::{Call, Env, Kind, Locals, Value};

enum Shortcut {
    None,
    Offset(usize),
    /// A variable plus a whole number. The guard is the operator's, if there is one.
    Shifted(Name, i32, Option<Guard>),
}

pub struct Position {
    shortcut: Shortcut,
    input: AnyInput,
}

impl Position {
    #[inline(always)]
    fn offset(&self, locals: &Locals) -> Option<usize> {
        match &self.shortcut {
            Shortcut::Shifted(name, shift, guard) if guard.as_ref().is_none_or(Guard::is_certain) => {
                shortcut::shifted_offset(name.local(locals)?, *shift)
            }
            Shortcut::Offset(offset) => Some(*offset),
            _ => None,
        }
    }
}

/// The offsets that `positions` select, if each is one positive number that takes no evaluation.
#[inline(always)]
pub fn offsets<const N: usize>(positions: &[Position; N], locals: &Locals) -> Option<[usize; N]> {
    let mut offsets = [0; N];
    for at in 0..N {
        offsets[at] = positions[at].offset(locals)?;
    }
    Some(offsets)
}

/// Evaluates `positions` in order, and readies their shortcuts for the next time.
#[inline(always)]
pub fn evaluate<const N: usize>(positions: &[Position; N], m: &mut Machine, env: &Env) -> Flow<[Value; N]> {
    let mut values = [const { Value::NULL }; N];
    for (value, position) in values.iter_mut().zip(positions) {
        if let Shortcut::Shifted(name, ..) = &position.shortcut {
            name.remember(env);
        }
        *value = position.input.get(m, env)?;
    }
    Ok(values)
}

impl Lowering<'_> {
    pub(super) fn position(&mut self, call: &Call, index: usize, usage: Use) -> Position {
        let expression = &call.arguments[index].value;
        let shortcut = match expression.kind() {
            Kind::Symbol(name) => Some(Shortcut::Shifted(Name::new(name), 0, None)),
            Kind::Call(_) => self.plain_form(expression, &["+", "-"]).and_then(shifted),
            _ => shortcut::shifted_offset(expression, 0).map(Shortcut::Offset),
        };
        Position { shortcut: shortcut.unwrap_or(Shortcut::None), input: self.argument_input(call, index, usage) }
    }
}

fn shifted(operator: Guard) -> Option<Shortcut> {
    let [variable, amount] = &operator.call.arguments[..] else { return None };
    let amount =
        amount.value.copy_inline()?.first::<f64>().ok().filter(|amount| f64::from(*amount as i16) == *amount)?;
    let shift = if operator.builtin.name == "+" { amount } else { -amount };
    Some(Shortcut::Shifted(Name::new(variable.value.as_symbol()?), shift as i32, Some(operator)))
}
