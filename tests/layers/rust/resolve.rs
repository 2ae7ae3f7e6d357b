//! Works out what each written path stands for.

use std::iter;

use super::parse::{Module, Modules};
use crate::import::{Import, Path, Target};

/// Far more than real code has. Re-exports that lead round in a circle end here.
const MOST_RE_EXPORTS: usize = 16;

pub(super) fn imports(modules: &Modules) -> Vec<Import> {
    let mut imports = Vec::new();
    for (from, module) in modules {
        for (written, line) in &module.mentions {
            let named = expand_glob(modules, locate(modules, from, written));
            imports.extend(named.into_iter().map(|target| Import {
                file: module.file.clone(),
                line: *line,
                written: written.join("::"),
                from: from.clone(),
                targets: with_re_exports(modules, target),
            }));
        }
    }
    imports
}

/// What `path` names when it is written in the module `from`.
fn locate(modules: &Modules, from: &Path, path: &[String]) -> Target {
    let is_local = |name: &str| {
        let module = &modules[from];
        // After `use rand::rand`, a path that starts with `rand` may still mean the crate.
        let is_alias = module.aliases.get(name).is_some_and(|path| path[0] != name);
        is_alias || module.defined.contains(name)
    };
    if !["crate", "self", "super"].contains(&path[0].as_str()) && !is_local(&path[0]) {
        return Target::External(path.to_vec());
    }
    let (mut module, mut item) = (from.clone(), path);
    while let [name, rest @ ..] = item {
        let child = [&module[..], &item[..1]].concat();
        match name.as_str() {
            "crate" => module.clear(),
            "super" => _ = module.pop(),
            "self" => {}
            _ if modules.contains_key(&child) => module = child,
            _ => break,
        }
        item = rest;
    }
    Target::Internal { module, item: item.to_vec() }
}

/// A glob of one of the crate's own modules counts as importing every name in that module.
fn expand_glob(modules: &Modules, target: Target) -> Vec<Target> {
    let Target::Internal { module, item } = &target else { return vec![target] };
    if item != &["*"] {
        return vec![target];
    }
    let named = |name: &String| locate(modules, module, &["self".to_owned(), name.clone()]);
    names_in(&modules[module]).map(named).chain([target.clone()]).collect()
}

fn with_re_exports(modules: &Modules, target: Target) -> Vec<Target> {
    let chain = iter::successors(Some(target), |target| re_exported_as(modules, target));
    chain.take(MOST_RE_EXPORTS).collect()
}

/// What `target` stands for, if its module has it from a `use` and does not define it.
fn re_exported_as(modules: &Modules, target: &Target) -> Option<Target> {
    let Target::Internal { module: path, item } = target else { return None };
    let (module, (name, rest)) = (&modules[path], item.split_first()?);
    if module.defined.contains(name) {
        return None;
    }
    if let Some(original) = module.aliases.get(name) {
        return Some(locate(modules, path, &[original, rest].concat()));
    }
    let globs = module.mentions.iter().filter_map(|(it, _)| it.strip_suffix(&["*".to_owned()]));
    globs.map(|glob| locate(modules, path, &[glob, item].concat())).find(|found| match found {
        Target::Internal { module, .. } => {
            module.last() == Some(name) || names_in(&modules[module]).any(|it| it == name)
        }
        Target::External(_) => false,
    })
}

fn names_in(module: &Module) -> impl Iterator<Item = &String> {
    module.defined.iter().chain(module.aliases.keys())
}
