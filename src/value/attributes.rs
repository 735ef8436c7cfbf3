//! Attributes, and the rules that R enforces on the special ones.
//!
//! Invariant: `names`, `dim`, `dimnames` and `class` always have their proper type and length, and `dim`
//! is in host memory, so readers need no checks.

use std::borrow::Cow;
use std::rc::Rc;

use super::frame::{ROW_NAMES, checked_row_names};
use super::{Data, Element, Kind, Quietly, Result, Str, Type, Value, bail};

pub const NAMES: &str = "names";
pub const DIM: &str = "dim";
pub const DIMNAMES: &str = "dimnames";
pub const CLASS: &str = "class";
pub const LEVELS: &str = "levels";

/// In the order in which they were set. Editing these directly bypasses the rules of `set_attribute`.
#[derive(Clone, Default)]
pub struct Attributes(Vec<(Str, Value)>);

impl Attributes {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Str, &Value)> {
        self.0.iter().map(|(name, value)| (name, value))
    }

    #[inline(always)]
    pub fn get(&self, name: &str) -> Option<&Value> {
        Some(&self.0.get(self.position(name)?)?.1)
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut Value> {
        self.position(name).map(|at| &mut self.0[at].1)
    }

    /// `NULL` removes the attribute.
    pub fn set(&mut self, name: &str, value: Value) {
        match (self.position(name), value.is_null()) {
            (Some(at), true) => drop(self.0.remove(at)),
            (Some(at), false) => self.0[at].1 = value,
            (None, true) => {}
            (None, false) => self.0.push((name.into(), value)),
        }
    }

    pub fn remove(&mut self, name: &str) -> Option<Value> {
        self.position(name).map(|at| self.0.remove(at).1)
    }

    pub fn move_to_front(&mut self, name: &str) {
        if let Some(at @ 1..) = self.position(name) {
            self.0[..=at].rotate_right(1);
        }
    }

    /// A copy of those whose name passes `keep`.
    pub fn filter(&self, keep: impl Fn(&str) -> bool) -> Attributes {
        Attributes(self.0.iter().filter(|(name, _)| keep(name)).cloned().collect())
    }

    /// A copy of `names`, `dim` and `dimnames`, which is what comparisons and tests keep.
    pub fn shape(&self) -> Attributes {
        self.filter(Attributes::is_shape)
    }

    pub fn is_shape(name: &str) -> bool {
        matches!(name, NAMES | DIM | DIMNAMES)
    }

    #[inline(always)]
    pub fn dim(&self) -> Option<&[i32]> {
        match self.get(DIM)?.kind() {
            Kind::Integer(word) => Some(word.as_slice()),
            Kind::Vector(vector) if let Data::Integer(buffer) = &vector.data => buffer.on_host(),
            _ => None,
        }
    }

    /// The names, which a one-dimensional array keeps in its `dimnames`.
    #[inline(always)]
    pub fn names(&self) -> Option<&[Str]> {
        match self.get(NAMES) {
            Some(names) => names.as_strings(),
            None => self.names_of_only_dimension(),
        }
    }

    fn names_of_only_dimension(&self) -> Option<&[Str]> {
        if let [names] = self.get(DIMNAMES)?.as_list()? { names.as_strings() } else { None }
    }

    #[inline(always)]
    fn position(&self, name: &str) -> Option<usize> {
        // For a constant name this folds to one comparison of words per attribute.
        let short = if name.len() < size_of::<Str>() { Some(Str::short(name)) } else { None };
        for (at, (key, _)) in self.0.iter().enumerate() {
            let is_it = if let Some(short) = &short { key == short } else { key == name };
            if is_it {
                return Some(at);
            }
        }
        None
    }
}

impl Value {
    pub fn attributes(&self) -> Cow<'_, Attributes> {
        match self.kind() {
            Kind::Vector(vector) => Cow::Borrowed(&vector.attributes),
            Kind::Pending(pending) => Cow::Borrowed(&pending.attributes),
            Kind::Call(call) => Cow::Borrowed(&call.attributes),
            Kind::Closure(closure) => Cow::Borrowed(&closure.attributes),
            Kind::Environment(env) => Cow::Owned(env.attributes().clone()),
            _ => Cow::default(),
        }
    }

    #[inline]
    fn vector_attributes(&self) -> Option<&Attributes> {
        match self.kind() {
            Kind::Vector(vector) => Some(&vector.attributes),
            Kind::Pending(pending) => Some(&pending.attributes),
            _ => None,
        }
    }

    #[inline]
    pub fn attribute(&self, name: &str) -> Option<Value> {
        match self.kind() {
            Kind::Vector(vector) => vector.attributes.get(name).cloned(),
            _ => self.attributes().get(name).cloned(),
        }
    }

    #[inline]
    pub fn names(&self) -> Option<&[Str]> {
        self.vector_attributes()?.names()
    }

    #[inline]
    pub fn dim(&self) -> Option<&[i32]> {
        self.vector_attributes()?.dim()
    }

    /// Rows and columns, if this is a matrix.
    #[inline]
    pub fn matrix_dim(&self) -> Option<(usize, usize)> {
        if let &[rows, columns] = self.dim()? { Some((rows as usize, columns as usize)) } else { None }
    }

    /// The names along one dimension of an array, counted from zero.
    pub fn dimnames(&self, dimension: usize) -> Option<&[Str]> {
        self.as_vector()?.attributes.get(DIMNAMES)?.as_list()?.get(dimension)?.as_strings()
    }

    /// Edits the attributes without any check, copying the value first if it is shared.
    pub fn edit_attributes(&mut self, edit: impl FnOnce(&mut Attributes)) -> Result<()> {
        match self.kind_mut() {
            Kind::Call(call) => edit(&mut Rc::make_mut(call).attributes),
            Kind::Closure(closure) => edit(&mut Rc::make_mut(closure).attributes),
            Kind::Environment(env) => env.edit_attributes(edit),
            Kind::Null => bail!("attempt to set an attribute on NULL"),
            Kind::Symbol(_) | Kind::Missing | Kind::Builtin(_) => {
                bail!("cannot set attribute on a '{}'", self.type_of())
            }
            _ => edit(&mut self.vector_mut()?.attributes),
        }
        Ok(())
    }

    /// Replaces all attributes with a set that is known to suit the value.
    #[inline]
    pub fn with_attributes(mut self, attributes: Attributes) -> Result<Value> {
        if !(attributes.is_empty() && self.attributes().is_empty()) {
            self.edit_attributes(|old| *old = attributes)?;
        }
        Ok(self)
    }

    /// Gives a fresh vector its names, one for each element.
    pub fn with_names(mut self, names: Option<impl Into<Vec<Str>>>) -> Value {
        if let Some(names) = names.map(Into::into)
            && !self.is_null()
        {
            debug_assert_eq!(names.len(), self.len());
            // Only copying a shared vector can fail, and then it stays as it was.
            self.edit_attributes(|attributes| attributes.set(NAMES, names.into())).ok();
        }
        self
    }

    pub fn with_attribute(mut self, name: &str, value: impl Into<Value>) -> Result<Value> {
        self.set_attribute(name, value.into())?;
        Ok(self)
    }

    /// Makes a vector an array of the given extents.
    pub fn with_dim(mut self, extents: &[usize]) -> Result<Value> {
        if let &[rows, columns] = extents
            && let (Ok(height), Ok(width)) = (i32::try_from(rows), i32::try_from(columns))
            && self
                .as_vector()
                .is_some_and(|vector| vector.attributes.is_empty() && vector.data.len() == rows * columns)
        {
            self.vector_mut()?.attributes.set(DIM, vec![height, width].into());
            return Ok(self);
        }
        self.with_attribute(DIM, extents.iter().map(|&extent| extent as f64).collect::<Value>())
    }

    pub fn with_class(self, classes: &[&str]) -> Result<Value> {
        self.with_attribute(CLASS, Value::strings(classes.iter().copied()))
    }

    /// What `attr<-` does. `NULL` removes the attribute. An error leaves the value as it was.
    pub fn set_attribute(&mut self, name: &str, value: Value) -> Result<()> {
        if name == NAMES && self.dim().is_some_and(|dim| dim.len() == 1) && self.attribute(NAMES).is_none() {
            let dimnames = if value.is_null() { value } else { Value::list(vec![self.checked_names(&value)?]) };
            return self.set_attribute(DIMNAMES, dimnames);
        }
        let value = match name {
            _ if value.is_null() => value,
            _ if self.is_null() => bail!("attempt to set an attribute on NULL"),
            NAMES => self.checked_names(&value)?,
            DIM => self.checked_dim(&value)?,
            DIMNAMES => self.checked_dimnames(&value)?,
            CLASS => self.checked_class(value)?,
            ROW_NAMES => checked_row_names(value)?,
            _ => value,
        };
        if value.is_null() && self.attribute(name).is_none() {
            return Ok(());
        }
        self.edit_attributes(|attributes| {
            if name == DIM {
                attributes.remove(DIMNAMES);
            }
            attributes.set(name, value);
        })
    }

    fn checked_names(&self, names: &Value) -> Result<Value> {
        if !self.type_of().is_vector() {
            bail!("names() applied to a non-vector");
        }
        if names.len() > self.len() {
            bail!("'names' attribute [{}] must be the same length as the vector [{}]", names.len(), self.len());
        }
        let mut names = names.labels()?;
        if names.len() < self.len() {
            names.vector_mut()?.resize(self.len())?;
        }
        Ok(names)
    }

    fn checked_dim(&self, dim: &Value) -> Result<Value> {
        if !self.type_of().is_vector() {
            bail!("invalid first argument, must be vector (list or atomic)");
        }
        if !dim.type_of().is_atomic() {
            bail!("invalid second argument, must be numeric or NULL");
        }
        let extents = dim.cast::<i32>(&mut Quietly)?.into_owned();
        if extents.is_empty() {
            bail!("length-0 dimension vector is invalid");
        } else if extents.iter().any(Element::is_na) {
            bail!("the dims contain missing values");
        } else if extents.iter().any(|&extent| extent < 0) {
            bail!("the dims contain negative values");
        }
        let product: f64 = extents.iter().map(|&extent| f64::from(extent)).product();
        if product != self.len() as f64 {
            bail!("dims [product {product}] do not match the length of object [{}]", self.len());
        }
        Ok(Value::from(extents).with_names(dim.names()))
    }

    fn checked_dimnames(&self, dimnames: &Value) -> Result<Value> {
        let Some(dim) = self.dim() else { bail!("'dimnames' applied to non-array") };
        let Some(given) = dimnames.as_list() else { bail!("'dimnames' must be a list") };
        if given.len() > dim.len() {
            bail!("length of 'dimnames' [{}] must match that of 'dims' [{}]", given.len(), dim.len());
        }
        if given.is_empty() {
            return Ok(Value::NULL);
        }
        let mut checked = vec![Value::NULL; dim.len()];
        for (at, names) in given.iter().enumerate().filter(|(_, names)| !names.is_empty()) {
            if !names.type_of().is_vector() {
                bail!("invalid type ({}) for 'dimnames' (must be a vector)", names.type_of());
            } else if names.len() != dim[at] as usize {
                bail!("length of 'dimnames' [{}] not equal to array extent", at + 1);
            }
            checked[at] = if names.as_strings().is_some() { names.clone() } else { names.labels()? };
        }
        let titles = dimnames.names().map(|titles| {
            titles.iter().cloned().chain(std::iter::repeat(Str::EMPTY)).take(dim.len()).collect::<Vec<_>>()
        });
        Ok(Value::list(checked).with_names(titles))
    }

    fn checked_class(&self, class: Value) -> Result<Value> {
        let Some(classes) = class.as_strings() else { bail!("attempt to set invalid 'class' attribute") };
        if classes.iter().any(|class| class == "factor") && self.type_of() != Type::Integer {
            bail!("adding class \"factor\" to an invalid object");
        }
        Ok(if classes.is_empty() { Value::NULL } else { class })
    }
}
