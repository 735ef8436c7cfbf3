//! The `vecr` command: runs a script, some code, or a prompt.

mod arguments;
mod check;
mod heap;
mod meter;
mod profile;
#[cfg(feature = "repl")]
mod repl;
mod script;
mod signals;
mod streams;

use std::io::{self, IsTerminal, Write};
use std::process::{self, ExitCode};
use std::time::Instant;

use clap::CommandFactory;
use miette::{IntoDiagnostic, MietteHandlerOpts};
use vecr::{Error, Interpreter};

use crate::arguments::Arguments;
use crate::script::Input;
use crate::streams::Streams;

fn main() -> ExitCode {
    // Wrapping would break the messages that people search for.
    let reports = || MietteHandlerOpts::new().wrap_lines(false).color(console::colors_enabled_stderr());
    miette::set_hook(Box::new(move |_| Box::new(reports().build()))).ok();
    match obey(&Arguments::of_process()) {
        Ok(status) => process::exit(status),
        Err(report) => {
            // If standard error is gone too, there is nobody left to tell.
            writeln!(io::stderr(), "{report:?}").ok();
            ExitCode::FAILURE
        }
    }
}

fn obey(arguments: &Arguments) -> miette::Result<i32> {
    if let Some(shell) = arguments.completions {
        let mut text = Vec::new();
        clap_complete::generate(shell, &mut Arguments::command(), "vecr", &mut text);
        print(&String::from_utf8_lossy(&text)).map(|()| 0)
    } else if arguments.devices {
        // Having none is an answer, not an error.
        let listed = vecr::devices().map(|devices| devices.iter().map(|device| format!("{device}\n")).collect());
        print(&listed.unwrap_or_else(|reason| format!("no devices: {reason}\n"))).map(|()| 0)
    } else if arguments.check {
        check::run(arguments)
    } else {
        run(arguments, Input::chosen_by(arguments)?)
    }
}

fn run(arguments: &Arguments, input: Input) -> miette::Result<i32> {
    let streams = Streams::new();
    let builder = Interpreter::builder().allow_all().engine(arguments.engine()).command_line(arguments.command_line());
    let mut r = match input {
        Input::Script(_) => builder.console(streams.clone()).build(),
        #[cfg(feature = "repl")]
        Input::Prompt => builder.console(repl::Conversation::new(streams.clone())).interactive(true).build(),
    };
    r.open_device().into_diagnostic()?;
    signals::forward_control_c(r.interrupt_flag(), matches!(input, Input::Script(_))).into_diagnostic()?;
    if io::stderr().is_terminal() && !arguments.no_progress {
        streams.show_progress(r.progress());
    }
    if arguments.rscript.verbose {
        streams.tell(&format!("running\n  '{}'\n\n", arguments.command_line().join(" ")));
    }

    heap::allow_huge_pages();
    let (profiler, started) = (arguments.profile.then(|| r.profile()).transpose().into_diagnostic()?, Instant::now());
    let outcome = attach(&mut r, &arguments.rscript.default_packages).and_then(|()| match &input {
        Input::Script(script) => r.run(&script.name, &script.code),
        #[cfg(feature = "repl")]
        Input::Prompt => repl::run(&mut r, &streams, arguments.rscript.quiet),
    });
    let has_lost_output = matches!(outcome, Err(Error::Output(_)));
    let (status, last_status) = (exit_status(outcome, &streams), exit_status(r.finish(), &streams));
    let flushed = streams.flush().or_else(|error| if has_lost_output { Ok(()) } else { Err(Error::Output(error)) });
    let statuses = [status, last_status, exit_status(flushed, &streams)];
    if let Some(profiler) = profiler {
        streams.tell(&profile::table(&profiler.finish(), started.elapsed()));
    }
    // The process is about to end, which frees the workspace faster.
    std::mem::forget(r);
    Ok(statuses.into_iter().find(|&status| status != 0).unwrap_or(0))
}

/// Fails for a package that vecr lacks.
fn attach(r: &mut Interpreter, packages: &[String]) -> Result<(), Error> {
    let mut packages = packages.iter().filter(|package| !matches!(package.as_str(), "NULL" | ""));
    packages.try_for_each(|package| r.run("--default-packages", &format!("library({package:?})")))
}

/// Shows the error, if it is one to show.
fn exit_status(outcome: Result<(), Error>, streams: &Streams) -> i32 {
    match outcome {
        Ok(()) => 0,
        Err(Error::Quit(status)) => status,
        Err(Error::Interrupted) => signals::INTERRUPTED,
        Err(Error::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => 0,
        Err(error) => {
            streams.report(error);
            1
        }
    }
}

/// Writes an answer of the command's own. A reader that has seen enough is no error.
fn print(text: &str) -> miette::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.into_diagnostic(),
    }
}
