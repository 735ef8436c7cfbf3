//! Values as bytes in GNU R's format.

use rustc_hash::FxHashMap;

use super::{MOST_LEVELS, Version, flag, kind};
use crate::library::base::connections::binary::stored_bits;
use crate::library::prelude::*;
use crate::value::{Attributes, Call, poll, with_stack};

const PIECE_BYTES: usize = 64 << 10;

/// A version of GNU R as the format writes it.
const fn release(major: u32, minor: u32) -> u32 {
    major << 16 | minor << 8
}

pub struct Packer<'a> {
    bytes: Vec<u8>,
    send: &'a mut dyn FnMut(&[u8]) -> Result<()>,
    /// The number of each symbol and environment that has been written.
    numbers: FxHashMap<Shared, u32>,
    depth: usize,
}

#[derive(PartialEq, Eq, Hash)]
enum Shared {
    Symbol(Str),
    Environment(usize),
}

/// Hands what `body` packs to `send`, in pieces.
pub fn pack(send: &mut dyn FnMut(&[u8]) -> Result<()>, body: impl FnOnce(&mut Packer) -> Result<()>) -> Result<()> {
    let mut packer = Packer { bytes: Vec::new(), send, numbers: FxHashMap::default(), depth: 0 };
    body(&mut packer)?;
    (packer.send)(&packer.bytes)
}

impl Packer<'_> {
    pub fn whole(&mut self, value: &Value, version: Version) -> Result<()> {
        self.header(version);
        self.value(value)
    }

    pub fn workspace(&mut self, variables: &[Argument], version: Version) -> Result<()> {
        self.bytes.extend(format!("RDX{}\n", version as u32).bytes());
        self.header(version);
        self.pairlist(kind::PAIRLIST, variables)
    }

    /// The format's version, that of the writer, the oldest that can read it, and the encoding of unmarked strings.
    fn header(&mut self, version: Version) {
        self.bytes.extend(b"X\n");
        let oldest = if version == Version::Two { release(2, 3) } else { release(3, 5) };
        [version as u32, release(4, 5), oldest].into_iter().for_each(|word| self.word(word));
        if version == Version::Three {
            self.word(5_u32);
            self.bytes.extend(b"UTF-8");
        }
    }

    fn word(&mut self, word: impl Into<u32>) {
        self.bytes.extend(word.into().to_be_bytes());
    }

    fn send_if_long(&mut self) -> Result<()> {
        if self.bytes.len() >= PIECE_BYTES {
            (self.send)(&self.bytes)?;
            self.bytes.clear();
            poll()?;
        }
        Ok(())
    }

    fn flags(&mut self, others: u32, attributes: &Attributes) {
        let object = if attributes.get("class").is_some() { flag::OBJECT } else { 0 };
        self.word(others | object | if attributes.is_empty() { 0 } else { flag::ATTRIBUTES });
    }

    fn value(&mut self, value: &Value) -> Result<()> {
        self.depth += 1;
        if self.depth > MOST_LEVELS {
            bail!("cannot save a value that is nested more than {MOST_LEVELS} levels deep");
        }
        with_stack(|| self.by_kind(value))?;
        self.depth -= 1;
        self.send_if_long()
    }

    fn by_kind(&mut self, value: &Value) -> Result<()> {
        match value.kind() {
            Kind::Null => self.word(kind::NULL),
            Kind::Missing => self.word(kind::MISSING),
            Kind::Symbol(name) if name.is_empty() => self.word(kind::MISSING),
            Kind::Symbol(name) => self.symbol(name),
            Kind::Call(call) => self.call(call)?,
            Kind::Environment(env) => self.environment(env)?,
            Kind::Dots(dots) => self.pairlist(kind::DOTS, dots)?,
            Kind::Closure(closure) => {
                self.flags(u32::from(kind::CLOSURE) | flag::TAG, &closure.attributes);
                self.attributes(&closure.attributes)?;
                self.value(&closure.env.clone().into())?;
                self.value(&closure.definition.formals())?;
                self.value(&closure.definition.body)?;
            }
            // Most of vecr's builtins are none in GNU R, so each goes as `function(...) name(...)`.
            Kind::Builtin(builtin) => {
                self.word(u32::from(kind::CLOSURE) | flag::TAG);
                self.word(kind::BASE_NAMESPACE);
                self.pairlist(kind::PAIRLIST, &[Argument::named("...", Value::MISSING)])?;
                self.value(&Value::call(builtin.name, [Value::symbol("...")]))?;
            }
            Kind::Promise(promise) => {
                let env = promise.env().filter(|_| promise.value().is_none());
                self.word(u32::from(kind::PROMISE) | if env.is_some() { flag::TAG } else { 0 });
                match env {
                    Some(env) => self.value(&env.into()).map(|()| self.word(kind::UNBOUND))?,
                    None => self.value(promise.value().unwrap_or(&Value::NULL))?,
                }
                self.value(&promise.thunk.expression)?;
            }
            _ if value.is_pairlist() => self.adorned_pairlist(value)?,
            _ => self.vector(value)?,
        }
        Ok(())
    }

    fn vector(&mut self, value: &Value) -> Result<()> {
        let (elements, attributes) = (value.elements()?, value.attributes());
        let kind = match value.type_of() {
            Type::Raw => kind::RAW,
            Type::Logical => kind::LOGICAL,
            Type::Integer => kind::INTEGER,
            Type::Double => kind::DOUBLE,
            Type::Complex => kind::COMPLEX,
            Type::Character => kind::CHARACTER,
            Type::Expression => kind::EXPRESSION,
            _ => kind::LIST,
        };
        self.flags(kind.into(), &attributes);
        match i32::try_from(value.len()) {
            Ok(len) => self.word(len as u32),
            Err(_) => {
                [u32::MAX, (value.len() >> 32) as u32, value.len() as u32].into_iter().for_each(|word| self.word(word))
            }
        }
        match elements {
            Elements::Raw(bytes) => self.numbers(bytes, u8::to_be_bytes),
            Elements::Logical(xs) => self.numbers(xs, |x| x.0.to_be_bytes()),
            Elements::Integer(xs) => self.numbers(xs, i32::to_be_bytes),
            Elements::Double(xs) => self.numbers(xs, |x| stored_bits(x).to_be_bytes()),
            Elements::Complex(zs) => self.numbers(bytemuck::cast_slice(zs), |x| stored_bits(x).to_be_bytes()),
            Elements::Character(strings) => strings.iter().try_for_each(|text| {
                self.string(text);
                self.send_if_long()
            }),
            Elements::List(items) => items.iter().try_for_each(|item| self.value(item)),
        }?;
        self.attributes(&attributes)
    }

    fn numbers<T: Copy, const SIZE: usize>(&mut self, xs: &[T], bytes: impl Fn(T) -> [u8; SIZE]) -> Result<()> {
        xs.chunks(PIECE_BYTES / SIZE).try_for_each(|xs| {
            self.bytes.extend(xs.iter().flat_map(|&x| bytes(x)));
            self.send_if_long()
        })
    }

    fn string(&mut self, text: &Str) {
        let Some(content) = text.get() else {
            return [kind::STRING.into(), u32::MAX].into_iter().for_each(|word| self.word(word));
        };
        self.word(u32::from(kind::STRING) | if text.is_ascii() { flag::ASCII } else { flag::UTF8 });
        self.word(content.len() as u32);
        self.bytes.extend_from_slice(content.as_bytes());
    }

    /// Refers to `shared` if it has been written, and otherwise gives it its number. Tells which it was.
    fn refer(&mut self, shared: Shared) -> bool {
        let next = self.numbers.len() as u32 + 1;
        match *self.numbers.entry(shared).or_insert(next) {
            number if number == next => return false,
            number @ ..0x80_0000 => self.word(number << 8 | u32::from(kind::REFERENCE)),
            number => [kind::REFERENCE.into(), number].into_iter().for_each(|word| self.word(word)),
        }
        true
    }

    fn symbol(&mut self, name: &Str) {
        if !self.refer(Shared::Symbol(name.clone())) {
            self.word(kind::SYMBOL);
            self.string(name);
        }
    }

    /// The start of a cell of a pairlist. Its value and the next cell follow.
    fn cell(&mut self, flags: u32, name: Option<&Str>) {
        self.word(flags | if name.is_some() { flag::TAG } else { 0 });
        name.into_iter().for_each(|name| self.symbol(name));
    }

    fn pairlist(&mut self, first_kind: u8, items: &[Argument]) -> Result<()> {
        for (at, Argument { name, value }) in items.iter().enumerate() {
            self.cell(if at == 0 { first_kind } else { kind::PAIRLIST }.into(), name.as_ref());
            self.value(value)?;
        }
        self.word(kind::NULL);
        Ok(())
    }

    fn attributes(&mut self, attributes: &Attributes) -> Result<()> {
        if attributes.is_empty() { Ok(()) } else { self.pairlist(kind::PAIRLIST, &as_arguments(attributes)) }
    }

    /// The names go with the cells, and the other attributes with the first.
    fn adorned_pairlist(&mut self, list: &Value) -> Result<()> {
        let (cells, attributes) = (Vec::from_iter(list.cells()), list.attributes().filter(|name| name != "names"));
        let Some((first, rest)) = cells.split_first() else { return self.value(&Value::NULL) };
        self.flags(u32::from(kind::PAIRLIST) | if first.name.is_some() { flag::TAG } else { 0 }, &attributes);
        self.attributes(&attributes)?;
        first.name.iter().for_each(|name| self.symbol(name));
        self.value(&first.value)?;
        self.pairlist(kind::PAIRLIST, rest)
    }

    fn call(&mut self, call: &Call) -> Result<()> {
        self.flags(u32::from(kind::CALL) | if call.first_name.is_some() { flag::TAG } else { 0 }, &call.attributes);
        self.attributes(&call.attributes)?;
        call.first_name.iter().for_each(|name| self.symbol(name));
        self.value(&call.function)?;
        self.pairlist(kind::PAIRLIST, &call.arguments)
    }

    fn environment(&mut self, env: &Env) -> Result<()> {
        match env.parent() {
            None => self.word(kind::EMPTY),
            Some(_) if env.is_global() => self.word(kind::GLOBAL),
            Some(_) if env.name().is_some() => self.word(kind::BASE),
            Some(_) if self.refer(Shared::Environment(env.address())) => {}
            Some(parent) => {
                self.word(kind::ENVIRONMENT);
                self.word(env.is_locked());
                // Code in a library function's environment sees stats and utils too, which GNU R's base does not.
                match parent.name() {
                    Some("base") => self.word(kind::BASE_NAMESPACE),
                    _ => self.value(&parent.into())?,
                }
                for name in env.names() {
                    let lock = if env.is_binding_locked(&name) { flag::LOCKED_BINDING } else { 0 };
                    self.cell(u32::from(kind::PAIRLIST) | lock, Some(&name));
                    self.value(&env.binding(&name).into())?;
                }
                // The end of the variables, and the hash table that they could be in instead.
                self.word(kind::NULL);
                self.word(kind::NULL);
                let attributes = as_arguments(&env.attributes());
                self.pairlist(kind::PAIRLIST, &attributes)?;
            }
        }
        Ok(())
    }
}

fn as_arguments(attributes: &Attributes) -> Vec<Argument> {
    attributes.iter().map(|(name, value)| Argument::new(Some(name), value.clone())).collect()
}
