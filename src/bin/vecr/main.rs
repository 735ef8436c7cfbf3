//! The `vecr` command: runs a script, some code, or a prompt.

mod arguments;
mod repl;

use std::io::{self, IsTerminal, Read, Write};
use std::process::{self, ExitCode};

use clap::Parser;
use miette::{Context, IntoDiagnostic, MietteHandlerOpts};
use signal_hook::consts::SIGINT;
use vecr::{Error, Interpreter};

use crate::arguments::Arguments;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// What a shell reports for a process that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

fn main() -> ExitCode {
    // Wrapping would break the messages that people search for.
    miette::set_hook(Box::new(|_| Box::new(MietteHandlerOpts::new().wrap_lines(false).build()))).ok();
    match run(&Arguments::parse()) {
        Ok(status) => process::exit(status),
        Err(report) => {
            show(&report);
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &Arguments) -> miette::Result<i32> {
    if arguments.devices {
        return list_devices().map(|()| 0);
    }
    let script = read_script(arguments)?;
    let mut r = Interpreter::builder()
        .allow_all()
        .engine(arguments.engine())
        .command_line(arguments.command_line())
        .interactive(script.is_none())
        .build();
    r.open_device().into_diagnostic()?;
    if script.is_some() {
        // A second Ctrl-C, before the first has been noticed, ends the process at once.
        signal_hook::flag::register_conditional_shutdown(SIGINT, INTERRUPTED, r.interrupt_flag()).into_diagnostic()?;
    }
    signal_hook::flag::register(SIGINT, r.interrupt_flag()).into_diagnostic()?;
    let outcome = match script {
        Some((name, code)) => r.run(name, &code),
        None => repl::run(&mut r).into_diagnostic()?,
    };
    let finished = r.finish();
    // The process is about to end, which frees the workspace faster.
    std::mem::forget(r);
    let [status, last_status] = [outcome, finished].map(exit_status);
    Ok(if status == 0 { last_status } else { status })
}

/// Shows the error, if it is one to show.
fn exit_status(outcome: Result<(), Error>) -> i32 {
    match outcome {
        Ok(()) => 0,
        Err(Error::Quit(status)) => status,
        Err(Error::Interrupted) => INTERRUPTED,
        Err(Error::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => 0,
        Err(error) => {
            show(&error.into());
            1
        }
    }
}

/// Having none is an answer, not an error.
fn list_devices() -> miette::Result<()> {
    let mut out = io::stdout();
    match vecr::devices() {
        Ok(devices) => devices.iter().try_for_each(|device| writeln!(out, "{device}")),
        Err(reason) => writeln!(out, "no devices: {reason}"),
    }
    .into_diagnostic()
}

/// The name and text of the code to run, or `None` for a prompt.
fn read_script(arguments: &Arguments) -> miette::Result<Option<(&str, String)>> {
    let (name, bytes) = match arguments.script() {
        _ if !arguments.expressions.is_empty() => return Ok(Some(("-e", arguments.expressions.join("\n")))),
        None if io::stdin().is_terminal() => return Ok(None),
        None | Some("-") => {
            let mut bytes = Vec::new();
            ("<stdin>", io::stdin().read_to_end(&mut bytes).map(|_| bytes))
        }
        Some(path) => (path, std::fs::read(path)),
    };
    let bytes = bytes.into_diagnostic().wrap_err_with(|| format!("cannot read {name}"))?;
    Ok(Some((name, encoding_rs::UTF_8.decode(&bytes).0.into_owned())))
}

fn show(report: &miette::Report) {
    // If standard error is gone too, there is nobody left to tell.
    writeln!(io::stderr(), "{report:?}").ok();
}
