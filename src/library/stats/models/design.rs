//! Model matrices: a model frame as columns of numbers.

use std::borrow::Cow;

use super::contrasts::{as_factor, choice_for, contrast_matrix, settled};
use super::frame::{ModelFrame, Request};
use super::terms::{Terms, stored_terms};
use super::{axis, part, unless_null};
use crate::library::base::arrays::array;
use crate::library::prelude::*;
use crate::value::LEVELS;

#[derive(Clone, Default)]
pub struct Design {
    /// Column by column.
    pub cells: Vec<f64>,
    pub rows: usize,
    pub names: Vec<Str>,
    /// The ordinal of the term that each column belongs to, or 0 for the intercept.
    pub assign: Vec<i32>,
    /// The contrasts of each factor as a list by name, or `NULL` if there is no factor.
    pub contrasts: Value,
}

/// A variable, ready to give columns.
enum Regressor {
    Numbers(Value),
    Factor { codes: Value, levels: Value, contrasts: Value },
}

/// One column of one variable.
enum Column<'a> {
    Numbers(&'a [f64]),
    /// The codes of a factor, and the number for each level.
    Scores(&'a [i32], &'a [f64]),
    /// The codes of a factor, and the one that counts.
    Indicator(&'a [i32], i32),
}

impl Column<'_> {
    /// Appends the numbers to `cells`, or multiplies those from `start` on by them if there are some already.
    fn multiply_into(&self, cells: &mut Vec<f64>, start: usize) {
        fn multiply(cells: &mut Vec<f64>, start: usize, numbers: impl Iterator<Item = f64>) {
            if cells.len() == start {
                cells.extend(numbers);
            } else {
                cells[start..].iter_mut().zip(numbers).for_each(|(cell, number)| *cell *= number);
            }
        }
        match *self {
            Column::Numbers(numbers) => multiply(cells, start, numbers.iter().copied()),
            Column::Scores(codes, scores) => {
                let score = |&code: &i32| scores.get((code as usize).wrapping_sub(1)).copied().unwrap_or(NA_REAL);
                multiply(cells, start, codes.iter().map(score));
            }
            Column::Indicator(codes, level) => {
                let indicator = |&code: &i32| if code.is_na() { NA_REAL } else { f64::from(code == level) };
                multiply(cells, start, codes.iter().map(indicator));
            }
        }
    }
}

impl Regressor {
    /// Also gives the contrasts that a factor gets, which are `chosen` unless that is `NULL`.
    fn new(cx: &mut Context, column: &Value, chosen: Value) -> Result<(Regressor, Value)> {
        let codes = match column.type_of() {
            Type::Character => cx.call_base("factor", [column.clone()])?,
            Type::Logical if column.dim().is_none() => as_factor(cx, column.clone())?,
            _ if column.is_factor() => column.clone(),
            Type::Complex => bail!("complex variables are not currently allowed"),
            _ => return Ok((Regressor::Numbers(column.coerce(Type::Double, cx)?), Value::NULL)),
        };
        if column.matrix_dim().is_some_and(|(_, width)| width != 1) {
            bail!("a matrix in a model must hold numbers");
        }
        let levels = Value::from(codes.attribute(LEVELS)).labels()?;
        let choice = if chosen.is_null() { choice_for(cx, &codes)? } else { chosen };
        let contrasts = contrast_matrix(cx, &choice, &levels)?;
        Ok((Regressor::Factor { codes, levels, contrasts }, choice))
    }

    /// Its columns, each with what it adds to the name of the variable.
    fn columns(&self, by_contrasts: bool, rows: usize) -> Result<Vec<(Column<'_>, Str)>> {
        let suffix = |matrix: &Value, at: usize| match matrix.dimnames(1) {
            Some(names) => names[at].clone(),
            None => (at + 1).to_string().into(),
        };
        Ok(match self {
            Regressor::Numbers(x) => {
                let (numbers, width) = (borrowed(x)?, x.matrix_dim().map_or(1, |(_, width)| width));
                let suffix = |at| if width == 1 { Str::EMPTY } else { suffix(x, at) };
                (0..width).map(|at| (Column::Numbers(&numbers[at * rows..][..rows]), suffix(at))).collect()
            }
            Regressor::Factor { codes, levels, contrasts } if by_contrasts => {
                let (codes, scores) = (borrowed(codes)?, borrowed(contrasts)?.chunks_exact(levels.len()));
                scores.enumerate().map(|(at, scores)| (Column::Scores(codes, scores), suffix(contrasts, at))).collect()
            }
            Regressor::Factor { codes, levels, .. } => {
                let (codes, levels) = (borrowed(codes)?, levels.as_strings().unwrap_or_default());
                (1..).zip(levels).map(|(code, level)| (Column::Indicator(codes, code), level.clone())).collect()
            }
        })
    }
}

/// The elements of a vector that is known to be of their type.
fn borrowed<T: crate::value::Convert>(x: &Value) -> Result<&[T]> {
    match x.cast(&mut Quietly)? {
        Cow::Borrowed(elements) => Ok(elements),
        Cow::Owned(_) => bail!("invalid variable in a model frame"),
    }
}

impl Design {
    /// `chosen` has the contrasts of some factors, as a list by name.
    pub fn new(cx: &mut Context, frame: &ModelFrame, chosen: &Value) -> Result<Design> {
        let (terms, rows) = (&frame.terms, frame.rows);
        let (kept, mut is_used) = (kept_terms(cx, terms)?, vec![false; terms.variables.len()]);
        kept.iter().flat_map(|&at| &terms.terms[at]).for_each(|&variable| is_used[variable] = true);
        let (mut regressors, mut contrasts) = (Vec::new(), Vec::new());
        for ((column, name), is_used) in frame.columns.iter().zip(&frame.names).zip(is_used) {
            let (regressor, choice) = match is_used {
                true => Regressor::new(cx, column, part(chosen, name))?,
                false => (Regressor::Numbers(Value::NULL), Value::NULL),
            };
            regressors.push(regressor);
            contrasts.extend(unless_null(choice).map(|choice| (name.clone(), choice)));
        }

        // Without an intercept, the first factor gets a column for each of its levels.
        let (mut has_constant, mut blocks) = (terms.has_intercept, Vec::new());
        for at in kept {
            let columns = terms.terms[at].iter().map(|&variable| {
                let is_factor = matches!(regressors[variable], Regressor::Factor { .. });
                let is_constant_spanned = !is_factor || std::mem::replace(&mut has_constant, true);
                regressors[variable].columns(is_constant_spanned && terms.has_margin(at, variable), rows)
            });
            blocks.push((at, columns.collect::<Result<Vec<_>>>()?));
        }
        let width_of = |block: &[Vec<_>]| block.iter().fold(1, |width: usize, own| width.saturating_mul(own.len()));
        let width = blocks.iter().fold(1, |width: usize, (_, block)| width.saturating_add(width_of(block)));
        let mut design = Design {
            cells: allocate(rows.saturating_mul(width))?,
            rows,
            names: allocate(width)?,
            assign: Vec::new(),
            contrasts: (!contrasts.is_empty()).then(|| Value::record(contrasts)).into(),
        };
        if terms.has_intercept {
            design.cells.resize(rows, 1.0);
            design.names.push("(Intercept)".into());
            design.assign.push(0);
        }
        for (at, block) in &blocks {
            for combination in 0..width_of(block) {
                cx.poll()?;
                design.push(terms, *at, block, combination);
            }
        }
        Ok(design)
    }

    /// Adds the product of one column of each variable in a term. The first variable's changes fastest.
    fn push(&mut self, terms: &Terms, term: usize, block: &[Vec<(Column, Str)>], mut combination: usize) {
        let (start, mut name) = (self.cells.len(), String::new());
        for (columns, label) in block.iter().zip(terms.members(&terms.terms[term])) {
            let (column, suffix) = &columns[combination % columns.len()];
            combination /= columns.len();
            column.multiply_into(&mut self.cells, start);
            name.extend([if name.is_empty() { "" } else { ":" }, label, suffix.as_str()]);
        }
        self.names.push(name.into());
        self.assign.push(term as i32 + 1);
    }

    pub fn into_value(self, row_labels: &Value) -> Result<Value> {
        array(self.cells, &[axis(self.rows, row_labels), axis(self.names.len(), &self.names.into())])?
            .with_attribute("assign", self.assign)?
            .with_attribute("contrasts", self.contrasts)
    }
}

/// The places of all terms but one that is the response again.
fn kept_terms(cx: &mut Context, terms: &Terms) -> Result<Vec<usize>> {
    let kept = Vec::from_iter((0..terms.terms.len()).filter(|&at| !terms.has_response || terms.terms[at][..] != [0]));
    if kept.len() < terms.terms.len() {
        cx.warn("the response appeared on the right-hand side and was dropped")?;
    }
    Ok(kept)
}

/// The `contrasts` argument of a fitting function as a fit keeps it: names as they are, and all else as matrices.
pub fn chosen_contrasts(cx: &mut Context, frame: &ModelFrame, given: &Value) -> Result<Value> {
    let (Some(names), Some(choices)) = (given.names(), given.as_list()) else {
        return match given.as_list() {
            Some([_, ..]) => Err(Error::invalid("contrasts.arg")),
            None if !given.is_null() => cx.warn("non-list contrasts argument ignored").map(|()| Value::NULL),
            _ => Ok(Value::NULL),
        };
    };
    let (levels, mut chosen) = (frame.levels(cx)?, Vec::new());
    for (name, choice) in names.iter().zip(choices) {
        let levels = match frame.column(name) {
            None => {
                cx.warn(&format!("variable '{name}' is absent, its contrast will be ignored"))?;
                continue;
            }
            Some(column) if column.type_of() == Type::Logical => Value::strings(["FALSE", "TRUE"]),
            Some(_) => unless_null(part(&levels, name)).ok_or_else(|| Error::new("contrasts apply only to factors"))?,
        };
        let count = choice.matrix_dim().map(|(_, count)| count);
        chosen.push((name.clone(), settled(cx, choice.clone(), &levels, Ok(count))?));
    }
    Ok(Value::record(chosen))
}

/// The matrix of predictors that a formula stands for, or that a model was fitted to.
///
/// ```r
/// colnames(model.matrix(~ x * g, list(x = 1:3, g = c("a", "b", "b"))))
/// #> [1] "(Intercept)" "x"           "gb"          "x:gb"       
/// ```
#[builtin("model.matrix(object, data = environment(object), contrasts.arg = NULL, xlev = NULL, ...)", generic)]
fn model_matrix(
    cx: &mut Context,
    object: Value,
    data: Option<Value>,
    chosen: Value,
    levels: Value,
    _: SpareDots,
) -> Result<Value> {
    if object.inherits("data.frame") && stored_terms(&object).is_none() {
        bail!("no terms component nor attribute");
    }
    let is_fit = object.as_list().is_some() && !object.inherits("data.frame");
    let frame = match data {
        None if is_fit => ModelFrame::of_fit(cx, &object)?,
        Some(frame) if stored_terms(&frame).is_some() => {
            ModelFrame::read(Terms::of(cx, &object, Some(&frame))?, &frame)?
        }
        data => {
            let levels = if is_fit { part(&object, "xlevels") } else { levels };
            ModelFrame::of(cx, &object, Request { data, levels, ..Request::default() })?
        }
    };
    let chosen = if is_fit { part(&object, "contrasts") } else { chosen_contrasts(cx, &frame, &chosen)? };
    Design::new(cx, &frame, &chosen)?.into_value(&frame.row_labels()?)
}

builtins![model_matrix];
