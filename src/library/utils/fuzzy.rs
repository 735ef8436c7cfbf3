//! Finding the strings that have a part within some edits of a pattern.

use super::edit_distance::{Costs, Reading, distance};
use crate::library::base::strings::Text;
use crate::library::choice::choose;
use crate::library::prelude::*;
use crate::value::filled;
use crate::value::index::{Positions, gather_named};

builtins![agrepl, agrep];

/// How many insertions, deletions and substitutions.
type Edits = [u32; 3];

/// How far a match may be from the pattern.
struct Bounds {
    costs: Costs,
    cost: f64,
    all: f64,
    each: [f64; 3],
}

impl Bounds {
    /// Reads `max.distance`, in which a number below 1 is a share of the pattern's length.
    fn new(cx: &mut Context, given: &Value, costs: Costs, len: usize) -> Result<Bounds> {
        let parts = [("cost", 0), ("all", 1), ("insertions", 2), ("deletions", 3), ("substitutions", 4)];
        let mut bounds = [None; 5];
        match given.names() {
            None if given.type_of() > Type::Double && given.as_list().is_none() => {
                return Err(Error::invalid("max.distance"));
            }
            None => bounds[0] = Some(given.first::<f64>()?),
            Some(names) => {
                for (name, &bound) in names.iter().zip(given.cast::<f64>(cx)?.iter()) {
                    bounds[choose(&name.clone().into(), &parts)?] = Some(bound);
                }
            }
        }
        if bounds.iter().flatten().any(|&bound| bound < 0.0 || bound.is_nan()) {
            bail!("match distance components must be non-negative");
        }
        let [cost, all, each @ ..] = bounds;
        let all = all.or(cost.is_none().then_some(0.1));
        let absolute = |bound: Option<f64>, unit: f64| match bound {
            Some(share) if share < 1.0 => (share * len as f64 * unit).ceil(),
            bound => bound.map_or(f64::INFINITY, f64::ceil),
        };
        let (cost, all) = (absolute(cost, costs.0.into_iter().fold(0.0, f64::max)), absolute(all, 1.0));
        Ok(Bounds { costs, cost, all, each: each.map(|bound| absolute(bound, 1.0)) })
    }

    fn allow(&self, edits: Edits) -> bool {
        let edits = edits.map(f64::from);
        edits.iter().zip(self.each).all(|(&count, most)| count <= most)
            && edits.iter().sum::<f64>() <= self.all
            && edits.iter().zip(self.costs.0).map(|(count, cost)| count * cost).sum::<f64>() <= self.cost
    }

    fn has_match(&self, cx: &mut Context, pattern: &[char], text: &[char]) -> Result<bool> {
        if distance(cx, pattern, text, self.costs, true)? > self.cost {
            return Ok(false);
        } else if self.all.is_infinite() && self.each.iter().all(|most| most.is_infinite()) {
            return Ok(true);
        }
        // No one way to a cell of the table is best under several bounds, so each keeps all that none other beats.
        let mut row = vec![vec![[0; 3]]; text.len() + 1];
        for letter in pattern {
            cx.poll()?;
            let mut next = vec![self.best([(&row[0], Some(1))])];
            for (at, other) in text.iter().enumerate() {
                let ways = [(&next[at], Some(0)), (&row[at + 1], Some(1)), (&row[at], (letter != other).then_some(2))];
                next.push(self.best(ways));
            }
            row = next;
        }
        Ok(row.iter().any(|ways| !ways.is_empty()))
    }

    /// The allowed and unbeaten ones among some ways, each with one more edit of the kind beside it.
    fn best<const N: usize>(&self, sources: [(&Vec<Edits>, Option<usize>); N]) -> Vec<Edits> {
        let beats = |a: &Edits, b: &Edits| a.iter().zip(b).all(|(a, b)| a <= b);
        let mut best: Vec<Edits> = Vec::new();
        for (ways, kind) in sources {
            for mut edits in ways.iter().copied() {
                kind.into_iter().for_each(|kind| edits[kind] += 1);
                if self.allow(edits) && !best.iter().any(|kept| beats(kept, &edits)) {
                    best.retain(|kept| !beats(&edits, kept));
                    best.push(edits);
                }
            }
        }
        best
    }
}

/// What `agrep` and `agrepl` both take.
struct Search {
    pattern: Text,
    x: Text,
    max_distance: Value,
    costs: Option<Costs>,
}

impl Search {
    fn run(&self, cx: &mut Context, reading: &Reading) -> Result<Vec<Logical>> {
        let Some(pattern) = reading.pattern(self.pattern.single(cx, "pattern")?)? else {
            return filled(Logical::NA, self.x.len());
        };
        if pattern.is_empty() {
            bail!("'pattern' must be a non-empty character string");
        }
        let bounds = Bounds::new(cx, &self.max_distance, self.costs.unwrap_or(Costs::EVEN), pattern.len())?;
        let is_close = |text| reading.letters(text).map_or(Ok(false), |text| bounds.has_match(cx, &pattern, &text));
        self.x.iter().map(is_close).map(|found| found.map(Logical::from)).collect()
    }
}

/// Whether each string has a part within `max.distance` of `pattern`.
///
/// That bounds the cost of the edits, or by name their `cost`, `all` of them, and each kind. A number below 1 is a share
/// of the pattern's length. `costs` is as for `adist`.
#[builtin("agrepl(pattern, x, max.distance = 0.1, costs = NULL, ignore.case = FALSE, fixed = TRUE, useBytes = FALSE)")]
fn agrepl(
    cx: &mut Context,
    #[gathers(pattern, x, max_distance, costs)] search: Search,
    #[gathers(ignore_case, fixed, usebytes)] reading: Reading,
) -> Result<Vec<Logical>> {
    search.run(cx, &reading)
}

/// The positions at which `agrepl` holds, or with `value` the strings there.
#[builtin(
    "agrep(pattern, x, max.distance = 0.1, costs = NULL, ignore.case = FALSE, value = FALSE, fixed = TRUE, \
     useBytes = FALSE)"
)]
fn agrep(
    cx: &mut Context,
    #[gathers(pattern, x, max_distance, costs)] search: Search,
    #[gathers(ignore_case, fixed, usebytes)] reading: Reading,
    OffIfUnclear(value): OffIfUnclear,
) -> Result<Value> {
    let place = |(at, found): (i32, Logical)| found.get().map_or(Some(NA_INTEGER), |found| found.then_some(at));
    let places: Vec<i32> = (1..).zip(search.run(cx, &reading)?).filter_map(place).collect();
    if value { gather_named(&search.x.0, &Positions::ordinals(&places)) } else { Ok(places.into()) }
}
