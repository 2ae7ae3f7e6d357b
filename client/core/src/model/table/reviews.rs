//! Reviews and personal bests. The server works them out, and this only knows when to ask.

use std::collections::BTreeMap;

use parlor_protocol::{Event, ExplainedReview, Name, Outcome, Reply, Request, Table, TableCode};
use parlor_view::explanation_lines;

use crate::effect::PersonId;
use crate::line::Tone;
use crate::model::output::{Output, ReplyTo};
use crate::model::party::Party;

#[derive(Debug, Default)]
pub(crate) struct Reviews {
    /// Who has bet at which table, and gets a review on cashing out there.
    due_on_leaving: BTreeMap<PersonId, TableCode>,
    /// For a view that draws charts to take.
    latest: Option<Reviewed>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reviewed {
    pub of: Name,
    pub review: Box<ExplainedReview>,
    /// If not, it came by itself at the end of a game.
    pub asked: bool,
}

pub(crate) enum ReviewsInput<'a> {
    Ask(PersonId),
    /// Events have come on one person's link, and are about to be applied to `table`.
    Events {
        link: PersonId,
        table: &'a Table,
        events: &'a [Event],
        /// They are news, and the keyboard is staying to see them.
        are_live: bool,
    },
    Departed(PersonId, TableCode),
    Replied {
        person: PersonId,
        reply: Reply,
        asked: bool,
    },
}

impl Reviews {
    pub(crate) fn update(&mut self, input: ReviewsInput, party: &Party, out: &mut Output) {
        let unasked = ReplyTo::Reviews { asked: false };
        match input {
            ReviewsInput::Ask(person) => {
                out.send(person, Request::Review, ReplyTo::Reviews { asked: true });
            }
            ReviewsInput::Events { link, table, events, are_live } => {
                for (person, seat) in party.seats_at(table) {
                    let new = events.iter().find_map(|event| {
                        let &Event::Play(play) = event else { return None };
                        table.game.outcomes(play).into_iter().find(|it| it.0 == seat).map(|it| it.1)
                    });
                    let earlier = table.occupants[seat].as_ref().and_then(|it| it.last_outcome);
                    let is_news = new.is_some() && person == link && are_live;
                    // A script has no one to cheer, and at a shared keyboard no one is "you".
                    if is_news && party.len() == 1 && !party.is_piped() {
                        out.send(person, Request::Feats, ReplyTo::Feats);
                    }
                    // A race or a match is reviewed as it ends. One bet says little, so those wait for the last.
                    if let Some(Outcome::Bet { .. }) = new.or(earlier) {
                        self.due_on_leaving.insert(person, table.code);
                    } else if is_news {
                        out.send(person, Request::Review, unasked);
                    }
                }
            }
            ReviewsInput::Departed(person, code) => {
                if self.due_on_leaving.remove(&person) == Some(code) {
                    out.send(person, Request::Review, unasked);
                }
            }
            ReviewsInput::Replied { person, reply: Reply::ExplainedReview(review), asked } => {
                let reviewed = Reviewed { of: party.name(person).clone(), review, asked };
                out.say(reviewed.verdict());
                explanation_lines(&reviewed.review).for_each(|line| out.tell(Tone::Detail, line));
                reviewed.review.figures.lines.iter().for_each(|line| out.tell(Tone::Detail, line));
                self.latest = Some(reviewed);
            }
            ReviewsInput::Replied { reply: Reply::Refused(refusal), asked: true, .. } => {
                out.alert(refusal);
            }
            ReviewsInput::Replied { .. } => {}
        }
    }

    pub(crate) fn take_latest(&mut self) -> Option<Reviewed> {
        self.latest.take()
    }
}

impl Reviewed {
    /// The headline, with whom it is for, since several people may share a keyboard.
    pub fn verdict(&self) -> String {
        format!("Verdict for {}: {}", self.of, self.review.headline)
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::games::{GameEvent, craps};
    use parlor_protocol::{Refusal, Seat, Stake, Verdict};

    use super::*;
    use crate::model::fixtures::{craps_table, party_of};

    #[test]
    fn bets_are_reviewed_once_on_leaving_and_only_for_those_who_had_a_result() {
        let (mut reviews, party, mut out) =
            (Reviews::default(), party_of(&["Ann", "Ben"]), Output::default());
        let table = craps_table(&["Ann", "Ben"]);
        let won =
            craps::Event::Settled { seat: Seat::SECOND, verdict: Verdict::Win, bet: Stake::MIN };
        let events = &[Event::Play(GameEvent::Craps(won))];
        reviews.update(
            ReviewsInput::Events { link: 0, table: &table, events, are_live: true },
            &party,
            &mut out,
        );
        assert_eq!(out.requests(), []);
        for person in [0, 1, 1] {
            reviews.update(ReviewsInput::Departed(person, table.code), &party, &mut out);
        }
        assert_eq!(out.requests(), [(1, Request::Review)]);
    }

    #[test]
    fn a_refusal_is_shown_only_to_someone_who_asked() {
        let (mut reviews, party, mut out) =
            (Reviews::default(), party_of(&["Ann"]), Output::default());
        for asked in [false, true] {
            let reply = Reply::Refused(Refusal::NothingToReview);
            reviews.update(ReviewsInput::Replied { person: 0, reply, asked }, &party, &mut out);
            assert_eq!(out.printed().len(), usize::from(asked));
        }
    }
}
