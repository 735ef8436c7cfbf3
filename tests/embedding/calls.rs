//! Control passing between the host and R: programs, calls, closures, errors and warnings.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use vecr::{Error, Interpreter, Transcript, Value, named};

use crate::helpers::{assert_is, complaint};

#[test]
fn errors_and_warnings_are_values_and_leave_the_workspace() -> Result<(), Error> {
    let transcript = Transcript::default();
    let mut r = Interpreter::builder().console(transcript.clone()).build();
    let Err(Error::Script(error)) = r.eval("x <- as.integer('a'); x + nothing") else { panic!("no error") };
    assert_eq!((error.message(), error.span()), ("object 'nothing' not found", Some(26..33)));
    let [warning] = &transcript.take_warnings()[..] else { panic!("not one warning") };
    assert_eq!((&warning.classes()[0][..], warning.span()), ("simpleWarning", Some(5..20)));
    assert_eq!(miette::Diagnostic::severity(warning), Some(miette::Severity::Warning));
    assert!(matches!(r.eval("quit(status = 3)"), Err(Error::Quit(3))));
    assert_is(r.eval("x")?, "NA_integer_");
    assert!(Interpreter::new().get("x")?.is_none());
    Ok(())
}

#[test]
fn a_program_follows_what_its_names_mean_when_it_runs() -> Result<(), Error> {
    let (mut maker, mut other) = (Interpreter::new(), Interpreter::new());
    let program = maker.prepare("y <- x + 1; y")?;
    maker.set("x", 1.0);
    assert_is(maker.execute_with(&program, Value::from([("x", 5.0)]))?, "6");
    assert!(maker.get("y")?.is_none() && maker.execute_with(&program, Value::from(5.0)).is_err());
    other.eval("x <- 10; `+` <- `-`")?;
    assert_is(other.execute(&program)?, "9");
    assert_is(maker.execute(&program)?, "2");
    maker.eval("`+` <- `*`")?;
    assert_is(maker.execute(&program)?, "1");
    Ok(())
}

#[test]
fn a_call_matches_and_dispatches_as_in_r() -> Result<(), Error> {
    let mut r = Interpreter::new();
    r.eval("c <- 1; f <- function(first, second = 2, ...) list(first, second, ...); length.pair <- function(x) 2L")?;
    assert_is(r.call("f", (named("sec", "b"), "a", named("k", ())))?, "list('a', 'b', k = NULL)");
    assert_is(r.call("c", (1, 2))?, "1:2");
    assert_is(r.call("length", (Value::from(0).with_attribute("class", "pair")?,))?, "2L");
    let code = r.eval("quote(stop('never run'))")?;
    assert_is(r.call("f", (code,))?, "list(quote(stop('never run')), 2)");
    let reflective = r.eval("function(x, y) names(as.list(match.call()))")?;
    assert_is(r.call(reflective, (1, 2))?, "c('', 'x', 'y')");
    assert_eq!(complaint(r.call("absent", ())), "could not find function \"absent\"");
    assert_eq!(complaint(r.call(1.0, ())), "attempt to apply non-function");
    Ok(())
}

#[test]
fn a_closure_is_an_r_function() -> Result<(), Error> {
    let (mut r, mut calls) = (Interpreter::new(), 0);
    r.register("tick()", move || {
        calls += 1;
        calls
    })?;
    r.register("pad(text, width = nchar(text) + 1, ...)", |text: String, width: usize, rest: Vec<Value>| {
        format!("{text:>width$}{}", rest.len())
    })?;
    assert_is(r.eval("replicate(3, tick())")?, "1:3");
    assert_is(
        r.eval("c(pad('a'), pad(w = 3, 'b', 1, 2), sapply('c', pad, USE.NAMES = FALSE))")?,
        "c(' a0', '  b2', ' c0')",
    );
    assert_eq!(complaint(r.eval("pad()")), "argument \"text\" is missing, with no default");
    let Err(Error::Script(error)) = r.eval("1 + pad('a', -1)") else { panic!("no error") };
    assert_eq!(error.message(), "invalid 'width' argument: expected one count, but the value is -1");
    assert_eq!((error.call(), error.span()), (Some("pad(\"a\", -1)"), Some(4..16)));
    assert!(r.eval(".Host('pad', 'a')").is_err() && r.eval(".Host('none')").is_err());
    for signature in ["f", "f(x, y)", "(x)", "f(x) x +", "f(x) 1; g(x)", "f(1)"] {
        assert!(r.register(signature, |x: f64| x).is_err(), "{signature}");
    }
    Ok(())
}

#[test]
fn a_panic_in_a_closure_reaches_the_host_and_leaves_the_interpreter_usable() -> Result<(), Error> {
    let transcript = Transcript::default();
    let mut r = Interpreter::builder().console(transcript.clone()).build();
    r.register("fail()", || -> f64 { std::panic::resume_unwind(Box::new("the host's bug")) })?;
    let outcome = catch_unwind(AssertUnwindSafe(|| r.eval("capture.output(try(fail()))")));
    assert_eq!(outcome.unwrap_err().downcast_ref(), Some(&"the host's bug"));
    assert_eq!(complaint(r.run("after", "1; stop('uncaught')")), "uncaught");
    assert_eq!(transcript.take_output(), "[1] 1\n");
    Ok(())
}

/// Borrows of variables are checked only in debug builds, where any overlap here would panic.
#[test]
fn a_closure_and_its_destructor_may_run_code_on_the_variables_in_use() -> Result<(), Error> {
    struct Meddler(Value, Rc<Cell<usize>>);

    impl Meddler {
        fn meddle(&self) {
            Interpreter::new().call(&self.0, ()).ok();
            self.1.update(|times| times + 1);
        }
    }

    impl Drop for Meddler {
        fn drop(&mut self) {
            self.meddle();
        }
    }

    let (mut r, times) = (Interpreter::new(), Rc::default());
    let grow = r.eval("function() for (i in 1:50) assign(paste0('v', length(ls(home))), i, home)")?;
    r.eval("home <- environment(); x <- c(1, 2)")?;
    let meddler = Meddler(grow, Rc::clone(&times));
    r.register("meddle()", move || (meddler.meddle(), 1.0).1)?;
    assert_is(r.eval("for (i in 1:3) x[meddle()] <- x[1] + meddle(); meddle <- NULL; rm(meddle); gc(); x")?, "c(4, 2)");
    assert_eq!(times.get(), 6);
    drop(r);
    assert_eq!(times.get(), 7);
    Ok(())
}

#[test]
fn interpreters_run_at_once_and_share_nothing() {
    let session = |number: i32| {
        let mut r = Interpreter::builder().allow_environment().build();
        r.set("number", number);
        let code = "options(digits = number); Sys.setenv(NUMBER = number); set.seed(1); x <- runif(1e5)
            paste(format(pi), Sys.getenv('NUMBER'), x[1] < 0.2656 && x[1] > 0.2655)";
        String::try_from(r.eval(code).unwrap()).unwrap()
    };
    let threads = [1, 2, 3, 4].map(|number| std::thread::spawn(move || session(number)));
    assert_eq!(threads.map(|thread| thread.join().unwrap()), ["3 1 TRUE", "3.1 2 TRUE", "3.14 3 TRUE", "3.142 4 TRUE"]);
}
