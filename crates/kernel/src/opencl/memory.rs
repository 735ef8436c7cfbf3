//! Device memory: a pool of blocks, and the vectors that live in them.
//!
//! Invariant: eviction loses nothing. A vector that the host lacks is read back before its block is freed, and a block
//! that a running plan holds is never taken.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ops::Deref;
use std::rc::{Rc, Weak};
use std::time::{Duration, Instant};

use super::DeviceError;
use super::driver::{Allocation, Driver};
use crate::log::Log;
use crate::{Buffer, Element, Error, try_vec};

/// Blocks are multiples of this, so that a kernel's last wide load or store stays inside.
const GRAIN: usize = 256;
const MAX_SPARES: usize = 32;

/// How often vectors have crossed between the host and the device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Transfers {
    /// Vectors, or pieces of one, sent to the device.
    pub uploads: usize,
    /// Vectors, or pieces of one, read back.
    pub downloads: usize,
    /// The size of them all.
    pub bytes: u64,
    /// The time they took.
    pub time: Duration,
}

pub(super) struct Memory {
    pub driver: Driver,
    pub transfers: Cell<Transfers>,
    log: Log,
    /// The size of all blocks, spare or not.
    held: Cell<usize>,
    /// Oldest first.
    spares: RefCell<Vec<Allocation>>,
    /// The vectors that have a block, by the time of their last use.
    tenants: RefCell<BTreeMap<u64, Weak<Tenant>>>,
    clock: Cell<u64>,
}

/// Device memory that returns to the pool when dropped.
pub(super) struct Block {
    allocation: Option<Allocation>,
    memory: Rc<Memory>,
}

/// The device's copy of a vector. Kernels never write to one, so clones share it.
#[derive(Clone)]
pub(crate) struct Resident(Rc<Tenant>);

struct Tenant {
    memory: Rc<Memory>,
    bytes: usize,
    place: RefCell<Place>,
    /// Whether every buffer that holds this also has its elements on the host.
    mirrored: Cell<bool>,
    last_use: Cell<u64>,
}

enum Place {
    Device(Rc<Block>),
    /// Evicted. Empty if the vector is mirrored.
    Host(Vec<u8>),
}

impl Memory {
    pub fn new(driver: Driver, log: Log) -> Rc<Self> {
        let (transfers, held, spares, tenants, clock) = Default::default();
        Rc::new(Self { driver, transfers, log, held, spares, tenants, clock })
    }

    /// The most that vecr takes. The rest is for the driver, the display and other programs.
    pub fn budget(&self) -> usize {
        self.driver.info.memory / 4 * 3
    }

    /// The size of the largest block.
    pub fn largest_block(&self) -> usize {
        self.driver.info.largest_buffer / GRAIN * GRAIN
    }

    /// A block of at least `bytes`, with unspecified contents.
    pub fn allocate(self: &Rc<Self>, bytes: usize) -> Result<Block, Error> {
        let bytes = bytes.max(1).next_multiple_of(GRAIN);
        let fits = |spare: &Allocation| (bytes..=bytes + bytes / 8).contains(&spare.bytes);
        let newest = self.spares.borrow().iter().rposition(fits);
        let allocation = match newest {
            Some(index) => self.spares.borrow_mut().remove(index),
            None => {
                while self.held.get() + bytes > self.budget() && self.free_one()? {}
                let allocation = self.making_room(|driver| driver.allocate(bytes))?;
                self.held.update(|held| held + bytes);
                allocation
            }
        };
        Ok(Block { allocation: Some(allocation), memory: self.clone() })
    }

    /// A block that holds `bytes`, which are not a vector's and so count as no transfer.
    pub fn filled(self: &Rc<Self>, bytes: &[u8]) -> Result<Block, Error> {
        let block = self.allocate(bytes.len())?;
        self.making_room(|driver| driver.write(&block, bytes))?;
        Ok(block)
    }

    /// A block of at least `bytes`, all of it zero.
    pub fn zeroed(self: &Rc<Self>, bytes: usize) -> Result<Block, Error> {
        let block = self.allocate(bytes)?;
        self.making_room(|driver| driver.write(&block, &vec![0; block.bytes]))?;
        Ok(block)
    }

    /// Repeats `call` while eviction can help. Drivers allocate lazily, so any command may find memory exhausted.
    pub fn making_room<T>(&self, mut call: impl FnMut(&Driver) -> Result<T, DeviceError>) -> Result<T, Error> {
        loop {
            match call(&self.driver) {
                Err(DeviceError::OutOfMemory) if self.free_one()? => {}
                result => return Ok(result?),
            }
        }
    }

    pub fn upload(self: &Rc<Self>, bytes: &[u8]) -> Result<Block, Error> {
        let start = Instant::now();
        let block = self.filled(bytes)?;
        self.record("upload", |transfers| &mut transfers.uploads, bytes.len(), start);
        Ok(block)
    }

    /// Appends the first `len` elements of `block` to `vec`, which has room for them.
    pub fn download<T: bytemuck::Pod>(&self, block: &Block, len: usize, vec: &mut Vec<T>) -> Result<(), DeviceError> {
        let (start, old_len) = (Instant::now(), vec.len());
        vec.resize(old_len + len, T::zeroed());
        self.driver.read(block, bytemuck::cast_slice_mut(&mut vec[old_len..]))?;
        self.record("download", |transfers| &mut transfers.downloads, len * size_of::<T>(), start);
        Ok(())
    }

    /// The block that holds all of `buffer`, which is uploaded unless it is here already.
    pub fn block_of<T: Element>(self: &Rc<Self>, buffer: &Buffer<T>) -> Result<Rc<Block>, Error> {
        if let Some(Resident(tenant)) = buffer.resident()
            && let Some(block) = tenant.block_in(self)
        {
            tenant.touch();
            return Ok(block);
        }
        let bytes = bytemuck::cast_slice(buffer.host()?);
        let block = Rc::new(self.upload(bytes)?);
        let resident = Resident::new(block.clone(), bytes.len());
        resident.0.mirrored.set(true);
        buffer.set_resident(resident);
        Ok(block)
    }

    pub fn holds<T: Element>(self: &Rc<Self>, buffer: &Buffer<T>) -> bool {
        buffer.resident().is_some_and(|Resident(tenant)| tenant.block_in(self).is_some())
    }

    fn record(&self, verb: &str, count: fn(&mut Transfers) -> &mut usize, bytes: usize, start: Instant) {
        let mut transfers = self.transfers.get();
        *count(&mut transfers) += 1;
        transfers.bytes += bytes as u64;
        transfers.time += start.elapsed();
        self.transfers.set(transfers);
        self.log.line(format_args!("opencl: {verb} {bytes} bytes"));
    }

    /// Gives the driver back the oldest spare block, or else that of the vector idle for longest.
    fn free_one(&self) -> Result<bool, Error> {
        if self.spares.borrow().is_empty() {
            let idle = self.tenants.borrow().values().filter_map(Weak::upgrade).find(|tenant| tenant.is_idle());
            let Some(tenant) = idle else { return Ok(false) };
            tenant.evict()?;
        }
        self.release_oldest_spare();
        Ok(true)
    }

    fn release_oldest_spare(&self) {
        let oldest = self.spares.borrow_mut().remove(0);
        self.held.update(|held| held - oldest.bytes);
    }
}

impl Deref for Block {
    type Target = Allocation;

    fn deref(&self) -> &Allocation {
        self.allocation.as_ref().expect("only `drop` takes the allocation")
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        if self.memory.spares.borrow().len() == MAX_SPARES {
            self.memory.release_oldest_spare();
        }
        self.memory.spares.borrow_mut().extend(self.allocation.take());
    }
}

impl Resident {
    /// The vector in the first `bytes` of `block`.
    pub(super) fn new(block: Rc<Block>, bytes: usize) -> Self {
        let (memory, place) = (block.memory.clone(), Place::Device(block).into());
        let tenant = Rc::new(Tenant { memory, bytes, place, mirrored: Cell::new(false), last_use: Cell::new(0) });
        tenant.touch();
        Self(tenant)
    }

    pub fn bytes(&self) -> usize {
        self.0.bytes
    }

    /// Appends the elements to `vec`, which has room for them and which the caller keeps.
    pub fn read_into<T: Element>(self, vec: &mut Vec<T>) -> Result<(), DeviceError> {
        let Self(tenant) = self;
        match &*tenant.place.borrow() {
            Place::Host(bytes) => vec.extend(bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned::<T>)),
            Place::Device(block) => match tenant.memory.download(block, tenant.bytes / size_of::<T>(), vec) {
                Err(DeviceError::Lost(code)) => return Err(DeviceError::VectorLost(code)),
                result => result?,
            },
        }
        // One reference is the caller's buffer and one is `self`; a third is a clone that still lacks the elements.
        if Rc::strong_count(&tenant) == 2 {
            tenant.mirrored.set(true);
            if let Place::Host(bytes) = &mut *tenant.place.borrow_mut() {
                *bytes = Vec::new();
            }
        }
        Ok(())
    }
}

impl Tenant {
    fn block_in(&self, memory: &Rc<Memory>) -> Option<Rc<Block>> {
        match &*self.place.borrow() {
            Place::Device(block) if Rc::ptr_eq(&self.memory, memory) => Some(block.clone()),
            _ => None,
        }
    }

    fn is_idle(&self) -> bool {
        matches!(&*self.place.borrow(), Place::Device(block) if Rc::strong_count(block) == 1)
    }

    fn touch(self: &Rc<Self>) {
        let Memory { tenants, clock, .. } = &*self.memory;
        clock.update(|time| time + 1);
        tenants.borrow_mut().remove(&self.last_use.replace(clock.get()));
        tenants.borrow_mut().insert(clock.get(), Rc::downgrade(self));
    }

    fn evict(&self) -> Result<(), Error> {
        let mut saved = Vec::new();
        if let (Place::Device(block), false) = (&*self.place.borrow(), self.mirrored.get()) {
            saved = try_vec(self.bytes)?;
            self.memory.download(block, self.bytes, &mut saved)?;
        }
        self.memory.log.line(format_args!("opencl: evict {} bytes", self.bytes));
        self.memory.tenants.borrow_mut().remove(&self.last_use.get());
        self.place.replace(Place::Host(saved));
        Ok(())
    }
}

impl Drop for Tenant {
    fn drop(&mut self) {
        self.memory.tenants.borrow_mut().remove(&self.last_use.get());
    }
}
