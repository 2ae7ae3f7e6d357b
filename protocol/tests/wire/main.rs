//! The wire format: what it must keep, and what it must survive.

#![cfg(test)]

mod cases;
mod golden;
mod hostile;
mod manual;
