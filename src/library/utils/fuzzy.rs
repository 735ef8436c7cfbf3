//! Finding the strings that have a part within some edits of a pattern.

use regex_syntax::hir::Hir;

use super::approximate::{Edit, Scoring, best_match};
use super::edit_distance::{Costs, Reading, amounts};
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
        // GNU R bounds the edits that lead from the text to the pattern, though its costs are of those that lead back.
        let parts = [("cost", 0), ("all", 1), ("deletions", 2), ("insertions", 3), ("substitutions", 4)];
        let mut bounds = [None; 5];
        match (&amounts(cx, given, "match distance")?[..], given.as_list().is_some()) {
            (&[cost], false) => bounds[0] = Some(cost),
            (amounts, true) if let Some(names) = given.names() => {
                for (name, &bound) in names.iter().zip(amounts) {
                    bounds[choose(&name.clone().into(), &parts)?] = Some(bound);
                }
            }
            _ => bail!("'max.distance' must be one number or a named list"),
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

    fn most_edits(&self) -> f64 {
        let cheapest = self.costs.0.into_iter().fold(f64::INFINITY, f64::min);
        (self.cost / cheapest).ceil().min(self.all).min(self.each.iter().sum())
    }

    /// An edit spoils only one piece of a fixed pattern, so of more pieces than there are edits, one must be in the text.
    fn has_whole_piece(&self, pattern: &[char], text: &[char]) -> bool {
        let len = (pattern.len() as f64 / (self.most_edits() + 1.0)) as usize;
        len == 0 || pattern.chunks_exact(len).any(|piece| text.windows(len).any(|part| part.iter().eq(piece)))
    }

    /// The tests that need only one number in a cell go first.
    fn has_match(&self, pattern: &Hir, text: &[char]) -> Result<bool> {
        for (costs, most) in [(self.costs, self.cost), (Costs::EVEN, self.all)] {
            if most.is_finite() && best_match(&costs, pattern, text)? > most {
                return Ok(false);
            }
        }
        let only_cost_counts = self.all.is_infinite() && self.each.iter().all(|most| most.is_infinite());
        Ok(only_cost_counts || !best_match(self, pattern, text)?.is_empty())
    }
}

/// No one way to a cell is best under several bounds, so each keeps all that are allowed and that none other beats.
impl Scoring for Bounds {
    type Score = Vec<Edits>;

    fn perfect(&self) -> Vec<Edits> {
        vec![[0; 3]]
    }

    fn unreachable(&self) -> Vec<Edits> {
        Vec::new()
    }

    fn improve(&self, best: &mut Vec<Edits>, ways: &Vec<Edits>, edit: Option<Edit>) {
        let beats = |a: &Edits, b: &Edits| a.iter().zip(b).all(|(a, b)| a <= b);
        for mut edits in ways.iter().copied() {
            edit.into_iter().for_each(|edit| edits[edit as usize] += 1);
            if self.allow(edits) && !best.iter().any(|kept| beats(kept, &edits)) {
                best.retain(|kept| !beats(&edits, kept));
                best.push(edits);
            }
        }
    }
}

/// What `agrep` and `agrepl` both take.
struct Search {
    pattern: Text,
    x: Text,
    max_distance: Value,
    costs: Option<Costs>,
    fixed: OnIfUnclear,
}

impl Search {
    /// Whether each string matches, unless the pattern is NA.
    fn run(&self, cx: &mut Context, reading: &Reading) -> Result<Option<Vec<Logical>>> {
        let source = self.pattern.single(cx, "pattern")?;
        let letters = reading.letters(source).unwrap_or_default();
        let bounds = Bounds::new(cx, &self.max_distance, self.costs.unwrap_or(Costs::EVEN), letters.len())?;
        let Some(pattern) = reading.pattern(source, self.fixed.0)? else { return Ok(None) };
        if source.is_empty() {
            bail!("'pattern' must be a non-empty character string");
        }
        let is_close = |text| {
            let text = reading.letters(text).filter(|text| !self.fixed.0 || bounds.has_whole_piece(&letters, text));
            text.map_or(Ok(false), |text| bounds.has_match(&pattern, &text))
        };
        self.x.iter().map(is_close).map(|found| found.map(|found| Some(Logical::from(found)))).collect()
    }

    fn unknown_places(&self) -> Result<Value> {
        filled(NA_INTEGER, self.x.len()).map(Value::from)
    }
}

/// Whether each string has a part within `max.distance` of `pattern`.
///
/// That bounds the cost of the edits, or by name their `cost`, `all` of them, and each kind. A number below 1 is a share
/// of the pattern's length. `costs` is as for `adist`. Unless `fixed`, the pattern is a regular expression.
#[builtin("agrepl(pattern, x, max.distance = 0.1, costs = NULL, ignore.case = FALSE, fixed = TRUE, useBytes = FALSE)")]
fn agrepl(
    cx: &mut Context,
    #[gathers(pattern, x, max_distance, costs, fixed)] search: Search,
    #[gathers(ignore_case, usebytes)] reading: Reading,
) -> Result<Value> {
    search.run(cx, &reading)?.map_or_else(|| search.unknown_places(), |found| Ok(found.into()))
}

/// The positions at which `agrepl` holds, or with `value` the strings there.
#[builtin(
    "agrep(pattern, x, max.distance = 0.1, costs = NULL, ignore.case = FALSE, value = FALSE, fixed = TRUE, \
     useBytes = FALSE)"
)]
fn agrep(
    cx: &mut Context,
    #[gathers(pattern, x, max_distance, costs, fixed)] search: Search,
    #[gathers(ignore_case, usebytes)] reading: Reading,
    OffIfUnclear(value): OffIfUnclear,
) -> Result<Value> {
    let Some(found) = search.run(cx, &reading)? else {
        let unknown = search.unknown_places()?;
        return Ok(if value { unknown.coerce(Type::Character, cx)?.with_names(search.x.0.names()) } else { unknown });
    };
    let places: Vec<i32> = (1..).zip(found).filter_map(|(at, found)| (found == Logical::TRUE).then_some(at)).collect();
    if value { gather_named(&search.x.0, &Positions::ordinals(&places)) } else { Ok(places.into()) }
}
