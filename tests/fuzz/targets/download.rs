//! Any lines, as the names of the files in a course site's download.

#![no_main]

libfuzzer_sys::fuzz_target!(|listing: &str| parlor_homework::read_download(listing));
