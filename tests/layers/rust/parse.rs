//! Lists the names and paths in each module, as they are written.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Ident, Spacing, TokenStream, TokenTree};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Attribute, ImplItem, Item, ItemMod, ItemUse, Meta, Token, UseTree};

use crate::import::{Path, Sources};

/// Every module of a crate, by its path from the root.
pub(super) type Modules = BTreeMap<Path, Module>;

#[derive(Default)]
pub(super) struct Module {
    pub(super) file: String,
    /// The items that it defines, and its child modules.
    pub(super) defined: BTreeSet<String>,
    /// The path that each name from a `use` stands for.
    pub(super) aliases: BTreeMap<String, Path>,
    /// Each path in it, with its line. That of a glob ends in `*`.
    pub(super) mentions: Vec<(Path, usize)>,
}

/// Reads the crate whose root is the file `root`, following its `mod` items.
pub(super) fn modules(sources: &Sources, root: &str) -> Modules {
    let mut parser = Parser { sources, modules: Modules::new(), current: Path::new() };
    parser.read_file(root);
    parser.modules
}

struct Parser<'a> {
    sources: &'a Sources,
    modules: Modules,
    current: Path,
}

impl Parser<'_> {
    fn module(&mut self) -> &mut Module {
        self.modules.entry(self.current.clone()).or_default()
    }

    fn read_file(&mut self, file: &str) {
        let parsed = syn::parse_file(&self.sources[file]);
        self.module().file = file.to_owned();
        self.visit_file(&parsed.unwrap_or_else(|error| panic!("{file} is not Rust: {error}")));
    }

    fn mention(&mut self, names: &[Ident]) {
        // A name by itself is local, or comes from a `use` that has been noted already.
        if let [first, _, ..] = names {
            let path = names.iter().map(Ident::to_string).collect();
            self.module().mentions.push((path, first.span().start().line));
        }
    }

    /// Notes each path that a `use` stands for. `a::{b, c}` is `a::b` and `a::c`.
    fn read_use(&mut self, prefix: &[String], tree: &UseTree) {
        let with = |name: String| [prefix, &[name]].concat();
        let (name, alias) = match tree {
            UseTree::Path(path) => return self.read_use(&with(path.ident.to_string()), &path.tree),
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.read_use(prefix, tree));
            }
            UseTree::Glob(glob) => {
                let line = glob.star_token.span.start().line;
                return self.module().mentions.push((with("*".to_owned()), line));
            }
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        let path = if name == "self" { prefix.to_vec() } else { with(name.to_string()) };
        let alias = alias.or(path.last().cloned()).expect("a `use` names something");
        self.module().aliases.insert(alias, path.clone());
        self.module().mentions.push((path, name.span().start().line));
    }
}

impl Visit<'_> for Parser<'_> {
    fn visit_item(&mut self, item: &Item) {
        let (attributes, name) = attributes_and_name(item);
        if !is_test_only(attributes) {
            self.module().defined.extend(name.map(Ident::to_string));
            visit::visit_item(self, item);
        }
    }

    fn visit_impl_item(&mut self, item: &ImplItem) {
        if !matches!(item, ImplItem::Fn(method) if is_test_only(&method.attrs)) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        let parents_file = self.module().file.clone();
        self.current.push(item.ident.to_string());
        if item.content.is_some() {
            self.module().file = parents_file;
            visit::visit_item_mod(self, item);
        } else {
            let stem = self.current.join("/");
            let files = [format!("{stem}.rs"), format!("{stem}/mod.rs")];
            let file = files.iter().find(|&file| self.sources.contains_key(file));
            self.read_file(file.unwrap_or_else(|| panic!("{parents_file} needs one of {files:?}")));
        }
        self.current.pop();
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        self.read_use(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mention(&path.segments.iter().map(|it| it.ident.clone()).collect::<Vec<_>>());
        visit::visit_path(self, path);
    }

    /// `pub(in crate::room)` says who may use an item, and imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    /// Macros and attributes hold bare tokens, in which a path is names with `::` between them.
    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        let (mut names, mut is_after_colons) = (Vec::new(), false);
        for token in tokens.clone() {
            match token {
                TokenTree::Ident(name) => {
                    if !is_after_colons {
                        self.mention(&std::mem::take(&mut names));
                    }
                    names.push(name);
                    is_after_colons = false;
                }
                // The first colon of two is joined to the second.
                TokenTree::Punct(mark) if mark.as_char() == ':' => {
                    is_after_colons |= mark.spacing() == Spacing::Joint;
                }
                TokenTree::Group(group) => {
                    self.visit_token_stream(&group.stream());
                    is_after_colons = false;
                }
                TokenTree::Punct(_) | TokenTree::Literal(_) => is_after_colons = false,
            }
        }
        self.mention(&names);
    }
}

fn attributes_and_name(item: &Item) -> (&[Attribute], Option<&Ident>) {
    match item {
        Item::Const(it) => (&it.attrs, Some(&it.ident)),
        Item::Enum(it) => (&it.attrs, Some(&it.ident)),
        Item::Fn(it) => (&it.attrs, Some(&it.sig.ident)),
        Item::Impl(it) => (&it.attrs, None),
        Item::Macro(it) => (&it.attrs, it.ident.as_ref()),
        Item::Mod(it) => (&it.attrs, Some(&it.ident)),
        Item::Static(it) => (&it.attrs, Some(&it.ident)),
        Item::Struct(it) => (&it.attrs, Some(&it.ident)),
        Item::Trait(it) => (&it.attrs, Some(&it.ident)),
        Item::Type(it) => (&it.attrs, Some(&it.ident)),
        Item::Use(it) => (&it.attrs, None),
        _ => (&[], None),
    }
}

fn is_test_only(attributes: &[Attribute]) -> bool {
    let conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    conditions.filter_map(|attribute| attribute.parse_args().ok()).any(|it| needs_test(&it))
}

/// Whether a `cfg` condition is `test`, or an `all(…)` with `test` in it.
fn needs_test(condition: &Meta) -> bool {
    match condition {
        Meta::List(list) if list.path.is_ident("all") => list
            .parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated)
            .is_ok_and(|parts| parts.iter().any(needs_test)),
        _ => condition.path().is_ident("test"),
    }
}
