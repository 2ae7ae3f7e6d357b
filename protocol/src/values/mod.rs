//! Small types that are checked once, on entry, and cannot hold a bad value afterwards.

mod amount;
mod bytes;
mod class;
mod code;
mod id;
mod layout;
mod list;
mod money;
mod name;
mod number;
mod ordinal;
mod punctuation;
mod seat;
mod spoofing;
mod text;

pub use bytes::{Commitment, Fingerprint, Salt, Seed, Token};
pub use class::{ClassId, ClassName, ClassNameError};
pub use code::{CodeError, TableCode};
pub use id::{EventNumber, Player, PlayerId, TableId};
pub use layout::{latin_key, tidy_answer};
pub(crate) use list::in_a_list;
pub use money::{AmountError, Money, Net, Stake};
pub use name::{Name, NameError};
pub use number::{Card, Die, MatchRounds, OutOfRange, Rounds, SeatCount, Target};
pub use ordinal::Ordinal;
pub use punctuation::{SMART_PUNCTUATION, plain_punctuation};
pub use seat::{BySeat, Seat, Seats};
pub use text::{Secret, Text, TextError, tidy};
