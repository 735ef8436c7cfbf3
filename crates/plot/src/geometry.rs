//! Points and rectangles, and making a path no longer than what can be seen of it.

/// Across and up.
pub type Point = [f64; 2];

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    /// The bottom left corner.
    pub low: Point,
    /// The top right corner.
    pub high: Point,
}

impl Area {
    /// Its width and height.
    pub fn size(self) -> Point {
        [0, 1].map(|axis| self.high[axis] - self.low[axis])
    }

    /// Its corners, anticlockwise from the bottom left.
    pub fn corners(self) -> [Point; 4] {
        [self.low, [self.high[0], self.low[1]], self.high, [self.low[0], self.high[1]]]
    }

    /// Whether `point` is inside or on the edge.
    pub fn contains(self, point: Point) -> bool {
        (0..2).all(|axis| self.low[axis] <= point[axis] && point[axis] <= self.high[axis])
    }

    pub(crate) fn grown(self, margin: f64) -> Area {
        Area { low: self.low.map(|edge| edge - margin), high: self.high.map(|edge| edge + margin) }
    }

    pub(crate) fn within(self, outer: Area) -> Area {
        let low = [0, 1].map(|axis| self.low[axis].max(outer.low[axis]).min(outer.high[axis]));
        Area { low, high: [0, 1].map(|axis| self.high[axis].min(outer.high[axis]).max(low[axis])) }
    }
}

/// The path with each stretch outside `area` moved onto its edge (Sutherland and Hodgman, 1974). Every format loses
/// precision, or time in dashes, far from the page.
pub fn confine(mut points: Vec<Point>, area: Area, is_closed: bool) -> Vec<Point> {
    if points.iter().all(|&point| area.contains(point)) {
        return points;
    }
    // Differences must not overflow.
    points.iter_mut().flatten().for_each(|value| *value = value.clamp(-1e300, 1e300));
    let edges = (0..2).flat_map(|axis| [(axis, area.low[axis], 1.0), (axis, area.high[axis], -1.0)]);
    for (axis, edge, inward) in edges {
        let is_inside = |point: Point| (point[axis] - edge) * inward >= 0.0;
        let mut previous = points.last().copied().filter(|_| is_closed);
        let mut kept = Vec::with_capacity(points.len());
        for &point in &points {
            if let Some(previous) = previous.filter(|&previous| is_inside(previous) != is_inside(point)) {
                let (inner, outer) = if is_inside(point) { (point, previous) } else { (previous, point) };
                let share = (edge - inner[axis]) / (outer[axis] - inner[axis]);
                let mut crossing = [edge; 2];
                crossing[1 - axis] = inner[1 - axis] + share * (outer[1 - axis] - inner[1 - axis]);
                kept.push(crossing);
            }
            kept.extend(is_inside(point).then_some(point));
            previous = Some(point);
        }
        points = kept;
    }
    points
}

/// Moving a point sideways by less than this does not show: it is a pixel at 432 to the inch.
const COLUMN_WIDTH: f64 = 1.0 / 6.0;

pub fn column(x: f64) -> i64 {
    (x / COLUMN_WIDTH) as i64
}

/// Of each run of points in one column, only the first, lowest, highest and last (M4: Jugel and others, 2014).
pub fn thin(points: &[Point]) -> Vec<[f32; 2]> {
    let mut kept = Vec::new();
    for run in points.chunk_by(|a, b| column(a[0]) == column(b[0])) {
        let (mut lowest, mut highest) = (0, 0);
        for (at, point) in run.iter().enumerate() {
            lowest = if point[1] < run[lowest][1] { at } else { lowest };
            highest = if point[1] > run[highest][1] { at } else { highest };
        }
        let places = [0, lowest.min(highest), lowest.max(highest), run.len() - 1];
        kept.extend(places.chunk_by(usize::eq).map(|same| run[same[0]].map(|value| value as f32)));
    }
    kept
}

/// The parts within `area` of the parallel lines, `spacing` apart at `degrees` anticlockwise, that shade `polygon`.
pub fn hatch(polygon: Vec<Point>, area: Area, spacing: f64, degrees: f64) -> Vec<[Point; 2]> {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let turn = |[x, y]: Point, sin: f64| [x * cos - y * sin, x * sin + y * cos];
    let level = Vec::from_iter(confine(polygon, area, true).into_iter().map(|point| turn(point, -sin)));
    let spacing = spacing.max(COLUMN_WIDTH);
    let mut crossings = Vec::new();
    for (a, b) in level.iter().zip(level.iter().cycle().skip(1)) {
        let [first, last] = [a[1], b[1]].map(|height| (height / spacing).ceil() as i64);
        let across = |line: i64| a[0] + (b[0] - a[0]) * (line as f64 * spacing - a[1]) / (b[1] - a[1]);
        crossings.extend((first.min(last)..first.max(last)).map(|line| (line, across(line))));
    }
    crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let (pairs, _) = crossings.as_chunks::<2>();
    pairs.iter().map(|pair| pair.map(|(line, across)| turn([across, line as f64 * spacing], sin))).collect()
}
