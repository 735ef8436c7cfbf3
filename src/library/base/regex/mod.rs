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

use regex_syntax::hir::Hir;
use rustc_hash::FxHashMap;

pub use self::pattern::Pattern;
use self::translate::{Target, translate};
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

/// The options that the searching functions share.
struct Flags {
    ignore_case: bool,
    perl: bool,
    fixed: bool,
    usebytes: bool,
}

impl Flags {
    /// How to read the patterns `sources`, to search `texts`.
    #[inline]
    fn mode(&self, cx: &mut Context, sources: &[Str], texts: &[Str]) -> Result<Mode> {
        let Flags { ignore_case, perl, fixed, usebytes } = *self;
        for (_, name) in [(ignore_case, "ignore.case"), (perl, "perl")].into_iter().filter(|(given, _)| fixed && *given)
        {
            cx.warn(&format!("argument '{name} = TRUE' will be ignored"))?;
        }
        // Matching goes by characters. Fixed text or ASCII matches the same by bytes.
        let is_text = fixed && !sources.iter().all(|source| source.is_empty());
        if usebytes && !is_text && !sources.iter().chain(texts).all(Str::is_ascii) {
            return Err(Error::unsupported("useBytes = TRUE with a regular expression on text that is not ASCII"));
        }
        let dialect = match (fixed, perl) {
            (true, _) => Dialect::Fixed,
            (_, true) => Dialect::Perl,
            _ => Dialect::Extended,
        };
        Ok(Mode { dialect, ignore_case: ignore_case && !fixed, only_ascii: false })
    }
}

/// The syntax tree of an extended regular expression that needs no backtracking.
pub fn syntax_tree(source: &str, ignore_case: bool) -> Result<Hir> {
    let invalid = |reason: &str| Error::new(format!("invalid regular expression '{source}'")).hint(reason.to_owned());
    let mode = Mode { dialect: Dialect::Extended, ignore_case, only_ascii: false };
    let translation = translate(source, mode, Target::Automaton).map_err(invalid)?;
    let mut parser = regex_syntax::ParserBuilder::new().case_insensitive(ignore_case).build();
    parser.parse(&translation.text).map_err(|error| invalid(&error.to_string()))
}

impl Mode {
    pub const PERL: Mode = Mode { dialect: Dialect::Perl, ignore_case: false, only_ascii: false };

    /// Compiles `source` to search `texts`, unless that was done lately.
    pub fn compile(mut self, cx: &mut Context, source: &Str, texts: &[Str]) -> Result<Rc<Pattern>> {
        self.only_ascii = self.dialect == Dialect::Extended && source.is_ascii() && texts.iter().all(Str::is_ascii);
        let (Compiled(compiled), key) = (cx.state(), (source.clone(), self));
        if let Some(pattern) = compiled.get(&key) {
            return Ok(pattern.clone());
        } else if compiled.len() == MOST_COMPILED {
            compiled.clear();
        }
        let pattern = Rc::new(Pattern::new(source, self).or_else(|reason| self.refuse(cx, source, reason))?);
        let Compiled(compiled) = cx.state();
        compiled.insert(key, pattern.clone());
        Ok(pattern)
    }

    /// As in GNU R, a warning that gives the reason comes before the error.
    #[cold]
    fn refuse(self, cx: &mut Context, source: &str, reason: String) -> Result<Pattern> {
        let message = format!("invalid regular expression '{source}'");
        if self.dialect == Dialect::Perl {
            cx.warn(&format!("PCRE pattern compilation error '{reason}'"))?;
            return Err(Error::new(message).hint(reason));
        }
        cx.warn(&format!("TRE pattern compilation error '{reason}'"))?;
        let advice = "to search for the text as it stands, use fixed = TRUE";
        Err(Error::new(format!("{message}, reason '{reason}'")).hint(advice.to_owned()))
    }
}
