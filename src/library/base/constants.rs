//! The variables of the base package.

use super::time::MONTHS;
use super::versions;
use crate::library::prelude::*;

type Constant = (&'static str, fn() -> Value);

pub static CONSTANTS: &[Constant] = &[
    ("pi", || std::f64::consts::PI.into()),
    ("T", || true.into()),
    ("F", || false.into()),
    ("letters", || Value::strings(('a'..='z').map(String::from))),
    ("LETTERS", || Value::strings(('A'..='Z').map(String::from))),
    ("month.name", || Value::strings(MONTHS)),
    ("month.abb", || Value::strings(MONTHS.map(|month| &month[..3]))),
    ("p.adjust.methods", || Value::strings(crate::library::stats::adjust::METHODS)),
    (".Machine", machine),
    (".Platform", platform),
    ("R.version.string", versions::version_string),
    ("R.version", version),
    ("version", version),
];

fn version() -> Value {
    versions::description().with_class(&["simple.list"]).expect("a list can have a class")
}

fn platform() -> Value {
    Value::record([
        ("OS.type", std::env::consts::FAMILY.into()),
        ("file.sep", "/".into()),
        ("dynlib.ext", if cfg!(windows) { ".dll" } else { ".so" }.into()),
        ("GUI", "unknown".into()),
        ("endian", if cfg!(target_endian = "big") { "big" } else { "little" }.into()),
        ("pkgType", "source".into()),
        ("path.sep", if cfg!(windows) { ";" } else { ":" }.into()),
        ("r_arch", "".into()),
    ])
}

fn machine() -> Value {
    Value::record([
        ("double.eps", f64::EPSILON.into()),
        ("double.neg.eps", (f64::EPSILON / 2.0).into()),
        ("double.xmin", f64::MIN_POSITIVE.into()),
        ("double.xmax", f64::MAX.into()),
        ("double.base", 2.into()),
        ("double.digits", 53.into()),
        ("double.rounding", 5.into()),
        ("double.guard", 0.into()),
        ("double.ulp.digits", (-52).into()),
        ("double.neg.ulp.digits", (-53).into()),
        ("double.exponent", 11.into()),
        ("double.min.exp", (-1022).into()),
        ("double.max.exp", 1024.into()),
        ("integer.max", i32::MAX.into()),
        ("sizeof.long", 8.into()),
        ("sizeof.longlong", 8.into()),
        ("sizeof.pointer", 8.into()),
    ])
}
