//! What each crate does without, even by way of another. Cargo itself refuses a circle.

use std::process::Command;

const BARRED: &[(&str, &[&str])] = &[
    ("parlor-protocol", &["parlor-view", "tokio"]),
    ("parlor-view", &["tokio"]),
    ("parlor-rules", &["parlor-view", "rusqlite", "tokio"]),
    ("parlor-server", &["parlor-homework"]),
    ("parlor-core", &["clap", "crossterm", "parlor-server"]),
    ("parlor-ui", &["parlor-server"]),
    ("parlor-homework", &["parlor-core", "parlor-server"]),
    ("parlor-ssh", &["open", "parlor-homework", "parlor-server", "process-wrap", "tempfile"]),
];

#[test]
fn no_crate_links_what_it_should_do_without() {
    for &(package, barred) in BARRED {
        let tree = ["tree", "--edges", "normal", "--prefix", "none", "--package", package];
        let output = Command::new(env!("CARGO")).args(tree).output().unwrap();
        let listed = String::from_utf8(output.stdout).unwrap();
        let linked: Vec<&str> = listed.lines().filter_map(|line| line.split(' ').next()).collect();
        assert!(linked.contains(&"parlor-protocol"), "{}", String::from_utf8_lossy(&output.stderr));
        for name in barred {
            assert!(!linked.contains(name), "{package} links {name}");
        }
    }
}
