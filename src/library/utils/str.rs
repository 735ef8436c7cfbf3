//! `str`: a line for each part of a value, with its type, its extent and its first elements.

use crate::eval::FromDots;
use crate::format::text::{self, Justify};
use crate::format::{Cells, PrintOptions, deparse_line, environment_label, first_elements, parameter_list};
use crate::library::base::connections::sink::captured;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::value::decimal::Rounded;
use crate::value::frame::{Frame, ROW_NAMES};
use crate::value::{CLASS, DIM, LEVELS, with_stack};

builtins!(structure_of, structures_in, print_structures);

/// The deepest part that is shown. Each level lengthens every line below it.
const DEEPEST: usize = 1000;
const DEFAULT_VECTOR_LENGTH: f64 = 4.0;
/// A factor's levels are shown until they have passed this many columns.
const LEVELS_WIDTH: usize = 13;

/// Shows how a value is built, one line to a part.
///
/// `max.level` limits the depth and `list.len` the items of each list. `vec.len` scales the number of elements
/// shown, `digits.d` is their digits, and `nchar.max` the longest string. `give.attr`, `give.head` and
/// `give.length` turn off attributes, types and lengths. `nest.lev` and `indent.str` tell a method where it is.
///
/// `no.list` leaves out the first line of a list, and `comp.str` stands before its names. Lines longer than `width` are
/// cut or wrapped if `strict.width` says so.
///
/// ```r
/// str(list(n = 1:3, label = "a"))
/// #> List of 2
/// #>  $ n    : int [1:3] 1 2 3
/// #>  $ label: chr "a"
/// ```
#[builtin(
    r#"str(object, max.level = NA, vec.len = 4, digits.d = 3, nchar.max = 128, give.attr = TRUE, give.head = TRUE, give.length = give.head, list.len = 99, nest.lev = 0, indent.str = paste(rep(" ", nest.lev + 1), collapse = ".."), width = getOption("width"), comp.str = "$ ", no.list = FALSE, strict.width = c("no", "cut", "wrap"), ...)"#,
    generic,
    invisible
)]
fn structure_of(
    cx: &mut Context,
    object: Value,
    Leading(max_level): Leading<f64>,
    vector_length: Option<f64>,
    Leading(digits): Leading<usize>,
    longest_string: usize,
    give_attributes: bool,
    give_head: bool,
    give_length: Option<bool>,
    list_length: f64,
    level: usize,
    indent: Option<Str>,
    width: Option<Leading<usize>>,
    marker: Result<Str>,
    hides_heading: Result<bool>,
    strictness: Option<Value>,
    _: SpareDots,
) -> Result<Value> {
    if level > DEEPEST {
        bail!("str() shows at most {DEEPEST} levels: set 'max.level'");
    }
    let is_list = object.type_of() == Type::List;
    let outline = Outline {
        max_level,
        vector_length,
        digits,
        longest_string,
        give_attributes,
        give_head,
        give_length: give_length.unwrap_or(give_head && !object.inherits("data.frame")),
        list_length: list_length as usize,
        level,
        indent: indent.unwrap_or_else(|| vec![" "; level + 1].join("..").into()),
        width: width.map_or(cx.print_options().width, |width| width.0),
        marker: if is_list { marker? } else { Str::EMPTY },
        hides_heading: is_list && hides_heading?,
    };
    let strictness = choice(strictness, &["no", "cut", "wrap"])?;
    if strictness == "no" {
        return with_stack(|| outline.show(cx, &object)).map(|()| Value::NULL);
    }
    let lines = captured(cx, |cx| outline.show(cx, &object))?;
    let fitted = match strictness {
        "wrap" => {
            let options = [Argument::named("width", Value::count(outline.width)), Argument::named("exdent", 3)];
            cx.call_base("strwrap", std::iter::once(lines.into()).chain(options))?
        }
        _ => {
            let is_in_quotes = |line: &Str| line.matches('"').count() % 2 == 1;
            let shorten = |line: &Str| match cut(line, outline.width, "..") {
                short if is_in_quotes(&short) => cut(line, outline.width, "\".."),
                short => short,
            };
            lines.cast::<Str>(cx)?.iter().map(shorten).collect()
        }
    };
    cx.call_base("writeLines", [fitted])
}

/// `line` in at most `width` columns, with `mark` at its end if any is left out.
fn cut(line: &Str, width: usize, mark: &str) -> Str {
    match text::width(line) > width {
        true => format!("{}{mark}", text::truncate(line, width.saturating_sub(mark.len()))).into(),
        false => line.clone(),
    }
}

/// The names of the variables of some `mode` in an environment, which print with the `str` of each.
///
/// As in GNU R, `pos` or `envir` gives the environment, and `name` does not.
#[builtin(r#"ls.str(pos = -1, name, envir, all.names = FALSE, pattern, mode = "any")"#)]
fn structures_in(
    cx: &mut Context,
    place: Option<Value>,
    name: Option<Lazy>,
    env: Option<Value>,
    all: Value,
    pattern: Option<Value>,
    mode: Value,
) -> Result<Value> {
    SpareDots::from_dots(cx, name.into_iter().map(|name| Argument::named("name", name.0)))?;
    let env = match (env, place) {
        (Some(env), _) => env,
        (None, Some(place)) => cx.call_base("as.environment", [place])?,
        (None, None) => cx.env.clone().into(),
    };
    let options = [Argument::named("envir", env.clone()), Argument::named("all.names", all)];
    let all = cx.call_base("ls", options.into_iter().chain(pattern.map(|it| Argument::named("pattern", it))))?;
    let options = [("envir", env.clone()), ("mode", mode.clone()), ("inherits", false.into())];
    let options = options.map(|(name, value)| Argument::named(name, value));
    let mut names = Vec::new();
    for name in all.as_strings().unwrap_or_default() {
        let exists = cx.call_base("exists", [Value::from(name.clone()).into()].into_iter().chain(options.clone()))?;
        names.extend((exists.first::<Logical>()? == Logical::TRUE).then(|| name.clone()));
    }
    Value::from(names).with_attribute("envir", env)?.with_attribute("mode", mode)?.with_class(&["ls_str"])
}

/// Shows what `ls.str` found.
#[builtin("print.ls_str(x, max.level = 1, give.attr = FALSE, ...)", invisible)]
fn print_structures(cx: &mut Context, x: Value, max_level: Value, attributes: Value, dots: LazyDots) -> Result<Value> {
    for name in x.as_strings().unwrap_or_default() {
        let value = cx.call_base("get", [Value::from(name.clone()), x.attribute("envir").into()])?;
        cx.output(&format!("{name} : "))?;
        let options =
            [Argument::named("max.level", max_level.clone()), Argument::named("give.attr", attributes.clone())];
        cx.call_base("str", std::iter::once(value.into()).chain(options).chain(dots.iter().cloned()))?;
    }
    Ok(x)
}

#[derive(Clone)]
struct Outline {
    max_level: f64,
    vector_length: Option<f64>,
    digits: usize,
    longest_string: usize,
    give_attributes: bool,
    give_head: bool,
    give_length: bool,
    list_length: usize,
    level: usize,
    indent: Str,
    width: usize,
    marker: Str,
    hides_heading: bool,
}

impl Outline {
    fn show(&self, cx: &mut Context, value: &Value) -> Result<()> {
        let class = match value.type_of() {
            Type::Language | Type::Environment if value.is_object() => {
                format!("Class '{}' ", value.class().first::<Str>()?)
            }
            _ => String::new(),
        };
        let line = match value.type_of() {
            Type::Null => " NULL".into(),
            Type::List if let Some(frame) = Frame::of(value) => frame_line(&frame),
            Type::List if value.is_empty() => format!("{} list()", if value.names().is_some() { " Named" } else { "" }),
            Type::List => format!("List of {}", value.len()),
            Type::Symbol => format!(" symbol {}", deparse_line(value)?),
            Type::Language => format!(" language {}", deparse_line(value)?),
            Type::Expression => format!("  {}", deparse_line(value)?),
            Type::Closure | Type::Builtin => format!("function {}  ", parameter_list(value)?.unwrap_or_default()),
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
            self.attributes(cx, value, if class.is_empty() { "" } else { " .." })?;
        }
        Ok(())
    }

    fn is_at_max_level(&self) -> bool {
        self.level as f64 >= self.max_level
    }

    fn items(&self, cx: &mut Context, list: &Value) -> Result<()> {
        let names = list.names().unwrap_or_default();
        let width = names.iter().map(|name| text::width(name)).max().unwrap_or(0);
        for (at, item) in list.as_list().unwrap_or_default().iter().enumerate().take(self.list_length) {
            let name = Justify::Left.padded(names.get(at).map_or("", Str::as_str), width);
            self.part(cx, &format!("{}{name}:", self.marker), item)?;
        }
        if list.len() > self.list_length {
            cx.output(&format!("{} [list output truncated]\n", self.indent))?;
        }
        Ok(())
    }

    fn attributes(&self, cx: &mut Context, value: &Value, indent: &str) -> Result<()> {
        let is_told = |name: &str| match name {
            "names" => value.type_of().is_list(),
            CLASS | ROW_NAMES if value.inherits("data.frame") => true,
            DIM => value.type_of().is_atomic(),
            CLASS => value.type_of() != Type::List && !value.is_function(),
            LEVELS => value.is_factor(),
            _ => false,
        };
        let attributes = value.attributes().filter(|name| !is_told(name));
        // A data frame hides the lengths of its columns, but not those of their attributes.
        let give_length =
            if self.level > 0 || value.inherits("data.frame") { self.give_head } else { self.give_length };
        let outline = Outline { give_length, ..self.clone() };
        attributes.iter().try_for_each(|(name, it)| outline.part(cx, &format!("{indent}- attr(*, \"{name}\")="), it))
    }

    /// Goes through the generic, since a part may have a method.
    fn part(&self, cx: &mut Context, label: &str, part: &Value) -> Result<()> {
        cx.poll()?;
        cx.output(&format!("{}{label}", self.indent))?;
        let arguments = [
            Argument::named("object", if part.is_missing() { Value::symbol("") } else { part.clone() }),
            Argument::named("max.level", self.max_level),
            Argument::named("vec.len", self.vector_length.unwrap_or(DEFAULT_VECTOR_LENGTH)),
            Argument::named("digits.d", Value::count(self.digits)),
            Argument::named("nchar.max", Value::count(self.longest_string)),
            Argument::named("give.attr", self.give_attributes),
            Argument::named("give.head", self.give_head),
            Argument::named("give.length", self.give_length),
            Argument::named("list.len", Value::count(self.list_length)),
            Argument::named("nest.lev", Value::count(self.level + 1)),
            Argument::named("indent.str", format!("{} ..", self.indent)),
        ];
        cx.call_base("str", arguments).map(drop)
    }

    fn vector_line(&self, cx: &mut Context, vector: &Value) -> Result<String> {
        let head = if vector.is_factor() { factor_head(vector)? } else { self.head(vector)? };
        let shown = self.shown_elements(vector, self.width.saturating_sub(text::width(&head)))?;
        let first = first_elements(vector, shown)?;
        let texts = match vector.type_of().is_real() {
            true if vector.inherits("difftime") => first.cast(cx)?.into_owned(),
            true if vector.inherits("AsIs") => cx.call_base("format.AsIs", [first])?.cast(cx)?.into_owned(),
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
            Type::Logical => scaled(1.5),
            Type::Complex => scaled(0.75),
            _ => scaled(1.0),
        })
    }

    fn texts(&self, cx: &mut Context, elements: Value) -> Result<Vec<Str>> {
        if elements.type_of() != Type::Character {
            let digits = Argument::named("digits", Value::count(self.digits));
            let arguments =
                [elements.into(), digits, Argument::named("trim", true), Argument::named("drop0trailing", true)];
            return Ok(cx.call_base("format.default", arguments)?.cast(cx)?.into_owned());
        }
        Ok(quoted(&elements)?.iter().map(|string| cut(string, self.longest_string, "\"| __truncated__")).collect())
    }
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

/// Such as ` Factor w/ 9 levels "a","b",..:`.
fn factor_head(factor: &Value) -> Result<String> {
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
    let (plural, space) = (if count == 1 { "" } else { "s" }, if count == 0 { "" } else { " " });
    Ok(format!(" {kind} w/ {count} level{plural}{space}{}:", text::join(&levels, separator)))
}
