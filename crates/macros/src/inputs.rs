//! Pairs a builtin's Rust parameters with those of its R signature.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::punctuated::Punctuated;
use syn::{Error, FnArg, Ident, ItemFn, Result, Token, Type};

use crate::signature::Signature;

pub struct Inputs {
    /// What the adapter passes for each Rust parameter.
    pub arguments: Vec<TokenStream>,
    /// The `Passing` of each R parameter.
    pub passing: Vec<TokenStream>,
}

/// The variable in which the adapter holds the R parameter at `place`.
pub fn local(place: usize) -> Ident {
    format_ident!("argument_{place}")
}

impl Inputs {
    /// Takes the `#[gathers]` attributes off `function`.
    pub fn take(function: &mut ItemFn, signature: &Signature) -> Result<Inputs> {
        let span = function.sig.ident.span();
        let mismatch = || Error::new(span, "the function needs one parameter for each of the signature's");
        let names: Vec<String> =
            signature.parameters.iter().map(|parameter| parameter.name.replace('.', "_").to_lowercase()).collect();
        let mut passing: Vec<Option<TokenStream>> = vec![None; names.len()];
        let mut arguments = Vec::new();
        for input in &mut function.sig.inputs {
            let FnArg::Typed(input) = input else { continue };
            let ty = &*input.ty;
            if arguments.is_empty() && matches!(ty, Type::Reference(_)) {
                arguments.push(quote!(cx));
            } else if let Some(at) = input.attrs.iter().position(|attribute| attribute.path().is_ident("gathers")) {
                let mut fields = Vec::new();
                for field in input.attrs.remove(at).parse_args_with(Punctuated::<Ident, Token![,]>::parse_terminated)? {
                    let name = field.unraw().to_string();
                    let place = names.iter().position(|own| *own == name).ok_or_else(mismatch)?;
                    passing[place] = Some(quote!(crate::eval::Passing::of_field::<#ty, _>(|group| &group.#field)));
                    let local = local(place);
                    fields.push(quote!(#field: #local));
                }
                arguments.push(quote!(#ty { #(#fields),* }));
            } else {
                let place = passing.iter().position(Option::is_none).ok_or_else(mismatch)?;
                passing[place] = Some(match signature.parameters[place].name {
                    "..." => quote!(<#ty as crate::eval::FromDots>::PASSING),
                    _ => quote!(<#ty as crate::eval::FromArgument>::PASSING),
                });
                let local = local(place);
                arguments.push(quote!(#local));
            }
        }
        let passing = passing.into_iter().collect::<Option<Vec<_>>>().ok_or_else(mismatch)?;
        Ok(Inputs { arguments, passing })
    }
}
