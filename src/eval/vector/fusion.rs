//! Defers long vector operations, and runs each tree of them as one kernel plan.
//!
//! Fusion must not show. Operands are immutable while a `Pending` holds them, so the only thing that delay
//! could change is the moment of a warning. Hence:
//! - `settle` runs every pending operation that may warn, in source order, before any R code, warning or error;
//! - an operation that may warn is not deferred at all while a calling handler could react to it.

use std::cell::OnceCell;
use std::rc::Rc;

use smallvec::SmallVec;
use vecr_kernel::{self as kernel, Binary, Engine, Flags, Fold, Folded, Node, Plan, View};

use super::Operand;
use super::convert::{slice, warning_for};
use crate::eval::node::ThunkCode;
use crate::eval::{Context, Eval, Flow, Lazy, Machine};
use crate::value::{Attributes, CLASS, Call, Data, Kind, Pending, Result, Step, Type, Value, Warn, bail};

/// Keeps a plan's scratch blocks in cache, its device kernel quick to build, and recursion over it shallow.
const MOST_STEPS: usize = 64;

/// How many elements `ifelse` looks at first, in the hope of seeing that it needs both branches.
const PROBE: usize = 1024;

/// A plan being built, with the call to blame for each step that can warn.
pub(super) struct Builder<'a> {
    pub plan: Plan<'a>,
    blame: SmallVec<[(Node, &'a Rc<Call>); 4]>,
}

impl<'a> Builder<'a> {
    pub fn new(len: usize) -> Builder<'a> {
        Builder { plan: Plan::new(len), blame: SmallVec::new() }
    }

    pub fn add(&mut self, value: &'a Value) -> Result<Node> {
        let pending = match value.kind() {
            Kind::Pending(pending) => pending,
            Kind::Double(word) => return Ok(self.plan.scalar(word.double())),
            _ => return self.read(value, View::window(0, value.len())),
        };
        let node = match (pending.result.get(), pending.step, &pending.operands[..]) {
            (Some(result), ..) => return self.add(result),
            (_, Step::Window(offset), [vector]) => self.read(vector, View::window(offset, pending.len))?,
            (_, Step::Repeat(each), [vector]) => self.read(vector, View { offset: 0, len: vector.len(), each })?,
            (_, Step::Unary(op), [x]) => {
                let x = self.add(x)?;
                self.plan.unary(op, x)?
            }
            (_, Step::Binary(op), [x, y]) => {
                let (x, y) = (self.add(x)?, self.add(y)?);
                self.plan.binary(op, x, y)?
            }
            (_, Step::Chain(chain), operands) => {
                let nodes: SmallVec<[Node; 8]> =
                    operands.iter().map(|operand| self.add(operand)).collect::<Result<_>>()?;
                self.plan.chain(&chain, nodes[0], &nodes[1..])?
            }
            (_, _, operands) => {
                let (test, yes, no) = (self.add(&operands[0])?, self.add(&operands[1])?, self.add(&operands[2])?);
                self.plan.select(test, yes, no)?
            }
        };
        if pending.may_warn {
            self.blame.push((node, &pending.call));
        }
        Ok(node)
    }

    /// The values of `value`, and its mask if it is a masked subset.
    fn add_masked(&mut self, value: &'a Value) -> Result<(Node, Option<Node>)> {
        match waiting(value).map(|pending| (pending.step, &pending.operands[..])) {
            Some((Step::Filter, [vector, mask])) => Ok((self.add(vector)?, Some(self.add(mask)?))),
            _ => Ok((self.add(value)?, None)),
        }
    }

    fn read(&mut self, value: &'a Value, view: View) -> Result<Node> {
        Ok(match value.as_vector().filter(|_| value.len() != 1).map(|vector| &vector.data) {
            Some(Data::Logical(buffer)) => self.plan.logical_view(buffer, view),
            Some(Data::Integer(buffer)) => self.plan.view(buffer, view),
            Some(Data::Double(buffer)) => self.plan.view(buffer, view),
            Some(Data::Complex(buffer)) => self.plan.view(buffer, view),
            _ => match slice(value)?.get(0) {
                Some(scalar) => self.plan.scalar(scalar),
                None => bail!("argument of length 0"),
            },
        })
    }
}

/// The operation, if `value` is one that has still to run.
pub(super) fn waiting(value: &Value) -> Option<&Rc<Pending>> {
    if let Kind::Pending(pending) = value.kind() { pending.result.get().is_none().then_some(pending) } else { None }
}

/// The type and length of real numbers without attributes, if the length is known.
#[inline(always)]
fn bare_reals(value: &Value) -> Option<(kernel::Type, usize)> {
    let (ty, len) = match value.kind() {
        Kind::Double(_) => (Type::Double, 1),
        Kind::Integer(_) => (Type::Integer, 1),
        Kind::Vector(vector) if vector.attributes.is_empty() => (vector.data.type_of(), vector.data.len()),
        Kind::Pending(pending) if pending.attributes.is_empty() && !matches!(pending.step, Step::Filter) => {
            (pending.result_type, pending.len)
        }
        _ => return None,
    };
    Some((ty.to_kernel().filter(|&ty| ty != kernel::Type::Complex)?, len))
}

impl Machine {
    /// The value, computed now if it is pending.
    #[inline(always)]
    pub fn resolve(&mut self, value: Value) -> Eval {
        if value.is_pending() { self.run_pending(&value) } else { Ok(value) }
    }

    /// Runs the pending operations that may warn.
    #[inline(always)]
    pub fn settle(&mut self) -> Flow<()> {
        if self.unsettled.is_empty() { Ok(()) } else { self.settle_now() }
    }

    #[cold]
    fn settle_now(&mut self) -> Flow<()> {
        let mut unsettled = std::mem::take(&mut self.unsettled).into_iter();
        unsettled.try_for_each(|pending| self.run_pending(&Value::new(Kind::Pending(pending))).map(drop))
    }

    /// Runs a masked subset, whose length is not known before.
    #[inline]
    pub(super) fn fix_length(&mut self, value: &mut Value) -> Flow<()> {
        if matches!(value.kind(), Kind::Pending(pending) if matches!(pending.step, Step::Filter)) {
            *value = self.run_pending(value)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn run_pending(&mut self, value: &Value) -> Eval {
        let Kind::Pending(pending) = value.kind() else { return Ok(value.clone()) };
        if let Some(result) = pending.result.get() {
            return Ok(result.clone());
        } else if let Some(result) = self.run_chain(pending) {
            return Ok(pending.result.get_or_init(|| result).clone());
        }
        let numbers = self.run_plan(value, |engine, plan, values, mask| match mask {
            Some(mask) => engine.filter(plan, values, mask),
            None => engine.map(plan, values),
        });
        let result = numbers.and_then(|numbers| Value::from(numbers).with_attributes(pending.attributes.clone()));
        let result = result.map_err(|error| self.raise(error, &pending.call))?;
        self.charge(&result);
        Ok(pending.result.get_or_init(|| result).clone())
    }

    /// Hands the plan for `value` to `run`, then gives its warnings after those of everything written before it.
    fn run_plan<T>(
        &mut self,
        value: &Value,
        run: impl FnOnce(&Engine, &Plan, Node, Option<Node>) -> Result<(T, Flags), kernel::Error>,
    ) -> Result<T> {
        let own = waiting(value).and_then(|own| self.unsettled.iter().rposition(|other| Rc::ptr_eq(other, own)));
        let later = own.map(|own| self.unsettled.split_off(own).split_off(1)).unwrap_or_default();
        let mut builder = Builder::new(value.len());
        let (values, mask) = builder.add_masked(value)?;
        let (result, flags) = run(&self.engine, &builder.plan, values, mask)?;
        self.explain()?;
        for (node, flag) in flags {
            if let Some((_, call)) = builder.blame.iter().find(|(blamed, _)| *blamed == node) {
                self.warn_about(warning_for(flag), call)?;
            }
        }
        self.unsettled.extend(later);
        Ok(result)
    }

    pub fn explain(&mut self) -> Flow<()> {
        self.engine.take_log().iter().try_for_each(|line| self.tell_host(|host| host.message(&format!("{line}\n"))))
    }

    /// Defers an operator on long real operands that have no attributes and need no recycling, so that R's rules have
    /// nothing to decide. Takes the operands only if it does.
    #[inline(never)]
    pub fn defer_bare(&mut self, op: Binary, left: &mut Value, right: &mut Value, call: &Rc<Call>) -> Option<Eval> {
        let ((left_type, left_len), (right_type, right_len)) = (bare_reals(left)?, bare_reals(right)?);
        let len = left_len.max(right_len);
        if len < self.engine.min_plan_len() || (left_len != right_len && left_len.min(right_len) != 1) {
            return None;
        }
        let (ty, may_warn) = (op.result_type(left_type, right_type)?, op.can_flag(left_type, right_type));
        let pending = Pending::new(Step::Binary(op), [left.take(), right.take()], ty.into(), len, call);
        Some(self.defer(Pending { may_warn, ..pending }))
    }

    /// Records an operation, to run when its value is needed.
    #[inline(always)]
    pub(super) fn defer(&mut self, mut pending: Pending) -> Flow<Value> {
        for operand in &mut pending.operands {
            let is_too_big = |inner: &Rc<Pending>| pending.size + inner.size > MOST_STEPS;
            if operand.is_pending() && (operand.len() != pending.len || waiting(operand).is_none_or(is_too_big)) {
                *operand = self.run_pending(operand)?;
            }
            pending.size += waiting(operand).map_or(0, |inner| inner.size);
        }
        let must_run = pending.attributes.get(CLASS).is_some() || (pending.may_warn && self.warnings_run_code());
        for inner in pending.operands.iter().filter_map(waiting).filter(|inner| inner.may_warn) {
            self.unsettled.retain(|other| !Rc::ptr_eq(other, inner));
            pending.may_warn = true;
        }
        let pending = Rc::new(pending);
        if pending.may_warn {
            self.unsettled.push(pending.clone());
        }
        let value = Value::new(Kind::Pending(pending));
        if must_run { self.run_pending(&value) } else { Ok(value) }
    }
}

impl Pending {
    #[inline(always)]
    pub(super) fn new<const N: usize>(
        step: Step,
        operands: [Value; N],
        ty: Type,
        len: usize,
        call: &Rc<Call>,
    ) -> Pending {
        let mut operands = operands.into_iter();
        Pending {
            step,
            operands: SmallVec::from_buf_and_len(std::array::from_fn(|_| operands.next().unwrap_or_default()), N),
            result_type: ty,
            len,
            attributes: Attributes::default(),
            call: call.clone(),
            size: 1,
            may_warn: false,
            result: OnceCell::new(),
        }
    }
}

impl Context<'_> {
    /// Does an operation on short vectors at once, and defers one on long vectors.
    pub(super) fn step<const N: usize>(
        &mut self,
        step: Step,
        operands: [Operand; N],
        result_type: Type,
        len: usize,
        attributes: Attributes,
        may_warn: bool,
    ) -> Result<Operand> {
        let mut operands = operands.map(Value::from);
        for operand in &mut operands {
            self.fix_length(operand)?;
        }
        let fits_directly = || len == 0 || operands.iter().map(Value::len).max() == Some(len);
        if len >= self.engine.min_plan_len() || !fits_directly() {
            let pending = Pending { attributes, may_warn, ..Pending::new(step, operands, result_type, len, self.call) };
            return Ok(Operand(self.defer(pending)?));
        }
        for operand in operands.iter_mut().filter(|operand| operand.is_pending()) {
            *operand = self.run_pending(operand)?;
        }
        let (numbers, flag) = match (step, &operands[..]) {
            _ if len == 0 => {
                return Value::NULL.coerce_bare(result_type, self)?.with_attributes(attributes).map(Operand);
            }
            (Step::Unary(op), [x]) => self.engine.unary(op, slice(x)?)?,
            (Step::Binary(op), [x, y]) => self.engine.binary(op, slice(x)?, slice(y)?)?,
            (_, operands) => {
                (self.engine.select(slice(&operands[0])?, slice(&operands[1])?, slice(&operands[2])?)?, None)
            }
        };
        if let Some(flag) = flag {
            self.warn(warning_for(flag))?;
        }
        let result = Value::from(numbers).with_attributes(attributes)?;
        self.charge(&result);
        Ok(Operand(result))
    }

    /// `yes` where `test` holds and `no` where not, with the attributes of `test`. Neither branch may be empty.
    pub fn select(&mut self, mut test: Operand, yes: Operand, no: Operand) -> Result<Operand> {
        let (len, attributes, ty) = (test.len(self)?, test.attributes().clone(), yes.type_of().max(no.type_of()));
        self.step(Step::Select, [test, yes, no], ty, len, attributes, false)
    }

    /// Two functions of one real operand, from one pass over it. Both keep its attributes, and neither may warn.
    pub fn unary_pair(&mut self, ops: [kernel::Unary; 2], mut x: Operand) -> Result<[Value; 2]> {
        let [first, second] = match x.len(self)? {
            0 => [Vec::<f64>::new(), Vec::new()].map(Value::from),
            _ => {
                let both = self.run_plan(&x.0, |engine, plan, x, _| {
                    let mut plan = plan.clone();
                    let roots = [plan.unary(ops[0], x)?, plan.unary(ops[1], x)?];
                    engine.map_many(&plan, roots)
                });
                both?.map(Value::from)
            }
        };
        Ok([first.with_attributes(x.attributes().clone())?, second.with_attributes(x.attributes().clone())?])
    }

    /// Folds a numeric operand, fused with whatever is pending in it.
    pub fn fold(&mut self, Operand(value): &Operand, fold: Fold, na_rm: bool) -> Result<Folded> {
        match value.kind() {
            Kind::Pending(pending) if let Some(result) = pending.result.get() => {
                self.fold(&Operand(result.clone()), fold, na_rm)
            }
            _ if !value.is_pending() && value.len() < self.engine.min_plan_len() => {
                Ok(self.engine.fold_slice(slice(value)?, fold, na_rm)?)
            }
            _ => self.run_plan(value, |engine, plan, values, mask| engine.fold(plan, values, fold, na_rm, mask)),
        }
    }

    /// The positions where a logical operand is true, counted from 1.
    pub fn which(&mut self, mut mask: Operand) -> Result<Value> {
        match mask.len(self)? {
            0 => Ok(Vec::<i32>::new().into()),
            _ => self.run_plan(&mask.0, |engine, plan, mask, _| engine.which(plan, mask)).map(Value::from),
        }
    }

    /// Whether a logical operand has a false element, and whether it has a true one.
    pub fn outcomes(&mut self, test: &mut Operand) -> Result<[bool; 2]> {
        let outcomes = |folded| match folded {
            Folded::Range(least, most) => [
                Value::from(least).first().is_ok_and(|x: i32| x == 0),
                Value::from(most).first().is_ok_and(|x: i32| x == 1),
            ],
            _ => [false; 2],
        };
        if test.len(self)? > PROBE {
            let mut builder = Builder::new(PROBE);
            let start = builder.add(&test.0)?;
            if outcomes(self.engine.fold(&builder.plan, start, Fold::Range, true, None)?.0) == [true; 2] {
                return Ok([true; 2]);
            }
        }
        test.0 = self.resolve(test.0.take())?;
        self.fold(test, Fold::Range, true).map(outcomes)
    }

    /// Evaluates a lazy argument so that the builtin can fuse with it.
    pub fn operand(&mut self, lazy: Lazy) -> Result<Operand> {
        match (lazy.0.kind(), lazy.env()) {
            // Nothing else can ask for this promise's value, so it need not keep one.
            (Kind::Promise(promise), Some(env)) if Rc::strong_count(promise) == 1 => {
                let code = ThunkCode::operand(&promise.thunk, self);
                Ok(Operand(self.eval_deeper(code, &env)?))
            }
            _ => lazy.force(self).map(Operand),
        }
    }
}
