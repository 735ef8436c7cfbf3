//! File paths, as text.

use super::Text;
use super::codes::strings_of;
use crate::library::prelude::*;

fn map_paths(cx: &Context, paths: &Value, part: impl Fn(&str) -> &str) -> Result<Value> {
    let part_of = |path: &Str| match path.get() {
        Some(path) if path.starts_with('~') => part(&cx.gate.expand(path)).into(),
        path => path.map_or(Str::NA, |path| part(path).into()),
    };
    Ok(strings_of(paths)?.iter().map(part_of).collect())
}

/// The last part of each path.
#[builtin("basename(path)")]
fn basename(cx: &mut Context, paths: Value) -> Result<Value> {
    map_paths(cx, &paths, |path| path.trim_end_matches('/').rsplit('/').next().unwrap_or_default())
}

/// Each path without its last part.
///
/// ```r
/// dirname(c("data/raw/a.csv", "a.csv"))
/// #> [1] "data/raw" "."
/// ```
#[builtin("dirname(path)")]
fn dirname(cx: &mut Context, paths: Value) -> Result<Value> {
    map_paths(cx, &paths, |path| {
        match path.trim_end_matches('/').rsplit_once('/').map(|(dir, _)| dir.trim_end_matches('/')) {
            Some(directory) if !directory.is_empty() => directory,
            _ if path.starts_with('/') => "/",
            _ if path.is_empty() => "",
            _ => ".",
        }
    })
}

/// Joins the parts of paths, with recycling.
#[builtin(r#"file.path(..., fsep = "/")"#)]
fn file_path(cx: &mut Context, parts: Dots, Leading(separator): Leading<Str>) -> Result<Value> {
    let options = [Argument::named("sep", separator), Argument::named("recycle0", true)];
    cx.call_base("paste", parts.values().cloned().map(Argument::from).chain(options))
}

/// A path without its extension, and that extension: the letters and digits after a last dot.
fn split_extension(path: &str) -> (&str, &str) {
    let is_extension = |end: &str| !end.is_empty() && end.chars().all(char::is_alphanumeric);
    path.rsplit_once('.').filter(|(_, end)| is_extension(end)).unwrap_or((path, ""))
}

/// The extension of each path, without its dot.
#[builtin("file_ext(x)")]
fn file_ext(x: Text) -> Result<Value> {
    // GNU R's result is logical until it meets a string.
    if x.iter().all(Str::is_na) {
        return Ok(vec![Logical::NA; x.len()].into());
    }
    Ok(x.iter().map(|path| path.get().map_or(Str::NA, |path| split_extension(path).1.into())).collect())
}

/// Each path without its extension, and with `compression` without `.gz`, `.bz2` or `.xz` after that.
#[builtin("file_path_sans_ext(x, compression = FALSE)")]
fn file_path_sans_ext(cx: &mut Context, x: Text, compression: bool) -> Result<Value> {
    x.map(cx, |_, path| {
        let unpacked = [".gz", ".bz2", ".xz"].iter().filter(|_| compression).find_map(|end| path.strip_suffix(*end));
        let path = unpacked.unwrap_or(path.as_str());
        let (stem, _) = split_extension(path);
        Ok(Str::new(if stem.is_empty() || stem.ends_with('.') { path } else { stem }))
    })
}

builtins![basename, dirname, file_path, file_ext, file_path_sans_ext];
