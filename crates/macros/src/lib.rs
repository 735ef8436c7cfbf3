//! The `#[builtin]` attribute.
