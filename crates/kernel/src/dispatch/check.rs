//! A quick test that a device computes the CPU's bits, before `auto` trusts it unasked.

use crate::cpu::Cpu;
use crate::opencl::{Device, Job};
use crate::{Binary, Buffer, Error, NA_REAL, Numbers, Plan, Slice, Unary, View, is_na_real};

/// Values that show a contracted multiply-add, a sloppy division or root, flushed subnormals, or a lost NA.
const PROBES: [f64; 16] = [
    0.0,
    -0.0,
    0.1,
    -0.3,
    1.0,
    3.0,
    -7.5,
    1e-310,
    5e-324,
    1e-160,
    710.0,
    1e22,
    f64::MAX,
    f64::INFINITY,
    f64::NAN,
    NA_REAL,
];

pub(super) fn agrees(device: &Device, cpu: &Cpu) -> Result<bool, Error> {
    let probes = Buffer::from(PROBES.to_vec());
    let mut plan = Plan::new(PROBES.len() * PROBES.len());
    let (x, y) = (plan.input(&probes), plan.view(&probes, View { offset: 0, len: PROBES.len(), each: PROBES.len() }));
    let product = plan.binary(Binary::Multiply, x, y)?;
    let roots = [
        plan.binary(Binary::Add, product, y)?,
        plan.binary(Binary::Divide, x, y)?,
        plan.binary(Binary::Modulo, x, y)?,
        plan.unary(Unary::Sqrt, product)?,
        plan.unary(Unary::Exp, product)?,
    ];
    let [mut expected, mut found] = [(); 2].map(|()| roots.map(|_| Numbers::Double(Buffer::default())));
    let mut agrees =
        cpu.map(&plan, &roots, &mut expected)?.flags == device.task(&Job::map(&plan, &roots))?.map(&mut found)?;
    for (expected, found) in expected.iter().zip(&found) {
        agrees &= match (expected.host()?, found.host()?) {
            (Slice::Double(expected), Slice::Double(found)) => expected.iter().zip(found).all(|(&x, &y)| same(x, y)),
            _ => false,
        };
    }
    Ok(agrees)
}

/// Beyond being NA or not, a NaN's bits do not count.
fn same(x: f64, y: f64) -> bool {
    x.to_bits() == y.to_bits() || x.is_nan() && y.is_nan() && is_na_real(x) == is_na_real(y)
}
