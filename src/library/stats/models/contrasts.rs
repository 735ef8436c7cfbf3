//! Contrasts: the columns that stand for the levels of a factor in a model.

use super::least_squares::LeastSquares;
use super::parameters::{is_numeric, is_one_number};
use super::polynomial::Basis;
use super::{axis, doubles, unless_null};
use crate::eval::FromArgument;
use crate::library::base::algebra::identity;
use crate::library::base::arrays::{Axis, array};
use crate::library::prelude::*;
use crate::value::LEVELS;

const TOO_FEW_LEVELS: &str = "contrasts can be applied only to factors with 2 or more levels";

/// A `sparse` argument, which must be false.
struct Dense;

impl FromArgument for Dense {
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Dense> {
        if bool::from_value(cx, value, name)? { Err(Error::unsupported("sparse matrices")) } else { Ok(Dense) }
    }
}

/// The labels of the levels that `n` counts or lists.
fn levels_of(cx: &mut Context, n: &Value) -> Result<Value> {
    if !is_one_number(cx, n)? {
        return cx.call_base("as.character", [n.clone()]);
    }
    match n.first::<i32>()? {
        count @ 2.. => Value::range(1, 1, count as usize).labels(),
        _ => bail!("not enough degrees of freedom to define contrasts"),
    }
}

/// Like `levels_of`, where there must be something to contrast.
fn several_levels_of(cx: &mut Context, n: &Value) -> Result<Value> {
    let levels = levels_of(cx, n)?;
    if levels.len() < 2 {
        bail!("contrasts not defined for {} degrees of freedom", levels.len() as i32 - 1);
    }
    Ok(levels)
}

/// A matrix with a row for each level and one column fewer, or without `contrasts` an indicator for each level.
fn tabulated(levels: &Value, contrasts: bool, names: Value, cell: impl Fn(usize, usize) -> f64) -> Result<Value> {
    let count = levels.len();
    if count == 0 {
        bail!("there are no levels to define contrasts for");
    } else if !contrasts {
        return array(identity(count, count)?, &[axis(count, levels), axis(count, levels)]);
    }
    let mut cells = allocate(count * (count - 1))?;
    for column in 0..count - 1 {
        cells.extend((0..count).map(|level| cell(level, column)));
    }
    array(cells, &[axis(count, levels), axis(count - 1, &names)])
}

/// Contrasts of each level with the one at `base`. `n` is the levels, or their number.
///
/// ```r
/// contr.treatment(c("a", "b", "c"))
/// #>   b c
/// #> a 0 0
/// #> b 1 0
/// #> c 0 1
/// ```
#[builtin("contr.treatment(n, base = 1, contrasts = TRUE, sparse = FALSE)")]
fn treatment(cx: &mut Context, n: Value, base: Result<usize>, contrasts: bool, _: Dense) -> Result<Value> {
    if !contrasts {
        return tabulated(&levels_of(cx, &n)?, false, Value::NULL, |_, _| 0.0);
    }
    let (levels, base) = (several_levels_of(cx, &n)?, base?);
    let mut others = levels.as_strings().unwrap_or_default().to_vec();
    if !(1..=others.len()).contains(&base) {
        bail!("baseline group number out of range");
    }
    others.remove(base - 1);
    tabulated(&levels, contrasts, others.into(), |level, at| f64::from(level == at + usize::from(at + 1 >= base)))
}

/// Contrasts of each level with the last.
#[builtin("contr.SAS(n, contrasts = TRUE, sparse = FALSE)")]
fn against_last(cx: &mut Context, n: Value, contrasts: bool, sparse: Dense) -> Result<Value> {
    let last = levels_of(cx, &n)?.len();
    treatment(cx, n, Ok(last), contrasts, sparse)
}

/// Contrasts whose effects add up to zero.
#[builtin("contr.sum(n, contrasts = TRUE, sparse = FALSE)")]
fn sum_to_zero(cx: &mut Context, n: Value, contrasts: bool, _: Dense) -> Result<Value> {
    let levels = several_levels_of(cx, &n)?;
    tabulated(&levels, contrasts, Value::NULL, |level, at| {
        f64::from(level == at) - f64::from(level + 1 == levels.len())
    })
}

/// Contrasts of each level with the mean of those before it.
#[builtin("contr.helmert(n, contrasts = TRUE, sparse = FALSE)")]
fn helmert(cx: &mut Context, n: Value, contrasts: bool, _: Dense) -> Result<Value> {
    tabulated(&several_levels_of(cx, &n)?, contrasts, Value::NULL, |level, at| match level {
        _ if level <= at => -1.0,
        _ if level == at + 1 => level as f64,
        _ => 0.0,
    })
}

/// Orthogonal polynomials in the `scores` of the levels: the contrasts of an ordered factor.
#[builtin("contr.poly(n, scores = 1:n, contrasts = TRUE, sparse = FALSE)")]
fn polynomial(cx: &mut Context, n: Value, scores: Option<Value>, contrasts: bool, _: Dense) -> Result<Value> {
    const MOST_LEVELS: usize = 95;
    let count = several_levels_of(cx, &n)?.len();
    if count > MOST_LEVELS {
        bail!("orthogonal polynomials cannot be represented accurately enough for {} degrees of freedom", count - 1);
    }
    let scores = scores.unwrap_or(Value::range(1, 1, count));
    if !is_numeric(cx, &scores)? {
        bail!("'scores' must all be different numbers");
    }
    let scores = doubles(&scores)?;
    if scores.len() != count {
        bail!("'scores' argument is of the wrong length");
    }
    let constant = if contrasts { Vec::new() } else { vec![1.0; count] };
    let cells = [constant, Basis::fitted(&scores, count - 1)?.at_own_points(&scores)?].concat();
    let name = |degree: usize| match degree {
        1..=3 if contrasts => [".L", ".Q", ".C"][degree - 1].into(),
        _ => format!("^{degree}"),
    };
    let names = Value::strings((usize::from(contrasts)..count).map(name));
    array(cells, &[Axis::plain(count), axis(names.len(), &names)])
}

/// The contrasts that a factor has been given, or else the name of the function that makes the usual ones.
pub fn choice_for(cx: &Context, factor: &Value) -> Result<Value> {
    let usual = || cx.options.get("contrasts").element(usize::from(factor.inherits("ordered")));
    factor.attribute("contrasts").map_or_else(usual, Ok)
}

/// The matrix that `choice` is, or that the function which it is or names makes for `levels`.
pub fn contrast_matrix(cx: &mut Context, choice: &Value, levels: &Value) -> Result<Value> {
    if levels.len() < 2 {
        bail!("{TOO_FEW_LEVELS}");
    }
    let mut matrix = choice.clone();
    if choice.is_function() || choice.as_string().is_some() {
        let make = Function::from_value(cx, matrix, "contrasts")?;
        matrix = cx.apply(&make, [levels.clone()])?;
    }
    let (rows, columns) = matrix.matrix_dim().unwrap_or((matrix.len(), 1));
    match matrix.type_of().is_real() {
        false => bail!("numeric contrasts or contrast name expected"),
        true if rows != levels.len() => bail!("wrong number of contrast matrix rows"),
        true => matrix.coerce(Type::Double, cx).and_then(|matrix| match matrix.dim() {
            Some([_, _]) => Ok(matrix),
            _ => matrix.with_dim(&[rows, columns]),
        }),
    }
}

/// What a factor stores when it is given `choice`: a name as it is, or a matrix cut or completed to `count` columns.
pub fn settled(cx: &mut Context, choice: Value, levels: &Value, count: Result<Option<usize>>) -> Result<Value> {
    if choice.is_null() || choice.as_strings().is_some() {
        return Ok(choice);
    }
    let (given, rows) = (contrast_matrix(cx, &choice, levels)?, levels.len());
    let (mut cells, width, count) = (doubles(&given)?, given.len() / rows, count?.unwrap_or(rows - 1));
    if width < count {
        let span = LeastSquares::new([vec![1.0; rows], cells.clone()].concat(), rows, Vec::new())?;
        if span.qr.rank <= width {
            bail!("singular contrast matrix");
        }
        let mut complement = identity(rows, rows)?.split_off((width + 1) * rows);
        span.reflections().apply(&mut complement, false);
        cells.extend(complement);
    }
    cells.truncate(count.saturating_mul(rows));
    let count = cells.len() / rows;
    let names =
        given.dimnames(1).map(|names| Vec::from_iter((0..count).map(|at| names.get(at).cloned().unwrap_or_default())));
    let matrix = array(cells, &[axis(rows, levels), axis(count, &names.into())])?;
    if width >= count && choice.type_of() == Type::Integer { matrix.coerce(Type::Integer, cx) } else { Ok(matrix) }
}

/// A factor or logical vector as a factor.
pub fn as_factor(cx: &mut Context, x: Value) -> Result<Value> {
    match x.type_of() {
        Type::Logical => cx.call_base("factor", [x, vec![Logical::FALSE, Logical::TRUE].into()]),
        _ if x.is_factor() => Ok(x),
        _ => bail!("contrasts apply only to factors"),
    }
}

/// The matrix that codes the levels of a factor in a model, or without `contrasts` an indicator for each level.
#[builtin("contrasts(x, contrasts = TRUE, sparse = FALSE)")]
fn contrasts(cx: &mut Context, x: Value, contrasts: bool, sparse: Value) -> Result<Value> {
    let factor = as_factor(cx, x)?;
    let (levels, choice) = (Value::from(factor.attribute(LEVELS)), choice_for(cx, &factor)?);
    if !contrasts {
        return Dense::from_value(cx, sparse, "sparse")
            .and_then(|_| tabulated(&levels, false, Value::NULL, |_, _| 0.0));
    } else if choice.as_string().is_some() && IsTrue::from_value(cx, sparse.clone(), "sparse")?.0 {
        Dense::from_value(cx, sparse, "sparse")?;
    }
    contrast_matrix(cx, &choice, &levels)
}

/// Gives a factor its contrasts: a matrix, a function or a function's name. Too few columns are completed with
/// orthogonal ones, up to `how.many`.
#[builtin("`contrasts<-`(x, how.many = NULL, value)")]
fn set_contrasts(cx: &mut Context, x: Value, count: Result<Option<usize>>, value: Value) -> Result<Value> {
    let factor = as_factor(cx, x)?;
    let levels = Value::from(factor.attribute(LEVELS));
    if levels.len() < 2 {
        bail!("{TOO_FEW_LEVELS}");
    }
    factor.with_attribute("contrasts", settled(cx, value, &levels, count)?)
}

/// A factor with the contrasts `contr`, which may be written `treatment`, `sum`, `helmert`, `poly` or `SAS`.
#[builtin("C(object, contr, how.many, ...)")]
fn with_contrasts(cx: &mut Context, x: Value, given: Option<Lazy>, count: Option<Value>, dots: Dots) -> Result<Value> {
    let factor = cx.call_base("as.factor", [x])?;
    let short = given
        .as_ref()
        .and_then(|given| given.expression().as_symbol())
        .filter(|name| ["treatment", "sum", "helmert", "poly", "SAS"].contains(&name.as_str()));
    let mut choice = match (short, &given) {
        (Some(name), _) => format!("contr.{name}").into(),
        (None, Some(given)) => given.force(cx)?,
        (None, None) => crate::value::index::subset(
            &cx.options.get("contrasts"),
            &[(1 + i32::from(factor.inherits("ordered"))).into()],
            true,
        )?,
    };
    if choice.is_function() || (choice.as_strings().is_some() && (count.is_some() || !dots.is_empty())) {
        let (make, levels) = (Function::from_value(cx, choice, "contr")?, Value::from(factor.attribute(LEVELS)));
        choice = cx.apply(&make, [levels.into()].into_iter().chain(dots.0))?;
    }
    let count = count.and_then(unless_null).map(|count| usize::from_value(cx, count, "how.many")).transpose();
    set_contrasts(cx, factor, count, choice)
}

builtins![with_contrasts, treatment, against_last, sum_to_zero, helmert, polynomial, contrasts, set_contrasts];
