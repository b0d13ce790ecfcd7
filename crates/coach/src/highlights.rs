//! The highlights of a recorded match.

use sim::{Deed, Occasion};
use tape::Recording;

use crate::chance::chances;
use crate::reel::{Course, Moment, pick, second_after};

/// What a highlight is worth when its game has no judge to say.
const PLAIN_WORTH: f32 = 0.06;

/// The greatest swings of the chance and the game's own feats, in order of time. No two overlap,
/// and there is about one for each half minute, up to twelve. It reads the whole match, so call it
/// once and not in every frame.
pub fn highlights(recording: &Recording) -> Vec<Moment> {
    let readings = recording.readings();
    let course = if readings.first().is_some_and(|seats| seats.len() > 1) {
        let seconds = 0..readings.len();
        Course::Contest(seconds.map(|second| chances(recording, second)).collect())
    } else {
        Course::Solo(readings.iter().flatten().map(|it| it.score).collect())
    };
    let tell = (recording.game().judge()).map_or(tell_plainly as fn(&Occasion) -> _, |it| it.tell);
    let deeds = recording.feats().filter_map(|(mark, what)| {
        let (before, later) = readings.split_at(second_after(mark.at).min(readings.len()));
        let occasion = Occasion {
            what,
            seat: mark.seat,
            before,
            after: later.first().map(Vec::as_slice),
        };
        Some((mark.at, tell(&occasion)?))
    });
    pick(&course, deeds.collect())
}

/// The game's own words, with a capital.
fn tell_plainly(occasion: &Occasion) -> Option<Deed> {
    let mut letters = occasion.what.chars();
    let label: String = letters.next()?.to_uppercase().chain(letters).collect();
    Some(Deed::new(occasion.seat, label, PLAIN_WORTH))
}
