//! The frame round a screen that a game draws and works for itself.

use std::path::PathBuf;

use bevy::prelude::*;
use sim::Catalogue;
use stage::{FitTo, Hints, KeyNames, OwnScreen};

use crate::flow::{Screen, Step, go};
use crate::input::{Controls, KeysTaken, Layout, Slot, WantsKeystrokes};
use crate::widgets::{Tips, layer, page};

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

pub(super) fn open(name: &'static str, file: Option<PathBuf>) -> impl Command {
    move |world: &mut World| {
        let unsaved = false;
        world.insert_resource(Wanted(OwnScreen {
            name,
            file,
            unsaved,
        }));
        go(world, Screen::Own);
    }
}

fn spawn_screen(wanted: Res<Wanted>, catalogue: Res<Catalogue>, mut commands: Commands) {
    let mut screens = catalogue.games().iter().flat_map(|game| game.screens);
    let Some(&screen) = screens.find(|screen| screen.name == wanted.0.name) else {
        return;
    };
    let page = commands.spawn((page(Screen::Own), layer())).id();
    let keys = WantsKeystrokes(Slot::of_screen(screen, Layout::Alone).collect());
    commands.spawn((
        wanted.0.clone(),
        keys,
        KeysTaken,
        FitTo(page),
        DespawnOnExit(Screen::Own),
    ));
}

fn follow_screen(
    screen: Option<Single<(&WantsKeystrokes, &Hints, &mut KeyNames)>>,
    controls: Controls,
    mut tips: ResMut<Tips>,
    mut next: ResMut<NextState<Screen>>,
) {
    let Some((WantsKeystrokes(slots), hints, mut names)) = screen.map(Single::into_inner) else {
        return next.set(Screen::Home);
    };
    let named = |&slot: &Slot| Some((slot.action.name, controls.spelled(controls.action(slot)?)));
    names.0 = slots.iter().filter_map(named).collect();
    for &(action, label) in hints.0 {
        if let Some(&slot) = slots.iter().find(|slot| slot.action.name == action) {
            tips.button(controls.action(slot), label);
        }
    }
}
