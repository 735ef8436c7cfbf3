//! Parses all that can be parsed of a script, by starting afresh after each syntax error.

use std::sync::Arc;

use super::Finding;
use crate::embed::{Category, lexemes};
use crate::syntax::{Span, Statements};
use crate::value::{Location, Source, Str, Value};

/// A file that is not R at all would give an error for each line.
const MOST_ERRORS: usize = 20;

#[derive(Default)]
pub struct Parsed {
    pub statements: Vec<(Value, Location)>,
    pub errors: Vec<Finding>,
    /// The names in the text that was skipped, any of which it may define.
    pub unparsed_names: Vec<Str>,
}

pub fn tolerantly(source: &Arc<Source>) -> Parsed {
    let (text, mut parsed) = (source.text.as_str(), Parsed::default());
    let located = |span: Span| Location { source: source.clone(), span };
    let (mut statements, mut done) = (Statements::new(text), 0);
    while let Some(statement) = statements.next() {
        match statement {
            Ok(statement) => {
                done = statement.span.range().end;
                parsed.statements.push((Value::from_syntax(&statement, source), located(statement.span)));
            }
            Err(error) => {
                // Starting afresh inside a block leaves its end over.
                let is_leftover = !parsed.errors.is_empty() && text[done..].trim_start().starts_with('}');
                if !is_leftover {
                    let hint = error.hint.map_or(String::new(), |hint| format!("; {hint}"));
                    parsed.errors.push(Finding::new(&located(error.span), error.message + &hint, true));
                }
                let gives_up = error.incomplete || parsed.errors.len() == MOST_ERRORS;
                let fresh = if gives_up { text.len() } else { fresh_start(text, error.span.range().end) };
                let names = lexemes(&text[done..fresh]).filter(|lexeme| lexeme.category() == Category::Name);
                parsed.unparsed_names.extend(names.map(|lexeme| lexeme.name()));
                (statements, done) = (Statements::starting_at(text, fresh), fresh);
            }
        }
    }
    parsed
}

/// The first line after `fault` that starts like a top-level statement.
fn fresh_start(text: &str, fault: usize) -> usize {
    let starts = text[fault..].match_indices('\n').map(|(newline, _)| fault + newline + 1);
    let mut starts = starts.filter(|&start| !text[start..].starts_with("else"));
    starts.find(|&start| text[start..].starts_with(char::is_alphabetic)).unwrap_or(text.len())
}
