//! The memory that a value would take in GNU R, which is what scripts print and compare.

use rustc_hash::FxHashSet;

use crate::eval::FromArgument;
use crate::format::text;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::value::with_stack;

/// A symbol, an environment, or one link of a call or of a list of attributes.
const NODE: f64 = 56.0;
const VECTOR_HEADER: usize = 48;
/// Short vectors get the least of these that holds them.
const SMALL_BLOCKS: [usize; 7] = [0, 8, 16, 32, 48, 64, 128];

fn vector(bytes: usize) -> f64 {
    (VECTOR_HEADER + SMALL_BLOCKS.into_iter().find(|&block| block >= bytes).unwrap_or(bytes.next_multiple_of(8))) as f64
}

fn size(cx: &mut Context, x: &Value) -> Result<f64> {
    cx.poll()?;
    let mut total = |parts: &mut dyn Iterator<Item = &Value>, link: f64| {
        parts.map(|part| Ok(link + with_stack(|| size(cx, part))?)).sum::<Result<f64>>()
    };
    let own = match x.type_of() {
        _ if x.is_null() => 0.0,
        _ if let Some(items) = x.as_list() => vector(8 * items.len()) + total(&mut items.iter(), 0.0)?,
        _ if let Some(call) = x.as_call() => total(&mut call.parts(), NODE)?,
        _ if let Some(strings) = x.as_strings() => {
            let distinct: FxHashSet<&str> = strings.iter().filter_map(Str::get).collect();
            vector(8 * strings.len()) + distinct.into_iter().map(|text| vector(text.len() + 1)).sum::<f64>()
        }
        _ if x.as_closure().is_some() => return Err(Error::unsupported("the size of a function")),
        Type::Raw => vector(x.len()),
        Type::Logical | Type::Integer => vector(4 * x.len()),
        Type::Double => vector(8 * x.len()),
        Type::Complex => vector(16 * x.len()),
        _ => NODE,
    };
    Ok(own + total(&mut x.attributes().iter().map(|(_, value)| value), 2.0 * NODE)?)
}

/// The bytes that `x` takes in GNU R on a 64-bit machine.
///
/// ```r
/// object.size(numeric(1000))
/// #> 8048 bytes
/// ```
#[builtin("object.size(x)")]
fn object_size(cx: &mut Context, x: Value) -> Result<Value> {
    Value::from(size(cx, &x)?).with_class(&["object_size"])
}

/// Each standard's base, and its units from bytes up.
const STANDARDS: [(&str, f64, &[&str]); 3] = [
    ("legacy", 1024.0, &["b", "Kb", "Mb", "Gb", "Tb", "Pb"]),
    ("IEC", 1024.0, &["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB", "ZiB", "YiB"]),
    ("SI", 1000.0, &["B", "kB", "MB", "GB", "TB", "PB", "EB", "ZB", "YB", "RB", "QB"]),
];

/// A size in `units` such as `"Kb"` or `"MiB"`, or with `"auto"` in the largest that it reaches.
#[builtin("format.object_size(x, units = 'b', standard = 'auto', digits = 1, ...)")]
fn format_size(
    cx: &mut Context,
    x: Value,
    units: Value,
    standard: Value,
    digits: Value,
    _: SpareDots,
) -> Result<Value> {
    let all_units = STANDARDS.iter().flat_map(|standard| standard.2).copied();
    let units = choice(Some(units), &Vec::from_iter(["auto", "KB"].into_iter().chain(all_units)))?;
    let standard = match choice(Some(standard), &["auto", "legacy", "IEC", "SI"])? {
        "auto" if units.ends_with("iB") => "IEC",
        "auto" if units == "kB" => bail!("For SI units, specify 'standard = \"SI\"'"),
        "auto" => "legacy",
        named => named,
    };
    let (_, base, names) = STANDARDS.into_iter().find(|known| known.0 == standard).unwrap_or(STANDARDS[0]);
    let power = match names.iter().position(|name| name.eq_ignore_ascii_case(units)) {
        Some(power) => power,
        None if units == "auto" => (f64::from_value(cx, x.clone(), "x")?.log(base) as usize).min(names.len() - 1),
        None => bail!("the unit “{units}” is not part of the standard “{standard}”"),
    };
    let amount = cx.call_base("/", [x.with_class(&[])?, base.powi(power as i32).into()])?;
    let amount = if digits.is_null() { amount } else { cx.call_base("round", [amount, digits])? };
    cx.call_base("paste", [amount, if names[power] == "b" { "bytes" } else { names[power] }.into()])
}

/// Shows a size as `format` gives it.
#[builtin("print.object_size(x, quote = FALSE, ...)", invisible)]
fn print_size(cx: &mut Context, x: Value, quote: bool, mut dots: Dots) -> Result<Value> {
    dots.insert(0, x.clone().into());
    let texts = cx.call_base("format.object_size", dots.0)?;
    if quote {
        cx.call_base("print", [texts]).map(|_| x)
    } else {
        cx.output(&(text::join(texts.as_strings().unwrap_or_default(), "") + "\n")).map(|()| x)
    }
}

builtins![object_size, format_size, print_size];
