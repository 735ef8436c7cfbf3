//! The three ways in which GNU R compresses a file.

use std::fs::File;
use std::io::{self, BufRead, Read, Write};

use bzip2::bufread::MultiBzDecoder;
use bzip2::write::BzEncoder;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;
use lzma_rust2::{XzOptions, XzReader, XzWriter};

/// An xz file names the memory that it needs. The highest level asks for 65 MiB.
const MOST_XZ_KIB: u32 = 256 << 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Codec {
    Gzip,
    Bzip2,
    Xz,
}

impl Codec {
    /// The one that made a file with these `first` bytes.
    pub fn of(first: &[u8]) -> Option<Codec> {
        match first {
            [0x1f, 0x8b, ..] => Some(Codec::Gzip),
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Some(Codec::Xz),
            // Text could start so, which makes it worth checking for the mark of a block, or of the end.
            [b'B', b'Z', b'h', b'1'..=b'9', rest @ ..] => {
                (rest.starts_with(b"1AY&SY") || rest.starts_with(b"\x17rE8P\x90")).then_some(Codec::Bzip2)
            }
            _ => None,
        }
    }

    /// Appending to a compressed file starts another stream, so this reads all that there are.
    pub fn unpacker(self, packed: impl BufRead + 'static) -> Box<dyn Read> {
        match self {
            Codec::Gzip => Box::new(MultiGzDecoder::new(packed)),
            Codec::Bzip2 => Box::new(MultiBzDecoder::new(packed)),
            Codec::Xz => Box::new(XzReader::new_mem_limit(packed, true, MOST_XZ_KIB)),
        }
    }

    /// A `level` that the codec lacks stands for its nearest.
    pub fn at(self, level: usize) -> Compression {
        Compression { codec: self, level: level.clamp(usize::from(self == Codec::Bzip2), 9) as u32 }
    }
}

#[derive(Clone, Copy)]
pub struct Compression {
    codec: Codec,
    level: u32,
}

impl Compression {
    pub fn packer(self, file: File) -> io::Result<Box<dyn Packer>> {
        Ok(match self.codec {
            Codec::Gzip => Box::new(GzEncoder::new(file, flate2::Compression::new(self.level))),
            Codec::Bzip2 => Box::new(BzEncoder::new(file, bzip2::Compression::new(self.level))),
            Codec::Xz => Box::new(XzWriter::new(file, XzOptions::with_preset(self.level))?),
        })
    }
}

pub trait Packer: Write {
    /// Writes the last bytes, without which the file is of no use.
    fn end(self: Box<Self>) -> io::Result<File>;
}

macro_rules! packers {
    ($($packer:ident),*) => {$(
        impl Packer for $packer<File> {
            fn end(self: Box<Self>) -> io::Result<File> {
                self.finish()
            }
        }
    )*};
}
packers!(GzEncoder, BzEncoder, XzWriter);
