//! Makes the tree nodes that need the text of a token.

use super::{Argument, Expr, ExprKind, Span, SyntaxError, SyntaxWarning, parse_double, string};

pub struct Builder<'s> {
    source: &'s str,
    pub warnings: Vec<SyntaxWarning>,
}

impl<'s> Builder<'s> {
    pub fn new(source: &'s str) -> Self {
        Self { source, warnings: Vec::new() }
    }

    pub fn text(&self, token: Span) -> &'s str {
        &self.source[token.range()]
    }

    /// A call of the function that a keyword, bracket or operator names.
    pub fn form(&self, token: Span, operands: impl IntoIterator<Item = impl Into<Argument>>) -> Expr {
        Expr::call(Expr::symbol(self.text(token), token), operands)
    }

    pub fn subscript(&self, object: Expr, bracket: Span, indices: Vec<Argument>) -> Expr {
        self.form(bracket, std::iter::once(object.into()).chain(indices))
    }

    /// A name, bare or in any kind of quotes.
    pub fn name(&self, token: Span) -> Result<Box<str>, SyntaxError> {
        let text = self.text(token);
        let name = if text.ends_with(['`', '"', '\'']) { string::unquote(text, token)? } else { text.into() };
        if name.is_empty() { Err(SyntaxError::empty_name(token)) } else { Ok(name) }
    }

    pub fn string(&self, span: Span) -> Result<Expr, SyntaxError> {
        Ok(Expr { kind: ExprKind::String(Some(string::unquote(self.text(span), span)?)), span })
    }

    pub fn constant(&self, span: Span) -> Expr {
        let kind = match self.text(span) {
            "TRUE" => ExprKind::Logical(Some(true)),
            "FALSE" => ExprKind::Logical(Some(false)),
            "Inf" => ExprKind::Double(Some(f64::INFINITY)),
            "NaN" => ExprKind::Double(Some(f64::NAN)),
            "NA" => ExprKind::Logical(None),
            "NA_integer_" => ExprKind::Integer(None),
            "NA_real_" => ExprKind::Double(None),
            "NA_complex_" => ExprKind::Imaginary(None),
            "NA_character_" => ExprKind::String(None),
            _ => ExprKind::Null,
        };
        Expr { kind, span }
    }

    pub fn number(&mut self, span: Span) -> Expr {
        let text = self.text(span);
        let value = parse_double(text.trim_end_matches(['L', 'i'])).expect("the lexer checks the form of a number");
        let kind = match text.as_bytes().last() {
            Some(b'L') => self.integer(value, span),
            Some(b'i') => ExprKind::Imaginary(Some(value)),
            _ => ExprKind::Double(Some(value)),
        };
        Expr { kind, span }
    }

    fn integer(&mut self, value: f64, span: Span) -> ExprKind {
        let text = self.text(span);
        let is_whole = f64::from(value as i32) == value;
        let is_plain_decimal = text.contains('.') && !text.contains(['e', 'E', 'p', 'P']);
        let complaint = match (is_whole, is_plain_decimal) {
            (true, false) => None,
            (true, true) => Some(format!("integer literal {text} contains unnecessary decimal point")),
            (false, true) => Some(format!("integer literal {text} contains decimal; using numeric value")),
            (false, false) => Some(format!("non-integer value {text} qualified with L; using numeric value")),
        };
        self.warnings.extend(complaint.map(|message| SyntaxWarning { message, span }));
        if is_whole { ExprKind::Integer(Some(value as i32)) } else { ExprKind::Double(Some(value)) }
    }
}
