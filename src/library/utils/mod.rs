//! R's utils package.

mod capture;
mod combinations;
mod head;
mod help;
mod lists;
mod methods;
mod str;
mod urls;

topics! {
    capture,
    combinations,
    head,
    help,
    lists,
    methods,
    str,
    urls,
}
