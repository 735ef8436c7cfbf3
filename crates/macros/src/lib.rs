//! `#[builtin]`, which declares an R function once, and `builtins!`, which lists a file's builtins.
//!
//! The expansion names items of `crate::eval`, so these macros serve the `vecr` crate only.

mod expand;
mod inputs;
mod signature;

use proc_macro::TokenStream;
use quote::quote;
use syn::punctuated::Punctuated;
use syn::{Ident, ItemFn, Token, parse_macro_input};

/// Makes a Rust function an R function. Its doc comment is the help page.
///
/// ```text
/// #[builtin("max(..., na.rm = FALSE)", primitive, group = "Summary")]
/// fn max(cx: &mut Context, dots: Operands, na_rm: bool) -> Result<Value>
/// ```
///
/// The function takes `&mut Context` first if it needs one, then one parameter for each of the signature's,
/// of a type that implements `FromArgument`. It returns a `Result` of anything that converts into a `Value`.
///
/// A default that is a constant is supplied when the argument is absent. Any other default only documents:
/// the parameter must be an `Option`. An `Option` is `None` when the argument is absent, or when it and the
/// default are both `NULL`.
///
/// One struct can stand for several parameters, in the place of the first: `#[gathers(data, na_action)] source: Source`.
/// Those are all its fields, each named as its parameter is, in lower case and with `_` for `.`.
///
/// | Option | Meaning |
/// |---|---|
/// | `generic` | Dispatches on its first argument. Unless primitive, it is also `name.default`. |
/// | `group = "Math"` | Dispatches to the methods of an S3 group too. |
/// | `primitive` | A primitive in GNU R: it dispatches on classed values only, and words some errors differently. |
/// | `invisible` | Its value is not printed. |
/// | `transparent` | Its value is printed or not as the last R code that it ran decided. |
/// | `alias = "name"` | Another name for it. May be repeated. |
/// | `quick = path` | A `fn(&[Value]) -> Option<Value>`, tried first when no argument is named. |
#[proc_macro_attribute]
pub fn builtin(options: TokenStream, item: TokenStream) -> TokenStream {
    let options = parse_macro_input!(options as expand::Options);
    let function = parse_macro_input!(item as ItemFn);
    expand::expand(&options, function).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Defines `BUILTINS`, the list of the given `#[builtin]` functions. One that is left out is dead code.
#[proc_macro]
pub fn builtins(functions: TokenStream) -> TokenStream {
    let functions = parse_macro_input!(functions with Punctuated::<Ident, Token![,]>::parse_terminated);
    let statics = functions.iter().map(expand::static_name);
    quote!(pub(in crate::library) static BUILTINS: &[&[crate::value::Builtin]] = &[#(&#statics),*];).into()
}
