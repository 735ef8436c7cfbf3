//! Calling the functions that a host has registered.
//!
//! Invariant: they are kept here, and R values hold only their names. So a host's code, its destructors included,
//! never runs while an environment's slots are borrowed, which release builds do not check (`value/cell.rs`).

use std::panic::{AssertUnwindSafe, catch_unwind};

use rustc_hash::FxHashMap;

use crate::eval::{Jump, condition};
use crate::library::prelude::*;

/// It takes its arguments out of the slice, and fails with a message.
pub type HostFunction = Box<dyn FnMut(&mut [Argument]) -> Result<Value, String>>;

#[derive(Default)]
pub struct HostFunctions(pub FxHashMap<Str, HostFunction>);

/// Calls a function of the program that embeds vecr. Scripts use the R function of the same name instead.
#[builtin(".Host(.NAME, ...)")]
fn call_host(cx: &mut Context, name: Str, mut arguments: Dots) -> Result<Value> {
    let Some(function) = cx.state::<HostFunctions>().0.get_mut(&name) else {
        bail!("the host has registered no function \"{name}\"");
    };
    Err(match catch_unwind(AssertUnwindSafe(|| function(&mut arguments.0))) {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(message)) => {
            let error = condition(&["simpleError", "error"], message, cx.current_call());
            cx.stop(&error, None, None).into()
        }
        // As a jump, it lets each builtin on the way put the interpreter back in order.
        Err(panic) => cx.start_jump(Jump::Panic(panic)).into(),
    })
}

builtins![call_host];
