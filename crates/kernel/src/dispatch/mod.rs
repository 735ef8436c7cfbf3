//! Decides which back end runs each plan, and opens the device when one first needs it.

mod auto;
mod check;
mod stake;
#[cfg(all(test, feature = "opencl"))]
mod tests;

use std::cell::{OnceCell, RefCell};
use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

use crate::cpu::Cpu;
use crate::log::Log;
use crate::opencl::{Device, Job, Task, choose};
use crate::{Error, Options, Transfers, devices};
use auto::{Auto, Workload};

/// Where plans run. The results are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Backend {
    /// On the CPU, until enough large plans have run to repay a GPU. If the GPU fails, on the CPU again.
    #[default]
    Auto,
    /// On the CPU. OpenCL is never opened.
    Cpu,
    /// On an OpenCL device from [`Options::opencl_min`] elements up. If the device fails, the run fails.
    OpenCl,
}

impl FromStr for Backend {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let backend = [Self::Auto, Self::Cpu, Self::OpenCl].into_iter().find(|backend| backend.to_string() == name);
        backend.ok_or(Error::Invalid("the back ends are auto, cpu and opencl"))
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Auto => "auto",
            Self::Cpu => "cpu",
            Self::OpenCl => "opencl",
        })
    }
}

pub(crate) struct Dispatcher {
    options: Options,
    /// The shortest plan that might go to a device.
    min_len: usize,
    log: Log,
    device: OnceCell<Result<Device, Error>>,
    auto: RefCell<Auto>,
}

/// Where a job ended up.
pub(crate) enum Placed<'d, R> {
    Device(R),
    /// The caller is to run it, and to hold this until it has.
    Cpu(Option<Stopwatch<'d>>),
}

/// Tells `auto` how long the CPU took.
pub(crate) struct Stopwatch<'d> {
    dispatcher: &'d Dispatcher,
    workload: Option<Workload>,
    lap: Lap,
}

/// Measures time apart from transfers, which `auto` counts by themselves.
struct Lap {
    start: Instant,
    transfers: Duration,
}

impl Dispatcher {
    pub fn new(options: Options, log: Log) -> Self {
        let min_len = match options.backend {
            Backend::Auto => auto::MIN_LEN,
            Backend::Cpu => usize::MAX,
            Backend::OpenCl => options.opencl_min.max(1),
        };
        Self { options, min_len, log, device: OnceCell::new(), auto: RefCell::default() }
    }

    #[inline]
    pub fn min_len(&self) -> usize {
        self.min_len
    }

    pub fn is_forced(&self) -> bool {
        self.options.backend == Backend::OpenCl
    }

    pub fn transfers(&self) -> Transfers {
        self.opened().map(Device::transfers).unwrap_or_default()
    }

    /// Reports now what would otherwise be a later error, or a choice of device silently passed over.
    pub fn validate(&self, cpu: &Cpu) -> Result<(), Error> {
        match (self.options.backend, &self.options.device) {
            (Backend::OpenCl, _) | (Backend::Auto, Some(_)) => self.device(cpu).map(drop),
            (Backend::Cpu, Some(_)) => Err(Error::Invalid("a device was chosen, but the cpu back end uses none")),
            (_, None) => Ok(()),
        }
    }

    /// Has `run` do the job on the device, if that is where it belongs.
    #[inline]
    pub fn place<R>(
        &self,
        cpu: &Cpu,
        job: &Job,
        run: impl FnOnce(&Task) -> Result<R, Error>,
    ) -> Result<Placed<'_, R>, Error> {
        // A short plan over part of a long vector follows it, rather than bring all of it back.
        let follows_input = || self.opened().is_some() && !job.positions.is_empty() && job.bytes_off_host() > 0;
        if self.options.backend == Backend::Cpu || (job.plan.len() < self.min_len && !follows_input()) {
            return Ok(Placed::Cpu(None));
        }
        if !self.is_forced() {
            return self.place_if_it_pays(cpu, job, run);
        }
        let task = self.device(cpu)?.task(job)?;
        Ok(if task.has_few_enough_operands() { Placed::Device(run(&task)?) } else { Placed::Cpu(None) })
    }

    fn place_if_it_pays<R>(
        &self,
        cpu: &Cpu,
        job: &Job,
        run: impl FnOnce(&Task) -> Result<R, Error>,
    ) -> Result<Placed<'_, R>, Error> {
        let timed_on_cpu = |workload| Ok(Placed::Cpu(Some(Stopwatch { dispatcher: self, workload, lap: self.lap() })));
        if self.device.get().is_none() && !self.auto.borrow().affords_opening() {
            return timed_on_cpu(None);
        }
        let Some(device) = self.device(cpu).ok().filter(|device| !device.is_lost()) else {
            return Ok(Placed::Cpu(None));
        };
        let task = device.task(job)?;
        // In pieces, every element crosses a bus that is slower than the CPU's memory.
        if task.in_pieces || !task.has_few_enough_operands() {
            return Ok(Placed::Cpu(None));
        }
        let workload = Workload::new(&task.shape, job.positions.len());
        let mut auto = self.auto.borrow_mut();
        auto.pay_for_transfers(device.transfers().time);
        if !auto.prefers_device(&workload, task.is_built(), task.bytes_to_upload(), job.bytes_off_host()) {
            return timed_on_cpu(Some(workload));
        }

        let lap = self.lap();
        let built = task.build();
        auto.pay(self.since(&lap));
        let lap = self.lap();
        match built.and_then(|()| run(&task)) {
            Ok(result) => {
                auto.ran_on_device(&workload, self.since(&lap));
                Ok(Placed::Device(result))
            }
            Err(Error::Interrupted) => Err(Error::Interrupted),
            Err(error) => {
                self.log.line(format_args!("auto: moving to the cpu: {error}"));
                auto.failed_on_device(&workload);
                Ok(Placed::Cpu(None))
            }
        }
    }

    fn opened(&self) -> Option<&Device> {
        self.device.get()?.as_ref().ok()
    }

    fn device(&self, cpu: &Cpu) -> Result<&Device, Error> {
        let opened = self.device.get_or_init(|| {
            let start = Instant::now();
            let opened = self.open(cpu);
            self.auto.borrow_mut().pay(start.elapsed());
            match &opened {
                Ok(device) => self.log.line(format_args!("opencl: open device {}", device.info())),
                Err(error) => self.log.line(format_args!("opencl: no device: {error}")),
            }
            opened
        });
        opened.as_ref().map_err(Error::clone)
    }

    fn open(&self, cpu: &Cpu) -> Result<Device, Error> {
        let info = choose(devices()?, self.options.device.as_deref())?;
        if self.is_forced() {
            return Ok(Device::open(info, &self.options, &self.log)?);
        }
        if !info.is_gpu {
            return Err(info.unsuitable("it is not a GPU, so only the opencl back end uses it").into());
        }
        let device = Device::open(info, &self.options, &self.log)?;
        if !check::agrees(&device, cpu)? {
            return Err(device.info().unsuitable("its arithmetic differs from the CPU's").into());
        }
        Ok(device)
    }

    fn lap(&self) -> Lap {
        Lap { start: Instant::now(), transfers: self.transfers().time }
    }

    fn since(&self, lap: &Lap) -> Duration {
        lap.start.elapsed().saturating_sub(self.transfers().time - lap.transfers)
    }
}

impl Drop for Stopwatch<'_> {
    fn drop(&mut self) {
        self.dispatcher.auto.borrow_mut().ran_on_cpu(self.workload.as_ref(), self.dispatcher.since(&self.lap));
    }
}
