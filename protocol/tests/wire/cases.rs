//! The lines of `golden.txt`, and the type that each of them stands for.

use std::fmt::Debug;

use bytes::BytesMut;
use parlor_protocol::games::{
    Game, GameEvent, GameSettings, craps, pig, twentyone, twentyone_match,
};
use parlor_protocol::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) struct Case {
    pub(crate) json: &'static str,
    pub(crate) bytes: Vec<u8>,
}

pub(crate) trait Message: Serialize + DeserializeOwned + PartialEq + Debug {}

impl<T: Serialize + DeserializeOwned + PartialEq + Debug> Message for T {}

/// Something to be checked of every type. A closure will not do, since it cannot be generic.
pub(crate) trait Check {
    fn any<T: Message>(&mut self, name: &str);

    fn an_enum<T: Message>(&mut self, name: &str) {
        self.any::<T>(name);
    }
}

/// A new enum gets a line here. Structs are covered by the variants that hold them.
pub(crate) fn check_every_type(check: &mut impl Check) {
    check.any::<Hello>("Hello");
    check.any::<Entry>("Entry");
    check.any::<Sign>("Sign");
    check.any::<Admission>("Admission");
    check.any::<Parting>("Parting");
    check.any::<Table>("Table");
    check.an_enum::<HelloReply>("HelloReply");
    check.an_enum::<ClientMessage>("ClientMessage");
    check.an_enum::<Request>("Request");
    check.an_enum::<Order>("Order");
    check.an_enum::<Answer>("Answer");
    check.an_enum::<GameSettings>("GameSettings");
    check.an_enum::<twentyone::Dealing>("Dealing");
    check.an_enum::<pig::Strategy>("Strategy");
    check.an_enum::<ServerMessage>("ServerMessage");
    check.an_enum::<Reply>("Reply");
    check.an_enum::<Question>("Question");
    check.an_enum::<Notice>("Notice");
    check.an_enum::<Goodbye>("Goodbye");
    check.an_enum::<Refusal>("Refusal");
    check.an_enum::<Event>("Event");
    check.an_enum::<Departure>("Departure");
    check.an_enum::<Closure>("Closure");
    check.an_enum::<GameEvent>("GameEvent");
    check.an_enum::<twentyone::Event>("TwentyOneEvent");
    check.an_enum::<pig::Event>("PigEvent");
    check.an_enum::<craps::Event>("CrapsEvent");
    check.an_enum::<Verdict>("Verdict");
    check.an_enum::<TournamentPhase>("TournamentPhase");
    check.an_enum::<Doing>("Doing");
    check.an_enum::<Stage>("Stage");
    check.an_enum::<Outcome>("Outcome");
    check.an_enum::<Game>("Game");
    check.an_enum::<twentyone::Part>("TwentyOnePart");
    check.an_enum::<pig::Phase>("PigPhase");
    check.an_enum::<craps::Part>("CrapsPart");
    check.an_enum::<craps::Phase>("CrapsPhase");
    check.an_enum::<twentyone_match::Event>("MatchEvent");
    check.an_enum::<twentyone_match::Phase>("MatchPhase");
    check.an_enum::<QueueEvent>("QueueEvent");
    check.an_enum::<RankedBy>("RankedBy");
    check.an_enum::<EarlyEnd>("EarlyEnd");
    check.an_enum::<TournamentGame>("TournamentGame");
    check.an_enum::<EntrantState>("EntrantState");
    check.an_enum::<Absence>("Absence");
    check.an_enum::<Interval>("Interval");
    check.an_enum::<Intent>("Intent");
    check.an_enum::<Claimants>("Claimants");
    check.an_enum::<Colour>("Colour");
    check.an_enum::<Creature>("Creature");
    check.an_enum::<Reaction>("Reaction");
    check.an_enum::<GreedyRequest>("GreedyRequest");
    check.an_enum::<GreedyChoice>("GreedyChoice");
    check.an_enum::<LadderOrder>("LadderOrder");
    check.an_enum::<GreedyOrder>("GreedyOrder");
    check.an_enum::<GreedyPhase>("GreedyPhase");
    check.an_enum::<Stance>("Stance");
}

/// Every case, with the name of its type.
pub(crate) fn all() -> impl Iterator<Item = (&'static str, Case)> {
    let lines = include_str!("golden.txt").lines();
    lines.filter(|it| !it.is_empty() && !it.starts_with('#')).map(|line| {
        let [name, json, digits] = line.split(" | ").collect::<Vec<_>>().try_into().expect(line);
        (name, Case { json, bytes: hex::decode(digits).expect(line) })
    })
}

pub(crate) fn of(wanted: &str) -> impl Iterator<Item = Case> {
    all().filter(move |&(name, _)| name == wanted).map(|(_, case)| case)
}

/// The body of the frame that carries `message`.
pub(crate) fn encode(message: &impl Serialize) -> Vec<u8> {
    let mut frame = BytesMut::new();
    wire::put_frame(message, &mut frame);
    frame[4..].to_vec()
}
