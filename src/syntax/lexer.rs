//! Splits R source into tokens. A token is only a kind: its text is read through its span.

use logos::{Lexer, Logos};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[\t\f\p{Zs}]+")]
#[logos(skip(r"#[^\r\n]*", allow_greedy = true))]
// Unicode's table of letters would make a huge automaton, so `has_only_letters` applies it.
#[logos(subpattern letter = r"[a-zA-Z[^\x00-\x7F\p{Zs}]]")]
#[logos(subpattern decimal = r"([0-9]+\.?[0-9]*|\.[0-9]+)")]
#[logos(subpattern hexadecimal = r"0[xX]([0-9a-fA-F]+\.?[0-9a-fA-F]*|\.[0-9a-fA-F]+)")]
pub enum Token {
    #[regex(r"((?&letter)|\.((?&letter)|[._]))((?&letter)|[0-9._])*|\.", has_only_letters)]
    #[regex(r"`([^`\\]|\\(.|\n))*`")]
    Name,
    #[regex(r"((?&decimal)([eE][+-]?[0-9]+)?|(?&hexadecimal)([pP][+-]?[0-9]+)?)[Li]?", priority = 4)]
    Number,
    #[regex(r"(?&decimal)[eE][+-]?|(?&hexadecimal)[pP][+-]?|0[xX]")]
    UnfinishedNumber,
    #[regex(r#""([^"\\]|\\(.|\n))*""#)]
    #[regex(r"'([^'\\]|\\(.|\n))*'")]
    #[regex(r#"[rR]["']-*[(\[{]"#, finish_raw_string)]
    String,
    #[regex(r#"["'`]"#)]
    UnclosedQuote,
    #[regex(r#"[rR]["']"#)]
    MalformedRawString,
    #[regex("TRUE|FALSE|Inf|NaN|NA|NA_(integer|real|complex|character)_", priority = 10)]
    Constant,
    #[token("NULL")]
    Null,
    #[token("_")]
    Placeholder,

    #[token("function")]
    #[token("\\")]
    Function,
    #[token("if")]
    If,
    #[token("else")]
    Else,
    #[token("for")]
    For,
    #[token("in")]
    In,
    #[token("while")]
    While,
    #[token("repeat")]
    Repeat,
    #[token("break")]
    #[token("next")]
    Jump,

    #[regex(r"<<?-|->>?|:=|\|\|?|&&?|[<>]=?|[=!]=|\*\*?|[/:^]|\|>|%[^%\r\n]*%")]
    Infix,
    #[regex("[-+~]")]
    PrefixOrInfix,
    #[token("!")]
    Not,
    #[token("=")]
    Equals,
    #[token("?")]
    Help,
    #[regex("[$@]")]
    Member,
    #[regex(":::?")]
    Namespace,

    #[token("(")]
    OpenParenthesis,
    #[token(")")]
    CloseParenthesis,
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[token("[")]
    OpenBracket,
    #[token("[[")]
    OpenDoubleBracket,
    /// `]]` is two of these, for the sake of `x[y[1]]`.
    #[token("]")]
    CloseBracket,
    #[token(",")]
    Comma,
    #[token(";")]
    Semicolon,
    #[regex(r"[\r\n]")]
    Newline,

    /// Text that is no token. Like the other faulty kinds, no rule of the grammar takes it.
    Invalid,
}

impl Token {
    pub fn ends_operand(self) -> bool {
        use Token::*;
        self.is_atom() || matches!(self, Jump | CloseParenthesis | CloseBrace | CloseBracket)
    }

    pub fn is_atom(self) -> bool {
        use Token::*;
        matches!(self, Name | Number | String | Constant | Null | Placeholder)
    }
}

fn has_only_letters(lexer: &mut Lexer<Token>) -> bool {
    lexer.slice().chars().all(|c| c.is_ascii() || c.is_alphabetic())
}

/// Having read `r"--(`, reads on through `)--"`.
fn finish_raw_string(lexer: &mut Lexer<Token>) -> Token {
    let mirror = |c| match c {
        '(' => ')',
        '[' => ']',
        '{' => '}',
        other => other,
    };
    let closer: String = lexer.slice()[1..].chars().rev().map(mirror).collect();
    let Some(length) = lexer.remainder().find(&closer) else { return Token::UnclosedQuote };
    lexer.bump(length + closer.len());
    Token::String
}

/// Whether `name` can be written without backticks.
pub fn is_syntactic_name(name: &str) -> bool {
    let mut lexer = Token::lexer(name);
    !name.starts_with('`') && lexer.next() == Some(Ok(Token::Name)) && lexer.span() == (0..name.len())
}
