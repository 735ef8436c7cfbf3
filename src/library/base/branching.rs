//! Choosing element by element: `ifelse`, `pmax` and `pmin`.

use std::cmp::Ordering;

use vecr_kernel::{Binary, Unary};

use super::generic;
use crate::eval::Keep;
use crate::library::prelude::*;
use crate::value::{Attributes, NAMES};

/// The branch's value if it is `needed`.
fn branch(cx: &mut Context, code: Option<Lazy>, name: &str, needed: bool) -> Result<Option<Operand>> {
    if !needed {
        return Ok(None);
    }
    let branch = cx.operand(code.ok_or_else(|| Error::missing_argument(name))?)?;
    recyclable(cx, branch).map(Some)
}

/// An empty branch gives NA.
fn recyclable(cx: &mut Context, mut branch: Operand) -> Result<Operand> {
    match branch.type_of() {
        Type::Null => bail!("replacement has length zero"),
        ty if !ty.is_vector() => bail!("attempt to replicate an object of type '{ty}'"),
        ty if branch.len(cx)? == 0 => Ok(with_type!(ty, T => Operand::new(vec![T::na()]))),
        _ => Ok(branch),
    }
}

fn select<T: crate::value::Convert>(cx: &mut Context, test: &Value, yes: &Value, no: &Value) -> Result<Value> {
    // In a list, NA has the type of `yes`.
    let missing = Value::from(Logical::NA).coerce(yes.type_of().max(Type::Logical), cx)?.cast::<T>(cx)?[0].clone();
    let (test, yes, no) = (test.cast::<Logical>(cx)?, yes.cast::<T>(cx)?, no.cast::<T>(cx)?);
    let mut chosen = allocate(test.len())?;
    chosen.extend(test.iter().zip(yes.iter().cycle().zip(no.iter().cycle())).map(
        |(truth, (yes, no))| match truth.get() {
            Some(truth) => if truth { yes } else { no }.clone(),
            None => missing.clone(),
        },
    ));
    Ok(chosen.into())
}

/// For each element of `test`, the corresponding one of `yes` or of `no`. The result has the attributes of `test`.
/// A branch that no element needs is not evaluated.
///
/// ```r
/// ifelse(c(-2, NA, 3) > 0, "up", "down")
/// #> [1] "down" NA     "up"
/// ```
#[builtin("ifelse(test, yes, no)")]
fn ifelse(cx: &mut Context, test: Operand, yes: Option<Lazy>, no: Option<Lazy>) -> Result<Operand> {
    if let Some(single) = test.ready().and_then(Value::copy_inline).filter(|single| single.type_of().is_real()) {
        let Some(truth) = single.first::<Logical>()?.get() else { return Ok(Operand::new(Logical::NA)) };
        let (code, name) = if truth { (yes, "yes") } else { (no, "no") };
        let chosen = cx.operand(code.ok_or_else(|| Error::missing_argument(name))?)?;
        if chosen.ready().is_some_and(|chosen| chosen.is_function() || chosen.as_symbol().is_some()) {
            return Ok(chosen);
        }
        let chosen = recyclable(cx, chosen)?.into_value(cx)?;
        return Ok(Operand::new(if chosen.type_of().is_list() {
            Value::list(vec![chosen.element(0)?])
        } else {
            chosen.element(0)?
        }));
    }
    let mut test = match test.type_of() {
        _ if test.ready().is_some_and(Value::is_factor) => bail!("invalid to change the storage mode of a factor"),
        // GNU R negates the test, which dates and their like refuse.
        ty if let Some(object) = test.ready().filter(|test| test.is_object() && ty.is_atomic()) => {
            let truths = object.coerce(Type::Logical, cx)?;
            cx.call_base("!", [truths.clone()]).map(|_| Operand::new(truths))?
        }
        ty if ty.is_real() => cx.unary(Unary::AsLogical, test, Keep::All)?,
        _ => Operand::new(test.into_value(cx)?.coerce(Type::Logical, cx)?),
    };
    let [has_false, has_true] = cx.outcomes(&mut test)?;
    let (yes, no) = match (branch(cx, yes, "yes", has_true)?, branch(cx, no, "no", has_false)?) {
        (Some(yes), Some(no)) => (yes, no),
        (Some(only), None) | (None, Some(only)) => {
            let only = Operand::new(only.into_value(cx)?);
            (only.clone(), only)
        }
        (None, None) => return Ok(test),
    };
    if yes.type_of().is_number() && no.type_of().is_number() {
        return cx.select(test, yes, no);
    }
    let (test, yes, no) = (test.into_value(cx)?, yes.into_value(cx)?, no.into_value(cx)?);
    let ty = yes.type_of().max(no.type_of());
    if yes.type_of().min(no.type_of()) == Type::Raw && !ty.is_list() {
        bail!("incompatible types (from logical to raw) in subassignment type fix");
    }
    let chosen = with_type!(ty, T => select::<T>(cx, &test, &yes, &no)?);
    let attributes = test.attributes().filter(|name| !ty.is_list() || name == NAMES);
    chosen.with_attributes(attributes).map(Operand::new)
}

fn parallel_strings(
    cx: &mut Context,
    operands: [Operand; 2],
    len: usize,
    winner: Ordering,
    na_rm: bool,
) -> Result<Value> {
    let [left, right] = operands;
    let (left, right) = (left.into_value(cx)?, right.into_value(cx)?);
    let (left, right) = (left.cast::<Str>(cx)?, right.cast::<Str>(cx)?);
    let pairs = left.iter().cycle().zip(right.iter().cycle()).take(len);
    let is_right = |x: &Str, y: &Str| {
        if x.is_na() || y.is_na() { x.is_na() == na_rm } else { cx.collation.compare(y, x) == winner }
    };
    Ok(pairs.map(|(x, y)| if is_right(x, y) { y } else { x }.clone()).collect())
}

/// For lists, and for classes such as dates and factors, which compare and convert by their methods.
fn parallel_by_methods(cx: &mut Context, values: &[Value], len: usize, winner: Ordering, na_rm: bool) -> Result<Value> {
    let stretched = |cx: &mut Context, x: &Value| match x.len() == len {
        true => Ok(x.clone()),
        false => cx.call_base("rep", [x.clone().into(), Argument::named("length.out", Value::count(len))]),
    };
    let mut best = stretched(cx, &values[0])?;
    for next in &values[1..] {
        let next = stretched(cx, next)?;
        let loses = cx.call_base(if winner == Ordering::Greater { "<" } else { ">" }, [best.clone(), next.clone()])?;
        let yields = cx.call_base("is.na", [if na_rm { &best } else { &next }.clone()])?;
        let either = cx.call_base("|", [loses, yields])?;
        let places = cx.call_base("which", [either])?;
        let winners = generic::select(cx, &next, places.clone())?;
        generic::assign(cx, &mut best, places, winners)?;
    }
    Ok(best)
}

/// `ops` are the kernel's operations without and with `na.rm`.
fn parallel(
    cx: &mut Context,
    Operands(mut operands): Operands,
    na_rm: Logical,
    ops: [Binary; 2],
    winner: Ordering,
) -> Result<Operand> {
    if operands.len() == 1 && operands[0].type_of() > Type::Character {
        return Ok(operands.remove(0));
    }
    let has_objects = operands.iter().filter_map(Operand::ready).any(Value::is_object);
    let Some(na_rm) = na_rm.get().or(has_objects.then_some(false)) else { bail!("invalid 'na.rm' value") };
    if has_objects && operands.iter().filter_map(Operand::ready).any(|x| x.inherits("data.frame")) {
        let values = operands.into_iter().map(|operand| operand.into_value(cx)).collect::<Result<Vec<_>>>()?;
        let function = if winner == Ordering::Greater { "pmax" } else { "pmin" };
        let options = [Argument::named("na.rm", na_rm)];
        return super::data_frame::operators::column_by_column(cx, function, &values, &options).map(Operand::new);
    }
    let lengths =
        operands.iter_mut().map(|operand| operand.len(cx)).collect::<Result<smallvec::SmallVec<[usize; 4]>>>()?;
    let Some(&longest) = lengths.iter().max() else { bail!("no arguments") };
    let len = if lengths.contains(&0) { 0 } else { longest };
    if lengths.iter().any(|own| len > 0 && len % own != 0) {
        cx.warn("an argument will be fractionally recycled")?;
    }
    let needs_methods = |x: &Value| x.type_of() == Type::List || (x.is_object() && x.dim().is_none());
    if operands.iter().filter_map(Operand::ready).any(needs_methods) {
        let values = operands.into_iter().map(|operand| operand.into_value(cx)).collect::<Result<Vec<_>>>()?;
        return parallel_by_methods(cx, &values, len, winner, na_rm).map(Operand::new);
    } else if operands
        .iter()
        .map(Operand::type_of)
        .any(|ty| !matches!(ty, Type::Null | Type::Character) && !ty.is_real())
    {
        bail!("invalid input type");
    }
    let attributes = match lengths[0] == len {
        true => operands[0].attributes().clone(),
        false => operands[0].attributes().filter(|name| !Attributes::is_shape(name)),
    };
    let has_strings = operands.iter().any(|operand| operand.type_of() == Type::Character);
    let mut operands = operands.into_iter();
    let first = operands.next().expect("there is a longest argument");
    operands.try_fold(first, |best, next| match has_strings {
        true => parallel_strings(cx, [best, next], len, winner, na_rm)?
            .with_attributes(attributes.clone())
            .map(Operand::new),
        false => cx.binary(ops[usize::from(na_rm)], [best, next], len, attributes.clone()),
    })
}

/// The largest of the arguments at each position. The result has the attributes of the first, or is a data frame if
/// any argument is one.
///
/// ```r
/// pmax(c(-1, 2, -3), 0)
/// #> [1] 0 2 0
/// pmax(0, data.frame(a = c(-1, 2), b = c(3, -4)))
/// #>   a b
/// #> 1 0 3
/// #> 2 2 0
/// ```
#[builtin("pmax(..., na.rm = FALSE)")]
fn pmax(cx: &mut Context, operands: Operands, Leading(na_rm): Leading<Logical>) -> Result<Operand> {
    parallel(cx, operands, na_rm, [Binary::Pmax, Binary::PmaxNaRm], Ordering::Greater)
}

/// The smallest of the arguments at each position. The result has the attributes of the first.
#[builtin("pmin(..., na.rm = FALSE)")]
fn pmin(cx: &mut Context, operands: Operands, Leading(na_rm): Leading<Logical>) -> Result<Operand> {
    parallel(cx, operands, na_rm, [Binary::Pmin, Binary::PminNaRm], Ordering::Less)
}

fn without_attributes(cx: &mut Context, Operands(mut operands): Operands) -> Result<Operands> {
    let are_several = operands.len() > 1;
    for operand in operands.iter_mut() {
        if operand.type_of() > Type::Character {
            bail!("invalid input type");
        } else if are_several && !operand.attributes().is_empty() {
            *operand = Operand::new(operand.clone().into_value(cx)?.with_attributes(Attributes::default())?);
        }
    }
    Ok(Operands(operands))
}

/// `pmax` without regard to attributes or classes.
#[builtin("pmax.int(..., na.rm = FALSE)")]
fn pmax_plainly(cx: &mut Context, operands: Operands, na_rm: Leading<Logical>) -> Result<Operand> {
    let operands = without_attributes(cx, operands)?;
    pmax(cx, operands, na_rm)
}

/// `pmin` without regard to attributes or classes.
#[builtin("pmin.int(..., na.rm = FALSE)")]
fn pmin_plainly(cx: &mut Context, operands: Operands, na_rm: Leading<Logical>) -> Result<Operand> {
    let operands = without_attributes(cx, operands)?;
    pmin(cx, operands, na_rm)
}

builtins![ifelse, pmax, pmin, pmax_plainly, pmin_plainly];
