//! Splitting the rows of an analysis of variance by groups of a factor's contrasts.

use super::anova::Source;
use super::{doubles, part};
use crate::library::prelude::*;
use crate::value::index;

/// The name of a group, and the ordinals of its contrasts.
type Group = (String, Value);

pub struct Split {
    /// For each term by name, a list of groups.
    groups: Value,
    /// Whether interactions are split as their factors are.
    expands: bool,
}

impl Split {
    pub fn new(groups: Value, expands: bool) -> Result<Split> {
        if groups.as_list().is_none() {
            bail!("the 'split' argument must be a list");
        }
        Ok(Split { groups, expands })
    }

    fn given_for(&self, label: &str) -> Result<Vec<Group>> {
        let own = part(&self.groups, label);
        let name = |at: usize| own.names().map_or_else(|| format!("C{}", at + 1), |names| names[at].to_string());
        (0..own.len()).map(|at| Ok((name(at), own.element(at)?))).collect()
    }

    /// A group for each combination of the groups of an interaction's factors.
    fn crossed(&self, interaction: &Source, all: &[Source]) -> Result<Vec<Group>> {
        let members = Vec::from_iter(interaction.label.split(':'));
        if members.len() < 2 || members.iter().all(|member| part(&self.groups, member).is_null()) {
            return Ok(Vec::new());
        }
        // The contrasts of the first factor change fastest.
        let (mut groups, mut stride) = (vec![(Vec::<String>::new(), Vec::from_iter(1..=interaction.df))], 1);
        for member in members {
            let width = all.iter().find(|source| source.label == *member).map_or(0, |source| source.df);
            let (own, mut finer) = (self.given_for(member)?, Vec::new());
            for (name, chosen) in own.iter().filter(|_| width > 0) {
                let chosen = doubles(chosen)?;
                let is_chosen = |ordinal: &usize| chosen.contains(&(((ordinal - 1) / stride % width + 1) as f64));
                finer.extend(groups.iter().map(|(names, ordinals)| {
                    (
                        [&names[..], std::slice::from_ref(name)].concat(),
                        ordinals.iter().copied().filter(is_chosen).collect(),
                    )
                }));
            }
            (groups, stride) = (if own.is_empty() { groups } else { finer }, stride * width);
            if stride == 0 {
                break;
            }
        }
        if stride != interaction.df {
            return Err(Error::unsupported(
                "splitting an interaction that lacks a main effect or some of its contrasts",
            ));
        }
        Ok(groups
            .into_iter()
            .map(|(names, ordinals)| (names.join("."), ordinals.iter().map(|&at| at as i32).collect()))
            .collect())
    }

    /// Follows each source that is split with a row for each of its groups. A stratum has sources for only some `terms`.
    pub fn apply(&self, cx: &mut Context, sources: Vec<Source>, terms: &[Str]) -> Result<Vec<Source>> {
        if !self.groups.names().unwrap_or_default().iter().all(|name| terms.contains(name)) {
            bail!("unknown name in the 'split' list");
        }
        let mut followers = Vec::new();
        for source in &sources {
            let given = self.given_for(&source.label)?;
            let groups = if given.is_empty() && self.expands { self.crossed(source, &sources)? } else { given };
            let row = |(name, chosen): Group| {
                let parts = doubles(&index::subset(&source.parts.clone().into(), &[chosen], true)?)?;
                Source::new(cx, source.term, format!("  {}: {name}", source.label).into(), parts.len(), parts)
            };
            followers.push(groups.into_iter().map(row).collect::<Result<Vec<_>>>()?);
        }
        Ok(sources.into_iter().zip(followers).flat_map(|(source, rows)| [source].into_iter().chain(rows)).collect())
    }
}
