//! Reading values.
//!
//! Invariant: a pointer that is given out leads into the handle's own object, which neither moves nor changes until
//! the handle is freed.

use std::ffi::{CString, c_char};

use vecr::Value;

use crate::handle::resolve;
use crate::pointer::{give, put, text};
use crate::status::{Failure, Outcome, VecrStatus, c_string, guard};
use crate::value::{VecrValue, not_found, value_of};

/// Which function reads a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum VecrType {
    /// R's `NULL`, which has nothing to read.
    VecrNull,
    /// `vecr_read_logicals`
    VecrLogical,
    /// `vecr_read_integers`
    VecrInteger,
    /// `vecr_read_doubles`
    VecrDouble,
    /// `vecr_read_strings`, which also gives the labels of a factor.
    VecrString,
    /// `vecr_item` and `vecr_field`, which also give the columns of a data frame.
    VecrList,
    /// A function, an environment, or anything else that only R code can read.
    VecrOther,
}

/// A character vector as C reads it.
pub(crate) struct Strings {
    starts: Vec<*const c_char>,
    _texts: Vec<Option<CString>>,
}

impl Strings {
    fn new(value: &Value) -> Outcome<Strings> {
        let texts = Vec::<Option<String>>::try_from(value.clone())?;
        let texts = Vec::from_iter(texts.into_iter().map(|text| text.as_deref().map(c_string)));
        let starts = texts.iter().map(|text| text.as_ref().map_or(std::ptr::null(), |text| text.as_ptr())).collect();
        Ok(Strings { starts, _texts: texts })
    }
}

/// Gives the type of a value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vecr_type(value: *const VecrValue, kind: *mut VecrType) -> VecrStatus {
    guard(|| {
        let value = value_of(value)?;
        let found = match value.type_name() {
            "NULL" => VecrType::VecrNull,
            "logical" => VecrType::VecrLogical,
            "integer" if value.classes().iter().any(|class| class == "factor") => VecrType::VecrString,
            "integer" => VecrType::VecrInteger,
            "double" => VecrType::VecrDouble,
            "character" => VecrType::VecrString,
            "list" => VecrType::VecrList,
            _ => VecrType::VecrOther,
        };
        // SAFETY: the header's rules for pointers.
        unsafe { put(kind, found) }
    })
}

/// Gives the length of a value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vecr_length(value: *const VecrValue, length: *mut usize) -> VecrStatus {
    // SAFETY: the header's rules for pointers.
    guard(|| unsafe { put(length, value_of(value)?.len()) })
}

/// Reads a double, an integer or a logical of length one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vecr_read_double(value: *const VecrValue, number: *mut f64) -> VecrStatus {
    // SAFETY: the header's rules for pointers.
    guard(|| unsafe { put(number, value_of(value)?.try_into()?) })
}

/// # Safety
/// The header's rules for pointers.
unsafe fn lend<T>(
    value: *const VecrValue,
    (elements, length): (*mut *const T, *mut usize),
    read: impl FnOnce(&VecrValue) -> Outcome<&[T]>,
) -> VecrStatus {
    guard(|| {
        let value = resolve(value)?;
        let slice = read(&value)?;
        // SAFETY: the caller's promise.
        unsafe { put(elements, slice.as_ptr()).and_then(|()| put(length, slice.len())) }
    })
}

/// Gives the elements of a double vector, without a copy. They last until the handle is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vecr_read_doubles(
    value: *const VecrValue,
    elements: *mut *const f64,
    length: *mut usize,
) -> VecrStatus {
    // SAFETY: the header's rules for pointers.
    unsafe { lend(value, (elements, length), |held| Ok((&held.value).try_into()?)) }
}

/// The same for an integer vector.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vecr_read_integers(
    value: *const VecrValue,
    elements: *mut *const i32,
    length: *mut usize,
) -> VecrStatus {
    // SAFETY: the header's rules for pointers.
    unsafe { lend(value, (elements, length), |held| Ok((&held.value).try_into()?)) }
}

/// The same for a logical vector: 1, 0 or `VECR_NA_INTEGER`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vecr_read_logicals(
    value: *const VecrValue,
    elements: *mut *const i32,
    length: *mut usize,
) -> VecrStatus {
    let mismatch = || Failure::new(VecrStatus::VecrWrongType, "expected a logical vector");
    // SAFETY: the header's rules for pointers.
    unsafe { lend(value, (elements, length), |held| held.value.as_logicals().ok_or_else(mismatch)) }
}

/// Gives the strings of a character vector or a factor, with NULL for `NA`. They last until the handle is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vecr_read_strings(
    value: *const VecrValue,
    elements: *mut *const *const c_char,
    length: *mut usize,
) -> VecrStatus {
    fn strings(held: &VecrValue) -> Outcome<&[*const c_char]> {
        let Some(made) = held.strings.get() else {
            return Strings::new(&held.value).map(|made| &held.strings.get_or_init(|| made).starts[..]);
        };
        Ok(&made.starts)
    }
    // SAFETY: the header's rules for pointers.
    unsafe { lend(value, (elements, length), strings) }
}

/// Gives the item of a list or the element of a vector at `index`, counted from 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vecr_item(value: *const VecrValue, index: usize, item: *mut *mut VecrValue) -> VecrStatus {
    // SAFETY: the header's rules for pointers.
    unsafe { give(item, || Ok(value_of(value)?.at(index).ok_or_else(|| not_found("item"))?.into())) }
}

/// Gives the first item or element that has `name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vecr_field(
    value: *const VecrValue,
    name: *const c_char,
    item: *mut *mut VecrValue,
) -> VecrStatus {
    // SAFETY: the header's rules for pointers.
    unsafe { give(item, || Ok(value_of(value)?.get(text(name)?).ok_or_else(|| not_found("item"))?.into())) }
}

/// Gives an attribute, such as `names` or `dim`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vecr_attribute(
    value: *const VecrValue,
    name: *const c_char,
    attribute: *mut *mut VecrValue,
) -> VecrStatus {
    // SAFETY: the header's rules for pointers.
    unsafe {
        give(attribute, || Ok(value_of(value)?.attribute(text(name)?).ok_or_else(|| not_found("attribute"))?.into()))
    }
}
