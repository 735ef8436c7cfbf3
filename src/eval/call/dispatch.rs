//! S3: choosing a method by class, for `UseMethod`, `NextMethod` and generic builtins.

use std::rc::Rc;

use smallvec::SmallVec;

use super::Arguments;
use super::closure::{Lowered, Role};
use super::native::Native;
use crate::eval::{Context, Eval, Flow, Jump, Machine};
use crate::value::{Argument, Builtin, Call, Env, Error, Result, Str, Value, bail};

/// How a method came to be chosen, which is what `NextMethod` goes on from.
#[derive(Clone)]
pub struct Dispatch {
    pub generic: Str,
    group: Option<&'static str>,
    classes: Value,
    /// How many of the classes have been tried.
    tried: usize,
}

pub struct Method {
    function: Value,
    name: Str,
    dispatch: Dispatch,
}

fn method_name(generic: &str, class: &str) -> Str {
    let mut name = SmallVec::<[u8; 64]>::new();
    [generic, ".", class].iter().for_each(|part| name.extend_from_slice(part.as_bytes()));
    Str::new(&String::from_utf8_lossy(&name))
}

/// The argument that a function whose first parameter is `first` dispatches on.
fn dispatch_position(first: &str, arguments: &[Argument]) -> Option<usize> {
    let by_name =
        || arguments.iter().position(|argument| argument.name.as_ref().is_some_and(|name| first.starts_with(&**name)));
    let by_position = || arguments.iter().position(|argument| argument.name.is_none());
    let position = if first == "..." { None } else { by_name().or_else(by_position) };
    position.or((!arguments.is_empty()).then_some(0))
}

impl Native {
    /// The argument that it dispatches on, if it is generic.
    pub fn dispatch_position(&self, arguments: &[Argument]) -> Option<usize> {
        let first = self.generic.and(self.parameters.first())?;
        match self.group {
            Some("Summary") => arguments.iter().position(|argument| !argument.is_named("na.rm")),
            _ => dispatch_position(first, arguments),
        }
    }
}

impl Machine {
    fn find_named_method(&mut self, generic: &str, class: &str, env: &Env) -> Flow<Option<(Value, Str)>> {
        let name = method_name(generic, class);
        let found = match self.get_function(env, &name)? {
            None => self.methods.binding(&name),
            found => found,
        };
        Ok(found.map(|function| (function, name)))
    }

    /// The method for the first class not yet tried that has one.
    fn find_method(&mut self, mut dispatch: Dispatch, env: &Env) -> Flow<std::result::Result<Method, Dispatch>> {
        let classes = dispatch.classes.clone();
        for class in classes.as_strings().unwrap_or_default().iter().skip(dispatch.tried) {
            dispatch.tried += 1;
            let mut found = self.find_named_method(&dispatch.generic, class, env)?;
            if let Some(group) = dispatch.group.filter(|_| found.is_none()) {
                found = self.find_named_method(group, class, env)?;
            }
            if let Some((function, name)) = found {
                return Ok(Ok(Method { function, name, dispatch }));
            }
        }
        Ok(Err(dispatch))
    }

    /// Like `find_method`, falling back on `generic.default`.
    fn find_method_or_default(&mut self, dispatch: Dispatch, env: &Env) -> Flow<Option<Method>> {
        Ok(match self.find_method(dispatch, env)? {
            Ok(method) => Some(method),
            Err(dispatch) => {
                let default = self.find_named_method(&dispatch.generic, "default", env)?;
                default.map(|(function, name)| Method { function, name, dispatch })
            }
        })
    }

    /// Whether a script may have a method of the builtin `generic` for values without a class attribute.
    fn has_implicit_methods(&self, native: &Native, generic: &str) -> bool {
        !native.primitive && self.realm.library.find(generic).is_some_and(|entry| self.realm.may_be_extended(entry))
    }

    /// The method that takes the builtin's place for `object`.
    pub(in crate::eval) fn method_for(&mut self, native: &Native, object: &Value, env: &Env) -> Flow<Option<Method>> {
        let is_wanted = |generic: &&str| object.is_object() || self.has_implicit_methods(native, generic);
        let Some(generic) = native.generic.filter(is_wanted) else { return Ok(None) };
        let dispatch =
            Dispatch { generic: generic.into(), group: native.group, classes: object.dispatch_class(), tried: 0 };
        if native.primitive {
            return Ok(self.find_method(dispatch, env)?.ok());
        }
        let is_itself = |method: &Method| method.name.ends_with(".default") && method.function.as_closure().is_none();
        Ok(self.find_method_or_default(dispatch, env)?.filter(|method| !is_itself(method)))
    }

    pub(super) fn method_for_builtin(
        &mut self,
        native: &Native,
        arguments: &[Argument],
        env: &Env,
    ) -> Flow<Option<Method>> {
        let Some(position) = native.dispatch_position(arguments) else { return Ok(None) };
        let method_at = |m: &mut Machine, position: usize| {
            let object = m.force(arguments[position].value.clone())?;
            m.method_for(native, &object, env)
        };
        let first = method_at(self, position)?;
        if native.group != Some("Ops") || arguments.len() != 2 {
            return Ok(first);
        }
        match (first, method_at(self, 1 - position)?) {
            (Some(left), Some(right))
                if left.name != right.name && !left.function.is_same_function(&right.function) =>
            {
                let (left, right, generic) = (left.name, right.name, left.dispatch.generic);
                let message = format!("Incompatible methods (\"{left}\", \"{right}\") for \"{generic}\"");
                let warning = crate::eval::condition(&["simpleWarning", "warning"], message, self.current_call());
                self.warning(&warning, None).map(|()| None)
            }
            (left, right) => Ok(left.or(right)),
        }
    }

    /// Calls the method that a builtin dispatched to.
    pub(in crate::eval) fn apply_chosen(
        &mut self,
        method: Method,
        mut arguments: Arguments,
        call: &Rc<Call>,
        env: &Env,
    ) -> Eval {
        if method.dispatch.group == Some("Summary") && !arguments.iter().any(|argument| argument.is_named("na.rm")) {
            arguments.push(Argument::named("na.rm", false));
        }
        let call = Rc::new(call.rewritten(Value::symbol(method.name), call.arguments.clone()));
        self.apply_method(&method.function, arguments, &call, env, Some(method.dispatch))
    }
}

/// What `UseMethod` and `NextMethod` need of the function that they stand in.
struct Generic {
    function: Value,
    call: Rc<Call>,
    env: Env,
    caller: Env,
    arguments: Arguments,
    dispatch: Option<Dispatch>,
}

impl Generic {
    /// The argument dispatched on, as it was given.
    fn object(&self, cx: &mut Context) -> Result<Value> {
        let first = self.function.as_closure().and_then(|closure| closure.definition.parameters.first());
        let Some(first) = first else { bail!("generic function must have at least one argument") };
        let given = dispatch_position(&first.name, &self.arguments).map(|position| &self.arguments[position].value);
        Ok(cx.force(given.filter(|given| !given.is_missing()).cloned().unwrap_or_default())?)
    }

    /// Replaces each argument that went to a named parameter by that parameter, which the method may have changed.
    fn pass_parameters(&mut self, m: &Machine) -> Result<()> {
        let Some(closure) = self.function.as_closure() else { return Ok(()) };
        let matching = Lowered::of(&closure.definition, m).matching(&self.arguments)?;
        for (argument, parameter) in self.arguments.iter_mut().zip(matching.0) {
            let name = &closure.definition.parameters[parameter].name;
            if name != "..." && !argument.value.is_missing() && self.env.has(name) {
                argument.value = Value::delayed(Value::symbol(name.clone()), &self.env);
            }
        }
        Ok(())
    }
}

/// The error for a generic function that has no method for any of `classes`.
pub fn no_method(generic: &str, classes: &Value) -> Error {
    let classes = match classes.as_strings().unwrap_or_default() {
        [only] => only.to_string(),
        many => format!("c({})", many.iter().map(|class| format!("'{class}'")).collect::<Vec<_>>().join(", ")),
    };
    Error::new(format!("no applicable method for '{generic}' applied to an object of class \"{classes}\""))
}

impl Context<'_> {
    /// Whether calling `builtin` on `object` would run a method instead.
    pub fn has_method(&mut self, builtin: &Builtin, object: &Value) -> Result<bool> {
        let env = self.env;
        Ok(self.method_for(builtin.native(), object, env)?.is_some())
    }

    fn enclosing_generic(&self, asker: &str) -> Result<Generic> {
        // `NextMethod` may stand in a helper function or an `eval` inside the method.
        let frames = self.env.ancestors().filter_map(|env| {
            self.calls.iter().rfind(|activation| activation.env == env && activation.role == Role::Closure)
        });
        let mut generics = frames.filter_map(|activation| {
            let extras = activation.extras.as_ref()?;
            Some(Generic {
                arguments: extras.arguments.clone()?,
                dispatch: extras.dispatch.clone(),
                function: activation.function.clone(),
                call: activation.call.clone(),
                env: activation.env.clone(),
                caller: activation.caller.clone(),
            })
        });
        match generics.next() {
            Some(generic) => Ok(generic),
            None => bail!("{asker} called from outside a function"),
        }
    }

    /// Looks where the generic was called, then where it was defined.
    fn find_visible_method(&mut self, dispatch: Dispatch, generic: &Generic) -> Flow<Option<Method>> {
        let home = generic.function.as_closure().map(|closure| &closure.env).filter(|home| !home.is_global());
        let Some(home) = home else { return self.find_method_or_default(dispatch, &generic.caller) };
        let near = self.find_method_or_default(dispatch.clone(), &generic.caller)?;
        let far = self.find_method_or_default(dispatch, home)?;
        let rank = |method: &Method| (method.dispatch.tried, method.name.ends_with(".default"));
        Ok(near.into_iter().chain(far).min_by_key(rank))
    }

    /// Calls the method and returns its value from the generic.
    pub fn use_method(&mut self, name: Str, object: Option<Value>) -> Result<Value> {
        let generic = self.enclosing_generic("UseMethod")?;
        let classes = object.map_or_else(|| generic.object(self), Ok)?.dispatch_class();
        let dispatch = Dispatch { generic: name.clone(), group: None, classes: classes.clone(), tried: 0 };
        let Some(method) = self.find_visible_method(dispatch, &generic)? else {
            return Err(no_method(&name, &classes));
        };
        let value = self.apply_chosen(method, generic.arguments, &generic.call, &generic.caller)?;
        let env = self.env.clone();
        Err(self.start_jump(Jump::Return(env, value)).into())
    }

    /// `extra` arguments replace those of the same name, and the rest follow them.
    pub fn next_method(&mut self, name: Option<Str>, extra: Arguments) -> Result<Value> {
        let mut generic = self.enclosing_generic("NextMethod")?;
        let dispatch = match generic.dispatch.take() {
            Some(dispatch) => dispatch,
            None => self.infer_dispatch(name, &generic)?,
        };
        generic.pass_parameters(self)?;
        for argument in extra {
            match generic.arguments.iter_mut().find(|old| argument.name.is_some() && old.name == argument.name) {
                Some(old) => *old = argument,
                None => generic.arguments.push(argument),
            }
        }
        let method = match self.find_visible_method(dispatch.clone(), &generic)? {
            Some(method) if !method.function.is_same_function(&generic.function) => method,
            _ => match self.base.binding(&dispatch.generic) {
                Some(function) => Method { function, name: dispatch.generic.clone(), dispatch },
                None => bail!("no more methods for NextMethod"),
            },
        };
        Ok(self.apply_chosen(method, generic.arguments, &generic.call, &generic.caller)?)
    }

    /// A method that was called by its own name has no dispatch to go on from, so the name must tell.
    fn infer_dispatch(&mut self, given: Option<Str>, method: &Generic) -> Result<Dispatch> {
        let classes = method.object(self)?.dispatch_class();
        let own_name = method.call.name().map_or("", Str::as_str);
        let mut names = classes.as_strings().unwrap_or_default().iter().enumerate();
        let split = names.find_map(|(at, class)| Some((own_name.strip_suffix(&**class)?.strip_suffix('.')?, at + 1)));
        let (prefix, tried) = split.or_else(|| Some((own_name.rsplit_once('.')?.0, 0))).unzip();
        let Some(generic) = given.or(prefix.map(Str::new)) else { bail!("generic function not specified") };
        Ok(Dispatch { generic, group: None, tried: tried.unwrap_or(0), classes })
    }
}
