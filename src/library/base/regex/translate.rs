//! Rewrites the patterns of TRE and PCRE in the syntax that regex-automata and fancy-regex share.
//!
//! Every literal is escaped anew and every class spelt out, so nothing in a pattern gains a meaning that only
//! the engines have, such as `&&` in a class.

use std::fmt::Write;

use super::{Dialect, Mode};

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Automaton,
    Backtracker,
}

#[derive(Default)]
pub struct Translation {
    pub text: String,
    /// Whether POSIX's longest match may differ from the first that a greedy search finds.
    pub wants_longest: bool,
    /// Whether it has Perl's `$`, which also matches before a last newline. An automaton cannot do that.
    pub has_soft_end: bool,
}

/// Why a pattern is invalid, in TRE's words.
type Outcome<T = ()> = Result<T, &'static str>;

pub fn translate(pattern: &str, mode: Mode, target: Target) -> Outcome<Translation> {
    let is_perl = mode.dialect == Dialect::Perl;
    let mut translator = Translator { rest: pattern, is_perl, target, ..Translator::EMPTY };
    translator.is_unicode = if is_perl { translator.eat("(*UCP)") } else { !mode.only_ascii };
    while let Some(c) = translator.next() {
        translator.token(c)?;
    }
    // The marks are groups too, so after one a number would mean another group.
    let refers_to_group = |later: &str| [r"(?:\", r"\k<", r"\g<"].iter().any(|start| later.contains(start));
    if translator.out.split_once(SKIP_MARK).is_some_and(|(_, later)| refers_to_group(later)) {
        return Err("No group can be referred to after (*SKIP)(*FAIL)");
    }
    let Translator { out, open_groups, is_ambiguous, is_lazy, has_soft_end, .. } = translator;
    match open_groups {
        0 => Ok(Translation { text: out, wants_longest: !is_perl && is_ambiguous && !is_lazy, has_soft_end }),
        _ => Err("Missing ')'"),
    }
}

/// What came before, which decides what a repetition means.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    Nothing,
    Atom,
    Group,
    Repetition,
}

struct Translator<'a> {
    rest: &'a str,
    out: String,
    is_perl: bool,
    target: Target,
    /// Whether classes such as `\w` reach beyond ASCII.
    is_unicode: bool,
    last: Last,
    open_groups: usize,
    is_ambiguous: bool,
    is_lazy: bool,
    is_multiline: bool,
    has_soft_end: bool,
}

/// A member of a bracketed class.
enum Member {
    Char(char),
    Class(String),
}

/// Starts the name of a group that stands for `(*SKIP)(*FAIL)`. PCRE allows no name so long.
pub const SKIP_MARK: &str = "mark_of_a_branch_that_is_to_be_skipped_";
const BLANK: &str = r"[\t\p{Zs}]";
const VERTICAL: &str = r"[\n-\r\x{85}\x{2028}\x{2029}]";

impl<'a> Translator<'a> {
    const EMPTY: Translator<'static> = Translator {
        rest: "",
        out: String::new(),
        is_perl: false,
        target: Target::Automaton,
        is_unicode: false,
        last: Last::Nothing,
        open_groups: 0,
        is_ambiguous: false,
        is_lazy: false,
        is_multiline: false,
        has_soft_end: false,
    };

    fn next(&mut self) -> Option<char> {
        let mut chars = self.rest.chars();
        let next = chars.next();
        self.rest = chars.as_str();
        next
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    /// Takes the text before `end`, and `end` too.
    fn until(&mut self, end: &str) -> Option<&'a str> {
        let (before, rest) = self.rest.split_once(end)?;
        self.rest = rest;
        Some(before)
    }

    fn take_while(&mut self, most: usize, is_wanted: impl Fn(&u8) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.bytes().take(most).take_while(is_wanted).count());
        self.rest = rest;
        taken
    }

    fn token(&mut self, c: char) -> Outcome {
        let before = std::mem::replace(&mut self.last, Last::Atom);
        match c {
            '\\' => self.escape()?,
            '[' => self.class()?,
            '(' => self.open_group()?,
            ')' if self.open_groups > 0 => {
                (self.open_groups, self.last) = (self.open_groups - 1, Last::Group);
                self.out.push(c);
            }
            ')' if self.is_perl => return Err("Unmatched ')'"),
            '|' => {
                (self.is_ambiguous, self.last) = (true, Last::Nothing);
                self.out.push(c);
            }
            '*' | '+' | '?' => self.repeat(c.encode_utf8(&mut [0; 4]), before)?,
            '{' => match self.bounds() {
                Ok(bounds) => self.repeat(&bounds, before)?,
                Err(_) if self.is_perl => self.literal(c),
                Err(reason) => return Err(reason),
            },
            '$' if self.is_perl && !self.is_multiline => self.soft_end(),
            '.' if !self.is_perl => self.out.push_str("(?s:.)"),
            // Blanks and `#` mean something under Perl's `(?x)`.
            '.' | '^' | '$' | ' ' | '#' | '\n' => self.out.push(c),
            _ => self.literal(c),
        }
        Ok(())
    }

    fn literal(&mut self, c: char) {
        if c.is_ascii() && !c.is_ascii_alphanumeric() {
            write!(self.out, "\\x{:02x}", c as u8).ok();
        } else {
            self.out.push(c);
        }
    }

    fn soft_end(&mut self) {
        self.has_soft_end = true;
        self.out.push_str(if self.target == Target::Automaton { r"\z" } else { r"(?=\n?\z)" });
    }

    fn open_group(&mut self) -> Outcome {
        let start = self.rest;
        if self.is_perl && self.eat("?#") {
            return self.until(")").map(drop).ok_or("Missing ')'");
        } else if self.is_perl && self.eat("?P=") {
            return self.until(")").map(|group| _ = write!(self.out, r"\k<{group}>")).ok_or("Missing ')'");
        } else if self.is_perl && (self.eat("*SKIP)(*FAIL)") || self.eat("*SKIP)(*F)")) {
            return self.skipped_branch();
        } else if self.is_perl && self.rest.starts_with('*') {
            self.take_while(usize::MAX, |&byte| byte != b')');
        } else if self.eat("?") {
            let flags = self.take_while(usize::MAX, |byte| byte.is_ascii_lowercase() || *byte == b'-');
            self.is_multiline |= flags.contains('m');
            let is_plain = self.eat(":") || self.rest.starts_with(')');
            if !is_plain && !self.is_perl {
                return Err("Invalid regexp");
            } else if !is_plain && !["=", "!", "<=", "<!", ">"].iter().any(|kind| self.eat(kind)) {
                if self.eat("<") || self.eat("P<") {
                    self.until(">").ok_or("Missing '>'")?;
                } else if let Some(group) = self.subroutine() {
                    write!(self.out, r"\g<{group}>").ok();
                    return Ok(());
                }
            }
        }
        (self.open_groups, self.last) = (self.open_groups + 1, Last::Nothing);
        self.out.push('(');
        self.out.push_str(&start[..start.len() - self.rest.len()]);
        Ok(())
    }

    /// Neither engine can skip, so an empty group marks the branch whose matches are to be passed over.
    fn skipped_branch(&mut self) -> Outcome {
        if self.open_groups > 0 || !self.rest.starts_with('|') {
            return Err("(*SKIP)(*FAIL) must end a branch of the whole pattern");
        }
        let mark = format!("(?<{SKIP_MARK}{}>)", self.out.len());
        self.out.push_str(&mark);
        Ok(())
    }

    /// The group that `(?R)`, `(?1)` or `(?&name)` calls.
    fn subroutine(&mut self) -> Option<&'a str> {
        let is_call = self.eat("&") || self.rest.starts_with(|c: char| c.is_ascii_digit());
        if self.eat("R)") { Some("0") } else { is_call.then(|| self.until(")"))? }
    }

    /// Reads `least,most}`, if that is what follows.
    fn bounds(&mut self) -> Outcome<String> {
        const INVALID: &str = "Invalid contents of {}";
        let (inside, rest) = self.rest.split_once('}').ok_or("Missing '}'")?;
        let number = |text: &str| text.parse::<u16>().map_err(|_| INVALID);
        let bounds = match inside.split_once(',') {
            None => format!("{{{}}}", number(inside)?),
            Some((least, "")) => format!("{{{},}}", number(least)?),
            Some(("", most)) => format!("{{0,{}}}", number(most)?),
            Some((least, most)) if number(least)? <= number(most)? => format!("{{{least},{most}}}"),
            Some(_) => return Err(INVALID),
        };
        self.rest = rest;
        Ok(bounds)
    }

    fn repeat(&mut self, operator: &str, before: Last) -> Outcome {
        match before {
            Last::Nothing if self.is_perl => return Err("Nothing to repeat"),
            Last::Nothing => self.out.push_str("(?:)"),
            Last::Repetition if operator == "?" => self.is_lazy = true,
            // An automaton would read a possessive repetition as a repetition of a repetition.
            Last::Repetition if self.is_perl && operator == "+" && self.target == Target::Backtracker => {}
            Last::Repetition => return Err("Invalid use of repetition operators"),
            Last::Group => self.is_ambiguous = true,
            Last::Atom => {}
        }
        self.last = Last::Repetition;
        self.out.push_str(operator);
        Ok(())
    }

    fn escape(&mut self) -> Outcome {
        let c = self.next().ok_or("Trailing backslash")?;
        match (c, self.is_perl) {
            ('Q', _) => {
                let quoted = self.until(r"\E").unwrap_or_else(|| std::mem::take(&mut self.rest));
                quoted.chars().for_each(|c| self.literal(c));
            }
            ('b' | 'B', true) if !self.is_unicode && self.target == Target::Automaton => {
                write!(self.out, r"(?-u:\{c})").ok();
            }
            ('Z', true) => self.soft_end(),
            ('E', true) => {}
            ('g' | 'k', true) if self.eat("{") => {
                let group = self.until("}").ok_or("Missing '}'")?;
                write!(self.out, r"\k<{group}>").ok();
            }
            ('g' | 'k', true) if self.eat("<") => {
                let group = self.until(">").ok_or("Missing '>'")?;
                write!(self.out, r"\{c}<{group}>").ok();
            }
            ('g', true) if self.rest.starts_with(|c: char| c.is_ascii_digit()) => {
                let group = self.take_while(usize::MAX, u8::is_ascii_digit);
                write!(self.out, r"\k<{group}>").ok();
            }
            ('1'..='9', _) => _ = write!(self.out, r"(?:\{c})"),
            ('b' | 'B', _) | ('<' | '>', false) | ('A' | 'z' | 'K' | 'G' | 'N' | 'R', true) => {
                self.out.extend(['\\', c])
            }
            _ => match self.escaped_member(c)? {
                Member::Char(c) => self.literal(c),
                Member::Class(class) => self.out.push_str(&class),
            },
        }
        Ok(())
    }

    /// The character or class that `\c` stands for.
    fn escaped_member(&mut self, c: char) -> Outcome<Member> {
        let class = match (c.to_ascii_lowercase(), self.is_perl) {
            ('d', _) => self.named_class("digit")?,
            ('s', _) => self.named_class("space")?,
            ('w', _) => self.named_class("word")?,
            ('h', true) => BLANK.into(),
            ('v', true) => VERTICAL.into(),
            ('p', true) if self.eat("{") => format!(r"\p{{{}}}", self.until("}").ok_or("Missing '}'")?),
            ('p', true) => format!(r"\p{}", self.next().ok_or("Trailing backslash")?),
            _ => return self.escaped_char(c).map(Member::Char),
        };
        Ok(Member::Class(if c.is_ascii_uppercase() { format!("[^{class}]") } else { class }))
    }

    fn escaped_char(&mut self, c: char) -> Outcome<char> {
        let (digits, radix) = match c {
            'x' if self.eat("{") => (self.until("}").ok_or("Missing '}'")?, 16),
            'x' => (self.take_while(2, u8::is_ascii_hexdigit), 16),
            '0' if self.is_perl => (self.take_while(2, |byte| matches!(byte, b'0'..=b'7')), 8),
            'c' if self.is_perl => {
                let letter = self.next().filter(char::is_ascii_graphic).ok_or("Unrecognized escape")?;
                return Ok((letter.to_ascii_uppercase() as u8 ^ 0x40).into());
            }
            _ if let Some(at) = "abefnrt".find(c) => return Ok(b"\x07\x08\x1b\x0c\n\r\t"[at].into()),
            _ if self.is_perl && c.is_ascii_alphanumeric() => return Err("Unrecognized escape"),
            _ => return Ok(c),
        };
        u32::from_str_radix(digits, radix).ok().and_then(char::from_u32).ok_or("Invalid character code")
    }

    fn named_class(&self, name: &str) -> Outcome<String> {
        let unicode = match name {
            "alpha" => r"[\p{Alphabetic}]",
            "alnum" => r"[\p{Alphabetic}\p{Nd}]",
            "word" => r"[\p{Alphabetic}\p{Nd}_]",
            "upper" => r"[\p{Uppercase}]",
            "lower" => r"[\p{Lowercase}]",
            "punct" => r"[\p{P}\p{S}]",
            "space" => r"[\s&&[^\x{85}\x{a0}\x{2007}\x{202f}]]",
            "blank" => r"[\t\p{Zs}&&[^\x{a0}\x{2007}\x{202f}]]",
            "cntrl" => r"[\p{Cc}]",
            "print" => r"[^\p{Cc}]",
            "graph" => r"[^\p{Cc}\s]",
            "digit" | "xdigit" | "ascii" => "",
            _ => return Err("Unknown character class name"),
        };
        Ok(if self.is_unicode && !unicode.is_empty() { unicode.into() } else { format!("[[:{name}:]]") })
    }

    fn class(&mut self) -> Outcome {
        let inside = self.rest.split_once(']').map_or("", |(inside, _)| inside);
        if self.is_perl && inside.len() > 1 && inside.starts_with(':') && inside.ends_with(':') {
            return Err("A named class needs two pairs of brackets, as in [[:digit:]]");
        }
        let opening = if self.eat("^") { "[^" } else { "[" };
        self.out.push_str(opening);
        loop {
            let member = self.member()?;
            let is_range = !self.rest.starts_with("-]") && self.eat("-");
            match (member, is_range.then(|| self.member()).transpose()?) {
                (Member::Char(c), None) => self.literal(c),
                (Member::Class(class), None) => self.out.push_str(&class),
                (Member::Char(first), Some(Member::Char(last))) if first <= last => {
                    self.literal(first);
                    self.out.push('-');
                    self.literal(last);
                }
                _ => return Err("Invalid character range"),
            }
            if self.eat("]") {
                self.out.push(']');
                return Ok(());
            }
        }
    }

    /// In POSIX a backslash between brackets is only a backslash.
    fn member(&mut self) -> Outcome<Member> {
        const UNCLOSED: &str = "Missing ']'";
        match self.next().ok_or(UNCLOSED)? {
            '[' if self.eat(":") => {
                let (is_negated, name) = (self.eat("^"), self.until(":]").ok_or(UNCLOSED)?);
                let class = self.named_class(name)?;
                Ok(Member::Class(if is_negated { format!("[^{class}]") } else { class }))
            }
            '\\' if self.is_perl => self.next().ok_or(UNCLOSED).and_then(|c| self.escaped_member(c)),
            c => Ok(Member::Char(c)),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::{Dialect, Mode, Pattern};

    const MODES: [Mode; 2] = [Mode::PERL, Mode { dialect: Dialect::Extended, ..Mode::PERL }];

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_pattern_is_refused_or_matches_whole_characters(
            source in r"[\]\[(){}|*+?^$.\\,:<=!12abdxQEé-]{0,8}",
            text in "[ab1é\n-]{0,6}",
        ) {
            for pattern in MODES.into_iter().filter_map(|mode| Pattern::new(&source, mode).ok()) {
                if let Some(found) = pattern.find(&text, 0).unwrap() {
                    prop_assert!(text.get(found).is_some());
                }
            }
        }

        #[test]
        fn quoted_text_matches_itself(text in "[ -Z^-~é]{1,8}") {
            for mode in MODES {
                let pattern = Pattern::new(&format!(r"^\Q{text}\E$"), mode).unwrap();
                prop_assert_eq!(pattern.find(&text, 0).unwrap(), Some(0..text.len()));
            }
        }
    }
}
