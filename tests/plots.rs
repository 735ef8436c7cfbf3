//! Where plots go: into files however the session ends, or to a console that shows them.
#![cfg(feature = "plots")]

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use std::{fs, io};

use vecr::plot::Page;
use vecr::{Console, Diagnostic, Interpreter};

/// Runs `code` to its end, good or bad, in `folder`.
fn run_in(folder: &Path, code: &str) {
    let mut r = Interpreter::builder().allow_all().build();
    r.set("folder", folder.to_str().unwrap());
    r.eval(&format!("setwd(folder); {code}")).ok();
    r.finish().unwrap();
}

#[test]
fn the_standard_file_is_finished_however_the_script_ends() {
    for ending in ["", "stop('no')", "quit(status = 3)", "dir.create('other'); setwd('other')"] {
        let folder = tempfile::tempdir().unwrap();
        run_in(folder.path(), &format!("plot(1:3); hist(1:3); {ending}"));
        let file = String::from_utf8_lossy(&fs::read(folder.path().join("Rplots.pdf")).unwrap()).into_owned();
        assert!(file.contains("/Count 2") && file.ends_with("%%EOF"), "after {ending}");
    }
}

#[test]
fn labels_are_text() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "svg('a.svg'); x <- 1:3; plot(x, x^2, main = 'R & <D>', xlab = expression(alpha[i]))");
    let svg = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    for label in ["R &amp; &lt;D&gt;", "x^2", "α", "i", "2.5"] {
        assert!(svg.contains(&format!(">{label}</text>")), "no {label}");
    }
}

#[test]
fn a_file_needs_the_hosts_leave() {
    let mut r = Interpreter::new();
    assert!(r.eval("plot(1)").is_err() && r.eval("png('a.png')").is_err());
    assert!(r.eval("pdf(NULL); plot(1)").is_ok());
}

/// Keeps each page that it is shown, as characters.
#[derive(Clone, Default)]
struct Screen(Rc<RefCell<Vec<String>>>);

impl Console for Screen {
    fn output(&mut self, _: &str) -> io::Result<()> {
        Ok(())
    }

    fn message(&mut self, _: &str) -> io::Result<()> {
        Ok(())
    }

    fn warning(&mut self, warning: Diagnostic) -> io::Result<()> {
        Err(io::Error::other(warning))
    }

    fn plot_size(&self) -> Option<[f64; 2]> {
        Some([288.0; 2])
    }

    fn plot(&mut self, page: &Page) -> io::Result<()> {
        let rows = page.mosaic(false).map_err(io::Error::other)?;
        self.0.borrow_mut().push(rows.concat().iter().map(|cell| cell.letter).collect());
        Ok(())
    }
}

#[test]
fn a_screen_sees_each_page_and_each_change_once() {
    let screen = Screen::default();
    let mut r = Interpreter::builder().console(screen.clone()).build();
    r.eval("for (name in c('one', 'two')) plot(1, main = name); 1 + 1; mtext('more', 1, 2); dev.off()").unwrap();
    let has = |page: &String| ["one", "two", "more"].map(|word| page.contains(word));
    let seen = Vec::from_iter(screen.0.borrow().iter().map(has));
    assert_eq!(seen, [[true, false, false], [false, true, false], [false, true, true]]);
}
