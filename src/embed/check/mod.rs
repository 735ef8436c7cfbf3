//! Finds what would stop a script, without running it: syntax errors, and what it needs and vecr lacks.

mod needs;
mod parse;

use std::collections::HashSet;
use std::fmt::{self, Display};
use std::sync::Arc;

use self::needs::Needs;
use crate::value::{Location, Source};

/// One reason why a script may not run. It displays as `file:line:column: error: message`.
///
/// ```
/// let findings = vecr::check("fit.R", "x <- 1\ny <- )", |_| None);
/// assert_eq!((findings[0].line, findings[0].is_certain), (2, true));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The name of the source.
    pub source: String,
    /// The line, from one.
    pub line: usize,
    /// The character in the line, from one.
    pub column: usize,
    /// What is wrong.
    pub message: String,
    /// Whether the script stops if it gets here. Otherwise that depends on what only running it can tell.
    pub is_certain: bool,
}

impl Finding {
    fn new(location: &Location, message: String, is_certain: bool) -> Finding {
        let (line, column) = location.position();
        Finding { source: location.source.name.clone(), line, column, message, is_certain }
    }
}

impl Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Finding { source, line, column, message, is_certain } = self;
        write!(f, "{source}:{line}:{column}: {}: {message}", if *is_certain { "error" } else { "warning" })
    }
}

/// Lists the syntax errors in `code`, and the first use of each function, argument, data set or package that it needs
/// and vecr lacks. Nothing runs.
///
/// `read` is asked for the text of each file that the code names in a call to `source`, and those are checked too.
///
/// ```
/// let findings = vecr::check("fit.R", "square <- function(x) x^2\nsetClass(square(2))", |_path| None);
/// assert_eq!(findings.len(), 1);
/// assert!(findings[0].to_string().starts_with("fit.R:2:1: error: vecr does not support S4"));
/// ```
pub fn check(name: &str, code: &str, mut read: impl FnMut(&str) -> Option<String>) -> Vec<Finding> {
    let (mut needs, mut findings) = (Needs::default(), Vec::new());
    let (mut waiting, mut names) = (vec![Source { name: name.into(), text: code.into() }], vec![name.to_owned()]);
    while let Some(source) = waiting.pop() {
        let parsed = parse::tolerantly(&Arc::new(source));
        findings.extend(parsed.errors);
        needs.assume_defined(parsed.unparsed_names);
        parsed.statements.iter().for_each(|(statement, location)| needs.visit_statement(statement, location));
        for (path, location) in needs.take_sourced() {
            if names.contains(&path) {
                continue;
            }
            names.push(path.clone());
            match read(&path) {
                Some(text) => waiting.push(Source { name: path, text }),
                None => {
                    findings.push(Finding::new(&location, format!("cannot read ‘{path}’ to check it"), false));
                    needs.assume_hidden_code();
                }
            }
        }
    }
    let mut told = HashSet::new();
    let unmet = needs.unmet().filter(|(_, message, _)| told.insert(message.clone()));
    findings.extend(unmet.map(|(location, message, is_certain)| Finding::new(location, message, is_certain)));
    findings.sort_by_key(|found| (names.iter().position(|name| *name == found.source), found.line, found.column));
    findings
}
