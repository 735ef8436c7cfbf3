//! The order of strings, which follows the locale as in a GNU R built with ICU.
//!
//! Nothing is read or loaded until two strings are first compared.

use std::cell::OnceCell;
use std::cmp::Ordering;

use icu_collator::CollatorBorrowed;
use icu_locale_core::Locale;
use smallvec::SmallVec;

use super::Str;

/// By default, that of the process's locale.
#[derive(Default)]
pub struct Collation {
    locale: OnceCell<String>,
    /// `None` compares code points.
    collator: OnceCell<Option<CollatorBorrowed<'static>>>,
}

/// The locale that the process's variables choose for a category such as `LC_COLLATE`.
pub fn locale_of_process(category: &str) -> String {
    let chosen = |variable: &str| std::env::var(variable).ok().filter(|name| !name.is_empty());
    ["LC_ALL", category, "LANG"]
        .into_iter()
        .find_map(chosen)
        .filter(|name| name != "POSIX")
        .unwrap_or_else(|| "C".into())
}

/// The language and region in a name such as `sv_SE.UTF-8`. `C.UTF-8` has the rules common to all languages.
pub fn parse_locale(name: &str) -> Option<Locale> {
    match name.split(['.', '@']).next()? {
        "C" if name != "C" => Some(Locale::UNKNOWN),
        language => language.replace('_', "-").parse().ok(),
    }
}

impl Collation {
    pub fn new(locale: &str) -> Collation {
        Collation { locale: locale.to_owned().into(), collator: OnceCell::new() }
    }

    fn collator(&self) -> Option<&CollatorBorrowed<'static>> {
        let load = || {
            let locale = parse_locale(self.locale.get_or_init(|| locale_of_process("LC_COLLATE")))?;
            CollatorBorrowed::try_new(locale.into(), Default::default()).ok()
        };
        self.collator.get_or_init(load).as_ref()
    }

    pub fn compare(&self, a: &str, b: &str) -> Ordering {
        self.collator().map_or_else(|| a.cmp(b), |collator| collator.compare(a, b))
    }

    pub fn sort(&self, strings: &mut [Str]) {
        let Some(collator) = self.collator() else { return strings.sort_by(|a, b| a.as_str().cmp(b)) };
        strings.sort_by_cached_key(|text| {
            let mut key = SmallVec::<[u8; 32]>::new();
            let Ok(()) = collator.write_sort_key_to(text, &mut key);
            key
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sorted(locale: &str) -> String {
        let mut letters = ["z", "ä", "B", "_", "a"].map(Str::new);
        Collation::new(locale).sort(&mut letters);
        letters.iter().map(Str::as_str).collect()
    }

    #[test]
    fn the_locale_decides_the_order() {
        assert_eq!(["C", "C.UTF-8", "de_DE.UTF-8", "sv_SE.UTF-8"].map(sorted), ["B_azä", "_aäBz", "_aäBz", "_aBzä"]);
    }
}
