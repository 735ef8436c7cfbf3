//! Numbers carried as the unevaluated sum of two doubles.

use super::Lanes;

/// `head + tail`, where the tail is much the smaller, though not always below the head's last place.
#[derive(Clone, Copy)]
pub struct Wide<L> {
    pub head: L,
    pub tail: L,
}

impl<L: Lanes> Wide<L> {
    /// `a + b`, exactly.
    #[inline(always)]
    pub fn sum(a: L, b: L) -> Self {
        let head = a + b;
        let from_b = head - a;
        Self { head, tail: (a - (head - from_b)) + (b - from_b) }
    }

    /// `large + small`, exactly if `large` is a multiple of the last place of `small`, as zero and larger numbers are.
    #[inline(always)]
    pub fn ordered_sum(large: L, small: L) -> Self {
        let head = large + small;
        Self { head, tail: (large - head) + small }
    }

    /// `a * b`, exactly.
    #[inline(always)]
    pub fn product(a: L, b: L) -> Self {
        let head = a * b;
        Self { head, tail: a.mul_add(b, -head) }
    }

    /// `a * b + large`, where `large` is zero or about twice the product or more, or as for an exact `ordered_sum`.
    #[inline(always)]
    pub fn mul_add(a: L, b: L, large: L) -> Self {
        let head = a.mul_add(b, large);
        Self { head, tail: a.mul_add(b, large - head) }
    }

    /// Adds a term small enough for the tail.
    #[inline(always)]
    pub fn plus(self, small: L) -> Self {
        Self { head: self.head, tail: self.tail + small }
    }

    /// The same number, with the tail below the head's last place.
    #[inline(always)]
    pub fn normalized(self) -> Self {
        Self::ordered_sum(self.head, self.tail)
    }

    /// The quotient by a normalized divisor.
    #[inline(always)]
    pub fn over(self, divisor: Self) -> Self {
        let inverse = self.head.splat(1.0) / divisor.head;
        let head = self.head * inverse;
        let remainder = (-head).mul_add(divisor.head, self.head) + (-head).mul_add(divisor.tail, self.tail);
        Self { head, tail: remainder * inverse }
    }

    /// The product by the head and tail of a constant, rounded.
    #[inline(always)]
    pub fn times(self, constant: [f64; 2]) -> L {
        let (head, tail) = (self.head.splat(constant[0]), self.head.splat(constant[1]));
        self.head.mul_add(head, self.head.mul_add(tail, self.tail * head))
    }

    /// The nearest double.
    #[inline(always)]
    pub fn rounded(self) -> L {
        self.head + self.tail
    }
}
