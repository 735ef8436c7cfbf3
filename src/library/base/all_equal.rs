//! Near equality, with a description of each difference.

use super::attributes::{attributes, names};
use super::identical::same;
use super::types::holds_numbers;
use crate::format::{DeparseOptions, deparse};
use crate::library::prelude::*;
use crate::value::number::Notation;
use crate::value::{CLASS, NAMES, with_stack};

/// `TRUE` if `target` and `current` are nearly equal, or else strings that describe how they differ.
///
/// Numbers may differ by `tolerance` on average, relative to the size of `target` or to `scale`. Equal numbers count
/// towards the average only with `countEQ`. Lists are compared item by item. Test the result with `isTRUE`.
///
/// ```r
/// all.equal(1, 1.1)
/// #> [1] "Mean relative difference: 0.1"
/// ```
#[builtin(
    "all.equal(target, current, tolerance = 1.4901161193847656e-8, scale = NULL, countEQ = FALSE, ..., \
     check.attributes = TRUE, check.names = TRUE, check.class = TRUE, use.names = TRUE)",
    generic,
    alias = "all.equal.numeric"
)]
fn all_equal(
    target: Value,
    current: Value,
    tolerance: f64,
    scale: Option<f64>,
    count_equal: bool,
    _: NoDots,
    check_attributes: bool,
    check_names: bool,
    check_class: bool,
    use_names: bool,
) -> Result<Value> {
    if scale.is_some_and(|scale| scale.is_nan() || scale <= 0.0) {
        bail!("all(scale > 0) is not TRUE");
    }
    let comparison =
        Comparison { tolerance, scale, count_equal, check_attributes, check_names, check_class, use_names };
    let faults = comparison.values(&target, &current)?;
    Ok(if faults.is_empty() { true.into() } else { Value::strings(faults) })
}

#[derive(Clone, Copy)]
struct Comparison {
    tolerance: f64,
    scale: Option<f64>,
    count_equal: bool,
    check_attributes: bool,
    check_names: bool,
    check_class: bool,
    use_names: bool,
}

type Faults = Vec<String>;

impl Comparison {
    fn values(self, target: &Value, current: &Value) -> Result<Faults> {
        let (own, other) = (data_class(target)?, data_class(current)?);
        let mismatch = || format!("target is {own}, current is {other}");
        match target.type_of() {
            _ if same(target, current)? => return Ok(Vec::new()),
            Type::Null => return Ok(vec![mismatch()]),
            ty if ty > Type::List => return code(target, current),
            _ if target.is_factor() && !current.is_factor() => return Ok(vec!["'current' is not a factor".into()]),
            _ => {}
        }
        let mut faults =
            if self.check_attributes { with_stack(|| self.attributes(target, current))? } else { Vec::new() };
        let lengths = [target.len(), current.len()];
        let is_mismatch = match target.type_of() {
            Type::List => !current.type_of().is_vector(),
            _ => !current.type_of().is_atomic() || (self.check_class && own != other),
        };
        if !is_mismatch && lengths[0] != lengths[1] {
            // Each kind of vector reports its lengths in its own words.
            faults.retain(|fault| !fault.contains("Lengths"));
        }
        match target.type_of() {
            Type::List if is_mismatch => faults.push("current is not list-like".into()),
            Type::List => faults.extend(self.items(target, current)?),
            _ if is_mismatch => faults.push(mismatch()),
            ty if (holds_numbers(target) || ty == Type::Complex) && lengths[0] != lengths[1] => {
                let kind = if ty == Type::Complex { "Complex" } else { "Numeric" };
                faults.push(format!("{kind}: lengths ({}, {}) differ", lengths[0], lengths[1]));
            }
            ty if holds_numbers(target) || ty == Type::Complex => faults.extend(self.numbers(target, current)?),
            ty => {
                let are_strings = ty == Type::Character || target.is_factor();
                if lengths[0] != lengths[1] {
                    let shared = lengths[0].min(lengths[1]);
                    let how = if are_strings {
                        format!("string compare on first {shared}")
                    } else {
                        format!("comparison on first {shared} components")
                    };
                    faults.push(format!("Lengths ({}, {}) differ ({how})", lengths[0], lengths[1]));
                }
                faults.extend(labels(target, current, if are_strings { "string" } else { "element" })?);
            }
        }
        Ok(faults)
    }

    fn attributes(self, target: &Value, current: &Value) -> Result<Faults> {
        let mut faults = Vec::new();
        let (own, other) = (target.type_of().mode(), current.type_of().mode());
        faults.extend((own != other).then(|| format!("Modes: {own}, {other}")));
        faults.extend((target.len() != current.len()).then(|| format!("Lengths: {}, {}", target.len(), current.len())));
        match (names(target.clone())?, names(current.clone())?) {
            (own, other) if !self.check_names || (own.is_null() && other.is_null()) => {}
            (_, other) if other.is_null() => faults.push("names for target but not for current".into()),
            (own, _) if own.is_null() => faults.push("names for current but not for target".into()),
            (own, other) => faults.extend(self.values(&own, &other)?.iter().map(|fault| format!("Names: {fault}"))),
        }
        let rest =
            Comparison { check_names: true, ..self }.values(&other_attributes(target)?, &other_attributes(current)?)?;
        faults.extend(rest.iter().map(|fault| format!("Attributes: < {fault} >")));
        Ok(faults)
    }

    fn items(self, target: &Value, current: &Value) -> Result<Faults> {
        let (shared, mut faults) = (target.len().min(current.len()), Vec::new());
        if target.len() != current.len() {
            faults.push(format!("Length mismatch: comparison on first {shared} components"));
        }
        for at in 0..shared {
            let [own, other] = [target, current].map(|x| x.names().map(|names| &names[at]));
            let name = own.filter(|name| self.use_names && own == other && !name.is_empty());
            let item = name.map_or_else(|| (at + 1).to_string(), |name| format!("“{name}”"));
            let inner = with_stack(|| self.values(&target.element(at)?, &current.element(at)?))?;
            faults.extend(inner.iter().map(|fault| format!("Component {item}: {fault}")));
        }
        Ok(faults)
    }

    fn numbers(self, target: &Value, current: &Value) -> Result<Option<String>> {
        let is_complex = target.type_of() == Type::Complex;
        let (own, other) = (target.cast::<Complex64>(&mut Quietly)?, current.cast::<Complex64>(&mut Quietly)?);
        if let Some(fault) = missing_mismatch(&own, &other) {
            return Ok(Some(fault));
        }
        let (mut count, mut error, mut size) = (0.0, 0.0, 0.0);
        for (own, other) in own.iter().zip(other.iter()).filter(|(own, other)| !own.is_nan() && own != other) {
            (count, error, size) = (count + 1.0, error + (own - other).norm(), size + own.norm());
        }
        if count == 0.0 {
            return Ok(None);
        } else if self.count_equal {
            let present = own.iter().filter(|own| !own.is_nan());
            (count, size) = (present.clone().count() as f64, present.map(|own| own.norm()).sum());
        }
        let (kind, divisor) = match self.scale {
            Some(scale) => (if (scale - 1.0).abs() < 1e-7 { "absolute" } else { "scaled" }, scale * count),
            None if size.is_finite() && size / count > self.tolerance => ("relative", size),
            None => ("absolute", count),
        };
        let mut fault = format!("Mean {kind}{} difference: ", if is_complex { " Mod" } else { "" });
        Notation::default().write(&mut fault, error / divisor);
        Ok(((error / divisor).is_nan() || error / divisor > self.tolerance).then_some(fault))
    }
}

/// Compares elements as text, as far as the shorter goes.
fn labels(target: &Value, current: &Value, noun: &str) -> Result<Option<String>> {
    let (own, other) = (target.labels()?, current.labels()?);
    let (own, other) = (own.cast::<Str>(&mut Quietly)?, other.cast::<Str>(&mut Quietly)?);
    let count = own.iter().zip(other.iter()).filter(|(own, other)| own != other).count();
    let unequal = || (count > 0).then(|| format!("{count} {noun} mismatch{}", if count > 1 { "es" } else { "" }));
    Ok(missing_mismatch(&own, &other).or_else(unequal))
}

fn missing_mismatch<T: Element>(own: &[T], other: &[T]) -> Option<String> {
    let count = |xs: &[T]| xs.iter().filter(|x| x.is_na()).count();
    let differ = own.iter().zip(other).any(|(own, other)| own.is_na() != other.is_na());
    differ.then(|| format!("'is.NA' value mismatch: {} in current {} in target", count(other), count(own)))
}

/// Compares language, functions and environments by their text.
fn code(target: &Value, current: &Value) -> Result<Faults> {
    if target.as_environment().is_some() {
        return Err(Error::unsupported("all.equal() of different environments"));
    }
    let (own, other) = (target.type_of().mode(), current.type_of().mode());
    let mut faults = Vec::from_iter((own != other).then(|| format!("Modes of target, current: {own}, {other}")));
    let text = |x: &Value| deparse(x, &DeparseOptions::default()).map(|lines| lines.join("\n"));
    let fault = match (text(target)?, text(current)?) {
        (own, other) if own == other => return Ok(faults),
        (own, other) if other.starts_with(&own) => "target is a subset of current",
        (own, other) if own.starts_with(&other) => "current is a subset of target",
        _ => "target, current do not match when deparsed",
    };
    faults.push(fault.into());
    Ok(faults)
}

/// The first class, or else the shape, or else the mode.
fn data_class(x: &Value) -> Result<Str> {
    if x.attribute(CLASS).is_some() || x.dim().is_some() { x.class().first() } else { Ok(x.type_of().mode().into()) }
}

/// All attributes but the names, in order of name.
fn other_attributes(x: &Value) -> Result<Value> {
    let all = attributes(x.clone())?;
    let fields = all.names().unwrap_or_default().iter().cloned().zip(all.as_list().unwrap_or_default().iter().cloned());
    let mut fields: Vec<(Str, Value)> = fields.filter(|(name, _)| name != NAMES).collect();
    fields.sort_by(|(a, _), (b, _)| a.as_str().cmp(b));
    Ok(if fields.is_empty() { Value::NULL } else { Value::record(fields) })
}

builtins![all_equal];
