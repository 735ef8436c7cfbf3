//! A page as SVG. Labels are `text` elements, in the viewer's font that has the widths of ours.

use std::fmt::Write;

use base64::Engine;
use tiny_skia::{Pixmap, Transform};
use xmlwriter::{Indent, Options, XmlWriter};

use crate::vector::{Step, Surface, play};
use crate::{Area, Cap, Colour, Fill, Join, Page, Pen, Text};

const FAMILIES: [&str; 3] = [
    "Helvetica,Arial,'Liberation Sans',sans-serif",
    "Times,'Times New Roman','Liberation Serif',serif",
    "Courier,'Courier New','Liberation Mono',monospace",
];

impl Page {
    /// An SVG file.
    pub fn svg(&self) -> String {
        let [width, height] = self.size().map(|side| side as f32);
        let mut xml = XmlWriter::new(Options { indent: Indent::Spaces(0), ..Options::default() });
        xml.write_declaration();
        xml.start_element("svg");
        xml.write_attribute("xmlns", "http://www.w3.org/2000/svg");
        xml.write_attribute_fmt("width", format_args!("{width}pt"));
        xml.write_attribute_fmt("height", format_args!("{height}pt"));
        xml.write_attribute_fmt("viewBox", format_args!("0 0 {width} {height}"));
        xml.write_attribute("stroke-linecap", "round");
        xml.write_attribute("stroke-linejoin", "round");
        let mut svg = Svg { xml, height, is_clipped: false };
        play(self, &mut svg);
        svg.xml.end_document()
    }
}

struct Svg {
    xml: XmlWriter,
    height: f32,
    is_clipped: bool,
}

impl Svg {
    fn colour(&mut self, attribute: &str, Colour([red, green, blue, alpha]): Colour) {
        if alpha == 0 {
            return self.xml.write_attribute(attribute, "none");
        }
        self.xml.write_attribute_fmt(attribute, format_args!("#{red:02X}{green:02X}{blue:02X}"));
        if alpha < 255 {
            let opacity = f32::from(alpha) / 255.0;
            self.xml.write_attribute_fmt(&format!("{attribute}-opacity"), format_args!("{opacity:.3}"));
        }
    }

    /// Left, top, width and height.
    fn bounds(&self, area: Area) -> [f32; 4] {
        let [width, height] = area.size();
        [area.low[0], f64::from(self.height) - area.high[1], width, height].map(|value| value as f32)
    }

    fn placed_element(&mut self, name: &str, area: Area) {
        self.xml.start_element(name);
        for (attribute, value) in ["x", "y", "width", "height"].into_iter().zip(self.bounds(area)) {
            self.xml.write_attribute(attribute, &value);
        }
    }

    fn pen(&mut self, pen: &Pen) {
        self.colour("stroke", pen.colour);
        self.xml.write_attribute("stroke-width", &pen.width);
        if !pen.is_solid() {
            let lengths = Vec::from_iter(pen.dash_lengths().map(|length| length.to_string()));
            self.xml.write_attribute("stroke-dasharray", &lengths.join(" "));
        }
        match pen.cap {
            Cap::Round => {}
            Cap::Butt => self.xml.write_attribute("stroke-linecap", "butt"),
            Cap::Square => self.xml.write_attribute("stroke-linecap", "square"),
        }
        match pen.join {
            Join::Round => {}
            Join::Bevel => self.xml.write_attribute("stroke-linejoin", "bevel"),
            Join::Mitre => {
                self.xml.write_attribute("stroke-linejoin", "miter");
                self.xml.write_attribute("stroke-miterlimit", &pen.mitre);
            }
        }
    }
}

impl Surface for Svg {
    /// An inner `svg` element clips, and needs no id that could clash with another picture's in a web page.
    fn clip(&mut self, area: Area) {
        if std::mem::replace(&mut self.is_clipped, true) {
            self.xml.end_element();
        }
        let [left, top, width, height] = self.bounds(area);
        self.placed_element("svg", area);
        self.xml.write_attribute_fmt("viewBox", format_args!("{left} {top} {width} {height}"));
    }

    fn path(&mut self, steps: impl Iterator<Item = Step>, fill: Fill, pen: &Pen) {
        let mut data = String::new();
        for step in steps {
            let (command, points) = match &step {
                Step::Move(point) => ('M', std::slice::from_ref(point)),
                Step::Line(point) => ('L', std::slice::from_ref(point)),
                Step::Cubic(points) => ('C', &points[..]),
                Step::Close => ('Z', &[][..]),
            };
            data.push(command);
            for (at, [x, y]) in points.iter().enumerate() {
                let (gap, y) = (if at > 0 { " " } else { "" }, ((self.height - y) * 100.0).round() / 100.0);
                write!(data, "{gap}{x} {y}").expect("a string takes any text");
            }
        }
        self.xml.start_element("path");
        self.xml.write_attribute("d", &data);
        self.colour("fill", fill.colour);
        if fill.even_odd {
            self.xml.write_attribute("fill-rule", "evenodd");
        }
        if pen.shows() {
            self.pen(pen);
        }
        self.xml.end_element();
    }

    fn text(&mut self, text: &Text) {
        for run in &text.runs {
            let flipped = Transform::from_row(1.0, 0.0, 0.0, -1.0, 0.0, self.height).pre_concat(text.placing(run));
            let Transform { sx, ky, kx, sy, tx, ty } = flipped.pre_scale(1.0, -1.0);
            let matrix = [sx, ky, kx, sy, tx, ty].map(|value| ((value * 1000.0).round() / 1000.0 + 0.0).to_string());
            self.xml.start_element("text");
            self.xml.write_attribute_fmt("transform", format_args!("matrix({})", matrix.join(" ")));
            self.xml.write_attribute("font-family", FAMILIES[run.font.family as usize]);
            self.xml.write_attribute("font-size", &(run.font.size as f32));
            if run.font.bold {
                self.xml.write_attribute("font-weight", "bold");
            }
            if run.text.split(' ').any(str::is_empty) {
                self.xml.write_attribute("xml:space", "preserve");
            }
            self.colour("fill", text.colour);
            self.xml.set_preserve_whitespaces(true);
            // xmlwriter escapes only `<`.
            self.xml.write_text(&run.text.replace('&', "&amp;").replace('>', "&gt;"));
            self.xml.end_element();
            self.xml.set_preserve_whitespaces(false);
        }
    }

    fn image(&mut self, area: Area, image: Pixmap) {
        let file = image.encode_png().expect("an image that is not empty can be encoded into memory");
        let data = base64::engine::general_purpose::STANDARD.encode(file);
        self.placed_element("image", area);
        self.xml.write_attribute("preserveAspectRatio", "none");
        self.xml.write_attribute_fmt("href", format_args!("data:image/png;base64,{data}"));
        self.xml.end_element();
    }
}
