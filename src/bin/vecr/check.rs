//! `--check`: whether scripts will run, told without running them.

use std::path::Path;

use console::style;
use vecr::Finding;

use crate::arguments::Arguments;
use crate::script::Script;

/// The status is 1 if any finding is certain.
pub fn run(arguments: &Arguments) -> miette::Result<i32> {
    let scripts = match arguments.script() {
        Some(_) => arguments.words.iter().map(|path| Script::read(path, arguments)).collect::<miette::Result<_>>()?,
        None => vec![Script::chosen_by(arguments)?],
    };
    let mut fails = false;
    for Script { name, code } in &scripts {
        let findings = vecr::check(name, code, |path| {
            // The script may be meant to run in its own directory.
            let places = [path.into(), Path::new(name).with_file_name(path)];
            let file = places.iter().find(|place| place.is_file())?;
            Script::read(file.as_os_str(), arguments).ok().map(|sourced| sourced.code)
        });
        fails |= findings.iter().any(|finding| finding.is_certain);
        crate::print(&match &findings[..] {
            [] => format!("{name}: {}\n", style("ok").green()),
            findings => findings.iter().map(line).collect(),
        })?;
    }
    Ok(fails.into())
}

fn line(Finding { source, line, column, message, is_certain, .. }: &Finding) -> String {
    let severity = if *is_certain { style("error").red() } else { style("warning").yellow() };
    format!("{source}:{line}:{column}: {}: {message}\n", severity.bold())
}
