//! Runs the R cases under `tests/cases` through the `vecr` command and holds it to their recorded answers.
//!
//! A line `#### name` starts a case, and a file without one is a single case. `#>` lines are the standard output
//! wanted, and `#! exit N` the exit status where that is not 0. `tools/record.py` has GNU R write both.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use libtest_mimic::{Arguments, Completion, Failed, Trial};

/// Another way to run some of the files, which must not change any answer.
struct Setting {
    name: &'static str,
    files: &'static [&'static str],
    variables: &'static [(&'static str, &'static str)],
}

const SETTINGS: &[Setting] = &[
    Setting { name: "one thread", files: &["core/large-vectors"], variables: &[("VECR_THREADS", "1")] },
    Setting { name: "five threads", files: &["core/large-vectors"], variables: &[("VECR_THREADS", "5")] },
    Setting {
        name: "opencl",
        files: &["core/large-vectors", "core/modulo", "core/remainders"],
        variables: &[("VECR_BACKEND", "opencl"), ("VECR_OPENCL_MIN", "2")],
    },
];

#[derive(Clone, Default)]
struct Case {
    name: String,
    code: String,
    output: Vec<String>,
    status: i32,
}

fn parse(text: &str) -> Vec<Case> {
    let mut cases = vec![Case::default()];
    for line in text.lines() {
        let case = cases.last_mut().unwrap();
        if let Some(name) = line.strip_prefix("#### ") {
            cases.push(Case { name: name.into(), ..Case::default() });
        } else if let Some(output) = line.strip_prefix("#>") {
            case.output.push(output.get(1..).unwrap_or("").into());
        } else if let Some(status) = line.strip_prefix("#! exit ") {
            case.status = status.parse().unwrap();
        } else {
            case.code.extend([line, "\n"]);
        }
    }
    cases.retain(|case| !case.code.trim().is_empty());
    cases
}

fn vecr() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_vecr"));
    command.envs([("LC_ALL", "C.UTF-8"), ("TZ", "UTC"), ("NO_COLOR", "1")]);
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

fn check(case: &Case, variables: &[(&str, &str)]) -> Result<Completion, Failed> {
    let wants_device = variables.contains(&("VECR_BACKEND", "opencl"));
    let has_device = || vecr().args(["--backend", "opencl", "-e", "1"]).output().is_ok_and(|run| run.status.success());
    if wants_device && std::env::var_os("VECR_REQUIRE_OPENCL").is_none() && !has_device() {
        return Ok(Completion::ignored_with("skipped: there is no OpenCL device"));
    }
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("case.R"), &case.code)?;
    let run = vecr().arg("case.R").current_dir(&folder).envs(variables.iter().copied()).output()?;
    let output = String::from_utf8_lossy(&run.stdout);
    if output.split_terminator('\n').eq(&case.output) && run.status.code() == Some(case.status) {
        return Ok(Completion::Completed);
    }
    let (wanted, errors) = (case.output.join("\n"), String::from_utf8_lossy(&run.stderr));
    Err(format!("wanted exit {}:\n{wanted}\n\ngot {}:\n{output}\n{errors}", case.status, run.status).into())
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect(),
        Err(_) => path.extension().filter(|extension| *extension == "R").map(|_| path.into()).into_iter().collect(),
    }
}

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let mut trials = Vec::new();
    for path in files_under(&root) {
        let file = path.strip_prefix(&root).unwrap().with_extension("").to_string_lossy().replace('\\', "/");
        let others = SETTINGS.iter().filter(|setting| setting.files.contains(&file.as_str()));
        let settings: Vec<_> =
            [("", &[][..])].into_iter().chain(others.map(|other| (other.name, other.variables))).collect();
        for case in parse(&fs::read_to_string(&path).unwrap()) {
            for &(kind, variables) in &settings {
                let (name, case) = (format!("{file}: {}", case.name), case.clone());
                trials.push(Trial::ignorable_test(name, move || check(&case, variables)).with_kind(kind));
            }
        }
    }
    trials.sort_by(|a, b| a.name().cmp(b.name()));
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
