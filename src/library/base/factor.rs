//! Making factors, and changing their levels.

use super::attributes::names;
use super::combine::join;
use super::hashing::{Kinds, firsts, kinds};
use super::intervals::count_codes;
use super::omit::without_na;
use super::ordering::{self, Criterion, order_of};
use super::repeat::cycle;
use super::sequence::ordinals;
use super::sets::{membership, positions};
use super::types::has_na;
use crate::eval::{FromArgument, no_method};
use crate::library::prelude::*;
use crate::value::index::{Positions, gather, subset};
use crate::value::{Attributes, CLASS, LEVELS, NAMES, filled};

/// A factor: each element of `x` as its position among `levels`, which by default are its sorted values.
///
/// Values in `exclude` are no levels. `labels` renames the levels, and merges those that it names alike; a single
/// label is numbered. `nmax` is a hint for hashing, which is not needed.
///
/// ```r
/// levels(factor(c("b", "a", "b")))
/// #> [1] "a" "b"
/// ```
#[builtin("factor(x = NULL, levels, labels = levels, exclude = NA, ordered = is.ordered(x), nmax = NA)")]
fn factor(
    cx: &mut Context,
    x: Value,
    levels: Option<Value>,
    labels: Option<Value>,
    exclude: Value,
    ordered: Option<bool>,
    _nmax: Option<Lazy>,
) -> Result<Value> {
    let (ordered, x) = (ordered.unwrap_or(x.inherits("ordered")), super::time::atomic(cx, x)?);
    let Coding { codes, levels } = Coding::new(cx, &x, levels, &exclude)?;
    let factor = match labels {
        None => make_factor(codes, distinct_levels(levels)?, ordered)?,
        Some(labels) if labels.len() == levels.len() => relabelled(codes, &text(cx, labels)?, ordered)?,
        Some(stem) if stem.len() == 1 => {
            make_factor(codes, cx.call_base("paste0", [stem, ordinals(0..levels.len())])?, ordered)?
        }
        Some(labels) => bail!("invalid 'labels'; length {} should be 1 or {}", labels.len(), levels.len()),
    };
    named_factor(names(x)?, factor)
}

/// `factor` with `names` as its first attribute.
fn named_factor(names: Value, factor: Value) -> Result<Value> {
    let mut attributes = Attributes::default();
    attributes.set(NAMES, names);
    factor.attributes().iter().for_each(|(name, value)| attributes.set(name, value.clone()));
    factor.with_attributes(attributes)
}

fn distinct_levels(levels: Value) -> Result<Value> {
    if !levels.type_of().is_vector() && !levels.is_null() {
        bail!("levels must be a vector");
    }
    match firsts(&levels)?.iter().position(|&first| first == Logical::FALSE) {
        Some(at) => bail!("factor level [{}] is duplicated", at + 1),
        None => Ok(levels),
    }
}

/// Values as positions from one among some strings.
pub struct Coding {
    pub codes: Vec<i32>,
    pub levels: Value,
}

impl Coding {
    /// The coding that `factor(x, levels, exclude = exclude)` has.
    pub fn new(cx: &mut Context, x: &Value, levels: Option<Value>, exclude: &Value) -> Result<Coding> {
        let x = &match x.inherits("data.frame") {
            false if x.type_of().is_vector() || x.is_null() => super::time::atomic(cx, x.clone())?,
            // With the levels given, `x` is only written out.
            _ if levels.is_some() => text(cx, x.clone())?,
            true => bail!("cannot xtfrm data frames"),
            false => bail!("unique() applies only to vectors"),
        };
        // Only the distinct values are sorted, written out and matched.
        let Kinds { codes, firsts: examples } = kinds(x)?;
        let order = match levels.is_none() && examples.len() > 1 {
            true if x.type_of() == Type::Raw => bail!("raw values have no order, so 'levels' must be given"),
            true => order_of(cx, &gather(x, &Positions::ordinals(&examples))?)?,
            false => (1..=examples.len() as i32).collect(),
        };
        let distinct = gather(x, &Positions::ordinals(&recode(order.clone(), &examples)))?;
        let distinct = distinct.with_attributes(x.attributes().filter(|name| !Attributes::is_shape(name)))?;
        // Plain whole numbers and truths are matched as they are, so that 100000L is 1e5. The rest are matched as text.
        let is_exact = !x.is_object() && matches!(x.type_of(), Type::Logical | Type::Integer);
        let keys = if is_exact { distinct } else { text(cx, distinct)? };
        let levels = match levels {
            Some(levels) if !levels.type_of().is_vector() && !levels.is_null() => bail!("levels must be a vector"),
            Some(levels) if levels.is_object() || !levels.type_of().is_atomic() => text(cx, levels)?,
            Some(levels) => levels,
            None if is_exact => keys.clone(),
            None => gather(&keys, &Positions::mask(&firsts(&keys)?))?,
        };
        let levels = gather(&levels, &Positions::mask(&membership(&levels, &as_excluded(cx, exclude)?, false)?))?;
        let mut level_of_kind = examples;
        for (kind, level) in order.into_iter().zip(positions(&keys, &levels, NA_INTEGER)?) {
            level_of_kind[kind as usize - 1] = level;
        }
        Ok(Coding { codes: recode(codes, &level_of_kind), levels: text(cx, levels)? })
    }

    /// The coding that `as.factor(x)` has.
    pub fn of(cx: &mut Context, x: &Value) -> Result<Coding> {
        if x.is_factor() { Coding::of_factor(x) } else { Coding::new(cx, x, None, &Logical::NA.into()) }
    }

    /// A code without a level, which only a hand-made factor can have, becomes NA.
    pub fn of_factor(x: &Value) -> Result<Coding> {
        let levels = Value::from(x.attribute(LEVELS)).labels()?;
        let (mut codes, known) = (allocate(x.len())?, 1..=levels.len() as i32);
        codes.extend(
            x.cast::<i32>(&mut Quietly)?.iter().map(|code| if known.contains(code) { *code } else { NA_INTEGER }),
        );
        Ok(Coding { codes, levels })
    }

    /// With the levels at `ordinals` alone, in that order.
    fn keeping(self, ordinals: Vec<i32>) -> Result<Coding> {
        if ordinals.iter().copied().eq(1..=self.levels.len() as i32) {
            return Ok(self);
        }
        let levels = gather(&self.levels, &Positions::ordinals(&ordinals))?;
        let places = positions(&(1..=self.levels.len() as i32).collect(), &ordinals.into(), NA_INTEGER)?;
        Ok(Coding { codes: recode(self.codes, &places), levels })
    }

    /// With equal levels made one.
    pub fn merged(self) -> Result<Coding> {
        let levels = gather(&self.levels, &Positions::mask(&firsts(&self.levels)?))?;
        if levels.len() == self.levels.len() {
            return Ok(self);
        }
        Ok(Coding { codes: recode(self.codes, &positions(&self.levels, &levels, NA_INTEGER)?), levels })
    }

    pub fn without(self, excluded: &Value) -> Result<Coding> {
        let places = positions(&self.levels, excluded, 0)?;
        self.keeping((1..).zip(places).filter(|&(_, place)| place == 0).map(|(code, _)| code).collect())
    }

    pub fn without_unused(self) -> Result<Coding> {
        let counts = count_codes(&self.codes, self.levels.len())?;
        self.keeping((1..).zip(counts).filter(|&(_, count)| count > 0).map(|(code, _)| code).collect())
    }

    /// With NA as a level, if any code is NA or else if `always`.
    pub fn with_na_level(mut self, always: bool) -> Result<Coding> {
        if always || self.codes.contains(&NA_INTEGER) {
            let mut levels = self.levels.cast::<Str>(&mut Quietly)?.into_owned();
            let at = levels.iter().position(Str::is_na).unwrap_or(levels.len());
            levels.resize(levels.len().max(at + 1), Str::NA);
            self.codes.iter_mut().filter(|code| code.is_na()).for_each(|code| *code = at as i32 + 1);
            self.levels = levels.into();
        }
        Ok(self)
    }

    /// The factor `x` with this coding in place of its own.
    pub fn replacing(self, x: &Value) -> Result<Value> {
        Value::from(self.codes).with_attributes(x.attributes().into_owned())?.with_attribute(LEVELS, self.levels)
    }
}

fn text(cx: &mut Context, x: Value) -> Result<Value> {
    cx.call_base("as.character", [x])
}

/// An `exclude` argument in the form that matches levels: a date, say, as its text.
pub fn as_excluded(cx: &mut Context, exclude: &Value) -> Result<Value> {
    if exclude.is_object() { text(cx, exclude.clone()) } else { Ok(exclude.clone()) }
}

/// Replaces each code by the element of `new_codes` at it.
pub fn recode(mut codes: Vec<i32>, new_codes: &[i32]) -> Vec<i32> {
    codes
        .iter_mut()
        .for_each(|code| *code = new_codes.get((*code as usize).wrapping_sub(1)).copied().unwrap_or(NA_INTEGER));
    codes
}

pub fn make_factor(codes: Vec<i32>, levels: Value, ordered: bool) -> Result<Value> {
    Value::from(codes).with_attribute(LEVELS, levels)?.with_class(&["ordered", "factor"][usize::from(!ordered)..])
}

/// A factor of `codes` into `labels`, of which equal ones are merged.
pub fn relabelled(codes: Vec<i32>, labels: &Value, ordered: bool) -> Result<Value> {
    let Coding { codes, levels } = Coding { codes, levels: labels.clone() }.merged()?;
    make_factor(codes, levels, ordered)
}

/// `taken`, as a factor like `x` if that is one.
#[inline]
pub fn with_levels_of(x: &Value, mut taken: Value) -> Result<Value> {
    if x.is_factor() {
        for name in ["contrasts", LEVELS, CLASS] {
            taken.set_attribute(name, x.attribute(name).into())?;
        }
    }
    Ok(taken)
}

/// Several factors as one, with the levels of all. It is ordered if they all are, in the same way.
pub fn unify(factors: &[&Value]) -> Result<Value> {
    let own_levels: Vec<Value> =
        factors.iter().map(|x| Value::from(x.attribute(LEVELS)).labels()).collect::<Result<_>>()?;
    let (mut codes, mut before) = (allocate(factors.iter().map(|x| x.len()).sum())?, 0);
    for (x, levels) in factors.iter().zip(&own_levels) {
        codes.extend(
            x.cast::<i32>(&mut Quietly)?
                .iter()
                .map(|&code| if code.is_na() { code } else { code.saturating_add(before) }),
        );
        before += levels.len() as i32;
    }
    let ordered = factors.iter().all(|x| x.inherits("ordered"))
        && own_levels.iter().all(|levels| levels.as_strings() == own_levels[0].as_strings());
    relabelled(codes, &join(&own_levels, None, false, false)?, ordered)
}

/// `x` if it is a factor, or else `factor(x)`.
#[builtin("as.factor(x)")]
fn as_factor(cx: &mut Context, x: Value) -> Result<Value> {
    if x.is_factor() { Ok(x) } else { factor(cx, x, None, None, Logical::NA.into(), None, None) }
}

/// A factor whose levels are in order, so that its elements can be compared.
#[builtin("ordered(x = NULL, levels, labels = levels, exclude = NA, nmax = NA)")]
fn ordered(
    cx: &mut Context,
    x: Value,
    levels: Option<Value>,
    labels: Option<Value>,
    exclude: Value,
    nmax: Option<Lazy>,
) -> Result<Value> {
    factor(cx, x, levels, labels, exclude, Some(true), nmax)
}

/// `x` if it is an ordered factor, or else `ordered(x)`.
#[builtin("as.ordered(x)", generic)]
fn as_ordered(cx: &mut Context, x: Value) -> Result<Value> {
    if x.inherits("ordered") { Ok(x) } else { ordered(cx, x, None, None, Logical::NA.into(), None) }
}

/// A factor of `n` levels, each `k` times in turn, recycled to `length`.
#[builtin("gl(n, k, length = n * k, labels = seq_len(n), ordered = FALSE)")]
fn gl(
    cx: &mut Context,
    n: Value,
    k: Value,
    length: Option<Value>,
    labels: Option<Value>,
    ordered: bool,
) -> Result<Value> {
    let length = length.map_or_else(|| cx.call_base("*", [n.clone(), k.clone()]), Ok)?;
    let (count, len) = (usize::from_value(cx, n, "n")?, usize::from_value(cx, length, "length")?);
    if i32::try_from(count).is_err() {
        return Err(Error::invalid("n"));
    }
    let each = if count == 0 { 0 } else { usize::from_value(cx, k, "k")? };
    let codes = if each == 0 {
        filled(NA_INTEGER, len)?
    } else {
        cycle(&ordinals(0..count), each, len)?.cast(cx)?.into_owned()
    };
    make_factor(codes, distinct_levels(labels.unwrap_or_else(|| Value::range(1, 1, count)).labels()?)?, ordered)
}

/// The levels of a factor.
#[builtin("levels(x)", generic)]
fn levels(x: Value) -> Result<Value> {
    Ok(x.attribute(LEVELS).into())
}

/// The number of levels of a factor.
#[builtin("nlevels(x)")]
fn nlevels(cx: &mut Context, x: Value) -> Result<Value> {
    let has_method = x.is_object() && cx.has_method(&BUILTIN_LEVELS[0], &x)?;
    Ok(Value::count(if has_method { cx.call_base("levels", [x]) } else { levels(x) }?.len()))
}

/// Renames the levels of a factor, and merges those named alike. `value` may be a list of old levels by new name.
#[builtin("`levels<-`(x, value)", primitive, generic)]
fn set_levels(cx: &mut Context, x: Value, value: Value) -> Result<Value> {
    if !x.is_factor() {
        return x.with_attribute(LEVELS, distinct_levels(value)?);
    }
    let old = Coding::of_factor(&x)?;
    let (renamed, all) = match value.as_list() {
        Some([_, ..]) if value.names().is_none() => bail!("a list of levels must have names"),
        Some(groups) => {
            let flatten = |group| join(std::slice::from_ref(group), None, true, false);
            let members = groups.iter().map(flatten).collect::<Result<Vec<_>>>()?;
            let mut name_of_each = |groups: &[Value]| {
                cx.call_base("rep", [names(value.clone())?, groups.iter().map(|group| group.len() as i32).collect()])
            };
            // An old level that no group mentions keeps its name, and so stays if that is a new one.
            let mentioned = join(&[join(&members, None, false, false)?, old.levels.clone()], None, false, false)?;
            let targets = join(&[name_of_each(&members)?, old.levels.clone()], None, false, false)?;
            let places = positions(&old.levels, &mentioned, NA_INTEGER)?;
            (subset(&targets, &[places.into()], true)?, name_of_each(groups)?.labels()?)
        }
        None if value.len() < old.levels.len() => bail!("number of levels differs"),
        None => (value.labels()?, value.labels()?),
    };
    let all = without_na(cx, &all)?;
    let levels = gather(&all, &Positions::mask(&firsts(&all)?))?;
    Coding { codes: recode(old.codes, &positions(&renamed, &levels, NA_INTEGER)?), levels }.replacing(&x)
}

/// `x` without its unused levels. There are methods for factors and data frames.
#[builtin("droplevels(x, ...)", generic)]
fn droplevels(x: Value, _: LazyDots) -> Result<Value> {
    Err(no_method("droplevels", &x.dispatch_class()))
}

/// A factor without the levels that none of its elements has, nor those in `exclude`.
#[builtin("droplevels.factor(x, exclude = if (anyNA(levels(x))) NULL else NA, ...)")]
pub fn used_levels(cx: &mut Context, x: Value, exclude: Option<Value>, _: SpareDots) -> Result<Value> {
    if exclude.is_some() || !x.is_factor() {
        return factor(cx, x, None, None, exclude.unwrap_or(Logical::NA.into()), None, None);
    }
    let coding = Coding::of_factor(&x)?;
    let Coding { codes, levels } =
        if has_na(&coding.levels, false)? { coding.with_na_level(false)? } else { coding }.without_unused()?;
    named_factor(names(x.clone())?, make_factor(codes, levels, x.inherits("ordered"))?)
}

fn as_coding(x: &Value, asker: &str) -> Result<Coding> {
    if x.is_factor() { Coding::of_factor(x) } else { bail!("'{asker}' only for factors") }
}

/// `x` as a factor in which NA is a level, or with `ifany` only if it occurs.
#[builtin("addNA(x, ifany = FALSE)")]
fn add_na(cx: &mut Context, x: Value, ifany: Clause) -> Result<Value> {
    let x = as_factor(cx, x)?;
    let always = !ifany.and(!has_na(&x, false)?)?;
    Coding::of_factor(&x)?.with_na_level(always)?.replacing(&x)
}

/// Moves the level `ref`, given by name or number, to the front.
#[builtin("relevel(x, ref, ...)", generic)]
fn relevel(x: Value, reference: Value, _: SpareDots) -> Result<Value> {
    let coding = as_coding(&x, "relevel")?;
    let count = coding.levels.len() as i32;
    let first = if reference.as_strings().is_some() {
        positions(&reference, &coding.levels, NA_INTEGER)?.into()
    } else {
        reference
    };
    match first.first::<i32>()? {
        _ if x.inherits("ordered") => bail!("'relevel' only for unordered factors"),
        _ if first.len() != 1 => bail!("'ref' must be of length one"),
        NA_INTEGER => bail!("'ref' must be an existing level"),
        first if !(1..=count).contains(&first) => bail!("ref = {first} must be in 1L:{count}"),
        first => coding
            .keeping([first].into_iter().chain((1..=count).filter(|&code| code != first)).collect())?
            .replacing(&x),
    }
}

/// `x` as a factor whose levels are in the order of their scores: `FUN` of the elements of `X` at each.
#[builtin("reorder(x, X, FUN = mean, ..., order = is.ordered(x), decreasing = FALSE)", generic)]
fn reorder(
    cx: &mut Context,
    x: Value,
    values: Value,
    function: Option<Value>,
    dots: LazyDots,
    order: Option<bool>,
    decreasing: Value,
) -> Result<Value> {
    if decreasing.type_of() != Type::Logical {
        bail!("'decreasing' must be TRUE or FALSE");
    }
    let decreasing = bool::from_value(cx, decreasing, "decreasing")?;
    let operands = [values, x.clone(), function.unwrap_or("mean".into())].map(Argument::from);
    let scores = cx.call_base("tapply", operands.into_iter().chain(dots.0))?;
    let ordinals = ordering::order(&cx.engine, &scores, &Criterion::of(&scores, &cx.collation, decreasing, true)?)?;
    let Coding { codes, levels } = Coding::of(cx, &x)?.keeping(ordinals)?;
    make_factor(codes, levels, order.unwrap_or(x.inherits("ordered")))?
        .with_names(x.names())
        .with_attribute("scores", scores)
}

builtins![
    factor,
    as_factor,
    ordered,
    as_ordered,
    gl,
    levels,
    nlevels,
    set_levels,
    droplevels,
    used_levels,
    add_na,
    relevel,
    reorder
];
