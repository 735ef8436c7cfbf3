//! The stream of random bits: by default Matsumoto and Nishimura's Mersenne Twister (1998), seeded as GNU R seeds it.
//!
//! Invariant: the only copy of the state is the global `.Random.seed`, which is advanced in place. Saving it,
//! restoring it and removing it therefore need no hooks: a saved copy is shared, and the next draw unshares it.

use std::hash::{BuildHasher, RandomState};

use super::combined;
use crate::library::prelude::*;
use crate::value::{Data, Kind, SlotCache};

const SEED_NAME: &str = ".Random.seed";
const WORDS: usize = 624;
const SHIFT: usize = 397;
/// What sampling by rejection adds to the first element of `.Random.seed`.
const REJECTION: i32 = 10000;

/// As the first element of `.Random.seed` names it, with normals by inversion.
#[derive(Clone, Copy, PartialEq)]
pub enum Generator {
    Twister = 403,
    Combined = 407,
}

impl Generator {
    #[inline(always)]
    pub fn of(kinds: i32) -> Option<Generator> {
        let is_named = |&generator: &Generator| kinds == generator as i32 + REJECTION || kinds == generator as i32;
        [Generator::Twister, Generator::Combined].into_iter().find(is_named)
    }
}

/// How whole numbers are drawn. `Rounding` is slightly uneven, and was the only way before R 3.6.
#[derive(Clone, Copy, PartialEq)]
pub enum Sampler {
    Rounding,
    Rejection,
}

impl Sampler {
    #[inline(always)]
    fn of(kinds: i32) -> Sampler {
        if kinds < REJECTION { Sampler::Rounding } else { Sampler::Rejection }
    }
}

pub struct Stream<'a> {
    pub sampler: Sampler,
    state: State<'a>,
}

enum State<'a> {
    Twister(Twister<'a>),
    Combined(&'a mut [u32; combined::WORDS]),
}

impl Stream<'_> {
    /// The leading 32 bits of a `uniform` number.
    #[inline]
    pub fn word(&mut self) -> u32 {
        match &mut self.state {
            State::Twister(twister) => twister.word(),
            State::Combined(state) => (combined::uniform(state) * 4_294_967_296.0) as u32,
        }
    }

    /// A number strictly between 0 and 1.
    #[inline]
    pub fn uniform(&mut self) -> f64 {
        match &mut self.state {
            State::Twister(twister) => to_uniform(twister.word()),
            State::Combined(state) => combined::uniform(state),
        }
    }

    /// Whether `to_uniform` makes the `uniform` number of a `word`, so that they can come in blocks.
    pub fn is_of_words(&self) -> bool {
        matches!(self.state, State::Twister(_))
    }

    /// A `word` for each element.
    pub fn fill(&mut self, out: &mut [u32]) {
        match &mut self.state {
            State::Twister(twister) => twister.fill(out),
            State::Combined(_) => out.fill_with(|| self.word()),
        }
    }
}

struct Twister<'a> {
    used: &'a mut u32,
    words: &'a mut [u32; WORDS],
}

impl Twister<'_> {
    #[inline]
    fn word(&mut self) -> u32 {
        tempered(self.run(1)[0])
    }

    /// The same as a `word` for each element, but in vector instructions.
    fn fill(&mut self, mut out: &mut [u32]) {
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
    let words = bytemuck::cast_slice_mut::<i32, u32>(state);
    let state = match Generator::of(*kinds)? {
        Generator::Twister => {
            let (used, words) = words.split_first_mut()?;
            State::Twister(Twister { used, words: words.first_chunk_mut()? })
        }
        Generator::Combined => State::Combined(words.first_chunk_mut()?),
    };
    Some(Stream { sampler: Sampler::of(*kinds), state })
}

/// Deals with a `.Random.seed` that is absent, or that a script has made unusable.
#[cold]
fn repair(cx: &mut Context) -> Result<()> {
    if let Some(seed) = cx.global.binding(&SEED_NAME.into()) {
        let mut seed = cx.force(seed)?;
        match seed.type_of() {
            Type::Integer if open(&mut seed).is_some() => return cx.global.set(&SEED_NAME.into(), seed),
            Type::Integer if Generator::of(seed.first()?).is_some() => bail!("'.Random.seed' has wrong length"),
            Type::Integer => return Err(Error::unsupported("the generator that '.Random.seed[1]' names")),
            ty => cx.warn(&format!("'.Random.seed' is not an integer vector but of type '{ty}', so ignored"))?,
        }
    }
    restart(cx, None, DEFAULT_KINDS);
    Ok(())
}

pub type Kinds = (Generator, Sampler);

const DEFAULT_KINDS: Kinds = (Generator::Twister, Sampler::Rejection);

/// The kinds in use. Asking does not start the stream.
pub fn kinds(cx: &Context) -> Kinds {
    let code = cx.global.binding(&SEED_NAME.into()).and_then(|seed| seed.first::<i32>().ok());
    code.and_then(|code| Some((Generator::of(code)?, Sampler::of(code)))).unwrap_or(DEFAULT_KINDS)
}

/// Changes the sampler, and nothing else about the stream.
pub fn set_sampler(cx: &mut Context, sampler: Sampler) -> Result<()> {
    let state = with_stream(cx, |stream| match &stream.state {
        State::Twister(Twister { used, words }) => [&[**used], &words[..]].concat(),
        State::Combined(words) => words.to_vec(),
    })?;
    store(cx, (kinds(cx).0, sampler), state.into_iter());
    Ok(())
}

/// Starts the stream afresh, unpredictably if there is no `seed`.
pub fn restart(cx: &mut Context, seed: Option<u32>, kinds: Kinds) {
    let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()) as u32);
    let words = std::iter::successors(Some(seed), |seed| Some(seed.wrapping_mul(69069).wrapping_add(1))).skip(51);
    match kinds.0 {
        Generator::Twister => store(cx, kinds, [WORDS as u32].into_iter().chain(words.skip(1).take(WORDS))),
        Generator::Combined => {
            store(cx, kinds, words.filter(|&word| u64::from(word) < combined::MODULI[1]).take(combined::WORDS))
        }
    }
}

fn store(cx: &mut Context, (generator, sampler): Kinds, state: impl Iterator<Item = u32>) {
    let code = generator as i32 + if sampler == Sampler::Rejection { REJECTION } else { 0 };
    cx.global.set_regardless(&SEED_NAME.into(), [code].into_iter().chain(state.map(u32::cast_signed)).collect());
}
