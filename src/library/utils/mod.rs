//! R's utils package.

mod str;
mod capture;
mod combinations;
mod head;
mod lists;
mod methods;
mod urls;

topics! {
    capture,
    combinations,
    head,
    lists,
    methods,
    urls,
    str,
}
