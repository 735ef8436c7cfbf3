//! Bytes on their way in, as themselves or as lines of text.
//!
//! Invariant: memory grows with the longest line and not with the input, and a line is valid UTF-8 without its end,
//! which may have been LF, CRLF or CR.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom, Stdin};
use std::sync::Arc;

use encoding_rs::{Decoder, DecoderResult, UTF_8, UTF_16BE, UTF_16LE};
use memchr::{memchr, memchr_iter, memchr3};

use super::{Charset, Codec, open_file, reason};
use crate::eval::Task;
use crate::library::base::strings::check_size;
use crate::library::prelude::*;
use crate::value::{make_space, poll};

const BUFFER_BYTES: usize = 64 << 10;

pub struct Input {
    /// How messages refer to it.
    pub name: Str,
    /// How many lines have been read.
    pub lines_read: usize,
    /// Whether the last line read had no end.
    pub is_unfinished: bool,
    /// Whether to drop NUL characters instead of refusing them.
    pub skips_nul: bool,
    /// Whether bytes may be asked for after a line, so that nothing past it may be decoded.
    pub is_binary: bool,
    /// Whether the first bytes are yet to be checked for compression.
    pub may_be_compressed: bool,
    bytes: BufReader<Box<dyn Read>>,
    /// The file beneath `bytes`, if they are its own and not unpacked from it.
    file: Option<Arc<File>>,
    /// About how many bytes there are in all, once unpacked.
    size: Option<u64>,
    task: Option<Task>,
    /// Absent until text is first asked for.
    decoder: Option<Decoder>,
    charset: Charset,
    /// Decoded text, of which that before `start` has been read.
    text: String,
    start: usize,
    /// The bytes of text read before those in `text`.
    passed: usize,
    /// Whether bytes that are not text follow `text`.
    is_blocked: bool,
    follows_return: bool,
}

/// The size of a file, or what a long one that is compressed gives as its own.
fn likely_size(file: &mut File) -> io::Result<u64> {
    const MOST_RATIO: u64 = 50;
    let (len, mut first, mut last) = (file.metadata()?.len(), [0; 2], [0; 4]);
    if len <= BUFFER_BYTES as u64 {
        return Ok(len);
    }
    file.read_exact(&mut first)?;
    file.seek(SeekFrom::End(-4))?;
    file.read_exact(&mut last)?;
    file.rewind()?;
    // gzip ends with the size of its last member, modulo 2^32, so this is only a hint.
    let is_gzip = Codec::of(&first) == Some(Codec::Gzip);
    Ok(if is_gzip { u64::from(u32::from_le_bytes(last)).clamp(len, MOST_RATIO * len) } else { len })
}

fn buffered(bytes: impl Read + 'static, size: Option<u64>) -> BufReader<Box<dyn Read>> {
    // A file can grow, and a pipe says that it is empty.
    let capacity = size.map_or(BUFFER_BYTES, |size| (size as usize).clamp(BUFFER_BYTES / 16, BUFFER_BYTES));
    BufReader::with_capacity(capacity, Box::new(bytes))
}

impl Input {
    /// `size` is that of `bytes`, if it is known.
    pub fn new(name: Str, bytes: impl Read + 'static, size: Option<u64>) -> Input {
        Input {
            name,
            lines_read: 0,
            is_unfinished: false,
            skips_nul: false,
            is_binary: false,
            may_be_compressed: true,
            bytes: buffered(bytes, size),
            file: None,
            size,
            task: None,
            decoder: None,
            charset: Charset::default(),
            text: String::new(),
            start: 0,
            passed: 0,
            is_blocked: false,
            follows_return: false,
        }
    }

    pub fn of_file(cx: &mut Context, name: &Str) -> Result<Input> {
        let mut file = open_file(cx, name)?;
        let size =
            likely_size(&mut file).map_err(|cause| Error::new(format!("cannot read '{name}': {}", reason(&cause))))?;
        let file = Arc::new(file);
        Ok(Input { file: Some(file.clone()), ..Input::new(name.clone(), file, Some(size)) })
    }

    pub fn of_lines(name: Str, lines: &[Str]) -> Input {
        let text = String::from_iter(lines.iter().flat_map(|line| [line.as_str(), "\n"]));
        Input { charset: Charset(Some(UTF_8)), ..Input::of_bytes(name, text.into_bytes()) }
    }

    pub fn of_bytes(name: Str, bytes: Vec<u8>) -> Input {
        let size = Some(bytes.len() as u64);
        Input { may_be_compressed: false, ..Input::new(name, Cursor::new(bytes), size) }
    }

    /// Reads the text in `charset`, unless that is settled already.
    pub fn prefer(&mut self, charset: Charset) {
        self.charset = self.charset.or(charset);
    }

    /// Lets the host watch how far the reading has come.
    pub fn report_progress(&mut self, cx: &Context) {
        self.task = self.size.map(|size| cx.observers.progress.reading(&self.name, size));
    }

    /// Roughly what share of the text has been read, if its size is known.
    pub fn progress(&self) -> Option<f64> {
        self.size.filter(|&size| size > 0).map(|size| (self.passed + self.start) as f64 / size as f64)
    }

    /// The bytes that are ready, once any compression is undone. There are none only at the end.
    pub fn peek(&mut self) -> Result<&[u8]> {
        let failed = |cause| unreadable(&self.name, &cause);
        if std::mem::take(&mut self.may_be_compressed)
            && let Some(codec) = Codec::of(self.bytes.fill_buf().map_err(failed)?)
        {
            let packed = std::mem::replace(&mut self.bytes, buffered(io::empty(), Some(0)));
            (self.bytes, self.file) = (buffered(codec.unpacker(packed), None), None);
            if codec != Codec::Gzip {
                (self.size, self.task) = (None, None);
            }
        }
        match &self.text.as_bytes()[self.start..] {
            [] => self.bytes.fill_buf().map_err(failed),
            decoded => Ok(decoded),
        }
    }

    /// Goes on from another place in the file, and gives the number of bytes before it.
    pub fn seek(&mut self, place: SeekFrom) -> Result<u64> {
        // This finds any compression, and brings in the LF that may follow a CR.
        let has_line_feed = self.peek()?.starts_with(b"\n") && self.follows_return;
        let is_as_stored = self.decoder.as_ref().map_or(self.charset.encoding(), Decoder::encoding) == UTF_8;
        let Some(file) = self.file.as_mut().filter(|_| self.is_binary && is_as_stored) else {
            return Err(Error::unsupported("seek() in anything but an uncompressed file that was opened with \"rb\""));
        };
        let ahead = self.bytes.buffer().len() + self.text.len() - self.start - usize::from(has_line_feed);
        let place = if let SeekFrom::Current(step) = place {
            SeekFrom::Current(step.saturating_sub(ahead as i64))
        } else {
            place
        };
        let reached = file.seek(place).map_err(|cause| unreadable(&self.name, &cause))?;
        self.bytes.consume(self.bytes.buffer().len());
        self.text.clear();
        (self.start, self.is_blocked, self.follows_return) = (0, false, false);
        // A byte-order mark counts only at the start.
        self.decoder = (reached > 0).then(|| UTF_8.new_decoder_without_bom_handling());
        Ok(reached)
    }

    /// Adds `count` bytes to `out`, or as many as there are.
    #[inline]
    pub fn take_bytes(&mut self, count: usize, out: &mut Vec<u8>) -> Result<()> {
        match self.bytes.buffer().get(..count).filter(|_| self.text.is_empty() && !self.follows_return) {
            Some(ready @ [_, ..]) => {
                make_space(out, count)?;
                out.extend_from_slice(ready);
                self.bytes.consume(count);
                Ok(())
            }
            _ => self.take_unbuffered_bytes(count, out),
        }
    }

    fn take_unbuffered_bytes(&mut self, count: usize, out: &mut Vec<u8>) -> Result<()> {
        if self.start < self.text.len() {
            bail!("can only read from a binary connection");
        }
        if std::mem::take(&mut self.follows_return) && self.peek()?.starts_with(b"\n") {
            self.bytes.consume(1);
        }
        let goal = out.len().saturating_add(count);
        while out.len() < goal {
            let ready = self.peek()?;
            let taken = ready.len().min(goal - out.len());
            if taken == 0 {
                break;
            }
            make_space(out, taken)?;
            out.extend_from_slice(&ready[..taken]);
            self.bytes.consume(taken);
        }
        Ok(())
    }

    /// All the text that is left, with U+FFFD for bytes that are not text.
    pub fn rest(&mut self) -> Result<String> {
        let (mut text, mut bytes) = (self.text.split_off(self.start), Vec::new());
        self.take_bytes(usize::MAX, &mut bytes)?;
        text.push_str(&self.charset.encoding().decode(&bytes).0);
        check_size(text.len())?;
        Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
    }

    pub fn line(&mut self) -> Result<Option<&str>> {
        let mut searched = 0;
        let len = loop {
            let unread = &self.text.as_bytes()[self.start..];
            if !unread.is_empty() && std::mem::take(&mut self.follows_return) && unread[0] == b'\n' {
                self.start += 1;
                continue;
            }
            match memchr3(b'\n', b'\r', 0, &unread[searched..]).map(|at| searched + at) {
                Some(at) if unread[at] != 0 => break at,
                Some(at) if self.skips_nul => {
                    let after = self.text.split_off(self.start + at);
                    self.text.extend(after.split('\0'));
                    searched = at;
                }
                Some(_) => return Err(self.not_text("holds a NUL byte", "UTF-16LE")),
                None => {
                    searched = unread.len();
                    check_size(searched)?;
                    match self.decode_more()? {
                        true => {}
                        false if searched == 0 => return Ok(None),
                        false => break searched,
                    }
                }
            }
        };
        let (line, end) = (self.start..self.start + len, self.text.as_bytes().get(self.start + len));
        (self.is_unfinished, self.follows_return) = (end.is_none(), end == Some(&b'\r'));
        self.start = line.end + usize::from(end.is_some());
        self.lines_read += 1;
        Ok(Some(&self.text[line]))
    }

    pub fn skip_lines(&mut self, count: usize) -> Result<()> {
        for at in 0..count {
            if self.line()?.is_none() {
                break;
            }
            crate::value::poll_at(at)?;
        }
        Ok(())
    }

    /// Makes the last `len` bytes of the line just read the next to be read.
    pub fn unread_end_of_line(&mut self, len: usize) {
        self.start -= len + usize::from(!self.is_unfinished);
        (self.lines_read, self.follows_return) = (self.lines_read - 1, false);
    }

    /// Makes `text` the next to be read.
    pub fn unread(&mut self, text: &str) {
        if self.text[self.start..].starts_with('\n') && std::mem::take(&mut self.follows_return) {
            self.start += 1;
        }
        // A CR ends the text again if its LF may be yet to come.
        let text = match text.strip_suffix('\n') {
            Some(line) if std::mem::take(&mut self.follows_return) => &format!("{line}\r"),
            _ => text,
        };
        // Where there is room it overwrites what has been read, and what is unread stays in place.
        let from = self.text.floor_char_boundary(self.start.saturating_sub(text.len()));
        self.text.replace_range(from..self.start, text);
        self.start = from;
        let lines = memchr_iter(b'\n', text.as_bytes()).count() + usize::from(text.ends_with('\r'));
        self.lines_read = self.lines_read.saturating_sub(lines);
    }

    /// Decodes the next piece, and tells whether there was one.
    fn decode_more(&mut self) -> Result<bool> {
        if self.is_blocked {
            let encoding = self.decoder.as_ref().map_or(UTF_8, Decoder::encoding);
            return Err(self.not_text(&format!("is not valid {} text", encoding.name()), "latin1"));
        }
        self.passed += self.start;
        self.text.drain(..std::mem::take(&mut self.start));
        if self.may_be_compressed {
            self.peek()?;
        }
        let decoder = self.decoder.get_or_insert_with(|| match self.charset.0 {
            Some(given) if ![UTF_8, UTF_16LE, UTF_16BE].contains(&given) => given.new_decoder_without_bom_handling(),
            unicode => unicode.unwrap_or(UTF_8).new_decoder(),
        });
        let ready = self.bytes.fill_buf();
        let ready = ready.map_err(|cause| unreadable(&self.name, &cause))?;
        let line_end = || memchr::memchr2(b'\n', b'\r', ready).map(|at| at + 1);
        let piece = &ready[..self.is_binary.then(line_end).flatten().unwrap_or(BUFFER_BYTES).min(ready.len())];
        let is_last = piece.is_empty();
        self.text.reserve(decoder.max_utf8_buffer_length_without_replacement(piece.len()).unwrap_or(BUFFER_BYTES));
        let (outcome, used) = decoder.decode_to_string_without_replacement(piece, &mut self.text, is_last);
        self.bytes.consume(used);
        self.task.iter().for_each(|task| task.advance(used as u64));
        self.is_blocked = matches!(outcome, DecoderResult::Malformed(..));
        if is_last {
            // A decoder is spent by the end, but a file can grow.
            *decoder = decoder.encoding().new_decoder_without_bom_handling();
        }
        Ok(self.is_blocked || !is_last)
    }

    fn not_text(&self, fault: &str, example: &str) -> Error {
        let (name, line) = (&self.name, self.lines_read + 1);
        Error::new(format!("line {line} of '{name}' {fault}; name the encoding, as in fileEncoding = \"{example}\""))
            .hint("readLines() and file() call that argument `encoding`".to_owned())
    }
}

/// Ctrl-C ends a wait for input by making it fail, which is then no error but an interrupt.
fn unreadable(name: &str, cause: &io::Error) -> Error {
    poll().err().unwrap_or_else(|| Error::new(format!("cannot read '{name}': {}", reason(cause))))
}

/// Standard input, never more than a line at a time, so that the next reader finds all the rest.
pub struct StandardInput(pub Stdin);

impl Read for StandardInput {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let mut input = self.0.lock();
        let ready = input.fill_buf()?;
        let len = memchr(b'\n', ready).map_or(ready.len(), |at| at + 1).min(out.len());
        out[..len].copy_from_slice(&ready[..len]);
        input.consume(len);
        Ok(len)
    }
}
