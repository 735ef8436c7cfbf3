//! Environments: values in numbered slots, and a layout that numbers the names.
//!
//! All frames of one function share a layout, and copy it if they gain a name at run time.
//!
//! Invariant: a layout's id changes whenever its names do, and is never used again. Code can therefore
//! remember "with this id, my name is in that slot", and never needs to be told to forget.

mod frames;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

pub use self::frames::Frames;
use super::cell::{HotCell, Ref, RefMut};
use super::{Attributes, Charge, Kind, Listing, Realm, Result, Str, Value, bail, with_stack};

#[derive(Clone)]
pub struct Layout {
    id: u64,
    /// Each name, and whether its binding is locked.
    names: IndexMap<Str, bool, FxBuildHasher>,
    listing: Listing,
    realm: Rc<Realm>,
}

fn fresh_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Layout {
    /// Slots are numbered in the order in which names first appear.
    pub fn new(realm: &Rc<Realm>, names: impl IntoIterator<Item = Str>, listing: Listing) -> Rc<Layout> {
        let names = names.into_iter().inspect(|name| realm.note_binding(name)).map(|name| (name, false)).collect();
        Rc::new(Layout { id: fresh_id(), names, listing, realm: realm.clone() })
    }
}

/// Remembers where one name is in environments of one layout, or that it is not there.
#[derive(Default)]
pub struct SlotCache {
    layout: Cell<u64>,
    slot: Cell<usize>,
}

impl SlotCache {
    const ABSENT: usize = usize::MAX;

    /// The remembered slot, which may be past the end.
    #[inline(always)]
    pub fn hit(&self, env: &Env) -> Option<usize> {
        (self.layout.get() == env.0.layout_id.get()).then(|| self.slot.get())
    }

    /// The slot of `name`, or one past any end.
    #[inline(always)]
    pub fn find(&self, env: &Env, name: &Str) -> usize {
        #[cold]
        fn search(cache: &SlotCache, env: &Env, name: &Str) -> usize {
            cache.remember(env, env.slot_of(name).unwrap_or(SlotCache::ABSENT))
        }
        if let Some(slot) = self.hit(env) { slot } else { search(self, env, name) }
    }

    /// Notes a slot that `Env::slot_to_write` gave.
    pub fn remember(&self, env: &Env, slot: usize) -> usize {
        self.layout.set(env.0.layout_id.get());
        self.slot.set(slot);
        slot
    }
}

/// An environment's own variables, open for reading through remembered slots.
pub struct Locals<'a> {
    layout: u64,
    slots: Ref<'a, Vec<Option<Value>>>,
}

impl Locals<'_> {
    /// The variable's value, if its slot is remembered and it needs no forcing.
    #[inline(always)]
    pub fn get(&self, cache: &SlotCache) -> Option<&Value> {
        if cache.layout.get() == self.layout { self.slots.get(cache.slot.get())?.as_ref()?.settled() } else { None }
    }
}

pub struct Frame {
    /// A copy of the layout's id, one load nearer.
    layout_id: Cell<u64>,
    pub(in crate::value) slots: HotCell<Vec<Option<Value>>>,
    pub(in crate::value) parent: HotCell<Option<Env>>,
    layout: RefCell<Rc<Layout>>,
    pub(in crate::value) attributes: RefCell<Attributes>,
    role: Role,
    locked: Cell<bool>,
    charge: Charge,
}

/// Roughly what an environment takes, with its layout or its call's share of the stack.
const FRAME_BYTES: usize = 512;
/// The same for a variable, with its name or its promise.
const VARIABLE_BYTES: usize = 96;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Empty,
    Base,
    Global,
    /// Only a frame has slots that are not bound yet.
    Frame,
    Other,
}

#[derive(Clone)]
pub struct Env(pub(in crate::value) Rc<Frame>);

impl Env {
    /// The global environment, with the base and the empty one above it.
    pub fn global(realm: &Rc<Realm>) -> Env {
        let make = |role, parent| Env::with_role(role, Layout::new(realm, [], Listing::USUAL), parent).tracked();
        make(Role::Global, Some(make(Role::Base, Some(make(Role::Empty, None)))))
    }

    /// What `new.env` makes.
    pub fn new(parent: &Env) -> Env {
        Env::with_listing(parent, Listing::USUAL)
    }

    pub fn with_listing(parent: &Env, listing: Listing) -> Env {
        Env::with_role(Role::Other, Layout::new(&parent.realm(), [], listing), Some(parent.clone())).tracked()
    }

    fn with_role(role: Role, layout: Rc<Layout>, parent: Option<Env>) -> Env {
        Env(Rc::new(Frame {
            layout_id: layout.id.into(),
            charge: Charge::new(|| FRAME_BYTES + layout.names.len() * VARIABLE_BYTES),
            slots: HotCell::new(vec![None; layout.names.len()]),
            parent: HotCell::new(parent),
            layout: layout.into(),
            attributes: RefCell::default(),
            role,
            locked: matches!(role, Role::Empty | Role::Base).into(),
        }))
    }

    fn tracked(self) -> Env {
        self.track();
        self
    }

    /// Lets the cycle collector know of this environment.
    fn track(&self) {
        self.0.layout.borrow().realm.tracked.borrow_mut().push(Rc::downgrade(&self.0));
    }

    /// From here on a frame holds its arguments for as long as a script likes.
    fn outlive_call(&self) {
        let variables = |value: &Value| if let Kind::Dots(dots) = value.kind() { dots.len() } else { 1 };
        let count = || self.slots().iter().map(|slot| slot.as_ref().map_or(1, variables)).sum::<usize>();
        self.0.charge.resize(|| FRAME_BYTES + count() * VARIABLE_BYTES);
        self.track();
    }

    pub fn realm(&self) -> Rc<Realm> {
        self.0.layout.borrow().realm.clone()
    }

    /// The name that `environmentName` gives to the three standard environments.
    pub fn name(&self) -> Option<&'static str> {
        match self.0.role {
            Role::Empty => Some("R_EmptyEnv"),
            Role::Base => Some("base"),
            Role::Global => Some("R_GlobalEnv"),
            Role::Frame | Role::Other => None,
        }
    }

    pub fn is_global(&self) -> bool {
        self.0.role == Role::Global
    }

    pub fn address(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }

    /// How many handles there are to it.
    #[inline]
    pub fn owners(&self) -> usize {
        Rc::strong_count(&self.0)
    }

    #[inline]
    pub fn parent(&self) -> Option<Env> {
        self.0.parent.borrow().clone()
    }

    #[inline(always)]
    pub fn parent_ref(&self) -> Ref<'_, Option<Env>> {
        self.0.parent.borrow()
    }

    /// The caller must not make an environment its own ancestor.
    #[inline]
    pub fn set_parent(&self, parent: Env) {
        self.0.parent.replace(Some(parent));
    }

    /// This environment, then each that encloses it.
    pub fn ancestors(&self) -> impl Iterator<Item = Env> + use<> {
        std::iter::successors(Some(self.clone()), Env::parent)
    }

    pub fn attributes(&self) -> std::cell::Ref<'_, Attributes> {
        self.0.attributes.borrow()
    }

    pub fn edit_attributes(&self, edit: impl FnOnce(&mut Attributes)) {
        if self.0.role == Role::Frame && self.attributes().is_empty() {
            // A frame with a layout of its own is not used again.
            self.edit_layout(|_| ());
        }
        edit(&mut self.0.attributes.borrow_mut());
    }

    /// The slots; `None` is unbound. No R code may run while they are borrowed.
    #[inline(always)]
    pub fn slots(&self) -> Ref<'_, Vec<Option<Value>>> {
        self.0.slots.borrow()
    }

    #[inline(always)]
    pub fn slots_mut(&self) -> RefMut<'_, Vec<Option<Value>>> {
        self.0.slots.borrow_mut()
    }

    #[inline(always)]
    pub fn locals(&self) -> Locals<'_> {
        Locals { layout: self.0.layout_id.get(), slots: self.slots() }
    }

    #[inline(always)]
    pub fn replace(&self, slot: usize, value: Value) {
        let old = self.slots_mut()[slot].replace(value);
        drop(old);
    }

    /// What is bound to `name` here. It may be a promise or a missing argument.
    pub fn binding(&self, name: &Str) -> Option<Value> {
        let slot = self.slot_of(name)?;
        self.slots()[slot].clone()
    }

    /// The function of `name`, if that is an active binding.
    pub fn active_function(&self, name: &Str) -> Option<Value> {
        self.binding(name)?.active_function().cloned()
    }

    pub fn has(&self, name: &Str) -> bool {
        self.slot_of(name).is_some_and(|slot| self.slots()[slot].is_some())
    }

    pub fn set(&self, name: &Str, value: Value) -> Result<()> {
        let slot = self.slot_to_write(name)?;
        self.slots_mut()[slot] = Some(value);
        Ok(())
    }

    /// Sets a variable whatever locks there are.
    pub fn set_regardless(&self, name: &Str, value: Value) {
        let slot = self.slot_of(name).unwrap_or_else(|| self.add_slot(name));
        self.slots_mut()[slot] = Some(value);
    }

    /// Makes `name` an active binding, which calls `function` to be read or written.
    pub fn set_active(&self, name: &Str, function: Value) -> Result<()> {
        let slot = match (self.binding(name), self.slot_of(name)) {
            (Some(old), _) if old.active_function().is_none() => bail!("symbol already has a regular binding"),
            (Some(_), Some(slot)) if !self.is_binding_locked(name) => slot,
            _ => self.slot_to_write(name)?,
        };
        // Code that has remembered the slot would write to it.
        self.edit_layout(|_| ());
        self.replace(slot, Value::active(function, self));
        Ok(())
    }

    fn add_slot(&self, name: &Str) -> usize {
        self.0.layout.borrow().realm.note_binding(name);
        self.append(name, None, false)
    }

    /// The slot in which to store `name`, made if need be. Fails if a lock forbids it.
    pub fn slot_to_write(&self, name: &Str) -> Result<usize> {
        match self.slot_of(name) {
            Some(slot) if self.0.layout.borrow().names[slot] => {
                bail!("cannot change value of locked binding for '{name}'")
            }
            Some(slot) if self.slots()[slot].as_ref().is_some_and(|old| old.active_function().is_some()) => {
                bail!("cannot overwrite the active binding '{name}'")
            }
            Some(slot) if !self.is_locked() || self.slots()[slot].is_some() => Ok(slot),
            None if !self.is_locked() => Ok(self.add_slot(name)),
            _ if self.0.role == Role::Empty => bail!("cannot assign values in the empty environment"),
            _ => bail!("cannot add bindings to a locked environment"),
        }
    }

    /// Whether there was such a binding.
    pub fn remove(&self, name: &Str) -> Result<bool> {
        if self.is_locked() {
            bail!("cannot remove bindings from a locked environment");
        }
        let Some(slot) = self.slot_of(name) else { return Ok(false) };
        let listing = self.0.layout.borrow().listing;
        let Listing::Latest { given } = listing else {
            self.edit_layout(|names| _ = names.swap_remove_index(slot));
            return Ok(self.slots_mut().swap_remove(slot).is_some());
        };
        // Such an environment is small, and its order shows.
        self.edit_layout(|names| _ = names.shift_remove_index(slot));
        Rc::make_mut(&mut self.0.layout.borrow_mut()).listing =
            Listing::Latest { given: given - usize::from(slot < given) };
        Ok(self.slots_mut().remove(slot).is_some())
    }

    /// The bound names, in no particular order.
    pub fn names(&self) -> Vec<Str> {
        let (layout, slots) = (self.0.layout.borrow(), self.slots());
        let library = layout.realm.library;
        match self.0.role {
            Role::Base => (0..library.len()).map(|entry| library.name(entry).into()).collect(),
            _ => layout
                .names
                .keys()
                .zip(slots.iter())
                .filter(|(_, slot)| slot.is_some())
                .map(|(name, _)| name.clone())
                .collect(),
        }
    }

    /// The bound names, in GNU R's order.
    pub fn listed_names(&self) -> Result<Vec<Str>> {
        self.0.layout.borrow().listing.arrange(self.names())
    }

    pub fn len(&self) -> usize {
        match self.0.role {
            Role::Base => self.realm().library.len(),
            Role::Frame => self.slots().iter().flatten().count(),
            _ => self.slots().len(),
        }
    }

    pub fn is_locked(&self) -> bool {
        self.0.locked.get()
    }

    /// Forbids adding and removing names.
    pub fn lock(&self) {
        self.0.locked.set(true);
        self.edit_layout(|_| ());
    }

    pub fn is_binding_locked(&self, name: &Str) -> bool {
        self.slot_of(name).is_some_and(|slot| self.0.layout.borrow().names[slot])
    }

    pub fn set_binding_locked(&self, name: &Str, locked: bool) -> Result<()> {
        let Some(slot) = self.slot_of(name).filter(|_| self.has(name)) else { bail!("no binding for '{name}'") };
        self.0.layout.borrow().realm.note_binding(name);
        self.edit_layout(|names| names[slot] = locked);
        Ok(())
    }

    fn slot_of(&self, name: &Str) -> Option<usize> {
        let found = self.0.layout.borrow().names.get_index_of(name);
        found.or_else(|| {
            let library = (self.0.role == Role::Base).then(|| self.realm().library)?;
            library.find(name).map(|entry| self.append(name, Some(library.load(entry)), true))
        })
    }

    fn append(&self, name: &Str, value: Option<Value>, locked: bool) -> usize {
        self.edit_layout(|names| _ = names.insert(name.clone(), locked));
        self.slots_mut().push(value);
        self.0.charge.resize(|| FRAME_BYTES + self.slots().len() * VARIABLE_BYTES);
        self.slots().len() - 1
    }

    fn edit_layout(&self, edit: impl FnOnce(&mut IndexMap<Str, bool, FxBuildHasher>)) {
        let mut shared = self.0.layout.borrow_mut();
        let layout = Rc::make_mut(&mut shared);
        edit(&mut layout.names);
        layout.id = fresh_id();
        self.0.layout_id.set(layout.id);
    }
}

impl PartialEq for Env {
    #[inline]
    fn eq(&self, other: &Env) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Drop for Frame {
    /// Scripts build linked lists of environments, of any length.
    fn drop(&mut self) {
        with_stack(|| drop((self.slots.take(), self.parent.take(), self.attributes.take())));
    }
}
