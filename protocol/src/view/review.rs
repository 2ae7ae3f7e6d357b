//! A review as lines of text.

use std::fmt;

use crate::{ExplainedReview, Lesson};

impl fmt::Display for Lesson {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.title, self.text)
    }
}

/// The lines that follow the verdict, where a review is all text. The figures come after them.
pub fn explanation_lines(review: &ExplainedReview) -> impl Iterator<Item = String> {
    let lesson = review.lesson.iter().map(|lesson| format!("  {lesson}"));
    [format!("  {}", review.reason)].into_iter().chain(lesson)
}
