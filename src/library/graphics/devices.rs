//! Opening, choosing and closing devices.

use super::colour::Palette;
use super::engine::INCH;
use super::engine::device::{self, Device, Devices, FileName, Format, Output};
use super::engine::par::{Par, family};
use super::prelude::*;
use crate::library::choice::{choice, choose};

/// Opens a device. `settings` may give `pointsize`, `bg`, `fg` and `family`.
fn open(cx: &mut Context, name: &'static str, output: Output, size: Point, settings: &Options) -> Result<Value> {
    // PDF allows no larger page.
    if !size.iter().all(|side| (0.1..=200.0 * INCH).contains(side)) && !matches!(name, "png" | "jpeg") {
        return Err(Error::new("invalid 'width' or 'height'").hint(format!("{name}() takes inches, up to 200")));
    }
    let mut paper = None;
    let (mut par, palette) = (Par::DEFAULT, cx.state::<Palette>().clone());
    for (name, value) in &settings.0 {
        match name.as_str() {
            "pointsize" => _ = par.set("ps", value, &palette)?,
            "bg" | "fg" => _ = par.set(name, value, &palette)?,
            "family" => par.family = family(&value.first::<Str>()?),
            // These choose among GNU R's libraries and encodings, and do not change the picture.
            "type" | "useDingbats" | "useKerning" | "compress" | "encoding" | "version" => {}
            "paper" => paper = paper_size(&value.first::<Str>()?)?,
            "colormodel" if is_one_of(value, &["srgb", "rgb"]) => {}
            "antialias" if is_one_of(value, &["default", "gray", "subpixel", "cleartype"]) => {}
            "pagecentre" if settings.flag(name, true)? => {}
            _ => return Err(Error::unsupported(format_args!("the '{name}' argument of a device"))),
        }
    }
    par.col = par.fg;
    let mut device = Device::new(name, output, size, par);
    if let Some(sheet) = paper {
        device.layout.print_on(sheet);
        device.arrange();
    }
    device::open(cx, device).map(|_| Value::NULL)
}

/// `None` for a sheet of the page's own size.
fn paper_size(name: &str) -> Result<Option<Point>> {
    let inches = match name.to_lowercase().as_str() {
        "special" => return Ok(None),
        "a4" | "default" => [21.0 / 2.54, 29.7 / 2.54],
        "a4r" => [29.7 / 2.54, 21.0 / 2.54],
        "letter" | "us" => [8.5, 11.0],
        "usr" => [11.0, 8.5],
        "legal" => [8.5, 14.0],
        "executive" => [7.25, 10.5],
        _ => bail!("invalid paper type '{name}' (pdf)"),
    };
    Ok(Some(inches.map(|side| side * INCH)))
}

fn is_one_of(value: &Value, choices: &[&str]) -> bool {
    value.as_string().is_some_and(|text| choices.contains(&text.as_str()))
}

/// The size of an image's page, and its pixels to the point.
fn image_size(size: Point, units: &Value, resolution: f64) -> Result<(Point, f64)> {
    let points =
        choose(units, &[("px", None), ("in", Some(INCH)), ("cm", Some(INCH / 2.54)), ("mm", Some(INCH / 25.4))])?;
    if points.is_some() && resolution.is_nan() {
        bail!("'res' must be specified unless 'units = \"px\"'");
    }
    let scale = if resolution > 0.0 { resolution / INCH } else { 1.0 };
    let size = size.map(|side| (side * points.map_or(1.0, |points| points * scale) + 1e-6).floor() / scale);
    vecr_plot::pixels(size, scale).map_err(|error| Error::new(format!("invalid 'width' or 'height': {error}")))?;
    Ok((size, scale))
}

/// Draws into PNG files. A format such as `%d` in the name stands for the page. `dev.off()` writes the last.
#[builtin(
    "png(filename = 'Rplot%03d.png', width = 480, height = 480, units = 'px', pointsize = 12, bg = 'white', res = NA, \
     ...)",
    invisible
)]
fn png(
    cx: &mut Context,
    file: Str,
    width: f64,
    height: f64,
    units: Value,
    pointsize: Value,
    bg: Value,
    res: f64,
    more: Options,
) -> Result<Value> {
    let (size, scale) = image_size([width, height], &units, res)?;
    let output = Output::Files(FileName::new(cx, file)?, Format::Png(scale));
    open(cx, "png", output, size, &more.with("pointsize", pointsize).with("bg", bg))
}

/// Draws into JPEG files, as `png` does.
#[builtin(
    "jpeg(filename = 'Rplot%03d.jpeg', width = 480, height = 480, units = 'px', quality = 75, res = NA, ...)",
    invisible
)]
fn jpeg(
    cx: &mut Context,
    file: Str,
    width: f64,
    height: f64,
    units: Value,
    quality: f64,
    res: f64,
    more: Options,
) -> Result<Value> {
    let (size, scale) = image_size([width, height], &units, res)?;
    let output = Output::Files(FileName::new(cx, file)?, Format::Jpeg(scale, (quality as u8).clamp(1, 100)));
    open(cx, "jpeg", output, size, &more.or("bg", "white"))
}

/// Draws into SVG files of so many inches, as `png` does.
#[builtin("svg(filename = 'Rplot%03d.svg', width = 7, height = 7, pointsize = 12, onefile = FALSE, ...)", invisible)]
fn svg(
    cx: &mut Context,
    file: Str,
    width: f64,
    height: f64,
    pointsize: Value,
    _: Unsupported,
    more: Options,
) -> Result<Value> {
    let output = Output::Files(FileName::new(cx, file)?, Format::Svg);
    open(cx, "svg", output, [width * INCH, height * INCH], &more.with("pointsize", pointsize).or("bg", "white"))
}

/// Draws pages of so many inches into a PDF file, which `dev.off()` writes. With `NULL` for the file, nothing is kept.
///
/// ```r
/// pdf(NULL)
/// plot(1:3)
/// dev.off()
/// #> null device
/// #>           1
/// ```
#[builtin(
    "pdf(file = 'Rplots.pdf', width = 7, height = 7, onefile = TRUE, title = 'R Graphics Output', ...)",
    invisible
)]
fn pdf(
    cx: &mut Context,
    file: Value,
    width: f64,
    height: f64,
    onefile: bool,
    title: Str,
    more: Options,
) -> Result<Value> {
    let output = match file.as_string() {
        Some(name) => Output::pdf(FileName::new(cx, name.clone())?, title, onefile),
        None if file.is_null() => Output::Nowhere,
        None => return Err(Error::invalid("file")),
    };
    open(cx, "pdf", output, [width * INCH, height * INCH], &more)
}

/// The same as `pdf`.
#[builtin("cairo_pdf(filename = 'Rplots.pdf', ...)", invisible)]
fn cairo_pdf(cx: &mut Context, file: Value, dots: LazyDots) -> Result<Value> {
    cx.call_base("pdf", [file.into()].into_iter().chain(dots.0))
}

/// Opens another device of the standard kind: the terminal at the prompt, and otherwise a PDF file of so many inches.
#[builtin("dev.new(width = 7, height = 7, noRStudioGD = FALSE)", invisible, alias = "x11", alias = "X11")]
fn dev_new(cx: &mut Context, width: f64, height: f64, _for_rstudio_only: bool) -> Result<Value> {
    let size = [width * INCH, height * INCH];
    let Device { name, output, layout, par, .. } = Device::standard(cx, Some(size))?;
    open(cx, name, output, layout.page.size(), &Options::default().with("bg", par.get("bg")))
}

fn named(devices: &Devices, numbers: &[i32]) -> Value {
    let name = |number| Str::new(devices.open.get(number).map_or("null device", |device| device.borrow().name));
    Value::from(numbers.to_vec()).with_names(Some(Vec::from_iter(numbers.iter().map(name))))
}

/// The number and name of the device that is drawn on.
#[builtin("dev.cur()")]
fn dev_cur(cx: &mut Context) -> Result<Value> {
    let devices = cx.state::<Devices>();
    Ok(named(devices, &[devices.current.max(1)]))
}

/// The numbers and names of the open devices.
#[builtin("dev.list()")]
fn dev_list(cx: &mut Context) -> Result<Value> {
    let devices = cx.state::<Devices>();
    Ok((!devices.open.is_empty()).then(|| named(devices, &Vec::from_iter(devices.open.keys().copied()))).into())
}

/// The open device after `which`.
#[builtin("dev.next(which = dev.cur())")]
fn dev_next(cx: &mut Context, which: Option<i32>) -> Result<Value> {
    let devices = cx.state::<Devices>();
    Ok(named(devices, &[devices.after(which.unwrap_or(devices.current))]))
}

/// The open device before `which`.
#[builtin("dev.prev(which = dev.cur())")]
fn dev_prev(cx: &mut Context, which: Option<i32>) -> Result<Value> {
    let devices = cx.state::<Devices>();
    let before = devices.open.range(..which.unwrap_or(devices.current)).next_back().or(devices.open.last_key_value());
    Ok(named(devices, &[before.map_or(1, |(&number, _)| number)]))
}

/// Draws on another open device from now on.
#[builtin("dev.set(which = dev.next())")]
fn dev_set(cx: &mut Context, which: Option<i32>) -> Result<Value> {
    let devices = cx.state::<Devices>();
    devices.current = devices.after(which.map_or(devices.current, |which| which.saturating_sub(1)));
    device::current(cx).and_then(|_| dev_cur(cx))
}

/// Closes a device, which writes its file, and gives the device that is current then.
#[builtin("dev.off(which = dev.cur())")]
fn dev_off(cx: &mut Context, which: Option<Value>) -> Result<Value> {
    match which.map_or(Ok(cx.state::<Devices>().current.max(1)), |which| which.first())? {
        1 => bail!("cannot shut down device 1 (the null device)"),
        number => device::close(cx, number).and_then(|()| dev_cur(cx)),
    }
}

/// Closes all devices.
#[builtin("graphics.off()", invisible)]
fn graphics_off(cx: &mut Context) -> Result<Value> {
    device::close_all(cx).map(|()| Value::NULL)
}

/// The width and height of the page, in inches, centimetres or pixels.
#[builtin("dev.size(units = 'in')")]
fn dev_size(cx: &mut Context, units: Value) -> Result<Value> {
    let device = device::current(cx)?;
    let device = device.borrow();
    let pixels =
        if let Output::Files(_, Format::Png(scale) | Format::Jpeg(scale, _)) = device.output { scale } else { 1.0 };
    let per_inch = choose(&units, &[("in", 1.0), ("cm", 2.54), ("px", pixels * INCH)])?;
    Ok(device.layout.page.size().map(|side| side / INCH * per_inch).to_vec().into())
}

/// Whether plots are shown as they are drawn, or with `orNone` would be.
#[builtin("dev.interactive(orNone = FALSE)")]
fn dev_interactive(cx: &mut Context, or_none: bool) -> Result<bool> {
    let (has_screen, devices) = (cx.host.plot_size().is_some(), cx.state::<Devices>());
    let current = devices.open.get(&devices.current);
    Ok(current.map_or(or_none && has_screen, |device| matches!(device.borrow().output, Output::Screen)))
}

/// Shows the plot now, without waiting for the statement to end. Gives 0, since no device holds drawing back.
#[builtin("dev.flush(level = 1L)")]
fn dev_flush(cx: &mut Context, _level: i32) -> Result<i32> {
    device::show_plot(cx)?;
    Ok(0)
}

/// Gives 0: a plot is always held back until its statement ends.
#[builtin("dev.hold(level = 1L)", invisible)]
fn dev_hold(_level: i32) -> Result<i32> {
    Ok(0)
}

/// Checks that a device is open. Each keeps its page for `dev.copy`, whatever `displaylist` says.
#[builtin("dev.control(displaylist = c('inhibit', 'enable'))", invisible)]
fn dev_control(cx: &mut Context, wish: Option<Value>) -> Result<Value> {
    choice(wish, &["inhibit", "enable"])?;
    if cx.state::<Devices>().open.is_empty() {
        bail!("dev.control() called without an open graphics device");
    }
    Ok(Value::NULL)
}

/// Gives `NULL`, as on any device without a pointer: no point was chosen.
#[builtin("locator(n = 512, ...)")]
fn locator(_count: usize, _: LazyDots) -> Result<Value> {
    Ok(Value::NULL)
}

/// Gives no index, as on any device without a pointer.
#[builtin("identify(x, ...)", generic)]
fn identify(_points: Value, _: LazyDots) -> Result<Vec<i32>> {
    Ok(Vec::new())
}

/// Opens a device by calling `device(...)`, and copies the current page to it, stretched to fit.
#[builtin("dev.copy(device, ...)")]
fn dev_copy(cx: &mut Context, opener: Function, dots: LazyDots) -> Result<Value> {
    if cx.state::<Devices>().open.is_empty() {
        bail!("cannot copy from the null device");
    }
    let (source, _) = (device::current(cx)?, cx.apply(&opener, dots.0)?);
    let target = device::current(cx)?;
    if std::rc::Rc::ptr_eq(&source, &target) {
        bail!("cannot copy to the same device");
    }
    {
        let (source, target) = (source.borrow(), &mut *target.borrow_mut());
        target.page = source.page.clone().stretched(target.layout.sheet());
        (target.pages, target.has_plot, target.is_changed) = (1, source.has_plot, source.pages > 0);
        target.view.scales = source.view.scales;
    }
    dev_cur(cx)
}

/// Copies the current page to a new device, closes that, and goes back.
#[builtin("dev.print(device = pdf, ...)")]
fn dev_print(cx: &mut Context, opener: Option<Function>, dots: LazyDots) -> Result<Value> {
    let source = cx.state::<Devices>().current;
    let opener = opener.unwrap_or(Function(cx.base.binding(&"pdf".into()).into()));
    let copy = dev_copy(cx, opener, dots)?.first()?;
    device::close(cx, copy)?;
    dev_set(cx, Some(source))
}

/// Copies the current page to a PDF file.
#[builtin("dev.copy2pdf(file = 'Rplot.pdf', ...)")]
fn dev_copy_to_pdf(cx: &mut Context, file: Value, mut dots: LazyDots) -> Result<Value> {
    dots.push(Argument::named("file", file));
    dev_print(cx, None, dots)
}

/// Sets `par("ask")`, and gives what it was. No device here waits before a new page.
#[builtin("devAskNewPage(ask = NULL)", transparent)]
fn ask_new_page(cx: &mut Context, ask: Option<bool>) -> Result<Value> {
    let before = cx.call_base("par", [Value::from("ask")])?;
    ask.map(|ask| cx.call_base("par", [Argument::named("ask", ask)])).transpose()?;
    cx.visible = ask.is_none();
    Ok(before)
}

builtins![
    dev_copy,
    dev_print,
    dev_copy_to_pdf,
    ask_new_page,
    locator,
    identify,
    png,
    jpeg,
    svg,
    pdf,
    cairo_pdf,
    dev_control,
    dev_new,
    dev_cur,
    dev_list,
    dev_next,
    dev_prev,
    dev_set,
    dev_off,
    graphics_off,
    dev_size,
    dev_interactive,
    dev_flush,
    dev_hold
];
