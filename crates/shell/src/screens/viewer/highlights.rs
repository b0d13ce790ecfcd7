//! Says over a replay who is ahead, names each highlight as it comes, and can play those alone.

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use sim::{Clock, Elapsed, Outcome, Ticks};
use stage::Notice;

use super::screening::{Screening, seek};
use crate::flow::{Screen, Step};
use crate::input::Hotkey;
use crate::screens::story::{AFTERMATH, caption};
use crate::widgets::ChanceBar;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            toggle.run_if(input_just_pressed(Hotkey::Hint)),
            leap,
            fill_bar,
        )
            .chain()
            .run_if(in_state(Screen::Viewer).and_then(resource_exists::<Screening>))
            .in_set(Step::Screens),
    );
}

/// Plays the open replay's highlights, from the first.
pub(crate) fn show_only_highlights(world: &mut World) {
    let mut screening = world.resource_mut::<Screening>();
    screening.is_only_highlights = !screening.highlights.is_empty();
    if !screening.is_only_highlights {
        world.write_message(Notice("This match has no highlights.".into()));
    }
}

fn toggle(mut screening: ResMut<Screening>, mut clocks: Query<&mut Clock>, mut commands: Commands) {
    if !std::mem::take(&mut screening.is_only_highlights) {
        commands.queue(show_only_highlights);
        if let Some((first, mut clock)) = screening
            .highlights
            .first()
            .zip(clocks.get_mut(screening.match_id).ok())
        {
            commands.queue(seek(first.from));
            clock.paused = false;
        }
    }
}

/// After the last comes the end of the match.
fn leap(mut screening: ResMut<Screening>, matches: Query<&Elapsed>, mut commands: Commands) {
    let (Ok(&Elapsed(now)), true) = (
        matches.get(screening.match_id),
        screening.is_only_highlights,
    ) else {
        return;
    };
    match screening
        .highlights
        .iter()
        .find(|it| now < it.at + AFTERMATH)
    {
        Some(next) if now < next.from => commands.queue(seek(next.from)),
        Some(_) if now < screening.seekable.length() => {}
        _ => {
            screening.is_only_highlights = false;
            commands.queue(seek(Ticks(u32::MAX)));
        }
    }
}

fn fill_bar(
    screening: Res<Screening>,
    mut bar: Single<&mut ChanceBar>,
    matches: Query<(&Elapsed, Option<&Outcome>)>,
) {
    let Ok((&now, end)) = matches.get(screening.match_id) else {
        return;
    };
    let recording = screening.seekable.recording();
    bar.follow(recording, now, end);
    // In a whole replay, a caption comes with its moment and gives nothing away.
    let is_on = |it: &&coach::Moment| {
        let from = if screening.is_only_highlights {
            it.from
        } else {
            it.at
        };
        (from..it.at + AFTERMATH + AFTERMATH).contains(&now.0)
    };
    let shown = screening
        .highlights
        .iter()
        .rfind(is_on)
        .filter(|_| end.is_none());
    bar.caption = shown.map(|it| caption(recording, it)).unwrap_or_default();
}
