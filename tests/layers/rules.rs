//! A layer uses only the layers below it, and nothing that is forbidden to it.

use std::collections::BTreeSet;

use crate::import::{Import, Target, Violation};
use crate::rust::Package;

/// The rules of one package. `lib.rs` and `main.rs` are above every layer, and may use anything.
pub(crate) struct Rules {
    /// Every top-level module, from the top layer down.
    pub(crate) layers: &'static [&'static str],
    pub(crate) bans: &'static [Ban],
}

pub(crate) struct Ban {
    layers: Layers,
    paths: &'static [&'static str],
    exceptions: &'static [&'static str],
}

pub(crate) enum Layers {
    Only(&'static [&'static str]),
    AllBut(&'static str),
}

/// Forbids crates, modules or items, each given by its whole path, and all that is inside them.
pub(crate) const fn ban(layers: Layers, paths: &'static [&'static str]) -> Ban {
    Ban { layers, paths, exceptions: &[] }
}

impl Rules {
    /// A line for each fault. A file that breaks one rule many times is named for it once.
    pub(crate) fn check(&self, package: &Package) -> Vec<String> {
        let modules = || package.top_level_modules.iter().map(String::as_str);
        let unplaced = modules().filter(|module| !self.layers.contains(module));
        let mut faults: Vec<_> =
            unplaced.map(|it| format!("the module {it} is in no layer")).collect();

        // A misspelt name would leave its rules with nothing to apply to.
        let named = self.layers.iter().chain(self.bans.iter().flat_map(|ban| ban.layers.named()));
        let missing = BTreeSet::from_iter(named)
            .into_iter()
            .filter(|&&layer| !modules().any(|module| module == layer));
        faults.extend(missing.map(|layer| format!("the rules name {layer}, which is no module")));

        let mut reported = BTreeSet::new();
        for import in &package.imports {
            for rule in self.broken_by(import) {
                if reported.insert((&import.file, rule.clone())) {
                    faults.push(Violation { import, rule }.to_string());
                }
            }
        }
        faults
    }

    fn broken_by(&self, import: &Import) -> Vec<String> {
        let Some(layer) = import.from.first() else { return Vec::new() };
        let above = self.layer_above(layer, import);
        let above = above.map(|above| format!("{layer} is below {above}, and must not use it"));
        let bans = self.bans.iter().filter(|ban| ban.layers.include(layer));
        let banned = bans.filter_map(|ban| import.targets.iter().find_map(|it| ban.covering(it)));
        above.into_iter().chain(banned.map(|path| format!("{layer} must not use {path}"))).collect()
    }

    fn layer_above<'a>(&self, layer: &str, import: &'a Import) -> Option<&'a str> {
        // What the root only re-exports counts as the module that defines it.
        if matches!(import.targets.last(), Some(Target::Internal { module, .. }) if module.is_empty())
        {
            return Some("the crate's root");
        }
        let above = &self.layers[..self.layers.iter().position(|&it| it == layer)?];
        let mut used = import.modules().filter_map(|module| module.first()).map(String::as_str);
        used.find(|layer| above.contains(layer))
    }
}

impl Ban {
    /// Allows the items with these names all the same.
    pub(crate) const fn except(self, exceptions: &'static [&'static str]) -> Self {
        Self { exceptions, ..self }
    }

    /// The banned path that `target` is in, or that it takes in with a glob.
    fn covering(&self, target: &Target) -> Option<&'static str> {
        let path = target.path();
        if path.iter().any(|name| self.exceptions.contains(&name.as_str())) {
            return None;
        }
        self.paths.iter().copied().find(|banned| {
            let mut names = path.iter();
            banned.split("::").all(|part| names.next().is_some_and(|it| it == part || it == "*"))
        })
    }
}

impl Layers {
    fn include(&self, layer: &str) -> bool {
        match self {
            Self::Only(layers) => layers.contains(&layer),
            Self::AllBut(exempt) => *exempt != layer,
        }
    }

    fn named(&self) -> &[&'static str] {
        match self {
            Self::Only(layers) => layers,
            Self::AllBut(exempt) => std::slice::from_ref(exempt),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::import::sources;

    const RULES: Rules = Rules {
        layers: &["net", "storage", "game"],
        bans: &[
            ban(Layers::Only(&["net"]), &["crate::storage"]).except(&["Storage"]),
            ban(Layers::AllBut("storage"), &["rusqlite"]),
            ban(Layers::Only(&["game"]), &["tokio", "std::io", "std::time::Instant"]),
        ],
    };

    /// Checks a crate that keeps the rules, after some of its files have been replaced.
    fn check(changed: &[(&str, &str)]) -> Vec<String> {
        let mut files = sources(&[
            (
                "lib.rs",
                "mod game; mod net; mod storage;
                 pub use {game::Dice, net::Listener as Server, storage::*};
                 type Failure = rusqlite::Error;",
            ),
            ("net.rs", "pub struct Listener(crate::Storage, crate::game::Dice);"),
            ("storage.rs", "pub use rusqlite::Connection; pub trait Storage {} pub struct Store;"),
            ("game.rs", "use std::time::Duration; pub struct Dice;"),
        ]);
        files.extend(sources(changed));
        RULES.check(&Package::read(&files))
    }

    #[test]
    fn imports_may_point_down() {
        assert_eq!(check(&[]), [""; 0]);
    }

    #[test]
    fn an_import_that_points_up_is_named_with_its_file_and_rule() {
        let found =
            check(&[("game.rs", "mod pig;"), ("game/pig.rs", "\nuse crate::net::Listener;")]);
        let expected = "game/pig.rs:2 imports crate::net::Listener, \
                        but game is below net, and must not use it";
        assert_eq!(found, [expected]);
    }

    #[test]
    fn a_path_counts_however_it_is_written() {
        for code in [
            "use crate::{Dice, net::{self as network}};",
            "use super::net::*;",
            "use crate::Server;",
            "fn f() { use crate::net::Listener; }",
            "fn f(_: Vec<crate::net::Listener>) {}",
            "fn f() { assert!(matches!(x, S { field: crate::net::LIMIT })); }",
            "macro_rules! m { () => { $crate::net::listen() } }",
            "mod inner { use super::super::net::Listener; }",
            "#[cfg(any(unix, test))] use crate::net::Listener;",
            "#[cfg(not(test))] use crate::net::Listener;",
        ] {
            let found = check(&[("storage.rs", &format!("pub trait Storage {{}} {code}"))]);
            let is_caught = matches!(&found[..], [one] if one.contains("storage is below net"));
            assert!(is_caught, "{code}: {found:?}");
        }
    }

    #[test]
    fn tests_comments_strings_and_visibility_import_nothing() {
        for code in [
            "#[cfg(test)] mod tests;",
            "#[cfg(test)] mod tests { use crate::net::Listener; }",
            "#[cfg(all(unix, test))] use tokio::fs;",
            "impl Dice { #[cfg(test)] fn f(_: crate::net::Listener) {} }",
            "/// See [`crate::net::Listener`].\nconst TEXT: &str = \"tokio::spawn\";",
            "pub(in crate::net) struct Die;",
            "fn f() { log!(tokio: level, std: io); }",
        ] {
            assert_eq!(check(&[("game.rs", code)]), [""; 0], "{code}");
        }
    }

    #[test]
    fn what_the_root_defines_is_above_every_layer() {
        let found = check(&[("net.rs", "use crate::Failure;")]);
        let expected = "net.rs:1 imports crate::Failure, \
                        but net is below the crate's root, and must not use it";
        assert_eq!(found, [expected]);
    }

    #[test]
    fn a_banned_path_is_caught_however_it_is_reached() {
        for (code, banned) in [
            ("use tokio::sync::mpsc;", "tokio"),
            ("#[tokio::main] async fn f() {}", "tokio"),
            ("#[derive(Debug, tokio::Derived)] struct S;", "tokio"),
            ("fn f() { ::tokio::select! {} }", "tokio"),
            ("use std::{fmt, io};", "std::io"),
            ("use std::time; fn f() { time::Instant::now(); }", "std::time::Instant"),
            ("use std::time::*;", "std::time::Instant"),
            ("fn f(_: rusqlite::Row) {}", "rusqlite"),
        ] {
            let (found, rule) =
                (check(&[("game.rs", code)]), format!("game must not use {banned}"));
            assert!(matches!(&found[..], [one] if one.ends_with(&rule)), "{code}: {found:?}");
        }
    }

    #[test]
    fn a_re_export_does_not_hide_what_is_banned() {
        let found = check(&[("net.rs", "use crate::{Storage, Store};\nuse crate::Connection;")]);
        let expected = [
            "net.rs:1 imports crate::Store, but net must not use crate::storage",
            "net.rs:2 imports crate::Connection, but net must not use rusqlite",
        ];
        assert_eq!(found, expected);
    }

    #[test]
    fn the_layers_and_the_top_level_modules_are_the_same() {
        let found = check(&[
            ("lib.rs", "mod game; mod storage; mod utils {}"),
            ("main.rs", "mod log {} fn main() {}"),
        ]);
        let expected = [
            "the module utils is in no layer",
            "the module log is in no layer",
            "the rules name net, which is no module",
        ];
        assert_eq!(found, expected);
    }
}
