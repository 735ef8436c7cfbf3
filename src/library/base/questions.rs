//! Asking the person at the prompt.

use crate::library::prelude::*;

/// In a script, shows `prompt` and gives an empty answer.
#[builtin("readline(prompt = '')")]
fn readline(cx: &mut Context, prompt: Str) -> Result<Str> {
    if cx.is_interactive {
        return Err(Error::unsupported("readline() at the prompt"));
    }
    cx.output(&format!("{prompt}\n")).map(|()| Str::EMPTY)
}

builtins![readline];
