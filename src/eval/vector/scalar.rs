//! Shortcuts for single numbers and tiny vectors. Each declines anything that has attributes or would warn.

use std::rc::Rc;

use vecr_kernel::{Binary, Flag, Scalar, Unary};

use crate::value::{Data, Kind, NA_INTEGER, Value, Word};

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

/// Up to this length a plain loop beats a call into the kernel.
const SHORT: usize = 16;

#[inline(always)]
fn short_doubles(value: &Value) -> Option<&[f64]> {
    match value.kind() {
        Kind::Double(word) => Some(word.as_slice()),
        Kind::Vector(vector) if let (Data::Double(buffer), true) = (&vector.data, vector.attributes.is_empty()) => {
            buffer.on_host().filter(|xs| (1..=SHORT).contains(&xs.len()))
        }
        _ => None,
    }
}

/// The elements of a temporary that nothing else holds.
#[inline(always)]
fn reusable(value: &mut Value, len: usize) -> Option<&mut [f64]> {
    let Kind::Vector(vector) = value.kind_mut() else { return None };
    let Data::Double(buffer) = &mut Rc::get_mut(vector)?.data else { return None };
    buffer.on_host_mut().map(Vec::as_mut_slice).filter(|xs| xs.len() == len)
}

/// `+ - * /` on the little state vectors of simulations. The result takes over an operand where it can.
#[inline(always)]
pub fn on_short_doubles(op: Binary, left: &mut Value, right: &mut Value) -> Option<Value> {
    if !matches!(op, Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide) {
        return None;
    }
    let apply = |x, y| if let (Scalar::Double(result), _) = op.on_doubles(x, y) { result } else { f64::NAN };
    let at = |xs: &[f64], index: usize| xs[index.min(xs.len() - 1)];
    let (left_len, right_len) = (short_doubles(left)?.len(), short_doubles(right)?.len());
    let len = left_len.max(right_len);
    if left_len != right_len && left_len.min(right_len) != 1 {
        return None;
    }
    if let Some(xs) = reusable(left, len) {
        let ys = short_doubles(right)?;
        xs.iter_mut().enumerate().for_each(|(index, x)| *x = apply(*x, at(ys, index)));
        return Some(left.take());
    }
    let xs = short_doubles(left)?;
    if let Some(ys) = reusable(right, len) {
        ys.iter_mut().enumerate().for_each(|(index, y)| *y = apply(at(xs, index), *y));
        return Some(right.take());
    }
    let ys = short_doubles(right)?;
    Some((0..len).map(|index| apply(at(xs, index), at(ys, index))).collect())
}
