//! R's base package.

mod branching;
mod conditions;
mod constants;
mod cumulative;
mod environments;
mod evaluation;
mod forms;
mod frames;
mod handlers;
mod math;
mod missing;
mod operators;
pub mod reduce;
mod rounding;
mod session;
mod subscripts;
mod summaries;
mod variables;

pub use constants::CONSTANTS;

topics! {
    branching,
    conditions,
    cumulative,
    environments,
    evaluation,
    forms,
    frames,
    handlers,
    math,
    missing,
    operators,
    rounding,
    session,
    subscripts,
    summaries,
    variables,
}
