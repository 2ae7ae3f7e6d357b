//! Any bytes, as an ssh guest's command and as their keys.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| parlor_ssh::read_guest_input(bytes));
