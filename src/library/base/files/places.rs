//! The working directory, the temporary one, and paths made absolute.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use super::{Paths, metadata, reason};
use crate::eval::Access;
use crate::library::base::strings::{Text, longer, recycled};
use crate::library::prelude::*;

builtins!(getwd, setwd, tempdir, tempfile, nullfile, normalize_path, path_expand);

fn text_of(path: &Path) -> Str {
    Str::new(&path.to_string_lossy())
}

/// The directory in which relative paths start.
#[builtin("getwd()")]
fn getwd(cx: &mut Context) -> Result<Str> {
    Ok(text_of(&cx.gate.working_directory()?))
}

/// Changes the working directory, and gives the old one. Each interpreter has its own.
#[builtin("setwd(dir)", invisible)]
fn setwd(cx: &mut Context, directory: Value) -> Result<Str> {
    let Some(directory) = directory.as_string() else { bail!("character argument expected") };
    let old = getwd(cx)?;
    cx.gate.set_working_directory(directory).map(|()| old)
}

/// A private directory that is removed, with all that it holds, when the session ends. `check` makes it again if it
/// is gone.
#[builtin("tempdir(check = FALSE)")]
fn tempdir(cx: &mut Context, check: bool) -> Result<Str> {
    if check && !cx.gate.temporary_directory()?.is_dir() {
        cx.gate.remove_temporary_directory();
    }
    Ok(text_of(&cx.gate.temporary_directory()?))
}

/// Paths that no file has yet: `pattern`, some random digits and `fileext`, in `tmpdir`.
#[builtin("tempfile(pattern = 'file', tmpdir = tempdir(), fileext = '')")]
fn tempfile(cx: &mut Context, starts: Paths, directories: Option<Paths>, endings: Paths) -> Result<Vec<Str>> {
    let directories = match directories {
        Some(Paths(directories)) => directories,
        None => vec![tempdir(cx, false)?],
    };
    let parts = [&directories, &starts.0, &endings.0];
    let count = parts.iter().map(|part| part.len()).fold(1, longer);
    if count == 0 {
        bail!("no 'pattern', 'tmpdir' or 'fileext'");
    }
    let unused = |at: usize| loop {
        // Not from R's generator, whose stream must not move.
        let digits = RandomState::new().hash_one(at) >> 16;
        let [directory, start, ending] = parts.map(|part| recycled(part, at));
        let name = Str::from(format!("{directory}/{start}{digits:012x}{ending}"));
        if metadata(cx, &name)?.is_none() {
            return Ok(name);
        }
    };
    (0..count).map(unused).collect()
}

/// The path of the device that discards what is written to it.
#[builtin("nullfile()")]
fn nullfile() -> Result<Str> {
    Ok(if cfg!(windows) { "nul:" } else { "/dev/null" }.into())
}

/// Each path made absolute, with links followed. One that leads nowhere stays as it is, with a warning, or an error if
/// `mustWork` is TRUE, or neither if it is FALSE. `winslash` matters only on Windows.
#[builtin(r#"normalizePath(path, winslash = "\\", mustWork = NA)"#)]
fn normalize_path(cx: &mut Context, paths: Paths, slash: Str, must_work: Logical) -> Result<Vec<Str>> {
    let mut position = 0;
    paths.map(cx, |cx, name| {
        position += 1;
        let cause = match cx.gate.path(name, Access::Read)?.canonicalize() {
            Ok(real) if cfg!(windows) => return Ok(text_of(&real).replace('\\', &slash).into()),
            Ok(real) => return Ok(text_of(&real)),
            Err(cause) => format!("path[{position}]=\"{name}\": {}", reason(&cause)),
        };
        match must_work.get() {
            Some(true) => return Err(Error::new(cause)),
            Some(false) => {}
            None => cx.warn(&cause)?,
        }
        Ok(expanded(cx, name))
    })
}

fn expanded(cx: &Context, name: &Str) -> Str {
    name.get().map_or(Str::NA, |name| cx.gate.expand(name).into())
}

/// Each path with a leading `~` replaced by the home directory.
#[builtin("path.expand(path)")]
fn path_expand(cx: &mut Context, paths: Text) -> Result<Vec<Str>> {
    Ok(paths.iter().map(|name| expanded(cx, name)).collect())
}
