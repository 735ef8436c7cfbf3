//! The open devices, and where their pages go.
//!
//! Invariant: no device is borrowed while R code runs.
#![allow(clippy::disallowed_methods, reason = "each path comes from the gate")]

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use vecr_plot::{Page, Pdf};

use super::INCH;
use super::layout::{Figures, Layout};
use super::par::Par;
use super::scale::Scale;
use super::view::View;
use crate::eval::{Access, Flow, Machine};
use crate::library::base::files::write_file;
use crate::library::graphics::prelude::*;
use crate::value::{Charge, make_room};

/// The format of a file of one page. Images have so many pixels to the point.
#[derive(Clone, Copy)]
pub enum Format {
    Png(f64),
    Jpeg(f64, u8),
    Svg,
}

pub enum Output {
    /// A file for each page.
    Files(FileName, Format),
    /// PDF with this title, in one file until it is finished or in one for each page.
    Document {
        name: FileName,
        title: Str,
        whole: Option<Box<Pdf>>,
    },
    /// The host shows the pages.
    Screen,
    Nowhere,
}

/// A path in which a format such as `%03d` stands for the number of the page.
pub struct FileName {
    directory: std::path::PathBuf,
    pattern: Str,
}

impl FileName {
    /// Fails now if the file could not be written later.
    pub fn new(cx: &mut Context, pattern: Str) -> Result<FileName> {
        let first = FileName::numbered(cx, &pattern, 1)?;
        let path = cx.gate.path(&first, Access::Write)?;
        if first.is_empty() || path.is_dir() || !path.parent().is_some_and(std::path::Path::is_dir) {
            bail!("cannot open file '{first}'");
        }
        Ok(FileName { directory: cx.gate.working_directory().unwrap_or_default(), pattern })
    }

    fn numbered(cx: &mut Context, pattern: &Str, page: usize) -> Result<Str> {
        let is_count =
            |format: &str| format.trim_start_matches(|c: char| "#0123456789+- .".contains(c)).starts_with(['d', 'i']);
        match Vec::from_iter(pattern.replace("%%", "").split('%').skip(1).map(is_count))[..] {
            [] if !pattern.is_na() => Ok(pattern.replace("%%", "%").into()),
            [true] => cx.call_base("sprintf", [pattern.clone().into(), Value::count(page)])?.first(),
            _ => bail!("invalid 'filename'"),
        }
    }

    fn write(&self, cx: &mut Context, page: usize, bytes: &[u8]) -> Result<()> {
        let name = FileName::numbered(cx, &self.pattern, page)?;
        let path = self.directory.join(cx.gate.expand(&name));
        write_file(cx, &path.to_string_lossy(), bytes)
    }
}

impl Output {
    pub fn pdf(name: FileName, title: Str, is_one_file: bool) -> Output {
        Output::Document { whole: is_one_file.then(|| Box::new(Pdf::new(&title))), name, title }
    }

    /// Takes the finished page with this number.
    fn put(&mut self, cx: &mut Context, page: &Page, number: usize) -> Result<()> {
        let failed = |error: vecr_plot::Error| Error::new(error.to_string());
        if let Output::Files(_, Format::Png(scale) | Format::Jpeg(scale, _)) = *self {
            make_room(page.size().iter().fold(10.0, |bytes, side| bytes * side * scale) as usize)?;
        }
        match self {
            Output::Files(name, Format::Png(scale)) => name.write(cx, number, &page.png(*scale).map_err(failed)?),
            Output::Files(name, Format::Jpeg(scale, quality)) => {
                name.write(cx, number, &page.jpeg(*scale, *quality).map_err(failed)?)
            }
            Output::Files(name, Format::Svg) => name.write(cx, number, page.svg().as_bytes()),
            Output::Document { whole: Some(pdf), .. } => {
                pdf.push(page);
                Ok(())
            }
            Output::Document { name, title, whole: None } => {
                let mut pdf = Pdf::new(title);
                pdf.push(page);
                name.write(cx, number, &pdf.finish())
            }
            Output::Screen => Ok(cx.tell_host(|host| host.plot(page))?),
            Output::Nowhere => Ok(()),
        }
    }
}

pub struct Device {
    pub name: &'static str,
    pub output: Output,
    pub par: Par,
    pub layout: Layout,
    pub view: View,
    pub page: Page,
    /// How many pages have been started.
    pub pages: usize,
    /// Whether there is a plot to add to.
    pub has_plot: bool,
    /// Whether the output lacks something of the page.
    pub is_changed: bool,
    /// Counts the page towards the host's limit on memory.
    pub charge: Charge,
}

pub type Shared = Rc<RefCell<Device>>;

impl Device {
    pub fn new(name: &'static str, output: Output, size: Point, par: Par) -> Device {
        let layout = Layout::new(size, par.ps.into());
        let (view, page) = (layout.view(&par, [Scale::UNIT; 2]), Page::new(size, par.bg));
        let charge = Charge::default();
        Device { name, output, par, layout, view, page, pages: 0, has_plot: false, is_changed: false, charge }
    }

    /// The host's screen if it has one, and otherwise a PDF file.
    pub fn standard(cx: &mut Context, size: Option<Point>) -> Result<Device> {
        if let Some(size) = cx.host.plot_size() {
            cx.has_screen = true;
            return Ok(Device::new("terminal", Output::Screen, size, Par { bg: Colour::WHITE, ..Par::DEFAULT }));
        }
        let is_first = cx.state::<Devices>().open.is_empty() && size.is_none();
        let mut names =
            (0..1000).map(|count| format!("Rplots{}.pdf", if count > 0 { count.to_string() } else { String::new() }));
        let name = names.find(|name| is_first || !cx.gate.path(name, Access::Write).is_ok_and(|path| path.exists()));
        let Some(name) = name else { bail!("no suitable unused file name for pdf()") };
        let output = Output::pdf(FileName::new(cx, name.into())?, "R Graphics Output".into(), true);
        Ok(Device::new("pdf", output, size.unwrap_or([7.0 * INCH; 2]), Par::DEFAULT))
    }

    /// Places the plot again after a change of layout.
    pub fn arrange(&mut self) {
        self.view = self.layout.view(&self.par, self.view.scales);
    }

    /// Divides the page anew. The next plot starts a page.
    pub fn divide(&mut self, figures: Figures) {
        (self.par.cex, self.par.mex, self.layout.current) = (figures.text_size(), 1.0, figures.areas.len() - 1);
        self.layout.figures = figures;
    }

    /// Whether the next plot starts a page.
    pub fn is_page_full(&self) -> bool {
        self.pages == 0 || (!self.par.new && self.layout.current + 1 == self.layout.figures.areas.len())
    }
}

/// Hands the page to the output, if it lacks any of it. Writing can warn, and so run R code: the output is lent.
pub fn flush(cx: &mut Context, shared: &Shared) -> Result<()> {
    let mut device = shared.borrow_mut();
    if !std::mem::take(&mut device.is_changed) {
        return Ok(());
    }
    let (blank, number) = (Page::new(device.page.size(), Colour::NONE), device.pages);
    let (page, mut output) =
        (std::mem::replace(&mut device.page, blank), std::mem::replace(&mut device.output, Output::Nowhere));
    drop(device);
    let result = output.put(cx, &page, number);
    shared.borrow_mut().output = output;
    result
}

/// The devices by number. Number 1 stands for none.
#[derive(Default)]
pub struct Devices {
    pub open: BTreeMap<i32, Shared>,
    pub current: i32,
}

impl Devices {
    /// The device after `number`, going round.
    pub fn after(&self, number: i32) -> i32 {
        self.open.keys().copied().find(|&other| other > number).or(self.open.keys().copied().next()).unwrap_or(1)
    }
}

pub fn open(cx: &mut Context, device: Device) -> Result<Shared> {
    cx.at_end(close_all);
    let (devices, device) = (cx.state::<Devices>(), Rc::new(RefCell::new(device)));
    let Some(number) = (2..64).find(|number| !devices.open.contains_key(number)) else {
        bail!("too many open devices")
    };
    devices.current = number;
    devices.open.insert(number, device.clone());
    Ok(device)
}

/// Opens the standard device if none is open.
pub fn current(cx: &mut Context) -> Result<Shared> {
    let devices = cx.state::<Devices>();
    match devices.open.get(&devices.current) {
        Some(device) => Ok(device.clone()),
        None => Device::standard(cx, None).and_then(|device| open(cx, device)),
    }
}

pub fn close(cx: &mut Context, number: i32) -> Result<()> {
    let devices = cx.state::<Devices>();
    let Some(device) = devices.open.remove(&number) else { return Ok(()) };
    if devices.current == number {
        devices.current = devices.after(number);
    }
    flush(cx, &device)?;
    let output = std::mem::replace(&mut device.borrow_mut().output, Output::Nowhere);
    match output {
        Output::Document { name, whole: Some(pdf), .. } => name.write(cx, 1, &pdf.finish()),
        _ => Ok(()),
    }
}

/// One that fails does not keep the others from being written.
pub fn close_all(cx: &mut Context) -> Result<()> {
    let numbers = Vec::from_iter(cx.state::<Devices>().open.keys().copied());
    Vec::from_iter(numbers.into_iter().map(|number| close(cx, number))).into_iter().collect()
}

/// Has the host show each screen that has changed.
#[inline]
pub fn show_plot(m: &mut Machine) -> Flow<()> {
    if m.has_screen { show_screens(m) } else { Ok(()) }
}

fn show_screens(m: &mut Machine) -> Flow<()> {
    for device in Vec::from_iter(m.state::<Devices>().open.values().cloned()) {
        let mut device = device.borrow_mut();
        if matches!(device.output, Output::Screen) && std::mem::take(&mut device.is_changed) {
            m.tell_host(|host| host.plot(&device.page))?;
        }
    }
    Ok(())
}
