//! The public interface: an interpreter, its values, and its errors.

mod assist;
mod builder;
mod check;
mod console;
mod diagnostic;
mod interpreter;
mod lexeme;
mod observe;
mod value;

pub use assist::Completions;
pub use builder::Builder;
pub use check::{Finding, check};
pub use console::{Console, StandardStreams};
pub use diagnostic::{Diagnostic, Error};
pub use interpreter::{Interpreter, is_complete};
pub use lexeme::{Category, Lexeme, lexemes};
pub use observe::{LineTime, Profiler, Progress, Task};
pub use value::Value;
