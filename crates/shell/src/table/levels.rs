//! Counts each level as it is cleared: the furthest that a person has got, and their medals.

use bevy::prelude::*;
use sim::{InMatch, Inputs, Seat};
use stage::{Cleared, Notice, Reached};
use tape::Recording;

use super::seating::Table;
use crate::flow::Step;
use crate::stored::{EditMe, LevelBest, Me};
use crate::words::{lap_text, medal_texts};

pub(super) fn plugin(app: &mut App) {
    let systems = (note_progress, find_medals.pipe(keep_bests));
    app.add_systems(
        Update,
        systems
            .run_if(resource_exists::<Table>)
            .in_set(Step::Screens),
    );
}

fn note_progress(
    mut reached: MessageReader<Reached>,
    table: Res<Table>,
    people: Query<&InMatch, With<Inputs>>,
    mut me: EditMe,
) {
    for &Reached { seat, level, .. } in reached.read() {
        if people.get(seat).is_ok_and(|it| it.0 == table.match_id) {
            let game = table.game.name;
            me.edit(move |me| me.reach(game, level));
        }
    }
}

/// Tells the player what they have won, and gives their results.
fn find_medals(
    mut cleared: MessageReader<Cleared>,
    (table, me): (Res<Table>, Me),
    people: Query<(&InMatch, &Seat), With<Inputs>>,
    recordings: Query<&Recording>,
    mut notices: MessageWriter<Notice>,
) -> Vec<(String, LevelBest)> {
    let is_fair = |it: &Recording| !it.notes.helped && !it.notes.custom && it.notes.daily.is_none();
    let is_own =
        |(owner, seat): (&InMatch, &Seat)| owner.0 == table.match_id && seat.index() == table.own;
    let counts = |it: &&Cleared| {
        people.get(it.seat).is_ok_and(is_own) && recordings.get(table.match_id).is_ok_and(is_fair)
    };
    let count = |level: &Cleared| {
        let (before, to_beat) = (
            me.standing(table.game.name).best_on(&level.key),
            level.to_beat.as_ref(),
        );
        let now = LevelBest {
            ticks: level.time,
            is_flawless: level.is_flawless,
        };
        let [had, has] = [before, Some(now)].map(|best| LevelBest::medals(best, to_beat));
        let new = (medal_texts(to_beat).into_iter().enumerate())
            .filter(|&(medal, _)| has[medal] && !had[medal]);
        let (new, time): (Vec<_>, _) =
            (new.map(|(_, words)| words).collect(), lap_text(level.time));
        notices.write(Notice(match new.len() {
            0 if before.is_some_and(|it| level.time < it.ticks) => {
                format!("{time}, your best here.")
            }
            0 => format!("Cleared in {time}."),
            1 => format!("{time}, and a medal: {}", new[0]),
            count => format!("{time}, and {count} medals: {}", new.join("  ·  ")),
        }));
        (level.key.clone(), now)
    };
    cleared.read().filter(counts).map(count).collect()
}

fn keep_bests(In(results): In<Vec<(String, LevelBest)>>, table: Res<Table>, mut me: EditMe) {
    let game = table.game.name;
    for (key, result) in results {
        me.edit(move |me| {
            let standing = me.standings.entry(game.into()).or_default();
            standing
                .levels
                .insert(key.clone(), result.or_better(standing.best_on(&key)));
        });
    }
}
