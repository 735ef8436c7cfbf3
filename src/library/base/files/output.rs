//! Bytes on their way to a file.
//!
//! Invariant: a file that is replaced or appended to stays as it was unless `finish` succeeds.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use super::compression::Packer;
use super::{Charset, Compression, opened, reason};
use crate::eval::Access;
use crate::library::prelude::*;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

#[derive(Clone, Copy)]
pub enum Manner {
    /// The whole file at once.
    Replace,
    /// One addition, whole or not at all.
    Append,
    /// Straight into the file, as an open connection writes.
    Stream { appends: bool },
}

pub struct OutputFile {
    name: Str,
    pub charset: Charset,
    /// It comes before `ending`, so that its last bytes are written before anything is undone.
    stream: Stream,
    ending: Ending,
}

enum Stream {
    Plain(BufWriter<File>),
    Packed(BufWriter<Box<dyn Packer>>),
}

enum Ending {
    Nothing,
    /// The bytes go to a draft beside the file, which then takes its place.
    Rename(TempPath, PathBuf),
    /// The bytes go to a draft, which is then copied into this file.
    CopyInto(File),
    Keep(Addition),
}

/// Cuts a file back to its old length when dropped.
struct Addition(Option<(File, u64)>);

impl Drop for Addition {
    fn drop(&mut self) {
        if let Some((file, len)) = &self.0 {
            // The failure that led here has been reported.
            file.set_len(*len).ok();
        }
    }
}

/// Where the links at the end of `path` lead, unless to an open descriptor, which must not be replaced.
fn link_target(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if path.starts_with("/proc") || path.starts_with("/dev/fd") {
            break;
        }
        let Ok(next) = fs::read_link(&path) else { return Some(path) };
        path = path.parent()?.join(next);
    }
    None
}

/// An empty file beside `path` that can stand in for the `old` one, with the same owner and permissions.
fn draft_for(path: &Path, old: Option<&Metadata>) -> io::Result<NamedTempFile> {
    let create = |draft: &Path| File::options().read(true).write(true).create_new(true).open(draft);
    let draft = tempfile::Builder::new().prefix(".vecr").make_in(path.parent().unwrap_or(path), create)?;
    let Some(old) = old else { return Ok(draft) };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        if old.nlink() > 1 {
            return Err(io::Error::other("the file has other names"));
        }
        fchown(draft.as_file(), Some(old.uid()), Some(old.gid()))?;
    }
    draft.as_file().set_permissions(old.permissions())?;
    Ok(draft)
}

fn begin(path: &Path, manner: Manner) -> io::Result<(File, Ending)> {
    let append = || OpenOptions::new().create(true).append(true).open(path);
    match manner {
        Manner::Stream { appends: false } => Ok((File::create(path)?, Ending::Nothing)),
        Manner::Stream { appends: true } => Ok((append()?, Ending::Nothing)),
        Manner::Append => {
            let file = append()?;
            let old = (file.try_clone()?, file.metadata()?.len());
            Ok((file, Ending::Keep(Addition(Some(old)))))
        }
        Manner::Replace => {
            let (old, target) = (fs::metadata(path).ok(), link_target(path).filter(|path| path.file_name().is_some()));
            let Some(target) = target.filter(|_| old.as_ref().is_none_or(Metadata::is_file)) else {
                return Ok((append()?, Ending::Nothing));
            };
            // Opening it also shows that it may be written, which renaming would not ask.
            let existing = old.as_ref().map(|_| OpenOptions::new().write(true).open(&target)).transpose()?;
            match (draft_for(&target, old.as_ref()).map(NamedTempFile::into_parts), existing) {
                (Ok((file, draft)), _) => Ok((file, Ending::Rename(draft, target))),
                (Err(_), Some(existing)) => Ok((tempfile::tempfile()?, Ending::CopyInto(existing))),
                (Err(cause), None) => Err(cause),
            }
        }
    }
}

fn copy_into(mut draft: File, mut file: File) -> io::Result<()> {
    draft.rewind()?;
    let len = io::copy(&mut draft, &mut file)?;
    file.set_len(len)
}

impl OutputFile {
    pub fn open(cx: &mut Context, name: &Str, manner: Manner, compression: Option<Compression>) -> Result<OutputFile> {
        let attempt = OutputFile::at(&cx.gate.path(name, Access::Write)?, name, manner, compression);
        opened(cx, name, attempt)
    }

    pub(super) fn at(
        path: &Path,
        name: &Str,
        manner: Manner,
        compression: Option<Compression>,
    ) -> io::Result<OutputFile> {
        let (file, ending) = begin(path, manner)?;
        let stream = match compression {
            None => Stream::Plain(BufWriter::new(file)),
            Some(compression) => Stream::Packed(BufWriter::new(compression.packer(file)?)),
        };
        Ok(OutputFile { name: name.clone(), charset: Charset::default(), stream, ending })
    }

    pub(super) fn stream(&mut self) -> &mut dyn Write {
        match &mut self.stream {
            Stream::Plain(file) => file,
            Stream::Packed(packer) => packer,
        }
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.stream().write_all(bytes).map_err(|cause| failed(&self.name, &cause))
    }

    pub fn write_text(&mut self, text: &str) -> Result<()> {
        let Some(bytes) = self.charset.encode(text) else {
            bail!(
                "cannot write to '{}': the text has characters that {} lacks",
                self.name,
                self.charset.encoding().name()
            )
        };
        self.write(&bytes)
    }

    /// Goes on from another place in the file, and gives the number of bytes before it.
    pub fn seek(&mut self, place: SeekFrom) -> Result<u64> {
        let Stream::Plain(file) = &mut self.stream else {
            return Err(Error::unsupported("seek() in a compressed file"));
        };
        file.seek(place).map_err(|cause| failed(&self.name, &cause))
    }

    /// Hands what is buffered to the system. Compressed bytes wait, since each flush would make them longer.
    pub fn flush(&mut self) -> Result<()> {
        let Stream::Plain(file) = &mut self.stream else { return Ok(()) };
        file.flush().map_err(|cause| failed(&self.name, &cause))
    }

    pub fn finish(self) -> Result<()> {
        let name = self.name.clone();
        self.commit().map_err(|cause| failed(&name, &cause))
    }

    pub(super) fn commit(self) -> io::Result<()> {
        let file = match self.stream {
            Stream::Plain(file) => file.into_inner().map_err(|failure| failure.into_error())?,
            Stream::Packed(packer) => packer.into_inner().map_err(|failure| failure.into_error())?.end()?,
        };
        match self.ending {
            Ending::Nothing => {}
            // A file that is mounted by itself, as in a container, cannot be renamed over.
            Ending::Rename(draft, path) => {
                draft.persist(&path).or_else(|_| copy_into(file, File::options().write(true).open(&path)?))?;
            }
            Ending::CopyInto(existing) => copy_into(file, existing)?,
            Ending::Keep(mut addition) => addition.0 = None,
        }
        Ok(())
    }
}

fn failed(name: &str, cause: &io::Error) -> Error {
    Error::new(format!("cannot write to '{name}': {}", reason(cause)))
}

/// Makes `bytes` the content of the file `name`, or fails and leaves it as it was.
#[cfg(feature = "plots")]
pub fn write_file(cx: &mut Context, name: &str, bytes: &[u8]) -> Result<()> {
    let mut file = OutputFile::open(cx, &name.into(), Manner::Replace, None)?;
    file.write(bytes)?;
    file.finish()
}
