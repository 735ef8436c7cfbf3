//! GNU R's format for values, in its binary versions 2 and 3, and the builtins that save and load it.
//!
//! A value is a word of flags, whose low byte is its kind, followed by its parts. A symbol or an environment is
//! written once, and later by its number. `read` and `write` are the two directions.

mod bytecode;
mod read;
mod write;

use super::connections::{Destination, Origin};
use super::files::{Charset, Codec, Compression};
use crate::eval::FromArgument;
use crate::library::prelude::*;
use crate::value::make_space;

builtins!(save_rds, read_rds, serialize, unserialize, save, save_image, load);

mod kind {
    pub const SYMBOL: u8 = 1;
    pub const PAIRLIST: u8 = 2;
    pub const CLOSURE: u8 = 3;
    pub const ENVIRONMENT: u8 = 4;
    pub const PROMISE: u8 = 5;
    pub const CALL: u8 = 6;
    pub const SPECIAL: u8 = 7;
    pub const BUILTIN: u8 = 8;
    pub const STRING: u8 = 9;
    pub const LOGICAL: u8 = 10;
    pub const INTEGER: u8 = 13;
    pub const DOUBLE: u8 = 14;
    pub const COMPLEX: u8 = 15;
    pub const CHARACTER: u8 = 16;
    pub const DOTS: u8 = 17;
    pub const LIST: u8 = 19;
    pub const EXPRESSION: u8 = 20;
    pub const BYTECODE: u8 = 21;
    pub const POINTER: u8 = 22;
    pub const RAW: u8 = 24;
    pub const S4: u8 = 25;
    pub const ALTERNATIVE: u8 = 238;
    pub const PAIRLIST_WITH_ATTRIBUTES: u8 = 239;
    pub const CALL_WITH_ATTRIBUTES: u8 = 240;
    pub const BASE: u8 = 241;
    pub const EMPTY: u8 = 242;
    pub const REPEAT: u8 = 243;
    pub const REPEATED: u8 = 244;
    pub const PACKAGE: u8 = 248;
    pub const NAMESPACE: u8 = 249;
    pub const BASE_NAMESPACE: u8 = 250;
    pub const MISSING: u8 = 251;
    pub const UNBOUND: u8 = 252;
    pub const GLOBAL: u8 = 253;
    pub const NULL: u8 = 254;
    pub const REFERENCE: u8 = 255;
}

mod flag {
    pub const OBJECT: u32 = 1 << 8;
    pub const ATTRIBUTES: u32 = 1 << 9;
    pub const TAG: u32 = 1 << 10;
    pub const LATIN1: u32 = 1 << 14;
    pub const UTF8: u32 = 1 << 15;
    pub const ASCII: u32 = 1 << 18;
    pub const LOCKED_BINDING: u32 = 1 << 26;
    pub const ACTIVE_BINDING: u32 = 1 << 27;
}

/// The deepest nesting that is written or read, which bounds the stack that a file can claim.
const MOST_LEVELS: usize = 20_000;

/// A `version` argument.
#[derive(Clone, Copy, Default, PartialEq)]
enum Version {
    Two = 2,
    #[default]
    Three = 3,
}

impl FromArgument for Version {
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Version> {
        match i32::from_value(cx, value, name)? {
            2 => Ok(Version::Two),
            3 => Ok(Version::Three),
            other => Err(Error::unsupported(format_args!("version {other} of the format"))),
        }
    }
}

/// A `compress` argument: the name of a codec, or whether to use gzip.
struct Compress(Option<Codec>);

impl Compress {
    fn at(self, level: Option<usize>) -> Option<Compression> {
        self.0.map(|codec| {
            codec.at(level.unwrap_or(match codec {
                // Numbers barely compress, and this level is several times as fast as the usual 6.
                Codec::Gzip => 1,
                Codec::Bzip2 => 9,
                Codec::Xz => 6,
            }))
        })
    }
}

impl FromArgument for Compress {
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Compress> {
        Ok(Compress(match value.as_string().map(Str::as_str) {
            Some("gzip") => Some(Codec::Gzip),
            Some("bzip2") => Some(Codec::Bzip2),
            Some("xz") => Some(Codec::Xz),
            Some("zstd") => return Err(Error::unsupported("zstd compression")),
            Some(_) => return Err(Error::invalid(name)),
            None => bool::from_value(cx, value, name)?.then_some(Codec::Gzip),
        }))
    }
}

fn write_to(
    cx: &mut Context,
    file: Destination,
    compression: Option<Compression>,
    body: impl FnOnce(&mut write::Packer) -> Result<()>,
) -> Result<Value> {
    let mut out = file.writer_with(cx, false, Charset::default(), compression)?;
    write::pack(&mut |bytes| out.send_bytes(bytes), body)?;
    out.finish(cx)
}

/// Writes a value to a file that `readRDS` reads, here or in GNU R. A failure leaves the old file as it was.
#[builtin("saveRDS(object, file = '', ascii = FALSE, version = NULL, compress = TRUE, refhook = NULL)", invisible)]
fn save_rds(
    cx: &mut Context,
    x: Value,
    file: Destination,
    _: Unsupported,
    version: Option<Version>,
    compress: Compress,
    _: Unsupported,
) -> Result<Value> {
    if matches!(file, Destination::Output) {
        bail!("'file' must be a non-empty character string");
    }
    write_to(cx, file, compress.at(None), |out| out.whole(&x, version.unwrap_or_default()))
}

/// The value in a file that `saveRDS` wrote, here or in GNU R.
#[builtin("readRDS(file, refhook = NULL)")]
fn read_rds(cx: &mut Context, file: Origin, _: Unsupported) -> Result<Value> {
    file.read(cx, |cx, input| {
        let value = read::unpack(cx, input)?;
        // The checksum of a compressed file comes last.
        if !input.is_binary {
            input.peek()?;
        }
        Ok(value)
    })
}

/// The bytes that `saveRDS` would write without compression: as a raw vector, or to a connection.
///
/// ```r
/// unserialize(serialize(c(a = 1.5), NULL))
/// #>   a
/// #> 1.5
/// ```
#[builtin("serialize(object, connection, ascii = FALSE, xdr = TRUE, version = NULL, refhook = NULL)")]
fn serialize(
    cx: &mut Context,
    x: Value,
    connection: Value,
    _: Unsupported,
    _: Unsupported,
    version: Option<Version>,
    _: Unsupported,
) -> Result<Value> {
    let body = |out: &mut write::Packer| out.whole(&x, version.unwrap_or_default());
    if connection.is_null() {
        let mut all = Vec::new();
        write::pack(&mut |bytes| make_space(&mut all, bytes.len()).map(|()| all.extend_from_slice(bytes)), body)?;
        return Ok(all.into());
    }
    let destination = Destination::from_value(cx, connection, "connection")?;
    write_to(cx, destination, None, body)
}

/// The value that `serialize` turned into bytes, from a raw vector or a connection.
#[builtin("unserialize(connection, refhook = NULL)")]
fn unserialize(cx: &mut Context, connection: Value, _: Unsupported) -> Result<Value> {
    Origin::or_bytes(cx, connection, "connection")?.read(cx, read::unpack)
}

fn save_variables(
    cx: &mut Context,
    names: &[Str],
    env: &Env,
    file: Destination,
    version: Option<Version>,
    compression: Option<Compression>,
) -> Result<Value> {
    let mut variables = Vec::new();
    for name in names {
        let Some(value) = cx.get(env, name)? else { bail!("object ‘{name}’ not found") };
        variables.push(Argument::new(Some(name), value));
    }
    write_to(cx, file, compression, |out| out.workspace(&variables, version.unwrap_or_default()))
}

/// Writes the variables named in `...` and in `list` to a file that `load` reads, here or in GNU R.
#[builtin(
    "save(..., list = character(), file, ascii = FALSE, version = NULL, envir = parent.frame(), compress = TRUE, \
     compression_level)",
    invisible
)]
fn save(
    cx: &mut Context,
    written: LazyDots,
    listed: Option<Value>,
    file: Option<Destination>,
    _: Unsupported,
    version: Option<Version>,
    env: Option<Env>,
    compress: Compress,
    level: Option<usize>,
) -> Result<Value> {
    let Some(file) = file else { bail!("'file' must be specified") };
    let mut names = Value::from(listed).cast::<Str>(cx)?.into_owned();
    for variable in written.values().map(Value::expression) {
        let Some(name) = variable.as_name() else {
            bail!("object ‘{}’ not found", crate::format::deparse_line(variable)?)
        };
        names.push(name.clone());
    }
    if names.is_empty() {
        cx.warn("nothing specified to be save()d")?;
    }
    let env = env.unwrap_or_else(|| cx.env.clone());
    save_variables(cx, &names, &env, file, version, compress.at(level))
}

/// Writes all global variables to a file that `load` reads.
#[builtin("save.image(file = '.RData', version = NULL, ascii = FALSE, compress = TRUE)", invisible)]
fn save_image(
    cx: &mut Context,
    file: Destination,
    version: Option<Version>,
    _: Unsupported,
    compress: Compress,
) -> Result<Value> {
    let global = cx.global.clone();
    save_variables(cx, &global.names(), &global, file, version, compress.at(None))
}

/// Sets the variables in a file that `save` wrote, and gives their names. From a damaged file it sets none.
#[builtin("load(file, envir = parent.frame(), verbose = FALSE)", invisible)]
fn load(cx: &mut Context, file: Origin, env: Option<Env>, is_verbose: bool) -> Result<Vec<Str>> {
    let variables = file.read(cx, |cx, input| {
        let mut magic = Vec::new();
        input.take_bytes(5, &mut magic)?;
        if !matches!(magic[..], [b'R', b'D', b'X' | b'B' | b'A', b'2' | b'3', b'\n']) {
            let hint = magic.starts_with(b"X\n").then(|| "saveRDS() wrote this file, so use readRDS()".to_owned());
            return Err(
                Error::new("bad restore file magic number (file may be corrupted) -- no data loaded").hint(hint)
            );
        }
        let variables = read::unpack(cx, input)?;
        input.peek().map(|_| variables)
    })?;
    let (names, env) = (variables.names().unwrap_or_default(), env.unwrap_or_else(|| cx.env.clone()));
    for (name, value) in names.iter().zip(variables.as_list().unwrap_or_default()) {
        env.set(name, value.clone())?;
    }
    if is_verbose {
        cx.output(&format!("Loading objects:\n{}", String::from_iter(names.iter().map(|name| format!("  {name}\n")))))?;
    }
    Ok(names.to_vec())
}
