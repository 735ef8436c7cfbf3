//! Exact equality of any two values.

use std::rc::Rc;

use crate::library::prelude::*;
use crate::value::frame::{ROW_NAMES, expand_row_names};
use crate::value::{Attributes, is_na_real, poll, with_stack};

/// Whether `x` and `y` are exactly the same: in type, in every element, and in their attributes.
///
/// NA differs from NaN. `num.eq = FALSE` tells 0 from -0, `single.NA = FALSE` tells NaNs apart by their bits, and
/// `attrib.as.set = FALSE` requires attributes in the same order. There is no bytecode, source reference or external
/// pointer for two values to differ in.
///
/// ```r
/// identical(1, 1L)
/// #> [1] FALSE
/// ```
#[builtin(
    "identical(x, y, num.eq = TRUE, single.NA = TRUE, attrib.as.set = TRUE, ignore.bytecode = TRUE, \
     ignore.environment = FALSE, ignore.srcref = TRUE, extptr.as.ref = FALSE)",
    quick = |arguments| if let [x, y] = arguments { same(x, y).ok().map(Value::from) } else { None }
)]
fn identical(
    x: Value,
    y: Value,
    Leading(num_eq): Leading<bool>,
    Leading(single_na): Leading<bool>,
    Leading(attrib_as_set): Leading<bool>,
    _bytecode: Leading<bool>,
    Leading(ignore_environment): Leading<bool>,
    _source_references: Leading<bool>,
    _pointers: Leading<bool>,
) -> Result<bool> {
    Sameness { num_eq, single_na, attrib_as_set, ignore_environment }.values(&x, &y)
}

/// `identical(x, y)`
pub fn same(x: &Value, y: &Value) -> Result<bool> {
    Sameness { num_eq: true, single_na: true, attrib_as_set: true, ignore_environment: false }.values(x, y)
}

struct Sameness {
    num_eq: bool,
    single_na: bool,
    attrib_as_set: bool,
    ignore_environment: bool,
}

impl Sameness {
    fn values(&self, x: &Value, y: &Value) -> Result<bool> {
        let contents = match (x.kind(), y.kind()) {
            (Kind::Environment(a), Kind::Environment(b)) => return Ok(a == b),
            (Kind::Vector(a), Kind::Vector(b)) if Rc::ptr_eq(a, b) => return Ok(true),
            _ if x.apparent_type() != y.apparent_type() || x.len() != y.len() => false,
            _ if x.type_of().is_vector() => self.elements(x.elements()?, y.elements()?)?,
            (Kind::Null, _) | (Kind::Missing, Kind::Missing) => true,
            (Kind::Symbol(a), Kind::Symbol(b)) => a == b,
            (Kind::Call(a), Kind::Call(b)) => {
                a.first_name == b.first_name
                    && a.arguments.iter().zip(&b.arguments).all(|(a, b)| a.name == b.name)
                    && self.all(a.parts().zip(b.parts()))?
            }
            (Kind::Closure(a), Kind::Closure(b)) => {
                let [f, g] = [a, b].map(|closure| [closure.definition.formals(), closure.definition.body.clone()]);
                (self.ignore_environment || a.env == b.env) && self.all(f.iter().zip(&g))?
            }
            _ => x.is_same_function(y),
        };
        Ok(contents && self.attributes(&x.attributes(), &y.attributes())?)
    }

    fn all<'a>(&self, mut pairs: impl Iterator<Item = (&'a Value, &'a Value)>) -> Result<bool> {
        // Lists that share their items can take longer to walk than any size would suggest.
        let compare = |(x, y)| Some(poll().and_then(|()| self.values(x, y))).filter(|same| !matches!(same, Ok(true)));
        with_stack(|| pairs.find_map(compare)).unwrap_or(Ok(true))
    }

    fn elements(&self, x: Elements, y: Elements) -> Result<bool> {
        let doubles = |xs: &[f64], ys: &[f64]| xs.iter().zip(ys).all(|(&x, &y)| self.doubles(x, y));
        Ok(match (x, y) {
            (Elements::Raw(xs), Elements::Raw(ys)) => xs == ys,
            (Elements::Logical(xs), Elements::Logical(ys)) => xs == ys,
            (Elements::Integer(xs), Elements::Integer(ys)) => xs == ys,
            (Elements::Character(xs), Elements::Character(ys)) => xs == ys,
            (Elements::Double(xs), Elements::Double(ys)) => doubles(xs, ys),
            (Elements::Complex(xs), Elements::Complex(ys)) => {
                doubles(bytemuck::cast_slice(xs), bytemuck::cast_slice(ys))
            }
            (Elements::List(xs), Elements::List(ys)) => self.all(xs.iter().zip(ys))?,
            _ => false,
        })
    }

    #[inline]
    fn doubles(&self, x: f64, y: f64) -> bool {
        x.to_bits() == y.to_bits()
            || (self.num_eq && x == y)
            || (self.single_na && x.is_nan() && y.is_nan() && is_na_real(x) == is_na_real(y))
    }

    fn attributes(&self, x: &Attributes, y: &Attributes) -> Result<bool> {
        let same_names = x.iter().len() == y.iter().len()
            && x.iter().zip(y.iter()).all(|((a, _), (b, _))| a == b || (self.attrib_as_set && y.get(a).is_some()));
        if !same_names || x.is_empty() {
            return Ok(same_names);
        }
        let row_names = [x, y].map(|attributes| expand_row_names(attributes.get(ROW_NAMES).cloned().into()));
        let others = x.iter().filter(|(name, _)| *name != ROW_NAMES);
        self.all(others.filter_map(|(name, value)| Some((value, y.get(name)?))).chain([(&row_names[0], &row_names[1])]))
    }
}

builtins![identical];
