//! Lists the machine's OpenCL devices.

use std::sync::{Mutex, PoisonError};

use opencl3::device::{
    CL_DEVICE_TYPE_ALL, CL_DEVICE_TYPE_GPU, CL_FP_DENORM, CL_FP_FMA, CL_FP_INF_NAN, CL_FP_ROUND_TO_NEAREST, Device,
};
use opencl3::platform::{Platform, get_platforms};

use super::faults::{self, Call};
use super::{DeviceError, DeviceInfo};

/// Every OpenCL device of every platform.
pub fn devices() -> Result<Vec<DeviceInfo>, DeviceError> {
    // PoCL reports no device to a thread that asks while another is still initialising it.
    static DISCOVERY: Mutex<()> = Mutex::new(());
    let _alone = DISCOVERY.lock().unwrap_or_else(PoisonError::into_inner);
    #[cfg(unix)]
    let _handlers = super::signals::Handlers::save();

    faults::strike(Call::List)?;
    let platforms = get_platforms()?;
    if platforms.is_empty() {
        return Err(DeviceError::NoPlatform);
    }
    let mut found = Vec::new();
    for platform in platforms {
        // A broken driver must not hide the devices of the others.
        for id in platform.get_devices(CL_DEVICE_TYPE_ALL).unwrap_or_default() {
            found.extend(DeviceInfo::query(found.len(), platform, Device::new(id)).map(faults::disguise));
        }
    }
    if found.is_empty() { Err(DeviceError::NoDevice) } else { Ok(found) }
}

impl DeviceInfo {
    fn query(index: usize, platform: Platform, device: Device) -> opencl3::Result<Self> {
        let size = |bytes: u64| usize::try_from(bytes).unwrap_or(usize::MAX);
        let first_dimension = device.max_work_item_sizes()?.first().copied().unwrap_or(1);
        // GPUs prefer scalar arithmetic, yet move memory fastest in loads of 16 bytes.
        let doubles_per_load = device.max_preferred_vector_width_double()?.clamp(2, 8).next_power_of_two();
        Ok(Self {
            index,
            name: device.name()?.trim().into(),
            driver: format!("{} {}", platform.name()?, device.driver_version()?),
            is_gpu: device.dev_type()? & CL_DEVICE_TYPE_GPU != 0,
            memory: size(device.global_mem_size()?),
            defect: defect(device)?,
            device,
            shares_host_memory: device.host_unified_memory().unwrap_or(false),
            keeps_single_subnormals: device.single_fp_config()? & CL_FP_DENORM != 0,
            largest_buffer: size(device.max_mem_alloc_size()?),
            largest_group: device.max_work_group_size()?.min(first_dimension),
            argument_bytes: device.max_parameter_size()?,
            load_bytes: doubles_per_load as usize * size_of::<f64>(),
        })
    }
}

/// OpenCL requires correctly rounded `+ - * /`, `sqrt` and `fma` of doubles, which is all that kernels rely on. It
/// does not require that of `float`, so no kernel computes in it.
fn defect(device: Device) -> opencl3::Result<Option<&'static str>> {
    const IEEE: u64 = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_FMA;
    let version = device.opencl_c_version()?;
    let requirements = [
        (device.available()?, "it is not available"),
        (device.compiler_available()?, "it has no compiler"),
        (!["OpenCL C 1.0", "OpenCL C 1.1"].iter().any(|old| version.starts_with(old)), "it predates OpenCL 1.2"),
        // Some drivers answer with an error where the specification asks for 0.
        (device.double_fp_config().unwrap_or(0) & IEEE == IEEE, "it has no double precision"),
        (device.endian_little()? == cfg!(target_endian = "little"), "its byte order is not the host's"),
    ];
    Ok(requirements.into_iter().find(|(met, _)| !met).map(|(_, reason)| reason))
}
