//! L'Ecuyer's combined multiple recursive generator MRG32k3a (1999), and its independent streams (2002).

use super::stream::Generator;
use crate::library::prelude::*;

builtins![next_stream, next_substream];

pub const WORDS: usize = 6;
pub const MODULI: [u64; 2] = [4_294_967_087, 4_294_944_443];
/// What each of the two recursions multiplies its last three numbers by, the oldest first.
const FACTORS: [[u64; 3]; 2] = [[MODULI[0] - 810_728, 1_403_580, 0], [MODULI[1] - 1_370_589, 0, 527_612]];

#[inline(always)]
fn dot(xs: [u64; 3], ys: [u64; 3], modulus: u64) -> u64 {
    xs.into_iter().zip(ys).map(|(x, y)| x * y % modulus).sum::<u64>() % modulus
}

/// Advances the `state`, and gives a number strictly between 0 and 1.
#[inline(never)]
pub fn uniform(state: &mut [u32; WORDS]) -> f64 {
    let [first, second] = [0, 1].map(|part| {
        let last = &mut state.as_chunks_mut::<3>().0[part];
        let next = dot(FACTORS[part], last.map(u64::from), MODULI[part]);
        *last = [last[1], last[2], next as u32];
        next
    });
    let difference = if first > second { first - second } else { first + MODULI[0] - second };
    difference as f64 * (1.0 / (MODULI[0] + 1) as f64)
}

/// The `seed` as it will be after 2 to the power `doublings` draws.
fn leap(cx: &mut Context, seed: &Value, doublings: u32) -> Result<Value> {
    let mut seed = seed.cast::<i32>(cx)?.into_owned();
    if seed.len() != WORDS + 1 || Generator::of(seed[0]) != Some(Generator::Combined) {
        bail!("invalid value of 'seed'");
    }
    for ((last, factors), modulus) in seed[1..].as_chunks_mut::<3>().0.iter_mut().zip(FACTORS).zip(MODULI) {
        let squared =
            |rows: [[u64; 3]; 3]| rows.map(|row| [0, 1, 2].map(|at| dot(row, rows.map(|other| other[at]), modulus)));
        let steps = (0..doublings).fold([[0, 1, 0], [0, 0, 1], factors], |steps, _| squared(steps));
        *last = steps.map(|row| dot(row, last.map(|word| word.cast_unsigned().into()), modulus) as i32);
    }
    Ok(seed.into())
}

/// The `.Random.seed` that starts the next stream of the generator `"L'Ecuyer-CMRG"`, 2^127 draws further on.
#[builtin("nextRNGStream(seed)")]
fn next_stream(cx: &mut Context, seed: Value) -> Result<Value> {
    leap(cx, &seed, 127)
}

/// As `nextRNGStream`, but 2^76 draws further on.
#[builtin("nextRNGSubStream(seed)")]
fn next_substream(cx: &mut Context, seed: Value) -> Result<Value> {
    leap(cx, &seed, 76)
}
