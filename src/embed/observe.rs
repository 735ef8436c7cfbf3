//! Watching an interpreter at work, from another thread: how far a long task is, and where the time goes.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Interpreter;
use crate::eval::{self, Gauge, Work};

/// A view of an interpreter's long tasks, which any thread may hold.
///
/// ```
/// let progress = vecr::Interpreter::new().progress();
/// std::thread::spawn(move || println!("{:?}", progress.task()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Progress(Arc<Gauge>);

/// A top-level loop or the reading of a file, as it stood at one moment.
///
/// ```
/// let mut r = vecr::Interpreter::new();
/// let progress = r.progress();
/// r.register("doing()", move || progress.task().map(|task| task.label))?;
/// r.run("work.R", "for (i in 1:3) label <- doing()")?;
/// assert_eq!(String::try_from(r.eval("label")?)?, "loop at work.R:1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Task {
    /// Such as `loop at script.R:3` or `reading data.csv`.
    pub label: String,
    /// Whether the counts are of bytes, and not of turns.
    pub counts_bytes: bool,
    /// How much is done.
    pub done: u64,
    /// How much there is, if that is known.
    pub total: Option<u64>,
    /// When it began.
    pub started: Instant,
}

impl Progress {
    /// The outermost task in progress.
    ///
    /// ```
    /// assert_eq!(vecr::Interpreter::new().progress().task(), None);
    /// ```
    pub fn task(&self) -> Option<Task> {
        let (task, done) = self.0.read()?;
        let (label, counts_bytes) = match task.work {
            Work::Loop(location) => (format!("loop at {location}"), false),
            Work::Reading(path) => (format!("reading {}", path.escape_debug()), true),
        };
        Some(Task { label, counts_bytes, done, total: task.total, started: task.started })
    }
}

/// Samples which lines are running, a thousand times a second, until it is finished or dropped.
///
/// ```
/// let mut r = vecr::Interpreter::new();
/// let profiler = r.profile()?;
/// r.run("work.R", "x <- sort(runif(1e4))")?;
/// println!("{:#?}", profiler.finish());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Profiler {
    lines: Arc<eval::Profiler>,
    stop: Sender<()>,
    sampler: JoinHandle<()>,
}

/// The time on the clock that one line of source took.
///
/// ```
/// # let profiler = vecr::Interpreter::new().profile()?;
/// if let Some(slowest) = profiler.finish().into_iter().max_by_key(|line| line.own) {
///     println!("{}:{}: {}", slowest.source, slowest.number, slowest.text);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LineTime {
    /// The name of the source.
    pub source: String,
    /// The number of the line, from one.
    pub number: usize,
    /// Its text.
    pub text: String,
    /// The time in the line itself and in the builtins that it called.
    pub own: Duration,
    /// The same, with the time in the other lines that it ran.
    pub total: Duration,
}

impl Profiler {
    /// Stops sampling, and gives the lines that were seen running, in the order of their sources.
    ///
    /// ```
    /// assert!(vecr::Interpreter::new().profile()?.finish().is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn finish(self) -> Vec<LineTime> {
        drop(self.stop);
        self.sampler.join().ok();
        let listings = self.lines.listings();
        let lines = listings.iter().flat_map(|listing| {
            let lines = listing.lines.iter().zip(listing.source.text.lines()).zip(1..);
            lines.filter(|((line, _), _)| !(line.own + line.total).is_zero()).map(|((line, text), number)| LineTime {
                source: listing.source.name.clone(),
                number,
                text: text.into(),
                own: line.own,
                total: line.total.max(line.own),
            })
        });
        lines.collect()
    }
}

impl Interpreter {
    /// Starts to count the turns of top-level loops and the bytes of file reads. Until then nothing is counted.
    ///
    /// ```
    /// let mut r = vecr::Interpreter::new();
    /// let progress = r.progress();
    /// let watcher = std::thread::spawn({
    ///     let interrupt = r.interrupt_flag();
    ///     move || {
    ///         while progress.task().is_none_or(|task| task.done < 1000) {}
    ///         interrupt.store(true, std::sync::atomic::Ordering::Relaxed);
    ///     }
    /// });
    /// assert!(matches!(r.eval("repeat {}"), Err(vecr::Error::Interrupted)));
    /// # watcher.join().unwrap();
    /// ```
    pub fn progress(&mut self) -> Progress {
        Progress(self.machine.observers.progress.watch())
    }

    /// Starts to profile the code that first runs from now on. It fails if no thread can be started.
    ///
    /// ```
    /// let mut r = vecr::Interpreter::new();
    /// let profiler = r.profile()?;
    /// r.run("nap.R", "x <- 1\nSys.sleep(0.01)")?;
    /// for line in profiler.finish() {
    ///     println!("{}:{} took {:?}", line.source, line.number, line.own);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn profile(&mut self) -> io::Result<Profiler> {
        const INTERVAL: Duration = Duration::from_millis(1);
        let (lines, (stop, stopped)) = (Arc::<eval::Profiler>::default(), mpsc::channel());
        let sampled = lines.clone();
        let sampler = thread::Builder::new().name("vecr-profiler".into()).spawn(move || {
            let mut last = Instant::now();
            while stopped.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                // A busy machine wakes this thread late, so each sample stands for the time since the last.
                let earlier = std::mem::replace(&mut last, Instant::now());
                sampled.sample(last - earlier);
            }
        })?;
        self.machine.observers.profiler = Some(lines.clone());
        Ok(Profiler { lines, stop, sampler })
    }
}
