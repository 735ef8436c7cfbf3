//! Remembers the masses and tails of a discrete law, since a long vector keeps coming back to a few whole numbers.

use std::cell::{Cell, OnceCell};

use super::{Distribution, Law, Size, Tail};
use crate::value::Value;

/// Neighbouring numbers have different slots, so this holds the bulk of a law with a standard deviation up to 20.
const SLOTS: usize = 128;
/// Fewer values seldom repeat enough to pay for a table.
const LEAST_VALUES: usize = 16;

/// The latest whole number to fall in it, and the answer there.
type Slot<T> = Cell<Option<(f64, T)>>;
type Table<T> = OnceCell<Vec<Slot<T>>>;

pub struct Memo {
    is_used: bool,
    masses: Table<Size>,
    tails: Table<Tail>,
}

impl Memo {
    /// Makes a memo for each block of `values`. It is used only if they are many, and all have the same law.
    #[inline]
    pub fn maker(values: &Value, parameters: &[&Value]) -> impl Fn() -> Memo + Sync + use<> {
        let is_used = values.len() >= LEAST_VALUES && parameters.iter().all(|parameter| parameter.len() == 1);
        move || Memo { is_used, masses: Table::new(), tails: Table::new() }
    }

    #[inline]
    pub(super) fn of<D: Distribution>(&self, law: Law<D>) -> Law<Remembered<'_, D>> {
        match law {
            Law::Proper(law) => Law::Proper(Remembered { law, memo: self }),
            Law::Certain(value) => Law::Certain(value),
            Law::Limit(value, support) => Law::Limit(value, support),
            Law::Within(support) => Law::Within(support),
            Law::Invalid => Law::Invalid,
        }
    }
}

pub struct Remembered<'a, D> {
    law: D,
    memo: &'a Memo,
}

impl<D: Distribution> Remembered<'_, D> {
    #[inline]
    fn recall<T: Copy>(&self, table: &Table<T>, x: f64, compute: impl Fn(&D, f64) -> T) -> T {
        if !(D::IS_DISCRETE && self.memo.is_used) {
            return compute(&self.law, x);
        }
        let slot = &table.get_or_init(|| vec![Cell::new(None); SLOTS])[x as usize % SLOTS];
        let known = slot.get().filter(|known| known.0 == x).unwrap_or_else(|| (x, compute(&self.law, x)));
        slot.set(Some(known));
        known.1
    }
}

impl<D: Distribution> Distribution for Remembered<'_, D> {
    const IS_DISCRETE: bool = D::IS_DISCRETE;

    fn support(&self) -> [f64; 2] {
        self.law.support()
    }

    fn density(&self, x: f64) -> Size {
        self.recall(&self.memo.masses, x, D::density)
    }

    fn tail(&self, x: f64) -> Tail {
        self.recall(&self.memo.tails, x, D::tail)
    }

    fn quantile(&self, tail: Tail) -> f64 {
        self.law.quantile(tail)
    }

    fn guesses_quantiles(&self) -> bool {
        self.law.guesses_quantiles()
    }

    fn mass_of_least(&self) -> Size {
        self.law.mass_of_least()
    }

    fn is_undefined_at(&self, x: f64) -> bool {
        self.law.is_undefined_at(x)
    }
}
