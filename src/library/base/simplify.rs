//! Turning a list of results that are alike into a vector or an array.

use super::combine::{join, unordered};
use super::generic::length;
use crate::library::prelude::*;
use crate::value::DIMNAMES;

/// How far `sapply` and its kin go.
#[derive(Clone, Copy, PartialEq)]
pub enum Simplify {
    No,
    /// To a vector, or to a matrix with a column for each result.
    Matrix,
    /// The same, but results that are arrays keep their dimensions.
    Array,
    /// No flag at all, which is an error only once there is a matrix to make.
    Unclear,
}

impl crate::eval::FromArgument for Simplify {
    fn from_value(_: &mut Context, value: Value, _: &str) -> Result<Simplify> {
        Ok(match value.as_string() {
            Some(text) if text == "array" => Simplify::Array,
            _ if value.len() > 1 || value.is_function() => Simplify::Unclear,
            None if value.type_of() == Type::Logical && value.first::<Logical>()? == Logical::FALSE => Simplify::No,
            _ => Simplify::Matrix,
        })
    }
}

impl Simplify {
    /// Joins the items of `list` if they have one length, which is not zero.
    pub fn apply(self, cx: &mut Context, list: Value) -> Result<Value> {
        let items = list.as_list().filter(|_| self != Simplify::No).unwrap_or_default();
        match common_length(cx, items)? {
            None | Some(0) => Ok(list),
            Some(1) => {
                let has_own_names = items.iter().any(|item| item.names().is_some());
                let joined = unordered(join(items, list.names().filter(|_| has_own_names), false, has_own_names)?)?;
                Ok(match joined.len() == items.len() {
                    true => joined.with_names(list.names().filter(|_| !has_own_names)),
                    false => list,
                })
            }
            Some(len) => self.stack(&list, items, len),
        }
    }

    /// Sets `items`, each of length `len`, side by side.
    fn stack(self, list: &Value, items: &[Value], len: usize) -> Result<Value> {
        if self == Simplify::Unclear {
            return Err(Error::invalid("simplify"));
        }
        let joined = join(items, None, false, false)?;
        if Some(joined.len()) != len.checked_mul(items.len()) {
            return Ok(list.clone());
        }
        let joined = if joined.is_factor() { joined.labels()? } else { joined };
        let keeps_dim = self == Simplify::Array && items.iter().all(|item| item.dim() == items[0].dim());
        stacked(joined, Layer::of(&items[0], keeps_dim), items.len(), list.names())
    }
}

pub fn common_length(cx: &mut Context, items: &[Value]) -> Result<Option<usize>> {
    let Some((first, rest)) = items.split_first() else { return Ok(None) };
    let common = length(cx, first)?;
    for item in rest {
        if length(cx, item)? != common {
            return Ok(None);
        }
    }
    Ok(Some(common))
}

/// The shape of one result in a stack of them.
pub struct Layer {
    extents: Vec<usize>,
    /// A list with an item for each extent, or `NULL`.
    pub dimnames: Value,
}

impl Layer {
    pub fn of(model: &Value, keeps_dim: bool) -> Layer {
        match model.dim().filter(|_| keeps_dim) {
            Some(dim) => Layer {
                extents: dim.iter().map(|&extent| extent as usize).collect(),
                dimnames: model.attribute(DIMNAMES).into(),
            },
            None => Layer {
                extents: vec![model.len()],
                dimnames: model.names().map(|names| Value::list(vec![names.to_vec().into()])).into(),
            },
        }
    }
}

/// Makes `elements` an array of `count` layers, which `names` name.
pub fn stacked(elements: Value, layer: Layer, count: usize, names: Option<&[Str]>) -> Result<Value> {
    let array = elements.with_dim(&[&layer.extents[..], &[count]].concat())?;
    if layer.dimnames.is_null() && names.is_none() {
        return Ok(array);
    }
    let mut dimnames = layer.dimnames.as_list().map_or_else(|| vec![Value::NULL; layer.extents.len()], Vec::from);
    dimnames.push(names.map(<[Str]>::to_vec).into());
    let titles = layer.dimnames.names().map(|titles| [titles, &[Str::EMPTY]].concat());
    array.with_attribute(DIMNAMES, Value::list(dimnames).with_names(titles))
}

/// Joins the items of a list that all have one length: single elements into a vector, others into a matrix.
///
/// With `higher`, items that are arrays of one shape give an array with a dimension more. Lengths in `except`
/// do not give a matrix.
///
/// ```r
/// simplify2array(list(1:2, 3:4))
/// #>      [,1] [,2]
/// #> [1,]    1    3
/// #> [2,]    2    4
/// ```
#[builtin("simplify2array(x, higher = TRUE, except = c(0L, 1L))")]
fn simplify2array(cx: &mut Context, x: Value, higher: Value, except: Option<Value>) -> Result<Value> {
    if x.type_of() > Type::Expression {
        bail!("'x' must be a list or atomic vector");
    }
    if x.type_of().is_atomic() && except.is_none() {
        return Ok(x);
    }
    let list = cx.call_base("as.list", [x.clone()])?;
    let items = list.as_list().unwrap_or_default();
    let Some(len @ 1..) = common_length(cx, items)? else { return Ok(x) };
    let simplify = match higher.first::<Logical>()? {
        _ if higher.len() != 1 || !higher.type_of().is_number() => Simplify::Unclear,
        Logical::FALSE => Simplify::Matrix,
        _ => Simplify::Array,
    };
    let is_exempt = except.map_or(Ok(true), |except| except.cast::<i32>(cx).map(|lengths| lengths.contains(&1)))?;
    match x.type_of().is_list() {
        true if len == 1 && is_exempt => simplify.apply(cx, list),
        false if is_exempt || x.dim().is_some() => Ok(x),
        _ => simplify.stack(&list, items, len),
    }
}

builtins![simplify2array];
