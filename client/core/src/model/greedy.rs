//! Playing Greedy Pig: joining it, answering, telling its story and checking its dice.

use std::collections::BTreeMap;

use parlor_protocol::{
    Commitment, Die, GreedyChoice, GreedyPhase, GreedyProof, GreedyRequest, GreedyUpdate, Refusal,
    Reply, Request, RollId, Salt,
};
use parlor_view::GreedyView;
use rand::RngExt;
use rand::rngs::StdRng;

use super::output::{Output, ReplyTo};
use super::party::Party;
use super::table::audit::{Cheat, Check, Gap};
use crate::dialog::Dialog;
use crate::failure::Failure;
use crate::line::Tone;

pub(crate) struct Greedy {
    /// The room's game, as last heard of.
    latest: Option<GreedyView>,
    part: Part,
    /// The latest choice, and whether it has yet to be sent, as during a pause.
    answer: Option<(RollId, GreedyChoice, bool)>,
    seen: Option<Seen>,
    is_full_screen: bool,
    rng: StdRng,
}

/// What this keyboard has to do with the latest game.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    None,
    /// The person has asked to play it, or else the next.
    Wanted,
    Playing(Salt),
    /// They have left it, or have finished looking at its end.
    Done,
}

/// What the server has said of a game's dice, to hold it to.
struct Seen {
    promised: Commitment,
    dice: BTreeMap<u32, Die>,
}

pub(crate) enum GreedyInput<'a> {
    Told(&'a GreedyUpdate),
    Play,
    Choose(GreedyChoice),
    Leave,
    KeyPressed,
    Reconnected,
    Replied(Request, Reply),
}

impl Greedy {
    pub(crate) fn new(is_full_screen: bool, rng: StdRng) -> Self {
        Self { latest: None, part: Part::None, answer: None, seen: None, is_full_screen, rng }
    }

    /// An error is the reason why the person cannot play.
    pub(crate) fn update(
        &mut self,
        input: GreedyInput,
        is_at_a_table: bool,
        party: &Party,
        out: &mut Output,
    ) -> Result<(), Failure> {
        let is_playing = matches!(self.part, Part::Playing(_)) && self.under_way().is_some();
        match input {
            GreedyInput::Told(update) => self.follow(update, is_at_a_table, party, out),
            GreedyInput::Play if party.keyboard().solo || party.wanted() > 1 => {
                return Err("Greedy Pig is for a room, with a keyboard for each player. To open one: parlor host".into());
            }
            GreedyInput::Play if is_playing => out.alert("You are in Greedy Pig already."),
            GreedyInput::Play => {
                self.part = Part::Wanted;
                out.say("Waiting for Greedy Pig");
            }
            GreedyInput::Choose(choice) => {
                let question = self.under_way().and_then(|view| view.question.as_ref());
                self.answer = question.map(|question| (question.id, choice, true));
            }
            GreedyInput::Leave => {
                if is_playing {
                    send(GreedyRequest::Leave, out);
                    out.say("You leave Greedy Pig, and keep your score.");
                    // The host's /greedy would start a new game. The full screen offers a key instead.
                    if !party.is_host() {
                        out.tell(Tone::Detail, "To join again: /greedy");
                    }
                }
                self.part = Part::Done;
            }
            GreedyInput::KeyPressed if !self.under_way().is_some_and(|it| it.is_away) => {}
            // After a dropped link, the reply to this says whether there is still a game.
            GreedyInput::KeyPressed | GreedyInput::Reconnected => {
                if is_playing && !out.awaits_any_reply() {
                    send(GreedyRequest::Join(None), out);
                }
            }
            GreedyInput::Replied(request, Reply::Refused(refusal)) => {
                return self.on_refusal(&request, refusal, out);
            }
            GreedyInput::Replied(..) => {}
        }
        Ok(())
    }

    /// Sends whatever is due. It is for when the keyboard is at no table.
    pub(crate) fn tend(&mut self, is_at_the_menu: bool, party: &Party, out: &mut Output) {
        let Some(view) = self.under_way() else { return };
        let is_drawn_in = self.is_full_screen && !party.is_host() && !view.has_left;
        let joins_unasked = is_at_the_menu && party.len() == 1 && (view.is_in || is_drawn_in);
        if self.part == Part::Wanted || (self.part == Part::None && joins_unasked) {
            let salt = Salt(self.rng.random());
            self.part = Part::Playing(salt);
            send(GreedyRequest::Join(Some(salt)), out);
        }
        if let Some((question, choice, is_unsent @ true)) = &mut self.answer
            && !party.bulletin().is_paused()
        {
            *is_unsent = false;
            send(GreedyRequest::Choose { question: *question, choice: *choice }, out);
        }
    }

    /// The game, if it takes the lobby's place on the screen. A host who does not play watches.
    pub(crate) fn view(&self, party: &Party) -> Option<&GreedyView> {
        self.latest.as_ref().filter(|view| match self.part {
            Part::Playing(_) => self.is_full_screen || !view.is_over(),
            Part::None => self.is_full_screen && party.is_host(),
            Part::Wanted | Part::Done => false,
        })
    }

    /// Whether the lobby has to wait.
    pub(crate) fn is_active(&self, party: &Party) -> bool {
        self.part == Part::Wanted || self.view(party).is_some()
    }

    pub(crate) fn dialog(&self, party: &Party) -> Option<Dialog> {
        let question = self.view(party)?.question.as_ref()?;
        let is_answered = self.answer.is_some_and(|(id, ..)| id == question.id);
        (!is_answered && !party.bulletin().is_paused())
            .then(|| Dialog::StayOrBank(question.in_full.clone()))
    }

    pub(crate) fn goes_on_without_us(&self) -> bool {
        self.under_way().is_some() && matches!(self.part, Part::None | Part::Done)
    }

    fn under_way(&self) -> Option<&GreedyView> {
        self.latest.as_ref().filter(|view| !view.is_over())
    }

    fn follow(
        &mut self,
        update: &GreedyUpdate,
        is_at_a_table: bool,
        party: &Party,
        out: &mut Output,
    ) {
        let view = GreedyView::of(update, party.viewer().first().copied());
        let before = self.latest.take().filter(|it| it.game == view.game);
        if before.is_none() {
            self.seen = None;
            self.part = match self.part {
                Part::Wanted => Part::Wanted,
                _ if view.is_over() => Part::Done,
                _ => Part::None,
            };
        }
        let promised = update.status.commitment;
        let seen = self.seen.get_or_insert(Seen { promised, dice: BTreeMap::new() });
        if let Some(&die) = view.dice.last() {
            seen.dice.entry(view.rolls).or_insert(die);
        }

        let is_news = before.as_ref().is_none_or(|before| before.step != view.step);
        let has_just_joined = view.is_in && before.as_ref().is_none_or(|it| !it.is_in);
        let has_gone_away = view.is_away && before.as_ref().is_none_or(|it| !it.is_away);
        match self.part {
            Part::Playing(salt) => {
                if let Some(proof) = update.proof.as_ref().filter(|_| is_news) {
                    out.show([&seen.check(proof, salt, view.rehearsal)]);
                    view.verdict.iter().for_each(|line| out.tell(Tone::Detail, line));
                }
                view.lines.iter().filter(|_| is_news).for_each(|line| out.say(line));
                if has_gone_away || (has_just_joined && view.phase != GreedyPhase::Gathering) {
                    out.say(&view.status);
                }
            }
            Part::None if party.is_host() => {
                view.lines.iter().filter(|_| is_news).for_each(|line| out.say(line));
            }
            Part::None if before.is_none() => match (self.is_full_screen, is_at_a_table) {
                (true, false) => {}
                (true, true) => {
                    out.say("Greedy Pig has begun. You join it when you leave this table.")
                }
                (false, false) => out.say("Greedy Pig has begun. To play: /greedy"),
                (false, true) => {
                    out.say("Greedy Pig has begun. To play it after this table: /greedy")
                }
            },
            Part::None | Part::Wanted | Part::Done => {}
        }
        self.latest = Some(view);
    }

    fn on_refusal(
        &mut self,
        request: &Request,
        refusal: Refusal,
        out: &mut Output,
    ) -> Result<(), Failure> {
        match (request, refusal) {
            (Request::Greedy(GreedyRequest::Choose { .. }), Refusal::Paused) => {
                self.answer.iter_mut().for_each(|(.., is_unsent)| *is_unsent = true);
            }
            (Request::Greedy(GreedyRequest::Choose { .. }), refusal) => {
                self.answer = None;
                // The story has told what came of the question by now.
                if refusal != Refusal::TooLateToChoose {
                    out.alert(refusal);
                }
            }
            (_, Refusal::NoGreedy) if self.under_way().is_none() => {}
            (_, refusal) => {
                self.part = Part::Done;
                self.latest.take_if(|_| refusal == Refusal::NoGreedy);
                return Err(refusal.into());
            }
        }
        Ok(())
    }
}

impl Seen {
    fn check(&self, proof: &GreedyProof, salt: Salt, is_rehearsal: bool) -> Check {
        let was_seen = |(&roll, die): (&u32, &Die)| {
            (roll as usize).checked_sub(1).and_then(|index| proof.dice.get(index)) == Some(die)
        };
        match proof.holds(self.promised) && self.dice.iter().all(was_seen) {
            _ if is_rehearsal => Check::Unchecked(Gap::Rehearsal),
            false => Check::Failed(Cheat::OtherDice),
            true if proof.salts.contains(&salt) => Check::Checked,
            true => Check::Unchecked(Gap::NoPart),
        }
    }
}

fn send(request: GreedyRequest, out: &mut Output) {
    out.send(0, Request::Greedy(request), ReplyTo::Greedy);
}

#[cfg(test)]
mod tests {
    use parlor_protocol::{Round, Seed};

    use super::*;

    #[test]
    fn the_dice_are_checked_only_if_they_follow_from_the_promise_and_ones_own_salt() {
        let (seed, salt) = (Seed([7; 32]), Salt([1; 32]));
        let mut stream = Round::new(1, seed.commitment());
        stream.stir_in(&salt);
        let dice = Vec::from_iter((0..20).map(|_| Die::clamped(stream.draw(&seed, 6))));
        let other = Die::clamped(dice[2].get() % 6 + 1);
        let saw = |die| Seen { promised: seed.commitment(), dice: [(3, die)].into() };
        let mut proof = GreedyProof { seed, salts: vec![salt], dice: dice.clone() };
        assert_eq!(saw(dice[2]).check(&proof, salt, false), Check::Checked);
        assert_eq!(saw(dice[2]).check(&proof, Salt([2; 32]), false), Check::Unchecked(Gap::NoPart));
        assert_eq!(saw(other).check(&proof, salt, false), Check::Failed(Cheat::OtherDice));
        proof.dice[2] = other;
        assert_eq!(saw(other).check(&proof, salt, false), Check::Failed(Cheat::OtherDice));
    }
}
