//! The instance of [`Lanes`] that computes nothing, and writes down what it is asked as OpenCL C.
//!
//! A value is one lane, because a GPU's lanes are its work-items. Each operation is one statement and each constant a
//! bit pattern, so the device's compiler has nothing to reorder or to round.

use std::cell::{Cell, RefCell};
use std::fmt::{self, Display, Write};
use std::marker::PhantomData;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Shl, Shr, Sub};

use crate::lanes::{Integer, Lanes, Vector};

/// A type that OpenCL C shares with Rust.
pub(super) trait CType: Copy {
    const NAME: &'static str;
    fn literal(self) -> String;
}

macro_rules! c_types {
    ($($type:ty: $name:literal, |$value:ident| $literal:expr;)*) => {$(
        impl CType for $type {
            const NAME: &str = $name;

            fn literal(self) -> String {
                let $value = self;
                $literal
            }
        }
    )*};
}

c_types! {
    f64: "double", |x| format!("as_double({:#018x}UL)", x.to_bits());
    i32: "int", |x| format!("as_int({x:#x}U)");
    u64: "ulong", |x| format!("{x:#x}UL");
    bool: "bool", |x| x.to_string();
}

/// The statements of a kernel's body so far.
#[derive(Default)]
pub(super) struct Tracer {
    text: RefCell<String>,
    depth: Cell<usize>,
    variables: Cell<u32>,
    tables: RefCell<Vec<&'static [f64]>>,
}

/// A variable of the kernel being written.
#[derive(Clone, Copy)]
pub(super) struct Traced<'t, T> {
    tracer: &'t Tracer,
    number: u32,
    element: PhantomData<T>,
}

impl Tracer {
    pub fn line(&self, statement: impl Display) {
        let indent = 2 * (self.depth.get() + 1);
        writeln!(self.text.borrow_mut(), "{:indent$}{statement}", "").expect("a string takes any text");
    }

    /// Writes `head { body }`. Variables made inside must not be used after it.
    pub fn block<R>(&self, head: impl Display, body: impl FnOnce() -> R) -> R {
        self.line(format_args!("{head} {{"));
        self.depth.update(|depth| depth + 1);
        let result = body();
        self.depth.update(|depth| depth - 1);
        self.line("}");
        result
    }

    /// A new variable that holds `expression`.
    pub fn define<T: CType>(&self, expression: impl Display) -> Traced<'_, T> {
        let variable = Traced { tracer: self, number: self.variables.get(), element: PhantomData };
        self.variables.update(|count| count + 1);
        self.line(format_args!("{} {variable} = {expression};", T::NAME));
        variable
    }

    /// Overwrites `variables`, all at once: a value may be one of the variables.
    pub fn assign<T: CType>(&self, variables: &[Traced<T>], values: &[Traced<T>]) {
        let copies: Vec<Traced<T>> = values.iter().map(|value| self.define(value)).collect();
        for (variable, copy) in variables.iter().zip(copies) {
            self.line(format_args!("{variable} = {copy};"));
        }
    }

    /// The statements, and the contents of the array `tables` that they read.
    pub fn finish(self) -> (String, Vec<f64>) {
        (self.text.take(), self.tables.take().concat())
    }

    /// Where `table` starts in `tables`. They are compared by content, since a constant's address may vary.
    fn table_offset(&self, table: &'static [f64]) -> usize {
        let mut tables = self.tables.borrow_mut();
        let bits = bytemuck::cast_slice::<f64, u64>;
        let index = tables.iter().position(|known| bits(known) == bits(table)).unwrap_or_else(|| {
            tables.push(table);
            tables.len() - 1
        });
        tables[..index].iter().map(|earlier| earlier.len()).sum()
    }
}

impl<T> Display for Traced<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "v{}", self.number)
    }
}

/// Methods that each trace one expression, in which `{0}` is `self`.
macro_rules! traced {
    ($($name:ident($($operand:ident: $type:ty),*) -> $result:ty = $expression:literal;)*) => {$(
        fn $name(self $(, $operand: $type)*) -> $result {
            self.tracer.define(format_args!($expression, self $(, $operand)*))
        }
    )*};
}

/// Binary operators, with a variable or a constant on the right.
macro_rules! operators {
    ($type:ty: $($trait:ident $method:ident $expression:literal),*) => {$(
        impl $trait for Traced<'_, $type> {
            type Output = Self;
            traced! { $method(other: Self) -> Self = $expression; }
        }

        impl $trait<$type> for Traced<'_, $type> {
            type Output = Self;

            fn $method(self, other: $type) -> Self {
                self.tracer.define(format_args!($expression, self, other.literal()))
            }
        }
    )*};
}

macro_rules! unary {
    ($type:ty: $trait:ident $method:ident $expression:literal) => {
        impl $trait for Traced<'_, $type> {
            type Output = Self;
            traced! { $method() -> Self = $expression; }
        }
    };
}

operators!(f64: Add add "{} + {}", Sub sub "{} - {}", Mul mul "{} * {}", Div div "{} / {}");
unary!(f64: Neg neg "-{}");
operators!(bool: BitAnd bitand "{} & {}", BitOr bitor "{} | {}", BitXor bitxor "{} != {}");
unary!(bool: Not not "!{}");

/// Signed overflow is undefined in OpenCL C, so whatever may wrap is done unsigned.
macro_rules! integer {
    ($type:ty: $add:literal, $sub:literal, $mul:literal, $shl:literal) => {
        operators!($type: BitAnd bitand "{} & {}", BitOr bitor "{} | {}", BitXor bitxor "{} ^ {}");
        unary!($type: Not not "~{}");

        impl Shl<u32> for Traced<'_, $type> {
            type Output = Self;
            traced! { shl(bits: u32) -> Self = $shl; }
        }

        impl Shr<u32> for Traced<'_, $type> {
            type Output = Self;
            traced! { shr(bits: u32) -> Self = "{} >> {}"; }
        }

        impl Integer for Traced<'_, $type> {
            traced! {
                wrapping_add(other: Self) -> Self = $add;
                wrapping_sub(other: Self) -> Self = $sub;
                wrapping_mul(other: Self) -> Self = $mul;
            }
        }
    };
}

integer!(u64: "{} + {}", "{} - {}", "{} * {}", "{} << {}");
integer!(i32:
    "as_int(as_uint({}) + as_uint({}))",
    "as_int(as_uint({}) - as_uint({}))",
    "as_int(as_uint({}) * as_uint({}))",
    "as_int(as_uint({}) << {})"
);

impl<'t, T: CType + Default> Vector for Traced<'t, T> {
    type Element = T;
    type Mask = Traced<'t, bool>;

    traced! {
        lt(other: Self) -> Self::Mask = "{} < {}";
        le(other: Self) -> Self::Mask = "{} <= {}";
        eq(other: Self) -> Self::Mask = "{} == {}";
    }

    fn splat(self, value: T) -> Self {
        self.tracer.define(value.literal())
    }

    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self {
        mask.tracer.define(format_args!("{mask} ? {yes} : {no}"))
    }
}

impl<'t> Lanes for Traced<'t, f64> {
    type Bits = Traced<'t, u64>;
    type Int = Traced<'t, i32>;

    traced! {
        mul_add(factor: Self, addend: Self) -> Self = "fma({}, {}, {})";
        sqrt() -> Self = "sqrt({})";
        abs() -> Self = "fabs({})";
        floor() -> Self = "floor({})";
        ceil() -> Self = "ceil({})";
        trunc() -> Self = "trunc({})";
        round_ties_even() -> Self = "rint({})";
        to_bits() -> Self::Bits = "as_ulong({})";
        to_int() -> Self::Int = "convert_int_sat({})";
    }

    fn splat_int(self, value: i32) -> Self::Int {
        self.tracer.define(value.literal())
    }

    /// Most GPUs divide doubles many times slower than integers.
    fn truncated_quotient(x: Self::Int, y: Self::Int) -> Self::Int {
        x.tracer.define(format_args!("{x} / {y}"))
    }

    fn from_bits(bits: Self::Bits) -> Self {
        bits.tracer.define(format_args!("as_double({bits})"))
    }

    fn from_int(int: Self::Int) -> Self {
        int.tracer.define(int)
    }

    fn to_int_mask(mask: Self::Mask) -> Self::Mask {
        mask
    }

    fn from_int_mask(mask: Self::Mask) -> Self::Mask {
        mask
    }

    /// Tables are in global memory: GPUs serve a warp's different addresses in constant memory one at a time.
    fn lookup<const ROWS: usize, const N: usize>(table: &'static [[f64; N]; ROWS], index: Self::Bits) -> [Self; N] {
        let tracer = index.tracer;
        let offset = tracer.table_offset(table.as_flattened());
        std::array::from_fn(|column| {
            tracer.define(format_args!("tables[(uint){index} % {ROWS} * {N} + {}]", offset + column))
        })
    }

    fn rare_each<const N: usize>(mask: Self::Mask, usual: [Self; N], slow: impl FnOnce() -> [Self; N]) -> [Self; N] {
        let tracer = mask.tracer;
        let results = usual.map(|value| tracer.define(value));
        tracer.block(format_args!("if ({mask})"), || tracer.assign(&results, &slow()));
        results
    }

    fn repeat_while<const N: usize>(
        state: [Self; N],
        unfinished: impl Fn([Self; N]) -> Self::Mask,
        step: impl Fn([Self; N]) -> [Self; N],
    ) -> [Self; N] {
        let tracer = state[0].tracer;
        let state = state.map(|value| tracer.define(value));
        tracer.block("for (;;)", || {
            tracer.line(format_args!("if (!{}) break;", unfinished(state)));
            tracer.assign(&state, &step(state));
        });
        state
    }
}
