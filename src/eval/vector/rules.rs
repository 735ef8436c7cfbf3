//! R's rules for operators: which types they take, how operands recycle, and which attributes survive.

use vecr_kernel::{Binary, Unary};

use super::Operand;
use crate::eval::Context;
use crate::value::{Attributes, CLASS, DIM, DIMNAMES, Error, NAMES, Result, Step, Type, Value, Warn, bail};

/// Which attributes of its operands a result keeps.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    Nothing,
    /// Names, dim and dimnames.
    Shape,
    All,
}

impl Keep {
    #[inline]
    fn of(self, value: &Value) -> Attributes {
        match self {
            Keep::Nothing => Attributes::default(),
            Keep::Shape => value.attributes().shape(),
            Keep::All => value.attributes().into_owned(),
        }
    }
}

const UNEVEN: &str = "longer object length is not a multiple of shorter object length";

impl Context<'_> {
    /// Any binary operator of the `Ops` group, without dispatch.
    pub fn operator(&mut self, op: Binary, left: Operand, right: Operand) -> Result<Operand> {
        use Binary::*;
        let are_numbers = left.type_of().to_kernel().is_some() && right.type_of().to_kernel().is_some();
        match op {
            Less | LessEqual | Greater | GreaterEqual | Equal | NotEqual if !are_numbers => {
                self.compare(op, left, right)
            }
            Less | LessEqual | Greater | GreaterEqual if left.type_of().max(right.type_of()) == Type::Complex => {
                bail!("invalid comparison with complex values")
            }
            Less | LessEqual | Greater | GreaterEqual | Equal | NotEqual => self.recycled(op, left, right, Keep::Shape),
            And | Or if [&left, &right].into_iter().filter_map(Operand::ready).any(Value::is_factor) => {
                bail!("operations are possible only for numeric, logical or complex types")
            }
            And | Or if are_numbers => self.recycled(op, left, right, Keep::Shape),
            And | Or => self.bitwise(op, left, right),
            _ if are_numbers => self.recycled(op, left, right, Keep::All),
            _ => bail!("non-numeric argument to binary operator"),
        }
    }

    /// `-x`, `!x`, and `+x` as a cast, without dispatch.
    pub fn prefix_operator(&mut self, op: Unary, x: Operand) -> Result<Operand> {
        let ty = x.type_of();
        match (op, x.ready()) {
            _ if ty.is_number() => {
                self.unary(op, x, if (ty == Type::Logical) == (op == Unary::Not) { Keep::All } else { Keep::Shape })
            }
            (Unary::Not, Some(x)) if ty == Type::Raw => {
                let flipped: Value = x.cast::<u8>(self)?.iter().map(|byte| !byte).collect();
                flipped.with_attributes(Keep::All.of(x)).map(Operand)
            }
            (Unary::Not, Some(x)) if ty.is_vector() && x.is_empty() => x.coerce_bare(Type::Logical, self).map(Operand),
            (Unary::Not, _) => bail!("invalid argument type"),
            _ => bail!("invalid argument to unary operator"),
        }
    }

    /// An element-wise function of one numeric operand.
    pub fn unary(&mut self, op: Unary, mut x: Operand, keep: Keep) -> Result<Operand> {
        let Some(ty) = x.type_of().to_kernel() else { bail!("non-numeric argument to mathematical function") };
        let Some(result_type) = op.result_type(ty) else { bail!("unimplemented complex function") };
        let (len, attributes) = (x.len(self)?, keep.of(&x.0));
        if op == Unary::cast(ty) && x.type_of() != Type::Null && attributes.iter().len() == x.attributes().iter().len()
        {
            return Ok(x);
        }
        self.step(Step::Unary(op), [x], result_type.into(), len, attributes, op.can_flag(ty))
    }

    /// An element-wise function of two numeric operands that recycles as arithmetic does.
    pub fn recycled(&mut self, op: Binary, mut left: Operand, mut right: Operand, keep: Keep) -> Result<Operand> {
        left.len(self)?;
        right.len(self)?;
        let (len, attributes) = self.common_shape(&left.0, &right.0, keep)?;
        self.binary(op, [left, right], len, attributes)
    }

    /// An element-wise function of two numeric operands, silently recycled to `len`. Neither may be empty
    /// unless `len` is 0.
    pub fn binary(
        &mut self,
        op: Binary,
        operands: [Operand; 2],
        len: usize,
        attributes: Attributes,
    ) -> Result<Operand> {
        let [Some(left), Some(right)] = operands.each_ref().map(|operand| operand.type_of().to_kernel()) else {
            bail!("non-numeric argument to mathematical function")
        };
        let result_type = op.result_type(left, right).ok_or_else(|| Error::new("unimplemented complex operation"))?;
        self.step(Step::Binary(op), operands, result_type.into(), len, attributes, op.can_flag(left, right))
    }

    /// The length and attributes of the result of a binary operator.
    pub fn common_shape(&mut self, left: &Value, right: &Value, keep: Keep) -> Result<(usize, Attributes)> {
        let lengths = [left.len(), right.len()];
        let (shorter, longer) = (lengths[0].min(lengths[1]), lengths[0].max(lengths[1]));
        let len = if shorter == 0 { 0 } else { longer };
        let sides = [left.attributes(), right.attributes()];
        let mut dims = sides.each_ref().map(|side| side.dim());
        match dims {
            [Some(left), Some(right)] if left != right => bail!("non-conformable arrays"),
            [Some(_), None] | [None, Some(_)] if keep == Keep::All && shorter <= 1 && lengths[0] != lengths[1] => {
                let array = usize::from(dims[0].is_none());
                if lengths[array] == 1 {
                    dims[array] = None;
                    if len > 0 {
                        let order = ["array-vector", "vector-array"][array];
                        self.warn(&format!(
                            "Recycling array of length 1 in {order} arithmetic is deprecated.\n  Use c() or as.vector() instead."
                        ))?;
                    }
                }
            }
            _ => {}
        }
        if shorter > 1 && longer % shorter != 0 {
            self.warn(UNEVEN)?;
        }
        let mut attributes = Attributes::default();
        if sides.iter().all(|side| side.is_empty()) || keep == Keep::Nothing {
            return Ok((len, attributes));
        }

        // The left operand's attributes win, and only an operand as long as the result has a say.
        let full = || (0..2).filter(|&side| lengths[side] == len);
        let first = |name| full().find_map(|side| sides[side].get(name)).cloned().unwrap_or_default();
        if keep == Keep::All && len > 0 {
            let others =
                full().rev().flat_map(|side| sides[side].iter()).filter(|(name, _)| !Attributes::is_shape(name));
            others.for_each(|(name, value)| attributes.set(name, value.clone()));
        }
        if let Some(series) = (0..2).find(|&side| sides[side].get("tsp").is_some()) {
            if lengths[series] < longer && sides[1 - series].get("tsp").is_none() {
                bail!("time-series/vector length mismatch");
            }
            for name in ["tsp", CLASS].into_iter().filter(|_| lengths[series] == len) {
                attributes.set(name, sides[series].get(name).cloned().unwrap_or_default());
            }
        }
        match (0..2).find(|&side| dims[side].is_some()) {
            Some(array) if lengths[array] == len => {
                attributes.set(DIM, sides[array].get(DIM).cloned().unwrap_or_default());
                attributes.set(DIMNAMES, first(DIMNAMES));
            }
            Some(_) if len == 0 => {}
            Some(array) => bail!("dims [product {}] do not match the length of object [{len}]", lengths[array]),
            // Arithmetic takes no names from the right if the left was an array, or has as few as an empty result.
            None if keep == Keep::All && (sides[0].dim().is_some() || (len == 0 && sides[0].names().is_none())) => {}
            None => attributes.set(NAMES, first(NAMES)),
        }
        Ok((len, attributes))
    }
}
