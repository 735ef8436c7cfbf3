//! R's utils package.

mod capture;
mod combinations;
mod head;
mod lists;
mod methods;
mod str;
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
