//! Deparses calls and functions, adding the parentheses that a tree built by a script may need.

use super::Deparser;
use crate::syntax::{Associativity, Precedence, is_syntactic_name};
use crate::value::{Argument, Call, Definition, Result, Str, Type, Value};

/// The functions that scripts commonly wrap around an `if` and that are primitive in GNU R.
const PRIMITIVES: &str = "abs all any as.character as.double as.integer as.logical as.numeric c ceiling cos cumsum dim \
    exp expression floor invisible is.na is.null length list log max min names on.exit prod quote range rep return \
    round seq_along seq_len signif sin sqrt substitute sum switch";

/// How a call is written.
#[derive(Clone, Copy)]
enum Shape<'a> {
    Infix(&'a str, Precedence, &'a Value, &'a Value),
    Prefix(&'a str, Precedence, &'a Value),
    Member(&'a str, &'a Value, &'a Value),
    Subscript(&'a str, &'a Value, &'a [Argument]),
    Parentheses(&'a Value),
    Braces,
    If(&'a Value, &'a Value, Option<&'a Value>),
    For(&'a Value, &'a Value, &'a Value),
    While(&'a Value, &'a Value),
    Repeat(&'a Value),
    Function(&'a Value, &'a Value),
    Word(&'a str),
    Plain,
}

impl<'a> Shape<'a> {
    fn of(call: &'a Call) -> Shape<'a> {
        let Some(name) = call.name().map(Str::as_str) else { return Shape::Plain };
        let operand = |at: usize| &call.arguments[at].value;
        let has_names = || call.arguments.iter().any(|argument| argument.name.is_some());
        match (name, call.arguments.len()) {
            ("{", _) => Shape::Braces,
            ("(", 1) => Shape::Parentheses(operand(0)),
            ("if", 2) => Shape::If(operand(0), operand(1), None),
            ("if", 3) => Shape::If(operand(0), operand(1), Some(operand(2))),
            ("for", 3) => Shape::For(operand(0), operand(1), operand(2)),
            ("while", 2) => Shape::While(operand(0), operand(1)),
            ("repeat", 1) => Shape::Repeat(operand(0)),
            ("function", 2 | 3) if operand(0).is_null() || operand(0).as_list().and(operand(0).names()).is_some() => {
                Shape::Function(operand(0), operand(1))
            }
            ("break" | "next", 0) => Shape::Word(name),
            ("[" | "[[", 1..) => Shape::Subscript(name, operand(0), &call.arguments[1..]),
            ("$" | "@", 2) if operand(1).as_name().is_some() => Shape::Member(name, operand(0), operand(1)),
            ("$" | "@" | "?" | ":=" | "|>" | "->" | "->>" | "**", _) => Shape::Plain,
            _ if name.starts_with('%') && has_names() => Shape::Plain,
            (_, 1) if let Some(precedence) = Precedence::of_prefix(name) => Shape::Prefix(name, precedence, operand(0)),
            (_, 2) if let Some(precedence) = Precedence::of_infix(name) => {
                Shape::Infix(name, precedence, operand(0), operand(1))
            }
            _ => Shape::Plain,
        }
    }

    /// For a form that ends in an operand: how tightly an operator must bind to take that operand away.
    fn open_end(self) -> Option<Precedence> {
        match self {
            Shape::Prefix(_, precedence, _) => Some(precedence),
            Shape::If(..) | Shape::For(..) | Shape::While(..) | Shape::Repeat(_) | Shape::Function(..) => {
                Some(Precedence::Keyword)
            }
            _ => None,
        }
    }
}

/// Where an operand stands.
#[derive(Clone, Copy)]
struct Place {
    /// Of the operator that it belongs to.
    precedence: Precedence,
    side: Associativity,
    /// Of the next operator in the text, if there is one.
    followed_by: Option<Precedence>,
}

impl Place {
    fn left_of(precedence: Precedence) -> Place {
        Place { precedence, side: Associativity::Left, followed_by: Some(precedence) }
    }

    fn right_of(precedence: Precedence, followed_by: Option<Precedence>) -> Place {
        Place { precedence, side: Associativity::Right, followed_by }
    }

    fn needs_parentheses(self, operand: &Value) -> bool {
        let is_too_loose =
            |own: Precedence| own < self.precedence || (own == self.precedence && own.associativity() != self.side);
        let is_cut_short = |own: Precedence| self.followed_by.is_some_and(|next| next > own);
        match operand.as_call().map(|call| Shape::of(call)) {
            Some(Shape::Infix(_, own, ..)) => is_too_loose(own),
            Some(shape) => shape.open_end().is_some_and(is_cut_short),
            None if operand.type_of() == Type::Closure => is_cut_short(Precedence::Keyword),
            None => operand.type_of() == Type::Complex && operand.len() == 1 && is_too_loose(Precedence::Sum),
        }
    }
}

fn is_braces(value: &Value) -> bool {
    value.as_call().is_some_and(|call| call.is_call_to("{"))
}

impl Deparser {
    pub(super) fn call(&mut self, call: &Call, followed_by: Option<Precedence>) -> Result<()> {
        self.unquoted(|this| this.shape(call, followed_by))
    }

    fn shape(&mut self, call: &Call, followed_by: Option<Precedence>) -> Result<()> {
        match Shape::of(call) {
            Shape::Infix(operator, precedence, left, right) => {
                self.operand(left, Place::left_of(precedence))?;
                let indent = self.out.indent;
                self.infix_operator(operator, precedence);
                self.operand(right, Place::right_of(precedence, followed_by))?;
                self.out.indent = indent;
                Ok(())
            }
            Shape::Prefix(operator, precedence, operand) => {
                self.out.write(operator);
                self.operand(operand, Place::right_of(precedence, followed_by))
            }
            Shape::Member(operator, object, member) => {
                self.operand(object, Place::left_of(Precedence::Postfix))?;
                self.out.write(operator);
                match member.as_string().and_then(Str::get) {
                    Some(name) if is_syntactic_name(name) => self.write(name),
                    _ => self.value(member),
                }
            }
            Shape::Subscript(bracket, object, indices) => {
                self.operand(object, Place::left_of(Precedence::Postfix))?;
                self.arguments(bracket, indices, if bracket == "[" { "]" } else { "]]" })
            }
            Shape::Parentheses(inner) => self.between("(", inner, ")"),
            Shape::Braces => self.braces(&call.arguments),
            Shape::If(condition, yes, no) => self.conditional(condition, yes, no),
            Shape::For(variable, values, body) => {
                self.between("for (", variable, " in ")?;
                self.between("", values, ") ")?;
                self.value(body)
            }
            Shape::While(condition, body) => self.between("while (", condition, ") ").and_then(|()| self.value(body)),
            Shape::Repeat(body) => self.between("repeat ", body, ""),
            Shape::Function(formals, body) => {
                self.out.write("function(");
                self.parameters(formals.names().unwrap_or(&[]).iter().zip(formals.as_list().unwrap_or(&[])))?;
                self.value(body)
            }
            Shape::Word(word) => self.write(word),
            Shape::Plain => {
                self.operand(&call.function, Place::left_of(Precedence::Postfix))?;
                let outer = self.in_primitive;
                self.in_primitive |= call.name().is_some_and(|name| PRIMITIVES.split(' ').any(|known| name == known));
                self.arguments("(", &call.arguments, ")")?;
                self.in_primitive = outer;
                Ok(())
            }
        }
    }

    pub(super) fn closure(&mut self, definition: &Definition) -> Result<()> {
        self.out.write("function (");
        self.unquoted(|this| {
            this.parameters(definition.parameters.iter().map(|parameter| (&parameter.name, &parameter.default)))?;
            this.out.end_line();
            this.value(&definition.body)
        })
    }

    fn between(&mut self, before: &str, value: &Value, after: &str) -> Result<()> {
        self.out.write(before);
        self.value(value)?;
        self.write(after)
    }

    fn operand(&mut self, operand: &Value, place: Place) -> Result<()> {
        match operand.as_call() {
            _ if place.needs_parentheses(operand) => self.between("(", operand, ")"),
            Some(call) => self.nested(|this| this.call(call, place.followed_by)),
            None => self.value(operand),
        }
    }

    fn infix_operator(&mut self, operator: &str, precedence: Precedence) {
        if matches!(operator, "/" | "^" | "%%" | "%/%" | ":" | "::" | ":::") {
            return self.out.write(operator);
        }
        self.out.write(&format!(" {operator} "));
        if precedence > Precedence::LeftAssign {
            self.out.break_if_long(self.out.indent + 1);
        }
    }

    fn arguments(&mut self, opening: &str, arguments: &[Argument], closing: &str) -> Result<()> {
        self.out.write(opening);
        self.separated(arguments, |this, Argument { name, value }| {
            this.tag(name.as_deref().unwrap_or(""));
            // An assignment with `=` would read as the name of an argument.
            let assigns = value.as_call().is_some_and(|call| call.is_call_to("="));
            if assigns { this.between("(", value, ")") } else { this.value(value) }
        })?;
        self.write(closing)
    }

    fn parameters<'a>(&mut self, parameters: impl Iterator<Item = (&'a Str, &'a Value)>) -> Result<()> {
        self.separated(parameters, |this, (name, default)| {
            this.name(name);
            if default.clone().into_code().is_missing() { Ok(()) } else { this.between(" = ", default, "") }
        })?;
        self.write(") ")
    }

    fn braces(&mut self, statements: &[Argument]) -> Result<()> {
        let outer = std::mem::replace(&mut self.in_braces, true);
        self.out.write("{");
        self.out.indent += 1;
        for statement in statements {
            self.out.end_line();
            self.value(&statement.value)?;
        }
        self.out.end_line();
        self.out.indent -= 1;
        self.in_braces = outer;
        self.write("}")
    }

    fn conditional(&mut self, condition: &Value, yes: &Value, no: Option<&Value>) -> Result<()> {
        self.between("if (", condition, ") ")?;
        let (is_spread, indent) = (self.in_braces && !self.in_primitive, self.out.indent);
        if is_spread && !is_braces(yes) {
            self.out.end_line();
            self.out.indent += 1;
        }
        self.value(yes)?;
        self.out.indent = indent;
        let Some(no) = no else { return Ok(()) };
        if is_spread {
            self.out.end_line();
        }
        self.between(if is_spread { "else " } else { " else " }, no, "")
    }
}
