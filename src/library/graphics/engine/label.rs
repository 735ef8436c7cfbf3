//! Text on a plot: reading it, measuring it, and placing it in the plot or its margins.

use vecr_plot::{Font, Page, Run, Text};

use super::plotmath;
use crate::library::graphics::prelude::*;

#[derive(Clone)]
pub enum Label {
    /// NA draws nothing.
    Plain(Str),
    Math(Value),
}

/// Text that has been set, from the left end of its last baseline.
#[derive(Default)]
pub struct Block {
    pub runs: Vec<Run>,
    pub size: Point,
}

impl Label {
    pub fn read(cx: &mut Context, value: &Value) -> Result<Vec<Label>> {
        let one = |item: &Value| item.as_string().cloned().map_or_else(|| Label::Math(item.clone()), Label::Plain);
        match value.type_of() {
            Type::Symbol | Type::Language => Ok(vec![one(value)]),
            Type::Expression => Ok(value.as_list().unwrap_or_default().iter().map(one).collect()),
            _ => {
                let texts = if value.is_object() { &cx.call_base("as.character", [value.clone()])? } else { value };
                Ok(texts.cast::<Str>(cx)?.iter().cloned().map(Label::Plain).collect())
            }
        }
    }
}

/// What text is for, which decides its size, colour and face.
#[derive(Clone, Copy)]
pub enum Role {
    Body,
    Axis,
    AxisTitle,
    Main,
    Sub,
}

/// How a label is drawn.
#[derive(Clone, Copy)]
pub struct Lettering {
    pub font: Font,
    pub colour: Colour,
    /// From one baseline to the next, in sizes of the font.
    pub spacing: f64,
    pub degrees: f64,
    /// The point of the text that goes on the anchor, in shares of its width and height.
    pub adjust: Point,
}

impl Lettering {
    pub fn adjusted(self, adjust: Point) -> Lettering {
        Lettering { adjust, ..self }
    }

    pub fn set(&self, label: &Label) -> Block {
        let text = match label {
            Label::Math(expression) => return plotmath::set(expression, self.font),
            Label::Plain(text) => text.get().unwrap_or_default(),
        };
        let (font, lines) = (self.font, Vec::from_iter(text.split('\n').map(|line| (line, self.font.width(line)))));
        let width = lines.iter().map(|line| line.1).fold(0.0, f64::max);
        let rise = |line: usize| (lines.len() - 1 - line) as f64 * self.spacing * font.size;
        let run = |(at, &(line, own_width)): (usize, &(&str, f64))| Run {
            text: line.into(),
            font,
            offset: [self.adjust[0] * (width - own_width), rise(at)],
        };
        Block { runs: lines.iter().enumerate().map(run).collect(), size: [width, rise(0) + font.height()] }
    }

    pub fn draw(&self, page: &mut Page, anchor: Point, label: &Label) {
        let Block { mut runs, size } = self.set(label);
        for run in &mut runs {
            run.offset = [0, 1].map(|axis| run.offset[axis] - self.adjust[axis] * size[axis]);
        }
        page.text(Text { anchor, degrees: self.degrees, colour: self.colour, runs });
    }
}

/// A place in a margin.
#[derive(Clone, Copy)]
pub struct Margin {
    pub side: Side,
    /// How many lines out.
    pub line: f64,
    /// Whether it is the page's margin and not the plot's.
    pub is_outer: bool,
    /// Whether text runs away from the plot.
    pub is_across: bool,
}

impl Margin {
    /// `las` says which way text runs.
    pub fn new(side: Side, line: f64, las: i32) -> Margin {
        Margin { side, line, is_outer: false, is_across: las == 2 || las == [3, 1][side.axis()] }
    }

    /// Turns and adjusts text as is usual here.
    pub fn lettering(&self, lettering: Lettering) -> Lettering {
        let degrees = if self.is_across == (self.side.axis() == 0) { 90.0 } else { 0.0 };
        let adjust = if self.is_across { [f64::from(!self.side.is_high()), 0.5] } else { [0.5, 0.0] };
        Lettering { degrees, adjust, ..lettering }
    }
}

impl Canvas {
    /// Centred and level.
    pub fn lettering(&self, role: Role) -> Lettering {
        let par = &self.par;
        let (cex, colour, face) = match role {
            Role::Body => (1.0, par.col, par.font),
            Role::Axis => (par.cex_axis, par.col_axis, par.font_axis),
            Role::AxisTitle => (par.cex_lab, par.col_lab, par.font_lab),
            Role::Main => (par.cex_main, par.col_main, par.font_main),
            Role::Sub => (par.cex_sub, par.col_sub, par.font_sub),
        };
        Lettering { font: par.font(cex, face), colour, spacing: 1.2 * par.lheight, degrees: 0.0, adjust: [0.5; 2] }
    }

    /// The area that `margin` surrounds.
    pub fn inside(&self, margin: Margin) -> Area {
        if margin.is_outer { self.view.inner } else { self.view.plot }
    }

    /// Writes in a margin, at the position `along` on the page.
    pub fn write_in(&self, margin: Margin, along: f64, label: &Label, lettering: Lettering) {
        let baseline = match margin.side {
            _ if margin.is_across => 0.0,
            Side::Bottom | Side::Right => (1.0 - self.par.ylbias) / self.par.mex,
            Side::Left | Side::Top => self.par.ylbias / self.par.mex,
        };
        let anchor = margin.side.point(self.inside(margin), along, (margin.line + baseline) * self.view.line);
        let mut page = self.margins();
        if margin.is_outer {
            page.clip(self.view.page);
        }
        lettering.draw(&mut page, anchor, label);
    }
}
