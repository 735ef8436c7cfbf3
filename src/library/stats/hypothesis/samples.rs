//! The data of a test: samples with the text that named them, groups from a factor or a formula, and ranks.

use std::borrow::Cow;

use crate::eval::{FromArgument, Passing};
use crate::format::{deparse_line, text};
use crate::library::base::factor::Coding;
use crate::library::base::generic::select;
use crate::library::prelude::*;
use crate::library::stats::sample::{is_time, mean, numbers, present, sum_pairs, without_missing};
use crate::value::index;

builtins![pair];

/// An argument, with the code that gave it.
pub struct Data {
    pub value: Value,
    pub name: String,
}

impl FromArgument for Data {
    const PASSING: Passing = Passing::Lazy;

    /// An argument that is `NULL` reads as absent.
    fn prepare(cx: &mut Context, argument: Value) -> Result<Value> {
        Ok(if cx.force(argument.clone())?.is_null() { Value::NULL } else { argument })
    }

    fn from_value(cx: &mut Context, argument: Value, _: &str) -> Result<Data> {
        Ok(Data { name: deparse_line(argument.expression())?, value: cx.force(argument)? })
    }
}

fn observations(cx: &mut Context, x: Value) -> Result<Vec<f64>> {
    let x = if x.inherits("data.frame") { cx.call_base("unlist", [x])? } else { x };
    Ok(numbers(cx, &x)?.into_owned())
}

/// A row of a matrix is one case, which is left out whole if a part is missing. Vectors are left as they are.
pub fn complete_rows<const N: usize>(cx: &mut Context, samples: [&Value; N]) -> Result<[Value; N]> {
    let mut samples = samples.map(Value::clone);
    if samples.iter().any(|sample| sample.matrix_dim().is_some()) {
        let is_complete = cx.call_base("complete.cases", samples.clone())?;
        for sample in &mut samples {
            *sample = select(cx, sample, is_complete.clone())?;
        }
    }
    Ok(samples)
}

impl Data {
    /// "x and y", or "x".
    pub fn and(&self, other: Option<&Data>) -> String {
        other.map_or_else(|| self.name.clone(), |other| format!("{} and {}", self.name, other.name))
    }

    pub fn numbers(&self, cx: &mut Context) -> Result<Vec<f64>> {
        observations(cx, self.value.clone())
    }

    /// The numbers, which must have no unit of time.
    pub fn counts(&self, cx: &mut Context) -> Result<Vec<f64>> {
        if is_time(&self.value) { bail!("counts must not be times") } else { self.numbers(cx) }
    }

    /// The numbers that are not NA.
    pub fn present(&self, cx: &mut Context) -> Result<Vec<f64>> {
        let mut numbers = self.numbers(cx)?;
        numbers.retain(|x| !x.is_nan());
        Ok(numbers)
    }

    /// The pairs in which neither is NA.
    pub fn paired(&self, cx: &mut Context, other: &Data) -> Result<(Vec<f64>, Vec<f64>)> {
        if self.value.len() != other.value.len() {
            bail!("'x' and 'y' must have the same length");
        }
        let [xs, ys] = complete_rows(cx, [&self.value, &other.value])?;
        let (xs, ys) = (observations(cx, xs)?, observations(cx, ys)?);

        Ok(xs.into_iter().zip(ys).filter(|(x, y)| !x.is_nan() && !y.is_nan()).unzip())
    }

    /// The differences within pairs.
    pub fn minus(&self, cx: &mut Context, other: Option<&Data>) -> Result<Vec<f64>> {
        let Some(other) = other else { bail!("'y' is missing for paired test") };
        let (xs, ys) = self.paired(cx, other)?;
        Ok(xs.iter().zip(ys).map(|(x, y)| x - y).collect())
    }
}

#[derive(Clone, Copy)]
pub struct Moments {
    pub count: f64,
    pub mean: f64,
    pub variance: f64,
}

impl Moments {
    pub fn of(xs: &[f64]) -> Moments {
        let (count, mean) = (xs.len() as f64, mean(xs));
        let squares = sum_pairs(xs, xs, &|x, _| (x - mean) * (x - mean));
        Moments { count, mean, variance: if count > 1.0 { squares / (count - 1.0) } else { NA_REAL } }
    }

    /// Of what is not NA. Other types have the moments that `mean` and `var` give them, with their warnings.
    pub fn of_sample(cx: &mut Context, x: &Value) -> Result<Moments> {
        let x = if x.inherits("data.frame") { cx.call_base("as.matrix", [x.clone()])? } else { x.clone() };
        if x.type_of().is_real() || !x.type_of().is_atomic() {
            return Ok(Moments::of(&present(cx, &x, true)?.unwrap_or_default()));
        }
        let x = without_missing(cx, x)?;
        let mut by = |function| cx.call_base(function, [x.clone()])?.first();
        Ok(Moments { count: x.len() as f64, mean: by("mean")?, variance: by("var")? })
    }

    /// Of a sample's finite numbers, or of the residuals of a linear model, whose count is one more than their degrees of freedom.
    pub fn of_data(cx: &mut Context, x: &Value) -> Result<Moments> {
        if !x.inherits("lm") {
            let xs = if x.type_of() == Type::Complex { x.cast(cx) } else { numbers(cx, x) }?;
            return Ok(Moments::of(&Vec::from_iter(xs.iter().copied().filter(|x| x.is_finite()))));
        }
        let df = cx.call_base("df.residual", [x.clone()])?.first::<f64>()?;
        Ok(Moments {
            count: df + 1.0,
            mean: 0.0,
            variance: cx.call_base("deviance", [x.clone()])?.first::<f64>()? / df,
        })
    }

    /// The sum of squares about the mean.
    pub fn squares(&self) -> f64 {
        if self.count > 1.0 { (self.count - 1.0) * self.variance } else { 0.0 }
    }

    /// The variance that `groups` are taken to share, and its degrees of freedom.
    pub fn pooled(groups: &[Moments]) -> (f64, f64) {
        let df: f64 = groups.iter().map(|group| (group.count - 1.0).max(0.0)).sum();
        (groups.iter().map(Moments::squares).sum::<f64>() / df, df)
    }
}

pub struct Ranks {
    /// Equal numbers share the mean of their ranks.
    pub ranks: Vec<f64>,
    /// The size of each run of two or more equal numbers.
    pub ties: Vec<f64>,
}

impl Ranks {
    pub fn of(xs: impl IntoIterator<Item = f64>) -> Ranks {
        let mut sorted: Vec<(f64, usize)> = xs.into_iter().zip(0..).collect();
        sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let (mut ranks, mut ties, mut before) = (vec![0.0; sorted.len()], Vec::new(), 0.0);
        for run in sorted.chunk_by(|a, b| a.0 == b.0) {
            let size = run.len() as f64;
            run.iter().for_each(|&(_, at)| ranks[at] = before + (size + 1.0) / 2.0);
            ties.extend((size > 1.0).then_some(size));
            before += size;
        }
        Ranks { ranks, ties }
    }

    /// What ties take from twelve times the ranks' sum of squares.
    pub fn tie_loss(&self) -> f64 {
        self.ties.iter().map(|size| size * size * size - size).sum()
    }
}

/// Numbers by group. The groups that are empty are left out.
pub struct Groups {
    pub samples: Vec<Vec<f64>>,
    pub labels: Vec<Str>,
    pub name: String,
}

/// How a test reads its observations.
pub type Reading = for<'a> fn(&mut Context, &'a Value) -> Result<Cow<'a, [f64]>>;

/// For a test that needs only their order, which text and the levels of a factor have too.
pub fn ordinal<'a>(cx: &mut Context, x: &'a Value) -> Result<Cow<'a, [f64]>> {
    match x.type_of() {
        Type::Character | Type::Complex => {
            let ranks = cx.call_base("rank", [x.clone().into(), Argument::named("na.last", "keep")])?;
            Ok(ranks.cast(cx)?.into_owned().into())
        }
        _ if x.is_factor() => x.cast(cx),
        _ => numbers(cx, x),
    }
}

/// What the function `is_kept` leaves of two samples, one after the other, and the size of the first.
pub fn pooled(cx: &mut Context, samples: [&Data; 2], is_kept: &str) -> Result<(Vec<f64>, usize)> {
    let [xs, ys] = samples.map(|sample| {
        let kept = cx.call_base(is_kept, [sample.value.clone()])?;
        select(cx, &sample.value, kept)
    });
    let (xs, ys) = (xs?, ys?);
    let (first, all) = (xs.len(), cx.call_base("c", [xs, ys])?);
    let all = ordinal(cx, &all)?.into_owned();
    if first > all.len() { Err(Error::invalid("x")) } else { Ok((all, first)) }
}

impl Groups {
    /// Keeps the numbers that are NA, so that pairs stay in step.
    pub fn split(cx: &mut Context, x: &Value, by: &Value, name: String, read: Reading) -> Result<Groups> {
        let (xs, Coding { codes, levels }) = (read(cx, x)?, Coding::of(cx, by)?.without_unused()?);
        if xs.len() != codes.len() {
            bail!("'x' and 'g' must have the same length");
        }
        let mut samples = vec![Vec::new(); levels.len()];
        xs.iter().zip(codes).filter(|(_, code)| *code > 0).for_each(|(&x, code)| samples[code as usize - 1].push(x));
        Ok(Groups { samples, labels: levels.cast(cx)?.into_owned(), name })
    }

    /// From a list of samples, numbers with their groups, or a formula with its data. None is NA.
    pub fn read(cx: &mut Context, x: Data, by: Option<Data>, mut source: Source, read: Reading) -> Result<Groups> {
        let mut groups = match (x.value.as_list(), by) {
            (_, by) if x.value.inherits("formula") => {
                source.data = source.data.or(by.map(|by| by.value));
                source.groups(cx, &x.value, " by ", read)?
            }
            (Some(items), _) => {
                // All are read at once, so that what is only ordered has one order.
                let all = cx.call_base("unlist", [x.value.clone(), false.into(), false.into()])?;
                let all = read(cx, &all)?;
                let mut rest = all.iter().copied();
                let samples = items.iter().map(|item| rest.by_ref().take(item.len()).collect()).collect();
                Groups { samples, labels: Vec::new(), name: x.name }
            }
            (None, Some(by)) => {
                let [observed, labels] = complete_rows(cx, [&x.value, &by.value])?;
                Groups::split(cx, &observed, &labels, x.and(Some(&by)), read)?
            }
            (None, None) => return Err(Error::missing_argument("g")),
        };
        groups.samples.iter_mut().for_each(|sample| sample.retain(|x| !x.is_nan()));
        groups.samples.retain(|sample| !sample.is_empty());
        if groups.samples.len() < 2 { bail!("all observations are in the same group") } else { Ok(groups) }
    }

    pub fn moments(&self) -> Vec<Moments> {
        self.samples.iter().map(|sample| Moments::of(sample)).collect()
    }
}

/// The variables of a formula, with any response first.
pub struct Variables {
    pub names: Vec<Str>,
    pub columns: Vec<Value>,
    pub has_response: bool,
}

/// Where the variables of a formula come from.
pub struct Source {
    pub data: Option<Value>,
    pub subset: Option<Lazy>,
    pub na_action: Option<Value>,
}

impl Source {
    pub fn model_frame(self, cx: &mut Context, formula: &Value) -> Result<Value> {
        let options =
            [("data", self.data), ("subset", self.subset.map(|subset| subset.0)), ("na.action", self.na_action)];
        let options = options.into_iter().filter_map(|(name, value)| Some(Argument::named(name, value?)));
        cx.call_base("model.frame", std::iter::once(formula.clone().into()).chain(options))
    }

    pub fn variables(self, cx: &mut Context, formula: &Value) -> Result<Variables> {
        let frame = self.model_frame(cx, formula)?;
        let (names, columns) =
            (frame.names().unwrap_or_default().to_vec(), frame.as_list().unwrap_or_default().to_vec());
        Ok(Variables { names, columns, has_response: formula.len() == 3 })
    }

    /// The response, by each combination of the other variables.
    pub fn groups(self, cx: &mut Context, formula: &Value, conjunction: &str, read: Reading) -> Result<Groups> {
        let frame = self.variables(cx, formula)?;
        let by = match &frame.columns[..] {
            [_, by] if frame.has_response => by.clone(),
            [_, by @ ..] if frame.has_response && by.len() > 1 => cx.call_base("interaction", by.to_vec())?,
            _ => bail!("'formula' missing or incorrect"),
        };
        Groups::split(cx, &frame.columns[0], &by, text::join(&frame.names, conjunction), read)
    }

    /// Runs the default method of `test` on the two groups of `y ~ group`, the one sample of `y ~ 1` or the pairs of
    /// `Pair(x, y) ~ 1`, and gives its result and the groups' labels.
    pub fn test(self, cx: &mut Context, test: &str, formula: &Value, mut dots: LazyDots) -> Result<(Value, Vec<Str>)> {
        let is_paired = |option: &Argument| option.name.as_ref().is_some_and(|name| "paired".starts_with(&**name));
        if dots.iter().any(is_paired) {
            bail!("cannot use 'paired' in formula method");
        }
        let frame = self.variables(cx, formula)?;
        let Groups { samples, labels, name } = match &frame.columns[..] {
            [pairs] if pairs.dimnames(1).is_some_and(|names| names.iter().map(Str::as_str).eq(["x", "y"])) => {
                let both = numbers(cx, pairs)?;
                let samples: [&[f64]; 2] = both.split_at(both.len() / 2).into();
                dots.push(Argument::named("paired", true));
                let name = text::join(&frame.names, "");
                return Ok((
                    run_default(cx, test, samples.map(|sample| Value::from(sample.to_vec())), dots, name)?,
                    Vec::new(),
                ));
            }
            [only] => {
                let samples = vec![numbers(cx, only)?.into_owned()];
                Groups { samples, labels: Vec::new(), name: text::join(&frame.names, "") }
            }
            [x, by] if frame.has_response => {
                // A response of several columns has its groups in each.
                let by =
                    cx.call_base("rep", [by.clone().into(), Argument::named("length.out", Value::count(x.len()))])?;
                Groups::split(cx, x, &by, text::join(&frame.names, " by "), numbers)?
            }
            _ => bail!("'formula' missing or incorrect"),
        };
        if samples.len() != frame.columns.len() {
            bail!("grouping factor must have exactly 2 levels");
        }
        Ok((run_default(cx, test, samples.into_iter().map(Value::from), dots, name)?, labels))
    }
}

/// The default method of `test`, reporting its data as `name`.
pub fn run_default(
    cx: &mut Context,
    test: &str,
    samples: impl IntoIterator<Item = Value>,
    dots: LazyDots,
    name: String,
) -> Result<Value> {
    // Under a short name, so that the method does not deparse the data.
    let samples = samples.into_iter().map(|sample| Value::forced(Value::symbol("x"), sample).into());
    let mut result = cx.call_base(&format!("{test}.default"), samples.chain(dots.0))?;
    index::assign_field(&mut result, &"data.name".into(), &name.into(), cx).map(|()| result)
}

/// Paired samples, for the left of a formula in `t.test` or `wilcox.test`.
///
/// ```r
/// t.test(Pair(c(5, 7, 9), c(4, 5, 8)) ~ 1)$statistic
/// #> t
/// #> 4
/// ```
#[builtin("Pair(x, y)")]
fn pair(cx: &mut Context, x: Value, y: Value) -> Result<Value> {
    cx.call_base("cbind", [Value::forced(Value::symbol("x"), x), Value::forced(Value::symbol("y"), y)])?
        .with_class(&["Pair"])
}
