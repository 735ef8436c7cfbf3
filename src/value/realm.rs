//! What all environments of one interpreter share.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};

use super::environment::Frame;
use super::{Str, Value};

/// The names that the base environment starts with. Each is loaded when first used, so starting up costs nothing.
pub trait Library: Sync {
    /// The entry's number, below `len()`.
    fn find(&self, name: &str) -> Option<usize>;
    fn len(&self) -> usize;
    fn name(&self, entry: usize) -> &'static str;
    /// The classes for which the library itself has S3 methods of the entry.
    fn method_classes(&self, entry: usize) -> &[&'static str];
    /// What vecr lacks, if `name` is a function of GNU R that is not here.
    fn why_absent(&self, name: &str) -> Option<String>;
    fn load(&self, entry: usize) -> Value;
}

/// Whether the builtin evaluates each argument, in order, and changes no variable, unless a script has a method for it.
pub fn is_plain_builtin(name: &str) -> bool {
    const NAMES: &str = "( { + - * / ^ %% %/% < > <= >= == != ! & | : [ [[ c list length is.null is.na abs sqrt exp log \
                         sin cos floor max min sum invisible break next";
    NAMES.split(' ').any(|plain| plain == name)
}

pub struct Realm {
    pub library: &'static dyn Library,
    masked: Box<[OnceCell<Rc<Cell<bool>>>]>,
    /// For each library entry, whether any other environment has ever had a name like one of its S3 methods.
    extended: Box<[Cell<bool>]>,
    /// Raised for good once a plain builtin or a variable may run a script's code: a method, a calling handler or a
    /// delayed assignment.
    pub may_hide_code: Cell<bool>,
    /// The environments that may be part of a cycle.
    pub(super) tracked: RefCell<Vec<Weak<Frame>>>,
}

impl Realm {
    pub fn new(library: &'static dyn Library) -> Rc<Realm> {
        Rc::new(Realm {
            library,
            masked: vec![OnceCell::new(); library.len()].into(),
            extended: vec![Cell::new(false); library.len()].into(),
            may_hide_code: Cell::new(false),
            tracked: RefCell::default(),
        })
    }

    /// A flag that is raised once any other environment has had the entry's name. Until then the name means the
    /// library's value everywhere, and a call can skip the search.
    pub fn masked(&self, entry: usize) -> &Rc<Cell<bool>> {
        self.masked[entry].get_or_init(Rc::default)
    }

    /// Makes every call search, for code that is about to run where the library is out of reach.
    pub fn mask_all(&self) {
        (0..self.library.len()).for_each(|entry| self.masked(entry).set(true));
    }

    /// If not, no script has defined an S3 method for the entry.
    #[inline]
    pub fn may_be_extended(&self, entry: usize) -> bool {
        self.extended[entry].get()
    }

    /// If not, the entry has no method for the implicit class of `object`, whether a script's or the library's.
    #[inline]
    pub fn may_dispatch_implicitly(&self, entry: usize, object: &Value) -> bool {
        let has_array_method = || self.library.method_classes(entry).contains(&"matrix");
        self.may_be_extended(entry) || (object.dim().is_some() && has_array_method())
    }

    pub(super) fn note_binding(&self, name: &Str) {
        if let Some(entry) = self.library.find(name) {
            self.masked(entry).set(true);
        }
        if name == "(" {
            // An operator answers for the parentheses around its operands.
            self.mask_all();
        }
        for generic in name.match_indices('.').map(|(dot, _)| &name[..dot]) {
            let entry = self.library.find(generic).inspect(|&entry| self.extended[entry].set(true));
            if matches!(generic, "Ops" | "Math" | "Summary" | "$") || (entry.is_some() && is_plain_builtin(generic)) {
                self.may_hide_code.set(true);
            }
        }
    }
}
