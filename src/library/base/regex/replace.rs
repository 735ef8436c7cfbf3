//! Replacing the matches of a pattern.

use super::pattern::resume_after;
use super::{Dialect, Flags, Mode, Pattern};
use crate::library::base::strings::case::Case;
use crate::library::base::strings::{Text, append};
use crate::library::choice::choice;
use crate::library::prelude::*;

/// A replacement, read once: text, then the group that follows it, and so on.
struct Template {
    parts: Vec<(String, usize, Option<Case>)>,
    tail: String,
}

impl Template {
    fn new(replacement: &str, dialect: Dialect) -> Template {
        let (mut parts, mut tail, mut case) = (Vec::new(), String::new(), None);
        let mut chars = replacement.chars();
        while let Some(c) = chars.next() {
            if c != '\\' || dialect == Dialect::Fixed {
                tail.push(c);
                continue;
            }
            match (chars.next(), dialect) {
                (Some(digit @ '1'..='9'), _) => {
                    parts.push((std::mem::take(&mut tail), digit as usize - '0' as usize, case))
                }
                (Some('U'), Dialect::Perl) => case = Some(Case::Upper),
                (Some('L'), Dialect::Perl) => case = Some(Case::Lower),
                (Some('E'), Dialect::Perl) => case = None,
                (escaped, _) => tail.extend(escaped),
            }
        }
        Template { parts, tail }
    }

    /// Writes `text` with its first match replaced, or all of them. Says whether there was any.
    #[inline]
    fn write(&self, out: &mut String, pattern: &Pattern, text: &str, all: bool) -> Result<bool> {
        let (mut from, mut done) = (0, None);
        while from <= text.len() {
            crate::value::poll()?;
            let groups = if self.parts.is_empty() { None } else { pattern.groups(text, from)? };
            let found = if self.parts.is_empty() {
                pattern.find(text, from)?
            } else {
                groups.as_ref().and_then(|groups| groups[0].clone())
            };
            let Some(found) = found else { break };
            from = resume_after(text, from, &found);
            // An empty match right after another does not count.
            if done == Some(found.end) {
                continue;
            }
            append(out, text.get(done.unwrap_or(0)..found.start).unwrap_or_default())?;
            for (before, group, case) in &self.parts {
                append(out, before)?;
                let captured =
                    groups.as_ref().and_then(|groups| groups.get(*group)?.clone()).map_or("", |group| &text[group]);
                match case {
                    Some(case) => case.write(out, captured),
                    None => append(out, captured)?,
                }
            }
            append(out, &self.tail)?;
            done = Some(found.end);
            if !all {
                break;
            }
        }
        done.map_or(Ok(false), |done| append(out, &text[done..]).map(|()| true))
    }
}

fn substitute(cx: &mut Context, source: &Str, replacement: &Str, x: &Text, mode: Mode, all: bool) -> Result<Value> {
    if source.is_na() {
        return x.map(cx, |_, _| Ok(Str::NA));
    } else if source.is_empty() && mode.dialect == Dialect::Fixed {
        bail!("zero-length pattern");
    }
    let (pattern, template) = (mode.compile(cx, source, x)?, Template::new(replacement, mode.dialect));
    x.map(cx, |out, text| {
        Ok(match template.write(out, &pattern, text, all)? {
            true if replacement.is_na() => Str::NA,
            true => Str::new(out),
            false => text.clone(),
        })
    })
}

macro_rules! substitution {
    ($(#[$help:meta])* $name:ident: $usage:literal, all: $all:literal) => {
        $(#[$help])*
        #[builtin($usage)]
        fn $name(
            cx: &mut Context,
            pattern: Text,
            replacement: Text,
            First(x): First<Text>,
            #[gathers(ignore_case, perl, fixed, usebytes)] flags: Flags,
        ) -> Result<Value> {
            let mode = flags.mode(cx, &pattern, &x)?;
            let (pattern, replacement) = (pattern.single(cx, "pattern")?, replacement.single(cx, "replacement")?);
            substitute(cx, pattern, replacement, &x, mode, $all)
        }
    };
}

substitution! {
    /// Replaces the first match of `pattern` in each string. Patterns are as for `grepl`.
    ///
    /// In the replacement, `\1` to `\9` stand for the groups. With `perl`, `\U` and `\L` change the case of
    /// those that follow, until `\E`.
    ///
    /// ```r
    /// sub("(\\w+) (\\w+)", "\\2, \\1", "first last")
    /// #> [1] "last, first"
    /// ```
    sub: "sub(pattern, replacement, x, ignore.case = FALSE, perl = FALSE, fixed = FALSE, useBytes = FALSE)", all: false
}

substitution! {
    /// Like `sub`, for every match.
    gsub: "gsub(pattern, replacement, x, ignore.case = FALSE, perl = FALSE, fixed = FALSE, useBytes = FALSE)", all: true
}

/// Strips blanks, or whatever the pattern `whitespace` matches, from one end of each string or both.
///
/// ```r
/// trimws("  a b ")
/// #> [1] "a b"
/// ```
#[builtin(r#"trimws(x, which = c("both", "left", "right"), whitespace = "[ \t\r\n]")"#)]
fn trimws(cx: &mut Context, mut x: Text, which: Option<Value>, whitespace: Text) -> Result<Value> {
    let whitespace = whitespace.single(cx, "whitespace")?;
    let which = choice(which, &["both", "left", "right"])?;
    let (left, right) = (which != "right", which != "left");
    if whitespace == "[ \t\r\n]" {
        const BLANKS: [char; 4] = [' ', '\t', '\r', '\n'];
        return x.map(cx, |_, text| {
            let rest = if left { text.trim_start_matches(BLANKS) } else { text };
            let rest = if right { rest.trim_end_matches(BLANKS) } else { rest };
            Ok(if rest.len() == text.len() { text.clone() } else { rest.into() })
        });
    }
    for source in
        [left.then(|| format!("^{whitespace}+")), right.then(|| format!("{whitespace}+$"))].into_iter().flatten()
    {
        x = Text(substitute(cx, &source.into(), &Str::EMPTY, &x, Mode::PERL, false)?);
    }
    Ok(x.0)
}

builtins![sub, gsub, trimws];
