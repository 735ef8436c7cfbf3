//! Cleveland's robust locally weighted regression (1979).

use super::points;
use crate::library::prelude::*;
use crate::library::stats::quantile::median_of;
use crate::library::stats::sample::mean;

/// Smooths `y` against `x` by a line through the nearest share `f` of the points, reweighted `iter` times against
/// outliers. Points within `delta` of a fitted one are interpolated.
#[builtin("lowess(x, y = NULL, f = 2 / 3, iter = 3, delta = 0.01 * diff(range(x)))")]
fn lowess(
    cx: &mut Context,
    x: Value,
    First(y): First<Option<Value>>,
    f: Option<Leading<f64>>,
    AsInteger(rounds): AsInteger,
    delta: Option<Value>,
) -> Result<Value> {
    let (mut points, share) = (points(cx, x, y)?, f.map_or(2.0 / 3.0, |f| f.0));
    points.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let (Some(&[least, _]), Some(&[most, _])) = (points.first(), points.last()) else { bail!("invalid input") };
    let delta = delta.map_or(Ok(0.01 * (most - least)), |delta| delta.first_or_warn(cx))?;
    if !(least.is_finite() && most.is_finite()) {
        bail!("'x' must be finite");
    } else if !share.is_finite() || share <= 0.0 {
        bail!("'f' must be finite and > 0");
    } else if rounds < 0 {
        bail!("'iter' must be finite and >= 0");
    } else if !delta.is_finite() || delta < 0.0 {
        bail!("'delta' must be finite and > 0");
    }
    let neighbours = ((share * points.len() as f64 + 1e-7) as usize).max(2).min(points.len());
    let trust = vec![1.0; points.len()];
    let mut smoother = Smoother { points: &points, trust, neighbours, span: most - least };
    let mut fitted = smoother.pass(cx, delta)?;
    for _ in 0..rounds {
        let misses = Vec::from_iter(points.iter().zip(&fitted).map(|([_, y], fit)| (y - fit).abs()));
        if outlying(&misses)? <= 1e-7 * mean(&misses) {
            break;
        }
        smoother.trust = trust_after(&misses)?;
        fitted = smoother.pass(cx, delta)?;
    }
    Ok(Value::record([("x", points.iter().map(|[x, _]| *x).collect()), ("y", fitted.into())]))
}

/// The bisquare or tricube weight.
pub fn taper(distance: f64, power: i32) -> f64 {
    match distance {
        0.001..=0.999 => (1.0 - distance.powi(power)).powi(power),
        0.999.. => 0.0,
        _ => 1.0,
    }
}

struct Smoother<'a> {
    points: &'a [[f64; 2]],
    trust: Vec<f64>,
    neighbours: usize,
    span: f64,
}

impl Smoother<'_> {
    fn pass(&self, cx: &mut Context, delta: f64) -> Result<Vec<f64>> {
        let (x, count) = (|at: usize| self.points[at][0], self.points.len());
        let (mut fitted, mut first, mut at) = (Vec::<f64>::with_capacity(count), 0, 0);
        while fitted.len() < count {
            cx.poll()?;
            while first + self.neighbours < count && x(at) - x(first) > x(first + self.neighbours) - x(at) {
                first += 1;
            }
            let fit = self.fit(at, first);
            if let Some(&before) = fitted.last() {
                let last = fitted.len() - 1;
                let shares = (last + 1..at).map(|between| (x(between) - x(last)) / (x(at) - x(last)));
                fitted.extend(shares.map(|share| share * fit + (1.0 - share) * before));
            }
            fitted.resize(self.points.partition_point(|point| point[0] <= x(at)), fit);
            at = self.points.partition_point(|point| point[0] <= x(at) + delta).saturating_sub(1).max(fitted.len());
        }
        Ok(fitted)
    }

    /// The height at point `at` of the weighted line through the neighbours from `first` on, and any tied with them.
    fn fit(&self, at: usize, first: usize) -> f64 {
        let [centre, height] = self.points[at];
        let radius = (centre - self.points[first][0]).max(self.points[first + self.neighbours - 1][0] - centre);
        let (end, scale) = (self.points.partition_point(|[x, _]| x - centre <= 0.999 * radius), radius.recip());
        let near = self.points[..end].iter().zip(&self.trust).skip(first);
        let weighted = near.map(|(&[x, y], trust)| [x, y, trust * taper((x - centre).abs() * scale, 3)]);
        line_height(weighted, centre, self.span).unwrap_or(height)
    }
}

/// The height at `centre` of the line through points with weights, unless none has any. The line is level if the
/// points are close together beside `span`.
pub fn line_height(weighted: impl Iterator<Item = [f64; 3]>, centre: f64, span: f64) -> Option<f64> {
    let [total, sums @ ..] = weighted.fold([0.0; 5], |[total, a, b, c, d], [x, y, weight]| {
        let moment = weight * (x - centre);
        [total + weight, a + moment, b + moment * (x - centre), c + weight * y, d + moment * y]
    });
    // One pass is enough: a variance that loses digits here is below the limit for a slope.
    let [shift, square, level, product] = sums.map(|sum| sum / total);
    let (variance, covariance) = (square - shift * shift, product - shift * level);
    let lean = if variance.sqrt() > 0.001 * span { -shift / variance } else { 0.0 };
    (total > 0.0).then_some(level + lean * covariance)
}

/// Six times the median miss, where one that is unknown counts as the widest.
fn outlying(misses: &[f64]) -> Result<f64> {
    Ok(6.0 * median_of(&Vec::from_iter(misses.iter().map(|miss| miss.min(f64::INFINITY))))?)
}

/// How far to trust each point, given its miss: not at all if that is outlying, or if nothing tells.
pub fn trust_after(misses: &[f64]) -> Result<Vec<f64>> {
    let limit = outlying(misses)?;
    Ok(misses.iter().map(|miss| if (miss + limit).is_finite() { taper(miss / limit, 2) } else { 0.0 }).collect())
}

builtins![lowess];
