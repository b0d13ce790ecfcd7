//! The habit that costs a player most, in words.

use sim::{Coaching, Drill};

use crate::stored::{Learning, Trend};

/// With the drill for it.
pub(super) fn habit_advice(
    coaching: &Coaching,
    learning: &Learning,
) -> Option<(String, &'static Drill)> {
    let (name, trend) = learning.habit()?;
    let habit = coaching.habit(name)?;
    let trend = match trend {
        Trend::Unknown => "A few more reviews will show whether it is improving.",
        Trend::Better => "It is improving.",
        Trend::Level => "It is no better and no worse.",
        Trend::Worse => "It has been getting worse.",
    };
    let words = format!(
        "Over your latest reviews, you lose most by {}. {trend}",
        habit.words
    );
    Some((words, coaching.drill(habit.drill)?))
}
