//! Any bytes, as a database's write-ahead log.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| parlor_server::storage::read_write_ahead_log(bytes));
