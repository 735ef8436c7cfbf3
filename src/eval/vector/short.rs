//! Operations on vectors so short that R's rules in full would cost more than the arithmetic.
//!
//! Each function declines anything that would warn, recycle unevenly or merge attributes.

use vecr_kernel::{Binary, Engine, Flag, Scalar, Unary};

use super::convert::slice;
use super::scalar::on_scalar;
use crate::eval::Machine;
use crate::value::index::shortcut::unshared;
use crate::value::{Attributes, Complex64, Data, Element, Kind, Value, Word};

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
fn collect(len: usize, compute: impl Fn(usize) -> (Scalar, Option<Flag>)) -> Option<Data> {
    macro_rules! all {
        ($variant:ident, $first:expr) => {{
            let mut results = Vec::with_capacity(len);
            results.push($first);
            for index in 1..len {
                let (Scalar::$variant(result), None) = compute(index) else { return None };
                results.push(result);
            }
            Some(Data::$variant(results.into()))
        }};
    }
    match compute(0) {
        (Scalar::Double(first), None) => all!(Double, first),
        (Scalar::Integer(first), None) => all!(Integer, first),
        (Scalar::Logical(first), None) => all!(Logical, first),
        _ => None,
    }
}

#[inline(always)]
fn with_attributes(data: Data, attributes: Option<&Attributes>) -> Value {
    match attributes {
        None => data.into(),
        Some(attributes) => Value::from_parts(data, attributes.clone()),
    }
}

#[inline(never)]
fn is_shape_only(attributes: &Attributes) -> bool {
    attributes.iter().all(|(name, _)| Attributes::is_shape(name))
}

/// Whether a result of length `len` simply has the attributes of the first operand that has any.
#[inline(always)]
fn has_evident_attributes(left: &Value, right: &Value, len: usize) -> bool {
    #[inline(never)]
    fn check(left: &Value, right: &Value, len: usize) -> bool {
        let suits = |side: &Value| attributes_of(side).is_none_or(|own| side.len() == len && is_shape_only(own));
        let agree = attributes_of(left)
            .zip(attributes_of(right))
            .is_none_or(|(left, right)| left.iter().len() == 1 && right.iter().len() == 1 && left.dim() == right.dim());
        suits(left) && suits(right) && agree
    }
    (attributes_of(left).is_none() && attributes_of(right).is_none()) || check(left, right, len)
}

/// Writes each `step(index, element)` over a temporary's doubles, if it has `len` of them.
#[inline(always)]
fn update(temporary: &mut Value, len: usize, step: impl Fn(usize, f64) -> (Scalar, Option<Flag>)) -> Option<Value> {
    let Data::Double(buffer) = &mut unshared(temporary)?.data else { return None };
    for (index, x) in buffer.on_host_mut().filter(|xs| xs.len() == len)?.iter_mut().enumerate() {
        if let (Scalar::Double(result), _) = step(index, *x) {
            *x = result;
        }
    }
    Some(temporary.take())
}

/// An operator on real vectors of at most `SHORT` elements. The result takes over an operand where it can.
#[inline(always)]
pub fn on_short_reals(op: Binary, left: &mut Value, right: &mut Value) -> Option<Value> {
    let (left_len, right_len) = (Reals::of(left)?.len(), Reals::of(right)?.len());
    let len = left_len.max(right_len);
    if (left_len != right_len && left_len.min(right_len) != 1) || !has_evident_attributes(left, right, len) {
        return None;
    }
    // These never warn, so they cannot have to decline with an operand half overwritten.
    if matches!(op, Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide) {
        let (left_is_bare, ys) = (attributes_of(left).is_none(), Reals::of(right)?);
        if (!left_is_bare || attributes_of(right).is_none())
            && let Some(result) = update(left, len, |index, x| op.on_doubles(x, ys.double(index)))
        {
            return Some(result);
        }
        let xs = Reals::of(left)?;
        if left_is_bare && let Some(result) = update(right, len, |index, y| op.on_doubles(xs.double(index), y)) {
            return Some(result);
        }
    }
    let data = match (Reals::of(left)?, Reals::of(right)?) {
        (Reals::Integers(xs), Reals::Integers(ys)) => {
            collect(len, |index| op.on_ints(recycled(xs, index), recycled(ys, index)))
        }
        (xs, ys) => collect(len, |index| op.on_doubles(xs.double(index), ys.double(index))),
    };
    Some(with_attributes(data?, attributes_of(left).or(attributes_of(right))))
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
    let data = match Reals::of(x) {
        Some(Reals::Integers(xs)) => collect(xs.len(), |index| op.on_int(xs[index])),
        Some(Reals::Doubles(xs)) => collect(xs.len(), |index| op.on_double(xs[index])),
        None if matches!(op, Unary::Re | Unary::Im | Unary::Mod | Unary::Abs) => {
            return op.on_scalar(Scalar::Complex(lone_complex(x)?)).map(|(result, _)| result.into());
        }
        None => None,
    };
    data.map(Value::from)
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
