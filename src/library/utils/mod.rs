//! R's utils package.

mod capture;

topics! {
    capture,
mod combinations;
mod head;
mod lists;

topics! {
    combinations,
    head,
    lists,
}
