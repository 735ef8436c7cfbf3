//! The `d`, `p` and `q` functions of each distribution, which differ only in their parameters.

use super::continuous::{Cauchy, Gamma, LogNormal, Placed, Uniform, Weibull};
use super::discrete::{Binomial, Hypergeometric, NegativeBinomial, Poisson};
use super::memo::Memo;
use super::noncentral;
use super::{Distribution, Law, POSITIVE, REAL, Scale, flag};
use crate::library::base::special::is_fraction;
use crate::library::prelude::*;
use crate::library::recycle::{SERIES, map_costly, map_in_turn, scalars};

/// What a density costs: it is the leading term of the series for a tail.
const DENSITY: usize = SERIES / 10;

/// `1 / rate`, as the class of `rate` has it.
#[inline]
pub fn reciprocal(cx: &mut Context, rate: Value) -> Result<Value> {
    match scalars([&rate]) {
        Some([rate]) => Ok((1.0 / rate).into()),
        None => cx.call_base("/", [1.0.into(), rate]),
    }
}

/// The scale of a gamma distribution, of which at most one of the two forms should be given.
pub fn gamma_scale(cx: &mut Context, rate: Option<Value>, scale: Option<Value>) -> Result<Value> {
    const BOTH: &str = "specify 'rate' or 'scale' but not both";
    match (rate, scale) {
        (None, scale) => Ok(scale.unwrap_or(1.0.into())),
        (Some(rate), None) => reciprocal(cx, rate),
        (Some(rate), Some(scale))
            if [rate.len(), scale.len()] == [1; 2]
                && (rate.first::<f64>()? * scale.first::<f64>()? - 1.0).abs() < 1e-15 =>
        {
            cx.warn(BOTH).map(|()| scale)
        }
        (Some(_), Some(_)) => bail!("{BOTH}"),
    }
}

/// The one that is given, and whether it is the mean.
pub fn prob_or_mu(prob: Option<Value>, mu: Option<Value>) -> Result<(Value, bool)> {
    match (prob, mu) {
        (Some(prob), None) => Ok((prob, false)),
        (None, Some(mu)) => Ok((mu, true)),
        (Some(_), Some(_)) => bail!("'prob' and 'mu' both specified"),
        (None, None) => Err(Error::missing_argument("prob")),
    }
}

/// Warns of each fraction that a valid `law` of whole numbers is asked about. It is the first of the `numbers`.
#[inline]
fn check_whole<const N: usize, D: Distribution>(
    cx: &mut Context,
    numbers: [&Value; N],
    law: impl Fn([f64; N]) -> Law<D>,
) -> Result<()> {
    if !D::IS_DISCRETE
        || !matches!(numbers[0].elements(), Ok(Elements::Double(xs)) if xs.iter().any(|&x| is_fraction(x)))
    {
        return Ok(());
    }
    let mut fractions = Vec::new();
    map_in_turn(cx, numbers, |inputs| {
        fractions.extend(Some(inputs[0]).filter(|&x| is_fraction(x) && !matches!(law(inputs), Law::Invalid)));
        Ok(0.0)
    })?;
    fractions.into_iter().try_for_each(|x| cx.warn(&format!("non-integer x = {x:.6}")))
}

/// Which function of a family a law is for. GNU R's differ in the parameters that they take.
#[derive(Clone, Copy, PartialEq)]
enum Asked {
    Density,
    Probability,
    Quantile,
}

/// A law whose density GNU R does not give once it has shrunk to one value.
fn without_spike<D>(law: Law<D>, asked: Asked) -> Law<D> {
    invalid_if(asked == Asked::Density && !matches!(law, Law::Proper(_)), law)
}

/// GNU R answers some questions about the ends of the `support` before it looks at the parameters.
#[inline]
fn spanning_if<D: Distribution>(ends_come_first: bool, law: Law<D>, support: [f64; 2]) -> Law<D> {
    if ends_come_first { law.spanning(support) } else { law }
}

#[inline]
fn invalid_if<D>(is_invalid: bool, law: Law<D>) -> Law<D> {
    if is_invalid { Law::Invalid } else { law }
}

/// The noncentrality, and whether it was given.
fn shift(ncp: Option<Value>) -> (Value, bool) {
    ncp.map_or((0.0.into(), false), |ncp| (ncp, true))
}

fn rounded_if(is_rounded: bool, count: f64) -> f64 {
    if is_rounded { count.round_ties_even() } else { count }
}

/// Each family is its three functions, their shared parameters, and the law of one set of recycled numbers.
macro_rules! families {
    ($cx:ident, $asked:ident; $(
        $(#[$d_help:meta])+ $d:ident $d_usage:literal
        $(#[$p_help:meta])+ $p:ident $p_usage:literal
        $(#[$q_help:meta])+ $q:ident $q_usage:literal
        ($($parameter:ident: $type:ty),+) $(let $derived:pat = $derivation:expr;)? [$($number:ident),+] => $law:expr;
    )*) => {
        $(
            $(#[$d_help])+
            #[builtin($d_usage)]
            fn $d($cx: &mut Context, x: Value, $($parameter: $type,)+ log: Value) -> Result<Value> {
                $(let $derived = $derivation;)?
                #[allow(dead_code, reason = "most families do not look")]
                const $asked: Asked = Asked::Density;
                let log = flag($cx, log, &[&x, $(&$number),+])?;
                check_whole($cx, [&x, $(&$number),+], |[_, $($number),+]| $law)?;
                let new_memo = Memo::maker(&x, &[$(&$number),+]);
                map_costly($cx, [&x, $(&$number),+], DENSITY, || {
                    let memo = new_memo();
                    move |[x, $($number),+]: [f64; _]| memo.of($law).density(x, log)
                })
            }

            $(#[$p_help])+
            #[builtin($p_usage)]
            fn $p($cx: &mut Context, q: Value, $($parameter: $type,)+ lower_tail: Value, log_p: Value) -> Result<Value> {
                $(let $derived = $derivation;)?
                #[allow(dead_code, reason = "most families do not look")]
                const $asked: Asked = Asked::Probability;
                let scale = Scale::read($cx, [lower_tail, log_p], &[&q, $(&$number),+])?;
                let new_memo = Memo::maker(&q, &[$(&$number),+]);
                map_costly($cx, [&q, $(&$number),+], SERIES, || {
                    let memo = new_memo();
                    move |[q, $($number),+]: [f64; _]| memo.of($law).probability(q, scale)
                })
            }

            $(#[$q_help])+
            #[builtin($q_usage)]
            fn $q($cx: &mut Context, p: Value, $($parameter: $type,)+ lower_tail: Value, log_p: Value) -> Result<Value> {
                $(let $derived = $derivation;)?
                #[allow(dead_code, reason = "most families do not look")]
                const $asked: Asked = Asked::Quantile;
                let scale = Scale::read($cx, [lower_tail, log_p], &[&p, $(&$number),+])?;
                let new_memo = Memo::maker(&p, &[$(&$number),+]);
                map_costly($cx, [&p, $(&$number),+], SERIES, || {
                    let memo = new_memo();
                    move |[p, $($number),+]: [f64; _]| memo.of($law).quantile(p, scale)
                })
            }
        )*
        builtins![$($d, $p, $q),*];
    };
}

families! { cx, ASKED;
    /// The density of the uniform distribution.
    dunif "dunif(x, min = 0, max = 1, log = FALSE)"
    /// The probability of a value up to `q`, or beyond it, under the uniform distribution.
    punif "punif(q, min = 0, max = 1, lower.tail = TRUE, log.p = FALSE)"
    /// The quantiles of the uniform distribution.
    qunif "qunif(p, min = 0, max = 1, lower.tail = TRUE, log.p = FALSE)"
    (min: Value, max: Value) [min, max] => {
        invalid_if(ASKED != Asked::Density && !(max - min).is_finite(), without_spike(Uniform::law(min, max), ASKED))
    };

    /// The density of the exponential distribution.
    dexp "dexp(x, rate = 1, log = FALSE)"
    /// The probability of a value up to `q`, or beyond it, under the exponential distribution.
    pexp "pexp(q, rate = 1, lower.tail = TRUE, log.p = FALSE)"
    /// The quantiles of the exponential distribution.
    qexp "qexp(p, rate = 1, lower.tail = TRUE, log.p = FALSE)"
    (rate: Value) let mean = reciprocal(cx, rate)?; [mean] => without_spike(Weibull::exponential(mean), ASKED);

    /// The density of the Weibull distribution.
    dweibull "dweibull(x, shape, scale = 1, log = FALSE)"
    /// The probability of a value up to `q`, or beyond it, under the Weibull distribution.
    pweibull "pweibull(q, shape, scale = 1, lower.tail = TRUE, log.p = FALSE)"
    /// The quantiles of the Weibull distribution.
    qweibull "qweibull(p, shape, scale = 1, lower.tail = TRUE, log.p = FALSE)"
    (shape: Value, scale: Value) [shape, scale] => Weibull::law(shape, scale);

    /// The density of the log-normal distribution.
    dlnorm "dlnorm(x, meanlog = 0, sdlog = 1, log = FALSE)"
    /// The probability of a value up to `q`, or beyond it, under the log-normal distribution.
    plnorm "plnorm(q, meanlog = 0, sdlog = 1, lower.tail = TRUE, log.p = FALSE)"
    /// The quantiles of the log-normal distribution.
    qlnorm "qlnorm(p, meanlog = 0, sdlog = 1, lower.tail = TRUE, log.p = FALSE)"
    (meanlog: Value, sdlog: Value) [meanlog, sdlog] => {
        spanning_if(ASKED == Asked::Quantile, LogNormal::law(meanlog, sdlog), POSITIVE)
    };

    /// The density of the Cauchy distribution.
    dcauchy "dcauchy(x, location = 0, scale = 1, log = FALSE)"
    /// The probability of a value up to `q`, or beyond it, under the Cauchy distribution.
    pcauchy "pcauchy(q, location = 0, scale = 1, lower.tail = TRUE, log.p = FALSE)"
    /// The quantiles of the Cauchy distribution.
    qcauchy "qcauchy(p, location = 0, scale = 1, lower.tail = TRUE, log.p = FALSE)"
    (location: Value, scale: Value) [location, scale] => match ASKED {
        Asked::Quantile => invalid_if(scale.is_infinite(), Placed::or_point(Cauchy, location, scale)),
        _ => Placed::law(Cauchy, location, scale),
    };

    /// The density of Student's t distribution.
    dt "dt(x, df, ncp, log = FALSE)"
    /// The probability of a value up to `q`, or beyond it, under Student's t distribution.
    pt "pt(q, df, ncp, lower.tail = TRUE, log.p = FALSE)"
    /// The quantiles of Student's t distribution.
    qt "qt(p, df, ncp, lower.tail = TRUE, log.p = FALSE)"
    (df: Value, ncp: Option<Value>) let (ncp, is_shifted) = shift(ncp);
    [df, ncp] => spanning_if(ASKED == Asked::Quantile && !is_shifted, noncentral::student(df, ncp), REAL);

    /// The density of the gamma distribution.
    dgamma "dgamma(x, shape, rate = 1, scale = 1 / rate, log = FALSE)"
    /// The probability of a value up to `q`, or beyond it, under the gamma distribution.
    pgamma "pgamma(q, shape, rate = 1, scale = 1 / rate, lower.tail = TRUE, log.p = FALSE)"
    /// The quantiles of the gamma distribution.
    qgamma "qgamma(p, shape, rate = 1, scale = 1 / rate, lower.tail = TRUE, log.p = FALSE)"
    (shape: Value, rate: Option<Value>, scale: Option<Value>) let scale = gamma_scale(cx, rate, scale)?;
    [shape, scale] => spanning_if(ASKED == Asked::Quantile, Gamma::law(shape, scale), POSITIVE);

    /// The density of the chi-squared distribution.
    dchisq "dchisq(x, df, ncp = 0, log = FALSE)"
    /// The probability of a value up to `q`, or beyond it, under the chi-squared distribution.
    pchisq "pchisq(q, df, ncp = 0, lower.tail = TRUE, log.p = FALSE)"
    /// The quantiles of the chi-squared distribution.
    qchisq "qchisq(p, df, ncp = 0, lower.tail = TRUE, log.p = FALSE)"
    (df: Value, ncp: Option<Value>) let (ncp, is_shifted) = shift(ncp);
    [df, ncp] => spanning_if(ASKED == Asked::Quantile && !is_shifted, noncentral::chi_squared(df, ncp), POSITIVE);

    /// The density of the beta distribution.
    dbeta "dbeta(x, shape1, shape2, ncp = 0, log = FALSE)"
    /// The probability of a value up to `q`, or beyond it, under the beta distribution.
    pbeta "pbeta(q, shape1, shape2, ncp = 0, lower.tail = TRUE, log.p = FALSE)"
    /// The quantiles of the beta distribution.
    qbeta "qbeta(p, shape1, shape2, ncp = 0, lower.tail = TRUE, log.p = FALSE)"
    (a: Value, b: Value, ncp: Option<Value>) let (ncp, is_shifted) = shift(ncp); [a, b, ncp] => {
        let law = invalid_if(is_shifted && (a.min(b) == 0.0 || a.max(b).is_infinite()), noncentral::beta(a, b, ncp));
        let ends_come_first = match ASKED {
            Asked::Quantile => !matches!(law, Law::Invalid),
            asked => asked == Asked::Probability && is_shifted,
        };
        spanning_if(ends_come_first, law, [0.0, 1.0])
    };

    /// The density of the F distribution.
    df "df(x, df1, df2, ncp, log = FALSE)"
    /// The probability of a value up to `q`, or beyond it, under the F distribution.
    pf "pf(q, df1, df2, ncp, lower.tail = TRUE, log.p = FALSE)"
    /// The quantiles of the F distribution.
    qf "qf(p, df1, df2, ncp, lower.tail = TRUE, log.p = FALSE)"
    (df1: Value, df2: Value, ncp: Option<Value>) let (ncp, _) = shift(ncp);
    [df1, df2, ncp] => noncentral::fisher(df1, df2, ncp);

    /// The probability of each value under the binomial distribution.
    dbinom "dbinom(x, size, prob, log = FALSE)"
    /// The probability of a value up to `q`, or beyond it, under the binomial distribution.
    pbinom "pbinom(q, size, prob, lower.tail = TRUE, log.p = FALSE)"
    /// The quantiles of the binomial distribution.
    qbinom "qbinom(p, size, prob, lower.tail = TRUE, log.p = FALSE)"
    (size: Value, prob: Value) [size, prob] => {
        let law = Binomial::law(rounded_if(ASKED == Asked::Quantile, size), prob);
        invalid_if(ASKED != Asked::Density && size.is_infinite(), law)
    };

    /// The probability of each value under the Poisson distribution.
    dpois "dpois(x, lambda, log = FALSE)"
    /// The probability of a value up to `q`, or beyond it, under the Poisson distribution.
    ppois "ppois(q, lambda, lower.tail = TRUE, log.p = FALSE)"
    /// The quantiles of the Poisson distribution.
    qpois "qpois(p, lambda, lower.tail = TRUE, log.p = FALSE)"
    (lambda: Value) [lambda] => invalid_if(ASKED == Asked::Quantile && lambda.is_infinite(), Poisson::law(lambda));

    /// The probability of each value under the geometric distribution.
    dgeom "dgeom(x, prob, log = FALSE)"
    /// The probability of a value up to `q`, or beyond it, under the geometric distribution.
    pgeom "pgeom(q, prob, lower.tail = TRUE, log.p = FALSE)"
    /// The quantiles of the geometric distribution.
    qgeom "qgeom(p, prob, lower.tail = TRUE, log.p = FALSE)"
    (prob: Value) [prob] => NegativeBinomial::law(1.0, prob, false);

    /// The probability of each value under the negative binomial distribution.
    dnbinom "dnbinom(x, size, prob, mu, log = FALSE)"
    /// The probability of a value up to `q`, or beyond it, under the negative binomial distribution.
    pnbinom "pnbinom(q, size, prob, mu, lower.tail = TRUE, log.p = FALSE)"
    /// The quantiles of the negative binomial distribution.
    qnbinom "qnbinom(p, size, prob, mu, lower.tail = TRUE, log.p = FALSE)"
    (size: Value, prob: Option<Value>, mu: Option<Value>) let (given, is_mean) = prob_or_mu(prob, mu)?;
    [size, given] => {
        let is_endless = ASKED == Asked::Probability && !is_mean && size.is_infinite();
        invalid_if(is_endless, NegativeBinomial::law(size, given, is_mean))
    };

    /// The probability of each value under the hypergeometric distribution.
    dhyper "dhyper(x, m, n, k, log = FALSE)"
    /// The probability of a value up to `q`, or beyond it, under the hypergeometric distribution.
    phyper "phyper(q, m, n, k, lower.tail = TRUE, log.p = FALSE)"
    /// The quantiles of the hypergeometric distribution.
    qhyper "qhyper(p, m, n, k, lower.tail = TRUE, log.p = FALSE)"
    (m: Value, n: Value, k: Value) [m, n, k] => Hypergeometric::law([m, n, k].map(|count| rounded_if(ASKED != Asked::Density, count)));
}
