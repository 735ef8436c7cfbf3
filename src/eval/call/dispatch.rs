//! S3: choosing a method by class, for `UseMethod`, `NextMethod` and generic builtins.

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Arguments;
use super::closure::{Lowered, Role};
use super::native::Native;
use crate::eval::node::Name;
use crate::eval::{Context, Eval, Flow, Jump, Machine};
use crate::value::{Argument, Builtin, Call, Closure, Env, Error, Logical, Result, Str, Value, bail};

/// How a method came to be chosen, which is what `NextMethod` goes on from.
#[derive(Clone)]
pub struct Dispatch {
    pub generic: Str,
    group: Option<&'static str>,
    classes: Value,
    /// How many of the classes have been tried.
    tried: usize,
    /// For an operator with two operands, which of them has the method.
    sides: Option<[bool; 2]>,
}

impl Dispatch {
    fn new(generic: Str, group: Option<&'static str>, classes: Value) -> Dispatch {
        Dispatch { generic, group, classes, tried: 0, sides: None }
    }

    /// The variables that a method called as `call` can read.
    pub(super) fn variables(&self, call: &Call) -> [Value; 2] {
        let name = |has_method: &bool| call.name().filter(|_| *has_method).cloned().unwrap_or_default();
        [self.generic.clone().into(), self.sides.as_ref().map_or(&[true][..], |sides| sides).iter().map(name).collect()]
    }
}

/// The names of `Dispatch::variables`.
pub const DISPATCH_VARIABLES: [&str; 2] = [".Generic", ".Method"];

pub struct Method {
    function: Value,
    name: Rc<MethodName>,
    dispatch: Dispatch,
}

impl Method {
    /// As the method of the operands that `sides` marks.
    fn on(self, sides: [bool; 2]) -> Method {
        Method { dispatch: Dispatch { sides: Some(sides), ..self.dispatch }, ..self }
    }

    /// R's one exception to the rule that two operands' methods must agree: a time plus or minus a time difference.
    fn moves_by(&self, other: &Method) -> bool {
        *other.name.text() == *"Ops.difftime"
            && matches!(self.name.text().as_str(), "+.Date" | "-.Date" | "+.POSIXt" | "-.POSIXt")
    }
}

/// `generic.class`, with what makes finding and calling it again quick.
struct MethodName {
    name: Name,
    /// The call that dispatched to it last, and that call under this name.
    renamed: Cell<Option<[Rc<Call>; 2]>>,
}

impl MethodName {
    fn new(name: &Str) -> Rc<MethodName> {
        Rc::new(MethodName { name: Name::new(name), renamed: Cell::new(None) })
    }

    fn text(&self) -> &Str {
        &self.name.text
    }

    /// What `sys.call` and messages show inside the method.
    fn rename(&self, call: &Rc<Call>) -> Rc<Call> {
        let pair = self.renamed.take().filter(|[last, _]| Rc::ptr_eq(last, call)).unwrap_or_else(|| {
            [call.clone(), Rc::new(call.rewritten(Value::symbol(self.text().clone()), call.arguments.clone()))]
        });
        let renamed = pair[1].clone();
        self.renamed.set(Some(pair));
        renamed
    }
}

/// By generic and class. Each collection of cycles empties it.
#[derive(Default)]
pub struct MethodNames(FxHashMap<(Str, Str), Rc<MethodName>>);

/// The argument that a function whose first parameter is `first` dispatches on.
fn dispatch_position(first: &str, arguments: &[Argument]) -> Option<usize> {
    let by_name =
        || arguments.iter().position(|argument| argument.name.as_ref().is_some_and(|name| first.starts_with(&**name)));
    let by_position = || arguments.iter().position(|argument| argument.name.is_none());
    let position = if first == "..." { None } else { by_name().or_else(by_position) };
    position.or((!arguments.is_empty()).then_some(0))
}

impl Native {
    /// Whether the second of two arguments can choose a method too.
    pub fn dispatches_on_both(&self) -> bool {
        matches!(self.group, Some("Ops" | "matrixOps"))
    }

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
    #[inline]
    fn find_named_method(&mut self, generic: &Str, class: &Str, env: &Env) -> Flow<Option<(Value, Rc<MethodName>)>> {
        let entry = self.method_names.0.entry((generic.clone(), class.clone()));
        let method = entry.or_insert_with(|| MethodName::new(&format!("{generic}.{class}").into())).clone();
        let found = method.name.function(self, env)?.or_else(|| self.methods.binding(method.text()));
        Ok(found.map(|function| (function, method)))
    }

    /// The method for the first class not yet tried that has one.
    fn find_method(&mut self, mut dispatch: Dispatch, env: &Env) -> Flow<std::result::Result<Method, Dispatch>> {
        let classes = dispatch.classes.clone();
        for class in classes.as_strings().unwrap_or_default().iter().skip(dispatch.tried) {
            dispatch.tried += 1;
            let mut found = self.find_named_method(&dispatch.generic, class, env)?;
            if let Some(group) = dispatch.group.filter(|_| found.is_none()) {
                found = self.find_named_method(&group.into(), class, env)?;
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
                let default = self.find_named_method(&dispatch.generic, &Str::short("default"), env)?;
                default.map(|(function, name)| Method { function, name, dispatch })
            }
        })
    }

    /// Whether the builtin `generic` may have a method for `object`, which has no class attribute.
    fn has_implicit_methods(&self, native: &Native, generic: &str, object: &Value) -> bool {
        let may_dispatch = |entry| self.realm.may_dispatch_implicitly(entry, object);
        !native.primitive && self.realm.library.find(generic).is_some_and(may_dispatch)
    }

    /// The method that takes the builtin's place for `object`.
    pub(in crate::eval) fn method_for(&mut self, native: &Native, object: &Value, env: &Env) -> Flow<Option<Method>> {
        let is_wanted = |generic: &&str| object.is_object() || self.has_implicit_methods(native, generic, object);
        let Some(generic) = native.generic.filter(is_wanted) else { return Ok(None) };
        let dispatch = Dispatch::new(generic.into(), native.group, object.dispatch_class());
        if native.primitive {
            return Ok(self.find_method(dispatch, env)?.ok());
        }
        let is_itself =
            |method: &Method| method.name.text().ends_with(".default") && method.function.as_closure().is_none();
        Ok(self.find_method_or_default(dispatch, env)?.filter(|method| !is_itself(method)))
    }

    pub(super) fn method_for_builtin(
        &mut self,
        native: &Native,
        arguments: &[Argument],
        call: &Rc<Call>,
        env: &Env,
    ) -> Flow<Option<Method>> {
        let Some(position) = native.dispatch_position(arguments) else { return Ok(None) };
        let method_at = |m: &mut Machine, position: usize| {
            let object = m.force(arguments[position].value.clone())?;
            m.method_for(native, &object, env)
        };
        let first = method_at(self, position)?;
        if !native.dispatches_on_both() || arguments.len() != 2 {
            return Ok(first);
        }
        match (first, method_at(self, 1 - position)?) {
            (Some(left), Some(right)) if left.moves_by(&right) => Ok(Some(left)),
            (Some(left), Some(right)) if right.dispatch.generic == *"+" && right.moves_by(&left) => Ok(Some(right)),
            (Some(left), Some(right))
                if left.name.text() != right.name.text() && !left.function.is_same_function(&right.function) =>
            {
                self.choose_between([left, right], arguments, call, env)
            }
            (left, right) => {
                let sides = [left.is_some(), right.is_some()];
                Ok(left.or(right).map(|method| method.on(sides)))
            }
        }
    }

    /// Lets `chooseOpsMethod` decide between the different methods of two operands, and warns if it does not.
    #[cold]
    fn choose_between(
        &mut self,
        methods: [Method; 2],
        operands: &[Argument],
        call: &Rc<Call>,
        env: &Env,
    ) -> Flow<Option<Method>> {
        let chooser = self.base.binding(&Str::new("chooseOpsMethod")).unwrap_or_default();
        for (own, other) in [(0, 1), (1, 0)] {
            let ([x, y], [mx, my]) =
                ([own, other].map(|at| &operands[at].value), [own, other].map(|at| &methods[at].function));
            let question = [x.clone(), y.clone(), mx.clone(), my.clone(), call.clone().into(), (own == 1).into()];
            let answer = self.apply(&chooser, question.into_iter().map(Argument::from).collect(), call, env)?;
            if answer.first().is_ok_and(|answer: Logical| answer == Logical::TRUE) {
                return Ok(methods.into_iter().nth(own).map(|method| method.on([own == 0, own == 1])));
            }
        }
        let ([left, right], generic) =
            (methods.each_ref().map(|method| method.name.text()), &methods[0].dispatch.generic);
        let message = format!("Incompatible methods (\"{left}\", \"{right}\") for \"{generic}\"");
        let warning = crate::eval::condition(&["simpleWarning", "warning"], message, self.current_call());
        self.warning(&warning, None).map(|()| None)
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
        let call = method.name.rename(call);
        self.apply_method(&method.function, arguments, &call, env, Some(method.dispatch))
    }
}

/// What `UseMethod` and `NextMethod` need of the function that they stand in.
struct Generic {
    function: Rc<Closure>,
    call: Rc<Call>,
    env: Env,
    caller: Env,
    arguments: Arguments,
    dispatch: Option<Dispatch>,
}

/// The argument that `function` dispatches on, as it was given.
fn dispatch_object(m: &mut Machine, function: &Closure, arguments: &[Argument]) -> Result<Value> {
    let Some(first) = function.definition.parameters.first() else {
        bail!("generic function must have at least one argument")
    };
    let given = dispatch_position(&first.name, arguments).map(|position| &arguments[position].value);
    Ok(m.force(given.filter(|given| !given.is_missing()).cloned().unwrap_or_default())?)
}

impl Generic {
    /// Replaces each argument that went to a named parameter by that parameter, which the method may have changed.
    fn pass_parameters(&mut self, m: &Machine) -> Result<()> {
        let closure = &self.function;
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
            self.calls.iter().rfind(|activation| *activation.env == env && activation.role == Role::Closure)
        });
        let mut generics = frames.filter_map(|activation| {
            let extras = activation.extras.as_ref()?;
            Some(Generic {
                arguments: extras.arguments.clone()?,
                dispatch: extras.dispatch.clone(),
                function: activation.function().as_closure()?.clone(),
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
    #[inline]
    fn find_visible_method(&mut self, dispatch: Dispatch, generic: &Closure, caller: &Env) -> Flow<Option<Method>> {
        if generic.env.is_global() {
            return self.find_method_or_default(dispatch, caller);
        }
        let near = self.find_method_or_default(dispatch.clone(), caller)?;
        let far = self.find_method_or_default(dispatch, &generic.env)?;
        let rank = |method: &Method| (method.dispatch.tried, method.name.text().ends_with(".default"));
        Ok(near.into_iter().chain(far).min_by_key(rank))
    }

    /// Calls the method and returns its value from the generic.
    pub fn use_method(&mut self, name: Str, object: Option<Value>) -> Result<Value> {
        let Generic { function, arguments, call, caller, env, .. } = self.enclosing_generic("UseMethod")?;
        let value = self.call_method(&name, object, &function, arguments, &call, &caller)?;
        Err(self.start_jump(Jump::Return(env, value)).into())
    }

    /// Hands a call of `generic` to the method for `object`, or else for its first argument.
    #[inline]
    pub(super) fn call_method(
        &mut self,
        name: &Str,
        object: Option<Value>,
        generic: &Closure,
        arguments: Arguments,
        call: &Rc<Call>,
        caller: &Env,
    ) -> Result<Value> {
        let classes = object.map_or_else(|| dispatch_object(self, generic, &arguments), Ok)?.dispatch_class();
        let dispatch = Dispatch::new(name.clone(), None, classes.clone());
        let Some(method) = self.find_visible_method(dispatch, generic, caller)? else {
            return Err(no_method(name, &classes));
        };
        Ok(self.apply_chosen(method, arguments, call, caller)?)
    }

    /// `extra` arguments replace those of the same name, and the rest follow them.
    pub fn next_method(&mut self, name: Option<Str>, extra: Arguments) -> Result<Value> {
        let mut generic = self.enclosing_generic("NextMethod")?;
        let dispatch = match generic.dispatch.take() {
            Some(dispatch) => dispatch,
            None => self.infer_dispatch(name, &generic)?,
        };
        generic.pass_parameters(self)?;
        if let (Some(field), "$" | "$<-") = (generic.arguments.get_mut(1), dispatch.generic.as_str()) {
            // These would take the parameter's name for the field's.
            field.value = self.force(field.value.take())?;
        }
        for argument in extra {
            match generic.arguments.iter_mut().find(|old| argument.name.is_some() && old.name == argument.name) {
                Some(old) => *old = argument,
                None => generic.arguments.push(argument),
            }
        }
        let method = match self.find_visible_method(dispatch.clone(), &generic.function, &generic.caller)? {
            Some(method) if !method.function.as_closure().is_some_and(|found| Rc::ptr_eq(found, &generic.function)) => {
                method
            }
            _ => match self.base.binding(&dispatch.generic) {
                Some(function) => Method { function, name: MethodName::new(&dispatch.generic), dispatch },
                None => bail!("no more methods for NextMethod"),
            },
        };
        Ok(self.apply_chosen(method, generic.arguments, &generic.call, &generic.caller)?)
    }

    /// A method that was called by its own name has no dispatch to go on from, so the name must tell.
    fn infer_dispatch(&mut self, given: Option<Str>, method: &Generic) -> Result<Dispatch> {
        let classes = dispatch_object(self, &method.function, &method.arguments)?.dispatch_class();
        let own_name = method.call.name().map_or("", Str::as_str);
        let mut names = classes.as_strings().unwrap_or_default().iter().enumerate();
        let split = names.find_map(|(at, class)| Some((own_name.strip_suffix(&**class)?.strip_suffix('.')?, at + 1)));
        let (prefix, tried) = split.or_else(|| Some((own_name.rsplit_once('.')?.0, 0))).unzip();
        let Some(generic) = given.or(prefix.map(Str::new)) else { bail!("generic function not specified") };
        Ok(Dispatch { tried: tried.unwrap_or(0), ..Dispatch::new(generic, None, classes) })
    }
}
