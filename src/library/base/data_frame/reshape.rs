//! Between the wide form of repeated measurements, a row for each subject, and the long one, a row for each time too.

use super::assign::{repeated, with_column};
use super::bind::stacked;
use super::keys::row_kinds;
use super::rows::Rows;
use super::shape::with_row_names;
use super::{Frame, data_frame, reclassed};
use crate::format::text;
use crate::library::base::generic::select;
use crate::library::base::hashing::{Kinds, kinds};
use crate::library::base::repeat::cycle;
use crate::library::base::sequence::ordinals;
use crate::library::base::types::has_na;
use crate::library::base::unique::distinct;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::value::frame::automatic_row_names;
use crate::value::index::gather_named;
use crate::value::{filled, index};

builtins![reshape];

/// What the columns mean. It is kept with the result, so that `reshape` can undo it.
struct Layout {
    /// For each measured variable, its columns in the wide form.
    varying: Option<Value>,
    /// The measured variables in the long form.
    measures: Option<Value>,
    time: Str,
    subjects: Value,
    times: Option<Value>,
    separator: Str,
}

/// Turns repeated measurements from one form to the other, as `direction` says: `"wide"` or `"long"`.
///
/// `idvar` names the columns that tell the subject, and in the long form `timevar` tells the time and `v.names` are the
/// measured variables. `varying` gives their columns in the wide form: in a list, a vector for each variable, or all in
/// one vector, whose names are then split at `sep`, or as `split` says, into variable and time. `ids` and `times` fill new columns of the
/// long form. Columns in `drop` are left out. With `data` alone, an earlier `reshape` is undone.
///
/// ```r
/// reshape(data.frame(id = 1, time = 1:2, x = c(5, 7)), direction = "wide")
/// #>   id x.1 x.2
/// #> 1  1   5   7
/// ```
#[builtin(
    r#"reshape(data, varying = NULL, v.names = NULL, timevar = "time", idvar = "id", ids = 1L:NROW(data), times = seq_along(varying[[1L]]), drop = NULL, direction, new.row.names = NULL, sep = ".", split)"#
)]
fn reshape(
    cx: &mut Context,
    mut data: Value,
    varying: Option<Value>,
    measures: Option<Value>,
    time: Option<Str>,
    subjects: Option<Value>,
    ids: Option<Value>,
    times: Option<Value>,
    dropped: Option<Value>,
    direction: Option<Value>,
    row_names: Option<Value>,
    separator: Str,
    split: Option<Value>,
) -> Result<Value> {
    let is_bare = varying.is_none() && measures.is_none() && time.is_none() && subjects.is_none();
    let (was_long, was_wide) = (data.attribute("reshapeLong"), data.attribute("reshapeWide"));
    let to_wide = match direction {
        Some(direction) => choice(Some(direction), &["wide", "long"])? == "wide",
        None if was_long.is_some() != was_wide.is_some() => was_long.is_some(),
        None => bail!("argument \"direction\" is missing, with no default"),
    };
    let mut layout = match if to_wide { was_long } else { was_wide }.filter(|_| is_bare) {
        Some(note) => Layout::noted(&note, separator)?,
        None => {
            let (time, subjects) = (time.unwrap_or("time".into()), subjects.unwrap_or("id".into()));
            Layout { varying, measures, time, subjects, times, separator }
        }
    };
    layout.name_columns(cx, &data, split)?;
    if let Some(dropped) = dropped {
        for name in column_names(&data, &dropped)? {
            data = with_column(cx, data, &name.into(), Value::NULL)?;
        }
    }
    let frame = Frame::of_list(&data)?;
    let reshaped =
        if to_wide { layout.widen(cx, &frame)? } else { layout.lengthen(cx, &frame, ids, row_names.is_none())? };
    match row_names {
        Some(names) => {
            let names = select(cx, &names, ordinals(0..Frame::of_list(&reshaped)?.rows))?;
            with_row_names(cx, reshaped, names)
        }
        None => Ok(reshaped),
    }
}

/// Columns given by name or number, by name.
fn column_names(data: &Value, given: &Value) -> Result<Vec<Str>> {
    let names = match given.as_strings() {
        Some(_) => given.clone(),
        None => index::subset(
            &data.names().map(<[Str]>::to_vec).into(),
            &[given.coerce_bare(given.type_of(), &mut Quietly)?],
            true,
        )?,
    };
    Ok(names.cast(&mut Quietly)?.into_owned())
}

fn column<'a>(frame: &Frame<'a>, name: &str) -> Result<&'a Value> {
    frame
        .column(name)
        .ok_or_else(|| Error::new("undefined columns selected").hint(format!("there is no column `{name}`")))
}

fn strings(value: &Option<Value>) -> &[Str] {
    value.as_ref().and_then(Value::as_strings).unwrap_or_default()
}

/// Where a name such as `x.1` divides into a variable and a time.
struct Splitting {
    pattern: Value,
    is_fixed: bool,
    /// Whether the name divides after the first character of the match, and loses nothing.
    includes: bool,
}

impl Splitting {
    fn new(split: Option<Value>, separator: &Str) -> Result<Splitting> {
        let Some(split) = split else {
            let includes = separator.is_empty();
            let pattern = if includes { "[A-Za-z][0-9]".into() } else { separator.clone().into() };
            return Ok(Splitting { pattern, is_fixed: !includes, includes });
        };
        let flag = |name: &str| Ok::<_, Error>(index::field(&split, &name.into())?.first::<i32>()? == 1);
        let pattern = index::field(&split, &"regexp".into())?;
        Ok(Splitting { pattern, is_fixed: flag("fixed")?, includes: flag("include")? })
    }

    /// The variable of each name, and the time of each.
    fn parts(self, cx: &mut Context, names: &Value) -> Result<[Value; 2]> {
        let mut search = |function, operands: [Value; 2]| {
            let fixed = Argument::named("fixed", self.is_fixed);
            cx.call_base(function, operands.map(Argument::from).into_iter().chain([fixed]))
        };
        let pairs: Option<Vec<(Str, Str)>> = if self.includes {
            let starts = search("regexpr", [self.pattern, names.clone()])?;
            let divide = |(name, &start): (&Str, &i32)| {
                let (at, _) = name.char_indices().nth(usize::try_from(start).ok()?)?;
                Some((name[..at].into(), name[at..].into()))
            };
            names.as_strings().unwrap_or_default().iter().zip(starts.cast(cx)?.iter()).map(divide).collect()
        } else {
            let pair = |parts: &Value| match parts.as_strings()? {
                [measure, time] => Some((measure.clone(), time.clone())),
                _ => None,
            };
            search("strsplit", [names.clone(), self.pattern])?.as_list().unwrap_or_default().iter().map(pair).collect()
        };
        let Some(pairs) = pairs else { bail!("failed to guess time-varying variables from their names") };
        let (measures, times): (Vec<Str>, Vec<Str>) = pairs.into_iter().unzip();
        Ok([measures.into(), times.into()])
    }
}

impl Layout {
    fn noted(note: &Value, separator: Str) -> Result<Layout> {
        let field =
            |name: &str| index::field(note, &name.into()).map(|field| Some(field).filter(|field| !field.is_null()));
        let (time, subjects) = (Value::from(field("timevar")?).first()?, field("idvar")?.into());
        Ok(Layout {
            varying: field("varying")?,
            measures: field("v.names")?,
            time,
            subjects,
            times: field("times")?,
            separator,
        })
    }

    /// Puts names in place of numbers, and makes `varying` a list.
    fn name_columns(&mut self, cx: &mut Context, data: &Value, split: Option<Value>) -> Result<()> {
        self.subjects = column_names(data, &self.subjects)?.into();
        let Some(varying) = self.varying.take() else { return Ok(()) };
        let sets = match varying.as_list() {
            Some(sets) => {
                let named = |set| column_names(data, set).map(Value::from);
                Value::list(sets.iter().map(named).collect::<Result<_>>()?).with_names(varying.names())
            }
            None => {
                let names = Value::from(column_names(data, &varying)?);
                match varying.matrix_dim() {
                    Some((rows, _)) => cx.call_base("split", [names, ordinals(0..rows)])?,
                    None => self.sets_of(cx, names, split)?,
                }
            }
        };
        let lengths = Vec::from_iter(sets.as_list().unwrap_or_default().iter().map(Value::len));
        if lengths.first().is_none_or(|&first| first == 0 || lengths.iter().any(|&len| len != first)) {
            bail!("'varying' arguments must be the same length");
        }
        self.varying = Some(sets);
        Ok(())
    }

    /// Deals the columns `names` out to the measured variables. If those are not given, the names tell them.
    fn sets_of(&mut self, cx: &mut Context, names: Value, split: Option<Value>) -> Result<Value> {
        let (measures, owners, times) = match self.measures.clone() {
            Some(measures) if names.len().is_multiple_of(measures.len()) && !measures.is_empty() => {
                // The sets come out sorted by variable but are used by position, and scripts count on that.
                (measures.clone(), measures.clone(), ordinals(0..names.len() / measures.len()))
            }
            Some(_) => bail!("length of 'v.names' does not evenly divide length of 'varying'"),
            None => {
                let [owners, times] = Splitting::new(split, &self.separator)?.parts(cx, &names)?;
                let (measures, times) = (distinct(cx, &owners)?, distinct(cx, &times)?);
                let numbers = times.coerce(Type::Double, &mut Quietly)?;
                let owners = cx.call_base("factor", [owners, measures.clone()])?;
                (measures, owners, if has_na(&numbers, false)? { times } else { numbers })
            }
        };
        self.measures = Some(measures.clone());
        let sets = cx.call_base("split", [names, owners])?.with_attribute("v.names", measures)?;
        sets.with_attribute("times", self.times.get_or_insert(times).clone())
    }

    fn sets(&self) -> impl Iterator<Item = &[Str]> {
        self.varying.iter().flat_map(|sets| sets.as_list().unwrap_or_default()).filter_map(Value::as_strings)
    }

    fn subject_columns(&self, frame: &Frame) -> Result<Vec<Value>> {
        self.subjects.as_strings().unwrap_or_default().iter().map(|name| column(frame, name).cloned()).collect()
    }

    fn lengthen(self, cx: &mut Context, wide: &Frame, ids: Option<Value>, names_rows: bool) -> Result<Value> {
        let Some(count) = self.sets().next().map(<[Str]>::len) else {
            bail!("no 'reshapeWide' attribute, must specify 'varying'")
        };
        let times = self.times.clone().unwrap_or_else(|| ordinals(0..count));
        let measures: Vec<Str> = match &self.measures {
            Some(_) => strings(&self.measures).to_vec(),
            None => self.sets().filter_map(|set| set.first().cloned()).collect(),
        };
        if times.len() != count {
            bail!("'lengths(varying)' must all match 'length(times)'");
        } else if measures.len() != self.sets().count() {
            bail!("length of 'v.names' does not evenly divide length of 'varying'");
        }
        let rows = wide.rows * count;
        let (mut names, mut columns) = (Vec::new(), Vec::new());
        for (name, column) in
            wide.names.iter().zip(wide.columns).filter(|(name, _)| !self.sets().any(|set| set.contains(name)))
        {
            names.push(name.clone());
            columns.push(repeated(cx, column, rows)?);
        }
        let mut long = data_frame(names, columns, Some(automatic_row_names(rows)?))?;
        let times = select(cx, &times, cycle(&ordinals(0..count), wide.rows.max(1), rows)?)?;
        long = with_column(cx, long, &self.time.clone().into(), times.clone())?;
        for (measure, set) in measures.into_iter().zip(self.sets()) {
            let parts = set.iter().map(|name| column(wide, name).cloned()).collect::<Result<Vec<_>>>()?;
            let values = stacked(cx, &parts[0], &parts)?;
            long = with_column(cx, long, &measure.into(), values)?;
        }
        if self.subjects.as_string().is_some_and(|name| wide.position(name).is_none()) {
            long = with_column(cx, long, &self.subjects, ids.unwrap_or_else(|| ordinals(0..wide.rows)))?;
        }
        if names_rows {
            let parts = self.subject_columns(&Frame::of_list(&long)?)?.into_iter().chain([times]).map(Argument::from);
            let row_names = cx.call_base("paste", parts.chain([Argument::named("sep", ".")]))?;
            long = with_row_names(cx, long, row_names)?;
        }
        let note = [
            ("varying", self.varying.into()),
            ("v.names", self.measures.into()),
            ("idvar", self.subjects),
            ("timevar", self.time.into()),
        ];
        long.with_attribute("reshapeLong", Value::record(note))
    }

    fn widen(self, cx: &mut Context, long: &Frame) -> Result<Value> {
        let subjects = row_kinds(&self.subject_columns(long)?, long.rows)?;
        let time_column = column(long, &self.time)?;
        let Kinds { codes: time_of_row, firsts } = kinds(time_column)?;
        let times = select(cx, time_column, firsts)?;
        let labels = cx.call_base("paste", [times.clone()])?.cast::<Str>(cx)?.into_owned();
        let is_key = |name: &Str| *name == self.time || self.subjects.as_strings().unwrap_or_default().contains(name);
        let measures: Vec<Str> = match &self.measures {
            Some(_) => strings(&self.measures).to_vec(),
            None => long.names.iter().filter(|name| !is_key(name)).cloned().collect(),
        };
        let is_constant = |&at: &usize| long.names[at] != self.time && !measures.contains(&long.names[at]);
        let constants: Vec<usize> = (0..long.columns.len()).filter(is_constant).collect();
        warn_of_changes(cx, long, &constants, &subjects)?;
        let constants = gather_named(long.value, &index::Positions::listed(constants))?;
        let constants = constants.with_class(&["data.frame"])?.with_attribute("row.names", long.row_names())?;
        let mut wide = Rows::new(&subjects.firsts.clone().into())?.of_frame(cx, &Frame::of_list(&constants)?)?;

        let count = subjects.firsts.len();
        let (mut sources, mut is_crowded) =
            (filled(NA_INTEGER, count.saturating_mul(labels.len()))?, vec![false; labels.len()]);
        for ((&subject, &time), row) in subjects.codes.iter().zip(&time_of_row).zip(1..) {
            match &mut sources[(time as usize - 1) * count + subject as usize - 1] {
                free @ &mut NA_INTEGER => *free = row,
                _ => is_crowded[time as usize - 1] = true,
            }
        }
        let mut varying = Vec::new();
        for (at, (label, sources)) in labels.iter().zip(sources.chunks(count.max(1))).enumerate() {
            if is_crowded[at] {
                cx.warn(&format!("multiple rows match for {}={label}: first taken", self.time))?;
            }
            let mut sets = self.sets();
            for measure in &measures {
                let given = sets.next().and_then(|set| set.get(at)).cloned();
                let name = given.unwrap_or_else(|| format!("{measure}{}{label}", self.separator).into());
                let values = Rows::new(&sources.to_vec().into())?.of(cx, column(long, measure)?)?;
                wide = with_column(cx, wide, &name.clone().into(), values)?;
                varying.push(name);
            }
        }
        let varying = Value::from(varying).with_dim(&[measures.len(), labels.len()])?;
        let note = [
            ("v.names", self.measures.into()),
            ("timevar", self.time.into()),
            ("idvar", self.subjects),
            ("times", times),
            ("varying", varying),
        ];
        reclassed(wide)?.with_attribute("reshapeWide", Value::record(note))
    }
}

/// Warns if any of the columns at `constants` differs between the rows of one subject.
fn warn_of_changes(cx: &mut Context, long: &Frame, constants: &[usize], subjects: &Kinds) -> Result<()> {
    let (codes, mut changing) = (Value::from(subjects.codes.clone()), Vec::new());
    for &at in constants.iter().filter(|&&at| long.columns[at].dim().is_none()) {
        if row_kinds(&[codes.clone(), long.columns[at].clone()], long.rows)?.firsts.len() > subjects.firsts.len() {
            changing.push(long.names[at].clone());
        }
    }
    match changing.is_empty() {
        true => Ok(()),
        false => cx.warn(&format!("some constant variables ({}) are really varying", text::join(&changing, ","))),
    }
}
