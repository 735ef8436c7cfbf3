//! Collects deparsed text into indented lines.

pub struct Lines {
    done: Vec<String>,
    current: String,
    /// The level at which the next line starts.
    pub indent: usize,
    /// How much text there is.
    pub bytes: usize,
    cutoff: usize,
    max_lines: usize,
}

impl Lines {
    pub fn new(cutoff: usize, max_lines: usize) -> Lines {
        Lines { done: Vec::new(), current: String::new(), indent: 0, bytes: 0, cutoff, max_lines }
    }

    pub fn write(&mut self, text: &str) {
        if self.current.is_empty() {
            // Four spaces for each of the first four levels, and two for the rest.
            self.current = " ".repeat(2 * (self.indent + self.indent.min(4)));
        }
        self.current += text;
        self.bytes += text.len();
    }

    pub fn end_line(&mut self) {
        self.done.push(std::mem::take(&mut self.current));
    }

    /// If the line is past the cutoff, goes on in a new one at level `indent`.
    pub fn break_if_long(&mut self, indent: usize) {
        if self.current.len() > self.cutoff {
            self.end_line();
            self.indent = indent;
        }
    }

    /// Whether further text would be thrown away.
    pub fn is_full(&self) -> bool {
        self.done.len() >= self.max_lines
    }

    pub fn finish(mut self) -> Vec<String> {
        self.end_line();
        self.done.truncate(self.max_lines);
        self.done
    }
}
