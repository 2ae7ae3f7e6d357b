//! The programs of every release, run against today's. They have to be built first:
//!
//! ```sh
//! .ci/build-releases
//! cargo test --workspace --test compatibility -- --ignored
//! ```
//!
//! `releases.txt` has the version and the commit of each release, oldest first.

mod builds;
mod stored;
mod wire;
