//! The frame round a screen that a game draws and works for itself.

use std::path::PathBuf;

use bevy::prelude::*;
use sim::{Catalogue, ScreenInfo};
use stage::{FitTo, Hints, KeyNames, OwnScreen};

use super::{Screen, go};
use crate::Step;
use crate::input::{KeysTaken, Layout, Slot};
use crate::ui::{Keys, Page, Tips, layer};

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

/// What the catalogue says of the [`OwnScreen`] on the same entity.
#[derive(Component)]
pub(crate) struct OpenScreen(ScreenInfo);

impl OpenScreen {
    pub(crate) fn slots(&self) -> impl Iterator<Item = Slot> {
        Slot::of_screen(self.0, Layout::Alone)
    }
}

pub(super) fn open(world: &mut World, name: &'static str, file: Option<PathBuf>) {
    world.insert_resource(Wanted(OwnScreen {
        name,
        file,
        unsaved: false,
    }));
    go(Screen::Own)(world);
}

fn spawn_screen(wanted: Res<Wanted>, catalogue: Res<Catalogue>, mut commands: Commands) {
    let mut screens = catalogue.games().iter().flat_map(|game| game.screens);
    let Some(&screen) = screens.find(|screen| screen.name == wanted.0.name) else {
        return;
    };
    let page = commands
        .spawn((Page, layer(), DespawnOnExit(Screen::Own)))
        .id();
    commands.spawn((wanted.0.clone(), OpenScreen(screen), FitTo(page)));
    commands.insert_resource(KeysTaken);
}

fn follow_screen(
    screen: Option<Single<(&OpenScreen, &Hints, &mut KeyNames)>>,
    keys: Keys,
    mut tips: ResMut<Tips>,
    mut next: ResMut<NextState<Screen>>,
) {
    let Some((screen, hints, mut names)) = screen.map(Single::into_inner) else {
        return next.set(Screen::Home);
    };
    let named = |slot: Slot| Some((slot.action.name, keys.action(slot).pop()?.spelled()));
    names.0 = screen.slots().filter_map(named).collect();
    for &(action, label) in hints.0 {
        if let Some(slot) = screen.slots().find(|slot| slot.action.name == action) {
            tips.button(keys.action(slot), label);
        }
    }
}
