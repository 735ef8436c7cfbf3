//! How a page is divided into figures, and a figure into its plot and margins.

use std::rc::Rc;

use super::INCH;
use super::par::Par;
use super::scale::Scale;
use super::view::{View, part};
use crate::library::graphics::prelude::*;

pub const WHOLE: Area = Area { low: [0.0; 2], high: [1.0; 2] };

#[derive(Clone)]
pub struct Layout {
    /// What is drawn on: the whole sheet, or its middle.
    pub page: Area,
    /// The height of a line of text at the device's own size.
    pub line: f64,
    /// In lines, by side.
    pub outer_margins: [f64; 4],
    pub margins: [f64; 4],
    pub figures: Figures,
    /// The figure that holds the plot.
    pub current: usize,
    pub plot: PlotRegion,
}

#[derive(Clone)]
pub struct Figures {
    /// Rows and columns.
    pub shape: [usize; 2],
    /// As shares of the inner region, in the order of use. There is at least one.
    pub areas: Rc<[Area]>,
    /// The proportions that they must keep together.
    pub proportions: Option<Point>,
}

#[derive(Clone, Copy)]
pub enum PlotRegion {
    /// What the margins leave.
    Rest,
    Share(Area),
    Size(Point),
}

/// No page can show more.
const MOST_FIGURES: usize = 10_007;

impl Figures {
    pub fn one(area: Area) -> Figures {
        Figures { shape: [1, 1], areas: Rc::new([area]), proportions: None }
    }

    pub fn even([rows, columns]: [usize; 2], by_column: bool) -> Result<Figures> {
        if rows.saturating_mul(columns) > MOST_FIGURES {
            bail!("too many cells in layout, limit {MOST_FIGURES}");
        }
        let number = |cell: usize| 1 + if by_column { cell } else { cell % rows * columns + cell / rows } as i32;
        Figures::numbered(&Vec::from_iter((0..rows * columns).map(number)), &vec![1.0; columns], &vec![1.0; rows])
    }

    /// Each figure covers the cells of a matrix that have its number.
    pub fn numbered(cells: &[i32], widths: &[f64], heights: &[f64]) -> Result<Figures> {
        let edges = |sizes: &[f64]| {
            let total: f64 = sizes.iter().sum();
            Vec::from_iter(running_sums(sizes.iter().copied()).into_iter().map(|sum| sum / total))
        };
        let (across, down, count) = (edges(widths), edges(heights), cells.iter().copied().max().unwrap_or(0).max(1));
        let mut areas = vec![None::<Area>; (count as usize).min(cells.len() + 1)];
        for (cell, &number) in cells.iter().enumerate() {
            let (row, column) = (cell % heights.len(), cell / heights.len());
            let (low, high) = ([across[column], 1.0 - down[row + 1]], [across[column + 1], 1.0 - down[row]]);
            if let Some(area) = areas.get_mut(number.wrapping_sub(1) as usize) {
                let old = area.unwrap_or(Area { low, high });
                *area = Some(Area {
                    low: [0, 1].map(|at| old.low[at].min(low[at])),
                    high: [0, 1].map(|at| old.high[at].max(high[at])),
                });
            }
        }
        let Some(areas) = areas.into_iter().collect() else {
            bail!("layout matrix must contain at least one reference\nto each of the values {{1 ... {count}}}");
        };
        Ok(Figures { shape: [heights.len(), widths.len()], areas, proportions: None })
    }

    /// The size of text that suits so many figures.
    pub fn text_size(&self) -> f64 {
        match self.shape {
            [rows, columns] if rows.max(columns) > 2 => 0.66,
            [2, 2] => 0.83,
            _ => 1.0,
        }
    }
}

fn inset(area: Area, [bottom, left, top, right]: [f64; 4]) -> Area {
    Area { low: [area.low[0] + left, area.low[1] + bottom], high: [area.high[0] - right, area.high[1] - top] }
}

fn centred(area: Area, size: Point) -> Area {
    let [across, up] = [0, 1].map(|axis| (area.size()[axis] - size[axis]) / 2.0);
    inset(area, [up, across, up, across])
}

/// The largest area with these proportions in the middle of `area`.
fn fitted(area: Area, proportions: Point) -> Area {
    let scale = (area.size()[0] / proportions[0]).min(area.size()[1] / proportions[1]);
    centred(area, proportions.map(|side| side * scale))
}

impl Layout {
    pub fn new(size: Point, text_size: f64) -> Layout {
        Layout {
            page: Area { low: [0.0; 2], high: size },
            line: 1.2 * text_size,
            outer_margins: [0.0; 4],
            margins: [5.1, 4.1, 4.1, 2.1],
            figures: Figures::one(WHOLE),
            current: 0,
            plot: PlotRegion::Rest,
        }
    }

    /// The width and height of the sheet.
    pub fn sheet(&self) -> Point {
        [0, 1].map(|axis| self.page.low[axis] + self.page.high[axis])
    }

    /// Puts the page in the middle of a sheet. A side that leaves no quarter of an inch around it is cut to do so.
    pub fn print_on(&mut self, sheet: Point) {
        let size = [0, 1].map(|axis| self.page.size()[axis].min(sheet[axis] - INCH / 2.0));
        self.page = centred(Area { low: [0.0; 2], high: sheet }, size);
    }

    /// The width and height of a character, in inches.
    pub fn character(&self) -> Point {
        [0.75 * self.line / INCH, self.line / INCH]
    }

    pub fn view(&self, par: &Par, scales: [Scale; 2]) -> View {
        let line = self.line * par.cex * par.mex;
        let inner = inset(self.page, self.outer_margins.map(|lines| lines * line));
        let figures = self.figures.proportions.map_or(inner, |proportions| fitted(inner, proportions));
        let figure = part(figures, self.figures.areas[self.current]);
        let rest = inset(figure, self.margins.map(|lines| lines * line));
        let plot = match self.plot {
            PlotRegion::Rest if par.pty == 's' => fitted(rest, [1.0; 2]),
            PlotRegion::Rest => rest,
            PlotRegion::Share(shares) => part(figure, shares),
            PlotRegion::Size(size) => centred(figure, size),
        };
        View { page: self.page, inner, figure, plot, clip: plot, line, scales }
    }
}
