//! Calling a function on each element: `lapply` and its kin.

use std::rc::Rc;

use super::combine::unlist;
use super::functions::make_function;
use super::generic::length;
use super::simplify::{Layer, Simplify, stacked};
use crate::eval::Repeated;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::value::{Call, step_into};

/// `x` as something whose elements can be taken one by one. A plain vector stays as it is.
pub fn iterable(cx: &mut Context, x: &Value) -> Result<Value> {
    let is_plain = x.type_of() <= Type::Expression && !x.is_object();
    if is_plain { Ok(x.clone()) } else { cx.call_base("as.list", [x.clone()]) }
}

/// Calls `FUN(X[[i]], ...)` for each element of the vector `x`, and gives `take` its position and the result.
#[inline(always)]
fn on_each(
    cx: &mut Context,
    x: &Value,
    function: &Value,
    dots: &[Argument],
    mut take: impl FnMut(&mut Context, usize, Value) -> Result<()>,
) -> Result<()> {
    let (mut call, is_inspected) = (Repeated::on_elements(function, dots), cx.is_inspected_by(function));
    cx.in_frame_for(function, &[("X", x), ("FUN", function)], dots, |cx| {
        for at in 0..x.len() {
            if is_inspected {
                cx.env.set(&"i".into(), Value::count(at + 1))?;
            }
            let result = call.call(cx, [x.element(at)?])?;
            take(cx, at, result)?;
        }
        Ok(())
    })
}

/// The result of `function` for each element of the vector `x`.
pub fn map(cx: &mut Context, x: &Value, function: &Value, dots: &[Argument]) -> Result<Vec<Value>> {
    let mut results = allocate(x.len())?;
    on_each(cx, x, function, dots, |_, _, result| {
        results.push(result);
        Ok(())
    })?;
    Ok(results)
}

/// The names of `x`, or else its strings.
fn names_or_strings(x: &Value) -> Option<&[Str]> {
    x.names().or_else(|| x.as_strings())
}

/// A list of `FUN` of each element of `X`, with the names of `X`.
///
/// ```r
/// lapply(c(a = 4), sqrt)
/// #> $a
/// #> [1] 2
/// #>
/// ```
#[builtin("lapply(X, FUN, ...)")]
pub fn lapply(cx: &mut Context, x: Value, function: Function, dots: LazyDots) -> Result<Value> {
    let x = iterable(cx, &x)?;
    Ok(Value::list(map(cx, &x, &function, &dots)?).with_names(x.names()))
}

/// Like `lapply`, but results of one length are joined into a vector or a matrix, as by `simplify2array`.
///
/// With `USE.NAMES`, strings without names name their own results.
///
/// ```r
/// sapply(1:4, function(x) x^2)
/// #> [1]  1  4  9 16
/// ```
#[builtin("sapply(X, FUN, ..., simplify = TRUE, USE.NAMES = TRUE)")]
fn sapply(
    cx: &mut Context,
    x: Value,
    function: Function,
    dots: LazyDots,
    simplify: Simplify,
    use_names: Clause,
) -> Result<Value> {
    let run = |cx: &mut Context| lapply(cx, x.clone(), Function(function.clone()), dots.clone());
    let mut results = cx.through_frame_for(&function, "lapply", &[("X", &x), ("FUN", &function)], &dots, run)?;
    if use_names.and(x.type_of() == Type::Character && results.names().is_none())? {
        let strings = x.as_strings().filter(|strings| strings.len() == results.len());
        results = results.with_names(strings);
    }
    simplify.apply(cx, results)
}

/// Like `sapply`, but each result must have the length of `FUN.VALUE`, and its type or a narrower number.
///
/// ```r
/// vapply(list(1:3, 4:5), length, integer(1))
/// #> [1] 3 2
/// ```
#[builtin("vapply(X, FUN, FUN.VALUE, ..., USE.NAMES = TRUE)")]
fn vapply(
    cx: &mut Context,
    x: Value,
    function: Function,
    template: Value,
    dots: LazyDots,
    Leading(use_names): Leading<bool>,
) -> Result<Value> {
    if !template.type_of().is_vector() {
        bail!("'FUN.VALUE' must be a vector");
    }
    let x = iterable(cx, &x)?;
    let mut layer = Layer::of(&template, true);
    let joined: Value = with_type!(template.type_of(), T => {
        let mut elements = allocate::<T>(x.len().saturating_mul(template.len()))?;
        on_each(cx, &x, &function, &dots, |cx, at, result| {
            check_against(&template, &result, at)?;
            if at == 0 && layer.dimnames.is_null() && template.len() != 1 {
                let is_array = template.dim().is_some();
                if !is_array || result.dim() == template.dim() {
                    layer.dimnames = Layer::of(&result, is_array).dimnames;
                }
            }
            match result.copy_inline() {
                Some(number) => elements.push(number.first()?),
                None => result.append_to(&mut elements, cx)?,
            }
            Ok(())
        })?;
        elements.into()
    });
    let names = names_or_strings(&x).filter(|_| use_names);
    if template.len() == 1 {
        return Ok(joined.with_names(names));
    } else if !use_names {
        layer.dimnames = Value::NULL;
    }
    stacked(joined, layer, x.len(), names)
}

#[inline]
fn check_against(template: &Value, result: &Value, at: usize) -> Result<()> {
    let (wanted, found, position) = (template.type_of(), result.type_of(), at + 1);
    if result.len() != template.len() {
        let (wanted, found) = (template.len(), result.len());
        bail!("values must be length {wanted},\n but FUN(X[[{position}]]) result is length {found}");
    } else if found != wanted && !(found.is_number() && wanted.is_number() && found < wanted) {
        bail!("values must be type '{wanted}',\n but FUN(X[[{position}]]) result is type '{found}'");
    }
    Ok(())
}

/// `FUN` of the first elements of all the arguments, then of the second ones, and so on, with recycling.
///
/// The items of `MoreArgs` go whole to every call. `SIMPLIFY` and `USE.NAMES` are as for `sapply`.
///
/// ```r
/// mapply(function(x, y) x + y, 1:4, c(10, 20))
/// #> [1] 11 22 13 24
/// ```
#[builtin("mapply(FUN, ..., MoreArgs = NULL, SIMPLIFY = TRUE, USE.NAMES = TRUE)")]
pub fn mapply(
    cx: &mut Context,
    function: Function,
    dots: Dots,
    more: Value,
    simplify: Simplify,
    use_names: Clause,
) -> Result<Value> {
    let use_names = use_names.and(!dots.is_empty())?;
    let lengths = dots.values().map(|x| length(cx, x)).collect::<Result<Vec<_>>>()?;
    let len = if lengths.contains(&0) { 0 } else { lengths.iter().copied().max().unwrap_or(0) };
    let is_inspected = cx.is_inspected_by(&function);
    let run = |cx: &mut Context| {
        let (mut call, mut results) = (parallel_call(&function, &dots, &more, |_| 0)?, allocate(len)?);
        for at in 0..len {
            if is_inspected {
                call = parallel_call(&function, &dots, &more, |position| at % lengths[position])?;
            }
            for (position, (x, &len)) in dots.values().zip(&lengths).enumerate() {
                call.set(position, element(cx, x, if at < len { at } else { at % len })?);
            }
            results.push(call.run(cx)?);
        }
        Ok(results)
    };
    let columns = if is_inspected { dots.clone().into_list() } else { Value::NULL };
    let results = cx.in_frame_for(&function, &[("dots", &columns), ("FUN", &function)], &dots, run)?;
    if len > 0 && lengths.iter().any(|own| len % own != 0) {
        cx.warn("longer argument not a multiple of length of shorter")?;
    }
    let first = dots.values().next().filter(|_| use_names).cloned().unwrap_or_default();
    let own_names = super::attributes::names_by_method(cx, &first)?;
    let names = own_names
        .as_strings()
        .or_else(|| first.as_strings())
        .map(|names| names.iter().cloned().chain(std::iter::repeat(Str::NA)).take(len).collect::<Vec<_>>());
    simplify.apply(cx, Value::list(results).with_names(names))
}

/// The call `function(dots[[1L]][[i]], dots[[2L]][[j]], more...)`, where `place` gives `i` and `j` from zero.
fn parallel_call(
    function: &Value,
    dots: &[Argument],
    more: &Value,
    place: impl Fn(usize) -> usize,
) -> Result<Repeated> {
    if more.as_list().is_none() && !more.is_null() {
        bail!("argument 'MoreArgs' of 'mapply' is not a list");
    }
    let fixed: Vec<Argument> = super::language::as_arguments(more).collect();
    let shown = |(argument, position): (&Argument, usize)| {
        let vector = Value::call("[[", [Value::symbol("dots"), Value::count(position + 1)]);
        Argument::new(argument.name.as_ref(), Value::call("[[", [vector, Value::count(place(position) + 1)]))
    };
    let call = Call::new(function.clone(), dots.iter().zip(0..).map(shown).chain(fixed.iter().cloned()).collect());
    Ok(Repeated::new(function, Rc::new(call), dots.len(), &fixed))
}

/// `x[[at + 1]]`
#[inline]
fn element(cx: &mut Context, x: &Value, at: usize) -> Result<Value> {
    let is_plain = x.type_of().is_vector() && !x.is_object();
    if is_plain { x.element(at) } else { cx.call_base("[[", [x.clone(), Value::count(at + 1)]) }
}

/// `mapply` that always gives a list.
#[builtin("Map(f, ..., MoreArgs = NULL, USE.NAMES = TRUE)")]
fn map_list(cx: &mut Context, function: Function, dots: Dots, more: Value, use_names: Clause) -> Result<Value> {
    let run = |cx: &mut Context| mapply(cx, Function(function.clone()), dots.clone(), more, Simplify::No, use_names);
    cx.through_frame_for(&function, "mapply", &[("FUN", &function)], &dots, run)
}

/// Evaluates `expr` `n` times, each in an environment of its own, and joins the results as `sapply` does.
///
/// ```r
/// replicate(3, 1 + 1)
/// #> [1] 2 2 2
/// ```
#[builtin("replicate(n, expr, simplify = \"array\")")]
fn replicate(cx: &mut Context, n: Value, expr: Result<Lazy>, simplify: Simplify) -> Result<Value> {
    let n = super::construct::size(&n)?;
    if n == 0 {
        return Ok(Value::list(Vec::new()));
    }
    let expr = expr?;
    let function = make_function(&Value::record([("...", Value::MISSING)]), expr.expression().clone(), cx.env.clone())?;
    let (mut call, mut results) = (Repeated::on_elements(&function, &[]), allocate(n)?);
    for _ in 0..n {
        results.push(call.call(cx, [0.into()])?);
    }
    simplify.apply(cx, Value::list(results))
}

/// A list of `FUN` of each variable of an environment. Names that start with a dot count only with `all.names`.
#[builtin("eapply(env, FUN, ..., all.names = FALSE, USE.NAMES = TRUE)")]
fn eapply(
    cx: &mut Context,
    env: Env,
    function: Function,
    dots: LazyDots,
    all: OffIfUnclear,
    OffIfUnclear(use_names): OffIfUnclear,
) -> Result<Value> {
    let variables = super::variables::environment_to_list(cx, env, all, OffIfUnclear(false), SpareDots)?;
    let results = map(cx, &variables, &function, &dots)?;
    Ok(Value::list(results).with_names(variables.names().filter(|_| use_names)))
}

/// `f` of each item of a nested list, at any depth, that is not a list and has one of the `classes`.
///
/// The other items stay if `how` is `"replace"`, and otherwise give `deflt`. `"unlist"` flattens the result.
///
/// ```r
/// rapply(list(1, list("a", 4)), sqrt, "numeric")
/// #> [1] 1 2
/// ```
#[builtin("rapply(object, f, classes = \"ANY\", deflt = NULL, how = c(\"unlist\", \"replace\", \"list\"), ...)")]
fn rapply(
    cx: &mut Context,
    object: Value,
    function: Function,
    classes: Value,
    default: Value,
    how: Option<Value>,
    dots: LazyDots,
) -> Result<Value> {
    let how = choice(how, &["unlist", "replace", "list"])?;
    if object.as_list().is_none() {
        bail!("'object' must be a list or expression");
    }
    let mut walk = Walk {
        call: Repeated::on_elements(&function, &dots),
        classes: classes.as_strings().ok_or_else(|| Error::invalid("classes"))?,
        default: (how != "replace").then_some(default),
    };
    let result = walk.visit(cx, &object)?;
    if how == "unlist" { unlist(result, true, true) } else { Ok(result) }
}

struct Walk<'a> {
    call: Repeated,
    classes: &'a [Str],
    /// Without one, items of other classes and the attributes of lists are kept.
    default: Option<Value>,
}

impl Walk<'_> {
    fn visit(&mut self, cx: &mut Context, x: &Value) -> Result<Value> {
        let Some(items) = x.as_list().or(x.is_null().then_some(&[])) else {
            let own = x.class();
            let is_chosen = |class: &Str| class == "ANY" || own.as_strings().is_some_and(|own| own.contains(class));
            return match self.classes.iter().any(is_chosen) {
                true => self.call.call(cx, [x.clone()]),
                false => Ok(self.default.as_ref().unwrap_or(x).clone()),
            };
        };
        let results = Value::list(step_into(|| items.iter().map(|item| self.visit(cx, item)).collect::<Result<_>>())?);
        match self.default {
            Some(_) => Ok(results.with_names(x.names())),
            None if x.is_null() => Ok(Value::NULL),
            None => results.coerce_bare(x.type_of(), cx)?.with_attributes(x.attributes().into_owned()),
        }
    }
}

builtins![lapply, sapply, vapply, mapply, map_list, replicate, eapply, rapply];
