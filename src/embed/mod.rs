//! The public interface: an interpreter, its values, and its errors.

mod builder;
mod console;
mod diagnostic;
mod interpreter;
mod value;

pub use builder::Builder;
pub use console::{Console, StandardStreams};
pub use diagnostic::{Diagnostic, Error};
pub use interpreter::{Interpreter, is_complete};
pub use value::Value;
