//! What a watcher is told of a point.

use sim::{Deed, Occasion};

use super::signs::Signs;

/// A rally of so many hits is worth naming, and each hit is worth this much, up to a limit.
const LONG_RALLY: f32 = 6.0;
const HIT_WORTH: f32 = 0.004;
const MOST_HITS: f32 = 50.0;

pub(super) fn tell(point: &Occasion) -> Option<Deed> {
    let seats = [point.seat, point.seat.rival()];
    let [own, rival] = [point.last(seats[0])?, point.last(seats[1])?].map(Signs::of);
    let wins = |points: f32, against: f32| points >= own.goal && points - against >= own.margin;
    let (points, against) = (own.won + 1.0, rival.won);
    // A rally's count is gone by the next reading, but the seats' own counts tell the rest of it.
    let next = seats.map(|seat| point.next(seat).map(Signs::of));
    let rally = (next[0].zip(next[1]))
        .map(|(one, other)| own.rally + one.hits + other.hits - own.hits - rival.hits);
    let worth = HIT_WORTH * rally.unwrap_or(own.rally).min(MOST_HITS);
    let long_rally = rally.filter(|&hits| hits >= LONG_RALLY);
    let is_record = rally >= next[0].map(|it| it.longest);

    let (label, more) = match long_rally {
        _ if wins(points, against) => {
            return Some(Deed::new(point.seat, "Wins the match", worth + 0.1).winning());
        }
        _ if wins(against + 1.0, own.won) => ("Saves a match point".into(), 0.05),
        Some(hits) if is_record => (format!("Wins a rally of {hits}"), 0.03),
        _ if wins(points + 1.0, against) => ("Earns a match point".into(), 0.0),
        _ if points == against => (format!("Draws level at {points} all"), 0.0),
        _ if points == against + 1.0 => (format!("Takes the lead, {points} to {against}"), 0.0),
        Some(hits) => (format!("Wins a rally of {hits}"), 0.0),
        None if points > against => (format!("Pulls away, {points} to {against}"), 0.0),
        None => ("Pulls a point back".into(), 0.0),
    };
    Some(Deed::new(point.seat, label, worth + more))
}
