//! Comparison and logic on operands that are not both numbers: strings, bytes, lists and code.

use std::cmp::Ordering;

use vecr_kernel::Binary;

use super::{Keep, Operand};
use crate::eval::Context;
use crate::format::{deparse_line, to_strings};
use crate::value::{Collation, Element, Kind, Logical, Result, Str, Type, Value, allocate, bail};

/// `combine` applied to two vectors recycled to `len`.
fn zip_recycled<A, B: Element>(xs: &[A], ys: &[A], len: usize, combine: impl Fn(&A, &A) -> B) -> Result<Value> {
    let mut results = allocate(len)?;
    match ys {
        [y] => results.extend(xs.iter().map(|x| combine(x, y))),
        _ if xs.len() == ys.len() => results.extend(xs.iter().zip(ys).map(|(x, y)| combine(x, y))),
        _ => results.extend(xs.iter().cycle().zip(ys.iter().cycle()).take(len).map(|(x, y)| combine(x, y))),
    }
    Ok(results.into())
}

fn compare_strings(collation: &Collation, op: Binary, x: &Str, y: &Str) -> Logical {
    match op {
        _ if x.is_na() || y.is_na() => return Logical::NA,
        Binary::Equal => x == y,
        Binary::NotEqual => x != y,
        Binary::Less => collation.compare(x, y) == Ordering::Less,
        Binary::LessEqual => collation.compare(x, y) != Ordering::Greater,
        Binary::Greater => collation.compare(x, y) == Ordering::Greater,
        _ => collation.compare(x, y) != Ordering::Less,
    }
    .into()
}

impl Context<'_> {
    pub(super) fn compare(&mut self, op: Binary, left: Operand, right: Operand) -> Result<Operand> {
        let (left, right) = (self.comparable(op, left)?, self.comparable(op, right)?);
        let (len, attributes) = self.common_shape(&left, &right, Keep::Shape)?;
        // The items of a list take the type of the other side.
        match [&left, &right].map(Value::type_of).into_iter().filter(|ty| ty.is_atomic()).max() {
            _ if len == 0 => Value::from(Vec::<Logical>::new()).with_attributes(attributes).map(Operand),
            None => bail!("comparison of these types is not implemented"),
            Some(Type::Character) => {
                let (xs, ys) = (to_strings(&left, self.notation())?, to_strings(&right, self.notation())?);
                zip_recycled(&xs, &ys, len, |x, y| compare_strings(&self.collation, op, x, y))?
                    .with_attributes(attributes)
                    .map(Operand)
            }
            Some(common) => {
                let common = if common == Type::Raw { Type::Integer } else { common };
                let numbers = [Operand(left.coerce_bare(common, self)?), Operand(right.coerce_bare(common, self)?)];
                self.binary(op, numbers, len, attributes)
            }
        }
    }

    /// The operand as a vector. Code compares as its text.
    fn comparable(&mut self, op: Binary, operand: Operand) -> Result<Value> {
        let value = operand.into_value(self)?;
        let symbol = match op {
            Binary::Less => "<",
            Binary::LessEqual => "<=",
            Binary::Greater => ">",
            Binary::GreaterEqual => ">=",
            Binary::Equal => "==",
            _ => "!=",
        };
        match value.kind() {
            Kind::Symbol(_) | Kind::Call(_) if !matches!(op, Binary::Equal | Binary::NotEqual) => {
                bail!("comparison ({symbol}) is not possible for language types")
            }
            Kind::Symbol(name) => Ok(name.clone().into()),
            Kind::Call(_) => deparse_line(&value).map(Value::from),
            Kind::Missing => Ok(Str::EMPTY.into()),
            _ if value.type_of() <= Type::Expression => Ok(value),
            _ => bail!("comparison ({symbol}) is possible only for atomic and list types"),
        }
    }

    /// `&` and `|` on bytes.
    pub(super) fn bitwise(&mut self, op: Binary, Operand(left): Operand, Operand(right): Operand) -> Result<Operand> {
        if left.type_of() != Type::Raw || right.type_of() != Type::Raw {
            bail!("operations are possible only for numeric, logical or complex types");
        }
        let (len, attributes) = self.common_shape(&left, &right, Keep::Shape)?;
        let (xs, ys) = (left.cast::<u8>(self)?, right.cast::<u8>(self)?);
        let bytes = zip_recycled(&xs, &ys, len, |x, y| if op == Binary::And { x & y } else { x | y })?;
        bytes.with_attributes(attributes).map(Operand)
    }
}
