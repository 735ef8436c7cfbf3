//! Progress bars. A bar is a list of closures over an environment, which holds its settings and how much is drawn.

use crate::eval::{FromArgument, Numeric};
use crate::format::text;
use crate::library::base::evaluation::eval;
use crate::library::base::format::field_width;
use crate::library::base::parse::parse_one;
use crate::library::base::strings::Text;
use crate::library::prelude::*;

const CLASS: &str = "txtProgressBar";
const CLOSURES: &str = "list(getVal = function() value, up = function(value) setTxtProgressBar(bar, value), \
                        kill = function() close(bar))";

/// The environment of a bar.
struct Bar(Env);

impl FromArgument for Bar {
    fn from_value(_: &mut Context, value: Value, _: &str) -> Result<Bar> {
        let first = value.as_list().and_then(<[Value]>::first).filter(|_| value.inherits(CLASS));
        first.and_then(Value::as_closure).map(|closure| Bar(closure.env.clone())).ok_or_else(not_a_bar)
    }
}

fn not_a_bar() -> Error {
    Error::new(format!("'pb' is not from class “{CLASS}”"))
}

/// Starts a bar of `char` on standard output, or on the connection `file`. Style 1 adds to it, style 2 redraws it,
/// and style 3 also shows its ends and a percentage. As in GNU R, a bar of text has no place for `title` or `label`.
#[builtin("txtProgressBar(min = 0, max = 1, initial = 0, char = '=', width = NA, title, label, style = 1, file = '')")]
fn progress_bar(
    cx: &mut Context,
    Numeric(min): Numeric<f64>,
    Numeric(max): Numeric<f64>,
    initial: f64,
    mark: Text,
    Numeric(width): Numeric<f64>,
    _title: Option<Lazy>,
    _label: Option<Lazy>,
    style: i32,
    file: Value,
) -> Result<Value> {
    let mark = Str::from_value(cx, mark.0, "char")?;
    if max <= min || min.is_infinite() || (max - min).is_nan() {
        bail!("must have 'max' > 'min'");
    } else if text::width(&mark) == 0 {
        bail!("'char' must have a non-zero width");
    } else if !file.inherits("connection") && file.as_string().is_none_or(|path| !path.is_empty()) {
        bail!("'file' must be \"\" or a connection object");
    }
    let room = cx.print_options().width.saturating_sub(if style == 3 { 10 } else { 0 });
    let width = if width.is_nan() { (room / text::width(&mark)) as f64 } else { width };
    let bar = Env::new(&cx.base);
    let numbers = [("min", min), ("max", max), ("value", initial), ("width", width), ("style", style.into())];
    for (name, number) in numbers.into_iter().chain([("drawn", 0.0), ("percent", -1.0)]) {
        bar.set(&name.into(), number.into())?;
    }
    bar.set(&"char".into(), mark.into())?;
    bar.set(&"file".into(), file)?;
    let closures =
        eval(cx, parse_one(CLOSURES, &mut Quietly)?, Some(bar.clone().into()), None)?.with_class(&[CLASS])?;
    bar.set(&"bar".into(), closures.clone())?;
    set_progress(cx, Bar(bar), initial, None, None).map(|_| closures)
}

fn setting(bar: &Env, name: &str) -> Result<Value> {
    bar.binding(&name.into()).ok_or_else(not_a_bar)
}

/// Moves a bar to `value`, if that is in its range, and gives its old value.
#[builtin("setTxtProgressBar(pb, value, title = NULL, label = NULL)", invisible)]
fn set_progress(
    cx: &mut Context,
    Bar(bar): Bar,
    value: f64,
    _title: Option<Lazy>,
    _label: Option<Lazy>,
) -> Result<f64> {
    let number = |name| setting(&bar, name)?.first::<f64>();
    let (old, share) = (number("value")?, (value - number("min")?) / (number("max")? - number("min")?));
    if !(0.0..=1.0).contains(&share) {
        return Ok(old);
    }
    let (mark, width) = (setting(&bar, "char")?.first::<Str>()?, field_width(number("width")? as usize)?);
    let (drawn, wanted) = (width.min(number("drawn")? as usize), (width as f64 * share).round_ties_even() as usize);
    let (percent, blank) = ((100.0 * share).round_ties_even(), |marks: usize| " ".repeat(marks * text::width(&mark)));
    let shown = match number("style")? {
        3.0 if wanted == drawn && percent == number("percent")? => String::new(),
        3.0 => {
            format!("\r  |{}      \r  |{}{}| {percent:3}%", blank(width), mark.repeat(wanted), blank(width - wanted))
        }
        _ if wanted < drawn => format!("\r{}\r{}", blank(drawn), mark.repeat(wanted)),
        2.0 => format!("\r{}", mark.repeat(wanted)),
        _ => mark.repeat(wanted - drawn),
    };
    for (name, number) in [("value", value), ("drawn", wanted as f64), ("percent", percent)] {
        bar.set(&name.into(), number.into())?;
    }
    draw(cx, &bar, shown).map(|_| old)
}

fn draw(cx: &mut Context, bar: &Env, text: String) -> Result<Value> {
    if text.is_empty() {
        return Ok(Value::NULL);
    }
    cx.call_base("cat", [Value::from(text).into(), Argument::named("file", setting(bar, "file")?)])
}

/// The value that a bar was last moved to.
#[builtin("getTxtProgressBar(pb)")]
fn get_progress(Bar(bar): Bar) -> Result<Value> {
    setting(&bar, "value")
}

/// Ends the line of a progress bar.
#[builtin("close.txtProgressBar(con, ...)", invisible)]
fn close(cx: &mut Context, Bar(bar): Bar, _: NoDots) -> Result<Value> {
    draw(cx, &bar, "\n".into())
}

builtins![progress_bar, set_progress, get_progress, close];
