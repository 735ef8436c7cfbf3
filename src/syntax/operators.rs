//! R's operator table, shared by the parser and the deparser.

/// How tightly a form binds, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Help,
    /// `if`, `for`, `while`, `repeat` and `function`.
    Keyword,
    Equals,
    LeftAssign,
    RightAssign,
    Formula,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Special,
    Range,
    Sign,
    Power,
    /// Calls, subscripts, `$` and `@`.
    Postfix,
    Namespace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Associativity {
    Left,
    Right,
    /// `a < b < c` is an error.
    None,
}

impl Precedence {
    pub fn of_infix(operator: &str) -> Option<Self> {
        Some(match operator {
            "?" => Self::Help,
            "=" => Self::Equals,
            "<-" | "<<-" | ":=" => Self::LeftAssign,
            "->" | "->>" => Self::RightAssign,
            "~" => Self::Formula,
            "|" | "||" => Self::Or,
            "&" | "&&" => Self::And,
            "<" | ">" | "<=" | ">=" | "==" | "!=" => Self::Comparison,
            "+" | "-" => Self::Sum,
            "*" | "/" => Self::Product,
            "|>" => Self::Special,
            ":" => Self::Range,
            "^" | "**" => Self::Power,
            "$" | "@" => Self::Postfix,
            "::" | ":::" => Self::Namespace,
            _ => operator.strip_prefix('%')?.strip_suffix('%').map(|_| Self::Special)?,
        })
    }

    pub fn of_prefix(operator: &str) -> Option<Self> {
        match operator {
            "?" => Some(Self::Help),
            "~" => Some(Self::Formula),
            "!" => Some(Self::Not),
            "+" | "-" => Some(Self::Sign),
            _ => None,
        }
    }

    pub fn associativity(self) -> Associativity {
        match self {
            Self::Equals | Self::LeftAssign | Self::Power => Associativity::Right,
            Self::Comparison => Associativity::None,
            _ => Associativity::Left,
        }
    }
}
