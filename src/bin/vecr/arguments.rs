//! The command line.

use std::num::NonZeroUsize;

use clap::Parser;
use vecr::{Backend, EngineOptions, Simd};

/// Runs numeric R scripts with GNU R's answers, many times faster. Without a script, gives a prompt.
#[derive(Parser)]
#[command(version)]
pub struct Arguments {
    /// Run CODE instead of a file; may be repeated
    #[arg(short = 'e', value_name = "CODE", allow_hyphen_values = true)]
    pub expressions: Vec<String>,

    /// Where vector work runs: cpu, opencl, or auto, which takes a GPU once it would pay
    #[arg(long, value_name = "NAME", env = "VECR_BACKEND", default_value_t)]
    backend: Backend,

    /// The OpenCL device, by its index or part of its name [default: the best]
    #[arg(long, value_name = "DEVICE", env = "VECR_DEVICE")]
    device: Option<String>,

    /// List the OpenCL devices, and exit
    #[arg(long, conflicts_with_all = ["expressions", "words"])]
    pub devices: bool,

    /// The shortest vector that the opencl back end sends to the device
    #[arg(long, value_name = "N", env = "VECR_OPENCL_MIN", hide_short_help = true)]
    #[arg(default_value_t = EngineOptions::default().opencl_min)]
    opencl_min: usize,

    /// Use at most N threads [default: one for each core]
    #[arg(long, value_name = "N", env = "VECR_THREADS")]
    threads: Option<NonZeroUsize>,

    /// Use no instructions beyond this level [default: the best that the processor has]
    #[arg(long, value_name = "LEVEL", env = "VECR_SIMD", hide_short_help = true)]
    simd: Option<Simd>,

    /// Describe each vector plan, and where it ran, on standard error
    #[arg(long)]
    explain: bool,

    /// The script (- for standard input), then the arguments that commandArgs() gives it
    #[arg(value_name = "FILE.R [ARGS]", trailing_var_arg = true)]
    words: Vec<String>,
}

impl Arguments {
    pub fn script(&self) -> Option<&str> {
        self.words.first().filter(|_| self.expressions.is_empty()).map(String::as_str)
    }

    pub fn engine(&self) -> EngineOptions {
        let Self { backend, opencl_min, threads, simd, explain, .. } = *self;
        let (device, cache_dir) =
            (self.device.clone(), dirs::cache_dir().map(|cache| cache.join("vecr").join("kernels")));
        EngineOptions { backend, device, opencl_min, cache_dir, threads, simd, explain, ..EngineOptions::default() }
    }

    /// The words as `Rscript` shows them to a script, which may look for `--file=` to find itself.
    pub fn command_line(&self) -> Vec<String> {
        let file = self.script().map(|script| format!("--file={script}"));
        let own = &self.words[usize::from(file.is_some())..];
        let marker = (!own.is_empty()).then(|| "--args".to_owned());
        std::env::args().take(1).chain(file).chain(marker).chain(own.iter().cloned()).collect()
    }
}
