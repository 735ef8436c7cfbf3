//! The element types of vectors, and what varies between them.

use bytemuck::{Pod, Zeroable};
use num_complex::Complex64;
use vecr_kernel::{NA_INTEGER, NA_REAL};

use super::{Data, Elements, Kind, Result, Str, Type, Value, Word};

/// R's three-valued truth. It shares the integers' representation, so kernels treat both alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Logical(pub i32);

impl Logical {
    pub const FALSE: Logical = Logical(0);
    pub const TRUE: Logical = Logical(1);
    pub const NA: Logical = Logical(NA_INTEGER);

    #[inline]
    pub fn get(self) -> Option<bool> {
        (self != Logical::NA).then_some(self != Logical::FALSE)
    }
}

impl From<bool> for Logical {
    #[inline]
    fn from(truth: bool) -> Logical {
        Logical(truth.into())
    }
}

impl From<Option<bool>> for Logical {
    #[inline]
    fn from(truth: Option<bool>) -> Logical {
        truth.map_or(Logical::NA, Logical::from)
    }
}

/// What a vector can hold. `Default` is the element of a fresh vector: zero, `""` or `NULL`.
pub trait Element: Clone + Default + 'static {
    const TYPE: Type;

    /// What a subscript past the end gives: NA, or the nearest thing the type has.
    fn na() -> Self;
    /// As `is.na` sees it, so NaN counts.
    fn is_na(&self) -> bool;
    /// This element as `[[` gives it.
    fn into_value(self) -> Value;
    fn wrap(elements: Vec<Self>) -> Data;
    /// The elements, if they are of this type.
    fn downcast(elements: Elements<'_>) -> Option<&[Self]>;
    /// The elements for writing, if they are of this type.
    fn downcast_mut(data: &mut Data) -> Result<Option<&mut [Self]>>;
}

macro_rules! element {
    ($element:ty, $variant:ident, na: $na:expr, is_na: $is_na:expr, value: $value:expr) => {
        element!($element, $variant, na: $na, is_na: $is_na, value: $value,
            wrap: Into::into, open: Data::$variant(buffer) => buffer.host_mut()?);
    };
    ($element:ty, $variant:ident, na: $na:expr, is_na: $is_na:expr, value: $value:expr,
     wrap: $wrap:expr, open: $storage:pat => $open:expr) => {
        impl Element for $element {
            const TYPE: Type = Type::$variant;

            #[inline]
            fn na() -> Self {
                $na
            }

            #[inline]
            fn is_na(&self) -> bool {
                $is_na(self)
            }

            #[inline]
            fn into_value(self) -> Value {
                $value(self)
            }

            #[inline]
            fn wrap(elements: Vec<Self>) -> Data {
                Data::$variant($wrap(elements))
            }

            #[inline]
            fn downcast(elements: Elements<'_>) -> Option<&[Self]> {
                if let Elements::$variant(slice) = elements { Some(slice) } else { None }
            }

            #[inline]
            fn downcast_mut(data: &mut Data) -> Result<Option<&mut [Self]>> {
                Ok(if let $storage = data { Some($open) } else { None })
            }
        }
    };
}

element!(u8, Raw, na: 0, is_na: |_| false, value: |x| Value::boxed(Data::Raw(vec![x])),
    wrap: Vec::from, open: Data::Raw(bytes) => bytes);
element!(Logical, Logical, na: Logical::NA, is_na: |x: &Logical| *x == Logical::NA,
    value: |x: Logical| Value::new(Kind::Logical(Word::from_int(x.0))),
    wrap: |xs| bytemuck::cast_vec::<Logical, i32>(xs).into(),
    open: Data::Logical(buffer) => bytemuck::cast_slice_mut(buffer.host_mut()?));
element!(i32, Integer, na: NA_INTEGER, is_na: |x: &i32| *x == NA_INTEGER,
    value: |x| Value::new(Kind::Integer(Word::from_int(x))));
element!(f64, Double, na: NA_REAL, is_na: |x: &f64| x.is_nan(),
    value: |x| Value::new(Kind::Double(Word::from_double(x))));
element!(Complex64, Complex, na: Complex64::new(NA_REAL, NA_REAL), is_na: |z: &Complex64| z.is_nan(),
    value: |z| Value::boxed(Data::Complex(vec![z].into())));
element!(Str, Character, na: Str::NA, is_na: Str::is_na, value: |text| Value::new(Kind::String(text)),
    wrap: Vec::from, open: Data::Character(strings) => strings);
element!(Value, List, na: Value::NULL, is_na: is_lone_na, value: |value| value,
    wrap: Vec::from, open: Data::List(items) | Data::Expression(items) | Data::Pairlist(items) => items);

fn is_lone_na(value: &Value) -> bool {
    value.type_of().is_atomic()
        && value.len() == 1
        && value.elements().is_ok_and(|elements| super::with_elements!(elements, xs => xs[0].is_na()))
}
