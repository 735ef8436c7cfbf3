//! Numbers the integers that lie close together, so that they can index a table directly.

use crate::value::NA_INTEGER;

/// A numbering of the integers between some bounds, in order. Then the integers outside share a slot, and NA has the
/// last.
#[derive(Clone, Copy)]
pub struct Slots {
    least: i32,
    span: usize,
}

impl Slots {
    /// `None` if there would be many more slots than `uses`.
    pub fn spanning(xs: &[i32], uses: usize) -> Option<Slots> {
        // Subtracting one takes NA from the bottom of the range to the top.
        let (below, most) =
            xs.iter().fold((i32::MAX - 1, -i32::MAX), |(low, high), &x| (low.min(x.wrapping_sub(1)), high.max(x)));
        let span = (i64::from(most) - i64::from(below)).max(0) as usize;
        (uses > 16 && span <= 8 * uses).then_some(Slots { least: below + 1, span })
    }

    pub fn count(self) -> usize {
        self.span + 2
    }

    #[inline]
    pub fn of(self, x: i32) -> usize {
        if x == NA_INTEGER { self.span + 1 } else { (x.wrapping_sub(self.least) as u32 as usize).min(self.span) }
    }

    /// The integers between the bounds, in increasing or `decreasing` order.
    pub fn integers(self, decreasing: bool) -> impl Iterator<Item = i32> {
        let Slots { least, span } = self;
        (0..span).map(move |step| least.wrapping_add(if decreasing { span - 1 - step } else { step } as i32))
    }
}
