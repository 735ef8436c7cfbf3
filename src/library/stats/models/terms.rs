//! The terms of a model, and the objects of class `terms` that hold them.

use indexmap::IndexSet;

pub use super::expansion::Term;
use super::expansion::{Expansion, is_call_to, joined, label_of, with_dot_as};
use super::formula::{Formula, to_formula};
use super::{labelled_matrix, part};
use crate::library::prelude::*;
use crate::value::{filled, index};

#[derive(Clone)]
pub struct Variable {
    pub code: Value,
    /// What computes it on new data as it was computed on the old.
    pub prediction: Value,
    pub label: Str,
}

impl Variable {
    /// The name of its column in a model frame, which has no backticks.
    pub fn name(&self) -> &Str {
        self.code.as_symbol().unwrap_or(&self.label)
    }
}

#[derive(Clone)]
pub struct Terms {
    pub formula: Formula,
    /// The response comes first.
    pub variables: Vec<Variable>,
    pub terms: Vec<Term>,
    pub has_intercept: bool,
    pub has_response: bool,
    /// The kind of data in each column of the model frame, or `NULL` before there has been one.
    pub data_classes: Value,
    /// A list named by the functions whose calls are to be pointed out, or `NULL`.
    specials: Value,
}

impl Terms {
    /// The terms of a formula, a terms object or a fit. `data` gives the meaning of `.`.
    pub fn of(cx: &mut Context, x: &Value, data: Option<&Value>) -> Result<Terms> {
        match stored_terms(x) {
            Some(stored) => Terms::read(cx, &stored),
            None => Terms::new(to_formula(cx, x, cx.env)?, data, false),
        }
    }

    pub fn new(mut formula: Formula, data: Option<&Value>, keeps_order: bool) -> Result<Terms> {
        formula.right = with_dot_as(&formula.right, &|| other_columns(formula.left.as_ref(), data), false)?;
        Terms::expanded(formula, keeps_order)
    }

    /// Takes `.` for a variable like any other.
    pub fn expanded(formula: Formula, keeps_order: bool) -> Result<Terms> {
        let mut expansion = Expansion::new();
        let has_response = formula.left.as_ref().map(|response| expansion.place_of(response)).transpose()?.is_some();
        let mut terms = expansion.terms(&formula.right)?;
        let variable = |(label, code): (Str, Value)| Variable { prediction: code.clone(), code, label };
        let variables = Vec::from_iter(expansion.variables.into_iter().map(variable));
        terms.retain(|term| !term.iter().any(|&at| is_call_to(&variables[at].code, "offset")));
        if !keeps_order {
            terms.sort_by_key(Term::len);
        }
        let has_intercept = expansion.has_intercept;
        Ok(Terms {
            formula,
            variables,
            terms,
            has_intercept,
            has_response,
            data_classes: Value::NULL,
            specials: Value::NULL,
        })
    }

    fn read(cx: &Context, object: &Value) -> Result<Terms> {
        let attribute = |name| object.attribute(name).unwrap_or_default();
        let listed = |name| Some(Vec::from_iter(attribute(name).as_call()?.parts().skip(1).cloned()));
        let (Some(formula), Some(codes)) = (Formula::read(object, cx.env), listed("variables")) else {
            bail!("invalid terms object")
        };
        let predictions = listed("predvars").filter(|all| all.len() == codes.len()).unwrap_or_else(|| codes.clone());
        let variable = |(code, prediction)| Ok(Variable { label: label_of(&code)?, code, prediction });
        let variables = codes.into_iter().zip(predictions).map(variable).collect::<Result<Vec<_>>>()?;
        let members = |column: &[i32]| (0..column.len()).filter(|&at| column[at] > 0).collect();
        let table = attribute("factors");
        let mut terms: Vec<Term> = match variables.len() {
            0 => Vec::new(),
            count => table.cast(&mut Quietly)?.chunks_exact(count).map(members).collect(),
        };
        terms.retain(|term| !term.is_empty());
        let is_set = |name| attribute(name).first::<i32>().is_ok_and(|flag| flag > 0);
        let (has_intercept, has_response) = (is_set("intercept"), is_set("response") && !variables.is_empty());
        let (data_classes, specials) = (attribute("dataClasses"), attribute("specials"));
        Ok(Terms { formula, variables, terms, has_intercept, has_response, data_classes, specials })
    }

    pub fn to_value(&self) -> Result<Value> {
        let listed = |pick: fn(&Variable) -> &Value| Value::call("list", self.variables.iter().map(pick).cloned());
        let (offsets, labels) = (Vec::from_iter(self.offsets().map(|at| at as i32 + 1)), self.labels());
        let attributes = [
            ("variables", listed(|variable| &variable.code)),
            ("offset", (!offsets.is_empty()).then_some(offsets).into()),
            ("factors", self.table(&labels)?),
            ("term.labels", labels.into()),
            ("specials", self.special_places()?),
            ("order", self.terms.iter().map(|term| term.len() as i32).collect()),
            ("intercept", i32::from(self.has_intercept).into()),
            ("response", i32::from(self.has_response).into()),
            ("class", Value::strings(["terms", "formula"])),
            (".Environment", self.formula.env.clone().into()),
            ("predvars", (!self.data_classes.is_null()).then(|| listed(|variable| &variable.prediction)).into()),
            ("dataClasses", self.data_classes.clone()),
        ];
        let mut object = self.formula.code();
        object.edit_attributes(|own| attributes.into_iter().for_each(|(name, value)| own.set(name, value)))?;
        Ok(object)
    }

    /// For each of the special functions, the ordinals of the variables that call it.
    fn special_places(&self) -> Result<Value> {
        let (mut specials, Some(names)) = (self.specials.clone(), self.specials.names()) else {
            return Ok(Value::NULL);
        };
        for (places, name) in specials.elements_mut::<Value>()?.iter_mut().zip(names) {
            let calls = (1..).zip(&self.variables).filter(|(_, variable)| is_call_to(&variable.code, name));
            *places = Some(Vec::<i32>::from_iter(calls.map(|(at, _)| at))).filter(|all| !all.is_empty()).into();
        }
        Ok(specials)
    }

    /// For each variable and term: 0 if it is not there, 1 if it is coded by contrasts, and 2 if by indicators.
    fn table(&self, labels: &[Str]) -> Result<Value> {
        let mut cells = filled(0, self.variables.len() * labels.len())?;
        for (at, term) in self.terms.iter().enumerate() {
            for &variable in term {
                cells[at * self.variables.len() + variable] = if self.has_margin(at, variable) { 1 } else { 2 };
            }
        }
        let variables = Vec::from_iter(self.variables.iter().map(|variable| variable.label.clone()));
        if cells.is_empty() { Ok(cells.into()) } else { labelled_matrix(cells, &variables, labels) }
    }

    /// Whether earlier terms span what is left of the term at `at` without `variable`, so that contrasts suffice.
    pub fn has_margin(&self, at: usize, variable: usize) -> bool {
        let mut margin = self.terms[at].clone();
        margin.retain(|member| *member != variable);
        margin.is_empty() || self.terms[..at].iter().any(|earlier| margin.iter().all(|member| earlier.contains(member)))
    }

    /// The labels of the variables in a term.
    pub fn members(&self, term: &Term) -> Vec<&str> {
        term.iter().map(|&at| self.variables[at].label.as_str()).collect()
    }

    pub fn labels(&self) -> Vec<Str> {
        self.terms.iter().map(|term| self.members(term).join(":").into()).collect()
    }

    pub fn offsets(&self) -> impl Iterator<Item = usize> {
        let places = usize::from(self.has_response)..self.variables.len();
        places.filter(|&at| is_call_to(&self.variables[at].code, "offset"))
    }

    pub fn term_code(&self, term: &Term) -> Value {
        let operand = |&at: &usize| match self.variables[at].code.clone() {
            code if is_call_to(&code, "|") || is_call_to(&code, "||") => Value::call("(", [code]),
            code => code,
        };
        joined(":", term.iter().map(operand)).into()
    }

    /// The formula with each term written out.
    pub fn simplified(&self) -> Formula {
        let offsets = self.offsets().map(|at| self.variables[at].code.clone());
        let sum = joined("+", self.terms.iter().map(|term| self.term_code(term)).chain(offsets));
        let sum = sum.unwrap_or(1.0.into());
        let right = if self.has_intercept { sum } else { Value::call("-", [sum, 1.0.into()]) };
        Formula { right, ..self.formula.clone() }
    }

    /// The terms that `subscript` selects, which keep what their variables have learnt from data.
    fn selected(mut self, subscript: Value) -> Result<Terms> {
        let ordinals = index::subset(&Value::range(1, 1, self.terms.len()), &[subscript], true)?;
        let term = |&ordinal: &i32| {
            self.terms.get((ordinal as usize).wrapping_sub(1)).cloned().ok_or_else(Error::out_of_bounds)
        };
        self.terms = ordinals.cast(&mut Quietly)?.iter().map(term).collect::<Result<_>>()?;
        let mut fewer = Terms::expanded(self.simplified(), false)?;
        for variable in &mut fewer.variables {
            *variable = self.variables.iter().find(|old| old.label == variable.label).unwrap_or(variable).clone();
        }
        let names = Value::strings(fewer.variables.iter().map(|variable| variable.name().clone()));
        Ok(Terms { data_classes: index::subset(&self.data_classes, &[names], true)?, specials: self.specials, ..fewer })
    }

    pub fn without_response(mut self) -> Terms {
        if std::mem::take(&mut self.has_response) {
            self.formula.left = None;
            self.variables.remove(0);
            self.terms.retain(|term| !term.contains(&0));
            self.terms.iter_mut().flatten().for_each(|at| *at -= 1);
        }
        self
    }
}

/// The terms object that `x` is or holds.
pub fn stored_terms(x: &Value) -> Option<Value> {
    [x.clone(), part(x, "terms"), x.attribute("terms").into()].into_iter().find(|terms| terms.inherits("terms"))
}

/// The sum of the columns of `data` that the response does not use.
fn other_columns(response: Option<&Value>, data: Option<&Value>) -> Result<Value> {
    let Some(columns) = data.and_then(Value::names) else { bail!("'.' in formula and no 'data' argument") };
    let mut others = IndexSet::<&Str>::from_iter(columns);
    if others.len() < columns.len() {
        let repeated = columns.iter().enumerate().find(|&(at, name)| others.get_index_of(name) != Some(at));
        bail!("duplicated name '{}' in data frame using '.'", repeated.map_or("", |(_, name)| name));
    }
    for used in response.into_iter().flat_map(super::formula::variables_in) {
        others.shift_remove(&used);
    }
    Ok(joined("+", others.into_iter().cloned().map(Value::symbol)).into())
}

/// The terms of a fitted model or a model frame.
#[builtin("terms(x, ...)", generic)]
fn terms(x: Value, _: SpareDots) -> Result<Value> {
    stored_terms(&x).ok_or_else(|| Error::new("no terms component nor attribute"))
}

/// Expands a formula into its terms. `.` stands for the other columns of `data`.
///
/// ```r
/// attr(terms(y ~ (a + b + c)^2 - a:b), "term.labels")
/// #> [1] "a"   "b"   "c"   "a:c" "b:c"
/// ```
#[builtin(
    "terms.formula(x, specials = NULL, abb = NULL, data = NULL, neg.out = TRUE, keep.order = FALSE, simplify = FALSE, ..., allowDotAsName = FALSE)"
)]
fn terms_formula(
    cx: &mut Context,
    x: Value,
    specials: Option<Value>,
    abbreviations: Option<Lazy>,
    data: Option<Value>,
    negates: Option<Lazy>,
    OffIfUnclear(keeps_order): OffIfUnclear,
    simplify: bool,
    _: SpareDots,
    OffIfUnclear(allows_dot): OffIfUnclear,
) -> Result<Value> {
    if x.inherits("terms") {
        return Ok(x);
    }
    for (name, _) in [("abb", abbreviations), ("neg.out", negates)].iter().filter(|(_, given)| given.is_some()) {
        cx.warn(&format!("setting '{name}' in terms.formula() is deprecated"))?;
    }
    let data = match data {
        Some(data) if data.as_environment().is_none() && !data.inherits("data.frame") => {
            Some(cx.call_base("as.data.frame", [data.into(), Argument::named("optional", true)])?)
        }
        data => data,
    };
    let Some(formula) = Formula::read(&x, cx.env) else { bail!("argument is not a valid model") };
    let mut terms = match data {
        None if allows_dot => Terms::expanded(formula, keeps_order)?,
        data => Terms::new(formula, data.as_ref(), keeps_order)?,
    };
    if simplify {
        terms.formula = terms.simplified();
    }
    if let Some(names) = specials.filter(|names| !names.is_empty()) {
        let Some(names) = names.as_strings() else { bail!("'specials' must be NULL or a character vector") };
        terms.specials =
            cx.call_base("as.pairlist", [Value::record(names.iter().map(|name| (Str::new(name), Value::NULL)))])?;
    }
    terms.to_value()
}

/// The same terms without their response, as new data need them.
#[builtin("delete.response(termobj)")]
fn delete_response(cx: &mut Context, terms: Value) -> Result<Value> {
    if !Value::from(terms.attribute("response")).first::<i32>().is_ok_and(|flag| flag > 0) {
        return Ok(terms);
    }
    Terms::of(cx, &terms, None)?.without_response().to_value()?.with_attribute("response", 0.0)
}

/// The terms other than those at the positions `dropx`.
#[builtin("drop.terms(termobj, dropx = NULL, keep.response = FALSE)")]
fn drop_terms(cx: &mut Context, object: Value, dropped: Value, keeps_response: bool) -> Result<Value> {
    if dropped.is_empty() {
        return if keeps_response { Ok(object) } else { delete_response(cx, object) };
    } else if !object.inherits("terms") {
        bail!("'termobj' must be an object of class “terms”");
    }
    let (terms, others) = (Terms::read(cx, &object)?, cx.call_base("-", [dropped])?);
    if keeps_response { terms } else { terms.without_response() }.selected(others)?.to_value()
}

/// The terms at some positions, with the response and the offsets.
#[builtin("`[.terms`(termobj, i)")]
fn subset_terms(cx: &mut Context, object: Value, subscript: Value) -> Result<Value> {
    let terms = Terms::read(cx, &object)?;
    let subscript = if subscript.type_of() == Type::Logical {
        index::subset(&Value::range(1, 1, terms.terms.len()), &[subscript], true)?
    } else {
        subscript
    };
    if cx.call_base("max", [subscript.clone()])?.first::<f64>()?.is_nan() {
        return Err(Error::invalid("i"));
    }
    terms.selected(subscript)?.to_value()
}

/// Labels for the parts of an object: the terms of a model, or else its names or positions.
#[builtin("labels(object, ...)", generic)]
fn labels(cx: &mut Context, object: Value, _: SpareDots) -> Result<Value> {
    if let Some(terms) = stored_terms(&object).filter(|_| !object.inherits("data.frame")) {
        let all = Value::from(terms.attribute("term.labels"));
        if part(&object, "assign").is_null() {
            return Ok(all);
        }
        let (_, fit) = super::responses::responses(cx, &object)?.swap_remove(0);
        let mut estimated = super::anova::terms_of_effects(cx, &fit)?;
        estimated.dedup();
        return index::subset(&all, &[estimated.into()], true);
    }
    let or_ordinals =
        |names: Value, len: usize| if names.is_null() { Value::range(1, 1, len).labels() } else { Ok(names) };
    let (extents, dimnames) = (cx.call_base("dim", [object.clone()])?, cx.call_base("dimnames", [object.clone()])?);
    if extents.is_null() {
        return or_ordinals(cx.call_base("names", [object.clone()])?, object.len());
    }
    let of_axis = |(at, &extent): (usize, &i32)| {
        or_ordinals(dimnames.as_list().and_then(|all| all.get(at)).cloned().into(), extent as usize)
    };
    Ok(Value::list(extents.cast::<i32>(cx)?.iter().enumerate().map(of_axis).collect::<Result<_>>()?)
        .with_names(dimnames.names()))
}

/// Whether a model has neither terms nor an intercept.
#[builtin("is.empty.model(x)")]
fn is_empty_model(cx: &mut Context, x: Value) -> Result<bool> {
    let terms = cx.call_base("terms", [x])?;
    Terms::read(cx, &terms).map(|terms| terms.terms.is_empty() && !terms.has_intercept)
}

/// Prints the formula of a terms object, and then all its attributes.
#[builtin("print.terms(x, ...)", invisible)]
fn print_terms(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
    cx.call_base("print", [x.clone().with_attribute("class", Value::NULL)?.into()].into_iter().chain(dots.0)).map(|_| x)
}

builtins![is_empty_model, print_terms, terms, terms_formula, delete_response, drop_terms, subset_terms, labels];
