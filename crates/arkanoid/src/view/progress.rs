//! Tells the menus of each level that is cleared, and how far into the journey that is.

use bevy::prelude::*;
use sim::{Happened, Seats};
use stage::{Cleared, Reached};

use super::worlds::Scenery;
use crate::rules::{Arkanoid, Incident, Lap, Mode, SeatProgress, What};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, note_progress);
}

fn note_progress(
    mut happened: MessageReader<Happened<Incident>>,
    matches: Query<(&Arkanoid, &Seats)>,
    progresses: Query<(&SeatProgress, &Lap)>,
    mut reached: MessageWriter<Reached>,
    mut cleared: MessageWriter<Cleared>,
) {
    for happened in happened.read() {
        if let What::Cleared(seat, Mode::Campaign | Mode::Race) = happened.incident.what
            && let Ok((Arkanoid { levels, .. }, seats)) = matches.get(happened.match_id)
            && let Ok((progress, lap)) = progresses.get(seats[seat.index()])
        {
            let (seat, before) = (
                seats[seat.index()],
                progress.levels_cleared.saturating_sub(1),
            );
            let next = levels.first.saturating_add(progress.levels_cleared);
            reached.write_batch(levels.are_ours().then(|| Reached::new(seat, next)));
            cleared.write_batch(
                levels
                    .drawn(before)
                    .zip(lap.took)
                    .map(|(level, time)| Cleared {
                        seat,
                        key: level.key(),
                        time,
                        is_flawless: !lap.has_lost_a_ball,
                        to_beat: Scenery::after(levels, before).to_beat().cloned(),
                    }),
            );
        }
    }
}
