//! A review as lines of text.

use parlor_protocol::{ExplainedReview, Lesson};

/// The lines that follow the verdict, where a review is all text. The figures come after them.
pub fn explanation_lines(review: &ExplainedReview) -> impl Iterator<Item = String> {
    let lesson = review.lesson.iter().map(|lesson| format!("  {}", lesson_line(lesson)));
    [format!("  {}", review.reason)].into_iter().chain(lesson)
}

pub fn lesson_line(lesson: &Lesson) -> String {
    format!("{}: {}", lesson.title, lesson.text)
}
