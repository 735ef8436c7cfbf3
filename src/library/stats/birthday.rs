//! The chance of coincidences.

use crate::eval::{FromArgument, Numeric};
use crate::library::base::special::log_gamma;
use crate::library::prelude::*;

/// With more people, three terms of the series of the logarithm give every digit of the chance that all differ.
const MOST_FACTORS: f64 = 1e5;

/// One number that is not missing. Each argument is read only where the answer depends on it.
fn known(cx: &mut Context, value: &Value, name: &str) -> Result<f64> {
    match Numeric::<f64>::from_value(cx, value.clone(), name)?.0 {
        number if number.is_nan() => Err(Error::invalid(name)),
        number => Ok(number),
    }
}

/// `answer`, with the names or the shape that arithmetic on the `arguments` would leave it.
fn like(answer: f64, arguments: [&Value; 3]) -> Result<Value> {
    let model = arguments.into_iter().find(|argument| !argument.attributes().is_empty());
    Value::from(answer).with_attributes(model.map(|model| model.attributes().shape()).unwrap_or_default())
}

/// The chance that `k` of some `people` share one of `classes` birthdays.
fn chance(cx: &mut Context, people: f64, classes: f64, k: f64) -> Result<f64> {
    let people = if k == 2.0 { people.trunc() } else { people };
    if k < 2.0 || k > people || people > classes * (k - 1.0) {
        return Ok(f64::from(k < 2.0 || k <= people));
    } else if k == 2.0 && people > MOST_FACTORS {
        let pairs = people * (people - 1.0) / 2.0 / classes;
        return Ok(-(-pairs * (1.0 + ((2.0 * people - 1.0) / 6.0 + pairs / 3.0) / classes)).exp_m1());
    } else if k == 2.0 {
        cx.poll()?;
        return Ok(1.0 - (0..people as u32).map(|taken| 1.0 - f64::from(taken) / classes).product::<f64>());
    }
    let log_reach = k * people.ln() - people / classes - (-people / (classes * (k + 1.0))).ln_1p();
    let log_expected = log_reach - (k - 1.0) * classes.ln() - log_gamma(k + 1.0);
    Ok(-(-log_expected.exp()).exp_m1())
}

/// The probability that `coincident` of `n` people share one of `classes` birthdays. For more than two it is
/// Diaconis and Mosteller's approximation (1989).
///
/// ```r
/// pbirthday(23)
/// #> [1] 0.5072972
/// ```
#[builtin("pbirthday(n, classes = 365, coincident = 2)")]
fn pbirthday(cx: &mut Context, n: Value, classes: Value, coincident: Value) -> Result<Value> {
    if n.is_empty() {
        return Ok(n);
    }
    let k = known(cx, &coincident, "coincident")?;
    if k < 2.0 {
        return Ok(1.0.into());
    }
    let people = match known(cx, &n, "n")? {
        ..=-1.0 | 4.5e15.. if k == 2.0 => return Err(Error::invalid("n")),
        people if k > people.max(2.0) => return Ok(0.0.into()),
        people => people,
    };
    let count = known(cx, &classes, "classes")?;
    match chance(cx, people, count, k)? {
        chance if k == 2.0 || people > count * (k - 1.0) => Ok(chance.into()),
        chance => like(chance, [&n, &classes, &coincident]),
    }
}

/// The fewest people for whom `pbirthday` reaches `prob`.
#[builtin("qbirthday(prob = 0.5, classes = 365, coincident = 2)")]
fn qbirthday(cx: &mut Context, prob: Value, classes: Value, coincident: Value) -> Result<Value> {
    if prob.is_empty() {
        return Ok(prob);
    }
    let wanted = known(cx, &prob, "prob")?;
    if wanted <= 0.0 {
        return Ok(1.0.into());
    } else if wanted >= 1.0 {
        // One more than fill every class to the brim.
        let each = cx.call_base("-", [coincident, 1.0.into()])?;
        return cx.call_base("*", [classes, each]).and_then(|full| cx.call_base("+", [full, 1.0.into()]));
    }
    let (count, k) = (known(cx, &classes, "classes")?, known(cx, &coincident, "coincident")?);
    if count <= 0.0 {
        return Err(Error::invalid("classes"));
    }
    let (mut few, mut enough) = (0, 1_u64);
    while chance(cx, enough as f64, count, k)? < wanted {
        let Some(double) = enough.checked_mul(2) else { bail!("too many people to count") };
        (few, enough) = (enough, double);
    }
    while few + 1 < enough {
        let middle = u64::midpoint(few, enough);
        *(if chance(cx, middle as f64, count, k)? < wanted { &mut few } else { &mut enough }) = middle;
    }
    like(enough as f64, [&prob, &classes, &coincident])
}

builtins![pbirthday, qbirthday];
