//! Where vectors live, and what the device is asked to do. `tests/engine/device.rs` checks the bits of results.

use super::faults::{Call, fail, heal, pretend};
use super::shape::Taste;
use super::source::render;
use super::*;
use crate::fold::Pass;
use crate::fold::reducer::{CHUNK, Reducer};
use crate::{Backend, Binary, Buffer, Engine, Error, Flag, Fold, Node, Numbers, Options, Plan, Unary, View};

#[path = "../../tests/engine/skip.rs"]
mod skip;
pub use skip::no_device;

pub fn engine(backend: Backend) -> Engine {
    Engine::new(Options { backend, opencl_min: 2, explain: true, ..Options::default() })
}

pub fn ramp(len: usize) -> Buffer<f64> {
    (0..len).map(|index| index as f64 / len as f64).collect::<Vec<_>>().into()
}

/// `v + rate * v * (1 - v)`.
fn logistic(v: &Buffer<f64>, rate: f64) -> (Plan<'_>, Node) {
    let mut plan = Plan::new(v.len());
    let (v, rate, one) = (plan.input(v), plan.scalar(rate), plan.scalar(1.0));
    let (speed, room) = (plan.binary(Binary::Multiply, rate, v), plan.binary(Binary::Subtract, one, v));
    let growth = plan.binary(Binary::Multiply, speed.unwrap(), room.unwrap()).unwrap();
    let next = plan.binary(Binary::Add, v, growth).unwrap();
    (plan, next)
}

pub fn grow(engine: &Engine, v: &Buffer<f64>, rate: f64) -> Result<Buffer<f64>, Error> {
    let (plan, next) = logistic(v, rate);
    let (Numbers::Double(next), _) = engine.map(&plan, next)? else { panic!("the result is a double") };
    Ok(next)
}

pub fn on_cpu(v: &Buffer<f64>, rate: f64) -> Vec<f64> {
    grow(&engine(Backend::Cpu), v, rate).unwrap().into_vec().unwrap()
}

pub fn count(log: &[String], text: &str) -> usize {
    log.iter().filter(|line| line.contains(text)).count()
}

fn crossings(engine: &Engine) -> (usize, usize) {
    (engine.transfers().uploads, engine.transfers().downloads)
}

#[test]
fn source_depends_on_no_value_and_loads_as_wide_as_the_device_likes() {
    let text = |len, rate, load_bytes| {
        let v = ramp(len);
        let (plan, next) = logistic(&v, rate);
        render(&Shape::new(&Job::map(&plan, &[next]), Taste { load_bytes, is_gpu: true }, false).unwrap()).text
    };
    assert_eq!(text(10, 0.5, 16), text(999, f64::NAN, 16));
    assert!(text(10, 0.5, 16).contains("global const double2 *"));
    assert!(text(10, 0.5, 64).contains("global const double8 *"));
    assert!(text(10, 0.5, 16).contains("FP_CONTRACT OFF"));
}

#[test]
fn a_loop_builds_once_uploads_once_and_downloads_once() {
    if no_device() {
        return;
    }
    let device = engine(Backend::OpenCl);
    let (mut v, mut expected) = (ramp(1001), ramp(1001));
    for turn in 0..100 {
        let rate = f64::from(turn) / 1000.0;
        (v, expected) = (grow(&device, &v, rate).unwrap(), on_cpu(&expected, rate).into());
    }
    assert_eq!((v.len(), crossings(&device)), (1001, (1, 0)));
    assert_eq!(v.host(), expected.host());
    assert_eq!(grow(&device, &v, 0.0).map(|_| crossings(&device)), Ok((1, 1)), "reading keeps the device's copy");
    let log = device.take_log();
    assert_eq!(["build", "upload 8008 bytes", "download 8008 bytes"].map(|text| count(&log, text)), [1, 1, 1]);

    v.host_mut().unwrap()[7] = 0.25;
    assert_eq!(grow(&device, &v, 1.0).unwrap().host().unwrap(), on_cpu(&v, 1.0), "writing drops the device's copy");
}

#[test]
fn looking_at_part_of_a_vector_leaves_it_on_the_device() {
    if no_device() {
        return;
    }
    let device = engine(Backend::OpenCl);
    let v = grow(&device, &ramp(5 * CHUNK), 0.5).unwrap();
    assert_eq!(device.fold_buffer(&v, Fold::WhichMax, false), Ok(crate::Folded::Position(5 * CHUNK - 1)));
    let mut plan = Plan::new(1);
    let first = plan.input(&v);
    assert_eq!(device.fold(&plan, first, Fold::WhichMax, false, None).unwrap().0, crate::Folded::Position(0));
    assert!(v.on_host().is_none());
}

#[test]
fn eviction_keeps_every_vector_and_its_clones() {
    if no_device() {
        return;
    }
    pretend(|device| device.memory = 48 << 10);
    let (device, v) = (engine(Backend::OpenCl), ramp(1000));
    let results: Vec<_> = (0..12).map(|rate| grow(&device, &v, rate.into()).unwrap()).collect();
    assert!(count(&device.take_log(), "evict") >= 8);
    assert_eq!(crossings(&device).0, 1, "the vector in use stays");
    for (rate, result) in results.into_iter().enumerate() {
        let (clone, expected) = (result.clone(), on_cpu(&v, rate as f64));
        assert_eq!(result.host().unwrap(), expected);
        let others: Vec<_> = (0..5).map(|_| grow(&device, &v, 0.0)).collect();
        assert_eq!(grow(&device, &clone, 1.0).unwrap().host().unwrap(), on_cpu(&expected.into(), 1.0));
        drop(others);
    }
}

#[test]
fn an_allocation_that_fails_is_retried_after_evicting() {
    if no_device() {
        return;
    }
    let (device, v) = (engine(Backend::OpenCl), ramp(1000));
    for call in [Call::Allocate, Call::Write, Call::Launch] {
        let idle: Vec<_> = (0..4).map(|_| grow(&device, &v, 1.0).unwrap()).collect();
        fail(call, opencl3::error_codes::CL_MEM_OBJECT_ALLOCATION_FAILURE, 3);
        let other = ramp(3000);
        assert_eq!(grow(&device, &other, 2.0).unwrap().host().unwrap(), on_cpu(&other, 2.0));
        assert_eq!(heal(), 0);
        idle.iter().for_each(|idle| assert_eq!(idle.host().unwrap(), on_cpu(&v, 1.0)));
    }
}

#[test]
fn a_vector_above_the_largest_buffer_goes_through_in_pieces() {
    if no_device() {
        return;
    }
    pretend(|device| device.largest_buffer = 2 * CHUNK * size_of::<f64>());
    let len = 3 * CHUNK + 5;
    let (long, short, positions) = (ramp(len + 1), ramp(7), Buffer::range(-3.0, 1.0, len));
    let mut plan = Plan::new(len);
    let long = plan.view(&long, View::window(1, len));
    let (short, positions) = (plan.view(&short, View { offset: 2, len: 5, each: 3 }), plan.input(&positions));
    let (sum, root) = (plan.binary(Binary::Add, long, short).unwrap(), plan.unary(Unary::Sqrt, positions).unwrap());
    let values = plan.binary(Binary::PmaxNaRm, root, sum).and_then(|max| plan.binary(Binary::Add, max, sum)).unwrap();

    let (device, cpu) = (engine(Backend::OpenCl), engine(Backend::Cpu));
    let (found, flags) = device.map(&plan, values).unwrap();
    assert_eq!(found.host(), cpu.map(&plan, values).unwrap().0.host());
    assert_eq!(flags[..], [(root, Flag::NanProduced)]);
    assert_eq!(crossings(&device), (8, 4));
    assert_eq!(device.fold(&plan, values, Fold::Sum, false, None), cpu.fold(&plan, values, Fold::Sum, false, None));
}

#[test]
fn a_costly_fold_keeps_its_order_when_a_gpu_shares_it_out() {
    if no_device() {
        return;
    }
    // A group size that does not divide a chunk.
    pretend(|device| (device.is_gpu, device.largest_group) = (true, 100));
    let (device, cpu) = (engine(Backend::OpenCl), engine(Backend::Cpu));
    for len in [5, 97, CHUNK + 200] {
        let (x, mask) = (ramp(len), Buffer::from(vec![1, 0, 1]));
        let mut plan = Plan::new(len);
        let (x, mask) = (plan.input(&x), plan.logical_view(&mask, View::window(0, 3)));
        let values = plan.unary(Unary::Exp, x).unwrap();
        for mask in [None, Some(mask)] {
            let pass = Pass {
                plan: &plan,
                reducer: Reducer::Moments,
                values,
                mask,
                na_rm: false,
                counts: true,
                settles: None,
            };
            assert!(Shape::new(&Job::reduce(pass), Taste { load_bytes: 16, is_gpu: true }, false).unwrap().is_staged);
            assert_eq!(device.reduce(pass), cpu.reduce(pass));
        }
    }
}

#[test]
fn a_plan_with_more_operands_than_a_kernel_takes_runs_on_the_cpu() {
    if no_device() {
        return;
    }
    pretend(|device| device.argument_bytes = 64);
    let (device, v) = (engine(Backend::OpenCl), ramp(10));
    assert_eq!(grow(&device, &v, 1.0).unwrap().host().unwrap(), on_cpu(&v, 1.0));
    assert_eq!(crossings(&device), (0, 0));
}

#[test]
fn single_precision_is_refused_where_subnormals_would_be_lost() {
    if no_device() {
        return;
    }
    pretend(|device| device.keeps_single_subnormals = false);
    let error = engine(Backend::OpenCl).fract(&Buffer::from(vec![1e-40f32; 4])).unwrap_err();
    assert!(error.to_string().ends_with("flushes single-precision subnormals to zero"));
}

#[test]
fn a_second_engine_loads_the_kernel_from_disk_unless_it_is_damaged() {
    if no_device() {
        return;
    }
    let (folder, v) = (tempfile::tempdir().unwrap(), ramp(10));
    let builds = || {
        let (backend, cache_dir) = (Backend::OpenCl, Some(folder.path().into()));
        let device = Engine::new(Options { backend, cache_dir, opencl_min: 2, explain: true, ..Options::default() });
        assert_eq!(grow(&device, &v, 1.0).unwrap().host().unwrap(), on_cpu(&v, 1.0));
        count(&device.take_log(), "build a kernel")
    };
    assert_eq!([builds(), builds()], [1, 0]);
    for entry in std::fs::read_dir(&folder).unwrap() {
        std::fs::File::options().write(true).open(entry.unwrap().path()).unwrap().set_len(3000).unwrap();
    }
    assert_eq!([builds(), builds()], [1, 0]);
    pretend(|device| device.driver.push_str(" upgraded"));
    assert_eq!(builds(), 1);
}
