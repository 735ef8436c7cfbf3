//! The state of one interpreter, and how control leaves a computation early.

use std::any::Any;
use std::io;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use vecr_kernel::Engine;

use super::call::closure::Activation;
use super::call::dispatch::MethodNames;
use super::condition::{Handler, Restart};
use super::ending::Chore;
use super::limits::Limiter;
use super::node::{LoweredCalls, Node};
use super::options::Options;
use super::{Arguments, Diversion, Gate, Halt, Report};
use crate::value::{
    Collation, Env, Error, Frames, Kind, Layout, Library, Listing, Pending, Realm, Str, Type, Value, with_stack,
};

/// Says that `Machine::jump` holds a jump in progress. It has no size, so `Eval` returns in registers.
#[derive(Debug)]
pub struct Unwind;

pub type Flow<T> = std::result::Result<T, Unwind>;
pub type Eval = Flow<Value>;

impl From<Unwind> for Error {
    #[inline]
    fn from(_: Unwind) -> Error {
        Error::UNWINDING
    }
}

/// Why the stack is unwinding, and to where.
pub enum Jump {
    Return(Env, Value),
    Break(Env),
    Next(Env),
    /// To the `tryCatch` that owns the handler at this place in the handler stack.
    Catch {
        handler: usize,
        condition: Value,
    },
    /// To the owner of the restart at this place in the restart stack.
    Restart {
        restart: usize,
        arguments: Box<Arguments>,
    },
    /// The rest go to the top.
    Error(Box<Report>),
    /// An error that `options(error)` has dealt with, after which the script goes on.
    Recovered,
    Interrupt,
    Quit(i32),
    /// The host has stopped the evaluation, or one of its limits has.
    Halt(Halt),
    /// A host's function has panicked.
    Panic(Box<dyn Any + Send>),
    OutputFailed(io::Error),
}

/// The program around the interpreter, which receives all that a script says.
pub trait Host {
    /// What `print` and `cat` write.
    fn output(&mut self, text: &str) -> io::Result<()>;
    /// What `message` writes.
    fn message(&mut self, text: &str) -> io::Result<()>;
    /// A warning that no handler took.
    fn warning(&mut self, warning: Report) -> io::Result<()>;
    /// Asks the person at the prompt, if there is one.
    fn read_line(&mut self, prompt: &str) -> io::Result<Option<String>>;
    /// The size of the screen that shows plots, if there is one.
    #[cfg(feature = "plots")]
    fn plot_size(&self) -> Option<[f64; 2]>;
    #[cfg(feature = "plots")]
    fn plot(&mut self, page: &vecr_plot::Page) -> io::Result<()>;
}

pub struct Machine {
    pub global: Env,
    pub base: Env,
    /// Methods registered with `.S3method`.
    pub methods: Env,
    pub realm: Rc<Realm>,
    pub engine: Engine,
    pub options: Options,
    pub collation: Collation,
    pub host: Box<dyn Host>,
    pub gate: Gate,
    pub limiter: Limiter,
    /// Output goes to the last of these instead of the host.
    pub output_diversions: Vec<Diversion>,
    /// The same for messages.
    pub message_diversions: Vec<Diversion>,
    /// What `commandArgs` gives.
    pub command_line: Vec<String>,
    pub is_interactive: bool,
    /// Whether a plot has been started on the host's screen.
    #[cfg(feature = "plots")]
    pub has_screen: bool,
    pub started: Instant,
    pub observers: super::Observers,
    /// Whether the last value would be printed at top level.
    pub visible: bool,
    /// The generic that last dispatched to a builtin: that method's `.Generic`, until it runs R code.
    pub generic: Str,
    pub jump: Option<Jump>,
    /// The R functions in progress, outermost first.
    pub calls: Vec<Activation>,
    /// The most calls in progress, which `options(expressions)` sets.
    pub(super) depth_limit: usize,
    pub(super) handlers: Vec<Handler>,
    /// How many of them, from the bottom, outlast every call.
    pub(super) global_handlers: usize,
    pub(super) restarts: Vec<Restart>,
    /// Warnings wait here until the top-level statement ends.
    pub(super) warnings: Vec<Report>,
    /// The pending operations that may still warn, in source order.
    pub(super) unsettled: Vec<Rc<Pending>>,
    pub(super) lowered: LoweredCalls,
    /// Those of builtins such as `lapply`.
    pub(super) library_frames: Frames,
    pub(super) method_names: MethodNames,
    pub(super) chores: Vec<Chore>,
    interrupt: Arc<AtomicBool>,
    /// Bytes that may be allocated before the next search for cycles.
    allowance: isize,
    /// The addresses between which the stack is known to have room: the lowest, and the distance up.
    roomy_stack: (usize, usize),
    library_state: Vec<Box<dyn Any>>,
}

const LEAST_ALLOWANCE: isize = 8 << 20;
/// Walking a live value costs about as much as allocating this many bytes, so collection stays a fixed share.
const BYTES_PER_LIVE_VALUE: isize = 256;
const ENVIRONMENT_BYTES: usize = 512;

impl Machine {
    pub fn new(
        library: &'static dyn Library,
        engine: vecr_kernel::Options,
        host: Box<dyn Host>,
        gate: Gate,
    ) -> Machine {
        let realm = Realm::new(library);
        let global = Env::global(&realm);
        let base = global.parent().expect("the base environment encloses the global one");
        base.set_regardless(&Str::new(".GlobalEnv"), global.clone().into());
        Machine {
            methods: Env::new(&base),
            library_frames: Frames::new(Layout::new(&realm, [], Listing::Latest { given: 0 })),
            interrupt: engine.interrupt.clone(),
            limiter: Limiter::new(engine.interrupt.clone()),
            global,
            base,
            realm,
            engine: Engine::new(engine),
            depth_limit: Options::default().integer("expressions") as usize,
            options: Options::default(),
            collation: Collation::new(&gate.locale("LC_COLLATE")),
            host,
            gate,
            output_diversions: Vec::new(),
            message_diversions: Vec::new(),
            command_line: Vec::new(),
            is_interactive: false,
            #[cfg(feature = "plots")]
            has_screen: false,
            started: Instant::now(),
            observers: super::Observers::default(),
            visible: true,
            generic: Str::EMPTY,
            jump: None,
            calls: Vec::new(),
            handlers: Vec::new(),
            global_handlers: 0,
            restarts: Vec::new(),
            warnings: Vec::new(),
            unsettled: Vec::new(),
            lowered: LoweredCalls::default(),
            method_names: MethodNames::default(),
            chores: Vec::new(),
            allowance: LEAST_ALLOWANCE,
            roomy_stack: (0, 0),
            library_state: Vec::new(),
        }
    }

    #[inline]
    pub fn invisible_null(&mut self) -> Value {
        self.visible = false;
        Value::NULL
    }

    #[inline]
    pub fn start_jump(&mut self, jump: Jump) -> Unwind {
        self.jump = Some(jump);
        Unwind
    }

    /// Runs `cleanup` after `result`, as `finally` does: a jump out of it replaces one in progress.
    pub fn finally<T>(&mut self, result: Flow<T>, cleanup: impl FnOnce(&mut Machine) -> Flow<()>) -> Flow<T> {
        if !matches!(self.jump, Some(Jump::Quit(_) | Jump::Halt(_) | Jump::Panic(_))) {
            let (jump, visible) = (self.jump.take(), self.visible);
            cleanup(self)?;
            (self.jump, self.visible) = (jump, visible);
        }
        result
    }

    /// Stops here if the user has interrupted. Every loop and call polls, and so should a long builtin.
    #[inline(always)]
    pub fn poll(&mut self) -> Flow<()> {
        if self.interrupt.load(Ordering::Relaxed) { Err(self.interrupted()) } else { Ok(()) }
    }

    pub fn interrupt_flag(&self) -> &Arc<AtomicBool> {
        &self.interrupt
    }

    /// Counts a value that was just made towards the next search for cycles.
    #[inline]
    pub fn charge(&mut self, value: &Value) {
        match value.kind() {
            Kind::Vector(vector) if Rc::strong_count(vector) == 1 && !vector.data.is_compact() => {
                let element = if vector.data.type_of() >= Type::Complex { 16 } else { 8 };
                self.charge_bytes(vector.data.len() * element);
            }
            Kind::Environment(env) if env.owners() == 1 => self.charge_environment(),
            _ => {}
        }
    }

    pub fn charge_environment(&mut self) {
        if self.limiter.wants_search() {
            self.collect_cycles();
        }
        self.charge_bytes(ENVIRONMENT_BYTES);
    }

    #[inline]
    fn charge_bytes(&mut self, bytes: usize) {
        self.allowance -= bytes as isize;
        if self.allowance < 0 {
            self.collect_cycles();
        }
    }

    #[cold]
    pub fn collect_cycles(&mut self) {
        self.lowered.clear();
        self.method_names = MethodNames::default();
        self.allowance = LEAST_ALLOWANCE.max(self.realm.collect() as isize * BYTES_PER_LIVE_VALUE);
        self.limiter.note_search();
    }

    /// Runs `body` with stack to spare, like `with_stack` but for one comparison in the usual case.
    #[inline(always)]
    pub(super) fn deeper<T>(&mut self, body: impl FnOnce(&mut Machine) -> T) -> T {
        if self.has_stack() { body(self) } else { self.measure_stack(body) }
    }

    /// `deeper` for a node, which the usual case then calls directly.
    #[inline(always)]
    pub(super) fn eval_deeper(&mut self, node: &(impl Node + ?Sized), env: &Env) -> Eval {
        #[cold]
        #[inline(never)]
        fn measured(m: &mut Machine, node: &(impl Node + ?Sized), env: &Env) -> Eval {
            m.measure_stack(|m| node.eval(m, env))
        }
        if self.has_stack() { node.eval(self, env) } else { measured(self, node, env) }
    }

    #[inline(always)]
    fn has_stack(&self) -> bool {
        let (lowest, span) = self.roomy_stack;
        stack_position().wrapping_sub(lowest) < span
    }

    #[cold]
    #[inline(never)]
    fn measure_stack<T>(&mut self, body: impl FnOnce(&mut Machine) -> T) -> T {
        with_stack(|| {
            let span = stacker::remaining_stack().unwrap_or(0).saturating_sub(crate::value::STACK_RED_ZONE);
            let outer = std::mem::replace(&mut self.roomy_stack, (stack_position().wrapping_sub(span), span));
            let result = body(self);
            self.roomy_stack = outer;
            result
        })
    }

    /// The library's own state of type `T`, such as the random number generator.
    pub fn state<T: Any + Default>(&mut self) -> &mut T {
        let at = self.library_state.iter().position(|state| state.is::<T>()).unwrap_or_else(|| {
            self.library_state.push(Box::new(T::default()));
            self.library_state.len() - 1
        });
        self.library_state[at].downcast_mut().expect("found by its type")
    }

    pub fn tell_host(&mut self, tell: impl FnOnce(&mut dyn Host) -> io::Result<()>) -> Flow<()> {
        tell(&mut *self.host).map_err(|error| self.start_jump(Jump::OutputFailed(error)))
    }
}

#[inline(always)]
fn stack_position() -> usize {
    let marker = 0_u8;
    (&raw const marker).addr()
}

impl Drop for Machine {
    fn drop(&mut self) {
        self.realm.dissolve();
    }
}
