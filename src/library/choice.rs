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
        None => {
            let names: Vec<_> = choices.iter().map(|(name, _)| format!("‘{name}’")).collect();
            bail!("'arg' should be one of {}", names.join(", "))
        }
    }
}
