//! The library as a host program sees it.

mod calls;
mod gate;
mod helpers;
mod limits;
mod memory;
mod parsers;
mod seed;
mod values;
