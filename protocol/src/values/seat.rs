use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::number::SeatCount;

/// One of a table's four places, numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(try_from = "u8")]
pub struct Seat(u8);

impl Seat {
    /// Seat 0.
    pub const FIRST: Self = Self(0);
    /// Seat 1, which at Pig may be the computer's.
    pub const SECOND: Self = Self(1);
    /// Every seat, in order.
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    /// From 0 to 3.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Every seat once, going round the table from this one.
    pub fn onwards(self) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().cycle().skip(self.index()).take(Self::ALL.len())
    }

    /// The seat to the left.
    pub const fn next(self) -> Self {
        Self::ALL[(self.index() + 1) % Self::ALL.len()]
    }
}

impl TryFrom<u8> for Seat {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        Self::ALL.get(usize::from(index)).copied().ok_or("A seat is numbered from 0 to 3.")
    }
}

impl SeatCount {
    /// The seats of a table of this size.
    pub fn seats(self) -> Seats {
        Seat::ALL.into_iter().take(self.get().into()).collect()
    }
}

/// A set of seats. Bit `n` stands for seat `n`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Seats(u8);

impl Seats {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// The seats for which `test` holds.
    pub fn matching(test: impl Fn(Seat) -> bool) -> Self {
        Seat::ALL.into_iter().filter(|&seat| test(seat)).collect()
    }

    /// Whether `seat` is a member.
    pub const fn contains(self, seat: Seat) -> bool {
        self.0 & (1 << seat.0) != 0
    }

    /// Makes `seat` a member.
    pub const fn insert(&mut self, seat: Seat) {
        self.0 |= 1 << seat.0;
    }

    /// Takes `seat` out, if it is a member.
    pub const fn remove(&mut self, seat: Seat) {
        self.0 &= !(1 << seat.0);
    }

    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// How many seats there are in it.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are none.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The members, in seat order.
    pub fn iter(self) -> impl Iterator<Item = Seat> {
        Seat::ALL.into_iter().filter(move |&seat| self.contains(seat))
    }

    /// The member with the lowest number.
    pub fn first(self) -> Option<Seat> {
        self.iter().next()
    }

    /// The first member going round the table from `start`, which counts itself.
    pub fn first_from(self, start: Seat) -> Option<Seat> {
        start.onwards().find(|&seat| self.contains(seat))
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        Self(seats.into_iter().fold(0, |bits, seat| bits | 1 << seat.0))
    }
}

impl TryFrom<u8> for Seats {
    type Error = &'static str;

    fn try_from(bits: u8) -> Result<Self, Self::Error> {
        if bits < 16 { Ok(Self(bits)) } else { Err("A set of seats has four bits.") }
    }
}

/// One value for each seat. Indexing by [`Seat`] cannot fail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BySeat<T>([T; 4]);

impl<T> BySeat<T> {
    /// Calls `value` for each seat in order.
    pub fn from_fn(value: impl FnMut(Seat) -> T) -> Self {
        Self(Seat::ALL.map(value))
    }
}

impl<T> BySeat<Option<T>> {
    /// The seats that hold something, with what they hold.
    pub fn taken(&self) -> impl Iterator<Item = (Seat, &T)> {
        Seat::ALL.into_iter().filter_map(|seat| Some((seat, self[seat].as_ref()?)))
    }

    /// What the seats hold, in seat order.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().flatten()
    }

    /// The seats that hold something for which `test` holds.
    pub fn seats_where(&self, test: impl Fn(&T) -> bool) -> Seats {
        Seats::matching(|seat| self[seat].as_ref().is_some_and(&test))
    }
}

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self.0[seat.index()]
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[seat.index()]
    }
}
