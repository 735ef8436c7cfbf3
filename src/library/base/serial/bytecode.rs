//! The code that GNU R compiled, read back out of its bytecode.
//!
//! GNU R compiles a function once it has been called twice, and saves it that way. The first constant of the bytecode
//! is the code itself. The other constants are read only to get past them.

use super::kind;
use super::read::Unpacker;
use crate::library::prelude::*;

/// The calls and pairlists that are written once and then by number.
type Repeats = rustc_hash::FxHashMap<u32, Value>;

fn is_cell(word: u32) -> bool {
    use kind::*;
    matches!(u8::try_from(word), Ok(CALL | PAIRLIST | CALL_WITH_ATTRIBUTES | PAIRLIST_WITH_ATTRIBUTES))
}

impl Unpacker<'_> {
    pub(super) fn bytecode(&mut self) -> Result<Value> {
        let _repeats = self.word()?;
        self.first_constant(&mut Repeats::default())
    }

    fn first_constant(&mut self, repeats: &mut Repeats) -> Result<Value> {
        let (_instructions, mut first) = (self.value()?, None);
        for _ in 0..self.word()? {
            let kind = self.word()?;
            let constant = match kind == kind::BYTECODE.into() {
                true => self.deeper(|unpacker| unpacker.first_constant(repeats))?,
                false => self.constant(kind, repeats)?,
            };
            first.get_or_insert(constant);
        }
        first.ok_or_else(|| self.damaged())
    }

    fn constant(&mut self, kind: u32, repeats: &mut Repeats) -> Result<Value> {
        self.deeper(|unpacker| match u8::try_from(kind) {
            Ok(kind::REPEAT) => repeats.get(&unpacker.word()?).cloned().ok_or_else(|| unpacker.damaged()),
            Ok(kind::REPEATED) => {
                let (number, kind) = (unpacker.word()?, unpacker.word()?);
                let code = unpacker.constant(kind, repeats)?;
                repeats.insert(number, code.clone());
                Ok(code)
            }
            _ if is_cell(kind) => unpacker.chain(kind, repeats),
            _ => unpacker.value(),
        })
    }

    /// A call or a pairlist whose first cell is of `kind`.
    fn chain(&mut self, mut kind: u32, repeats: &mut Repeats) -> Result<Value> {
        let is_call = matches!(kind as u8, kind::CALL | kind::CALL_WITH_ATTRIBUTES);
        let (mut parts, mut first_attributes) = (Vec::new(), None);
        while is_cell(kind) {
            let has_attributes = matches!(kind as u8, kind::CALL_WITH_ATTRIBUTES | kind::PAIRLIST_WITH_ATTRIBUTES);
            let attributes = if has_attributes { self.value()? } else { Value::NULL };
            first_attributes.get_or_insert(attributes);
            let (tag, item_kind) = (self.value()?, self.word()?);
            parts.push(Argument::new(tag.as_symbol(), self.constant(item_kind, repeats)?));
            kind = self.word()?;
        }
        // The end is NULL, or a tail that something else shares.
        let tail = self.constant(kind, repeats)?;
        let items = tail.as_list().unwrap_or_default().iter().enumerate();
        parts.extend(items.map(|(at, item)| Argument::new(tail.names().map(|names| &names[at]), item.clone())));
        self.code(is_call, parts, &first_attributes.into())
    }
}
