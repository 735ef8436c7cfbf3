//! R's utils package.

mod approximate;
mod captures;
pub mod colours;
mod combinations;
mod edit_distance;
mod fuzzy;
mod head;
mod help;
mod itemize;
mod levenshtein;
mod lists;
mod methods;
mod outline;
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
    fuzzy,
    head,
    help,
    itemize,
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
