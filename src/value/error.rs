//! What went wrong, in R's words. The evaluator adds where, and signals it as a condition.

use std::fmt::Display;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A fault not yet signalled, or the news that the stack is already unwinding.
#[derive(Debug)]
pub struct Error(Option<Box<Fault>>);

#[derive(Debug)]
pub enum Fault {
    /// An R error. `classes` come before `"error"` and `"condition"`.
    Message {
        text: String,
        classes: &'static [&'static str],
        hint: Option<String>,
    },
    Interrupted,
}

impl Error {
    /// Passes on a jump that the evaluator has already recorded: a signalled error, `return`, `break`.
    pub const UNWINDING: Error = Error(None);

    #[cold]
    pub fn new(text: impl Into<String>) -> Error {
        Error::classed(&["simpleError"], text)
    }

    #[cold]
    pub fn classed(classes: &'static [&'static str], text: impl Into<String>) -> Error {
        Error(Some(Box::new(Fault::Message { text: text.into(), classes, hint: None })))
    }

    /// R's usual complaint about an argument.
    #[cold]
    pub fn invalid(argument: &str) -> Error {
        Error::new(format!("invalid '{argument}' argument"))
    }

    /// Something that GNU R has and vecr lacks.
    #[cold]
    pub fn unsupported(what: impl Display) -> Error {
        Error::new(format!("vecr does not support {what}"))
    }

    #[cold]
    pub fn missing_argument(name: &str) -> Error {
        Error::classed(&["evalError", "missingArgError"], format!("argument \"{name}\" is missing, with no default"))
    }

    #[cold]
    pub fn out_of_bounds() -> Error {
        Error::classed(&["subscriptOutOfBoundsError"], "subscript out of bounds")
    }

    /// Adds advice for the report of an uncaught error. Scripts never see it.
    pub fn hint(mut self, advice: impl Into<Option<String>>) -> Error {
        if let Some(Fault::Message { hint, .. }) = self.0.as_deref_mut() {
            *hint = advice.into();
        }
        self
    }

    /// Whether this passes on a jump or an interrupt, rather than a fault that could still be set aside.
    pub fn is_under_way(&self) -> bool {
        !matches!(self.0.as_deref(), Some(Fault::Message { .. }))
    }

    pub fn into_fault(self) -> Option<Fault> {
        self.0.map(|fault| *fault)
    }
}

impl From<vecr_kernel::Error> for Error {
    #[cold]
    fn from(error: vecr_kernel::Error) -> Error {
        match error {
            vecr_kernel::Error::Interrupted => Error(Some(Box::new(Fault::Interrupted))),
            vecr_kernel::Error::OutOfMemory { bytes } => {
                Error::new(format!("cannot allocate vector of size {:.1} Gb", bytes as f64 / f64::from(1 << 30)))
            }
            #[allow(unreachable_patterns)]
            other => Error::new(other.to_string()),
        }
    }
}

/// Returns an R error with a formatted message.
macro_rules! bail {
    ($($format:tt)*) => {
        return Err($crate::value::Error::new(format!($($format)*)))
    };
}
pub(crate) use bail;

/// Where warnings go. Warning can fail, because a handler may jump out.
pub trait Warn {
    fn warn(&mut self, message: &str) -> Result<()>;

    /// A warning of something lost in a conversion, which R blames on the function in progress.
    fn warn_of_loss(&mut self, message: &str) -> Result<()> {
        self.warn(message)
    }
}

/// For conversions that cannot warn, or that R makes silently.
pub struct Quietly;

impl Warn for Quietly {
    fn warn(&mut self, _: &str) -> Result<()> {
        Ok(())
    }
}
