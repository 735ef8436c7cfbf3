//! The C interface, over vecr's public API. `include/vecr.h` is generated from it, and opens with the rules that all
//! the functions share.
//!
//! Invariant: each function does its work inside `guard`, so no panic reaches C.
#![allow(unsafe_code, clippy::missing_safety_doc)]
#![warn(missing_docs)]

#[cfg(panic = "abort")]
compile_error!("with `panic = \"abort\"`, a bug in vecr would end the host's process");

mod console;
mod handle;
mod interpreter;
mod pointer;
mod read;
mod status;
mod value;

pub use console::*;
pub use handle::*;
pub use interpreter::*;
pub use read::*;
pub use status::*;
pub use value::*;
