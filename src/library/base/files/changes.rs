//! Making, copying, renaming and removing files and directories.

use std::fs::{self, DirBuilder, File};
use std::io;
use std::path::Path;

use super::listing::{matching, names_in};
use super::{Manner, OutputFile, Paths, metadata, succeeded};
use crate::eval::Access;
use crate::library::base::strings::{longer, recycled};
use crate::library::prelude::*;
use crate::value::with_stack;

builtins!(file_create, dir_create, file_remove, unlink, file_rename, file_append, file_copy);

/// Makes empty files, emptying any that exist, and tells for each whether that worked.
#[builtin("file.create(..., showWarnings = TRUE)")]
fn file_create(cx: &mut Context, dots: Dots, warns: bool) -> Result<Vec<Logical>> {
    Paths::of_dots(cx, dots)?.map(cx, |cx, name| {
        let Some(name) = name.get() else { return Ok(Logical::FALSE) };
        let attempt = File::create(cx.gate.path(name, Access::Write)?).map(drop);
        Ok(((warns || attempt.is_ok()) && succeeded(cx, attempt, format_args!("create file '{name}'"))?).into())
    })
}

/// Makes a directory, and with `recursive` those above it. `mode` is its permissions, in octal, before the umask.
#[builtin("dir.create(path, showWarnings = TRUE, recursive = FALSE, mode = '0777')", invisible)]
fn dir_create(cx: &mut Context, name: Str, warns: bool, is_deep: bool, mode: Value) -> Result<bool> {
    let (path, mut builder) = (cx.gate.path(&name, Access::Write)?, DirBuilder::new());
    let mode = cx.call_base("as.octmode", [mode])?.first::<i32>()?;
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, mode as u32);
    if name.is_na() || path.exists() {
        return if warns { cx.warn(&format!("'{name}' already exists")) } else { Ok(()) }.map(|()| false);
    }
    let attempt = builder.recursive(is_deep).create(path);
    Ok((warns || attempt.is_ok()) && succeeded(cx, attempt, format_args!("create dir '{name}'"))?)
}

/// Removes files and empty directories, and tells for each whether that worked.
#[builtin("file.remove(...)")]
fn file_remove(cx: &mut Context, dots: Dots) -> Result<Vec<Logical>> {
    Paths::of_dots(cx, dots)?.map(cx, |cx, name| {
        let Some(name) = name.get() else { return Ok(Logical::FALSE) };
        let path = cx.gate.path(name, Access::Write)?;
        let is_directory = path.symlink_metadata().is_ok_and(|entry| entry.is_dir());
        let attempt = if is_directory { fs::remove_dir(path) } else { fs::remove_file(path) };
        Ok(succeeded(cx, attempt, format_args!("remove file '{name}'"))?.into())
    })
}

/// Removes files, and with `recursive` directories and all that they hold. It gives 1 if something is left, else 0.
///
/// With `expand` the paths may hold wildcards. A link is removed, never what it leads to. `force` first makes
/// directories writable. `.`, `..` and `~` are left alone.
#[builtin("unlink(x, recursive = FALSE, force = FALSE, expand = TRUE)", invisible)]
fn unlink(cx: &mut Context, names: Value, is_deep: bool, force: bool, expand: bool) -> Result<i32> {
    let Some(names) = names.as_strings().or(names.is_empty().then_some(&[])) else { return Err(Error::invalid("x")) };
    let mut is_left = false;
    for name in names.iter().filter_map(Str::get).filter(|name| name.trim_end_matches('/') != "~") {
        let matches = if expand && name.contains(['*', '?', '[']) { matching(cx, name)? } else { Vec::new() };
        for name in if matches.is_empty() { vec![name.into()] } else { matches } {
            // With a last slash, a link would stand for its target.
            let name = name.trim_end_matches('/');
            if matches!(name.rsplit('/').next(), Some("" | "." | "..")) {
                continue;
            }
            let literal = if expand || !name.starts_with('~') { name } else { &format!("./{name}") };
            let path = cx.gate.path(literal, Access::Write)?;
            is_left |= match path.symlink_metadata() {
                Ok(entry) if entry.is_dir() && is_deep && force => {
                    make_writable(&path).and(fs::remove_dir_all(path)).is_err()
                }
                Ok(entry) if entry.is_dir() => !is_deep || fs::remove_dir_all(path).is_err(),
                Ok(_) => fs::remove_file(path).is_err(),
                Err(_) => false,
            };
        }
    }
    Ok(is_left.into())
}

/// Lets the owner change every directory under `path`.
fn make_writable(path: &Path) -> io::Result<()> {
    if !path.symlink_metadata()?.is_dir() {
        return Ok(());
    }
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700)).ok();
    with_stack(|| fs::read_dir(path)?.try_for_each(|entry| make_writable(&entry?.path())))
}

/// Gives files new paths, replacing what is there, and tells for each whether that worked.
#[builtin("file.rename(from, to)")]
fn file_rename(cx: &mut Context, from: Paths, to: Paths) -> Result<Vec<Logical>> {
    if from.0.len() != to.0.len() {
        bail!("'from' and 'to' are of different lengths");
    }
    each_pair(cx, &from.0, &to.0, |cx, from, to| {
        let attempt = fs::rename(cx.gate.path(from, Access::Write)?, cx.gate.path(to, Access::Write)?);
        succeeded(cx, attempt, format_args!("rename file '{from}' to '{to}'"))
    })
}

fn each_pair(
    cx: &mut Context,
    first: &[Str],
    second: &[Str],
    act: impl Fn(&mut Context, &Str, &Str) -> Result<bool>,
) -> Result<Vec<Logical>> {
    let pairs = (0..longer(first.len(), second.len())).map(|at| (recycled(first, at), recycled(second, at)));
    pairs.map(|(first, second)| Ok((!first.is_na() && !second.is_na() && act(cx, first, second)?).into())).collect()
}

fn transfer(from: &Path, to: &Path, name: &Str, manner: Manner) -> io::Result<()> {
    let source = File::open(from)?;
    // A file that is added to itself must not chase its own end.
    let (len, mut target) = (source.metadata()?.len(), OutputFile::at(to, name, manner, None)?);
    let most = if matches!(manner, Manner::Append) { len } else { u64::MAX };
    io::copy(&mut io::Read::take(source, most), target.stream())?;
    target.commit()
}

/// Adds the content of each `file2` to the end of `file1`, and tells for each whether that worked.
#[builtin("file.append(file1, file2)")]
fn file_append(cx: &mut Context, targets: Paths, sources: Paths) -> Result<Vec<Logical>> {
    each_pair(cx, &targets.0, &sources.0, |cx, to, from| {
        let (source, target) = (cx.gate.path(from, Access::Read)?, cx.gate.path(to, Access::Write)?);
        Ok(transfer(&source, &target, to, Manner::Append).is_ok())
    })
}

/// The options of `file.copy`.
struct Copying {
    overwrites: bool,
    is_deep: bool,
    keeps_mode: bool,
    keeps_date: bool,
}

impl Copying {
    fn copy(&self, cx: &mut Context, from: &Str, to: &Str) -> Result<bool> {
        cx.poll()?;
        let Some(facts) = metadata(cx, from)? else { return Ok(false) };
        let (source, target) = (cx.gate.path(from, Access::Read)?, cx.gate.path(to, Access::Write)?);
        if facts.is_dir() {
            return self.copy_directory(cx, from, to);
        } else if target.exists() && !self.overwrites {
            return Ok(false);
        } else if target.exists() && source.canonicalize().ok() == target.canonicalize().ok() {
            bail!("file can't be copied both 'from' and 'to'");
        }
        let attempt = transfer(&source, &target, to, Manner::Replace).and_then(|()| {
            if self.keeps_date {
                File::open(&target)?.set_modified(facts.modified()?)?;
            }
            if self.keeps_mode && target.is_file() { fs::set_permissions(&target, facts.permissions()) } else { Ok(()) }
        });
        succeeded(cx, attempt, format_args!("create file '{to}'"))
    }

    fn copy_directory(&self, cx: &mut Context, from: &Str, to: &Str) -> Result<bool> {
        if !self.is_deep {
            return cx.warn("directories are omitted unless 'recursive = TRUE'").map(|()| false);
        }
        let (source, target) = (cx.gate.path(from, Access::Read)?, cx.gate.path(to, Access::Write)?);
        let real = source.canonicalize().ok();
        if target.ancestors().any(|above| above.canonicalize().ok() == real) {
            bail!("attempt to copy a directory to itself");
        } else if source.ancestors().skip(1).any(|above| source.is_symlink() && above.canonicalize().ok() == real) {
            return cx.warn(&format!("'{from}' is a link to a directory that holds it")).map(|()| false);
        }
        let mut is_whole = succeeded(cx, fs::create_dir_all(target), format_args!("create dir '{to}'"))?;
        for name in names_in(&source) {
            is_whole &= with_stack(|| self.copy(cx, &format!("{from}/{name}").into(), &format!("{to}/{name}").into()))?;
        }
        Ok(is_whole)
    }
}

/// Copies files to new paths, or into the one directory `to`, and tells for each whether that worked.
///
/// A file that exists is kept unless `overwrite`. `recursive` copies directories, into a directory that exists.
#[builtin("file.copy(from, to, overwrite = recursive, recursive = FALSE, copy.mode = TRUE, copy.date = FALSE)")]
fn file_copy(
    cx: &mut Context,
    from: Paths,
    to: Paths,
    overwrites: Option<bool>,
    is_deep: bool,
    keeps_mode: bool,
    keeps_date: bool,
) -> Result<Vec<Logical>> {
    let mut copying = Copying { overwrites: overwrites.unwrap_or(is_deep), is_deep, keeps_mode, keeps_date };
    let targets = match &to.0[..] {
        [directory] if metadata(cx, directory)?.is_some_and(|file| file.is_dir()) => {
            let names = from.0.iter().map(|from| from.trim_end_matches('/').rsplit('/').next().unwrap_or_default());
            names.map(|name| format!("{directory}/{name}").into()).collect()
        }
        targets if from.0.len() > targets.len() => bail!("more 'from' files than 'to' files"),
        _ => {
            if std::mem::take(&mut copying.is_deep) {
                cx.warn("'recursive' will be ignored as 'to' is not a single existing directory")?;
            }
            to.0
        }
    };
    each_pair(cx, &from.0, &targets, |cx, from, to| copying.copy(cx, from, to))
}
