//! The text to run, from the command line, a file or standard input.

use std::ffi::OsStr;
use std::io::{self, Read};

use miette::{Context, IntoDiagnostic};

use crate::arguments::Arguments;

pub enum Input {
    Script(Script),
    #[cfg(feature = "repl")]
    Prompt,
}

pub struct Script {
    /// What reports call it.
    pub name: String,
    pub code: String,
}

impl Input {
    pub fn chosen_by(arguments: &Arguments) -> miette::Result<Input> {
        #[cfg(feature = "repl")]
        if arguments.words.is_empty() && arguments.expressions.is_empty() && io::IsTerminal::is_terminal(&io::stdin()) {
            return Ok(Input::Prompt);
        }
        Script::chosen_by(arguments).map(Input::Script)
    }
}

impl Script {
    pub fn chosen_by(arguments: &Arguments) -> miette::Result<Script> {
        match arguments.script() {
            _ if !arguments.expressions.is_empty() => {
                Ok(Script { name: "-e".into(), code: arguments.expressions.join("\n") })
            }
            path => Script::read(path.unwrap_or("-".as_ref()), arguments),
        }
    }

    /// `-` is standard input.
    pub fn read(path: &OsStr, arguments: &Arguments) -> miette::Result<Script> {
        let (name, bytes) = if path == "-" {
            let mut bytes = Vec::new();
            ("<stdin>".into(), io::stdin().read_to_end(&mut bytes).map(|_| bytes))
        } else {
            (path.display().to_string(), std::fs::read(path))
        };
        let bytes = bytes.into_diagnostic().wrap_err_with(|| format!("cannot read {name}"))?;
        Ok(Script {
            name,
            code: arguments.rscript.encoding.unwrap_or(encoding_rs::UTF_8).decode(&bytes).0.into_owned(),
        })
    }
}
