//! The real client against a dishonest server, which is the real one behind a proxy that tampers.

use std::sync::Arc;

use parlor_protocol::games::{GameEvent, craps};
use parlor_protocol::wire::WireError;
use parlor_protocol::{
    ALPN, Admission, Channel, ClientMessage, Die, Entry, Event, Hello, HelloReply, Request, Seed,
    ServerMessage,
};
use parlor_tests::{Direction, Exit, Proxy, TestServer};
use rustls::pki_types::PrivatePkcs8KeyDer;
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Runtime;
use tokio_rustls::TlsAcceptor;

#[derive(Clone, Copy)]
struct Tampering {
    of_requests: fn(&mut Request),
    of_events: fn(&mut Event),
}

const NONE: Tampering = Tampering { of_requests: |_| {}, of_events: |_| {} };

/// Plays one round of Craps through a proxy that tampers with it.
fn play(tampering: Tampering) -> Exit {
    let (server, runtime) = (TestServer::start(""), Runtime::new().expect("a runtime starts"));
    let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).expect("a port is free");
    let address = listener.local_addr().expect("the port is open").to_string();
    let upstream = server.address.clone();
    runtime.spawn(async move {
        let tls = acceptor();
        while let Ok((client, _)) = listener.accept().await {
            tokio::spawn(tamper(tls.clone(), client, upstream.clone(), tampering));
        }
    });
    server.client_at(&address, "Ann", "--name Ann craps --seats 1").types("5;n").finish()
}

fn acceptor() -> TlsAcceptor {
    let made = rcgen::generate_simple_self_signed(["parlor".to_owned()]).expect("a key is made");
    let key = PrivatePkcs8KeyDer::from(made.signing_key.serialize_der());
    #[allow(deprecated, reason = "it takes the one provider that is built in")]
    let builder = rustls::ServerConfig::builder().with_no_client_auth();
    let mut config =
        builder.with_single_cert(vec![made.cert.into()], key.into()).expect("the key fits");
    config.alpn_protocols = vec![ALPN.to_vec()];
    Arc::new(config).into()
}

async fn tamper(
    tls: TlsAcceptor,
    client: TcpStream,
    server: String,
    tampering: Tampering,
) -> Result<(), WireError> {
    let mut client = Channel::to_client(tls.accept(client).await?);
    let mut server = Channel::to_server(TcpStream::connect(server).await?);
    server.send(&client.receive::<Hello>().await?).await?;
    client.send(&server.receive::<HelloReply>().await?).await?;
    server.send(&client.receive::<Entry>().await?).await?;
    client.send(&server.receive::<Admission>().await?).await?;
    loop {
        tokio::select! {
            message = client.receive() => {
                let mut message = message?;
                if let ClientMessage::Request(request) = &mut message {
                    (tampering.of_requests)(request);
                }
                server.send(&message).await?;
            }
            message = server.receive() => {
                let mut message = message?;
                if let ServerMessage::Update(update) = &mut message {
                    Arc::make_mut(update).events.iter_mut().for_each(tampering.of_events);
                }
                client.send(&message).await?;
            }
        }
    }
}

#[track_caller]
fn assert_caught(tampering: Tampering, reason: &str) {
    let Exit { output, .. } = play(tampering);
    assert!(output.contains(&format!("\nDraws: FAILED THE CHECK: {reason}")), "{output}");
    assert!(!output.contains("Draws: checked"), "{output}");
}

#[test]
fn an_honest_round_is_checked() {
    play(NONE).shows("Ann rolls\nDraws: checked.");
}

#[test]
fn a_changed_draw_is_caught() {
    let of_events = |event: &mut Event| {
        if let Event::Play(GameEvent::Craps(craps::Event::Rolled { roll, .. })) = event {
            roll.0[1] = Die::clamped(7 - roll.0[1].get());
        }
    };
    assert_caught(Tampering { of_events, ..NONE }, "the draw is");
}

#[test]
fn a_swapped_seed_is_caught() {
    let of_events = |event: &mut Event| {
        if let Event::RoundEnded { seed } = event {
            *seed = Seed([7; 32]);
        }
    };
    assert_caught(Tampering { of_events, ..NONE }, "the revealed seed is not the one");
}

#[test]
fn a_dropped_or_replaced_contribution_is_caught() {
    let dropped = |request: &mut Request| {
        if let Request::Move(chosen) = request {
            chosen.salt = None;
        }
    };
    let replaced = |request: &mut Request| {
        if let Request::Move(chosen) = request {
            chosen.salt.iter_mut().for_each(|salt| salt.0[0] ^= 1);
        }
    };
    for of_requests in [dropped, replaced] {
        assert_caught(Tampering { of_requests, ..NONE }, "the server left out the randomness");
    }
}

#[test]
fn a_withheld_seed_is_caught() {
    let of_events = |event: &mut Event| {
        if let Event::RoundEnded { .. } = event {
            *event = Event::Returned { seat: parlor_protocol::Seat::FIRST };
        }
    };
    assert_caught(Tampering { of_events, ..NONE }, "the round's seed is never revealed");
}

#[test]
fn a_round_that_ends_across_a_lost_link_and_a_killed_server_is_checked() {
    let mut server = TestServer::start("");
    let proxy = Proxy::to(&server.address);
    let mut ann = server.client_at(&proxy.address, "Ann", "--name Ann craps --seats 2");
    let mut ben = server.player("Ben", &format!("join {}", ann.table_code()));
    ann.types("5").sees("Ann bets");
    proxy.discard(Direction::ToClient);
    ben.types("5").sees("Draws: checked.");
    server.restart();
    proxy.cut();
    proxy.forward_to(&server.address);
    assert_eq!(ann.sees("Draws: "), "checked.");
}

#[test]
fn watching_and_rehearsing_prove_nothing() {
    let server = TestServer::start("");
    let mut ann = server.player("Ann", "craps --seats 1");
    let mut ben = server.player("Ben", &format!("watch {}", ann.table_code()));
    ben.sees("You are watching");
    ann.types("5");
    assert_eq!(ben.sees("Draws: "), "unchecked, since this computer added no randomness to them.");

    let rehearsal = TestServer::start("--draws 3,4");
    let played = rehearsal.player("Ann", "craps --seats 1").types("5;n").finish();
    played.shows("Draws: unchecked, since this is a rehearsal.");
}
