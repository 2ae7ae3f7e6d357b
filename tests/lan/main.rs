//! The real programs, on a network of their own. This needs root, `ip`, `nft` and `tcpdump`:
//!
//! ```sh
//! cargo test --workspace --test lan -- --ignored
//! ```
#![cfg(target_os = "linux")]

mod computer;
mod discovery;
mod hosting;
mod network;
mod playing;
mod small_disk;
