//! Code as data: symbols and calls, and where in the source they came from.

use std::rc::Rc;
use std::sync::Arc;

use super::{Attributes, Charge, Complex64, Element, Kind, Logical, NA_INTEGER, NA_REAL, Str, Value, with_stack};
use crate::syntax::{Expr, ExprKind, Span};

/// A script's name and text.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct Location {
    pub source: Arc<Source>,
    pub span: Span,
}

/// An argument of a call, evaluated or not. A name is never empty.
#[derive(Clone)]
pub struct Argument {
    pub name: Option<Str>,
    pub value: Value,
}

impl Argument {
    /// An empty name is no name.
    pub fn new(name: Option<&Str>, value: impl Into<Value>) -> Argument {
        Argument { name: name.filter(|name| !name.is_empty()).cloned(), value: value.into() }
    }

    pub fn named(name: &str, value: impl Into<Value>) -> Argument {
        Argument::new(Some(&name.into()), value)
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name.as_ref().is_some_and(|own| own == name)
    }

    /// The names of `arguments` with `""` for the unnamed, if any has one.
    pub fn names(arguments: &[Argument]) -> Option<Vec<Str>> {
        let names = arguments.iter().map(|argument| argument.name.clone().unwrap_or_default());
        arguments.iter().any(|argument| argument.name.is_some()).then(|| names.collect())
    }
}

impl From<Value> for Argument {
    #[inline]
    fn from(value: Value) -> Argument {
        Argument { name: None, value }
    }
}

/// A call. `function(x) body` is a call to `function` with a pairlist of defaults, the body and `NULL`.
#[derive(Clone)]
pub struct Call {
    pub function: Value,
    /// The function's place can have a name like any other, as it has in `match.call()[-1]`.
    pub first_name: Option<Str>,
    pub arguments: Vec<Argument>,
    pub attributes: Attributes,
    /// Where the call stands, and the span of each argument.
    origin: Option<(Location, Box<[Span]>)>,
    _charge: Charge,
}

impl Call {
    pub fn new(function: Value, mut arguments: Vec<Argument>) -> Call {
        arguments.iter_mut().for_each(|argument| argument.value = argument.value.take().into_code());
        let _charge = Charge::new(|| size_of::<Call>() + arguments.capacity() * size_of::<Argument>());
        Call { function, first_name: None, arguments, attributes: Attributes::default(), origin: None, _charge }
    }

    /// Another call that errors should place where this one stands.
    pub fn rewritten(&self, function: Value, arguments: Vec<Argument>) -> Call {
        let origin = self.location().map(|location| (location.clone(), Box::default()));
        Call { origin, ..Call::new(function, arguments) }
    }

    /// The same call, for errors to place at `location`.
    pub fn at(self, location: Location) -> Call {
        Call { origin: Some((location, Box::default())), ..self }
    }

    /// The name of the function, if it is called by name.
    #[inline]
    pub fn name(&self) -> Option<&Str> {
        self.function.as_symbol()
    }

    pub fn is_call_to(&self, name: &str) -> bool {
        self.name().is_some_and(|own| own == name)
    }

    /// The function, then the arguments.
    pub fn parts(&self) -> impl Iterator<Item = &Value> {
        [&self.function].into_iter().chain(self.arguments.iter().map(|argument| &argument.value))
    }

    /// The call as `as.list` gives it.
    pub fn to_list(&self) -> Value {
        let names = || [&self.first_name].into_iter().chain(self.arguments.iter().map(|argument| &argument.name));
        let names = names()
            .any(Option::is_some)
            .then(|| Vec::from_iter(names().map(|name| name.clone().unwrap_or(Str::EMPTY))));
        Value::list(self.parts().map(Value::to_data).collect()).with_names(names)
    }

    /// The inverse of `to_list`. An empty list is no call.
    pub fn from_list(list: &Value) -> Option<Call> {
        let mut parts = list.cells();
        let Argument { name, value } = parts.next()?;
        Some(Call { first_name: name, ..Call::new(value, parts.collect()) })
    }

    pub fn location(&self) -> Option<&Location> {
        self.origin.as_ref().map(|(location, _)| location)
    }

    pub fn argument_location(&self, index: usize) -> Option<Location> {
        let (Location { source, span }, spans) = self.origin.as_ref()?;
        Some(Location { source: source.clone(), span: *spans.get(index).unwrap_or(span) })
    }
}

impl From<Call> for Value {
    fn from(call: Call) -> Value {
        Rc::new(call).into()
    }
}

impl From<Rc<Call>> for Value {
    fn from(call: Rc<Call>) -> Value {
        Value::new(Kind::Call(call))
    }
}

impl Value {
    pub fn symbol(name: impl Into<Str>) -> Value {
        Value::new(Kind::Symbol(name.into()))
    }

    /// A part of some code, for a script to hold. An empty argument becomes the symbol without a name, which unlike
    /// `MISSING` can be passed to a function.
    #[inline]
    pub fn to_data(&self) -> Value {
        self.clone().into_data()
    }

    /// Like `to_data`, without a copy.
    #[inline]
    pub fn into_data(self) -> Value {
        if self.is_missing() { Value::symbol(Str::EMPTY) } else { self }
    }

    /// The inverse of `to_data`.
    #[inline]
    pub fn into_code(self) -> Value {
        if self.as_symbol() == Some(&Str::EMPTY) { Value::MISSING } else { self }
    }

    /// The call `name(arguments)`.
    pub fn call(name: &str, arguments: impl IntoIterator<Item = Value>) -> Value {
        Call::new(Value::symbol(name), arguments.into_iter().map(Argument::from).collect()).into()
    }

    #[inline]
    pub fn as_symbol(&self) -> Option<&Str> {
        if let Kind::Symbol(name) = self.kind() { Some(name) } else { None }
    }

    #[inline]
    pub fn as_call(&self) -> Option<&Rc<Call>> {
        if let Kind::Call(call) = self.kind() { Some(call) } else { None }
    }

    /// The text of a symbol or a single string, either of which can name a variable.
    pub fn as_name(&self) -> Option<&Str> {
        self.as_symbol().or_else(|| self.as_string())
    }

    /// A parsed expression as `quote` gives it.
    pub fn from_syntax(expr: &Expr, source: &Arc<Source>) -> Value {
        let convert = |expr: Option<&Expr>| expr.map_or(Value::MISSING, |expr| Value::from_syntax(expr, source));
        let located = |call: Call, spans: Box<[Span]>| {
            Value::from(Call { origin: Some((Location { source: source.clone(), span: expr.span }, spans)), ..call })
        };
        match &expr.kind {
            ExprKind::Null => Value::NULL,
            ExprKind::Logical(truth) => Logical::from(*truth).into(),
            ExprKind::Integer(x) => x.unwrap_or(NA_INTEGER).into(),
            ExprKind::Double(x) => x.unwrap_or(NA_REAL).into(),
            ExprKind::Imaginary(x) => x.map_or(Complex64::na(), |im| Complex64::new(0.0, im)).into(),
            ExprKind::String(text) => text.as_deref().map_or(Str::NA, Str::new).into(),
            ExprKind::Symbol(name) => Value::symbol(&**name),
            ExprKind::Call { function, arguments } => with_stack(|| {
                let spans = arguments.iter().map(|argument| argument.value.as_ref().unwrap_or(expr).span).collect();
                let arguments = arguments.iter().map(|argument| {
                    Argument::new(argument.name.as_deref().map(Str::new).as_ref(), convert(argument.value.as_ref()))
                });
                located(Call::new(convert(Some(function)), arguments.collect()), spans)
            }),
            ExprKind::Function { parameters, body } => with_stack(|| {
                let defaults = parameters.iter().map(|p| Argument::named(&p.name, convert(p.default.as_ref())));
                let formals = Value::pairlist(defaults);
                let arguments = [formals, convert(Some(body)), Value::NULL].map(Argument::from);
                located(Call::new(Value::symbol("function"), arguments.into()), [expr.span, body.span].into())
            }),
        }
    }
}
