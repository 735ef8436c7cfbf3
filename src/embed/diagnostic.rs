//! Errors and warnings as values that miette can draw.

use std::convert::Infallible;
use std::fmt::{self, Display};
use std::io;
use std::ops::Range;
use std::sync::Arc;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::Limit;
use crate::eval::{Report, Severity};
use crate::syntax::Span;
use crate::value::{self, Fault, Location, Source};

/// The most bytes of source that a report underlines.
const LONGEST_MARK: usize = 200;

/// Why an evaluation did not give a value.
///
/// ```
/// let outcome = vecr::Interpreter::new().eval("quit(status = 3)");
/// assert!(matches!(outcome, Err(vecr::Error::Quit(3))));
/// ```
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[non_exhaustive]
pub enum Error {
    /// A syntax error, or an R error that the script did not catch.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Script(Diagnostic),
    /// An [`Interrupter`](crate::Interrupter) or the [interrupt flag](crate::Interpreter::interrupt_flag) stopped it.
    #[error("interrupted")]
    Interrupted,
    /// It passed one of the host's [`Limits`](crate::Limits).
    #[error("the script reached its {0}")]
    Limit(Limit),
    /// The thread that watches the time limit could not start, so nothing ran.
    #[error("cannot watch the time limit")]
    Timer(#[source] io::Error),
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
    /// What the host asked for makes no sense in R, such as a data frame with columns of different lengths.
    #[error("{0}")]
    Invalid(String),
}

impl Error {
    /// A failure of library code that the host called with no script running.
    pub(super) fn of_library(error: value::Error) -> Error {
        match error.into_fault() {
            Some(Fault::Message { text, .. }) => Error::Invalid(text),
            _ => Error::Interrupted,
        }
    }
}

impl From<Infallible> for Error {
    fn from(never: Infallible) -> Error {
        match never {}
    }
}

/// An R error or warning, with its place in the source.
///
/// ```
/// let Err(vecr::Error::Script(error)) = vecr::Interpreter::new().eval("stop('no data')") else { panic!() };
/// eprintln!("{:?}", miette::Report::new(error));
/// # Ok::<(), vecr::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Report>);

impl Diagnostic {
    /// What `conditionMessage` gives.
    ///
    /// ```
    /// let Err(vecr::Error::Script(error)) = vecr::Interpreter::new().eval("stop('no data')") else { panic!() };
    /// assert_eq!(error.message(), "no data");
    /// ```
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The condition's classes, such as `simpleError`, `error` and `condition`.
    ///
    /// ```
    /// let Err(vecr::Error::Script(error)) = vecr::Interpreter::new().eval("list(1)[[3]]") else { panic!() };
    /// assert_eq!(error.classes()[0], "subscriptOutOfBoundsError");
    /// ```
    pub fn classes(&self) -> &[String] {
        &self.0.classes
    }

    /// The bytes of the source that it points at.
    ///
    /// ```
    /// let Err(vecr::Error::Script(error)) = vecr::Interpreter::new().eval("1 + nothing") else { panic!() };
    /// assert_eq!(error.span(), Some(4..11));
    /// ```
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.location.as_ref().map(|location| location.span.range())
    }

    /// The line and the character in it where the span starts, both counted from one.
    ///
    /// ```
    /// let Err(vecr::Error::Script(error)) = vecr::Interpreter::new().eval("1\n2 + nothing") else { panic!() };
    /// assert_eq!(error.position(), Some((2, 5)));
    /// ```
    pub fn position(&self) -> Option<(usize, usize)> {
        self.0.location.as_ref().map(Location::position)
    }

    /// What `conditionCall` gives, as one short line.
    ///
    /// ```
    /// let Err(vecr::Error::Script(error)) = vecr::Interpreter::new().eval("sqrt('a')") else { panic!() };
    /// assert_eq!(error.call(), Some(r#"sqrt("a")"#));
    /// ```
    pub fn call(&self) -> Option<&str> {
        self.0.call.as_deref()
    }

    /// In plain text, such as `script.R:3: warning: NaNs produced`.
    pub(super) fn line(&self) -> String {
        let place = self.0.location.as_ref().map_or(String::new(), |location| format!("{location}: "));
        format!("{place}{}: {self}", if self.0.severity == Severity::Error { "error" } else { "warning" })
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
        let marked = first_line.floor_char_boundary(LONGEST_MARK);
        let label = self.0.call.as_ref().filter(|call| !is_evident(call)).map(|call| format!("in {call}"));
        Some(Box::new([LabeledSpan::new(label, span.range().start, marked)].into_iter()))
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

impl Location {
    /// The line and the column, from one.
    pub(super) fn position(&self) -> (usize, usize) {
        let before = &self.source.text[..self.span.range().start];
        (1 + before.matches('\n').count(), 1 + before.chars().rev().take_while(|&c| c != '\n').count())
    }
}

impl Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.source.name, self.position().0)
    }
}

impl Source {
    /// `span`, and a little of its line on each side.
    fn excerpt(&self, span: &SourceSpan) -> SourceSpan {
        const MARGIN: usize = 40;
        let text = &self.text;
        let [from, start, end, to] = [
            span.offset().saturating_sub(MARGIN),
            span.offset(),
            span.offset() + span.len(),
            span.offset() + span.len() + MARGIN,
        ]
        .map(|at| text.floor_char_boundary(at));
        let from = text[from..start].rfind(['\r', '\n']).map_or(from, |line_end| from + line_end + 1);
        (from..text[end..to].find(['\r', '\n']).map_or(to, |line_end| end + line_end)).into()
    }
}

impl SourceCode for Source {
    /// Long lines, such as `dput` writes, would bury the message, and miette panics past column 65,535.
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        before: usize,
        after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        const LONGEST_CONTEXT: usize = 1000;
        let mut found = self.text.read_span(span, before, after)?;
        if found.data().len() > LONGEST_CONTEXT {
            found = self.text.read_span(&self.excerpt(span), 0, 0)?;
        }
        let (line, column, lines) = (found.line(), found.column(), found.line_count());
        Ok(Box::new(MietteSpanContents::new_named(self.name.clone(), found.data(), *found.span(), line, column, lines)))
    }
}
