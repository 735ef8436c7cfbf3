//! The builtins that start a plot.

pub mod bars;
pub mod boxes;
pub mod contour;
pub mod curves;
pub mod dendrogram;
pub mod formula;
pub mod heatmap;
pub mod image;
pub mod models;
pub mod pairs;
pub mod perspective;
pub mod quantiles;
pub mod scatter;
pub mod series;
pub mod strips;
pub mod tables;
pub mod trees;
