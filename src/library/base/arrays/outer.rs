//! Functions of every pair of elements from two arrays.

use vecr_kernel::Binary;

use super::slices::permuted;
use super::{Axis, array, product, shape, spread};
use crate::eval::FromArgument;
use crate::library::prelude::*;
use crate::value::{Attributes, DIM, DIMNAMES};

/// `rep(x, each = each, length.out = len)`, without a shape.
fn stretched(cx: &mut Context, x: &Value, each: usize, len: usize) -> Result<Value> {
    if !x.is_object() {
        return spread(cx, x, each, len, Attributes::default())?.into_value(cx);
    }
    let counts = [("each", each), ("length.out", len)].map(|(name, count)| Argument::named(name, Value::count(count)));
    cx.call_base("rep", [x.clone().into()].into_iter().chain(counts))
}

/// The product of each pair, as a matrix product would give it: never in integers.
fn products(cx: &mut Context, x: &Value, y: &Value, len: usize, attributes: Attributes) -> Result<Operand> {
    if [x, y].iter().any(|side| !side.type_of().is_number() || side.is_factor()) {
        bail!("requires numeric/complex matrix/vector arguments");
    }
    let y = y.coerce(y.type_of().max(Type::Double), cx)?;
    let y = spread(cx, &y, x.len(), len, Attributes::default())?;
    cx.binary(Binary::Multiply, [Operand::new(x.clone()), y], len, attributes)
}

/// The array of `FUN(x, y)` for each element `x` of `X` and `y` of `Y`. Its dimensions are those of both.
///
/// `FUN` is called once, on two long vectors. An operator needs no such vectors, and fuses with what surrounds it.
///
/// ```r
/// outer(1:2, 1:3, "+")
/// #>      [,1] [,2] [,3]
/// #> [1,]    2    3    4
/// #> [2,]    3    4    5
/// ```
#[builtin("outer(X, Y, FUN = \"*\", ...)")]
fn outer(cx: &mut Context, x: Value, y: Value, function: Value, dots: LazyDots) -> Result<Operand> {
    let (len, attributes) = (product(&[x.len(), y.len()]), shape(&[Axis::all(&x), Axis::all(&y)].concat())?);
    if function.as_string().is_some_and(|name| name == "*") {
        if !dots.is_empty() {
            bail!("using ... with FUN = \"*\" is an error");
        }
        return products(cx, &x, &y, len, attributes);
    }
    let function = Function::from_value(cx, function, "FUN")?;
    if function.is_operator() && dots.is_empty() && [&x, &y].iter().all(|x| x.type_of().is_atomic() && !x.is_object()) {
        let operands = [spread(cx, &x, 1, len, attributes)?, spread(cx, &y, x.len(), len, Attributes::default())?];
        return cx.apply_fused(&function, operands);
    }
    let pairs = [stretched(cx, &x, 1, len)?, stretched(cx, &y, x.len(), len)?].map(Argument::from);
    let mut result = cx.apply(&function, pairs.into_iter().chain(dots.0))?;
    result.set_attribute(crate::value::NAMES, Value::NULL)?;
    for name in [DIM, DIMNAMES] {
        result.set_attribute(name, attributes.get(name).cloned().into())?;
    }
    Ok(Operand::new(result))
}

/// The outer product: `outer(X, Y)`.
#[builtin("`%o%`(X, Y)")]
fn outer_product(cx: &mut Context, x: Value, y: Value) -> Result<Operand> {
    outer(cx, x, y, "*".into(), LazyDots::default())
}

/// Labels such as `"a:x"` for each pair of positions.
fn paired_labels(x: &Axis, y: &Axis) -> Value {
    let label = |axis: &Axis, at: usize| axis.labels.as_strings().map_or(Str::EMPTY, |labels| labels[at].clone());
    let pairs = (0..x.extent).flat_map(|i| (0..y.extent).map(move |j| (i, j)));
    Value::strings(pairs.map(|(i, j)| format!("{}:{}", label(x, i), label(y, j))))
}

/// The block array in which each element `x` of `X` is replaced by `FUN(x, Y)`.
///
/// With `make.dimnames`, each position is named after the two that it comes from.
#[builtin("kronecker(X, Y, FUN = \"*\", make.dimnames = FALSE, ...)")]
fn kronecker(cx: &mut Context, x: Value, y: Value, function: Value, named: bool, dots: LazyDots) -> Result<Value> {
    let mut sides = [Axis::all(&x), Axis::all(&y)];
    let rank = sides[0].len().max(sides[1].len());
    sides.iter_mut().for_each(|axes| axes.resize(rank, Axis::plain(1)));
    let pairs = outer(cx, x, y, function, dots)?.into_value(cx)?;
    let interleaved = Vec::from_iter((0..rank).flat_map(|axis| [rank + axis, axis]));
    let cells = permuted(&array(pairs, &sides.concat())?, &interleaved)?;
    let named = named && sides.iter().flatten().any(|axis| !axis.labels.is_null());
    let merged = sides[0].iter().zip(&sides[1]).map(|(x, y)| Axis {
        labels: if named { paired_labels(x, y) } else { Value::NULL },
        ..Axis::plain(x.extent * y.extent)
    });
    array(cells, &Vec::from_iter(merged))
}

/// The Kronecker product: `kronecker(X, Y)`.
#[builtin("`%x%`(X, Y)")]
fn kronecker_product(cx: &mut Context, x: Value, y: Value) -> Result<Value> {
    kronecker(cx, x, y, "*".into(), false, LazyDots::default())
}

builtins![outer, outer_product, kronecker, kronecker_product];
