//! Imports point down, and no two modules need each other.
//!
//! `rust` and `javascript` find the imports in source text. `rules` and `cycles` judge them.
//! `workspace` has the table of layers, and runs the checks on the real sources.

mod cycles;
mod import;
mod javascript;
mod rules;
mod rust;
mod workspace;
