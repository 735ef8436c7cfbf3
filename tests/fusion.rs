//! Fusion must not show: a random expression gives the same bits and warnings however and wherever it runs.

#[path = "../crates/kernel/tests/engine/skip.rs"]
mod skip;

use std::num::NonZeroUsize;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use vecr::{Backend, EngineOptions as Options, Interpreter, Simd};
use vecr_kernel::Engine;

/// Around the ends of lanes, blocks and chunks, on both sides of where fusing and threading start.
const LENGTHS: [usize; 10] = [7, 33, 601, 2047, 2048, 2049, 2567, 8193, 16_384, 70_001];

/// Defines the operands for a length `n`, and `outcome`, which turns a result and its warnings into comparable form.
const SETUP: &str = "
awkward <- c(NA, NaN, Inf, -Inf, 0, -0, 5e-324, -2e-308, 1e308, 1, -1, 0.5, 2, 2^31, 1e20)
plain <- ((1:n * 7919) %% 1009 - 500) / 64
x <- ifelse(1:n %% 3 == 0, rep(awkward, length.out = n), plain)
y <- rep(c(awkward, -3.25, 7), length.out = n)
i <- rep(c(NA, 0L, 1L, -1L, 2147483647L, -2147483647L, 46341L, 7L, -12L, 3L, 100L), length.out = n)
b <- rep(c(TRUE, FALSE, NA, TRUE, FALSE, FALSE, TRUE), length.out = n)
z <- complex(real = x, imaginary = rev(plain))
long <- c(plain, 0.25)
alone <- function(value) value
outcome <- function(code) {
  warnings <- character()
  note <- function(w) { warnings <<- c(warnings, conditionMessage(w)); invokeRestart('muffleWarning') }
  value <- tryCatch(if (handled) withCallingHandlers(code, warning = note) else code, error = conditionMessage)
  numbers <<- if (is.character(value)) numeric() else as.numeric(c(Re(value), Im(value)))
  c(typeof(value), warnings, if (is.character(value)) value)
}";

const LEAVES: &[&str] = &[
    "x",
    "y",
    "plain",
    "i",
    "b",
    "z",
    "(1:n)",
    "long[-1]",
    "long[1:n]",
    "c(2, -3, NA)",
    "2",
    "0.5",
    "7L",
    "-3L",
    "TRUE",
    "NA",
    "1.7",
    "0",
];
const OPERATORS: &[&str] = &["+", "-", "*", "/", "^", "%%", "%/%", "<", ">=", "==", "!=", "&", "|"];
const PAIRS: &[&str] = &["pmin", "pmax", "fmod", "atan2"];
const FUNCTIONS: &[&str] = &[
    "-",
    "!",
    "abs",
    "sign",
    "sqrt",
    "floor",
    "ceiling",
    "trunc",
    "round",
    "fract",
    "exp",
    "expm1",
    "log",
    "log2",
    "log10",
    "log1p",
    "sin",
    "cos",
    "tan",
    "asin",
    "acos",
    "atan",
    "tanh",
    "is.na",
    "is.nan",
    "is.finite",
    "as.integer",
    "as.numeric",
    "as.logical",
    "Re",
    "Mod",
    "Conj",
];
/// What may end an expression `@`. A masked sum is left out: fused, it adds in another order.
const ENDINGS: &[&str] = &[
    "@",
    "@",
    "@",
    "sum(@)",
    "sum(@, na.rm = TRUE)",
    "mean(@)",
    "mean(@, na.rm = TRUE)",
    "sd(@, na.rm = TRUE)",
    "prod(@)",
    "min(@)",
    "max(@, na.rm = TRUE)",
    "range(@)",
    "any(«@ > 0»)",
    "all(«@ > 0», na.rm = TRUE)",
    "which.max(@)",
    "x[«@ > 0»]",
    "max(«y[«@ > 0»]», na.rm = TRUE)",
    "{ v <- x; v[«@ > 0»] <- 2; v }",
];

/// R code with each operation between `«` and `»`.
fn expressions() -> impl Strategy<Value = String> {
    let tree = select(LEAVES).prop_map(String::from).prop_recursive(4, 12, 3, |inner| {
        let three = [inner.clone(), inner.clone(), inner];
        prop_oneof![
            5 => (select(OPERATORS), three.clone()).prop_map(|(op, [a, b, _])| format!("«{a} {op} {b}»")),
            4 => (select(FUNCTIONS), three.clone()).prop_map(|(f, [a, ..])| format!("«`{f}`({a})»")),
            1 => (select(PAIRS), three.clone()).prop_map(|(f, [a, b, _])| format!("«{f}({a}, {b})»")),
            1 => three.prop_map(|[a, b, c]| format!("«ifelse(«{a} > plain», {b}, {c})»")),
        ]
    });
    // Long runs of plain arithmetic take a route of their own, and the trees above seldom have one.
    let terms = select(&["x", "y", "plain", "2", "0.5", "-1.7", "3L", "NaN", "NA_real_"][..]).prop_map(String::from);
    let arithmetic = terms.clone().prop_recursive(16, 64, 2, move |inner| {
        let other = prop_oneof![4 => terms.clone(), 1 => inner.clone()];
        (select(&OPERATORS[..5]), inner, other, any::<bool>()).prop_map(|(op, a, b, swapped)| match (op, swapped) {
            ("^", _) => format!("«{a} ^ 2»"),
            (_, false) => format!("«{a} {op} {b}»"),
            (_, true) => format!("«{b} {op} {a}»"),
        })
    });
    (select(ENDINGS), prop_oneof![3 => tree, 1 => arithmetic]).prop_map(|(ending, tree)| ending.replace('@', &tree))
}

/// Collects the warnings that no handler took.
#[derive(Clone, Default)]
struct Warnings(std::rc::Rc<std::cell::RefCell<Vec<String>>>);

impl vecr::Console for Warnings {
    fn output(&mut self, _: &str) -> std::io::Result<()> {
        Ok(())
    }

    fn message(&mut self, _: &str) -> std::io::Result<()> {
        Ok(())
    }

    fn warning(&mut self, warning: vecr::Diagnostic) -> std::io::Result<()> {
        self.0.borrow_mut().push(warning.to_string());
        Ok(())
    }
}

struct Session(Interpreter, Warnings);

impl Session {
    fn new(options: &Options, len: usize, handled: bool) -> Session {
        let warnings = Warnings::default();
        let mut r = Interpreter::builder().engine(options.clone()).console(warnings.clone()).build();
        r.set("n", len as i32);
        r.set("handled", handled);
        r.eval(SETUP).unwrap();
        Session(r, warnings)
    }

    /// The type, the warnings and any error, then the bits. A NaN's bits count only as far as being NA or not.
    fn outcome(&mut self, expression: &str, opening: &str) -> (Vec<String>, Vec<u64>) {
        let code = format!("outcome({})", expression.replace('«', opening).replace('»', ")"));
        let mut words: Vec<String> = self.0.eval(&code).unwrap().try_into().unwrap();
        words.append(&mut self.1.0.borrow_mut());
        let numbers: Vec<f64> = self.0.eval("numbers").unwrap().try_into().unwrap();
        let bits = |x: f64| if x.is_nan() { u64::MAX - u64::from(vecr_kernel::is_na_real(x)) } else { x.to_bits() };
        (words, numbers.into_iter().map(bits).collect())
    }
}

/// Holds `options` to one operation at a time, on one thread, without SIMD.
fn agrees_with_unfused(options: &Options, lengths: &[usize], expressions_per_length: usize) {
    let plain = Options {
        backend: Backend::Cpu,
        threads: NonZeroUsize::new(1),
        simd: Some(Simd::Scalar),
        ..Options::default()
    };
    let (mut runner, strategy) = (TestRunner::deterministic(), expressions());
    for (round, &len) in lengths.iter().enumerate() {
        let handled = round % 3 == 2;
        let (mut unfused, mut fused) = (Session::new(&plain, len, handled), Session::new(options, len, handled));
        for _ in 0..expressions_per_length {
            let expression = strategy.new_tree(&mut runner).unwrap().current();
            let (wanted, got) = (unfused.outcome(&expression, "alone("), fused.outcome(&expression, "("));
            assert_eq!((&got.0, got.1.len()), (&wanted.0, wanted.1.len()), "{expression} at length {len}");
            let difference = got.1.iter().zip(&wanted.1).position(|(got, wanted)| got != wanted);
            assert_eq!(difference, None, "{expression} at length {len}");
        }
    }
}

#[test]
fn at_each_simd_level() {
    for simd in Simd::available() {
        agrees_with_unfused(
            &Options { simd: Some(simd), threads: NonZeroUsize::new(1), ..Options::default() },
            &LENGTHS[..8],
            150,
        );
    }
}

#[test]
fn on_several_threads() {
    agrees_with_unfused(&Options { threads: NonZeroUsize::new(3), ..Options::default() }, &LENGTHS[7..], 60);
}

#[test]
fn on_opencl() {
    if !skip::no_device() {
        agrees_with_unfused(
            &Options { backend: Backend::OpenCl, opencl_min: 2, ..Options::default() },
            &[257, 8193, 7],
            10,
        );
    }
}
