//! Which of the room's services takes each request.

use parlor_protocol::{
    GreedyRequest, Move, Notice, RankedBy, Reaction, Refusal, Reply, Request, TableCode, TableId,
};

use super::lobby::client_handle::ClientHandle;
use super::lobby::table_handle::{Command, TableHandle};
use super::orders::Orders;
use super::participant::Participant;
use super::people::auth::Auth;
use super::people::operator::Operator;
use super::results::advice;
use super::services::Services;
use super::sign_out::sign_out;
use super::tournaments::{list_tournaments, look_up_tournament};

pub(super) struct Router<'a>(pub(super) &'a Services);

impl Router<'_> {
    /// Carries out a request.
    pub(super) async fn answer(
        &self,
        participant: &mut Participant<'_>,
        request: Request,
    ) -> Reply {
        let client = participant.client();
        let reply = match (request, participant.table()) {
            (Request::Move(chosen), Some(table)) => {
                done(table.execute(client, Command::Move(chosen)).await)
            }
            // Boxed, so that a connection's task holds no memory for the rare requests.
            (Request::SendAnswers { at, part }, _) => {
                let (ladder, player) = (&self.0.ladder, client.id());
                done(Box::pin(participant.upload.add(ladder, player, at, part)).await)
            }
            (Request::Submit, _) => {
                let (ladder, player) = (&self.0.ladder, client.id());
                done(Box::pin(participant.upload.submit(ladder, player)).await)
            }
            (request, table) => Box::pin(self.route(client, table, request)).await,
        };
        reply.unwrap_or_else(Reply::Refused)
    }

    /// Hands a request to its service. The client is at `table`, or else in the lobby.
    async fn route(
        &self,
        client: &ClientHandle,
        table: Option<&TableHandle>,
        request: Request,
    ) -> Result<Reply, Refusal> {
        let player = client.id();
        let own_table = || table.ok_or(Refusal::NotSeated);
        let own_table_if = |code| table.filter(|table| table.code() == code);
        let at = async |table: &TableHandle, command| done(table.execute(client, command).await);
        self.0.quota.check_request(client, &request, &self.0.lobby)?;
        if is_a_sign_of_a_visit(&request) {
            self.0.store.note_visit(player, self.0.clock().date());
        }

        match request {
            Request::SignUp(false) => done(self.0.tournaments.sign_up(client, false).await),
            request if client.only_looks() => self.look_up(client, request).await,
            request if self.0.clock().is_stopped() && is_stopped_by_a_pause(&request) => {
                Err(Refusal::Paused)
            }
            Request::Open(settings) => done(self.0.tables.open(client, settings).await),
            Request::Invite { from, game } => {
                let from = own_table_if(from).ok_or(Refusal::Stale)?;
                done(self.0.sequels.invite(client, from, game).await)
            }
            Request::Regroup { from, game } => {
                done(self.0.sequels.regroup(client, from, game).await)
            }
            Request::Join(code) => at(&self.find_table(client, code)?, Command::Join).await,
            Request::Watch(code) => at(&self.find_table(client, code)?, Command::Watch).await,
            Request::Leave(code) => match own_table_if(code) {
                Some(table) if self.0.tournaments.calls(player) => {
                    at(table, Command::LeaveForTournament).await
                }
                Some(table) => at(table, Command::Leave).await,
                // This is how a client says that it has seen how a former table ended.
                None => done(self.0.store.forget_parting(player, code).await),
            },
            Request::Move(_) => Err(Refusal::Stale),
            Request::Repeat { table: id, chosen } => {
                done(self.repeat(client, table.filter(|it| it.id() == id), id, chosen).await)
            }
            Request::Start => at(own_table()?, Command::Start).await,
            Request::Rebuy => at(own_table()?, Command::Rebuy).await,
            Request::Here => at(own_table()?, Command::Here).await,
            Request::Remove(other) => at(own_table()?, Command::Remove(other)).await,
            Request::Hint => advice::hint(own_table()?, player).await.map(Reply::Report),
            Request::SignUp(true) => done(self.0.tournaments.sign_up(client, true).await),
            Request::Greedy(request) => done(self.0.greedy.play(client.player(), request).await),
            Request::SignOut => done(sign_out(client, self.0).await),
            Request::Decline(code) => {
                // The reply is the same whether or not there is such a table, which may be private.
                drop(self.0.lobby.find(code).map(|table| table.execute(client, Command::Decline)));
                Ok(Reply::Done)
            }
            request => self.route_to_people(client, table, request).await,
        }
    }

    /// The same, for a request that is about the player and no game.
    async fn route_to_people(
        &self,
        client: &ClientHandle,
        table: Option<&TableHandle>,
        request: Request,
    ) -> Result<Reply, Refusal> {
        let Services { auth: Auth { proofs, claims, .. }, chat, avatars, .. } = self.0;
        let player = client.id();
        match request {
            Request::Say(text) => done(chat.say(client, table, &text).await),
            Request::React(reaction) => done(self.react(client, table, reaction).await),
            Request::ChooseAvatar(it) => avatars.choose(player, it).await.map(Reply::Report),
            Request::SetPin(new) => done(proofs.set_pin(player, None, new).await),
            Request::ChangePin { old, new } => done(proofs.set_pin(player, Some(old), new).await),
            Request::RejoinCode => proofs.rejoin_code(player).await.map(Reply::RejoinCode),
            Request::HandOver(agrees) => claims.hand_over(player, agrees).map(Reply::Report),
            Request::Order(_) if !client.is_host() => Err(Refusal::NotHost),
            Request::Order(order) => {
                let by = Operator::Terminal(player);
                Orders(self.0).apply_order(by, order).await.map(Reply::Report)
            }
            request => self.look_up(client, request).await,
        }
    }

    /// Answers a request that changes nothing, and is the same wherever the client is.
    async fn look_up(&self, client: &ClientHandle, request: Request) -> Result<Reply, Refusal> {
        let Services { store, lobby, tournaments, history, ladder, .. } = self.0;
        let player = client.id();
        let standings =
            async |by, since, skip| history.standings(by, since, skip).await.map(Reply::Standings);
        match request {
            Request::Tables { before } => Ok(Reply::Tables(lobby.listings(Some(player), before))),
            Request::Account => self.0.auth.proofs.summary(player).await,
            Request::Who { after } => Ok(Reply::Who(lobby.visitors(after))),
            Request::History { before } => {
                history.results(player, before).await.map(Reply::History)
            }
            Request::Round { id, skip } => {
                let (start, events) = history.round(player, id, skip).await?;
                Ok(Reply::Round { start: Box::new(start), events })
            }
            Request::Standings { since, skip } => standings(RankedBy::Pig, since, skip).await,
            Request::StandingsBy { by, since, skip } => standings(by, since, skip).await,
            Request::Ladder => ladder.report_for(player).await.map(Box::new).map(Reply::Ladder),
            Request::Feats => history.feats(player).await.map(Reply::Report),
            Request::Review => advice::review(history, player).await.map(Reply::ExplainedReview),
            Request::Tournament => Ok(Reply::TournamentReport(tournaments.report().map(Box::new))),
            Request::TournamentReport { number } => {
                let report = look_up_tournament(tournaments, store, lobby, number).await?;
                Ok(Reply::TournamentReport(report.map(Box::new)))
            }
            Request::Tournaments { before } => {
                list_tournaments(store, lobby, before).await.map(Reply::Tournaments)
            }
            _ => Err(Refusal::OnlyLooking),
        }
    }

    /// Makes a move that may have counted already, at a table that the client may have left since.
    async fn repeat(
        &self,
        client: &ClientHandle,
        table: Option<&TableHandle>,
        id: TableId,
        chosen: Move,
    ) -> Result<(), Refusal> {
        let outcome = match table {
            Some(table) => table.execute(client, Command::Move(chosen)).await,
            None => Err(Refusal::Stale),
        };
        if matches!(outcome, Ok(()) | Err(Refusal::NotSaved)) {
            return outcome;
        }
        match self.0.history.has_move(id, client.id(), chosen).await {
            Ok(true) => Ok(()),
            Ok(false) => outcome,
            // Any other answer could be untrue. This one has the client ask again.
            Err(_) => Err(Refusal::SlowDown { seconds: 1 }),
        }
    }

    /// Looks up a code. Wrong ones are slowed, so that a private table cannot be found by guessing.
    fn find_table(&self, client: &ClientHandle, code: TableCode) -> Result<TableHandle, Refusal> {
        let guess = self.0.auth.guess_code(client.id())?;
        self.0.lobby.find(code).inspect(|_| guess.was_right())
    }

    async fn react(
        &self,
        client: &ClientHandle,
        table: Option<&TableHandle>,
        reaction: Reaction,
    ) -> Result<(), Refusal> {
        let Services { reactions, greedy, tournaments, .. } = self.0;
        if table.is_none() && greedy.scene().is_none() {
            return Err(Refusal::NoTableToReactTo);
        }
        reactions.admit(client)?;
        let from = client.player();
        match table {
            Some(table) => {
                tournaments.cheer(table.id(), from.id, reaction).await;
                table.execute(client, Command::Say(Notice::Reaction { from, reaction })).await?
            }
            None => greedy.react(from, reaction),
        }
        Ok(())
    }
}

fn is_a_sign_of_a_visit(request: &Request) -> bool {
    use Request::{Greedy, Join, Open, SignUp};
    matches!(request, Open(_) | Join(_) | SignUp(true) | Greedy(GreedyRequest::Join(Some(_))))
}

/// A pause also stops sitting down. The table checks that, since only it knows who has a seat there.
fn is_stopped_by_a_pause(request: &Request) -> bool {
    use Request::{Invite, Open, React, Rebuy, Regroup, Start};
    matches!(request, Open(_) | Start | Rebuy | Invite { .. } | Regroup { .. } | React(_))
}

fn done(outcome: Result<(), impl Into<Refusal>>) -> Result<Reply, Refusal> {
    outcome.map(|()| Reply::Done).map_err(Into::into)
}
