//! Text that is written to memory and kept as lines.

use crate::library::base::strings::append;
use crate::library::prelude::*;
use crate::value::Charge;

pub struct Lines {
    /// A character vector of the lines that have ended.
    pub whole: Value,
    partial: String,
    charge: Charge,
    /// The variable that shows them. It is locked meanwhile.
    variable: Option<(Env, Str)>,
}

fn push(lines: &mut Value, line: &str) -> Result<()> {
    let count = lines.len();
    lines.vector_mut()?.resize(count + 1)?;
    lines.elements_mut()?[count] = Str::new(line);
    Ok(())
}

impl Lines {
    pub fn new(earlier: Vec<Str>, variable: Option<(Env, Str)>) -> Result<Lines> {
        let whole = Value::from(earlier);
        if let Some((env, name)) = &variable {
            env.set(name, whole.clone())?;
            env.set_binding_locked(name, true)?;
        }
        Ok(Lines { whole, partial: String::new(), charge: Charge::new(|| 0), variable })
    }

    pub fn add(&mut self, text: &str) -> Result<()> {
        for piece in text.split_inclusive('\n') {
            append(&mut self.partial, piece)?;
            if let Some(line) = self.partial.strip_suffix('\n') {
                // Shared with the variable, the vector would be copied for each line.
                self.show(Value::NULL);
                let added = push(&mut self.whole, line);
                self.show(self.whole.clone());
                self.partial.clear();
                added?;
            }
        }
        self.charge.resize(|| self.partial.capacity());
        Ok(())
    }

    fn show(&self, lines: Value) {
        if let Some((env, name)) = &self.variable {
            env.set_regardless(name, lines);
        }
    }

    /// Ends the last line, if it has begun.
    pub fn end_line(&mut self) -> Result<()> {
        if self.partial.is_empty() { Ok(()) } else { self.add("\n") }
    }

    pub fn finish(mut self) -> Result<()> {
        self.end_line()?;
        match &self.variable {
            Some((env, name)) if env.has(name) => env.set_binding_locked(name, false),
            _ => Ok(()),
        }
    }
}
