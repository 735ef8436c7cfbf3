//! `str`: a line for each part of a value, with its type, its extent and its first elements.

use super::outline::{Outline, cut};
use crate::eval::{FromArgument, FromDots};
use crate::format::text;
use crate::library::base::connections::sink::captured;
use crate::library::base::format::Digits;
use crate::library::base::strings::{LONGEST_STRING, Text};
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::value::with_stack;

builtins!(structure_of, structures_in, print_structures);

/// The deepest part that is shown. Each level lengthens every line below it.
const DEEPEST: usize = 1000;

/// Shows how a value is built, one line to a part.
///
/// `max.level` limits the depth and `list.len` the items of each list. `vec.len` scales the number of elements
/// shown, `digits.d` is their digits, and `nchar.max` the longest string. `give.attr`, `give.head` and
/// `give.length` turn off attributes, types and lengths. `nest.lev` and `indent.str` tell a method where it is.
///
/// `no.list` leaves out the first line of a list, and `comp.str` stands before its names. Lines longer than `width` are
/// cut or wrapped if `strict.width` says so. `formatNum` writes numbers in place of `format`.
///
/// ```r
/// str(list(n = 1:3, label = "a"))
/// #> List of 2
/// #>  $ n    : int [1:3] 1 2 3
/// #>  $ label: chr "a"
/// ```
#[builtin(
    r#"str(object, max.level = NA, vec.len = 4, digits.d = 3, nchar.max = 128, give.attr = TRUE, give.head = TRUE, give.length = give.head, list.len = 99, nest.lev = 0, indent.str = paste(rep(" ", nest.lev + 1), collapse = ".."), width = getOption("width"), comp.str = "$ ", no.list = FALSE, strict.width = c("no", "cut", "wrap"), formatNum, ...)"#,
    generic,
    invisible
)]
fn structure_of(
    cx: &mut Context,
    object: Value,
    max_level: Value,
    vector_length: Result<Option<f64>>,
    Digits(digits): Digits,
    longest_string: Value,
    give_attributes: bool,
    give_head: bool,
    give_length: Option<bool>,
    list_length: Result<f64>,
    level: Result<usize>,
    indent: Result<Option<Text>>,
    width: Option<Value>,
    marker: Result<Str>,
    hides_heading: Result<bool>,
    strictness: Option<Value>,
    number_format: Option<Value>,
    _: SpareDots,
) -> Result<Value> {
    let is_list = object.type_of() == Type::List;
    let longest_string = if longest_string.is_empty() && longest_string.type_of() <= Type::Double {
        f64::INFINITY
    } else {
        f64::from_value(cx, longest_string, "nchar.max")?
    };
    let has_parts = is_list || !object.attributes().is_empty();
    let (level, indent) = (needed_if(has_parts, level)?, needed_if(has_parts, indent)?);
    if level > DEEPEST {
        bail!("str() shows at most {DEEPEST} levels: set 'max.level'");
    } else if longest_string.is_nan() {
        return Err(Error::invalid("nchar.max"));
    }
    let max_level = if is_list { f64::from_value(cx, max_level, "max.level")? } else { max_level.first()? };
    let width = width.unwrap_or_else(|| Value::count(cx.print_options().width));
    let fills_line = object.type_of() == Type::Character && !width.is_empty();
    if width.type_of() > Type::Complex || (fills_line && width.first::<f64>()?.is_nan()) {
        return Err(Error::invalid("width"));
    }
    let outline = Outline {
        max_level,
        vector_length: needed_if(object.type_of().is_vector(), vector_length)?,
        digits,
        longest_string: (longest_string as usize).min(LONGEST_STRING),
        give_attributes,
        give_head,
        give_length: give_length.unwrap_or(give_head && !object.inherits("data.frame")),
        list_length: list_length.or_else(|error| if is_list { Err(error) } else { Ok(f64::INFINITY) })? as usize,
        level,
        indent: indent.map_or_else(|| vec![" "; level + 1].join(".."), |parts| text::join(&parts, "")).into(),
        width: (width.first::<f64>()? as usize).min(LONGEST_STRING),
        marker: if is_list { marker? } else { Str::EMPTY },
        hides_heading: is_list && !object.inherits("data.frame") && hides_heading?,
        number_format,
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

/// An option whose fault counts only if it is needed.
fn needed_if<T: Default>(is_needed: bool, option: Result<T>) -> Result<T> {
    if is_needed { option } else { Ok(option.unwrap_or_default()) }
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
