//! R's utils package.

mod capture;

topics! {
    capture,
}
