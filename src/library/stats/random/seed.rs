//! Seeding the stream, and choosing how it is used.

use super::stream::{Sampler, restart, sampler, set_sampler, with_stream};
use crate::library::prelude::*;

const KIND: &str = "Mersenne-Twister";
const NORMAL_KIND: &str = "Inversion";

fn abbreviates(given: &str, name: &str) -> bool {
    !given.is_empty() && name.starts_with(given)
}

/// Refuses any generator but R's default ones, and gives the sampler that is asked for.
fn chosen_sampler(cx: &mut Context, [kind, normal_kind, sample_kind]: [Option<Str>; 3]) -> Result<Option<Sampler>> {
    let names = |given: &Str, name| abbreviates(given, name) || abbreviates(given, "default");
    for (given, name) in [(kind, KIND), (normal_kind, NORMAL_KIND)] {
        if let Some(given) = given.filter(|given| !names(given, name)) {
            return Err(Error::unsupported(format_args!("the generator '{given}', only '{name}'")));
        }
    }
    match sample_kind {
        None => Ok(None),
        Some(given) if names(&given, "Rejection") => Ok(Some(Sampler::Rejection)),
        Some(given) if abbreviates(&given, "Rounding") => {
            cx.warn("non-uniform 'Rounding' sampler used")?;
            Ok(Some(Sampler::Rounding))
        }
        Some(given) => bail!("'{given}' is not a valid choice"),
    }
}

/// Restarts the random numbers, which are then the same as GNU R's for this seed. `NULL` picks a seed at random.
///
/// ```r
/// set.seed(1)
/// runif(2)
/// #> [1] 0.2655087 0.3721239
/// ```
#[builtin("set.seed(seed, kind = NULL, normal.kind = NULL, sample.kind = NULL)", invisible)]
fn set_seed(
    cx: &mut Context,
    seed: Value,
    kind: Option<Str>,
    normal_kind: Option<Str>,
    sample_kind: Option<Str>,
) -> Result<Value> {
    let sampler = chosen_sampler(cx, [kind, normal_kind, sample_kind])?.unwrap_or_else(|| sampler(cx));
    let whole =
        if seed.type_of().is_atomic() && !seed.is_empty() { Some(seed.element(0)?.cast::<i32>(cx)?[0]) } else { None };
    let whole = whole.filter(|&whole| whole != NA_INTEGER);
    if whole.is_none() && !seed.is_null() {
        bail!("supplied seed is not a valid integer");
    }
    restart(cx, whole.map(i32::cast_unsigned), sampler);
    Ok(Value::NULL)
}

/// The names of the generators in use, before any change. Only `sample.kind` has a choice: `"Rounding"` samples
/// as R did before version 3.6.
#[builtin("RNGkind(kind = NULL, normal.kind = NULL, sample.kind = NULL)", transparent)]
fn rng_kind(cx: &mut Context, kind: Option<Str>, normal_kind: Option<Str>, sample_kind: Option<Str>) -> Result<Value> {
    let (before, reseeds) = (sampler(cx), kind.is_some());
    let kinds = [kind, normal_kind, sample_kind];
    let only_asks = kinds.iter().all(Option::is_none);
    let sampler = chosen_sampler(cx, kinds)?.unwrap_or(before);
    if reseeds {
        let seed = with_stream(cx, |stream| stream.uniform() * f64::from(u32::MAX))?;
        restart(cx, Some(seed as u32), sampler);
    } else if !only_asks {
        set_sampler(cx, sampler)?;
    }
    cx.visible = only_asks;
    Ok(Value::strings([KIND, NORMAL_KIND, if before == Sampler::Rounding { "Rounding" } else { "Rejection" }]))
}

/// Chooses the generators that were the default in a version of R, from 1.7 on.
#[builtin("RNGversion(vstr)", invisible)]
fn rng_version(cx: &mut Context, vstr: Value) -> Result<Value> {
    let text = vstr.first::<Str>()?;
    let mut parts = text.split('.').map(str::parse::<u32>);
    let (Some(Ok(major)), Some(Ok(minor))) = (parts.next(), parts.next()) else { bail!("malformed version string") };
    if (major, minor) < (1, 7) {
        return Err(Error::unsupported("the generators of R before 1.7"));
    }
    let sampler = if (major, minor) < (3, 6) { "Rounding" } else { "Rejection" };
    rng_kind(cx, Some(KIND.into()), None, Some(sampler.into()))
}

builtins![set_seed, rng_kind, rng_version];
