//! Operations on vectors so short that R's rules in full would cost more than the arithmetic.
//!
//! Each function declines anything that would warn, recycle unevenly or merge attributes.

use vecr_kernel::lanes::Arithmetic;
use vecr_kernel::{Binary, Engine, Flag, Scalar, Unary};

use super::convert::slice;
use super::scalar::on_scalar;
use crate::eval::Machine;
use crate::value::index::shortcut::unshared;
use crate::value::{Attributes, Complex64, Data, Element, Kind, Value, Vector, Word};

/// Up to this length a plain loop beats a call into the kernel.
const SHORT: usize = 16;

impl Machine {
    /// Whether short vectors may bypass the engine. A test of a device asks it to plan for them too.
    #[inline(always)]
    pub fn has_shortcuts(&self) -> bool {
        self.engine.min_plan_len() > SHORT
    }
}

/// The numbers of a short real vector. Logicals count as integers.
#[derive(Clone, Copy)]
enum Reals<'a> {
    Integers(&'a [i32]),
    Doubles(&'a [f64]),
}

impl Reals<'_> {
    #[inline(always)]
    fn of(value: &Value) -> Option<Reals<'_>> {
        let reals = match value.kind() {
            Kind::Double(word) => Reals::Doubles(word.as_slice()),
            Kind::Integer(word) | Kind::Logical(word) => Reals::Integers(word.as_slice()),
            Kind::Vector(vector) => match &vector.data {
                Data::Double(buffer) => Reals::Doubles(buffer.on_host()?),
                Data::Integer(buffer) | Data::Logical(buffer) => Reals::Integers(buffer.on_host()?),
                _ => return None,
            },
            _ => return None,
        };
        (1..=SHORT).contains(&reals.len()).then_some(reals)
    }

    #[inline(always)]
    fn len(self) -> usize {
        match self {
            Reals::Integers(xs) => xs.len(),
            Reals::Doubles(xs) => xs.len(),
        }
    }

    #[inline(always)]
    fn double(self, index: usize) -> f64 {
        match self {
            Reals::Integers(xs) => Word::from_int(recycled(xs, index)).int_as_double(),
            Reals::Doubles(xs) => recycled(xs, index),
        }
    }
}

/// For a slice that is either long enough or of length one.
#[inline(always)]
fn recycled<T: Copy>(xs: &[T], index: usize) -> T {
    xs[index.min(xs.len() - 1)]
}

#[inline(always)]
fn attributes_of(value: &Value) -> Option<&Attributes> {
    value.as_vector().map(|vector| &vector.attributes).filter(|attributes| !attributes.is_empty())
}

/// The `len` results of `compute`, unless one is flagged.
#[inline(always)]
fn collect(
    len: usize,
    attributes: Option<&Attributes>,
    compute: impl Fn(usize) -> (Scalar, Option<Flag>),
) -> Option<Value> {
    macro_rules! all {
        ($variant:ident, $first:expr) => {{
            let mut results = Vec::with_capacity(len);
            results.push($first);
            for index in 1..len {
                let (Scalar::$variant(result), None) = compute(index) else { return None };
                results.push(result);
            }
            Some(Value::from_parts(
                Data::$variant(results.into()),
                attributes.map_or_else(Attributes::default, Clone::clone),
            ))
        }};
    }
    match compute(0) {
        (only, None) if len == 1 && attributes.is_none() => Some(only.into()),
        (Scalar::Double(first), None) => all!(Double, first),
        (Scalar::Integer(first), None) => all!(Integer, first),
        (Scalar::Logical(first), None) => all!(Logical, first),
        _ => None,
    }
}

#[inline(never)]
fn is_shape_only(attributes: &Attributes) -> bool {
    attributes.iter().all(|(name, _)| Attributes::is_shape(name))
}

/// Whether a result of length `len` simply has the attributes of the first operand that has any.
#[inline(never)]
fn has_evident_attributes(left: &Value, right: &Value, len: usize) -> bool {
    let suits = |side: &Value| attributes_of(side).is_none_or(|own| side.len() == len && is_shape_only(own));
    let agree = attributes_of(left)
        .zip(attributes_of(right))
        .is_none_or(|(left, right)| left.iter().len() == 1 && right.iter().len() == 1 && left.dim() == right.dim());
    suits(left) && suits(right) && agree
}

/// `+ - * /` of a temporary's doubles with one number or as many, written over them. `step` takes the temporary's first.
#[inline(always)]
fn update(temporary: &mut Value, other: &Value, step: impl Fn(f64, f64) -> (Scalar, Option<Flag>)) -> Option<Value> {
    let Vector { data: Data::Double(buffer), attributes, .. } = unshared(temporary)? else { return None };
    let xs =
        buffer.on_host_mut().filter(|xs| xs.len() <= SHORT && (attributes.is_empty() || is_shape_only(attributes)))?;
    let apply = |x: &mut f64, y: f64| {
        if let (Scalar::Double(result), _) = step(*x, y) {
            *x = result;
        }
    };
    match other.kind() {
        Kind::Double(y) => xs.iter_mut().for_each(|x| apply(x, y.double())),
        Kind::Vector(other) if let (Data::Double(ys), true) = (&other.data, other.attributes.is_empty()) => {
            let ys = ys.on_host().filter(|ys| ys.len() == xs.len())?;
            xs.iter_mut().zip(ys).for_each(|(x, &y)| apply(x, y));
        }
        _ => return None,
    }
    Some(temporary.take())
}

/// An operator on real vectors of at most `SHORT` elements. The result takes over an operand where it can.
#[inline(always)]
pub fn on_short_reals(op: Binary, left: &mut Value, right: &mut Value) -> Option<Value> {
    // These never warn, so they cannot have to decline with an operand half overwritten.
    if matches!(op, Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide) {
        if let result @ Some(_) = update(left, right, |x, y| op.on_doubles(x, y)) {
            return result;
        } else if let result @ Some(_) = update(right, left, |y, x| op.on_doubles(x, y)) {
            return result;
        }
    } else if op == Binary::Power
        && bare_doubles(right).is_some_and(|exponent| exponent == [2.0])
        && let result @ Some(_) = update(left, right, |x, _| Binary::Multiply.on_doubles(x, x))
    {
        return result;
    }
    let (xs, ys) = (Reals::of(left)?, Reals::of(right)?);
    let (len, attributes) = (xs.len().max(ys.len()), attributes_of(left).or(attributes_of(right)));
    if (xs.len() != ys.len() && xs.len().min(ys.len()) != 1)
        || (attributes.is_some() && !has_evident_attributes(left, right, len))
    {
        return None;
    }
    match (xs, ys) {
        (Reals::Integers(xs), Reals::Integers(ys)) => collect(
            len,
            attributes,
            #[inline(always)]
            |index| op.on_ints(recycled(xs, index), recycled(ys, index)),
        ),
        _ => collect(
            len,
            attributes,
            #[inline(always)]
            |index| op.on_doubles(xs.double(index), ys.double(index)),
        ),
    }
}

/// One number of any type, without attributes, as a complex number.
#[inline(always)]
fn lone_complex(value: &Value) -> Option<Complex64> {
    match value.kind() {
        Kind::Double(word) => Some(word.double().into()),
        Kind::Vector(vector) if let (Data::Complex(buffer), true) = (&vector.data, vector.attributes.is_empty()) => {
            if let [z] = buffer.on_host()? {
                Some(*z)
            } else {
                None
            }
        }
        _ => None,
    }
}

/// Sums, products and squares of single complex numbers, where all is finite and so has no special case.
#[inline(always)]
pub fn on_lone_complex(op: Binary, left: &mut Value, right: &Value) -> Option<Value> {
    let (z, w) = (lone_complex(left)?, lone_complex(right)?);
    let result = match op {
        Binary::Add => z + w,
        Binary::Subtract => z - w,
        Binary::Multiply => z * w,
        Binary::Power if w == Complex64::from(2.0) => z * z,
        _ => return None,
    };
    if !(result.is_finite() && result.re != 0.0 && result.im != 0.0) {
        return None;
    }
    match unshared(left).and_then(|vector| Complex64::downcast_mut(&mut vector.data).ok()?) {
        Some([own]) => *own = result,
        _ => return Some(result.into()),
    }
    Some(left.take())
}

#[inline(always)]
pub(super) fn bare_doubles(value: &Value) -> Option<&[f64]> {
    match value.kind() {
        Kind::Double(word) => Some(word.as_slice()),
        Kind::Vector(vector) if let (Data::Double(buffer), true) = (&vector.data, vector.attributes.is_empty()) => {
            buffer.on_host()
        }
        _ => None,
    }
}

/// The elements of a vector of `len` doubles that nothing else holds.
#[inline(always)]
fn spare_doubles(value: &mut Value, len: usize) -> Option<&mut [f64]> {
    let Data::Double(buffer) = &mut unshared(value)?.data else { return None };
    buffer.on_host_mut().filter(|xs| xs.len() == len).map(Vec::as_mut_slice)
}

/// `+ - * /` and squares of doubles without attributes that are too few for a plan. The result takes over an operand
/// where it can.
#[inline(always)]
pub fn on_bare_doubles(m: &mut Machine, op: Binary, left: &mut Value, right: &mut Value) -> Option<Value> {
    let is_square = op == Binary::Power && bare_doubles(right)? == [2.0];
    let op = match op {
        Binary::Add => Arithmetic::Add,
        Binary::Subtract => Arithmetic::Subtract,
        Binary::Multiply => Arithmetic::Multiply,
        Binary::Divide => Arithmetic::Divide,
        _ => is_square.then_some(Arithmetic::Multiply)?,
    };
    let lens = [bare_doubles(left)?.len(), bare_doubles(right)?.len()];
    let len = lens[0].max(lens[1]);
    if !(2..m.engine.min_plan_len()).contains(&len) || (lens[0] != lens[1] && !lens.contains(&1)) {
        return None;
    }
    if let Some(own) = spare_doubles(left, len) {
        m.engine.update(op, [None, bare_doubles(right).filter(|_| !is_square)], own);
        return Some(left.take());
    } else if let Some(own) = spare_doubles(right, len) {
        m.engine.update(op, [bare_doubles(left), None], own);
        return Some(right.take());
    }
    let operands = [bare_doubles(left)?, bare_doubles(if is_square { left } else { right })?];
    let result = Value::from_parts(Data::Double(m.engine.arithmetic(op, operands, len).into()), Attributes::default());
    m.charge(&result);
    Some(result)
}

/// An operator on vectors without attributes that are too short for a plan.
#[inline(never)]
pub fn on_bare_vectors(engine: &Engine, op: Binary, left: &Value, right: &Value) -> Option<Value> {
    let bare = |side| {
        Some(side)
            .filter(|side: &&Value| !side.is_pending() && attributes_of(side).is_none() && side.type_of().is_number())
    };
    let (left_len, right_len) = (bare(left)?.len(), bare(right)?.len());
    if left_len.max(right_len) >= engine.min_plan_len() || (left_len != right_len && left_len.min(right_len) != 1) {
        return None;
    }
    let (numbers, flag) = engine.binary(op, slice(left).ok()?, slice(right).ok()?).ok()?;
    flag.is_none().then(|| numbers.into())
}

/// A function of one number, or of a short vector without attributes.
#[inline(always)]
pub fn on_few(op: Unary, x: &Value) -> Option<Value> {
    if let result @ Some(_) = on_scalar(op, x) {
        return result;
    }
    x.as_vector().filter(|vector| vector.attributes.is_empty())?;
    match Reals::of(x) {
        Some(Reals::Integers(xs)) => collect(
            xs.len(),
            None,
            #[inline(always)]
            |index| op.on_int(xs[index]),
        ),
        Some(Reals::Doubles(xs)) => collect(
            xs.len(),
            None,
            #[inline(always)]
            |index| op.on_double(xs[index]),
        ),
        None if matches!(op, Unary::Re | Unary::Im | Unary::Mod | Unary::Abs) => {
            op.on_scalar(Scalar::Complex(lone_complex(x)?)).map(|(result, _)| result.into())
        }
        None => None,
    }
}

/// Offers `visit` each number of a scalar or of a short vector that has no class, until it declines one.
#[inline(always)]
pub fn each_of_few(x: &Value, mut visit: impl FnMut(f64) -> Option<()>) -> Option<()> {
    match x.kind() {
        Kind::Double(word) => visit(word.double()),
        Kind::Integer(word) | Kind::Logical(word) => visit(word.int_as_double()),
        _ => {
            let reals = Reals::of(x).filter(|_| !x.is_object())?;
            (0..reals.len()).try_for_each(|index| visit(reals.double(index)))
        }
    }
}
