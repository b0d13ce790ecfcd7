//! The coach: the review of a match, exercises, and the page that leads to them. See `docs/review.md`.

mod advice;
mod assignment;
mod exercise;
mod page;
mod review;
mod study;

use bevy::prelude::*;

pub(super) use study::{review, review_opened};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        exercise::plugin,
        page::plugin,
        review::plugin,
        study::plugin,
    ));
}
