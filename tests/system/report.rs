//! `parlor results report`.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use parlor_tests::TestServer;
use rusqlite::Connection;

use crate::arena::unzipped;

const DAY: i64 = 24 * 60 * 60;

/// Each student's figures under `columns`, with spaces between them.
pub(crate) fn figures(csv: &str, columns: &str) -> BTreeMap<String, String> {
    let mut rows = csv.lines().map(|line| Vec::from_iter(line.split(',')));
    let headings = rows.next().expect("there are headings");
    let at = |column| headings.iter().position(|it| *it == column).expect(column);
    let wanted = |row: &[&str]| Vec::from_iter(columns.split(' ').map(|it| row[at(it)])).join(" ");
    rows.map(|row| (row[at("student")].to_owned(), wanted(&row))).collect()
}

fn report(server: &TestServer, options: &str) -> String {
    let command = "results report --class P3".split(' ').chain(options.split_whitespace());
    server.on_the_host(command).finish().shows("").output.clone()
}

fn expect(csv: &str, columns: &str, expected: &[(&str, &str)]) {
    let expected = expected.iter().map(|(student, row)| (student.to_string(), row.to_string()));
    assert_eq!(figures(csv, columns), expected.collect(), "{csv}");
}

/// Three days ago Ann and Ben played to the end. Today Ben left a game with Ann, and Cy only came.
fn after_two_lessons() -> TestServer {
    let mut server = TestServer::start("--class P3");
    let class = PathBuf::from(server.process.sees("Data folder: "));
    let list = server.data_folder("list.txt");
    fs::write(&list, "Ann Lee\nBen Kim\nDi Ng").expect("the list is written");
    server
        .on_the_host(["class-list", list.to_str().expect("it is plain"), "--class", "P3"])
        .finish();
    let mut ben = server.player("Ben", "pig --target 1");
    server.player("Ann", &format!("join {}", ben.table_code())).types("n").finish();
    ben.types("n").finish();
    let go_back =
        format!("UPDATE results SET at = at - 3 * {DAY}; UPDATE visits SET at = at - 3 * {DAY}");
    Connection::open(class.join("parlor.db"))
        .and_then(|sql| sql.execute_batch(&go_back))
        .expect("the dates can be changed");

    let mut ann = server.player("Ann", "pig --target 200");
    let mut ben = server.player("Ben", &format!("join {}", ann.table_code()));
    ben.sees("-- Game 1 --");
    ben.types("/leave").finish();
    ann.finish();
    for _ in 0..2 {
        server.player("=Cy", "").types("/sign-out;y").finish();
    }
    server
}

#[test]
fn everyone_on_the_list_or_who_came_has_one_row_for_any_span() {
    let mut server = after_two_lessons();
    let columns = "on_class_list days games forfeits wins_by_forfeit";
    let all = report(&server, "--csv");
    let (di, cy) = (("Di Ng", "yes 0 0 0 0"), ("'=Cy", "no 1 0 0 0"));
    expect(&all, columns, &[("Ann Lee", "yes 2 1 0 1"), ("Ben Kim", "yes 2 1 1 0"), di, cy]);
    assert_eq!(figures(&all, "wins").values().filter(|it| *it == "1").count(), 1);
    let today = report(&server, "--csv --since today --until today");
    expect(&today, columns, &[("Ann Lee", "yes 1 0 0 1"), ("Ben Kim", "yes 1 0 1 0"), di, cy]);
    let earlier = report(&server, "--csv --until yesterday");
    expect(&earlier, columns, &[("Ann Lee", "yes 1 1 0 0"), ("Ben Kim", "yes 1 1 0 0"), di]);

    server.client("host", "--name Tess --admin").types("/merge Ben > Ann;/forget =Cy").finish();
    server.process.kill();
    let merged = [("Ann Lee", "2 2"), ("Ben Kim", "0 0"), ("Di Ng", "0 0"), ("Tess", "1 0")];
    expect(&report(&server, "--csv"), "days games", &merged);
}

#[test]
fn it_is_shown_in_columns_or_saved_and_a_span_that_holds_nothing_says_why() {
    let server = after_two_lessons();
    assert!(report(&server, "").starts_with("Student  Days  Games  Wins  Forfeits"));
    let file = server.data_folder("week.xlsx");
    server
        .on_the_host(["results", "report", "--class", "P3", "--output", file.to_str().unwrap()])
        .finish()
        .shows("Saved");
    assert!(unzipped(&file, "xl/sharedStrings.xml").contains("<t>=Cy</t>"));
    for (options, why) in [
        ("report --csv --since 1 Jan 2999", "in the future"),
        ("standings --csv --since 2999-01-01", "in the future"),
        ("report --since today --until yesterday", "--until is before --since"),
        ("standings --until today", "--until goes with"),
    ] {
        let exit = server.on_the_host(["results"].into_iter().chain(options.split(' '))).finish();
        assert!(exit.errors.contains(why), "{exit:?}");
    }
}
