//! R's stats package.

pub mod adjust;
mod bandwidth;
mod birthday;
mod concordance;
mod contingency;
mod covariance;
mod curves;
mod density;
mod derivative;
mod distance;
mod distribution;
mod filters;
mod flat_tables;
mod flat_text;
mod fourier;
mod gradient;
mod histogram;
mod hypothesis;
mod log_linear;
pub mod models;
pub mod multivariate;
mod quantile;
mod random;
pub mod results;
mod running_medians;
pub mod sample;
mod scaling;
mod select;
mod series;
mod solve;
mod spread;
mod weighted;

topics! {
    adjust,
    bandwidth,
    birthday,
    contingency,
    covariance,
    curves::hull,
    curves::linear,
    curves::loess,
    curves::lowess,
    curves::resistant,
    curves::averages,
    curves::splines,
    curves::smoothing,
    curves::spline,
    curves::steps,
    density,
    derivative,
    distance,
    distribution::functions,
    distribution::logistic,
    distribution::multinomial,
    distribution::normal,
    distribution::tukey,
    filters,
    flat_tables,
    flat_text,
    fourier,
    gradient,
    histogram,
    hypothesis::blocks,
    hypothesis::correlation,
    hypothesis::counts,
    hypothesis::fisher,
    hypothesis::fit,
    hypothesis::groups,
    hypothesis::means,
    hypothesis::pairwise,
    hypothesis::power,
    hypothesis::rank_laws,
    hypothesis::report,
    hypothesis::samples,
    hypothesis::scale,
    hypothesis::strata,
    hypothesis::tables,
    hypothesis::wilcoxon,
    log_linear,
    models::accessors,
    models::aliases,
    models::anova,
    models::comparisons,
    models::contrasts,
    models::design,
    models::family,
    models::formula,
    models::frame_functions,
    models::generalised,
    models::influence,
    models::intervals,
    models::linear,
    models::mean_tables,
    models::likelihood,
    models::manova,
    models::matrix_fit,
    models::profiles,
    models::projections,
    models::responses,
    models::outliers,
    models::simulation,
    models::dummies,
    models::missing_rows,
    models::nonlinear,
    models::nonlinear_methods,
    models::polynomial,
    models::predict,
    models::selection,
    models::self_start,
    models::sphericity,
    models::stepwise,
    models::summary,
    models::symbols,
    models::tables,
    models::terms,
    models::variance,
    multivariate::components,
    multivariate::dendrogram,
    multivariate::hierarchy,
    multivariate::kmeans,
    multivariate::loadings,
    multivariate::factors,
    multivariate::rotation,
    multivariate::canonical,
    multivariate::outline,
    quantile,
    random::combined,
    random::continuous,
    random::discrete,
    random::sample,
    random::seed,
    running_medians,
    scaling,
    series::alignment,
    series::arima,
    series::autocorrelation,
    series::create,
    series::forecast,
    series::holt_winters,
    series::seasons,
    series::show,
    series::stretch,
    series::autoregression,
    series::spectrum,
    series::kalman,
    series::kernels,
    series::structural,
    series::stl,
    series::theory,
    series::window,
    solve::brent,
    solve::barrier,
    solve::integrate,
    solve::nlm,
    solve::nlminb,
    solve::optim,
    solve::polyroot,
    spread,
    weighted,
}

/// One of the kernel's functions on one number, with the same bits as in a vector.
#[inline]
fn on_double(op: vecr_kernel::Unary, x: f64) -> f64 {
    if let (vecr_kernel::Scalar::Double(result), _) = op.on_double(x) { result } else { f64::NAN }
}
