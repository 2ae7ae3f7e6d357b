use parlor_protocol::games::GameSettings;
use parlor_protocol::version::Version;
use parlor_protocol::wire::WireError;
use parlor_protocol::{
    Admission, Entry, Move, PlayerId, Refusal, Reply, Request, ServerMessage, Sign, Update, Welcome,
};
use tracing::error;

use super::json_socket::JsonSocket;
use super::message::{BrowserEntry, FromBrowser, ToBrowser, TypedAnswer};
use super::narrator::Narrator;
use super::reader::Reader;
use crate::net::transport::{GreetingError, Transport};

/// A player who speaks JSON: the page, or someone's script.
pub(super) struct Browser {
    socket: JsonSocket,
    link: String,
    you: Option<PlayerId>,
    narrator: Option<Box<Narrator>>,
    reader: Reader,
}

impl Browser {
    pub(super) fn new(socket: JsonSocket, link: String) -> Self {
        Self { socket, link, you: None, narrator: None, reader: Reader::default() }
    }

    /// The request in a message, or else the answer that it gets without troubling the room.
    fn interpret(&self, text: &str) -> Result<Request, ToBrowser<'static>> {
        match FromBrowser::read(text) {
            Ok(FromBrowser::Request(request)) => Ok(request),
            Ok(FromBrowser::Answer(typed)) => self.read_answer(&typed).map(Request::Move),
            Ok(FromBrowser::Ping) => {
                Err(ToBrowser::Reply { reply: &Reply::Done, lines: Vec::new() })
            }
            Err(reason) => Err(ToBrowser::unreadable(&reason)),
        }
    }

    fn read_answer(&self, typed: &TypedAnswer) -> Result<Move, ToBrowser<'static>> {
        let open = self.narrator.as_ref().and_then(|narrator| narrator.open_question());
        let (table, ask) = open
            .filter(|(_, ask)| ask.id == typed.question)
            .ok_or(ToBrowser::refused(Refusal::Stale))?;
        let answer = ask.question.read(&typed.text).map_err(|mistake| ToBrowser::Refused {
            refusal: Refusal::NotOffered,
            text: mistake.to_string(),
        })?;
        Ok(Move { table, question: ask.id, answer, salt: typed.salt })
    }

    fn narrate(&mut self, update: &Update) {
        let Some(narrator) = &mut self.narrator else { return };
        if let Err(cause) =
            narrator.follow(update, |view| self.socket.queue(&ToBrowser::Table(view)))
        {
            // The page comes back by itself, for a fresh snapshot.
            error!(%cause, "a browser's view went wrong");
            self.socket.queue_close();
        }
    }
}

impl Transport for Browser {
    async fn receive_entry(
        &mut self,
        _: impl FnOnce() -> Sign + Send,
    ) -> Result<(Entry, Version), GreetingError> {
        Ok(self.socket.receive_first::<BrowserEntry>().await?.into())
    }

    async fn receive(&mut self) -> Result<Option<Request>, WireError> {
        let Some(text) = self.socket.receive().await? else { return Ok(None) };
        let request = self.interpret(&text).inspect_err(|answer| self.socket.queue(answer)).ok();
        Ok(request.inspect(|request| self.reader.expect(request)))
    }

    fn queue_admission(&mut self, admission: &Admission) {
        match admission {
            Ok(Welcome { you, room, seat, missed, .. }) => {
                self.you = Some(you.id);
                let (link, seat, missed) = (&self.link, *seat, missed.as_ref());
                self.socket.queue(&ToBrowser::Welcome {
                    you,
                    room,
                    link,
                    contests: GameSettings::CONTESTS,
                    seat,
                    missed,
                });
            }
            Err(refusal) => {
                self.socket.queue(&ToBrowser::refused(refusal.clone()));
                self.socket.queue_close();
            }
        }
    }

    fn queue(&mut self, message: &ServerMessage) {
        match message {
            ServerMessage::Ping => self.socket.queue_ping(),
            ServerMessage::Reply(Reply::Refused(refusal)) => {
                self.socket.queue(&ToBrowser::refused(refusal.clone()));
            }
            ServerMessage::Reply(reply) => {
                self.socket.queue(&ToBrowser::Reply { reply, lines: self.reader.lines(reply) })
            }
            ServerMessage::Snapshot(snapshot) => {
                self.narrator = self.you.map(|you| Box::new(Narrator::new(snapshot, you)));
            }
            ServerMessage::Update(update) => self.narrate(update),
            &ServerMessage::Departed(code) => {
                self.narrator = None;
                self.socket.queue(&ToBrowser::Departed { code });
            }
            ServerMessage::Notice(notice) => {
                self.socket.queue(&ToBrowser::Notice { notice, text: notice.to_string() });
            }
            ServerMessage::Goodbye(goodbye) => {
                self.socket.queue(&ToBrowser::Goodbye { goodbye, text: goodbye.to_string() });
                self.socket.queue_close();
            }
            _ => {}
        }
    }

    fn flush(&mut self) -> impl Future<Output = Result<(), WireError>> + Send {
        self.socket.flush()
    }
}
