//! The builtins that start a plot.

pub mod bars;
pub mod boxes;
pub mod conditioning;
pub mod contour;
pub mod curves;
pub mod dendrogram;
pub mod formula;
pub mod glyphs;
pub mod heatmap;
pub mod image;
pub mod models;
pub mod mosaic;
pub mod pairs;
pub mod perspective;
pub mod quantiles;
pub mod scatter;
pub mod seasons;
pub mod series;
pub mod shares;
pub mod spectra;
pub mod strips;
pub mod tables;
pub mod terms;
pub mod trees;
