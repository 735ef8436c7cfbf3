//! Which argument goes to which parameter: exact names, then partial names, then positions.

use smallvec::{SmallVec, smallvec};

use crate::format::deparse_line;
use crate::value::{Argument, Call, Error, Result, Value, bail};

/// For each argument, the index of its parameter. Many may go to `...`.
pub struct Matching(pub SmallVec<[usize; 8]>);

const UNMATCHED: usize = usize::MAX;

impl Matching {
    /// Only the arguments' names matter, except to the error message.
    pub fn new(parameters: &[impl AsRef<str>], arguments: &[Argument]) -> Result<Matching> {
        let name_of = |parameter: usize| parameters[parameter].as_ref();
        let dots = (0..parameters.len()).position(|parameter| name_of(parameter) == "...");
        let before_dots = dots.unwrap_or(parameters.len());
        if arguments.iter().all(|argument| argument.name.is_none())
            && (dots.is_some() || arguments.len() <= before_dots)
        {
            return Ok(Matching((0..arguments.len()).map(|position| position.min(before_dots)).collect()));
        }
        let mut targets: SmallVec<[usize; 8]> = smallvec![UNMATCHED; arguments.len()];
        let mut taken: SmallVec<[bool; 16]> = smallvec![false; parameters.len()];
        let named = || arguments.iter().enumerate().filter_map(|(at, argument)| Some((at, argument.name.as_deref()?)));
        let twice = |parameter| {
            Error::new(format!("formal argument \"{}\" matched by multiple actual arguments", name_of(parameter)))
        };

        for (at, name) in named() {
            if let Some(parameter) = (0..parameters.len()).find(|&p| name_of(p) == name && Some(p) != dots) {
                if std::mem::replace(&mut taken[parameter], true) {
                    return Err(twice(parameter));
                }
                targets[at] = parameter;
            }
        }

        let taken_exactly = taken.clone();
        for (at, name) in named() {
            let mut candidates = (0..before_dots).filter(|&p| !taken_exactly[p] && name_of(p).starts_with(name));
            let Some(parameter) = candidates.next().filter(|_| targets[at] == UNMATCHED) else { continue };
            if candidates.next().is_some() {
                bail!("argument {} matches multiple formal arguments", at + 1);
            } else if std::mem::replace(&mut taken[parameter], true) {
                return Err(twice(parameter));
            }
            targets[at] = parameter;
        }

        let mut free = (0..before_dots).filter(|&parameter| !taken[parameter]);
        for (target, argument) in targets.iter_mut().zip(arguments).filter(|(target, _)| **target == UNMATCHED) {
            let by_position = if argument.name.is_none() { free.next() } else { None };
            *target = by_position.or(dots).unwrap_or(UNMATCHED);
        }

        if targets.contains(&UNMATCHED) { Err(unused(parameters, arguments, &targets)) } else { Ok(Matching(targets)) }
    }
}

#[cold]
fn unused(parameters: &[impl AsRef<str>], arguments: &[Argument], targets: &[usize]) -> Error {
    let unused = arguments.iter().zip(targets).filter(|(_, target)| **target == UNMATCHED);
    let unused: Vec<Argument> = unused
        .map(|(argument, _)| Argument::new(argument.name.as_ref(), argument.value.expression().clone()))
        .collect();
    let plural = if unused.len() > 1 { "s" } else { "" };
    let text = deparse_line(&Call::new(Value::symbol("f"), unused).into()).unwrap_or_default();
    let names: Vec<&str> = parameters.iter().map(AsRef::as_ref).collect();
    Error::new(format!("unused argument{plural} {}", text.trim_start_matches('f')))
        .hint((!names.is_empty()).then(|| format!("the function's parameters are {}", names.join(", "))))
}
