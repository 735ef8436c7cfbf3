//! Runs plans. Every run passes through [`Engine::execute`], [`Engine::overwrite`] or [`Engine::reduce`].

use std::cell::RefCell;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::cpu::{Cpu, Ran};
use crate::fold::reducer::{CHUNK, Partials, Reducer};
use crate::fold::{Inquiry, Pass};
use crate::op::Op;
use crate::plan::Source;
use crate::{
    Binary, Buffer, Element, Error, Flag, Flags, Fold, Folded, Node, Numbers, Plan, Simd, Slice, Type, Unary, try_vec,
};

/// How an [`Engine`] runs plans. No choice here changes a result.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The most threads to use; by default, one for each core.
    pub threads: Option<NonZeroUsize>,
    /// The instructions to use; by default, and in place of any that the processor lacks, the best that it has.
    pub simd: Option<Simd>,
    /// Whether to describe each run for [`Engine::take_log`].
    pub explain: bool,
    /// While this is set, runs stop early with [`Error::Interrupted`]. The engine never clears it.
    pub interrupt: Arc<AtomicBool>,
}

/// Runs plans, and owns the threads and spare memory for it. It starts no thread until a plan needs one.
pub struct Engine {
    cpu: Cpu,
    log: Option<RefCell<Vec<String>>>,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new(Options::default())
    }
}

impl Engine {
    /// An engine with these options.
    pub fn new(options: Options) -> Self {
        Self { cpu: Cpu::new(&options), log: options.explain.then(RefCell::default) }
    }

    /// The length from which a [`Plan`] beats one direct call for each operation.
    #[inline]
    pub fn min_plan_len(&self) -> usize {
        256
    }

    /// A line for each run since the last call, if [`Options::explain`] is set.
    pub fn take_log(&self) -> Vec<String> {
        self.log.as_ref().map(RefCell::take).unwrap_or_default()
    }

    /// The values of `root`.
    pub fn map(&self, plan: &Plan, root: Node) -> Result<(Numbers, Flags), Error> {
        let ([numbers], flags) = self.map_many(plan, [root])?;
        Ok((numbers, flags))
    }

    /// The values of several steps, in one pass.
    pub fn map_many<const N: usize>(&self, plan: &Plan, roots: [Node; N]) -> Result<([Numbers; N], Flags), Error> {
        let mut results = roots.map(|_| Numbers::Integer(Buffer::default()));
        let flags = self.execute(plan, &roots, &mut results)?;
        Ok((results, flags))
    }

    /// Writes the values of `root` over `target`, which has the plan's length and which [`Plan::target`] reads.
    ///
    /// It cannot be interrupted, so the target is never left half written.
    pub fn map_into<T: Element>(&self, plan: &Plan, root: Node, target: &mut Buffer<T>) -> Result<Flags, Error> {
        let fits = |ty: Type| ty.max(Type::Integer) == T::TYPE;
        let misread = plan.steps.iter().any(|step| matches!(step.source, Source::Target) && !fits(step.ty));
        if target.len() != plan.len() || !fits(plan.ty(root)) || misread {
            return Err(Error::Invalid("the target's type or length is not the plan's"));
        }
        self.overwrite(plan, root, target)
    }

    /// Folds the values of `root`, or those that `mask` selects: a true mask selects the value, and an NA mask an NA.
    pub fn fold(
        &self,
        plan: &Plan,
        root: Node,
        fold: Fold,
        na_rm: bool,
        mask: Option<Node>,
    ) -> Result<(Folded, Flags), Error> {
        Inquiry { engine: self, plan, values: root, mask, na_rm }.fold(fold)
    }

    /// R's `root[mask]`, for a logical `mask`.
    pub fn filter(&self, plan: &Plan, root: Node, mask: Node) -> Result<(Numbers, Flags), Error> {
        if plan.ty(mask) != Type::Logical {
            return Err(Error::UNDEFINED);
        }
        self.compact(plan, root, mask)
    }

    /// R's `which(mask)`: the positions of true, counted from 1, as doubles if the plan is too long for integers.
    pub fn which(&self, plan: &Plan, mask: Node) -> Result<(Numbers, Flags), Error> {
        let len = plan.len();
        let (short, long) = (Buffer::range(1, 1, len.min(i32::MAX as usize)), Buffer::range(1.0, 1.0, len));
        let mut plan = plan.clone();
        let positions = if short.len() == len { plan.input(&short) } else { plan.input(&long) };
        let (mask, zero) = (plan.coerce(mask, Type::Logical)?, plan.scalar(0));
        let without_na = plan.binary(Binary::PmaxNaRm, mask, zero)?;
        self.compact(&plan, positions, without_na)
    }

    /// One operation on a short vector, without a plan.
    #[inline]
    pub fn unary(&self, op: Unary, x: Slice) -> Result<(Numbers, Option<Flag>), Error> {
        self.cpu.direct(op.typed(x.ty()), &[x])
    }

    /// One operation on short vectors, without a plan. The shorter is recycled, and an empty one empties the result.
    #[inline]
    pub fn binary(&self, op: Binary, x: Slice, y: Slice) -> Result<(Numbers, Option<Flag>), Error> {
        self.cpu.direct(op.typed(x.ty(), y.ty()), &[x, y])
    }

    /// [`Plan::select`] on short vectors, without a plan, recycled as in [`binary`](Self::binary).
    pub fn select(&self, test: Slice, yes: Slice, no: Slice) -> Result<Numbers, Error> {
        Ok(self.cpu.direct(Op::Select(yes.ty().max(no.ty())), &[test, yes, no])?.0)
    }

    /// Folds a short vector, usually without a plan.
    pub fn fold_slice(&self, x: Slice, fold: Fold, na_rm: bool) -> Result<Folded, Error> {
        if x.len() <= CHUNK
            && fold.operand_type(x.ty()) == x.ty()
            && !matches!(fold, Fold::WhichMin | Fold::WhichMax)
            && let Some(total) = self.cpu.reduce_slice(x, fold.reducer(), na_rm)
            && let Some(folded) = fold.conclude(total, x.ty(), x.len())
        {
            return Ok(folded);
        }
        let (copy, _) = self.unary(Unary::cast(x.ty()), x)?;
        let mut plan = Plan::new(x.len());
        let values = plan.numbers(&copy);
        Ok(self.fold(&plan, values, fold, na_rm, None)?.0)
    }

    pub(crate) fn cpu(&self) -> &Cpu {
        &self.cpu
    }

    /// How many elements a logical `mask` selects in each chunk.
    pub(crate) fn selected_per_chunk(&self, plan: &Plan, mask: Node) -> Result<Vec<usize>, Error> {
        let pass = Pass { plan, reducer: Reducer::Sum, values: mask, mask: None, na_rm: true, settles: None };
        let (partials, _) = self.cpu.reduce(pass)?;
        let mut counts = try_vec(partials.len())?;
        counts.extend(partials.iter().map(|[trues, _, missing, ..]| (trues + missing) as usize));
        Ok(counts)
    }

    fn compact(&self, plan: &Plan, root: Node, mask: Node) -> Result<(Numbers, Flags), Error> {
        let (numbers, ran) = self.cpu.filter(plan, root, mask, &self.selected_per_chunk(plan, mask)?)?;
        Ok((numbers, self.ran_on_cpu(plan, format_args!("{root}[{mask}]"), ran)))
    }

    /// Computes each root into the result at the same place.
    fn execute(&self, plan: &Plan, roots: &[Node], results: &mut [Numbers]) -> Result<Flags, Error> {
        let ran = self.cpu.map(plan, roots, results)?;
        Ok(self.ran_on_cpu(plan, format_args!("map"), ran))
    }

    fn overwrite<T: Element>(&self, plan: &Plan, root: Node, target: &mut Buffer<T>) -> Result<Flags, Error> {
        let ran = self.cpu.overwrite(plan, root, target)?;
        Ok(self.ran_on_cpu(plan, format_args!("overwrite"), ran))
    }

    pub(crate) fn reduce(&self, pass: Pass) -> Result<(Partials, Flags), Error> {
        let (partials, ran) = self.cpu.reduce(pass)?;
        Ok((partials, self.ran_on_cpu(pass.plan, format_args!("{pass}"), ran)))
    }

    fn ran_on_cpu(&self, plan: &Plan, ending: std::fmt::Arguments, Ran { flags, threads }: Ran) -> Flags {
        if let Some(log) = &self.log {
            let place = format!("cpu ({}, {threads} thread{})", self.cpu.simd(), if threads == 1 { "" } else { "s" });
            log.borrow_mut().push(format!("{place}: {} elements: {plan}; {ending}", plan.len()));
        }
        flags
    }
}
