//! Arguments that name one of a few choices.

use super::prelude::*;

/// The choice that `value` names, in full or by a start that no other has, as `match.arg` finds it.
pub fn choose<T: Copy>(value: &Value, choices: &[(&str, T)]) -> Result<T> {
    let Some(given) = value.as_strings().and_then(<[Str]>::first) else {
        bail!("'arg' must be NULL or a character vector");
    };
    let mut starting = choices.iter().filter(|(name, _)| name.starts_with(&**given));
    let only = starting.next().filter(|_| starting.next().is_none());
    match choices.iter().find(|(name, _)| given == *name).or(only) {
        Some(&(_, choice)) => Ok(choice),
        None => Err(not_one_of(choices.iter().map(|(name, _)| *name))),
    }
}

pub fn not_one_of<'a>(choices: impl Iterator<Item = &'a str>) -> Error {
    let quoted: Vec<_> = choices.filter(|name| !name.is_empty()).map(|name| format!("“{name}”")).collect();
    Error::new(format!("'arg' should be {}{}", if quoted.len() == 1 { "" } else { "one of " }, quoted.join(", ")))
}

/// The option that `given` names or starts to name, as `match.arg` finds it. The first is the default.
pub fn choice(given: Option<Value>, options: &[&'static str]) -> Result<&'static str> {
    let Some(given) = given.filter(|given| !given.is_null()) else { return Ok(options[0]) };
    let start = match given.as_strings() {
        Some([start]) => start.as_str(),
        Some(all) if all.iter().map(|option| option.as_str()).eq(options.iter().copied()) => options[0],
        Some(_) => bail!("'arg' must be of length 1"),
        None => bail!("'arg' must be NULL or a character vector"),
    };
    choose(&start.into(), &Vec::from_iter(options.iter().map(|&option| (option, option))))
}
