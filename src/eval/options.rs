//! What `options()` holds.

use super::Machine;
use crate::format::PrintOptions;
use crate::value::number::Notation;
use crate::value::{Str, Value};

#[derive(Default)]
pub struct Options {
    /// Only those that a script has set.
    set: Vec<(Str, Value)>,
    /// Three of them, kept at hand because every `cat` and `paste` needs them.
    notation: Notation,
}

type Preset = (&'static str, fn() -> Value);

const DEFAULTS: &[Preset] = &[
    ("contrasts", || {
        Value::strings(["contr.treatment", "contr.poly"]).with_names(Some(["unordered".into(), "ordered".into()]))
    }),
    ("digits", || 7.into()),
    ("echo", || false.into()),
    ("encoding", || "native.enc".into()),
    ("expressions", || 5000.into()),
    ("keep.source", || false.into()),
    ("max.print", || 99999.into()),
    ("na.action", || "na.omit".into()),
    ("OutDec", || ".".into()),
    ("scipen", || 0.into()),
    ("show.signif.stars", || true.into()),
    ("ts.eps", || 1e-5.into()),
    ("useFancyQuotes", || true.into()),
    ("verbose", || false.into()),
    ("warn", || 0.into()),
    ("width", || 80.into()),
];

impl Options {
    /// The option's value, or `NULL`.
    pub fn get(&self, name: &str) -> Value {
        match self.set.iter().find(|(own, _)| own == name) {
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
        self.set.retain(|(own, _)| own != name);
        self.set.extend((!value.is_null()).then(|| (name.clone(), value)));
        self.notation = Notation {
            digits: self.integer("digits").max(1) as usize,
            scipen: self.integer("scipen"),
            decimal_mark: self.get("OutDec").as_string().and_then(|mark| mark.chars().next()).unwrap_or('.'),
        };
    }

    pub fn names(&self) -> Vec<Str> {
        let defaults = DEFAULTS.iter().map(|(name, _)| Str::new(name));
        let mut names: Vec<Str> = self.set.iter().map(|(name, _)| name.clone()).chain(defaults).collect();
        names.sort_by(|a, b| a.as_str().cmp(b));
        names.dedup();
        names
    }
}

impl Machine {
    pub fn notation(&self) -> Notation {
        self.options.notation
    }

    pub fn print_options(&self) -> PrintOptions {
        let count = |name| self.options.integer(name).max(0) as usize;
        PrintOptions { notation: self.notation(), width: count("width"), max: count("max.print"), ..Default::default() }
    }
}
