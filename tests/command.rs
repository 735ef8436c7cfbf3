//! The `vecr` command as a shell sees it: arguments, streams, reports and exit statuses.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};

struct Run {
    status: Option<i32>,
    output: String,
    errors: String,
}

fn vecr() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_vecr"));
    command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").env("TERM", "xterm");
    command
}

fn finish(command: &mut Command) -> Run {
    let run = command.output().unwrap();
    assert!(!run.stdout.contains(&0x1b) && !run.stderr.contains(&0x1b), "colour reached a pipe");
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
fn a_report_shows_only_a_part_of_a_long_line() {
    let items = "'é', ".repeat(30_000);
    for (script, place) in
        [(format!("1\nc({items}oops)"), "script.R:2:"), (format!("sqrt(c({items}1))"), "script.R:1:1")]
    {
        let run = run_script(script, &[]);
        assert!(run.status == Some(1) && run.errors.contains(place) && run.errors.len() < 2000, "{}", run.errors);
    }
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
    assert_fails("supsmu(1:9)", &["`supsmu`", "stats"]);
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

#[test]
fn help_shows_the_signature_and_the_page() {
    let run = finish(vecr().args(["-e", "?sum"]));
    assert!(run.output.starts_with("sum(..., na.rm = FALSE)\n\nThe total of all arguments."), "{}", run.output);
}

#[test]
fn help_searches_and_runs_examples() {
    let run = finish(vecr().args(["-e", "??'tukey.s five'", "-e", "example(sum)", "-e", "?meen"]));
    for wanted in ["fivenum ", "sum> sum(1:4, 0.5, TRUE)\n[1] 11.5\n", "did you mean `mean`?"] {
        assert!(run.output.contains(wanted), "{}", run.output);
    }
}

#[test]
fn what_is_passed_to_rscript_works() {
    let options = ["--vanilla", "--no-save", "--slave", "--max-ppsize=500000", "--default-packages=stats,utils"];
    let run = finish(vecr().args(options).args(["-e", "cat(commandArgs(TRUE))", "-e", "q(status = 3)", "--n=2", "x"]));
    assert_eq!((run.status, run.output.as_str()), (Some(3), "--n=2 x"), "{}", run.errors);
    // As from a `#!` line.
    assert_eq!(finish(vecr().args(["--vanilla --quiet", "-e", "1"])).output, "[1] 1\n");
    assert_eq!(run_script("#!/usr/bin/env Rscript\ncat(commandArgs()[c(4, 6)])", &["a"]).output, "--file=script.R a");
}

#[test]
fn an_option_that_cannot_be_honoured_is_refused() {
    for (option, status, phrase) in [
        ("--save", 2, "saving or restoring"),
        ("--bogus", 2, "unknown option '--bogus'"),
        ("--encoding=none", 2, "no such encoding"),
        ("--default-packages=MASS", 1, "MASS"),
    ] {
        let run = finish(vecr().args([option, "-"]));
        assert!(run.status == Some(status) && run.errors.contains(phrase), "{}", run.errors);
    }
}

#[test]
fn a_script_may_come_on_standard_input_in_any_encoding() {
    let mut script = tempfile::NamedTempFile::new().unwrap();
    script.write_all(b"cat('caf\xe9', commandArgs(TRUE), interactive())").unwrap();
    let run = |words: &[&str]| finish(vecr().arg("--encoding=latin1").args(words).stdin(script.reopen().unwrap()));
    assert_eq!([run(&[]).output, run(&["-", "a"]).output], ["café  FALSE", "café a FALSE"]);
}

#[test]
fn the_command_describes_itself() {
    assert_eq!(finish(vecr().arg("--version")).output, format!("vecr {}\n", env!("CARGO_PKG_VERSION")));
    for words in [&["--help"][..], &["--completions", "bash"], &["--completions", "zsh"]] {
        assert!(finish(vecr().args(words)).output.contains("--profile"));
    }
}

#[test]
fn output_keeps_its_order_with_messages_and_outlasts_an_error() {
    let (mut reader, writer) = std::io::pipe().unwrap();
    let code = "for (i in 1:3000) if (i %% 100) cat(i, '') else message(i, ' ', appendLF = FALSE); cat('end'); stop()";
    let mut child = vecr().args(["-e", code]).stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
    let mut both = String::new();
    reader.read_to_string(&mut both).unwrap();
    assert!(both.starts_with(&((1..=3000).map(|i| format!("{i} ")).collect::<String>() + "end")), "{both}");
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn output_arrives_while_the_script_computes() {
    let code = "for (i in 1:100) cat(i, '\\n'); repeat {}";
    let mut child = vecr().args(["-e", code]).stdout(Stdio::piped()).spawn().unwrap();
    let last = BufReader::new(child.stdout.take().unwrap()).lines().nth(99);
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(last.unwrap().unwrap(), "100 ");
}

#[test]
fn a_reader_that_leaves_ends_the_script_quietly() {
    let mut child = vecr().args(["-e", "repeat cat('y\\n')"]).stdout(Stdio::piped()).spawn().unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(100).count(), 100);
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_an_error() {
    let run = finish(vecr().args(["-e", "1"]).stdout(std::fs::File::create("/dev/full").unwrap()));
    assert_eq!((run.status, run.errors.matches("cannot write").count()), (Some(1), 1), "{}", run.errors);
}

#[cfg(target_os = "linux")]
#[test]
fn a_script_may_have_huge_pages_if_the_shell_may() {
    let setting = |status: &str| status.lines().find(|line| line.starts_with("THP_enabled")).map(String::from);
    let run = finish(vecr().args(["-e", "writeLines(readLines('/proc/self/status'))"]));
    assert_eq!(setting(&run.output), setting(&std::fs::read_to_string("/proc/self/status").unwrap()));
}

#[test]
fn with_an_error_option_the_script_goes_on_at_the_next_line() {
    let script = "options(error = function() traceback(3))\nf <- function() stop('bad')\nf(); cat('no')\ntraceback()";
    let run = run_script(script, &[]);
    assert_eq!((run.status, run.output), (Some(0), "2: stop(\"bad\")\n1: f()\n".repeat(2)));
    assert!(run.errors.contains("bad"));
    assert_eq!(run_script("options(error = quote(q(status = 7)))\nstop()", &[]).status, Some(7));
    assert_fails("options(error = function() stop('second'))\nstop('first')", &["first", "second"]);
}

fn check(files: &[(&str, &str)]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, code)| std::fs::write(folder.path().join(name), code).unwrap());
    finish(vecr().current_dir(&folder).args(["--check", files[0].0]))
}

#[test]
fn check_lists_each_fault_once_and_runs_nothing() {
    let script = "cat('ran')\nx <- c(1 2)\nsupsmu <- supsmu(x)\nsapply(x, ppr)\nif (x = 1) {\ny <- 1\n}\n\
                  MASS::ginv(nowhere(nowhere(x)))\ntry(1, outFile = 'a')\nsd(x, trim = 1)\nsource('more.R')";
    let run = check(&[("a.R", script), ("more.R", "source('a.R')\nwindow.size(x) <- 1")]);
    let wanted = [
        "a.R:2:10: error: unexpected numeric constant",
        "a.R:3:11: error: vecr does not support `supsmu`",
        "a.R:4:1: error: vecr does not support `ppr`",
        "a.R:5:7: error: unexpected '='; to compare, write `==`",
        "a.R:8:1: error: vecr has no package ‘MASS’",
        "a.R:8:12: error: could not find function \"nowhere\"",
        "a.R:9:1: error: vecr does not support the 'outFile' argument of try()",
        "a.R:10:1: error: unused argument (trim = 1) in sd()",
        "more.R:2:1: error: could not find function \"window.size<-\"",
    ];
    assert_eq!((run.status, run.output.lines().count()), (Some(1), wanted.len()), "{}", run.output);
    assert!(run.output.lines().zip(wanted).all(|(line, start)| line.starts_with(start)), "{}", run.output);
}

#[test]
fn check_raises_no_false_alarm() {
    let script = "source('lib.R')\nmain <- function(g, ...) { h <- Vectorize(g); h(later(g(helper()))) }\n\
                  later = function(x) for (step in x) step()\n`%+%` <- paste\n1 %+% 2\nassign('made', sum); made()\n\
                  quote(absent(1)); y ~ s(x)\nloglin <- function() 1; loglin()\nobject$method()\n\
                  with(list(twice = function(x) 2 * x), twice(treering))\n`tag<-` <- function(x, value) x; tag(y) <- 1";
    let run = check(&[("a.R", script), ("lib.R", "helper <- function() 1")]);
    assert_eq!((run.status, run.output.as_str()), (Some(0), "a.R: ok\n"));
    let run = check(&[("a.R", "if (require(zoo)) rollmean(1)")]);
    assert_eq!((run.status, run.output.matches("warning").count()), (Some(0), 2), "{}", run.output);
}

#[test]
fn a_profile_goes_to_standard_error_even_after_an_error() {
    let run = finish(vecr().args(["--profile", "-e", "f <- function(n) {\n m <- n + 1\n m }\nf(1)\nstop('late')"]));
    assert_eq!((run.status, run.output.as_str()), (Some(1), "[1] 2\n"));
    assert!(run.errors.contains("late") && run.errors.contains("Time by line"), "{}", run.errors);
}
