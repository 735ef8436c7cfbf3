//! Shapes a flat run of operators and operands into a tree, by precedence and without recursion.

use super::{Associativity, Expr, Precedence, Span, SyntaxError, pipe};

/// The operators that still wait for the end of their right operand.
#[derive(Default)]
pub struct Run<'s>(Vec<Waiting<'s>>);

struct Waiting<'s> {
    left: Option<Expr>,
    operator: &'s str,
    span: Span,
    precedence: Precedence,
}

impl<'s> Run<'s> {
    pub fn prefix(mut self, operator: &'s str, span: Span) -> Self {
        let precedence = Precedence::of_prefix(operator).expect("the lexer's prefix operators are in the table");
        self.0.push(Waiting { left: None, operator, span, precedence });
        self
    }

    pub fn infix(mut self, mut left: Expr, operator: &'s str, span: Span) -> Result<Self, SyntaxError> {
        let precedence = Precedence::of_infix(operator).expect("the lexer's infix operators are in the table");
        let associativity = precedence.associativity();
        let goes_first = |earlier: &mut Waiting| match associativity {
            Associativity::Right => earlier.precedence > precedence,
            Associativity::Left | Associativity::None => earlier.precedence >= precedence,
        };
        while let Some(earlier) = self.0.pop_if(goes_first) {
            if associativity == Associativity::None && earlier.precedence == precedence {
                let error = SyntaxError::new(format!("unexpected '{operator}'"), span);
                return Err(error.with_hint("comparisons do not chain: join them with `&`"));
            }
            left = earlier.apply(left)?;
        }
        self.0.push(Waiting { left: Some(left), operator, span, precedence });
        Ok(self)
    }

    pub fn finish(self, last: Expr) -> Result<Expr, SyntaxError> {
        self.0.into_iter().try_rfold(last, |right, waiting| waiting.apply(right))
    }
}

impl Waiting<'_> {
    fn apply(self, right: Expr) -> Result<Expr, SyntaxError> {
        let symbol = |name| Expr::symbol(name, self.span);
        let Some(left) = self.left else { return Ok(Expr::call(symbol(self.operator), [right])) };
        Ok(match self.operator {
            "|>" => pipe::expand(left, right)?,
            "->" => Expr::call(symbol("<-"), [right, left]),
            "->>" => Expr::call(symbol("<<-"), [right, left]),
            "**" => Expr::call(symbol("^"), [left, right]),
            operator => Expr::call(symbol(operator), [left, right]),
        })
    }
}
