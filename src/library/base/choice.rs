//! Arguments that name one of a few options.

use crate::library::choice::choose;
use crate::library::prelude::*;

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
