//! Regular expressions: POSIX extended ones, Perl's, and fixed text.
//!
//! `translate` rewrites a pattern for the engines and `pattern` runs it. The rest are the builtins.

pub mod extract;
mod pattern;
pub mod positions;
pub mod replace;
pub mod search;
mod translate;

use std::rc::Rc;

use rustc_hash::FxHashMap;

pub use self::pattern::Pattern;
use crate::library::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dialect {
    Extended,
    Perl,
    Fixed,
}

/// How to read a pattern.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Mode {
    pub dialect: Dialect,
    pub ignore_case: bool,
    /// Whether it will meet only ASCII. Unicode's classes take some thirty times as long to compile.
    only_ascii: bool,
}

#[derive(Default)]
struct Compiled(FxHashMap<(Str, Mode), Rc<Pattern>>);

const MOST_COMPILED: usize = 256;

impl Mode {
    pub const PERL: Mode = Mode { dialect: Dialect::Perl, ignore_case: false, only_ascii: false };

    #[inline]
    pub fn new(cx: &mut Context, ignore_case: bool, perl: bool, fixed: bool) -> Result<Mode> {
        if !fixed {
            return Ok(Mode {
                dialect: if perl { Dialect::Perl } else { Dialect::Extended },
                ignore_case,
                only_ascii: false,
            });
        }
        for (_, name) in [(ignore_case, "ignore.case"), (perl, "perl")].into_iter().filter(|(given, _)| *given) {
            cx.warn(&format!("argument '{name} = TRUE' will be ignored"))?;
        }
        Ok(Mode { dialect: Dialect::Fixed, ignore_case: false, only_ascii: false })
    }

    /// Checks that matching by characters does for `useBytes`: fixed text or ASCII matches the same either way.
    #[inline]
    pub fn check_bytes(self, use_bytes: bool, sources: &[Str], texts: &[Str]) -> Result<()> {
        let is_fixed = self.dialect == Dialect::Fixed && !sources.iter().all(|source| source.is_empty());
        if use_bytes && !is_fixed && !sources.iter().chain(texts).all(Str::is_ascii) {
            return Err(Error::unsupported("useBytes = TRUE with a regular expression on text that is not ASCII"));
        }
        Ok(())
    }

    /// Compiles `source` to search `texts`, unless that was done lately.
    pub fn compile(mut self, cx: &mut Context, source: &Str, texts: &[Str]) -> Result<Rc<Pattern>> {
        self.only_ascii = self.dialect == Dialect::Extended && source.is_ascii() && texts.iter().all(Str::is_ascii);
        let (Compiled(compiled), key) = (cx.state(), (source.clone(), self));
        if let Some(pattern) = compiled.get(&key) {
            return Ok(pattern.clone());
        } else if compiled.len() == MOST_COMPILED {
            compiled.clear();
        }
        let pattern = Rc::new(Pattern::new(source, self).map_err(|reason| {
            let message = format!("invalid regular expression '{source}'");
            let advice = "to search for the text as it stands, use fixed = TRUE";
            match self.dialect {
                Dialect::Extended => Error::new(format!("{message}, reason '{reason}'")).hint(advice.to_owned()),
                _ => Error::new(message).hint(reason),
            }
        })?);
        compiled.insert(key, pattern.clone());
        Ok(pattern)
    }
}
