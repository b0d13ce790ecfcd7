//! The frame round a screen that a game draws and works for itself.

use std::path::PathBuf;

use bevy::prelude::*;
use stage::{FitTo, Hints, OwnScreen};

use super::{Screen, go};
use crate::Step;
use crate::input::KeysTaken;
use crate::ui::{Page, Tips, layer};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Own), spawn_screen)
        .add_systems(
            Update,
            follow_screen
                .run_if(in_state(Screen::Own))
                .in_set(Step::Screens),
        );
}

#[derive(Resource)]
struct Wanted(OwnScreen);

pub(super) fn open(world: &mut World, name: &'static str, file: Option<PathBuf>) {
    world.insert_resource(Wanted(OwnScreen {
        name,
        file,
        unsaved: false,
    }));
    go(Screen::Own)(world);
}

fn spawn_screen(wanted: Res<Wanted>, mut commands: Commands) {
    let page = commands
        .spawn((Page, layer(), DespawnOnExit(Screen::Own)))
        .id();
    commands.spawn((wanted.0.clone(), FitTo(page)));
    commands.insert_resource(KeysTaken);
}

fn follow_screen(
    screen: Option<Single<&Hints, With<OwnScreen>>>,
    mut tips: ResMut<Tips>,
    mut next: ResMut<NextState<Screen>>,
) {
    match screen {
        Some(hints) => hints
            .0
            .iter()
            .for_each(|(keys, label)| tips.worded(keys, label)),
        None => next.set(Screen::Home),
    }
}
