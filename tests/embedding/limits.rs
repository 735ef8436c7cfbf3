//! Time, depth and interruption. What does not stop hangs its test, so none of them reads a clock.

use std::sync::atomic::Ordering;
use std::time::Duration;

use vecr::{Error, Interpreter, Limit, Limits};

use crate::helpers::assert_is;

/// Each tries to carry on after `endless()` is stopped, and sets `escaped` if it does.
const EVASIONS: [&str; 8] = [
    "endless()",
    "repeat try(endless(), silent = TRUE)",
    "tryCatch(endless(), condition = function(c) escaped <<- TRUE, interrupt = function(c) escaped <<- TRUE)",
    "tryCatch(endless(), finally = escaped <- TRUE)",
    "withCallingHandlers(endless(), condition = function(c) escaped <<- TRUE)",
    "(function() { on.exit({ escaped <<- TRUE; return(1) }); endless() })()",
    "(function() { on.exit(endless()); stop('first') })()",
    "options(error = function() escaped <<- TRUE); endless()",
];

fn assert_inescapable(mut r: Interpreter, endless: &str, is_expected: fn(&Error) -> bool) {
    for evasion in EVASIONS {
        r.set("escaped", false);
        let error = r.eval(&format!("endless <- function() {endless}\n{evasion}\nescaped <- TRUE")).unwrap_err();
        assert!(is_expected(&error), "{evasion}: {error}");
        r.clear_interrupt();
        assert_is(r.get("escaped").unwrap().unwrap(), "FALSE");
    }
    r.set_limits(Limits::default());
    assert_is(r.eval("tryCatch(stop('caught'), error = conditionMessage)").unwrap(), "'caught'");
}

fn with_limits(limits: Limits) -> Interpreter {
    Interpreter::builder().limits(limits).build()
}

const BRIEF: Limits = Limits { time: Some(Duration::from_millis(100)), memory: None, depth: None };

#[test]
fn no_script_escapes_the_time_limit() {
    assert_inescapable(with_limits(BRIEF), "repeat {}", |error| matches!(error, Error::Limit(Limit::Time)));
}

#[test]
fn no_script_escapes_the_memory_limit() {
    let r = with_limits(Limits { memory: Some(1 << 20), ..Limits::default() });
    assert_inescapable(r, "runif(1e6)", |error| matches!(error, Error::Limit(Limit::Memory)));
}

#[test]
fn no_script_escapes_the_depth_limit() {
    let r = with_limits(Limits { depth: Some(30), ..Limits::default() });
    let endless = "{ options(expressions = 1e5); endless() }";
    assert_inescapable(r, endless, |error| matches!(error, Error::Limit(Limit::Depth)));
}

#[test]
fn no_script_escapes_an_interrupter() {
    let mut r = Interpreter::new();
    let interrupter = r.interrupter();
    let from_another_thread = move || {
        let interrupter = interrupter.clone();
        std::thread::spawn(move || interrupter.interrupt());
    };
    r.register("summon()", from_another_thread).unwrap();
    assert_inescapable(r, "{ summon(); repeat {} }", |error| matches!(error, Error::Interrupted));
}

#[test]
fn the_time_limit_reaches_sleep_and_kernels() {
    let mut r = with_limits(BRIEF);
    for code in ["Sys.sleep(1e6)", "sum(sin(1:2e10))", "optimize(function(x) repeat {}, 0:1)", "for (i in 1:1e15) 1"] {
        assert!(matches!(r.eval(code), Err(Error::Limit(Limit::Time))), "{code}");
    }
}

#[test]
fn the_time_limit_reaches_builtins_that_take_hours_over_a_little_data() {
    let mut r = Interpreter::new();
    r.eval("x <- paste0('k', 1:3e5); l <- setNames(as.list(x), x)").unwrap();
    r.set_limits(BRIEF);
    for code in ["modifyList(l, l)", "besselJ(rep(9e4, 1e6), 9e4)"] {
        assert!(matches!(r.eval(code), Err(Error::Limit(Limit::Time))), "{code}");
    }
}

#[test]
fn the_time_limit_reaches_walks_over_a_value_that_shares_its_parts() {
    let mut r = Interpreter::new();
    r.eval("l <- list(1); e <- quote(x); for (i in 1:60) { l <- list(l, l); e <- call('+', e, e) }").unwrap();
    r.set_limits(BRIEF);
    for code in [
        "anyNA(l, TRUE)",
        "relist(1, l)",
        "rapply(l, abs, 'none')",
        "type.convert(l, as.is = TRUE)",
        "do.call(bquote, list(e))",
    ] {
        assert!(matches!(r.eval(code), Err(Error::Limit(Limit::Time))), "{code}");
    }
}

#[test]
fn each_evaluation_has_the_time_limit_in_force_at_its_start() {
    let mut r = with_limits(Limits { time: Some(Duration::from_secs(1 << 20)), ..BRIEF });
    assert!(r.eval("1").is_ok());
    r.set_limits(BRIEF);
    assert!(r.eval("repeat {}").is_err());
    r.eval("1").ok();
    r.set_limits(Limits { time: Some(Duration::MAX), ..BRIEF });
    assert!(r.eval("Sys.sleep(0.3)").is_ok());
}

#[test]
fn the_depth_limit_is_exact() {
    let mut r = with_limits(Limits { depth: Some(10), ..Limits::default() });
    r.eval("f <- function(n) if (n > 1) f(n - 1)").unwrap();
    assert!(r.eval("f(10)").is_ok() && r.eval("f(11)").is_err());
}

#[test]
fn the_flag_is_ctrl_c_which_a_script_may_catch() {
    let mut r = Interpreter::new();
    let flag = r.interrupt_flag();
    r.register("press()", move || flag.store(true, Ordering::Relaxed)).unwrap();
    assert_is(r.eval("tryCatch({ press(); repeat {} }, interrupt = function(i) 'caught')").unwrap(), "'caught'");
    assert!(matches!(r.eval("press(); repeat {}"), Err(Error::Interrupted)));
}

#[test]
fn deep_recursion_is_an_error_on_a_small_thread() {
    let recurse = || {
        let mut r = Interpreter::new();
        let is_error = matches!(r.eval("f <- function(n) 1 + f(n + 1); f(1)"), Err(Error::Script(_)));
        let nested = r.eval("l <- NULL; for (i in 1:5000) l <- list(l); l").is_ok();
        is_error && nested && r.call("f", (1,)).is_err() && r.prepare(&"(".repeat(100_000)).is_err()
    };
    assert!(std::thread::Builder::new().stack_size(128 << 10).spawn(recurse).unwrap().join().unwrap());
}
