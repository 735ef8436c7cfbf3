//! R's utils package.

mod capture;
mod combinations;
mod head;
mod lists;

topics! {
    capture,
    combinations,
    head,
    lists,
}
