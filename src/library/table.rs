//! The library by name. It is immutable, so all interpreters share it.

use std::sync::LazyLock;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{base, datasets, stats, utils};
use crate::value::{Builtin, Library, Value};

#[derive(Clone, Copy)]
enum Entry {
    Function(&'static Builtin),
    Constant(fn() -> Value),
}

pub struct Table {
    entries: IndexMap<&'static str, Entry, FxBuildHasher>,
    method_classes: Vec<Vec<&'static str>>,
}

pub fn table() -> &'static Table {
    static TABLE: LazyLock<Table> = LazyLock::new(Table::new);
    &TABLE
}

pub(super) fn builtins() -> impl Iterator<Item = &'static Builtin> {
    let packages = [
        base::TOPICS,
        datasets::TOPICS,
        stats::TOPICS,
        utils::TOPICS,
        #[cfg(feature = "plots")]
        super::graphics::TOPICS,
    ];
    packages.into_iter().flatten().copied().flatten().copied().flatten()
}

/// The names that GNU R attaches, a line for each package. `tools/gnu-r-names.R` writes them.
const GNU_R_NAMES: &str = include_str!("gnu-r-names.txt");

/// The package in which GNU R has `name`.
pub fn package_in_gnu_r(name: &str) -> Option<&'static str> {
    static PACKAGES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
        // Of the packages that have a name, the first counts.
        let packages = GNU_R_NAMES.lines().rev().filter_map(|line| line.split_once(' '));
        packages.flat_map(|(package, names)| names.split(' ').map(move |name| (name, package))).collect()
    });
    PACKAGES.get(name).copied()
}

impl Table {
    fn new() -> Table {
        let functions = builtins().map(|builtin| (builtin.name, Entry::Function(builtin)));
        let constants =
            base::CONSTANTS.iter().chain(datasets::DATA_SETS).map(|&(name, make)| (name, Entry::Constant(make)));
        let entries: IndexMap<_, _, _> = functions.chain(constants).collect();
        let mut method_classes = vec![Vec::new(); entries.len()];
        for name in entries.keys().copied() {
            for (dot, _) in str::match_indices(name, '.') {
                if let Some(generic) = entries.get_index_of(&name[..dot]) {
                    method_classes[generic].push(&name[dot + 1..]);
                }
            }
        }
        Table { entries, method_classes }
    }
}

impl Library for Table {
    fn find(&self, name: &str) -> Option<usize> {
        self.entries.get_index_of(name)
    }

    fn len(&self) -> usize {
        self.entries.len()
    }

    fn name(&self, entry: usize) -> &'static str {
        self.entries.keys()[entry]
    }

    fn method_classes(&self, entry: usize) -> &[&'static str] {
        &self.method_classes[entry]
    }

    fn why_absent(&self, name: &str) -> Option<String> {
        Some(match package_in_gnu_r(name).filter(|_| self.find(name).is_none())? {
            "methods" => format!("S4 or reference classes, so it has no `{name}`"),
            package => format!("`{name}` of GNU R's {package} package"),
        })
    }

    fn load(&self, entry: usize) -> Value {
        match self.entries[entry] {
            Entry::Function(builtin) => builtin.into(),
            Entry::Constant(make) => make(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    #[test]
    fn no_name_is_declared_twice() {
        let mut seen = HashSet::new();
        let twice: Vec<_> = super::builtins().map(|builtin| builtin.name).filter(|name| !seen.insert(*name)).collect();
        assert_eq!(twice, [""; 0]);
    }
}
