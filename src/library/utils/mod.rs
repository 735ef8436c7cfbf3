//! R's utils package.

mod captures;
pub mod colours;
mod combinations;
mod edit_distance;
mod head;
mod help;
mod lists;
mod methods;
mod progress;
mod roman;
mod size;
mod str;
mod tables;
mod urls;

topics! {
    captures,
    colours,
    combinations,
    edit_distance,
    head,
    help,
    lists,
    methods,
    progress,
    roman,
    size,
    str,
    tables::convert,
    tables::fixed,
    tables::read,
    tables::scan,
    tables::write,
    urls,
}
