//! The builtins' own documentation, and finding a function by name or by topic.

use crate::eval::suggestion;
use crate::format::{parameter_list, text};
use crate::library::base::parse::statements;
use crate::library::prelude::*;
use crate::library::table::builtins;
use crate::value::Builtin;

const OVERVIEW: &str = "\
?sum            shows a function's help page
??median        searches the help pages
apropos(\"^row\") lists the names that match
example(sum)    runs the examples on a page
traceback()     shows the calls that led to the last error
q()             leaves
";

const FENCE: &str = "```";

/// The name in `sum`, `"sum"`, `base::sum` or `sum()`. Other code is evaluated.
fn topic_name(cx: &mut Context, topic: &Lazy) -> Result<Str> {
    let written = match topic.expression().as_call() {
        Some(call) if call.is_call_to("::") => call.parts().last().cloned().unwrap_or_default(),
        Some(call) if call.arguments.is_empty() => call.function.clone(),
        Some(_) => topic.force(cx)?,
        None => topic.expression().clone(),
    };
    written.as_name().cloned().ok_or_else(|| Error::new("'topic' should be a name or a string"))
}

fn documented(name: &str) -> Option<&'static Builtin> {
    builtins().find(|builtin| builtin.name == name)
}

/// Runs `words` together into lines of `width`. Each line but the first starts with `indent`.
fn fill<'a>(words: impl Iterator<Item = &'a str>, width: usize, indent: &str) -> String {
    let (mut filled, mut column) = (String::new(), 0);
    for word in words {
        let breaks = column > 0 && column + 1 + text::width(word) > width;
        if breaks {
            filled.extend(["\n", indent]);
            column = indent.len();
        } else if column > 0 {
            filled.push(' ');
            column += 1;
        }
        filled.push_str(word);
        column += text::width(word);
    }
    filled
}

/// The usage, then the prose filled to `width`, with the examples indented.
fn page(builtin: &Builtin, width: usize) -> String {
    let mut blocks = vec![fill(builtin.signature.split_inclusive(", ").map(str::trim_end), width, "    ")];
    for (at, part) in builtin.help.split(FENCE).enumerate() {
        if at % 2 == 1 {
            blocks.push(part.lines().skip(1).map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n"));
            continue;
        }
        let paragraphs = part.split("\n\n").map(str::trim).filter(|paragraph| !paragraph.is_empty());
        blocks.extend(paragraphs.map(|paragraph| match paragraph.starts_with(['|', '-']) {
            true => paragraph.into(),
            false => fill(paragraph.split_whitespace(), width, ""),
        }));
    }
    let refused = Vec::from_iter(builtin.unsupported_parameters());
    if !refused.is_empty() {
        blocks.push(fill(format!("Only the default works for: {}.", refused.join(", ")).split(' '), width, ""));
    }
    blocks.join("\n\n") + "\n"
}

/// What can be said of a name that has no page.
fn undocumented(cx: &mut Context, name: &Str) -> Result<String> {
    let env = cx.env;
    Ok(match (cx.get(env, name)?, cx.realm.library.why_absent(name)) {
        (Some(value), _) if let Some(parameters) = parameter_list(&value)? => format!("{name}{parameters}\n"),
        (None, Some(reason)) => format!("vecr does not support {reason}\n"),
        (None, None) if let Some(guess) = suggestion(name, env) => format!("No documentation for ‘{name}’; {guess}\n"),
        _ => format!("No documentation for ‘{name}’\n"),
    })
}

/// Shows how a function is called and what it does. `?name` does the same, and `??words` searches the pages.
#[builtin("help(topic)", invisible, alias = "?")]
fn help(cx: &mut Context, topic: Option<Lazy>) -> Result<Value> {
    let Some(topic) = topic else { return cx.output(OVERVIEW).map(|()| Value::NULL) };
    if let Some(inner) = topic.expression().as_call().filter(|call| call.is_call_to("?"))
        && let Some(words) = inner.parts().last().and_then(Value::as_name)
    {
        return search_help(cx, words.clone());
    }
    let name = topic_name(cx, &topic)?;
    let shown = match documented(&name) {
        Some(builtin) => page(builtin, cx.print_options().width.min(100)),
        None => undocumented(cx, &name)?,
    };
    cx.output(&shown).map(|()| Value::NULL)
}

/// Lists the functions whose name or description matches the regular expression `pattern`, in any case.
#[builtin("help.search(pattern)", invisible)]
fn search_help(cx: &mut Context, pattern: Str) -> Result<Value> {
    let prose = |builtin: &Builtin| builtin.help.split(FENCE).next().unwrap_or_default().replace('\n', " ");
    let mut pages = Vec::from_iter(builtins().filter(|builtin| !builtin.name.ends_with(".default")));
    pages.sort_by_key(|builtin| builtin.name.to_lowercase());
    let texts = Value::strings(pages.iter().map(|builtin| format!("{} {}", builtin.name, prose(builtin))));
    let matches = matching(cx, &pattern, texts, true)?;
    let found = Vec::from_iter(pages.into_iter().zip(matches).filter_map(|(page, is_match)| is_match.then_some(page)));
    let (column, width) = (found.iter().map(|page| page.name.len()).max().unwrap_or(0), cx.print_options().width);
    for page in &found {
        let line = format!("{:column$}  {}", page.name, prose(page).split_inclusive(". ").next().unwrap_or_default());
        cx.output(&format!("{}\n", text::truncate(&line, width).trim_end()))?;
    }
    if found.is_empty() {
        cx.output(&format!("No help page matches ‘{pattern}’\n"))?;
    }
    Ok(Value::NULL)
}

fn matching(cx: &mut Context, pattern: &Str, texts: Value, ignore_case: bool) -> Result<Vec<bool>> {
    let answers = cx.call_base("grepl", [pattern.clone().into(), texts, Value::from(ignore_case)])?;
    Ok(answers.cast::<Logical>(cx)?.iter().map(|&answer| answer == Logical::TRUE).collect())
}

/// The visible names that match the regular expression `what`, and have a value of this `mode`.
///
/// ```r
/// apropos("^colS")
/// #> [1] "colSums"
/// ```
#[builtin("apropos(what, where = FALSE, ignore.case = TRUE, dot_internals = FALSE, mode = 'any')")]
fn apropos(cx: &mut Context, what: Str, _: Unsupported, ignore_case: bool, _: Unsupported, mode: Str) -> Result<Value> {
    let names: Vec<Str> = cx.global.ancestors().flat_map(|env| env.names()).collect();
    let matches = matching(cx, &what, names.clone().into(), ignore_case)?;
    let mut found = Vec::new();
    for (name, _) in names.into_iter().zip(matches).filter(|(_, is_match)| *is_match) {
        let place = [Argument::named("envir", cx.global.clone()), Argument::named("mode", mode.clone())];
        let arguments = [Value::from(name.clone()).into()].into_iter().chain(place);
        if cx.call_base("exists", arguments)?.first::<Logical>()? == Logical::TRUE {
            found.push(name);
        }
    }
    cx.call_base("sort", [Value::from(found)])
}

/// Shows and runs the examples on a function's help page. They leave the workspace as it is.
#[builtin("example(topic)", invisible)]
fn example(cx: &mut Context, topic: Lazy) -> Result<Value> {
    let name = topic_name(cx, &topic)?;
    let page = documented(&name).map_or("", |builtin| builtin.help);
    let blocks = page.split(FENCE).skip(1).step_by(2).filter_map(|block| block.strip_prefix("r\n"));
    let (env, mut waiting) = (Env::new(&cx.base), String::new());
    let lines = Vec::from_iter(blocks.flat_map(str::lines).filter(|line| !line.starts_with("#>")));
    if lines.is_empty() {
        cx.warn(&format!("‘{name}’ has no examples"))?;
    }
    for line in lines {
        cx.output(&format!("{name}{} {line}\n", if waiting.is_empty() { '>' } else { '+' }))?;
        waiting.extend([line, "\n"]);
        if crate::syntax::Statements::new(&waiting).any(|statement| statement.is_err()) {
            continue;
        }
        for statement in statements(std::mem::take(&mut waiting), cx)? {
            let value = cx.eval(&statement, &env)?;
            if cx.visible {
                cx.call_base("print", [value])?;
            }
        }
    }
    Ok(Value::NULL)
}

builtins![help, search_help, apropos, example];
