//! Feeds the parser one statement's tokens, without the newlines that end nothing.

use std::iter::Peekable;

use logos::{Logos, SpannedIter};

use super::lexer::Token;
use super::{Span, SyntaxError};

/// A bracket that is still open.
#[derive(Clone, Copy)]
pub struct Bracket {
    pub token: Token,
    pub span: Span,
    /// The token before it, which tells the `(` of an `if` from that of a call.
    pub after: Token,
}

impl Bracket {
    fn holds_header(self) -> bool {
        matches!(self.after, Token::If | Token::While | Token::For | Token::Function)
    }
}

/// An iterator that ends with each statement, and goes on after `start_statement`.
pub struct Tokens<'s> {
    pub source: &'s str,
    lexer: Peekable<SpannedIter<'s, Token>>,
    open: Vec<Bracket>,
    last: Token,
    /// Whether the expression so far could end here.
    complete: bool,
    /// The innermost bracket around the last token, or at the end of the input.
    pub enclosing: Option<Bracket>,
}

impl<'s> Tokens<'s> {
    pub fn new(source: &'s str, start: usize) -> Self {
        let mut lexer = Token::lexer(source);
        lexer.bump(start);
        let lexer = lexer.spanned().peekable();
        Self { source, lexer, open: Vec::new(), last: Token::Newline, complete: false, enclosing: None }
    }

    /// Moves to the next statement, if there is one.
    pub fn start_statement(&mut self) -> bool {
        self.complete = false;
        self.peek_past_newlines().is_some()
    }

    fn peek_past_newlines(&mut self) -> Option<Token> {
        while self.lexer.next_if(|(token, _)| *token == Ok(Token::Newline)).is_some() {}
        self.lexer.peek().map(|(token, _)| token.unwrap_or(Token::Invalid))
    }

    fn newline_separates(&mut self) -> bool {
        self.complete
            && match self.enclosing {
                None => true,
                // Only inside braces may an `else` begin a line.
                Some(bracket) => bracket.token == Token::OpenBrace && self.peek_past_newlines() != Some(Token::Else),
            }
    }

    fn track(&mut self, token: Token, span: Span) {
        let bracket = Bracket { token, span, after: self.last };
        self.complete = token.ends_operand();
        self.last = token;
        match token {
            Token::OpenParenthesis | Token::OpenBrace | Token::OpenBracket => self.open.push(bracket),
            Token::OpenDoubleBracket => self.open.extend([bracket; 2]),
            Token::CloseParenthesis | Token::CloseBrace | Token::CloseBracket => {
                self.complete = !self.open.pop().is_some_and(Bracket::holds_header);
            }
            _ => {}
        }
    }
}

impl Iterator for Tokens<'_> {
    type Item = Result<(u32, Token, u32), SyntaxError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.enclosing = self.open.last().copied();
        loop {
            let (token, range) = self.lexer.next()?;
            let token = token.unwrap_or(Token::Invalid);
            let Ok(end) = u32::try_from(range.end) else {
                return Some(Err(SyntaxError::new("source is longer than 4 GiB", Span::default())));
            };
            let start = range.start as u32;
            match token {
                Token::Newline if !self.newline_separates() => {}
                Token::Newline | Token::Semicolon if self.complete && self.open.is_empty() => return None,
                _ => {
                    self.track(token, Span { start, end });
                    return Some(Ok((start, token, end)));
                }
            }
        }
    }
}
