//! Roots, minima and integrals of a script's functions.
//!
//! Scripts print these answers to more digits than their tolerance, so each method takes the very steps of the
//! published algorithm that GNU R's help cites.

mod annealing;
pub mod barrier;
mod bounded;
pub mod brent;
mod conjugate;
mod epsilon;
pub mod integrate;
mod kronrod;
mod line_search;
pub mod nash;
pub mod nlm;
pub mod nlminb;
pub mod optim;
pub mod polyroot;

use std::rc::Rc;

use crate::eval::{FromArgument, Repeated};
use crate::library::prelude::*;
use crate::value::Call;

/// A tolerance, a limit or an end: the first element, as a number that is not missing.
#[derive(Clone, Copy)]
struct Setting(f64);

impl FromArgument for Setting {
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Setting> {
        let number = value.first_or_warn::<f64>(cx)?;
        if number.is_nan() { Err(Error::invalid(name)) } else { Ok(Setting(number)) }
    }
}

/// The call `name(parameter, ...)`, ready to be made many times. Only then is it a fault if `function` is none.
fn repeated(function: &Value, [name, parameter]: [&str; 2], dots: &LazyDots) -> Repeated {
    let call = Call::new(Value::symbol(name), vec![Value::symbol(parameter).into(), Value::symbol("...").into()]);
    Repeated::new(function, Rc::new(call), 1, dots)
}
