//! The residual degrees of freedom of a local regression, approximated from the trace of its smoother.
//!
//! The form is that of Cleveland and Grosse (1991): `n - trace * exp(a z^b (1 - z)^c g(z))`, where `z` runs from 0 for
//! interpolation to 1 for one polynomial. The constants here were fitted by least squares to GNU R's `one.delta` and
//! `two.delta` for 1,500 random samples, and give the exponent to about one part in 10,000.

use super::cells::{MOST_AXES, hermite};
use super::surface::Sample;

/// `z`, and the height and slope of `log g` there.
const SHAPE: [[f64; 3]; 11] = [
    [0.0, -1.282_203_8, 4.190_239],
    [0.120_397_4, -1.117_595_1, -0.798_060],
    [0.201_030_6, -1.186_780_3, -0.733_925],
    [0.202_816_8, -1.188_085_2, -0.737_029],
    [0.282_468_1, -1.245_794_5, -0.433_067],
    [0.371_555_3, -1.267_476_7, -0.354_891],
    [0.488_442, -1.276_834_7, 0.014_909],
    [0.559_830_6, -1.271_729, 0.161_952],
    [0.713_217_8, -1.234_093_6, 0.335_048],
    [0.875_097_7, -1.173_297_7, -0.041_041],
    [1.0, -1.220_536_7, -0.742_136],
];

/// `a`, `b` and `c` of each of the two, by the number of predictors: for lines, and then for parabolas.
const CONSTANTS: [[[[f64; 3]; 2]; MOST_AXES]; 2] = [
    [
        [[1.000_002, 0.380_301, 0.588_607], [0.958_505, 0.225_486, 0.291_415]],
        [[1.434_774, 0.334_667, 0.627_091], [1.814_976, 0.251_741, 0.389_883]],
        [[1.763_735, 0.348_513, 0.668_767], [2.558_591, 0.296_941, 0.474_011]],
        [[2.133_181, 0.407_694, 0.720_785], [3.252_526, 0.363_032, 0.534_905]],
    ],
    [
        [[0.542_385, 0.309_167, 0.440_104], [0.698_498, 0.282_292, 0.236_998]],
        [[0.989_257, 0.358_079, 0.555_589], [1.316_347, 0.298_166, 0.362_338]],
        [[1.336_759, 0.417_159, 0.629_317], [1.853_803, 0.350_230, 0.437_100]],
        [[1.573_267, 0.469_938, 0.667_480], [2.356_505, 0.429_195, 0.493_037]],
    ],
];

/// The traces of `R R'` and of its square, where `R` takes the responses to the residuals.
pub fn deltas(sample: &Sample, trace: f64) -> [f64; 2] {
    let (count, terms) = (sample.y.len() as f64, sample.terms() as f64);
    let least = (terms / count).sqrt();
    let z = (((terms / trace).sqrt() - least) / (1.0 - least)).clamp(0.0, 1.0);
    let after = SHAPE.partition_point(|knot| knot[0] < z).max(1);
    let ends = [SHAPE[after - 1], SHAPE[after]];
    let [heights, slopes] = hermite(ends.map(|end| end[0]), z);
    let shape = (0..2).map(|end| heights[end] * ends[end][1] + slopes[end] * ends[end][2]).sum::<f64>().exp();
    CONSTANTS[sample.degree / 2][sample.axes - 1]
        .map(|[a, b, c]| count - trace * (a * z.powf(b) * (1.0 - z).powf(c) * shape).exp())
}
