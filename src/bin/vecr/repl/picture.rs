//! Plots in the terminal: as an image where it takes one, and otherwise as characters.

use std::env;
use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use vecr::plot::{CELL, Cell, Colour, Page};

const PIXELS_PER_POINT: f64 = 2.0;

/// The ways in which terminals take images.
enum Protocol {
    Kitty,
    ITerm,
}

/// tmux and screen hand on the terminal's variables, but not images.
fn protocol() -> Option<Protocol> {
    let [term, program] = ["TERM", "TERM_PROGRAM"].map(|name| env::var(name).unwrap_or_default());
    match (term.as_str(), program.as_str()) {
        ("xterm-kitty" | "xterm-ghostty", _) => Some(Protocol::Kitty),
        (_, "iTerm.app" | "WezTerm") if term.starts_with("xterm") || term == "wezterm" => Some(Protocol::ITerm),
        _ => None,
    }
}

/// The size of page that fills most of the terminal, if output goes to one. In a small one it scrolls.
pub fn size() -> Option<[f64; 2]> {
    let (rows, columns) = console::Term::stdout().size_checked()?;
    let rows = if protocol().is_some() { 30 } else { rows.saturating_sub(2).clamp(22, 34) };
    Some([f64::from(columns.clamp(40, 100)) * CELL[0], f64::from(rows) * CELL[1]])
}

pub fn show(page: &Page) -> io::Result<()> {
    let (mut out, columns) = (io::stdout().lock(), (page.size()[0] / CELL[0]).round());
    let image = || page.png(PIXELS_PER_POINT).map_err(io::Error::other);
    match protocol() {
        Some(Protocol::Kitty) => {
            let data = STANDARD.encode(image()?);
            let mut settings = format!("a=T,f=100,q=2,c={columns},");
            for start in (0..data.len()).step_by(4096) {
                let (end, settings) = (data.len().min(start + 4096), std::mem::take(&mut settings));
                write!(out, "\x1b_G{settings}m={};{}\x1b\\", u8::from(end < data.len()), &data[start..end])?;
            }
            writeln!(out)?;
        }
        Some(Protocol::ITerm) => {
            let file = image()?;
            writeln!(
                out,
                "\x1b]1337;File=inline=1;size={};width={columns}:{}\x07",
                file.len(),
                STANDARD.encode(&file)
            )?;
        }
        None => {
            let is_coloured = console::colors_enabled();
            let rows = page.mosaic(is_coloured).map_err(io::Error::other)?;
            let lines = rows.iter().map(|row| line(row, is_coloured)).skip_while(String::is_empty);
            writeln!(out, "{}", Vec::from_iter(lines).join("\n").trim_end())?;
        }
    }
    out.flush()
}

/// The nearest of the 256 colours that all colour terminals have: a cube of six levels, and 24 greys.
fn colour_number(Colour([red, green, blue, _]): Colour) -> u8 {
    if red == green && green == blue {
        return 232 + (red.saturating_sub(3) / 10).min(23);
    }
    let step = |level: u8| if level < 48 { 0 } else { (level.max(75) - 35) / 40 };
    16 + 36 * step(red) + 6 * step(green) + step(blue)
}

fn line(cells: &[Cell], is_coloured: bool) -> String {
    let styled = |same: &[Cell]| {
        let (Cell { ink, paper, .. }, mut style) = (same[0], console::Style::new().force_styling(is_coloured));
        if paper != Colour::WHITE {
            style = style.on_color256(colour_number(paper)).color256(colour_number(ink));
        } else if ink != Colour::BLACK && same.iter().any(|cell| cell.letter != ' ') {
            style = style.color256(colour_number(ink));
        }
        style.apply_to(String::from_iter(same.iter().map(|cell| cell.letter))).to_string()
    };
    String::from_iter(cells.chunk_by(|a, b| (a.ink, a.paper) == (b.ink, b.paper)).map(styled)).trim_end().into()
}
