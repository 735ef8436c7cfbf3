//! Describes an OpenCL device, and chooses one.

use std::cmp::Reverse;
use std::fmt;

use super::DeviceError;

/// An OpenCL device, and the limits that kernels must respect on it.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "opencl"), expect(dead_code))]
pub struct DeviceInfo {
    /// Its position in [`devices`](crate::devices).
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
    #[cfg(feature = "opencl")]
    pub(super) device: opencl3::device::Device,
    pub(super) shares_host_memory: bool,
    pub(super) keeps_single_subnormals: bool,
    pub(super) largest_buffer: usize,
    pub(super) largest_group: usize,
    pub(super) argument_bytes: usize,
    /// How much a work-item should load at once.
    pub(super) load_bytes: usize,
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
    pub(crate) fn unsuitable(&self, reason: &'static str) -> DeviceError {
        DeviceError::Unsuitable { device: self.name.clone(), reason }
    }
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
            #[cfg(feature = "opencl")]
            device: opencl3::device::Device::new(std::ptr::null_mut()),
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
