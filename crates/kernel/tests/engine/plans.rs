//! What a plan can read and write, and how a run can end.

use std::sync::atomic::Ordering::Relaxed;

use vecr_kernel::Binary::*;
use vecr_kernel::{Buffer, Engine, Error, Fold, NA_INTEGER, Options, Plan, Slice, Type, Unary, View};

use crate::engines;

#[test]
fn ranges_and_views_are_read_without_being_expanded() -> Result<(), Error> {
    const LEN: usize = 70_001;
    let (ints, doubles) = (Buffer::range(-7, 3, LEN + 9), Buffer::range(0.5, 0.1, LEN + 9));
    let stored = Buffer::from((0..LEN + 9).map(|index| index as f64).collect::<Vec<_>>());
    for (offset, len, each) in [(9, LEN, 1), (2, 3, 1), (0, 700, 1), (5, 4, 3), (1, 9, 1000)] {
        let mut plan = Plan::new(LEN);
        let view = View { offset, len, each };
        let (a, b, c) = (plan.view(&ints, view), plan.view(&doubles, view), plan.view(&stored, view));
        let product = plan.binary(Multiply, a, b)?;
        let root = plan.binary(Subtract, product, c)?;
        let at = (0..LEN).map(|position| (offset + position / each % len) as f64);
        let expected: Vec<f64> = at.map(|index| (3.0 * index - 7.0) * (0.5 + 0.1 * index) - index).collect();
        for (name, engine) in engines() {
            assert!(engine.map(&plan, root)?.0.host()? == Slice::Double(&expected), "{view:?} with {name}");
        }
    }
    assert!(ints.on_host().is_none() && doubles.on_host().is_none());
    Ok(())
}

#[test]
fn a_long_chain_streams_into_a_recycled_buffer() -> Result<(), Error> {
    let (x, engine) = (Buffer::range(0.0, 1.0, 1_000_003), Engine::default());
    let mut plan = Plan::new(x.len());
    let (input, one) = (plan.input(&x), plan.scalar(1.0));
    let root = (0..30).try_fold(input, |sum, step| plan.binary(Add, sum, [one, input][step % 2]))?;
    let [first, second] = [(); 2].map(|()| {
        let (result, _) = engine.map(&plan, root).unwrap();
        let Ok(Slice::Double(result)) = result.host() else { panic!("not doubles") };
        assert!((0..).zip(result).all(|(index, &sum)| sum == 16.0 * f64::from(index) + 15.0));
        result.as_ptr()
    });
    assert_eq!(first, second);
    Ok(())
}

#[test]
fn a_target_is_updated_in_place() -> Result<(), Error> {
    let mut plan = Plan::new(100_003);
    let (target, three) = (plan.target(Type::Double), plan.scalar(3));
    let third = plan.binary(Divide, target, three)?;
    let root = plan.binary(Add, third, target)?;
    for (_, engine) in engines() {
        let (mut doubles, mut singles) = (Buffer::range(0.0, 3.0, plan.len()), Buffer::range(0f32, 3.0, plan.len()));
        engine.map_into(&plan, root, &mut doubles)?;
        engine.map_into(&plan, root, &mut singles)?;
        assert!(doubles.host()? == Buffer::range(0.0, 4.0, plan.len()).host()?);
        assert!(singles.host()? == Buffer::range(0f32, 4.0, plan.len()).host()?);
        assert!(engine.map_into(&plan, root, &mut Buffer::from(vec![0.0])).is_err());
        assert!(engine.map(&plan, root).is_err());
    }
    Ok(())
}

#[test]
fn several_results_and_positions() -> Result<(), Error> {
    let (x, mask, engine) = (Buffer::from(vec![2.75, -2.75]), Buffer::from(vec![1, NA_INTEGER, 0]), Engine::default());
    let mut plan = Plan::new(4);
    let (x, mask) = (plan.input(&x), plan.logical_view(&mask, View::window(0, 3)));
    let floor = plan.unary(Unary::Floor, x)?;
    let rest = plan.binary(Subtract, x, floor)?;
    let ([floor, rest], _) = engine.map_many(&plan, [floor, rest])?;
    assert_eq!(floor.host()?, Slice::Double(&[2.0, -3.0, 2.0, -3.0]));
    assert_eq!(rest.host()?, Slice::Double(&[0.75, 0.25, 0.75, 0.25]));
    assert_eq!(engine.which(&plan, mask)?.0.host()?, Slice::Integer(&[1, 4]));
    Ok(())
}

#[test]
fn direct_calls_recycle() -> Result<(), Error> {
    let engine = Engine::default();
    let (sum, _) = engine.binary(Add, Slice::Integer(&[1, 2]), Slice::Double(&[0.5; 5]))?;
    assert_eq!(sum.host()?, Slice::Double(&[1.5, 2.5, 1.5, 2.5, 1.5]));
    assert_eq!(engine.binary(Add, Slice::Integer(&[1, 2]), Slice::Double(&[]))?.0.host()?, Slice::Double(&[]));
    Ok(())
}

#[test]
fn a_run_can_be_refused_or_interrupted() {
    let options = Options::default();
    let engine = Engine::new(options.clone());
    let run = |len| {
        let mut plan = Plan::new(len);
        let root = plan.scalar(1.0);
        [engine.map(&plan, root).err(), engine.fold(&plan, root, Fold::Max, false, None).err()]
    };
    assert!(run(1 << 60).iter().all(|error| matches!(error, Some(Error::OutOfMemory { .. }))));
    assert_eq!(run(0), [None, None]);
    options.interrupt.store(true, Relaxed);
    assert_eq!(run(1 << 22), [Some(Error::Interrupted), Some(Error::Interrupted)]);
}
