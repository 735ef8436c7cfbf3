//! Which lines of source are running, kept where a sampling thread can read it.
//!
//! Code is marked as it is lowered, and only while there is a profiler, so otherwise no trace of this runs.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::node::Node;
use super::{Eval, Flow, Machine};
use crate::value::{Env, Location, Source};

/// What watches an interpreter at work.
#[derive(Default)]
pub struct Observers {
    pub progress: super::Progress,
    pub profiler: Option<Arc<Profiler>>,
}

#[derive(Default)]
pub struct Profiler {
    /// The address of the `Presence` of the innermost line.
    innermost: AtomicUsize,
    listings: Mutex<Vec<Listing>>,
}

/// How many evaluations of a line are in progress. Only the interpreter's thread writes it.
#[derive(Default)]
pub struct Presence(AtomicUsize);

pub struct Listing {
    pub source: Arc<Source>,
    pub lines: Vec<Line>,
}

#[derive(Default)]
pub struct Line {
    start: usize,
    presence: Arc<Presence>,
    /// The time when it was the innermost line.
    pub own: Duration,
    /// The time when it was in progress at all.
    pub total: Duration,
}

impl Profiler {
    pub fn listings(&self) -> MutexGuard<'_, Vec<Listing>> {
        self.listings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Puts `elapsed` down to the lines that are running now.
    pub fn sample(&self, elapsed: Duration) {
        let innermost = self.innermost.load(Relaxed);
        for line in self.listings().iter_mut().flat_map(|listing| &mut listing.lines) {
            if Arc::as_ptr(&line.presence).addr() == innermost {
                line.own += elapsed;
            }
            // The interpreter has moved on by now, so this is a sample of its own. To join the two would count twice.
            if line.presence.0.load(Relaxed) > 0 {
                line.total += elapsed;
            }
        }
    }

    /// The line on which `location` starts. Text that a script parses has no name, and counts towards its caller.
    pub(super) fn line_of(&self, Location { source, span }: &Location) -> Option<Arc<Presence>> {
        if source.name.starts_with("<text") {
            return None;
        }
        let mut listings = self.listings();
        let is_same = |known: &Arc<Source>| {
            Arc::ptr_eq(known, source) || (known.name == source.name && known.text == source.text)
        };
        let at = listings.iter().position(|listing| is_same(&listing.source)).unwrap_or_else(|| {
            let starts = [0].into_iter().chain(source.text.match_indices('\n').map(|(at, _)| at + 1));
            let lines = starts.map(|start| Line { start, ..Line::default() }).collect();
            listings.push(Listing { source: source.clone(), lines });
            listings.len() - 1
        });
        let lines = &listings[at].lines;
        Some(lines[lines.partition_point(|line| line.start <= span.range().start) - 1].presence.clone())
    }
}

/// Code that starts on another line than the code around it.
pub(super) struct Marked {
    pub node: Box<dyn Node>,
    pub line: Arc<Presence>,
    pub profiler: Arc<Profiler>,
}

impl Marked {
    #[inline(always)]
    fn present<T>(&self, body: impl FnOnce() -> T) -> T {
        let (innermost, count) = (&self.profiler.innermost, &self.line.0);
        let outer = (innermost.load(Relaxed), count.load(Relaxed));
        count.store(outer.1 + 1, Relaxed);
        innermost.store(Arc::as_ptr(&self.line).addr(), Relaxed);
        let result = body();
        innermost.store(outer.0, Relaxed);
        count.store(outer.1, Relaxed);
        result
    }
}

impl Node for Marked {
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        self.present(|| self.node.eval(m, env))
    }

    fn glimpse(&self, m: &Machine, env: &Env) -> Option<crate::value::Value> {
        self.node.glimpse(m, env)
    }

    fn run(&self, m: &mut Machine, env: &Env) -> Flow<()> {
        self.present(|| self.node.run(m, env))
    }
}
