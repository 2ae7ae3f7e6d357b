use super::*;

fn read_as(text: &str) -> String {
    FromBrowser::read(text).map_or_else(|reason| reason.to_string(), |read| format!("{read:?}"))
}

/// Serde lists an enum's names when it meets one that it does not know.
fn names_of<T: DeserializeOwned + std::fmt::Debug>() -> Vec<String> {
    let complaint = serde_json::from_value::<T>(json!("")).unwrap_err().to_string();
    complaint.split('`').skip(3).step_by(2).map(String::from).collect()
}

#[test]
fn every_request_has_an_example_that_can_be_read() {
    for (examples, names) in
        [(OWN_EXAMPLES, names_of::<OwnRequest>()), (EXAMPLES, names_of::<Request>())]
    {
        let name = |example: &&str| split(parse(example).unwrap()).unwrap().0;
        assert_eq!(Vec::from_iter(examples.iter().map(name)), names);
        for example in examples {
            FromBrowser::read(example).expect(example);
        }
    }
}

#[test]
fn what_has_a_usual_value_may_be_left_out() {
    let open = |game| format!(r#"{{"open": {{"game": {game}, "private": false}}}}"#);
    for (short, in_full) in [
        (r#""tables""#, r#"{"tables": {"before": null}}"#.into()),
        (r#"{"tables": null}"#, r#"{"tables": {"before": null}}"#.into()),
        (r#""standings""#, r#"{"standings": {"since": null, "skip": 0}}"#.into()),
        (r#"{"hint": {}}"#, r#""hint""#.into()),
        (r#"{"open": {"game": "pig"}}"#, open(r#"{"pig": {"target": 100, "hints": false}}"#)),
        (r#"{"open": {"game": {"craps": {}}}}"#, open(r#"{"craps": {"seats": 4}}"#)),
        (r#"{"open": {"game": "match"}}"#, open(r#"{"match": {"seats": 4, "rounds": 8}}"#)),
        (r#"{"open": {"game": "winner_stays"}}"#, open(r#"{"winner_stays": {"target": 100}}"#)),
        (
            r#"{"open": {"game": {"twentyone": {"seats": 2}}}}"#,
            open(r#"{"twentyone": {"seats": 2, "dealing": "one_at_a_time"}}"#),
        ),
    ] {
        assert!(read_as(short).starts_with("Request("), "{}", read_as(short));
        assert_eq!(read_as(short), read_as(&in_full));
    }
}

#[test]
fn a_mistake_is_told_what_is_wrong_and_what_to_write() {
    for (mistake, told) in [
        (
            r#""leave""#,
            r#"A value is missing, or is of the wrong kind. Write it like {"leave": "KQ7M"}"#,
        ),
        (r#"{"hint": 5}"#, r#"A value is missing, or is of the wrong kind. Write it like "hint""#),
        (r#"{"answer": {"text": "r"}}"#, r#"That needs `question`. Write it like {"answer": {"#),
        (r#"{"answer": {"question": 7, "text": "5", "salt": "ab"}}"#, "A salt is 64 hex digits."),
        (r#""open""#, r#"That needs `game`. Write it like {"open": {"#),
        (r#"{"open": {"game": {"pig": {"goal": 5}}}}"#, "There is no `goal` here. Write it like"),
        (r#"{"open": {"game": "poker"}}"#, "with one of `twentyone`, `pig`, `craps`, `match`"),
        (r#"{"open": {"game": {"pig": {"target": 0}}}}"#, "The target must be a whole number"),
        (r#""dance""#, "There is no request `dance`. Send a name"),
        (r#"{"join": "KQ7M", "say": "Hi"}"#, "an object with one name in it"),
    ] {
        assert!(read_as(mistake).contains(told), "{mistake}: {}", read_as(mistake));
    }
}

#[test]
fn no_mistake_is_answered_in_the_words_of_rust() {
    for name in [names_of::<OwnRequest>(), names_of::<Request>()].concat() {
        for content in [json!(null), json!(-1), json!("x"), json!([]), json!({"game": 1.5})] {
            let Err(told) = FromBrowser::read(&json!({&name: content}).to_string()) else {
                continue;
            };
            let jargon = ["variant", "invalid", "expected", "struct", "u32"];
            assert!(!jargon.iter().any(|it| told.as_str().contains(it)), "{name}: {told}");
        }
    }
}
