//! Folds with R's answers, derived from the totals of a back end's pass over the elements.
//!
//! One pass settles nearly every fold. `inquiry` looks closer when it does not.

mod inquiry;
pub(crate) mod reducer;

use std::fmt;

use crate::math::{Wide, two_to};
use crate::{Error, NA_INTEGER, NA_REAL, Node, Plan, Scalar, Type, is_na_real};
pub(crate) use inquiry::Inquiry;
use reducer::{Partial, Reducer};

/// A summary of a vector. Sums, products, means and variances are correctly rounded but for rare near ties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fold {
    /// Survives an overflow on the way. The first NaN decides between NA and NaN.
    Sum,
    /// A double or complex number. A real product survives an overflow on the way.
    Product,
    /// NaN when no element is left.
    Mean,
    /// With divisor `n - 1`; NA for fewer than two elements or any NaN.
    Variance,
    /// NA beats NaN, which beats every number. Of equal zeros, the first.
    Min,
    /// As `Min`.
    Max,
    /// `Min` and `Max` in one pass.
    Range,
    /// Of logicals, or numbers cast to them.
    Any,
    /// As `Any`.
    All,
    /// The first least element. NaNs are always left out.
    WhichMin,
    /// As `WhichMin`.
    WhichMax,
}

/// The answer of a [`Fold`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Folded {
    /// A number. An extreme of logicals is an integer, and a sum of integers with an NA is the integer NA.
    Value(Scalar),
    /// The exact sum of integers or logicals.
    IntegerSum(i128),
    /// The least and the greatest.
    Range(Scalar, Scalar),
    /// Where an extreme is among the selected elements, counted from 0.
    Position(usize),
    /// No element was left to be an extreme.
    Nothing,
}

/// A pass for a back end to make, giving one [`Partial`] for each chunk.
#[derive(Clone, Copy)]
pub(crate) struct Pass<'p> {
    pub plan: &'p Plan<'p>,
    pub reducer: Reducer,
    /// Of any type but complex; a double unless the reducer is `Sum` or `Extremes`.
    pub values: Node,
    /// A logical.
    pub mask: Option<Node>,
    pub na_rm: bool,
    /// Whether the number of elements left out matters.
    pub counts: bool,
    /// Whether one chunk's state settles the answer. The back end may then leave other chunks at the start state.
    pub settles: Option<fn(&Partial) -> bool>,
}

impl fmt::Display for Pass<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?}({}", self.reducer, self.values)?;
        if let Some(mask) = self.mask {
            write!(f, "[{mask}]")?;
        }
        f.write_str(if self.na_rm { ", na.rm)" } else { ")" })
    }
}

impl Fold {
    #[inline]
    pub(crate) fn reducer(self) -> Reducer {
        match self {
            Fold::Sum | Fold::Mean => Reducer::Sum,
            Fold::Variance => Reducer::Moments,
            Fold::Product => Reducer::Product,
            _ => Reducer::Extremes,
        }
    }

    #[inline]
    pub(crate) fn is_position(self) -> bool {
        matches!(self, Fold::WhichMin | Fold::WhichMax)
    }

    /// The type that elements of type `ty` are cast to first.
    #[inline]
    pub(crate) fn operand_type(self, ty: Type) -> Type {
        match self {
            Fold::Any | Fold::All => Type::Logical,
            Fold::Variance | Fold::Product => ty.max(Type::Double),
            _ => ty,
        }
    }

    /// The answer for `len` real elements of type `ty`, unless it takes more than their total.
    #[inline(always)]
    pub(crate) fn conclude(self, total: Partial, ty: Type, len: usize) -> Option<Folded> {
        let double = |x| Some(Folded::Value(Scalar::Double(x)));
        let whole = ty <= Type::Integer;
        let [head, tail, left_out, ..] = total;
        match self {
            Fold::Sum if whole && head.is_nan() => Some(Folded::Value(Scalar::Integer(NA_INTEGER))),
            // Through `i64`, a conversion is one instruction.
            Fold::Sum if whole && tail == 0.0 && head.abs() < 1e18 => Some(Folded::IntegerSum((head as i64).into())),
            Fold::Sum if whole => Some(Folded::IntegerSum(head as i128 + tail as i128)),
            Fold::Mean if whole && head.is_nan() => double(NA_REAL),
            Fold::Sum | Fold::Mean if !(head + tail).is_finite() => None,
            Fold::Sum => double(head + tail),
            Fold::Mean => double(divide(Wide::sum(head, tail), len as f64 - left_out).rounded()),
            Fold::Variance => double(variance(total, len).filter(|&(_, trusted)| trusted)?.0),
            Fold::Product => double(Some(product(total)).filter(|product| !product.is_nan())?),
            _ => self.conclude_extremes(total, whole),
        }
    }

    #[inline(always)]
    fn conclude_extremes(self, [min, max, nan, ..]: Partial, whole: bool) -> Option<Folded> {
        let logical = |x| Some(Folded::Value(Scalar::Logical(x)));
        match self {
            Fold::Any if max == 1.0 => logical(1),
            Fold::All if min == 0.0 => logical(0),
            Fold::Any | Fold::All => logical(if nan.is_nan() { NA_INTEGER } else { (self == Fold::All).into() }),
            _ if nan.is_nan() => whole.then(|| self.extremes([Scalar::Integer(NA_INTEGER); 2])),
            _ if min > max => Some(Folded::Nothing),
            Fold::WhichMin | Fold::WhichMax => None,
            _ if whole => Some(self.extremes([Scalar::Integer(min as i32), Scalar::Integer(max as i32)])),
            Fold::Min | Fold::Range if min == 0.0 => None,
            Fold::Max | Fold::Range if max == 0.0 => None,
            _ => Some(self.extremes([Scalar::Double(min), Scalar::Double(max)])),
        }
    }

    /// The answer that an `Extremes` total left open. `first` gives the position and value of the first element that
    /// passes a test, and is told which accumulator that element would have shown up in.
    pub(crate) fn locate_extremes(
        self,
        total: Partial,
        first: impl Fn(usize, &dyn Fn(f64) -> bool) -> Result<Option<(usize, f64)>, Error>,
    ) -> Result<Folded, Error> {
        if total[2].is_nan() {
            return Ok(self.extremes([Scalar::Double(first(2, &is_na_real)?.map_or(f64::NAN, |_| NA_REAL)); 2]));
        }
        let extreme = |end: usize| first(end, &|x| x == total[end]);
        if self.is_position() {
            return Ok(
                extreme((self == Fold::WhichMax).into())?.map_or(Folded::Nothing, |(at, _)| Folded::Position(at))
            );
        }
        let signed = |end: usize| -> Result<Scalar, Error> {
            let zero = if total[end] == 0.0 { extreme(end)? } else { None };
            Ok(Scalar::Double(zero.map_or(total[end], |(_, zero)| zero)))
        };
        Ok(self.extremes([signed(0)?, signed(1)?]))
    }

    #[inline]
    fn extremes(self, [min, max]: [Scalar; 2]) -> Folded {
        match self {
            Fold::Min => Folded::Value(min),
            Fold::Max => Folded::Value(max),
            _ => Folded::Range(min, max),
        }
    }
}

#[inline(always)]
fn divide(x: Wide<f64>, count: f64) -> Wide<f64> {
    let head = x.head / count;
    Wide { head, tail: ((-head).mul_add(count, x.head) + x.tail) / count }
}

/// The variance from the sums of values and squares, and whether they had the range and the digits for it.
fn variance([head, tail, left_out, squares_head, squares_tail]: Partial, len: usize) -> Option<(f64, bool)> {
    let count = len as f64 - left_out;
    if count < 2.0 {
        return Some((NA_REAL, true));
    }
    let sum = Wide::sum(head, tail);
    let mean = divide(sum, count);
    let explained = Wide::product(sum.head, mean.head).plus(sum.head * mean.tail + sum.tail * mean.head);
    let rest = Wide::sum(squares_head, -explained.head);
    let rest = Wide::sum(rest.head, rest.tail + (squares_tail - explained.tail));
    // The sums carry some 95 bits, so cancelling 26 of them still leaves more than R's 64.
    let trusted = rest.head > 1e-280 && rest.head > squares_head / two_to(26);
    rest.head.is_finite().then(|| (divide(rest, count - 1.0).rounded().max(0.0), trusted))
}

fn product([head, tail, exponent, special, _]: Partial) -> f64 {
    if special != 1.0 {
        return special * head.signum();
    }
    // In steps, none of which overflows unless the result does.
    let exponent = exponent.clamp(-3000.0, 3000.0) as i32;
    let third = two_to(exponent / 3);
    (head + tail) * two_to(exponent % 3) * third * third * third
}
