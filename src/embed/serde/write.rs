//! Making values from serde's data model: from a type that is `Serialize`, or from a format's deserializer.
//!
//! Invariant: a sequence is never an unboxed scalar, even of one element, so a sequence of sequences is always a list.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess};
use serde::ser::{self, Serialize, Serializer};

use super::to_value;
use crate::embed::convert::exact_double;
use crate::embed::{Error, Value};
use crate::value::{self, Convert, Kind, Logical, Str, with_stack};

fn integer(x: i128) -> Result<Value, Error> {
    match i32::try_from(x) {
        Ok(small) if small != value::NA_INTEGER => Ok(small.into()),
        _ => exact_double(x).map(Value::from),
    }
}

/// A vector if the items are scalars of one kind, and otherwise a list.
fn sequence(items: Vec<Value>) -> Value {
    fn vector<T: Convert>(items: &[Value]) -> Value {
        let elements = items.iter().map(|item| item.0.first().unwrap_or_else(|_| T::na())).collect();
        Value(value::Value::boxed(T::wrap(elements)))
    }
    let all = |is_of_kind: fn(&Kind) -> bool| {
        let is_missing = |kind: &Kind| matches!(kind, Kind::Logical(word) if Logical(word.int()) == Logical::NA);
        items.iter().all(|item| is_of_kind(item.0.kind()) || is_missing(item.0.kind()))
    };
    if all(|kind| matches!(kind, Kind::Logical(_))) {
        vector::<Logical>(&items)
    } else if all(|kind| matches!(kind, Kind::Integer(_))) {
        vector::<i32>(&items)
    } else if all(|kind| matches!(kind, Kind::Integer(_) | Kind::Double(_))) {
        vector::<f64>(&items)
    } else if all(|kind| matches!(kind, Kind::String(_))) {
        vector::<Str>(&items)
    } else {
        items.into()
    }
}

fn name_of(key: Value) -> Result<Str, Error> {
    let is_scalar = key.0.type_of().is_atomic() && key.len() == 1;
    is_scalar.then(|| key.0.first().ok()).flatten().ok_or_else(|| key.mismatch("a key that can be a name"))
}

pub(super) struct Writer;

/// A sequence, a map or a struct in the making.
#[derive(Default)]
pub(super) struct Compound {
    variant: Option<&'static str>,
    names: Option<Vec<Str>>,
    items: Vec<Value>,
}

impl Compound {
    fn new(variant: Option<&'static str>, is_named: bool) -> Result<Compound, Error> {
        Ok(Compound { variant, names: is_named.then(Vec::new), items: Vec::new() })
    }

    fn name(&mut self, name: Str) {
        self.names.get_or_insert_default().push(name);
    }

    fn push(&mut self, item: &(impl Serialize + ?Sized)) -> Result<(), Error> {
        self.items.push(with_stack(|| to_value(item))?);
        Ok(())
    }

    fn finish(self) -> Value {
        let value = match self.names {
            Some(names) => names.into_iter().zip(self.items).collect(),
            None => sequence(self.items),
        };
        if let Some(variant) = self.variant { [(variant, value)].into() } else { value }
    }
}

macro_rules! compounds {
    ($($Trait:ident { $($method:ident($($key:ident)?))? $(; $($other:tt)*)? })*) => {$(
        impl ser::$Trait for Compound {
            type Ok = Value;
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($key: &'static str,)? item: &T) -> Result<(), Error> {
                $(self.name($key.into());)?
                self.push(item)
            })?

            $($($other)*)?

            fn end(self) -> Result<Value, Error> {
                Ok(self.finish())
            }
        }
    )*};
}

compounds! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeStruct { serialize_field(key) }
    SerializeStructVariant { serialize_field(key) }
    SerializeMap {
        serialize_value();
        fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
            name_of(to_value(key)?).map(|name| self.name(name))
        }
    }
}

macro_rules! methods {
    ($($method:ident($($name:tt: $type:ty),*) -> $output:ty = $body:expr;)*) => {$(
        fn $method(self, $($name: $type),*) -> Result<$output, Error> {
            $body
        }
    )*};
}

impl Serializer for Writer {
    type Ok = Value;
    type Error = Error;
    type SerializeSeq = Compound;
    type SerializeTuple = Compound;
    type SerializeTupleStruct = Compound;
    type SerializeTupleVariant = Compound;
    type SerializeMap = Compound;
    type SerializeStruct = Compound;
    type SerializeStructVariant = Compound;

    methods! {
        serialize_bool(x: bool) -> Value = Ok(x.into());
        serialize_i8(x: i8) -> Value = integer(x.into());
        serialize_i16(x: i16) -> Value = integer(x.into());
        serialize_i32(x: i32) -> Value = integer(x.into());
        serialize_i64(x: i64) -> Value = integer(x.into());
        serialize_i128(x: i128) -> Value = integer(x);
        serialize_u8(x: u8) -> Value = integer(x.into());
        serialize_u16(x: u16) -> Value = integer(x.into());
        serialize_u32(x: u32) -> Value = integer(x.into());
        serialize_u64(x: u64) -> Value = integer(x.into());
        serialize_f32(x: f32) -> Value = Ok(x.into());
        serialize_f64(x: f64) -> Value = Ok(x.into());
        serialize_char(x: char) -> Value = Ok(x.to_string().into());
        serialize_str(x: &str) -> Value = Ok(x.into());
        serialize_bytes(x: &[u8]) -> Value = Ok(x.into());
        serialize_none() -> Value = Ok(None::<bool>.into());
        serialize_unit() -> Value = Ok(().into());
        serialize_unit_struct(_: &'static str) -> Value = Ok(().into());
        serialize_unit_variant(_: &'static str, _: u32, variant: &'static str) -> Value = Ok(variant.into());
        serialize_seq(_: Option<usize>) -> Compound = Compound::new(None, false);
        serialize_tuple(_: usize) -> Compound = Compound::new(None, false);
        serialize_tuple_struct(_: &'static str, _: usize) -> Compound = Compound::new(None, false);
        serialize_tuple_variant(_: &'static str, _: u32, variant: &'static str, _: usize) -> Compound =
            Compound::new(Some(variant), false);
        serialize_map(_: Option<usize>) -> Compound = Compound::new(None, true);
        serialize_struct(_: &'static str, _: usize) -> Compound = Compound::new(None, true);
        serialize_struct_variant(_: &'static str, _: u32, variant: &'static str, _: usize) -> Compound =
            Compound::new(Some(variant), true);
    }

    fn serialize_some<T: Serialize + ?Sized>(self, inner: &T) -> Result<Value, Error> {
        to_value(inner)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, inner: &T) -> Result<Value, Error> {
        to_value(inner)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        inner: &T,
    ) -> Result<Value, Error> {
        Ok([(variant, to_value(inner)?)].into())
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Value, D::Error> {
        with_stack(|| deserializer.deserialize_any(Writer))
    }
}

macro_rules! visits {
    ($($visit:ident($($name:ident: $type:ty)?) = $serialize:ident;)*) => {$(
        fn $visit<E: de::Error>(self, $($name: $type)?) -> Result<Value, E> {
            self.$serialize($($name)?).map_err(E::custom)
        }
    )*};
}

impl<'de> de::Visitor<'de> for Writer {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("data that R can hold")
    }

    visits! {
        visit_bool(x: bool) = serialize_bool;
        visit_i64(x: i64) = serialize_i64;
        visit_u64(x: u64) = serialize_u64;
        visit_f64(x: f64) = serialize_f64;
        visit_str(x: &str) = serialize_str;
        visit_bytes(x: &[u8]) = serialize_bytes;
        visit_none() = serialize_none;
        // JSON's `null` comes this way, and stands for a missing value.
        visit_unit() = serialize_none;
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<Value, D::Error> {
        Value::deserialize(inner)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Value, D::Error> {
        Value::deserialize(inner)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(sequence)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Value, A::Error> {
        let named = |(key, item): (Value, Value)| Ok((name_of(key).map_err(de::Error::custom)?, item));
        std::iter::from_fn(|| fields.next_entry().transpose()).map(|field| named(field?)).collect()
    }
}
