//! Integers and bytes as strings of bits.

use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::value::is_na_real;

/// The bits that are set in both `a` and `b`, which are recycled.
///
/// ```r
/// bitwAnd(12L, 10L)
/// #> [1] 8
/// ```
#[builtin("bitwAnd(a, b)", quick = |operands| on_scalars(operands, and))]
fn bitw_and(cx: &mut Context, a: Value, b: Value) -> Result<Vec<i32>> {
    pairwise(cx, &a, &b, "bitwAnd", and)
}

/// The bits that are set in `a` or `b`, which are recycled.
#[builtin("bitwOr(a, b)", quick = |operands| on_scalars(operands, or))]
fn bitw_or(cx: &mut Context, a: Value, b: Value) -> Result<Vec<i32>> {
    pairwise(cx, &a, &b, "bitwOr", or)
}

/// The bits that are set in just one of `a` and `b`, which are recycled.
#[builtin("bitwXor(a, b)", quick = |operands| on_scalars(operands, xor))]
fn bitw_xor(cx: &mut Context, a: Value, b: Value) -> Result<Vec<i32>> {
    pairwise(cx, &a, &b, "bitwXor", xor)
}

/// The bits that are not set in `a`.
#[builtin("bitwNot(a)")]
fn bitw_not(cx: &mut Context, a: Value) -> Result<Vec<i32>> {
    pairwise(cx, &a, &(-1).into(), "bitNot", xor)
}

/// The 32 bits of `a` moved left by `n`, from 0 to 31.
#[builtin("bitwShiftL(a, n)", quick = |operands| on_scalars(operands, u32::checked_shl))]
fn bitw_shift_left(cx: &mut Context, a: Value, n: Value) -> Result<Vec<i32>> {
    let n = n.coerce_bare(Type::Integer, cx)?;
    pairwise(cx, &a, &n, "bitShiftL", u32::checked_shl)
}

/// The 32 bits of `a` moved right by `n`, from 0 to 31. Zeros come in on the left.
#[builtin("bitwShiftR(a, n)", quick = |operands| on_scalars(operands, u32::checked_shr))]
fn bitw_shift_right(cx: &mut Context, a: Value, n: Value) -> Result<Vec<i32>> {
    let n = n.coerce_bare(Type::Integer, cx)?;
    pairwise(cx, &a, &n, "bitShiftR", u32::checked_shr)
}

fn and(a: u32, b: u32) -> Option<u32> {
    Some(a & b)
}

fn or(a: u32, b: u32) -> Option<u32> {
    Some(a | b)
}

fn xor(a: u32, b: u32) -> Option<u32> {
    Some(a ^ b)
}

#[inline]
fn combine(a: i32, b: i32, operation: impl Fn(u32, u32) -> Option<u32>) -> i32 {
    operation(a as u32, b as u32).filter(|_| !a.is_na() && !b.is_na()).map_or(NA_INTEGER, |bits| bits as i32)
}

#[inline]
fn on_scalars(operands: &[Value], operation: impl Fn(u32, u32) -> Option<u32>) -> Option<Value> {
    let integer = |x: &Value| match x.kind() {
        Kind::Integer(word) => Some(word.int()),
        Kind::Double(word) if word.double().abs() <= i32::MAX.into() => Some(word.double() as i32),
        _ => None,
    };
    let [a, b] = operands else { return None };
    Some(combine(integer(a)?, integer(b)?, operation).into())
}

fn pairwise(
    cx: &mut Context,
    a: &Value,
    b: &Value,
    name: &str,
    operation: impl Fn(u32, u32) -> Option<u32>,
) -> Result<Vec<i32>> {
    match [a, b].map(|x| matches!(x.type_of(), Type::Integer | Type::Double)) {
        [true, true] => {}
        [false, false] => bail!("unimplemented type '{}' in '{name}'\n", a.type_of()),
        _ => bail!("'a' and 'b' must have the same type"),
    }
    let (a, b) = (a.cast::<i32>(cx)?, b.cast::<i32>(cx)?);
    let mut out = allocate(a.len().max(b.len()))?;
    let combined = |(&a, &b): (&i32, &i32)| combine(a, b, &operation);
    match &*b {
        [only] => out.extend(a.iter().map(|a| combined((a, only)))),
        _ if a.len() == b.len() => out.extend(a.iter().zip(b.iter()).map(combined)),
        _ => out.extend(a.iter().cycle().zip(b.iter().cycle()).take(a.len().max(b.len())).map(combined)),
    }
    Ok(out)
}

/// The 32 bits of each integer in `x`, lowest first, a byte for each.
#[builtin("intToBits(x)")]
fn int_to_bits(cx: &mut Context, x: Value) -> Result<Vec<u8>> {
    if x.is_factor() {
        bail!("argument 'x' must be an integer vector");
    }
    unpack(bytemuck::cast_slice(&x.cast::<i32>(cx)?))
}

/// The 64 bits of each double in `x`, lowest first, a byte for each.
#[builtin("numToBits(x)")]
fn num_to_bits(cx: &mut Context, x: Value) -> Result<Vec<u8>> {
    unpack(bytemuck::cast_slice(&num_to_ints(cx, x)?))
}

/// The bits of each double in `x` as two integers, the lower half first.
#[builtin("numToInts(x)")]
fn num_to_ints(cx: &mut Context, x: Value) -> Result<Vec<i32>> {
    // GNU R's NA lacks the bit that makes a NaN quiet.
    let bits = |&x: &f64| if is_na_real(x) { x.to_bits() & !(1 << 51) } else { x.to_bits() };
    Ok(x.cast::<f64>(cx)?.iter().map(bits).flat_map(|bits| [bits as i32, (bits >> 32) as i32]).collect())
}

/// The 8 bits of each byte in `x`, lowest first, a byte for each.
#[builtin("rawToBits(x)")]
fn raw_to_bits(x: Value) -> Result<Vec<u8>> {
    unpack(bytes(&x)?)
}

fn unpack(bytes: &[u8]) -> Result<Vec<u8>> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    // Each of eight copies keeps one bit of its own, which the addition carries to the top of that byte.
    let spread = |&byte: &u8| ((((u64::from(byte) * ONES) & 0x8040_2010_0804_0201) + 0x7f * ONES) >> 7) & ONES;
    let mut bits = allocate(bytes.len())?;
    bits.extend(bytes.iter().map(spread).map(u64::to_le_bytes));
    Ok(bits.into_flattened())
}

fn bytes(x: &Value) -> Result<&[u8]> {
    u8::downcast(x.elements()?).ok_or_else(|| Error::new("argument 'x' must be a raw vector"))
}

/// The bytes, integers or doubles whose bits, lowest first, are the lowest bits of the elements of `x`.
#[builtin("packBits(x, type = c(\"raw\", \"integer\", \"double\"))")]
fn pack_bits(cx: &mut Context, x: Value, ty: Option<Value>) -> Result<Value> {
    let width = match choice(ty, &["raw", "integer", "double"])? {
        "raw" => 8,
        "integer" => 32,
        _ => 64,
    };
    if !(Type::Raw..=Type::Integer).contains(&x.type_of()) {
        bail!("argument 'x' must be raw, integer or logical");
    }
    let bits = x.cast::<i32>(cx)?;
    if !bits.len().is_multiple_of(width) {
        bail!("argument 'x' must be a multiple of {width} long");
    } else if bits.contains(&NA_INTEGER) {
        bail!("argument 'x' must not contain NAs");
    }
    let pack = |bits: &[i32]| bits.iter().rev().fold(0, |packed: u64, &bit| packed << 1 | (bit & 1) as u64);
    let packed = bits.chunks(width).map(pack);
    Ok(match width {
        8 => packed.map(|bits| bits as u8).collect(),
        32 => packed.map(|bits| bits as i32).collect(),
        _ => packed.map(f64::from_bits).collect(),
    })
}

/// The bits of each byte in `x` moved left by `n`, or right if that is negative.
#[builtin("rawShift(x, n)")]
fn raw_shift(x: Value, AsInteger(n): AsInteger) -> Result<Value> {
    if n.unsigned_abs() > 8 {
        bail!("argument 'n' must be a small integer");
    }
    Ok(bytes(&x)?.iter().map(|&byte| (u32::from(byte) << (8 + n) >> 8) as u8).collect())
}

builtins![
    bitw_and,
    bitw_or,
    bitw_xor,
    bitw_not,
    bitw_shift_left,
    bitw_shift_right,
    int_to_bits,
    num_to_bits,
    num_to_ints,
    raw_to_bits,
    pack_bits,
    raw_shift,
];
