//! The highlights of a recorded match.

use sim::{Deed, Occasion, Ticks};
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
    pick(&course, deeds(recording))
}

fn deeds(recording: &Recording) -> Vec<(Ticks, Deed)> {
    let judge = recording.game().judge();
    let tell: fn(&Occasion) -> _ = judge.map_or(tell_plainly, |judge| judge.tell);
    let (readings, feats) = (recording.readings(), recording.feats().collect::<Vec<_>>());
    let mut deeds = Vec::new();
    for tick in feats.chunk_by(|(one, _), (other, _)| one.at == other.at) {
        let at = tick[0].0.at;
        let together: Vec<_> = tick.iter().map(|&(mark, what)| (mark.seat, what)).collect();
        let (before, later) = readings.split_at(second_after(at).min(readings.len()));
        for &(seat, what) in &together {
            let occasion = Occasion {
                what,
                seat,
                together: &together,
                before,
                after: later.first().map(Vec::as_slice),
            };
            deeds.extend(tell(&occasion).map(|deed| (at, deed)));
        }
    }
    deeds
}

/// The game's own words, with a capital.
fn tell_plainly(occasion: &Occasion) -> Option<Deed> {
    let label = Some(sim::capitalised(occasion.what)).filter(|it| !it.is_empty())?;
    Some(Deed::new(occasion.seat, label, PLAIN_WORTH))
}
