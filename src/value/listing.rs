//! The order in which GNU R lists an environment's variables. It promises none, but scripts print what it gives.

use super::{Result, Str, filled};

#[derive(Clone, Copy)]
pub enum Listing {
    /// The latest variable first, but last of all, and in their own order, those `given` at the start.
    Latest { given: usize },
    /// Bucket by bucket of a hash table that starts with this many.
    Hashed { buckets: usize },
}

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
                let hashes: Vec<u32> = names.iter().map(|name| pjw_hash(name)).collect();
                Ok(Table::of(&hashes, buckets)?.listed().map(|at| std::mem::take(&mut names[at])).collect())
            }
        }
    }
}

/// Chains of places among the names, each with the latest in front.
struct Table {
    fronts: Vec<u32>,
    next: Vec<u32>,
}

impl Table {
    const END: u32 = u32::MAX;

    fn new(buckets: usize, places: usize) -> Result<Table> {
        Ok(Table { fronts: filled(Table::END, buckets)?, next: filled(Table::END, places)? })
    }

    /// Replays the table's growth, which the order within a chain depends on.
    fn of(hashes: &[u32], buckets: usize) -> Result<Table> {
        let (mut table, mut load) = (Table::new(buckets, 0)?, 0);
        for (place, &hash) in hashes.iter().enumerate() {
            table.next.push(Table::END);
            table.insert(place, hash);
            load += 1;
            if load as f64 > table.fronts.len() as f64 * 0.85 {
                let mut wider = Table::new((table.fronts.len() as f64 * 1.2) as usize + 1, place + 1)?;
                table.listed().for_each(|place| wider.insert(place, hashes[place]));
                load = wider.fronts.iter().filter(|&&front| front != Table::END).count();
                table = wider;
            }
        }
        Ok(table)
    }

    fn insert(&mut self, place: usize, hash: u32) {
        let bucket = hash as usize % self.fronts.len();
        self.next[place] = std::mem::replace(&mut self.fronts[bucket], place as u32);
    }

    fn listed(&self) -> impl Iterator<Item = usize> {
        let link = |place: u32| (place != Table::END).then_some(place as usize);
        self.fronts
            .iter()
            .flat_map(move |&front| std::iter::successors(link(front), move |&place| link(self.next[place])))
    }
}

/// P. J. Weinberger's hash, over signed bytes.
fn pjw_hash(name: &str) -> u32 {
    name.bytes().fold(0, |hash: u32, byte| {
        let hash = (hash << 4).wrapping_add_signed((byte as i8).into());
        let top = hash & 0xf000_0000;
        hash ^ (top >> 24) ^ top
    })
}
