//! What the line editor asks about R: completions, hints, colours, and whether a statement is finished.

use std::borrow::Cow;
use std::cell::Cell;

use console::{measure_text_width, style, truncate_str};
use rustyline::completion::Completer;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Context, Helper, Result};
use vecr::Interpreter;

use super::highlight::paint;
use super::keys::closing_brace;
use super::{PROMPT, terminal_columns};

pub struct Assistant<'r> {
    pub r: &'r mut Interpreter,
    /// Whether the code is being drawn for the last time, when no cursor is left in it.
    is_accepted: Cell<bool>,
}

impl Assistant<'_> {
    pub fn new(r: &mut Interpreter) -> Assistant<'_> {
        Assistant { r, is_accepted: Cell::new(false) }
    }
}

impl Helper for Assistant<'_> {}

impl Completer for Assistant<'_> {
    type Candidate = String;

    fn complete(&self, code: &str, cursor: usize, _: &Context) -> Result<(usize, Vec<String>)> {
        if let Some(start) = closing_brace(&code[..cursor]) {
            return Ok((start, vec!["}".into()]));
        }
        let completions = self.r.completions(&code[..cursor]);
        Ok((completions.start, completions.candidates))
    }
}

/// A hint that is only shown, never inserted.
pub struct Usage(String);

impl Hint for Usage {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Assistant<'_> {
    type Hint = Usage;

    /// It looks like a comment, so that it reads well without colour too.
    fn hint(&self, code: &str, cursor: usize, _: &Context) -> Option<Usage> {
        const LEAST_ROOM: usize = 16;
        let usage = format!("  # {}", self.r.signature(&code[..cursor])?);
        let used = PROMPT.len() + measure_text_width(code.rsplit('\n').next()?);
        let room = terminal_columns().unwrap_or(80).saturating_sub(used + 1);
        (room >= LEAST_ROOM).then(|| Usage(truncate_str(&usage, room, "…").into_owned()))
    }
}

impl Highlighter for Assistant<'_> {
    fn highlight<'l>(&self, code: &'l str, cursor: usize) -> Cow<'l, str> {
        paint(code, (!self.is_accepted.get()).then_some(cursor)).into()
    }

    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _: bool) -> Cow<'b, str> {
        style(prompt).blue().bold().to_string().into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        style(hint).dim().to_string().into()
    }

    /// Any key can change any colour, as a quote does.
    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        self.is_accepted.set(kind == CmdKind::ForcedRefresh);
        true
    }
}

impl Validator for Assistant<'_> {
    fn validate(&self, context: &mut ValidationContext) -> Result<ValidationResult> {
        // An empty message makes the editor draw the code once more, without its hint or a marked bracket.
        let finished = ValidationResult::Valid(Some(String::new()));
        Ok(if vecr::is_complete(context.input()) { finished } else { ValidationResult::Incomplete })
    }
}
