//! What a guest sends, read as their client reads it, for the fuzzer in `tests/fuzz`.

use super::args::{GuestArgs, Unplayed};
use super::keys::Decoder;

/// Takes the bytes as a command and then as keys. It panics if a refusal could act on a terminal.
pub fn read_guest_input(bytes: &[u8]) {
    let shown = match GuestArgs::read(bytes) {
        Ok(args) => args.startup(None).err().map(|why| why.to_string()).unwrap_or_default(),
        Err(Unplayed::Help(words) | Unplayed::WrongUsage(words)) => words,
    };
    assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{shown:?}");
    // All at once, and then a byte at a time.
    for has_more in [true, false] {
        let mut decoder = Decoder::default();
        bytes.iter().for_each(|&byte| _ = decoder.push(byte, has_more));
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_escape_in_any_part_of_a_command_is_not_sent_back() {
        for word in
            ["", "help ", "join ", "pig --target ", "play --name ", "standings --since ", "'"]
        {
            super::read_guest_input(format!("{word}\x1b[2J\r\u{9b}").as_bytes());
        }
    }
}
