use parlor_protocol::{Event, wire};
use tokio_util::bytes::{Buf, BytesMut};

/// A run of events, packed as they are on the wire.
///
/// A roll takes 40 bytes as an [`Event`], so a game's record would outweigh the rest of its table.
/// It is read only when someone arrives.
#[derive(Debug, Default)]
pub(super) struct Tape {
    frames: BytesMut,
    len: usize,
}

impl Tape {
    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn extend(&mut self, events: &[Event]) {
        events.iter().for_each(|event| wire::put_frame(event, &mut self.frames));
        self.len += events.len();
    }

    pub(super) fn events(&self) -> Vec<Event> {
        let mut rest = &self.frames[..];
        let next = |_| {
            let length = rest.get_u32() as usize;
            let event = wire::decode(&rest[..length]).expect("what was encoded here decodes");
            rest.advance(length);
            event
        };
        (0..self.len).map(next).collect()
    }
}
