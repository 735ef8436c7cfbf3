//! The pieces that printed models are made of.

use super::part;
use crate::format::{DeparseOptions, deparse, text::Justify};
use crate::library::base::format::Digits;
use crate::library::prelude::*;
use crate::value::number::{Form, Notation};

/// The digits that were asked for, or else three fewer than other values get.
pub fn model_digits(cx: &Context, given: Option<Digits>) -> usize {
    given.map_or(cx.notation().digits.saturating_sub(3).max(3), |Digits(digits)| digits)
}

/// The numbers as `format` writes them: alike, and to one width.
pub fn formatted(cx: &Context, numbers: &[f64], digits: usize) -> Vec<String> {
    let form = Form::new(numbers.iter().copied(), Notation { digits: digits.clamp(1, 22), ..cx.notation() }, 0);
    let written = |&x: &f64| {
        let mut text = String::new();
        form.write(&mut text, x);
        text
    };
    let texts = Vec::from_iter(numbers.iter().map(written));
    let width = texts.iter().map(String::len).fold(form.width, usize::max);
    texts.iter().map(|text| Justify::Right.padded(text, width)).collect()
}

/// The lines of `code`, as one text.
pub fn code_text(code: &Value, separator: &str) -> Result<String> {
    let bare = if code.inherits("formula") { code.clone().with_attributes(Default::default())? } else { code.clone() };
    Ok(deparse(&bare, &DeparseOptions { width_cutoff: 60, ..DeparseOptions::default() })?.join(separator))
}

pub struct Report<'a, 'b> {
    pub cx: &'a mut Context<'b>,
    pub digits: usize,
}

impl Report<'_, '_> {
    pub fn line(&mut self, text: &str) -> Result<()> {
        self.cx.output(&format!("{text}\n"))
    }

    /// `x` to `digits` significant digits, even where those before the point are more.
    pub fn significant(&self, x: f64, digits: usize) -> String {
        let rounded = crate::library::base::rounding::round_to_significant(x, digits as f64);
        formatted(self.cx, &[rounded], self.cx.notation().digits).concat()
    }

    pub fn call(&mut self, title: &str, fit: &Value) -> Result<()> {
        self.line(&format!("{title}{}\n", code_text(&part(fit, "call"), "\n")?))
    }

    pub fn print(&mut self, x: Value, options: impl IntoIterator<Item = Argument>) -> Result<()> {
        let arguments = [x.into(), Argument::named("digits", Value::count(self.digits))];
        self.cx.call_base("print", arguments.into_iter().chain(options)).map(drop)
    }

    pub fn coefficients(&mut self, fit: &Value) -> Result<()> {
        let coefficients = self.cx.call_base("coef", [fit.clone()])?;
        if coefficients.is_empty() {
            return self.line("No coefficients");
        }
        let texts = Value::strings(formatted(self.cx, &coefficients.cast(&mut Quietly)?, self.digits));
        self.line("Coefficients:")?;
        let options = [Argument::named("print.gap", 2), Argument::named("quote", false)];
        self.print(texts.with_attributes(coefficients.attributes().shape())?, options)
    }

    pub fn omitted_rows(&mut self, fit: &Value) -> Result<()> {
        super::missing_rows::note_on(&part(fit, "na.action")).map_or(Ok(()), |note| self.line(&format!("  ({note})")))
    }
}
