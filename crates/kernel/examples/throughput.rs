//! Times typical plans beside the machine's memory bandwidth.
//!
//! `cargo run --release -p vecr-kernel --example throughput [WORD]` runs the rows whose names contain WORD.

use std::hint::black_box;
use std::time::{Duration, Instant};

use vecr_kernel::Binary::*;
use vecr_kernel::Unary::*;
use vecr_kernel::{
    Binary, Buffer, Complex64, Element, Engine, Fold, Folded, NA_REAL, Node, Options, Plan, Scalar, Slice, Unary,
    try_vec,
};

const LARGE: usize = 10_000_000;

/// The best time for one call, in seconds.
fn best_time(mut work: impl FnMut()) -> f64 {
    let mut time = |calls: u32| {
        let start = Instant::now();
        (0..calls).for_each(|_| work());
        start.elapsed() / calls
    };
    time(1);
    let calls = (Duration::from_micros(500).div_duration_f64(time(1)) as u32).clamp(1, 10_000);
    let started = Instant::now();
    let mut best = time(calls);
    while started.elapsed() < Duration::from_millis(150) {
        best = best.min(time(calls));
    }
    best.as_secs_f64()
}

/// `len` elements made from uniform numbers in [0, 1).
fn random<T: Element>(len: usize, seed: u64, make: impl Fn(f64) -> T) -> Buffer<T> {
    let mut state = seed;
    let mut vec = try_vec(len).unwrap();
    vec.extend((0..len).map(|_| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        make((state >> 11) as f64 / (1u64 << 53) as f64)
    }));
    vec.into()
}

/// Bytes a second, read alone and copied, by plain loops on `threads` threads.
fn bandwidth(threads: usize) -> [f64; 2] {
    // Several passes for each start of the threads, over data as large as that of the rows.
    const PASSES: usize = 4;
    let [from, mut to] = [1, 2].map(|seed| random(2 * LARGE, seed, |u| u).into_vec().unwrap());
    let share = from.len().div_ceil(threads);
    let mut rate = |work: fn(&[f64], &mut [f64])| {
        let time = best_time(|| {
            std::thread::scope(|scope| {
                for (from, to) in from.chunks(share).zip(to.chunks_mut(share)) {
                    scope.spawn(move || (0..PASSES).for_each(|_| work(black_box(from), to)));
                }
            });
        });
        (PASSES * size_of_val(&*from)) as f64 / time
    };
    let read = |from: &[f64], _: &mut [f64]| _ = black_box(from.iter().fold(0, |all, x| all | x.to_bits()));
    [rate(read), 2.0 * rate(|from, to| to.copy_from_slice(from))]
}

/// Builds a plan in one expression.
struct Builder<'a>(std::cell::RefCell<Plan<'a>>);

impl<'a> Builder<'a> {
    fn input<T: Element>(&self, buffer: &'a Buffer<T>) -> Node {
        self.0.borrow_mut().input(buffer)
    }

    fn call(&self, op: Unary, x: Node) -> Node {
        self.0.borrow_mut().unary(op, x).unwrap()
    }

    fn op(&self, x: Node, op: Binary, y: Node) -> Node {
        self.0.borrow_mut().binary(op, x, y).unwrap()
    }

    fn by(&self, x: Node, op: Binary, y: impl Into<Scalar>) -> Node {
        let y = self.0.borrow_mut().scalar(y);
        self.op(x, op, y)
    }
}

struct Bench {
    engine: Engine,
    word: String,
    bandwidth: [f64; 2],
}

impl Bench {
    fn map<'a>(&self, len: usize, build: impl Fn(&Builder<'a>) -> Node) {
        let builder = Builder(Plan::new(len).into());
        let root = build(&builder);
        black_box(self.engine.map(&builder.0.borrow(), root).unwrap());
    }

    fn fold<'a>(
        &self,
        len: usize,
        fold: Fold,
        na_rm: bool,
        build: impl Fn(&Builder<'a>) -> (Node, Option<Node>),
    ) -> f64 {
        let builder = Builder(Plan::new(len).into());
        let (root, mask) = build(&builder);
        match black_box(self.engine.fold(&builder.0.borrow(), root, fold, na_rm, mask).unwrap()).0 {
            Folded::Value(Scalar::Double(x)) => x,
            _ => 0.0,
        }
    }

    /// Times `work`, which reads and writes so many bytes for each of `len` elements.
    fn row<R>(&self, name: &str, len: usize, [read, written]: [usize; 2], work: impl Fn() -> R) {
        if !name.contains(&self.word) {
            return;
        }
        let time = best_time(|| _ = black_box(work()));
        print!("{name:<18}{len:>10}{:>12.3} µs", time * 1e6);
        if len * (read + written) >= 4 * LARGE {
            // As much reading as there is writing goes at the rate of a copy.
            let least = (read - written) as f64 / self.bandwidth[0] + 2.0 * written as f64 / self.bandwidth[1];
            print!("{:>6.0}% of bandwidth", 100.0 * least * len as f64 / time);
        }
        println!();
    }

    fn rows_of_any_size(&self, n: usize) {
        let (x, y) = (random(n, 1, |u| u), random(n, 2, |u| u));
        let wide = random(n, 3, |u| u * 2000.0 - 1000.0);
        self.row("sum", n, [8, 0], || self.fold(n, Fold::Sum, false, |p| (p.input(&x), None)));
        self.row("max", n, [8, 0], || self.fold(n, Fold::Max, false, |p| (p.input(&x), None)));
        self.row("axpy", n, [16, 8], || self.map(n, |p| p.op(p.by(p.input(&x), Multiply, 2.5), Add, p.input(&y))));
        self.row("polynomial", n, [8, 8], || {
            self.map(n, |p| {
                let x = p.input(&x);
                let linear = p.by(p.by(x, Multiply, 0.25), Add, 0.75);
                p.by(p.op(p.by(p.op(linear, Multiply, x), Subtract, 1.5), Multiply, x), Subtract, 2.0)
            })
        });
        self.row("distance", n, [16, 0], || {
            self.fold(n, Fold::Sum, false, |p| (p.by(p.op(p.input(&x), Subtract, p.input(&y)), Power, 2.0), None))
        });
        self.row("max-of-modulo", n, [8, 0], || {
            self.fold(n, Fold::Max, false, |p| (p.by(p.input(&wide), Modulo, 360.0), None))
        });
        self.row("filtered-sum", n, [16, 0], || {
            self.fold(n, Fold::Sum, false, |p| (p.input(&x), Some(p.by(p.input(&y), Greater, 0.5))))
        });
        self.row("ifelse", n, [16, 8], || {
            self.map(n, |p| {
                let (x, y) = (p.input(&x), p.input(&y));
                let (test, yes, no) = (p.op(x, Greater, y), p.op(x, Subtract, y), p.by(y, Multiply, 0.5));
                p.0.borrow_mut().select(test, yes, no).unwrap()
            })
        });
    }

    fn large_rows(&self, n: usize) {
        let (x, y) = (random(n, 1, |u| u), random(n, 2, |u| u));
        let gaps = random(n, 3, |u| if u < 0.1 { NA_REAL } else { u });
        let wide = random(n, 4, |u| u * 2000.0 - 1000.0);
        let k = random(n, 5, |u| (u * 2e6 - 1e6) as i32);
        let z = random(n / 2, 6, |u| Complex64::new(u, 1.0 - u));
        self.row("sum-na-rm", n, [8, 0], || self.fold(n, Fold::Sum, true, |p| (p.input(&gaps), None)));
        self.row("min-na-rm", n, [8, 0], || self.fold(n, Fold::Min, true, |p| (p.input(&gaps), None)));
        self.row("sum-integer", n, [4, 0], || self.fold(n, Fold::Sum, false, |p| (p.input(&k), None)));
        self.row("modulo-double", n, [8, 8], || self.map(n, |p| p.by(p.input(&wide), Modulo, 7.5)));
        self.row("modulo-integer", n, [4, 4], || self.map(n, |p| p.by(p.input(&k), Modulo, 7)));
        self.row("count-multiples", n, [4, 0], || {
            self.fold(n, Fold::Sum, false, |p| {
                let divides = |divisor| p.by(p.by(p.input(&k), Modulo, divisor), Equal, 0);
                (p.op(divides(3), Or, divides(5)), None)
            })
        });
        self.row("fractional-part", n, [8, 8], || {
            self.map(n, |p| p.op(p.input(&wide), Subtract, p.call(Floor, p.input(&wide))))
        });
        self.row("z-score", n, [24, 8], || {
            let [mean, variance] =
                [Fold::Mean, Fold::Variance].map(|f| self.fold(n, f, false, |p| (p.input(&x), None)));
            self.map(n, |p| p.by(p.by(p.input(&x), Subtract, mean), Divide, variance.sqrt()))
        });
        self.row("log-likelihood", n, [16, 0], || {
            self.fold(n, Fold::Sum, false, |p| {
                let (x, y) = (p.input(&x), p.input(&y));
                (p.op(p.op(y, Multiply, x), Subtract, p.call(Log, p.by(p.call(Exp, x), Add, 1.0))), None)
            })
        });
        self.row("haversine", n, [16, 8], || {
            self.map(n, |p| {
                let (x, y) = (p.input(&x), p.input(&y));
                let haversine = |x, from| p.by(p.call(Sin, p.by(p.by(x, Subtract, from), Divide, 2.0)), Power, 2.0);
                let across = p.op(p.by(p.call(Cos, x), Multiply, 0.9f64.cos()), Multiply, haversine(y, 0.1));
                p.by(p.call(Asin, p.call(Sqrt, p.op(haversine(x, 0.9), Add, across))), Multiply, 12742.0)
            })
        });
        self.row("power", n, [8, 8], || self.map(n, |p| p.by(p.input(&x), Power, 1.7)));
        self.row("complex", n / 2, [16, 16], || {
            self.map(n / 2, |p| p.op(p.op(p.input(&z), Multiply, p.input(&z)), Add, p.input(&z)))
        });
        self.row("filter", n, [8, 4], || {
            let builder = Builder(Plan::new(n).into());
            let (values, mask) = (builder.input(&x), builder.by(builder.input(&x), Greater, 0.5));
            self.engine.filter(&builder.0.borrow(), values, mask)
        });
    }

    fn direct_rows(&self, n: usize) {
        let x = random(n, 1, |u| u);
        let (x, two) = (Slice::Double(x.host().unwrap()), Slice::Double(&[2.0]));
        self.row("direct-add", n, [0, 0], || self.engine.binary(Add, black_box(x), x));
        self.row("direct-scale", n, [0, 0], || self.engine.binary(Multiply, black_box(x), two));
        self.row("direct-exp", n, [0, 0], || self.engine.unary(Exp, black_box(x)));
        self.row("direct-sum", n, [0, 0], || self.engine.fold_slice(black_box(x), Fold::Sum, false));
        self.row("direct-max", n, [0, 0], || self.engine.fold_slice(black_box(x), Fold::Max, false));
    }

    /// A thousand calls on single numbers, so that µs read as ns a call; `std` is the system's libm.
    fn scalar_rows(&self) {
        let x = random(1000, 1, |u| u * 20.0 + 0.1).into_vec().unwrap();
        macro_rules! rows {
            ($($name:literal: |$x:ident| $ours:expr, $theirs:expr;)*) => {$(
                self.row(concat!("scalar-", $name), 1000, [0, 0], || {
                    x.iter().for_each(|&$x| if let (Scalar::Double(y), None) = $ours { black_box(y); })
                });
                self.row(concat!("scalar-", $name, "-std"), 1000, [0, 0], || x.iter().for_each(|&$x| _ = black_box($theirs)));
            )*};
        }
        rows! {
            "floor": |x| Floor.on_double(x), x.floor();
            "exp": |x| Exp.on_double(x), x.exp();
            "log": |x| Log.on_double(x), x.ln();
            "sin": |x| Sin.on_double(x), x.sin();
            "pow": |x| Power.on_doubles(x, 1.7), x.powf(1.7);
            "mod": |x| Modulo.on_doubles(x, 0.3), x % 0.3;
        }
    }
}

fn main() {
    let simd = std::env::var("VECR_SIMD").ok().map(|name| name.parse().unwrap());
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let [_, bandwidth] = [1, cores].map(|threads| {
        let [read, copy] = bandwidth(threads);
        println!("{threads} thread(s): read {:.1} GB/s, read and write {:.1} GB/s", read / 1e9, copy / 1e9);
        [read, copy]
    });
    let engine = Engine::new(Options { simd, ..Options::default() });
    let bench = Bench { engine, word: std::env::args().nth(1).unwrap_or_default(), bandwidth };
    bench.large_rows(LARGE);
    [LARGE, 1_000_000, 100_000, 10_000, 1000].into_iter().for_each(|len| bench.rows_of_any_size(len));
    [200, 30, 3].into_iter().for_each(|len| bench.direct_rows(len));
    bench.scalar_rows();
}
