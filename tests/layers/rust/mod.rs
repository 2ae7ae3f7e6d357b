//! Finds the imports of a crate: its `use` items, and every other path with `::` in it.
//!
//! Code under `#[cfg(test)]` is left out. Macros are not expanded, but the paths in them are read.

mod parse;
mod resolve;

use crate::import::{Import, Sources};

/// What a `src` folder declares and imports, in its library and its program together.
pub(crate) struct Package {
    pub(crate) top_level_modules: Vec<String>,
    pub(crate) imports: Vec<Import>,
}

impl Package {
    pub(crate) fn read(sources: &Sources) -> Self {
        let (mut top_level_modules, mut imports) = (Vec::new(), Vec::new());
        for root in ["lib.rs", "main.rs"].into_iter().filter(|&root| sources.contains_key(root)) {
            let modules = parse::modules(sources, root);
            imports.extend(resolve::imports(&modules));
            top_level_modules.extend(modules.into_keys().filter(|it| it.len() == 1).flatten());
        }
        Self { top_level_modules, imports }
    }
}
