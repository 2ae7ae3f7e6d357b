//! Any lines, typed at the real model. It stays safe to print, and never leaves the person stuck.

#![no_main]

libfuzzer_sys::fuzz_target!(|typed: &str| parlor::fuzzing::type_lines(typed));
