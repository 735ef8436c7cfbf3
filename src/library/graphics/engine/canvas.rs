//! The current device as one call sees it: with the call's own parameters on top of those of `par`.

use std::cell::RefMut;

use vecr_plot::Page;

use super::device::{self, Output, Shared};
use super::options::SHARED;
use super::par::Par;
use super::scale::Scale;
use super::view::View;
use crate::library::graphics::colour::Palette;
use crate::library::graphics::prelude::*;
use crate::value::make_room;

#[derive(Clone)]
pub struct Canvas {
    pub device: Shared,
    pub par: Par,
    pub view: View,
    pub palette: Palette,
    pub options: Options,
}

/// As arguments these describe the data, one value for each point or line, and leave axes and titles alone.
const OF_THE_DATA: [&str; 6] = ["bg", "cex", "col", "lty", "lwd", "pch"];

impl Canvas {
    pub fn open(cx: &mut Context, options: Options) -> Result<Canvas> {
        let device = device::current(cx)?;
        let (mut par, view) = (device.borrow().par, device.borrow().view);
        let palette = Palette { background: par.bg, ..cx.state::<Palette>().clone() };
        for (name, value) in &options.0 {
            let is_read_later = OF_THE_DATA
                .iter()
                .chain(&SHARED)
                .chain(&["xaxp", "yaxp", "xgap.axis", "ygap.axis"])
                .any(|known| name == *known);
            if !(is_read_later || value.is_null() || par.set(name, value, &palette)?) {
                cx.warn(&format!("\"{name}\" is not a graphical parameter"))?;
            }
        }
        // Before a call, since a page cannot refuse to grow during one.
        make_room(0)?;
        Ok(Canvas { device, par, view, palette, options })
    }

    /// For adding to a plot.
    pub fn existing(cx: &mut Context, options: Options) -> Result<Canvas> {
        let canvas = Canvas::open(cx, options)?;
        let has_plot = canvas.device.borrow().has_plot;
        if has_plot { Ok(canvas) } else { bail!("plot.new has not been called yet") }
    }

    /// Starts a plot that shows `limits`, unless the call gives its own, or is to `add` to the last one.
    pub fn chart(cx: &mut Context, options: Options, add: bool, limits: [[f64; 2]; 2]) -> Result<Canvas> {
        if add {
            return Canvas::existing(cx, options);
        }
        let mut canvas = Canvas::open(cx, options)?;
        canvas.advance(cx)?;
        canvas.window(cx, limits)?;
        canvas.panel(cx, "panel.first")?;
        Ok(canvas)
    }

    /// Runs the code that the argument `name` holds.
    pub fn panel(&self, cx: &mut Context, name: &str) -> Result<()> {
        cx.force(self.options.get(name).cloned().unwrap_or_default())?;
        Ok(())
    }

    /// The same plot with other data.
    pub fn with(&self, options: Options) -> Canvas {
        Canvas { options, ..self.clone() }
    }

    /// Moves to the next figure, on a new page after the last.
    pub fn advance(&mut self, cx: &mut Context) -> Result<()> {
        let starts_page = self.device.borrow().is_page_full();
        if starts_page {
            device::flush(cx, &self.device)?;
        }
        let device = &mut *self.device.borrow_mut();
        if !device.par.new {
            device.layout.current = if starts_page { 0 } else { device.layout.current + 1 };
        }
        if starts_page {
            if let (Output::Screen, Some(size)) = (&device.output, cx.host.plot_size()) {
                device.layout.page.high = size;
            }
            device.page = Page::new(device.layout.sheet(), device.par.bg);
            device.pages += 1;
        }
        let unit = Scale::showing([0.0, 1.0], false, true, device.par.lab[0])?;
        device.view = device.layout.view(&device.par, [unit; 2]);
        let has_room = |area: Area| area.size().iter().all(|&side| side > 0.0);
        (device.par.new, device.is_changed, device.has_plot) = (false, true, has_room(device.view.plot));
        self.view = device.view;
        match device.has_plot {
            _ if !has_room(self.view.inner) => bail!("outer margins too large (figure region too small)"),
            false => bail!("figure margins too large"),
            true => Ok(()),
        }
    }

    /// Sets the scales.
    pub fn window(&mut self, cx: &mut Context, mut limits: [[f64; 2]; 2]) -> Result<()> {
        let logarithmic = self.options.logarithmic()?;
        for (axis, name) in ["xlim", "ylim"].into_iter().enumerate() {
            if let Some(given) = self.options.get(name) {
                limits[axis] =
                    numbers(cx, given)?.try_into().map_err(|_| Error::new(format!("invalid '{name}' value")))?;
            }
            if !limits[axis].iter().all(|limit| limit.is_finite()) {
                bail!("need finite '{name}' values");
            } else if logarithmic[axis] && limits[axis].iter().any(|&limit| limit < 0.0) {
                bail!("Logarithmic axis must have positive limits");
            }
        }
        let (aspect, size) = (self.options.numbers("asp", NA_REAL)?[0], self.view.plot.size());
        let density = [0, 1].map(|axis| (limits[axis][1] - limits[axis][0]).abs() * [1.0, aspect][axis] / size[axis]);
        if aspect > 0.0 && logarithmic == [false; 2] && density.iter().all(|density| density.is_finite()) {
            for (axis, [from, to]) in limits.iter_mut().enumerate() {
                let lacking = (density[0].max(density[1]) - density[axis]) * size[axis] / [1.0, aspect][axis];
                let half = (lacking / 2.0).copysign(*to - *from);
                (*from, *to) = (*from - half, *to + half);
            }
        }
        for (axis, style) in [self.par.xaxs, self.par.yaxs].into_iter().enumerate() {
            self.view.scales[axis] = Scale::showing(limits[axis], logarithmic[axis], style == 'r', self.par.lab[axis])?;
        }
        self.device.borrow_mut().view.scales = self.view.scales;
        Ok(())
    }

    fn clipped(&self, usual: Area) -> RefMut<'_, Page> {
        let clip = self.par.xpd.get().map_or(self.view.page, |expands| if expands { self.view.figure } else { usual });
        RefMut::map(self.device.borrow_mut(), |device| {
            device.is_changed = true;
            device.charge.resize(|| device.page.bytes());
            device.page.clip(clip);
            &mut device.page
        })
    }

    /// For drawing inside the plot.
    pub fn page(&self) -> RefMut<'_, Page> {
        self.clipped(self.view.clip)
    }

    /// For drawing in the margins too.
    pub fn margins(&self) -> RefMut<'_, Page> {
        self.clipped(self.view.figure)
    }

    /// Draws a line through points of the data.
    pub fn line(&self, points: impl IntoIterator<Item = Point>, pen: Pen) {
        self.page().line(points.into_iter().map(|point| self.view.place(point)).collect(), pen);
    }

    /// The width and height of a character of ordinary text.
    pub fn character(&self) -> Point {
        self.device.borrow().layout.character().map(|inches| inches * super::INCH * self.par.cex)
    }
}
