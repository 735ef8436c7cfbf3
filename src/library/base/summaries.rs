//! The functions that summarise vectors in one or two values.

use smallvec::SmallVec;
use vecr_kernel::{Fold, Folded, Unary};

use super::combine::{concatenate, join};
use super::generic::is_numeric;
use super::reduce::{ALL, ANY, MAX, MIN, PROD, ReduceSemantics, SUM, number};
use crate::eval::{FromArgument, Keep};
use crate::library::prelude::*;

fn flag(na_rm: Logical) -> Result<bool> {
    na_rm.get().ok_or_else(|| Error::new("NA in coercion to boolean"))
}

/// The arguments, if none has a type above `highest`.
fn only(arguments: &[Value], highest: Type) -> Option<&[Value]> {
    arguments.iter().all(|argument| argument.type_of() <= highest).then_some(arguments)
}

/// The largest number or last string among all arguments. NA wins unless `na.rm` is TRUE. With nothing to
/// compare it is -Inf, with a warning.
///
/// ```r
/// max(c(2, NA, 7), 3L, na.rm = TRUE)
/// #> [1] 7
/// ```
#[builtin("max(..., na.rm = FALSE)", primitive, group = "Summary", quick = |xs| MAX.of_few(xs, |a, b| if b > a { b } else { a }))]
fn max(cx: &mut Context, operands: Operands, na_rm: Logical) -> Result<Value> {
    MAX.reduce(cx, &operands.0, flag(na_rm)?)
}

/// The smallest number or first string among all arguments. NA wins unless `na.rm` is TRUE. With nothing to
/// compare it is Inf, with a warning.
#[builtin("min(..., na.rm = FALSE)", primitive, group = "Summary", quick = |xs| MIN.of_few(xs, |a, b| if b < a { b } else { a }))]
fn min(cx: &mut Context, operands: Operands, na_rm: Logical) -> Result<Value> {
    MIN.reduce(cx, &operands.0, flag(na_rm)?)
}

/// The total of all arguments. A total of integers that is too large for one is a double.
///
/// ```r
/// sum(1:4, 0.5, TRUE)
/// #> [1] 11.5
/// ```
#[builtin("sum(..., na.rm = FALSE)", primitive, group = "Summary", quick = |xs| SUM.of_few(only(xs, Type::Integer)?, |a, b| a + b))]
fn sum(cx: &mut Context, operands: Operands, na_rm: Logical) -> Result<Value> {
    SUM.reduce(cx, &operands.0, flag(na_rm)?)
}

/// The product of all arguments, as a double or complex number.
#[builtin("prod(..., na.rm = FALSE)", primitive, group = "Summary")]
fn prod(cx: &mut Context, operands: Operands, na_rm: Logical) -> Result<Value> {
    PROD.reduce(cx, &operands.0, flag(na_rm)?)
}

fn reduce_truths(cx: &mut Context, semantics: &ReduceSemantics, operands: Operands, na_rm: Value) -> Result<Value> {
    let na_rm = if na_rm.len() > 1 && na_rm.type_of().is_atomic() {
        Logical::from_value(cx, na_rm, "na.rm")?
    } else {
        na_rm.first()?
    };
    let mut truths = SmallVec::<[Operand; 2]>::new();
    for mut operand in operands.0 {
        let truth = match operand.type_of() {
            Type::Logical => operand,
            // What comes after the answer is known gives no warning or error.
            _ if !truths.is_empty() && semantics.reduce(cx, &truths, true)?.first::<f64>()? != semantics.identity => {
                break;
            }
            Type::Integer if !(operand.is_factor() && truths.is_empty()) => {
                cx.unary(Unary::AsLogical, operand, Keep::Nothing)?
            }
            Type::Integer => bail!("‘{}’ not meaningful for factors", semantics.name),
            ty => {
                if operand.len(cx)? > 0 {
                    cx.warn(&format!("coercing argument of type '{ty}' to logical"))?;
                }
                Operand::new(operand.into_value(cx)?.coerce_bare(Type::Logical, cx)?)
            }
        };
        truths.push(truth);
    }
    semantics.reduce(cx, &truths, na_rm != Logical::FALSE)
}

/// Whether any element is true. If none is but one is NA, the answer is NA.
#[builtin("any(..., na.rm = FALSE)", primitive, group = "Summary", quick = |xs| ANY.of_few(only(xs, Type::Logical)?, f64::max))]
fn any(cx: &mut Context, operands: Operands, na_rm: Value) -> Result<Value> {
    reduce_truths(cx, &ANY, operands, na_rm)
}

/// Whether every element is true. If none is false but one is NA, the answer is NA.
#[builtin("all(..., na.rm = FALSE)", primitive, group = "Summary", quick = |xs| ALL.of_few(only(xs, Type::Logical)?, f64::min))]
fn all(cx: &mut Context, operands: Operands, na_rm: Value) -> Result<Value> {
    reduce_truths(cx, &ALL, operands, na_rm)
}

/// The operand as an atomic vector, with only its finite elements if `finite`.
fn flattened(cx: &mut Context, operand: Operand, finite: bool) -> Result<Operand> {
    if !(finite && operand.type_of() == Type::Double || operand.type_of().is_list()) {
        return Ok(operand);
    }
    let flat = operand.into_value(cx)?;
    let flat = cx.call_base("unlist", [flat])?;
    if !(finite && flat.type_of() == Type::Double) {
        return Ok(Operand::new(flat));
    }
    Ok(Operand::new(flat.cast::<f64>(cx)?.iter().copied().filter(|x| x.is_finite()).collect::<Value>()))
}

/// The smallest and the largest value among all arguments, found in one pass.
///
/// ```r
/// range(c(3, Inf, -1), finite = TRUE)
/// #> [1] -1  3
/// ```
#[builtin("range(..., na.rm = FALSE, finite = FALSE)", primitive, group = "Summary")]
fn range(cx: &mut Context, operands: Operands, na_rm: Result<Logical>, finite: bool) -> Result<Value> {
    let mut operands: Vec<Operand> =
        operands.0.into_iter().map(|operand| flattened(cx, operand, finite)).collect::<Result<_>>()?;
    if operands.iter().any(|operand| matches!(operand.type_of(), Type::Raw | Type::Complex)) {
        // The other arguments can give these a type that has an order.
        let parts = operands.into_iter().map(|operand| operand.into_value(cx)).collect::<Result<Vec<_>>>()?;
        operands = vec![Operand::new(join(&parts, None, false, false)?)];
    }
    let (ty, na_rm) = (ReduceSemantics { name: "range", ..MIN }.result_type(&operands)?, finite || flag(na_rm?)?);
    let ends = if ty == Type::Character {
        for operand in &mut operands {
            *operand = Operand::new(operand.clone().into_value(cx)?.coerce_bare(ty, cx)?);
        }
        [MIN.reduce(cx, &operands, na_rm)?, MAX.reduce(cx, &operands, na_rm)?]
    } else {
        let mut partials = Vec::new();
        for operand in &operands {
            if let Folded::Range(least, greatest) = cx.fold(operand, Fold::Range, na_rm)? {
                partials.extend([Value::from(least), greatest.into()]);
            }
        }
        [MIN.combine(cx, &partials, ty)?, MAX.combine(cx, &partials, ty)?]
    };
    let ty = ends[0].type_of();
    Value::list(ends.into()).coerce_bare(ty, cx)
}

/// `range` without its methods.
#[builtin("range.default(..., na.rm = FALSE, finite = FALSE)")]
fn range_default(cx: &mut Context, operands: Operands, na_rm: Result<Logical>, finite: bool) -> Result<Value> {
    if !operands.0.first().and_then(Operand::ready).is_some_and(Value::is_object) {
        return range(cx, operands, na_rm, finite);
    }
    let parts = operands.0.into_iter().map(|operand| operand.into_value(cx)).collect::<Result<Vec<_>>>()?;
    let (joined, na_rm) = (concatenate(cx, &parts)?, if finite { Logical::TRUE } else { na_rm? });
    if !joined.is_object() {
        return range(cx, Operands([Operand::new(joined)].into_iter().collect()), Ok(na_rm), finite);
    }
    let mut end = |function| cx.call_base(function, [joined.clone().into(), Argument::named("na.rm", na_rm)]);
    let ends = [end("min")?, end("max")?];
    concatenate(cx, &ends)
}

/// The numbers that are left when the share `trim` is dropped from each end, in no order; or NA if there is any.
fn trimmed(cx: &mut Context, x: Operand, trim: f64, na_rm: bool) -> Result<Vec<f64>> {
    if x.type_of() == Type::Complex {
        bail!("trimmed means are not defined for complex data");
    }
    let mut numbers = x.into_value(cx)?.cast::<f64>(cx)?.into_owned();
    numbers.retain(|x| !(na_rm && x.is_nan()));
    if numbers.iter().any(|x| x.is_nan()) {
        return Ok(vec![NA_REAL]);
    }
    let dropped = ((numbers.len() as f64 * trim) as usize).min(numbers.len().saturating_sub(1) / 2);
    if dropped > 0 {
        let end = numbers.len() - dropped;
        numbers.select_nth_unstable_by(end, f64::total_cmp).0.select_nth_unstable_by(dropped, f64::total_cmp);
        numbers.truncate(end);
        numbers.drain(..dropped);
    }
    Ok(numbers)
}

/// The arithmetic mean, after dropping the share `trim` of the values from each end.
///
/// ```r
/// mean(c(1, 2, NA, 6), na.rm = TRUE)
/// #> [1] 3
/// ```
#[builtin("mean(x, trim = 0, na.rm = FALSE, ...)", generic)]
fn mean(cx: &mut Context, mut x: Operand, trim: Value, IsTrue(na_rm): IsTrue, _: SpareDots) -> Result<Value> {
    let (ty, share) = (x.type_of(), trim.first::<f64>()?);
    let classed = x.ready().filter(|x| x.is_object() && matches!(ty, Type::Integer | Type::Double)).cloned();
    if !ty.is_number() || !classed.map_or(Ok(true), |x| is_numeric(cx, &x))? {
        return cx.warn("argument is not numeric or logical: returning NA").map(|()| NA_REAL.into());
    } else if trim.len() != 1 || !is_numeric(cx, &trim)? || (share.is_nan() && x.len(cx)? > 0) {
        bail!("'trim' must be numeric of length one");
    }
    if share > 0.0 {
        x = match trimmed(cx, x, share, na_rm)? {
            // That is the median, which keeps its type.
            middle if middle.len() == 1 && share >= 0.5 && !middle[0].is_nan() => {
                return Value::from(middle).coerce(ty, cx);
            }
            kept => Operand::new(kept),
        };
    }
    Ok(number(cx.fold(&x, Fold::Mean, na_rm)?).unwrap_or_default())
}

fn position_of(cx: &mut Context, extreme: Fold, x: Operand) -> Result<Value> {
    let x = if x.type_of().is_real() { x } else { Operand::new(x.into_value(cx)?.coerce(Type::Double, cx)?) };
    let Folded::Position(at) = cx.fold(&x, extreme, true)? else { return Ok(Vec::<i32>::new().into()) };
    Ok(Value::count(at + 1).with_names(x.attributes().names().map(|names| [names[at].clone()])))
}

/// The position of the first largest element. NAs are left out.
#[builtin("which.max(x)")]
fn which_max(cx: &mut Context, x: Operand) -> Result<Value> {
    position_of(cx, Fold::WhichMax, x)
}

/// The position of the first smallest element. NAs are left out.
#[builtin("which.min(x)")]
fn which_min(cx: &mut Context, x: Operand) -> Result<Value> {
    position_of(cx, Fold::WhichMin, x)
}

builtins![max, min, sum, prod, any, all, range, range_default, mean, which_max, which_min];
