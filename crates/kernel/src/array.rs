//! Whole-array calls for Rust programs that want a remainder, a fraction or a fold without building a [`Plan`].

use crate::{Binary, Buffer, Complex32, Complex64, Element, Engine, Error, Fold, Folded, Plan, Scalar, Unary, View};

/// `f32`, `f64`, or a complex number of either.
pub trait Float: Element {
    /// The same number in double precision.
    fn widen(self) -> Scalar;
}

/// `f32` or `f64`.
pub trait Real: Float {
    /// The largest number of this type below 1.
    const BELOW_ONE: Self;
}

macro_rules! floats {
    ($($type:ty: |$x:ident| $wide:expr;)*) => {$(
        impl Float for $type {
            fn widen(self) -> Scalar {
                let $x = self;
                $wide.into()
            }
        }
    )*};
}

floats! {
    f32: |x| f64::from(x);
    f64: |x| x;
    Complex32: |z| Complex64::new(z.re.into(), z.im.into());
    Complex64: |z| z;
}

impl Real for f32 {
    const BELOW_ONE: f32 = 1f32.next_down();
}

impl Real for f64 {
    const BELOW_ONE: f64 = 1f64.next_down();
}

impl Engine {
    /// Replaces each element by its exact truncated remainder, which has the element's sign.
    ///
    /// For complex numbers that is `x - divisor * trunc(x / divisor)`, truncating each part.
    ///
    /// ```
    /// # use vecr_kernel::{Buffer, Engine};
    /// let mut x = Buffer::from(vec![5.5f32, -5.5]);
    /// Engine::default().fmod_in_place(&mut x, 2.0)?;
    /// assert_eq!(x.host()?, [1.5, -1.5]);
    /// # Ok::<(), vecr_kernel::Error>(())
    /// ```
    pub fn fmod_in_place<T: Float>(&self, x: &mut Buffer<T>, divisor: T) -> Result<(), Error> {
        let mut plan = Plan::new(x.len());
        let (dividend, divisor) = (plan.target(T::TYPE), plan.scalar(divisor.widen()));
        let remainder = plan.binary(Binary::Fmod, dividend, divisor)?;
        self.map_into(&plan, remainder, x).map(drop)
    }

    /// As [`fmod_in_place`](Self::fmod_in_place), into an `output` of the same length.
    ///
    /// ```
    /// # use vecr_kernel::{Buffer, Complex32, Engine};
    /// let z = Buffer::from(vec![Complex32::new(7.0, -5.0)]);
    /// let mut output = Buffer::from(vec![Complex32::ZERO]);
    /// Engine::default().fmod_into(&z, Complex32::new(2.0, 0.0), &mut output)?;
    /// assert_eq!(output.host()?, [Complex32::new(1.0, -1.0)]);
    /// # Ok::<(), vecr_kernel::Error>(())
    /// ```
    pub fn fmod_into<T: Float>(&self, x: &Buffer<T>, divisor: T, output: &mut Buffer<T>) -> Result<(), Error> {
        let mut plan = Plan::new(x.len());
        let (dividend, divisor) = (plan.input(x), plan.scalar(divisor.widen()));
        let remainder = plan.binary(Binary::Fmod, dividend, divisor)?;
        self.map_into(&plan, remainder, output).map(drop)
    }

    /// As [`fmod_in_place`](Self::fmod_in_place), with one divisor for each index along the `axis` of an array.
    ///
    /// The array is column-major, as in R: its first index varies fastest.
    ///
    /// ```
    /// # use vecr_kernel::{Buffer, Engine};
    /// let mut matrix = Buffer::from(vec![10.0, 11.0, 10.0, 11.0, 10.0, 11.0]);
    /// let for_each_column = Buffer::from(vec![3.0, 4.0, 6.0]);
    /// Engine::default().fmod_along(&mut matrix, &[2, 3], 1, &for_each_column)?;
    /// assert_eq!(matrix.host()?, [1.0, 2.0, 2.0, 3.0, 4.0, 5.0]);
    /// # Ok::<(), vecr_kernel::Error>(())
    /// ```
    pub fn fmod_along<T: Float>(
        &self,
        x: &mut Buffer<T>,
        dimensions: &[usize],
        axis: usize,
        divisors: &Buffer<T>,
    ) -> Result<(), Error> {
        if dimensions.iter().fold(1, |size: usize, &extent| size.saturating_mul(extent)) != x.len() {
            return Err(Error::Invalid("the dimensions do not match the array's length"));
        }
        if dimensions.get(axis) != Some(&divisors.len()) {
            return Err(Error::Invalid("the array has no such axis, or there is not one divisor for each index on it"));
        }
        if x.is_empty() {
            return Ok(());
        }
        let mut plan = Plan::new(x.len());
        let along = View { offset: 0, len: divisors.len(), each: dimensions[..axis].iter().product() };
        let (dividend, divisor) = (plan.target(T::TYPE), plan.view(divisors, along));
        let remainder = plan.binary(Binary::Fmod, dividend, divisor)?;
        self.map_into(&plan, remainder, x).map(drop)
    }

    /// Each element's distance above its floor, which is always below 1, and that floor.
    ///
    /// As in OpenCL's `fract`, NaN stays NaN, and a zero or an infinity gives a zero of its sign.
    ///
    /// ```
    /// # use vecr_kernel::{Buffer, Engine};
    /// let (fraction, floor) = Engine::default().fract(&Buffer::from(vec![2.25f32, -1e-20]))?;
    /// assert_eq!(fraction.host()?, [0.25, 1f32.next_down()]);
    /// assert_eq!(floor.host()?, [2.0, -1.0]);
    /// # Ok::<(), vecr_kernel::Error>(())
    /// ```
    pub fn fract<T: Real>(&self, x: &Buffer<T>) -> Result<(Buffer<T>, Buffer<T>), Error> {
        let mut plan = Plan::new(x.len());
        let (values, limit) = (plan.input(x), plan.scalar(T::BELOW_ONE.widen()));
        let (distance, floor) = (plan.unary(Unary::Fract, values)?, plan.unary(Unary::Floor, values)?);
        // A double just below 1 would round to 1 in single precision.
        let fraction = plan.binary(Binary::Pmin, distance, limit)?;
        let compute = |root| {
            // A range takes no memory on the host while a device does the work.
            let mut output = Buffer::range(T::zeroed(), T::zeroed(), x.len());
            self.map_into(&plan, root, &mut output).map(|_| output)
        };
        Ok((compute(fraction)?, compute(floor)?))
    }

    /// Folds a whole buffer, in double precision whatever it holds. With `na_rm`, NA and NaN are left out.
    ///
    /// ```
    /// # use vecr_kernel::{Buffer, Engine, Fold, Folded, Scalar};
    /// let x = Buffer::from(vec![1e8f32, 1.0, f32::NAN]);
    /// let sum = Engine::default().fold_buffer(&x, Fold::Sum, true)?;
    /// assert_eq!(sum, Folded::Value(Scalar::Double(100_000_001.0)));
    /// # Ok::<(), vecr_kernel::Error>(())
    /// ```
    pub fn fold_buffer<T: Element>(&self, x: &Buffer<T>, fold: Fold, na_rm: bool) -> Result<Folded, Error> {
        let mut plan = Plan::new(x.len());
        let values = plan.input(x);
        Ok(self.fold(&plan, values, fold, na_rm, None)?.0)
    }
}
