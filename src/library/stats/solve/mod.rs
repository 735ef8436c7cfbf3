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

use crate::eval::Repeated;
use crate::library::prelude::*;
use crate::value::Call;

/// The call `name(parameter, ...)`, ready to be made many times.
fn repeated(function: &Value, [name, parameter]: [&str; 2], dots: &LazyDots) -> Repeated {
    let call = Call::new(Value::symbol(name), vec![Value::symbol(parameter).into(), Value::symbol("...").into()]);
    Repeated::new(function, Rc::new(call), 1, dots)
}
