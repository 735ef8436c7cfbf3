//! Runs the examples on the help pages.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io;
use std::rc::Rc;

use crate::{Console, Diagnostic, Interpreter};

#[derive(Clone, Default)]
struct Transcript(Rc<RefCell<String>>);

impl Console for Transcript {
    fn output(&mut self, text: &str) -> io::Result<()> {
        self.0.borrow_mut().push_str(text);
        Ok(())
    }

    fn message(&mut self, _: &str) -> io::Result<()> {
        Ok(())
    }

    fn warning(&mut self, _: Diagnostic) -> io::Result<()> {
        Ok(())
    }
}

/// How the example's output differs from its `#>` lines. Editors trim the ends of lines, so those do not count.
fn fault(example: &str) -> Option<String> {
    let transcript = Transcript::default();
    let outcome = Interpreter::builder().allow_all().console(transcript.clone()).build().run("example", example);
    let wanted = example.lines().filter_map(|line| line.strip_prefix("#>")).map(|line| line.get(1..).unwrap_or(""));
    let printed = transcript.0.borrow();
    let agrees = outcome.is_ok() && wanted.map(str::trim_end).eq(printed.lines().map(str::trim_end));
    (!agrees).then(|| format!("{example}\nprinted:\n{printed}{outcome:?}\n"))
}

#[test]
fn examples_print_what_they_say() {
    let pages: BTreeSet<&str> = super::table::builtins().map(|builtin| builtin.help).collect();
    let examples = pages.iter().flat_map(|page| page.split("```r\n").skip(1));
    let faults: Vec<String> = examples.filter_map(|rest| fault(rest.split("```").next()?)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
