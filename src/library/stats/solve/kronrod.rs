//! Gauss-Kronrod rules: an integral over one interval, with QUADPACK's estimate of its error.

/// Each row is a node, its weight in the Kronrod rule, and in the Gauss rule. The last is the centre.
///
/// They are summed in this order, which is QUADPACK's: a tiny error bound is printed, and is all rounding.
pub struct Rule(&'static [[f64; 3]]);

pub const POINTS_21: Rule = Rule(&[
    [0.9739065285171717, 0.032558162307964725, 0.06667134430868814],
    [0.8650633666889845, 0.07503967481091996, 0.1494513491505806],
    [0.6794095682990244, 0.10938715880229764, 0.21908636251598204],
    [0.4333953941292472, 0.13470921731147334, 0.26926671930999635],
    [0.14887433898163122, 0.14773910490133849, 0.29552422471475287],
    [0.9956571630258081, 0.011694638867371874, 0.0],
    [0.9301574913557082, 0.054755896574351995, 0.0],
    [0.7808177265864169, 0.0931254545836976, 0.0],
    [0.5627571346686047, 0.12349197626206584, 0.0],
    [0.2943928627014602, 0.14277593857706009, 0.0],
    [0.0, 0.1494455540029169, 0.0],
]);

pub const POINTS_15: Rule = Rule(&[
    [0.9914553711208126, 0.022935322010529224, 0.0],
    [0.9491079123427585, 0.06309209262997856, 0.1294849661688697],
    [0.8648644233597691, 0.10479001032225019, 0.0],
    [0.7415311855993945, 0.14065325971552592, 0.27970539148927664],
    [0.5860872354676911, 0.1690047266392679, 0.0],
    [0.4058451513773972, 0.19035057806478542, 0.3818300505051189],
    [0.20778495500789848, 0.20443294007529889, 0.0],
    [0.0, 0.20948214108472782, 0.4179591836734694],
]);

/// What a rule says of one interval.
#[derive(Clone, Copy)]
pub struct Piece {
    pub ends: [f64; 2],
    pub area: f64,
    pub error: f64,
    /// The integral of the absolute value.
    pub bulk: f64,
    /// Whether the error is merely the function's whole variation, so that the rule has learnt nothing.
    pub is_guess: bool,
}

impl Piece {
    pub fn width(&self) -> f64 {
        (self.ends[1] - self.ends[0]).abs()
    }
}

impl Rule {
    /// Where the function is needed: the centre, then a pair for each node.
    pub fn nodes(&self, [from, to]: [f64; 2]) -> Vec<f64> {
        let (centre, radius) = (0.5 * (from + to), 0.5 * (to - from));
        let pairs =
            self.0[..self.0.len() - 1].iter().flat_map(|[node, ..]| [centre - radius * node, centre + radius * node]);
        std::iter::once(centre).chain(pairs).collect()
    }

    pub fn apply(&self, ends: [f64; 2], values: &[f64]) -> Piece {
        let sum = |rule: usize, term: &dyn Fn(f64) -> f64| {
            let pairs = values[1..].as_chunks().0.iter().zip(self.0);
            let centre = self.0[self.0.len() - 1][rule] * term(values[0]);
            pairs.fold(centre, |sum, (&[left, right], row)| sum + row[rule] * (term(left) + term(right)))
        };
        let (kronrod, gauss, radius) = (sum(1, &|y| y), sum(2, &|y| y), 0.5 * (ends[1] - ends[0]));
        let [bulk, variation] = [0.0, 0.5 * kronrod].map(|level| sum(1, &|y| (y - level).abs()) * radius.abs());
        let gap = ((kronrod - gauss) * radius).abs();
        let error = if variation == 0.0 { gap } else { variation * (200.0 * gap / variation).powf(1.5).min(1.0) };
        let error = error.max(50.0 * f64::EPSILON * bulk);
        Piece { ends, area: kronrod * radius, error, bulk, is_guess: error == variation }
    }
}
