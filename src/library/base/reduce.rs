//! The one algorithm behind `max`, `min`, `sum`, `prod`, `range`, `any` and `all`.
//!
//! The kernel folds each argument, fused with the expression that makes it, and then folds the partial
//! results. Everything that differs between the functions is in their `ReduceSemantics`.

use std::cmp::Ordering;

use smallvec::SmallVec;
use vecr_kernel::{Binary, Fold, Folded, Scalar};

use crate::eval::{each_of_few, slice};
use crate::library::prelude::*;

pub struct ReduceSemantics {
    pub name: &'static str,
    pub fold: Fold,
    /// Joins the results of separate arguments, where GNU R rounds after each. Otherwise `fold` does.
    pub rounds_between: Option<Binary>,
    /// The result when there is nothing to reduce.
    pub identity: f64,
    /// The lowest type of the result. A number that this type cannot hold is given as a double.
    pub least_type: Type,
    /// Given when there is nothing to reduce.
    pub empty_warning: Option<&'static str>,
    pub supports_complex: bool,
    /// How the string that wins compares with the others, if strings are allowed.
    pub winning_string: Option<Ordering>,
}

pub const MAX: ReduceSemantics = ReduceSemantics {
    name: "max",
    fold: Fold::Max,
    rounds_between: None,
    identity: f64::NEG_INFINITY,
    least_type: Type::Integer,
    empty_warning: Some("no non-missing arguments to max; returning -Inf"),
    supports_complex: false,
    winning_string: Some(Ordering::Greater),
};

pub const MIN: ReduceSemantics = ReduceSemantics {
    name: "min",
    fold: Fold::Min,
    identity: f64::INFINITY,
    empty_warning: Some("no non-missing arguments to min; returning Inf"),
    winning_string: Some(Ordering::Less),
    ..MAX
};

pub const SUM: ReduceSemantics = ReduceSemantics {
    name: "sum",
    fold: Fold::Sum,
    rounds_between: Some(Binary::Add),
    identity: 0.0,
    least_type: Type::Integer,
    empty_warning: None,
    supports_complex: true,
    winning_string: None,
};

pub const PROD: ReduceSemantics = ReduceSemantics {
    name: "prod",
    fold: Fold::Product,
    rounds_between: None,
    identity: 1.0,
    least_type: Type::Double,
    ..SUM
};
pub const ANY: ReduceSemantics =
    ReduceSemantics { name: "any", fold: Fold::Any, rounds_between: None, least_type: Type::Logical, ..SUM };
pub const ALL: ReduceSemantics = ReduceSemantics { name: "all", fold: Fold::All, identity: 1.0, ..ANY };

/// A fold's answer as a number, or `None` if nothing was left to fold.
pub fn number(folded: Folded) -> Option<Value> {
    match folded {
        Folded::Value(scalar) => Some(scalar.into()),
        Folded::IntegerSum(total) => Some(narrowed(total as f64, Type::Integer)),
        _ => None,
    }
}

/// `x` in the type `ty`, unless it is too large for it.
fn narrowed(x: f64, ty: Type) -> Value {
    let int = if x.is_nan() { NA_INTEGER } else { x as i32 };
    match ty {
        Type::Logical => Scalar::Logical(int).into(),
        Type::Integer if x.is_nan() || x.abs() <= f64::from(i32::MAX) => int.into(),
        _ => x.into(),
    }
}

impl ReduceSemantics {
    pub fn reduce(&self, cx: &mut Context, operands: &[Operand], na_rm: bool) -> Result<Value> {
        let ty = self.result_type(operands)?;
        if let ([only], false) = (operands, ty == Type::Character) {
            let total = number(cx.fold(only, self.fold, na_rm)?);
            return self.combine(cx, total.as_slice(), ty);
        }
        let mut partials = SmallVec::<[Value; 4]>::new();
        for operand in operands {
            partials.extend(match operand.ready().and_then(Value::as_strings) {
                Some(strings) => self.winner(cx, strings, na_rm).map(Value::from),
                None => number(cx.fold(operand, self.fold, na_rm)?),
            });
        }
        self.combine(cx, &partials, ty)
    }

    /// The type of the result, or R's error for an argument that this function does not take.
    pub fn result_type(&self, operands: &[Operand]) -> Result<Type> {
        if operands.first().is_some_and(Operand::is_factor) {
            bail!("‘{}’ not meaningful for factors", self.name);
        }
        operands.iter().map(Operand::type_of).try_fold(self.least_type, |common, ty| match ty {
            Type::Null | Type::Logical | Type::Integer | Type::Double => Ok(common.max(ty)),
            Type::Complex if self.supports_complex => Ok(common.max(ty)),
            Type::Character if self.winning_string.is_some() => Ok(ty),
            _ => bail!("invalid 'type' ({ty}) of argument"),
        })
    }

    /// The result of type `ty` from those of the separate arguments.
    pub fn combine(&self, cx: &mut Context, partials: &[Value], ty: Type) -> Result<Value> {
        let together = |cx: &mut Context| Value::list(partials.to_vec()).coerce_bare(ty.max(Type::Double), cx);
        let total = match partials {
            _ if ty == Type::Character => {
                let strings = together(cx)?;
                let winner = self.winner(cx, strings.as_strings().unwrap_or_default(), false);
                return winner
                    .map_or_else(|| cx.warn("no non-missing arguments, returning NA").map(|()| Str::NA), Ok)
                    .map(Value::from);
            }
            [] => {
                self.empty_warning.map_or(Ok(()), |warning| cx.warn(warning))?;
                self.identity.into()
            }
            [only] if only.type_of() == ty => return Ok(only.clone()),
            [only] => only.clone(),
            _ if let Some(op) = self.rounds_between => {
                let together = together(cx)?;
                let numbers = slice(&together)?;
                let numbers = (0..numbers.len()).filter_map(|at| numbers.get(at));
                numbers.reduce(|total, next| op.on_scalars(total, next).map_or(total, |(total, _)| total)).into()
            }
            _ => {
                let together = Operand::new(together(cx)?);
                number(cx.fold(&together, self.fold, false)?).unwrap_or_default()
            }
        };
        if ty == Type::Complex { total.coerce_bare(ty, cx) } else { Ok(narrowed(total.first()?, ty)) }
    }

    fn winner(&self, cx: &Context, strings: &[Str], na_rm: bool) -> Option<Str> {
        let beats = |new: &Str, old: &Str| {
            !old.is_na() && (new.is_na() || Some(cx.collation.compare(new, old)) == self.winning_string)
        };
        let present = strings.iter().filter(|text| !(na_rm && text.is_na()));
        present.reduce(|old, new| if beats(new, old) { new } else { old }).cloned()
    }

    /// The result for a few real numbers that are not missing, given an exact way to fold two of them.
    #[inline(always)]
    pub fn of_few(&self, arguments: &[Value], step: impl Fn(f64, f64) -> f64) -> Option<Value> {
        let (mut total, mut ty) = (self.identity, self.least_type);
        for argument in arguments {
            each_of_few(argument, |x| (!x.is_nan()).then(|| total = step(total, x)))?;
            ty = ty.max(argument.type_of());
        }
        (!arguments.is_empty()).then(|| narrowed(total, ty))
    }
}
