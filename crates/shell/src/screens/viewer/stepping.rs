//! Steps a replay from one move to the next, and leads to its review.

use bevy::prelude::*;
use sim::{Elapsed, Ticks};

use super::screening::{Screening, seek};
use crate::flow::{Screen, Step};
use crate::input::{Controls, Hotkey, IsMenu};
use crate::screens::coach::review_opened;
use crate::screens::rehearsals::Rehearsals;
use crate::widgets::Tips;

pub(super) fn plugin(app: &mut App) {
    let is_open = in_state(Screen::Viewer).and_then(resource_exists::<Screening>);
    app.add_systems(
        Update,
        offer_review
            .run_if(is_open.and_then(not(any_with_component::<IsMenu>)))
            .after(Step::Menus)
            .before(Step::Screens),
    );
}

/// To the start of the next move, or of the last.
pub(super) fn step(is_forward: bool) -> impl Command {
    move |world: &mut World| {
        let screening = world.resource::<Screening>();
        let now = world
            .get::<Elapsed>(screening.match_id)
            .map_or(Ticks(0), |it| it.0);
        let find = || coach::move_starts(&world.resource::<Rehearsals>().0, &screening.seekable);
        let mut starts = screening.move_starts.get_or_init(find).iter().copied();
        let to = match is_forward {
            true => starts
                .find(|&it| it > now)
                .unwrap_or(screening.seekable.length()),
            false => starts.rfind(|&it| it < now).unwrap_or_default(),
        };
        seek(to).apply(world);
    }
}

/// A gamepad has no button for Retry, and a replay has no seat to take.
fn offer_review(
    screening: Res<Screening>,
    (hotkeys, controls): (Res<ButtonInput<Hotkey>>, Controls),
    mut tips: ResMut<Tips>,
    mut commands: Commands,
) {
    if screening.seekable.recording().game().coaching().is_none() {
        return;
    }
    tips.button(
        controls
            .hotkey(Hotkey::Retry)
            .or(controls.hotkey(Hotkey::OwnSeat)),
        "Review",
    );
    if hotkeys.any_just_pressed([Hotkey::Retry, Hotkey::OwnSeat]) {
        let (seekable, head, back) = (
            screening.seekable.clone(),
            screening.head.clone(),
            screening.back,
        );
        commands.queue(move |world: &mut World| review_opened(world, seekable, head, back));
    }
}
