//! The syntax tree. Operators and control forms are calls, exactly as R's `quote` shows them.

use rustc_hash::FxHashSet;

use super::SyntaxError;

/// A range of bytes in the source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The smallest span that covers both.
    pub fn join(self, other: Span) -> Span {
        Span { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

/// In a constant, `None` is that type's NA.
#[derive(Debug)]
pub enum ExprKind {
    Null,
    Logical(Option<bool>),
    Integer(Option<i32>),
    Double(Option<f64>),
    Imaginary(Option<f64>),
    String(Option<Box<str>>),
    Symbol(Box<str>),
    Call { function: Box<Expr>, arguments: Vec<Argument> },
    Function { parameters: Vec<Parameter>, body: Box<Expr> },
}

/// An argument has no value in `x[, 1]` and in `f(a = )`.
#[derive(Debug)]
pub struct Argument {
    pub name: Option<Box<str>>,
    pub value: Option<Expr>,
}

#[derive(Debug)]
pub struct Parameter {
    pub name: Box<str>,
    pub default: Option<Expr>,
}

impl From<Expr> for Argument {
    fn from(value: Expr) -> Self {
        Argument { name: None, value: Some(value) }
    }
}

impl Expr {
    pub(super) fn symbol(name: &str, span: Span) -> Expr {
        Expr { kind: ExprKind::Symbol(name.into()), span }
    }

    pub(super) fn call(function: Expr, arguments: impl IntoIterator<Item = impl Into<Argument>>) -> Expr {
        let arguments: Vec<Argument> = arguments.into_iter().map(Into::into).collect();
        let values = arguments.iter().filter_map(|argument| argument.value.as_ref());
        let span = values.fold(function.span, |span, value| span.join(value.span));
        Expr { kind: ExprKind::Call { function: Box::new(function), arguments }, span }
    }

    /// `function(arguments)` as written: a string stands for the name, and `f()` has no argument.
    pub(super) fn application(mut function: Expr, mut arguments: Vec<Argument>) -> Result<Expr, SyntaxError> {
        if let ExprKind::String(Some(name)) = &function.kind {
            if name.is_empty() {
                return Err(SyntaxError::empty_name(function.span));
            }
            function = Expr::symbol(name, function.span);
        }
        if let [Argument { name: None, value: None }] = arguments[..] {
            arguments.clear();
        }
        Ok(Expr::call(function, arguments))
    }

    pub(super) fn function(keyword: Span, parameters: Vec<(Parameter, Span)>, body: Expr) -> Result<Expr, SyntaxError> {
        let mut seen = FxHashSet::default();
        if let Some((repeated, span)) = parameters.iter().find(|(parameter, _)| !seen.insert(&parameter.name)) {
            return Err(SyntaxError::new(format!("repeated formal argument '{}'", repeated.name), *span));
        }
        let span = keyword.join(body.span);
        let parameters = parameters.into_iter().map(|(parameter, _)| parameter).collect();
        Ok(Expr { kind: ExprKind::Function { parameters, body: Box::new(body) }, span })
    }

    /// Widens the span to take in another, such as a closing bracket's.
    pub(super) fn through(mut self, other: Span) -> Expr {
        self.span = self.span.join(other);
        self
    }

    pub(super) fn as_symbol(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Symbol(name) => Some(name),
            _ => None,
        }
    }

    pub(super) fn for_each_child<'a>(&'a self, mut visit: impl FnMut(&'a Expr)) {
        match &self.kind {
            ExprKind::Call { function, arguments } => {
                visit(function);
                arguments.iter().filter_map(|argument| argument.value.as_ref()).for_each(visit);
            }
            ExprKind::Function { parameters, body } => {
                visit(body);
                parameters.iter().filter_map(|parameter| parameter.default.as_ref()).for_each(visit);
            }
            _ => {}
        }
    }
}

impl Drop for Expr {
    // A tree that is refused for its depth still has to be freed.
    fn drop(&mut self) {
        if matches!(self.kind, ExprKind::Call { .. } | ExprKind::Function { .. }) {
            stacker::maybe_grow(16 << 10, 1 << 20, || self.kind = ExprKind::Null);
        }
    }
}
