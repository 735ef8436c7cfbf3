//! Conversions between values and Rust's scalars, vectors and maps.

use std::collections::{BTreeMap, HashMap};
use std::hash::BuildHasher;

use num_complex::Complex64;

use super::{Error, Value};
use crate::value::{self, Convert, Data, Element, Kind, Logical, Quietly, Str, Type, allocate, is_na_real};

/// A Rust type that one element of a vector can be read as.
trait Scalar: Sized {
    /// The element type that holds all the values of this one.
    type Element: Convert;
    /// How an error names one of them, and several.
    const WANTED: [&'static str; 2];

    /// `None` if there is no such value.
    fn from_element(element: &Self::Element) -> Option<Self>;

    fn is_missing(element: &Self::Element) -> bool {
        element.is_na()
    }
}

macro_rules! scalars {
    ($($rust:ty as $element:ty, $one:literal, $many:literal, $read:expr $(, missing: $missing:expr)?;)*) => {$(
        impl Scalar for $rust {
            type Element = $element;
            const WANTED: [&'static str; 2] = [$one, $many];

            #[inline]
            fn from_element(element: &$element) -> Option<$rust> {
                let read: fn(&$element) -> Option<$rust> = $read;
                read(element)
            }

            $(fn is_missing(element: &$element) -> bool {
                let missing: fn(&$element) -> bool = $missing;
                missing(element)
            })?
        }

        scalars!(@read $rust => read_one);
        scalars!(@read Vec<$rust> => read_all);
        scalars!(@read Vec<Option<$rust>> => read_all);
        scalars!(@read Option<$rust> => |value: Value| if value.0.is_null() { Ok(None) } else { read_one(value) });
    )*};
    (@read $rust:ty => $read:expr) => {
        impl TryFrom<Value> for $rust {
            type Error = Error;

            #[inline]
            fn try_from(value: Value) -> Result<$rust, Error> {
                $read(value)
            }
        }
    };
}

scalars! {
    f64 as f64, "one number", "numbers", |&x| Some(x), missing: |&x| is_na_real(x);
    i32 as f64, "one 32-bit integer", "32-bit integers", |&x| whole(x);
    i64 as f64, "one whole number", "whole numbers", |&x| whole(x);
    usize as f64, "one count", "counts", |&x| whole(x);
    bool as Logical, "one truth value", "truth values", |x| x.get();
    String as Str, "one string", "strings", |text| text.get().map(String::from);
    Complex64 as Complex64, "one complex number", "complex numbers", |&z| Some(z),
        missing: |z| is_na_real(z.re) || is_na_real(z.im);
}

/// `x` as an integer, if it is one and fits.
pub(super) fn whole<T: TryFrom<i128>>(x: f64) -> Option<T> {
    (x.fract() == 0.0).then(|| T::try_from(x as i128).ok())?
}

/// `x` as a double, if that does not round it.
pub(super) fn exact_double(x: i128) -> Result<f64, Error> {
    let is_exact = x as f64 as i128 == x && x != i128::MAX;
    is_exact.then_some(x as f64).ok_or_else(|| Error::Invalid(format!("R has no number that equals {x}")))
}

impl<T: Scalar> Scalar for Option<T> {
    type Element = T::Element;
    const WANTED: [&'static str; 2] = T::WANTED;

    fn from_element(element: &T::Element) -> Option<Option<T>> {
        if T::is_missing(element) { Some(None) } else { T::from_element(element).map(Some) }
    }
}

/// `value` with a factor's labels in place of its codes, if its elements convert to `E` without loss.
fn readable<E: Convert>(value: Value, wanted: &'static str) -> Result<value::Value, Error> {
    let own = value.0.type_of();
    // R writes a bare `NA` for a missing value of any type.
    let is_blank = || value.slice::<Logical>().is_some_and(|all| all.iter().all(Logical::is_na));
    match value.0.is_factor() {
        true if E::TYPE == Type::Character => value.0.labels().map_err(Error::of_library),
        false if own == E::TYPE || own == Type::Null || is_blank() => Ok(value.0),
        false if own.is_number() && E::TYPE.is_number() && own < E::TYPE => Ok(value.0),
        _ => Err(value.mismatch(wanted)),
    }
}

fn read<T: Scalar>(element: &T::Element, wanted: &'static str) -> Result<T, Error> {
    T::from_element(element).ok_or_else(|| {
        let found = if element.is_na() { "NA".into() } else { format!("{:?}", Value(element.clone().into_value())) };
        Error::Conversion { wanted, found }
    })
}

#[inline]
fn read_one<T: Scalar>(value: Value) -> Result<T, Error> {
    let wanted = T::WANTED[0];
    let value = match value.0.kind() {
        Kind::Double(_) if T::Element::TYPE == Type::Double => value.0,
        _ if value.len() == 1 => readable::<T::Element>(value, wanted)?,
        _ => return Err(value.mismatch(wanted)),
    };
    read(&value.first().map_err(Error::of_library)?, wanted)
}

fn read_all<T: Scalar + 'static>(value: Value) -> Result<Vec<T>, Error> {
    let mut value = readable::<T::Element>(value, T::WANTED[1])?;
    let mut all = Vec::<T>::new();
    // Doubles that nobody else holds move out without a copy.
    if let Some(doubles) = (&mut all as &mut dyn std::any::Any).downcast_mut::<Vec<f64>>()
        && value.is_unique()
        && let Ok(Data::Double(buffer)) = value.vector_mut().map(|vector| &mut vector.data)
    {
        *doubles = std::mem::take(buffer).into_vec().map_err(|error| Error::of_library(error.into()))?;
        return Ok(all);
    }
    all = allocate(value.len()).map_err(Error::of_library)?;
    for element in value.cast::<T::Element>(&mut Quietly).map_err(Error::of_library)?.iter() {
        all.push(read(element, T::WANTED[1])?);
    }
    Ok(all)
}

macro_rules! borrowed {
    ($($element:ty, $wanted:literal;)*) => {$(
        impl<'a> TryFrom<&'a Value> for &'a [$element] {
            type Error = Error;

            /// Makes no copy, and so takes no other type.
            fn try_from(value: &'a Value) -> Result<&'a [$element], Error> {
                value.slice().ok_or_else(|| value.mismatch($wanted))
            }
        }
    )*};
}

borrowed! {
    f64, "a double vector";
    i32, "an integer vector";
    Complex64, "a complex vector";
    u8, "a raw vector";
}

impl TryFrom<Value> for Vec<u8> {
    type Error = Error;

    fn try_from(value: Value) -> Result<Vec<u8>, Error> {
        <&[u8]>::try_from(&value).map(Vec::from)
    }
}

macro_rules! from {
    ($($rust:ty => $element:ty),*) => {$(
        from!(@each $rust => <$element>::from);
        from!(@each Option<$rust> => |x: Option<$rust>| x.map_or_else(<$element>::na, <$element>::from));
    )*};
    (@each $rust:ty => $convert:expr) => {
        impl From<$rust> for Value {
            #[inline]
            fn from(scalar: $rust) -> Value {
                Value($convert(scalar).into_value())
            }
        }

        impl From<Vec<$rust>> for Value {
            fn from(elements: Vec<$rust>) -> Value {
                // Where the element type stays the same, `collect` keeps the allocation and does nothing.
                Value(elements.into_iter().map($convert).collect())
            }
        }

        impl From<&[$rust]> for Value {
            fn from(elements: &[$rust]) -> Value {
                elements.to_vec().into()
            }
        }

        impl<const N: usize> From<[$rust; N]> for Value {
            fn from(elements: [$rust; N]) -> Value {
                Vec::from(elements).into()
            }
        }
    };
}

from!(f64 => f64, f32 => f64, i32 => i32, bool => Logical, Complex64 => Complex64, String => Str, &str => Str);
from!(@each u8 => u8::from);

impl From<usize> for Value {
    /// An integer if it fits one, as R's lengths are.
    fn from(count: usize) -> Value {
        Value(value::Value::count(count))
    }
}

impl TryFrom<i64> for Value {
    type Error = Error;

    /// A double, unless that would round it.
    fn try_from(x: i64) -> Result<Value, Error> {
        exact_double(x.into()).map(Value::from)
    }
}

impl From<()> for Value {
    fn from((): ()) -> Value {
        Value::default()
    }
}

impl From<&Value> for Value {
    fn from(value: &Value) -> Value {
        value.clone()
    }
}

impl From<Vec<Value>> for Value {
    fn from(items: Vec<Value>) -> Value {
        Value(value::Value::list(items.into_iter().map(|item| item.0).collect()))
    }
}

impl TryFrom<Value> for Vec<Value> {
    type Error = Error;

    /// The items of a list, or the elements of a vector.
    fn try_from(value: Value) -> Result<Vec<Value>, Error> {
        if value.0.type_of() > Type::Expression {
            return Err(value.mismatch("a list"));
        }
        let mut items = allocate(value.len()).map_err(Error::of_library)?;
        items.extend(value.items());
        Ok(items)
    }
}

impl<K: AsRef<str>, V: Into<Value>> FromIterator<(K, V)> for Value {
    /// A named list.
    fn from_iter<I: IntoIterator<Item = (K, V)>>(fields: I) -> Value {
        Value(value::Value::record(fields.into_iter().map(|(name, item)| (Str::new(name.as_ref()), item.into().0))))
    }
}

impl<K: AsRef<str>, V: Into<Value>> From<Vec<(K, V)>> for Value {
    fn from(fields: Vec<(K, V)>) -> Value {
        fields.into_iter().collect()
    }
}

impl<K: AsRef<str>, V: Into<Value>, const N: usize> From<[(K, V); N]> for Value {
    fn from(fields: [(K, V); N]) -> Value {
        fields.into_iter().collect()
    }
}

impl<K: AsRef<str>, V: Into<Value>> From<BTreeMap<K, V>> for Value {
    fn from(fields: BTreeMap<K, V>) -> Value {
        fields.into_iter().collect()
    }
}

impl<K: AsRef<str>, V: Into<Value>, S> From<HashMap<K, V, S>> for Value {
    /// In the order of the names, so that a script's results do not change from run to run.
    fn from(fields: HashMap<K, V, S>) -> Value {
        let mut fields = Vec::from_iter(fields);
        fields.sort_by(|(a, _), (b, _)| a.as_ref().cmp(b.as_ref()));
        fields.into()
    }
}

impl<T: TryFrom<Value, Error: Into<Error>>> TryFrom<Value> for Vec<(String, T)> {
    type Error = Error;

    /// The items of a named list or vector, in order.
    fn try_from(value: Value) -> Result<Self, Error> {
        let names = value.0.names().or(value.is_empty().then_some(&[])).ok_or_else(|| value.mismatch("named items"))?;
        let field = |(name, item): (&Str, Value)| Ok((name.to_string(), T::try_from(item).map_err(Into::into)?));
        names.iter().zip(value.items()).map(field).collect()
    }
}

/// A map would silently lose an item that has no name, or the name of another.
fn read_map<T, M>(value: Value, len: fn(&M) -> usize) -> Result<M, Error>
where
    T: TryFrom<Value, Error: Into<Error>>,
    M: FromIterator<(String, T)>,
{
    let map = Vec::<(String, T)>::try_from(value.clone())?.into_iter().filter(|(name, _)| !name.is_empty()).collect();
    if len(&map) == value.len() { Ok(map) } else { Err(value.mismatch("items that each have a name of their own")) }
}

impl<T: TryFrom<Value, Error: Into<Error>>> TryFrom<Value> for BTreeMap<String, T> {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self, Error> {
        read_map(value, BTreeMap::len)
    }
}

impl<T: TryFrom<Value, Error: Into<Error>>, S: BuildHasher + Default> TryFrom<Value> for HashMap<String, T, S> {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self, Error> {
        read_map(value, HashMap::len)
    }
}
