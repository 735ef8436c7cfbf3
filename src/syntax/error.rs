//! What is wrong with a piece of source: R's wording, and a hint where the cause is evident.

use lalrpop_util::ParseError;

use super::Span;
use super::lexer::Token;
use super::newlines::{Bracket, Tokens};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    pub message: String,
    pub span: Span,
    pub hint: Option<String>,
    /// Whether the input merely ended early, so that more of it could make it right.
    pub incomplete: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxWarning {
    pub message: String,
    pub span: Span,
}

impl SyntaxError {
    pub(super) fn new(message: impl Into<String>, span: Span) -> Self {
        Self { message: message.into(), span, hint: None, incomplete: false }
    }

    pub(super) fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub(super) fn empty_name(span: Span) -> Self {
        Self::new("attempt to use zero-length variable name", span)
    }

    /// For text with a U+FFFD, which is what decoding leaves of bytes that are not UTF-8.
    pub(super) fn undecoded(span: Span) -> Self {
        Self::new("invalid multibyte character in parser", span).with_hint("save the file as UTF-8")
    }

    pub(super) fn explain(error: ParseError<u32, Token, SyntaxError>, tokens: &Tokens) -> Self {
        match error {
            ParseError::User { error } => error,
            ParseError::UnrecognizedEof { location, .. } | ParseError::InvalidToken { location } => {
                Self::early_end(location, tokens)
            }
            ParseError::UnrecognizedToken { token: (start, token, end), .. }
            | ParseError::ExtraToken { token: (start, token, end) } => {
                Self::unexpected(token, Span { start, end }, tokens)
            }
        }
    }

    fn early_end(end: u32, tokens: &Tokens) -> Self {
        let unclosed = tokens.enclosing.map(|bracket| bracket.span);
        Self {
            message: "unexpected end of input".into(),
            span: unclosed.unwrap_or(Span { start: end, end }),
            hint: unclosed.map(|span| format!("this `{}` is never closed", &tokens.source[span.range()])),
            incomplete: true,
        }
    }

    fn unexpected(token: Token, span: Span, tokens: &Tokens) -> Self {
        let text = &tokens.source[span.range()];
        let message = match token {
            _ if text.contains(char::REPLACEMENT_CHARACTER) => return Self::undecoded(span),
            Token::MalformedRawString => "malformed raw string literal".into(),
            _ => format!("unexpected {}", describe(token, text)),
        };
        let hint = hint(token, text, tokens.enclosing).map(String::from);
        Self { message, span, hint, incomplete: token == Token::UnclosedQuote }
    }
}

fn describe(token: Token, text: &str) -> String {
    match (token, text) {
        (Token::Name, _) => "symbol".into(),
        (Token::Number | Token::Constant, _) => "numeric constant".into(),
        (Token::String, _) => "string constant".into(),
        (Token::UnclosedQuote, _) => "INCOMPLETE_STRING".into(),
        (Token::Invalid | Token::UnfinishedNumber | Token::Placeholder, _) => "input".into(),
        (Token::Newline, _) => "end of line".into(),
        (_, "<-" | "<<-" | ":=") => "assignment".into(),
        (_, "->>") => "'->'".into(),
        (_, "**") => "'^'".into(),
        (_, "\\") => r"'\\'".into(),
        _ if text.starts_with('%') => "SPECIAL".into(),
        _ => format!("'{text}'"),
    }
}

fn hint(token: Token, text: &str, enclosing: Option<Bracket>) -> Option<&'static str> {
    use Token::*;
    Some(match (token, enclosing.map(|bracket| (bracket.token, bracket.after))) {
        (Equals, Some((_, If | While))) => "to compare, write `==`",
        (Else, None) => "outside braces, `else` must be on the line where its `if` branch ends",
        (UnclosedQuote, _) => "this quote is never closed",
        (UnfinishedNumber, _) => "this number lacks its last digits",
        (MalformedRawString, _) => r#"a raw string looks like r"(text)""#,
        (Invalid, _) if text.contains(['“', '”', '‘', '’']) => "R takes only straight quotes",
        (Invalid, _) if text.contains(['−', '–']) => "a minus sign is written `-`",
        (Invalid, _) if text.contains('\0') => "this is a NUL byte: is the file binary, or saved as UTF-16?",
        (Invalid, _) if text.contains('\x1b') => "this starts a terminal's colour code: save the file as plain text",
        (Invalid, _) if text.starts_with('%') => {
            "an operator that starts with `%` ends with one; the remainder is `%%`"
        }
        (CloseParenthesis | CloseBracket | CloseBrace, None) => "no bracket is open here",
        (CloseBracket | CloseBrace, Some((OpenParenthesis, _))) => "a `(` is still open",
        (CloseParenthesis | CloseBrace, Some((OpenBracket | OpenDoubleBracket, _))) => "a `[` is still open",
        (CloseParenthesis | CloseBracket, Some((OpenBrace, _))) => "a `{` is still open",
        (_, Some((OpenParenthesis | OpenBracket, Name))) if token.is_atom() => {
            "a comma, an operator or a closing bracket may be missing before this"
        }
        _ => return None,
    })
}
