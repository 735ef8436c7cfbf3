//! Conversion between vector types, with R's warnings.

use std::borrow::Cow;

use num_complex::Complex64;

use super::{
    Attributes, Data, Element, Elements, Kind, Logical, NA_INTEGER, NA_REAL, Quietly, Result, Str, Type, Value, Warn,
    allocate, bail, number, with_type,
};
use crate::syntax::parse_double;

/// What a conversion lost. Each kind is reported once, however many elements it touched.
#[derive(Default)]
pub struct Losses {
    not_a_number: bool,
    integer_range: bool,
    imaginary_part: bool,
    byte_range: bool,
}

impl Losses {
    fn report(self, sink: &mut dyn Warn) -> Result<()> {
        [
            (self.not_a_number, "NAs introduced by coercion"),
            (self.integer_range, "NAs introduced by coercion to integer range"),
            (self.imaginary_part, "imaginary parts discarded in coercion"),
            (self.byte_range, "out-of-range values treated as 0 in coercion to raw"),
        ]
        .into_iter()
        .filter(|(lost, _)| *lost)
        .try_for_each(|(_, message)| sink.warn_of_loss(message))
    }
}

/// How to make this element from each of the others. By default a conversion passes through a double.
pub trait Convert: Element {
    fn from_double(x: f64, losses: &mut Losses) -> Self;

    #[inline]
    fn from_integer(x: i32, losses: &mut Losses) -> Self {
        Self::from_double(if x == NA_INTEGER { NA_REAL } else { x.into() }, losses)
    }

    #[inline]
    fn from_logical(x: Logical, losses: &mut Losses) -> Self {
        Self::from_integer(x.0, losses)
    }

    fn from_raw(x: u8, losses: &mut Losses) -> Self {
        Self::from_integer(x.into(), losses)
    }

    fn from_complex(z: Complex64, losses: &mut Losses) -> Self {
        losses.imaginary_part |= z.im != 0.0 && !z.is_nan();
        Self::from_double(if z.im.is_nan() && !z.re.is_nan() { NA_REAL } else { z.re }, losses)
    }

    fn from_string(text: &Str, losses: &mut Losses) -> Self {
        let number = meaningful(text).map(|text| parse_double(text).ok_or(()));
        losses.not_a_number |= number == Some(Err(()));
        Self::from_double(number.and_then(Result::ok).unwrap_or(NA_REAL), losses)
    }
}

/// The text without the blanks around it, unless it is NA or all blank.
fn meaningful(text: &Str) -> Option<&str> {
    text.get().map(str::trim).filter(|text| !text.is_empty())
}

fn parse_complex(text: &str) -> Option<Complex64> {
    let whole = parse_double(text).map(Complex64::from);
    let Some(parts) = text.strip_suffix('i').filter(|_| whole.is_none()) else { return whole };
    let split = |at: usize| Some(Complex64::new(parse_double(&parts[..at])?, parse_double(&parts[at..])?));
    parse_double(parts)
        .map(|im| Complex64::new(0.0, im))
        .or_else(|| parts.match_indices(['+', '-']).take(4).find_map(|(at, _)| split(at)))
}

impl Convert for u8 {
    fn from_double(x: f64, losses: &mut Losses) -> u8 {
        let byte = u8::try_from(i32::from_double(x, losses));
        losses.byte_range |= byte.is_err();
        byte.unwrap_or(0)
    }
}

impl Convert for Logical {
    #[inline]
    fn from_double(x: f64, _: &mut Losses) -> Logical {
        if x.is_nan() { Logical::NA } else { (x != 0.0).into() }
    }

    fn from_complex(z: Complex64, _: &mut Losses) -> Logical {
        if z.is_nan() { Logical::NA } else { (z != Complex64::ZERO).into() }
    }

    fn from_string(text: &Str, _: &mut Losses) -> Logical {
        match text.as_str() {
            "TRUE" | "True" | "true" | "T" => Logical::TRUE,
            "FALSE" | "False" | "false" | "F" => Logical::FALSE,
            _ => Logical::NA,
        }
    }
}

impl Convert for i32 {
    #[inline]
    fn from_double(x: f64, losses: &mut Losses) -> i32 {
        let fits = x.abs() < -f64::from(NA_INTEGER);
        losses.integer_range |= !fits && !x.is_nan();
        if fits { x as i32 } else { NA_INTEGER }
    }

    #[inline]
    fn from_integer(x: i32, _: &mut Losses) -> i32 {
        x
    }
}

impl Convert for f64 {
    #[inline]
    fn from_double(x: f64, _: &mut Losses) -> f64 {
        x
    }
}

impl Convert for Complex64 {
    fn from_double(x: f64, _: &mut Losses) -> Complex64 {
        x.into()
    }

    fn from_complex(z: Complex64, _: &mut Losses) -> Complex64 {
        z
    }

    fn from_string(text: &Str, losses: &mut Losses) -> Complex64 {
        let number = meaningful(text).map(parse_complex);
        losses.not_a_number |= number == Some(None);
        number.flatten().unwrap_or(Complex64::na())
    }
}

impl Convert for Str {
    fn from_double(x: f64, _: &mut Losses) -> Str {
        number::double_to_str(x)
    }

    fn from_integer(x: i32, _: &mut Losses) -> Str {
        number::integer_to_str(x)
    }

    fn from_logical(x: Logical, _: &mut Losses) -> Str {
        x.get().map_or(Str::NA, |truth| Str::short(if truth { "TRUE" } else { "FALSE" }))
    }

    fn from_raw(x: u8, _: &mut Losses) -> Str {
        format!("{x:02x}").into()
    }

    fn from_complex(z: Complex64, _: &mut Losses) -> Str {
        number::complex_to_str(z)
    }

    fn from_string(text: &Str, _: &mut Losses) -> Str {
        text.clone()
    }
}

impl Convert for Value {
    fn from_double(x: f64, _: &mut Losses) -> Value {
        x.into()
    }

    fn from_integer(x: i32, _: &mut Losses) -> Value {
        x.into()
    }

    fn from_logical(x: Logical, _: &mut Losses) -> Value {
        x.into()
    }

    fn from_raw(x: u8, _: &mut Losses) -> Value {
        x.into_value()
    }

    fn from_complex(z: Complex64, _: &mut Losses) -> Value {
        z.into()
    }

    fn from_string(text: &Str, _: &mut Losses) -> Value {
        text.clone().into()
    }
}

/// Appends `value`'s elements, converted. The items of a list must be single, or empty for NA.
fn convert_into<T: Convert>(out: &mut Vec<T>, value: &Value, losses: &mut Losses) -> Result<()> {
    match value.kind() {
        Kind::Symbol(name) if T::TYPE == Type::Character => out.push(T::from_string(name, losses)),
        Kind::Missing if T::TYPE == Type::Character => out.push(T::default()),
        Kind::Call(call) => convert_items(out, &call.parts().cloned().collect::<Vec<_>>(), Type::Language, losses)?,
        _ if !value.type_of().is_vector() && !value.is_null() => {
            let alone = T::downcast(Elements::List(std::slice::from_ref(value)));
            let Some(alone) = alone else {
                bail!("cannot coerce type '{}' to vector of type '{}'", value.apparent_type(), T::TYPE)
            };
            out.extend_from_slice(alone);
        }
        _ => match value.elements()? {
            Elements::Raw(xs) => out.extend(xs.iter().map(|&x| T::from_raw(x, losses))),
            Elements::Logical(xs) => out.extend(xs.iter().map(|&x| T::from_logical(x, losses))),
            Elements::Integer(xs) => extend_polling(out, xs, |&x| T::from_integer(x, losses))?,
            Elements::Double(xs) => extend_polling(out, xs, |&x| T::from_double(x, losses))?,
            Elements::Complex(zs) => out.extend(zs.iter().map(|&z| T::from_complex(z, losses))),
            Elements::Character(strings) => extend_polling(out, strings, |text| T::from_string(text, losses))?,
            Elements::List(items) => convert_items(out, items, value.type_of(), losses)?,
        },
    }
    Ok(())
}

/// Numbers to and from text are slow enough to be worth interrupting.
#[inline]
fn extend_polling<S, T>(out: &mut Vec<T>, sources: &[S], mut convert: impl FnMut(&S) -> T) -> Result<()> {
    for (count, run) in sources.chunks(1 << 16).enumerate() {
        if count > 0 {
            super::poll()?;
        }
        out.extend(run.iter().map(&mut convert));
    }
    Ok(())
}

fn convert_items<T: Convert>(out: &mut Vec<T>, items: &[Value], from: Type, losses: &mut Losses) -> Result<()> {
    if let Some(items) = T::downcast(Elements::List(items)) {
        out.extend_from_slice(items);
        return Ok(());
    }
    items.iter().try_for_each(|item| {
        let is_name = item.type_of() == Type::Symbol && T::TYPE == Type::Character;
        match item.len() {
            0 if item.type_of().is_atomic() => convert_into(out, &Logical::NA.into(), losses),
            1 if item.type_of().is_atomic() || is_name => convert_into(out, item, losses),
            _ => bail!("'{from}' object cannot be coerced to type '{}'", T::TYPE),
        }
    })
}

impl Value {
    /// The elements as `T`, borrowed if they are already. Attributes play no part.
    #[inline]
    pub fn cast<T: Convert>(&self, sink: &mut dyn Warn) -> Result<Cow<'_, [T]>> {
        if self.type_of().is_vector()
            && let Some(elements) = T::downcast(self.elements()?)
        {
            return Ok(Cow::Borrowed(elements));
        }
        let mut converted = allocate(self.len())?;
        self.append_to(&mut converted, sink)?;
        Ok(Cow::Owned(converted))
    }

    /// Appends the elements to `out`, converted.
    pub fn append_to<T: Convert>(&self, out: &mut Vec<T>, sink: &mut dyn Warn) -> Result<()> {
        let mut losses = Losses::default();
        convert_into(out, self, &mut losses)?;
        losses.report(sink)
    }

    /// The first element as `T`, or NA if there is none: how R reads most scalar arguments.
    #[inline]
    pub fn first<T: Convert>(&self) -> Result<T> {
        let losses = &mut Losses::default();
        Ok(match self.kind() {
            Kind::Double(word) => T::from_double(word.double(), losses),
            Kind::Integer(word) => T::from_integer(word.int(), losses),
            Kind::Logical(word) => T::from_logical(Logical(word.int()), losses),
            _ if self.is_empty() || !self.type_of().is_atomic() => T::na(),
            _ => self.element(0)?.cast::<T>(&mut Quietly)?[0].clone(),
        })
    }

    /// As `first`, with a warning if the conversion loses something.
    #[inline]
    pub fn first_or_warn<T: Convert>(&self, sink: &mut dyn Warn) -> Result<T> {
        if self.type_of() == Type::Raw && T::TYPE == Type::Double && !self.is_empty() {
            bail!("a raw vector cannot stand for a number");
        }
        let may_lose = self.type_of() > T::TYPE && self.type_of().is_atomic() && !self.is_empty();
        if may_lose { Ok(self.element(0)?.cast::<T>(sink)?[0].clone()) } else { self.first() }
    }

    /// The value as a vector of type `to`, with its attributes.
    pub fn coerce(&self, to: Type, sink: &mut dyn Warn) -> Result<Value> {
        match self.as_vector() {
            _ if self.type_of() == to => Ok(self.clone()),
            Some(vector) => self.coerce_bare(to, sink)?.with_attributes(vector.attributes.clone()),
            None => self.coerce_bare(to, sink),
        }
    }

    /// The value as a vector of type `to`, without attributes.
    pub fn coerce_bare(&self, to: Type, sink: &mut dyn Warn) -> Result<Value> {
        match to {
            _ if self.type_of() == to => self.clone().with_attributes(Attributes::default()),
            Type::Expression => Ok(Value::boxed(Data::Expression(self.cast(sink)?.into_owned()))),
            _ => Ok(with_type!(to, T => self.cast::<T>(sink)?.into_owned().into())),
        }
    }
}
