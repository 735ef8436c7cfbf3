//! The `vecr` command as a shell sees it: arguments, streams, reports, exit statuses and the prompt.

use std::process::Command;

struct Run {
    status: Option<i32>,
    output: String,
    errors: String,
}

fn vecr() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_vecr"));
    command.env("NO_COLOR", "1");
    command
}

fn finish(command: &mut Command) -> Run {
    let run = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: run.status.code(), output: text(run.stdout), errors: text(run.stderr) }
}

fn run_script(script: impl AsRef<[u8]>, arguments: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("script.R"), script).unwrap();
    finish(vecr().current_dir(&folder).arg("script.R").args(arguments))
}

#[track_caller]
fn assert_prints(script: impl AsRef<[u8]>, wanted: &str) {
    let run = run_script(script, &[]);
    assert_eq!((run.status, run.output.as_str()), (Some(0), wanted), "{}", run.errors);
}

#[track_caller]
fn assert_fails(script: impl AsRef<[u8]>, phrases: &[&str]) {
    let run = run_script(script, &[]);
    assert_eq!(run.status, Some(1), "{}", run.errors);
    assert!(phrases.iter().all(|phrase| run.errors.contains(phrase)), "{}", run.errors);
}

#[test]
fn words_after_the_script_are_the_scripts() {
    let run = run_script("cat(commandArgs(TRUE))", &["one", "--threads", "-e"]);
    assert_eq!(run.output, "one --threads -e");
}

#[test]
fn expressions_run_in_order() {
    let run = finish(vecr().args(["-e", "x <- 2", "-e", "-x"]));
    assert_eq!((run.status, run.output.as_str()), (Some(0), "[1] -2\n"));
}

#[test]
fn an_error_shows_its_place_its_callers_and_a_hint() {
    let script = "inner <- function(value) 1 + valeu\nouter <- function() inner(2)\nouter()\n";
    let places = ["script.R:1:30", "inner(2) at script.R:2", "outer() at script.R:3"];
    assert_fails(script, &["object 'valeu' not found", "did you mean `value`?"]);
    assert_fails(script, &places);
    assert_fails("if (x = 1) 2", &["unexpected '='", "=="]);
}

#[test]
fn what_vecr_lacks_is_named() {
    assert_fails("setClass('A')", &["S4", "setClass"]);
    assert_fails("library(dplyr)", &["no package called ‘dplyr’"]);
    assert_fails("arima(1:9)", &["`arima`", "stats"]);
    assert_fails("try(1, outFile = 2)", &["'outFile' argument of try()"]);
}

#[test]
fn a_warning_goes_to_standard_error_once_with_its_count() {
    let run = run_script("for (i in 1:3) x <- sqrt(-i)\nx", &[]);
    assert_eq!((run.status, run.output.as_str()), (Some(0), "[1] NaN\n"));
    assert!(run.errors.contains("NaNs produced (3 times)") && run.errors.contains("script.R:1:21"), "{}", run.errors);
}

#[test]
fn explain_shows_one_plan_for_a_fused_expression() {
    let run = finish(vecr().args(["--explain", "--backend", "cpu", "-e", "sum((1:5000 - 0.5)^2 %% 7)"]));
    assert_eq!(run.errors.lines().filter(|line| line.starts_with("cpu")).count(), 1, "{}", run.errors);
}

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let script = "x <- c(1,\n  2) # two\ncat(sum(x), 'é')\n";
    let utf16: Vec<u8> = format!("\u{feff}{script}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [script.replace('\n', "\r\n").into_bytes(), format!("\u{feff}{script}").into_bytes(), utf16] {
        assert_prints(saved, "3 é");
    }
    assert_prints(b"# caf\xe9\ncat(1)", "1");
    assert_fails(b"cat('caf\xe9')", &["UTF-8"]);
}

#[test]
fn depth_and_size_end_in_errors_that_a_script_can_catch() {
    for code in ["f <- function() f(); f()", "numeric(1e13)", "(1:1e13) + 1", "x <- 1; x[1e13] <- 1"] {
        assert_prints(format!("cat(tryCatch({{ {code} }}, error = function(e) 'caught'))"), "caught");
    }
    assert_fails("f <- function() withCallingHandlers(f(), error = function(e) f()); f()", &["nested too deeply"]);
    assert_fails(format!("{}1{}", "(".repeat(100_000), ")".repeat(100_000)), &["nested"]);
}

#[test]
fn long_chains_need_no_deep_stack() {
    assert_prints("x <- list(); for (i in 1:1e5) x <- list(x); x <- NULL; cat('ok')", "ok");
    assert_prints("e <- NULL; for (i in 1:1e5) { n <- new.env(); n$rest <- e; e <- n }; rm(e, n); cat('ok')", "ok");
    assert_prints("f <- function(x) function() x(); g <- c; for (i in 1:1e5) g <- f(g); g <- 0; cat('ok')", "ok");
    assert_prints(format!("v <- 0; {}1{}; cat(v)", "v[".repeat(60), "] <- 1".repeat(60)), "1");
    assert_prints("e <- 0; for (i in 1:5e4) e <- call('+', e, 1); cat(eval(e))", "50000");
}

#[cfg(unix)]
#[test]
fn the_prompt_continues_lines_and_keeps_the_workspace() -> Result<(), rexpect::error::Error> {
    let mut command = vecr();
    command.env("TERM", "xterm");
    let mut prompt = rexpect::session::spawn_command(command, Some(30_000))?;
    for (wait_for, line) in [
        ("> ", "x <- c(20,"),
        ("+ ", "21)"),
        ("> ", "stop('fail', 'ure')"),
        ("failure", "cat('loop', 'ing\\n', sep = ''); repeat {}"),
    ] {
        prompt.exp_string(wait_for)?;
        prompt.send_line(line)?;
    }
    prompt.exp_string("looping")?;
    prompt.send_control('c')?;
    prompt.exp_string("interrupted")?;
    prompt.exp_string("> ")?;
    prompt.send_line("sum(x) + interactive()")?;
    prompt.exp_string("[1] 42").map(drop)
}

#[test]
fn help_shows_the_signature_and_the_page() {
    let run = finish(vecr().args(["-e", "?sum"]));
    assert!(run.output.starts_with("sum(..., na.rm = FALSE)\n\nThe total of all arguments."), "{}", run.output);
}
