//! Any bytes, as a student's source and as what it prints.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| parlor_homework::read_program(bytes));
