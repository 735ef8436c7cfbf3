//! The names that code uses and those that it defines, by scope.
//!
//! A name counts as defined if any statement in reach could bind it to a function, in any order: a false alarm
//! costs more than a miss, which running the script reports anyway.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::format::deparse_line;
use crate::library::{has_package, package_in_gnu_r, table};
use crate::value::{Argument, Builtin, Call, Fault, Kind, Library, Location, Str, Value, with_stack};

/// Their arguments are not evaluated, or not as they are written.
const QUOTING: [&str; 12] =
    ["quote", "bquote", "substitute", "expression", "alist", "~", "aes", "?", "help", "missing", "rm", "detach"];
/// A name in their arguments may be a column.
const MASKING: [&str; 6] = ["with", "within", "subset", "transform", "evalq", "aggregate"];
/// They may define anything.
const HIDING: [&str; 5] = ["source", "sys.source", "load", "parse", "list2env"];
/// The parameters of builtins that take a function.
const FUNCTIONAL: [&str; 5] = ["FUN", "f", "fn", "gr", "fun"];

const TOP_LEVEL: usize = 0;

/// A function's body, or the top level.
#[derive(Default)]
struct Scope {
    outer: Option<usize>,
    variables: FxHashSet<Str>,
    /// Those of the variables that may be functions.
    functions: FxHashSet<Str>,
}

enum Need {
    Function(Str),
    /// A function that is passed by name, which may as well be a variable that holds one.
    Passed(Str),
    DataSet(Str),
    Package(Str),
    /// A function that is named with its package.
    Export(Str),
    /// The call of a builtin has an argument that it refuses, unless the script has a function of this name.
    Argument(Str, String),
}

pub struct Needs {
    scopes: Vec<Scope>,
    scope: usize,
    is_masked: bool,
    uses: Vec<(Need, usize, Location)>,
    sourced: Vec<(String, Location)>,
    /// The packages that the script asks about, and so may do without.
    optional: FxHashSet<Str>,
    /// The missing packages that it attaches.
    attached: Vec<Str>,
    has_hidden_code: bool,
}

impl Default for Needs {
    fn default() -> Needs {
        let (uses, sourced, optional, attached) = Default::default();
        let scopes = vec![Scope::default()];
        Needs { scopes, scope: TOP_LEVEL, is_masked: false, uses, sourced, optional, attached, has_hidden_code: false }
    }
}

fn builtin(name: &str) -> Option<&'static Builtin> {
    let entry = table().find(name).filter(|_| package_in_gnu_r(name) != Some("datasets"))?;
    if let Kind::Builtin(builtin) = table().load(entry).into_kind() { Some(builtin) } else { None }
}

/// Whether `name <- value` may define a function. `ts <- ts(x)` needs one instead.
fn may_define_function(name: &Str, value: &Value) -> bool {
    value.as_symbol().is_some() || value.as_call().is_some_and(|call| call.name() != Some(name))
}

fn is_function_literal(value: &Value) -> bool {
    value.as_call().is_some_and(|call| call.is_call_to("function"))
}

impl Needs {
    pub fn assume_defined(&mut self, names: impl IntoIterator<Item = Str>) {
        names.into_iter().for_each(|name| self.define(TOP_LEVEL, &name, true));
    }

    pub fn assume_hidden_code(&mut self) {
        self.has_hidden_code = true;
    }

    /// The paths given to `source` since the last call.
    pub fn take_sourced(&mut self) -> Vec<(String, Location)> {
        std::mem::take(&mut self.sourced)
    }

    fn define(&mut self, scope: usize, name: &Str, may_be_function: bool) {
        self.scopes[scope].variables.insert(name.clone());
        self.scopes[scope].functions.extend(may_be_function.then(|| name.clone()));
    }

    fn need(&mut self, need: Need, location: &Location) {
        self.uses.push((need, self.scope, location.clone()));
    }

    pub fn visit_statement(&mut self, code: &Value, location: &Location) {
        match code.kind() {
            Kind::Symbol(name) if !self.is_masked => self.need(Need::DataSet(name.clone()), location),
            Kind::Call(call) => with_stack(|| self.visit_call(call, call.location().unwrap_or(location))),
            _ => {}
        }
    }

    fn visit_arguments(&mut self, call: &Call, skipped: usize, location: &Location) {
        for (at, Argument { name, value }) in call.arguments.iter().enumerate().skip(skipped) {
            if let Some(name) = name {
                // It may be an item of a list that is attached, or a column.
                self.define(TOP_LEVEL, name, is_function_literal(value));
            }
            self.visit_statement(value, &call.argument_location(at).unwrap_or_else(|| location.clone()));
        }
    }

    fn visit_call(&mut self, call: &Rc<Call>, location: &Location) {
        let Some(name) = call.name() else {
            self.visit_statement(&call.function, location);
            return self.visit_arguments(call, 0, location);
        };
        self.need(Need::Function(name.clone()), location);
        let values = Vec::from_iter(call.parts().skip(1));
        match (name.as_str(), &values[..]) {
            ("function", [formals, body, ..]) => self.visit_function(formals, body, location),
            ("<-" | "=" | "<<-", [target, value]) => {
                self.visit_target(target, value, if name == "<<-" { TOP_LEVEL } else { self.scope }, location);
                self.visit_arguments(call, 1, location);
            }
            ("for", [variable, ..]) if let Some(variable) = variable.as_symbol() => {
                self.define(self.scope, variable, true);
                self.visit_arguments(call, 1, location);
            }
            ("$" | "@", [owner, _]) => self.visit_statement(owner, location),
            ("::" | ":::", [package, export])
                if let (Some(package), Some(export)) = (package.as_name(), export.as_name()) =>
            {
                let need =
                    if has_package(package) { Need::Export(export.clone()) } else { Need::Package(package.clone()) };
                self.need(need, location);
            }
            ("library" | "require" | "requireNamespace" | "loadNamespace", [package, ..]) => {
                self.visit_package(call, package, location);
            }
            ("source", [path, ..]) if let Some(path) = path.as_string() => {
                self.sourced.push((path.to_string(), location.clone()));
            }
            ("assign" | "delayedAssign" | "exists", [variable, ..]) if let Some(variable) = variable.as_string() => {
                self.define(TOP_LEVEL, variable, true);
                self.visit_arguments(call, 1, location);
            }
            (name, _) if QUOTING.contains(&name) => {}
            (name, _) => {
                self.has_hidden_code |= HIDING.contains(&name) || name == "assign";
                self.match_arguments(call, location);
                let masks = MASKING.contains(&name) || call.arguments.iter().any(|given| given.is_named("data"));
                // Only the data itself is sure to be a variable.
                let data = call.arguments.iter().find(|given| given.is_named("data")).or(call.arguments.first());
                if let Some(data) = data.filter(|data| masks && data.value.as_symbol().is_some()) {
                    self.visit_statement(&data.value, location);
                }
                let was_masked = self.is_masked;
                self.is_masked |= masks;
                self.visit_arguments(call, 0, location);
                self.is_masked = was_masked;
            }
        }
    }

    fn visit_function(&mut self, formals: &Value, body: &Value, location: &Location) {
        let outer = std::mem::replace(&mut self.scope, self.scopes.len());
        self.scopes.push(Scope { outer: Some(outer), ..Scope::default() });
        formals.names().unwrap_or_default().iter().for_each(|parameter| self.define(self.scope, parameter, true));
        let defaults = formals.as_list().unwrap_or_default();
        defaults.iter().chain([body]).for_each(|code| self.visit_statement(code, location));
        self.scope = outer;
    }

    /// `names(x)[2] <- value` needs `[<-`, `names<-` and `names`.
    fn visit_target(&mut self, target: &Value, value: &Value, scope: usize, location: &Location) {
        if let Some(name) = target.as_name() {
            return self.define(scope, name, may_define_function(name, value));
        }
        let mut place = target;
        while let Some(call) = place.as_call()
            && let Some(inner) = call.arguments.first()
        {
            if let Some(name) = call.name() {
                self.need(Need::Function(format!("{name}<-").into()), location);
            }
            match call.parts().nth(2).and_then(Value::as_name) {
                // The owner may be an environment in which code then runs.
                Some(field) if call.is_call_to("$") => self.define(TOP_LEVEL, field, is_function_literal(value)),
                _ => self.visit_arguments(call, 1, location),
            }
            place = &inner.value;
        }
        self.visit_statement(place, location);
    }

    fn visit_package(&mut self, call: &Call, package: &Value, location: &Location) {
        let attaches = call.is_call_to("library") || call.is_call_to("require");
        let is_literal = attaches && !call.arguments.iter().any(|given| given.is_named("character.only"));
        let Some(package) = package.as_string().or(package.as_symbol().filter(|_| is_literal)) else {
            self.has_hidden_code |= attaches;
            return;
        };
        if call.is_call_to("require") || call.is_call_to("requireNamespace") {
            self.optional.insert(package.clone());
        }
        if attaches && !has_package(package) && !self.attached.contains(package) {
            self.attached.push(package.clone());
        }
        self.need(Need::Package(package.clone()), location);
    }

    /// Notes the functions that a builtin is passed, and the arguments that it would refuse.
    fn match_arguments(&mut self, call: &Call, location: &Location) {
        let Some((name, builtin)) = call.name().and_then(|name| Some((name, builtin(name)?))) else { return };
        // A method may take other arguments, and with `...` or a package's pipe there are more than are written.
        let is_as_written = builtin.native().generic.is_none()
            && !builtin.native().primitive
            && call.parts().all(|part| part.as_symbol().is_none_or(|symbol| symbol != "..."));
        let matching = match builtin.matching(&call.arguments).map_err(|error| error.into_fault()) {
            Ok(matching) => matching,
            Err(Some(Fault::Message { text, .. })) if is_as_written => {
                return self.need(Need::Argument(name.clone(), format!("{text} in {name}()")), location);
            }
            Err(_) => return,
        };
        for (given, parameter) in call.arguments.iter().zip(matching.0) {
            let parameter = builtin.native().parameters[parameter];
            let takes_function = FUNCTIONAL.contains(&parameter) || (name == "do.call" && parameter == "what");
            let is_fixed = is_as_written && builtin.unsupported_parameters().any(|refused| refused == parameter);
            match given.value.as_name() {
                Some(passed) if takes_function => self.need(Need::Passed(passed.clone()), location),
                _ if is_fixed && given.name.is_some() && !may_be_default(builtin, parameter, &given.value) => {
                    let message = format!("vecr does not support the '{parameter}' argument of {name}()");
                    self.need(Need::Argument(name.clone(), message), location);
                }
                _ => {}
            }
        }
    }

    /// Each use of something that is missing: where, what, and whether it is beyond doubt.
    pub fn unmet(&self) -> impl Iterator<Item = (&Location, String, bool)> {
        self.uses.iter().filter_map(|(need, scope, location)| {
            let (message, is_certain) = self.lack(need, *scope)?;
            Some((location, message, is_certain))
        })
    }

    fn lack(&self, need: &Need, scope: usize) -> Option<(String, bool)> {
        let scopes = || std::iter::successors(Some(&self.scopes[scope]), |scope| Some(&self.scopes[scope.outer?]));
        let is_function = |name: &Str| scopes().any(|scope| scope.functions.contains(name));
        let is_variable = |name: &Str| scopes().any(|scope| scope.variables.contains(name));
        let absent =
            |name: &Str| table().why_absent(name).map(|reason| (format!("vecr does not support {reason}"), true));
        match need {
            Need::Function(name) if is_function(name) || table().find(name).is_some() => None,
            Need::Function(name) => absent(name).or_else(|| Some(self.unknown(name))),
            Need::Passed(name) | Need::DataSet(name) if is_variable(name) || table().find(name).is_some() => None,
            Need::DataSet(name) if package_in_gnu_r(name) != Some("datasets") => None,
            Need::Passed(name) | Need::DataSet(name) | Need::Export(name) => absent(name),
            Need::Package(name) if has_package(name) => None,
            Need::Package(name) => Some((format!("vecr has no package ‘{name}’"), !self.optional.contains(name))),
            Need::Argument(name, _) if is_function(name) || !self.attached.is_empty() => None,
            Need::Argument(_, message) => Some((message.clone(), true)),
        }
    }

    /// For a function that GNU R's standard packages lack too.
    fn unknown(&self, name: &Str) -> (String, bool) {
        let packages = Vec::from_iter(self.attached.iter().map(Str::as_str)).join(" or ");
        let origin = match self.has_hidden_code {
            _ if !packages.is_empty() => format!("; it may be from {packages}"),
            true => "; it may be in code that the script loads".into(),
            false => String::new(),
        };
        (format!("could not find function \"{name}\"{origin}"), origin.is_empty())
    }
}

/// Only a constant that differs from the signature's is sure to be refused.
fn may_be_default(builtin: &Builtin, parameter: &str, given: &Value) -> bool {
    let usage = builtin.signature.replace('\'', "\"");
    let is_constant = given.as_symbol().is_none() && given.as_call().is_none();
    let is_default =
        |text: String| usage.contains(&format!("{parameter} = {}", text.strip_suffix('L').unwrap_or(&text)));
    !is_constant || deparse_line(given).is_ok_and(is_default)
}
