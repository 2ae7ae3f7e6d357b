use parlor_protocol::games::GameSettings;
use parlor_protocol::wire::WireError;
use parlor_protocol::{
    Admission, Entry, Move, PlayerId, Refusal, Reply, Request, ServerMessage, Update, Welcome,
};
use tracing::error;

use super::Socket;
use super::message::{Knock, Said, Told, Typed};
use super::narrator::Narrator;
use super::reader::Reader;
use crate::connection::{NotLetIn, Transport};
use crate::room::Room;

/// A player who speaks JSON: the page, or someone's script.
pub(super) struct Browser {
    socket: Socket,
    link: String,
    you: Option<PlayerId>,
    narrator: Option<Box<Narrator>>,
    reader: Reader,
}

impl Browser {
    pub(super) fn new(socket: Socket, link: String) -> Self {
        Self { socket, link, you: None, narrator: None, reader: Reader::default() }
    }

    /// The request in a message, or else the answer that it gets without troubling the room.
    fn interpret(&self, text: &str) -> Result<Request, Told<'static>> {
        match Said::read(text) {
            Ok(Said::Request(request)) => Ok(request),
            Ok(Said::Answer(typed)) => self.read_answer(&typed).map(Request::Move),
            Ok(Said::Ping) => Err(Told::Reply { reply: &Reply::Done, lines: Vec::new() }),
            Err(reason) => Err(Told::unreadable(&reason)),
        }
    }

    fn read_answer(&self, typed: &Typed) -> Result<Move, Told<'static>> {
        let open = self.narrator.as_ref().and_then(|narrator| narrator.open_question());
        let (table, ask) = open
            .filter(|(_, ask)| ask.id == typed.question)
            .ok_or(Told::refused(Refusal::Stale))?;
        let answer = ask.question.read(&typed.text).map_err(|mistake| Told::Refused {
            refusal: Refusal::NotOffered,
            text: mistake.to_string(),
        })?;
        Ok(Move { table, question: ask.id, answer, salt: typed.salt })
    }

    fn narrate(&mut self, update: &Update) {
        let Some(narrator) = &mut self.narrator else { return };
        if let Err(cause) = narrator.follow(update, |view| self.socket.queue(&Told::Table(view))) {
            // The page comes back by itself, for a fresh snapshot.
            error!(%cause, "a browser's view went wrong");
            self.socket.hang_up();
        }
    }
}

impl Transport for Browser {
    async fn hear_entry(&mut self, _: &Room) -> Result<Entry, NotLetIn> {
        Ok(self.socket.receive_first::<Knock>().await?.into())
    }

    async fn hear(&mut self) -> Result<Option<Request>, WireError> {
        let Some(text) = self.socket.receive().await? else { return Ok(None) };
        let request = self.interpret(&text).inspect_err(|answer| self.socket.queue(answer)).ok();
        Ok(request.inspect(|request| self.reader.expect(request)))
    }

    fn queue_admission(&mut self, admission: &Admission) {
        match admission {
            Ok(Welcome { you, room, seat, missed, .. }) => {
                self.you = Some(you.id);
                let (link, seat, missed) = (&self.link, *seat, missed.as_ref());
                self.socket.queue(&Told::Welcome {
                    you,
                    room,
                    link,
                    contests: GameSettings::CONTESTS,
                    seat,
                    missed,
                });
            }
            Err(refusal) => {
                self.socket.queue(&Told::refused(refusal.clone()));
                self.socket.hang_up();
            }
        }
    }

    fn queue(&mut self, message: &ServerMessage) {
        match message {
            ServerMessage::Ping => self.socket.ping(),
            ServerMessage::Reply(Reply::Refused(refusal)) => {
                self.socket.queue(&Told::refused(refusal.clone()));
            }
            ServerMessage::Reply(reply) => {
                self.socket.queue(&Told::Reply { reply, lines: self.reader.lines(reply) })
            }
            ServerMessage::Snapshot(snapshot) => {
                self.narrator = self.you.map(|you| Box::new(Narrator::new(snapshot, you)));
            }
            ServerMessage::Update(update) => self.narrate(update),
            &ServerMessage::Departed(code) => {
                self.narrator = None;
                self.socket.queue(&Told::Departed { code });
            }
            ServerMessage::Notice(notice) => {
                self.socket.queue(&Told::Notice { notice, text: notice.to_string() });
            }
            ServerMessage::Goodbye(goodbye) => {
                self.socket.queue(&Told::Goodbye { goodbye, text: goodbye.to_string() });
                self.socket.hang_up();
            }
            _ => {}
        }
    }

    fn flush(&mut self) -> impl Future<Output = Result<(), WireError>> + Send {
        self.socket.flush()
    }
}
