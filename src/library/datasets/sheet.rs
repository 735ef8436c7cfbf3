//! A data set's file, and the shapes that its columns can be given.
//!
//! A file has a line of names, a line of types, and then a line for each row. A factor's type is its levels, with `|`
//! between them, or `<` if they are ordered. Only a first field may hold a comma.

use crate::library::base::arrays::{Axis, array};
use crate::library::base::data_frame::data_frame;
use crate::library::base::factor::make_factor;
use crate::library::base::sets::positions;
use crate::library::prelude::*;

#[derive(Default)]
pub struct Sheet {
    names: Vec<Str>,
    columns: Vec<Value>,
    row_names: Option<Value>,
}

impl Sheet {
    pub fn parse(text: &str) -> Result<Sheet> {
        let width = text.lines().next().unwrap_or_default().split(',').count();
        let mut lines: Vec<Vec<&str>> = text.lines().map(|line| line.rsplitn(width, ',').collect()).collect();
        lines.iter_mut().for_each(|fields| fields.reverse());
        let mut sheet = Sheet::default();
        for (at, (&name, &kind)) in lines[0].iter().zip(&lines[1]).enumerate() {
            let fields = Value::strings(lines[2..].iter().map(|fields| fields[at]));
            let column = match Type::of_vector_mode(kind) {
                Some(ty) => fields.coerce(ty, &mut Quietly)?,
                None => {
                    let levels = Value::strings(kind.split(['|', '<']));
                    make_factor(positions(&fields, &levels, NA_INTEGER)?, levels, kind.contains('<'))?
                }
            };
            if name == "row.names" {
                sheet.row_names = Some(column);
            } else {
                sheet.names.push(name.into());
                sheet.columns.push(column);
            }
        }
        Ok(sheet)
    }

    fn labels(&self) -> Option<&[Str]> {
        self.row_names.as_ref().and_then(Value::as_strings)
    }

    pub fn frame(self) -> Result<Value> {
        data_frame(self.names, self.columns, self.row_names)
    }

    pub fn vector(self) -> Result<Value> {
        Ok(self.columns[0].clone().with_names(self.labels().map(<[Str]>::to_vec)))
    }

    pub fn list(self) -> Result<Value> {
        Ok(Value::list(self.columns).with_names(Some(self.names)))
    }

    pub fn grid(self) -> Result<Value> {
        self.matrix()?.with_attribute("dimnames", Value::NULL)
    }

    pub fn matrix(self) -> Result<Value> {
        let mut cells = Vec::<f64>::new();
        self.columns.iter().try_for_each(|column| column.append_to(&mut cells, &mut Quietly))?;
        let rows = Axis::labelled(self.columns[0].len(), self.labels());
        array(cells, &[rows, Axis::labelled(self.names.len(), Some(&self.names))])
    }

    /// A table, from factors of which the first varies fastest, and a last column of counts.
    pub fn counts(mut self) -> Result<Value> {
        let counts = self.columns.pop().unwrap_or_default();
        let axes = self.columns.iter().zip(self.names).map(|(factor, name)| {
            let labels = Value::from(factor.attribute("levels"));
            Axis { extent: labels.len(), labels, title: Some(name) }
        });
        array(counts, &Vec::from_iter(axes))?.with_class(&["table"])
    }

    /// The lower triangle of a square sheet.
    pub fn distances(self) -> Result<Value> {
        let mut cells = Vec::<f64>::new();
        for (at, column) in self.columns.iter().enumerate() {
            cells.extend(&column.cast::<f64>(&mut Quietly)?[at + 1..]);
        }
        let sized = Value::from(cells).with_attribute("Size", self.names.len() as f64)?;
        sized.with_attribute("Labels", self.names)?.with_class(&["dist"])
    }
}

/// The shape of one time series, or of several side by side.
pub fn series(start: f64, frequency: f64) -> impl Fn(Sheet) -> Result<Value> {
    move |sheet| {
        let times = vec![start, start + (sheet.columns[0].len() - 1) as f64 / frequency, frequency];
        if sheet.columns.len() == 1 {
            sheet.vector()?.with_attribute("tsp", times)?.with_class(&["ts"])
        } else {
            sheet.matrix()?.with_attribute("tsp", times)?.with_class(&["mts", "ts", "matrix", "array"])
        }
    }
}
