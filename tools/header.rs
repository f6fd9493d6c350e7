//! Prints the C header: `cargo tool header > include/geolect.h`.
//!
//! cbindgen puts all types before all functions. Running it once for each topic keeps a type beside
//! its functions, so that the header can be read from top to bottom.

use std::{
    error::Error,
    io::{self, Write},
    path::Path,
};

use quote::{ToTokens, quote};
use syn::{FnArg, Item, PatType, PathArguments, ReturnType, TraitItem, TraitItemFn, Type};

/// Each section's files under `src/ffi`. A section may use only the types of those before it.
const SECTIONS: [(&str, &str); 17] = [
    ("Versions", "version"),
    ("Statuses and errors", "status"),
    ("Text, callbacks and files", "text callback file memory"),
    ("Positions", "geo/position"),
    ("Cells and their outlines", "geo/cells"),
    ("Surfaces and regions", "geo/surface"),
    ("Smoothing", "geo/smoother"),
    ("Locating posts", "locate/model locate/query locate/places locate/explanation"),
    ("Counting a set of posts", "geo/area locate/census"),
    ("Training", "locate/corpus locate/trainer locate/bigram"),
    ("What a model says about itself", "locate/info"),
    ("Evaluating a model", "locate/evaluation"),
    ("Tuning the bigram method", "locate/tuner"),
    ("Translating names", "translate/translator translate/target translate/query"),
    ("Mining", "translate/mining"),
    ("Evaluating a translator", "translate/evaluation"),
    ("Translating a map's features", "translate/feature"),
];

fn main() -> Result<(), Box<dyn Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut config = cbindgen::Config::from_file(root.join("cbindgen.toml"))?;
    let (header, trailer) = (config.header.take(), config.trailer.take());
    let mut out = io::stdout().lock();

    writeln!(out, "{}", header.unwrap_or_default())?;
    writeln!(out, "/* The release that this header is from. */")?;
    let manifest = std::fs::read_to_string(root.join("Cargo.toml"))?;
    let version = manifest.lines().find_map(|line| line.strip_prefix("version = "));
    let numbers = version.ok_or("Cargo.toml has no version")?.trim_matches('"').split(['.', '-']);
    for (part, number) in ["MAJOR", "MINOR", "PATCH"].into_iter().zip(numbers) {
        writeln!(out, "#define GEOLECT_VERSION_{part} {number}")?;
    }
    let folder = tempfile::tempdir()?;
    for (title, files) in SECTIONS {
        let mut builder = cbindgen::Builder::new().with_config(config.clone());
        for file in files.split(' ') {
            let source = std::fs::read_to_string(root.join(format!("src/ffi/{file}.rs")))?;
            for name in type_names(&source) {
                builder = builder.include_item(name);
            }
            let path = folder.path().join(file.replace('/', "_")).with_extension("rs");
            std::fs::write(&path, with_exports_declared(&source)?)?;
            builder = builder.with_src(path);
        }
        let mut section = Vec::new();
        builder.generate()?.write(&mut section);
        writeln!(out, "\n/* {:=<94} */\n", format!("==== {title} "))?;
        writeln!(out, "{}", String::from_utf8(section)?.trim())?;
    }
    Ok(write!(out, "\n{}", trailer.unwrap_or_default())?)
}

/// cbindgen leaves out a type that no function of its own section uses, unless it is named.
fn type_names(source: &str) -> impl Iterator<Item = &str> {
    source.lines().filter_map(|line| match line.split([' ', '(', '<']).collect::<Vec<_>>()[..] {
        ["pub", "struct" | "enum" | "type", name, ..] => Some(name),
        _ => None,
    })
}

/// cbindgen does not look into macros, so each `exports!` gives way to its functions' declarations.
fn with_exports_declared(source: &str) -> syn::Result<String> {
    let mut declared = String::new();
    for item in syn::parse_file(source)?.items {
        match item {
            Item::Macro(it) if it.mac.path.is_ident("exports") => {
                // A trait's functions may lack a body, as those that free a handle do.
                let tokens = it.mac.tokens;
                for item in syn::parse2::<syn::ItemTrait>(quote!(trait Exports { #tokens }))?.items
                {
                    let TraitItem::Fn(function) = item else { continue };
                    declared += &declaration(function);
                }
            }
            item => declared += &item.to_token_stream().to_string(),
        }
    }
    Ok(declared)
}

/// A function as C sees it, by the rules in `src/ffi/exports.rs`.
fn declaration(TraitItemFn { attrs, sig, .. }: TraitItemFn) -> String {
    let arguments = sig.inputs.iter().map(|argument| match argument {
        FnArg::Typed(PatType { pat, ty, .. }) => match &**ty {
            Type::Array(syn::TypeArray { elem, len, .. }) => {
                quote!(#pat: *const #elem, #len: usize)
            }
            _ => quote!(#argument),
        },
        FnArg::Receiver(_) => quote!(#argument),
    });
    let out = match generic_result(&sig.output) {
        Some((kind, _)) if kind == "Checked" => Some(quote!()),
        Some((kind, value)) if kind == "Filled" => Some(quote!(out: *mut #value,)),
        Some((kind, value)) if kind == "Created" => Some(quote!(out: *mut *mut #value,)),
        _ => None,
    };
    let (name, result) = (&sig.ident, &sig.output);
    let signature = match out {
        Some(out) => {
            quote!((#(#arguments,)* #out error: *mut *mut geolect_error) -> geolect_status)
        }
        None => quote!((#(#arguments),*) #result),
    };
    quote!(#(#attrs)* #[unsafe(no_mangle)] pub extern "C" fn #name #signature {}).to_string()
}

/// `A` and `B`, if the result is `A<B>`.
fn generic_result(result: &ReturnType) -> Option<(&syn::Ident, &syn::GenericArgument)> {
    let ReturnType::Type(_, result) = result else { return None };
    let Type::Path(result) = &**result else { return None };
    let last = result.path.segments.last()?;
    let PathArguments::AngleBracketed(inner) = &last.arguments else { return None };
    Some((&last.ident, inner.args.first()?))
}
