//! What scripts ask about the software that they run on.

use std::env::consts::{ARCH, OS};

use super::packages::{STANDARD_PACKAGES, check_package};
use super::strings::Text;
use super::version_numbers::CLASSES;
use crate::library::prelude::*;

/// The GNU R whose answers vecr gives.
const GNU_R: [i32; 3] = [4, 5, 3];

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

/// Facts about the system. Those that would tell the machine apart are `"unknown"`, and the names of the user come from
/// the environment variables, where the script may read them.
#[builtin("Sys.info()")]
fn system_info(cx: &mut Context) -> Result<Value> {
    let system = match OS {
        "macos" => "Darwin".into(),
        other => other[..1].to_uppercase() + &other[1..],
    };
    let user = ["USER", "LOGNAME", "USERNAME"].into_iter().find_map(|variable| cx.gate.setting(variable));
    let (user, unknown) = (user.as_deref().unwrap_or("unknown"), "unknown");
    let names = ["sysname", "release", "version", "nodename", "machine", "login", "user", "effective_user"];
    Ok(Value::strings([&system, unknown, unknown, unknown, ARCH, user, user, user])
        .with_names(Some(names.map(Str::new))))
}

/// The number of this process.
#[builtin("Sys.getpid()")]
fn process_id() -> Result<Value> {
    Ok(Value::count(std::process::id() as usize))
}

/// The version of a standard package, which is that of R.
#[builtin("packageVersion(pkg)")]
fn version_of_package(package: Str) -> Result<Value> {
    check_package(&package)?;
    get_r_version()?.with_class(&CLASSES[1..])
}

/// Which of GNU R's optional features vecr has: all of them, or those that `what` names.
#[builtin("capabilities(what = NULL)")]
fn capabilities(what: Option<Text>) -> Result<Value> {
    const PRESENT: [&str; 4] = ["jpeg", "png", "iconv", "cairo"];
    const ALL: &str = "jpeg png tiff tcltk X11 aqua http/ftp sockets libxml fifo cledit iconv NLS \
                       Rprof profmem cairo ICU long.double libcurl";
    let names: Vec<Str> = match what {
        Some(what) => what.iter().filter(|name| ALL.split(' ').any(|known| *name == known)).cloned().collect(),
        None => ALL.split(' ').map(Str::new).collect(),
    };
    Ok(Value::from_iter(names.iter().map(|name| Logical::from(PRESENT.contains(&name.as_str()))))
        .with_names(Some(names)))
}

builtins![
    capabilities,
    r_version,
    get_r_version,
    system_info,
    process_id,
    version_of_package,
    session_info,
    print_session_info
];
