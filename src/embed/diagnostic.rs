//! Errors and warnings as values that miette can draw.

use std::fmt::{self, Display};
use std::io;
use std::ops::Range;
use std::sync::Arc;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use crate::eval::{Report, Severity};
use crate::syntax::Span;
use crate::value::{Location, Source};

/// Why an evaluation did not give a value.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[non_exhaustive]
pub enum Error {
    /// A syntax error, or an R error that the script did not catch.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Script(Diagnostic),
    /// The [interrupt flag](crate::Interpreter::interrupt_flag) was raised.
    #[error("interrupted")]
    Interrupted,
    /// The script called `quit` with this status.
    #[error("the script quit with status {0}")]
    Quit(i32),
    /// The [`Console`](crate::Console) failed.
    #[error("cannot write the script's output")]
    Output(#[source] io::Error),
    /// A value is not of the Rust type asked for.
    #[error("expected {wanted}, but the value is {found}")]
    Conversion {
        /// What was asked for.
        wanted: &'static str,
        /// What the value is.
        found: String,
    },
}

/// An R error or warning, with its place in the source.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Report>);

impl Diagnostic {
    /// What `conditionMessage` gives.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The condition's classes, such as `simpleError`, `error` and `condition`.
    pub fn classes(&self) -> &[String] {
        &self.0.classes
    }

    /// The bytes of the source that it points at.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.location.as_ref().map(|location| location.span.range())
    }

    pub(super) fn into_report(self) -> Report {
        *self.0
    }

    pub(super) fn of_syntax(
        severity: Severity,
        message: String,
        source: &Arc<Source>,
        span: Span,
        hint: Option<String>,
    ) -> Self {
        let kinds = if severity == Severity::Error { ["parseError", "error"] } else { ["simpleWarning", "warning"] };
        let classes = kinds.into_iter().chain(["condition"]).map(String::from).collect();
        let location = Some(Location { source: source.clone(), span });
        Report { severity, message, classes, call: None, location, trace: Vec::new(), hint, count: 1 }.into()
    }
}

impl From<Report> for Diagnostic {
    fn from(report: Report) -> Diagnostic {
        Diagnostic(Box::new(report))
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())?;
        if self.0.count > 1 { write!(f, " ({} times)", self.0.count) } else { Ok(()) }
    }
}

impl std::error::Error for Diagnostic {}

impl miette::Diagnostic for Diagnostic {
    fn severity(&self) -> Option<miette::Severity> {
        Some(if self.0.severity == Severity::Error { miette::Severity::Error } else { miette::Severity::Warning })
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&*self.0.location.as_ref()?.source)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let Location { source, span } = self.0.location.as_ref()?;
        // A long construct is marked by its first line.
        let text = &source.text[span.range()];
        let first_line = text.lines().next().unwrap_or_default();
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        let is_evident = |call: &&String| squeezed(text).starts_with(&squeezed(call.trim_end_matches("...")));
        let label = self.0.call.as_ref().filter(|call| !is_evident(call)).map(|call| format!("in {call}"));
        Some(Box::new([LabeledSpan::new(label, span.range().start, first_line.len())].into_iter()))
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        let calls = self.0.trace.iter().map(|(call, location, count)| {
            let place = location.as_ref().map_or(String::new(), |location| format!(" at {location}"));
            let times = if *count > 1 { format!(", {count} times") } else { String::new() };
            format!("called from {call}{place}{times}")
        });
        let lines: Vec<String> = self.0.hint.iter().cloned().chain(calls).collect();
        (!lines.is_empty()).then(|| Box::new(lines.join("\n")) as Box<dyn Display>)
    }
}

impl Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = 1 + self.source.text[..self.span.range().start].matches('\n').count();
        write!(f, "{}:{line}", self.source.name)
    }
}

impl SourceCode for Source {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        before: usize,
        after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let found = self.text.read_span(span, before, after)?;
        let (line, column, lines) = (found.line(), found.column(), found.line_count());
        Ok(Box::new(MietteSpanContents::new_named(self.name.clone(), found.data(), *found.span(), line, column, lines)))
    }
}
