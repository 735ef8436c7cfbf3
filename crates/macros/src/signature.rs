//! Reads an R usage line such as `round(x, digits = 0, ...)`.

use proc_macro2::TokenStream;
use quote::quote;

pub struct Signature<'a> {
    pub name: &'a str,
    pub parameters: Vec<Parameter<'a>>,
}

pub struct Parameter<'a> {
    pub name: &'a str,
    pub default: Option<&'a str>,
}

impl<'a> Signature<'a> {
    pub fn parse(text: &'a str) -> Option<Signature<'a>> {
        let (name, rest) = match text.strip_prefix('`') {
            Some(quoted) => quoted.split_once("`(")?,
            None => text.split_once('(')?,
        };
        let parameters = split_at_commas(rest.strip_suffix(')')?).into_iter().map(|text| match text.split_once('=') {
            Some((name, default)) => Parameter { name: name.trim(), default: Some(default.trim()) },
            None => Parameter { name: text.trim(), default: None },
        });
        Some(Signature { name, parameters: parameters.filter(|parameter| !parameter.name.is_empty()).collect() })
    }
}

impl Parameter<'_> {
    /// A Rust expression for the default, if that is a constant.
    pub fn constant_default(&self) -> Option<TokenStream> {
        let text = self.default?;
        let constant = match text {
            "NULL" => quote!(crate::value::Value::NULL),
            "TRUE" => quote!(true),
            "FALSE" => quote!(false),
            "NA" => quote!(crate::value::Logical::NA),
            "NA_integer_" => quote!(crate::value::NA_INTEGER),
            "NA_real_" => quote!(crate::value::NA_REAL),
            "NA_character_" => quote!(crate::value::Str::NA),
            "Inf" => quote!(f64::INFINITY),
            "-Inf" => quote!(f64::NEG_INFINITY),
            _ if let Some(Ok(integer)) = text.strip_suffix('L').map(str::parse::<i32>) => quote!(#integer),
            _ if let Some(double) = text.parse::<f64>().ok().filter(|x| x.is_finite()) => quote!(#double),
            _ => {
                let string = syn::parse_str::<syn::LitStr>(&text.replace('\'', "\"")).or_else(|_| syn::parse_str(text));
                string.map(|string| quote!(#string)).ok()?
            }
        };
        Some(quote!(crate::value::Value::from(#constant)))
    }
}

/// Splits at the commas that are outside brackets and quotes.
fn split_at_commas(text: &str) -> Vec<&str> {
    let (mut depth, mut quote, mut escaped) = (0, None, false);
    let is_separator = |c: char| {
        match (quote, c) {
            (Some(_), _) if std::mem::take(&mut escaped) => {}
            (Some(_), '\\') => escaped = true,
            (Some(open), _) if c == open => quote = None,
            (Some(_), _) => {}
            (None, '"' | '\'') => quote = Some(c),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth -= 1,
            (None, _) => return c == ',' && depth == 0,
        }
        false
    };
    text.split(is_separator).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn defaults_may_hold_commas_and_brackets() {
        let signature = Signature::parse(r#"`f<-`(x, sep = ",)", type = c("a", "b"), ...)"#).unwrap();
        let parameters: Vec<_> =
            signature.parameters.iter().map(|p| (p.name, p.constant_default().is_some())).collect();
        assert_eq!(signature.name, "f<-");
        assert_eq!(parameters, [("x", false), ("sep", true), ("type", false), ("...", false)]);
    }
}
