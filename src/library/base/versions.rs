//! Version numbers, with which scripts ask what they are running on.
//!
//! A vector of versions is a list of integer vectors.

use std::cmp::Ordering;
use std::env::consts::{ARCH, OS};

use super::packages::{STANDARD_PACKAGES, check_package};
use crate::library::prelude::*;

/// The GNU R whose answers vecr gives.
const GNU_R: [i32; 3] = [4, 5, 3];
const CLASSES: [&str; 3] = ["R_system_version", "package_version", "numeric_version"];

pub fn version_string() -> Value {
    format!("R version {} (vecr {})", dotted(&GNU_R), env!("CARGO_PKG_VERSION")).into()
}

fn dotted(parts: &[i32]) -> String {
    parts.iter().map(i32::to_string).collect::<Vec<_>>().join(".")
}

fn platform() -> String {
    format!("{ARCH}-{OS}")
}

/// What `R.Version()` gives.
pub fn description() -> Value {
    Value::record([
        ("platform", platform().into()),
        ("arch", ARCH.into()),
        ("os", OS.into()),
        ("system", format!("{ARCH}, {OS}").into()),
        ("status", "".into()),
        ("major", dotted(&GNU_R[..1]).into()),
        ("minor", dotted(&GNU_R[1..]).into()),
        ("language", "R".into()),
        ("version.string", version_string()),
    ])
}

/// A list that describes the version of R and the machine. `R.version` and `version` hold it too.
#[builtin("R.Version()")]
fn r_version() -> Result<Value> {
    Ok(description())
}

/// The version of GNU R whose answers vecr gives.
///
/// ```r
/// getRversion() >= "3.6.0"
/// #> [1] TRUE
/// ```
#[builtin("getRversion()")]
fn get_r_version() -> Result<Value> {
    Value::list(vec![GNU_R.to_vec().into()]).with_class(&CLASSES)
}

/// What a report of a script's run should say about the software.
#[builtin("sessionInfo()")]
fn session_info() -> Result<Value> {
    let facts = [
        ("R.version", description()),
        ("platform", platform().into()),
        ("basePkgs", Value::strings(STANDARD_PACKAGES)),
    ];
    Value::record(facts).with_class(&["sessionInfo"])
}

/// Prints the version and the platform.
#[builtin("print.sessionInfo(x, ...)", invisible)]
fn print_session_info(cx: &mut Context, x: Value, _: NoDots) -> Result<Value> {
    let description = cx.field(&x, &"R.version".into())?;
    for (label, name) in [("", "version.string"), ("Platform: ", "platform")] {
        let fact = cx.field(&description, &name.into())?.first::<Str>()?;
        cx.output(&format!("{label}{fact}\n"))?;
    }
    Ok(x)
}

/// The version of a standard package, which is that of R.
#[builtin("packageVersion(pkg)")]
fn version_of_package(package: Str) -> Result<Value> {
    check_package(&package)?;
    get_r_version()?.with_class(&CLASSES[1..])
}

/// The versions in `x`, each of at least `fewest` numbers. One that is malformed is an error if `strict`, or else empty.
fn read(x: &Value, fewest: usize, strict: bool) -> Result<Vec<Vec<i32>>> {
    if let Some(versions) = x.as_list().filter(|_| x.inherits("numeric_version")) {
        return versions.iter().map(|version| Ok(version.cast::<i32>(&mut Quietly)?.into_owned())).collect();
    }
    let Some(texts) = x.as_strings().or(x.is_empty().then_some(&[])) else {
        bail!("invalid non-character version specification 'x' (type: {})", x.type_of())
    };
    let number = |part: &str| part.parse::<i32>().ok().filter(|_| !part.starts_with('+'));
    let parse = |text: &Str| match text.split(['.', '-']).map(number).collect::<Option<Vec<i32>>>() {
        Some(parts) if parts.len() >= fewest => Ok(parts),
        _ if strict && !text.is_na() => Err(Error::new(format!("invalid version specification ‘{text}’"))),
        _ => Ok(Vec::new()),
    };
    texts.iter().map(parse).collect()
}

fn versions(x: Value, classes: &[&str], strict: bool) -> Result<Value> {
    let versions = read(&x, classes.len(), strict)?;
    Value::list(versions.into_iter().map(Value::from).collect()).with_names(x.names()).with_class(classes)
}

/// Strings such as `"1.10.2"` as versions, which compare number by number. Unless `strict`, a malformed one is NA.
#[builtin("numeric_version(x, strict = TRUE)", alias = "as.numeric_version")]
fn numeric_version(x: Value, strict: bool) -> Result<Value> {
    versions(x, &CLASSES[2..], strict)
}

/// Like `numeric_version`, for versions of at least two numbers.
#[builtin("package_version(x, strict = TRUE)", alias = "as.package_version")]
fn package_version(x: Value, strict: bool) -> Result<Value> {
    versions(x, &CLASSES[1..], strict)
}

/// Compares versions with each other or with strings.
#[builtin("Ops.numeric_version(e1, e2)")]
fn compare(cx: &mut Context, left: Value, right: Value) -> Result<Value> {
    let generic = cx.generic.clone();
    if !matches!(generic.as_str(), "<" | "<=" | "==" | "!=" | ">=" | ">") {
        bail!("{generic} not defined for \"numeric_version\" objects");
    }
    let (left, right) = (read(&left, 1, true)?, read(&right, 1, true)?);
    let sign = |(a, b): (&Vec<i32>, &Vec<i32>)| {
        let part = |version: &[i32], at: usize| version.get(at).copied().unwrap_or(0);
        let unequal = (0..a.len().max(b.len())).map(|at| part(a, at).cmp(&part(b, at))).find(|order| order.is_ne());
        if a.is_empty() || b.is_empty() { NA_INTEGER } else { unequal.unwrap_or(Ordering::Equal) as i32 }
    };
    let signs: Value =
        left.iter().cycle().zip(right.iter().cycle()).take(left.len().max(right.len())).map(sign).collect();
    cx.call_base(&generic, [signs, Value::from(0)])
}

/// Versions as strings, with dots between the numbers.
#[builtin("as.character.numeric_version(x, ...)", alias = "format.numeric_version")]
fn to_text(x: Value, _: SpareDots) -> Result<Vec<Str>> {
    let text = |version: &Vec<i32>| if version.is_empty() { Str::NA } else { Str::from(dotted(version)) };
    Ok(read(&x, 1, true)?.iter().map(text).collect())
}

/// Prints versions between single quotes.
#[builtin("print.numeric_version(x, ...)", invisible)]
fn print(cx: &mut Context, x: Value, _: NoDots) -> Result<Value> {
    if x.is_empty() {
        return cx.output("<0 elements>\n").map(|()| x);
    }
    let quoted = |text: &Str| if text.is_na() { Str::NA } else { Str::from(format!("‘{text}’")) };
    let shown: Value = to_text(x.clone(), SpareDots)?.iter().map(quoted).collect();
    cx.call_base("print", [Argument::from(shown.with_names(x.names())), Argument::named("quote", false)]).map(|_| x)
}

/// The `major`, `minor` or `patchlevel` number of each version.
#[builtin("`$.package_version`(x, name)")]
fn part(x: Value, name: Str) -> Result<Value> {
    let Some(at) = ["major", "minor", "patchlevel"].iter().position(|part| part.starts_with(name.as_str())) else {
        return Ok(Value::NULL);
    };
    Ok(read(&x, 1, true)?.iter().map(|version| version.get(at).copied().unwrap_or(NA_INTEGER)).collect())
}

builtins![
    r_version,
    get_r_version,
    version_of_package,
    numeric_version,
    package_version,
    compare,
    to_text,
    print,
    part,
    session_info,
    print_session_info
];
