//! Deparses vectors, lists and attributes.

use super::{Control, Deparser};
use crate::format::cells::is_missing;
use crate::format::vector::empty_name;
use crate::format::{Conversion, text, write_element};
use crate::value::number::imaginary_sign;
use crate::value::{Elements, NA_INTEGER, NAMES, Result, Str, Type, Value};

impl Deparser {
    pub(super) fn vector(&mut self, vector: &Value) -> Result<()> {
        let range = integer_range(vector)?;
        let has_tags = (self.control.nice_names && range.is_none()) || vector.is_pairlist();
        let tags = vector.names().filter(|names| has_tags && can_be_tags(names, vector));
        self.with_attributes(vector, tags.is_some(), |this| match (range, vector.as_list()) {
            (Some((from, to)), _) => this.write(&format!("{from}:{to}")),
            (None, Some(items))
                if vector.is_pairlist() && items.iter().any(|item| item.clone().into_code().is_missing()) =>
            {
                this.list("as.pairlist(alist(", items, tags).and_then(|()| this.write(")"))
            }
            (None, Some(items)) if vector.is_pairlist() => this.list("pairlist(", items, tags),
            (None, Some(items)) if vector.type_of() == Type::List => this.list("list(", items, tags),
            (None, Some(items)) => this.expression(items, tags),
            (None, None) if vector.is_empty() => this.write(&format!("{}(0)", empty_name(vector.type_of()))),
            (None, None) => this.atomic(vector, tags),
        })
    }

    /// Wraps what `write` gives in `structure`, if there are attributes left to show.
    pub(super) fn with_attributes(
        &mut self,
        value: &Value,
        shows_names: bool,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let attributes =
            value.attributes().filter(|name| self.control.show_attributes && !(shows_names && name == NAMES));
        if attributes.is_empty() {
            return write(self);
        }
        self.out.write("structure(");
        write(self)?;
        for (name, attribute) in attributes.iter() {
            // GNU R quotes an odd name twice over.
            let name = if self.backtick { text::quote_name(name, '`') } else { name.as_str().into() };
            self.out.write(&format!(", {} = ", text::quote_name(&name, '"')));
            self.value(attribute)?;
        }
        self.write(")")
    }

    /// The items are code, so their attributes do not show.
    fn expression(&mut self, items: &[Value], tags: Option<&[Str]>) -> Result<()> {
        let showed_attributes = std::mem::replace(&mut self.control.show_attributes, false);
        self.unquoted(|this| this.list("expression(", items, tags))?;
        self.control.show_attributes = showed_attributes;
        Ok(())
    }

    fn list(&mut self, opening: &str, items: &[Value], tags: Option<&[Str]>) -> Result<()> {
        self.out.write(opening);
        let indent = self.out.indent;
        for (at, item) in items.iter().enumerate() {
            self.out.write(if at > 0 { ", " } else { "" });
            self.out.break_if_long(indent + 1);
            self.tag(tags.map_or("", |tags| &tags[at]));
            self.value(item)?;
        }
        self.out.indent = indent;
        self.write(")")
    }

    fn atomic(&mut self, vector: &Value, tags: Option<&[Str]>) -> Result<()> {
        let (elements, len) = (vector.elements()?, vector.len());
        let (opening, closing) = match (vector.type_of() == Type::Raw, len > 1 || tags.is_some()) {
            (true, true) => ("as.raw(c(", "))"),
            (true, false) => ("as.raw(", ")"),
            (false, true) => ("c(", ")"),
            (false, false) => ("", ""),
        };
        let na = self.missing_name(vector.type_of(), (0..len).all(|at| is_missing(elements, at)));
        self.out.write(opening);
        for at in 0..len {
            self.check_size()?;
            self.tag(tags.map_or("", |tags| &tags[at]));
            self.out.write(&self.element(elements, at, na));
            self.out.write(if at + 1 < len { ", " } else { "" });
            if len > 1 {
                self.out.break_if_long(self.out.indent);
            }
            if self.out.is_full() {
                break;
            }
        }
        self.write(closing)
    }

    /// A plain `NA` will do unless the vector has nothing else to show its type.
    fn missing_name(&self, kind: Type, all_missing: bool) -> &'static str {
        match (kind, all_missing, self.control.keep_na) {
            (Type::Integer, true, keep_na) if keep_na || self.control.keep_integer => "NA_integer_",
            (Type::Double, true, true) => "NA_real_",
            (Type::Complex, true, true) => "NA_complex_",
            (Type::Character, true, true) => "NA_character_",
            _ => "NA",
        }
    }

    fn element(&self, elements: Elements, at: usize, na: &str) -> String {
        match elements {
            Elements::Complex(zs) if zs[at].is_finite() => {
                let sign = imaginary_sign(zs[at]);
                format!("{}{sign}{}i", self.double(zs[at].re), self.double(zs[at].im.abs()))
            }
            Elements::Complex(zs) if !(is_missing(elements, at) && zs[at].re.is_nan() && zs[at].im.is_nan()) => {
                format!("complex(real={}, imaginary={})", self.double(zs[at].re), self.double(zs[at].im))
            }
            _ if is_missing(elements, at) => na.into(),
            Elements::Double(xs) => self.double(xs[at]),
            Elements::Character(strings) => text::escape(&strings[at], Some('"')).into(),
            Elements::Raw(bytes) => format!("{:#04x}", bytes[at]),
            Elements::Integer(xs) if self.control.keep_integer => format!("{}L", xs[at]),
            _ => {
                let mut text = String::new();
                write_element(&mut text, elements, at, self.notation);
                text
            }
        }
    }

    fn double(&self, x: f64) -> String {
        let mut text = String::new();
        let mut write =
            |letter, precision| Conversion { letter, precision, ..Default::default() }.write_double(&mut text, x);
        match self.control {
            Control { hex_numeric: true, .. } => write('a', None),
            Control { digits17: true, .. } => write('g', Some(17)),
            _ => self.notation.write(&mut text, x),
        }
        text
    }
}

/// The ends of an integer vector that counts up or down by one.
fn integer_range(vector: &Value) -> Result<Option<(i32, i32)>> {
    let (Type::Integer, len @ 2..) = (vector.type_of(), vector.len()) else { return Ok(None) };
    let get = |at: usize| vector.element(at)?.first::<i32>();
    let (from, to) = (get(0)?, get(len - 1)?);
    if from == NA_INTEGER || to == NA_INTEGER || from.abs_diff(to) as usize != len - 1 {
        return Ok(None);
    }
    let is_compact = vector.as_vector().is_some_and(|vector| vector.data.is_compact());
    let steps_by_one = is_compact
        || matches!(vector.elements()?, Elements::Integer(xs) if xs.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1));
    Ok(steps_by_one.then_some((from, to)))
}

/// Whether writing `names` as argument names would give them back. `c` keeps two for itself.
fn can_be_tags(names: &[Str], vector: &Value) -> bool {
    let is_taken = |name: &Str| vector.type_of().is_atomic() && (name == "recursive" || name == "use.names");
    names.iter().any(|name| !name.is_empty()) && !names.iter().any(|name| name.is_na() || is_taken(name))
}
