//! For the fuzzer in `tests/fuzz`.

use crate::room::Reading;

/// It panics if a name is blank, or if anything that is shown back could act on a terminal.
pub fn read_class_list(text: &str) {
    let shown = match Reading::of(text) {
        Ok(Reading { students, notes }) => {
            assert!(students.iter().all(|it| !it.name.as_str().trim().is_empty()));
            students.iter().map(|it| it.name.to_string()).chain(notes).collect()
        }
        Err(why) => vec![why.to_string()],
    };
    for line in shown {
        assert!(!line.contains(char::is_control), "{line:?}");
    }
}

#[test]
fn an_escape_in_a_class_list_is_not_shown_back() {
    read_class_list("Period\x1b[2J 3\nFirst name,Last name\nAnn\x1b[2J,Lee\n\"Ben\x07");
}
