//! A fast interpreter for numeric R scripts.
