//! The count behind Kendall's coefficient, in the time of a sort.

use crate::library::prelude::*;

/// How many pairs of elements are alike, of which all stand together.
fn tied_pairs<T: PartialEq>(sorted: &[T]) -> f64 {
    sorted.chunk_by(T::eq).map(|run| (run.len() * (run.len() - 1) / 2) as f64).sum()
}

/// Sorts `xs` by merging, and counts the pairs that were out of order.
fn inversions(xs: &mut [f64], scratch: &mut Vec<f64>) -> Result<usize> {
    let half = xs.len() / 2;
    if half == 0 {
        return Ok(0);
    } else if half > 4096 {
        crate::value::poll()?;
    }
    let mut count = inversions(&mut xs[..half], scratch)? + inversions(&mut xs[half..], scratch)?;
    scratch.clear();
    scratch.extend_from_slice(&xs[..half]);
    let (mut left, mut right) = (0, half);
    while left < half && right < xs.len() {
        let overtakes = xs[right] < scratch[left];
        xs[left + right - half] = if overtakes { xs[right] } else { scratch[left] };
        count += usize::from(overtakes) * (half - left);
        (left, right) = (left + usize::from(!overtakes), right + usize::from(overtakes));
    }
    xs[left + right - half..right].copy_from_slice(&scratch[left..]);
    Ok(count)
}

/// Over all ordered pairs, the concordant less the discordant ones, by Knight's method (1966).
pub fn concordance(xs: &[f64], ys: &[f64]) -> Result<f64> {
    // Adding zero makes both zeros sort as one.
    let mut points = Vec::from_iter(xs.iter().zip(ys).map(|(x, y)| (x + 0.0, y + 0.0)));
    points.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let (xs, mut ys): (Vec<f64>, Vec<f64>) = points.iter().copied().unzip();
    let (discordant, n) = (inversions(&mut ys, &mut Vec::new())? as f64, xs.len() as f64);
    let untied = n * (n - 1.0) / 2.0 - tied_pairs(&xs) - tied_pairs(&ys) + tied_pairs(&points);
    Ok(2.0 * (untied - 2.0 * discordant))
}
