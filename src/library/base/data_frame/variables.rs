//! The variables that a formula names, evaluated among the columns of a data frame.

use super::rows::Rows;
use super::{Frame, data_frame};
use crate::format::deparse_line;
use crate::library::base::evaluation::eval;
use crate::library::prelude::*;

pub struct Terms {
    pub has_response: bool,
}

pub struct Variables {
    pub terms: Terms,
    pub names: Vec<Str>,
    pub columns: Vec<Value>,
}

pub fn model_frame(
    cx: &mut Context,
    formula: &Value,
    data: Option<Value>,
    subset: Option<Lazy>,
    na_action: Option<Value>,
) -> Result<Variables> {
    let sides = formula.as_call().filter(|call| call.is_call_to("~")).and_then(|call| call.arguments.split_last());
    let Some((right, left)) = sides else { bail!("'formula' missing or incorrect") };
    let (mut terms, mut waiting) = (Vec::from_iter(left.iter().map(|left| left.value.clone())), vec![&right.value]);
    while let Some(term) = waiting.pop() {
        match term.as_call().filter(|call| ["+", "*", ":"].iter().any(|name| call.is_call_to(name))) {
            Some(call) => waiting.extend(call.arguments.iter().rev().map(|argument| &argument.value)),
            None if term.as_symbol().is_some_and(|name| name == ".") => {
                let used = cx.call_base("all.vars", [formula.clone()])?;
                let names = data.as_ref().and_then(Value::names).unwrap_or_default().iter();
                terms.extend(names.filter(|name| !used.as_strings().unwrap_or_default().contains(name)).cloned().map(Value::symbol));
            }
            None => terms.extend((!term.type_of().is_real()).then(|| term.clone())),
        }
    }
    let home = formula.attribute(".Environment");
    let value_of = |cx: &mut Context, term: &Value| eval(cx, term.clone(), data.clone().or(home.clone()), home.clone());
    let names = terms.iter().map(|term| deparse_line(term).map(Str::from)).collect::<Result<_>>()?;
    let mut frame = data_frame(names, terms.iter().map(|term| value_of(cx, term)).collect::<Result<_>>()?, None)?;
    if let Some(subset) = subset {
        let (chosen, whole) = (value_of(cx, subset.expression())?, Frame::of_list(&frame)?);
        frame = Rows::new(&super::rows::row_ordinals(&whole, &chosen)?)?.of_frame(cx, &whole)?;
    }
    if let Some(action) = na_action.filter(|action| !action.is_null()) {
        let action = cx.call_base("match.fun", [action])?;
        frame = cx.apply(&action, [frame])?;
    }
    let Frame { names, columns, .. } = Frame::of_list(&frame)?;
    Ok(Variables { terms: Terms { has_response: !left.is_empty() }, names: names.into_owned(), columns: columns.to_vec() })
}
