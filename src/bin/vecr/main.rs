//! The `vecr` command.

fn main() {}
