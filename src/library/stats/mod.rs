//! R's stats package.

mod covariance;
mod derivative;
mod distribution;
mod fourier;
mod gradient;
mod quantile;
mod random;
mod sample;
mod select;
mod spread;

topics! {
    covariance,
    distribution::functions,
    distribution::normal,
    quantile,
    derivative,
    gradient,
    fourier,
    random::continuous,
    random::discrete,
    random::sample,
    random::seed,
    spread,
}

/// One of the kernel's functions on one number, with the same bits as in a vector.
#[inline]
fn on_double(op: vecr_kernel::Unary, x: f64) -> f64 {
    if let (vecr_kernel::Scalar::Double(result), _) = op.on_double(x) { result } else { f64::NAN }
}
