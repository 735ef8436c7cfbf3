//! Pictures: a [`Page`] of lines, marks and text goes in, and PNG, JPEG, SVG, PDF or characters come out.
//!
//! The crate knows nothing of R and touches no file. Lengths are in points, from the page's bottom left corner.
//!
//! ```
//! use vecr_plot::{Colour, Page, Pen};
//!
//! let mut page = Page::new([72.0, 72.0], Colour::WHITE);
//! page.line(vec![[0.0, 0.0], [72.0, 36.0]], Pen::new(Colour::BLACK, 1.0));
//! assert!(page.svg().contains("M0 72L72 36"));
//! ```

#![warn(missing_docs)]

mod dense;
mod font;
mod geometry;
mod mark;
mod mosaic;
mod page;
mod paint;
mod pdf;
mod raster;
mod stamps;
mod svg;
mod vector;

pub use font::{Family, Font, Run, Text};
pub use geometry::{Area, Point, hatch};
pub use mark::{Figure, Mark, Symbol};
pub use mosaic::{CELL, Cell};
pub use page::{Grid, Page};
pub use paint::{Cap, Colour, Fill, Join, Pen};
pub use pdf::Pdf;
pub use raster::{Error, pixels};
