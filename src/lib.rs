//! A fast interpreter for numeric R scripts.

mod syntax;
mod value;
