//! Guests by ssh. Most of these need OpenSSH's client:
//!
//! ```sh
//! cargo test --workspace --test system -- --include-ignored ssh::
//! ```

mod identity;
mod limits;
mod playing;
mod refusals;

use parlor_tests::TestServer;

/// A debug build draws so slowly that its guests would be held to their share.
fn host(options: &str) -> TestServer {
    TestServer::host(&format!("--max-rate 0 {options}"))
}

/// The rejoin code in a line or on a screen.
#[track_caller]
pub(crate) fn code_in(shown: &str) -> String {
    let (_, rest) =
        shown.split_once("Rejoin code for").unwrap_or_else(|| panic!("no code in {shown}"));
    let words = rest.split_whitespace().skip_while(|word| !word.ends_with(':')).skip(1);
    Vec::from_iter(words.take(3)).join("-")
}
