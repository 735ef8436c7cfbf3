//! Lists the machine's OpenCL devices and chooses one.

use std::cmp::Reverse;
use std::fmt;
use std::sync::{Mutex, PoisonError};

use opencl3::device::{
    CL_DEVICE_TYPE_ALL, CL_DEVICE_TYPE_GPU, CL_FP_DENORM, CL_FP_FMA, CL_FP_INF_NAN, CL_FP_ROUND_TO_NEAREST, Device,
};
use opencl3::platform::{Platform, get_platforms};

use super::DeviceError;
use super::faults::{self, Call};

/// An OpenCL device, and the limits that kernels must respect on it.
#[derive(Clone, Debug)]
pub struct DeviceInfo {
    /// Its position in [`devices`].
    pub index: usize,
    /// The name its driver gives it.
    pub name: String,
    /// The platform's name and the driver's version.
    pub driver: String,
    /// Whether it is a GPU, as opposed to a CPU or another accelerator.
    pub is_gpu: bool,
    /// Its memory in bytes.
    pub memory: usize,
    /// Why vecr cannot use it, if it cannot.
    pub defect: Option<&'static str>,
    pub(super) device: Device,
    pub(super) shares_host_memory: bool,
    pub(super) keeps_single_subnormals: bool,
    pub(super) largest_buffer: usize,
    pub(super) largest_group: usize,
    pub(super) argument_bytes: usize,
    /// How much a work-item should load at once.
    pub(super) load_bytes: usize,
}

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

/// The best usable device among those that `wanted` names, by index or by part of a name.
pub(crate) fn choose(mut devices: Vec<DeviceInfo>, wanted: Option<&str>) -> Result<DeviceInfo, DeviceError> {
    if let Some(wanted) = wanted {
        // A number past the end is a model, such as "4090".
        match wanted.parse().ok().filter(|&index: &usize| index < devices.len()) {
            Some(index) => devices.retain(|device| device.index == index),
            None => devices.retain(|device| device.name.to_lowercase().contains(&wanted.to_lowercase())),
        }
    }
    let best = devices
        .into_iter()
        .min_by_key(|device| {
            Reverse((device.defect.is_none(), device.is_gpu, !device.shares_host_memory, device.memory))
        })
        .ok_or_else(|| DeviceError::NoSuchDevice(wanted.unwrap_or_default().into()))?;
    match best.defect {
        Some(reason) => Err(best.unsuitable(reason)),
        None => Ok(best),
    }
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

    pub(crate) fn unsuitable(&self, reason: &'static str) -> DeviceError {
        DeviceError::Unsuitable { device: self.name.clone(), reason }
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

impl fmt::Display for DeviceInfo {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kind = if self.is_gpu { "GPU" } else { "not a GPU" };
        let gibibytes = self.memory as f64 / f64::from(1 << 30);
        write!(f, "{}: {} ({kind}, {gibibytes:.1} GiB, {})", self.index, self.name, self.driver)?;
        self.defect.map_or(Ok(()), |reason| write!(f, ", unusable: {reason}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn machine() -> Vec<DeviceInfo> {
        let device = |index, name: &str, is_gpu, shares_host_memory, defect| DeviceInfo {
            index,
            name: name.into(),
            driver: String::new(),
            is_gpu,
            memory: 1 << (36 - index),
            defect,
            device: Device::new(std::ptr::null_mut()),
            shares_host_memory,
            keeps_single_subnormals: true,
            largest_buffer: 0,
            largest_group: 0,
            argument_bytes: 0,
            load_bytes: 0,
        };
        vec![
            device(0, "Host CPU", false, true, None),
            device(1, "Integrated GPU", true, true, None),
            device(2, "Single-precision GPU", true, false, Some("it has no double precision")),
            device(3, "Card 4090", true, false, None),
        ]
    }

    #[test]
    fn prefers_a_usable_card_and_obeys_an_index_or_a_name() {
        let chosen = |wanted| choose(machine(), wanted).map(|device| device.index).map_err(|error| error.to_string());
        assert_eq!(chosen(None), Ok(3));
        assert_eq!(chosen(Some("0")), Ok(0));
        assert_eq!(chosen(Some("gpu")), Ok(1));
        assert_eq!(chosen(Some("4090")), Ok(3));
        assert!(chosen(Some("2")).unwrap_err().ends_with("it has no double precision"));
        assert_eq!(chosen(Some("7")), Err("no OpenCL device matches '7'".into()));
    }
}
