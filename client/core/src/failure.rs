/// What went wrong and what to try, in one line for the person.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;
