//! Tables as text.
//!
//! `fields` splits lines into records and `column` turns fields into vectors. `layout` works out from the first
//! records how a table is laid out. The rest are the builtins.

mod column;
pub mod convert;
mod fields;
pub mod fixed;
mod layout;
mod pile;
pub mod read;
pub mod scan;
mod spelling;
pub mod write;

use crate::library::prelude::*;

/// The character of a `sep` or `comment.char` argument, which may have none.
fn one_byte(text: &Str, name: &str) -> Result<Option<u8>> {
    match text.as_bytes() {
        [] => Ok(None),
        &[byte] => Ok(Some(byte)),
        _ => bail!("invalid '{name}' value: must be one byte"),
    }
}

/// The character of a `dec` argument.
fn decimal_mark(dec: &Str) -> Result<char> {
    dec.parse().map_err(|_| Error::new("'dec' must be a single character"))
}

/// A limit such as `nrows`, which only counts if it is positive.
fn limit(given: f64) -> usize {
    if given >= 1.0 { given as usize } else { usize::MAX }
}
