//! What the host can do to Greedy Pig. Each method gives the report that the host is shown.

use parlor_protocol::{GreedyOrder, Player, Refusal, Rounds, Seed};
use parlor_rules::greedy::{Event, Setup};
use parlor_rules::{Rehearsal, Shoe};
use rand::RngExt;
use tokio::time::Instant;

use super::audience::{SLIDES, Show};
use super::pace::waits_for_the_host;
use super::task::Task;
use crate::limits::PODIUM_ON_SHOW_FOR;
use crate::room::tables::TableContext;
use crate::storage::records::greedy::SavedGreedy;

impl Task {
    pub(super) async fn carry_out(
        &mut self,
        order: GreedyOrder,
        host: Option<Player>,
    ) -> Result<String, Refusal> {
        let is_paused = self.context.clock.is_stopped();
        let report = match (order, self.under_way()) {
            (GreedyOrder::Start { .. } | GreedyOrder::Show(_), Ok(_)) => {
                return Err(Refusal::GreedyUnderWay);
            }
            (GreedyOrder::Start { .. }, _) | (GreedyOrder::Next, Ok(_)) if is_paused => {
                return Err(Refusal::Paused);
            }
            (GreedyOrder::Start { rounds, is_paced, plays }, _) => {
                self.start(rounds, is_paced, host.filter(|_| plays)).await?;
                if is_paced { "Greedy Pig is open. Next begins it." } else { "Greedy Pig begins." }
            }
            (GreedyOrder::Pace(is_paced), _) => {
                self.change(Event::Paced(is_paced)).await?;
                if is_paced { "Each roll now waits for Next." } else { "It now runs by itself." }
            }
            (GreedyOrder::End, Ok(_)) => {
                self.change(Event::CutShort).await?;
                "No more rounds of Greedy Pig will begin."
            }
            (GreedyOrder::Next, Ok(game))
                if game.is_paced && self.pace.is_too_soon_to_close(game) =>
            {
                "Most have yet to choose. Give them a moment, and press again."
            }
            (GreedyOrder::Next, Ok(game)) if waits_for_the_host(game) => {
                self.take_a_step().await.map(|()| "")?
            }
            (GreedyOrder::Next, Ok(game)) if game.is_paced => "Wait for the die.",
            (GreedyOrder::Next, Ok(_)) => "It is running by itself.",
            (GreedyOrder::Back, Ok(_)) => "A roll cannot be taken back.",
            (GreedyOrder::Next, _) => return self.turn_the_slide(1),
            (GreedyOrder::Back, _) => return self.turn_the_slide(-1),
            (GreedyOrder::End, _) => {
                self.show.take().ok_or(Refusal::NoGreedy)?;
                self.audience.show_on_the_board(None, &self.pace);
                "The board shows the room again."
            }
            (GreedyOrder::Show(number), _) => {
                let saved = self.context.store.greedy_game(Some(number)).await?;
                let saved = saved.filter(|it| it.game.is_over());
                self.show = Some(Show::new(saved.ok_or(Refusal::NoSuchGreedy { number })?));
                self.turn_the_slide(0)?;
                "That game is on the board."
            }
        };
        Ok(report.to_owned())
    }

    async fn start(
        &mut self,
        rounds: Rounds,
        is_paced: bool,
        player: Option<Player>,
    ) -> Result<(), Refusal> {
        let TableContext { store, clock, rng, rehearsal, .. } = &self.context;
        let mut shoe = rehearsal.as_ref().map_or_else(|| Shoe::new([].into()), Rehearsal::shoe);
        shoe.seed = Seed(rng.fork().random());
        let (started_at, is_rehearsal) = (clock.date(), rehearsal.is_some());
        let setup = Setup { started_at, rounds, is_paced, is_rehearsal, shoe };
        let mut saved = SavedGreedy::new(store.start_greedy(setup.clone()).await?, setup);
        saved.names.extend(player.clone().map(|it| (it.id, it.name)));
        self.show = Some(Show::new(saved));
        self.pace.start_a_game();
        self.announce();
        match player {
            Some(player) => self.change(Event::Joined(player.id)).await,
            None => Ok(()),
        }
    }

    async fn change(&mut self, event: Event) -> Result<(), Refusal> {
        let mut draft = self.draft()?;
        draft.add(event);
        self.save(draft).await?;
        self.announce();
        Ok(())
    }

    fn turn_the_slide(&mut self, by: isize) -> Result<String, Refusal> {
        let show = self.show.as_mut().ok_or(Refusal::NoGreedy)?;
        let has_choices = show.saved.game.parts().any(|(_, part)| part.place.is_some());
        let (wanted, last) =
            (show.slide.saturating_add_signed(by), if has_choices { SLIDES } else { 0 });
        (show.slide, self.shown_until) = (wanted.min(last), Instant::now() + PODIUM_ON_SHOW_FOR);
        self.audience.show_on_the_board(Some(show), &self.pace);
        Ok(match wanted {
            0 => "The board shows the podium.".to_owned(),
            _ if wanted > last => "There are no more slides.".to_owned(),
            _ => format!("The board shows slide {wanted} of {SLIDES}."),
        })
    }
}
