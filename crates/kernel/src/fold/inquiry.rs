//! Runs a fold: one pass, and a closer look at what that leaves open.
//!
//! The chunks' states tell which chunk holds the first NaN or the first extreme, so only that one is read again. An
//! overflow, or a variance that cancels badly, takes another pass over rescaled values.

use super::reducer::{CHUNK, Partial, Partials, Reducer};
use super::{Fold, Folded, Pass, variance};
use crate::element::Data;
use crate::math::two_to;
use crate::op::{Complex, complex};
use crate::plan::Source;
use crate::{Binary, Complex64, Element, Engine, Error, Flags, NA_REAL, Node, Plan, Scalar, Type, Unary};

/// The elements to be folded: those of `values` that `mask` selects.
#[derive(Clone, Copy)]
pub(crate) struct Inquiry<'p> {
    pub engine: &'p Engine,
    pub plan: &'p Plan<'p>,
    pub values: Node,
    pub mask: Option<Node>,
    pub na_rm: bool,
}

/// An element that was looked for.
struct Found {
    value: f64,
    chunk: usize,
    /// Among the chunk's selected elements.
    place: usize,
}

impl Inquiry<'_> {
    pub fn fold(self, fold: Fold) -> Result<(Folded, Flags), Error> {
        let ty = self.plan.ty(self.values);
        if fold.operand_type(ty) != ty || self.mask.is_some_and(|mask| self.plan.ty(mask) != Type::Logical) {
            let mut plan = self.plan.clone();
            let values = plan.coerce(self.values, fold.operand_type(ty))?;
            let mask = self.mask.map(|mask| plan.coerce(mask, Type::Logical)).transpose()?;
            return Inquiry { plan: &plan, values, mask, ..self }.fold(fold);
        }
        if ty == Type::Complex {
            return self.fold_complex(fold);
        }
        if let (Fold::Sum, Type::Double, Some(mask)) = (fold, ty, self.mask) {
            // A sum needs no count, and adding a zero is cheaper than leaving an element out.
            let mut plan = self.plan.clone();
            let zero = plan.scalar(0.0);
            let values = plan.select(mask, self.values, zero)?;
            return Inquiry { plan: &plan, values, mask: None, ..self }.fold(fold);
        }
        let inquiry = Inquiry { na_rm: self.na_rm || fold.is_position(), ..self };
        let (partials, flags) = inquiry.pass(fold)?;
        let total = fold.reducer().merge_all(&partials);
        match fold.conclude(total, ty, self.plan.len()) {
            Some(folded) => Ok((folded, flags)),
            None => Ok((inquiry.look_closer(fold, total, &partials)?, flags)),
        }
    }

    fn pass(self, fold: Fold) -> Result<(Partials, Flags), Error> {
        let Self { engine, plan, values, mask, na_rm } = self;
        let reducer = fold.reducer();
        if let (Reducer::Sum, Some(sum)) = (reducer, self.sum_of_range()) {
            let head = sum as f64;
            return Ok((Partials::from_elem([head, (sum - head as i128) as f64, 0.0, 0.0, 0.0], 1), Flags::new()));
        }
        let settles: Option<fn(&Partial) -> bool> = match fold {
            Fold::Any if !plan.can_flag() => Some(|&[_, max, ..]| max == 1.0),
            Fold::All if !plan.can_flag() => Some(|&[min, ..]| min == 0.0),
            _ => None,
        };
        engine.reduce(Pass { plan, reducer, values, mask, na_rm, counts: fold != Fold::Sum, settles })
    }

    /// The exact sum, if the elements are a compact range of whole numbers.
    fn sum_of_range(self) -> Option<i128> {
        let len = self.plan.len();
        let (Source::Input(data, view), None) = (self.plan.steps[self.values.index()].source, self.mask) else {
            return None;
        };
        let (start, step, count) = match data {
            Data::Int(buffer) => buffer.as_range().map(|range| (range.start.into(), range.step.into(), range.len))?,
            Data::Double(buffer) => buffer.as_range().map(|range| (range.start, range.step, range.len))?,
            _ => return None,
        };
        let exact = start % 1.0 == 0.0 && step % 1.0 == 0.0 && start.abs() + step.abs() * count as f64 <= two_to(53);
        (exact && view.is_straight(len)).then(|| {
            let (start, step, len) = (start as i128, step as i128, len as i128);
            len * (start + step * view.offset as i128) + step * len * (len - 1) / 2
        })
    }

    fn look_closer(self, fold: Fold, total: Partial, partials: &[Partial]) -> Result<Folded, Error> {
        let first_nan = |accumulator: usize| self.find(partials, |partial| partial[accumulator].is_nan(), f64::is_nan);
        let double = match fold {
            Fold::Sum | Fold::Mean => first_nan(0)?.map_or_else(|| self.overflowed_sum(fold), |nan| Ok(nan.value))?,
            Fold::Product => first_nan(3)?.map_or(f64::NAN, |nan| nan.value),
            Fold::Variance => self.delicate_variance()?,
            _ => return self.locate_extremes(fold, total, partials),
        };
        Ok(Folded::Value(Scalar::Double(double)))
    }

    fn overflowed_sum(self, fold: Fold) -> Result<f64, Error> {
        let total = self.total_of_rescaled(Fold::Sum, two_to(-64), 0.0)?;
        Ok(match fold.conclude(total, Type::Double, self.plan.len()) {
            Some(Folded::Value(Scalar::Double(scaled))) => scaled * two_to(64),
            _ => total[0],
        })
    }

    /// Centres the values and scales them to about 1, where their squares neither cancel nor leave the range.
    fn delicate_variance(self) -> Result<f64, Error> {
        let [min, max, nan, ..] = Reducer::Extremes.merge_all(&self.pass(Fold::Range)?.0);
        let size = min.abs().max(max.abs());
        if nan.is_nan() || size.is_infinite() {
            return Ok(if nan.is_nan() { NA_REAL } else { f64::NAN });
        }
        let scale = two_to(-(size.log2().clamp(-1000.0, 1000.0) as i32));
        // A difference is exact only between numbers of like size; others do not cancel anyway.
        let centre = if max - min <= size / 2.0 { min * scale } else { 0.0 };
        let total = self.total_of_rescaled(Fold::Variance, scale, centre)?;
        Ok(variance(total, self.plan.len()).map_or(f64::NAN, |(scaled, _)| scaled / scale / scale))
    }

    /// The total over `values * scale - centre`.
    fn total_of_rescaled(self, fold: Fold, scale: f64, centre: f64) -> Result<Partial, Error> {
        let mut plan = self.plan.clone();
        let (scale, centre) = (plan.scalar(scale), plan.scalar(centre));
        let scaled = plan.binary(Binary::Multiply, self.values, scale)?;
        let values = plan.binary(Binary::Subtract, scaled, centre)?;
        Ok(fold.reducer().merge_all(&Inquiry { plan: &plan, values, ..self }.pass(fold)?.0))
    }

    fn locate_extremes(self, fold: Fold, total: Partial, partials: &[Partial]) -> Result<Folded, Error> {
        fold.locate_extremes(total, |accumulator, wanted| {
            let (all, is_position) = (total[accumulator], fold.is_position());
            let likely =
                |partial: &Partial| partial[accumulator] == all || (all.is_nan() && partial[accumulator].is_nan());
            let Some(Found { value, chunk, place }) = self.find(partials, likely, wanted)? else { return Ok(None) };
            let earlier = match self.mask {
                Some(mask) if is_position => self.engine.selected_per_chunk(self.plan, mask)?[..chunk].iter().sum(),
                _ => chunk * CHUNK,
            };
            Ok(Some((earlier + place, value)))
        })
    }

    /// The first `wanted` element in a `likely` chunk.
    fn find(
        self,
        partials: &[Partial],
        likely: impl Fn(&Partial) -> bool,
        wanted: impl Fn(f64) -> bool,
    ) -> Result<Option<Found>, Error> {
        let mut plan = self.plan.clone();
        let values = plan.coerce(self.values, Type::Double)?;
        for chunk in (0..partials.len()).filter(|&chunk| likely(&partials[chunk])) {
            let elements = Inquiry { plan: &plan, values, ..self }.chunk::<f64>(chunk)?;
            if let Some(place) = elements.iter().position(|&x| wanted(x) && !(self.na_rm && x.is_nan())) {
                return Ok(Some(Found { value: elements[place], chunk, place }));
            }
        }
        Ok(None)
    }

    fn chunk<T: Element>(self, chunk: usize) -> Result<Vec<T>, Error> {
        let positions = chunk * CHUNK..self.plan.len().min((chunk + 1) * CHUNK);
        self.engine.elements(self.plan, self.values, self.mask, positions)
    }

    fn fold_complex(self, fold: Fold) -> Result<(Folded, Flags), Error> {
        let mut plan = self.plan.clone();
        let mut mask = self.mask;
        if self.na_rm {
            // One missing part removes the whole element.
            let (missing, no) = (plan.unary(Unary::IsNa, self.values)?, plan.scalar(Scalar::Logical(0)));
            let selected = mask.unwrap_or_else(|| plan.scalar(Scalar::Logical(1)));
            mask = Some(plan.select(missing, no, selected)?);
        }
        let parts = [plan.unary(Unary::Re, self.values)?, plan.unary(Unary::Im, self.values)?];
        let inquiry = Inquiry { plan: &plan, mask, ..self };
        let part = |values, fold| match (Inquiry { values, ..inquiry }).fold(fold)? {
            (Folded::Value(Scalar::Double(part)), flags) => Ok((part, flags)),
            _ => Err(Error::UNDEFINED),
        };
        let (z, flags) = match fold {
            Fold::Sum | Fold::Mean => {
                let (re, flags) = part(parts[0], fold)?;
                (Complex64::new(re, part(parts[1], fold)?.0), flags)
            }
            // The sum is taken for the steps' flags.
            Fold::Product => (inquiry.complex_product()?, part(parts[0], Fold::Sum)?.1),
            _ => return Err(Error::UNDEFINED),
        };
        Ok((Folded::Value(Scalar::Complex(z)), flags))
    }

    fn complex_product(self) -> Result<Complex64, Error> {
        let mut product = Complex::real(1.0);
        for chunk in 0..self.plan.len().div_ceil(CHUNK) {
            for Complex64 { re, im } in self.chunk(chunk)? {
                if !(self.na_rm && re.is_nan()) {
                    product = complex::multiply(product, Complex { re, im });
                }
            }
        }
        Ok(Complex64::new(product.re, product.im))
    }
}
