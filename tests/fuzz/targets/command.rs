//! Any lines, typed at the real model. It stays safe to print, and never leaves the person stuck.

#![no_main]

libfuzzer_sys::fuzz_target!(|typed: &str| parlor_ui::fuzzing::type_lines(typed));
