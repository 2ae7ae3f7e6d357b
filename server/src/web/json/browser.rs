use parlor_protocol::games::{GameKind, GameSettings};
use parlor_protocol::wire::WireError;
use parlor_protocol::{
    Admission, ClassId, Entry, Move, PlayerId, Refusal, Reply, Request, ServerMessage, Sign,
    Update, Welcome,
};
use parlor_view::{Attempt, CODE_OFFER, GREEDY_RULES, REACTIONS, TournamentView, read_answer};
use tracing::error;

use super::forms::GameJson;
use super::from_browser::{BrowserEntry, FromBrowser, OwnRequest, TypedAnswer};
use super::reply::{ReplyFormatter, ReplyView, WarningJson};
use super::socket::JsonSocket;
use super::to_browser::{ToBrowser, class_attribute};
use super::view_stream::ViewStream;
use crate::net::transport::{GreetingError, Transport};

/// A player who speaks JSON: the page, or someone's script.
pub(crate) struct Browser {
    socket: JsonSocket,
    link: String,
    class: Option<ClassId>,
    only_if_seated: bool,
    wants_patches: bool,
    /// A tournament's game waits for the player to leave their table.
    is_called: bool,
    you: Option<PlayerId>,
    /// Set while the client is at a table.
    views: Option<Box<ViewStream>>,
    replies: ReplyFormatter,
}

impl Browser {
    pub(crate) fn new(socket: JsonSocket, link: String, class: Option<ClassId>) -> Self {
        let replies = ReplyFormatter::default();
        let (only_if_seated, wants_patches, is_called, you, views) = Default::default();
        Self { socket, link, class, only_if_seated, wants_patches, is_called, you, views, replies }
    }

    /// The request in a message, or else the answer that it gets without troubling the room.
    fn interpret(&self, text: &str) -> Result<Request, ToBrowser<'static>> {
        let unreadable = |reason| ToBrowser::unreadable(&reason);
        let own = match FromBrowser::read(text).map_err(unreadable)? {
            FromBrowser::Request(request) => return Ok(request),
            FromBrowser::Own(own) => own,
        };
        let view = match own {
            OwnRequest::Answer(typed) => return self.read_answer(&typed).map(Request::Move),
            OwnRequest::NewTable(form) => return Ok(form.request()),
            OwnRequest::Before(attempt) => Some(self.warnings(attempt)),
            OwnRequest::Form(form) => Some(ReplyView::Form { rows: form.rows() }),
            OwnRequest::Ping => None,
        };
        Err(ToBrowser::done(view))
    }

    fn warnings(&self, attempt: Attempt) -> ReplyView<'static> {
        let table = self.views.as_deref().map(ViewStream::view);
        let at_stake = table.filter(|table| attempt.needs_a_warning(table, self.is_called));
        ReplyView::Warnings {
            warnings: Vec::from_iter(at_stake.map(|it| WarningJson::of(attempt, &it))),
        }
    }

    fn queue_reply(&mut self, reply: &Reply) {
        if let Reply::Refused(refusal) = reply {
            return self.socket.queue(&ToBrowser::refused(refusal.clone()));
        }
        if self.replies.is_for_a_screen && *reply == Reply::Done {
            return self.socket.queue(&ToBrowser::BareReply);
        }
        let (view, lines) =
            (self.replies.view(reply, self.you.as_slice()), self.replies.lines(reply));
        self.socket.queue(&ToBrowser::Reply { reply, lines, view: view.map(Box::new) });
    }

    fn read_answer(&self, typed: &TypedAnswer) -> Result<Move, ToBrowser<'static>> {
        let open = self.views.as_deref().and_then(ViewStream::open_question);
        let (table, ask) = open
            .filter(|(_, ask)| ask.id == typed.question)
            .ok_or(ToBrowser::refused(Refusal::Stale))?;
        let answer = read_answer(ask.question, &typed.text).map_err(|mistake| {
            ToBrowser::Refused { refusal: Refusal::NotOffered, text: mistake.to_string() }
        })?;
        Ok(Move { table, question: ask.id, answer, salt: typed.salt })
    }

    fn queue_views(&mut self, update: &Update) {
        let Some(views) = &mut self.views else { return };
        if let Err(cause) = views.follow(update, |step| self.socket.queue(step)) {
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
    ) -> Result<Entry, GreetingError> {
        let entry = self.socket.receive_first::<BrowserEntry>().await?;
        if entry.class.as_ref().is_some_and(|class| *class != class_attribute(self.class)) {
            self.socket.turn_away(Refusal::OtherClass).await?;
            return Err(GreetingError::Refused(Refusal::OtherClass));
        }
        (self.only_if_seated, self.wants_patches) = (entry.only_if_seated, entry.patches);
        self.replies.is_for_a_screen = entry.patches;
        Ok(entry.into())
    }

    fn enters_only_if_seated(&self) -> bool {
        self.only_if_seated
    }

    async fn receive(&mut self) -> Result<Option<Request>, WireError> {
        let Some(text) = self.socket.receive().await? else { return Ok(None) };
        let request = self.interpret(&text).inspect_err(|answer| self.socket.queue(answer)).ok();
        Ok(request.inspect(|request| self.replies.note_request(request)))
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
                    code_offer: CODE_OFFER,
                    contests: GameSettings::CONTESTS,
                    games: GameKind::ALL.iter().copied().map(GameJson::from).collect(),
                    reactions: REACTIONS,
                    greedy_rules: GREEDY_RULES,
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
            ServerMessage::Reply(reply) => self.queue_reply(reply),
            ServerMessage::Snapshot(snapshot) => {
                let follow = |you| Box::new(ViewStream::new(snapshot, you, self.wants_patches));
                self.views = self.you.map(follow);
            }
            ServerMessage::Update(update) => self.queue_views(update),
            ServerMessage::Series { .. }
            | ServerMessage::OfflineInQueue(_)
            | ServerMessage::EarlierTarget(_) => {
                self.views.iter_mut().for_each(|views| views.follower.note(message));
            }
            &ServerMessage::Departed(code) => {
                let (result, ending) = self.views.take().map(|it| it.end()).unwrap_or_default();
                self.socket.queue(&ToBrowser::Departed { code, result, ending: ending.as_ref() });
            }
            ServerMessage::Notice(notice) => {
                self.socket.queue(&ToBrowser::Notice { notice, text: notice.to_string() });
            }
            ServerMessage::Tournament(report) => {
                let view = Box::new(TournamentView::in_brief(report, self.you.as_slice()));
                self.is_called = view.call.is_some();
                self.socket.queue(&ToBrowser::Tournament { view });
            }
            ServerMessage::Greedy(update) => {
                self.socket.queue(&ToBrowser::greedy(update, self.you, self.wants_patches));
            }
            ServerMessage::Goodbye(goodbye) => {
                self.socket.queue(&ToBrowser::Goodbye { goodbye, text: goodbye.to_string() });
                self.socket.queue_close();
            }
        }
    }

    fn flush(&mut self) -> impl Future<Output = Result<(), WireError>> + Send {
        self.socket.flush()
    }
}
