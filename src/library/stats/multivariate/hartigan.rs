//! The ways to improve k centres: Hartigan and Wong's transfers (1979), Lloyd's rounds and MacQueen's updates.

use std::hint::select_unpredictable;

use crate::library::prelude::*;
use crate::value::poll;

/// Quick transfers can cycle among points that are nearly equal, so they get this many passes over the data.
pub const QUICK_PASSES: usize = 50;

/// Points of `width` coordinates, one after another.
#[derive(Clone)]
pub struct Points {
    pub cells: Vec<f64>,
    pub width: usize,
}

impl Points {
    pub fn len(&self) -> usize {
        self.cells.len() / self.width
    }

    #[inline]
    pub fn get(&self, at: usize) -> &[f64] {
        &self.cells[at * self.width..][..self.width]
    }

    #[inline]
    fn get_mut(&mut self, at: usize) -> &mut [f64] {
        &mut self.cells[at * self.width..][..self.width]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[f64]> + Clone {
        self.cells.chunks_exact(self.width)
    }
}

/// How many centres are measured at once.
const LANES: usize = 4;

/// The centres again, interleaved so that one pass over a point's coordinates measures it against several. Each
/// distance still adds its terms in order, so ties fall as they do in GNU R.
struct Ruler {
    cells: Vec<[f64; LANES]>,
    distances: Vec<[f64; LANES]>,
    count: usize,
}

impl Ruler {
    fn new(centres: &Points) -> Ruler {
        let (count, blocks) = (centres.len(), centres.len().div_ceil(LANES));
        let mut ruler =
            Ruler { cells: vec![[0.0; LANES]; blocks * centres.width], distances: vec![[0.0; LANES]; blocks], count };
        centres.iter().enumerate().for_each(|(at, centre)| ruler.set(at, centre));
        ruler
    }

    fn set(&mut self, at: usize, centre: &[f64]) {
        let block = &mut self.cells[at / LANES * centre.len()..];
        block.iter_mut().zip(centre).for_each(|(lanes, &x)| lanes[at % LANES] = x);
    }

    /// The squared distance from `point` to each centre.
    #[inline]
    fn measure(&mut self, point: &[f64]) -> &[f64] {
        let mut cells = self.cells.iter();
        for distances in &mut self.distances {
            *distances = point.iter().zip(&mut cells).fold([0.0; LANES], |sums, (x, centres)| {
                std::array::from_fn(|lane| sums[lane] + (x - centres[lane]) * (x - centres[lane]))
            });
        }
        &self.distances.as_flattened()[..self.count]
    }

    /// The places of the nearest and the next nearest to `point`. Of equals the first counts as nearer.
    #[inline]
    fn nearest(&mut self, point: &[f64]) -> [usize; 2] {
        let (mut places, mut least) = ([0; 2], [f64::INFINITY; 2]);
        for (at, &distance) in self.measure(point).iter().enumerate() {
            let (is_first, is_second) = (distance < least[0], distance < least[1]);
            let (displaced, its_distance) = select_unpredictable(is_first, (places[0], least[0]), (at, distance));
            places =
                [select_unpredictable(is_first, at, places[0]), select_unpredictable(is_second, displaced, places[1])];
            least = [
                if is_first { distance } else { least[0] },
                if its_distance < least[1] { its_distance } else { least[1] },
            ];
        }
        places
    }
}

#[inline]
pub fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Converged,
    OutOfRounds,
    OutOfQuickSteps,
}

pub struct Clusters<'a> {
    points: &'a Points,
    pub centres: Points,
    pub sizes: Vec<f64>,
    /// The cluster of each point.
    pub homes: Vec<usize>,
    /// The cluster that each point would go to if it moved.
    seconds: Vec<usize>,
}

impl<'a> Clusters<'a> {
    /// Each point goes to its nearest centre, and the centres move to the means.
    pub fn new(points: &'a Points, centres: Points) -> Clusters<'a> {
        let mut ruler = Ruler::new(&centres);
        let (homes, seconds) = points.iter().map(|point| <(usize, usize)>::from(ruler.nearest(point))).unzip();
        let mut clusters = Clusters { points, sizes: vec![0.0; centres.len()], centres, homes, seconds };
        clusters.recentre();
        clusters
    }

    pub fn recentre(&mut self) {
        self.sizes.fill(0.0);
        self.centres.cells.fill(0.0);
        for (point, &home) in self.points.iter().zip(&self.homes) {
            self.sizes[home] += 1.0;
            self.centres.get_mut(home).iter_mut().zip(point).for_each(|(sum, x)| *sum += x);
        }
        for (at, size) in self.sizes.iter().enumerate() {
            self.centres.get_mut(at).iter_mut().for_each(|sum| *sum /= size);
        }
    }

    /// The sum of squares within each cluster.
    pub fn squares(&self) -> Vec<f64> {
        let mut squares = vec![0.0; self.sizes.len()];
        (0..self.homes.len()).for_each(|at| squares[self.homes[at]] += self.distance(at, self.homes[at]));
        squares
    }

    #[inline]
    fn distance(&self, point: usize, cluster: usize) -> f64 {
        squared_distance(self.points.get(point), self.centres.get(cluster))
    }

    fn transfer(&mut self, point: usize, to: usize, ruler: &mut Ruler) {
        for (cluster, change) in [(std::mem::replace(&mut self.homes[point], to), -1.0), (to, 1.0)] {
            let size = self.sizes[cluster];
            let coordinates = self.centres.get_mut(cluster).iter_mut().zip(self.points.get(point));
            coordinates.for_each(|(centre, x)| *centre = (*centre * size + change * x) / (size + change));
            self.sizes[cluster] += change;
            ruler.set(cluster, self.centres.get(cluster));
        }
    }

    /// Moves each point to its nearest centre, until none moves. The centres follow at once, or after each round.
    pub fn reassign(&mut self, rounds: std::ops::RangeInclusive<usize>, is_eager: bool) -> Result<(usize, Ending)> {
        for round in rounds.clone() {
            poll()?;
            let (mut ruler, mut has_moved) = (Ruler::new(&self.centres), false);
            for (at, point) in self.points.iter().enumerate() {
                let [nearest, _] = ruler.nearest(point);
                if nearest != self.homes[at] {
                    has_moved = true;
                    if is_eager { self.transfer(at, nearest, &mut ruler) } else { self.homes[at] = nearest }
                }
            }
            if !has_moved {
                return Ok((round, Ending::Converged));
            } else if !is_eager {
                self.recentre();
            }
        }
        Ok((rounds.end() + 1, Ending::OutOfRounds))
    }

    /// Moves single points while that lowers the sum of squares.
    pub fn hartigan_wong(&mut self, rounds: usize) -> Result<(usize, Ending)> {
        let (count, k) = (self.points.len(), self.sizes.len());
        let mut search = Search {
            ruler: Ruler::new(&self.centres),
            factors: self.sizes.iter().map(|&size| Factors::new(size)).collect(),
            live_until: vec![count + 1; k],
            changed_at: vec![0; k],
            calm: 0,
            safe_until: vec![0.0; count],
            travels: vec![0.0; k],
            clusters: self,
        };
        for round in 1..=rounds {
            poll()?;
            if search.optimal_transfers() {
                return Ok((round, Ending::Converged));
            } else if !search.quick_transfers()? {
                return Ok((round, Ending::OutOfQuickSteps));
            } else if k == 2 {
                return Ok((round, Ending::Converged));
            }
        }
        Ok((rounds + 1, Ending::OutOfRounds))
    }
}

/// What a point's squared distance from a centre is worth in the sum of squares.
#[derive(Clone, Copy)]
struct Factors {
    leaving: f64,
    joining: f64,
}

impl Factors {
    fn new(size: f64) -> Factors {
        Factors { leaving: size / (size - 1.0), joining: size / (size + 1.0) }
    }
}

/// Steps count the points visited in a stage, from one.
struct Search<'a, 'b> {
    clusters: &'a mut Clusters<'b>,
    ruler: Ruler,
    factors: Vec<Factors>,
    /// The step of the optimal stage from which all points have seen a cluster as it is.
    live_until: Vec<usize>,
    /// The same for the quick stage.
    changed_at: Vec<usize>,
    /// Optimal steps since the last transfer.
    calm: usize,
    /// How far each centre has travelled in all.
    travels: Vec<f64>,
    /// How far a point's two centres can have travelled together before the second could be worth moving to.
    safe_until: Vec<f64>,
}

/// Between clusters of at least this size, the factors change a comparison of distances by less than `SLACK`.
const LARGE: f64 = 100.0;
const SLACK: f64 = 1.0 + 1.2 / LARGE;

impl Search<'_, '_> {
    fn transfer(&mut self, point: usize, to: usize) {
        let from = self.clusters.homes[point];
        for cluster in [from, to] {
            let moved = self.clusters.distance(point, cluster).sqrt() / (self.clusters.sizes[cluster] - 1.0).max(1.0);
            self.travels[cluster] += moved;
        }
        self.clusters.transfer(point, to, &mut self.ruler);
        (self.clusters.seconds[point], self.safe_until[point], self.calm) = (from, 0.0, 0);
        [from, to].into_iter().for_each(|cluster| self.factors[cluster] = Factors::new(self.clusters.sizes[cluster]));
    }

    /// Notes how long a point stays where it is, by the triangle inequality, from its squared distances.
    #[inline]
    fn settle(&mut self, point: usize, [home, second]: [usize; 2], [near, far]: [f64; 2]) {
        let margin = far.sqrt() * (1.0 / SLACK) - near.sqrt();
        self.safe_until[point] = self.travels[home] + self.travels[second] + margin;
    }

    /// Offers each point every cluster that has changed. Tells whether all points are where they should be.
    fn optimal_transfers(&mut self) -> bool {
        let (points, count) = (self.clusters.points, self.safe_until.len());
        self.changed_at.fill(0);
        for ((point, coordinates), step) in points.iter().enumerate().zip(1..) {
            self.calm += 1;
            let (home, second) = (self.clusters.homes[point], self.clusters.seconds[point]);
            if self.clusters.sizes[home] > 1.0 {
                let distances = self.ruler.measure(coordinates);
                let (mut best, mut cost) = (second, distances[second] * self.factors[second].joining);
                for (other, (distance, Factors { joining, .. })) in distances.iter().zip(&self.factors).enumerate() {
                    // The product rules out most without a division.
                    if (distance * joining <= cost * (1.0 + 1e-9)) & (other != home) & (other != second)
                        && step < self.live_until[home].max(self.live_until[other])
                        && *distance < cost / joining
                    {
                        (best, cost) = (other, distance * joining);
                    }
                }
                let both = [distances[home], distances[best]];
                self.clusters.seconds[point] = best;
                self.settle(point, [home, best], both);
                if cost < both[0] * self.factors[home].leaving {
                    self.transfer(point, best);
                    for cluster in [home, best] {
                        (self.live_until[cluster], self.changed_at[cluster]) = (count + step, step);
                    }
                }
            }
            if self.calm == count {
                return true;
            }
        }
        self.live_until.iter_mut().for_each(|step| *step = step.saturating_sub(count));
        false
    }

    /// Whether `point` is better off in its second cluster.
    #[inline]
    fn gains(&mut self, point: usize, pair @ [home, second]: [usize; 2]) -> bool {
        let [near, far] = pair.map(|cluster| self.clusters.distance(point, cluster));
        self.settle(point, pair, [near, far]);
        far < near * self.factors[home].leaving / self.factors[second].joining
    }

    /// Offers each point only its second cluster, round and round. Tells whether that came to rest.
    fn quick_transfers(&mut self) -> Result<bool> {
        let (count, mut last_transfer) = (self.safe_until.len(), 0);
        let mut are_large = self.clusters.sizes.iter().all(|&size| size >= LARGE);
        for pass in 0..QUICK_PASSES {
            poll()?;
            for (point, step) in (0..count).zip(pass * count + 1..QUICK_PASSES * count) {
                let pair @ [home, second] = [self.clusters.homes[point], self.clusters.seconds[point]];
                if !(are_large && self.travels[home] + self.travels[second] < self.safe_until[point])
                    && step < self.changed_at[home].max(self.changed_at[second])
                    && self.clusters.sizes[home] > 1.0
                    && self.gains(point, pair)
                {
                    self.transfer(point, second);
                    (last_transfer, are_large) = (step, are_large && self.clusters.sizes[home] >= LARGE);
                    for cluster in pair {
                        (self.live_until[cluster], self.changed_at[cluster]) = (count + 1, step + count);
                    }
                }
                if step == last_transfer + count {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
