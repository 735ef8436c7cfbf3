//! Seeding the stream, and choosing how it is used.

use super::stream::{Generator, Kinds, Sampler, kinds, restart, set_sampler, with_stream};
use crate::eval::FromArgument;
use crate::library::prelude::*;

const KIND: &str = "Mersenne-Twister";
const COMBINED_KIND: &str = "L'Ecuyer-CMRG";
const NORMAL_KIND: &str = "Inversion";

/// The name of a generator. Anything empty stands for the one in use.
struct Named(Option<Str>);

impl FromArgument for Named {
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Named> {
        (!value.is_empty()).then(|| Str::from_value(cx, value, name)).transpose().map(Named)
    }
}

fn abbreviates(given: &str, name: &str) -> bool {
    !given.is_empty() && name.starts_with(given)
}

/// The kinds in use, with the changes that are asked for.
fn chosen(cx: &mut Context, [kind, normal_kind, sample_kind]: [Option<Str>; 3]) -> Result<Kinds> {
    let is_default = |given: &Str, name| abbreviates(given, name) || abbreviates(given, "default");
    if let Some(given) = normal_kind.filter(|given| !is_default(given, NORMAL_KIND)) {
        return Err(Error::unsupported(format_args!("the generator '{given}', only '{NORMAL_KIND}'")));
    }
    let generator = match kind {
        None => kinds(cx).0,
        Some(given) if is_default(&given, KIND) => Generator::Twister,
        Some(given) if abbreviates(&given, COMBINED_KIND) => Generator::Combined,
        Some(given) => {
            return Err(Error::unsupported(format_args!(
                "the generator '{given}', only '{KIND}' and '{COMBINED_KIND}'"
            )));
        }
    };
    let sampler = match sample_kind {
        None => kinds(cx).1,
        Some(given) if is_default(&given, "Rejection") => Sampler::Rejection,
        Some(given) if abbreviates(&given, "Rounding") => {
            cx.warn("non-uniform 'Rounding' sampler used").map(|()| Sampler::Rounding)?
        }
        Some(given) => bail!("'{given}' is not a valid choice"),
    };
    Ok((generator, sampler))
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
    Named(kind): Named,
    normal_kind: Option<Str>,
    sample_kind: Option<Str>,
) -> Result<Value> {
    let kinds = chosen(cx, [kind, normal_kind, sample_kind])?;
    let whole =
        if seed.type_of().is_atomic() && !seed.is_empty() { Some(seed.element(0)?.cast::<i32>(cx)?[0]) } else { None };
    let whole = whole.filter(|&whole| whole != NA_INTEGER);
    if whole.is_none() && !seed.is_null() {
        bail!("supplied seed is not a valid integer");
    }
    restart(cx, whole.map(i32::cast_unsigned), kinds);
    Ok(Value::NULL)
}

/// The names of the generators in use, before any change. `kind` may be `"Mersenne-Twister"` or
/// `"L'Ecuyer-CMRG"`. A `sample.kind` of `"Rounding"` samples as R did before version 3.6.
#[builtin("RNGkind(kind = NULL, normal.kind = NULL, sample.kind = NULL)", transparent)]
fn rng_kind(cx: &mut Context, Named(kind): Named, normal_kind: Option<Str>, sample_kind: Option<Str>) -> Result<Value> {
    let ((generator, sampler), reseeds) = (kinds(cx), kind.is_some());
    let given = [kind, normal_kind, sample_kind];
    let only_asks = given.iter().all(Option::is_none);
    let kinds = chosen(cx, given)?;
    if reseeds {
        let seed = with_stream(cx, |stream| stream.uniform() * f64::from(u32::MAX))?;
        restart(cx, Some(seed as u32), kinds);
    } else if !only_asks {
        set_sampler(cx, kinds.1)?;
    }
    cx.visible = only_asks;
    let kind = if generator == Generator::Twister { KIND } else { COMBINED_KIND };
    Ok(Value::strings([kind, NORMAL_KIND, if sampler == Sampler::Rounding { "Rounding" } else { "Rejection" }]))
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
    rng_kind(cx, Named(Some(KIND.into())), None, Some(sampler.into()))
}

builtins![set_seed, rng_kind, rng_version];
