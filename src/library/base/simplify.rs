//! Turning a list of results that are alike into a vector or an array.

use super::combine::join;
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
}

impl crate::eval::FromArgument for Simplify {
    fn from_value(_: &mut Context, value: Value, _: &str) -> Result<Simplify> {
        Ok(match value.as_string() {
            Some(text) if text == "array" => Simplify::Array,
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
                let joined = join(items, list.names().filter(|_| has_own_names), false, has_own_names)?;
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
fn simplify2array(cx: &mut Context, x: Value, higher: Result<bool>, except: Option<Value>) -> Result<Value> {
    if x.type_of() > Type::Expression {
        bail!("'x' must be a list or atomic vector");
    } else if !x.type_of().is_list() && except.is_none() {
        return Ok(x);
    }
    let x = cx.call_base("as.list", [x])?;
    let items = x.as_list().unwrap_or_default();
    let has_arrays = items.iter().any(|item| item.dim().is_some());
    let simplify = if has_arrays && higher? { Simplify::Array } else { Simplify::Matrix };
    let Some(except) = except else { return simplify.apply(cx, x) };
    match common_length(cx, items)? {
        Some(len) if len > 1 || !except.cast::<i32>(cx)?.contains(&(len as i32)) => simplify.stack(&x, items, len),
        _ => simplify.apply(cx, x),
    }
}

builtins![simplify2array];
