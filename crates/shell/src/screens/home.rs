//! The first screen: a cabinet for each game, with a live match in it.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::ui_widgets::{Activate, observe};
use sim::{Catalogue, Game};
use stage::theme::{DIM, TEXT};

use super::draft::set_up;
use super::{files, saves};
use crate::flow::{IN_BROWSER, Quit, Screen, Step};
use crate::input::{Controls, Move};
use crate::stored::{Disk, Kept, Me, Save, Saves, Settings};
use crate::table;
use crate::widgets::{
    Accent, Exhibit, FirstFocus, Leads, Split, Tips, button, button_bar, card, display, layer,
    page, rest, sized_button, text,
};
use crate::words::shorten;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Home), open).add_systems(
        Update,
        give_tips
            .run_if(in_state(Screen::Home))
            .in_set(Step::Screens),
    );
}

fn open(
    catalogue: Res<Catalogue>,
    (me, settings): (Me, Res<Kept<Settings>>),
    (saves, mut disk): (Saves, Disk),
    mut commands: Commands,
) {
    // The match that was just left may still be on its way to the disk.
    disk.finish();
    let node = Node {
        flex_direction: FlexDirection::Column,
        padding: UiRect::axes(vw(2.5), vh(2)),
        row_gap: vh(2.5),
        ..layer()
    };
    let hall = Node {
        column_gap: px(24),
        row_gap: px(8),
        ..rest()
    };
    commands
        .spawn((page(Screen::Home), node))
        .with_children(|page| {
            page.spawn(header());
            page.spawn((Split, hall)).with_children(|hall| {
                for game in catalogue.games() {
                    spawn_bay(hall, game, &saves.of(game.name), game.name == me.last_game);
                }
            });
            page.spawn(button_bar())
                .with_children(|bar| spawn_footer(bar, &settings.player));
        });
}

fn header() -> impl Bundle {
    let node = Node {
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        row_gap: px(8),
        margin: UiRect::top(vh(2)),
        ..default()
    };
    let motto = text("Play a bot, or watch it think", 20.0, DIM);
    (node, children![display("ARCADE", 40.0, TEXT), motto])
}

/// A game's cabinet, over the buttons for its saved matches.
fn spawn_bay(hall: &mut ChildSpawnerCommands, game: &Arc<Game>, saves: &[Save], is_first: bool) {
    let bay = Node {
        flex_direction: FlexDirection::Column,
        row_gap: px(8),
        ..rest()
    };
    // It is there with no save too, so that the cabinets are of one height.
    let shelf = Node {
        min_height: px(40),
        flex_wrap: FlexWrap::NoWrap,
        ..button_bar()
    };
    hall.spawn((bay, Accent(game.accent))).with_children(|bay| {
        bay.spawn(cabinet(game.clone()))
            .insert_if(FirstFocus, || is_first);
        let mut shelf = bay.spawn(shelf);
        if let Some(save) = saves.first().cloned() {
            let label = if saves.len() > 1 {
                "Continue".into()
            } else {
                saves::label(&save)
            };
            let game = game.clone();
            let resume = move |_: On<Activate>, mut commands: Commands| {
                commands.queue(table::resume(game.clone(), save.clone()))
            };
            shelf.with_child((sized_button(&label, 17.0), observe(resume)));
        }
        if saves.len() > 1 {
            let list = observe(saves::list(game.clone(), Screen::Home));
            shelf.with_child((
                sized_button(&format!("{} more…", saves.len() - 1), 17.0),
                list,
            ));
        }
    });
}

fn cabinet(game: Arc<Game>) -> impl Bundle {
    let node = Node {
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        padding: UiRect::new(px(14), px(14), vh(2.5), px(8)),
        row_gap: px(8),
        border: px(3).all(),
        border_radius: BorderRadius::new(px(28), px(28), px(10), px(10)),
        ..rest()
    };
    let modes: Vec<_> = game.modes.iter().map(|mode| mode.name).collect();
    let two_lines = Node {
        height: px(38),
        flex_shrink: 0.0,
        ..default()
    };
    let parts = children![
        display(game.title.to_uppercase(), 24.0, game.accent),
        (rest(), Exhibit::of_rungs(&game, [1, 2]), Pickable::IGNORE),
        (
            text(modes.join(" · "), 15.0, DIM),
            TextLayout::justify(Justify::Center),
            two_lines
        ),
    ];
    let card = card(game.title, node);
    let choose =
        move |_: On<Activate>, mut commands: Commands| commands.queue(set_up(game.clone(), None));
    (card, parts, observe(choose))
}

fn spawn_footer(bar: &mut ChildSpawnerCommands, player: &str) {
    let player = if player.is_empty() { "Player" } else { player };
    let open =
        |_: On<Activate>, mut commands: Commands| commands.queue(files::choose_file(Screen::Home));
    bar.spawn((button("Replays"), Leads(Screen::Replays)));
    bar.spawn((button("Records"), Leads(Screen::Records)));
    bar.spawn((button("Open…"), observe(open)));
    bar.spawn((button("Settings"), Leads(Screen::Settings)));
    bar.spawn((button(&shorten(player, 16)), Leads(Screen::Players)));
    if !IN_BROWSER {
        let quit = |_: On<Activate>, mut commands: Commands| commands.trigger(Quit);
        bar.spawn((button("Quit"), observe(quit)));
    }
}

fn give_tips(controls: Controls, mut tips: ResMut<Tips>) {
    let ways = [Move::Left, Move::Right, Move::Up, Move::Down];
    tips.add(controls.moves(&ways), "Choose");
    tips.add(controls.moves(&[Move::Confirm]), "Select");
}
