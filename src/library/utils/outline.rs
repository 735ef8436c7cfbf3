//! The lines that `str` shows for a value and its parts.

use crate::format::text::{self, Justify};
use crate::format::{Cells, PrintOptions, deparse_line, environment_label, first_elements, parameter_list};
use crate::library::base::attributes::names_by_method;
use crate::library::base::generic::select;
use crate::library::base::sequence::ordinals;
use crate::library::prelude::*;
use crate::value::decimal::Rounded;
use crate::value::frame::{Frame, ROW_NAMES};
use crate::value::{CLASS, DIM, LEVELS};

const DEFAULT_VECTOR_LENGTH: f64 = 4.0;
/// The columns that each level of nesting takes from a line of strings.
const LEVEL_WIDTH: usize = 5;
/// A factor's levels are shown until they have passed this many columns.
const LEVELS_WIDTH: usize = 13;

#[derive(Clone)]
pub struct Outline {
    pub max_level: f64,
    pub vector_length: Option<f64>,
    pub digits: usize,
    pub longest_string: usize,
    pub give_attributes: bool,
    pub give_head: bool,
    pub give_length: bool,
    pub list_length: usize,
    pub level: usize,
    pub indent: Str,
    pub width: usize,
    pub marker: Str,
    pub hides_heading: bool,
    pub number_format: Option<Value>,
}

impl Outline {
    pub fn show(&self, cx: &mut Context, value: &Value) -> Result<()> {
        let class = class_heading(value);
        let line = match value.type_of() {
            Type::Null => " NULL".into(),
            Type::List if let Some(frame) = Frame::of(value) => frame_line(&frame),
            Type::List if value.is_empty() => format!("{} list()", if value.names().is_some() { " Named" } else { "" }),
            Type::List if !class.is_empty() => format!(" hidden list of {}", value.len()),
            Type::List if value.is_pairlist() => format!("Dotted pair list of {}", value.len()),
            Type::List => format!("List of {}", value.len()),
            Type::Symbol | Type::Language => {
                let (head, code) = code_line(value)?;
                if self.give_head { format!(" {head} {code}") } else { code }
            }
            Type::Expression => {
                let shown = self.shown_elements(value, 0)?;
                let first = select(cx, value, ordinals(0..shown))?;
                format!("  {}{}", deparse_line(&first)?, if shown < value.len() { " ..." } else { "" })
            }
            Type::Closure | Type::Builtin => format!("function {}  ", parameter_list(value)?.unwrap_or_default()),
            Type::Environment if !self.give_head => String::new(),
            _ if let Some(env) = value.as_environment() => environment_label(env) + " ",
            _ => self.vector_line(cx, value)?,
        };
        if !self.hides_heading {
            cx.output(&format!("{class}{line}\n"))?;
        }
        if value.type_of() == Type::List && !self.is_at_max_level() {
            self.items(cx, value)?;
        }
        if self.give_attributes {
            self.attributes(cx, value, !class.is_empty())?;
        }
        Ok(())
    }

    fn is_at_max_level(&self) -> bool {
        self.level as f64 >= self.max_level
    }

    fn items(&self, cx: &mut Context, list: &Value) -> Result<()> {
        let names = names_by_method(cx, list)?;
        let names = names.as_strings().unwrap_or_default();
        let width = names.iter().map(|name| text::width(name)).max().unwrap_or(0);
        for (at, item) in list.as_list().unwrap_or_default().iter().enumerate().take(self.list_length) {
            let name = Justify::Left.padded(names.get(at).map_or("", Str::as_str), width);
            let item = match list.inherits("numeric_version") && list.len() > 1 {
                true => Value::list(vec![item.clone()]).with_attribute(CLASS, list.class())?,
                false => item.clone(),
            };
            self.part(cx, &format!("{}{name}:", self.marker), &item)?;
        }
        if list.len() > self.list_length {
            cx.output(&format!("{} [list output truncated]\n", self.indent))?;
        }
        Ok(())
    }

    fn attributes(&self, cx: &mut Context, value: &Value, has_heading: bool) -> Result<()> {
        let is_told = |name: &str| match name {
            "names" => value.type_of().is_list(),
            CLASS | ROW_NAMES if value.inherits("data.frame") => true,
            DIM => value.type_of().is_atomic(),
            CLASS => has_heading || value.type_of().is_atomic(),
            LEVELS => value.is_factor(),
            _ => false,
        };
        let attributes = value.attributes().filter(|name| !is_told(name));
        // A data frame hides the lengths of its columns, but not those of their attributes.
        let give_length =
            if self.level > 0 || value.inherits("data.frame") { self.give_head } else { self.give_length };
        let indent = if has_heading { format!("{} ..", self.indent).into() } else { self.indent.clone() };
        let outline = Outline { give_length, indent, ..self.clone() };
        attributes.iter().try_for_each(|(name, it)| outline.part(cx, &format!("- attr(*, \"{name}\")="), it))
    }

    /// Goes through the generic, since a part may have a method.
    fn part(&self, cx: &mut Context, label: &str, part: &Value) -> Result<()> {
        cx.poll()?;
        cx.output(&format!("{}{label}", self.indent))?;
        let arguments = [
            Argument::named("object", part.to_data()),
            Argument::named("max.level", self.max_level),
            Argument::named("vec.len", self.vector_length.unwrap_or(DEFAULT_VECTOR_LENGTH)),
            Argument::named("digits.d", Value::count(self.digits)),
            Argument::named("nchar.max", Value::count(self.longest_string)),
            Argument::named("give.attr", self.give_attributes),
            Argument::named("give.head", self.give_head),
            Argument::named("give.length", self.give_length),
            Argument::named("list.len", Value::count(self.list_length)),
            Argument::named("width", Value::count(self.width)),
            Argument::named("nest.lev", Value::count(self.level + 1)),
            Argument::named("indent.str", format!("{} ..", self.indent)),
        ];
        let number_format = self.number_format.clone().map(|function| Argument::named("formatNum", function));
        cx.call_base("str", arguments.into_iter().chain(number_format)).map(drop)
    }

    fn vector_line(&self, cx: &mut Context, vector: &Value) -> Result<String> {
        let head = if vector.is_factor() { self.factor_head(vector)? } else { self.head(vector)? };
        let shown =
            self.shown_elements(vector, self.width.saturating_sub(text::width(&head) + LEVEL_WIDTH * self.level))?;
        let first = first_elements(vector, shown)?;
        let texts = match vector.type_of().is_real() {
            true if vector.inherits("difftime") => first.cast(cx)?.into_owned(),
            true if vector.inherits("AsIs") => cx.call_base("format.AsIs", [first])?.cast(cx)?.into_owned(),
            true if ["roman", "hexmode", "octmode"].into_iter().any(|class| vector.inherits(class)) => {
                let first = select(cx, vector, ordinals(0..shown))?;
                self.texts(cx, first)?
            }
            _ => self.texts(cx, first)?,
        };
        let more = if shown < vector.len() { " ..." } else { "" };
        let head = if self.give_head { head + " " } else { String::new() };
        Ok(format!("{head}{}{more}", text::join(&texts, " ")))
    }

    /// Such as ` Named num [1:3]`.
    fn head(&self, vector: &Value) -> Result<String> {
        let class = if vector.is_object() { format!(" '{}'", vector.class().first::<Str>()?) } else { String::new() };
        let named = if vector.attribute("names").is_some() { " Named" } else { "" };
        let kind = match vector.type_of() {
            Type::Logical => "logi",
            Type::Integer => "int",
            Type::Double => "num",
            Type::Complex => "cplx",
            Type::Character => "chr",
            other => other.name(),
        };
        let span = |&extent: &i32| match extent {
            0 => "0 ".into(),
            1 => "1".into(),
            _ => format!("1:{extent}"),
        };
        let extent = match (vector.dim(), vector.len()) {
            (Some([only]), 1..) => format!(" [{}(1d)]", span(only)),
            (Some(dim), len) => {
                let spans: Vec<String> = dim.iter().map(span).collect();
                format!("{}[{}]", if len > 0 { " " } else { "" }, spans.join(", "))
            }
            (None, 0) => if self.give_length { "(0)" } else { "" }.into(),
            (None, 1) => String::new(),
            (None, len) if self.give_length => format!(" [1:{len}]"),
            (None, _) => " ".into(),
        };
        Ok(format!("{class}{named} {kind}{extent}"))
    }

    /// The shorter a type's elements are, the more are shown. Strings at the top level fill the line's `room`.
    fn shown_elements(&self, vector: &Value, room: usize) -> Result<usize> {
        let scaled = |factor: f64| {
            let count = factor * self.vector_length.unwrap_or(DEFAULT_VECTOR_LENGTH);
            vector.len().min(count.round_ties_even() as usize)
        };
        let is_short = |&x: &f64| {
            let is_moderate = x.abs() > 1e-10 && x.abs() < 1e10;
            x.is_nan() || x == 0.0 || (is_moderate && Rounded::new(x, 15).significant <= self.digits)
        };
        Ok(match vector.type_of() {
            Type::Character if self.vector_length.is_none() => {
                let mut used = " ...".len();
                let fitting = vector.as_strings().unwrap_or_default().iter().take_while(|string| {
                    used += text::width(&text::escape(string, None)) + r#" """#.len();
                    used < room
                });
                fitting.count().max(1).min(vector.len())
            }
            _ if vector.inherits("difftime") => scaled(1.0),
            Type::Integer => scaled(2.5),
            Type::Double if first_elements(vector, scaled(2.5))?.cast(&mut Quietly)?.iter().all(is_short) => {
                scaled(2.5)
            }
            Type::Double => scaled(1.25),
            Type::Logical => vector.len().min((1.5 * self.vector_length.unwrap_or(DEFAULT_VECTOR_LENGTH)) as usize),
            Type::Complex | Type::Expression => scaled(0.75),
            _ => scaled(1.0),
        })
    }

    fn texts(&self, cx: &mut Context, elements: Value) -> Result<Vec<Str>> {
        let texts = match (elements.type_of(), &self.number_format) {
            (Type::Character, _) => quoted(&elements)?.into(),
            (kind, Some(function)) if kind.is_number() => cx.apply(function, [elements])?,
            _ => {
                let digits = Argument::named("digits", Value::count(self.digits));
                let options = [digits, Argument::named("trim", true), Argument::named("drop0trailing", true)];
                cx.call_base("format", std::iter::once(elements.into()).chain(options))?
            }
        };
        texts.cast::<Str>(cx)?.iter().map(|text| self.abridged(text)).collect()
    }

    fn abridged(&self, text: &Str) -> Result<Str> {
        const MARK: &str = "\"| __truncated__";
        if text::width(text) > self.longest_string && self.longest_string <= MARK.len() {
            bail!("'nchar.max = {}' is too small", self.longest_string);
        }
        Ok(cut(text, self.longest_string, MARK))
    }

    /// Such as ` Factor w/ 9 levels "a","b",..:`.
    fn factor_head(&self, factor: &Value) -> Result<String> {
        let (kind, separator) = if factor.inherits("ordered") { ("Ord.factor", "<") } else { ("Factor", ",") };
        let mut levels = quoted(&factor.attribute(LEVELS).unwrap_or_default().labels()?)?;
        let (count, mut used) = (levels.len(), 0);
        let last = levels.iter().position(|level| {
            used += text::width(level) + separator.len();
            used > LEVELS_WIDTH
        });
        if let Some(last) = last.filter(|last| last + 1 < count) {
            levels.splice(last + 1.., ["..".into()]);
        }
        let levels = levels.iter().map(|level| self.abridged(level)).collect::<Result<Vec<_>>>()?;
        let (plural, space) = (if count == 1 { "" } else { "s" }, if count == 0 { "" } else { " " });
        Ok(format!(" {kind} w/ {count} level{plural}{space}{}:", text::join(&levels, separator)))
    }
}

/// Such as `Class 'formula' `, for the values whose line starts so.
fn class_heading(value: &Value) -> String {
    let is_version = value.inherits("numeric_version") && value.len() == 1;
    if !(value.inherits("formula") || is_version || (value.is_object() && value.type_of() == Type::Environment)) {
        return String::new();
    }
    let classes = value.class();
    let plural = if classes.len() > 1 { "es" } else { "" };
    format!("Class{plural} '{}' ", text::join(classes.as_strings().unwrap_or_default(), "', '"))
}

/// What kind of code this is, and its text.
fn code_line(code: &Value) -> Result<(&'static str, String)> {
    Ok(match code.as_call() {
        Some(call) if call.is_call_to("(") => (r#"language, mode "(":"#, deparse_line(code)?),
        Some(call) if call.is_call_to("{") && !call.arguments.is_empty() => {
            let statements = call.arguments.iter().map(|statement| deparse_line(&statement.value));
            ("language", format!("{{  {} }}", statements.collect::<Result<Vec<_>>>()?.join("; ")))
        }
        Some(_) => ("language", deparse_line(code)?),
        None => ("symbol", deparse_line(code)?),
    })
}

fn frame_line(frame: &Frame) -> String {
    let classes = frame.value.class();
    let others = classes.as_strings().unwrap_or_default().iter().filter(|class| *class != "data.frame");
    let others = others.map(|class| format!("‘{class}’")).collect::<Vec<_>>().join(", ");
    let classes = if others.is_empty() { others } else { format!("Classes {others} and ") };
    let ending = ["s", ":"].get(frame.columns.len()).unwrap_or(&"s:");
    format!("{classes}'data.frame':\t{} obs. of  {} variable{ending}", frame.rows, frame.columns.len())
}

fn quoted(strings: &Value) -> Result<Vec<Str>> {
    Ok(Cells::new(strings.elements()?, 0..strings.len(), &PrintOptions::default())?.texts)
}

/// `line` in at most `width` columns, with `mark` at its end if any is left out.
pub fn cut(line: &Str, width: usize, mark: &str) -> Str {
    match text::width(line) > width {
        true => format!("{}{mark}", text::truncate(line, width.saturating_sub(mark.len()))).into(),
        false => line.clone(),
    }
}
