//! A fast interpreter for numeric R scripts.

mod format;
mod syntax;
mod value;
