//! No two siblings need each other, directly or by way of others, at any depth.
//!
//! What a module's children import counts as its own. A parent and its child may use each other.

use std::collections::{BTreeMap, BTreeSet};

use crate::import::{Import, Violation};

/// For each module that needs a sibling, the first import that shows it.
type Edges<'a> = BTreeMap<(&'a [String], &'a [String]), &'a Import>;

/// One import for each step of each cycle.
pub(crate) fn check(imports: &[Import]) -> Vec<Violation<'_>> {
    let edges = edges(imports);
    let in_cycles = edges.iter().filter(|&(&(user, used), _)| needs(&edges, used, user));
    let violations = in_cycles.map(|((user, used), import)| Violation {
        import,
        rule: format!("{} and {} must not need each other", user.join("/"), used.join("/")),
    });
    violations.collect()
}

fn edges(imports: &[Import]) -> Edges<'_> {
    let mut edges = Edges::new();
    for import in imports {
        for module in import.modules() {
            // The two paths part at a pair of siblings, unless one module is inside the other.
            if let Some(depth) = import.from.iter().zip(module).position(|(a, b)| a != b) {
                edges.entry((&import.from[..=depth], &module[..=depth])).or_insert(import);
            }
        }
    }
    edges
}

/// Whether the edges lead from `start` to `goal`.
fn needs(edges: &Edges, start: &[String], goal: &[String]) -> bool {
    let (mut reached, mut to_visit) = (BTreeSet::new(), vec![start]);
    while let Some(module) = to_visit.pop() {
        if reached.insert(module) {
            to_visit.extend(edges.keys().filter(|(user, _)| *user == module).map(|(_, used)| used));
        }
    }
    reached.contains(goal)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::import::sources;
    use crate::javascript;
    use crate::rust::Package;

    fn in_rust(files: &[(&str, &str)]) -> Vec<String> {
        check(&Package::read(&sources(files)).imports).iter().map(Violation::to_string).collect()
    }

    fn in_javascript(files: &[(&str, &str)]) -> Vec<String> {
        check(&javascript::imports(&sources(files))).iter().map(Violation::to_string).collect()
    }

    #[test]
    fn each_step_of_a_cycle_is_named_and_nothing_else() {
        let found = in_rust(&[
            ("lib.rs", "mod a; mod b; mod c; mod d;"),
            ("a.rs", "use crate::b::B;"),
            ("b.rs", "use crate::c::C;"),
            ("c.rs", "use crate::d::D;\nuse super::a::A;"),
            ("d.rs", ""),
        ]);
        let expected = [
            "a.rs:1 imports crate::b::B, but a and b must not need each other",
            "b.rs:1 imports crate::c::C, but b and c must not need each other",
            "c.rs:2 imports super::a::A, but c and a must not need each other",
        ];
        assert_eq!(found, expected);
    }

    #[test]
    fn a_cycle_is_found_in_a_folder_and_through_the_parents_re_exports() {
        let found = in_rust(&[
            ("lib.rs", "mod room;"),
            ("room/mod.rs", "mod lobby; mod table; use lobby::Lobby; pub use table::*;"),
            ("room/lobby.rs", "pub struct Lobby(super::Table);"),
            ("room/table/mod.rs", "mod task; pub struct Table;"),
            ("room/table/task.rs", "use crate::room::Lobby;"),
        ]);
        let expected = [
            "room/lobby.rs:1 imports super::Table, \
             but room/lobby and room/table must not need each other",
            "room/table/task.rs:1 imports crate::room::Lobby, \
             but room/table and room/lobby must not need each other",
        ];
        assert_eq!(found, expected);
    }

    #[test]
    fn a_glob_imports_everything() {
        let found = in_rust(&[("lib.rs", "mod a { use super::*; } mod b { use crate::a::A; }")]);
        assert_eq!(found.len(), 2, "{found:?}");
    }

    #[test]
    fn a_parent_and_its_children_may_use_each_other() {
        let found = in_rust(&[
            ("lib.rs", "mod table;"),
            ("table.rs", "mod clock; mod log; pub struct Table(clock::Clock, log::Log);"),
            ("table/clock.rs", "use super::{Table, log::Log};"),
            ("table/log.rs", "use super::Table;"),
        ]);
        assert_eq!(found, [""; 0]);
    }

    #[test]
    fn a_cycle_of_scripts_is_found_across_folders_and_in_every_form_of_import() {
        let found = in_javascript(&[
            ("main.js", "import {\n\tshow,\n} from \"./table/view.js\";"),
            ("table/view.js", "export { ask } from '../link.js';"),
            ("link.js", "import \"./log.js\";"),
            ("log.js", "await import(\"./main.js\");"),
        ]);
        let expected = [
            "link.js:1 imports ./log.js, but link.js and log.js must not need each other",
            "log.js:1 imports ./main.js, but log.js and main.js must not need each other",
            "main.js:3 imports ./table/view.js, but main.js and table must not need each other",
            "table/view.js:1 imports ../link.js, but table and link.js must not need each other",
        ];
        assert_eq!(found, expected);
    }

    #[test]
    fn a_script_may_name_a_type_from_one_that_imports_it() {
        let found = in_javascript(&[
            ("a.js", "import { b } from \"./b.js\";"),
            ("b.js", "/** @import { A } from \"./a.js\" */\n// import \"./a.js\";"),
        ]);
        assert_eq!(found, [""; 0]);
    }

    #[test]
    #[should_panic = "a.js:1: no file ./gone.js"]
    fn an_import_that_cannot_be_followed_is_not_passed_over() {
        in_javascript(&[("a.js", "import \"./gone.js\";")]);
    }
}
