//! `type.convert`: strings as the type that they spell.

use super::column::{Column, LOSSES, Rules};
use super::decimal_mark;
use crate::library::base::strings::Text;
use crate::library::choice::choose;
use crate::library::prelude::*;
use crate::value::{NAMES, step_into};

builtins!(type_convert);

fn convert(cx: &mut Context, x: &Value, rules: &mut Rules, as_is: bool) -> Result<Value> {
    if let Some(items) = x.as_list().filter(|_| x.type_of() == Type::List) {
        let items = step_into(|| items.iter().map(|item| convert(cx, item, rules, as_is)).collect::<Result<Value>>())?;
        return items.with_attributes(x.attributes().into_owned());
    }
    let mut column = Column::new(None);
    for text in Text::new(cx, x.clone())?.iter() {
        if text.is_na() { column.push_missing() } else { column.push(text, rules) }?;
    }
    let mut converted = column.finish(cx)?;
    if !rules.tries_logical && converted.type_of() == Type::Logical {
        // Only missing values have come so far, and the next type fits those too.
        converted = converted.coerce(Type::Integer, cx)?;
    } else if !as_is && converted.type_of() == Type::Character {
        converted = cx.call_base("factor", [converted])?;
    }
    let shape = x.attributes().shape();
    let mut kept = shape.iter().filter(|(name, _)| *name != NAMES);
    kept.try_fold(converted, |converted, (name, value)| converted.with_attribute(name, value.clone()))
}

/// Strings as the first of logical, integer, double and complex that fits them all. If none does they stay
/// strings, or without `as.is` become a factor. A list or a data frame is converted item by item.
///
/// `numerals` says what to do with a number that has more digits than a double holds: `"allow.loss"`, `"warn.loss"`,
/// or with `"no.loss"` keep the strings.
///
/// ```r
/// type.convert(c("1", "NA", "3"), as.is = TRUE)
/// #> [1]  1 NA  3
/// ```
#[builtin("type.convert(x, na.strings = 'NA', as.is, dec = '.', numerals = 'allow.loss', tryLogical = TRUE)", generic)]
fn type_convert(
    cx: &mut Context,
    x: Value,
    markers: Value,
    as_is: Option<OffIfUnclear>,
    dec: Value,
    numerals: Value,
    OffIfUnclear(tries_logical): OffIfUnclear,
) -> Result<Value> {
    let Some(markers) = markers.as_strings() else { return Err(Error::invalid("na.strings")) };
    let dec = dec.as_strings().and_then(<[Str]>::first).map_or(Ok('.'), decimal_mark)?;
    if as_is.is_none() {
        cx.warn("'as.is' should be specified by the caller; using TRUE")?;
    }
    let mut rules = Rules::new(markers, dec);
    (rules.loss, rules.tries_logical) = (choose(&numerals, LOSSES)?, tries_logical);
    convert(cx, &x, &mut rules, as_is.is_none_or(|OffIfUnclear(as_is)| as_is))
}
