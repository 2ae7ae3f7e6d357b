//! Keys and pastes, from the bytes that a guest's terminal sends.

use std::mem;
use std::ops::Range;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use termina::Parser;
use termina::event::{KeyCode as Code, KeyEvent as Key, KeyEventKind, Modifiers};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader, DuplexStream};
use tokio::task::yield_now;
use tokio::time::{Instant, timeout_at};

const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// The rest of a longer paste is dropped, and is never taken for keys.
const LONGEST_PASTE: usize = 4096;
/// No key takes this many bytes. Alt-] starts a sequence that would otherwise never end.
const LONGEST_KEY: usize = 16;
const CTRL_C: u8 = 3;
const ESC: u8 = 0x1b;
const UTF8_CONTINUATION: Range<u8> = 0x80..0xC0;
const READ_AT_ONCE: usize = 1024;
/// The network may part Esc from the rest of an arrow key. Esc alone is this much late.
const TIME_FOR_THE_REST: Duration = Duration::from_millis(75);

pub(super) struct KeyReader {
    input: BufReader<DuplexStream>,
    decoder: Decoder,
    /// Set if the last byte to arrive was an Esc, which may be a key or the start of one.
    escape_at: Option<Instant>,
}

/// termina knows the keys. It would buffer a paste without limit, so pastes are kept from it.
#[derive(Default)]
pub(super) struct Decoder {
    parser: Parser,
    /// The bytes of the key or the paste that has yet to end.
    pending: Vec<u8>,
    is_pasting: bool,
    previous: u8,
    /// More had arrived with the previous byte.
    is_in_a_burst: bool,
}

impl KeyReader {
    pub(super) fn new(input: DuplexStream) -> Self {
        let input = BufReader::with_capacity(READ_AT_ONCE, input);
        Self { input, decoder: Decoder::default(), escape_at: None }
    }

    /// Gives nothing at the end of input. It is safe to cancel.
    pub(super) async fn next(&mut self) -> Option<Event> {
        // What the last key drew is sent, and its time is charged, before the next is taken.
        yield_now().await;
        loop {
            if let Some(arrived) = self.escape_at {
                let rest = timeout_at(arrived + TIME_FOR_THE_REST, self.input.fill_buf()).await;
                let goes_on = matches!(rest, Ok(Ok([b'[' | b'O', ..])));
                self.escape_at = None;
                if let Some(event) = self.decoder.push(ESC, goes_on) {
                    return Some(event);
                }
            }
            match (self.input.read_u8().await.ok()?, !self.input.buffer().is_empty()) {
                (ESC, false) => self.escape_at = Some(Instant::now()),
                (byte, has_more) if let Some(event) = self.decoder.push(byte, has_more) => {
                    return Some(event);
                }
                _ => {}
            }
        }
    }
}

impl Decoder {
    /// Whether more has come with the byte is what tells Esc from the start of another key.
    pub(super) fn push(&mut self, byte: u8, has_more: bool) -> Option<Event> {
        let came_alone = !mem::replace(&mut self.is_in_a_burst, has_more) && !has_more;
        // A paste whose end was lost would keep the keyboard. A Ctrl-C by itself was pressed by someone.
        if self.is_pasting && !(byte == CTRL_C && came_alone) {
            return self.push_pasted(byte);
        }
        let byte = match (mem::replace(&mut self.previous, byte), byte) {
            (b'\r', b'\n') => return None,
            (_, b'\n') => b'\r',
            // Terminals differ in what Backspace sends.
            (_, 0x08) => 0x7f,
            _ => byte,
        };
        // termina would drop this byte along with a broken character before it.
        let follows_a_broken_one = self.pending.last().is_some_and(|it| !it.is_ascii())
            && !UTF8_CONTINUATION.contains(&byte);
        if byte == CTRL_C || follows_a_broken_one || self.pending.len() >= LONGEST_KEY {
            self.start_afresh();
        }
        self.pending.push(byte);
        if self.pending.ends_with(PASTE_START) {
            self.start_afresh();
            self.is_pasting = true;
            return None;
        }
        self.parser.parse(&[byte], has_more);
        let event = self.parser.pop()?;
        self.pending.clear();
        let termina::Event::Key(key) = event else { return None };
        translate(key).map(Event::Key)
    }

    fn push_pasted(&mut self, byte: u8) -> Option<Event> {
        if self.pending.len() == LONGEST_PASTE + PASTE_END.len() {
            self.pending.remove(LONGEST_PASTE);
        }
        self.pending.push(byte);
        let text = String::from_utf8_lossy(self.pending.strip_suffix(PASTE_END)?).into_owned();
        self.start_afresh();
        Some(Event::Paste(text))
    }

    fn start_afresh(&mut self) {
        (self.parser, self.pending, self.is_pasting) = Default::default();
    }
}

/// Gives nothing for a key that no screen has a use for.
fn translate(key: Key) -> Option<KeyEvent> {
    let code = match key.code {
        _ if key.kind == KeyEventKind::Release => return None,
        Code::Char(character) => KeyCode::Char(character),
        Code::Function(number) => KeyCode::F(number),
        Code::Enter => KeyCode::Enter,
        Code::Escape => KeyCode::Esc,
        Code::Backspace => KeyCode::Backspace,
        Code::Delete => KeyCode::Delete,
        Code::Tab => KeyCode::Tab,
        Code::BackTab => KeyCode::BackTab,
        Code::Left => KeyCode::Left,
        Code::Right => KeyCode::Right,
        Code::Up => KeyCode::Up,
        Code::Down => KeyCode::Down,
        Code::Home => KeyCode::Home,
        Code::End => KeyCode::End,
        Code::PageUp => KeyCode::PageUp,
        Code::PageDown => KeyCode::PageDown,
        _ => return None,
    };
    let mut modifiers = KeyModifiers::NONE;
    modifiers.set(KeyModifiers::SHIFT, key.modifiers.contains(Modifiers::SHIFT));
    modifiers.set(KeyModifiers::CONTROL, key.modifiers.contains(Modifiers::CONTROL));
    modifiers.set(KeyModifiers::ALT, key.modifiers.contains(Modifiers::ALT));
    Some(KeyEvent::new(code, modifiers))
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use tokio::io::{AsyncWriteExt, duplex};
    use tokio::time::{sleep, timeout};

    use super::*;

    /// Each chunk arrives by itself.
    fn events(chunks: &[&[u8]]) -> Vec<Event> {
        let mut decoder = Decoder::default();
        let bytes =
            chunks.iter().flat_map(|it| (1..).zip(*it).map(|(n, &byte)| (byte, n < it.len())));
        bytes.filter_map(|(byte, has_more)| decoder.push(byte, has_more)).collect()
    }

    fn keys<const N: usize>(codes: [KeyCode; N]) -> Vec<Event> {
        codes.map(|code| Event::Key(code.into())).into()
    }

    fn ctrl_c() -> Event {
        Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL))
    }

    #[test]
    fn a_key_is_the_same_however_a_terminal_spells_it_or_the_network_cuts_it() {
        use KeyCode::{Backspace, Char, Enter, Esc, Up};
        assert_eq!(events(&[b"\x1b[A\x1bOA\x1b[", b"A"]), keys([Up; 3]));
        assert_eq!(events(&[b"\r\r\n\n"]), keys([Enter; 3]));
        assert_eq!(events(&[b"\x7f\x08"]), keys([Backspace; 2]));
        assert_eq!(events(&[b"\x1b", b"y", b"\xc3", b"\xa9"]), keys([Esc, Char('y'), Char('é')]));
    }

    #[tokio::test(start_paused = true)]
    async fn an_arrow_key_that_is_cut_after_its_escape_is_still_one_key() {
        use KeyCode::{Char, Esc, Up};
        let (input, mut terminal) = duplex(64);
        let typing = async move {
            for (bytes, pause) in
                [("\x1b", 40), ("[A\x1b", 40), ("OA\x1b", 1), ("y\x1b", 500), ("[", 1)]
            {
                terminal.write_all(bytes.as_bytes()).await.unwrap();
                sleep(Duration::from_millis(pause)).await;
            }
        };
        let (mut reader, mut read) = (KeyReader::new(input), Vec::new());
        // A screen that has news to draw cancels the read again and again.
        let reading = async {
            loop {
                match timeout(Duration::from_millis(7), reader.next()).await {
                    Ok(None) => return,
                    event => read.extend(event.ok().flatten()),
                }
            }
        };
        tokio::join!(typing, reading);
        assert_eq!(read, keys([Up, Up, Esc, Char('y'), Esc, Char('[')]));
    }

    #[test]
    fn a_byte_that_is_not_utf8_takes_no_other_key_with_it() {
        use KeyCode::{Char, Enter, Up};
        for broken in [&b"\xe9"[..], b"\xc3", b"\xe2\x82", b"\xff", b"\xa9", b"\x1b\xe9"] {
            let found =
                events(&[broken, b"a", broken, "é".as_bytes(), broken, b"\r\n", broken, b"\x1b[A"]);
            assert_eq!(found, keys([Char('a'), Char('é'), Enter, Up]), "{broken:?}");
        }
    }

    #[test]
    fn ctrl_c_ends_a_paste_that_would_never_end() {
        let found = events(&[PASTE_START, b"r\x03r", b"\x03", b"y"]);
        assert_eq!(found, [ctrl_c(), Event::Key(KeyCode::Char('y').into())]);
    }

    #[test]
    fn a_paste_is_never_keys_however_long_it_is() {
        let flood = "r".repeat(10 * LONGEST_PASTE);
        for (pasted, kept) in [("r\rr\x03", "r\rr\x03"), (&flood, &flood[..LONGEST_PASTE])] {
            let found = events(&[PASTE_START, pasted.as_bytes(), b"\x1b", b"[201~", b"\x03"]);
            assert_eq!(found, [Event::Paste(kept.to_owned()), ctrl_c()]);
        }
    }

    #[test]
    fn a_sequence_that_never_ends_does_not_keep_the_keyboard() {
        assert_eq!(events(&[b"\x1b]", b"\x03"]), [ctrl_c()]);
        assert_eq!(events(&[b"\x1bP", &[b'y'; LONGEST_KEY - 1]]), keys([KeyCode::Char('y')]));
    }

    #[test]
    fn no_bytes_make_it_panic_or_hold_more_than_a_paste() {
        let pieces: Vec<&[u8]> =
            b"\x1b[ \x1b[ \x1b \x1b] \x1bP \x1bO \x1b[200~ \x1b[201~ \x1b\\ ; : ? < > $ \
            0 1 9 65535 M m R u ~ c n y q r # rgb: / \x07 \xc3 \xa9 \xff"
                .split(|&byte| byte == b' ')
                .collect();
        let (mut rng, mut decoder) = (StdRng::seed_from_u64(1), Decoder::default());
        for _ in 0..200_000 {
            for &byte in *pieces.choose(&mut rng).unwrap() {
                decoder.push(byte, rng.random_bool(0.9));
                assert!(decoder.pending.len() <= LONGEST_PASTE + PASTE_END.len());
            }
        }
    }
}
