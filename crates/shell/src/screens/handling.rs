//! A person's own settings for a game, beside a match to try them in.

use bevy::prelude::*;
use sim::{Scope, SeatSetup, Setup};

use super::setup::{Draft, put, setting_row};
use super::{Screen, go};
use crate::Step;
use crate::input::{Hotkey::Pause, KeysTaken, Layout, Signal, Slot};
use crate::play::HUMAN;
use crate::stored::{Me, edit_me, me};
use crate::ui::{Exhibit, Keys, Menu, Page, Row, Split, Tips, column, heading, rest};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Handling), open)
        .add_systems(
            Update,
            (
                follow_settings,
                try_out.run_if(resource_exists::<KeysTaken>),
            )
                .run_if(in_state(Screen::Handling))
                .in_set(Step::Screens),
        );
}

#[derive(Component)]
struct Trial;

fn open(draft: Res<Draft>, mut commands: Commands) {
    let accent = draft.game.accent;
    let menu = (
        column(480.0),
        children![
            heading("Handling", accent),
            Menu::new(accent, rows, go(Screen::Setup))
        ],
    );
    commands.spawn((
        Page,
        Split,
        DespawnOnExit(Screen::Handling),
        children![menu, (Trial, rest())],
    ));
}

fn rows(world: &World) -> Vec<Row> {
    let draft = world.resource::<Draft>();
    let game = draft.game.name;
    let options = me(world).handling_of(game);
    let settings = draft.settings(Scope::Person).filter_map(|setting| {
        let set = move |world: &mut World, value: Option<String>| {
            edit_me(world, move |me| {
                let options = me.handling.entry(game.into()).or_default();
                put(options, setting.name, value.clone());
            });
        };
        setting_row(world, setting, setting.label, &options, set)
    });
    let reset = move |world: &mut World| {
        edit_me(world, move |me| me.handling.retain(|name, _| name != game))
    };
    let try_it = Row::button("Try it", |world| world.insert_resource(KeysTaken))
        .about("Gives the keys to the match on this page.");
    [try_it]
        .into_iter()
        .chain(settings)
        .chain([
            Row::button("Reset", reset),
            Row::button("Back", go(Screen::Setup)),
        ])
        .collect()
}

/// The trial stands still while the menu has the keys.
fn follow_settings(
    draft: Res<Draft>,
    me: Me,
    taken: Option<Res<KeysTaken>>,
    trial: Single<(Entity, Option<&Exhibit>), With<Trial>>,
    mut commands: Commands,
) {
    let Ok(mode) = draft.game.usual_mode(1) else {
        return;
    };
    let seat = SeatSetup {
        player: HUMAN.into(),
        options: me.handling_of(draft.game.name),
    };
    let setup = Setup {
        game: draft.game.name.into(),
        mode: mode.name.into(),
        seats: vec![seat],
        ..default()
    };
    let wanted = Exhibit {
        audible: taken.is_some(),
        speed: f32::from(taken.is_some()),
        ..Exhibit::new(setup)
    };
    let (node, shown) = *trial;
    if shown != Some(&wanted) {
        commands.entity(node).insert(wanted);
    }
}

fn try_out(
    draft: Res<Draft>,
    mut signals: MessageReader<Signal>,
    keys: Keys,
    mut tips: ResMut<Tips>,
    mut commands: Commands,
) {
    Slot::of_seat(&draft.game, Layout::Alone)
        .for_each(|slot| tips.add(keys.action(slot), slot.action.label));
    tips.button(keys.hotkey(Pause), "Back to the settings");

    if signals
        .read()
        .any(|signal| signal.is_press() && keys.hotkey(Pause).contains(&signal.control))
    {
        commands.remove_resource::<KeysTaken>();
    }
}
