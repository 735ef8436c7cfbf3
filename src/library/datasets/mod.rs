//! The small published data sets that tutorials start from. Each is parsed when its name is first used.
//!
//! A file has a line of names, a line of types, and then a line for each row. A factor's type is its levels, with `|`
//! between them. No field needs quotes.

use super::base::data_frame::data_frame;
use super::base::factor::make_factor;
use super::base::sets::positions;
use super::prelude::*;

topics!(self);
builtins![data];

macro_rules! data_sets {
    ($($name:literal,)*) => {
        pub(super) static DATA_SETS: &[(&str, fn() -> Value)] =
            &[$(($name, || parse(include_str!(concat!($name, ".csv"))).expect("a test loads every data set"))),*];
    };
}

data_sets! {
    "airquality", "anscombe", "cars", "chickwts", "faithful", "InsectSprays", "iris", "mtcars", "PlantGrowth", "pressure",
    "sleep", "swiss", "ToothGrowth", "trees", "USArrests", "warpbreaks", "women",
}

fn parse(text: &str) -> Result<Value> {
    let lines: Vec<Vec<&str>> = text.lines().map(|line| line.split(',').collect()).collect();
    let (mut names, mut columns, mut row_names) = (Vec::new(), Vec::new(), None);
    for (at, (&name, &kind)) in lines[0].iter().zip(&lines[1]).enumerate() {
        let fields = Value::strings(lines[2..].iter().map(|fields| fields[at]));
        if name == "row.names" {
            row_names = Some(fields.coerce(Type::of_vector_mode(kind).unwrap_or(Type::Character), &mut Quietly)?);
            continue;
        }
        names.push(name.into());
        columns.push(match Type::of_vector_mode(kind) {
            Some(ty) => fields.coerce(ty, &mut Quietly)?,
            None => {
                let levels = Value::strings(kind.split('|'));
                make_factor(positions(&fields, &levels, NA_INTEGER)?, levels, false)?
            }
        });
    }
    data_frame(names, columns, row_names)
}

/// Copies data sets into `envir`, and gives their names. They can also be used without this call.
///
/// | Name | What it holds | Published in |
/// |---|---|---|
/// | `airquality` | Ozone and weather in New York, 1973 | Chambers, Cleveland, Kleiner and Tukey (1983), *Graphical Methods for Data Analysis* |
/// | `anscombe` | Four series with one regression line | Anscombe (1973), *The American Statistician* 27 |
/// | `cars` | Speeds and stopping distances | Ezekiel (1930), *Methods of Correlation Analysis* |
/// | `chickwts` | Weights of chicks by feed | Anonymous (1948), *Biometrika* 35 |
/// | `faithful` | Eruptions of Old Faithful | Härdle (1991), *Smoothing Techniques with Implementation in S* |
/// | `InsectSprays` | Insects after six sprays | Beall (1942), *Biometrika* 32 |
/// | `iris` | Measurements of 150 flowers | Anderson (1935), *Bulletin of the American Iris Society* 59; Fisher (1936), *Annals of Eugenics* 7 |
/// | `mtcars` | Road tests from *Motor Trend*, 1974 | Henderson and Velleman (1981), *Biometrics* 37 |
/// | `PlantGrowth` | Yields under two treatments | Dobson (1983), *An Introduction to Statistical Modelling* |
/// | `pressure` | Vapour pressure of mercury | Weast (1973), *Handbook of Chemistry and Physics* |
/// | `sleep` | The effect of two sleeping drugs | Cushny and Peebles (1905), *The Journal of Physiology* 32; Student (1908), *Biometrika* 6 |
/// | `swiss` | Fertility in Swiss provinces, 1888 | Mosteller and Tukey (1977), *Data Analysis and Regression* |
/// | `ToothGrowth` | Vitamin C and the teeth of guinea pigs | Bliss (1952), *The Statistics of Bioassay* |
/// | `trees` | Sizes of black cherry trees | Meyer (1953), *Forest Mensuration*; Ryan, Joiner and Ryan (1976), *The Minitab Student Handbook* |
/// | `USArrests` | Arrests by US state, 1973 | *World Almanac and Book of Facts* (1975); McNeil (1977), *Interactive Data Analysis* |
/// | `warpbreaks` | Breaks in yarn during weaving | Tippett (1950), *Technological Applications of Statistics* |
/// | `women` | Average heights and weights | *World Almanac and Book of Facts* (1975) |
///
/// ```r
/// data(women)
/// dim(women)
/// #> [1] 15  2
/// ```
#[builtin("data(..., list = character(), package = NULL, envir = .GlobalEnv)", invisible)]
fn data(
    cx: &mut Context,
    dots: LazyDots,
    list: Option<Value>,
    package: Option<Str>,
    env: Option<Env>,
) -> Result<Value> {
    if let Some(package) = package.filter(|package| package != "datasets") {
        bail!("there is no package called ‘{package}’");
    }
    let written = dots.values().map(|name| name.expression().as_name().cloned().ok_or_else(|| Error::invalid("...")));
    let mut names = written.collect::<Result<Vec<Str>>>()?;
    Value::from(list).append_to(&mut names, cx)?;
    if names.is_empty() {
        let all = Vec::from_iter(DATA_SETS.iter().map(|(name, _)| *name));
        cx.output(&format!("Data sets: {}\n", all.join(", ")))?;
    }
    for name in &names {
        match DATA_SETS.iter().find(|(known, _)| name == *known) {
            Some((_, load)) => env.as_ref().unwrap_or(&cx.global).set(name, load())?,
            None => cx.warn(&format!("data set ‘{name}’ not found"))?,
        }
    }
    Ok(names.into())
}
