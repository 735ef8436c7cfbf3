//! R's base package.

mod aftermath;
pub mod algebra;
mod all_equal;
mod array;
pub mod arrays;
pub mod attributes;
mod bessel;
mod bind;
mod bindings;
mod bits;
mod branching;
mod casts;
mod class;
pub mod combine;
mod conditions;
pub mod connections;
mod constants;
mod construct;
mod convert;
mod cumulative;
pub mod data_frame;
mod deparse;
mod dispatch;
pub mod environments;
pub mod evaluation;
pub mod factor;
mod factor_methods;
pub mod files;
pub mod format;
mod format_c;
mod forms;
pub mod frames;
mod functional;
pub mod functions;
pub mod generic;
mod grouped;
mod groups;
mod handlers;
mod hashing;
pub mod host;
mod identical;
mod intervals;
mod language;
mod locale;
mod mapping;
mod margins;
mod math;
mod math_complex;
mod missing;
mod neighbours;
mod omit;
mod operators;
mod ordering;
mod output;
mod p_values;
pub mod packages;
pub mod parse;
mod paste;
mod print;
mod questions;
mod quotes;
mod recursion;
pub mod reduce;
pub mod regex;
pub mod repeat;
pub mod rounding;
mod search_path;
pub mod sequence;
mod serial;
pub mod session;
pub mod sets;
mod shape;
mod simplify;
mod slots;
pub mod sort;
mod source;
pub mod special;
mod speed;
mod sprintf;
pub mod strings;
pub mod subscripts;
mod summaries;
mod summary;
mod table;
pub mod tidy;
pub mod time;
pub mod types;
pub mod unique;
pub mod variables;
mod version_numbers;
mod versions;
mod which;

pub use constants::CONSTANTS;

topics! {
    aftermath,
    algebra::cholesky,
    algebra::norms,
    algebra::product,
    algebra::qr,
    algebra::solve,
    algebra::spectral,
    all_equal,
    array,
    arrays::apply,
    arrays::diagonal,
    arrays::margins,
    arrays::outer,
    arrays::patterns,
    arrays::slices,
    arrays::sweep,
    attributes,
    bessel,
    bind,
    bindings,
    bits,
    branching,
    casts,
    class,
    combine,
    conditions,
    connections::binary,
    connections::lifetime,
    connections::position,
    connections::sink,
    connections::text,
    construct,
    convert,
    cumulative,
    data_frame::aggregate,
    data_frame::assign,
    data_frame::bind,
    data_frame::build,
    data_frame::by,
    data_frame::convert,
    data_frame::keys,
    data_frame::matrix,
    data_frame::merge,
    data_frame::operators,
    data_frame::print,
    data_frame::reshape,
    data_frame::select,
    data_frame::shape,
    data_frame::stack,
    data_frame::summary,
    data_frame::verbs,
    deparse,
    dispatch,
    environments,
    evaluation,
    factor,
    factor_methods,
    files::changes,
    files::facts,
    files::listing,
    files::places,
    format,
    format_c,
    forms,
    frames,
    functional,
    functions,
    groups,
    handlers,
    host,
    identical,
    intervals,
    language,
    locale,
    mapping,
    margins,
    math,
    missing,
    neighbours,
    omit,
    operators,
    output,
    p_values,
    packages,
    parse,
    paste,
    print,
    questions,
    quotes,
    recursion,
    regex::extract,
    regex::positions,
    regex::replace,
    regex::search,
    repeat,
    rounding,
    search_path,
    sequence,
    serial,
    session,
    sets,
    shape,
    simplify,
    sort,
    source,
    special,
    speed,
    sprintf,
    strings::case,
    strings::codes,
    strings::iconv,
    strings::measure,
    strings::names,
    strings::partial,
    strings::paths,
    strings::radix,
    strings::slice,
    strings::wrap,
    subscripts,
    summaries,
    summary,
    table,
    tidy,
    time::arithmetic,
    time::breaks,
    time::convert,
    time::describe,
    time::difference,
    time::periods,
    time::pretty,
    time::records,
    time::show,
    time::statistics,
    time::text,
    time::vectors,
    time::zone,
    types,
    unique,
    variables,
    version_numbers,
    versions,
    which,
}
