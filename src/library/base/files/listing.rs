//! Finding what directories hold.

use std::fs;
use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};

use super::Paths;
use crate::eval::Access;
use crate::library::prelude::*;

builtins!(list_files, list_dirs, sys_glob);

/// The names in a directory, in no order. One that cannot be read has none.
pub(super) fn names_in(directory: &Path) -> Vec<String> {
    let entries = fs::read_dir(directory).into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect()
}

/// Something found under a directory.
struct Entry {
    /// From that directory.
    path: String,
    is_directory: bool,
}

impl Entry {
    fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }
}

/// What is in the directory `name`, at any depth if `is_deep`. Links are followed, but not in a circle.
fn entries(cx: &mut Context, name: &Str, is_deep: bool, shows_hidden: bool) -> Result<Vec<Entry>> {
    let root = cx.gate.path(name, Access::Read)?;
    let (mut found, mut waiting) = (Vec::new(), vec![(String::new(), Vec::<PathBuf>::new())]);
    while let Some((prefix, mut trail)) = waiting.pop() {
        cx.poll()?;
        let real = root.join(&prefix).canonicalize().ok();
        let Some(real) = real.filter(|real| !trail.contains(real) && cx.gate.allows(real, Access::Read)) else {
            continue;
        };
        trail.push(real.clone());
        for name in names_in(&real).into_iter().filter(|name| shows_hidden || !name.starts_with('.')) {
            let entry = Entry { path: format!("{prefix}{name}"), is_directory: real.join(name).is_dir() };
            if is_deep && entry.is_directory {
                waiting.push((format!("{}/", entry.path), trail.clone()));
            }
            found.push(entry);
        }
    }
    Ok(found)
}

fn shown(cx: &Context, directory: &str, entry: &Entry, is_full: bool) -> Str {
    match is_full {
        true if directory == "/" => format!("/{}", entry.path).into(),
        true => format!("{}/{}", cx.gate.expand(directory), entry.path).into(),
        false => entry.path.as_str().into(),
    }
}

/// The sorted names of the files in some directories, or of those that the regular expression `pattern` matches.
///
/// `all.files` includes names that start with a dot, `full.names` puts the directory in front, and `recursive` looks
/// into subdirectories, which it lists only with `include.dirs`.
#[builtin(
    "list.files(path = '.', pattern = NULL, all.files = FALSE, full.names = FALSE, recursive = FALSE, \
     ignore.case = FALSE, include.dirs = FALSE, no.. = FALSE)",
    alias = "dir"
)]
fn list_files(
    cx: &mut Context,
    directories: Paths,
    pattern: Option<Value>,
    shows_hidden: bool,
    is_full: bool,
    is_deep: bool,
    ignores_case: bool,
    shows_directories: bool,
    hides_dots: bool,
) -> Result<Vec<Str>> {
    let (mut names, mut paths) = (Vec::new(), Vec::new());
    for directory in directories.0.iter().filter(|name| !name.is_na() && !name.is_empty()) {
        let mut found = entries(cx, directory, is_deep, shows_hidden)?;
        if shows_hidden && !is_deep && !hides_dots && cx.gate.path(directory, Access::Read)?.is_dir() {
            found.extend([".", ".."].map(|path| Entry { path: path.into(), is_directory: true }));
        }
        for entry in found.iter().filter(|entry| !entry.is_directory || !is_deep || shows_directories) {
            names.push(Str::new(entry.name()));
            paths.push(shown(cx, directory, entry, is_full));
        }
    }
    if let Some(pattern) = pattern.filter(|pattern| !pattern.is_empty()) {
        let matches = cx.call_base("grepl", [pattern.element(0)?, names.into(), ignores_case.into()])?;
        let matches = matches.cast::<Logical>(cx)?;
        paths = paths
            .into_iter()
            .zip(&*matches)
            .filter(|(_, fits)| **fits == Logical::TRUE)
            .map(|(path, _)| path)
            .collect();
    }
    cx.collation.sort(&mut paths)?;
    Ok(paths)
}

/// The sorted paths of the directories in some directories. With `recursive` those themselves are included.
#[builtin("list.dirs(path = '.', full.names = TRUE, recursive = TRUE)")]
fn list_dirs(cx: &mut Context, directories: Paths, is_full: bool, is_deep: bool) -> Result<Vec<Str>> {
    let mut paths = Vec::new();
    for directory in directories.0.iter().filter(|name| !name.is_na() && !name.is_empty()) {
        if is_deep && cx.gate.path(directory, Access::Read)?.is_dir() {
            paths.push(if is_full { cx.gate.expand(directory).into() } else { Str::EMPTY });
        }
        let found = entries(cx, directory, is_deep, true)?;
        paths.extend(found.iter().filter(|entry| entry.is_directory).map(|entry| shown(cx, directory, entry, is_full)));
    }
    cx.collation.sort(&mut paths)?;
    Ok(paths)
}

/// The paths that a pattern with `*`, `?` or `[...]` matches, in the order of their bytes.
///
/// The walk is not `glob::glob`'s, which would pass the gate and start from the process's directory.
pub(super) fn matching(cx: &mut Context, pattern: &str) -> Result<Vec<String>> {
    let options = MatchOptions { require_literal_leading_dot: true, ..MatchOptions::new() };
    let mut paths = vec![String::new()];
    for part in cx.gate.expand(pattern).split_inclusive('/') {
        cx.poll()?;
        let (name, slash) = part.strip_suffix('/').map_or((part, ""), |name| (name, "/"));
        let wildcard = Pattern::new(&name.replace("**", "*")).ok().filter(|_| name.contains(['*', '?', '[']));
        let Some(wildcard) = wildcard else {
            paths.iter_mut().for_each(|path| path.push_str(part));
            continue;
        };
        for directory in std::mem::take(&mut paths) {
            let names = names_in(&cx.gate.path(if directory.is_empty() { "." } else { &directory }, Access::Read)?);
            let names = names.iter().filter(|name| wildcard.matches_with(name, options));
            let found = names.map(|name| format!("{directory}{name}{slash}"));
            paths.extend(found.filter(|path| cx.gate.path(path, Access::Read).is_ok()));
        }
    }
    paths.retain(|path| cx.gate.path(path, Access::Read).is_ok_and(|path| path.symlink_metadata().is_ok()));
    paths.sort();
    Ok(paths)
}

/// The paths that patterns with `*`, `?` and `[...]` match. `dirmark` ends those of directories with a slash.
#[builtin("Sys.glob(paths, dirmark = FALSE)")]
fn sys_glob(cx: &mut Context, patterns: Paths, marks_directories: bool) -> Result<Vec<Str>> {
    let mut found = Vec::new();
    for pattern in &patterns.0 {
        for path in matching(cx, pattern)? {
            let is_marked = marks_directories && !path.ends_with('/') && cx.gate.path(&path, Access::Read)?.is_dir();
            found.push(if is_marked { path + "/" } else { path }.into());
        }
    }
    Ok(found)
}
