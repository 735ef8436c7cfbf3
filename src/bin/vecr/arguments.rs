//! The command line: vecr's own options, and those that a Makefile or a `#!` line passes to `Rscript`.

use std::ffi::{OsStr, OsString};
use std::num::NonZeroUsize;

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, ValueHint};
use encoding_rs::Encoding;
use vecr::{Backend, EngineOptions, Simd};

const ENGINE: &str = "Where vector work runs";

/// Runs numeric R scripts with GNU R's answers, many times faster. Without a script, gives a prompt.
#[derive(Parser)]
#[command(name = "vecr", version, args_override_self = true)]
#[command(override_usage = "vecr [OPTIONS] [FILE.R [ARGS]...]\n       \
                            vecr [OPTIONS] -e CODE [-e CODE]... [ARGS]...\n       \
                            vecr --check FILE.R...")]
pub struct Arguments {
    /// The script (- for standard input), then the arguments that commandArgs() gives it
    #[arg(value_name = "FILE.R", trailing_var_arg = true, allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    pub words: Vec<OsString>,

    /// Run CODE instead of a file; may be repeated
    #[arg(short = 'e', value_name = "CODE", allow_hyphen_values = true)]
    pub expressions: Vec<String>,

    /// Run nothing, but list the syntax errors and all that the scripts need and vecr lacks
    #[arg(long, conflicts_with = "profile")]
    pub check: bool,

    /// At the end, show the time by source line on standard error
    #[arg(long)]
    pub profile: bool,

    /// Show no progress of long loops and file reads on a terminal
    #[arg(long)]
    pub no_progress: bool,

    /// Print the completion script for a shell, and exit
    #[arg(long, value_name = "SHELL", exclusive = true)]
    pub completions: Option<clap_complete::Shell>,

    /// cpu, opencl, or auto, which takes a GPU once it would pay
    #[arg(long, value_name = "NAME", env = "VECR_BACKEND", default_value_t, help_heading = ENGINE)]
    backend: Backend,

    /// The OpenCL device, by its index or part of its name [default: the best]
    #[arg(long, value_name = "DEVICE", env = "VECR_DEVICE", help_heading = ENGINE)]
    device: Option<String>,

    /// List the OpenCL devices, and exit
    #[arg(long, conflicts_with_all = ["expressions", "words"], help_heading = ENGINE)]
    pub devices: bool,

    /// The shortest vector that the opencl back end sends to the device
    #[arg(long, value_name = "N", env = "VECR_OPENCL_MIN", hide_short_help = true, help_heading = ENGINE)]
    #[arg(default_value_t = EngineOptions::default().opencl_min)]
    opencl_min: usize,

    /// Use at most N threads [default: one for each core]
    #[arg(long, value_name = "N", env = "VECR_THREADS", help_heading = ENGINE)]
    threads: Option<NonZeroUsize>,

    /// Use no instructions beyond this level [default: the best that the processor has]
    #[arg(long, value_name = "LEVEL", env = "VECR_SIMD", hide_short_help = true, help_heading = ENGINE)]
    simd: Option<Simd>,

    /// Describe each vector plan, and where it ran, on standard error
    #[arg(long, help_heading = ENGINE)]
    explain: bool,

    #[command(flatten)]
    pub rscript: Rscript,

    /// The options that were given before the script, as they were written.
    #[arg(skip)]
    options: Vec<String>,
}

#[derive(Args)]
#[command(next_help_heading = "As in Rscript")]
pub struct Rscript {
    /// Read no profile and keep no workspace, as vecr never does; likewise --no-save, --no-init-file and their kin
    #[arg(long, aliases = ["no-save", "no-restore", "no-restore-data", "no-environ", "no-site-file", "no-init-file"])]
    vanilla: bool,

    /// Give the prompt no greeting
    #[arg(long, short, aliases = ["silent", "slave", "no-echo"])]
    pub quiet: bool,

    /// The encoding of the script, such as latin1 [default: UTF-8, or that of its byte-order mark]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,

    /// Fail unless vecr has each of these packages
    #[arg(long, value_name = "LIST", value_delimiter = ',', hide_short_help = true)]
    pub default_packages: Vec<String>,

    /// First show the command line on standard error
    #[arg(long, hide_short_help = true)]
    pub verbose: bool,

    /// These size GNU R's fixed tables and heaps. vecr's grow as they are needed, so any size is met.
    #[arg(long, aliases = ["min-nsize", "min-vsize", "max-connections"], hide = true)]
    max_ppsize: Option<String>,

    #[arg(long, alias = "restore", hide = true)]
    save: bool,
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or("no such encoding")
}

fn text(word: &OsString) -> String {
    word.to_string_lossy().into_owned()
}

impl Arguments {
    /// Ends the process if they are wrong, or only ask for help.
    pub fn of_process() -> Arguments {
        let mut given: Vec<OsString> = std::env::args_os().collect();
        // All the options on a `#!` line arrive as one word.
        if let Some(joined) = given.get(1).map(text).filter(|first| first.starts_with("--") && first.contains(" --")) {
            given.splice(1..2, joined.split_whitespace().map(OsString::from));
        }
        let mut arguments = Arguments::parse_from(&given);
        arguments.options = given[..given.len() - arguments.words.len()].iter().skip(1).map(text).collect();
        let refuse = |kind, message: String| Arguments::command().error(kind, message).exit();
        let is_stray = |word: &&OsStr| word.len() > 1 && word.as_encoded_bytes().starts_with(b"-");
        match arguments.script().filter(is_stray) {
            Some(stray) if arguments.options.last().is_none_or(|last| last != "--") => {
                refuse(ErrorKind::UnknownArgument, format!("unknown option '{}'", stray.display()))
            }
            _ if arguments.rscript.save => {
                refuse(ErrorKind::InvalidValue, "vecr does not support saving or restoring the workspace".into())
            }
            _ => arguments,
        }
    }

    pub fn script(&self) -> Option<&OsStr> {
        self.words.first().filter(|_| self.expressions.is_empty()).map(OsString::as_os_str)
    }

    pub fn engine(&self) -> EngineOptions {
        let Self { backend, opencl_min, threads, simd, explain, .. } = *self;
        let (device, cache_dir) =
            (self.device.clone(), dirs::cache_dir().map(|cache| cache.join("vecr").join("kernels")));
        EngineOptions { backend, device, opencl_min, cache_dir, threads, simd, explain, ..EngineOptions::default() }
    }

    /// The words as `Rscript` shows them. A script may look for `--file=` to find itself, or count on their places.
    pub fn command_line(&self) -> Vec<String> {
        let file = self.script().map(|script| format!("--file={}", script.display()));
        let own = &self.words[usize::from(file.is_some())..];
        let has_code = file.is_some() || !self.expressions.is_empty();
        let implied = ["--no-echo", "--no-restore"].into_iter().filter(|_| has_code).map(String::from);
        let marker = (!own.is_empty()).then(|| "--args".to_owned());
        let program = std::env::args_os().next().as_ref().map(text);
        let start = program.into_iter().chain(implied).chain(self.options.iter().cloned());
        start.chain(file).chain(marker).chain(own.iter().map(text)).collect()
    }
}
