//! Near equality, with a description of each difference.

use rustc_hash::FxHashSet;

use super::arrays::is_bare_vector;
use super::attributes::{attributes, names};
use super::class::data_class;
use super::identical::same;
use super::types::holds_numbers;
use crate::eval::FromArgument;
use crate::format::{DeparseOptions, deparse};
use crate::library::prelude::*;
use crate::value::number::Notation;
use crate::value::{Convert, NAMES, step_into};

/// `TRUE` if `target` and `current` are nearly equal, or else strings that describe how they differ.
///
/// Numbers may differ by `tolerance` on average, relative to the size of `target` or to `scale`. Equal numbers count
/// towards the average only with `countEQ`. Times may differ by a millisecond. Lists and environments are compared item
/// by item. Test the result with `isTRUE`. `giveErr` adds the mean difference of two vectors and its kind, as the
/// attributes `err` and `what`.
///
/// ```r
/// all.equal(1, 1.1)
/// #> [1] "Mean relative difference: 0.1"
/// ```
#[builtin(
    "all.equal(target, current, tolerance = sqrt(.Machine$double.eps), scale = NULL, countEQ = FALSE, formatFUN, ..., \
     check.attributes = TRUE, check.names = TRUE, check.class = TRUE, use.names = TRUE, check.tzone = TRUE, \
     check.environment = TRUE, giveErr = FALSE)",
    generic,
    alias = "all.equal.numeric"
)]
fn all_equal(
    cx: &mut Context,
    target: Value,
    current: Value,
    #[gathers(tolerance, scale, counteq, formatfun)] closeness: Closeness,
    _: SpareDots,
    #[gathers(check_attributes, check_names, check_class, use_names, check_tzone, check_environment)] checks: Checks,
    gives_error: Result<bool>,
) -> Result<Value> {
    let mut comparison = Comparison { cx, closeness, checks, begun: FxHashSet::default(), distance: None };
    comparison.check_options(&target)?;
    let faults = comparison.values(&target, &current)?;
    let verdict = if faults.is_empty() { true.into() } else { Value::strings(faults) };
    match comparison.distance.filter(|_| target.type_of().is_number()) {
        Some((size, kind)) if gives_error? => verdict.with_attribute("err", size)?.with_attribute("what", kind),
        _ => Ok(verdict),
    }
}

/// How near numbers must be, and how to write their difference. These are read only if there are numbers to compare.
#[derive(Clone)]
struct Closeness {
    tolerance: Option<Value>,
    scale: Option<Value>,
    counteq: Value,
    formatfun: Option<Value>,
}

impl Closeness {
    fn tolerance(&self) -> Result<f64> {
        if self.scale.as_ref().is_some_and(|scale| !is_plainly_numeric(scale)) {
            bail!("'scale' should be numeric or NULL");
        }
        match &self.tolerance {
            None => Ok(f64::EPSILON.sqrt()),
            Some(tolerance) if is_plainly_numeric(tolerance) && tolerance.len() == 1 => tolerance.first(),
            Some(_) => bail!("'tolerance' should be numeric"),
        }
    }
}

fn is_plainly_numeric(x: &Value) -> bool {
    holds_numbers(x) && !["Date", "POSIXt", "difftime"].iter().any(|class| x.inherits(class))
}

/// What to compare. Each of these is read only where it bears on the values.
struct Checks {
    check_attributes: Value,
    check_names: Value,
    check_class: Value,
    use_names: Value,
    check_tzone: Value,
    check_environment: Value,
}

/// One of the `Checks` for which no number can stand.
fn is_on(check: &Value, name: &str) -> Result<bool> {
    match check.first::<Logical>()?.get() {
        Some(truth) if check.type_of() == Type::Logical && check.len() == 1 => Ok(truth),
        _ => bail!("'{name}' must be logical"),
    }
}

struct Comparison<'a, 'm> {
    cx: &'a mut Context<'m>,
    closeness: Closeness,
    checks: Checks,
    /// The addresses of the pairs of environments met so far, since they can hold each other.
    begun: FxHashSet<[usize; 2]>,
    /// The mean difference of the last vectors, and its kind, if they are numbers that differ.
    distance: Option<(f64, &'static str)>,
}

type Faults = Vec<String>;

impl Comparison<'_, '_> {
    /// Refuses bad options even if the values turn out to be identical, or of different kinds.
    fn check_options(&mut self, target: &Value) -> Result<()> {
        if target.type_of() <= Type::Character && !target.is_object() {
            Clause::from_value(self.cx, self.checks.check_class.clone(), "check.class")?;
        }
        if holds_numbers(target) || target.type_of() == Type::Complex {
            self.closeness.tolerance()?;
        }
        if target.type_of().is_vector()
            && !target.is_factor()
            && is_on(&self.checks.check_attributes, "check.attributes")?
        {
            is_on(&self.checks.check_names, "check.names")?;
        }
        Ok(())
    }

    fn wants(&mut self, check: fn(&Checks) -> &Value, name: &str) -> Result<bool> {
        bool::from_value(self.cx, check(&self.checks).clone(), name)
    }

    fn values(&mut self, target: &Value, current: &Value) -> Result<Faults> {
        step_into(|| match target.type_of() {
            _ if same(target, current)? => Ok(Vec::new()),
            _ if target.inherits("POSIXt") => self.times(target, current),
            _ if target.inherits("formula") => formulas(target, current),
            _ if target.is_factor() && !current.is_factor() => Ok(vec!["'current' is not a factor".into()]),
            Type::Null | Type::Logical | Type::Complex if current.type_of() == Type::Environment => {
                Ok(vec!["'target' is not an environment".into()])
            }
            Type::Null => Ok(vec![format!("target is NULL, current is {}", data_class(current.clone())?)]),
            Type::Environment => self.environments(target.as_environment(), current.as_environment()),
            Type::Closure if self.wants(|checks| &checks.check_environment, "check.environment")? => {
                let [own, other] = [target, current].map(|function| function.as_closure().map(|closure| &closure.env));
                Ok([code(target, current)?, self.environments(own, other)?].concat())
            }
            Type::Expression if current.type_of() != Type::Expression => code(target, current),
            ty if ty.is_vector() => self.vectors(target, current),
            _ => code(target, current),
        })
    }

    fn vectors(&mut self, target: &Value, current: &Value) -> Result<Faults> {
        let (own, other) = (data_class(target.clone())?, data_class(current.clone())?);
        let checks_attributes = is_on(&self.checks.check_attributes, "check.attributes")?;
        let mut faults = if checks_attributes { self.attributes(target, current)? } else { Vec::new() };
        self.distance = None;
        let (ty, lengths) = (target.type_of(), [target.len(), current.len()]);
        let is_mismatch = match ty.is_list() {
            true => !(current.type_of().is_list() || is_bare_vector(current)),
            false if target.is_factor() => false,
            false if own != other && self.wants(|checks| &checks.check_class, "check.class")? => true,
            false => !current.type_of().is_vector(),
        };
        if !is_mismatch && lengths[0] != lengths[1] && !target.is_factor() {
            // Each kind of vector reports its lengths in its own words.
            faults.retain(|fault| !fault.contains("Lengths"));
        }
        match ty {
            _ if is_mismatch && ty.is_list() => faults.push("current is not list-like".into()),
            _ if is_mismatch => faults.push(format!("target is {own}, current is {other}")),
            _ if ty.is_list() => faults.extend(self.items(target, current)?),
            Type::Complex => faults.extend(self.numbers(target, current, Complex64::norm)?),
            _ if holds_numbers(target) => faults.extend(self.numbers(target, current, f64::abs)?),
            _ => {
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

    fn attributes(&mut self, target: &Value, current: &Value) -> Result<Faults> {
        let mut faults = Vec::new();
        let (own, other) = (target.apparent_type().mode(), current.apparent_type().mode());
        faults.extend((own != other).then(|| format!("Modes: {own}, {other}")));
        faults.extend((target.len() != current.len()).then(|| format!("Lengths: {}, {}", target.len(), current.len())));
        match (names(target.clone())?, names(current.clone())?) {
            (own, other) if (own.is_null() && other.is_null()) || !is_on(&self.checks.check_names, "check.names")? => {}
            (_, other) if other.is_null() => faults.push("names for target but not for current".into()),
            (own, _) if own.is_null() => faults.push("names for current but not for target".into()),
            (own, other) => faults.extend(self.values(&own, &other)?.iter().map(|fault| format!("Names: {fault}"))),
        }
        let (own, other) = (other_attributes(self.cx, target)?, other_attributes(self.cx, current)?);
        if own.is_empty() && other.is_empty() {
            return Ok(faults);
        }
        let checks_names = std::mem::replace(&mut self.checks.check_names, true.into());
        let plain = Closeness { counteq: false.into(), formatfun: None, ..self.closeness.clone() };
        let usual = std::mem::replace(&mut self.closeness, plain);
        let rest = self.values(&own, &other)?;
        (self.checks.check_names, self.closeness) = (checks_names, usual);
        faults.extend(rest.iter().map(|fault| format!("Attributes: < {fault} >")));
        Ok(faults)
    }

    fn items(&mut self, target: &Value, current: &Value) -> Result<Faults> {
        let (shared, mut faults) = (target.len().min(current.len()), Vec::new());
        let uses_names = is_on(&self.checks.use_names, "use.names")?;
        if target.len() != current.len() {
            faults.push(format!("Length mismatch: comparison on first {shared} components"));
        }
        for at in 0..shared {
            let [own, other] = [target, current].map(|x| x.names().map(|names| &names[at]));
            let name = own.filter(|_| uses_names && own == other);
            let item = name.map_or_else(|| (at + 1).to_string(), |name| format!("“{name}”"));
            let inner = self.item(target.element(at)?, current.element(at)?)?;
            faults.extend(inner.iter().map(|fault| format!("Component {item}: {fault}")));
        }
        Ok(faults)
    }

    /// Like `values`, for an item that may have a method in the script.
    fn item(&mut self, target: Value, current: Value) -> Result<Faults> {
        if !target.is_object() || !self.cx.has_method(&BUILTIN_ALL_EQUAL[0], &target)? {
            return self.values(&target, &current);
        }
        let tolerance = self.closeness.tolerance.clone().map(|tolerance| Argument::named("tolerance", tolerance));
        let verdict =
            self.cx.call_base("all.equal", [Argument::from(target), current.into()].into_iter().chain(tolerance))?;
        Ok(verdict.as_strings().unwrap_or_default().iter().map(Str::to_string).collect())
    }

    fn environments(&mut self, target: Option<&Env>, current: Option<&Env>) -> Result<Faults> {
        let (Some(target), Some(current)) = (target, current) else {
            return Ok(vec!["'current' is not an environment".into()]);
        };
        if target == current || !self.begun.insert([target.address(), current.address()]) {
            return Ok(Vec::new());
        }
        let mut variables =
            |env: &Env| self.cx.call_base("as.list.environment", [Value::from(env.clone()), true.into(), true.into()]);
        let (own, other) = (variables(target)?, variables(current)?);
        self.values(&own, &other)
    }

    /// Times are compared as seconds, whatever their size.
    fn times(&mut self, target: &Value, current: &Value) -> Result<Faults> {
        if !current.inherits("POSIXt") {
            return Ok(vec!["'current' is not a POSIXt".into()]);
        }
        let own = self.cx.call_base("as.POSIXct", [target.clone()])?;
        let other = self.cx.call_base("as.POSIXct", [current.clone()])?;
        let zone = |x: &Value| x.attribute("tzone").map_or(Ok(Str::EMPTY), |zone| zone.first::<Str>());
        let (here, there) = (zone(&own)?, zone(&other)?);
        let mut faults = Vec::new();
        if here != there && self.wants(|checks| &checks.check_tzone, "check.tzone")? {
            faults.push(format!("'tzone' attributes are inconsistent ('{here}' and '{there}')"));
        }
        let closeness = Closeness {
            tolerance: self.closeness.tolerance.clone().or(Some(1e-3.into())),
            scale: self.closeness.scale.clone().or(Some(1.0.into())),
            ..self.closeness.clone()
        };
        let seconds = |x: Value| x.coerce_bare(Type::Double, &mut Quietly).map(|bare| bare.with_names(x.names()));
        let usual = std::mem::replace(&mut self.closeness, closeness);
        faults.extend(self.values(&seconds(own)?, &seconds(other)?)?);
        self.closeness = usual;
        Ok(faults)
    }

    fn numbers<T>(&mut self, target: &Value, current: &Value, size: impl Fn(T) -> f64) -> Result<Option<String>>
    where
        T: Convert + Copy + PartialEq + std::ops::Sub<Output = T>,
    {
        let tolerance = self.closeness.tolerance()?;
        let (noun, modulus) = if T::TYPE == Type::Complex { ("Complex", " Mod") } else { ("Numeric", "") };
        if target.len() != current.len() {
            return Ok(Some(format!("{noun}: lengths ({}, {}) differ", target.len(), current.len())));
        }
        let (own, other) = (target.cast::<T>(self.cx)?, current.cast::<T>(self.cx)?);
        if let Some(fault) = missing_mismatch(&own, &other) {
            return Ok(Some(fault));
        }
        let unequal = || (0..own.len()).filter(|&at| !own[at].is_na() && own[at] != other[at]);
        let count = unequal().count();
        if count == 0 {
            return Ok(None);
        }
        let counts_equal = bool::from_value(self.cx, self.closeness.counteq.clone(), "countEQ")?;
        let counted = || (0..own.len()).filter(|&at| !own[at].is_na() && (counts_equal || own[at] != other[at]));
        let (total, distance) = (counted().count() as f64, |at: usize| size(own[at] - other[at]));
        let (kind, difference) = match &self.closeness.scale {
            Some(scale) => {
                let scale = scale.cast::<f64>(&mut Quietly)?;
                if scale.is_empty() || !scale.iter().all(|&scale| scale > 0.0) {
                    bail!("all(scale > 0) is not TRUE");
                }
                // A scale for each element goes with it. Any other is recycled over the unequal ones.
                let scale_of =
                    |at: usize, nth: usize| scale[if scale.len() == own.len() { at } else { nth % scale.len() }];
                let sum: f64 = unequal().enumerate().map(|(nth, at)| distance(at) / scale_of(at, nth)).sum();
                (if scale.iter().all(|scale| (scale - 1.0).abs() < 1e-7) { "absolute" } else { "scaled" }, sum / total)
            }
            None => match (unequal().map(distance).sum::<f64>(), counted().map(|at| size(own[at])).sum::<f64>()) {
                (sum, sizes) if sizes.is_finite() && sizes / total > tolerance => ("relative", sum / sizes),
                (sum, _) => ("absolute", sum / total),
            },
        };
        self.distance = Some((difference, kind));
        if difference <= tolerance {
            return Ok(None);
        }
        let mut fault = format!("Mean {kind}{modulus} difference: ");
        match &self.closeness.formatfun {
            Some(format) if format.is_function() => {
                fault += &self.cx.apply(format, [Value::from(difference), kind.into()])?.first::<Str>()?
            }
            Some(_) => bail!("'formatFUN' must be a function"),
            None => Notation::default().write(&mut fault, difference),
        }
        Ok(Some(fault))
    }
}

/// Compares elements as text, as far as the shorter goes.
fn labels(target: &Value, current: &Value, noun: &str) -> Result<Option<String>> {
    let (own, other) = (target.labels()?, current.labels()?);
    let (own, other) = (own.cast::<Str>(&mut Quietly)?, other.cast::<Str>(&mut Quietly)?);
    let count = own.iter().zip(other.iter()).filter(|(own, other)| own != other).count();
    let unequal = || (count > 0).then(|| format!("{count} {noun} mismatch{}", if count > 1 { "es" } else { "" }));
    let lone_nas = own.iter().zip(other.iter()).filter(|(own, other)| own.is_na() != other.is_na()).count();
    if target.is_factor() && lone_nas > 0 {
        return Ok(Some(if lone_nas > 1 { format!("{lone_nas} NA mismatches") } else { "1, NA mismatch".into() }));
    }
    Ok(missing_mismatch(&own, &other).or_else(unequal))
}

fn missing_mismatch<T: Element>(own: &[T], other: &[T]) -> Option<String> {
    let count = |xs: &[T]| xs.iter().filter(|x| x.is_na()).count();
    let differ = own.iter().zip(other).any(|(own, other)| own.is_na() != other.is_na());
    differ.then(|| format!("'is.NA' value mismatch: {} in current {} in target", count(other), count(own)))
}

fn text(code: &Value) -> Result<String> {
    deparse(code, &DeparseOptions::default()).map(|lines| lines.join("\n"))
}

fn formulas(target: &Value, current: &Value) -> Result<Faults> {
    let [own, other] = [target, current].map(|formula| if formula.len() == 3 { "TRUE" } else { "FALSE" });
    Ok(Vec::from_iter(match target.len() == current.len() {
        true => (text(target)? != text(current)?).then(|| "formulas differ in contents".to_string()),
        false => Some(format!("target, current differ in having response: {own}, {other}")),
    }))
}

/// Compares language and functions by their text.
fn code(target: &Value, current: &Value) -> Result<Faults> {
    let (own, other) = (target.type_of().mode(), current.type_of().mode());
    let mut faults = Vec::from_iter((own != other).then(|| format!("Modes of target, current: {own}, {other}")));
    let fault = match (text(target)?, text(current)?) {
        (own, other) if own == other => return Ok(faults),
        (own, other) if other.starts_with(&own) => "target is a subset of current",
        (own, other) if own.starts_with(&other) => "current is a subset of target",
        _ => "target, current do not match when deparsed",
    };
    faults.push(fault.into());
    Ok(faults)
}

/// All attributes but the names, in order of name.
fn other_attributes(cx: &Context, x: &Value) -> Result<Value> {
    let all = attributes(x.clone())?;
    let fields = all.names().unwrap_or_default().iter().cloned().zip(all.as_list().unwrap_or_default().iter().cloned());
    let mut fields: Vec<(Str, Value)> = fields.filter(|(name, _)| name != NAMES).collect();
    fields.sort_by(|(a, _), (b, _)| cx.collation.compare(a, b));
    Ok(match fields.is_empty() {
        true if all.is_null() => all,
        true => Value::list(Vec::new()),
        false => Value::record(fields),
    })
}

builtins![all_equal];
