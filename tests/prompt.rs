//! The command on a real pseudo-terminal: the prompt's editor, Ctrl-C, colour and progress.
//!
//! Each step waits for the text that it needs, never for a time.
#![cfg(all(unix, feature = "repl"))]

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use rexpect::process::WaitStatus;
use rexpect::session::{PtySession, spawn_command};
use tempfile::TempDir;

/// The editor turns bracketed paste on when it starts to read.
const READY: &str = "\x1b[?2004h";
const UP: &str = "\x1b[A";
const CONTROL_C: &str = "\x03";
const CONTROL_D: &str = "\x04";
const CONTROL_R: &str = "\x12";

struct Terminal(PtySession);

fn home() -> TempDir {
    tempfile::tempdir().unwrap()
}

impl Terminal {
    /// 60 columns wide.
    fn open(home: &Path, has_colour: bool, arguments: &[&str]) -> Terminal {
        let mut command = Command::new("sh");
        command.args(["-c", r#"stty rows 24 cols 60; exec "$0" "$@""#, env!("CARGO_BIN_EXE_vecr")]).args(arguments);
        command.current_dir(home).env("TERM", "xterm").env("VECR_HISTORY", home.join("state/history"));
        if has_colour {
            command.env_remove("NO_COLOR");
        } else {
            command.env("NO_COLOR", "1");
        }
        Terminal(spawn_command(command, Some(120_000)).unwrap())
    }

    fn prompt(home: &Path) -> Terminal {
        let mut terminal = Terminal::open(home, false, &[]);
        terminal.see(READY);
        terminal
    }

    fn press(&mut self, keys: &str) -> &mut Terminal {
        self.0.send(keys).and_then(|_| self.0.flush()).unwrap();
        self
    }

    /// Waits for `text`, and gives what came before it.
    #[track_caller]
    fn see(&mut self, text: &str) -> String {
        self.0.exp_string(text).unwrap()
    }

    /// Presses `keys` and Enter, and gives what is written between the editor's end and the next prompt.
    #[track_caller]
    fn enter(&mut self, keys: &str) -> String {
        self.press(keys).press("\r").see("\x1b[?2004l");
        self.see(READY).replace('\r', "").trim().into()
    }

    fn status(mut self) -> i32 {
        self.0.exp_eof().unwrap();
        match self.0.process().wait().unwrap() {
            WaitStatus::Exited(_, status) => status,
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn an_unfinished_statement_continues_and_is_indented() {
    let home = home();
    let mut terminal = Terminal::prompt(home.path());
    assert_eq!(terminal.enter("if (TRUE) {\rnchar('a\rb')\r}"), "[1] 3");
    let history = std::fs::read_to_string(home.path().join("state/history")).unwrap();
    assert!(history.ends_with("if (TRUE) {\\n    nchar('a\\nb')\\n  }\n"), "{history}");
}

#[test]
fn pasted_and_typed_ahead_lines_all_run() {
    let home = home();
    let mut terminal = Terminal::prompt(home.path());
    assert_eq!(terminal.enter("\x1b[200~x <- 2\r\tx\rx * 3\x1b[201~"), "[1] 2\n[1] 6");
    terminal.press("a <- 20\rb <- 22\ra + b\r").see("[1] 42");
}

#[test]
fn tab_completes_names_arguments_members_and_paths() {
    let home = home();
    std::fs::create_dir_all(home.path().join("tables/it's here")).unwrap();
    let mut terminal = Terminal::prompt(home.path());
    terminal.enter("settings <- list(inner = list(`step size` = 4)); scaled <- function(x, zfactor) x * zfactor");
    assert_eq!(terminal.enter("scaled\tzfa\t2, settin\t$\t$\t)"), "[1] 8");
    assert_eq!(terminal.enter("'tab\t\t'"), "[1] \"tables/it's here/\"");
}

#[test]
fn the_signature_is_hinted_and_help_fits_the_window() {
    let home = home();
    let mut terminal = Terminal::prompt(home.path());
    terminal.press("sum(abs(1), ").see("sum(abs(1),   # sum(..., na.rm = FALSE)");
    assert_eq!(terminal.enter("2)"), "[1] 3");
    for code in ["?cat", "1:100"] {
        let widest = terminal.enter(code).lines().map(|line| line.chars().count()).max().unwrap();
        assert!((50..=60).contains(&widest), "{code} took {widest} columns");
    }
    terminal.enter("options(width = 30)");
    assert_eq!(terminal.enter("getOption('width')"), "[1] 30");
}

#[test]
fn history_outlasts_the_session_and_is_private() {
    let home = home();
    let mut first = Terminal::prompt(home.path());
    for code in ["6 * 7", "'latest'", " 'secret'"] {
        first.enter(code);
    }
    first.press(CONTROL_D);
    assert_eq!(first.status(), 0);
    assert_eq!(home.path().join("state/history").metadata().unwrap().permissions().mode() & 0o777, 0o600);

    let mut second = Terminal::prompt(home.path());
    assert_eq!(second.enter(UP), "[1] \"latest\"");
    assert_eq!(second.enter(&format!("{CONTROL_R}6 *")), "[1] 42");
    second.press("q(status = 5)\r");
    assert_eq!(second.status(), 5);
}

#[test]
fn the_last_value_error_and_warnings_can_be_looked_at() {
    let home = home();
    let mut terminal = Terminal::prompt(home.path());
    terminal.enter("f <- function(x) { warning('odd'); stop('bad') }; 6 * 7");
    assert!(terminal.enter("f(1)").contains("bad"));
    assert_eq!(terminal.enter(".Last.value + interactive()"), "[1] 43");
    assert_eq!(terminal.enter("traceback()"), "2: stop(\"bad\")\n1: f(1)");
    assert_eq!(terminal.enter("warnings()"), "Warning message:\nIn f(1) : odd");
}

#[test]
fn code_can_ask_questions() {
    let home = home();
    let mut terminal = Terminal::prompt(home.path());
    terminal.press("cat('Your '); toupper(readline('name? '))\r").see("Your name? ");
    terminal.press("  ada \r").see("[1] \"ADA\"");
    terminal.see(READY);
    terminal.press("menu(c('tea', 'coffee'))\r").see("2: coffee");
    terminal.see("Selection: ");
    terminal.press("3\rcoffee\r").see("Enter an item from the menu");
    terminal.see("[1] 2");
    terminal.see(READY);
    terminal.press("readline(strrep('?', 3))\r").see("???");
    terminal.press(CONTROL_C).see("interrupted");
}

/// None of these would end by itself within the test's patience.
#[test]
fn control_c_stops_a_computation_and_keeps_the_workspace() {
    let home = home();
    let mut terminal = Terminal::prompt(home.path());
    terminal.enter("kept <- 42; a <- b <- 1; for (i in 1:60) { a <- list(a, a); b <- list(b, b) }");
    for endless in ["repeat {}", "Sys.sleep(1e6)", "unlist(a)", "identical(a, b)", "unique(list(a, b))", "print(a)"] {
        terminal.press(&format!("kept <- {{ message(toupper('begun')); {endless} }}\r")).see("BEGUN");
        terminal.press(CONTROL_C).see("interrupted");
        terminal.see(READY);
    }
    terminal.press("half a line").press(CONTROL_C).see(READY);
    assert_eq!(terminal.enter("kept"), "[1] 42");
}

#[test]
fn colour_marks_code_and_brackets_unless_it_is_refused() {
    let home = home();
    let mut coloured = Terminal::open(home.path(), true, &[]);
    coloured.see(READY);
    coloured.press("c('a)')").see("\x1b[1m\x1b[4m(\x1b[0m\x1b[32m'a)'\x1b[0m\x1b[1m\x1b[4m)");

    let mut plain = Terminal::prompt(home.path());
    let shown = plain.press("c('a', absent)\r").see(READY);
    let is_colour = |code: &str| code.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').starts_with('m');
    assert!(shown.contains("not found") && !shown.split("\x1b[").skip(1).any(is_colour), "{shown:?}");
}

#[test]
fn a_script_reads_what_is_typed() {
    let home = home();
    let mut terminal = Terminal::open(home.path(), false, &["-e", "cat('Size? '); 2 * scan('stdin', n = 1)"]);
    terminal.see("Size? ");
    terminal.press("21\r").see("[1] 42");
    assert_eq!(terminal.status(), 0);
}

#[test]
fn a_long_loop_shows_its_progress_and_its_profile() {
    let home = home();
    let script = "nap <- function()\n  Sys.sleep(1e6)\nfor (i in 1:4) if (i == 3) nap()";
    let mut terminal = Terminal::open(home.path(), false, &["--profile", "-e", script]);
    terminal.see("loop at -e:3");
    terminal.see("2/4");
    terminal.press(CONTROL_C).see("Time by line");
    terminal.see("-e:2    Sys.sleep(1e6)");
    terminal.see("-e:3  for (i in 1:4)");
    assert_eq!(terminal.status(), 130);
}
