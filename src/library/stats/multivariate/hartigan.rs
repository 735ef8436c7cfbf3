//! The ways to improve k centres: Hartigan and Wong's transfers (1979), Lloyd's rounds and MacQueen's updates.

use crate::library::prelude::*;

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

    /// The places of the nearest and the next nearest to `point`. Of equals the first counts as nearer.
    fn nearest(&self, point: &[f64]) -> [usize; 2] {
        let mut best = [(f64::INFINITY, 0); 2];
        for (at, centre) in self.iter().enumerate() {
            match squared_distance(point, centre) {
                distance if distance < best[0].0 => best = [(distance, at), best[0]],
                distance if distance < best[1].0 => best[1] = (distance, at),
                _ => {}
            }
        }
        best.map(|(_, at)| at)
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
}

impl<'a> Clusters<'a> {
    /// Each point goes to its nearest centre, and the centres move to the means.
    pub fn new(points: &'a Points, centres: Points) -> Clusters<'a> {
        let homes = points.iter().map(|point| centres.nearest(point)[0]).collect();
        let mut clusters = Clusters { points, sizes: vec![0.0; centres.len()], centres, homes };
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

    fn transfer(&mut self, point: usize, to: usize) {
        for (cluster, change) in [(std::mem::replace(&mut self.homes[point], to), -1.0), (to, 1.0)] {
            let size = self.sizes[cluster];
            let coordinates = self.centres.get_mut(cluster).iter_mut().zip(self.points.get(point));
            coordinates.for_each(|(centre, x)| *centre = (*centre * size + change * x) / (size + change));
            self.sizes[cluster] += change;
        }
    }

    /// Moves each point to its nearest centre, until none moves. The centres follow at once, or after each round.
    pub fn reassign(
        &mut self,
        cx: &mut Context,
        rounds: std::ops::RangeInclusive<usize>,
        is_eager: bool,
    ) -> Result<(usize, Ending)> {
        for round in rounds.clone() {
            cx.poll()?;
            let mut has_moved = false;
            for (at, point) in self.points.iter().enumerate() {
                let [nearest, _] = self.centres.nearest(point);
                if nearest != self.homes[at] {
                    has_moved = true;
                    if is_eager { self.transfer(at, nearest) } else { self.homes[at] = nearest }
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

    /// Moves single points while that lowers the sum of squares. `start` is the centres that made the clusters.
    pub fn hartigan_wong(&mut self, cx: &mut Context, start: &Points, rounds: usize) -> Result<(usize, Ending)> {
        let (count, k) = (self.points.len(), self.sizes.len());
        let mut search = Search {
            seconds: self.points.iter().map(|point| start.nearest(point)[1]).collect(),
            factors: self.sizes.iter().map(|&size| Factors::new(size)).collect(),
            live_until: vec![count + 1; k],
            changed_at: vec![0; k],
            calm: 0,
            clusters: self,
        };
        for round in 1..=rounds {
            cx.poll()?;
            if search.optimal_transfers() {
                return Ok((round, Ending::Converged));
            } else if !search.quick_transfers(cx)? {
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
    /// The cluster that each point would go to if it moved.
    seconds: Vec<usize>,
    factors: Vec<Factors>,
    /// The step of the optimal stage from which all points have seen a cluster as it is.
    live_until: Vec<usize>,
    /// The same for the quick stage.
    changed_at: Vec<usize>,
    /// Optimal steps since the last transfer.
    calm: usize,
}

impl Search<'_, '_> {
    #[inline]
    fn saving(&self, point: usize) -> f64 {
        let home = self.clusters.homes[point];
        self.clusters.distance(point, home) * self.factors[home].leaving
    }

    fn transfer(&mut self, point: usize, to: usize) {
        let from = self.clusters.homes[point];
        self.clusters.transfer(point, to);
        (self.seconds[point], self.calm) = (from, 0);
        [from, to].into_iter().for_each(|cluster| self.factors[cluster] = Factors::new(self.clusters.sizes[cluster]));
    }

    /// Offers each point every cluster that has changed. Tells whether all points are where they should be.
    fn optimal_transfers(&mut self) -> bool {
        let count = self.seconds.len();
        self.changed_at.fill(0);
        for (point, step) in (0..count).zip(1..) {
            self.calm += 1;
            let (home, second) = (self.clusters.homes[point], self.seconds[point]);
            if self.clusters.sizes[home] > 1.0 {
                let (mut best, mut cost) =
                    (second, self.clusters.distance(point, second) * self.factors[second].joining);
                for other in (0..self.factors.len()).filter(|&other| other != home && other != second) {
                    if step < self.live_until[home].max(self.live_until[other])
                        && let distance = self.clusters.distance(point, other)
                        && distance < cost / self.factors[other].joining
                    {
                        (best, cost) = (other, distance * self.factors[other].joining);
                    }
                }
                self.seconds[point] = best;
                if cost < self.saving(point) {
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

    /// Offers each point only its second cluster, round and round. Tells whether that came to rest.
    fn quick_transfers(&mut self, cx: &mut Context) -> Result<bool> {
        let (count, mut last_transfer) = (self.seconds.len(), 0);
        for (point, step) in (0..count).cycle().zip(1..QUICK_PASSES * count) {
            if point == 0 {
                cx.poll()?;
            }
            let (home, second) = (self.clusters.homes[point], self.seconds[point]);
            if step < self.changed_at[home].max(self.changed_at[second])
                && self.clusters.sizes[home] > 1.0
                && self.clusters.distance(point, second) < self.saving(point) / self.factors[second].joining
            {
                self.transfer(point, second);
                last_transfer = step;
                for cluster in [home, second] {
                    (self.live_until[cluster], self.changed_at[cluster]) = (count + 1, step + count);
                }
            }
            if step == last_transfer + count {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
