//! R's values: vectors, attributes, coercion, environments, functions and indexing.
//!
//! Nothing here runs R code.

mod attributes;
mod cell;
mod class;
mod coerce;
mod collation;
mod collector;
pub mod decimal;
mod element;
mod environment;
mod error;
pub mod frame;
mod function;
pub mod index;
mod interrupt;
mod language;
mod listing;
pub mod number;
mod pairlist;
mod pending;
mod realm;
mod repr;
mod string;
mod types;
mod vector;

pub use attributes::{Attributes, CLASS, DIM, DIMNAMES, LEVELS, NAMES};
pub use coerce::Convert;
pub use collation::{Collation, parse_locale};
pub use element::{Element, Logical};
pub use environment::{Env, Frames, Layout, Locals, SlotCache};
pub(crate) use error::bail;
pub use error::{Error, Fault, Quietly, Result, Warn};
pub use function::{Builtin, Closure, Definition, Parameter, Promise, Thunk};
pub use interrupt::{Polling, poll, poll_at, step_into};
pub use language::{Argument, Call, Location, Source};
pub use listing::Listing;
pub use num_complex::Complex64;
pub use pending::{Pending, Step};
pub use realm::{Library, Realm, is_plain_builtin};
pub use repr::{Kind, STACK_RED_ZONE, Value, Word, with_stack};
pub use string::Str;
pub use types::Type;
pub(crate) use types::with_type;
pub use vecr_kernel::{Charge, NA_INTEGER, NA_REAL, is_na_real};
pub(crate) use vector::with_elements;
pub use vector::{Data, Elements, Vector, allocate, check_room, filled, make_room, make_space};
