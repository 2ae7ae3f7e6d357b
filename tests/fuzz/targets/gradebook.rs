//! Any bytes, as a course site's gradebook.

#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| parlor_homework::read_gradebook(file));
