//! The builtins that add to the current plot, and the parts of which charts are made.

pub mod axes;
pub mod legend;
pub mod lines;
pub mod raster;
pub mod shapes;
pub mod text;
pub mod units;
