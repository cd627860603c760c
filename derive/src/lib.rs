//! `#[derive(Generate)]`. Use it through the feature `derive` of `gridiff-harness`.

#![forbid(unsafe_code)]

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Data, DataEnum, DeriveInput, Error, Field, Fields, parse_quote};

/// Lets a struct or an enum be drawn, field by field.
///
/// A field is any value of its type, unless `#[draw(..)]` names a method of `Draw`. Its arguments may use the named
/// fields above it.
///
/// ```text
/// #[derive(Debug, Generate)]
/// struct Graph {
///     #[draw(int(1..=30))]
///     n: usize,
///     #[draw(list(.., |draw| (draw.int(0..n), draw.int(0..n), draw.any())))]
///     edges: Vec<(usize, usize, u8)>,
/// }
/// ```
#[proc_macro_derive(Generate, attributes(draw))]
pub fn derive_generate(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    syn::parse(input).and_then(implementation).unwrap_or_else(Error::into_compile_error).into()
}

/// The name of the `Draw`, which no field's name can shadow.
fn draw() -> Ident {
    Ident::new("draw", Span::mixed_site())
}

fn implementation(mut input: DeriveInput) -> syn::Result<TokenStream> {
    let name = &input.ident;
    let value = match &input.data {
        Data::Struct(data) => construction(quote!(Self), &data.fields)?,
        Data::Enum(data) => any_variant(name, data)?,
        Data::Union(_) => return Err(Error::new(name.span(), "a union cannot be generated")),
    };
    for parameter in input.generics.type_params_mut() {
        parameter.bounds.push(parse_quote!(::gridiff_harness::Generate));
    }
    let (parameters, arguments, conditions) = input.generics.split_for_impl();
    let draw = draw();
    Ok(quote! {
        #[automatically_derived]
        impl #parameters ::gridiff_harness::Generate for #name #arguments #conditions {
            fn generate(#draw: &mut ::gridiff_harness::Draw) -> Self {
                #value
            }
        }
    })
}

fn any_variant(name: &Ident, data: &DataEnum) -> syn::Result<TokenStream> {
    let mut variants: Vec<_> = data.variants.iter().collect();
    if variants.is_empty() {
        return Err(Error::new(name.span(), "an enum without variants cannot be generated"));
    }
    // The first choice is the one that is made when a value has to end.
    let is_leaf = |fields: &Fields| !fields.iter().any(|field| mentions(field.ty.to_token_stream(), name));
    if let Some(leaf) = variants.iter().position(|variant| is_leaf(&variant.fields)) {
        variants[..=leaf].rotate_right(1);
    }
    let mut arms = Vec::new();
    for (index, variant) in variants.iter().enumerate() {
        let variant_name = &variant.ident;
        let value = construction(quote!(Self::#variant_name), &variant.fields)?;
        arms.push(if index + 1 == variants.len() { quote!(_ => #value) } else { quote!(#index => #value) });
    }
    let count = variants.len();
    let draw = draw();
    Ok(quote!(match #draw.variant(#count) { #(#arms,)* }))
}

fn mentions(tokens: TokenStream, name: &Ident) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(word) => word == *name || word == "Self",
        TokenTree::Group(group) => mentions(group.stream(), name),
        TokenTree::Punct(_) | TokenTree::Literal(_) => false,
    })
}

/// A block that draws each field into a variable, and then builds the value.
fn construction(path: TokenStream, fields: &Fields) -> syn::Result<TokenStream> {
    let mut statements = Vec::new();
    let mut members = Vec::new();
    for ((field, member), index) in fields.iter().zip(fields.members()).zip(0usize..) {
        let variable = field.ident.clone().unwrap_or_else(|| format_ident!("field_{index}"));
        let kind = &field.ty;
        let value = drawing(field)?;
        statements.push(quote!(let #variable: #kind = #value;));
        members.push(quote!(#member: #variable));
    }
    Ok(quote!({ #(#statements)* #path { #(#members),* } }))
}

fn drawing(field: &Field) -> syn::Result<TokenStream> {
    let draw = draw();
    match field.attrs.iter().find(|attribute| attribute.path().is_ident("draw")) {
        Some(attribute) => {
            let call = &attribute.meta.require_list()?.tokens;
            Ok(quote!(#draw.#call))
        }
        // A type that cannot be generated is then blamed at its field.
        None => Ok(quote_spanned!(field.ty.span()=> #draw.any())),
    }
}
