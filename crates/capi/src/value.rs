//! Making values from C's arrays.

use std::cell::OnceCell;
use std::ffi::c_char;

use vecr::{DataFrame, Value};

use crate::handle::{Object, resolve};
use crate::pointer::{array, give, optional_text, text};
use crate::read::Strings;
use crate::status::{Failure, Outcome, VecrStatus};

/// `NA` among integers and logicals.
pub const VECR_NA_INTEGER: i32 = -2147483647 - 1;

/// Any R value. It never changes, and its data can go to any interpreter on its thread.
pub struct VecrValue {
    pub(crate) value: Value,
    /// Made when they are first read.
    pub(crate) strings: OnceCell<Strings>,
}

impl Object for VecrValue {
    const NAME: &str = "a value";
}

impl From<Value> for VecrValue {
    fn from(value: Value) -> VecrValue {
        VecrValue { value, strings: OnceCell::new() }
    }
}

pub(crate) fn value_of(handle: *const VecrValue) -> Outcome<Value> {
    Ok(resolve(handle)?.value.clone())
}

pub(crate) fn not_found(what: &str) -> Box<Failure> {
    Failure::new(VecrStatus::VecrNotFound, &format!("there is no such {what}"))
}

/// An empty vector with room for `len` elements, where `with_capacity` would abort.
fn with_room<T>(len: usize) -> Outcome<Vec<T>> {
    let mut vec = Vec::new();
    vec.try_reserve_exact(len).map_err(|cause| Failure::new(VecrStatus::VecrSystemError, &cause.to_string()))?;
    Ok(vec)
}

fn vector<E, T>(elements: &[E], convert: impl Fn(&E) -> T) -> Outcome<VecrValue>
where
    Vec<T>: Into<Value>,
{
    let mut converted = with_room(elements.len())?;
    converted.extend(elements.iter().map(convert));
    Ok(VecrValue::from(converted.into()))
}

/// `NA` among doubles, which is one of the NaNs.
#[unsafe(no_mangle)]
pub extern "C" fn vecr_na_double() -> f64 {
    f64::try_from(Value::from(None::<f64>)).unwrap_or(f64::NAN)
}

/// Whether `number` is `NA`, and not just any NaN.
#[unsafe(no_mangle)]
pub extern "C" fn vecr_is_na(number: f64) -> bool {
    matches!(Option::<f64>::try_from(Value::from(number)), Ok(None))
}

/// Makes a double vector.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vecr_doubles(elements: *const f64, length: usize, value: *mut *mut VecrValue) -> VecrStatus {
    // SAFETY: the header's rules for pointers.
    unsafe { give(value, || vector(array(elements, length)?, |&x| x)) }
}

/// Makes an integer vector.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vecr_integers(elements: *const i32, length: usize, value: *mut *mut VecrValue) -> VecrStatus {
    // SAFETY: the header's rules for pointers.
    unsafe { give(value, || vector(array(elements, length)?, |&x| x)) }
}

/// Makes a logical vector. 0 is false, `VECR_NA_INTEGER` is `NA`, and the rest are true.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vecr_logicals(elements: *const i32, length: usize, value: *mut *mut VecrValue) -> VecrStatus {
    // SAFETY: the header's rules for pointers.
    unsafe { give(value, || vector(array(elements, length)?, |&x| (x != VECR_NA_INTEGER).then_some(x != 0))) }
}

/// Makes a character vector. NULL is `NA`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vecr_strings(
    elements: *const *const c_char,
    length: usize,
    value: *mut *mut VecrValue,
) -> VecrStatus {
    // SAFETY: the header's rules for pointers.
    unsafe {
        give(value, || {
            let texts = array(elements, length)?.iter().map(|&element| optional_text(element));
            Ok(Value::from(texts.collect::<Outcome<Vec<_>>>()?).into())
        })
    }
}

/// # Safety
/// The header's rules for pointers.
unsafe fn fields<'a>(
    names: *const *const c_char,
    items: *const *mut VecrValue,
    length: usize,
) -> Outcome<Vec<(&'a str, Value)>> {
    // SAFETY: the caller's promise.
    unsafe {
        let pairs = array(names, length)?.iter().zip(array(items, length)?);
        pairs.map(|(&name, &item)| Ok((text(name)?, value_of(item)?))).collect()
    }
}

/// Makes a list, with names unless `names` is NULL. The items are shared, and their handles stay the caller's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vecr_list(
    names: *const *const c_char,
    items: *const *mut VecrValue,
    length: usize,
    value: *mut *mut VecrValue,
) -> VecrStatus {
    // SAFETY: the header's rules for pointers.
    unsafe {
        give(value, || {
            Ok(VecrValue::from(if names.is_null() {
                Value::from(array(items, length)?.iter().map(|&item| value_of(item)).collect::<Outcome<Vec<_>>>()?)
            } else {
                Value::from(fields(names, items, length)?)
            }))
        })
    }
}

/// Makes a data frame of `count` columns of one length. They are shared, and their handles stay the caller's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vecr_data_frame(
    names: *const *const c_char,
    columns: *const *mut VecrValue,
    count: usize,
    value: *mut *mut VecrValue,
) -> VecrStatus {
    // SAFETY: the header's rules for pointers.
    unsafe { give(value, || Ok(Value::from(DataFrame::new(fields(names, columns, count)?)?).into())) }
}

/// Makes a value like `original` with an attribute set, such as the `dim` that makes a vector a matrix.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vecr_with_attribute(
    original: *const VecrValue,
    name: *const c_char,
    attribute: *const VecrValue,
    value: *mut *mut VecrValue,
) -> VecrStatus {
    // SAFETY: the header's rules for pointers.
    unsafe { give(value, || Ok(value_of(original)?.with_attribute(text(name)?, value_of(attribute)?)?.into())) }
}
