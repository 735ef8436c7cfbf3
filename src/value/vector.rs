//! Vectors: their storage, and typed views of it.
//!
//! Invariant: a shared vector is never changed. Writing goes through `vector_mut`, which copies first.

use std::rc::Rc;
use std::slice;

use num_complex::Complex64;
use vecr_kernel::{Budget, Buffer, Charge};

use super::{Attributes, Element, Kind, Logical, Result, Str, Type, Value, bail};

#[derive(Clone)]
pub struct Vector {
    pub data: Data,
    pub attributes: Attributes,
    charge: Charge,
}

impl Vector {
    #[inline(always)]
    fn new(data: Data, attributes: Attributes) -> Vector {
        Vector { charge: Charge::new(|| Vector::bytes(&data, &attributes)), data, attributes }
    }

    fn bytes(data: &Data, attributes: &Attributes) -> usize {
        size_of::<Vector>() + data.bytes() + attributes.iter().len() * size_of::<(Str, Value)>()
    }

    /// Truncates, or pads with NA, and leaves the attributes alone. Growth is amortised.
    pub fn resize(&mut self, len: usize) -> Result<()> {
        if self.data.resize(len)? {
            self.charge.resize(|| Vector::bytes(&self.data, &self.attributes));
        }
        Ok(())
    }
}

#[derive(Clone)]
pub enum Data {
    Raw(Vec<u8>),
    Logical(Buffer<i32>),
    Integer(Buffer<i32>),
    Double(Buffer<f64>),
    Complex(Buffer<Complex64>),
    Character(Vec<Str>),
    List(Vec<Value>),
    Expression(Vec<Value>),
    /// A list to all code but that which names its type or makes one.
    Pairlist(Vec<Value>),
}

/// A vector's elements in host memory.
#[derive(Clone, Copy)]
pub enum Elements<'a> {
    Raw(&'a [u8]),
    Logical(&'a [Logical]),
    Integer(&'a [i32]),
    Double(&'a [f64]),
    Complex(&'a [Complex64]),
    Character(&'a [Str]),
    List(&'a [Value]),
}

/// Evaluates `$body` with `$slice` bound to the elements, whatever their type.
macro_rules! with_elements {
    ($elements:expr, $slice:ident => $body:expr) => {{
        use $crate::value::Elements;
        match $elements {
            Elements::Raw($slice) => $body,
            Elements::Logical($slice) => $body,
            Elements::Integer($slice) => $body,
            Elements::Double($slice) => $body,
            Elements::Complex($slice) => $body,
            Elements::Character($slice) => $body,
            Elements::List($slice) => $body,
        }
    }};
}
pub(crate) use with_elements;

/// Room for `capacity` elements, or R's error. Use it whenever a script chooses the size.
pub fn allocate<T>(capacity: usize) -> Result<Vec<T>> {
    Ok(vecr_kernel::try_vec(capacity)?)
}

/// Makes room for `more` elements, or gives R's error. Growth is amortised.
#[inline]
pub fn make_space<T>(elements: &mut Vec<T>, more: usize) -> Result<()> {
    #[cold]
    fn grow<T>(elements: &mut Vec<T>, more: usize) -> Result<()> {
        let mut larger = allocate(elements.len().saturating_add(more.max(elements.len() / 2 + 4)))?;
        larger.append(elements);
        *elements = larger;
        Ok(())
    }
    if more > elements.capacity() - elements.len() { grow(elements, more) } else { Ok(()) }
}

/// Fails if `bytes` more would pass the host's memory limit. It is for text that grows as a script chooses.
#[inline]
pub fn make_room(bytes: usize) -> Result<()> {
    Ok(Budget::make_room(bytes)?)
}

/// R's error unless `len` elements could be allocated now. It goes before work whose own allocations would abort.
pub fn check_room<T>(len: usize) -> Result<()> {
    // The compiler removes an allocation that nothing reads.
    allocate::<T>(len).map(|room| drop(std::hint::black_box(room)))
}

/// `len` copies of `element`, or R's error.
pub fn filled<T: Clone>(element: T, len: usize) -> Result<Vec<T>> {
    let mut elements = allocate(len)?;
    elements.resize(len, element);
    Ok(elements)
}

impl Data {
    #[inline(always)]
    pub fn len(&self) -> usize {
        match self {
            Data::Raw(bytes) => bytes.len(),
            Data::Logical(buffer) | Data::Integer(buffer) => buffer.len(),
            Data::Double(buffer) => buffer.len(),
            Data::Complex(buffer) => buffer.len(),
            Data::Character(strings) => strings.len(),
            Data::List(items) | Data::Expression(items) | Data::Pairlist(items) => items.len(),
        }
    }

    #[inline]
    pub fn type_of(&self) -> Type {
        match self {
            Data::Raw(_) => Type::Raw,
            Data::Logical(_) => Type::Logical,
            Data::Integer(_) => Type::Integer,
            Data::Double(_) => Type::Double,
            Data::Complex(_) => Type::Complex,
            Data::Character(_) => Type::Character,
            Data::List(_) | Data::Pairlist(_) => Type::List,
            Data::Expression(_) => Type::Expression,
        }
    }

    #[inline]
    pub fn elements(&self) -> Result<Elements<'_>> {
        Ok(match self {
            Data::Raw(bytes) => Elements::Raw(bytes),
            Data::Logical(buffer) => Elements::Logical(bytemuck::cast_slice(buffer.host()?)),
            Data::Integer(buffer) => Elements::Integer(buffer.host()?),
            Data::Double(buffer) => Elements::Double(buffer.host()?),
            Data::Complex(buffer) => Elements::Complex(buffer.host()?),
            Data::Character(strings) => Elements::Character(strings),
            Data::List(items) | Data::Expression(items) | Data::Pairlist(items) => Elements::List(items),
        })
    }

    /// The memory that the elements take, without what they point to.
    fn bytes(&self) -> usize {
        match self {
            Data::Raw(bytes) => bytes.capacity(),
            Data::Logical(buffer) | Data::Integer(buffer) => buffer.host_bytes(),
            Data::Double(buffer) => buffer.host_bytes(),
            Data::Complex(buffer) => buffer.host_bytes(),
            Data::Character(strings) => strings.capacity() * size_of::<Str>(),
            Data::List(items) | Data::Expression(items) | Data::Pairlist(items) => {
                items.capacity() * size_of::<Value>()
            }
        }
    }

    /// Says whether it took more memory.
    fn resize(&mut self, len: usize) -> Result<bool> {
        fn resize<T: Element>(elements: &mut Vec<T>, len: usize) -> Result<bool> {
            let is_full = len > elements.capacity();
            make_space(elements, len.saturating_sub(elements.len()))?;
            elements.resize(len, T::na());
            Ok(is_full)
        }
        match self {
            Data::Raw(bytes) => resize(bytes, len),
            Data::Logical(buffer) | Data::Integer(buffer) => resize(buffer.host_mut()?, len),
            Data::Double(buffer) => resize(buffer.host_mut()?, len),
            Data::Complex(buffer) => resize(buffer.host_mut()?, len),
            Data::Character(strings) => resize(strings, len),
            Data::List(items) | Data::Expression(items) | Data::Pairlist(items) => resize(items, len),
        }
    }

    /// A copy, or R's error if memory is short.
    fn duplicate(&self) -> Result<Data> {
        fn copy<T: Element>(elements: &[T]) -> Result<Data> {
            let mut copy = allocate(elements.len())?;
            copy.extend_from_slice(elements);
            Ok(T::wrap(copy))
        }
        match self {
            Data::Expression(_) | Data::Pairlist(_) => Ok(self.clone()),
            // These keep a range compact, and a vector on its device.
            Data::Logical(buffer) => Ok(Data::Logical(buffer.try_clone()?)),
            Data::Integer(buffer) => Ok(Data::Integer(buffer.try_clone()?)),
            Data::Double(buffer) => Ok(Data::Double(buffer.try_clone()?)),
            Data::Complex(buffer) => Ok(Data::Complex(buffer.try_clone()?)),
            _ => with_elements!(self.elements()?, elements => copy(elements)),
        }
    }

    /// Whether this is a range that takes no memory.
    pub fn is_compact(&self) -> bool {
        match self {
            Data::Integer(buffer) => buffer.as_range().is_some(),
            Data::Double(buffer) => buffer.as_range().is_some(),
            _ => false,
        }
    }
}

impl Value {
    /// A vector on the heap, even if it has one element.
    #[inline(always)]
    pub fn boxed(data: Data) -> Value {
        Value::from_parts(data, Attributes::default())
    }

    /// The attributes must suit the data.
    #[inline(always)]
    pub fn from_parts(data: Data, attributes: Attributes) -> Value {
        Value::new(Kind::Vector(Rc::new(Vector::new(data, attributes))))
    }

    /// `len` integers from `start` in steps of `step`, compact if that saves anything.
    #[inline]
    pub fn range(start: i32, step: i32, len: usize) -> Value {
        match len {
            ..=16 => (0..len).map(|index| (i64::from(start) + index as i64 * i64::from(step)) as i32).collect(),
            _ => Value::boxed(Data::Integer(Buffer::range(start, step, len))),
        }
    }

    pub fn list(items: Vec<Value>) -> Value {
        Value::boxed(Data::List(items))
    }

    /// A list with names.
    pub fn record<N: Into<Str>>(fields: impl IntoIterator<Item = (N, Value)>) -> Value {
        let (names, items): (Vec<Str>, _) = fields.into_iter().map(|(name, item)| (name.into(), item)).unzip();
        Value::list(items).with_names(Some(names))
    }

    pub fn strings<S: Into<Str>>(strings: impl IntoIterator<Item = S>) -> Value {
        strings.into_iter().map(Into::into).collect()
    }

    /// A length or a position: an integer if it fits one.
    #[inline]
    pub fn count(count: usize) -> Value {
        i32::try_from(count).map_or_else(|_| Value::from(count as f64), Value::from)
    }

    /// The vector, unless this is an unboxed scalar or no vector at all.
    #[inline]
    pub fn as_vector(&self) -> Option<&Vector> {
        if let Kind::Vector(vector) = self.kind() { Some(vector) } else { None }
    }

    /// The elements of any vector. `NULL` reads as an empty logical vector.
    #[inline]
    pub fn elements(&self) -> Result<Elements<'_>> {
        Ok(match self.kind() {
            Kind::Vector(vector) => return vector.data.elements(),
            Kind::Null => Elements::Logical(&[]),
            Kind::Logical(word) => Elements::Logical(word.as_slice()),
            Kind::Integer(word) => Elements::Integer(word.as_slice()),
            Kind::Double(word) => Elements::Double(word.as_slice()),
            Kind::String(text) => Elements::Character(slice::from_ref(text)),
            _ => bail!("invalid 'type' ({}) of argument", self.apparent_type()),
        })
    }

    /// The strings of a character vector.
    #[inline]
    pub fn as_strings(&self) -> Option<&[Str]> {
        match self.kind() {
            Kind::String(text) => Some(slice::from_ref(text)),
            Kind::Vector(vector) if let Data::Character(strings) = &vector.data => Some(strings),
            _ => None,
        }
    }

    /// The string of a character vector of length one.
    pub fn as_string(&self) -> Option<&Str> {
        if let [text] = self.as_strings()? { Some(text) } else { None }
    }

    /// The items of a list or an expression vector.
    #[inline]
    pub fn as_list(&self) -> Option<&[Value]> {
        if let Data::List(items) | Data::Expression(items) | Data::Pairlist(items) = &self.as_vector()?.data {
            Some(items)
        } else {
            None
        }
    }

    /// The element at `index`, from zero, as `[[` gives it. A range stays compact.
    pub fn element(&self, index: usize) -> Result<Value> {
        match self.as_vector().map(|vector| &vector.data) {
            _ if index >= self.len() => Err(super::Error::out_of_bounds()),
            Some(Data::Integer(buffer)) if let Some(range) = buffer.as_range() => Ok(range.get(index).into()),
            Some(Data::Double(buffer)) if let Some(range) = buffer.as_range() => Ok(range.get(index).into()),
            _ => Ok(with_elements!(self.elements()?, elements => Clone::clone(&elements[index]).into_value())),
        }
    }

    /// The vector for writing: boxed if it was a scalar, and copied if it was shared.
    #[inline]
    pub fn vector_mut(&mut self) -> Result<&mut Vector> {
        if !self.is_unique() {
            self.unshare()?;
        }
        match self.kind_mut() {
            Kind::Vector(vector) => Ok(Rc::make_mut(vector)),
            _ => unreachable!("`unshare` leaves a vector"),
        }
    }

    /// The elements for writing, converted to `T` if they are of another type.
    pub fn elements_mut<T: super::Convert>(&mut self) -> Result<&mut [T]> {
        if self.type_of() != T::TYPE && !(self.type_of().is_list() && T::TYPE == Type::List) {
            *self = self.coerce(T::TYPE, &mut super::Quietly)?;
        }
        Ok(T::downcast_mut(&mut self.vector_mut()?.data)?.expect("the type was just set"))
    }

    fn unshare(&mut self) -> Result<()> {
        let vector = match self.as_vector() {
            Some(vector) => Vector::new(vector.data.duplicate()?, vector.attributes.clone()),
            None => Vector::new(
                with_elements!(self.elements()?, elements => Element::wrap(elements.to_vec())),
                Attributes::default(),
            ),
        };
        *self = Value::new(Kind::Vector(Rc::new(vector)));
        Ok(())
    }
}

impl From<Data> for Value {
    /// Unboxes a single element, so that it takes the evaluator's scalar paths.
    #[inline(always)]
    fn from(data: Data) -> Value {
        #[inline(never)]
        fn single(data: Data) -> Value {
            match data.elements() {
                Ok(elements)
                    if !matches!(data.type_of(), Type::Raw | Type::Complex | Type::List | Type::Expression) =>
                {
                    with_elements!(elements, elements => Clone::clone(&elements[0]).into_value())
                }
                _ => Value::boxed(data),
            }
        }
        if data.len() == 1 { single(data) } else { Value::boxed(data) }
    }
}

impl<T: Element> From<Vec<T>> for Value {
    #[inline(always)]
    fn from(elements: Vec<T>) -> Value {
        match &elements[..] {
            [only] if T::TYPE != Type::List => only.clone().into_value(),
            _ => Value::boxed(T::wrap(elements)),
        }
    }
}

impl<T: Element> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(elements: I) -> Value {
        Vec::from_iter(elements).into()
    }
}

macro_rules! scalar_from {
    ($($scalar:ty => $element:ty),*) => {$(
        impl From<$scalar> for Value {
            #[inline]
            fn from(scalar: $scalar) -> Value {
                <$element>::from(scalar).into_value()
            }
        }
    )*};
}
scalar_from!(bool => Logical, Logical => Logical, i32 => i32, f64 => f64, Complex64 => Complex64);
scalar_from!(Str => Str, &str => Str, String => Str);
