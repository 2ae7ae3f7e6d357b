//! The page's types are made from the Rust ones, into `server/web/types.d.ts`.

use std::collections::BTreeMap;
use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};

use super::host::session::{FromHost, HostEntry, ToHost};
use super::json::from_browser::{BoardEntry, BrowserEntry, FromBrowser};
use super::json::step::Step;
use super::json::to_browser::ToBrowser;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/web/types.d.ts");
const COMMAND: &str = "PARLOR_WRITE_TYPES=1 cargo test --workspace --lib types";

/// Each type by its name, with all that it holds.
struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        // Numbers, lists and the like have no declaration.
        if T::output_path().is_some() {
            let declaration = T::decl(&self.0);
            match self.1.insert(T::ident(&self.0), declaration.clone()) {
                Some(other) => assert_eq!(other, declaration, "rename one of two with one name"),
                None => T::visit_dependencies(self),
            }
        }
    }
}

/// Rust's comments are left out, so that rewording one does not make the file stale.
fn without_comments(declaration: &str) -> String {
    let code = declaration.split("/**").map(|part| part.rsplit("*/").next().unwrap_or(part));
    Vec::from_iter(code.flat_map(str::split_whitespace)).join(" ")
}

#[test]
fn the_pages_types_are_up_to_date() {
    let mut all = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    all.visit::<(BrowserEntry, FromBrowser, ToBrowser, Step, BoardEntry)>();
    all.visit::<(HostEntry, FromHost, ToHost)>();
    let lines = all.1.values().map(|it| format!("export {}\n", without_comments(it)));
    let made = format!("// Made by `{COMMAND}`.\n{}", String::from_iter(lines));
    if env::var_os("PARLOR_WRITE_TYPES").is_some() {
        fs::write(FILE, &made).unwrap();
    }
    assert!(fs::read_to_string(FILE).unwrap().lines().eq(made.lines()), "run `{COMMAND}`");
}
