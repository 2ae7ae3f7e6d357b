use parlor_protocol::{Event, Series, Table, wire};
use serde::de::DeserializeOwned;
use tokio_util::bytes::{Buf, BytesMut};

/// A table, its series and the events that followed, packed as they are on the wire.
///
/// Unpacked, a roll takes 40 bytes, and a game's record would outweigh the rest of its table.
/// It is read only when someone arrives.
#[derive(Debug)]
pub(super) struct PackedRecord {
    frames: BytesMut,
    events: usize,
}

impl PackedRecord {
    pub(super) fn starting_at(table: &Table, series: &Series) -> Self {
        let mut frames = BytesMut::new();
        wire::put_frame(&(table, series), &mut frames);
        Self { frames, events: 0 }
    }

    pub(super) fn event_count(&self) -> usize {
        self.events
    }

    pub(super) fn extend(&mut self, events: &[Event]) {
        events.iter().for_each(|event| wire::put_frame(event, &mut self.frames));
        self.events += events.len();
    }

    pub(super) fn unpack(&self) -> (Table, Series, Vec<Event>) {
        let mut rest = &self.frames[..];
        let (table, series) = take_frame(&mut rest);
        (table, series, (0..self.events).map(|_| take_frame(&mut rest)).collect())
    }
}

fn take_frame<T: DeserializeOwned>(frames: &mut &[u8]) -> T {
    let length = frames.get_u32() as usize;
    let value = wire::decode(&frames[..length]).expect("what was encoded here decodes");
    frames.advance(length);
    value
}
