//! Writes the static description of a builtin, and the adapter from matched arguments to its Rust parameters.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Expr, ExprLit, Ident, ItemFn, Lit, LitStr, Result, Token};

use crate::inputs::{Inputs, local};
use crate::signature::Signature;

pub struct Options {
    signature: LitStr,
    generic: bool,
    primitive: bool,
    visibility: TokenStream,
    group: Option<LitStr>,
    aliases: Vec<LitStr>,
    quick: Option<Expr>,
}

impl Parse for Options {
    fn parse(input: ParseStream) -> Result<Options> {
        fn value<T: Parse>(input: ParseStream) -> Result<T> {
            input.parse::<Token![=]>()?;
            input.parse()
        }
        let mut options = Options {
            signature: input.parse()?,
            generic: false,
            primitive: false,
            visibility: quote!(Visible),
            group: None,
            aliases: Vec::new(),
            quick: None,
        };
        while input.parse::<Option<Token![,]>>()?.is_some() && !input.is_empty() {
            let option: Ident = input.parse()?;
            match option.to_string().as_str() {
                "generic" => options.generic = true,
                "primitive" => options.primitive = true,
                "invisible" => options.visibility = quote!(Invisible),
                "transparent" => options.visibility = quote!(Transparent),
                "group" => (options.generic, options.group) = (true, Some(value(input)?)),
                "alias" => options.aliases.push(value(input)?),
                "quick" => options.quick = Some(value(input)?),
                _ => return Err(Error::new(option.span(), "no such option of #[builtin]")),
            }
        }
        Ok(options)
    }
}

pub fn static_name(function: &Ident) -> Ident {
    format_ident!("BUILTIN_{}", function.unraw().to_string().to_uppercase(), span = function.span())
}

pub fn expand(options: &Options, mut function: ItemFn) -> Result<TokenStream> {
    let fault = |message| Error::new(options.signature.span(), message);
    let usage = options.signature.value();
    let signature = Signature::parse(&usage).ok_or_else(|| fault("expected `name(parameters)`"))?;
    let help = help_page(&function).ok_or_else(|| fault("a builtin needs a doc comment, which is its help page"))?;

    let Inputs { arguments, passing } = Inputs::take(&mut function, &signature)?;
    let names: Vec<&str> = signature.parameters.iter().map(|parameter| parameter.name).collect();
    let locals: Vec<Ident> = (0..names.len()).map(local).collect();
    let readers = signature.parameters.iter().enumerate().map(|(at, parameter)| {
        let (name, default) = (parameter.name, optional(parameter.constant_default()));
        match name {
            "..." => quote!(crate::eval::FromDots::from_dots(cx, matched.take_dots())?),
            _ => quote!(crate::eval::FromArgument::read(cx, matched.take(#at), #name, || #default)?),
        }
    });

    let Options { generic, primitive, visibility, .. } = options;
    let (name, rust_name) = (signature.name, &function.sig.ident);
    let (dots, group) = (optional(names.iter().position(|&name| name == "...")), optional(options.group.as_ref()));
    let (dispatches_as, quick) = (optional(generic.then_some(name)), optional(options.quick.as_ref()));
    let entry = |name: String, code| quote!(crate::value::Builtin { name: #name, signature: #usage, help: #help, is_primitive: #primitive, code: &#code });
    let mut entries = vec![entry(name.into(), quote!(NATIVE))];
    entries.extend(options.aliases.iter().map(|alias| entry(alias.value(), quote!(NATIVE))));
    if *generic && !primitive {
        entries.push(entry(format!("{name}.default"), quote!(crate::eval::Native { generic: None, ..NATIVE })));
    }
    let (count, static_name) = (entries.len(), static_name(rust_name));

    Ok(quote! {
        #[allow(clippy::too_many_arguments, reason = "R's signature decides")]
        #function

        static #static_name: [crate::value::Builtin; #count] = {
            #[allow(unused_variables, clippy::useless_conversion, clippy::approx_constant)]
            fn adapter(
                cx: &mut crate::eval::Context,
                matched: &mut crate::eval::Matched,
            ) -> crate::value::Result<crate::value::Value> {
                #(let #locals = #readers;)*
                #rust_name(#(#arguments),*).map(Into::into)
            }
            const NATIVE: crate::eval::Native = crate::eval::Native {
                parameters: &[#(#names),*],
                passing: &[#(#passing),*],
                dots: #dots,
                generic: #dispatches_as,
                group: #group,
                primitive: #primitive,
                visibility: crate::eval::Visibility::#visibility,
                quick: #quick,
                run: adapter,
            };
            [#(#entries),*]
        };
    })
}

fn optional(tokens: Option<impl ToTokens>) -> TokenStream {
    tokens.map_or(quote!(None), |tokens| quote!(Some(#tokens)))
}

fn help_page(function: &ItemFn) -> Option<String> {
    let comments = function.attrs.iter().filter(|attribute| attribute.path().is_ident("doc"));
    let lines: Vec<String> = comments
        .filter_map(|comment| match &comment.meta.require_name_value().ok()?.value {
            Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value()),
            _ => None,
        })
        .map(|line| line.strip_prefix(' ').unwrap_or(&line).to_owned())
        .collect();
    (!lines.is_empty()).then(|| lines.join("\n"))
}
