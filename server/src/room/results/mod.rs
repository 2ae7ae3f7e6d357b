//! Looking back at play, and on at it: histories, advice, and the room at a glance.

pub(super) mod advice;
pub(super) mod export;
mod greedy;
pub(super) mod history;
pub(super) mod report;
pub(super) mod summary;
pub(super) mod workbook;
