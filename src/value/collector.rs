//! Frees cycles, which reference counts cannot.
//!
//! Only an environment can close a cycle, since nothing else is changed while shared. The collector
//! walks everything reachable from the tracked environments and counts the references it meets. An object
//! with more owners than that is held from outside, so it is alive, with all that it reaches. The
//! remaining environments are emptied, and reference counting does the rest. No root needs to be known.

use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;

use super::{Attributes, Env, Kind, Realm, Value};

/// The address and owner count of a value that can lead to an environment.
fn container(value: &Value) -> Option<(usize, usize)> {
    fn identity<T>(shared: &Rc<T>) -> Option<(usize, usize)> {
        Some((Rc::as_ptr(shared).addr(), Rc::strong_count(shared)))
    }
    match value.kind() {
        Kind::Vector(vector) if vector.data.type_of().is_list() || !vector.attributes.is_empty() => identity(vector),
        Kind::Environment(env) => identity(&env.0),
        Kind::Closure(closure) => identity(closure),
        Kind::Promise(promise) => identity(promise),
        Kind::Call(call) => identity(call),
        Kind::Dots(arguments) => identity(arguments),
        _ => None,
    }
}

/// Calls `visit` with a new handle for each container that `value` holds directly, and returns how many
/// values it looked at.
fn for_each_child(value: &Value, mut visit: impl FnMut(Value)) -> usize {
    let mut seen = 1;
    let mut offer = |child: Result<&Value, &Env>| {
        seen += 1;
        match child {
            Ok(child) if container(child).is_some() => visit(child.clone()),
            Ok(_) => {}
            Err(env) => visit(env.clone().into()),
        }
    };
    let offer_all = |attributes: &Attributes, offer: &mut dyn FnMut(Result<&Value, &Env>)| {
        attributes.iter().for_each(|(_, child)| offer(Ok(child)));
    };
    match value.kind() {
        Kind::Vector(vector) => {
            value.as_list().unwrap_or_default().iter().for_each(|child| offer(Ok(child)));
            offer_all(&vector.attributes, &mut offer);
        }
        Kind::Environment(env) => {
            env.slots().iter().flatten().for_each(|child| offer(Ok(child)));
            env.parent_ref().iter().for_each(|parent| offer(Err(parent)));
            offer_all(&env.attributes(), &mut offer);
        }
        Kind::Closure(closure) => {
            offer(Err(&closure.env));
            offer_all(&closure.attributes, &mut offer);
        }
        Kind::Promise(promise) => {
            promise.value().into_iter().for_each(|child| offer(Ok(child)));
            promise.env().iter().for_each(|env| offer(Err(env)));
        }
        Kind::Call(call) => {
            call.parts().for_each(|child| offer(Ok(child)));
            offer_all(&call.attributes, &mut offer);
        }
        Kind::Dots(arguments) => arguments.iter().for_each(|argument| offer(Ok(&argument.value))),
        _ => {}
    }
    seen
}

struct Object {
    value: Value,
    /// References met during the walk.
    inner_owners: usize,
    /// Where its children end in `Graph::edges`; they start where the previous object's end.
    edges_end: usize,
}

#[derive(Default)]
struct Graph {
    objects: Vec<Object>,
    edges: Vec<usize>,
    numbers: FxHashMap<usize, usize>,
}

impl Graph {
    fn number(&mut self, value: Value) -> usize {
        let (address, owners) = container(&value).expect("only containers are visited");
        let next = self.objects.len();
        // With one owner beside this handle it cannot be met twice, which spares most of the hashing.
        let is_private = owners == 2 && value.as_environment().is_none();
        let number = if is_private { next } else { *self.numbers.entry(address).or_insert(next) };
        if number == next {
            self.objects.push(Object { value, inner_owners: 0, edges_end: 0 });
        }
        number
    }

    /// Numbers everything reachable, and returns each object's cost to walk.
    fn explore(&mut self) -> Vec<usize> {
        let mut costs = Vec::new();
        while let Some(value) = self.objects.get(costs.len()).map(|object| object.value.clone()) {
            let cost = for_each_child(&value, |child| {
                let child = self.number(child);
                self.objects[child].inner_owners += 1;
                self.edges.push(child);
            });
            self.objects[costs.len()].edges_end = self.edges.len();
            costs.push(cost);
        }
        costs
    }

    fn alive(&self) -> Vec<bool> {
        // The graph itself is one owner of each object.
        let is_held = |object: &Object| container(&object.value).is_some_and(|(_, all)| all > object.inner_owners + 1);
        let mut alive: Vec<bool> = self.objects.iter().map(is_held).collect();
        let mut stack: Vec<usize> = (0..alive.len()).filter(|&number| alive[number]).collect();
        while let Some(number) = stack.pop() {
            let start = number.checked_sub(1).map_or(0, |previous| self.objects[previous].edges_end);
            for &child in &self.edges[start..self.objects[number].edges_end] {
                if !std::mem::replace(&mut alive[child], true) {
                    stack.push(child);
                }
            }
        }
        alive
    }
}

impl Realm {
    /// Frees unreachable cycles, and returns how many live values it had to walk.
    pub fn collect(&self) -> usize {
        let mut graph = Graph::default();
        for frame in self.tracked.borrow().iter().filter_map(Weak::upgrade) {
            graph.number(Env(frame).into());
        }
        let costs = graph.explore();
        let alive = graph.alive();
        for (object, _) in graph.objects.iter().zip(&alive).filter(|(_, alive)| !**alive) {
            if let Some(env) = object.value.as_environment() {
                env.dissolve();
            }
        }
        drop(graph);
        self.tracked.borrow_mut().retain(|frame| frame.strong_count() > 0);
        costs.iter().zip(alive).filter(|(_, alive)| *alive).map(|(cost, _)| cost).sum()
    }

    /// Empties every environment, alive or not, when the interpreter ends.
    pub fn dissolve(&self) {
        self.tracked.take().iter().filter_map(Weak::upgrade).for_each(|frame| Env(frame).dissolve());
    }
}

impl Env {
    fn dissolve(&self) {
        self.slots_mut().fill(None);
        self.0.attributes.take();
        self.0.parent.take();
    }

    /// Whether, apart from the caller's handle, this frame is held only by closures and promises that only
    /// its own slots hold. That is the usual cycle, and the end of a call can free it at once.
    pub fn is_held_only_by_itself(&self) -> bool {
        let points_back = |value: &&Value| match value.kind() {
            Kind::Closure(closure) => Rc::strong_count(closure) == 1 && closure.env == *self,
            Kind::Promise(promise) => Rc::strong_count(promise) == 1 && promise.env().is_some_and(|env| env == *self),
            _ => false,
        };
        self.owners() == 1 + self.slots().iter().flatten().filter(points_back).count()
    }
}
