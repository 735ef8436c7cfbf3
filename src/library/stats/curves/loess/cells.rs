//! Cells that hold few points each, and how heights and slopes at their corners blend into a surface (Cleveland and
//! Grosse, 1991).

use indexmap::IndexSet;

use crate::library::prelude::*;

pub const MOST_AXES: usize = 4;
/// Zero along the axes that are not in use.
pub type Point = [f64; MOST_AXES];
/// A corner, which of its height (0) and slopes (1 on) is meant, and the weight of that.
pub type Share = (usize, usize, f64);

enum Cell {
    /// The axis, the place on it, and the cells on the two sides.
    Cut(usize, f64, [usize; 2]),
    /// Bit `i` of a corner's place says on which side of axis `i` it is.
    Whole(Vec<usize>),
}

pub struct Cells {
    axes: usize,
    cells: Vec<Cell>,
    pub corners: Vec<Point>,
    /// With two axes: for each, the corners in order along the lines that run its way, as (line, place, corner).
    lines: [Vec<(f64, f64, usize)>; 2],
}

pub fn extent(points: &[Point], axis: usize) -> [f64; 2] {
    points
        .iter()
        .fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], point| [low.min(point[axis]), high.max(point[axis])])
}

/// The weights of the heights at the two ends of a cubic, and those of the slopes.
pub fn hermite([from, to]: [f64; 2], x: f64) -> [[f64; 2]; 2] {
    let (u, v) = ((x - from) / (to - from), (to - x) / (to - from));
    [[v * v * (1.0 + 2.0 * u), u * u * (1.0 + 2.0 * v)], [v * v * (x - from), u * u * (x - to)]]
}

/// Sorts the points along their widest axis, and gives that and how many go before a cut near their median.
fn halve(points: &mut [Point], axes: usize) -> (usize, usize) {
    let widths = (0..axes).map(|axis| (axis, extent(points, axis))).map(|(axis, [low, high])| (axis, high - low));
    let (axis, _) = widths.fold((0, 0.0), |widest, own| if own.1 > widest.1 { own } else { widest });
    points.sort_by(|a, b| a[axis].total_cmp(&b[axis]));
    let middle = points.len().div_ceil(2);
    let mut nearest = (0..middle).flat_map(|offset| [middle + offset, middle - offset]);
    let at = nearest.find(|&at| at == points.len() || points[at - 1][axis] < points[at][axis]);
    (axis, at.filter(|&at| at < points.len()).unwrap_or(middle))
}

/// The corners of the cell between two `sides`, as bits, so that they can be hashed.
fn corners_of(sides: [Point; 2], axes: usize) -> impl Iterator<Item = [u64; MOST_AXES]> {
    (0..1 << axes).map(move |bits: usize| std::array::from_fn(|axis| (sides[bits >> axis & 1][axis] + 0.0).to_bits()))
}

impl Cells {
    /// Cuts until no cell has more than `most` of the points, as far as ties allow.
    pub fn new(cx: &mut Context, mut points: Vec<Point>, axes: usize, most: usize) -> Result<Cells> {
        let mut whole = [[0.0; MOST_AXES]; 2];
        for (axis, [low, high]) in (0..axes).map(|axis| (axis, extent(&points, axis))) {
            let margin = 0.005 * (high - low).max(1e-10 * low.abs().max(high.abs()) + 1e-30);
            (whole[0][axis], whole[1][axis]) = (low - margin, high + margin);
        }
        let (mut waiting, mut cells, mut corners) = (vec![(0..points.len(), whole)], Vec::new(), IndexSet::new());
        corners.extend(corners_of(whole, axes));
        while let Some((range, sides)) = waiting.get(cells.len()).cloned() {
            cx.poll()?;
            let halves = (range.len() > most.max(1)).then(|| halve(&mut points[range.clone()], axes));
            let cut = halves.map(|(axis, count)| (axis, range.start + count, points[range.start + count - 1][axis]));
            cells.push(match cut.filter(|&(axis, _, place)| sides.iter().all(|side| side[axis] != place)) {
                Some((axis, middle, place)) => {
                    let (mut before, mut after) = (sides, sides);
                    (before[1][axis], after[0][axis]) = (place, place);
                    corners.extend(corners_of(before, axes));
                    waiting.extend([(range.start..middle, before), (middle..range.end, after)]);
                    Cell::Cut(axis, place, [waiting.len() - 2, waiting.len() - 1])
                }
                None => Cell::Whole(corners_of(sides, axes).map(|corner| corners.insert_full(corner).0).collect()),
            });
        }
        let corners = Vec::from_iter(corners.into_iter().map(|bits: [u64; MOST_AXES]| bits.map(f64::from_bits)));
        let lines = [0, 1].map(|axis| {
            let mut line =
                Vec::from_iter(corners.iter().enumerate().map(|(at, corner)| (corner[1 - axis], corner[axis], at)));
            line.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
            line
        });
        Ok(Cells { axes, cells, corners, lines })
    }

    /// The cells as GNU R's fits record them, with the height and slopes at each corner.
    pub fn to_value(&self, observations: usize, fits: Value) -> Value {
        let (axes, corners_each, room) = (self.axes, 1 << self.axes, observations.max(200));
        let workspaces = [corners_each + 3, 2 * axes + 2].map(|each| 49 + each * room);
        let counts = [axes, observations, corners_each, self.cells.len(), self.corners.len()];
        let counts = Value::from_iter(counts.into_iter().chain(workspaces).map(|count| count as i32));
        let cuts = self.cells.iter().map(|cell| match *cell {
            Cell::Cut(axis, place, _) => (axis as i32 + 1, place),
            Cell::Whole(_) => (0, 0.0),
        });
        let (cut_axes, places): (Vec<i32>, Vec<f64>) = cuts.unzip();
        Value::record([
            ("parameter", counts.with_names(Some(["d", "n", "vc", "nc", "nv", "liv", "lv"].map(Str::new)))),
            ("a", cut_axes.into()),
            ("xi", places.into()),
            ("vert", [0, corners_each - 1].iter().flat_map(|&at| &self.corners[at][..axes]).copied().collect()),
            ("vval", fits),
        ])
    }

    /// Replaces `shares` by those that make the surface at a point within the cells.
    pub fn blend(&self, point: &Point, shares: &mut Vec<Share>) {
        let mut cell = &self.cells[0];
        let own = loop {
            match cell {
                Cell::Cut(axis, place, sides) => cell = &self.cells[sides[usize::from(point[*axis] > *place)]],
                Cell::Whole(own) => break own,
            }
        };
        let sides = [own[0], own[own.len() - 1]].map(|corner| self.corners[corner]);
        let mut cubics = [[[0.0; 2]; 2]; MOST_AXES];
        (0..self.axes).for_each(|axis| cubics[axis] = hermite(sides.map(|side| side[axis]), point[axis]));
        shares.clear();
        for (bits, &corner) in own.iter().enumerate() {
            let weight = |part: usize| {
                (0..self.axes)
                    .map(|axis| cubics[axis][usize::from(part == axis + 1)][bits >> axis & 1])
                    .product::<f64>()
            };
            shares.extend((0..=self.axes).map(|part| (corner, part, weight(part))));
        }
        if self.axes != 2 {
            return;
        }
        // A side may have corners of smaller neighbours on it. Coons's patch follows each side through them all.
        shares.iter_mut().for_each(|share| share.2 = -share.2);
        for (axis, across, side) in [(0, 1, 0), (0, 1, 1), (1, 0, 0), (1, 0, 1)] {
            let (line, place) = (&self.lines[axis], (sides[side][across], point[axis]));
            let after = line.partition_point(|corner| (corner.0, corner.1) < place)
                + usize::from(point[axis] == sides[0][axis]);
            let ([heights, slopes], [level, lean]) =
                (hermite([line[after - 1].1, line[after].1], point[axis]), cubics[across]);
            for (end, &(.., corner)) in line[after - 1..=after].iter().enumerate() {
                shares.push((corner, 0, heights[end] * level[side]));
                shares.push((corner, 1 + axis, slopes[end] * level[side]));
                shares.push((corner, 1 + across, heights[end] * lean[side]));
            }
        }
    }
}
