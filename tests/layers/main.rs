//! Imports point down, and no two modules need each other.
//!
//! `rust` and `javascript` find the imports in source text. `rules` and `cycles` judge them.

mod cycles;
mod import;
mod javascript;
mod rules;
mod rust;
