//! The text that a string literal or a name in backticks stands for.

use super::{Span, SyntaxError};

/// `literal` is a whole token, with its quotes.
pub fn unquote(literal: &str, span: Span) -> Result<Box<str>, SyntaxError> {
    if literal.contains(char::REPLACEMENT_CHARACTER) {
        return Err(SyntaxError::undecoded(span));
    }
    let literal = literal.replace("\r\n", "\n");
    let text = match literal.strip_prefix(['r', 'R']) {
        Some(raw) => {
            let fence = raw[1..].bytes().take_while(|&byte| byte == b'-').count() + 2;
            Ok(raw[fence..raw.len() - fence].to_owned())
        }
        None => Unescaper::new(&literal).run(),
    };
    match text {
        Ok(text) if text.contains('\0') => Err(SyntaxError::new("nul character not allowed", span)),
        Ok(text) => Ok(text.into()),
        Err(message) => Err(SyntaxError::new(message, span)),
    }
}

struct Unescaper<'s> {
    rest: &'s str,
    in_backticks: bool,
    bytes: Vec<u8>,
    has_byte_escape: bool,
    has_unicode_escape: bool,
}

impl<'s> Unescaper<'s> {
    fn new(literal: &'s str) -> Self {
        Self {
            rest: &literal[1..literal.len() - 1],
            in_backticks: literal.starts_with('`'),
            bytes: Vec::with_capacity(literal.len()),
            has_byte_escape: false,
            has_unicode_escape: false,
        }
    }

    fn run(mut self) -> Result<String, String> {
        while let Some((plain, rest)) = self.rest.split_once('\\') {
            self.bytes.extend(plain.as_bytes());
            self.rest = rest;
            self.escape()?;
        }
        self.bytes.extend(self.rest.as_bytes());
        if self.has_byte_escape && self.has_unicode_escape {
            return Err("mixing Unicode and octal/hex escapes in a string is not allowed".into());
        }
        String::from_utf8(self.bytes).map_err(|_| "strings that are not valid UTF-8 are not supported".into())
    }

    fn escape(&mut self) -> Result<(), String> {
        if let Some(code) = self.digits(8, 3) {
            return self.byte(code);
        }
        let mut chars = self.rest.chars();
        let letter = chars.next().unwrap_or('\\');
        self.rest = chars.as_str();
        let byte = match letter {
            'x' => return self.hexadecimal(letter, 2).and_then(|code| self.byte(code)),
            'u' | 'U' => return self.unicode(letter),
            'a' => 0x07,
            'b' => 0x08,
            't' => b'\t',
            'n' => b'\n',
            'v' => 0x0B,
            'f' => 0x0C,
            'r' => b'\r',
            '\\' | '"' | '\'' | '`' | ' ' | '\n' => letter as u8,
            _ => return Err(format!("'\\{letter}' is an unrecognized escape in character string")),
        };
        self.bytes.push(byte);
        Ok(())
    }

    fn byte(&mut self, code: u32) -> Result<(), String> {
        self.has_byte_escape = true;
        let byte = u8::try_from(code).map_err(|_| format!("\\{code:o} exceeds maximum allowed octal value \\377"))?;
        self.bytes.push(byte);
        Ok(())
    }

    fn unicode(&mut self, letter: char) -> Result<(), String> {
        if self.in_backticks {
            return Err(r"\uxxxx sequences not supported inside backticks".into());
        }
        self.has_unicode_escape = true;
        let mut code = self.code_point(letter)?;
        if (0xD800..0xDC00).contains(&code)
            && self.skip("\\u")
            && let low @ 0xDC00..0xE000 = self.code_point('u')?
        {
            code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
        }
        let character = char::from_u32(code).ok_or_else(|| format!("invalid \\{letter} value {code:x}"))?;
        self.bytes.extend(character.encode_utf8(&mut [0; 4]).as_bytes());
        Ok(())
    }

    fn code_point(&mut self, letter: char) -> Result<u32, String> {
        let most = if letter == 'u' { 4 } else { 8 };
        let braced = self.skip("{");
        let code = self.hexadecimal(letter, most)?;
        if braced && !self.skip("}") {
            return Err(format!("invalid \\{letter}{{{}}} sequence", "x".repeat(most)));
        }
        Ok(code)
    }

    fn hexadecimal(&mut self, letter: char, most: usize) -> Result<u32, String> {
        self.digits(16, most).ok_or_else(|| format!("'\\{letter}' used without hex digits in character string"))
    }

    fn digits(&mut self, radix: u32, most: usize) -> Option<u32> {
        let count = self.rest.chars().take(most).take_while(|c| c.is_digit(radix)).count();
        let (digits, rest) = self.rest.split_at(count);
        self.rest = rest;
        u32::from_str_radix(digits, radix).ok()
    }

    fn skip(&mut self, expected: &str) -> bool {
        self.rest.strip_prefix(expected).map(|rest| self.rest = rest).is_some()
    }
}
