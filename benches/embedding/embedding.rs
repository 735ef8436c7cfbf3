//! Times vecr as a library, beside `Rscript`, Rhai and the `vecr` command, and prints Markdown tables.
//!
//! `cargo build --release && cargo bench -p vecr-embedding-benchmark`
//!
//! Like most hosts, this one has the system's allocator. The command has mimalloc.

mod c;

use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

use vecr::{Interpreter, Limits};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const LIMITS: Limits = Limits { time: Some(Duration::from_secs(60)), memory: Some(1 << 30), depth: Some(1000) };

/// Each in R and in Rhai.
const SCALAR_FORMULAS: [(&str, &str); 4] = [
    ("x * y + 1", "x * y + 1.0"),
    ("sqrt(x^2 + y^2) * exp(-x / 100)", "sqrt(x**2 + y**2) * exp(-x / 100.0)"),
    ("if (x > 50) x * 0.9 else max(x, y)", "if x > 50.0 { x * 0.9 } else { max(x, y) }"),
    ("r <- y / 1200; x * r / (1 - (1 + r)^-360)", "let r = y / 1200.0; x * r / (1.0 - (1.0 + r)**-360)"),
];

const VECTOR_FORMULAS: [&str; 4] = ["x * y + 1", "sum((x - y)^2)", "ifelse(x > y, sqrt(x), exp(-y))", "cumsum(x)"];
const LENGTHS: [usize; 3] = [1_000, 100_000, 4_000_000];
const SAMPLES: usize = 7;

/// The median seconds for one call of `work`, over samples of `calls` calls.
fn time<T>(calls: usize, mut work: impl FnMut() -> T) -> f64 {
    let mut samples = [(); SAMPLES].map(|()| {
        let start = Instant::now();
        (0..calls).for_each(|_| drop(black_box(work())));
        start.elapsed().as_secs_f64() / calls as f64
    });
    samples.sort_by(f64::total_cmp);
    samples[SAMPLES / 2]
}

fn show(seconds: f64) -> String {
    format!("{:.1?}", Duration::from_secs_f64(seconds))
}

fn start_up() {
    let start = Instant::now();
    drop(Interpreter::new());
    let first = start.elapsed().as_secs_f64();
    let rscript = || Command::new("Rscript").args(["-e", "invisible()"]).status();
    let rscript = rscript().is_ok().then(|| time(1, rscript));
    println!("| Start-up | Time | Of `Rscript`'s |\n|---|--:|--:|");
    let rows = [
        ("`Rscript`", rscript),
        ("A new interpreter, and dropping it", Some(time(2000, Interpreter::new))),
        ("The same, with `sum(1:10)`", Some(time(2000, || Interpreter::new().eval("sum(1:10)")))),
        ("The same, with limits", Some(time(200, || Interpreter::builder().limits(LIMITS).build().eval("sum(1:10)")))),
        ("The first interpreter of a process", Some(first)),
        ("A new Rhai engine", Some(time(20, rhai::Engine::new))),
    ];
    for (name, seconds) in rows.into_iter().filter_map(|(name, seconds)| Some((name, seconds?))) {
        let share = rscript.map_or("".into(), |rscript| format!("1/{:.0}", rscript / seconds));
        println!("| {name} | {} | {share} |", show(seconds));
    }
}

/// The time to set two variables, evaluate and read a number, and the sum of the numbers.
fn time_scalar(mut evaluate: impl FnMut(f64, f64) -> Result<f64>) -> Result<(f64, f64)> {
    let mut rows = (0..1000).map(|row| (f64::from(row % 100) + 0.5, f64::from(row % 7) + 1.0)).cycle();
    let total = rows.by_ref().take(1000).map(|(x, y)| evaluate(x, y)).sum::<Result<f64>>()?;
    Ok((time(50_000, || rows.next().map(|(x, y)| evaluate(x, y))), total))
}

fn scalars() -> Result<()> {
    println!("\n| Prepared scalar formula | Rust | With limits | C | Rhai |\n|---|--:|--:|--:|--:|");
    for (formula, in_rhai) in SCALAR_FORMULAS {
        let in_rust = |limits| {
            let mut r = Interpreter::builder().limits(limits).build();
            let program = r.prepare(formula)?;
            time_scalar(|x, y| {
                r.set("x", x);
                r.set("y", y);
                Ok(r.execute(&program)?.try_into()?)
            })
        };
        let host = c::Host::new(formula)?;
        let (engine, mut scope) = (rhai::Engine::new(), rhai::Scope::new());
        let tree = engine.compile(in_rhai)?;
        let rhai = time_scalar(|x, y| Ok(engine.eval_ast_with_scope(scope.clear().push("x", x).push("y", y), &tree)?))?;
        let results = [in_rust(Limits::default())?, in_rust(LIMITS)?, time_scalar(|x, y| Ok(host.scalar(x, y)))?, rhai];
        assert!(results.iter().all(|(_, total)| (total / rhai.1 - 1.0).abs() < 1e-9), "{formula}: {results:?}");
        println!("| `{formula}` | {} |", results.map(|(seconds, _)| show(seconds)).join(" | "));
    }
    Ok(())
}

/// The same measurement, made by a script that the `vecr` command runs.
fn time_script(inputs: &str, formula: &str, calls: usize) -> Result<f64> {
    let sample = format!("system.time(for (i in 1:{calls}) {formula})[['elapsed']]");
    let script = format!("{inputs}; cat(median(replicate({SAMPLES}, {sample})) / {calls})");
    let command = std::env::current_exe()?.with_file_name(format!("../vecr{}", std::env::consts::EXE_SUFFIX));
    Ok(String::from_utf8(Command::new(command).args(["-e", &script]).output()?.stdout)?.parse()?)
}

fn vectors() -> Result<()> {
    println!("\n| Vector formula | Length | Script | Rust | With limits | C |\n|---|--:|--:|--:|--:|--:|");
    for (formula, length) in VECTOR_FORMULAS.into_iter().flat_map(|formula| LENGTHS.map(|length| (formula, length))) {
        let (inputs, calls) = (format!("set.seed(1); x <- runif({length}); y <- runif({length})"), 12_000_000 / length);
        let mut maker = Interpreter::new();
        maker.eval(&inputs)?;
        let [x, y] = ["x", "y"].map(|name| maker.eval(name).and_then(Vec::<f64>::try_from));
        let (x, y) = (x?, y?);
        let in_rust = |limits| -> Result<f64> {
            let mut r = Interpreter::builder().limits(limits).build();
            r.set("x", x.clone());
            r.set("y", y.clone());
            let program = r.prepare(formula)?;
            Ok(time(calls, || r.execute(&program).expect("the formula runs").as_doubles().map(|all| all[0])))
        };
        let host = c::Host::new(formula)?;
        host.set_columns(&x, &y);
        let script = time_script(&inputs, formula, calls)?;
        let times = [script, in_rust(Limits::default())?, in_rust(LIMITS)?, time(calls, || host.first_of_vector())];
        println!("| `{formula}` | {length} | {} |", times.map(show).join(" | "));
    }
    Ok(())
}

fn main() -> Result<()> {
    start_up();
    scalars()?;
    vectors()
}
