//! R's base package.

mod all_equal;
mod array;
pub mod attributes;
mod bind;
mod bits;
mod branching;
pub mod choice;
mod class;
pub mod combine;
mod conditions;
mod constants;
mod construct;
mod convert;
mod cumulative;
mod deparse;
mod environments;
mod evaluation;
pub mod factor;
mod factor_methods;
mod format;
mod format_c;
mod forms;
mod frames;
pub mod generic;
mod groups;
mod handlers;
mod hashing;
mod identical;
mod intervals;
mod math;
mod missing;
mod neighbours;
mod omit;
mod operators;
mod ordering;
pub mod output;
mod paste;
mod print;
mod quotes;
pub mod reduce;
mod repeat;
mod rounding;
pub mod sequence;
mod session;
pub mod sets;
mod shape;
pub mod sort;
pub mod special;
mod sprintf;
mod subscripts;
mod summaries;
mod table;
pub mod types;
mod unique;
mod variables;
mod which;

pub use constants::CONSTANTS;

topics! {
    all_equal,
    array,
    attributes,
    bind,
    bits,
    branching,
    class,
    combine,
    conditions,
    construct,
    convert,
    cumulative,
    deparse,
    environments,
    evaluation,
    format,
    format_c,
    factor,
    factor_methods,
    forms,
    frames,
    groups,
    handlers,
    identical,
    intervals,
    math,
    missing,
    neighbours,
    omit,
    operators,
    output,
    paste,
    print,
    quotes,
    repeat,
    rounding,
    sequence,
    session,
    sprintf,
    special,
    sets,
    shape,
    sort,
    subscripts,
    summaries,
    table,
    types,
    unique,
    variables,
    which,
}
