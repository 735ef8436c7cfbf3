//! Files of R code: running them, and writing values as them.

use std::rc::Rc;

use super::connections::{Destination, Origin};
use super::evaluation::eval;
use super::files::Charset;
use super::parse::parse_file;
use crate::format::{self, Control, DeparseOptions, text};
use crate::library::prelude::*;
use crate::value::{Call, Data, Location};

builtins!(source, sys_source, dget, dump);

/// How `source` shows each statement.
struct Echo {
    prompt: Str,
    continuation: Str,
    is_spaced: bool,
    most_characters: f64,
    width: usize,
}

impl Echo {
    fn show(&self, cx: &mut Context, statement: &Value) -> Result<()> {
        // GNU R breaks the lines as if "expression(" came first.
        let options = DeparseOptions { width_cutoff: self.width, ..Default::default() };
        let lines = format::deparse(&Value::boxed(Data::Expression(vec![statement.clone()])), &options)?;
        let code = lines.join(&format!("\n{}", self.continuation));
        let code = code.strip_prefix("expression(").and_then(|code| code.strip_suffix(')')).unwrap_or(&code);
        let mut shown = format!("{}{code}", self.prompt);
        if let Some((end, _)) = shown.char_indices().nth(self.most_characters as usize) {
            shown.truncate(end);
            shown.push_str(if shown.matches('"').count() % 2 == 1 { "\" ..." } else { " ...." });
            shown.push_str(" [TRUNCATED] ");
        }
        cx.output(&format!("{}{shown}\n", if self.is_spaced { "\n" } else { "" }))
    }
}

struct Running {
    env: Env,
    echo: Option<Echo>,
    prints: bool,
    changes_directory: bool,
    charset: Charset,
}

impl Running {
    fn quietly(env: Env) -> Running {
        Running { env, echo: None, prints: false, changes_directory: false, charset: Charset::default() }
    }

    /// The last value, and whether it is visible. Nothing runs unless the whole file parses.
    fn run(&self, cx: &mut Context, file: &Origin) -> Result<Option<(Value, bool)>> {
        let statements = parse_file(cx, file, self.charset, usize::MAX)?;
        let Some(path) = file.path().filter(|_| self.changes_directory) else { return self.run_all(cx, &statements) };
        let (old, own) = (cx.gate.working_directory()?, cx.call_base("dirname", [Value::from(path)])?.first::<Str>()?);
        cx.gate.set_working_directory(&own)?;
        let result = self.run_all(cx, &statements);
        let restored = cx.gate.set_working_directory(&old.to_string_lossy());
        result.and_then(|last| restored.map(|()| last))
    }

    fn run_all(&self, cx: &mut Context, statements: &[(Value, Location)]) -> Result<Option<(Value, bool)>> {
        let mut last = None;
        for (statement, location) in statements {
            // Holding the last value would make the next statement copy it to change it.
            drop(last);
            self.echo.iter().try_for_each(|echo| echo.show(cx, statement))?;
            // A bare name has no place of its own for an error to point at.
            let placed = Call::new(Value::symbol("{"), vec![statement.clone().into()]).at(location.clone());
            let value = eval(cx, Rc::new(placed).into(), Some(self.env.clone().into()), None)?;
            let is_visible = cx.visible;
            if is_visible && self.prints {
                cx.call_base("print", [value.clone()])?;
            }
            last = Some((value, is_visible));
        }
        Ok(last)
    }
}

/// Runs the R code in a file, in the global environment, or with `local` where it is called or in that environment.
///
/// `echo` shows each statement, `print.eval` prints visible values, and `chdir` runs it from the file's directory. It
/// gives a list of the last `value` and whether that is `visible`.
///
/// ```r
/// source(textConnection("answer <- 6 * 7"))
/// answer
/// #> [1] 42
/// ```
#[builtin(
    "source(file, local = FALSE, echo = FALSE, print.eval = echo, exprs, spaced = TRUE, verbose = FALSE, \
     prompt.echo = '> ', max.deparse.length = 150, width.cutoff = 60L, chdir = FALSE, encoding = '', \
     continue.echo = '+ ', keep.source = FALSE)",
    invisible
)]
fn source(
    cx: &mut Context,
    file: Origin,
    local: Value,
    echoes: bool,
    prints: Option<bool>,
    _: Unsupported,
    is_spaced: bool,
    _: Unsupported,
    prompt: Str,
    most_characters: f64,
    width: usize,
    changes_directory: bool,
    charset: Charset,
    continuation: Str,
    _: Unsupported,
) -> Result<Value> {
    let env = match (local.as_environment(), local.first::<Logical>()?.get()) {
        (Some(env), _) => env.clone(),
        (_, Some(is_local)) => if is_local { cx.env } else { &cx.global }.clone(),
        _ => bail!("'local' must be TRUE, FALSE or an environment"),
    };
    let echo = echoes.then_some(Echo { prompt, continuation, is_spaced, most_characters, width });
    let last = Running { env, echo, prints: prints.unwrap_or(echoes), changes_directory, charset }.run(cx, &file)?;
    Ok(last.map(|(value, is_visible)| Value::record([("value", value), ("visible", is_visible.into())])).into())
}

/// Runs the R code in a file, in the environment `envir`.
#[builtin("sys.source(file, envir, chdir = FALSE, keep.source = FALSE)", invisible)]
fn sys_source(cx: &mut Context, file: Origin, env: Env, changes_directory: bool, _: Unsupported) -> Result<Value> {
    Running { changes_directory, ..Running::quietly(env) }.run(cx, &file).map(|_| Value::NULL)
}

/// The value of the code in a file, such as `dput` writes.
#[builtin("dget(file, keep.source = FALSE)")]
fn dget(cx: &mut Context, file: Origin, _: Unsupported) -> Result<Value> {
    Ok(Running::quietly(Env::new(&cx.global)).run(cx, &file)?.map(|(value, _)| value).into())
}

/// Writes code that assigns their values to the variables named in `list`, for `source` to run. It gives the names
/// of those that exist.
///
/// ```r
/// n <- 1:3
/// dump("n", "")
/// #> n <-
/// #> 1:3
/// ```
#[builtin("dump(list, file = 'dumpdata.R', append = FALSE, control = 'all', envir = parent.frame())", invisible)]
fn dump(
    cx: &mut Context,
    names: Value,
    file: Destination,
    append: bool,
    control: Control,
    env: Option<Env>,
) -> Result<Vec<Str>> {
    let Some(names) = names.as_strings() else { bail!("character arguments expected") };
    let (env, mut found, mut lines) = (env.unwrap_or_else(|| cx.env.clone()), Vec::new(), Vec::new());
    for name in names {
        if let Some(value) = cx.get(&env, name)? {
            lines.push(format!("{} <-", text::quote_name(name, '`')));
            lines.extend(format::deparse(&value, &DeparseOptions { control, width_cutoff: 70, ..Default::default() })?);
            found.push(name.clone());
        }
    }
    if !found.is_empty() {
        file.write_lines(cx, &lines, "\n", append)?;
    }
    Ok(found)
}
