//! R's stats package.

mod spread;

topics! {
    spread,
}
