//! Generics of fitted models, for which scripts write their own methods.

use crate::library::prelude::*;

/// The coefficients of a fitted model: by default, its field of that name.
#[builtin("coef(object, ...)", generic)]
fn coef(object: Value, _: NoDots) -> Result<Value> {
    super::results::field(&object, "coefficients")
}

macro_rules! generics {
    ($($(#[$help:meta])+ $function:ident as $usage:literal;)*) => {
        $(
            $(#[$help])+
            #[builtin($usage, generic)]
            fn $function(object: Value, _: LazyDots) -> Result<Value> {
                let (generic, class) = ($usage.trim_end_matches("(object, ...)"), object.class().first::<Str>()?);
                Err(Error::unsupported(format_args!("{generic}() for an object of class \"{class}\"")))
            }
        )*
        builtins![coef, $($function),*];
    };
}

generics! {
    /// Confidence intervals, by the method that a script defines for the object's class.
    confint as "confint(object, ...)";
    /// Predictions, by the method that a script defines for the object's class.
    predict as "predict(object, ...)";
    /// The covariance of the estimates, by the method that a script defines for the object's class.
    vcov as "vcov(object, ...)";
    /// The log-likelihood, by the method that a script defines for the object's class.
    log_likelihood as "logLik(object, ...)";
    /// Simulated responses, by the method that a script defines for the object's class.
    simulate as "simulate(object, ...)";
}
