//! Dates, date-times and time differences, and what their classes have in common.
//!
//! A `Date` counts days and a `POSIXct` seconds from the start of 1970 in UTC, a `POSIXlt` is a list of calendar
//! fields, and a `difftime` is a number with units.

pub(super) mod arithmetic;
pub(super) mod breaks;
mod calendar;
pub(super) mod convert;
pub(super) mod describe;
pub(super) mod difference;
mod fields;
mod pattern;
pub(super) mod periods;
pub(super) mod pretty;
mod read;
pub(super) mod records;
pub(super) mod show;
pub(super) mod statistics;
pub(super) mod text;
mod times;
pub(super) mod vectors;
mod write;
pub(super) mod zone;

pub use calendar::MONTHS;

use crate::eval::FromArgument;
use crate::library::prelude::*;
use crate::value::{Attributes, CLASS};

const ZONE: &str = "tzone";
const UNITS: &str = "units";
/// The attributes that make numbers times.
const MARKS: [&str; 3] = [CLASS, ZONE, UNITS];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Date,
    Seconds,
    Fields,
    Difference,
}

impl Class {
    fn of(x: &Value) -> Option<Class> {
        x.as_vector()?.attributes.get(CLASS)?.as_strings()?.iter().find_map(|class| match class.as_str() {
            "Date" => Some(Class::Date),
            "POSIXct" => Some(Class::Seconds),
            "POSIXlt" => Some(Class::Fields),
            "difftime" => Some(Class::Difference),
            _ => None,
        })
    }

    /// `x`, which must be of this class.
    fn require(self, x: Value) -> Result<Value> {
        if Class::of(&x) == Some(self) { Ok(x) } else { bail!("wrong class") }
    }

    /// Like `require`, but dispatch may bring any object, as when a script's class borrows a method.
    fn receive(self, cx: &Context, x: Value) -> Result<Value> {
        if is_dispatched(cx, &x) { Ok(x) } else { self.require(x) }
    }

    /// Gives `numbers` this class, and the zone or units of `model`.
    fn mark(self, cx: &mut Context, numbers: Value, model: &Value) -> Result<Value> {
        match self {
            Class::Date => dates(numbers),
            Class::Seconds => date_times(numbers, model.attribute(ZONE)),
            Class::Fields => Class::Seconds.mark(cx, numbers, model).and_then(|x| convert::to_fields(cx, &x)),
            Class::Difference => numbers.with_class(&["difftime"])?.with_attribute(UNITS, model.attribute(UNITS)),
        }
    }

    /// R's error for an operation that makes no sense for the class.
    fn refuse(self, operation: &str) -> Error {
        Error::new(match self {
            Class::Date => format!("{operation} not defined for \"Date\" objects"),
            Class::Difference => format!("'{operation}' not defined for \"difftime\" objects"),
            Class::Seconds | Class::Fields => format!("'{operation}' not defined for \"POSIXt\" objects"),
        })
    }
}

/// The first argument of a method that adds a step to the default one, and then restores the class.
struct Classed(Value);

impl FromArgument for Classed {
    fn from_value(_: &mut Context, value: Value, name: &str) -> Result<Classed> {
        if value.is_object() { Ok(Classed(value)) } else { bail!("'{name}' has no class for this method to keep") }
    }
}

/// Like `Classed`, but only dispatch brings the method anything other than times, as when a script's class borrows it.
struct Timed(Value);

impl Timed {
    fn new(cx: &Context, value: Value, name: &str) -> Result<Timed> {
        if is_dispatched(cx, &value) || Class::of(&value).is_some() {
            Ok(Timed(value))
        } else {
            bail!("'{name}' holds no times")
        }
    }
}

impl FromArgument for Timed {
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Timed> {
        Timed::new(cx, value, name)
    }
}

fn is_dispatched(cx: &Context, x: &Value) -> bool {
    !cx.generic.is_empty() && x.is_object()
}

fn is_date(x: &Value) -> bool {
    Class::of(x) == Some(Class::Date)
}

fn is_difference(x: &Value) -> bool {
    Class::of(x) == Some(Class::Difference)
}

/// Whether `x` is a date or a date-time.
fn is_point(x: &Value) -> bool {
    Class::of(x).is_some_and(|class| class != Class::Difference)
}

/// The class of a date or a date-time. Anything else has no method for `generic`.
fn point_class(generic: &str, x: &Value) -> Result<Class> {
    let class = Class::of(x).filter(|&class| class != Class::Difference);
    class.ok_or_else(|| crate::eval::no_method(generic, &x.dispatch_class()))
}

/// `x`, as a `POSIXct` if it is a `POSIXlt`, so that it is an atomic vector with an element for each time.
pub fn atomic(cx: &mut Context, x: Value) -> Result<Value> {
    if Class::of(&x) == Some(Class::Fields) { convert::to_seconds(cx, &x) } else { Ok(x) }
}

/// The number of times in a `POSIXlt`, or of elements in anything else.
pub fn extent(x: &Value) -> usize {
    x.as_list().filter(|_| Class::of(x) == Some(Class::Fields)).map_or_else(|| x.len(), fields::count)
}

fn dates(days: impl Into<Value>) -> Result<Value> {
    days.into().with_attribute(CLASS, "Date")
}

fn date_times(seconds: impl Into<Value>, zone: impl Into<Value>) -> Result<Value> {
    seconds.into().with_class(&["POSIXct", "POSIXt"])?.with_attribute(ZONE, zone)
}

/// `Machine::remark`, about the builtin's own call.
fn remark(cx: &mut Context, message: String) -> Result<()> {
    let call = cx.call;
    Ok(cx.remark(&message, call)?)
}

/// The library's `function(x, ...)`.
fn forward(cx: &mut Context, function: &str, x: Value, more: impl IntoIterator<Item = Argument>) -> Result<Value> {
    cx.call_base(function, std::iter::once(x.into()).chain(more))
}

/// The numbers of `x`, with only their names and dimensions.
fn bare(x: Value) -> Result<Value> {
    let shape = x.attributes().filter(Attributes::is_shape);
    x.with_attributes(shape)
}

/// `x` without its class, zone and units.
fn unmarked(x: Value) -> Result<Value> {
    let others = x.attributes().filter(|name| !MARKS.contains(&name));
    x.with_attributes(others)
}

/// Gives `numbers` the class, zone and units of `model`.
fn like(model: &Value, mut numbers: Value) -> Result<Value> {
    let model = model.attributes();
    let kept = MARKS.into_iter().filter_map(|name| Some((name, model.get(name)?.clone())));
    numbers.edit_attributes(|attributes| kept.for_each(|(name, value)| attributes.set(name, value)))?;
    Ok(numbers)
}

/// Calls the library's `function` on the numbers of `x`, and gives the result the class of `x`.
fn on_numbers(cx: &mut Context, function: &str, x: Value, more: impl IntoIterator<Item = Argument>) -> Result<Value> {
    let (is_fields, x) = (Class::of(&x) == Some(Class::Fields), atomic(cx, x)?);
    let numbers = forward(cx, function, unmarked(x.clone())?, more)?;
    let result = like(&x, numbers)?;
    if is_fields { convert::to_fields(cx, &result) } else { Ok(result) }
}
