//! Pages as PDF. Labels are text in embedded fonts, so they can be searched and copied.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::types::{CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, UnicodeCmap};
use pdf_writer::writers::Resources;
use pdf_writer::{Content, Filter, Name, Rect, Ref, Str, TextStr};
use tiny_skia::{Pixmap, Transform};

use crate::font::{FACES, face, glyph};
use crate::vector::{Step, Surface, play};
use crate::{Area, Colour, Fill, Page, Pen, Text};

const PAGE_TREE: Ref = Ref::new(1);
/// All pages share one dictionary of resources.
const RESOURCES: Ref = Ref::new(2);

/// A PDF file that grows a page at a time.
pub struct Pdf {
    file: pdf_writer::Pdf,
    next: Ref,
    pages: Vec<Ref>,
    images: Vec<Ref>,
    /// The pairs of opacities, for insides and for lines, that have been used.
    opacities: BTreeSet<[u8; 2]>,
    /// For each face, the code of each character that has been used. One that the face lacks has its own too, so
    /// that it is still text.
    codes: [BTreeMap<char, u16>; FACES.len()],
}

fn deflate(data: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(data).and_then(|()| encoder.finish()).expect("memory takes any bytes")
}

fn opacity_name([fill, stroke]: [u8; 2]) -> String {
    format!("A{fill}-{stroke}")
}

impl Pdf {
    /// A file without pages.
    pub fn new(title: &str) -> Pdf {
        let (mut file, mut next) = (pdf_writer::Pdf::new(), Ref::new(3));
        file.catalog(next.bump()).pages(PAGE_TREE);
        file.document_info(next.bump()).title(TextStr(title));
        Pdf { file, next, pages: Vec::new(), images: Vec::new(), opacities: BTreeSet::new(), codes: Default::default() }
    }

    /// Adds a page.
    pub fn push(&mut self, page: &Page) {
        let mut sheet = Sheet { pdf: self, content: Content::new(), state: State::default() };
        sheet.content.save_state();
        play(page, &mut sheet);
        sheet.content.restore_state();
        let content = sheet.content.finish();
        let (content, id, [width, height]) = (self.stream(&content), self.next.bump(), page.size());
        let bounds = Rect::new(0.0, 0.0, width as f32, height as f32);
        self.file.page(id).parent(PAGE_TREE).media_box(bounds).contents(content).pair(Name(b"Resources"), RESOURCES);
        self.pages.push(id);
    }

    /// The file's bytes.
    pub fn finish(mut self) -> Vec<u8> {
        let used = std::mem::take(&mut self.codes).into_iter().enumerate().filter(|(_, codes)| !codes.is_empty());
        let fonts = Vec::from_iter(used.map(|(number, codes)| (FACES[number].0, self.font(number, &codes))));
        let mut resources = self.file.indirect(RESOURCES).start::<Resources>();
        resources.fonts().pairs(fonts.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
        let names = Vec::from_iter((0..self.images.len()).map(|number| format!("I{number}")));
        resources.x_objects().pairs(names.iter().map(|name| Name(name.as_bytes())).zip(self.images));
        let mut states = resources.ext_g_states();
        for opacities in self.opacities {
            let [fill, stroke] = opacities.map(|alpha| f32::from(alpha) / 255.0);
            let mut state = states.insert(Name(opacity_name(opacities).as_bytes())).dict();
            state.pair(Name(b"ca"), fill).pair(Name(b"CA"), stroke);
        }
        drop(states);
        drop(resources);
        self.file.pages(PAGE_TREE).count(self.pages.len() as i32).kids(self.pages);
        self.file.finish()
    }

    fn stream(&mut self, data: &[u8]) -> Ref {
        let id = self.next.bump();
        self.file.stream(id, &deflate(data)).filter(Filter::FlateDecode);
        id
    }

    fn font(&mut self, number: usize, codes: &BTreeMap<char, u16>) -> Ref {
        const SYSTEM: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
        let (face, name, data) = (face(number), Name(FACES[number].0.as_bytes()), FACES[number].1);
        let mut meanings = UnicodeCmap::new(Name(b"Custom"), SYSTEM);
        let (mut glyphs, mut widths) = (vec![[0; 2]; codes.len() + 1], vec![0.0; codes.len() + 1]);
        for (&letter, &code) in codes {
            let (id, width) = glyph(face, letter);
            (glyphs[usize::from(code)], widths[usize::from(code)]) = (id.0.to_be_bytes(), 1000.0 * width as f32);
            meanings.pair(code, letter);
        }
        let (meanings, glyphs) = (self.stream(&meanings.finish()), self.stream(glyphs.as_flattened()));
        let [program, descriptor, descendant, font] = [(); 4].map(|()| self.next.bump());
        self.file.stream(program, &deflate(data)).filter(Filter::FlateDecode).pair(Name(b"Length1"), data.len() as i32);
        let (ink, scaled) =
            (face.global_bounding_box(), |units| 1000.0 * f32::from(units) / f32::from(face.units_per_em()));
        self.file
            .font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(scaled(ink.x_min), scaled(ink.y_min), scaled(ink.x_max), scaled(ink.y_max)))
            .italic_angle(0.0)
            .ascent(scaled(face.ascender()))
            .descent(scaled(face.descender()))
            .cap_height(scaled(face.capital_height().unwrap_or(face.ascender())))
            .stem_v(80.0)
            .font_file2(program);
        self.file
            .cid_font(descendant)
            .subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(SYSTEM)
            .font_descriptor(descriptor)
            .cid_to_gid_map_stream(glyphs)
            .widths()
            .consecutive(0, widths);
        self.file
            .type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(meanings);
        font
    }

    fn image(&mut self, image: Pixmap) -> Ref {
        let (width, height) = (image.width() as i32, image.height() as i32);
        let pixels = image.take_demultiplied();
        let (pixels, _) = pixels.as_chunks::<4>();
        let colours = Vec::from_iter(pixels.iter().map(|&[red, green, blue, _]| [red, green, blue]));
        let alphas = Vec::from_iter(pixels.iter().map(|pixel| pixel[3]));
        let mut plane = |samples: &[u8], space: &[u8], mask: Option<Ref>| {
            let (id, data) = (self.next.bump(), deflate(samples));
            let mut image = self.file.image_xobject(id, &data);
            image.width(width).height(height).color_space_name(Name(space)).bits_per_component(8);
            image.filter(Filter::FlateDecode);
            if let Some(mask) = mask {
                image.s_mask(mask);
            }
            id
        };
        let mask = plane(&alphas, b"DeviceGray", None);
        plane(colours.as_flattened(), b"DeviceRGB", Some(mask))
    }
}

/// What the content has set since the last clip, which need not be set again.
#[derive(Default)]
struct State {
    fill: Option<Colour>,
    pen: Option<Pen>,
    opacities: Option<[u8; 2]>,
}

struct Sheet<'a> {
    pdf: &'a mut Pdf,
    content: Content,
    state: State,
}

impl Sheet<'_> {
    fn prepare(&mut self, fill: Colour, pen: &Pen) {
        let levels = |colour: Colour| colour.0.map(|level| (f32::from(level) / 0.255).round() / 1000.0);
        let opacities = [fill, pen.colour].map(|colour| if colour.shows() { colour.alpha() } else { 255 });
        if self.state.opacities.replace(opacities).unwrap_or([255; 2]) != opacities {
            self.pdf.opacities.insert(opacities);
            self.content.set_parameters(Name(opacity_name(opacities).as_bytes()));
        }
        if fill.shows() && self.state.fill.replace(fill) != Some(fill) {
            let [red, green, blue, _] = levels(fill);
            self.content.set_fill_rgb(red, green, blue);
        }
        if pen.shows() && self.state.pen.replace(*pen) != Some(*pen) {
            use {LineCapStyle::*, LineJoinStyle::*};
            let [red, green, blue, _] = levels(pen.colour);
            self.content
                .set_stroke_rgb(red, green, blue)
                .set_line_width(pen.width)
                .set_dash_pattern(pen.dash_lengths(), 0.0)
                .set_line_cap([RoundCap, ButtCap, ProjectingSquareCap][pen.cap as usize])
                .set_line_join([RoundJoin, MiterJoin, BevelJoin][pen.join as usize])
                .set_miter_limit(pen.mitre);
        }
    }
}

impl Surface for Sheet<'_> {
    fn clip(&mut self, area: Area) {
        let [[left, bottom], [width, height]] = [area.low, area.size()].map(|pair| pair.map(|value| value as f32));
        self.content.restore_state().save_state().rect(left, bottom, width, height).clip_nonzero().end_path();
        self.state = State::default();
    }

    fn path(&mut self, steps: impl Iterator<Item = Step>, fill: Fill, pen: &Pen) {
        self.prepare(fill.colour, pen);
        let content = &mut self.content;
        for step in steps {
            match step {
                Step::Move([x, y]) => content.move_to(x, y),
                Step::Line([x, y]) => content.line_to(x, y),
                Step::Cubic([[x1, y1], [x2, y2], [x, y]]) => content.cubic_to(x1, y1, x2, y2, x, y),
                Step::Close => content.close_path(),
            };
        }
        match (fill.colour.shows(), pen.shows(), fill.even_odd) {
            (false, _, _) => content.stroke(),
            (true, false, false) => content.fill_nonzero(),
            (true, false, true) => content.fill_even_odd(),
            (true, true, false) => content.fill_nonzero_and_stroke(),
            (true, true, true) => content.fill_even_odd_and_stroke(),
        };
    }

    fn text(&mut self, text: &Text) {
        self.prepare(text.colour, &Pen::NONE);
        self.content.begin_text();
        for run in &text.runs {
            let number = run.font.face_number();
            let codes = &mut self.pdf.codes[number];
            let bytes = run.text.chars().flat_map(|letter| {
                let fresh = u16::try_from(codes.len() + 1).unwrap_or(0);
                codes.entry(letter).or_insert(fresh).to_be_bytes()
            });
            let Transform { sx, ky, kx, sy, tx, ty } = text.placing(run);
            self.content
                .set_font(Name(FACES[number].0.as_bytes()), run.font.size as f32)
                .set_text_matrix([sx, ky, kx, sy, tx, ty].map(|value| (value * 1000.0).round() / 1000.0))
                .show(Str(&Vec::from_iter(bytes)));
        }
        self.content.end_text();
    }

    fn image(&mut self, area: Area, image: Pixmap) {
        self.prepare(Colour::NONE, &Pen::NONE);
        let (name, id) = (format!("I{}", self.pdf.images.len()), self.pdf.image(image));
        self.pdf.images.push(id);
        let [width, height] = area.size();
        let placing = [width, 0.0, 0.0, height, area.low[0], area.low[1]].map(|value| value as f32);
        self.content.save_state().transform(placing).x_object(Name(name.as_bytes())).restore_state();
    }
}
