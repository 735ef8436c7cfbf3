//! The conversions between numeric types, which fuse.

use vecr_kernel::Unary;

use crate::eval::{Keep, on_few};
use crate::library::prelude::*;

fn convert(cx: &mut Context, op: Unary, to: Type, x: Option<Operand>) -> Result<Operand> {
    let x = x.unwrap_or(Operand::new(Value::NULL));
    match x.type_of() {
        Type::Integer if to == Type::Logical && x.is_factor() => {
            x.into_value(cx)?.labels()?.coerce_bare(to, cx).map(Operand::new)
        }
        from if from.is_real() => cx.unary(op, x, Keep::Nothing),
        _ => x.into_value(cx)?.coerce_bare(to, cx).map(Operand::new),
    }
}

fn quick_convert(op: Unary, arguments: &[Value]) -> Option<Value> {
    if let [x] = arguments { on_few(op, x) } else { None }
}

/// Converts to doubles, dropping all attributes. A string that is no number becomes NA, with a warning.
///
/// ```r
/// as.numeric(c("1.5", "1e3"))
/// #> [1]    1.5 1000.0
/// ```
#[builtin("as.double(x, ...)", primitive, generic, alias = "as.numeric", quick = |x| quick_convert(Unary::AsDouble, x))]
fn as_double(cx: &mut Context, x: Option<Operand>, _: SpareDots) -> Result<Operand> {
    convert(cx, Unary::AsDouble, Type::Double, x)
}

/// Converts to integers, truncating, and drops all attributes. A number that is too large becomes NA, with a warning.
#[builtin("as.integer(x, ...)", primitive, generic, quick = |x| quick_convert(Unary::AsInteger, x))]
fn as_integer(cx: &mut Context, x: Option<Operand>, _: SpareDots) -> Result<Operand> {
    convert(cx, Unary::AsInteger, Type::Integer, x)
}

/// Converts to truth values, dropping all attributes. Every number but zero is TRUE.
#[builtin("as.logical(x, ...)", primitive, generic, quick = |x| quick_convert(Unary::AsLogical, x))]
fn as_logical(cx: &mut Context, x: Option<Operand>, _: SpareDots) -> Result<Operand> {
    convert(cx, Unary::AsLogical, Type::Logical, x)
}

builtins![as_double, as_integer, as_logical];
