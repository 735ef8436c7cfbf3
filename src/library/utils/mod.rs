//! R's utils package.

mod capture;
mod combinations;
mod head;
mod lists;
mod methods;
mod urls;
mod str;

topics! {
    capture,
    combinations,
    head,
    lists,
    methods,
    urls,
    str,
}
