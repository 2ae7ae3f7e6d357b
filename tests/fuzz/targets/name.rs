//! A name that is accepted is short, safe to print, and the same when it is read again.

#![no_main]

use parlor_protocol::{Name, Text};

libfuzzer_sys::fuzz_target!(|typed: &str| {
    let Ok(name) = typed.parse::<Name>() else { return };
    let text = name.as_str();
    assert!((1..=Name::MAX_CHARS).contains(&text.chars().count()));
    assert!(!text.contains(|c: char| c.is_control() || "$:>".contains(c)));
    assert!(name.visible().any(|c| !c.is_whitespace()));
    assert_eq!(Text::lossy(text).as_str(), text);
    // A name is read again on every decoding, so a change would make one player into two.
    assert_eq!(text.parse().as_ref(), Ok(&name));
});
