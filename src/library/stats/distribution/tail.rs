//! Probabilities that keep their digits when they are tiny, or nearly one.

use std::f64::consts::LN_2;

/// A number that is not negative, as itself or as its logarithm, whichever its formula gives.
#[derive(Clone, Copy)]
pub enum Size {
    Plain(f64),
    Log(f64),
}

impl Size {
    /// `plain`, unless it is too small to have all its digits.
    #[inline]
    pub fn or_log(plain: f64, log: impl FnOnce() -> f64) -> Size {
        if plain < 1e-290 || !plain.is_finite() { Size::Log(log()) } else { Size::Plain(plain) }
    }

    #[inline]
    pub fn plain(self) -> f64 {
        match self {
            Size::Plain(plain) => plain,
            Size::Log(log) => log.exp(),
        }
    }

    #[inline]
    pub fn ln(self) -> f64 {
        match self {
            Size::Plain(plain) => plain.ln(),
            Size::Log(log) => log,
        }
    }

    #[inline]
    pub fn times(self, factor: f64) -> Size {
        // A logarithm near zero would lose its digits on the way.
        if factor == 1.0 {
            return self;
        }
        let plain = self.plain();
        Size::or_log(if plain < 1e-290 { 0.0 } else { plain * factor }, || self.ln() + factor.ln())
    }

    /// Unlike a product with the reciprocal, this does not overflow for a subnormal `divisor`.
    #[inline]
    pub fn over(self, divisor: f64) -> Size {
        if divisor.is_normal() { self.times(1.0 / divisor) } else { Size::Log(self.ln() - divisor.ln()) }
    }

    pub fn and(self, other: Size) -> Size {
        let [a, b] = [self.plain(), other.plain()];
        Size::or_log(if a.min(b) < 1e-290 { 0.0 } else { a * b }, || self.ln() + other.ln())
    }

    /// One minus it, or the logarithm of that.
    fn complement(self, log: bool) -> f64 {
        match self {
            Size::Log(x) if x > -LN_2 && log => (-x.exp_m1()).ln(),
            Size::Log(x) if x > -LN_2 => 0.0 - x.exp_m1(),
            _ if log => (0.0 - self.plain()).ln_1p(),
            _ => 1.0 - self.plain(),
        }
    }
}

/// R's `lower.tail` and `log.p`.
#[derive(Clone, Copy)]
pub struct Scale {
    pub is_lower: bool,
    pub is_log: bool,
}

/// The probability on one side of a value. The value itself counts as below.
#[derive(Clone, Copy)]
pub struct Tail {
    pub is_lower: bool,
    pub size: Size,
}

impl Tail {
    pub fn lower(size: Size) -> Tail {
        Tail { is_lower: true, size }
    }

    pub fn upper(size: Size) -> Tail {
        Tail { is_lower: false, size }
    }

    /// The smaller of the tails that `p` stands for, if it is a probability.
    pub fn read(p: f64, Scale { is_lower, is_log }: Scale) -> Option<Tail> {
        let (size, [least, half, most]) =
            if is_log { (Size::Log(p), [f64::NEG_INFINITY, -LN_2, 0.0]) } else { (Size::Plain(p), [0.0, 0.5, 1.0]) };
        let other = || Tail { is_lower: !is_lower, size: Size::Plain(size.complement(false)) };
        (least..=most).contains(&p).then(|| if p <= half { Tail { is_lower, size } } else { other() })
    }

    pub fn is_empty(self) -> bool {
        matches!(self.size, Size::Plain(0.0) | Size::Log(f64::NEG_INFINITY))
    }

    /// The same tail of the mirror image.
    pub fn flipped(self) -> Tail {
        Tail { is_lower: !self.is_lower, ..self }
    }

    #[inline]
    pub fn on(self, scale: Scale) -> f64 {
        match scale {
            _ if scale.is_lower != self.is_lower => self.size.complement(scale.is_log),
            Scale { is_log: true, .. } => self.size.ln(),
            Scale { is_log: false, .. } => self.size.plain(),
        }
    }

    pub fn plain(self, is_lower: bool) -> f64 {
        self.on(Scale { is_lower, is_log: false })
    }

    pub fn ln(self, is_lower: bool) -> f64 {
        self.on(Scale { is_lower, is_log: true })
    }

    /// `distance` on this tail's side of zero.
    pub fn signed(self, distance: f64) -> f64 {
        if self.is_lower { 0.0 - distance } else { distance }
    }
}
