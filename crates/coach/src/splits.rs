//! The times at which a run against the clock passed each tenth line, or the like.

use bevy::prelude::*;
use sim::{Catalogue, Games, Match, SeatReport, Ticks};
use tape::{Playthrough, SeekableReplay};

/// There is a split at each multiple of this, in the figure that the mode charts.
pub const SPLIT_EVERY: u64 = 10;

/// How many splits the first seat of a match has passed, and its clock in milliseconds.
pub fn splits_passed(world: &World, match_id: Entity) -> Option<(usize, u64)> {
    let about = world.get::<Match>(match_id)?;
    let game = world.resource::<Catalogue>().game(&about.game).ok()?;
    let seat = SeatReport::all(world, match_id)?.into_iter().next()?;
    let figure = seat.figure(game.mode(&about.mode).ok()?.chart);
    Some((
        (figure / SPLIT_EVERY) as usize,
        *seat.stats.get("milliseconds")?,
    ))
}

/// Finds the clock at each split of a replay, in slices. The last gives them all.
pub fn splits(games: Games, replay: SeekableReplay) -> impl FnMut() -> Option<Vec<u64>> + Send {
    let (mut playthrough, mut found) = (None, Vec::new());
    move || {
        let playthrough = playthrough.get_or_insert_with(|| Playthrough::new(&games, &replay));
        for _ in 0..30 {
            if !playthrough.advance(Ticks(1)) {
                return Some(std::mem::take(&mut found));
            }
            let entity = playthrough.entity();
            if let Some((passed, clock)) = splits_passed(entity.world(), entity.id()) {
                found.resize(passed.max(found.len()), clock);
            }
        }
        None
    }
}
