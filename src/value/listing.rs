//! The order in which GNU R lists an environment's variables. It promises none, but scripts print what it gives.

use smallvec::SmallVec;

use super::{Result, Str, filled};

#[derive(Clone, Copy)]
pub enum Listing {
    /// The latest variable first, but last of all, and in their own order, those `given` at the start.
    Latest { given: usize },
    /// Bucket by bucket of a hash table that starts with this many.
    Hashed { buckets: usize },
}

/// The variables of one bucket, earliest first, each with its hash and its place among the names.
type Bucket = SmallVec<[(u32, u32); 2]>;

impl Listing {
    /// That of `new.env()` and of the global environment.
    pub const USUAL: Listing = Listing::Hashed { buckets: 29 };

    /// `names` are in the order in which the variables were made.
    pub(super) fn arrange(self, mut names: Vec<Str>) -> Result<Vec<Str>> {
        match self {
            Listing::Latest { given } => {
                let given = given.min(names.len());
                names[given..].reverse();
                names.rotate_left(given);
                Ok(names)
            }
            Listing::Hashed { buckets } => {
                let table = hash_table(&names, buckets)?;
                Ok(listed(&table).map(|(_, at)| names[at as usize].clone()).collect())
            }
        }
    }
}

/// Replays the table's growth, which the order within a bucket depends on.
fn hash_table(names: &[Str], buckets: usize) -> Result<Vec<Bucket>> {
    let (mut table, mut load) = (filled(Bucket::new(), buckets)?, 0);
    for (name, at) in names.iter().zip(0..) {
        insert(&mut table, (pjw_hash(name), at));
        load += 1;
        if load as f64 > table.len() as f64 * 0.85 {
            let mut wider = filled(Bucket::new(), (table.len() as f64 * 1.2) as usize + 1)?;
            listed(&table).for_each(|entry| insert(&mut wider, entry));
            load = wider.iter().filter(|bucket| !bucket.is_empty()).count();
            table = wider;
        }
    }
    Ok(table)
}

fn insert(table: &mut [Bucket], entry: (u32, u32)) {
    let at = entry.0 as usize % table.len();
    table[at].push(entry);
}

fn listed(table: &[Bucket]) -> impl Iterator<Item = (u32, u32)> {
    table.iter().flat_map(|bucket| bucket.iter().rev().copied())
}

/// P. J. Weinberger's hash, over signed bytes.
fn pjw_hash(name: &str) -> u32 {
    name.bytes().fold(0, |hash: u32, byte| {
        let hash = (hash << 4).wrapping_add_signed((byte as i8).into());
        let top = hash & 0xf000_0000;
        hash ^ (top >> 24) ^ top
    })
}
