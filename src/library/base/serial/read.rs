//! Values from bytes in GNU R's format.
//!
//! Invariant: the bytes are not trusted. Memory is claimed only as they arrive, whatever length they announce, and a
//! value passes the checks that a script's would.

use std::rc::Rc;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use vecr_kernel::Buffer;

use super::{MOST_LEVELS, flag, kind};
use crate::library::base::files::Input;
use crate::library::prelude::*;
use crate::value::{Call, DIM, DIMNAMES, Data, Definition, NAMES, make_space, poll, with_stack};

const PIECE_BYTES: usize = 64 << 10;
const MOST_DIMENSIONS: usize = 1024;

/// Where code stood in its file. vecr keeps that another way.
const SOURCE_ATTRIBUTES: [&str; 3] = ["srcref", "srcfile", "wholeSrcref"];

pub struct Unpacker<'a> {
    input: &'a mut Input,
    /// The bytes last taken.
    bytes: Vec<u8>,
    is_little_endian: bool,
    native_encoding: &'static Encoding,
    /// The symbols and environments so far, to which later values refer by number.
    shared: Vec<Value>,
    depth: usize,
    global: Env,
    base: Env,
}

pub fn unpack(cx: &mut Context, input: &mut Input) -> Result<Value> {
    let mut magic = Vec::new();
    input.take_bytes(2, &mut magic)?;
    match &magic[..] {
        b"X\n" | b"B\n" => {}
        b"A\n" => return Err(Error::unsupported("files saved with ascii = TRUE")),
        b"RD" => {
            return Err(Error::new("unknown input format").hint("save() wrote this file, so use load()".to_owned()));
        }
        _ => return Err(Error::new("unknown input format").hint(format!("saveRDS() did not write '{}'", input.name))),
    }
    let mut unpacker = Unpacker {
        input,
        bytes: Vec::new(),
        is_little_endian: magic[0] == b'B',
        native_encoding: UTF_8,
        shared: Vec::new(),
        depth: 0,
        global: cx.global.clone(),
        base: cx.base.clone(),
    };
    unpacker.header()?;
    let value = unpacker.value()?;
    if value.is_missing() { Err(unpacker.damaged()) } else { Ok(value) }
}

/// A cell of a pairlist, with its flags.
type Cell = (Argument, u32);

impl Unpacker<'_> {
    pub(super) fn damaged(&self) -> Error {
        Error::new(format!("'{}' is damaged: it holds no value that R could have saved", self.input.name))
    }

    fn header(&mut self) -> Result<()> {
        match [self.word()?, self.word()?, self.word()?] {
            [2, ..] => {}
            [3, ..] => {
                let len = self.word()? as usize;
                self.native_encoding = Encoding::for_label(self.take(len)?).unwrap_or(UTF_8);
            }
            [other, ..] => {
                return Err(Error::unsupported(format_args!("version {other} of the format of saved values")));
            }
        }
        Ok(())
    }

    #[inline]
    fn take(&mut self, count: usize) -> Result<&[u8]> {
        self.bytes.clear();
        self.input.take_bytes(count, &mut self.bytes)?;
        if self.bytes.len() < count {
            bail!("'{}' ends too early: it is truncated or damaged", self.input.name);
        }
        Ok(&self.bytes)
    }

    pub(super) fn word(&mut self) -> Result<u32> {
        let word = self.take(4)?.iter().fold(0, |word, &byte| word << 8 | u32::from(byte));
        Ok(if self.is_little_endian { word.swap_bytes() } else { word })
    }

    fn len(&mut self) -> Result<usize> {
        match self.word()? {
            u32::MAX => Ok((self.word()? as usize) << 32 | self.word()? as usize),
            len => Ok(len as usize),
        }
    }

    fn numbers<T, const SIZE: usize>(&mut self, number: impl Fn([u8; SIZE]) -> T) -> Result<Vec<T>> {
        let (len, mut numbers) = (self.len()?, Vec::new());
        while numbers.len() < len {
            let count = (len - numbers.len()).min(PIECE_BYTES / SIZE);
            self.take(count * SIZE)?;
            if self.is_little_endian {
                self.bytes.chunks_exact_mut(SIZE.min(8)).for_each(<[u8]>::reverse);
            }
            // Each step trusts the length some times further than the bytes have borne it out.
            let room = (len - numbers.len()).min(count + 15 * numbers.len());
            if numbers.capacity() - numbers.len() < count {
                make_space(&mut numbers, room)?;
            }
            numbers.extend(self.bytes.as_chunks().0.iter().map(|&bytes| number(bytes)));
            poll()?;
        }
        Ok(numbers)
    }

    fn sequence<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        for at in 0..self.len()? {
            make_space(&mut items, 1)?;
            items.push(item(self)?);
            crate::value::poll_at(at)?;
        }
        Ok(items)
    }

    fn string(&mut self) -> Result<Str> {
        let (flags, len) = (self.word()?, self.word()?);
        let encoding = match flags {
            _ if flags as u8 != kind::STRING || (len > i32::MAX as u32 && len != u32::MAX) => {
                return Err(self.damaged());
            }
            _ if len == u32::MAX => return Ok(Str::NA),
            _ if flags & flag::LATIN1 != 0 => WINDOWS_1252,
            _ if flags & (flag::UTF8 | flag::ASCII) != 0 => UTF_8,
            _ => self.native_encoding,
        };
        match encoding.decode_without_bom_handling_and_without_replacement(self.take(len as usize)?) {
            Some(text) if !text.as_bytes().contains(&0) => Ok(Str::new(&text)),
            _ => bail!("'{}' holds a string that is not valid {} text", self.input.name, encoding.name()),
        }
    }

    pub(super) fn deeper<T>(&mut self, body: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.depth += 1;
        if self.depth > MOST_LEVELS {
            bail!("'{}' holds a value that is nested more than {MOST_LEVELS} levels deep", self.input.name);
        }
        let result = with_stack(|| body(self));
        self.depth -= 1;
        result
    }

    pub(super) fn value(&mut self) -> Result<Value> {
        let flags = self.word()?;
        self.deeper(|unpacker| unpacker.by_kind(flags))
    }

    /// A value in a list, where an empty argument is data.
    fn item(&mut self) -> Result<Value> {
        self.value().map(Value::into_data)
    }

    /// A value, or what only a variable can hold.
    fn binding(&mut self) -> Result<Value> {
        let flags = self.word()?;
        self.deeper(|unpacker| match flags as u8 {
            kind::PROMISE => unpacker.promise(flags),
            kind::DOTS => {
                let dots = unpacker.cells(flags, Self::binding)?.0.into_iter().map(|(dot, _)| dot).collect::<Vec<_>>();
                let is_nested = dots.iter().any(|dot| matches!(dot.value.kind(), Kind::Dots(_)));
                if is_nested { Err(unpacker.damaged()) } else { Ok(Value::new(Kind::Dots(Rc::new(dots)))) }
            }
            _ => unpacker.by_kind(flags),
        })
    }

    fn share(&mut self, value: Value) -> Value {
        self.shared.push(value.clone());
        value
    }

    fn by_kind(&mut self, flags: u32) -> Result<Value> {
        let vector: Value = match flags as u8 {
            kind::NULL => return Ok(Value::NULL),
            kind::MISSING | kind::UNBOUND => return Ok(Value::MISSING),
            kind::GLOBAL => return Ok(self.global.clone().into()),
            kind::BASE | kind::BASE_NAMESPACE => return Ok(self.base.clone().into()),
            kind::EMPTY => return Ok(self.base.parent().map(Value::from).into()),
            kind::PACKAGE | kind::NAMESPACE => {
                self.word().and_then(|_| self.sequence(Self::string))?;
                return Ok(self.share(self.base.clone().into()));
            }
            kind::REFERENCE => {
                let number = if flags >> 8 == 0 { self.word()? } else { flags >> 8 };
                return self.shared.get((number as usize).wrapping_sub(1)).cloned().ok_or_else(|| self.damaged());
            }
            kind::SYMBOL => {
                let name = Some(self.string()?).filter(|name| !name.is_empty()).ok_or_else(|| self.damaged())?;
                return Ok(self.share(Value::symbol(name)));
            }
            kind::SPECIAL | kind::BUILTIN => {
                let len = self.word()? as usize;
                let name = Str::new(&String::from_utf8_lossy(self.take(len)?));
                return self
                    .base
                    .binding(&name)
                    .ok_or_else(|| Error::unsupported(format_args!("the function `{name}`")));
            }
            // It means nothing outside the process that wrote it. A data.table has one as an attribute.
            kind::POINTER => {
                self.share(Value::NULL);
                self.value().and_then(|_| self.value()).and_then(|_| self.attributes(flags))?;
                return Ok(Value::NULL);
            }
            kind::PAIRLIST | kind::CALL => {
                let (cells, attributes) = self.cells(flags, Self::item)?;
                return self.code(
                    flags as u8 == kind::CALL,
                    cells.into_iter().map(|(item, _)| item).collect(),
                    &attributes,
                );
            }
            kind::ENVIRONMENT => return self.environment(),
            kind::CLOSURE => return self.closure(flags),
            kind::BYTECODE => return self.bytecode().and_then(|code| self.attributes(flags).map(|_| code)),
            kind::ALTERNATIVE => return self.alternative(),
            kind::S4 => return Err(Error::unsupported(format_args!("the S4 object in '{}'", self.input.name))),
            kind::RAW => self.numbers(u8::from_be_bytes)?.into(),
            kind::LOGICAL => {
                let truth = |x: i32| Logical::from((!x.is_na()).then_some(x != 0));
                self.numbers(|bytes| truth(i32::from_be_bytes(bytes)))?.into()
            }
            kind::INTEGER => self.numbers(i32::from_be_bytes)?.into(),
            kind::DOUBLE => self.numbers(f64::from_be_bytes)?.into(),
            kind::COMPLEX => {
                let parts =
                    |bits: u128| Complex64::new(f64::from_bits((bits >> 64) as u64), f64::from_bits(bits as u64));
                self.numbers(|bytes| parts(u128::from_be_bytes(bytes)))?.into()
            }
            kind::CHARACTER => self.sequence(Self::string)?.into(),
            kind::LIST => Value::list(self.sequence(Self::item)?),
            kind::EXPRESSION => Value::boxed(Data::Expression(self.sequence(Self::item)?)),
            _ => return Err(self.damaged()),
        };
        let attributes = self.attributes(flags)?;
        self.adorned(vector, &attributes)
    }

    fn attributes(&mut self, flags: u32) -> Result<Value> {
        if flags & flag::ATTRIBUTES == 0 { Ok(Value::NULL) } else { self.value() }
    }

    /// `value` with the attributes in a named list.
    fn adorned(&self, mut value: Value, attributes: &Value) -> Result<Value> {
        let named = attributes.names().unwrap_or_default().iter().zip(attributes.as_list().unwrap_or_default());
        let is_text = |labels: &Value| labels.is_null() || labels.as_strings().is_some();
        for (name, attribute) in named.filter(|(name, _)| !SOURCE_ATTRIBUTES.contains(&name.as_str())) {
            // Converting a compact range, as a script's assignment would, could claim any amount of memory.
            let is_sound = match name.as_str() {
                NAMES => is_text(attribute) && attribute.len() == value.len(),
                DIM => attribute.len() <= MOST_DIMENSIONS,
                DIMNAMES => attribute.as_list().is_some_and(|all| all.iter().all(is_text)),
                _ => !name.is_empty() && !attribute.is_missing(),
            };
            if !is_sound || value.set_attribute(name, attribute.clone()).is_err() {
                return Err(self.damaged());
            }
        }
        Ok(value)
    }

    /// The cells of a pairlist whose first has `flags`, and that one's attributes.
    fn cells(&mut self, mut flags: u32, read: fn(&mut Self) -> Result<Value>) -> Result<(Vec<Cell>, Value)> {
        let (mut cells, mut first_attributes) = (Vec::new(), None);
        while flags as u8 != kind::NULL {
            if !matches!(flags as u8, kind::PAIRLIST | kind::CALL | kind::DOTS) {
                return Err(self.damaged());
            }
            let attributes = self.attributes(flags)?;
            first_attributes.get_or_insert(attributes);
            let tag = if flags & flag::TAG == 0 { Value::NULL } else { self.value()? };
            cells.push((Argument::new(tag.as_symbol(), read(self)?), flags));
            flags = self.word()?;
        }
        Ok((cells, first_attributes.into()))
    }

    /// A call, or else a pairlist.
    pub(super) fn code(&self, is_call: bool, mut parts: Vec<Argument>, attributes: &Value) -> Result<Value> {
        if !is_call || parts.is_empty() {
            return self.adorned(Value::pairlist(parts), attributes);
        }
        let Argument { name, value } = parts.remove(0);
        let mut call = Call::new(value, parts);
        call.first_name = name;
        if call.is_call_to("function")
            && let [_, _, source] = &mut call.arguments[..]
        {
            source.value = Value::NULL;
        }
        self.adorned(call.into(), attributes)
    }

    fn enclosure(&mut self, flags: u32) -> Result<Env> {
        let env = if flags & flag::TAG == 0 { Value::NULL } else { self.value()? };
        env.as_environment().or(env.is_null().then_some(&self.base)).cloned().ok_or_else(|| self.damaged())
    }

    fn closure(&mut self, flags: u32) -> Result<Value> {
        let (attributes, env) = (self.attributes(flags)?, self.enclosure(flags)?);
        let (formals, body) = (self.value()?, self.value()?);
        let only_passes_dots = |call: &&Rc<Call>| {
            let passes_dots =
                matches!(&call.arguments[..], [only] if only.value.as_symbol().is_some_and(|name| name == "..."));
            passes_dots && env == self.base && formals.len() == 1
        };
        if let Some(builtin) = body.as_call().filter(only_passes_dots).and_then(|call| self.base.binding(call.name()?))
        {
            return Ok(builtin);
        }
        let definition = Definition::new(&formals, body).map_err(|_| self.damaged())?;
        self.adorned(Value::closure(Rc::new(definition), env), &attributes)
    }

    fn promise(&mut self, flags: u32) -> Result<Value> {
        let env = self.attributes(flags).and_then(|_| self.enclosure(flags))?;
        let (value, code) = (self.value()?, self.value()?);
        Ok(if value.is_missing() { Value::delayed(code, &env) } else { Value::forced(code, value) })
    }

    fn environment(&mut self) -> Result<Value> {
        let (is_locked, env) = (self.word()? != 0, Env::new(&self.base));
        self.share(env.clone().into());
        let parent = self.enclosure(flag::TAG)?;
        if parent.ancestors().any(|ancestor| ancestor == env) {
            return Err(self.damaged());
        }
        env.set_parent(parent);
        let bucket =
            |unpacker: &mut Self| unpacker.word().and_then(|flags| Ok(unpacker.cells(flags, Self::binding)?.0));
        let mut variables = bucket(self)?;
        match self.word()? as u8 {
            kind::NULL => {}
            kind::LIST => variables.extend(self.sequence(bucket)?.into_iter().flatten()),
            _ => return Err(self.damaged()),
        }
        for (Argument { name, value }, flags) in variables {
            let is_misplaced = |name: &Str| matches!(value.kind(), Kind::Dots(_)) && name != "...";
            let Some(name) = name.filter(|name| !is_misplaced(name)) else { return Err(self.damaged()) };
            if flags & flag::ACTIVE_BINDING != 0 {
                return Err(Error::unsupported(format_args!("the active binding in '{}'", self.input.name)));
            }
            env.set_regardless(&name, value);
            if flags & flag::LOCKED_BINDING != 0 {
                env.set_binding_locked(&name, true)?;
            }
        }
        if is_locked {
            env.lock();
        }
        let attributes = self.value()?;
        self.adorned(env.into(), &attributes)
    }

    /// A vector that GNU R keeps in another form: its class, the state of that, and its attributes.
    fn alternative(&mut self) -> Result<Value> {
        let about = self.value()?;
        let class = about.as_list().and_then(|about| about.first()?.as_symbol()).ok_or_else(|| self.damaged())?;
        let vector = match class.as_str() {
            "compact_intseq" | "compact_realseq" => range(&self.value()?, class == "compact_intseq"),
            _ if class == "deferred_string" || class.starts_with("wrap_") => {
                // The state is a pair, whose second half is no list.
                let (flags, inner, _) = (self.word()?, self.value()?, self.value()?);
                let inner = Some(inner).filter(|inner| flags as u8 == kind::PAIRLIST && inner.type_of().is_vector());
                let kind = |inner: &Value| if class == "deferred_string" { Type::Character } else { inner.type_of() };
                inner.map(|inner| inner.coerce_bare(kind(&inner), &mut Quietly)).transpose()?
            }
            _ => return Err(Error::unsupported(format_args!("the vector of class {class} in '{}'", self.input.name))),
        };
        let attributes = self.value()?;
        self.adorned(vector.ok_or_else(|| self.damaged())?, &attributes)
    }
}

/// The sequence that has the length, start and step in `state`.
fn range(state: &Value, is_integer: bool) -> Option<Value> {
    let &[len, start, step] = &*(state.len() == 3).then(|| state.cast::<f64>(&mut Quietly).ok())?? else { return None };
    let limit = if is_integer { f64::from(i32::MAX) } else { 2_f64.powi(52) };
    let is_fit = |x: f64| x.abs() <= limit && x.fract() == 0.0;
    let is_sound = len >= 1.0 && step.abs() == 1.0 && [len, start, start + (len - 1.0) * step].into_iter().all(is_fit);
    is_sound.then(|| match is_integer {
        true => Value::range(start as i32, step as i32, len as usize),
        false => Value::boxed(Data::Double(Buffer::range(start, step, len as usize))),
    })
}
