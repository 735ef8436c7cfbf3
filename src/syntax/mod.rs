//! Turns R source into syntax trees, one top-level statement at a time.
//!
//! Text goes through `lexer`, then `newlines`, then the grammar in `grammar/r.lalrpop`.

mod builder;
mod error;
mod extended;
mod lexer;
mod newlines;
mod number;
mod operators;
mod pipe;
mod run;
mod string;
#[cfg(test)]
mod tests;
mod tree;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all)]
    grammar,
    "/r.rs"
);

pub use error::{SyntaxError, SyntaxWarning};
pub use lexer::{Token, is_syntactic_name};
pub use number::{PlainDecimal, parse_double};
pub use operators::{Associativity, Precedence};
pub use tree::{Argument, Expr, ExprKind, Parameter, Span};

use builder::Builder;
use newlines::Tokens;

/// The deepest tree that a statement may have. Each bracket, call and operator is a level.
pub const MAX_DEPTH: usize = 10_000;

/// The statements of a script. Text after a statement is not looked at until the next one is
/// asked for, and nothing follows an error.
pub struct Statements<'s> {
    tokens: Tokens<'s>,
    builder: Builder<'s>,
    failed: bool,
}

impl<'s> Statements<'s> {
    pub fn new(source: &'s str) -> Self {
        Self::starting_at(source, source.len() - source.trim_start_matches('\u{FEFF}').len())
    }

    /// The statements from the byte `start` on.
    pub fn starting_at(source: &'s str, start: usize) -> Self {
        Self { tokens: Tokens::new(source, start), builder: Builder::new(source), failed: false }
    }

    /// The warnings raised since the last call, such as the one for `1.5L`.
    pub fn take_warnings(&mut self) -> Vec<SyntaxWarning> {
        std::mem::take(&mut self.builder.warnings)
    }

    fn parse_statement(&mut self) -> Result<Expr, SyntaxError> {
        let statement = grammar::StatementParser::new()
            .parse(&mut self.builder, &mut self.tokens)
            .map_err(|error| SyntaxError::explain(error, &self.tokens))?;
        check_whole(&statement)?;
        Ok(statement)
    }
}

impl Iterator for Statements<'_> {
    type Item = Result<Expr, SyntaxError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed || !self.tokens.start_statement() {
            return None;
        }
        // The parser does not recurse, but unoptimised its frames are huge.
        let statement = stacker::maybe_grow(512 << 10, 1 << 20, || self.parse_statement());
        self.failed = statement.is_err();
        Some(statement)
    }
}

/// Finds what only a finished tree shows: too great a depth, or a `_` that no pipe has filled.
fn check_whole(statement: &Expr) -> Result<(), SyntaxError> {
    let mut pending = vec![(statement, 1)];
    while let Some((expr, depth)) = pending.pop() {
        if depth > MAX_DEPTH {
            let message = format!("expression is nested more than {MAX_DEPTH} levels deep");
            return Err(SyntaxError::new(message, expr.span));
        }
        if pipe::is_placeholder(expr) {
            return Err(SyntaxError::new("invalid use of pipe placeholder", expr.span));
        }
        expr.for_each_child(|child| pending.push((child, depth + 1)));
    }
    Ok(())
}
