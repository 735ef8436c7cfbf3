//! What scripts ask of the packages `compiler` and `parallel`, which changes how fast they run and not their results.

use std::thread::available_parallelism;

use super::mapping::{lapply, mapply};
use super::simplify::Simplify;
use crate::library::prelude::*;

/// The function itself: vecr prepares every function on its first call.
#[builtin("cmpfun(f, options = NULL)")]
fn compile(function: Value, _: Unsupported) -> Result<Value> {
    if function.is_function() { Ok(function) } else { bail!("cannot compile a non-function") }
}

struct CompilerLevel(i32);

impl Default for CompilerLevel {
    fn default() -> CompilerLevel {
        CompilerLevel(3)
    }
}

/// Records a level of compilation, unless it is negative, and gives the last. Functions run alike at every level.
#[builtin("enableJIT(level)")]
fn enable_jit(cx: &mut Context, level: i32) -> Result<i32> {
    let CompilerLevel(last) = cx.state::<CompilerLevel>();
    Ok(if level < 0 { *last } else { std::mem::replace(last, level) })
}

/// The number of processors that this process may use, which it cannot tell apart as physical and `logical` ones.
#[builtin("detectCores(all.tests = FALSE, logical = TRUE)")]
fn detect_cores(_: Unsupported, _logical: bool) -> Result<Value> {
    Ok(Value::count(available_parallelism().map_or(1, usize::from)))
}

fn check_cores(cores: usize) -> Result<()> {
    if cores == 0 { bail!("'mc.cores' must be >= 1") } else { Ok(()) }
}

/// `lapply`. The calls run one after another in this process, as GNU R's do with `mc.cores = 1`.
#[builtin("mclapply(X, FUN, ..., mc.preschedule = TRUE, mc.set.seed = TRUE, mc.silent = FALSE, mc.cores = 2L)")]
fn many_core_lapply(
    cx: &mut Context,
    x: Value,
    function: Function,
    dots: LazyDots,
    _in_batches: bool,
    _: Unsupported,
    _: Unsupported,
    cores: usize,
) -> Result<Value> {
    check_cores(cores)?;
    lapply(cx, x, function, dots)
}

/// `mapply`, run as `mclapply` is.
#[builtin("mcmapply(FUN, ..., MoreArgs = NULL, SIMPLIFY = TRUE, USE.NAMES = TRUE, mc.cores = 2L)")]
fn many_core_mapply(
    cx: &mut Context,
    function: Function,
    dots: Dots,
    more: Value,
    simplify: Simplify,
    use_names: Clause,
    cores: usize,
) -> Result<Value> {
    check_cores(cores)?;
    mapply(cx, function, dots, more, simplify, use_names)
}

builtins![compile, enable_jit, detect_cores, many_core_lapply, many_core_mapply];
