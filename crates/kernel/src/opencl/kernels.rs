//! Finds the kernel for a shape: in memory, on disk, or by building it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Instant;

use super::cache::DiskCache;
use super::driver::{Driver, Program};
use super::memory::{Block, Memory};
use super::source::{Parameter, render};
use super::{DeviceError, Shape, faults};
use crate::log::Log;
use crate::{Error, Flag, Node};

/// More shapes than this are not one loop's, and the disk still has the ones dropped.
const MAX_KERNELS: usize = 512;

/// A kernel that is ready to run.
pub(super) struct Kernel {
    pub program: Program,
    pub parameters: Vec<Parameter>,
    pub tables: Option<Block>,
    pub flags: Vec<(Node, Flag)>,
}

pub(super) struct Kernels {
    ready: RefCell<HashMap<Shape, Rc<Kernel>>>,
    disk: Option<DiskCache>,
    log: Log,
}

impl Kernels {
    pub fn new(cache_dir: Option<PathBuf>, log: Log) -> Self {
        Self { ready: RefCell::default(), disk: cache_dir.map(DiskCache::new), log }
    }

    pub fn has(&self, shape: &Shape) -> bool {
        self.ready.borrow().contains_key(shape)
    }

    pub fn get(&self, shape: &Shape, memory: &Rc<Memory>) -> Result<Rc<Kernel>, Error> {
        if let Some(kernel) = self.ready.borrow().get(shape) {
            return Ok(kernel.clone());
        }
        let source = render(shape);
        let tables = bytemuck::cast_slice(&source.tables);
        let kernel = Rc::new(Kernel {
            program: self.program(&faults::miscompile(source.text), &memory.driver)?,
            parameters: source.parameters,
            tables: (!tables.is_empty()).then(|| memory.filled(tables)).transpose()?,
            flags: source.flags,
        });
        let mut ready = self.ready.borrow_mut();
        if ready.len() == MAX_KERNELS {
            ready.clear();
        }
        ready.insert(shape.clone(), kernel.clone());
        Ok(kernel)
    }

    fn program(&self, text: &str, driver: &Driver) -> Result<Program, DeviceError> {
        let start = Instant::now();
        let key = format!("{}\n{}\n{text}", driver.info.name, driver.info.driver);
        if let Some(Ok(program)) = self.disk.as_ref().and_then(|disk| disk.get(&key)).map(|binary| driver.load(&binary))
        {
            self.log.line(format_args!("opencl: load a cached kernel in {:.0?}", start.elapsed()));
            return Ok(program);
        }
        let program = driver.compile(text)?;
        if let Some(disk) = &self.disk
            && let Some(binary) = program.binary()
            && let Err(error) = disk.put(&key, &binary)
        {
            self.log.line(format_args!("opencl: cannot cache a kernel: {error}"));
        }
        self.log.line(format_args!("opencl: build a kernel in {:.0?}", start.elapsed()));
        Ok(program)
    }
}
