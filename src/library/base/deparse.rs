//! `deparse` and `dput`: values as R code.

use super::connections::Destination;
use super::strings::Text;
use super::strings::partial::partial_matches;
use crate::eval::FromArgument;
use crate::format::{self, Control, DeparseOptions};
use crate::library::prelude::*;

builtins!(deparse, deparse1, dput);

impl FromArgument for Control {
    fn from_value(cx: &mut Context, value: Value, _: &str) -> Result<Control> {
        const ALL: Control = Control { quote_expressions: true, ..Control::DEFAULT };
        const OPTIONS: [&str; 13] = [
            "all",
            "exact",
            "keepInteger",
            "keepNA",
            "niceNames",
            "showAttributes",
            "quoteExpressions",
            "digits17",
            "hexNumeric",
            "useSource",
            "warnIncomplete",
            "delayPromises",
            "S_compatible",
        ];
        let (given, options) = (Text::new(cx, value)?, OPTIONS.map(Str::new));
        let mut control = Control::NONE;
        for (option, found) in given.iter().zip(partial_matches(&given, &options, true)) {
            match found.map_or(option.as_str(), |at| OPTIONS[at]) {
                "all" => control = Control { digits17: true, hex_numeric: control.hex_numeric, ..ALL },
                "exact" => control = Control { hex_numeric: true, ..ALL },
                "keepInteger" => control.keep_integer = true,
                "keepNA" => control.keep_na = true,
                "niceNames" => control.nice_names = true,
                "showAttributes" => control.show_attributes = true,
                "quoteExpressions" => control.quote_expressions = true,
                "digits17" => control.digits17 = true,
                "hexNumeric" => control.hex_numeric = true,
                // No source is kept, so there is none to use.
                "useSource" => {}
                "warnIncomplete" | "delayPromises" | "S_compatible" => {
                    return Err(Error::unsupported(format_args!("the deparse option '{option}'")));
                }
                _ => bail!("deparse option ‘{option}’ is not recognized"),
            }
        }
        Ok(control)
    }
}

fn options(cx: &Context, control: Option<Control>) -> DeparseOptions {
    DeparseOptions { control: control.unwrap_or(Control::DEFAULT), scipen: cx.notation().scipen, ..Default::default() }
}

/// R code for a value, one string to a line.
///
/// A line ends at the first chance after `width.cutoff` bytes, and `nlines` limits their number. `backtick` puts
/// odd names in backticks. `control` names what to preserve: `"keepNA"`, `"keepInteger"`,
/// `"niceNames"`, `"showAttributes"`, `"quoteExpressions"`, `"digits17"`, `"hexNumeric"`, or `"all"` or `"exact"`.
///
/// ```r
/// deparse(quote(if (x > 1) y[2] else -y))
/// #> [1] "if (x > 1) y[2] else -y"
/// ```
#[builtin(
    r#"deparse(expr, width.cutoff = 60L, backtick = mode(expr) %in% c("call", "expression", "(", "function"), control = c("keepNA", "keepInteger", "niceNames", "showAttributes"), nlines = -1L)"#
)]
fn deparse(
    cx: &mut Context,
    expr: Value,
    width_cutoff: Value,
    backtick: Option<Value>,
    control: Option<Control>,
    nlines: AsInteger,
) -> Result<Value> {
    let mut options = options(cx, control);
    options.backtick = match backtick {
        Some(given) => !given.is_null() && bool::from_value(cx, given, "backtick")?,
        None => matches!(expr.type_of(), Type::Language | Type::Expression | Type::Closure),
    };
    match width_cutoff.first::<f64>()? as usize {
        _ if width_cutoff.is_null() => {}
        width @ 20..=500 => options.width_cutoff = width,
        _ => cx.warn("invalid 'cutoff' value for 'deparse', using default")?,
    }
    if let Ok(most @ 1..) = usize::try_from(nlines.0) {
        options.max_lines = most;
    }
    Ok(Value::strings(format::deparse(&expr, &options)?))
}

/// `deparse` in one string, with `collapse` between the lines.
///
/// ```r
/// deparse1(c(a = 1, b = 2))
/// #> [1] "c(a = 1, b = 2)"
/// ```
#[builtin(
    r#"deparse1(expr, collapse = " ", width.cutoff = 500L, backtick = mode(expr) %in% c("call", "expression", "(", "function"), control = c("keepNA", "keepInteger", "niceNames", "showAttributes"), nlines = -1L)"#
)]
fn deparse1(
    cx: &mut Context,
    expr: Value,
    collapse: Value,
    width_cutoff: Value,
    backtick: Option<Value>,
    control: Option<Control>,
    nlines: AsInteger,
) -> Result<Value> {
    let lines = deparse(cx, expr, width_cutoff, backtick, control, nlines)?;
    cx.call_base("paste", [lines.into(), Argument::named("collapse", collapse)])
}

/// Writes R code that would make `x` again, and returns `x` invisibly. `control` is as for `deparse`.
///
/// ```r
/// dput(list(n = 1:3, s = "a"))
/// #> list(n = 1:3, s = "a")
/// ```
#[builtin(r#"dput(x, file = "", control = c("keepNA", "keepInteger", "niceNames", "showAttributes"))"#, invisible)]
fn dput(cx: &mut Context, x: Value, file: Destination, control: Option<Control>) -> Result<Value> {
    let lines = format::deparse(&x, &options(cx, control))?;
    file.write_lines(cx, &lines, "\n", false)?;
    Ok(x)
}
