//! Labels that are R expressions, set as mathematics on one line.

use vecr_plot::{Font, Run};

use super::label::Block;
use crate::library::graphics::drawing::axes::numerals;
use crate::library::graphics::prelude::*;
use crate::value::Call;

/// The letters from α and Α on, in the order of Unicode.
const GREEK: &str = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma \
                     sigma tau upsilon phi chi psi omega";

const SIGNS: [(&str, &str); 9] = [
    ("infinity", "∞"),
    ("partialdiff", "∂"),
    ("degree", "°"),
    ("minute", "′"),
    ("second", "″"),
    ("ldots", "…"),
    ("cdots", "···"),
    ("vartheta", "θ"),
    ("varphi", "φ"),
];

/// What goes between the operands.
const OPERATORS: [(&str, &str); 24] = [
    ("*", ""),
    ("~", " "),
    ("+", " + "),
    ("-", " − "),
    ("/", "/"),
    (":", ":"),
    ("frac", "/"),
    ("over", "/"),
    ("==", " = "),
    ("!=", " ≠ "),
    ("<", " < "),
    (">", " > "),
    ("<=", " ≤ "),
    (">=", " ≥ "),
    ("%+-%", " ± "),
    ("%*%", " × "),
    ("%/%", " ÷ "),
    ("%.%", " · "),
    ("%~%", " ~ "),
    ("%~~%", " ≈ "),
    ("%==%", " ≡ "),
    ("%->%", " → "),
    ("%<-%", " ← "),
    ("list", ", "),
];

const ACCENTS: [(&str, &str); 6] =
    [("hat", "ˆ"), ("widehat", "ˆ"), ("bar", "ˉ"), ("tilde", "˜"), ("dot", "˙"), ("ring", "˚")];
const BIG_OPERATORS: [(&str, &str); 3] = [("sum", "∑"), ("prod", "∏"), ("integral", "∫")];

/// Deeper parts are left out.
const DEEPEST: usize = 200;

fn look_up(table: &[(&str, &'static str)], name: &str) -> Option<&'static str> {
    table.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
}

fn spelling(name: &str) -> String {
    let first = if name.starts_with(char::is_uppercase) { 'Α' } else { 'α' };
    let is_named = |letter: &str| name.get(1..) == letter.get(1..) && name.eq_ignore_ascii_case(letter);
    let greek = GREEK.split(' ').zip(first..).find(|(letter, _)| is_named(letter)).map(|(_, letter)| letter.into());
    greek.unwrap_or_else(|| look_up(&SIGNS, name).unwrap_or(name).into())
}

#[derive(Clone, Copy)]
struct Style {
    font: Font,
    baseline: f64,
    depth: usize,
}

impl Style {
    /// For a script, raised by this share of the font's size.
    fn script(self, rise: f64) -> Style {
        Style {
            font: Font { size: 0.7 * self.font.size, ..self.font },
            baseline: self.baseline + rise * self.font.size,
            ..self
        }
    }
}

pub fn set(expression: &Value, font: Font) -> Block {
    let mut block = Block { runs: Vec::new(), size: [0.0, font.height()] };
    block.expression(expression, Style { font: Font { bold: false, italic: false, ..font }, baseline: 0.0, depth: 0 });
    block
}

impl Block {
    fn write(&mut self, text: &str, Style { font, baseline, .. }: Style) {
        let start = [self.size[0], baseline];
        match self.runs.last_mut() {
            Some(run)
                if run.font == font
                    && run.offset[1] == baseline
                    && (run.offset[0] + font.width(&run.text) - start[0]).abs() < 1e-6 =>
            {
                run.text += text;
            }
            _ => self.runs.push(Run { text: text.into(), font, offset: start }),
        }
        self.size[0] += font.width(text);
    }

    fn joined<'a>(
        &mut self,
        parts: impl IntoIterator<Item = &'a Value>,
        [open, between, close]: [&str; 3],
        style: Style,
    ) {
        self.write(open, style);
        for (at, part) in parts.into_iter().enumerate() {
            self.write(if at > 0 { between } else { "" }, style);
            self.expression(part, style);
        }
        self.write(close, style);
    }

    /// Brackets what would otherwise come apart in a fraction or under a root.
    fn whole(&mut self, expression: &Value, style: Style) {
        let is_loose =
            expression.as_call().is_some_and(|call| ["+", "-", "/"].iter().any(|name| call.is_call_to(name)));
        self.joined([expression], if is_loose { ["(", "", ")"] } else { [""; 3] }, style);
    }

    /// Sets the parts one above another, each from the same place.
    fn stacked(&mut self, parts: &[(&Value, Style)], is_centred: bool) {
        let blocks = parts.iter().map(|&(part, style)| {
            let mut block = Block::default();
            block.expression(part, style);
            block
        });
        let blocks = Vec::from_iter(blocks);
        let width = blocks.iter().map(|block| block.size[0]).fold(0.0, f64::max);
        for block in blocks {
            let start = self.size[0] + if is_centred { (width - block.size[0]) / 2.0 } else { 0.0 };
            self.runs.extend(
                block.runs.into_iter().map(|run| Run { offset: [start + run.offset[0], run.offset[1]], ..run }),
            );
        }
        self.size[0] += width;
    }

    fn expression(&mut self, expression: &Value, style: Style) {
        match expression.kind() {
            Kind::Call(call) if style.depth < DEEPEST => self.call(call, Style { depth: style.depth + 1, ..style }),
            Kind::Symbol(name) => self.write(&spelling(name), style),
            _ if let Ok(Some(text)) = expression.cast::<Str>(&mut Quietly).map(|texts| texts.first().cloned()) => {
                let short =
                    expression.first::<f64>().ok().filter(|x| x.is_finite() && expression.type_of() == Type::Double);
                self.write(
                    &short.map_or(text.to_string(), |x| numerals(&[x], Default::default())[0].to_string()),
                    style,
                );
            }
            _ => {}
        }
    }

    fn call(&mut self, call: &Call, style: Style) {
        let (name, size) = (call.name().map_or("", Str::as_str), style.font.size);
        let parts = Vec::from_iter(call.arguments.iter().map(|argument| &argument.value));
        let face = |bold, italic| Style { font: Font { bold, italic, ..style.font }, ..style };
        match (name, &parts[..]) {
            ("paste" | "{" | "displaystyle" | "textstyle" | "underline", _) => self.joined(parts, [""; 3], style),
            ("(", _) => self.joined(parts, ["(", "", ")"], style),
            ("abs", _) => self.joined(parts, ["|", "", "|"], style),
            ("group" | "bgroup", _) => self.joined(parts, [""; 3], style),
            ("plain" | "bold" | "italic" | "bolditalic", _) => {
                self.joined(parts, [""; 3], face(name.contains("bold"), name.contains("italic")));
            }
            ("scriptstyle", _) => self.joined(parts, [""; 3], style.script(0.0)),
            ("phantom", [hidden]) => self.size[0] += set(hidden, style.font).size[0],
            ("^", [base, power]) => {
                match base.as_call().filter(|base| base.is_call_to("[")).map(|base| &base.arguments[..]) {
                    Some([base, index]) => self.scripted(&base.value, &[&index.value, power], style),
                    _ => self.scripted(base, &[&Value::NULL, power], style),
                }
            }
            ("[", [base, indices @ ..]) => {
                self.expression(base, style);
                self.joined(indices.iter().copied(), ["", ",", ""], style.script(-0.25));
            }
            ("atop", [upper, lower]) => {
                let raised = |rise: f64| Style { baseline: style.baseline + rise * size, ..style };
                self.stacked(&[(upper, raised(0.6)), (lower, raised(-0.6))], true);
            }
            ("sqrt", [radicand, ..]) => {
                self.joined(parts.get(1).copied(), [""; 3], style.script(0.4));
                self.write("√", style);
                self.whole(radicand, style);
            }
            ("frac" | "over", [numerator, denominator]) => {
                self.whole(numerator, style);
                self.write("/", style);
                self.whole(denominator, style);
            }
            (_, [base]) if let Some(accent) = look_up(&ACCENTS, name) => {
                let is_low = base
                    .as_symbol()
                    .is_some_and(|name| spelling(name).chars().all(|c| "acegmnopqrsuvwxyzαγεημνπρστω".contains(c)));
                let above = Style { baseline: style.baseline + if is_low { 0.0 } else { 0.2 * size }, ..style };
                self.stacked(&[(base, style), (&accent.into(), above)], true);
            }
            (_, [term, limits @ ..]) if let Some(sign) = look_up(&BIG_OPERATORS, name) => {
                self.scripted(&sign.into(), limits, style);
                self.expression(term, style);
            }
            ("+" | "-" | "~", [_]) => self.joined(
                parts,
                [if name == "~" { " " } else { look_up(&OPERATORS, name).unwrap_or(name).trim() }, "", ""],
                style,
            ),
            _ if let Some(between) = look_up(&OPERATORS, name) => self.joined(parts, ["", between, ""], style),
            (_, [_, _]) if !name.is_empty() && !name.starts_with(char::is_alphabetic) => {
                self.joined(parts, ["", &format!(" {} ", name.trim_matches('%')), ""], style);
            }
            _ => {
                self.joined(call.parts().next(), [""; 3], style);
                self.joined(parts, ["(", ", ", ")"], style);
            }
        }
    }

    /// `scripts` are the lower and then the upper.
    fn scripted(&mut self, base: &Value, scripts: &[&Value], style: Style) {
        self.expression(base, style);
        self.stacked(&Vec::from_iter(scripts.iter().copied().zip([-0.25, 0.4].map(|rise| style.script(rise)))), false);
    }
}
