//! Where the current plot is on its page, and how data map onto it.

use super::scale::Scale;
use crate::library::graphics::prelude::*;

#[derive(Clone, Copy)]
pub struct View {
    pub page: Area,
    /// The page without its outer margins.
    pub inner: Area,
    /// The plot with its margins.
    pub figure: Area,
    pub plot: Area,
    /// Where the data show: the plot, unless `clip` says otherwise.
    pub clip: Area,
    /// The height of a line of the margins.
    pub line: f64,
    pub scales: [Scale; 2],
}

impl View {
    #[inline]
    pub fn along(&self, axis: usize, value: f64) -> f64 {
        self.plot.low[axis] + self.scales[axis].share(value) * (self.plot.high[axis] - self.plot.low[axis])
    }

    /// From data to the page.
    #[inline]
    pub fn place(&self, [x, y]: Point) -> Point {
        [self.along(0, x), self.along(1, y)]
    }

    /// From the page to data.
    pub fn value(&self, axis: usize, position: f64) -> f64 {
        self.scales[axis].value((position - self.plot.low[axis]) / self.plot.size()[axis])
    }

    /// A length on the page in the units of `par("usr")`.
    pub fn user_length(&self, axis: usize, length: f64) -> f64 {
        length * (self.scales[axis].edges[1] - self.scales[axis].edges[0]) / self.plot.size()[axis]
    }
}

/// The part of `area` between the shares of it that `shares` gives.
pub fn part(area: Area, shares: Area) -> Area {
    let place = |share: Point| [0, 1].map(|axis| area.low[axis] + share[axis] * area.size()[axis]);
    Area { low: place(shares.low), high: place(shares.high) }
}

/// In R's order.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Bottom,
    Left,
    Top,
    Right,
}

impl Side {
    pub fn numbered(number: i32) -> Result<Side> {
        let side = [Side::Bottom, Side::Left, Side::Top, Side::Right].get(number.wrapping_sub(1) as usize).copied();
        side.ok_or_else(|| Error::new(format!("invalid axis number {number}")))
    }

    /// The side on which `axis` is usually drawn.
    pub fn of_axis(axis: usize) -> Side {
        [Side::Bottom, Side::Left][axis]
    }

    /// The axis that runs along it.
    pub fn axis(self) -> usize {
        self as usize % 2
    }

    pub fn is_high(self) -> bool {
        matches!(self, Side::Top | Side::Right)
    }

    /// The point at `along` that is `distance` outside this side of `area`.
    pub fn point(self, area: Area, along: f64, distance: f64) -> Point {
        let across = 1 - self.axis();
        oriented(
            [along, if self.is_high() { area.high[across] + distance } else { area.low[across] - distance }],
            across == 0,
        )
    }
}

/// `pair`, or turned about for a chart that lies on its side.
pub fn oriented<T>([first, second]: [T; 2], is_turned: bool) -> [T; 2] {
    if is_turned { [second, first] } else { [first, second] }
}
