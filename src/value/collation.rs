//! The order of strings, which follows the locale as in a GNU R built with ICU.
//!
//! Nothing is loaded until two strings are first compared.

use std::cell::OnceCell;
use std::cmp::Ordering;

use icu_collator::CollatorBorrowed;
use icu_locale_core::Locale;
use smallvec::SmallVec;

use super::{Result, Str, allocate, poll, poll_at};

pub struct Collation {
    locale: String,
    /// `None` compares code points.
    rules: OnceCell<Option<Rules>>,
}

struct Rules {
    collator: CollatorBorrowed<'static>,
    /// Whether ASCII letters have their usual order, unlike in Czech, say, where "ch" follows "h".
    is_plain: bool,
}

/// The order of two strings that first differ, case aside, in ASCII letters or digits. Most do, and this takes
/// a fraction of the collator's time.
#[inline]
fn compare_plainly(a: &str, b: &str) -> Option<Ordering> {
    let mut pairs = a.bytes().zip(b.bytes()).map(|(x, y)| (x.to_ascii_lowercase(), y.to_ascii_lowercase()));
    let (x, y) = pairs.find(|(x, y)| x != y || !x.is_ascii())?;
    (x.is_ascii_alphanumeric() && y.is_ascii_alphanumeric()).then(|| x.cmp(&y))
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
        Collation { locale: locale.into(), rules: OnceCell::new() }
    }

    fn rules(&self) -> Option<&Rules> {
        let load = || {
            let locale = parse_locale(&self.locale)?;
            let is_plain = matches!(locale.id.language.as_str(), "und" | "en") && locale.id.variants.is_empty();
            Some(Rules { collator: CollatorBorrowed::try_new(locale.into(), Default::default()).ok()?, is_plain })
        };
        self.rules.get_or_init(load).as_ref()
    }

    pub fn compare(&self, a: &str, b: &str) -> Ordering {
        match self.rules() {
            None => a.cmp(b),
            Some(_) if a == b => Ordering::Equal,
            Some(rules)
                if rules.is_plain
                    && let Some(order) = compare_plainly(a, b) =>
            {
                order
            }
            Some(rules) => rules.collator.compare(a, b),
        }
    }

    pub fn sort(&self, strings: &mut [Str]) -> Result<()> {
        let Some(Rules { collator, .. }) = self.rules() else {
            return sort_polling(strings, &|a, b| a.as_str().cmp(b));
        };
        let mut keyed = allocate(strings.len())?;
        for (at, text) in strings.iter().enumerate() {
            let mut key = SmallVec::<[u8; 32]>::new();
            let Ok(()) = collator.write_sort_key_to(text, &mut key);
            keyed.push((key, at));
            poll_at(at)?;
        }
        sort_polling(&mut keyed, &Ord::cmp)?;
        let sorted = Vec::from_iter(keyed.into_iter().map(|(_, at)| std::mem::take(&mut strings[at])));
        strings.iter_mut().zip(sorted).for_each(|(place, text)| *place = text);
        Ok(())
    }
}

/// An unstable sort that halves a long slice first, to notice an interrupt between the parts.
fn sort_polling<T>(items: &mut [T], compare: &impl Fn(&T, &T) -> Ordering) -> Result<()> {
    const LONGEST_PART: usize = 1 << 19;
    if items.len() <= LONGEST_PART {
        items.sort_unstable_by(compare);
        return Ok(());
    }
    let (below, _, above) = items.select_nth_unstable_by(items.len() / 2, compare);
    [below, above].into_iter().try_for_each(|part| poll().and_then(|()| sort_polling(part, compare)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sorted(locale: &str) -> String {
        let mut letters = ["z", "ä", "B", "_", "a"].map(Str::new);
        Collation::new(locale).sort(&mut letters).unwrap();
        letters.iter().map(Str::as_str).collect()
    }

    #[test]
    fn the_shortcut_agrees_with_the_collator() {
        let (collation, parts) =
            (Collation::new("en_US.UTF-8"), ["", "a", "B", "b", "1", " ", "_", "é", "\u{301}", "\x01"]);
        let strings = Vec::from_iter(parts.iter().flat_map(|first| parts.map(|second| format!("{first}{second}"))));
        for (a, b) in strings.iter().flat_map(|a| strings.iter().map(move |b| (a, b))) {
            assert_eq!(collation.compare(a, b), collation.rules().unwrap().collator.compare(a, b), "{a:?} {b:?}");
        }
    }

    #[test]
    fn the_locale_decides_the_order() {
        assert_eq!(["C", "C.UTF-8", "de_DE.UTF-8", "sv_SE.UTF-8"].map(sorted), ["B_azä", "_aäBz", "_aäBz", "_aBzä"]);
    }
}
