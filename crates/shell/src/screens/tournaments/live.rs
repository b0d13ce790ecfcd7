//! The open tournament's page: its matches beside its table or bracket.

use bevy::prelude::*;
use bevy::ui_widgets::{Activate, observe};
use sim::Format;
use stage::theme::DIM;

use super::grid::Grid;
use super::standings::Standings;
use crate::arena::Arena;
use crate::flow::{Screen, Step};
use crate::input::{Controls, Hotkey};
use crate::screens::pace::change_speed;
use crate::widgets::{
    Accent, BackTo, Leads, Menu, Reflows, Shape, Split, Tips, button_bar, column, heading, layer,
    page, rest, spawn_scroller, text, wide_button,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        OnEnter(Screen::Tournament),
        open.run_if(resource_exists::<Arena>),
    )
    .add_systems(
        Update,
        (set_speed, show_progress)
            .run_if(in_state(Screen::Tournament).and_then(resource_exists::<Arena>))
            .in_set(Step::Screens),
    );
}

/// The results that it has counted.
#[derive(Component, Default)]
struct Progress(Option<usize>);

fn open(arena: Res<Arena>, shape: Res<Shape>, mut commands: Commands) {
    let (accent, is_league) = (arena.game.accent, arena.tournament.format == Format::League);
    let node = Node {
        flex_direction: shape.pick(
            FlexDirection::Row,
            FlexDirection::Row,
            FlexDirection::Column,
        ),
        padding: px(8).all(),
        column_gap: px(12),
        row_gap: px(4),
        ..layer()
    };
    let page = (
        page(Screen::Tournament),
        node,
        Split,
        Menu,
        Reflows,
        Accent(accent),
        BackTo(Screen::Home),
    );
    let page = commands.spawn(page).id();
    commands.spawn((Grid::default(), rest(), ChildOf(page)));

    let side = Node {
        row_gap: px(6),
        flex_shrink: 0.0,
        max_height: percent(shape.pick(100, 100, 42)),
        ..column(shape.pick(if is_league { 290.0 } else { 370.0 }, 290.0, 480.0))
    };
    let skip = |_: On<Activate>, mut arena: ResMut<Arena>| arena.is_skipping ^= true;
    let buttons = children![
        (wide_button("Skip to the result", 16.0), observe(skip)),
        (wide_button("Matches", 16.0), Leads(Screen::Fixtures)),
    ];
    let parts = children![
        heading(&Arena::title_of(&arena.tournament), accent),
        (
            Progress::default(),
            text("", 15.0, DIM),
            TextLayout::no_wrap(),
            button_bar()
        ),
        (button_bar(), buttons),
    ];
    let side = commands.spawn((side, ChildOf(page), parts)).id();
    let area = spawn_scroller(&mut commands, side, 2.0);
    commands.entity(area).insert(Standings::default());
}

fn set_speed(
    mut arena: ResMut<Arena>,
    hotkeys: Res<ButtonInput<Hotkey>>,
    controls: Controls,
    mut tips: ResMut<Tips>,
) {
    if !arena.berths.is_empty()
        && let Some(speed) = change_speed(arena.speed, &hotkeys, &controls, &mut tips)
    {
        (arena.speed, arena.is_skipping) = (speed, false);
    }
}

fn show_progress(arena: Res<Arena>, line: Single<(&mut Progress, &mut Text)>) {
    let (mut progress, mut text) = line.into_inner();
    let (tournament, played) = (&arena.tournament, arena.tournament.played_count());
    if progress.0.replace(played) != Some(played) {
        let stages = || tournament.bracket().into_iter();
        text.0 = match tournament.format {
            _ if tournament.to_play().is_empty() => {
                format!("All {played} matches have been played")
            }
            Format::League => format!("{played} of {} matches played", tournament.fixtures().len()),
            _ => {
                let left = stages().filter(|ties| ties.iter().any(|tie| tie.winner.is_none()));
                sim::Tie::stage_name(left.count().saturating_sub(1))
            }
        };
    }
}
