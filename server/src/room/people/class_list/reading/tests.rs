use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;

const CLASS: [&str; 3] = ["Ann Lee", "José García López", "Mary Jo O'Neil"];

#[track_caller]
fn names(text: &str) -> Vec<String> {
    let reading = Reading::of(text).unwrap_or_else(|why| panic!("{why} in {text:?}"));
    reading.students.iter().map(|it| it.name.to_string()).collect()
}

#[test]
fn every_usual_way_of_writing_a_list_gives_the_same_names() {
    for text in [
        "Ann Lee\nJosé García López\nMary Jo O'Neil",
        "\u{feff}Period 3\r\n\r\n  Ann  Lee \r\n\r\nJosé García López\rMary Jo O'Neil\r\n\r\n",
        "Ms Rivera's class\nAutumn 2026\nAnn Lee\nJosé García López\nMary Jo O'Neil\nTotal: 3",
        "Maths 2\n1. Ann Lee\n2) José García López\n- Mary Jo O'Neil",
        "Lee, Ann\nGarcía López, José\nO'Neil, Mary Jo",
        "Class list\n\"Lee, Ann\"\n\"García López, José\"\nMary Jo O'Neil",
        "Lee, Ann\nJosé García López\nMary Jo O'Neil",
        "Ann Lee, José García López, Mary Jo O'Neil",
        "Ann Lee <a@b.org>; José García López <j@b.org>; Mary Jo O'Neil <m@b.org>;",
        "Students\nNAME\nLee, Ann\nGarcía López, José\nO'Neil, Mary Jo",
        "Last, First\nLee, Ann\nGarcía López, José\nO'Neil, Mary Jo",
        "sep=;\nPeriod 3;;\n;;\nNo.;Surname;First name\n1;Lee;Ann\n;;\n2;García López;José\n3;O'Neil;Mary Jo",
        "first_name|last_name\nAnn|Lee\nJosé|García López\nMary Jo|O'Neil",
        "Name;Vorname\nLee;Ann\nGarcía López;José\nO'Neil;Mary Jo",
        "Student Name (Last, First)\tGrade\nLee, Ann\t9\nGarcía López, José\t9\nO'Neil, Mary Jo\t9",
        "Name,First name\nAnn Lee,Ann\nJosé García López,José\nMary Jo O'Neil,Mary Jo",
        "Name\tPreferred name\nAnn Lee\tAnnie\nJosé García López\t\nMary Jo O'Neil\tMary",
        "Biology\ns101\tAnn Lee\ta@b.org\tStudent\ns102\tJosé García López\tj@b.org\tStudent\ns103\tMary Jo O'Neil\tm@b.org\tStudent",
        "Ann Lee, 10231\nJosé García López, 10232\nMary Jo O'Neil, 10233",
        "Ann Lee (10231)\nJosé García López 10232\nMary Jo O'Neil",
        "Mrs Hall\nMiss Ann Lee\nMr. José García López\nO'Neil, Ms Mary Jo",
        "Ann\tLee\nJosé García López\nMary Jo O'Neil",
        "\"Lee, Ann\" <a@b.org>, \"García López, José\" <j@b.org>, Mary Jo O'Neil <m@b.org>",
        "Ann Lee <a@b.org>; \"García López, José\" <j@b.org>; \"O'Neil, Mary Jo\" <m@b.org>",
        // Canvas, Blackboard and Moodle.
        "Student,ID,SIS Login ID,Section,Pig bot (91)\n,,,,Manual Posting\n    Points Possible,,,,10\n\"Lee, Ann\",1,al,P3,\n\
         \"García López, José\",2,jg,P3,\n\"O'Neil, Mary Jo\",3,mo,P3,\n\"Student, Test\",4,ab12,P3,",
        "\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Student ID\"\t\"Last Access\"\n\"Lee\"\t\"Ann\"\t\"al\"\t\"1\"\t\"\"\n\
         \"García López\"\t\"José\"\t\"jg\"\t\"2\"\t\"\"\n\"O'Neil\"\t\"Mary Jo\"\t\"mo\"\t\"3\"\t\"\"",
        "Identifier,\"Full name\",\"Last modified (grade)\"\n\"Participant 1\",\"Ann Lee\",-\n\
         \"Participant 2\",\"José García López\",-\n\"Participant 3\",\"Mary Jo O'Neil\",-",
    ] {
        assert_eq!(names(text), CLASS, "{text:?}");
    }
}

#[test]
fn names_that_look_like_something_else_are_kept() {
    for list in [
        &["Ann"][..],
        &["Student 1", "Student 2"],
        &["Cy", "Ann Block", "李雷", "Cy"],
        &["Ann Lee", "Bo List"],
    ] {
        assert_eq!(names(&list.join("\n")), list);
    }
    assert_eq!(names("Lee, Ann"), ["Ann Lee"]);
    let suffixed = [
        "King, Jr., Martin\nCy Diaz, III\nLee, Ann",
        "Name\nKing, Martin, Jr.\nCy Diaz, III\nLee, Ann",
    ];
    for text in suffixed {
        assert_eq!(names(text), ["Martin King Jr.", "Cy Diaz III", "Ann Lee"]);
    }
}

#[test]
fn what_is_passed_over_or_left_open_is_said() {
    let reading = Reading::of("Period 3\nLee\tAnn\nKim\tBen\nDiaz\tCy").unwrap();
    assert_eq!(reading.notes, ["Passed over: \"Period 3\".", UNORDERED]);
    assert_eq!(reading.students[0], Student::new(Text::lossy("Lee Ann"), true));
    assert_eq!(Reading::of("Ann,Ben,Cy\nDi,Ed,Flo").unwrap().notes, [UNORDERED, LEFT_OVER]);
    for text in ["LEE Ann", "Surname Forename\nLee Ann"] {
        assert!(Reading::of(text).unwrap().students[0].is_unordered, "{text}");
    }
}

#[test]
fn what_is_no_list_says_why() {
    let refusal = |text: &str| Reading::of(text).unwrap_err();
    for text in ["", "\n ,, \n", "1\n2\n3", "First name,Last name", "a@b.org\nc@d.org"] {
        assert_eq!(refusal(text), Unreadable::NoNames, "{text:?}");
    }
    assert_eq!(refusal(&"Ann Lee\n".repeat(1001)), Unreadable::TooMany);
    assert_eq!(refusal(&" ".repeat(CLASS_LIST_BYTES + 1)), Unreadable::TooLarge);
    assert!(matches!(refusal("Ann Lee\n\"Ben Kim\nCy Diaz"), Unreadable::RunOn(_)));
}

#[test]
fn no_text_panics_or_gives_a_name_that_a_terminal_would_act_on() {
    let pieces = [
        "Ann", "é", "Name", "Last", "Jr.", "1", ",", ", ", ";", "\t", "\"", "\n", "\r", " ",
        "\x1b", "@", "class",
    ];
    let mut rng = StdRng::seed_from_u64(32);
    for _ in 0..2000 {
        let length = rng.random_range(0..24);
        let text: String = pieces.choose_iter(&mut rng).unwrap().take(length).copied().collect();
        let Ok(reading) = Reading::of(&text) else { continue };
        let shown = reading.students.iter().map(|it| it.name.to_string()).chain(reading.notes);
        shown.for_each(|it| assert!(!it.is_empty() && !it.contains(char::is_control), "{text:?}"));
    }
}
