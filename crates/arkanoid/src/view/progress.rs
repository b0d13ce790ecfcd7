//! Tells the menus how far into the campaign a person has got.

use bevy::prelude::*;
use sim::{Happened, Seats};
use stage::Reached;

use crate::levels::CAMPAIGN;
use crate::rules::{Arkanoid, Incident, Mode, SeatProgress, What};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, note_progress);
}

fn note_progress(
    mut happened: MessageReader<Happened<Incident>>,
    matches: Query<(&Arkanoid, &Seats)>,
    progresses: Query<&SeatProgress>,
    mut reached: MessageWriter<Reached>,
) {
    for happened in happened.read() {
        if let What::Cleared(seat, _) = happened.incident.what
            && let Ok((rules, seats)) = matches.get(happened.match_id)
            && let Ok(progress) = progresses.get(seats[seat.index()])
            && rules.mode != Mode::Duel
            && rules.levels.source.eq_ignore_ascii_case(CAMPAIGN)
        {
            let level = rules.levels.first.saturating_add(progress.levels_cleared);
            reached.write(Reached::new(seats[seat.index()], level));
        }
    }
}
