//! Any bytes, read as each side reads them. What decodes must encode to the same message again.

#![no_main]

use std::fmt::Debug;

use bytes::BytesMut;
use futures_util::FutureExt;
use parlor_protocol::wire::{self, WireError};
use parlor_protocol::{Admission, Channel, ClientMessage, Entry, Hello, HelloReply, ServerMessage};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::io::{Join, Sink, join, sink};

type Stream<'a> = Join<&'a [u8], Sink>;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Few random streams start with a length that fits, so each is also tried as a frame's body.
    let framed = [&(bytes.len() as u32).to_be_bytes(), bytes].concat();
    for bytes in [bytes, &framed] {
        let server = || Channel::to_client(join(bytes, sink()));
        read_all::<Hello>(server());
        read_all::<Entry>(server());
        read_all::<ClientMessage>(server());

        let client = || Channel::to_server(join(bytes, sink()));
        read_all::<HelloReply>(client());
        read_all::<Admission>(client());
        read_all::<ServerMessage>(client());
    }
});

fn read_all<T: Debug + PartialEq + Serialize + DeserializeOwned>(mut channel: Channel<Stream>) {
    loop {
        match channel.receive::<T>().now_or_never().expect("a slice never keeps its reader waiting")
        {
            Ok(message) => {
                let mut frame = BytesMut::new();
                wire::put_frame(&message, &mut frame);
                assert_eq!(wire::decode::<T>(&frame[4..]).ok(), Some(message));
            }
            Err(WireError::Malformed(why)) => {
                return assert!(!why.as_str().contains(char::is_control));
            }
            Err(_) => return,
        }
    }
}
