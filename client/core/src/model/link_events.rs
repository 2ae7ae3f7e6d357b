//! Which machine gets each thing that a link reports.

use std::sync::Arc;

use parlor_protocol::{Goodbye, Notice, Refusal, Reply, Request, ServerMessage, Welcome};
use parlor_view::Attempt;

use super::Model;
use super::arriving::secrets::SecretsInput;
use super::arriving::sign_in::SignInInput;
use super::bulletin::BulletinInput;
use super::greedy::GreedyInput;
use super::leaving::shutdown::ShutdownInput;
use super::leaving::sign_out::SignOutInput;
use super::lobby::chat::ChatInput;
use super::lobby::menu::LobbyInput;
use super::lobby::tournament::TournamentInput;
use super::lookups::ladder;
use super::output::{Exchange, ReplyTo};
use super::party::PartyInput;
use super::room::RoomInput;
use super::table::current::CurrentTableInput;
use crate::dialog::Invitation;
use crate::effect::{Effect, PersonId};
use crate::line::Tone;
use crate::link::{LinkError, LinkEvent};

impl Model {
    pub(crate) fn on_link_event(&mut self, person: PersonId, event: LinkEvent) {
        // A link that has been hung up may have had more to tell.
        if person >= self.party.len() + usize::from(self.sign_in.pending().is_some()) {
            return;
        }
        match event {
            LinkEvent::AwaitingHost(number) => {
                self.update_sign_in(SignInInput::AwaitingHost(number))
            }
            LinkEvent::Up(welcome) => self.on_welcome(person, &welcome),
            LinkEvent::Message(message) => self.on_message(person, message),
            LinkEvent::Replied(request, reply) => self.on_reply(person, request, reply),
            LinkEvent::InDoubt => {
                self.out.replied(person);
                self.out
                    .alert("The link dropped just as that was sent, so it may not have arrived.");
            }
            LinkEvent::Delayed { seconds } => {
                self.out.say(format!("Too many tries. Trying again in {seconds} s."))
            }
            LinkEvent::Down(error) => {
                self.update_party(PartyInput::LinkDown(person, error));
                self.update_table(CurrentTableInput::LinkDown);
                self.update_sign_out(SignOutInput::LinkLost);
            }
            LinkEvent::Ended(LinkError::Refused(refusal)) if person == self.party.len() => {
                let why_secrets_are_withheld = self.connection.why_secrets_are_withheld();
                self.update_sign_in(SignInInput::Refused { refusal, why_secrets_are_withheld });
            }
            LinkEvent::Ended(
                error @ (LinkError::Goodbye(Goodbye::Forgotten | Goodbye::Moved)
                | LinkError::Refused(Refusal::NoLongerKnown | Refusal::Moved)),
            ) => {
                self.out.effect(Effect::Forget(person));
                self.out.fail(error);
            }
            LinkEvent::Ended(error) => self.out.fail(error),
        }
    }

    fn on_welcome(&mut self, person: PersonId, welcome: &Welcome) {
        let is_first_time = person == self.party.len();
        let given = self.sign_in.pending().unwrap_or(&welcome.you.name).clone();
        self.update_party(PartyInput::Welcomed(person, &given, welcome));
        if is_first_time {
            self.update_sign_in(SignInInput::Admitted);
        } else {
            self.update_room(RoomInput::Greedy(GreedyInput::Reconnected));
        }
        self.update_table(CurrentTableInput::Welcomed { person, welcome, is_first_time });
    }

    fn on_message(&mut self, person: PersonId, message: ServerMessage) {
        match message {
            ServerMessage::Snapshot(snapshot) => {
                self.update_table(CurrentTableInput::Snapshot(person, snapshot))
            }
            ServerMessage::Update(update) => {
                self.update_table(CurrentTableInput::Update(person, &update))
            }
            ServerMessage::Series { .. }
            | ServerMessage::OfflineInQueue(_)
            | ServerMessage::EarlierTarget(_) => {
                self.update_table(CurrentTableInput::Aside(person, &message))
            }
            ServerMessage::Departed(code) => {
                self.update_table(CurrentTableInput::Departed(person, code))
            }
            ServerMessage::Tournament(report) if person == self.party.spokesperson() => {
                let report = TournamentInput::Reported(Arc::unwrap_or_clone(report));
                self.update_room(RoomInput::Tournament(report));
            }
            ServerMessage::Greedy(update) if person == 0 => {
                self.update_room(RoomInput::Greedy(GreedyInput::Told(&update)))
            }
            ServerMessage::Notice(notice)
                if notice.is_personal() || person == self.party.spokesperson() =>
            {
                self.on_notice(person, &notice);
            }
            _ => {}
        }
    }

    fn on_notice(&mut self, person: PersonId, notice: &Notice) {
        self.update_party(PartyInput::Bulletin(BulletinInput::Told(notice)));
        match *notice {
            Notice::Chat { ref from, ref text, number } => {
                return self.chat.update(ChatInput::Said(from, text, number), &mut self.out);
            }
            Notice::Reaction { ref from, reaction } => {
                return self.chat.update(ChatInput::Reacted(from, reaction), &mut self.out);
            }
            Notice::Avatars(ref chosen) => return self.update_party(PartyInput::Avatars(chosen)),
            Notice::LinesRemoved(ref numbers) => {
                return self.chat.update(ChatInput::Removed(numbers), &mut self.out);
            }
            Notice::AnnouncementEnded => return,
            Notice::NameChanged(ref player) => {
                return self.chat.update(ChatInput::Renamed(player), &mut self.out);
            }
            // It is no question, since a `y` that was meant for the game must not give the name away.
            Notice::NameClaimed(_) => {
                self.update_secrets(SecretsInput::Claimed(person));
                return self.out.alert(format!("{notice} Type /hand-over yes, or /hand-over no."));
            }
            // Those who share a keyboard are brought along unasked.
            Notice::Invitation { ref from, .. } if self.party.person_called(from).is_some() => {
                return;
            }
            Notice::Invitation { code, game, .. } => {
                let words = format!("{notice} /accept takes you there.");
                let invitation = Invitation { code, game, words: words.clone() };
                self.update_room(RoomInput::Lobby(LobbyInput::Invited(invitation)));
                return self.out.alert(words);
            }
            Notice::InvitationEnded(code) => {
                self.held.take_if(|held| held.attempt == Attempt::GoTo(code));
                self.update_room(RoomInput::Lobby(LobbyInput::InvitationEnded(code)));
            }
            Notice::Parting(ref parting) => {
                return self.update_table(CurrentTableInput::LateResult(person, parting));
            }
            // An alert would not be left on the terminal, if the loss of a table ends the program.
            Notice::Warning(_) => return self.out.say(notice),
            Notice::Renamed(ref name) => {
                self.update_party(PartyInput::Renamed(person, name.clone()))
            }
            Notice::Tournament(_) => return self.out.tell(Tone::Tournament, notice),
            Notice::TournamentOpen(_) => {
                return self.out.alert(format!("{notice} To take part: /tournament join"));
            }
            _ => {}
        }
        self.out.alert(notice);
    }

    fn on_reply(&mut self, person: PersonId, request: Request, reply: Reply) {
        match (self.out.replied(person), reply) {
            (ReplyTo::Person, Reply::Report(lines)) => {
                lines.iter().for_each(|line| self.out.say(line))
            }
            (ReplyTo::Person, Reply::Refused(refusal)) => self.out.alert(refusal),
            (ReplyTo::Feats, Reply::Report(lines)) => {
                lines.iter().for_each(|line| self.out.tell(Tone::Won, line))
            }
            (ReplyTo::Ladder, Reply::Ladder(report)) => {
                ladder::show_on_screen(&report, false, &self.party, &mut self.out)
            }
            (ReplyTo::Person | ReplyTo::Nobody | ReplyTo::Feats | ReplyTo::Ladder, _) => {}
            (ReplyTo::Chat, reply) => self.chat.update(ChatInput::Replied(reply), &mut self.out),
            (ReplyTo::Shutdown, reply) => self.update_shutdown(ShutdownInput::Replied(reply)),
            (ReplyTo::SignOut, reply) => self.update_sign_out(SignOutInput::Replied(reply)),
            (to @ ReplyTo::Secrets, reply) => {
                self.update_secrets(SecretsInput::Replied(Exchange { person, request, reply, to }))
            }
            (to, reply) => {
                self.update_room(RoomInput::Replied(Exchange { person, request, reply, to }))
            }
        }
    }
}
