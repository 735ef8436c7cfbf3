//! What is drawn on a page is in each format, and nothing that can be drawn breaks one.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tiny_skia::Pixmap;
use vecr_plot::{Area, Colour, Figure, Font, Grid, Mark, Page, Pdf, Pen, Point, Run, Symbol, Text, hatch};

const RED: Colour = Colour::rgb(0xFF0000);
const WHOLE: Area = Area { low: [0.0; 2], high: [72.0; 2] };

fn page() -> Page {
    Page::new(WHOLE.high, Colour::WHITE)
}

fn disc(radius: f32) -> Mark {
    Mark { symbol: Symbol::Figures(&[Figure::Circle(1.0)]), radius, fill: RED, stroke: Colour::NONE, width: 0.0 }
}

fn label(text: &str, anchor: Point, size: f64) -> Text {
    let runs = vec![Run { text: text.into(), font: Font::plain(size), offset: [0.0; 2] }];
    Text { anchor, degrees: 0.0, colour: Colour::BLACK, runs }
}

fn colour_at(page: &Page, [x, y]: [u32; 2]) -> Colour {
    let pixel = Pixmap::decode_png(&page.png(1.0).unwrap()).unwrap().pixel(x, 71 - y).unwrap();
    Colour([pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()])
}

fn pdf(page: &Page) -> Vec<u8> {
    let mut pdf = Pdf::new("");
    pdf.push(page);
    pdf.finish()
}

#[test]
fn marks_are_drawn_where_they_are_and_only_inside_the_clip() {
    let mut page = page();
    page.clip(Area { low: [0.0; 2], high: [20.0, 72.0] });
    page.marks([([20.0, 10.0], disc(5.0))].into_iter());
    let colours = [[17, 10], [22, 10], [17, 61], [13, 10]].map(|place| colour_at(&page, place));
    assert_eq!(colours, [RED, Colour::WHITE, Colour::WHITE, Colour::WHITE]);
}

#[test]
fn a_line_to_a_far_point_keeps_its_slope() {
    let mut page = page();
    page.line(vec![[0.0, 0.0], [2e200, 1e200]], Pen::new(RED, 4.0));
    assert_eq!([[60, 30], [60, 60]].map(|place| colour_at(&page, place)), [RED, Colour::WHITE]);
}

#[test]
fn a_long_series_keeps_its_one_spike_in_a_short_file() {
    let mut page = page();
    let points = (0..100_000).map(|at| [f64::from(at) * 72e-5, if at == 50_001 { 60.0 } else { f64::from(at % 7) }]);
    page.line(points.collect(), Pen::new(RED, 3.0));
    assert_eq!([[36, 55], [30, 55]].map(|place| colour_at(&page, place)), [RED, Colour::WHITE]);
    assert!(page.svg().len() < 30_000 && !page.svg().contains("<image"));
}

#[test]
fn a_dense_cloud_is_an_image_under_labels_that_stay_text() {
    let mut page = page();
    page.marks((0..25_000).map(|at| ([f64::from(at % 70), f64::from(at % 67)], disc(0.3))));
    page.text(label("cloud", [5.0, 5.0], 12.0));
    let svg = page.svg();
    assert!(svg.contains("<image") && svg.contains(">cloud</text>") && svg.matches("<path").count() == 1);
    assert!(pdf(&page).windows(6).any(|bytes| bytes == b"/SMask"));
}

#[test]
fn labels_cannot_become_markup_or_escape_codes() {
    let mut page = page();
    page.text(label("<b>&\x1b\u{9b}]]>", [10.0, 30.0], 12.0));
    assert!(page.svg().contains(">&lt;b&gt;&amp;]]&gt;</text>"));
    let letters = String::from_iter(page.mosaic(true).unwrap().concat().iter().map(|cell| cell.letter));
    assert_eq!(letters.trim(), "<b>&]]>");
}

#[test]
fn hatching_stays_inside_its_shape() {
    let lines = hatch(vec![[10.0, 5.0], [30.0, 5.0], [30.0, 25.0], [10.0, 25.0]], WHOLE, 10.0, 0.0);
    assert_eq!(lines, [[[10.0, 10.0], [30.0, 10.0]], [[10.0, 20.0], [30.0, 20.0]]]);
}

fn number() -> impl Strategy<Value = f64> {
    let extremes = vec![f64::NAN, f64::INFINITY, f64::MAX, f64::MIN, -1e9, 0.0];
    prop_oneof![4 => -20.0..100.0, 1 => prop::sample::select(extremes)]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_numbers_give_valid_files(points in prop::collection::vec([number(), number()], 4..9), size in number()) {
        let mut page = page();
        page.clip(Area { low: points[0].map(|edge| edge - 50.0), high: points[1] });
        page.line(points.clone(), Pen { dashes: [4, 4, 0, 0, 0, 0, 0, 0], ..Pen::new(RED, size as f32) });
        page.polygon(points.clone(), RED, Pen::new(RED, 1.0));
        page.marks(points.iter().map(|&point| (point, disc(size as f32))));
        page.grid(Grid { edges: [points[2].into(), points[3].into()], colours: vec![RED] });
        page.text(label("a", points[2], size));
        let svg = page.svg();
        prop_assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
        prop_assert!(page.png(0.5).is_ok() && pdf(&page).ends_with(b"%%EOF"));
    }
}
