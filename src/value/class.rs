//! The classes of a value, explicit and implicit.

use super::{CLASS, Kind, LEVELS, Quietly, Result, Str, Type, Value};

impl Value {
    /// Whether it has a class attribute, and so may have methods for builtins.
    #[inline(always)]
    pub fn is_object(&self) -> bool {
        match self.kind() {
            Kind::Vector(vector) => vector.attributes.get(CLASS).is_some(),
            Kind::Call(_) | Kind::Closure(_) | Kind::Environment(_) => self.class_attribute().is_some(),
            _ => false,
        }
    }

    #[inline(never)]
    fn class_attribute(&self) -> Option<Value> {
        match self.kind() {
            Kind::Vector(vector) => vector.attributes.get(CLASS).cloned(),
            Kind::Environment(env) => env.attributes().get(CLASS).cloned(),
            _ => self.attribute(CLASS),
        }
    }

    /// Whether the class attribute names `class`.
    pub fn inherits(&self, class: &str) -> bool {
        self.class_attribute().is_some_and(|classes| classes.as_strings().unwrap_or(&[]).iter().any(|own| own == class))
    }

    pub fn is_factor(&self) -> bool {
        self.type_of() == Type::Integer && self.inherits("factor")
    }

    /// What `class` gives.
    pub fn class(&self) -> Value {
        self.class_attribute().unwrap_or_else(|| match self.shape_classes() {
            [] if self.type_of() == Type::Integer => "integer".into(),
            [] => self.basic_class().into(),
            classes => Value::strings(classes.iter().copied()),
        })
    }

    /// The classes that `UseMethod` tries, in order.
    pub fn dispatch_class(&self) -> Value {
        self.class_attribute().unwrap_or_else(|| {
            let storage = matches!(self.type_of(), Type::Integer | Type::Double).then(|| self.type_of().name());
            Value::strings(self.shape_classes().iter().copied().chain(storage).chain([self.basic_class()]))
        })
    }

    /// The elements as a bare character vector, with a factor's levels in place of its codes.
    pub fn labels(&self) -> Result<Value> {
        if let Some(levels) = self.attribute(LEVELS).filter(|_| self.is_factor()) {
            let levels = levels.cast::<Str>(&mut Quietly)?;
            let label = |&code: &i32| levels.get((code as usize).wrapping_sub(1)).cloned().unwrap_or(Str::NA);
            return Ok(self.cast::<i32>(&mut Quietly)?.iter().map(label).collect());
        }
        self.coerce_bare(Type::Character, &mut Quietly)
    }

    fn shape_classes(&self) -> &'static [&'static str] {
        match self.dim().map(<[i32]>::len) {
            None => &[],
            Some(2) => &["matrix", "array"],
            Some(_) => &["array"],
        }
    }

    fn basic_class(&self) -> &str {
        match self.as_call().and_then(|call| call.name()).map(Str::as_str) {
            Some(form @ ("if" | "for" | "while" | "(" | "{" | "<-" | "=")) => form,
            _ => self.apparent_type().mode(),
        }
    }
}
