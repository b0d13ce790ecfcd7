//! The review of a match: how well each seat played, and where it lost most.

mod accuracy;
mod command;
mod findings;
mod reviewer;
mod summary;

pub use accuracy::{Grade, is_as_good};
pub use command::REVIEW_COMMAND;
pub use findings::{Graded, Review, SeatReview};
pub use reviewer::{Reviewer, move_starts};
