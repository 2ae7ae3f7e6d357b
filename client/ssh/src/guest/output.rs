use std::cell::RefCell;
use std::io;
use std::rc::Rc;

/// What a guest's client has printed, until it is taken to be sent. Clones share it.
///
/// Printing never waits. Whoever sends it leaves the client waiting meanwhile, which bounds it.
#[derive(Clone, Default)]
pub(crate) struct Output {
    unsent: Rc<RefCell<Vec<Chunk>>>,
    is_a_terminal: bool,
}

type Chunk = (Stream, Vec<u8>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stream {
    Text,
    Errors,
}

impl Output {
    pub(crate) fn new(is_a_terminal: bool) -> Self {
        Self { is_a_terminal, ..Self::default() }
    }

    /// A terminal has one stream, and in raw mode a new line needs a carriage return.
    pub(crate) fn print(&self, stream: Stream, text: &str) {
        match self.is_a_terminal {
            true => self.push(Stream::Text, text.replace('\n', "\r\n").as_bytes()),
            false => self.push(stream, text.as_bytes()),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.unsent.borrow().is_empty()
    }

    pub(crate) fn take(&self) -> Vec<Chunk> {
        self.unsent.take()
    }

    fn push(&self, stream: Stream, bytes: &[u8]) {
        let mut unsent = self.unsent.borrow_mut();
        match unsent.last_mut() {
            Some((last, earlier)) if *last == stream => earlier.extend(bytes),
            _ => unsent.push((stream, bytes.to_vec())),
        }
    }
}

/// For data that a program is to read.
impl io::Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.push(Stream::Text, bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
