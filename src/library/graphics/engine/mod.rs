//! What all graphics builtins share: devices, parameters, coordinates and labels. Lengths are in points.

pub mod calendar;
pub mod canvas;
pub mod coordinates;
pub mod device;
pub mod label;
pub mod layout;
pub mod options;
pub mod par;
mod plotmath;
pub mod scale;
pub mod style;
pub mod view;

pub const INCH: f64 = 72.0;
