//! The sentence on what decided a match.

use sim::{Coaching, End, Report, capitalised};

use super::accuracy::Grade;
use super::findings::Graded;

/// It is about the loser of two, or else about the first seat.
pub(super) fn summary(coaching: &Coaching, report: &Report, moves: &[Vec<Graded>]) -> String {
    let loser = (report.winner.filter(|_| moves.len() == 2)).map(|it| it.rival().index());
    let seat = loser.unwrap_or(0);
    let (name, moves) = (capitalised(&report.seats[seat].name), &moves[seat]);
    let faults = || moves.iter().filter(|it| it.grade != Grade::Inaccuracy);
    let of_habit = |name| faults().filter(move |it| it.verdict.habit == name);
    let cost = |name| of_habit(name).map(|it| it.verdict.loss).sum::<f32>();
    let habits = coaching.habits.iter().filter(|it| cost(it.name) > 0.0);
    let Some(habit) = habits.max_by(|one, other| cost(one.name).total_cmp(&cost(other.name)))
    else {
        return match (moves.len(), loser, report.end) {
            (0, ..) => format!("{name} had no move to judge."),
            (_, Some(_), End::Finished) => {
                format!("{name} made no serious mistake: this match was won, not given away.")
            }
            _ => format!("{name} made no serious mistake."),
        };
    };
    let worst = of_habit(habit.name)
        .rev()
        .max_by(|one, other| one.verdict.loss.total_cmp(&other.verdict.loss));
    let time = worst.map(|it| it.at.to_clock()).unwrap_or_default();
    match of_habit(habit.name).count() {
        1 => format!("{name} lost most by {}, at {time}.", habit.words),
        2 => format!(
            "{name} lost most by {}: twice, and worst at {time}.",
            habit.words
        ),
        count => format!(
            "{name} lost most by {}: {count} times, and worst at {time}.",
            habit.words
        ),
    }
}
