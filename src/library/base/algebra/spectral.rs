//! Eigenvalues and singular values.

use vecr_linalg::{Eigen, Svd, Vectors, complex_eigen, complex_svd, hermitian_eigen, real_eigen, symmetric_eigen};

use super::scalar::Scalar;
use super::{abandonable, copy_of, matrix, steps};
use crate::eval::Numeric;
use crate::library::base::arrays::as_matrix;
use crate::library::prelude::*;
use crate::value::{CLASS, DIM};

fn require_finite(x: &Value) -> Result<()> {
    let is_finite = match x.elements()? {
        Elements::Complex(cells) => cells.iter().all(|z| z.is_finite()),
        _ => x.type_of().is_real() && x.cast::<f64>(&mut Quietly)?.iter().all(|x| x.is_finite()),
    };
    if is_finite { Ok(()) } else { bail!("infinite or missing values in 'x'") }
}

fn is_symmetric(cx: &mut Context, x: &Value, order: usize) -> Result<bool> {
    if let Elements::Double(cells) = x.elements()?
        && (0..order).all(|i| (0..i).all(|j| cells[i + j * order] == cells[j + i * order]))
    {
        return Ok(true);
    }
    let unnamed = x.clone().with_attributes(x.attributes().filter(|name| name == DIM))?;
    Ok(cx.call_base("isSymmetric", [unnamed])?.first::<Logical>()? == Logical::TRUE)
}

type Solver<T, U> = fn(Vec<T>, usize, bool) -> Result<Eigen<U>, vecr_linalg::Error>;

fn spectrum<T: Send + 'static, U: Send + 'static>(
    solve: Solver<T, U>,
    cells: Vec<T>,
    order: usize,
    vectors: bool,
) -> Result<Eigen<U>> {
    // The iterations take many times the steps of an elimination.
    Ok(abandonable(10.0 * steps(order, order), move || solve(cells, order, vectors))??)
}

fn real_parts(numbers: &[Complex64]) -> Value {
    numbers.iter().map(|z| z.re).collect()
}

fn values_and_vectors(cx: &mut Context, x: &Value, order: usize, symmetric: bool, vectors: bool) -> Result<[Value; 2]> {
    let is_real = |z: &Complex64| z.im.abs() <= 10.0 * f64::EPSILON * z.re.abs();
    Ok(match (x.type_of(), symmetric) {
        (Type::Complex, true) => {
            let Eigen { values, vectors } = spectrum(hermitian_eigen, copy_of(cx, x)?, order, vectors)?;
            [real_parts(&values), vectors.into()]
        }
        (Type::Complex, false) => {
            let Eigen { values, vectors } = spectrum(complex_eigen, copy_of(cx, x)?, order, vectors)?;
            [values.into(), vectors.into()]
        }
        (_, true) => {
            let Eigen { values, vectors } = spectrum(symmetric_eigen, copy_of(cx, x)?, order, vectors)?;
            [values.into(), vectors.into()]
        }
        (_, false) => match spectrum(real_eigen, copy_of(cx, x)?, order, vectors)? {
            Eigen { values, vectors } if values.iter().all(is_real) => [real_parts(&values), real_parts(&vectors)],
            Eigen { values, vectors } => [values.into(), vectors.into()],
        },
    })
}

/// The eigenvalues of a square matrix, the largest first, and a vector of length one for each.
///
/// Of a `symmetric` matrix only the lower triangle is read. Other matrices have their values in order of modulus.
///
/// ```r
/// eigen(matrix(c(2, 1, 1, 2), nrow = 2))$values
/// #> [1] 3 1
/// ```
#[builtin("eigen(x, symmetric = isSymmetric(x), only.values = FALSE)")]
fn eigen(cx: &mut Context, x: Value, symmetric: Option<bool>, only_values: bool) -> Result<Value> {
    let (x, order, columns) = as_matrix(cx, x)?;
    if order == 0 {
        bail!("0 x 0 matrix");
    } else if order != columns {
        bail!("non-square matrix in 'eigen'");
    }
    require_finite(&x)?;
    let symmetric = symmetric.map_or_else(|| is_symmetric(cx, &x, order), Ok)?;
    let [values, vectors] = values_and_vectors(cx, &x, order, symmetric, !only_values)?;
    if only_values {
        return Ok(Value::record([("values", values), ("vectors", Value::NULL)]));
    }
    Value::record([("values", values), ("vectors", matrix(vectors, order, order)?)]).with_class(&["eigen"])
}

/// Prints the result of `eigen`.
#[builtin("print.eigen(x, ...)", invisible)]
fn print_eigen(cx: &mut Context, x: Value, options: LazyDots) -> Result<Value> {
    cx.output("eigen() decomposition\n")?;
    let list = x.clone().with_attribute(CLASS, Value::NULL)?;
    cx.call_base("print", [list.into()].into_iter().chain(options.0)).map(|_| x)
}

/// How many vectors are asked for on one side. It may be more than there are.
type Count = Option<Numeric<f64>>;

/// The singular values, and the left and right vectors if any were asked for.
type Parts = (Vec<f64>, [Option<Value>; 2]);

fn decompose(cx: &mut Context, x: Value, counts: [Count; 2]) -> Result<Parts> {
    let (x, rows, columns) = as_matrix(cx, x)?;
    require_finite(&x)?;
    let counts = counts.map(|count| count.map_or(rows.min(columns) as f64, |count| count.0));
    match x.type_of() {
        _ if !counts.iter().all(|&count| count >= 0.0) => bail!("'nu' and 'nv' must be non-negative"),
        Type::Complex => decompose_by(complex_svd, cx, &x, [rows, columns], counts),
        _ => decompose_by(vecr_linalg::svd, cx, &x, [rows, columns], counts),
    }
}

fn decompose_by<T: Scalar>(
    solve: impl FnOnce(Vec<T>, usize, Vectors) -> Result<Svd<T>, vecr_linalg::Error> + Send + 'static,
    cx: &mut Context,
    x: &Value,
    [rows, columns]: [usize; 2],
    [lefts, rights]: [f64; 2],
) -> Result<Parts> {
    let thin = rows.min(columns);
    let wanted = match (lefts as usize).min(rows).max((rights as usize).min(columns)) {
        _ if thin == 0 => bail!("a dimension is zero"),
        0 => Vectors::Without,
        most if most <= thin => Vectors::Thin,
        _ => Vectors::Full,
    };
    let (cells, side) = (copy_of(cx, x)?, if wanted == Vectors::Full { rows.max(columns) } else { thin });
    // A whole basis can be far larger than the matrix, and `vecr_linalg` knows of no limit.
    crate::value::check_room::<T>(side.saturating_mul(side))?;
    let Svd { values, mut left, mut right } =
        abandonable(steps(rows, columns) * (side / thin) as f64, move || solve(cells, rows, wanted))??;
    super::signs::orient(&x.cast(cx)?, rows, &mut left, &mut right);
    let leading = |mut vectors: Vec<T>, len: usize, count: f64| {
        let columns = (count as usize).min(len);
        vectors.truncate(len * columns);
        (count > 0.0).then(|| matrix(vectors, len, columns)).transpose()
    };
    Ok((values, [leading(left, rows, lefts)?, leading(right, columns, rights)?]))
}

/// The largest first.
pub(super) fn singular_values(cx: &mut Context, x: Value) -> Result<Vec<f64>> {
    Ok(decompose(cx, x, [0.0; 2].map(|none| Some(Numeric(none))))?.0)
}

fn present<const N: usize>(fields: [(&str, Option<Value>); N]) -> Value {
    Value::record(fields.into_iter().filter_map(|(name, value)| Some((name, value?))))
}

/// The singular values `d` of `x`, the largest first, with `nu` left vectors `u` and `nv` right vectors `v`.
///
/// ```r
/// svd(cbind(c(3, 4), 0))$d
/// #> [1] 5 0
/// ```
#[builtin("svd(x, nu = min(dim(x)), nv = min(dim(x)))")]
fn svd(cx: &mut Context, x: Value, nu: Count, nv: Count) -> Result<Value> {
    let (values, [left, right]) = decompose(cx, x, [nu, nv])?;
    Ok(present([("d", Some(values.into())), ("u", left), ("v", right)]))
}

/// As `svd`, with the conjugate transpose `vt` in place of `v`.
#[builtin("La.svd(x, nu = min(dim(x)), nv = min(dim(x)))")]
fn transposed_svd(cx: &mut Context, x: Value, nu: Count, nv: Count) -> Result<Value> {
    if !x.type_of().is_number() {
        bail!("argument to 'La.svd' must be numeric or complex");
    }
    let (values, [left, right]) = decompose(cx, x, [nu, nv])?;
    let right = right.map(|right| cx.call_base("Conj", [right]).and_then(|v| cx.call_base("t", [v]))).transpose()?;
    Ok(present([("d", Some(values.into())), ("u", left), ("vt", right)]))
}

builtins![eigen, print_eigen, svd, transposed_svd];
