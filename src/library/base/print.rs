//! `print`, and its methods for the classes of base R.

use super::class::own_class;
use super::format::{Digits, format_atomic};
use super::generic::assign;
use crate::eval::{FromArgument, Numeric, Subscripts};
use crate::format::{self, Cells, Console, DeparseOptions, PrintOptions, deparse, text};
use crate::library::prelude::*;
use crate::value::{Attributes, CLASS, LEVELS, NAMES};

builtins!(
    print,
    print_simple_list,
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

    fn take_count(&mut self, name: &str, given: Option<Value>) -> Result<Option<usize>> {
        let count = |AsInteger(count)| usize::try_from(count).map_err(|_| Error::invalid(name));
        self.take(name, given)?.map(count).transpose()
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
    options.gap = console.take_count("print.gap", gap)?.unwrap_or(1);
    options.max = console.take_count("max", max)?.unwrap_or(options.max);
    options.width = console.take_count("width", width)?.unwrap_or(options.width);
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
    width: Option<Value>,
    dots: LazyDots,
) -> Result<Value> {
    let is_ordered = x.inherits("ordered");
    let levels = Value::from(x.attribute(LEVELS));
    let is_stray = |&code: &i32| !code.is_na() && !(1..=levels.len() as i32).contains(&code);
    if x.inherits("factor") && (x.type_of() != Type::Integer || x.cast::<i32>(cx)?.iter().any(is_stray)) {
        bail!("malformed factor");
    } else if x.is_empty() {
        cx.output(if is_ordered { "ordered()\n" } else { "factor()\n" })?;
    } else {
        let labels = x.labels()?.with_attributes(x.attributes().filter(|name| !matches!(name, LEVELS | CLASS)))?;
        print_with(cx, labels, [Argument::named("quote", quote)].into_iter().chain(dots.0))?;
    }
    if levels.as_strings().is_none() {
        cx.warn("factor levels must be \"character\"")?;
    }
    let max_levels = max_levels.unwrap_or(true.into());
    if !bool::from_value(cx, max_levels.clone(), "max.levels")? {
        return Ok(x);
    }
    let levels = levels.labels()?;
    let options = PrintOptions { quote, ..cx.print_options() };
    let levels = Cells::new(levels.elements()?, 0..levels.len(), &options)?.texts;
    let separator = if is_ordered { " < " } else { " " };
    let shown = match width {
        _ if max_levels.type_of() != Type::Logical => max_levels.first()?,
        // A single level is shown however narrow the line is.
        Some(width) if levels.len() > 1 || !(width.type_of().is_real() || width.is_null()) => {
            match Numeric::<f64>::from_value(cx, width, "width")?.0 {
                width if width.is_nan() => return Err(Error::invalid("width")),
                width => fitting_levels(&levels, separator, width as usize) as f64,
            }
        }
        _ => fitting_levels(&levels, separator, options.width) as f64,
    };
    cx.output(&levels_line(&levels, separator, shown))?;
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

fn levels_line(levels: &[Str], separator: &str, shown: f64) -> String {
    let levels: Vec<&str> = levels.iter().map(Str::as_str).collect();
    if levels.is_empty() || shown >= levels.len() as f64 {
        return format!("Levels: {}\n", levels.join(separator));
    }
    let last = &levels[levels.len() - usize::from(shown > 1.0)..];
    let abridged = [&levels[..(shown - 1.0).max(1.0) as usize], &["..."], last].concat();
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
    justify: Result<text::Justify>,
    dots: LazyDots,
) -> Result<Value> {
    if let Some(dim) = x.dim().filter(|dim| dim.contains(&0)) {
        let extents: Vec<_> = dim.iter().map(i32::to_string).collect();
        cx.output(&format!("< table of extent {} >\n", extents.join(" x ")))?;
        return Ok(x);
    }
    let (is_number, justify) = (x.type_of().is_number(), justify?);
    let notation = Digits::apply(digits?, cx.notation());
    let mut texts = match x.type_of().is_atomic() {
        true => format_atomic(&x, notation, justify)?.into(),
        false => {
            let digits = Argument::named("digits", Value::count(notation.digits));
            cx.call_base("format", [x.clone().with_class(&[])?.into(), digits])?
        }
    }
    .with_attributes(x.attributes().shape().filter(|name| name != NAMES || x.dim().is_none_or(|dim| dim.len() < 2)))?;
    let missing = cx.call_base("is.na", [x.clone()])?;
    if missing.cast::<Logical>(cx)?.contains(&Logical::TRUE) {
        assign(cx, &mut texts, missing, na_print)?;
    }
    let hides_zero = cx.call_base("!=", [zero_print.clone(), "0".into()])?;
    let hides_zero = Clause::from_value(cx, hides_zero, "zero.print")?;
    if is_number && hides_zero.0 != Logical::FALSE {
        let zeros = cx.call_base("%in%", [x.clone(), 0.into()])?;
        if hides_zero.and(zeros.cast::<Logical>(cx)?.contains(&Logical::TRUE))? {
            assign(cx, &mut texts, zeros, zero_print)?;
        }
    }
    let arguments = [Argument::named("quote", quote), Argument::named("right", right.unwrap_or(is_number.into()))];
    print_with(cx, texts, arguments.into_iter().chain(dots.0))?;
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
    let message = cx.call_base("conditionMessage", [x.clone()])?;
    let call = cx.call_base("conditionCall", [x.clone()])?;
    let place = if call.is_null() {
        String::new()
    } else {
        format!(" in {}", deparse(&call, &DeparseOptions::default())?.concat())
    };
    let parts = [format!("<{}{place}: ", x.class().first::<Str>()?).into(), message, ">\n".into()];
    cx.call_base("cat", parts.map(Argument::from).into_iter().chain([Argument::named("sep", "")]))?;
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

/// Shows the items of a list in one column, each after its name.
#[builtin("print.simple.list(x, ...)", invisible)]
fn print_simple_list(cx: &mut Context, x: Value, dots: LazyDots) -> Result<Value> {
    let items = cx.call_base("unlist", [x])?;
    let column = cx.call_base("cbind", [Argument::named("_", items)])?.with_class(&["noquote"])?;
    cx.call_base("print", [column.into()].into_iter().chain(dots.0))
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
fn c_noquote(cx: &mut Context, mut dots: Dots, recursive: Value) -> Result<Value> {
    own_class(dots.values().next().unwrap_or(&Value::NULL))?;
    dots[0].value = unmarked(&dots[0].value)?.0;
    dots.push(Argument::named("recursive", recursive));
    cx.call_base("c", dots.0)?.with_class(&["noquote"])
}

/// Prints a matrix with other labels for its rows or columns.
#[builtin("prmatrix(x, rowlab, collab, quote = TRUE, right = FALSE, na.print = NULL, ...)", invisible)]
fn prmatrix(
    cx: &mut Context,
    x: Value,
    rows: Option<Value>,
    columns: Option<Value>,
    Nonzero(quote): Nonzero,
    Nonzero(right): Nonzero,
    na_print: Option<Leading<Str>>,
    _: SpareDots,
) -> Result<Value> {
    let (x, height, width) = super::arrays::as_matrix(cx, x)?;
    if !x.type_of().is_atomic() {
        bail!("unimplemented type '{}' in 'printMatrix'", x.type_of());
    }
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
    let labelled = x.clone().with_attribute(crate::value::DIMNAMES, labels)?;
    let options = PrintOptions { quote, right, na_print: na_print.map(|first| first.0), ..cx.print_options() };
    format::print(&labelled, &options, &mut Forwarding { cx, arguments: Vec::new() }).map(|()| x)
}
