//! Any lines, typed at the real model. It stays safe to print, and never leaves the person stuck.

#![no_main]

use parlor::fuzzing::Session;

libfuzzer_sys::fuzz_target!(|typed: &str| {
    for mut session in [Session::at_the_start_screen(), Session::at_the_menu()] {
        for line in typed.lines() {
            let Some(shown) = session.type_line(line) else { break };
            for line in shown {
                assert!(!line.contains(is_unsafe), "{line:?}");
            }
            assert!(session.awaits_the_person());
        }
    }
});

fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
