//! What `options()` holds.

use crate::value::{Str, Value};

/// Only the options that a script has set are stored.
#[derive(Default)]
pub struct Options(Vec<(Str, Value)>);

type Preset = (&'static str, fn() -> Value);

const DEFAULTS: &[Preset] = &[
    ("digits", || 7.into()),
    ("expressions", || 5000.into()),
    ("max.print", || 99999.into()),
    ("OutDec", || ".".into()),
    ("scipen", || 0.into()),
    ("useFancyQuotes", || true.into()),
    ("warn", || 0.into()),
    ("width", || 80.into()),
];

impl Options {
    /// The option's value, or `NULL`.
    pub fn get(&self, name: &str) -> Value {
        match self.0.iter().find(|(own, _)| own == name) {
            Some((_, value)) => value.clone(),
            None => DEFAULTS.iter().find(|(own, _)| *own == name).map(|(_, default)| default()).into(),
        }
    }

    /// An option that `options()` has checked to be a number.
    pub fn integer(&self, name: &str) -> i32 {
        self.get(name).first().unwrap_or_default()
    }

    /// `NULL` unsets the option.
    pub fn set(&mut self, name: &Str, value: Value) {
        self.0.retain(|(own, _)| own != name);
        self.0.extend((!value.is_null()).then(|| (name.clone(), value)));
    }

    pub fn names(&self) -> Vec<Str> {
        let defaults = DEFAULTS.iter().map(|(name, _)| Str::new(name));
        let mut names: Vec<Str> = self.0.iter().map(|(name, _)| name.clone()).chain(defaults).collect();
        names.sort_by(Str::collate);
        names.dedup();
        names
    }
}
