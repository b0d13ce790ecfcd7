//! The set-up screen: the mode, who takes each seat, and the game's settings.

mod draft;
mod rows;

use std::sync::Arc;

use bevy::prelude::*;
use sim::{Catalogue, Game, Setup};
use stage::Offer;

pub(super) use draft::{Draft, put};
pub(super) use rows::setting_row;

use super::{Screen, go};
use crate::Step;
use crate::play::portable;
use crate::stored::me;
use crate::ui::{Exhibit, Menu, Page, Split, column, heading, rest};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Setup), open).add_systems(
        Update,
        (
            take_offers,
            follow_draft.run_if(resource_exists_and_changed::<Draft>),
        )
            .in_set(Step::Screens),
    );
}

/// Opens the screen on a set-up, or else on the player's last one.
pub(crate) fn set_up(world: &mut World, game: Arc<Game>, setup: Option<Setup>) {
    let setup = setup.or_else(|| {
        me(world)
            .setups
            .get(game.name)
            .map(|last| portable(&game, last.clone()))
    });
    world.insert_resource(Draft::new(game, setup));
    go(Screen::Setup)(world);
}

#[derive(Component)]
struct Preview;

fn open(draft: Res<Draft>, mut commands: Commands) {
    let accent = draft.game.accent;
    let side = Node {
        align_self: AlignSelf::Start,
        margin: UiRect::top(px(24)),
        ..column(520.0)
    };
    let menu = (
        side,
        children![
            heading(draft.game.title, accent),
            Menu::new(accent, rows::all, go(Screen::Home))
        ],
    );
    commands.spawn((
        Page,
        Split,
        DespawnOnExit(Screen::Setup),
        children![menu, (Preview, rest(), draft.preview())],
    ));
}

fn follow_draft(
    draft: Res<Draft>,
    preview: Single<(Entity, Option<&Exhibit>), With<Preview>>,
    mut commands: Commands,
) {
    let ((node, shown), wanted) = (*preview, draft.preview());
    if shown != Some(&wanted) {
        commands.entity(node).insert(wanted);
    }
}

fn take_offers(
    mut offers: MessageReader<Offer>,
    catalogue: Res<Catalogue>,
    mut commands: Commands,
) {
    for Offer {
        game,
        setting,
        value,
    } in offers.read().cloned()
    {
        let Ok(game) = catalogue.game(game) else {
            continue;
        };
        commands.queue(move |world: &mut World| {
            set_up(world, game, None);
            world.resource_mut::<Draft>().offer(setting, value);
        });
    }
}
