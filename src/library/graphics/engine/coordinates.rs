//! The many ways in which R code gives points: two vectors, one, a matrix, a list, a formula or a time series.

use crate::format::deparse_line;
use crate::library::base::generic::select_block;
use crate::library::graphics::charts::formula::variables;
use crate::library::graphics::prelude::*;

/// Factors, dates and times give the numbers that they are made of.
pub fn numbers(cx: &mut Context, value: &Value) -> Result<Vec<f64>> {
    let value = if value.inherits("POSIXlt") { &cx.call_base("as.POSIXct", [value.clone()])? } else { value };
    Ok(value.cast(cx)?.into_owned())
}

/// The least and greatest of the finite values.
pub fn extent<'a>(values: impl IntoIterator<Item = &'a f64>) -> [f64; 2] {
    let widen = |[low, high]: [f64; 2], &x: &f64| [if x < low { x } else { low }, if x > high { x } else { high }];
    values.into_iter().filter(|value| value.is_finite()).fold([f64::INFINITY, f64::NEG_INFINITY], widen)
}

/// Zero, and then the sum of the lengths up to each.
pub fn running_sums(lengths: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut sums = vec![0.0];
    lengths.into_iter().for_each(|length| sums.push(sums[sums.len() - 1] + length));
    sums
}

/// An argument as it was written. Long data that came as a value, as through `do.call`, make no label.
pub fn label_of(argument: &Lazy) -> Result<Str> {
    let expression = argument.expression();
    let is_bulky = expression.type_of().is_list() || (expression.type_of().is_atomic() && expression.len() > 20);
    Ok(if is_bulky { Str::EMPTY } else { deparse_line(expression)?.into() })
}

/// The columns of a matrix or data frame, or a vector as one, with their names.
pub fn columns(cx: &mut Context, table: &Value) -> Result<(Vec<Value>, Option<Vec<Str>>)> {
    if let Some(columns) = table.as_list().filter(|_| !table.inherits("POSIXlt")) {
        return Ok((columns.to_vec(), table.names().map(<[Str]>::to_vec)));
    }
    let Some((_, count)) = table.matrix_dim() else { return Ok((vec![table.clone()], None)) };
    let bare = table.clone().with_attributes(table.attributes().filter(|name| name == "dim"))?;
    let column = |at| select_block(cx, &bare, &[Value::MISSING, Value::count(at)])?.with_attributes(Default::default());
    Ok(((1..=count).map(column).collect::<Result<_>>()?, table.dimnames(1).map(<[Str]>::to_vec)))
}

/// The times of the `count` observations of a time series.
pub fn times(cx: &mut Context, series: &Value, count: usize) -> Result<Option<Vec<f64>>> {
    match numbers(cx, &series.attribute("tsp").unwrap_or_default())?[..] {
        [start, end, _] => grid(start, end, count).map(Some),
        _ => Ok(None),
    }
}

#[derive(Default)]
pub struct Coordinates {
    /// The x and the y of each point.
    pub values: [Vec<f64>; 2],
    pub labels: [Str; 2],
    /// What the values were made from, for an axis that shows dates as dates.
    pub sources: [Value; 2],
}

impl Coordinates {
    pub fn new(x: Vec<f64>, y: Vec<f64>) -> Coordinates {
        Coordinates { values: [x, y], ..Coordinates::default() }
    }

    /// `labels` are those of the arguments `x` and `y`. The two may differ in length.
    pub fn gather(cx: &mut Context, x: &Value, y: Option<&Value>, labels: [Str; 2]) -> Result<Coordinates> {
        let name = &labels[0];
        let suffixed = |form: fn(&Str, usize) -> String| [0, 1].map(|axis| Str::from(form(name, axis)));
        let is_table = x.inherits("data.frame") || x.matrix_dim().is_some();
        let (sources, labels) = match y {
            Some(y) => ([x.clone(), y.clone()], labels.clone()),
            None if x.inherits("formula") => match &variables(cx, x, None, &mut Options::default())?[..] {
                [(y_name, y), (x_name, x)] => ([x.clone(), y.clone()], [x_name.clone(), y_name.clone()]),
                _ => bail!("invalid first argument"),
            },
            None if x.type_of() == Type::Complex => {
                let parts = [cx.call_base("Re", [x.clone()])?, cx.call_base("Im", [x.clone()])?];
                (parts, suffixed(|name, axis| format!("{}({name})", ["Re", "Im"][axis])))
            }
            None if x.as_list().is_some() && !is_table && !x.inherits("POSIXlt") => {
                let parts = [field(x, "x")?, field(x, "y")?];
                if parts.iter().any(Value::is_null) {
                    bail!("'x' is a list, but does not have components 'x' and 'y'");
                }
                (parts, suffixed(|name, axis| format!("{name}${}", ["x", "y"][axis])))
            }
            None => match columns(cx, x)? {
                (columns, names) if columns.len() > 1 => {
                    let names = names.and_then(|names| names.first_chunk().cloned());
                    (
                        [columns[0].clone(), columns[1].clone()],
                        names.unwrap_or(suffixed(|name, axis| format!("{name}[,{}]", axis + 1))),
                    )
                }
                (columns, _) => {
                    let y = columns.first().cloned().unwrap_or_default();
                    match times(cx, x, y.len())? {
                        Some(times) => ([times.into(), y], ["Time".into(), name.clone()]),
                        None => ([Value::range(1, 1, y.len()), y], ["Index".into(), name.clone()]),
                    }
                }
            },
        };
        Ok(Coordinates { values: [numbers(cx, &sources[0])?, numbers(cx, &sources[1])?], labels, sources })
    }

    pub fn read(cx: &mut Context, x: &Value, y: Option<&Value>) -> Result<Coordinates> {
        Coordinates::gather(cx, x, y, Default::default())?.paired()
    }

    /// With labels that say how the arguments were written.
    pub fn written(cx: &mut Context, x: &Lazy, y: Option<&Lazy>) -> Result<Coordinates> {
        let labels = [label_of(x)?, y.map(label_of).transpose()?.unwrap_or_default()];
        let (x, y) = (x.force(cx)?, y.map(|y| y.force(cx)).transpose()?);
        Coordinates::gather(cx, &x, y.as_ref().filter(|y| !y.is_null()), labels)?.paired()
    }

    /// Supplies the labels as the titles of the axes.
    pub fn titling(&self, options: Options) -> Options {
        options.or("xlab", self.labels[0].clone()).or("ylab", self.labels[1].clone())
    }

    pub fn paired(self) -> Result<Coordinates> {
        if self.values[0].len() == self.values[1].len() { Ok(self) } else { bail!("'x' and 'y' lengths differ") }
    }

    /// Repeats the shorter to the length of the longer.
    pub fn recycled(mut self) -> Result<Coordinates> {
        let count = self.values[0].len().max(self.values[1].len());
        self.values = self.values.map(|values| values.iter().copied().cycle().take(count).collect());
        self.paired()
    }

    pub fn points(&self) -> impl ExactSizeIterator<Item = Point> + Clone {
        self.values[0].iter().zip(&self.values[1]).map(|(&x, &y)| [x, y])
    }

    pub fn extents(&self) -> [[f64; 2]; 2] {
        self.values.each_ref().map(extent)
    }

    /// Makes NA of what a logarithmic axis cannot show.
    pub fn omit_for(&mut self, cx: &mut Context, logarithmic: [bool; 2]) -> Result<()> {
        for (axis, values) in self.values.iter_mut().enumerate().filter(|(axis, _)| logarithmic[*axis]) {
            let count = values.iter_mut().filter(|value| **value <= 0.0).map(|value| *value = NA_REAL).count();
            if count > 0 {
                let (name, plural) = (["x", "y"][axis], if count > 1 { "s" } else { "" });
                cx.warn(&format!("{count} {name} value{plural} <= 0 omitted from logarithmic plot"))?;
            }
        }
        Ok(())
    }
}
