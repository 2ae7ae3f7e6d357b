//! Small types that are checked once, on entry, and cannot hold a bad value afterwards.

mod amount;
mod bytes;
mod code;
mod id;
mod money;
mod name;
mod number;
mod seat;
mod text;

pub use bytes::{Commitment, Fingerprint, Salt, Seed, Token};
pub use code::{CodeError, TableCode};
pub use id::{EventNumber, Player, PlayerId, TableId};
pub use money::{AmountError, Money, Net, Stake};
pub use name::{Name, NameError};
pub use number::{Card, Die, OutOfRange, Rounds, SeatCount, Target};
pub use seat::{BySeat, Seat, Seats};
pub use text::{Secret, Text, TextError, tidy};
