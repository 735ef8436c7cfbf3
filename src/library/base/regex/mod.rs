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

use regex_syntax::hir::{Hir, HirKind, LookSet};
use rustc_hash::FxHashMap;

pub use self::pattern::Pattern;
use self::translate::{Target, Translation, translate};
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

        let dialect = match (fixed, perl) {
            (true, _) => Dialect::Fixed,
            (_, true) => Dialect::Perl,
            _ => Dialect::Extended,
        };
        let mode = Mode { dialect, ignore_case: ignore_case && !fixed, only_ascii: false };
        // Matching goes by characters, which in ASCII are bytes.
        let is_ascii = || sources.iter().chain(texts).all(Str::is_ascii);
        if usebytes && !is_ascii() && !sources.iter().all(|source| mode.is_same_by_bytes(source)) {
            return Err(Error::unsupported("useBytes = TRUE with a pattern that could match a part of a character"));
        }
        Ok(mode)
    }
}

/// The syntax tree of an extended regular expression that needs no backtracking.
pub fn syntax_tree(source: &str, ignore_case: bool) -> Result<Hir> {
    let tree = Mode { dialect: Dialect::Extended, ignore_case, only_ascii: false }.parse(source);
    tree.map(|(tree, _)| tree)
        .map_err(|reason| Error::new(format!("invalid regular expression '{source}'")).hint(reason))
}

/// Whether `tree` has no class or boundary that reaches beyond ASCII.
fn has_only_ascii_classes(tree: &Hir) -> bool {
    match tree.kind() {
        HirKind::Class(class) => class.maximum_len() <= Some(1),
        HirKind::Look(look) => !LookSet::singleton(*look).contains_word(),
        other => other.subs().iter().all(has_only_ascii_classes),
    }
}

impl Mode {
    pub const PERL: Mode = Mode { dialect: Dialect::Perl, ignore_case: false, only_ascii: false };

    /// The syntax tree of `source`, if an automaton can run it. The error is the reason why not.
    fn parse(self, source: &str) -> Result<(Hir, Translation), String> {
        let translation = translate(source, self, Target::Automaton)?;
        let mut parser = regex_syntax::ParserBuilder::new().case_insensitive(self.ignore_case).build();
        Ok((parser.parse(&translation.text).map_err(|error| error.to_string())?, translation))
    }

    /// Whether a search by bytes would find just what one by characters does. An empty match would fall between bytes.
    fn is_same_by_bytes(self, source: &Str) -> bool {
        match self.parse(source) {
            _ if self.dialect == Dialect::Fixed => !source.is_empty(),
            Ok((tree, _)) if matches!(tree.kind(), HirKind::Literal(_)) => true,
            Ok((tree, _)) => {
                source.is_ascii() && tree.properties().minimum_len() > Some(0) && has_only_ascii_classes(&tree)
            }
            Err(_) => false,
        }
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
