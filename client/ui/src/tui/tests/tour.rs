//! A visit to every screen. A new screen gets a stop here, and with it a snapshot and every size.

use std::time::Duration;

use parlor_core::link::{LinkError, LinkEvent, Remote};
use parlor_core::{BusyPort, FoundRoom, Input, SavedProfile, ServerInfo};
use parlor_protocol::{Fingerprint, Sign};

use super::screen::Screen;
use crate::tests::server::TestServer;
use crate::tui::session::Session;

pub(super) struct Tour<'a> {
    pub(super) names: [&'a str; 4],
    /// Is given each stop's title and screen.
    pub(super) on_stop: &'a mut dyn FnMut(&str, &mut Session),
}

impl Tour<'_> {
    pub(super) async fn run(mut self) {
        self.the_way_in().await;
        self.the_lobby().await;
        self.twentyone().await;
        self.a_match().await;
        self.pig().await;
        self.winner_stays().await;
        self.craps().await;
        self.tournament().await;
        self.greedy_pig().await;
        self.alone().await;
    }

    fn stop(&mut self, title: &str, screen: &mut Screen) {
        (self.on_stop)(title, &mut screen.session);
    }

    async fn the_way_in(&mut self) {
        let room =
            TestServer::with(|config| config.password = Some("sesame".to_owned().into())).await;
        let mut ann = room.client("").await;
        self.stop("start", &mut ann);
        self.stop("rooms_none", ann.presses("3").await.receives(Input::Found(Vec::new())).await);
        let rooms = vec![found("Maths 2", 1, true), found(self.names[1], 2, false)];
        self.stop("rooms", ann.presses("\t").await.receives(Input::Found(rooms)).await);
        self.stop("name", ann.presses(&format!("\n{}", self.names[0])).await);
        self.stop("password", ann.presses("\nsesmae\nsesa").await);
        ann.presses("me\n").await.sees("Quick play").does_not_see("not the room's password");

        let address = || "192.0.2.1".parse().unwrap();
        let rooms = vec![("Maths 2".parse().unwrap(), address())];
        let mut ben = room.client("").await;
        let saved = SavedProfile {
            names: self.names[1].parse().into_iter().collect(),
            rooms,
            ..Default::default()
        };
        self.stop("start_again", ben.receives(Input::Begin(saved.clone())).await);
        let classes = (1..=5).map(|period| format!("Period {period}").parse().unwrap()).collect();
        self.stop("classes", ben.receives(Input::Begin(SavedProfile { classes, ..saved })).await);
        self.stop("new_class", ben.presses("+7/B").await);
        self.stop(
            "busy_port",
            ben.receives(Input::Connected(Err(BusyPort {
                address: address(),
                class: None,
                holder: None,
            }
            .into())))
                .await,
        );

        let mut cy = room.client("--password sesame").await;
        let stranger = ServerInfo { changed_at: Some(address()), ..ServerInfo::default() };
        self.stop("stranger", cy.receives(Input::Connected(Ok(stranger))).await);
    }

    async fn the_lobby(&mut self) {
        let ([ann, ben, cy, di], room) = (self.names, TestServer::with(|_| {}).await);
        let mut ann = room.client(&format!("host --name '{ann}'")).await;
        self.stop("lobby_of_the_host", &mut ann);
        self.stop("controls", ann.presses("m↓").await);
        let _ben = room.player(ben, "pig --target 50 --computer").await;
        let _cy = room.player(cy, "twentyone").await;
        let mut di = room.player(di, "").await;
        ann.presses("⎋tAnyone for Craps?\n").await;
        self.stop("lobby", di.presses("↓tIn a mom").await);
        self.stop("help", di.presses("⎋?").await);
        self.stop("form", di.presses("⎋n").await);
        self.stop("form_for_pig", di.presses("↑←↓↓→").await);
        self.stop("new_pin", di.presses("⎋/pin\n24").await);
        self.stop("forget", ann.presses(&format!("/forget {ben}\n")).await);
        self.stop(
            "stop_the_room",
            ann.presses("n").await.waits(Duration::from_secs(1)).await.presses("q").await,
        );
    }

    async fn twentyone(&mut self) {
        let [ann, ben, cy, di] = self.names;
        let room = TestServer::rehearsing("10,10,5,11,11,10,8,9,6,7,2,9").await;
        let mut ann = room.player(ann, "twentyone --together").await;
        let mut others = vec![room.player(ben, &ann.join()).await];
        self.stop("waiting", ann.watches().await);
        others.extend([room.player(cy, &ann.join()).await, room.player(di, &ann.join()).await]);
        self.stop("twentyone_money", ann.presses("25").await);
        ann.plays("0\n").await;
        for keys in ["\n", "\n"] {
            for other in &mut others {
                other.plays(keys).await;
            }
        }
        self.stop("twentyone_bet_refused", ann.plays("300\n").await);
        self.stop("twentyone_turn", ann.plays("20\ny").await.waits(Duration::from_secs(7)).await);
        self.stop("twentyone_hint", ann.presses("i").await);
        self.stop("rules", ann.presses("?").await);
        self.stop("leaving", ann.presses("⎋q").await);
        ann.plays("nn").await;
        for (other, keys) in others.iter_mut().zip(["yy", "yn", "yn"]) {
            other.plays(keys).await;
        }
        self.stop("twentyone_settled", ann.watches().await);
        self.stop("twentyone_review", ann.plays("v").await);
        self.stop("cashed_out", ann.plays("⎋n").await);
    }

    async fn a_match(&mut self) {
        let room = TestServer::rehearsing("10,10,10,9,11,10,8,10,8,10,10,10,9,11,10,8,10,9").await;
        let mut seats = vec![room.player(self.names[0], "twentyone --match 2").await];
        for name in &self.names[1..] {
            let mut seat = room.player(name, "").await;
            seat.waits(Duration::from_secs(1)).await.presses("\n").await.sees("match of 2 rounds");
            seats.push(seat);
        }
        for (seat, keys) in seats.iter_mut().zip(["30\n", "20\n", "\n", "5\n"]) {
            seat.plays(keys).await;
        }
        self.stop("match_turn", seats[0].watches().await);
        for seat in &mut seats {
            seat.plays("n").await;
        }
        self.stop("match_last_round", seats[0].watches().await);
        seats[0].plays("25\n").await;
        self.stop("match_needs", seats[1].watches().await);
        for (seat, keys) in
            [(1, "x\n"), (3, "\n"), (2, "x\n"), (0, "n"), (1, "n"), (2, "n"), (3, "n")]
        {
            seats[seat].plays(keys).await;
        }
        self.stop("match_podium", seats[0].watches().await);
        self.stop("match_ended", seats[1].plays("n").await);
        seats[0].plays("6").await.sees("winner stays");
        self.stop("invited_in_the_lobby", seats[1].watches().await);
    }

    async fn winner_stays(&mut self) {
        let ([ann, ben, cy, di], room) = (self.names, TestServer::rehearsing("6,6,2").await);
        let mut ann = room.player(ann, "pig --target 10 --winner-stays").await;
        let mut ben = room.player(ben, &ann.join()).await;
        let mut cy = room.player(cy, &ann.join()).await;
        let mut di = room.player(di, &ann.join()).await;
        ann.plays("ry").await;
        ben.plays("y").await;
        cy.watches().await;
        ann.watches().await;
        self.stop("winner_stays", di.watches().await);
        self.stop("lobby_with_a_queue", &mut room.player("Eve", "").await);
    }

    async fn pig(&mut self) {
        let ([ann, ben, cy, di], room) =
            (self.names, TestServer::rehearsing("6,5,4,3,2,6,6").await);
        let mut ann = room.player(ann, "pig --target 20").await;
        let mut ben = room.player(ben, &ann.join()).await;
        ann.plays("rh").await;
        self.stop("pig_turn", ben.plays("rr").await);
        let mut cy = room.player(cy, &ann.join().replace("join", "watch")).await;
        self.stop("pig_watched", &mut cy);
        self.stop(
            "link_down",
            cy.receives(Input::Link(0, LinkEvent::Down(LinkError::Silent))).await,
        );
        self.stop("pig_won", ben.plays("rr").await);
        self.stop("pig_review", ann.plays("v").await);
        self.stop("pig_review_figures", ann.plays("f").await);
        ann.plays("⎋n").await;
        self.stop("table_closed", ben.watches().await);
        self.stop("standings", room.player(di, "").await.presses("s").await);
    }

    async fn craps(&mut self) {
        let ([ann, ben, ..], room) =
            (self.names, TestServer::rehearsing("5,6,1,1,4,4,2,3,2,6").await);
        let mut anns = room.player(ann, "craps --seats 2").await;
        let mut ben = room.player(ben, &anns.join()).await;
        self.stop("craps_betting", anns.watches().await);
        for keys in ["\n", "y", "\n", "y"] {
            anns.plays(keys).await;
            ben.plays(keys).await;
        }
        anns.plays("25\n").await;
        self.stop("craps_point", ben.presses("\n").await.waits(Duration::from_secs(2)).await);
        self.stop("craps_settled", anns.watches().await);
        anns.plays("/invite pig\n").await;
        self.stop("invited", ben.watches().await);
        self.stop("invitation", ben.plays("n").await);
        let mut again = room.player(self.names[1], "").await;
        self.stop("replay", again.plays("/history 3\n\n\n\n").await.sees("next step"));
        self.stop("resume", &mut room.player(ann, "craps").await);
    }

    async fn tournament(&mut self) {
        let ([ann, ben, cy, _], room) = (self.names, TestServer::rehearsing("6,6").await);
        let mut host = room.client(&format!("host --name '{ann}'")).await;
        host.presses("/open-tournament 10 2\n").await;
        let mut ben = room.player(ben, "tournament join").await;
        let mut cy = room.player(cy, "tournament join").await;
        cy.plays("/pig --computer --target 50\n").await;
        let second = Duration::from_secs(1);
        self.stop("tournament_open", host.waits(second).await);
        host.presses("/start-tournament\n").await;
        self.stop("tournament_call", cy.waits(second).await.sees("Go to your game within"));
        self.stop("tournament_under_way", host.waits(second).await.sees("Waiting for"));
        self.stop("tournament_waiting", ben.waits(second).await.sees("Waiting for"));
        cy.presses("g").await.waits(second).await;
        self.stop("tournament_table", ben.waits(second).await.sees("Tournament game"));
    }

    async fn greedy_pig(&mut self) {
        let ([ann, ben, ..], room) = (self.names, TestServer::rehearsing("4,6,1,5,1").await);
        let mut host = room.client(&format!("host --name '{ann}'")).await;
        let mut ben = room.player(ben, "").await;
        let seconds = Duration::from_secs;
        host.presses("/greedy 2 play\n").await;
        self.stop("greedy_rules", ben.waits(seconds(1)).await.sees("You are in."));
        self.stop("greedy_question", host.waits(seconds(7)).await.sees("Stay or bank?"));
        host.presses("s").await;
        ben.waits(seconds(0)).await.presses("b").await;
        self.stop("greedy_banked", ben.waits(seconds(2)).await.sees("You would have 10"));
        host.waits(seconds(0)).await.presses("s").await;
        self.stop("greedy_caught", host.waits(seconds(2)).await.sees("YOU LOSE 10"));
        self.stop("greedy_leaders", host.waits(seconds(3)).await.sees("The leaders"));
        ben.presses("q").await.sees("g join Greedy Pig");
        ben.presses("g").await;
        self.stop("greedy_end", ben.waits(seconds(30)).await.sees("You finish 1st"));
    }

    async fn alone(&mut self) {
        let ([ann, ben, ..], room) =
            (self.names, TestServer::with(|config| config.turn_time = None).await);
        let mut screen = room.client(&format!("--solo --name '{ann}'")).await;
        self.stop("solo_lobby", &mut screen);
        self.stop("target", screen.presses("/pig\n0\n").await);
        self.stop("solo_form", screen.presses("⎋3↓→").await);
        self.stop("second_name", screen.presses(&format!("\n{ben}")).await);
        self.stop("one_keyboard", screen.plays("\n\n50\n\n").await);
    }
}

fn found(room: &str, number: u8, answers: bool) -> FoundRoom {
    let address = format!("192.0.2.{number}").parse().unwrap();
    let sign = Sign { room: room.parse().unwrap(), players: 12, has_password: answers };
    FoundRoom { remote: Remote { address, fingerprint: Fingerprint([number; 32]) }, sign, answers }
}
