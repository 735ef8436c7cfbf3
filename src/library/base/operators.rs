//! The operators as functions. Written as operators, they reach the same code without passing through here.

use vecr_kernel::{Binary, Buffer, Unary};

use crate::eval::on_scalars;
use crate::library::prelude::*;
use crate::value::Data;

#[inline]
fn apply(cx: &mut Context, op: Binary, left: Operand, right: Operand) -> Result<Operand> {
    match left.ready().zip(right.ready()).and_then(|(left, right)| on_scalars(op, left, right)) {
        Some(result) => Ok(Operand::new(result)),
        None => cx.operator(op, left, right),
    }
}

/// For `Reduce` and its kin.
#[inline]
fn quickly(op: Binary, operands: &[Value]) -> Option<Value> {
    if let [left, right] = operands { on_scalars(op, left, right) } else { None }
}

macro_rules! operators {
    ($($(#[$help:meta])* $function:ident = $op:ident as $usage:literal;)*) => {$(
        $(#[$help])*
        #[builtin($usage, primitive, group = "Ops", quick = |operands| quickly(Binary::$op, operands))]
        fn $function(cx: &mut Context, left: Operand, right: Operand) -> Result<Operand> {
            apply(cx, Binary::$op, left, right)
        }
    )*};
}

operators! {
    /// Multiplies element by element. An integer result that is too large is NA.
    multiply = Multiply as "`*`(e1, e2)";
    /// Divides element by element. The result is never an integer.
    divide = Divide as "`/`(e1, e2)";
    /// Raises to a power, element by element.
    power = Power as "`^`(e1, e2)";
    /// The remainder of a division that rounds down, so it has the sign of the divisor. It is exact.
    ///
    /// ```r
    /// c(7, -7) %% 3
    /// #> [1] 1 2
    /// ```
    modulo = Modulo as "`%%`(e1, e2)";
    /// The quotient, rounded down.
    floor_divide = FloorDivide as "`%/%`(e1, e2)";
    /// Whether each element is less than its counterpart. Strings compare in the order of `sort`.
    less = Less as "`<`(e1, e2)";
    /// Whether each element is at most its counterpart.
    less_equal = LessEqual as "`<=`(e1, e2)";
    /// Whether each element is greater than its counterpart.
    greater = Greater as "`>`(e1, e2)";
    /// Whether each element is at least its counterpart.
    greater_equal = GreaterEqual as "`>=`(e1, e2)";
    /// Whether each element equals its counterpart. A comparison with NA is NA.
    equal = Equal as "`==`(e1, e2)";
    /// Whether each element differs from its counterpart.
    not_equal = NotEqual as "`!=`(e1, e2)";
    /// "And", element by element. `NA & FALSE` is FALSE.
    and = And as "`&`(e1, e2)";
    /// "Or", element by element. `NA | TRUE` is TRUE.
    or = Or as "`|`(e1, e2)";
}

/// Adds element by element, recycling the shorter vector. An integer result that is too large is NA.
#[builtin("`+`(e1, e2 = none)", primitive, group = "Ops", quick = |operands| quickly(Binary::Add, operands))]
fn add(cx: &mut Context, left: Operand, right: Option<Operand>) -> Result<Operand> {
    match (right, left.type_of()) {
        (Some(right), _) => apply(cx, Binary::Add, left, right),
        (None, Type::Integer | Type::Double | Type::Complex) => Ok(left),
        (None, _) => cx.prefix_operator(Unary::AsInteger, left),
    }
}

/// Subtracts element by element, or negates one vector.
#[builtin("`-`(e1, e2 = none)", primitive, group = "Ops", quick = |operands| quickly(Binary::Subtract, operands))]
fn subtract(cx: &mut Context, left: Operand, right: Option<Operand>) -> Result<Operand> {
    match right {
        Some(right) => apply(cx, Binary::Subtract, left, right),
        None => cx.prefix_operator(Unary::Negate, left),
    }
}

/// "Not", element by element.
#[builtin("`!`(x)", primitive, group = "Ops")]
fn not(cx: &mut Context, x: Operand) -> Result<Operand> {
    cx.prefix_operator(Unary::Not, x)
}

/// Whether exactly one of each pair is true.
#[builtin("xor(x, y)")]
fn xor(cx: &mut Context, x: Value, y: Value) -> Result<Operand> {
    if x.is_object() || y.is_object() {
        let (either, both) = (cx.call_base("|", [x.clone(), y.clone()])?, cx.call_base("&", [x, y])?);
        let not_both = cx.call_base("!", [both])?;
        return cx.call_base("&", [either, not_both]).map(Operand::new);
    }
    let mut combine = |op| cx.operator(op, Operand::new(x.clone()), Operand::new(y.clone()));
    let (either, both) = (combine(Binary::Or)?, combine(Binary::And)?);
    let not_both = cx.prefix_operator(Unary::Not, both)?;
    cx.operator(Binary::And, either, not_both)
}

fn is_single(x: &Value, truth: Logical) -> bool {
    x.type_of() == Type::Logical && x.len() == 1 && x.first().ok() == Some(truth)
}

/// Whether `x` is one TRUE, and nothing else.
#[builtin("isTRUE(x)", quick = |x| Some(is_single(x.first()?, Logical::TRUE).into()))]
fn is_true(x: Value) -> Result<bool> {
    Ok(is_single(&x, Logical::TRUE))
}

/// Whether `x` is one FALSE, and nothing else.
#[builtin("isFALSE(x)")]
fn is_false(x: Value) -> Result<bool> {
    Ok(is_single(&x, Logical::FALSE))
}

/// `x`, unless it is `NULL`; then `y`.
#[builtin("`%||%`(x, y)")]
fn unless_null(cx: &mut Context, x: Value, y: Result<Lazy>) -> Result<Value> {
    if x.is_null() { y?.force(cx) } else { Ok(x) }
}

/// `from:to`, as a compact range.
pub fn colon_range(from: f64, to: f64) -> Result<Value> {
    // The slack keeps `1:(0.3 / 0.1)` from losing its last element to rounding.
    let steps = (to - from).abs() + f64::from(f32::EPSILON);
    if from.is_nan() || to.is_nan() {
        bail!("NA/NaN argument");
    } else if steps.is_nan() || steps >= (1_u64 << 52) as f64 {
        bail!("result would be too long a vector");
    }
    let (len, step) = (steps as usize + 1, if from <= to { 1 } else { -1 });
    let is_integer = |x: f64| x.abs() <= f64::from(i32::MAX) && f64::from(x as i32) == x;
    Ok(match is_integer(from) && is_integer(from + (len - 1) as f64 * f64::from(step)) {
        true => Value::range(from as i32, step, len),
        false => Data::Double(Buffer::range(from, step.into(), len)).into(),
    })
}

fn quick_colon(ends: &[Value]) -> Option<Value> {
    match (ends.first()?.kind(), ends.get(1)?.kind()) {
        (Kind::Integer(from), Kind::Integer(to)) if from.int() != NA_INTEGER && to.int() != NA_INTEGER => {
            let (from, to) = (from.int(), to.int());
            Some(Value::range(from, if from <= to { 1 } else { -1 }, from.abs_diff(to) as usize + 1))
        }
        _ => colon_range(ends[0].copy_inline()?.first().ok()?, ends[1].copy_inline()?.first().ok()?).ok(),
    }
}

/// The numbers from `from` to `to` in steps of one, up or down. They take no memory until one is changed.
///
/// Two factors give their `interaction`.
///
/// ```r
/// 3:0
/// #> [1] 3 2 1 0
/// ```
#[builtin("`:`(from, to)", primitive, quick = quick_colon)]
fn colon(cx: &mut Context, from: Value, to: Value) -> Result<Value> {
    if from.is_factor() && to.is_factor() {
        if from.len() != to.len() {
            bail!("unequal factor lengths");
        }
        let options = [Argument::named("sep", ":"), Argument::named("lex.order", true)];
        return cx.call_base("interaction", [from.into(), to.into()].into_iter().chain(options));
    }
    let mut end = |end: &Value| match end.len() {
        0 => bail!("argument of length 0"),
        1 => end.first_or_warn(cx),
        len => cx
            .warn(&format!("numerical expression has {len} elements: only the first used"))
            .and_then(|()| end.first_or_warn(cx)),
    };
    colon_range(end(&from)?, end(&to)?)
}

builtins![
    multiply,
    divide,
    power,
    modulo,
    floor_divide,
    less,
    less_equal,
    greater,
    greater_equal,
    equal,
    not_equal,
    and,
    or,
    add,
    subtract,
    not,
    xor,
    is_true,
    is_false,
    unless_null,
    colon
];
