//! The locale, the language of messages and the environment variables.
//!
//! Changes stay inside one interpreter: the process's own settings are only ever read.

use std::collections::BTreeMap;

use super::strings::Text;
use crate::eval::FromArgument;
use crate::library::prelude::*;
use crate::value::{Collation, parse_locale};

/// In the order in which `Sys.getlocale` lists them.
const CATEGORIES: [&str; 8] =
    ["LC_CTYPE", "LC_NUMERIC", "LC_TIME", "LC_COLLATE", "LC_MONETARY", "LC_MESSAGES", "LC_PAPER", "LC_MEASUREMENT"];
/// Those that `LC_ALL` sets.
const MAIN_CATEGORIES: [&str; 4] = ["LC_CTYPE", "LC_TIME", "LC_COLLATE", "LC_MONETARY"];

#[derive(Default)]
struct Locales(BTreeMap<&'static str, String>);

fn category_named(name: &str) -> Result<&'static str> {
    CATEGORIES.into_iter().find(|category| *category == name).ok_or_else(|| Error::invalid("category"))
}

fn locale_of(cx: &mut Context, category: &str) -> String {
    let chosen = cx.state::<Locales>().0.get(category).cloned();
    chosen.unwrap_or_else(|| if category == "LC_NUMERIC" { "C".into() } else { cx.gate.locale(category) })
}

/// The name of the locale for one category, or a list of them all.
#[builtin(r#"Sys.getlocale(category = "LC_ALL")"#)]
fn get_locale(cx: &mut Context, category: Str) -> Result<String> {
    if category != *"LC_ALL" {
        return Ok(locale_of(cx, category_named(&category)?));
    }
    let all = CATEGORIES.map(|category| format!("{category}={}", locale_of(cx, category)));
    Ok(if all.iter().all(|setting| setting.ends_with("=C")) { "C".into() } else { all.join(";") })
}

/// Chooses the locale, or with `""` the process's. It decides the order of strings, which in `"C"` is that of their
/// code points. Text stays UTF-8 and messages English.
///
/// ```r
/// invisible(Sys.setlocale("LC_COLLATE", "C"))
/// sort(c("b", "a", "B"))
/// #> [1] "B" "a" "b"
/// ```
#[builtin(r#"Sys.setlocale(category = "LC_ALL", locale = "")"#)]
fn set_locale(cx: &mut Context, category: Str, locale: Str) -> Result<String> {
    let categories = if category == *"LC_ALL" { MAIN_CATEGORIES.to_vec() } else { vec![category_named(&category)?] };
    let is_plain = matches!(locale.as_str(), "C" | "POSIX");
    if !is_plain && (category == *"LC_NUMERIC" || !(locale.is_empty() || parse_locale(&locale).is_some())) {
        cx.warn(&format!("OS reports request to set locale to \"{locale}\" cannot be honored"))?;
        return Ok(String::new());
    }
    for category in categories {
        let name = match locale.as_str() {
            "" => cx.gate.locale(category),
            name => if is_plain { "C" } else { name }.into(),
        };
        if category == "LC_COLLATE" {
            cx.collation = Collation::new(&name);
        }
        cx.state::<Locales>().0.insert(category, name);
    }
    get_locale(cx, category)
}

/// Says that text is UTF-8.
#[builtin("l10n_info()")]
fn l10n_info() -> Result<Value> {
    Ok(Value::record([
        ("MBCS", true.into()),
        ("UTF-8", true.into()),
        ("Latin-1", false.into()),
        ("codeset", "UTF-8".into()),
    ]))
}

/// Where GNU R would look for a translation: a string, NA or `NULL`. Messages are never translated.
pub struct Domain;

impl Domain {
    /// Of several strings the first counts, and an NA must be logical.
    fn among_several(cx: &mut Context, value: Value) -> Result<Domain> {
        if value.type_of().is_number() && value.type_of() != Type::Logical {
            bail!("invalid 'domain' value");
        }
        let first = value.as_strings().and_then(<[Str]>::first).cloned();
        Domain::from_value(cx, first.map_or(value, Value::from), "domain")
    }
}

impl FromArgument for Domain {
    fn from_value(_: &mut Context, value: Value, name: &str) -> Result<Domain> {
        let is_na = value.type_of().is_atomic()
            && value.len() == 1
            && with_elements!(value.elements()?, only => only[0].is_na());
        if value.is_null() || value.as_string().is_some() || is_na {
            Ok(Domain)
        } else {
            bail!("invalid '{name}' value")
        }
    }
}

/// Its arguments as strings. Messages are never translated.
#[builtin("gettext(..., domain = NULL, trim = TRUE)")]
fn gettext(cx: &mut Context, mut messages: Dots, domain: Value, _trim: Value) -> Result<Value> {
    let is_in_domain = domain.type_of() == Type::Character && domain.as_string().is_none_or(|name| !name.is_empty());
    if messages.values().any(|message| !message.is_empty()) {
        Domain::among_several(cx, domain)?;
    }
    for message in messages.iter_mut() {
        message.name.take_if(|_| is_in_domain);
        message.value = cx.call_base("as.character", [message.value.take()])?;
    }
    cx.call_base("c", messages.0)
}

/// `msg1` if `n` is one, and otherwise `msg2`.
#[builtin("ngettext(n, msg1, msg2, domain = NULL)")]
fn ngettext(cx: &mut Context, Leading(n): Leading<usize>, singular: Str, plural: Str, domain: Value) -> Result<Str> {
    Domain::among_several(cx, domain)?;
    Ok(if n == 1 { singular } else { plural })
}

/// The values of the environment variables `x`, or of all. One that is not set gives `unset`.
#[builtin(r#"Sys.getenv(x = NULL, unset = "", names = NA)"#)]
fn get_variables(cx: &mut Context, x: Option<Text>, unset: Text, names: Logical) -> Result<Value> {
    let unset = unset.single(cx, "unset")?;
    let x = match x {
        Some(x) => x,
        None => Text(Value::strings(cx.gate.variables()?.keys().map(String::as_str))),
    };
    let value_of = |name: &Str| Ok(cx.gate.variable(name)?.map_or_else(|| unset.clone(), |value| Str::new(&value)));
    let values: Value = x.iter().map(value_of).collect::<Result<_>>()?;
    Ok(values.with_names(names.get().unwrap_or(x.len() > 1).then_some(&x[..])))
}

/// Sets environment variables for this interpreter.
#[builtin("Sys.setenv(...)", invisible)]
fn set_variables(cx: &mut Context, settings: Dots) -> Result<Value> {
    for Argument { name, value } in settings.iter() {
        let Some(name) = name else { bail!("all arguments must be named") };
        let value = Text::new(cx, value.clone())?;
        let [value] = &value[..] else { bail!("wrong length for argument") };
        cx.gate.set_variable(name, Some(value))?;
    }
    Ok(settings.iter().map(|_| Logical::TRUE).collect())
}

/// Removes environment variables for this interpreter.
#[builtin("Sys.unsetenv(x)", invisible)]
fn unset_variables(cx: &mut Context, x: Text) -> Result<Value> {
    x.iter().try_for_each(|name| cx.gate.set_variable(name, None))?;
    Ok(x.iter().map(|_| Logical::TRUE).collect())
}

builtins![get_locale, set_locale, l10n_info, gettext, ngettext, get_variables, set_variables, unset_variables];
