//! R's utils package.

mod capture;
mod colours;
mod combinations;
mod edit_distance;
mod head;
mod help;
mod lists;
mod methods;
mod progress;
mod reading;
mod roman;
mod size;
mod str;
mod urls;
mod writing;

topics! {
    capture,
    colours,
    combinations,
    edit_distance,
    head,
    help,
    lists,
    methods,
    progress,
    reading,
    roman,
    size,
    str,
    urls,
    writing,
}
