//! The subscripts that join a fused expression: runs such as `u[2:n]` and `u[-1]`, and masks.

use std::ops::Range;
use std::rc::Rc;

use vecr_kernel::{Binary, Unary};

use super::Operand;
use crate::eval::{Context, Flow, Machine};
use crate::value::index::{Positions, gather_named};
use crate::value::{Attributes, Call, Data, Env, Kind, Pending, Result, Step, Type, Value};

/// The offsets that a subscript selects from `len` elements, if they are one unbroken run.
fn run_of(subscript: &Value, len: usize) -> Option<Range<usize>> {
    match subscript.kind() {
        Kind::Integer(_) | Kind::Double(_) => match -subscript.first::<f64>().ok()? {
            1.0 => Some(1..len),
            last if last == len as f64 => Some(0..len - 1),
            _ => None,
        },
        Kind::Vector(vector) if let Data::Integer(buffer) = &vector.data => {
            let range = buffer.as_range().filter(|range| range.step == 1 && range.start > 0)?;
            let start = range.start as usize - 1;
            (start + range.len <= len && vector.attributes.is_empty()).then_some(start..start + range.len)
        }
        _ => None,
    }
}

fn pending_window(x: &Value, run: Range<usize>, call: &Rc<Call>) -> Value {
    let pending = Pending::new(Step::Window(run.start), [x.clone()], x.type_of(), run.len(), call);
    Value::new(Kind::Pending(Rc::new(pending)))
}

impl Context<'_> {
    /// The elements of `x` at the offsets in `run`, with their names. A long run of numbers is not copied.
    pub fn window(&self, x: &Value, run: Range<usize>) -> Result<Operand> {
        if self.is_plain_and_long(x) && run.len() >= self.engine.min_plan_len() {
            return Ok(Operand(pending_window(x, run, self.call)));
        }
        gather_named(x, &Positions::run(run)).map(Operand)
    }
}

impl Machine {
    /// Whether `x` is numeric, worth a plan, and has no attribute that `[` would keep.
    fn is_plain_and_long(&self, x: &Value) -> bool {
        let is_plain = |attributes: &Attributes| {
            attributes.is_empty() || (attributes.iter().len() == 1 && x.matrix_dim().is_some())
        };
        x.len() >= self.engine.min_plan_len() && x.type_of().is_number() && is_plain(&x.attributes())
    }

    fn is_mask_for(&mut self, mask: &mut Value, x: &Value) -> Flow<bool> {
        self.fix_length(mask)?;
        Ok(mask.type_of() == Type::Logical && mask.len() == x.len())
    }

    /// `x[subscript]` as a pending operation, if it can be one. A run is worth it only as an `operand`.
    pub(in crate::eval) fn fused_subset(
        &mut self,
        x: &Value,
        subscript: &mut Value,
        operand: bool,
        call: &Rc<Call>,
    ) -> Flow<Option<Value>> {
        if !self.is_plain_and_long(x) {
            return Ok(None);
        }
        let pending = match run_of(subscript, x.len()).filter(|run| operand && run.len() >= self.engine.min_plan_len())
        {
            Some(run) => return Ok(Some(pending_window(x, run, call))),
            None if self.is_mask_for(subscript, x)? => {
                Pending::new(Step::Filter, [x.clone(), subscript.take()], x.type_of(), x.len(), call)
            }
            None => return Ok(None),
        };
        self.defer(pending).map(Some)
    }

    /// `x` after `x[mask] <- value`, if that is a choice between one number and each element of a long vector.
    pub(in crate::eval) fn fused_replacement(
        &mut self,
        x: Value,
        mask: &mut Value,
        value: &Value,
        call: &Rc<Call>,
        env: &Env,
    ) -> Flow<Option<Value>> {
        let is_number = value.len() == 1 && value.type_of().is_number();
        if !(is_number && self.is_plain_and_long(&x) && self.is_mask_for(mask, &x)?) {
            return Ok(None);
        }
        let (len, attributes, ty) = (x.len(), x.attributes().into_owned(), x.type_of().max(value.type_of()));
        let changed = self.attempt(env, call, |cx| {
            // An NA in the mask leaves its element alone.
            let certain =
                cx.binary(Binary::PmaxNaRm, [Operand(mask.take()), Operand::new(0)], len, Attributes::default())?;
            let certain = cx.unary(Unary::AsLogical, certain, super::Keep::Nothing)?;
            cx.step(Step::Select, [certain, Operand(value.clone()), Operand(x)], ty, len, attributes, false)
        })?;
        self.resolve(changed.0).map(Some)
    }
}
