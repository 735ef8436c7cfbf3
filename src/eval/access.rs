//! `[[` and `$` for every kind of value. Environments can hold promises, so `value::index` leaves them to this.

use super::{Context, Machine};
use crate::value::{Result, Str, Value, bail, index};

/// The one string that must subscript an environment.
pub(super) fn variable_name<'a>(subscripts: &'a [Value], action: &str) -> Result<&'a Str> {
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
            Some(env) => Ok(self.get_local(env, name)?.unwrap_or_default().into_data()),
            None => index::field(x, name),
        }
    }
}

impl Context<'_> {
    /// `x[[...]] <- value`, without dispatch.
    pub fn assign_element(&mut self, x: &mut Value, subscripts: &[Value], value: &Value) -> Result<()> {
        match x.as_environment() {
            Some(env) => self.set(env, variable_name(subscripts, "args for environment subassignment")?, value.clone()),
            None => index::assign_element(x, subscripts, value, self),
        }
    }

    /// `x$name <- value`, without dispatch.
    pub fn assign_field(&mut self, x: &mut Value, name: &Str, value: &Value) -> Result<()> {
        match x.as_environment() {
            Some(env) => self.set(env, name, value.clone()),
            None => index::assign_field(x, name, value, self),
        }
    }
}
