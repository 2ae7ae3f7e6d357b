//! Telling Ctrl-C and Ctrl-Z from the keys that type something.

use crossterm::event::{KeyEvent, KeyModifiers};
use parlor_view::latin_key;

/// Whether `key` is Control with `letter`, on any layout.
pub fn is_control(key: KeyEvent, letter: char) -> bool {
    // AltGr comes as Control with Alt, and types a character.
    let held = key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
    held == KeyModifiers::CONTROL && key.code.as_char().map(latin_key) == Some(letter)
}
