//! The tree walker.
//!
//! `node` lowers code into a tree of trait objects and runs it. `call` applies functions, `condition`
//! signals and unwinds, and `vector` turns element-wise expressions into kernel plans.

mod access;
mod aftermath;
mod call;
mod condition;
mod context;
mod diversion;
mod ending;
mod gate;
mod inline;
mod limits;
mod lookup;
mod machine;
mod node;
mod options;
mod profile;
mod progress;
mod report;
mod timer;
mod vector;

pub use aftermath::Aftermath;
pub use call::Arguments;
pub use call::argument::{First, FromArgument, Function, Lazy, Passing, Unsupported};
pub use call::closure::{Activation, Role};
pub use call::dispatch::no_method;
pub use call::dots::{Dots, FromDots, LazyDots, NoDots, SpareDots, Subscripts};
pub use call::lenient::{AsInteger, Clause, IsTrue, Leading, Nonzero, Numeric, OffIfUnclear, OnIfUnclear};
pub use call::matching::Matching;
pub use call::native::{Matched, Native, Visibility};
pub use call::repeated::Repeated;
pub use condition::{Action, condition};
pub use context::Context;
pub use diversion::{Diversion, Sink};
pub use gate::{Access, Gate, Grants};
pub use inline::InlineData;
pub use limits::{Brake, Halt};
pub use lookup::suggestion;
pub use machine::{Eval, Flow, Host, Jump, Machine, Unwind};
pub use node::Statement;
pub use profile::{Observers, Profiler};
pub use progress::{Gauge, Progress, Task, Work};
pub use report::{Report, Severity};
pub use vector::{Keep, Operand, Operands, each_of_few, on_few, on_scalars, slice};
