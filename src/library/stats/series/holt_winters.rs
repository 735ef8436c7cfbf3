//! Exponential smoothing of a level, a trend and seasons.

use super::{Span, rows};
use crate::library::base::arrays::{Axis, array};
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::models::report::code_text;
use crate::library::stats::results::{field, formatted, matched_call};
use crate::library::stats::sample::{mean, numbers};
use crate::library::stats::solve::brent::minimum;
use crate::library::stats::solve::optim::Search;

builtins![holt_winters, print, predict, residuals];

const RATES: [&str; 3] = ["alpha", "beta", "gamma"];

/// What the smoother believes. `seasons` starts with that of the next observation.
#[derive(Clone)]
struct Belief {
    level: f64,
    trend: f64,
    seasons: Vec<f64>,
    is_additive: bool,
}

impl Belief {
    /// From a line through the trend of the first two periods.
    fn of_seasons(cx: &mut Context, head: Value, kind: &str) -> Result<Belief> {
        let parts = cx.call_base("decompose", [head, Str::new(kind).into()])?;
        let ys = Vec::from_iter(field(&parts, "trend")?.cast::<f64>(cx)?.iter().copied().filter(|y| !y.is_nan()));
        let middle = (ys.len() as f64 + 1.0) / 2.0;
        let offsets = || (1..=ys.len()).map(|at| at as f64 - middle);
        let trend = offsets().zip(&ys).map(|(x, y)| x * y).sum::<f64>() / offsets().map(|x| x * x).sum::<f64>();
        let seasons = field(&parts, "figure")?.cast::<f64>(cx)?.into_owned();
        Ok(Belief { level: mean(&ys) - trend * middle, trend, seasons, is_additive: kind == "additive" })
    }

    fn season(&self, at: usize) -> f64 {
        self.seasons.get(at % self.seasons.len().max(1)).copied().unwrap_or(f64::from(!self.is_additive))
    }

    fn forecast(&self, steps: f64, season: f64) -> f64 {
        if self.is_additive {
            self.level + steps * self.trend + season
        } else {
            (self.level + steps * self.trend) * season
        }
    }

    /// Learns from `xs` and gives the sum of squared errors. `record` sees each forecast and its three parts.
    fn learn(&mut self, xs: &[f64], [alpha, beta, gamma]: [f64; 3], mut record: impl FnMut([f64; 4])) -> f64 {
        let (mut squares, period, is_additive) = (0.0, self.seasons.len().max(1), self.is_additive);
        let remove = |x: f64, part: f64| if is_additive { x - part } else { x / part };
        for (at, &x) in xs.iter().enumerate() {
            let (season, before) = (self.season(at), self.level);
            let expected = self.forecast(1.0, season);
            record([expected, before, self.trend, season]);
            squares += (x - expected).powi(2);
            self.level = alpha * remove(x, season) + (1.0 - alpha) * (before + self.trend);
            self.trend = beta * (self.level - before) + (1.0 - beta) * self.trend;
            if let Some(slot) = self.seasons.get_mut(at % period) {
                *slot = gamma * remove(x, self.level) + (1.0 - gamma) * season;
            }
        }
        self.seasons.rotate_left(xs.len() % period);
        squares
    }
}

/// Where the search for several rates starts, and the `control` of `optim`.
struct Tuning {
    optim_start: Option<Value>,
    optim_control: Option<Value>,
}

impl Tuning {
    fn first_guess(&self, at: usize) -> Result<f64> {
        let Some(given) = &self.optim_start else { return Ok([0.3, 0.1, 0.1][at]) };
        let guess = crate::value::index::subset(given, &[RATES[at].into()], true)?.first::<f64>()?;
        if guess.is_nan() { bail!("'optim.start' has no '{}'", RATES[at]) } else { Ok(guess) }
    }
}

/// Replaces the rates that are NaN by those with the least squared error.
fn choose_rates(cx: &mut Context, start: &Belief, xs: &[f64], rates: [f64; 3], tuning: Tuning) -> Result<[f64; 3]> {
    let free = Vec::from_iter((0..3).filter(|&at| rates[at].is_nan()));
    let with =
        |point: &[f64]| std::array::from_fn(|at| free.binary_search(&at).map_or(rates[at], |place| point[place]));
    let loss = |cx: &mut Context, point: &[f64]| {
        cx.poll()?;
        Ok(start.clone().learn(xs, with(point), drop))
    };
    Ok(match free.len() {
        0 => rates,
        1 => with(&[minimum([0.0, 1.0], f64::EPSILON.powf(0.25), |rate| loss(cx, &[rate]))?]),
        count => {
            let guesses = free.iter().map(|&at| tuning.first_guess(at)).collect::<Result<Vec<_>>>()?;
            let (scales, control) = (vec![1.0; count], tuning.optim_control);
            let found = Search { method: "L-BFGS-B", scales, control, bounds: Some([0.0, 1.0]) }
                .minimum(cx, &loss, None, &guesses)?;
            if let Some(message) = found.message.filter(|_| found.code != 0) {
                cx.warn(&format!("optimization difficulties: {message}"))?;
            }
            with(&found.point)
        }
    })
}

/// Smooths the level, trend and seasons of `x` at the rates `alpha`, `beta` and `gamma`. A rate that is `NULL` is
/// chosen by least squares, and `FALSE` leaves that part out.
///
/// ```r
/// c(predict(HoltWinters(c(4, 8, 10), 0.5, FALSE, FALSE)))
/// #> [1] 8
/// ```
#[builtin(
    "HoltWinters(x, alpha = NULL, beta = NULL, gamma = NULL, seasonal = c('additive', 'multiplicative'), start.periods = 2, l.start = NULL, b.start = NULL, s.start = NULL, optim.start = c(alpha = 0.3, beta = 0.1, gamma = 0.1), optim.control = NULL)"
)]
fn holt_winters(
    cx: &mut Context,
    x: Value,
    alpha: Value,
    beta: Value,
    gamma: Value,
    kind: Option<Value>,
    periods: usize,
    level: Option<f64>,
    trend: Option<f64>,
    seasons: Option<Value>,
    #[gathers(optim_start, optim_control)] tuning: Tuning,
) -> Result<Value> {
    let (call, kind) =
        (matched_call(cx, "HoltWinters", &BUILTIN_HOLT_WINTERS[0]), choice(kind, &["additive", "multiplicative"])?);
    let (span, xs, given) = (Span::of(&x)?, numbers(cx, &x)?, [alpha, beta, gamma]);
    let mut rates = [f64::NAN; 3];
    for (rate, given) in rates.iter_mut().zip(&given).filter(|(_, given)| !given.is_null()) {
        *rate = given.first()?;
        if !(0.0..=1.0).contains(rate) {
            bail!("'alpha', 'beta' and 'gamma' must be within the unit interval");
        }
    }
    let [_, has_trend, has_seasons] = [0, 1, 2].map(|at| given[at].type_of() != Type::Logical || rates[at] != 0.0);
    let skipped = if has_seasons { span.frequency as usize } else { 1 + usize::from(has_trend) };
    if rates[0] == 0.0 {
        bail!("cannot fit models without level ('alpha' must not be 0 or FALSE)");
    } else if xs.len() != span.len || xs.len() <= skipped || !xs.iter().all(|x| x.is_finite()) {
        bail!("'x' must be one series of more than {skipped} finite values");
    }
    let mut belief = if has_seasons {
        let head = span.part(0.0, xs.len().min(periods.max(1).saturating_mul(skipped.max(1))));
        let head = head.mark(rows(cx, &x, 0.0, 1.0, head.len)?)?;
        Belief::of_seasons(cx, head, kind)?
    } else {
        Belief { level: xs[skipped - 1], trend: xs[1] - xs[0], seasons: Vec::new(), is_additive: true }
    };
    (belief.level, belief.trend) =
        (level.unwrap_or(belief.level), if has_trend { trend.unwrap_or(belief.trend) } else { 0.0 });
    if let Some(seasons) = seasons.filter(|_| has_seasons) {
        belief.seasons = numbers(cx, &seasons)?.into_owned();
        if belief.seasons.len() != skipped {
            return Err(Error::invalid("s.start"));
        }
    }
    let (rates, mut history) = (choose_rates(cx, &belief, &xs[skipped..], rates, tuning)?, Vec::new());
    let squares = belief.learn(&xs[skipped..], rates, |row| history.push(row));

    let kept = Vec::from_iter((0..4).filter(|&at| [true, true, has_trend, has_seasons][at]));
    let titles = Vec::from_iter(kept.iter().map(|&at| Str::new(["xhat", "level", "trend", "season"][at])));
    let cells: Value = kept.iter().flat_map(|&at| history.iter().map(move |row| row[at])).collect();
    let fitted = array(cells, &[Axis::labelled(history.len(), None), Axis::labelled(kept.len(), Some(&titles))])?;
    let line = [("a", belief.level), ("b", belief.trend)].map(|(name, it)| (Str::new(name), it));
    let seasons = belief.seasons.iter().zip(1..).map(|(&it, at): (_, usize)| (Str::from(format!("s{at}")), it));
    let (names, last): (Vec<_>, Vec<_>) = line.into_iter().take(1 + usize::from(has_trend)).chain(seasons).unzip();
    let is_named = given.iter().filter(|rate| rate.is_null()).count() > 1;
    let rates = [0, 1, 2].map(|at| {
        let chosen = Value::from(rates[at]).with_names(is_named.then(|| [Str::new(RATES[at])]));
        (RATES[at], if given[at].is_null() { chosen } else { given[at].clone() })
    });
    let series = [("fitted", span.part(skipped as f64, history.len()).mark(fitted)?), ("x", span.mark(x.clone())?)];
    let coefficients = Value::from(last).with_names(Some(names));
    let rest =
        [("coefficients", coefficients), ("seasonal", Str::new(kind).into()), ("SSE", squares.into()), ("call", call)];
    Value::record(series.into_iter().chain(rates).chain(rest)).with_class(&["HoltWinters"])
}

/// What a fit believes at the end of its series, and whether that includes a trend.
fn last_belief(cx: &mut Context, fit: &Value) -> Result<(Belief, bool)> {
    let coefficients = field(fit, "coefficients")?;
    let has_trend = coefficients.names().is_some_and(|names| names.contains(&Str::new("b")));
    let (level, trend, seasons) = match (&*numbers(cx, &coefficients)?, has_trend) {
        ([level, trend, seasons @ ..], true) => (*level, *trend, seasons.to_vec()),
        ([level, seasons @ ..], _) => (*level, 0.0, seasons.to_vec()),
        _ => return Err(Error::invalid("object")),
    };
    Ok((
        Belief { level, trend, seasons, is_additive: field(fit, "seasonal")?.first::<Str>()? == *"additive" },
        has_trend,
    ))
}

/// Shows the rates, and the last level, trend and seasons.
#[builtin("print.HoltWinters(x, ...)", invisible)]
fn print(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    let ((belief, has_trend), kind) = (last_belief(cx, &x)?, field(&x, "seasonal")?.first::<Str>()?);
    let trend = if has_trend { "with" } else { "without" };
    let seasons = if belief.seasons.is_empty() { "without".into() } else { kind.to_string() };
    cx.output(&format!(
        "Holt-Winters exponential smoothing {trend} trend and {seasons} seasonal component.\n\nCall:\n"
    ))?;
    cx.output(&format!("{}\n\nSmoothing parameters:\n", code_text(&field(&x, "call")?, "")?))?;
    for name in RATES {
        let rate = formatted(cx, field(&x, name)?, None)?;
        cx.output(&format!(" {name:<5}: {rate}\n"))?;
    }
    cx.output("\nCoefficients:\n")?;
    let column = cx.call_base("as.matrix", [field(&x, "coefficients")?])?;
    cx.call_base("print", [column]).map(|_| x)
}

/// The variance of the forecast at each step, in variances of the first (Chatfield and Yar, 1991).
fn growth(cx: &mut Context, fit: &Value, belief: &Belief, len: usize) -> Result<Vec<f64>> {
    let has_trend = field(fit, "coefficients")?.len() > 1 + belief.seasons.len();
    let [alpha, beta, gamma] = RATES.map(|name| field(fit, name)?.first::<f64>());
    let (alpha, beta, gamma, period) = (alpha?, beta?, gamma?, belief.seasons.len().max(1));
    // By the number of steps back, modulo the period: the sum of the squared responses to earlier errors.
    let (mut sums, mut variances) = (vec![0.0; period], allocate(len)?);
    for at in 0..len {
        cx.poll()?;
        let response = alpha * (1.0 + at as f64 * beta) + if at % period == 0 { gamma * (1.0 - alpha) } else { 0.0 };
        sums[at % period] += if at == 0 && belief.is_additive { 1.0 } else { response * response };
        // With multiplied seasons GNU R's limits differ from the paper's in two ways, which are kept: the first response
        // is not one, and the trend stands in for the last season.
        let ratio = |back: usize| match (at + period - back) % period {
            _ if belief.is_additive => 1.0,
            season if season + 1 == period && has_trend => belief.season(at) / belief.trend,
            season => belief.season(at) / belief.season(season),
        };
        variances.push(sums.iter().enumerate().map(|(back, sum)| sum * ratio(back).powi(2)).sum());
    }
    Ok(variances)
}

/// Forecasts the next `n.ahead` values, and with `prediction.interval` their limits.
#[builtin("predict.HoltWinters(object, n.ahead = 1L, prediction.interval = FALSE, level = 0.95, ...)")]
fn predict(
    cx: &mut Context,
    object: Value,
    len: usize,
    with_limits: bool,
    level: Value,
    _: SpareDots,
) -> Result<Value> {
    if len == 0 {
        return Err(Error::invalid("n.ahead"));
    }
    let ((belief, _), past, mut values) = (last_belief(cx, &object)?, Span::of(&field(&object, "x")?)?, allocate(len)?);
    values.extend((0..len).map(|at| belief.forecast(at as f64 + 1.0, belief.season(at))));
    let fit = Value::from(values);
    let mut columns = vec![Argument::named("fit", fit.clone())];
    if with_limits {
        let errors = residuals(cx, object.clone(), SpareDots)?;
        let usual = cx.call_base("sd", [errors])?.first::<f64>()?;
        let spreads = growth(cx, &object, &belief, len)?.iter().map(|variance| usual * variance.sqrt()).collect();
        let below = cx.call_base("+", [level, 1.0.into()]).and_then(|sum| cx.call_base("/", [sum, 2.0.into()]))?;
        let reach = cx.call_base("qnorm", [below]).and_then(|quantile| cx.call_base("*", [quantile, spreads]))?;
        for (title, operator) in [("upr", "+"), ("lwr", "-")] {
            columns.push(Argument::named(title, cx.call_base(operator, [fit.clone(), reach.clone()])?));
        }
    }
    let table = cx.call_base("cbind", columns).and_then(|table| cx.call_base("ts", [table]))?;
    past.part(past.len as f64, Span::of(&table)?.len).mark(table)
}

/// The errors of the forecasts one step ahead.
#[builtin("residuals.HoltWinters(object, ...)")]
fn residuals(cx: &mut Context, object: Value, _: SpareDots) -> Result<Value> {
    let expected = cx.call_base("[", [field(&object, "fitted")?, true.into(), 1.into()])?;
    let (span, xs) = (Span::of(&field(&object, "fitted")?)?, field(&object, "x")?);
    let (xs, expected) = (numbers(cx, &xs)?, numbers(cx, &expected)?);
    span.mark(xs.iter().skip(xs.len().saturating_sub(span.len)).zip(expected.iter()).map(|(x, fit)| x - fit).collect())
}
