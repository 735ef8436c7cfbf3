//! `[[` and `$` for every kind of value. Environments can hold promises, so `value::index` leaves them to this.

use super::Machine;
use crate::value::{Result, Str, Value, Warn, bail, index};

/// The one string that must subscript an environment.
fn variable_name<'a>(subscripts: &'a [Value], action: &str) -> Result<&'a Str> {
    match subscripts {
        [subscript] if let Some(name) = subscript.as_string() => match name.is_empty() {
            true => bail!("attempt to use zero-length variable name"),
            false => Ok(name),
        },
        _ => bail!("wrong {action}"),
    }
}

impl Machine {
    /// `x[[...]]`, without dispatch.
    pub fn extract(&mut self, x: &Value, subscripts: &[Value], exact: bool) -> Result<Value> {
        match x.as_environment() {
            Some(_) => self.field(x, variable_name(subscripts, "arguments for subsetting an environment")?),
            None => index::extract(x, subscripts, exact),
        }
    }

    /// `x$name`, without dispatch.
    pub fn field(&mut self, x: &Value, name: &Str) -> Result<Value> {
        match x.as_environment() {
            Some(env) => Ok(self.get_local(env, name)?.unwrap_or_default()),
            None => index::field(x, name),
        }
    }
}

/// `x[[...]] <- value`, without dispatch.
pub fn assign_element(x: &mut Value, subscripts: &[Value], value: &Value, sink: &mut dyn Warn) -> Result<()> {
    match x.as_environment() {
        Some(env) => env.set(variable_name(subscripts, "args for environment subassignment")?, value.clone()),
        None => index::assign_element(x, subscripts, value, sink),
    }
}

/// `x$name <- value`, without dispatch.
pub fn assign_field(x: &mut Value, name: &Str, value: &Value, sink: &mut dyn Warn) -> Result<()> {
    match x.as_environment() {
        Some(env) => env.set(name, value.clone()),
        None => index::assign_field(x, name, value, sink),
    }
}
