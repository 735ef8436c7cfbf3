//! The stream of random bits: Matsumoto and Nishimura's Mersenne Twister (1998), seeded as GNU R seeds it.
//!
//! Invariant: the only copy of the state is the global `.Random.seed`, which is advanced in place. Saving it,
//! restoring it and removing it therefore need no hooks: a saved copy is shared, and the next draw unshares it.

use std::hash::{BuildHasher, RandomState};

use crate::library::prelude::*;
use crate::value::{Data, Kind, SlotCache};

const SEED_NAME: &str = ".Random.seed";
const WORDS: usize = 624;
const SHIFT: usize = 397;
/// The first element of `.Random.seed` for the Mersenne Twister with normals by inversion.
const KINDS: i32 = 403;
/// What sampling by rejection adds to it.
const REJECTION: i32 = 10000;

/// How whole numbers are drawn. `Rounding` is slightly uneven, and was the only way before R 3.6.
#[derive(Clone, Copy, PartialEq)]
pub enum Sampler {
    Rounding,
    Rejection,
}

pub struct Stream<'a> {
    pub sampler: Sampler,
    used: &'a mut u32,
    words: &'a mut [u32; WORDS],
}

impl Stream<'_> {
    #[inline]
    pub fn word(&mut self) -> u32 {
        tempered(self.run(1)[0])
    }

    /// A number strictly between 0 and 1.
    #[inline]
    pub fn uniform(&mut self) -> f64 {
        to_uniform(self.word())
    }

    /// The same as a `word` for each element, but in vector instructions.
    pub fn fill(&mut self, mut out: &mut [u32]) {
        while !out.is_empty() {
            let run = self.run(out.len());
            let (now, later) = out.split_at_mut(run.len());
            now.iter_mut().zip(run).for_each(|(out, &word)| *out = tempered(word));
            out = later;
        }
    }

    /// Uses up between one and `most` untempered words.
    #[inline]
    fn run(&mut self, most: usize) -> &[u32] {
        if *self.used as usize >= WORDS {
            self.twist();
        }
        let start = *self.used as usize;
        let end = WORDS.min(start + most);
        *self.used = end as u32;
        &self.words[start..end]
    }

    #[inline(never)]
    fn twist(&mut self) {
        let mixed = |high: u32, low: u32, far: u32| {
            let joined = (high & 0x8000_0000) | (low & 0x7fff_ffff);
            far ^ (joined >> 1) ^ ((joined & 1).wrapping_neg() & 0x9908_b0df)
        };
        // Three stretches rather than a remainder, so that the loops vectorise.
        let words = &mut *self.words;
        for at in 0..WORDS - SHIFT {
            words[at] = mixed(words[at], words[at + 1], words[at + SHIFT]);
        }
        for at in WORDS - SHIFT..WORDS - 1 {
            words[at] = mixed(words[at], words[at + 1], words[at + SHIFT - WORDS]);
        }
        words[WORDS - 1] = mixed(words[WORDS - 1], words[0], words[SHIFT - 1]);
        *self.used = 0;
    }
}

#[inline(always)]
fn tempered(mut word: u32) -> u32 {
    word ^= word >> 11;
    word ^= (word << 7) & 0x9d2c_5680;
    word ^= (word << 15) & 0xefc6_0000;
    word ^ (word >> 18)
}

#[inline(always)]
pub fn to_uniform(word: u32) -> f64 {
    const LEAST: f64 = 0.5 / u32::MAX as f64;
    let uniform = f64::from(word) / 4_294_967_296.0;
    if uniform > LEAST { uniform } else { LEAST }
}

/// Where the global environment keeps `.Random.seed`.
#[derive(Default)]
struct SeedSlot(SlotCache);

/// Lends the stream to `body`, seeding it first if no one has.
#[inline]
pub fn with_stream<T>(cx: &mut Context, body: impl FnOnce(&mut Stream) -> T) -> Result<T> {
    let global = cx.global.clone();
    loop {
        let SeedSlot(cache) = cx.state();
        let slot = cache.hit(&global).unwrap_or_else(|| cache.find(&global, &SEED_NAME.into()));
        if let Some(Some(seed)) = global.slots_mut().get_mut(slot)
            && let Some(mut stream) = open(seed)
        {
            return Ok(body(&mut stream));
        }
        repair(cx)?;
    }
}

#[inline(always)]
fn open(seed: &mut Value) -> Option<Stream<'_>> {
    if !matches!(seed.kind(), Kind::Vector(_)) {
        return None;
    }
    let Data::Integer(state) = &mut seed.vector_mut().ok()?.data else { return None };
    let (kinds, state) = state.host_mut().ok()?.split_first_mut()?;
    let (used, words) = bytemuck::cast_slice_mut::<i32, u32>(state).split_first_mut()?;
    let sampler = match kinds.checked_sub(KINDS)? {
        0 => Sampler::Rounding,
        REJECTION => Sampler::Rejection,
        _ => return None,
    };
    Some(Stream { sampler, used, words: words.first_chunk_mut()? })
}

/// Deals with a `.Random.seed` that is absent, or that a script has made unusable.
#[cold]
fn repair(cx: &mut Context) -> Result<()> {
    if let Some(seed) = cx.global.binding(&SEED_NAME.into()) {
        let mut seed = cx.force(seed)?;
        match seed.type_of() {
            Type::Integer if open(&mut seed).is_some() => return cx.global.set(&SEED_NAME.into(), seed),
            Type::Integer if seed.first::<i32>()? % REJECTION == KINDS => bail!("'.Random.seed' has wrong length"),
            Type::Integer => return Err(Error::unsupported("the generator that '.Random.seed[1]' names")),
            ty => cx.warn(&format!("'.Random.seed' is not an integer vector but of type '{ty}', so ignored"))?,
        }
    }
    restart(cx, None, Sampler::Rejection);
    Ok(())
}

/// The sampler in use. Asking does not start the stream.
pub fn sampler(cx: &Context) -> Sampler {
    let kinds = cx.global.binding(&SEED_NAME.into()).and_then(|seed| seed.first::<i32>().ok());
    if kinds == Some(KINDS) { Sampler::Rounding } else { Sampler::Rejection }
}

/// Changes the sampler, and nothing else about the stream.
pub fn set_sampler(cx: &mut Context, sampler: Sampler) -> Result<()> {
    let (used, words) = with_stream(cx, |stream| (*stream.used, *stream.words))?;
    store(cx, sampler, used, words.into_iter());
    Ok(())
}

/// Starts the stream afresh, unpredictably if there is no `seed`.
pub fn restart(cx: &mut Context, seed: Option<u32>, sampler: Sampler) {
    let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()) as u32);
    let congruential = std::iter::successors(Some(seed), |seed| Some(seed.wrapping_mul(69069).wrapping_add(1)));
    store(cx, sampler, WORDS as u32, congruential.skip(52).take(WORDS));
}

fn store(cx: &mut Context, sampler: Sampler, used: u32, words: impl Iterator<Item = u32>) {
    let kinds = if sampler == Sampler::Rejection { KINDS + REJECTION } else { KINDS };
    let state = [kinds, used.cast_signed()].into_iter().chain(words.map(u32::cast_signed));
    cx.global.set_regardless(&SEED_NAME.into(), state.collect());
}
