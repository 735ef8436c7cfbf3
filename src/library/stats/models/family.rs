//! Family objects: a link and a distribution as a list of R functions, and back.
//!
//! The functions that vecr makes name their link or distribution in their bodies. A fit knows them by that and runs
//! the Rust directly; any that a script has put in their place it calls.

use super::links::{LAWS, LINKS, Law, Link, Outcome};
use super::parameters::is_one_number;
use super::{doubles, part, unless_null};
use crate::library::base::environments::environment_of;
use crate::library::base::functions::make_function;
use crate::library::base::parse::parse_one;
use crate::library::base::rounding::round_to;
use crate::library::prelude::*;
use crate::value::Data;

const WORKER: &str = ".family";

/// Work for one element, in additions, by which threads are called in.
const COST: usize = 20;
const BLOCK: usize = 8192;

fn link_named(name: &str) -> Option<&'static Link> {
    LINKS.iter().find(|link| link.name == name)
}

fn law_named(name: &str) -> Option<&'static Law> {
    LAWS.iter().find(|law| law.name == name.trim_start_matches("quasi"))
}

/// One of a family's functions.
pub enum Member<T> {
    Own(T),
    Script(Value),
}

pub type Curve = Member<fn(f64) -> f64>;
type Check = Member<fn(f64) -> bool>;
type Deviance = Member<fn(f64, f64) -> f64>;

fn own_curve(owner: &str, role: &str) -> Option<fn(f64) -> f64> {
    Some(match role {
        "linkfun" => link_named(owner)?.link,
        "linkinv" => link_named(owner)?.mean,
        "mu.eta" => link_named(owner)?.slope,
        "variance" => law_named(owner)?.variance,
        _ => return None,
    })
}

fn own_check(owner: &str, role: &str) -> Option<fn(f64) -> bool> {
    match role {
        "valideta" => Some(link_named(owner)?.is_valid),
        "validmu" => Some(law_named(owner)?.is_valid),
        _ => None,
    }
}

fn own_deviance(owner: &str, role: &str) -> Option<fn(f64, f64) -> f64> {
    law_named(owner).filter(|_| role == "dev.resids").map(|law| law.deviance)
}

impl<T> Member<T> {
    fn read(function: Value, own: fn(&str, &str) -> Option<T>) -> Member<T> {
        let recognised = || {
            let body = function.as_closure()?.definition.body.as_call().filter(|call| call.is_call_to(WORKER))?;
            let [owner, role, ..] = &body.arguments[..] else { return None };
            own(owner.value.as_string()?, role.value.as_string()?)
        };
        recognised().map_or_else(|| Member::Script(function.clone()), Member::Own)
    }
}

fn call_for_each(cx: &mut Context, function: &Value, columns: &[&[f64]]) -> Result<Vec<f64>> {
    let results = doubles(&cx.apply(function, columns.iter().map(|column| Value::from(column.to_vec())))?)?;
    match results[..] {
        [only] => Ok(vec![only; columns[0].len()]),
        _ if results.len() == columns[0].len() => Ok(results),
        _ => bail!("a function of the family must give one number for each observation"),
    }
}

/// `each(0)`, `each(1)` and so on, on as many threads as that is worth.
fn tabulate(cx: &Context, count: usize, each: impl Fn(usize) -> f64 + Sync) -> Result<Vec<f64>> {
    let mut results = vec![0.0; count];
    cx.engine.share(results.chunks_mut(BLOCK).enumerate(), count * COST, |(block, results)| {
        results.iter_mut().zip(block * BLOCK..).for_each(|(result, at)| *result = each(at));
    })?;
    Ok(results)
}

impl Curve {
    pub fn map(&self, cx: &mut Context, xs: &[f64]) -> Result<Vec<f64>> {
        match *self {
            Member::Own(curve) => tabulate(cx, xs.len(), |at| if xs[at].is_nan() { xs[at] } else { curve(xs[at]) }),
            Member::Script(ref function) => call_for_each(cx, function, &[xs]),
        }
    }
}

impl Check {
    pub fn holds(&self, cx: &mut Context, xs: &[f64]) -> Result<bool> {
        match self {
            Member::Own(is_valid) => Ok(xs.iter().all(|&x| is_valid(x))),
            Member::Script(absent) if absent.is_null() => Ok(true),
            Member::Script(function) => Ok(cx.apply(function, [Value::from(xs.to_vec())])?.first::<f64>()? == 1.0),
        }
    }
}

impl Deviance {
    /// For each observation. The slices are equally long.
    pub fn each(&self, cx: &mut Context, y: &[f64], means: &[f64], weights: &[f64]) -> Result<Vec<f64>> {
        match *self {
            Member::Own(deviance) => tabulate(cx, y.len(), |at| weights[at] * deviance(y[at], means[at])),
            Member::Script(ref function) => call_for_each(cx, function, &[y, means, weights]),
        }
    }
}

pub struct Family {
    pub value: Value,
    pub name: Str,
    pub link: Curve,
    pub mean: Curve,
    pub slope: Curve,
    pub variance: Curve,
    pub deviance: Deviance,
    pub predictor_check: Check,
    pub mean_check: Check,
}

impl Family {
    /// From a family, the function that makes one, or that function's name.
    pub fn given(cx: &mut Context, given: Option<Value>) -> Result<Family> {
        let given = given.unwrap_or("gaussian".into());
        if given.as_list().is_some() {
            return Family::read(&given);
        }
        let make = <Function as crate::eval::FromArgument>::from_value(cx, given, "family")?;
        Family::read(&cx.apply(&make, [] as [Value; 0])?)
    }

    pub fn read(value: &Value) -> Result<Family> {
        let Some(name) = part(value, "family").as_string().cloned() else { bail!("'family' not recognized") };
        let [link, mean, slope, variance] =
            ["linkfun", "linkinv", "mu.eta", "variance"].map(|role| Member::read(part(value, role), own_curve));
        let [predictor_check, mean_check] =
            ["valideta", "validmu"].map(|role| Member::read(part(value, role), own_check));
        let deviance = Member::read(part(value, "dev.resids"), own_deviance);
        Ok(Family { value: value.clone(), name, link, mean, slope, variance, deviance, predictor_check, mean_check })
    }

    /// Runs the family's `initialize`, and gives the response, weights, trials and starting means that it leaves.
    pub fn initialise(&self, cx: &mut Context, response: Value, weights: Vec<f64>) -> Result<[Vec<f64>; 4]> {
        let (rows, scope) = (weights.len(), Env::new(&cx.global));
        let given = [
            ("y", response),
            ("weights", weights.into()),
            ("nobs", Value::count(rows)),
            ("family", self.value.clone()),
        ];
        let unset = ["start", "etastart", "mustart"].map(|name| (name, Value::NULL));
        given.into_iter().chain(unset).try_for_each(|(name, value)| scope.set(&name.into(), value))?;
        scope.set(&"n".into(), vec![1.0; rows].into())?;
        cx.call_base("eval", [part(&self.value, "initialize"), scope.clone().into()])?;
        let [y, weights, trials, means] =
            ["y", "weights", "n", "mustart"].map(|name| doubles(&scope.binding(&name.into()).into()));
        let all = [y?, weights?, trials?, means?];
        if all.iter().all(|one| one.len() == rows) { Ok(all) } else { bail!("the response does not suit the family") }
    }
}

/// Does the work of a family's `initialize`, on the variables of the place where that is evaluated.
#[builtin(".family_start(name)", invisible)]
fn start(cx: &mut Context, name: Str) -> Result<Value> {
    let (law, scope) = (law_named(&name).ok_or_else(|| Error::invalid("name"))?, cx.env);
    let (response, weights) = (cx.eval(&Value::symbol("y"), scope)?, cx.eval(&Value::symbol("weights"), scope)?);
    let (mut y, mut weights, is_binomial) =
        (response.cast::<f64>(cx)?.into_owned(), doubles(&weights)?, law.name == "binomial");
    let is_fractional = |count: f64| name.as_str() == "binomial" && (count - count.round()).abs() > 1e-3;
    let mut start_weights = weights.clone();
    if let Some((rows, 2)) = response.matrix_dim().filter(|_| is_binomial) {
        if y.iter().copied().any(is_fractional) {
            cx.warn("non-integer counts in a binomial glm!")?;
        }
        start_weights = y.split_off(rows).iter().zip(&y).map(|(failures, successes)| failures + successes).collect();
        y.iter_mut().zip(&start_weights).for_each(|(y, &trials)| *y = if trials == 0.0 { 0.0 } else { *y / trials });
        weights.iter_mut().zip(&start_weights).for_each(|(weight, trials)| *weight *= trials);
        scope.set(&"n".into(), start_weights.clone().into())?;
    } else if response.is_factor() && is_binomial {
        y.iter_mut().for_each(|y| *y = f64::from(*y != 1.0));
    } else if response.is_factor() {
        bail!("a factor can be the response only of a binomial model");
    } else if y.iter().zip(&weights).any(|(y, weight)| is_fractional(y * weight)) {
        cx.warn("non-integer #successes in a binomial glm!")?;
    }
    if !y.iter().all(|&y| (law.can_be_observed)(y)) {
        bail!("{}", law.complaint);
    }
    let means = y.iter().zip(start_weights).map(|(&y, weight)| (law.start)(y, weight)).collect();
    let results = [("mustart", means), ("y", y.into()), ("weights", weights.into())];
    results.into_iter().try_for_each(|(name, value)| scope.set(&name.into(), value)).map(|()| Value::NULL)
}

/// Does the work of the functions in family objects.
#[builtin(".family(owner, role, ...)")]
fn work(cx: &mut Context, owner: Str, role: Str, dots: Dots) -> Result<Value> {
    let mut columns = dots.values().map(doubles).collect::<Result<Vec<_>>>()?;
    let longest = columns.iter().map(Vec::len).max().unwrap_or(0);
    let recycled =
        |own: &Vec<f64>| own.iter().copied().chain(own.is_empty().then_some(NA_REAL)).cycle().take(longest).collect();
    columns = columns.iter().map(recycled).collect();
    let results = match &columns[..] {
        [x] if let Some(curve) = own_curve(&owner, &role) => Member::Own(curve).map(cx, x)?,
        [x] if let Some(check) = own_check(&owner, &role) => return Member::Own(check).holds(cx, x).map(Value::from),
        [y, means, weights] if let Some(own) = own_deviance(&owner, &role) => {
            Member::Own(own).each(cx, y, means, weights)?
        }
        [_, _, _, _, _] if owner.starts_with("quasi") => return Ok(NA_REAL.into()),
        [y, trials, means, weights, deviance] if let Some(law) = law_named(&owner) => {
            let deviance = deviance.first().copied().unwrap_or(NA_REAL);
            return (law.aic)(cx, &Outcome { y, trials, means, weights, deviance }).map(Value::from);
        }
        _ => return Err(Error::invalid("role")),
    };
    let shape = dots.values().next().filter(|x| x.len() == longest).map(|x| x.attributes().shape());
    Value::from(results).with_attributes(shape.unwrap_or_default())
}

fn member(cx: &Context, owner: &str, role: &'static str, parameters: &[&str]) -> Result<(&'static str, Value)> {
    let body = Value::call(
        WORKER,
        [owner.into(), role.into()].into_iter().chain(parameters.iter().copied().map(Value::symbol)),
    );
    let formals = Value::record(parameters.iter().map(|&name| (name, Value::MISSING)));
    Ok((role, make_function(&formals, body, cx.base.clone())?))
}

/// The functions of a link: `"logit"`, `"probit"`, `"cauchit"`, `"cloglog"`, `"identity"`, `"log"`, `"sqrt"`,
/// `"1/mu^2"` or `"inverse"`.
#[builtin("make.link(link)")]
fn make_link(cx: &mut Context, given: Value) -> Result<Value> {
    let link = match given.as_string() {
        Some(name) => link_named(name),
        None if given.len() == 1 && given.type_of().is_number() => {
            LINKS.get((given.cast::<i32>(cx)?[0] as usize).wrapping_sub(1))
        }
        None => None,
    };
    let Some(Link { name, .. }) = link else { bail!("‘{}’ link not recognised", given.first::<Str>()?) };
    let roles = [("linkfun", "mu"), ("linkinv", "eta"), ("mu.eta", "eta"), ("valideta", "eta")];
    let members = roles.into_iter().map(|(role, parameter)| member(cx, name, role, &[parameter]));
    Value::record(members.chain([Ok(("name", given))]).collect::<Result<Vec<_>>>()?).with_class(&["link-glm"])
}

/// The link `mu^lambda`, which is the logarithm unless `lambda` is positive.
#[builtin("power(lambda = 1)")]
fn power(cx: &mut Context, lambda: Value) -> Result<Value> {
    const MEMBERS: [(&str, &str); 4] = [
        ("linkfun", "function(mu) mu^lambda"),
        ("linkinv", "function(eta) pmax(eta^(1 / lambda), .Machine$double.eps)"),
        ("mu.eta", "function(eta) pmax(eta^(1 / lambda - 1) / lambda, .Machine$double.eps)"),
        ("valideta", "function(eta) all(is.finite(eta) & eta > 0)"),
    ];
    let exponent = if is_one_number(cx, &lambda)? { lambda.first()? } else { f64::NAN };
    if exponent.is_nan() {
        return Err(Error::invalid("lambda"));
    } else if exponent <= 0.0 || exponent == 1.0 {
        return make_link(cx, if exponent == 1.0 { "identity" } else { "log" }.into());
    }
    let (scope, mut fields) = (environment_of(&Value::record([("lambda", lambda)]), &cx.base)?, Vec::new());
    for (role, code) in MEMBERS {
        let code = parse_one(code, cx)?;
        fields.push((role, cx.eval(&code, &scope)?));
    }
    fields.push(("name", format!("mu^{}", Value::from(round_to(exponent, 3.0)).first::<Str>()?).into()));
    Value::record(fields).with_class(&["link-glm"])
}

/// What was written for an argument if that is one of some names, and otherwise its value.
fn name_or_value(cx: &mut Context, given: &Lazy, is_name: impl Fn(&str) -> bool) -> Result<Value> {
    let written = crate::format::deparse_line(given.expression())?;
    if is_name(&written) || is_name(&written.replace(' ', "")) {
        Ok(written.replace(' ', "").into())
    } else {
        given.force(cx)
    }
}

/// `law` is the name of the distribution, after `quasi` if it has no likelihood.
fn family_object(cx: &mut Context, name: &str, law: &str, link: &Lazy) -> Result<Vec<(&'static str, Value)>> {
    let link = match name_or_value(cx, link, |name| link_named(name).is_some())? {
        link if link.inherits("link-glm") => link,
        name => make_link(cx, name.first::<Str>()?.into())?,
    };
    let (of_link, start) = (|role| (role, part(&link, role)), Value::call(".family_start", [law.into()]));
    Ok(vec![
        ("family", name.into()),
        ("link", part(&link, "name")),
        of_link("linkfun"),
        of_link("linkinv"),
        member(cx, law, "variance", &["mu"])?,
        member(cx, law, "dev.resids", &["y", "mu", "wt"])?,
        member(cx, law, "aic", &["y", "n", "mu", "wt", "dev"])?,
        of_link("mu.eta"),
        ("initialize", Value::boxed(Data::Expression(vec![start]))),
        member(cx, law, "validmu", &["mu"])?,
        of_link("valideta"),
        ("dispersion", if matches!(law, "binomial" | "poisson") { 1.0 } else { NA_REAL }.into()),
    ])
}

/// A family for `glm` that has a link and a variance but no likelihood.
#[builtin("quasi(link = 'identity', variance = 'constant')")]
fn quasi(cx: &mut Context, link: Lazy, variance: Lazy) -> Result<Value> {
    let law_for = |name: &str| LAWS.iter().find(|law| law.variance_name == name);
    let variance = name_or_value(cx, &variance, |name| law_for(name).is_some())?.first::<Str>()?;
    let law = law_for(&variance).ok_or_else(|| Error::invalid("variance"))?;
    let mut fields = family_object(cx, "quasi", &format!("quasi{}", law.name), &link)?;
    fields.insert(fields.len() - 1, ("varfun", variance.into()));
    Value::record(fields).with_class(&["family"])
}

/// The family of a fitted model.
#[builtin("family(object, ...)", generic)]
fn family(cx: &mut Context, object: Value, _: SpareDots) -> Result<Value> {
    match unless_null(part(&object, "family")) {
        None if object.inherits("lm") => Ok(Family::given(cx, None)?.value),
        found => found.ok_or_else(|| crate::eval::no_method("family", &object.dispatch_class())),
    }
}

/// Prints the names of a family and its link.
#[builtin("print.family(x, ...)", invisible)]
fn print_family(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    let (family, link) = (part(&x, "family").first::<Str>()?, part(&x, "link").first::<Str>()?);
    cx.output(&format!("\nFamily: {family} \nLink function: {link} \n\n")).map(|()| x)
}

macro_rules! families {
    ($($(#[$help:meta])+ $function:ident as $usage:literal;)*) => {
        $(
            $(#[$help])+
            #[builtin($usage)]
            fn $function(cx: &mut Context, link: Lazy) -> Result<Value> {
                let name = $usage.split('(').next().unwrap_or_default();
                Value::record(family_object(cx, name, name, &link)?).with_class(&["family"])
            }
        )*
        builtins![start, work, make_link, power, quasi, family, print_family, $($function),*];
    };
}

families! {
    /// The family for `glm` of normal errors.
    gaussian as "gaussian(link = 'identity')";
    /// The family for `glm` of proportions: 0 or 1, a factor, or a matrix of successes and failures.
    binomial as "binomial(link = 'logit')";
    /// The family for `glm` of counts.
    poisson as "poisson(link = 'log')";
    /// The family for `glm` of positive amounts whose spread grows with their mean.
    gamma as "Gamma(link = 'inverse')";
    /// The family for `glm` of positive amounts whose variance grows with the cube of their mean.
    inverse_gaussian as "inverse.gaussian(link = '1/mu^2')";
    /// The binomial family, with a dispersion to estimate.
    quasibinomial as "quasibinomial(link = 'logit')";
    /// The Poisson family, with a dispersion to estimate.
    quasipoisson as "quasipoisson(link = 'log')";
}
