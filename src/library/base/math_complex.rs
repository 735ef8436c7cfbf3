//! The tangents and the inverse trigonometric functions of a complex number, on R's side of each branch cut.
//!
//! The formulas are Kahan's (1987). Those of `num_complex` cancel near zero and overflow far from it.

use std::f64::consts::{FRAC_PI_2, PI};

use crate::value::{Complex64, Element};

/// `z * i`, which leaves infinities and the signs of zeros as they are.
fn turned(z: Complex64) -> Complex64 {
    Complex64::new(-z.im, z.re)
}

/// `z / i`
fn turned_back(z: Complex64) -> Complex64 {
    Complex64::new(z.im, -z.re)
}

/// The roots of `1 - z` and `1 + z`. On the real axis beyond ±1, R takes the limit from below on the right and from
/// above on the left.
fn roots(z: Complex64) -> [Complex64; 2] {
    let im = if z.im == 0.0 && z.re.abs() > 1.0 { 0.0_f64.copysign(-z.re) } else { z.im };
    [Complex64::new(1.0 - z.re, -im), Complex64::new(1.0 + z.re, im)].map(vecr_kernel::complex_sqrt)
}

pub fn asin(z: Complex64) -> Complex64 {
    let [less, more] = roots(z);
    Complex64::new(z.re.atan2((less * more).re.abs()), pxfm::f_asinh((less.conj() * more).im))
}

pub fn acos(z: Complex64) -> Complex64 {
    let [less, more] = roots(z);
    Complex64::new(2.0 * less.re.atan2(more.re), pxfm::f_asinh((more.conj() * less).im))
}

/// On the imaginary axis beyond ±i, the sign of the zero chooses the side.
fn signed_atan(z @ Complex64 { re: x, im: y }: Complex64) -> Complex64 {
    match z.norm() {
        f64::INFINITY => FRAC_PI_2.copysign(x).into(),
        size @ 1e150.. => Complex64::new(FRAC_PI_2.copysign(x), y / size / size),
        _ => {
            let (near, far) = (1.0 - y.abs(), 1.0 + y.abs());
            let stretch = (4.0 * y.abs() / (x * x + near * near)).ln_1p();
            Complex64::new(0.5 * (2.0 * x).atan2(near * far - x * x), 0.25 * stretch.copysign(y))
        }
    }
}

pub fn atan(z: Complex64) -> Complex64 {
    signed_atan(if z.re == 0.0 { Complex64::new(0.0_f64.copysign(z.im), z.im) } else { z })
}

/// `atan2(y, x)`, given the `ratio` of `y` to `x`.
pub fn angle(ratio: Complex64, x: Complex64) -> Complex64 {
    if x == Complex64::ZERO {
        let is_undefined = ratio.re.is_nan() && ratio.im.is_nan();
        let quarter = if ratio.re * x.re.signum() < 0.0 { -FRAC_PI_2 } else { FRAC_PI_2 };
        return if is_undefined { Complex64::na() } else { quarter.into() };
    }
    let angle = signed_atan(ratio) + if x.re < 0.0 { PI } else { 0.0 };
    if angle.re > PI { angle - 2.0 * PI } else { angle }
}

pub fn tanh(Complex64 { re: x, im: y }: Complex64) -> Complex64 {
    // Beyond this the real part is ±1 to the last digit.
    if x.abs() > 22.0 {
        return Complex64::new(x.signum(), 4.0 * y.sin() * y.cos() * (-2.0 * x.abs()).exp());
    }
    let (slope, sinh) = (y.tan(), x.sinh());
    let secant_square = 1.0 + slope * slope;
    Complex64::new(secant_square * x.cosh() * sinh, slope) / (1.0 + secant_square * sinh * sinh)
}

pub fn tan(z: Complex64) -> Complex64 {
    turned_back(tanh(turned(z)))
}

pub fn asinh(z: Complex64) -> Complex64 {
    turned_back(asin(turned(z)))
}

/// As in GNU R, its imaginary part is never negative, so its real part can be.
pub fn acosh(z: Complex64) -> Complex64 {
    turned(acos(z))
}

pub fn atanh(z: Complex64) -> Complex64 {
    turned(atan(turned_back(z)))
}
