//! Joining values end to end: `c`, `unlist`, `append` and `list`.

use std::fmt::Write;

use smallvec::SmallVec;

use super::factor::unify;
use super::generic::{length, select};
use super::sequence::ordinals;
use crate::eval::Numeric;
use crate::library::prelude::*;
use crate::value::{CLASS, Convert, Data, poll_at, step_into, with_stack};

/// Joins its arguments into one vector, of the highest of their types.
///
/// Names are kept, and other attributes dropped. Factors give a factor with all their levels. With `recursive`,
/// lists are flattened as `unlist` does.
///
/// ```r
/// c(a = 1, b = 2:3)
/// #>  a b1 b2
/// #>  1  2  3
/// ```
#[builtin("c(..., recursive = FALSE, use.names = TRUE)", primitive, generic, quick = quick_c)]
fn c(dots: Dots, OffIfUnclear(recursive): OffIfUnclear, OnIfUnclear(use_names): OnIfUnclear) -> Result<Value> {
    let names = Argument::names(&dots).filter(|_| use_names);
    let items: SmallVec<[Value; 8]> = dots.0.into_iter().map(|argument| argument.value).collect();
    join(&items, names.as_deref(), recursive, use_names)
}

/// Joins factors into one with the levels of all. Among other values, a factor counts as its codes.
#[builtin("c.factor(..., recursive = TRUE)")]
fn c_factor(mut dots: Dots, recursive: bool) -> Result<Value> {
    dots.retain(|argument| !argument.value.is_null());
    c(dots, OffIfUnclear(recursive), OnIfUnclear(true))
}

fn quick_c(items: &[Value]) -> Option<Value> {
    fn numbers<T: Convert + Copy>(items: &[Value], len: usize) -> Result<Value> {
        let mut numbers: Vec<T> = allocate(len)?;
        for item in items {
            match item.as_vector() {
                None => numbers.push(item.first()?),
                Some(_) => numbers.extend_from_slice(&item.cast(&mut Quietly)?),
            }
        }
        Ok(numbers.into())
    }
    let (mut ty, mut len) = (Type::Null, 0);
    for item in items {
        let (own_type, own_len) = match item.kind() {
            Kind::Double(_) => (Type::Double, 1),
            Kind::Integer(_) => (Type::Integer, 1),
            Kind::Vector(vector) if vector.attributes.is_empty() => (vector.data.type_of(), vector.data.len()),
            _ => (Type::List, 0),
        };
        (ty, len) = (ty.max(own_type), len + own_len);
    }
    match ty {
        Type::Double => numbers::<f64>(items, len).ok(),
        Type::Integer => numbers::<i32>(items, len).ok(),
        _ if items.iter().any(|item| item.is_object() || item.is_missing()) => None,
        _ => join(items, None, false, true).ok(),
    }
}

/// Joins the items of a list into one vector, as `c` joins its arguments. Anything else is left as it is.
///
/// Unless `recursive` is `FALSE`, lists inside it are flattened too.
///
/// ```r
/// unlist(list(a = 1, b = list(c = 2, d = 3)))
/// #>   a b.c b.d
/// #>   1   2   3
/// ```
#[builtin("unlist(x, recursive = TRUE, use.names = TRUE)", generic)]
pub fn unlist(x: Value, recursive: bool, use_names: bool) -> Result<Value> {
    match x.as_list() {
        Some(items) if x.type_of() == Type::List => {
            join(items, x.names().filter(|_| use_names), recursive, use_names).and_then(unordered)
        }
        _ => Ok(x),
    }
}

/// Of all the ways to join ordered factors, only `c` keeps their order.
pub fn unordered(joined: Value) -> Result<Value> {
    if joined.is_factor() { joined.with_attribute(CLASS, "factor") } else { Ok(joined) }
}

/// `x` with `values` put in after its first `after` elements.
#[builtin("append(x, values, after = length(x))")]
fn append(
    cx: &mut Context,
    First(x): First,
    values: Value,
    First(after): First<Option<Numeric<f64>>>,
) -> Result<Value> {
    let after = after.map(|after| after.0);
    if after.is_some_and(|after| after.is_nan() || after < 0.0) {
        return Err(Error::invalid("after"));
    }
    let len = length(cx, &x)?;
    let parts = match after.map_or(len, |after| after as usize) {
        // So dates and factors keep their class when they are appended to an empty vector.
        0 => vec![values, x],
        after if after < len => {
            vec![select(cx, &x, ordinals(0..after))?, values, select(cx, &x, ordinals(after..len))?]
        }
        _ => vec![x, values],
    };
    concatenate(cx, &parts)
}

/// A list of its arguments, with their names.
#[builtin("list(...)", primitive, quick = |items| (!items.iter().any(Value::is_missing)).then(|| Value::list(items.to_vec())))]
fn list(dots: Dots) -> Result<Value> {
    Ok(dots.into_list())
}

/// `c(parts...)`, by a method if there is one.
pub fn concatenate(cx: &mut Context, parts: &[Value]) -> Result<Value> {
    if parts.first().is_some_and(Value::is_object) {
        return cx.call_base("c", parts.iter().cloned());
    }
    join(parts, None, false, true)
}

/// The elements of `items`, which `tags` name, in one vector.
pub fn join(items: &[Value], tags: Option<&[Str]>, recursive: bool, use_names: bool) -> Result<Value> {
    let mut survey = Survey { recursive, ty: Type::Null, len: 0, has_names: tags.is_some(), only_factors: true };
    items.iter().try_for_each(|item| survey.add(item))?;
    let joined = match survey.ty {
        Type::Null => return Ok(Value::NULL),
        _ if survey.only_factors => unify(&leaves(items))?,
        Type::Expression => Value::boxed(Data::Expression(survey.elements(items)?)),
        ty => with_type!(ty, T => survey.elements::<T>(items)?.into()),
    };
    if !(use_names && survey.has_names && survey.len > 0) {
        return Ok(joined);
    }
    let mut namer = Namer { recursive, names: allocate(survey.len)?, path: String::new() };
    namer.name_items(items, tags, Scope::default())?;
    Ok(joined.with_names(Some(namer.names)))
}

/// What the result of joining will be.
struct Survey {
    recursive: bool,
    ty: Type,
    len: usize,
    has_names: bool,
    only_factors: bool,
}

impl Survey {
    #[inline]
    fn add(&mut self, item: &Value) -> Result<()> {
        self.has_names |= item.names().is_some();
        match item.as_list() {
            Some(items) if self.recursive => {
                // Lists that share their items can take longer to walk than any size would suggest.
                step_into(|| items.iter().try_for_each(|item| self.add(item)))?;
            }
            _ => {
                let ty = if item.type_of() <= Type::Expression { item.type_of() } else { Type::List };
                (self.ty, self.len) = (self.ty.max(ty), self.len.saturating_add(size(item)));
                self.only_factors = self.only_factors && item.is_factor();
            }
        }
        Ok(())
    }

    fn elements<T: Convert>(&self, items: &[Value]) -> Result<Vec<T>> {
        let mut elements = allocate(self.len)?;
        self.append(&mut elements, items)?;
        Ok(elements)
    }

    fn append<T: Convert>(&self, out: &mut Vec<T>, items: &[Value]) -> Result<()> {
        for (at, item) in items.iter().enumerate() {
            poll_at(at)?;
            match item.as_list() {
                _ if item.copy_inline().is_some() => out.push(item.first()?),
                Some(items) if self.recursive => step_into(|| self.append(out, items))?,
                _ if item.type_of() > Type::Expression => {
                    Value::list(vec![item.clone()]).append_to(out, &mut Quietly)?
                }
                _ if let Some(same) = T::downcast(item.elements()?) => out.extend_from_slice(same),
                _ => item.append_to(out, &mut Quietly)?,
            }
        }
        Ok(())
    }
}

/// The values in `items` that are not lists, at any depth.
fn leaves(items: &[Value]) -> Vec<&Value> {
    let (mut leaves, mut waiting) = (Vec::new(), Vec::from_iter(items.iter().rev()));
    while let Some(item) = waiting.pop() {
        match item.as_list() {
            Some(inner) => waiting.extend(inner.iter().rev()),
            None => leaves.push(item),
        }
    }
    leaves
}

/// Makes each element's name from the path of tags above it, and its own name or else its number.
struct Namer {
    recursive: bool,
    names: Vec<Str>,
    path: String,
}

/// The elements under the nearest tag.
#[derive(Clone, Copy, Default)]
struct Scope {
    start: usize,
    /// Whether more than one of them would have the tag alone for a name.
    numbered: bool,
}

impl Namer {
    fn name_items(&mut self, items: &[Value], tags: Option<&[Str]>, outer: Scope) -> Result<()> {
        for (at, item) in items.iter().enumerate() {
            let (outer_path, mut scope) = (self.path.len(), outer);
            if let Some(tag) = tags.map(|tags| &tags[at]).filter(|tag| !tag.is_empty()) {
                self.extend_path(tag);
                scope = Scope { start: self.names.len(), numbered: self.untagged(item) > 1 };
            }
            match item.as_list() {
                Some(inner) if self.recursive => with_stack(|| self.name_items(inner, item.names(), scope)),
                _ => (0..size(item))
                    .try_for_each(|at| self.name(item.names().map_or(&Str::EMPTY, |own| &own[at]), scope)),
            }?;
            self.path.truncate(outer_path);
        }
        Ok(())
    }

    fn name(&mut self, own: &Str, scope: Scope) -> Result<()> {
        let outer_path = self.path.len();
        if outer_path == 0 {
            self.names.push(own.clone());
            return Ok(());
        } else if !own.is_empty() {
            self.extend_path(own);
        } else if scope.numbered {
            write!(self.path, "{}", self.names.len() - scope.start + 1).ok();
        }
        self.names.push(Str::new(&self.path));
        self.path.truncate(outer_path);
        poll_at(self.names.len())
    }

    fn extend_path(&mut self, tag: &str) {
        self.path.extend((!self.path.is_empty()).then_some('.'));
        self.path.push_str(tag);
    }

    /// How many elements `item` has outside its named items.
    fn untagged(&self, item: &Value) -> usize {
        let Some(items) = item.as_list().filter(|_| self.recursive) else { return size(item) };
        let is_untagged = |&at: &usize| item.names().is_none_or(|names| names[at].is_empty());
        with_stack(|| (0..items.len()).filter(is_untagged).map(|at| self.untagged(&items[at])).sum())
    }
}

/// How many elements `item` contributes. What is not a vector is one item of a list.
fn size(item: &Value) -> usize {
    if item.type_of() <= Type::Expression { item.len() } else { 1 }
}

builtins![c, c_factor, unlist, append, list];
