//! The residual degrees of freedom of a local regression, approximated from the trace of its smoother.
//!
//! The form is that of Cleveland and Grosse (1991): `n - trace * exp(a z^b (1 - z)^c g(z))`, where `z` runs from 0 for
//! interpolation to 1 for one polynomial. The constants here were fitted by least squares to GNU R's `one.delta` and
//! `two.delta` for 3,400 random samples, and give the exponent to about one part in 10^11.

use super::cells::{MOST_AXES, hermite};
use super::surface::Sample;

/// `z`, and the height and slope of `log g` there.
const SHAPE: [[f64; 3]; 10] = [
    [0.0, -1.282_362_224_577, 4.191_779_105_36],
    [0.120_4, -1.117_670_834_34, -0.797_8],
    [0.201_7, -1.187_325_834_34, -0.728_6],
    [0.281_5, -1.245_403_834_34, -0.445_7],
    [0.370_5, -1.267_195_834_34, -0.349_5],
    [0.453_6, -1.277_647_834_34, 0.032_813],
    [0.559_1, -1.271_864_834_34, 0.161_1],
    [0.713_2, -1.234_113_834_34, 0.335],
    [0.875_1, -1.173_305_834_34, -0.041_032],
    [1.0, -1.220_544_479_59, -0.742_184_838_132],
];

/// `a`, `b` and `c` of each of the two, by the number of predictors: for lines, and then for parabolas.
const CONSTANTS: [[[[f64; 3]; 2]; MOST_AXES]; 2] = [
    [
        [[1.0, 0.380_266, 0.588_604_3], [0.958_503_442_567, 0.225_451_2, 0.291_412_6]],
        [[1.434_828_813_913, 0.334_649_8, 0.627_105_3], [1.815_044_992_294, 0.251_723, 0.389_897]],
        [[1.763_751_085_267, 0.348_483_6, 0.668_768_7], [2.558_614_829_622, 0.296_911_3, 0.474_013]],
        [[2.133_110_895_74, 0.407_645_7, 0.720_769_3], [3.252_419_892_18, 0.362_983_8, 0.534_888_9]],
    ],
    [
        [[0.542_384_625_221, 0.309_132_3, 0.440_102_3], [0.698_497_789_085, 0.282_257_4, 0.236_995_7]],
        [[0.989_227_761_288, 0.358_027_8, 0.555_574_1], [1.316_307_603_26, 0.298_115_4, 0.362_323_2]],
        [[1.336_775_900_014, 0.417_127_8, 0.629_319_6], [1.853_826_868_846, 0.350_198_9, 0.437_103_2]],
        [[1.573_274_173_683, 0.469_907, 0.667_480_2], [2.356_514_964_901, 0.429_163_2, 0.493_037]],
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
