//! Any text, as a class list.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| parlor_server::read_class_list(text));
