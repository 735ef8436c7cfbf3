//! The public interface: an interpreter, its values, and its errors.

#[cfg(feature = "arrow")]
mod arrow;
mod assist;
mod builder;
mod call;
mod check;
mod console;
mod convert;
mod diagnostic;
mod interpreter;
mod lexeme;
mod limits;
mod observe;
mod program;
mod register;
#[cfg(feature = "serde")]
mod serde;
mod table;
mod transcript;
mod value;

pub use assist::Completions;
pub use builder::Builder;
pub use call::{Argument, Arguments, named};
pub use check::{Finding, check};
pub use console::{Console, StandardStreams};
pub use diagnostic::{Diagnostic, Error};
pub use interpreter::{Interpreter, is_complete};
pub use lexeme::{Category, Lexeme, lexemes};
pub use limits::{Interrupter, Limit, Limits};
pub use observe::{LineTime, Profiler, Progress, Task};
pub use program::Program;
pub use register::{Function, Outcome};
pub use table::{DataFrame, Matrix};
pub use transcript::Transcript;
pub use value::Value;

#[cfg(feature = "serde")]
pub use self::serde::{from_value, to_value};
