//! A host that makes the calls that a C program would.
#![allow(unsafe_code)]

use std::ffi::{CString, NulError};
use std::ptr::{null, null_mut};

use vecr_c::*;

pub struct Host {
    r: *mut VecrInterpreter,
    program: *mut VecrProgram,
}

#[track_caller]
fn require(status: VecrStatus) {
    assert_eq!(status, VecrStatus::VecrOk);
}

impl Host {
    pub fn new(formula: &str) -> Result<Host, NulError> {
        let (mut host, formula) = (Host { r: null_mut(), program: null_mut() }, CString::new(formula)?);
        // SAFETY: here and below, each pointer is to a live local or a constant.
        unsafe {
            require(vecr_new(null(), &mut host.r));
            require(vecr_prepare(host.r, formula.as_ptr(), &mut host.program));
        }
        Ok(host)
    }

    pub fn set_columns(&self, x: &[f64], y: &[f64]) {
        for (name, column) in [(c"x", x), (c"y", y)] {
            let mut value = null_mut();
            // SAFETY: as above.
            unsafe {
                require(vecr_doubles(column.as_ptr(), column.len(), &mut value));
                require(vecr_set(self.r, name.as_ptr(), value));
            }
            require(vecr_free(value.cast()));
        }
    }

    pub fn scalar(&self, x: f64, y: f64) -> f64 {
        let (mut result, mut number) = (null_mut(), 0.0);
        // SAFETY: as above.
        unsafe {
            require(vecr_set_double(self.r, c"x".as_ptr(), x));
            require(vecr_set_double(self.r, c"y".as_ptr(), y));
            require(vecr_execute(self.r, self.program, &mut result));
            require(vecr_read_double(result, &mut number));
        }
        require(vecr_free(result.cast()));
        number
    }

    pub fn first_of_vector(&self) -> f64 {
        let (mut result, mut elements, mut length) = (null_mut(), null(), 0);
        // SAFETY: as above, and the elements last until the result is freed.
        let first = unsafe {
            require(vecr_execute(self.r, self.program, &mut result));
            require(vecr_read_doubles(result, &mut elements, &mut length));
            std::slice::from_raw_parts(elements, length)[0]
        };
        require(vecr_free(result.cast()));
        first
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        vecr_free(self.program.cast());
        vecr_free(self.r.cast());
    }
}
