//! vecr runs numeric R scripts with GNU R's answers, many times faster.
//!
//! Start from [`Interpreter`].
#![warn(missing_docs)]

mod embed;
mod eval;
mod format;
mod library;
mod syntax;
mod value;

pub use embed::{Builder, Console, Diagnostic, Error, Interpreter, StandardStreams, Value, is_complete};
pub use embed::{Category, Completions, Finding, Lexeme, LineTime, Profiler, Progress, Task, check, lexemes};
pub use num_complex::Complex64;
pub use vecr_kernel::{
    Backend, DeviceError, DeviceInfo, Error as EngineError, Options as EngineOptions, Simd, devices,
};
