//! R's base package.

mod branching;
mod conditions;
mod constants;
mod cumulative;
mod deparse;
mod environments;
mod evaluation;
mod format;
mod format_c;
mod forms;
mod frames;
mod handlers;
mod math;
mod missing;
mod operators;
pub mod output;
mod paste;
mod print;
mod quotes;
pub mod reduce;
mod rounding;
mod session;
mod sprintf;
pub mod special;
mod subscripts;
mod summaries;
mod variables;

pub use constants::CONSTANTS;

topics! {
    branching,
    conditions,
    cumulative,
    deparse,
    environments,
    evaluation,
    format,
    format_c,
    forms,
    frames,
    handlers,
    math,
    missing,
    operators,
    output,
    paste,
    print,
    quotes,
    rounding,
    session,
    sprintf,
    special,
    subscripts,
    summaries,
    variables,
}
