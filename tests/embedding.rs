//! The library as a host program sees it.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::Ordering;

use vecr::{Error, Interpreter};

thread_local! {
    /// How often this thread has allocated, and how many bytes it holds.
    static USAGE: Cell<(usize, isize)> = const { Cell::new((0, 0)) };
}

struct Counting;

// SAFETY: every request goes to the system's allocator unchanged.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        USAGE.set((USAGE.get().0 + 1, USAGE.get().1 + layout.size() as isize));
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
fn values_go_in_and_come_out() -> Result<(), Error> {
    let mut r = Interpreter::new();
    let numbers = vec![1.5, 7.0, -2.0];
    let address = numbers.as_ptr();
    r.set("x", numbers);
    r.set("unit", "m");
    assert_eq!(f64::try_from(r.eval("sum(x %% 4)")?)?, 6.5);
    assert_eq!(r.get("x")?.unwrap().as_doubles().unwrap().as_ptr(), address);
    assert_eq!(Vec::<String>::try_from(r.eval("paste0(x[1:2], unit)")?)?, ["1.5m", "7m"]);
    assert_eq!(f64::try_from(r.eval("length(x)")?)?, 3.0);
    assert!(matches!(i32::try_from(r.eval("1.5")?), Err(Error::Conversion { .. })));
    assert!(matches!(bool::try_from(r.eval("NA")?), Err(Error::Conversion { .. })));
    assert!(matches!(f64::try_from(r.eval("x")?), Err(Error::Conversion { .. })));
    Ok(())
}

#[test]
fn errors_are_values_and_leave_the_workspace() -> Result<(), Error> {
    let mut r = Interpreter::new();
    let Err(Error::Script(error)) = r.eval("x <- 1; x + nothing") else { panic!("no error") };
    assert_eq!((error.message(), error.span()), ("object 'nothing' not found", Some(12..19)));
    assert!(matches!(r.eval("quit(status = 3)"), Err(Error::Quit(3))));
    r.interrupt_flag().store(true, Ordering::Relaxed);
    assert!(matches!(r.eval("repeat {}"), Err(Error::Interrupted)));
    assert_eq!(f64::try_from(r.eval("x")?)?, 1.0);
    assert!(Interpreter::new().get("x")?.is_none());
    Ok(())
}

#[test]
fn deep_recursion_is_an_error_on_a_small_thread() {
    let recurse = || matches!(Interpreter::new().eval("f <- function(n) 1 + f(n + 1); f(1)"), Err(Error::Script(_)));
    assert!(std::thread::Builder::new().stack_size(128 << 10).spawn(recurse).unwrap().join().unwrap());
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
