//! The builtins, by package and topic, and the table through which the evaluator finds them.
//!
//! To add one, write a `#[builtin]` function and name it in its file's `builtins!`. A new file also goes into
//! its package's `topics!`. An example in the doc comment, fenced as `r` with `#>` output, runs as a test.

/// Lists the files of a package.
macro_rules! topics {
    ($($($topic:ident)::+),* $(,)?) => {
        pub(super) static TOPICS: &[&[&[crate::value::Builtin]]] = &[$($($topic)::+::BUILTINS),*];
    };
}

mod base;
#[cfg(test)]
mod catalogue;
mod choice;
mod datasets;
#[cfg(test)]
mod examples;
#[cfg(feature = "plots")]
mod graphics;
mod recycle;
mod stats;
mod table;
mod utils;

pub use base::data_frame::{data_frame, height};
pub use base::environments::environment_of;
pub use base::host::HostFunctions;
pub use base::packages::has_package;
#[cfg(feature = "plots")]
pub use graphics::show_plot;
pub use table::{package_in_gnu_r, table};

/// What nearly every builtin needs.
mod prelude {
    pub use vecr_macros::{builtin, builtins};

    pub use crate::eval::{
        AsInteger, Clause, Context, Dots, First, Function, IsTrue, Lazy, LazyDots, Leading, NoDots, Nonzero,
        OffIfUnclear, OnIfUnclear, Operand, Operands, SpareDots, Unsupported,
    };
    pub use crate::value::{
        Argument, Complex64, Element, Elements, Env, Error, Kind, Logical, NA_INTEGER, NA_REAL, Quietly, Result, Str,
        Type, Value, Warn, allocate,
    };
    pub(crate) use crate::value::{bail, with_elements, with_type};
}
