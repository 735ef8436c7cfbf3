//! Prices a plan on each back end, in seconds.
//!
//! The constants are cautious guesses for a GPU on PCI Express. They only decide what is tried: once a plan has run
//! somewhere, its measured time there is its price, and the [`Stake`] is settled with measured times alone.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use super::stake::Stake;
use crate::opencl::Shape;

/// Below this the CPU has finished before a kernel would start.
pub(super) const MIN_LEN: usize = 1 << 16;

const OPENING: f64 = 0.25;
const BUILD: f64 = 0.2;
const LAUNCH: f64 = 20e-6;
/// Bytes per second.
const BUS: f64 = 8e9;
const DEVICE_MEMORY: f64 = 200e9;
const HOST_MEMORY: f64 = 50e9;

const MAX_RECORDS: usize = 4096;

/// A kernel and a length.
pub(super) struct Workload {
    /// Shared by lengths within a factor of two.
    key: u64,
    len: f64,
    bytes: f64,
}

impl Workload {
    pub fn new(shape: &Shape, len: usize) -> Self {
        let key = BuildHasherDefault::<DefaultHasher>::new().hash_one((shape, len.ilog2()));
        Self { key, len: len as f64, bytes: len as f64 * shape.traffic() as f64 }
    }
}

/// The best times seen for one element. The best, because a first run also faults pages in or finishes compiling.
#[derive(Clone, Copy, Default)]
struct Record {
    cpu: Option<f64>,
    device: Option<f64>,
    device_runs: u32,
    failed: bool,
}

#[derive(Default)]
pub(super) struct Auto {
    pub stake: Stake,
    records: HashMap<u64, Record>,
    transfers_paid: Duration,
}

impl Auto {
    pub fn affords_opening(&self) -> bool {
        self.stake.covers(OPENING)
    }

    /// Whether to use the device, given the bytes that it lacks and those that the host lacks.
    pub fn prefers_device(&mut self, work: &Workload, is_built: bool, to_upload: usize, to_download: usize) -> bool {
        let (cpu, device) = self.prices(work);
        let cpu = cpu + to_download as f64 / BUS;
        let outlay = to_upload as f64 / BUS + if is_built { 0.0 } else { BUILD };
        device < cpu && self.stake.affords(outlay + device - cpu)
    }

    pub fn pay(&mut self, time: Duration) {
        self.stake.settle(-time.as_secs_f64());
    }

    /// `total` includes the downloads that the host's reads have caused since the last plan.
    pub fn pay_for_transfers(&mut self, total: Duration) {
        self.pay(total - self.transfers_paid);
        self.transfers_paid = total;
    }

    /// There is no workload until a device is open.
    pub fn ran_on_cpu(&mut self, work: Option<&Workload>, time: Duration) {
        self.stake.earn(time.as_secs_f64());
        if let Some(work) = work {
            improve(&mut self.record(work).cpu, time.as_secs_f64() / work.len);
        }
    }

    pub fn ran_on_device(&mut self, work: &Workload, time: Duration) {
        let (cpu, _) = self.prices(work);
        self.stake.settle(cpu - time.as_secs_f64());
        let record = self.record(work);
        record.device_runs = record.device_runs.saturating_add(1);
        improve(&mut record.device, time.as_secs_f64() / work.len);
    }

    pub fn failed_on_device(&mut self, work: &Workload) {
        self.record(work).failed = true;
    }

    /// The time on the CPU and on the device, with everything in place.
    fn prices(&mut self, work: &Workload) -> (f64, f64) {
        let record = *self.record(work);
        let cpu = record.cpu.map_or(work.bytes / HOST_MEMORY, |rate| rate * work.len);
        let device = match record.device {
            _ if record.failed => f64::INFINITY,
            Some(rate) if record.device_runs > 1 => rate * work.len,
            _ => LAUNCH + work.bytes / DEVICE_MEMORY,
        };
        (cpu, device)
    }

    fn record(&mut self, work: &Workload) -> &mut Record {
        if self.records.len() > MAX_RECORDS {
            self.records.clear();
        }
        self.records.entry(work.key).or_default()
    }
}

fn improve(best: &mut Option<f64>, rate: f64) {
    *best = Some(best.map_or(rate, |best| best.min(rate)));
}
