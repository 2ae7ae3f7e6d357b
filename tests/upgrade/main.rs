//! Upgrading from the real programs of every release. They have to be built first:
//!
//! ```sh
//! .ci/build-releases
//! cargo test --workspace --test upgrade -- --ignored
//! ```
//!
//! `releases.txt` has the version and the commit of each release, oldest first.

mod builds;
mod names;
mod stored;
mod terminals;
