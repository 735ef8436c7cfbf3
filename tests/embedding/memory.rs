//! What an interpreter allocates, frees and may hold, as the allocator sees it.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use vecr::{Error, Interpreter, Limit, Limits, Transcript};

thread_local! {
    /// How often this thread has allocated, and how many bytes it holds.
    static USAGE: Cell<(usize, isize)> = const { Cell::new((0, 0)) };
    /// The most that it has held.
    static PEAK: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every request goes to the system's allocator unchanged.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        USAGE.set((USAGE.get().0 + 1, USAGE.get().1 + layout.size() as isize));
        PEAK.set(PEAK.get().max(USAGE.get().1));
        // SAFETY: the caller keeps this method's contract, which is the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        USAGE.set((USAGE.get().0, USAGE.get().1 - layout.size() as isize));
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// How many allocations `code` makes, and how many more bytes are held after it.
fn cost(r: &mut Interpreter, code: &str) -> (usize, isize) {
    let before = USAGE.get();
    r.eval(code).unwrap();
    (USAGE.get().0 - before.0, USAGE.get().1 - before.1)
}

#[test]
fn scalar_loops_and_updates_in_place_allocate_nothing() {
    let mut r = Interpreter::new();
    r.eval("s <- 0; v <- numeric(1e4); l <- list(a = list(b = v))").unwrap();
    let (allocations, _) =
        cost(&mut r, "for (i in 1:1e4) { s <- max(s, sqrt(i) %% 7 + v[i]); v[i] <- s; l$a$b[i] <- i }");
    assert!(allocations < 1000, "{allocations}");
}

#[test]
fn a_fused_expression_allocates_only_its_result() {
    let mut r = Interpreter::builder()
        .engine(vecr::EngineOptions { threads: Some(1.try_into().unwrap()), ..Default::default() })
        .build();
    r.set("x", vec![0.5; 1_000_000]);
    let (_, bytes) = cost(&mut r, "y <- ifelse(x[-1] > 0.2 & 2:1e6 %% 2L == 0L, sqrt(x[-1] * 2 + 1), 0)");
    assert!((8_000_000..9_000_000).contains(&bytes), "{bytes}");
}

#[test]
fn cycles_are_freed_while_running_and_at_the_end() {
    let cycles = "
        make <- function(v) { self <- environment(); parts <- list(get = function() v); force(v); parts$get }
        for (i in 1:400) { e <- new.env(); e$me <- structure(1, home = e); e$f <- make(numeric(1e5) + i) }";
    cost(&mut Interpreter::new(), cycles);
    let before = USAGE.get().1;
    let mut r = Interpreter::new();
    let (_, held) = cost(&mut r, cycles);
    assert!(held < 64 << 20, "{held}");
    assert_eq!(f64::try_from(r.eval("e$f()[1]").unwrap()).unwrap(), 400.0);
    drop(r);
    assert!(USAGE.get().1 - before < 64 << 10, "{}", USAGE.get().1 - before);
}

#[test]
fn dropping_an_interpreter_frees_every_byte() {
    let session = || {
        let mut r = Interpreter::builder().console(Transcript::default()).build();
        r.set_limits(Limits { memory: Some(LIMIT), ..Limits::default() });
        let held = r.eval("function() 1").unwrap();
        r.register("held()", move || held.clone()).unwrap();
        let code = "
            counter <- function() { n <- 0; function() n <<- n + 1 }
            tick <- counter(); tick(); held()
            deep <- function(n, unforced = deep) if (n > 0) deep(n - 1) else environment()
            e <- deep(50); e$self <- e; attr(e, 'me') <- e
            options(kept = e); .S3method('print', 'thing', function(x) e); attach(list(linked = e))
            f <- y ~ x; warning('noted'); print(summary(c(1, 5))); gsub('a+', 'b', 'a long enough string')
            stop('with calls in progress')";
        let program = r.prepare(code).unwrap();
        assert!(r.execute(&program).is_err_and(|error| error.to_string() == "with calls in progress"));
    };
    session();
    let before = USAGE.get().1;
    session();
    assert_eq!(USAGE.get().1 - before, 0);
}

const LIMIT: usize = 4 << 20;

fn limited() -> Interpreter {
    let limits = Limits { memory: Some(LIMIT), ..Limits::default() };
    Interpreter::builder().limits(limits).console(Transcript::default()).build()
}

#[test]
fn the_memory_limit_holds_however_memory_is_taken() {
    let greedy = [
        "numeric(1e8)",
        "x <- 1:1e8; x[1] <- 0L",
        "lapply(1:1e4, function(i) { x <- 1:1e5; x[-1]; anyDuplicated(x); x })",
        "lapply(1:1e4, function(i) runif(1e4))",
        "outer(1:1e4, 1:1e4)",
        "qr.Q(qr(1:1e4), complete = TRUE)",
        "svd(1:1e4, nu = 1e4)",
        "x <- 1; repeat x <- c(x, x)",
        "x <- c(); i <- 0; repeat x[i <- i + 1000] <- i",
        "l <- list(); repeat l[[length(l) + 1]] <- c(1, 2)",
        "l <- NULL; repeat l <- list(l)",
        "e <- new.env(); i <- 0; repeat e[[as.character(i <- i + 1)]] <- i",
        "e <- NULL; repeat e <- list2env(list(previous = e))",
        "f <- 1; repeat f <- structure(function() 1, previous = f)",
        "wrap <- function(...) environment(); lapply(1:1e4, function(i) do.call(wrap, as.list(1:1000)))",
        "e <- 1; repeat e <- call('f', e)",
        "options(expressions = 5e5); f <- function() f(); f()",
        "s <- 'ab'; repeat s <- paste0(s, s)",
        "paste(strrep('x', 1000), 1:1e5)",
        "paste(rep(strrep('x', 1e5), 200), collapse = '')",
        "strrep('x', 1e8)",
        "toupper(rep(strrep('x', 1e5), 200))",
        "substring(strrep('x', 1e5), 1:200)",
        "strsplit(rep(strrep('x', 1e4), 400), '')",
        "gsub('x', strrep('y', 1e4), strrep('x', 2000))",
        "sprintf('%s', rep(strrep('x', 1e5), 200))",
        "formatC(1:3000, width = 8000)",
        "format(1:2000, width = 1e4)",
        "deparse(rep(strrep('x', 1e5), 200))",
        "unlist(rep(list(numeric(1e5)), 1e4))",
        "repeat cat(strrep('x', 1000))",
        "capture.output(repeat cat(strrep('x', 1000)))",
        "options(warn = 1); repeat warning('again')",
    ];
    let faults = greedy.map(|code| {
        let mut r = limited();
        let before = USAGE.get().1;
        PEAK.set(before);
        let outcome = r.eval(&format!("try({{ {code} }})")).map(|value| value.len());
        // A builtin's scratch space is checked piece by piece, and a growing vector is briefly there twice.
        let peak = (PEAK.get() - before) as usize;
        let is_usable = r.eval("rm(list = ls()); sum(c(1, 2))").is_ok();
        let holds = matches!(outcome, Err(Error::Limit(Limit::Memory))) && peak < 4 * LIMIT && is_usable;
        (!holds).then(|| format!("{code}: {outcome:?}, {peak} bytes, usable: {is_usable}\n"))
    });
    let faults = String::from_iter(faults.into_iter().flatten());
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn only_what_scripts_still_hold_counts() -> Result<(), Error> {
    let mut r = limited();
    r.set("large", vec![1.0; LIMIT]);
    r.eval("for (i in 1:100) { x <- numeric(1e5) + i; s <- strrep('x', 1e5) }; sum(large * 2) + sum(1:1e7)")?;
    r.eval("for (i in 1:200) { e <- new.env(); e$self <- e; e$s <- strrep('x', 2e5) }")?;
    let megabyte = r.prepare("numeric(2^17)")?;
    (0..20).try_for_each(|_| r.execute(&megabyte).map(drop))?;
    let held: Vec<_> = (0..20).map_while(|_| r.execute(&megabyte).ok()).collect();
    assert!((1..4).contains(&held.len()), "{}", held.len());
    assert!(limited().eval("numeric(3e5)").is_ok());
    drop(held);
    r.execute(&megabyte).map(drop)
}

#[test]
fn the_memory_limit_spans_evaluations() {
    let mut r = limited();
    let before = USAGE.get().1;
    let kept = (0..1000).filter(|turn| r.eval(&format!("x{turn} <- numeric(1e4)")).is_ok()).count();
    assert!((40..60).contains(&kept) && ((USAGE.get().1 - before) as usize) < LIMIT * 5 / 4, "{kept}");
}
