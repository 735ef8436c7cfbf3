//! Shortcuts for single numbers. Each declines anything that would warn.

use vecr_kernel::{Binary, Flag, Scalar, Unary};

use crate::value::{Kind, NA_INTEGER, Value, Word};

#[inline(always)]
fn quiet((result, flag): (Scalar, Option<Flag>)) -> Option<Value> {
    flag.is_none().then(|| result.into())
}

#[inline(always)]
pub fn on_scalar(op: Unary, x: &Value) -> Option<Value> {
    match x.kind() {
        Kind::Double(x) => quiet(op.on_double(x.double())),
        Kind::Integer(x) | Kind::Logical(x) => quiet(op.on_int(x.int())),
        _ => None,
    }
}

#[inline(always)]
pub fn on_scalars(op: Binary, x: &Value, y: &Value) -> Option<Value> {
    use Kind::{Double, Integer, Logical};
    let (x, y) = match (x.kind(), y.kind()) {
        (Double(x), Double(y)) => (x.double(), y.double()),
        (Integer(x) | Logical(x), Integer(y) | Logical(y)) => return quiet(op.on_ints(x.int(), y.int())),
        (Double(x), Integer(y) | Logical(y)) => (x.double(), y.int_as_double()),
        (Integer(x) | Logical(x), Double(y)) => (x.int_as_double(), y.double()),
        (Kind::String(x), Kind::String(y)) if matches!(op, Binary::Equal | Binary::NotEqual) => {
            return (!x.is_na() && !y.is_na()).then(|| ((x == y) == (op == Binary::Equal)).into());
        }
        _ => return None,
    };
    quiet(op.on_doubles(x, y))
}

/// The result where one instruction gives it: no NA is involved, and nothing overflows.
#[inline(always)]
pub fn on_plain_numbers(op: Binary, x: &Value, y: &Value) -> Option<Value> {
    use Kind::{Double, Integer, Logical};
    let present = |word: &Word| Some(word.int()).filter(|&x| x != NA_INTEGER);
    let (x, y) = match (x.kind(), y.kind()) {
        (Double(x), Double(y)) => (x.double(), y.double()),
        (Integer(x) | Logical(x), Integer(y) | Logical(y)) => return on_plain_integers(op, present(x)?, present(y)?),
        (Double(x), Integer(y) | Logical(y)) => (x.double(), present(y)?.into()),
        (Integer(x) | Logical(x), Double(y)) => (present(x)?.into(), y.double()),
        _ => return None,
    };
    let result = match op {
        Binary::Add => x + y,
        Binary::Subtract => x - y,
        Binary::Multiply => x * y,
        Binary::Divide => x / y,
        Binary::Power | Binary::Modulo | Binary::FloorDivide | Binary::And | Binary::Or => {
            return quiet(op.on_doubles(x, y));
        }
        _ if x.is_nan() || y.is_nan() => return None,
        _ => return compare(op, x, y),
    };
    if result.is_nan() { None } else { Some(result.into()) }
}

#[inline(always)]
fn on_plain_integers(op: Binary, x: i32, y: i32) -> Option<Value> {
    let result = match op {
        Binary::Add => x.checked_add(y)?,
        Binary::Subtract => x.checked_sub(y)?,
        Binary::Multiply => x.checked_mul(y)?,
        Binary::Modulo if y > 0 => x.rem_euclid(y),
        Binary::FloorDivide if y > 0 => x.div_euclid(y),
        Binary::Divide | Binary::Power | Binary::And | Binary::Or => return quiet(op.on_ints(x, y)),
        _ => return compare(op, x, y),
    };
    if result == NA_INTEGER { None } else { Some(result.into()) }
}

#[inline(always)]
fn compare<T: PartialOrd>(op: Binary, x: T, y: T) -> Option<Value> {
    Some(Value::from(match op {
        Binary::Less => x < y,
        Binary::LessEqual => x <= y,
        Binary::Greater => x > y,
        Binary::GreaterEqual => x >= y,
        Binary::Equal => x == y,
        Binary::NotEqual => x != y,
        _ => return None,
    }))
}
