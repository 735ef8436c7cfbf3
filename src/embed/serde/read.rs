//! Giving values to serde's data model: to a format's serializer, or to a type that is `Deserialize`.

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{Deserializer, IntoDeserializer, Visitor};
use serde::ser::{self, Serialize, Serializer};

use crate::embed::convert::whole;
use crate::embed::{DataFrame, Error, Value};
use crate::value::{Complex64, Element, Elements, Str, Type, is_na_real, with_stack};

/// What a value is in serde's terms, when no type says what it should be.
enum Shape<'a> {
    Null,
    Missing,
    Bool(bool),
    Integer(i32),
    Double(f64),
    Complex(Complex64),
    Text(Str),
    Bytes(&'a [u8]),
    Map(&'a [Str]),
    Sequence,
}

fn shape(value: &Value) -> Result<Shape<'_>, Error> {
    match (value.0.type_of(), value.0.names()) {
        (Type::Null, _) => Ok(Shape::Null),
        (own, _) if own > Type::List => Err(value.mismatch("data")),
        (_, Some(names)) => Ok(Shape::Map(names)),
        _ => unnamed_shape(value),
    }
}

fn unnamed_shape(value: &Value) -> Result<Shape<'_>, Error> {
    if value.len() != 1 && value.0.type_of() != Type::Raw {
        return Ok(Shape::Sequence);
    }
    let text = |text: Str| if text.is_na() { Shape::Missing } else { Shape::Text(text) };
    Ok(match value.0.elements().map_err(Error::of_library)? {
        _ if value.0.is_factor() => text(value.0.labels().and_then(|label| label.first()).map_err(Error::of_library)?),
        Elements::Raw(bytes) => Shape::Bytes(bytes),
        Elements::Logical([x]) => x.get().map_or(Shape::Missing, Shape::Bool),
        Elements::Integer(&[x]) if !x.is_na() => Shape::Integer(x),
        Elements::Double(&[x]) if !is_na_real(x) => Shape::Double(x),
        Elements::Complex(&[z]) if !is_na_real(z.re) => Shape::Complex(z),
        Elements::Character([x]) => text(x.clone()),
        Elements::List(_) => Shape::Sequence,
        _ => Shape::Missing,
    })
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match shape(self).map_err(ser::Error::custom)? {
            Shape::Null => serializer.serialize_unit(),
            Shape::Missing => serializer.serialize_none(),
            Shape::Bool(x) => serializer.serialize_bool(x),
            Shape::Integer(x) => serializer.serialize_i32(x),
            Shape::Double(x) => serializer.serialize_f64(x),
            Shape::Complex(z) => (z.re, z.im).serialize(serializer),
            Shape::Text(text) => serializer.serialize_str(&text),
            Shape::Bytes(bytes) => serializer.serialize_bytes(bytes),
            Shape::Map(names) => with_stack(|| serializer.collect_map(names.iter().map(Str::as_str).zip(self.items()))),
            Shape::Sequence => with_stack(|| serializer.collect_seq(self.items())),
        }
    }
}

impl Value {
    /// A scalar is wanted, so the name on the result of `quantile`, say, is no reason to give a map.
    fn without_name(self) -> Value {
        if self.len() == 1 && self.0.type_of().is_atomic() { self.at(0).unwrap_or(self) } else { self }
    }
}

fn fields<'de, 'a>(
    value: &'a Value,
    names: &'a [Str],
) -> MapDeserializer<'de, impl Iterator<Item = (&'a str, Value)>, Error> {
    MapDeserializer::new(names.iter().map(Str::as_str).zip(value.items()))
}

fn visit_all<'de, V: Visitor<'de>>(items: impl Iterator<Item = Value>, visitor: V) -> Result<V::Value, Error> {
    with_stack(|| SeqDeserializer::new(items).deserialize_any(visitor))
}

macro_rules! forward {
    ($target:ident: $($method:ident($($parameter:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $(_: $parameter,)* visitor: V) -> Result<V::Value, Error> {
            self.$target(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Value {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match shape(&self)? {
            Shape::Null => visitor.visit_unit(),
            Shape::Missing => visitor.visit_none(),
            Shape::Bool(x) => visitor.visit_bool(x),
            Shape::Integer(x) => visitor.visit_i32(x),
            Shape::Double(x) => visitor.visit_f64(x),
            Shape::Complex(z) => visit_all([z.re, z.im].into_iter().map(Value::from), visitor),
            Shape::Text(text) => visitor.visit_str(&text),
            Shape::Bytes(bytes) => visitor.visit_bytes(bytes),
            Shape::Map(names) => with_stack(|| fields(&self, names).deserialize_any(visitor)),
            Shape::Sequence => visit_all(self.items(), visitor),
        }
    }

    /// R code writes `3` for a count as often as `3L`.
    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let value = self.without_name();
        match shape(&value)? {
            Shape::Double(x) if let Some(whole) = whole(x) => visitor.visit_i64(whole),
            Shape::Double(x) if let Some(whole) = whole(x) => visitor.visit_u64(whole),
            Shape::Bytes(&[byte]) => visitor.visit_u8(byte),
            _ => value.deserialize_any(visitor),
        }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_f64(self.try_into()?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.without_name().deserialize_any(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let is_none = matches!(shape(&self.clone().without_name())?, Shape::Null | Shape::Missing);
        if is_none { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        shape(&self)?;
        let Ok(frame) = DataFrame::try_from(self.clone()) else { return visit_all(self.items(), visitor) };
        if frame.columns().any(|(_, column)| column.len() != frame.rows() || column.0.inherits("data.frame")) {
            return Err(self.mismatch("a data frame whose columns are vectors"));
        }
        let row = |at| frame.columns().map(|(name, column)| (name, column.at(at).unwrap_or_default())).collect();
        visit_all((0..frame.rows()).map(row), visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        let is_complex = matches!(shape(&self)?, Shape::Complex(_));
        if is_complex { self.deserialize_any(visitor) } else { visit_all(self.items(), visitor) }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.is_empty() { visitor.visit_map(fields(&self, &[])) } else { self.deserialize_any(visitor) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match shape(&self)? {
            Shape::Text(variant) => visitor.visit_enum(variant.as_str().into_deserializer()),
            Shape::Map(names @ [_]) => {
                with_stack(|| visitor.visit_enum(MapAccessDeserializer::new(fields(&self, names))))
            }
            _ => Err(self.mismatch("the name of a variant, or a list of one item with that name")),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    forward!(deserialize_i64: deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i128());
    forward!(deserialize_i64: deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128());
    forward!(deserialize_f64: deserialize_f32());
    forward!(deserialize_str: deserialize_bool() deserialize_char() deserialize_string() deserialize_identifier());
    forward!(deserialize_any: deserialize_bytes() deserialize_byte_buf() deserialize_unit());
    forward!(deserialize_any: deserialize_unit_struct(&'static str));
    forward!(deserialize_seq: deserialize_tuple_struct(&'static str, usize));
    forward!(deserialize_map: deserialize_struct(&'static str, &'static [&'static str]));
}

impl IntoDeserializer<'_, Error> for Value {
    type Deserializer = Value;

    fn into_deserializer(self) -> Value {
        self
    }
}
