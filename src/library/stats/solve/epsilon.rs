//! Wynn's epsilon algorithm (1956), which finds the limit of a slowly converging sequence.

const MOST_TERMS: usize = 50;

/// The last two diagonals of the even columns of the table, interleaved as QUADPACK keeps them.
#[derive(Default)]
pub struct Extrapolator {
    table: Vec<f64>,
    /// The limits given so far, whose spread is the estimate of error.
    limits: Vec<f64>,
}

impl Extrapolator {
    pub fn push(&mut self, term: f64) {
        self.table.push(term);
    }

    /// Whether the sequence was too irregular to keep more than its last term.
    pub fn has_collapsed(&self) -> bool {
        self.table.len() == 1
    }

    /// The limit and its error, after a `push`.
    pub fn limit(&mut self) -> (f64, f64) {
        let (len, table) = (self.table.len(), &mut self.table);
        let (mut limit, mut least_change) = (table[len - 1], f64::MAX);
        let floored = |limit: f64, error: f64| (limit, error.max(5.0 * f64::EPSILON * limit.abs()));
        if len < 3 {
            return (limit, f64::MAX);
        }
        let is_same = |a: f64, b: f64| (a - b).abs() <= a.abs().max(b.abs()) * f64::EPSILON;
        let (mut kept, mut newest) = (if len == MOST_TERMS { len - 1 } else { len }, table[len - 1]);
        let mut updated = table.clone();
        updated.extend([newest; 2]);
        updated[len - 1] = f64::MAX;
        for column in 0..(len - 1) / 2 {
            let at = len - 1 - 2 * column;
            let (north, centre, west) = (updated[at - 2], updated[at - 1], updated[at]);
            let change = (newest - centre).abs() + (centre - north).abs();
            if is_same(newest, centre) && is_same(centre, north) {
                return floored(newest, change);
            }
            updated[at] = centre;
            let sum = 1.0 / (centre - west) + 1.0 / (newest - centre) - 1.0 / (centre - north);
            if is_same(centre, west)
                || is_same(newest, centre)
                || is_same(centre, north)
                || (sum * centre).abs() <= 1e-4
            {
                kept = 2 * column + 1;
                break;
            }
            let east = centre + 1.0 / sum;
            if change + (east - newest).abs() <= least_change {
                (limit, least_change) = (east, change + (east - newest).abs());
            }
            (updated[at], newest) = (east, east);
        }
        (1 - len % 2..len).step_by(2).for_each(|at| updated[at] = updated[at + 2]);
        *table = updated[len - kept..len].to_vec();

        let recent = self.limits.last_chunk::<3>();
        let error = recent.map_or(f64::MAX, |recent| recent.iter().rev().map(|earlier| (limit - earlier).abs()).sum());
        self.limits.push(limit);
        floored(limit, error)
    }
}
