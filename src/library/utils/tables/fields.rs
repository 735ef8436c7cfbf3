//! Splits lines into fields, by R's rules.
//!
//! With a separator, a quote opens anywhere in a field and is doubled to stand for itself. Without one, blanks part
//! the fields, and a quote opens only at the start of one and is escaped by a backslash. The `csv` crate has neither
//! these rules nor several kinds of quote.

use std::ops::Range;

use super::one_byte;
use crate::library::base::files::Input;
use crate::library::base::strings::check_size;
use crate::library::prelude::*;
use crate::value::index::bits_of;

/// The fields of a line, or of several if a quoted field spans them.
#[derive(Clone, Default)]
pub struct Record {
    text: String,
    /// Where in `text` each field is.
    spans: Vec<Range<usize>>,
    /// Where it starts, counted from one.
    pub line: usize,
    pub starts_quoted: bool,
}

impl Record {
    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// Past the last field, an empty one.
    #[inline]
    pub fn field(&self, at: usize) -> &str {
        self.spans.get(at).map_or("", |span| &self.text[span.clone()])
    }

    pub fn fields(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len()).map(|at| self.field(at))
    }

    /// Whether the line has nothing but blanks and comment.
    #[inline]
    pub fn is_blank(&self) -> bool {
        self.len() <= 1 && !self.starts_quoted && self.text.trim_ascii().is_empty()
    }

    /// Whether it has at most `width` fields, besides empty ones at its end.
    #[inline]
    pub fn fits(&self, width: usize) -> bool {
        (width..self.len()).all(|at| self.field(at).trim_ascii().is_empty())
    }

    /// The text since the last field.
    fn current(&self) -> &str {
        &self.text[self.spans.last().map_or(0, |span| span.end)..]
    }

    fn end_field(&mut self) {
        self.spans.push(self.text.len() - self.current().len()..self.text.len());
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Plain,
    Separator,
    Quote,
    Comment,
    Escape,
}

#[derive(Clone)]
pub struct Splitter {
    separator: Option<u8>,
    /// What each byte means outside quotes.
    roles: [Role; 256],
    /// The bytes that have a role, with repeats, if there is a separator and they are so few.
    special: Option<[u8; 4]>,
    /// Whether to drop the blanks around each field, recycled.
    pub strips: Vec<bool>,
}

/// A quote that is yet to close.
#[derive(Clone, Copy)]
struct Open {
    quote: u8,
    line: usize,
    is_inside_field: bool,
}

/// How far a record has come.
#[derive(Default)]
struct Progress {
    open: Option<Open>,
    /// The length of the record's text at the last closing quote. Stripping stops there.
    protected: usize,
}

impl Splitter {
    pub fn new(separator: &Str, quotes: &Value, comment: &Str, allows_escapes: bool) -> Result<Splitter> {
        let quotes = quotes.as_string().map(Str::as_str).or(quotes.is_empty().then_some(""));
        let Some(quotes) = quotes.filter(|quotes| quotes.is_ascii()) else { bail!("invalid quote symbol set") };
        let mut splitter = Splitter { separator: None, roles: [Role::Plain; 256], special: None, strips: Vec::new() };
        splitter.assign(quotes.bytes(), Role::Quote);
        splitter.assign(one_byte(comment, "comment.char")?, Role::Comment);
        splitter.assign(allows_escapes.then_some(b'\\'), Role::Escape);
        Ok(splitter.with_separator(one_byte(separator, "sep")?))
    }

    pub fn with_separator(mut self, separator: Option<u8>) -> Splitter {
        self.roles.iter_mut().filter(|role| **role == Role::Separator).for_each(|role| *role = Role::Plain);
        self.assign(separator.map_or(vec![b' ', b'\t'], |separator| vec![separator]), Role::Separator);
        let with_roles = Vec::from_iter((0..=u8::MAX).filter(|&byte| self.roles[usize::from(byte)] != Role::Plain));
        let is_few = separator.is_some() && with_roles.len() <= 4;
        let special = is_few.then(|| std::array::from_fn(|at| with_roles[at % with_roles.len()]));
        Splitter { separator, special, ..self }
    }

    /// With the `strip.white` argument.
    pub fn stripping(self, strips: &Value) -> Result<Splitter> {
        let strips: Vec<bool> = strips.cast::<Logical>(&mut Quietly)?.iter().map(|&x| x == Logical::TRUE).collect();
        Ok(Splitter { strips: if strips.contains(&true) { strips } else { Vec::new() }, ..self })
    }

    pub fn separator(&self) -> Option<u8> {
        self.separator
    }

    fn assign(&mut self, bytes: impl IntoIterator<Item = u8>, role: Role) {
        bytes.into_iter().for_each(|byte| self.roles[usize::from(byte)] = role);
    }

    /// Reads the next record, and tells whether there was one. Fields past the first `most` are left unread.
    pub fn read(&self, input: &mut Input, record: &mut Record, most: usize) -> Result<bool> {
        record.text.clear();
        record.spans.clear();
        (record.line, record.starts_quoted) = (input.lines_read + 1, false);
        let mut progress = Progress::default();
        loop {
            let number = input.lines_read + 1;
            let Some(line) = input.line()? else {
                return progress.open.map_or(Ok(false), |open| Err(unclosed(input, open)));
            };
            if progress.open.is_none() && self.split_simple(line, record, most) {
                return Ok(true);
            }
            let rest = self.split(line, number, record, &mut progress, most).len();
            match progress.open {
                None if rest == 0 => return Ok(true),
                None => {
                    input.unread_end_of_line(rest);
                    return Ok(true);
                }
                // As in 3" or O'Brien. GNU R would swallow the rows up to the next such quote.
                Some(open) if open.is_inside_field => return Err(unclosed(input, open)),
                Some(_) => check_size(record.text.len()).map(|()| record.text.push('\n'))?,
            }
        }
    }

    /// The fields of a line by itself.
    pub fn fields_of(&self, line: &str) -> Record {
        let mut record = Record::default();
        self.split(line, 0, &mut record, &mut Progress::default(), usize::MAX);
        record
    }

    /// Takes a line as it stands, if it has separators, and quotes only around whole fields. Otherwise it leaves `record`
    /// empty.
    #[inline]
    fn split_simple(&self, line: &str, record: &mut Record, most: usize) -> bool {
        let Some(special) = self.special.filter(|_| self.strips.is_empty() && !line.is_empty()) else { return false };
        let (bytes, mut start, mut open) = (line.as_bytes(), 0, None);
        let field = |start: usize, end: usize| {
            let quotes = usize::from(start < end && self.roles[usize::from(bytes[start])] == Role::Quote);
            start + quotes..end - quotes
        };
        let is_simple = all_places(bytes, special, |at| {
            match (open, self.roles[usize::from(bytes[at])]) {
                (None, Role::Separator) => {
                    record.spans.push(field(start, at));
                    start = at + 1;
                }
                (None, Role::Quote) if at == start => open = Some(bytes[at]),
                (Some(quote), _) if bytes[at] == quote => {
                    open = None;
                    return bytes.get(at + 1).is_none_or(|&next| Some(next) == self.separator);
                }
                (None, _) | (_, Role::Escape) => return false,
                (Some(_), _) => {}
            }
            true
        });
        if !is_simple || open.is_some() || record.len() >= most {
            record.spans.clear();
            return false;
        }
        record.spans.push(field(start, bytes.len()));
        record.starts_quoted = record.spans[0].start > 0;
        record.text.push_str(line);
        true
    }

    /// Adds a line to `record`, and gives what is left of it after `most` fields.
    fn split<'a>(
        &self,
        mut rest: &'a str,
        line: usize,
        record: &mut Record,
        progress: &mut Progress,
        most: usize,
    ) -> &'a str {
        let role_of = |byte: u8| self.roles[usize::from(byte)];
        let is_spaced = self.separator.is_none();
        if progress.open.is_none() && rest.bytes().next().is_none_or(|byte| role_of(byte) == Role::Comment) {
            return "";
        }
        loop {
            if let Some(open) = progress.open {
                let Some(after) = self.quoted(rest, open.quote, &mut record.text) else { return "" };
                (rest, progress.open, progress.protected) = (after, None, record.text.len());
                if is_spaced {
                    record.end_field();
                }
            }
            if is_spaced {
                rest = rest.trim_start_matches([' ', '\t']);
                match rest.bytes().next().map(|byte| (byte, role_of(byte))) {
                    None | Some((_, Role::Comment)) => return "",
                    _ if record.len() == most => return rest,
                    Some((quote, Role::Quote)) => {
                        record.starts_quoted |= record.spans.is_empty();
                        (rest, progress.open) = (&rest[1..], Some(Open { quote, line, is_inside_field: false }));
                        continue;
                    }
                    Some(_) => {}
                }
            }
            let strips = !self.strips.is_empty() && self.strips[record.len() % self.strips.len()];
            let stop = loop {
                let len = rest.bytes().position(|byte| role_of(byte) != Role::Plain).unwrap_or(rest.len());
                let (plain, after) = rest.split_at(len);
                record.text.push_str(if strips && record.current().is_empty() {
                    plain.trim_ascii_start()
                } else {
                    plain
                });
                let Some(byte) = after.bytes().next() else { break None };
                rest = &after[1..];
                match role_of(byte) {
                    Role::Escape => rest = unescape(rest, &mut record.text),
                    Role::Quote if is_spaced => record.text.push(byte.into()),
                    role => break Some((byte, role)),
                }
            };
            if let Some((quote, Role::Quote)) = stop {
                let is_inside_field = !record.current().trim_ascii().is_empty();
                record.starts_quoted |= record.spans.is_empty() && !is_inside_field;
                progress.open = Some(Open { quote, line, is_inside_field });
                continue;
            }
            if strips {
                let blanks = record.current().len() - record.current().trim_ascii_end().len();
                record.text.truncate((record.text.len() - blanks).max(progress.protected));
            }
            record.end_field();
            match stop {
                Some((_, Role::Separator)) if is_spaced || record.len() < most => {}
                Some((_, Role::Separator)) => return rest,
                _ => return "",
            }
        }
    }

    /// Copies text up to the closing quote. Gives what follows that, if it is on this line.
    fn quoted<'a>(&self, mut rest: &'a str, quote: u8, out: &mut String) -> Option<&'a str> {
        let allows_escapes = self.roles[usize::from(b'\\')] == Role::Escape;
        let escape = if allows_escapes || self.separator.is_none() { b'\\' } else { quote };
        loop {
            let Some(at) = rest.bytes().position(|byte| byte == quote || byte == escape) else {
                out.push_str(rest);
                return None;
            };
            out.push_str(&rest[..at]);
            let (is_quote, next) = (rest.as_bytes()[at] == quote, rest.as_bytes().get(at + 1).copied());
            rest = &rest[at + 1..];
            let (copied, skipped) = match next {
                _ if is_quote && (self.separator.is_none() || next != Some(quote)) => return Some(rest),
                Some(next) if next == quote => (&rest[..1], 1),
                _ if allows_escapes => ("", rest.len() - unescape(rest, out).len()),
                Some(b'\\') => (r"\\", 1),
                _ => (r"\", 0),
            };
            out.push_str(copied);
            rest = &rest[skipped..];
        }
    }
}

/// Whether `visit` holds for each place that has one of the `wanted` bytes, none of which is zero.
///
/// A test of each byte would be mispredicted at the end of every field, and `memchr` starts too slowly for short ones.
#[inline]
fn all_places(bytes: &[u8], wanted: [u8; 4], mut visit: impl FnMut(usize) -> bool) -> bool {
    const CHUNK: usize = 64;
    bytes.chunks(CHUNK).enumerate().all(|(count, chunk)| {
        let mut padded = [0; CHUNK];
        padded[..chunk.len()].copy_from_slice(chunk);
        let mut bits = bits_of(&padded.map(|byte| wanted.iter().fold(0, |any, &one| any | u8::from(byte == one))));
        while bits != 0 && visit(count * CHUNK + bits.trailing_zeros() as usize) {
            bits &= bits - 1;
        }
        bits == 0
    })
}

/// Copies the character that a backslash and the start of `rest` stand for, and gives what follows.
fn unescape<'a>(rest: &'a str, out: &mut String) -> &'a str {
    let (digits, radix, most) = rest.strip_prefix('x').map_or((rest, 8, 3), |digits| (digits, 16, 2));
    let count = digits.chars().take(most).take_while(|c| c.is_digit(radix)).count();
    if let Ok(code) = u32::from_str_radix(&digits[..count], radix) {
        out.extend(char::from_u32(code).filter(|&c| c != '\0'));
        return &digits[count..];
    }
    let mut letters = rest.chars();
    let control = |letter| "abtnvfr".find(letter).map_or(letter, |at| char::from(7 + at as u8));
    out.push(letters.next().map_or('\\', control));
    letters.as_str()
}

fn unclosed(input: &Input, Open { quote, line, .. }: Open) -> Error {
    let (name, quote) = (&input.name, char::from(quote));
    Error::new(format!(
        "line {line} of '{name}' has a quote ({quote}) that is never closed; if it is part of the text, use quote = \"\""
    ))
}
