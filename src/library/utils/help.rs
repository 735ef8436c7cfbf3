//! The builtins' own documentation.

use crate::library::prelude::*;

/// Shows how a function is called and what it does. `?name` does the same.
#[builtin("help(topic)", invisible, alias = "?")]
fn help(cx: &mut Context, topic: Lazy) -> Result<Value> {
    let Some(name) = topic.expression().as_name() else { bail!("'topic' should be a name or a string") };
    match cx.base.binding(name).map(Value::into_kind) {
        Some(Kind::Builtin(builtin)) => cx.output(&format!("{}\n\n{}\n", builtin.signature, builtin.help))?,
        _ => cx.output(&format!("No documentation for ‘{name}’\n"))?,
    }
    Ok(Value::NULL)
}

builtins![help];
