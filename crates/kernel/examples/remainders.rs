//! Remainders, fractions and folds in single and double precision, without R.
//!
//! `cargo run -p vecr-kernel --features opencl --example remainders -- [auto|cpu|opencl]`

use vecr_kernel::{Buffer, Complex32, Engine, Error, Fold, Options};

fn main() -> Result<(), Error> {
    let backend = std::env::args().nth(1).map(|name| name.parse()).transpose()?.unwrap_or_default();
    let engine = Engine::new(Options { backend, ..Options::default() });

    // On a device, the angles go up once and stay there until `host` reads them.
    let mut degrees = Buffer::from((0..100_000).map(|turn| turn as f32 * 137.5).collect::<Vec<_>>());
    engine.fmod_in_place(&mut degrees, 360.0)?;
    println!("range of the angles: {:?}", engine.fold_buffer(&degrees, Fold::Range, false)?);

    let (fraction, whole) = engine.fract(&degrees)?;
    println!("the second angle: {} + {}", whole.host()?[1], fraction.host()?[1]);

    let mut clock = Buffer::from([3725.0, 125.0, 50.0].repeat(1000));
    engine.fmod_along(&mut clock, &[3, 1000], 0, &Buffer::from(vec![60.0, 60.0, 24.0]))?;
    println!("seconds, minutes and hours: {:?}", &clock.host()?[..3]);

    let lattice = Buffer::from(vec![Complex32::new(7.5, -5.25); 1000]);
    let mut cell = Buffer::from(vec![Complex32::ZERO; 1000]);
    engine.fmod_into(&lattice, Complex32::new(2.0, 1.0), &mut cell)?;
    println!("mean position in the cell: {:?}", engine.fold_buffer(&cell, Fold::Mean, false)?);

    println!("{:?}", engine.transfers());
    Ok(())
}
