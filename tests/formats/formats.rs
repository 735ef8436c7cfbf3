//! The `arrow` and `serde` features. A package of their own keeps their dependencies out of `cargo test`.

mod arrow;
#[path = "../embedding/helpers.rs"]
mod helpers;
mod serde;
