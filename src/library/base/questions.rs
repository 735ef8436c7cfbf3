//! Asking the person at the prompt.

use std::io::ErrorKind;

use super::strings::Text;
use crate::eval::Jump;
use crate::format::text::{self, Justify};
use crate::library::prelude::*;

/// The answer without the blanks around it, or `None` at the end of the input.
fn ask(cx: &mut Context, prompt: &str) -> Result<Option<String>> {
    match cx.host.read_line(prompt) {
        Ok(answer) => Ok(answer.map(|answer| answer.trim_matches([' ', '\t', '\r', '\n']).into())),
        Err(error) if error.kind() == ErrorKind::Interrupted => Err(vecr_kernel::Error::Interrupted.into()),
        Err(error) => Err(cx.start_jump(Jump::OutputFailed(error)).into()),
    }
}

/// Shows `prompt` and gives the line that is typed, without the blanks around it. In a script the answer is `""`.
#[builtin("readline(prompt = '')")]
fn readline(cx: &mut Context, prompt: Text) -> Result<String> {
    let prompt = prompt.first().map_or("", Str::as_str);
    if cx.is_interactive {
        return Ok(ask(cx, prompt)?.unwrap_or_default());
    }
    cx.output(&format!("{prompt}\n")).map(|()| String::new())
}

/// A few choices stand in a column, and many across the lines.
fn numbered(choices: &[Str], width: usize) -> String {
    const MOST_IN_COLUMN: usize = 10;
    let digits = choices.len().to_string().len();
    let items: Vec<String> = choices.iter().zip(1..).map(|(choice, n)| format!("{n:digits$}: {choice}")).collect();
    if items.len() <= MOST_IN_COLUMN {
        return items.join("\n");
    }
    let column = items.iter().map(|item| text::width(item)).max().unwrap_or(0) + 2;
    let row = |items: &[String]| items.iter().map(|item| Justify::Left.padded(item, column)).collect::<String>();
    items.chunks((width / column).max(1)).map(row).collect::<Vec<_>>().join("\n")
}

/// Lists `choices` at the prompt, and gives the number of the one that is picked by number or name, or 0 for none.
#[builtin("menu(choices, graphics = FALSE, title = NULL)")]
fn menu(cx: &mut Context, choices: Text, _: Unsupported, title: Option<Str>) -> Result<i32> {
    if !cx.is_interactive {
        bail!("menu() cannot be used non-interactively");
    }
    let title = title.map_or(String::new(), |title| format!("{title} \n"));
    let listed = numbered(&choices, cx.print_options().width);
    cx.output(&format!("{title}\n{listed}\n\n"))?;
    while let Some(answer) = ask(cx, "Selection: ")? {
        let by_name = || choices.iter().position(|choice| **choice == *answer).map(|at| at + 1);
        match answer.parse().ok().filter(|&number| number <= choices.len()).or_else(by_name) {
            Some(number) => return Ok(number as i32),
            None => cx.output("Enter an item from the menu, or 0 to exit\n")?,
        }
    }
    Ok(0)
}

builtins![readline, menu];
