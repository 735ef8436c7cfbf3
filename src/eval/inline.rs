//! Data that stands in a script, on the lines after the statement that reads it, as `x <- scan()` does.

use crate::value::Location;

#[derive(Default)]
pub struct InlineData {
    /// The top-level statement in progress, if a script is running.
    pub statement: Option<Location>,
    /// Where the data that has been read ends.
    end: Option<usize>,
}

impl InlineData {
    /// What follows the statement on its line, and the lines after that which are yet to be read.
    fn parts(&self) -> Option<(&str, &str)> {
        let Location { source, span } = self.statement.as_ref()?;
        let (same_line, later) = source.text[span.range().end..].split_once('\n')?;
        Some((same_line, self.end.and_then(|end| source.text.get(end..)).unwrap_or(later)))
    }

    pub fn unread(&self) -> Option<&str> {
        self.parts().map(|(_, later)| later).filter(|later| !later.is_empty())
    }

    pub fn consume(&mut self, lines: usize) {
        let left: usize = self.unread().unwrap_or_default().split_inclusive('\n').skip(lines).map(str::len).sum();
        self.end = self.statement.as_ref().map(|statement| statement.source.text.len() - left);
    }

    /// Ends the statement. Gives the place at which the script goes on, if data lies before it.
    pub fn finish(&mut self) -> Option<usize> {
        let is_last =
            |rest: &str| rest.trim_start_matches([' ', '\t', '\r', ';']).chars().next().is_none_or(|c| c == '#');
        let is_due = self.end.is_some() && self.parts().is_some_and(|(same_line, _)| is_last(same_line));
        self.statement = None;
        self.end.take_if(|_| is_due)
    }
}
