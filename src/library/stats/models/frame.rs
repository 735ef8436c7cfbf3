//! Model frames: the variables of a formula, evaluated in data, on the rows that are wanted and complete.

use super::formula::changed_call;
use super::missing_rows::{Action, incomplete_rows};
use super::terms::Terms;
use super::{doubles, named, part, unless_null};
use crate::library::base::data_frame::{Frame, data_frame, height};
use crate::library::base::environments::environment_of;
use crate::library::base::factor::{Coding, make_factor};
use crate::library::base::strings::names::make_distinct;
use crate::library::prelude::*;
use crate::value::{Attributes, LEVELS, filled, index};

/// Invariant: each column is atomic and has `rows` rows.
pub struct ModelFrame {
    pub terms: Terms,
    /// One for each variable of the terms, and then the extras, such as `(weights)`.
    pub columns: Vec<Value>,
    pub names: Vec<Str>,
    pub rows: usize,
    /// Integers or strings. `None` if they are automatic.
    pub row_names: Option<Value>,
    /// The rows that were dropped for missing values, or `NULL`.
    pub omitted: Value,
}

/// What a model frame is made of, besides the terms. The code here is evaluated as the variables are.
#[derive(Default)]
pub struct Request {
    pub data: Option<Value>,
    pub subset: Option<Lazy>,
    /// Further columns, by name.
    pub extras: Vec<(Str, Value)>,
    pub na_action: Option<Value>,
    pub drops_unused_levels: bool,
    /// The levels that factors must have, as a list by name.
    pub levels: Value,
}

impl Request {
    pub fn with_extra(mut self, name: &str, given: Option<Lazy>) -> Request {
        self.extras.extend(given.map(|given| (name.into(), given.expression().clone())));
        self
    }
}

/// What `model.frame` makes of these arguments.
pub fn model_frame(
    cx: &mut Context,
    formula: &Value,
    data: Option<Value>,
    subset: Option<Lazy>,
    na_action: Option<Value>,
) -> Result<ModelFrame> {
    ModelFrame::of(cx, formula, Request { data, subset, na_action, ..Request::default() })
}

/// Data as a list or an environment, or `None`.
pub fn usable_data(cx: &mut Context, data: Option<Value>) -> Result<Option<Value>> {
    match data.and_then(unless_null) {
        Some(data) if data.type_of() == Type::List || data.as_environment().is_some() => Ok(Some(data)),
        Some(data) if data.is_object() => cx.call_base("as.data.frame", [data]).map(Some),
        Some(data) if data.dim().is_some() => bail!("'data' must be a data.frame, not a matrix or an array"),
        Some(_) => bail!("'data' must be a data.frame, environment, or list"),
        None => Ok(None),
    }
}

/// An environment with the variables of usable `data`, and behind them those of `home`.
pub fn scope_of(data: Option<&Value>, home: &Env) -> Result<Env> {
    match data {
        Some(data) if let Some(env) = data.as_environment() => Ok(env.clone()),
        Some(data) => environment_of(data, home),
        None => Ok(home.clone()),
    }
}

impl ModelFrame {
    /// A fit in place of `formula` brings its own data, unless `request` has others.
    pub fn of(cx: &mut Context, formula: &Value, mut request: Request) -> Result<ModelFrame> {
        if formula.inherits("lm") {
            let is_unchanged = request.data.is_none() && request.subset.is_none() && request.na_action.is_none();
            if is_unchanged && request.extras.is_empty() {
                return ModelFrame::of_fit(cx, formula);
            }
            let terms = Terms::of(cx, formula, None)?;
            request.levels = part(formula, "xlevels");
            return ModelFrame::as_called(cx, formula, terms, request);
        }
        request.data = usable_data(cx, request.data)?;
        let terms = Terms::of(cx, formula, request.data.as_ref())?;
        ModelFrame::new(cx, terms, request)
    }

    pub fn new(cx: &mut Context, mut terms: Terms, request: Request) -> Result<ModelFrame> {
        let data = usable_data(cx, request.data)?;
        let scope = scope_of(data.as_ref(), &terms.formula.env)?;
        let (mut columns, mut names) = (Vec::new(), Vec::new());
        for variable in &mut terms.variables {
            let column = cx.eval(&variable.prediction, &scope)?;
            if terms.data_classes.is_null() && variable.code.as_call().is_some() {
                variable.prediction = cx.call_base("makepredictcall", [column.clone(), variable.code.clone()])?;
            }
            columns.push(column);
            names.push(variable.name().clone());
        }
        for (name, code) in &request.extras {
            if let Some(column) = unless_null(cx.eval(code, &scope)?) {
                columns.push(column);
                names.push(format!("({name})").into());
            }
        }
        let source = data.as_ref().and_then(Frame::of);
        let rows = columns.first().map(height).or(source.as_ref().map(|source| source.rows)).unwrap_or(0);
        let row_names = match (source, columns.first().filter(|_| terms.has_response)) {
            (Some(source), _) => source.chosen_row_names().filter(|_| source.rows == rows),
            (None, Some(response)) => response.names().or(response.dimnames(0)).map(|names| names.to_vec().into()),
            (None, None) => None,
        };
        let mut frame = ModelFrame { terms, columns, names, rows, row_names, omitted: Value::NULL }.checked()?;
        if let Some(subset) = request.subset
            && let Some(subset) = unless_null(cx.eval(subset.expression(), &scope)?)
        {
            frame.take_subset(subset)?;
        }
        let mut frame = frame.after_na_action(cx, request.na_action)?;
        frame.set_levels(cx, &request.levels, request.drops_unused_levels)?;
        frame.terms.data_classes = Value::strings(frame.columns.iter().map(data_class)).with_names(Some(&*frame.names));
        Ok(frame)
    }

    /// The variables of `terms` among the columns of a model frame that has been made before.
    pub fn read(terms: Terms, stored: &Value) -> Result<ModelFrame> {
        let stored = Frame::of_list(stored)?;
        let mut names = Vec::from_iter(terms.variables.iter().map(|variable| variable.name().clone()));
        names.extend(["(weights)", "(offset)"].into_iter().filter(|name| stored.column(name).is_some()).map(Str::new));
        let Some(columns) = names.iter().map(|name| stored.column(name).cloned()).collect() else {
            bail!("model frame and formula mismatch in model.matrix()")
        };
        let (row_names, omitted) = (stored.chosen_row_names(), stored.value.attribute("na.action").into());
        ModelFrame { terms, columns, names, rows: stored.rows, row_names, omitted }.checked()
    }

    /// The frame that a model was fitted to, which is made again if the model did not keep it.
    pub fn of_fit(cx: &mut Context, fit: &Value) -> Result<ModelFrame> {
        let terms = Terms::of(cx, fit, None)?;
        match unless_null(part(fit, "model")) {
            Some(stored) => ModelFrame::read(terms, &stored),
            None => ModelFrame::as_called(cx, fit, terms, Request::default()),
        }
    }

    /// A frame for `terms` with the data, rows and weights that the call of `fit` asks for, where `request` is silent.
    pub fn as_called(cx: &mut Context, fit: &Value, terms: Terms, mut request: Request) -> Result<ModelFrame> {
        let call = changed_call(fit, [])?.to_list();
        let written = |name| unless_null(part(&call, name)).map(Lazy);
        for (name, given) in [("data", &mut request.data), ("na.action", &mut request.na_action)] {
            if given.is_none() {
                *given = unless_null(cx.eval(&part(&call, name), &terms.formula.env)?);
            }
        }
        for name in ["weights", "offset"] {
            if request.extras.iter().all(|(given, _)| given != name) {
                request = request.with_extra(name, written(name));
            }
        }
        let subset = request.subset.or(written("subset"));
        ModelFrame::new(cx, terms, Request { subset, drops_unused_levels: true, ..request })
    }

    fn checked(self) -> Result<ModelFrame> {
        for (column, name) in self.columns.iter().zip(&self.names) {
            if column.is_null() || !column.type_of().is_atomic() {
                bail!("invalid type ({}) for variable '{name}'", column.type_of());
            } else if height(column) != self.rows {
                bail!("variable lengths differ (found for '{name}')");
            }
        }
        Ok(self)
    }

    pub fn to_value(&self) -> Result<Value> {
        let automatic = || crate::value::frame::automatic_row_names(self.rows);
        let row_names = self.row_names.clone().map_or_else(automatic, Ok)?;
        data_frame(self.names.clone(), self.columns.clone(), Some(row_names))?
            .with_attribute("terms", self.terms.to_value()?)?
            .with_attribute("na.action", self.omitted.clone())
    }

    fn all_row_names(&self) -> Value {
        self.row_names.clone().unwrap_or_else(|| Value::range(1, 1, self.rows))
    }

    /// The row names as strings.
    pub fn row_labels(&self) -> Result<Value> {
        self.all_row_names().labels()
    }

    pub fn column(&self, name: &str) -> Option<&Value> {
        self.names.iter().position(|own| own == name).map(|at| &self.columns[at])
    }

    pub fn response(&self) -> Option<&Value> {
        self.columns.first().filter(|_| self.terms.has_response)
    }

    /// An extra column, such as `(weights)`, as one number for each row.
    pub fn extra(&self, name: &str) -> Result<Option<Vec<f64>>> {
        self.column(name).map(|column| self.one_number_each(column, name.trim_matches(['(', ')']))).transpose()
    }

    fn one_number_each(&self, column: &Value, name: &str) -> Result<Vec<f64>> {
        if !column.type_of().is_real() || column.is_factor() || column.len() != self.rows {
            bail!("'{name}' must be a numeric vector");
        }
        doubles(column)
    }

    /// The sum of the offsets in the formula and of the one beside it.
    pub fn offset(&self) -> Result<Option<Vec<f64>>> {
        let mut total = self.extra("(offset)")?;
        for at in self.terms.offsets() {
            let mut offset = self.one_number_each(&self.columns[at], "offset")?;
            offset.iter_mut().zip(total.iter().flatten()).for_each(|(sum, earlier)| *sum += earlier);
            total = Some(offset);
        }
        Ok(total)
    }

    /// The levels of each predictor that is a factor or text, as a list by name. `NULL` if there is no predictor.
    pub fn levels(&self, cx: &mut Context) -> Result<Value> {
        if self.terms.variables.len() == usize::from(self.terms.has_response) {
            return Ok(Value::NULL);
        }
        let mut levels = Vec::new();
        for at in usize::from(self.terms.has_response)..self.terms.variables.len() {
            let column = match &self.columns[at] {
                text if text.type_of() == Type::Character => cx.call_base("factor", [text.clone()])?,
                column => column.clone(),
            };
            levels.extend(column.attribute(LEVELS).map(|own| (self.names[at].clone(), own)));
        }
        Ok(Value::record(levels))
    }

    /// Makes plain columns of time series, whose times would not survive a choice of rows.
    fn forget_times(&mut self) -> Result<()> {
        for column in self.columns.iter_mut().filter(|column| column.attribute("tsp").is_some()) {
            let classes = Value::from(column.attribute("class"));
            let others = classes.as_strings().unwrap_or_default().iter().filter(|class| *class != "ts").cloned();
            column.set_attribute("class", Value::strings(others))?;
            column.set_attribute("tsp", Value::NULL)?;
        }
        Ok(())
    }

    /// Keeps the rows that `subscript` selects, and all that the columns say of themselves.
    fn keep(&mut self, subscript: Value) -> Result<()> {
        self.forget_times()?;
        let row_names = index::subset(&self.all_row_names(), std::slice::from_ref(&subscript), true)?;
        for column in &mut self.columns {
            let mut subscripts = vec![Value::MISSING; column.dim().map_or(1, <[i32]>::len)];
            subscripts[0] = subscript.clone();
            let others = column.attributes().filter(|name| !Attributes::is_shape(name));
            *column = index::subset(column, &subscripts, false)?;
            for (name, value) in others.iter() {
                column.edit_attributes(|attributes| attributes.set(name, value.clone()))?;
            }
        }
        (self.rows, self.row_names) = (row_names.len(), Some(row_names));
        Ok(())
    }

    fn take_subset(&mut self, subset: Value) -> Result<()> {
        let labels = if subset.type_of() == Type::Character { self.row_labels()? } else { Value::NULL };
        let ordinals = index::subset(&named(Value::range(1, 1, self.rows), &labels)?, &[subset], true)?;
        let ordinals = ordinals.cast::<i32>(&mut Quietly)?.into_owned();
        let is_distinct = ordinals.is_sorted_by(|a, b| a < b) && ordinals.first() != Some(&NA_INTEGER);
        self.keep(ordinals.into())?;
        if !is_distinct {
            let mut labels = self.row_labels()?;
            labels
                .elements_mut::<Str>()?
                .iter_mut()
                .filter(|label| label.is_na())
                .for_each(|label| *label = "NA".into());
            make_distinct(labels.elements_mut()?, 0..self.rows, ".")?;
            self.row_names = Some(labels);
        }
        Ok(())
    }

    fn after_na_action(mut self, cx: &mut Context, action: Option<Value>) -> Result<ModelFrame> {
        let class = match Action::new(cx, action)? {
            Action::Pass => return Ok(self),
            Action::Drop(class) => self.forget_times().map(|()| Some(class))?,
            Action::Fail => None,
            Action::Call(function) => {
                let stored = cx.apply(&function, [self.to_value()?])?;
                return ModelFrame::read(self.terms, &stored);
            }
        };
        let dropped = incomplete_rows(&self.columns, self.rows)?;
        if dropped.is_empty() {
            return Ok(self);
        }
        let Some(class) = class else { bail!("missing values in object") };
        let mut kept = filled(Logical::TRUE, self.rows)?;
        dropped.iter().for_each(|&ordinal| kept[ordinal as usize - 1] = Logical::FALSE);
        let dropped = Value::from(dropped);
        let labels = index::subset(&self.all_row_names(), std::slice::from_ref(&dropped), true)?.labels()?;
        self.omitted = named(dropped, &labels)?.with_class(&[class])?;
        self.keep(kept.into())?;
        Ok(self)
    }

    fn set_levels(&mut self, cx: &mut Context, wanted: &Value, drops_unused: bool) -> Result<()> {
        for (column, name) in self.columns.iter_mut().zip(&self.names) {
            let coding = match unless_null(part(wanted, name)) {
                Some(levels) if column.is_factor() || column.type_of() == Type::Character => {
                    with_levels(cx, column, levels, name)?
                }
                Some(_) => {
                    cx.warn(&format!("variable '{name}' is not a factor"))?;
                    continue;
                }
                None if drops_unused && column.is_factor() => Coding::of_factor(column)?.without_unused()?,
                None => continue,
            };
            let keeps_levels =
                column.attribute(LEVELS).is_some_and(|old| old.as_strings() == coding.levels.as_strings());
            if !keeps_levels {
                if column.attribute("contrasts").is_some() {
                    cx.warn(&format!("contrasts dropped from factor {name} due to missing levels"))?;
                }
                *column = make_factor(coding.codes, coding.levels, column.inherits("ordered"))?;
            }
        }
        Ok(())
    }
}

fn with_levels(cx: &mut Context, column: &Value, levels: Value, name: &str) -> Result<Coding> {
    let own = Coding::new(cx, column, None, &Logical::NA.into())?;
    let new = cx.call_base("setdiff", [own.levels, levels.clone()])?;
    if let Some(new @ [_, more @ ..]) = new.as_strings() {
        let plural = if more.is_empty() { "" } else { "s" };
        bail!("factor {name} has new level{plural} {}", crate::format::text::join(new, ", "));
    }
    Coding::new(cx, column, Some(levels), &Value::NULL)
}

pub fn data_class(column: &Value) -> Str {
    match (column.type_of(), column.matrix_dim()) {
        (Type::Logical, _) => "logical".into(),
        (Type::Character, _) => "character".into(),
        _ if column.is_factor() => if column.inherits("ordered") { "ordered" } else { "factor" }.into(),
        (Type::Integer | Type::Double, Some((_, width))) => format!("nmatrix.{width}").into(),
        (Type::Integer | Type::Double, None) if !column.inherits("Date") && !column.inherits("POSIXct") => {
            "numeric".into()
        }
        _ => "other".into(),
    }
}
