//! The running session: options, time, arguments, and ending it.

use std::time::{Duration, Instant};

use super::combine::join;
use super::generic::select;
use super::types::has_na;
use crate::eval::Jump;
use crate::library::prelude::*;

/// `value` as the option holds it, or R's error if the option cannot have it.
fn checked_option(name: &str, value: Value) -> Result<Value> {
    let allowed = match name {
        "digits" => 1..=22,
        "width" => 10..=10_000,
        "expressions" => 25..=500_000,
        "max.print" => 1..=i32::MAX,
        "warn" | "scipen" => -i32::MAX..=i32::MAX,
        _ => return Ok(value),
    };
    match value.first::<i32>()? {
        _ if value.is_null() => bail!("option '{name}' cannot be deleted"),
        number if allowed.contains(&number) && value.len() == 1 => Ok(number.into()),
        _ if *allowed.end() == i32::MAX => bail!("invalid value for '{name}'"),
        _ => bail!("invalid '{name}' parameter, allowed {}...{}", allowed.start(), allowed.end()),
    }
}

/// Sets options from named arguments or a list of them, and gives their old values. Given names, or nothing, it
/// gives the current values.
///
/// ```r
/// old <- options(digits = 3); pi; options(old)
/// #> [1] 3.14
/// ```
#[builtin("options(...)", transparent)]
fn options(cx: &mut Context, given: Dots) -> Result<Value> {
    let requests: Vec<Argument> = match &given[..] {
        [] => cx.options.names().into_iter().map(|name| Value::from(name).into()).collect(),
        [Argument { name: None, value }] if value.is_null() => Vec::new(),
        [Argument { name: None, value }] if let Some(items) = value.as_list() => items
            .iter()
            .enumerate()
            .map(|(at, item)| Argument::new(value.names().map(|names| &names[at]), item.clone()))
            .collect(),
        _ => given.to_vec(),
    };
    cx.visible = requests.iter().any(|request| request.name.is_none());
    let mut old = Vec::new();
    for Argument { name, value } in requests {
        let Some(key) = name.as_ref().or(value.as_string()).cloned() else { bail!("invalid argument") };
        old.push((key.clone(), cx.options.get(&key)));
        if name.is_some() {
            cx.options.set(&key, checked_option(&key, value)?);
            cx.allow_depth(0);
        }
    }
    Ok(Value::record(old))
}

/// The value of one option, or `default` if it is not set.
#[builtin("getOption(x, default = NULL)")]
fn get_option(cx: &mut Context, name: Str, default: Lazy) -> Result<Value> {
    let value = cx.options.get(&name);
    if value.is_null() { default.force(cx) } else { Ok(value) }
}

/// Seconds since the interpreter started: of the processor in user and system mode, on the clock, and of child
/// processes.
#[builtin("proc.time()", primitive)]
fn proc_time(cx: &mut Context) -> Result<Value> {
    let [user, system] = processor_seconds();
    let names = ["user.self", "sys.self", "elapsed", "user.child", "sys.child"].map(Str::new);
    let elapsed = cx.started.elapsed().as_micros() as f64 / 1e6;
    Value::from(vec![user, system, elapsed, 0.0, 0.0]).with_names(Some(names)).with_class(&["proc_time"])
}

#[cfg(unix)]
fn processor_seconds() -> [f64; 2] {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;
    let times = getrusage(UsageWho::RUSAGE_SELF).map(|usage| [usage.user_time(), usage.system_time()]);
    times.map_or([NA_REAL; 2], |times| times.map(|time| time.num_microseconds() as f64 / 1e6))
}

#[cfg(not(unix))]
fn processor_seconds() -> [f64; 2] {
    [NA_REAL; 2]
}

/// How long `expr` takes, as a difference of `proc.time()`.
#[builtin("system.time(expr, gcFirst = TRUE)")]
fn system_time(cx: &mut Context, expr: Lazy, collect_first: bool) -> Result<Operand> {
    if collect_first {
        cx.collect_cycles();
    }
    let start = proc_time(cx)?;
    expr.force(cx)?;
    let end = proc_time(cx)?;
    cx.operator(vecr_kernel::Binary::Subtract, Operand::new(end), Operand::new(start))
}

/// The user, system and elapsed times, with those of child processes added in.
#[builtin("summary.proc_time(object, ...)")]
fn summarise_proc_time(cx: &mut Context, object: Value, _: LazyDots) -> Result<Value> {
    let mut times = Vec::new();
    for (own, child) in [(1, Some(4)), (2, Some(5)), (3, None)] {
        let own = select(cx, &object, own)?;
        times.push(match child.map(|child| select(cx, &object, child)).transpose()? {
            Some(child) if !has_na(&child, false)? && object.len() > 3 => cx.call_base("+", [own, child])?,
            _ => own,
        });
    }
    let names = Value::strings(["user", "system", "elapsed"]);
    cx.call_base("names<-", [join(&times, None, false, false)?, names])
}

/// Prints the `summary` of the times, to the millisecond.
#[builtin("print.proc_time(x, ...)", invisible)]
fn print_proc_time(cx: &mut Context, x: Value, options: LazyDots) -> Result<Value> {
    let summary = cx.call_base("summary", [x.clone().into()].into_iter().chain(options.0))?;
    let summary = if summary.type_of() == Type::Double { cx.call_base("round", [summary, 3.into()])? } else { summary };
    cx.call_base("print", [summary]).map(|_| x)
}

/// Waits for `time` seconds.
#[builtin("Sys.sleep(time)", invisible)]
fn sleep(cx: &mut Context, seconds: f64) -> Result<Value> {
    if seconds.is_nan() || seconds < 0.0 {
        bail!("invalid 'time' value");
    }
    let start = Instant::now();
    loop {
        cx.poll()?;
        match seconds - start.elapsed().as_secs_f64() {
            ..=0.0 => return Ok(Value::NULL),
            left => std::thread::sleep(Duration::from_secs_f64(left.min(0.02))),
        }
    }
}

/// Frees unreachable cycles of environments now. All other memory is freed as soon as it is unused, so there is
/// nothing to report or reset, and the value is `NULL`.
#[builtin("gc(verbose = FALSE, reset = FALSE, full = TRUE)", invisible)]
fn gc(cx: &mut Context, _: Unsupported, _reset: bool, _full: bool) -> Result<Value> {
    cx.collect_cycles();
    Ok(Value::NULL)
}

/// The command line, or with `trailingOnly` the script's own arguments.
#[builtin("commandArgs(trailingOnly = FALSE)")]
fn command_args(cx: &mut Context, trailing_only: bool) -> Result<Value> {
    let own = cx.command_line.iter().position(|word| word == "--args").map_or(cx.command_line.len(), |at| at + 1);
    Ok(Value::strings(cx.command_line[if trailing_only { own } else { 0 }..].iter().map(String::as_str)))
}

/// Whether a person is at the prompt.
#[builtin("interactive()", primitive)]
fn interactive(cx: &mut Context) -> Result<bool> {
    Ok(cx.is_interactive)
}

/// Ends the session with an exit status, after calling `.Last` if there is one.
#[builtin("quit(save = \"default\", status = 0, runLast = TRUE)", alias = "q")]
fn quit(cx: &mut Context, save: Str, status: i32, run_last: bool) -> Result<Value> {
    match save.as_str() {
        "no" | "default" => {}
        "yes" | "ask" => return Err(Error::unsupported("saving the workspace")),
        _ => bail!("unrecognized value of 'save'"),
    }
    if let Some(last) = cx.global.binding(&".Last".into()).filter(|last| run_last && last.is_function()) {
        cx.apply(&last, [] as [Value; 0])?;
    }
    Err(cx.start_jump(Jump::Quit(status)).into())
}

builtins![
    options,
    get_option,
    proc_time,
    system_time,
    summarise_proc_time,
    print_proc_time,
    sleep,
    gc,
    command_args,
    interactive,
    quit
];
