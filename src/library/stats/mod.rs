//! R's stats package.

pub mod adjust;
mod covariance;
mod curves;
mod density;
mod derivative;
mod distance;
mod distribution;
mod filters;
mod fourier;
mod generics;
mod gradient;
mod quantile;
mod random;
mod results;
pub mod sample;
mod select;
mod solve;
mod spread;

topics! {
    adjust,
    covariance,
    curves::linear,
    curves::spline,
    curves::steps,
    density,
    derivative,
    distance,
    distribution::functions,
    distribution::normal,
    filters,
    fourier,
    generics,
    gradient,
    quantile,
    random::continuous,
    random::discrete,
    random::sample,
    random::seed,
    solve::brent,
    solve::integrate,
    solve::optim,
    solve::polyroot,
    spread,
}

/// One of the kernel's functions on one number, with the same bits as in a vector.
#[inline]
fn on_double(op: vecr_kernel::Unary, x: f64) -> f64 {
    if let (vecr_kernel::Scalar::Double(result), _) = op.on_double(x) { result } else { f64::NAN }
}
