//! `print`, and its methods for the classes of base R.

use super::combine::unlist;
use super::format::{Digits, format_atomic};
use super::generic::require_class;
use super::strings::Text;
use crate::eval::{FromArgument, Subscripts};
use crate::format::{self, Cells, Console, DeparseOptions, PrintOptions, deparse, text};
use crate::library::prelude::*;
use crate::value::{Attributes, CLASS, LEVELS};

builtins!(
    print,
    show_object,
    print_factor,
    print_table,
    print_condition,
    noquote,
    print_noquote,
    subset_noquote,
    c_noquote,
    prmatrix
);

/// Standard output. The methods of classed parts get the arguments that `print` was given.
struct Forwarding<'a, 'b> {
    cx: &'a mut Context<'b>,
    arguments: Vec<Argument>,
}

impl Console for Forwarding<'_, '_> {
    fn write(&mut self, text: &str) -> Result<()> {
        self.cx.poll()?;
        self.cx.output(text)
    }

    fn print_object(&mut self, object: &Value) -> Result<()> {
        print_with(self.cx, object.clone(), self.arguments.iter().cloned())
    }
}

fn print_with(cx: &mut Context, value: Value, arguments: impl IntoIterator<Item = Argument>) -> Result<()> {
    cx.call_base("print", [value.into()].into_iter().chain(arguments)).map(drop)
}

impl Forwarding<'_, '_> {
    /// Reads an argument, if it was given, and keeps it for the methods.
    fn take<T: FromArgument>(&mut self, name: &str, given: Option<Value>) -> Result<Option<T>> {
        self.arguments.extend(given.iter().map(|value| Argument::named(name, value.clone())));
        given.map(|value| Leading::<T>::from_value(self.cx, value, name).map(|first| first.0)).transpose()
    }
}

/// Shows a value as the prompt would, and returns it invisibly.
///
/// `digits` is the most significant digits of a number, `quote` and `right` quote and align strings, `na.print`
/// stands in for NA, `print.gap` is the space between columns, `max` the most entries and `width` that of a line.
/// Parts of `x` that have a class are printed by their methods, which are passed all of these and `...`.
/// Functions are always deparsed, since their source is not kept.
///
/// ```r
/// print(c(pi, NA), digits = 3, na.print = "-")
/// #> [1] 3.14    -
/// ```
#[builtin(
    "print(x, digits = NULL, quote = TRUE, na.print = NULL, print.gap = NULL, right = FALSE, max = NULL, width = NULL, useSource = TRUE, ...)",
    generic,
    invisible
)]
fn print(
    cx: &mut Context,
    x: Value,
    digits: Option<Value>,
    quote: Option<Value>,
    na_print: Option<Value>,
    gap: Option<Value>,
    right: Option<Value>,
    max: Option<Value>,
    width: Option<Value>,
    _use_source: Leading<bool>,
    dots: LazyDots,
) -> Result<Value> {
    let mut options = cx.print_options();
    let mut console = Forwarding { cx, arguments: dots.0.into_vec() };
    options.notation.digits = match console.take::<i32>("digits", digits)? {
        Some(digits) if !Digits::RANGE.contains(&digits) => bail!("invalid printing digits {digits}"),
        digits => digits.map_or(options.notation.digits, |digits| digits as usize),
    };
    options.quote = console.take("quote", quote)?.unwrap_or(true);
    options.right = console.take("right", right)?.unwrap_or(false);
    options.na_print = console.take("na.print", na_print)?;
    options.gap = console.take("print.gap", gap)?.unwrap_or(1);
    options.max = console.take("max", max)?.unwrap_or(options.max);
    options.width = console.take("width", width)?.unwrap_or(options.width);
    if options.gap > 1024 {
        return Err(Error::invalid("print.gap"));
    } else if !(10..=10_000).contains(&options.width) {
        bail!("invalid printing width");
    }
    format::print(&x, &options, &mut console)?;
    Ok(x)
}

/// Prints a value without options, and gives `NULL`.
#[builtin("show(object)", invisible)]
fn show_object(cx: &mut Context, x: Value) -> Result<Value> {
    cx.call_base("print", [x]).map(|_| Value::NULL)
}

/// Shows the labels of a factor, then its levels: as many as fit in `width`, or `max.levels` of them.
///
/// ```r
/// print(structure(c(2L, 1L), levels = c("low", "high"), class = "factor"))
/// #> [1] high low
/// #> Levels: low high
/// ```
#[builtin(r#"print.factor(x, quote = FALSE, max.levels = NULL, width = getOption("width"), ...)"#, invisible)]
fn print_factor(
    cx: &mut Context,
    x: Value,
    quote: bool,
    max_levels: Option<Value>,
    width: Option<Result<usize>>,
    dots: LazyDots,
) -> Result<Value> {
    let is_ordered = x.inherits("ordered");
    let levels = Value::from(x.attribute(LEVELS));
    let is_stray = |&code: &i32| !code.is_na() && !(1..=levels.len() as i32).contains(&code);
    if x.is_factor() && x.cast::<i32>(cx)?.iter().any(is_stray) {
        bail!("malformed factor");
    } else if x.is_empty() {
        cx.output(if is_ordered { "ordered()\n" } else { "factor()\n" })?;
    } else {
        let labels = x.labels()?.with_attributes(x.attributes().filter(|name| !matches!(name, LEVELS | CLASS)))?;
        print_with(cx, labels, [Argument::named("quote", quote)].into_iter().chain(dots.0))?;
    }
    let is_true =
        |given: &Value| given.type_of() == Type::Logical && given.first::<i32>().is_ok_and(|truth| truth == 1);
    let most =
        max_levels.filter(|given| !is_true(given)).map(|most| f64::from_value(cx, most, "max.levels")).transpose()?;
    if most.is_some_and(f64::is_nan) {
        return Err(Error::invalid("max.levels"));
    } else if levels.as_strings().is_none() {
        cx.warn("factor levels must be \"character\"")?;
    }
    if most != Some(0.0) {
        let levels = levels.labels()?;
        let options = PrintOptions { quote, ..cx.print_options() };
        let levels = Cells::new(levels.elements()?, 0..levels.len(), &options)?.texts;
        let separator = if is_ordered { " < " } else { " " };
        let shown = match most {
            Some(most) => most.max(1.0) as usize,
            None => fitting_levels(&levels, separator, width.unwrap_or(Ok(options.width))?),
        };
        cx.output(&levels_line(&levels, separator, shown))?;
    }
    Ok(x)
}

fn fitting_levels(levels: &[Str], separator: &str, width: usize) -> usize {
    let mut used = "999 Levels: ...".len();
    let fitting = levels.iter().take_while(|level| {
        used += text::width(level) + separator.len();
        used <= width
    });
    fitting.count().max(1)
}

fn levels_line(levels: &[Str], separator: &str, shown: usize) -> String {
    let levels: Vec<&str> = levels.iter().map(Str::as_str).collect();
    if shown >= levels.len() {
        return format!("Levels: {}\n", levels.join(separator));
    }
    let last = &levels[levels.len() - usize::from(shown > 1)..];
    let abridged = [&levels[..(shown - 1).max(1)], &["..."], last].concat();
    format!("{} Levels: {}\n", levels.len(), abridged.join(separator))
}

/// Shows a table of counts or other values, all in one format. `na.print` and `zero.print` stand in for NA and 0.
///
/// ```r
/// print(structure(c(3L, 0L), dim = 2L, dimnames = list(coin = c("H", "T")), class = "table"), zero.print = ".")
/// #> coin
/// #> H T
/// #> 3 .
/// ```
#[builtin(
    r#"print.table(x, digits = NULL, quote = FALSE, na.print = "", zero.print = "0", right = is.numeric(x), justify = "none", ...)"#,
    invisible
)]
fn print_table(
    cx: &mut Context,
    x: Value,
    digits: Result<Option<Digits>>,
    quote: Value,
    na_print: Value,
    zero_print: Value,
    right: Option<Value>,
    justify: text::Justify,
    dots: LazyDots,
) -> Result<Value> {
    if let Some(dim) = x.dim().filter(|dim| dim.contains(&0)) {
        let extents: Vec<_> = dim.iter().map(i32::to_string).collect();
        cx.output(&format!("< table of extent {} >\n", extents.join(" x ")))?;
        return Ok(x);
    }
    let (is_number, zero_print) = (x.type_of().is_number(), Text::new(cx, zero_print)?);
    let Some(zero_print) = zero_print.0.as_string().filter(|text| !text.is_na()) else {
        return Err(Error::invalid("zero.print"));
    };
    let notation = Digits::apply(digits?, cx.notation());
    let mut texts = match x.as_list() {
        Some(items) => {
            let digits = Argument::named("digits", Value::count(notation.digits));
            cx.call_base("format", [Value::list(items.to_vec()).into(), digits])?.cast(cx)?.into_owned()
        }
        None => format_atomic(&x, notation, justify)?,
    };
    for (at, text) in texts.iter_mut().enumerate() {
        let element = x.element(at)?;
        if element.is_na() {
            *text = na_print.first()?;
        } else if zero_print != "0" && is_number && element.first::<f64>()? == 0.0 {
            *text = zero_print.clone();
        }
    }
    let shown = Value::from(texts).with_attributes(x.attributes().shape())?;
    let arguments = [Argument::named("quote", quote), Argument::named("right", right.unwrap_or(is_number.into()))];
    print_with(cx, shown, arguments.into_iter().chain(dots.0))?;
    Ok(x)
}

/// Shows a condition in one line: its class, its call if it has one, and its message.
///
/// ```r
/// print(simpleError("no data"))
/// #> <simpleError: no data>
/// ```
#[builtin("print.condition(x, ...)", invisible)]
fn print_condition(cx: &mut Context, x: Value, _: LazyDots) -> Result<Value> {
    let message = text::join(&cx.call_base("conditionMessage", [x.clone()])?.cast(&mut Quietly)?, "");
    let call = cx.call_base("conditionCall", [x.clone()])?;
    let place = if call.is_null() {
        String::new()
    } else {
        format!(" in {}", deparse(&call, &DeparseOptions::default())?.concat())
    };
    cx.output(&format!("<{}{place}: {message}>\n", x.class().first::<Str>()?))?;
    Ok(x)
}

/// Marks a value to be printed without quotes, and if `right`, aligned on the right.
///
/// ```r
/// noquote(c("a", "b"))
/// #> [1] a b
/// ```
#[builtin("noquote(obj, right = FALSE)")]
fn noquote(obj: Value, right: bool) -> Result<Value> {
    if obj.inherits("noquote") {
        return Ok(obj);
    }
    let mut classes = obj.attribute(CLASS).unwrap_or_default().cast::<Str>(&mut Quietly)?.into_owned();
    let names = right.then(|| [vec![Str::EMPTY; classes.len()], vec!["right".into()]].concat());
    classes.push("noquote".into());
    obj.with_attribute(CLASS, Value::from(classes).with_names(names))
}

/// The value without the mark of `noquote`, and whether that mark said `right`.
fn unmarked(x: &Value) -> Result<(Value, bool)> {
    let Some(classes) = x.attribute(CLASS) else { return Ok((x.clone(), false)) };
    let others = classes.as_strings().unwrap_or_default().iter().filter(|class| *class != "noquote");
    let right = classes.names().is_some_and(|names| names.iter().any(|name| name == "right"));
    Ok((x.clone().with_attribute(CLASS, others.cloned().collect::<Value>())?, right))
}

/// Shows a value that `noquote` has marked.
#[builtin("print.noquote(x, quote = FALSE, right = FALSE, ...)", invisible)]
fn print_noquote(
    cx: &mut Context,
    x: Value,
    quote: Value,
    Leading(right): Leading<bool>,
    dots: LazyDots,
) -> Result<Value> {
    let (plain, marked_right) = unmarked(&x)?;
    let arguments = [Argument::named("quote", quote), Argument::named("right", right || marked_right)];
    print_with(cx, plain, arguments.into_iter().chain(dots.0))?;
    Ok(x)
}

/// A part of a value that `noquote` has marked, which keeps the mark.
#[builtin("`[.noquote`(x, ...)")]
fn subset_noquote(cx: &mut Context, x: Value, subscripts: Subscripts) -> Result<Value> {
    let part = cx.call_base(".subset", [x.clone().into()].into_iter().chain(subscripts.0))?;
    let others = x.attributes().filter(|name| !Attributes::is_shape(name));
    others.iter().try_fold(part, |part, (name, value)| part.with_attribute(name, value.clone()))
}

/// Joins values as `c` does, and keeps the mark of `noquote`.
#[builtin("c.noquote(..., recursive = FALSE)")]
fn c_noquote(dots: Dots, OffIfUnclear(recursive): OffIfUnclear) -> Result<Value> {
    require_class(dots.values().next().unwrap_or(&Value::NULL), "noquote")?;
    noquote(unlist(dots.into_list(), recursive, true)?, false)
}

/// Prints a matrix with other labels for its rows or columns.
#[builtin("prmatrix(x, rowlab, collab, ...)", invisible)]
fn prmatrix(cx: &mut Context, x: Value, rows: Option<Value>, columns: Option<Value>, mut dots: Dots) -> Result<Value> {
    let (x, height, width) = super::arrays::as_matrix(cx, x)?;
    let along = |axis: usize, given: Option<Value>, extent: usize, what: &str| -> Result<Value> {
        let Some(given) = given else { return Ok(x.dimnames(axis).map(<[Str]>::to_vec).into()) };
        match given.as_strings().map(|labels| labels.get(..extent)) {
            _ if given.is_empty() => Ok(Value::NULL),
            Some(Some(labels)) => Ok(labels.to_vec().into()),
            Some(None) => bail!("too few {what} labels"),
            None => bail!("invalid {what} labels"),
        }
    };
    let labels = Value::list(vec![along(0, rows, height, "row")?, along(1, columns, width, "column")?]);
    dots.insert(0, x.clone().with_attribute(crate::value::DIMNAMES, labels)?.into());
    cx.call_base("print.default", dots.0).map(|_| x)
}
