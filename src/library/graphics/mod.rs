//! R's base graphics. The `engine` keeps devices and parameters, `drawing` adds to a plot, and `charts` start one.

mod charts;
mod colour;
mod devices;
mod drawing;
mod engine;
mod parameters;
mod stem;

pub use engine::device::show_plot;

/// What nearly every graphics builtin needs.
mod prelude {
    pub use vecr_plot::{Area, Colour, Pen, Point};

    pub use super::engine::canvas::Canvas;
    pub use super::engine::coordinates::{Coordinates, extent, label_of, numbers, running_sums};
    pub use super::engine::label::{Label, Lettering, Role};
    pub use super::engine::options::{Cycle, Options};
    pub use super::engine::view::Side;
    pub use crate::library::prelude::*;
    pub use crate::library::stats::results::field;
    pub use crate::library::stats::sample::grid;
}

topics![
    charts::bars,
    charts::boxes,
    charts::contour,
    charts::curves,
    charts::dendrogram,
    charts::formula,
    charts::heatmap,
    charts::image,
    charts::models,
    charts::mosaic,
    charts::shares,
    charts::glyphs,
    charts::conditioning,
    charts::seasons,
    charts::terms,
    charts::pairs,
    charts::perspective,
    charts::quantiles,
    charts::scatter,
    charts::series,
    charts::spectra,
    charts::strips,
    charts::tables,
    charts::trees,
    colour::convert,
    colour::palettes,
    colour::perceptual,
    colour::ramps,
    devices,
    drawing::axes,
    drawing::legend,
    drawing::lines,
    drawing::raster,
    drawing::shapes,
    drawing::text,
    drawing::units,
    parameters,
    stem,
];
