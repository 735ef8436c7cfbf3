//! Functions that work along the dimensions of matrices and arrays.

pub mod apply;
pub mod diagonal;
pub mod margins;
pub mod outer;
pub mod patterns;
pub mod slices;
pub mod sweep;

use super::repeat::cycle;
use crate::library::prelude::*;
use crate::value::{Attributes, DIM, DIMNAMES, index};

/// The extents of an array. A vector counts as an array of one dimension.
fn extents(x: &Value) -> Vec<usize> {
    x.dim().map_or_else(|| vec![x.len()], |dim| dim.iter().map(|&extent| extent as usize).collect())
}

/// `is.vector(x)`
pub fn is_bare_vector(x: &Value) -> bool {
    x.type_of().is_vector() && x.attributes().iter().all(|(name, _)| name == crate::value::NAMES)
}

/// The number of cells. One that overflows is too large to allocate anyway.
fn product(extents: &[usize]) -> usize {
    extents.iter().fold(1, |cells, &extent| cells.saturating_mul(extent))
}

/// One dimension of an array.
#[derive(Clone, Default)]
pub struct Axis {
    pub extent: usize,
    /// `NULL`, or a name for each position.
    pub labels: Value,
    /// The dimension's own name, if the array's `dimnames` have names.
    pub title: Option<Str>,
}

impl Axis {
    pub fn plain(extent: usize) -> Axis {
        Axis { extent, ..Axis::default() }
    }

    pub fn labelled(extent: usize, labels: Option<&[Str]>) -> Axis {
        Axis { extent, labels: labels.map(<[Str]>::to_vec).into(), title: None }
    }

    /// Dimension `at` of `x`, counted from zero.
    pub fn of(x: &Value, at: usize) -> Axis {
        let Some(dim) = x.dim() else { return Axis::labelled(x.len(), x.names()) };
        let dimnames = x.attribute(DIMNAMES).unwrap_or_default();
        let labels = dimnames.as_list().map(|all| all[at].clone()).unwrap_or_default();
        Axis { extent: dim[at] as usize, labels, title: dimnames.names().map(|titles| titles[at].clone()) }
    }

    fn all(x: &Value) -> Vec<Axis> {
        (0..x.dim().map_or(1, <[i32]>::len)).map(|at| Axis::of(x, at)).collect()
    }

    fn chosen(x: &Value, axes: &[usize]) -> Vec<Axis> {
        axes.iter().map(|&at| Axis::of(x, at)).collect()
    }

    pub fn untitled(self) -> Axis {
        Axis { title: None, ..self }
    }
}

/// The `dim` and `dimnames` of an array with these axes.
pub fn shape(axes: &[Axis]) -> Result<Attributes> {
    let Ok(dim) = axes.iter().map(|axis| i32::try_from(axis.extent)).collect::<Result<Value, _>>() else {
        bail!("'dim' specifies too large an array")
    };
    let mut attributes = Attributes::default();
    attributes.set(DIM, dim);
    let is_titled = axes.iter().any(|axis| axis.title.is_some());
    if is_titled || axes.iter().any(|axis| !axis.labels.is_empty()) {
        let labels = axes.iter().map(|axis| if axis.extent == 0 { Value::NULL } else { axis.labels.clone() });
        let titles = is_titled.then(|| Vec::from_iter(axes.iter().map(|axis| axis.title.clone().unwrap_or_default())));
        attributes.set(DIMNAMES, Value::list(labels.collect()).with_names(titles));
    }
    Ok(attributes)
}

/// `cells`, which must be just enough, as an array with these axes and no other attribute.
pub fn array(cells: impl Into<Value>, axes: &[Axis]) -> Result<Value> {
    let (cells, shape) = (cells.into(), shape(axes)?);
    match axes.iter().map(|axis| axis.extent).fold(1, usize::saturating_mul) {
        needed if needed == cells.len() => cells.with_attributes(shape),
        needed => bail!("dims [product {needed}] do not match the length of object [{}]", cells.len()),
    }
}

/// As `shape`, but those of a named vector unless there are several axes.
fn dropped_shape(axes: &[Axis]) -> Result<Attributes> {
    let mut attributes = Attributes::default();
    match axes {
        [] => {}
        [only] => attributes.set(crate::value::NAMES, only.labels.as_strings().map(<[Str]>::to_vec).into()),
        _ => return shape(axes),
    }
    Ok(attributes)
}

/// The dimensions of `x`, counted from zero, that a `MARGIN` argument picks by number or name.
pub fn margin_axes(x: &Value, margin: &Value) -> Result<Vec<usize>> {
    let Some(dim) = x.dim() else { bail!("dim(X) must have a positive length") };
    let dimnames = x.attribute(DIMNAMES).unwrap_or_default();
    let by_name = margin.type_of() == Type::Character;
    if by_name && dimnames.names().is_none() {
        bail!("'X' must have named dimnames");
    }
    let is_beyond = margin.type_of().is_real()
        && margin.cast::<f64>(&mut Quietly)?.iter().any(|&axis| -axis.trunc() > dim.len() as f64);
    if is_beyond || margin.is_factor() || (margin.type_of() == Type::Logical && margin.len() != dim.len()) {
        bail!("'MARGIN' does not match dim(X)");
    }
    let all = Value::from_iter(0..dim.len() as i32).with_names(dimnames.names().filter(|_| by_name));
    let axes = index::subset(&all, std::slice::from_ref(margin), true)?;
    match axes.cast::<i32>(&mut Quietly)?.iter().map(|&axis| usize::try_from(axis)).collect::<Result<Vec<_>, _>>() {
        Err(_) if by_name => bail!("not all elements of 'MARGIN' are names of dimensions"),
        Ok(axes) if (0..axes.len()).all(|at| !axes[..at].contains(&axes[at])) && !axes.is_empty() => Ok(axes),
        _ => bail!("'MARGIN' does not match dim(X)"),
    }
}

/// Each element of `x` `each` times, recycled to `len`. It is pending if it is long.
fn spread(cx: &Context, x: &Value, each: usize, len: usize, attributes: Attributes) -> Result<Operand> {
    match cx.repeated(x, each, len, &attributes) {
        Some(pending) => Ok(pending),
        None => cycle(x, each, len)?.with_attributes(attributes).map(Operand::new),
    }
}

/// `x`, or the matrix that its class makes of it, as a data frame does.
pub fn unframed(cx: &mut Context, x: Value) -> Result<Value> {
    if x.is_object() && x.dim().is_none() && x.type_of() == Type::List { cx.call_base("as.matrix", [x]) } else { Ok(x) }
}

/// `as.matrix(x)`, with its rows and columns.
pub fn as_matrix(cx: &mut Context, x: Value) -> Result<(Value, usize, usize)> {
    let x = if x.matrix_dim().is_some() { x } else { cx.call_base("as.matrix", [x])? };
    let Some((rows, columns)) = x.matrix_dim() else { bail!("argument is not a matrix") };
    Ok((x, rows, columns))
}
