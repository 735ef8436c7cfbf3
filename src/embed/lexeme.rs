//! Source text as the lexer splits it, for highlighting and indenting. Any text will do, however unfinished.

use std::ops::Range;

use logos::Logos;

use crate::syntax::Token;
use crate::value::Str;

/// A token or a comment.
///
/// ```
/// let last = vecr::lexemes("x <- 10").last().unwrap();
/// assert_eq!((last.text, last.range), ("10", 5..7));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lexeme<'a> {
    /// As it is written.
    pub text: &'a str,
    /// Its bytes in the code.
    pub range: Range<usize>,
    /// `None` for a comment.
    pub(super) token: Option<Token>,
}

/// The kinds of [`Lexeme`] that a highlighter tells apart.
///
/// ```
/// let mut lexemes = vecr::lexemes("cat('unfinished");
/// assert!(lexemes.any(|lexeme| lexeme.category() == vecr::Category::Unclosed));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Category {
    /// A variable, a function or an argument.
    Name,
    /// `if`, `function` and the other words of control.
    Keyword,
    /// A number, `TRUE`, `NA`, `NULL` and their kin.
    Constant,
    /// A string.
    String,
    /// A string or a name in backticks that is still open at the end of the code.
    Unclosed,
    /// From `#` to the end of the line.
    Comment,
    /// `+`, `<-`, `$` and the rest.
    Operator,
    /// A bracket, a comma, a semicolon or the end of a line.
    Punctuation,
    /// What no statement can hold.
    Invalid,
}

/// The tokens and comments of `code`, in order. Only blanks lie between them.
///
/// ```
/// use vecr::Category::{Comment, Constant, Name, Operator};
///
/// let categories: Vec<_> = vecr::lexemes("x <- 1 # one").map(|lexeme| lexeme.category()).collect();
/// assert_eq!(categories, [Name, Operator, Constant, Comment]);
/// ```
pub fn lexemes(code: &str) -> impl Iterator<Item = Lexeme<'_>> {
    let mut done = 0;
    std::iter::from_fn(move || {
        let rest = &code[done..];
        let mut lexer = Token::lexer(rest);
        let token = lexer.next().map(|token| token.unwrap_or(Token::Invalid));
        let Range { start, end } = if token.is_some() { lexer.span() } else { rest.len()..rest.len() };
        // The lexer skips comments, as it does blanks.
        let (token, start, end) = match rest[..start].find('#') {
            Some(hash) => (None, hash, start),
            None if token? == Token::UnclosedQuote => (token, start, rest.len()),
            None => (token, start, rest.ceil_char_boundary(end)),
        };
        let range = done + start..done + end;
        done = range.end;
        Some(Lexeme { text: &code[range.clone()], range, token })
    })
}

impl Lexeme<'_> {
    /// What kind of text it is.
    ///
    /// ```
    /// assert_eq!(vecr::lexemes("if").next().unwrap().category(), vecr::Category::Keyword);
    /// ```
    pub fn category(&self) -> Category {
        use Token::*;
        match self.token {
            None => Category::Comment,
            Some(Name | Placeholder) => Category::Name,
            Some(Number | UnfinishedNumber | Constant | Null) => Category::Constant,
            Some(String) => Category::String,
            Some(UnclosedQuote) => Category::Unclosed,
            Some(Function | If | Else | For | In | While | Repeat | Jump) => Category::Keyword,
            Some(Infix | PrefixOrInfix | Not | Equals | Help | Member | Namespace) => Category::Operator,
            Some(Invalid | MalformedRawString) => Category::Invalid,
            Some(_) => Category::Punctuation,
        }
    }

    /// How many brackets it opens: two for `[[`, since `]]` is two lexemes.
    ///
    /// ```
    /// assert_eq!(vecr::lexemes("f(x[[").map(|lexeme| lexeme.opens()).sum::<usize>(), 3);
    /// ```
    pub fn opens(&self) -> usize {
        use Token::*;
        if matches!(self.token, Some(OpenParenthesis | OpenBrace | OpenBracket | OpenDoubleBracket)) {
            self.text.len()
        } else {
            0
        }
    }

    /// Whether it closes a bracket.
    ///
    /// ```
    /// assert_eq!(vecr::lexemes("x[[1]]").filter(|lexeme| lexeme.closes()).count(), 2);
    /// ```
    pub fn closes(&self) -> bool {
        matches!(self.token, Some(Token::CloseParenthesis | Token::CloseBrace | Token::CloseBracket))
    }

    /// The text without its backticks.
    pub(super) fn name(&self) -> Str {
        self.text.trim_matches('`').into()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::lexemes;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_text_is_split_whole_and_can_be_completed(code in r#"[a-c1r.e"'`#\\%$()\[\]{},= \né€-]{0,24}"#) {
            let visible = |text: &str| text.split_whitespace().collect::<String>();
            prop_assert_eq!(visible(&lexemes(&code).map(|lexeme| lexeme.text).collect::<String>()), visible(&code));
            let r = crate::Interpreter::new();
            prop_assert!(code.is_char_boundary(r.completions(&code).start));
            prop_assert!(r.signature(&code).is_none_or(|usage| usage.ends_with(')')));
        }
    }
}
