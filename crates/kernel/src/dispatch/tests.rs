//! Injects each fault: `auto` must give the CPU's result, and `opencl` an error that names the cause.

use opencl3::error_codes::*;

use super::*;
use crate::opencl::faults::{Call, fail, heal, misread, pretend};
use crate::opencl::tests::{count, engine, grow, no_device, on_cpu, ramp};
use crate::{Buffer, Engine};

const LEN: usize = 4 * auto::MIN_LEN;

/// Leaves `auto` as a long loop would: with the device tried, and time to spare.
fn after_much_work(engine: &Engine) -> &Engine {
    let (dispatcher, cpu) = engine.parts();
    let _ = dispatcher.device(cpu);
    let mut auto = dispatcher.auto.borrow_mut();
    *auto = Auto::default();
    auto.pay_for_transfers(dispatcher.transfers().time);
    auto.stake.settle(f64::INFINITY);
    engine
}

fn assert_handled(inject: impl Fn(), cause: &str) {
    let v = ramp(LEN);
    inject();
    let automatic = engine(Backend::Auto);
    assert_eq!(grow(after_much_work(&automatic), &v, 0.5).unwrap().host().unwrap(), on_cpu(&v, 0.5));
    let log = automatic.take_log();
    assert!(count(&log, cause) == 1 && log[log.len() - 1].starts_with("cpu"), "{log:#?}");

    heal();
    inject();
    let error = grow(&engine(Backend::OpenCl), &v, 0.5).unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
    heal();
}

#[test]
fn no_library_or_platform() {
    assert_handled(|| fail(Call::List, DLOPEN_RUNTIME_LOAD_FAILED, 1), "library is not installed");
    assert_handled(|| fail(Call::List, CL_PLATFORM_NOT_FOUND_KHR, 1), "no OpenCL platform");
}

#[test]
fn no_double_precision() {
    if no_device() {
        return;
    }
    assert_handled(|| pretend(|device| device.defect = Some("it has no double precision")), "no double precision");
}

#[test]
fn faults_while_opening_and_in_the_middle_of_work() {
    if no_device() {
        return;
    }
    pretend(|device| device.is_gpu = true);
    for (call, code, cause) in [
        (Call::Build, CL_BUILD_PROGRAM_FAILURE, "failed to build"),
        (Call::Allocate, CL_MEM_OBJECT_ALLOCATION_FAILURE, "out of memory"),
        (Call::Launch, CL_MEM_OBJECT_ALLOCATION_FAILURE, "out of memory"),
        (Call::Write, CL_OUT_OF_RESOURCES, "device was lost"),
        (Call::Launch, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "device was lost"),
    ] {
        assert_handled(|| fail(call, code, 100), cause);

        let (automatic, v) = (engine(Backend::Auto), ramp(LEN));
        after_much_work(&automatic);
        fail(call, code, 100);
        assert_eq!(grow(&automatic, &v, 0.5).unwrap().host().unwrap(), on_cpu(&v, 0.5));
        heal();
        assert_eq!(grow(&automatic, &v, 0.5).unwrap().host().unwrap(), on_cpu(&v, 0.5));
        let log = automatic.take_log();
        assert_eq!([count(&log, cause), count(&log, "cpu (")], [1, 2], "it is not tried again: {log:#?}");
    }
}

#[test]
fn a_vector_whose_only_copy_was_lost_is_an_error_to_read() {
    if no_device() {
        return;
    }
    pretend(|device| device.is_gpu = true);
    let (automatic, v) = (engine(Backend::Auto), ramp(LEN));
    let [lost, other] = [(); 2].map(|()| grow(after_much_work(&automatic), &v, 0.5).unwrap());
    fail(Call::Read, CL_OUT_OF_RESOURCES, 1);
    let is_lost = |error: Error| error.to_string().starts_with("the only copy of this vector");
    assert!(is_lost(lost.host().unwrap_err()));
    assert!(is_lost(other.host().unwrap_err()), "the driver would now answer, but is not believed");
    assert!(is_lost(grow(&automatic, &lost, 0.5).unwrap_err()));
    assert_eq!(grow(&automatic, &v, 0.5).unwrap().host().unwrap(), on_cpu(&v, 0.5));
}

#[test]
fn a_failed_write_in_place_leaves_the_target_as_it_was() {
    if no_device() {
        return;
    }
    let mut x = Buffer::from(vec![5.0, 6.0]);
    fail(Call::Launch, CL_OUT_OF_RESOURCES, 1);
    assert!(engine(Backend::OpenCl).fmod_in_place(&mut x, 2.0).is_err());
    assert_eq!(x.host().unwrap(), [5.0, 6.0]);
}

#[test]
fn auto_takes_only_a_gpu_that_computes_the_cpus_bits() {
    if no_device() {
        return;
    }
    let log = || {
        let automatic = engine(Backend::Auto);
        grow(after_much_work(&automatic), &ramp(LEN), 0.5).unwrap();
        automatic.take_log()
    };
    pretend(|device| device.is_gpu = false);
    assert_eq!(count(&log(), "it is not a GPU"), 1);
    pretend(|device| device.is_gpu = true);
    assert_eq!(count(&log(), &format!("opencl: {LEN} elements")), 1);
    misread("sqrt(", "sqrt((float)");
    assert_eq!(count(&log(), "its arithmetic differs"), 1);
}

#[test]
fn auto_does_not_open_opencl_for_little_work() {
    let automatic = engine(Backend::Auto);
    (0..1000).for_each(|_| drop(grow(&automatic, &ramp(1000), 0.5)));
    grow(&automatic, &ramp(LEN), 0.5).unwrap();
    assert_eq!(automatic.open_device(), Ok(()));
    assert!(automatic.parts().0.device.get().is_none());
}

#[test]
fn a_chosen_device_is_never_silently_passed_over() {
    for backend in [Backend::Auto, Backend::Cpu, Backend::OpenCl] {
        let options = Options { backend, device: Some("no such device".into()), ..Options::default() };
        assert!(Engine::new(options).open_device().is_err());
    }
}
