//! Order statistics without sorting.

use crate::library::prelude::*;

const BUCKETS: usize = 4096;
/// From this length on, two passes that only read beat partitioning a copy.
const LONG: usize = 8 * BUCKETS;

/// The elements that would stand at `ranks`, counted from zero, if `xs` were sorted. None may be NaN.
pub fn order_statistics(xs: &[f64], ranks: &[usize]) -> Result<Vec<f64>> {
    let (mut candidates, ranks) = if xs.len() < LONG { (xs.to_vec(), ranks.to_vec()) } else { narrow(xs, ranks)? };
    let mut ascending = ranks.clone();
    ascending.sort_unstable();
    ascending.dedup();
    put_in_place(&mut candidates, 0, &ascending);
    Ok(ranks.iter().map(|&rank| candidates[rank]).collect())
}

/// Partitions `xs`, which starts at rank `start`, around each of the ascending `ranks`.
fn put_in_place(xs: &mut [f64], start: usize, ranks: &[usize]) {
    if let (lower, [middle, upper @ ..]) = ranks.split_at(ranks.len() / 2) {
        let (below, _, above) = xs.select_nth_unstable_by(middle - start, f64::total_cmp);
        put_in_place(below, start, lower);
        put_in_place(above, middle + 1, upper);
    }
}

/// The elements that share a bucket of a histogram with one of `ranks`, and those ranks among them.
fn narrow(xs: &[f64], ranks: &[usize]) -> Result<(Vec<f64>, Vec<usize>)> {
    let probes = xs.iter().copied().step_by(xs.len() / 127).filter(|x| x.is_finite());
    let (least, most) = probes.fold((f64::MAX, f64::MIN), |(least, most), x| (least.min(x), most.max(x)));
    let scale = BUCKETS as f64 / (most - least);
    // Adding 2^52 leaves a whole number in the low bits, which is cheaper than a saturating cast.
    let bucket = |x: f64| {
        let place = (x - least) * scale;
        let place = if place > 0.0 { place } else { 0.0 };
        let place = if place < (BUCKETS - 1) as f64 { place } else { (BUCKETS - 1) as f64 };
        (place + 1.0 / f64::EPSILON).to_bits() as usize % BUCKETS
    };
    let mut counts = [0; BUCKETS];
    xs.iter().for_each(|&x| counts[bucket(x)] += 1);

    let ends: Vec<usize> =
        counts.iter().scan(0, |end, count| Some(*end + count).inspect(|&next| *end = next)).collect();
    let holding = |rank: usize| ends.partition_point(|&end| end <= rank);
    let (mut is_wanted, mut skipped) = ([false; BUCKETS], [0; BUCKETS + 1]);
    ranks.iter().for_each(|&rank| is_wanted[holding(rank)] = true);
    (0..BUCKETS).for_each(|at| skipped[at + 1] = skipped[at] + if is_wanted[at] { 0 } else { counts[at] });

    let mut candidates = allocate(xs.len() - skipped[BUCKETS])?;
    candidates.extend(xs.iter().filter(|&&x| is_wanted[bucket(x)]));
    Ok((candidates, ranks.iter().map(|&rank| rank - skipped[holding(rank)]).collect()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 24, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn selection_agrees_with_sorting(
            pattern in prop::collection::vec(prop_oneof![-9.0..9.0, prop::num::f64::NORMAL | prop::num::f64::INFINITE], 1..60),
            len in prop_oneof![1..99_usize, LONG..LONG + 99],
            places in prop::collection::vec(any::<prop::sample::Index>(), 1..9),
        ) {
            let mut xs: Vec<f64> = pattern.into_iter().cycle().take(len).collect();
            let ranks: Vec<usize> = places.iter().map(|place| place.index(len)).collect();
            let selected = order_statistics(&xs, &ranks).unwrap();
            xs.sort_by(f64::total_cmp);
            prop_assert_eq!(selected, ranks.iter().map(|&rank| xs[rank]).collect::<Vec<_>>());
        }
    }
}
