//! What is known of files.

use std::fs::{File, Metadata};
use std::io;
use std::time::{SystemTime, UNIX_EPOCH};

use super::{Paths, metadata};
use crate::eval::Access;
use crate::library::base::data_frame::data_frame;
use crate::library::prelude::*;

builtins!(file_exists, dir_exists, file_test, file_size, file_mtime, file_mode, file_info, file_access);

/// A fact that `file.info` gives, for each of some files.
struct Facts(Vec<Option<Metadata>>);

impl Facts {
    fn of(cx: &Context, paths: &Paths) -> Result<Facts> {
        paths.0.iter().map(|name| metadata(cx, name)).collect::<Result<_>>().map(Facts)
    }

    fn column<T: Element>(&self, fact: impl Fn(&Metadata) -> T) -> Value {
        self.0.iter().map(|file| file.as_ref().map_or_else(T::na, &fact)).collect()
    }

    fn sizes(&self) -> Value {
        self.column(|file| file.len() as f64)
    }

    fn modes(&self) -> Result<Value> {
        self.column(|file| status(file).0).with_class(&["octmode"])
    }

    fn times(&self, time: fn(&Metadata) -> io::Result<SystemTime>) -> Result<Value> {
        let seconds = |time: SystemTime| match time.duration_since(UNIX_EPOCH) {
            Ok(after) => after.as_secs_f64(),
            Err(before) => -before.duration().as_secs_f64(),
        };
        self.column(|file| time(file).map_or(NA_REAL, seconds)).with_class(&["POSIXct", "POSIXt"])
    }
}

/// The permission bits, the time of the last change of status, and the ids of the owner and the group.
#[cfg(unix)]
fn status(file: &Metadata) -> (i32, f64, [i32; 2]) {
    use std::os::unix::fs::MetadataExt;
    let changed = file.ctime() as f64 + file.ctime_nsec() as f64 / 1e9;
    ((file.mode() & 0o7777) as i32, changed, [file.uid() as i32, file.gid() as i32])
}

#[cfg(not(unix))]
fn status(file: &Metadata) -> (i32, f64, [i32; 2]) {
    (if file.permissions().readonly() { 0o444 } else { 0o666 }, NA_REAL, [NA_INTEGER; 2])
}

/// Whether each path leads to a file or a directory.
#[builtin("file.exists(...)")]
fn file_exists(cx: &mut Context, dots: Dots) -> Result<Vec<Logical>> {
    Paths::of_dots(cx, dots)?.map(cx, |cx, name| Ok(metadata(cx, name)?.is_some().into()))
}

/// Whether each path leads to a directory.
#[builtin("dir.exists(paths)")]
fn dir_exists(cx: &mut Context, paths: Paths) -> Result<Vec<Logical>> {
    paths.map(cx, |cx, name| Ok(metadata(cx, name)?.is_some_and(|file| file.is_dir()).into()))
}

/// The size of each file in bytes, or NA where there is none.
#[builtin("file.size(...)")]
fn file_size(cx: &mut Context, dots: Dots) -> Result<Value> {
    let paths = Paths::of_dots(cx, dots)?;
    Ok(Facts::of(cx, &paths)?.sizes())
}

/// When each file was last written.
#[builtin("file.mtime(...)")]
fn file_mtime(cx: &mut Context, dots: Dots) -> Result<Value> {
    let paths = Paths::of_dots(cx, dots)?;
    Facts::of(cx, &paths)?.times(Metadata::modified)
}

/// The permissions of each file, in octal.
#[builtin("file.mode(...)")]
fn file_mode(cx: &mut Context, dots: Dots) -> Result<Value> {
    let paths = Paths::of_dots(cx, dots)?;
    Facts::of(cx, &paths)?.modes()
}

/// A data frame with a row for each path: `size`, `isdir`, `mode`, and the times `mtime`, `ctime` and `atime`.
/// `extra_cols` adds `uid` and `gid`.
#[builtin("file.info(..., extra_cols = TRUE)")]
fn file_info(cx: &mut Context, dots: Dots, has_owners: bool) -> Result<Value> {
    let paths = Paths::of_dots(cx, dots)?;
    let facts = Facts::of(cx, &paths)?;
    let columns = [
        ("size", facts.sizes()),
        ("isdir", facts.column(|file| Logical::from(file.is_dir()))),
        ("mode", facts.modes()?),
        ("mtime", facts.times(Metadata::modified)?),
        ("ctime", facts.column(|file| status(file).1).with_class(&["POSIXct", "POSIXt"])?),
        ("atime", facts.times(Metadata::accessed)?),
    ];
    let owners = [("uid", 0), ("gid", 1)].map(|(name, at)| (name, facts.column(|file| status(file).2[at])));
    let columns = columns.into_iter().chain(owners.into_iter().filter(|_| has_owners));
    let (names, columns) = columns.map(|(name, column)| (Str::new(name), column)).unzip();
    data_frame(names, columns, Some(paths.0.into()))
}

/// 0 for each file that exists and allows `mode`, and otherwise -1. `mode` is a sum of 4 to read, 2 to write and 1 to
/// execute.
#[builtin("file.access(names, mode = 0)")]
fn file_access(cx: &mut Context, names: Paths, mode: i32) -> Result<Value> {
    let verdicts = names.map(cx, |cx, name| {
        let Some(file) = metadata(cx, name)? else { return Ok(-1) };
        let path = cx.gate.path(name, Access::Read)?;
        // Opening a pipe would wait for its other end.
        let opens = |writes: bool| match file.is_file() {
            true => File::options().read(!writes).write(writes).open(&path).is_ok(),
            false => !writes || !file.permissions().readonly(),
        };
        let is_allowed = (mode & 4 == 0 || opens(false))
            && (mode & 2 == 0 || (cx.gate.allows(&path, Access::Write) && opens(true)))
            && (mode & 1 == 0 || status(&file).0 & 0o111 != 0);
        Ok(if is_allowed { 0 } else { -1 })
    })?;
    Ok(Value::from(verdicts).with_names(Some(names.0)))
}

/// A test of files, as in a shell: `"-f"` for a plain file, `"-d"` for a directory, and `"-nt"` and `"-ot"` for one that
/// is newer or older than `y`.
#[builtin("file_test(op, x, y)")]
fn file_test(cx: &mut Context, test: Str, paths: Paths, others: Option<Paths>) -> Result<Value> {
    let facts = Facts::of(cx, &paths)?;
    let holds = |test: fn(&Metadata) -> bool| {
        facts.0.iter().map(|file| Logical::from(file.as_ref().is_some_and(test))).collect::<Value>()
    };
    let operator = match test.as_str() {
        "-f" => return Ok(holds(|file| !file.is_dir())),
        "-d" => return Ok(holds(Metadata::is_dir)),
        "-nt" => ">",
        "-ot" => "<",
        _ => return Err(Error::unsupported(format_args!("the test '{test}' of file_test()"))),
    };
    let others = Facts::of(cx, &others.ok_or_else(|| Error::missing_argument("y"))?)?;
    let answers = cx.call_base(operator, [facts.times(Metadata::modified)?, others.times(Metadata::modified)?])?;
    Ok(answers.cast::<Logical>(cx)?.iter().map(|&answer| Logical::from(answer == Logical::TRUE)).collect())
}
