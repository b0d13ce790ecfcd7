//! Shows the match that is on the table, and says what each hotkey does to it.

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use stage::theme::{GOLD, GROUND};
use stage::{Audible, FitTo, View};

use crate::flow::{Moment, Screen, Step};
use crate::input::{Hotkey, Layout, Slot, WantsKeystrokes};
use crate::screens::pace::Featured;
use crate::table::{self, AtTable, Laying, Online, Table, is_offline};
use crate::widgets::{ChanceBar, Split, beside, display, layer, page, rest};

pub(super) fn plugin(app: &mut App) {
    let in_play = (
        table::swap_own_seat.run_if(input_just_pressed(Hotkey::OwnSeat)),
        table::swap_other_seat.run_if(input_just_pressed(Hotkey::OtherSeat)),
        table::toggle_hints.run_if(input_just_pressed(Hotkey::Hint)),
    );
    app.add_systems(
        OnEnter(Screen::Play),
        open.after(Laying).run_if(resource_exists::<Table>),
    )
    .add_systems(OnExit(Screen::Play), close)
    .add_systems(OnEnter(Moment::Rewinding), show_rewind)
    .add_systems(
        Update,
        (
            in_play.run_if(in_state(Moment::Running).and_then(is_offline)),
            toggle_mind.run_if(input_just_pressed(Hotkey::Mind).and_then(is_offline)),
            show_chances.run_if(not(in_state(Moment::Rewinding)).and_then(is_offline)),
            retry.run_if(input_just_pressed(Hotkey::Retry).and_then(is_offline)),
        )
            .run_if(resource_exists::<Table>)
            .in_set(Step::Screens),
    );
}

/// The node that holds the match, and beside it the result.
#[derive(Component)]
pub(super) struct Stand;

fn open(
    table: Res<Table>,
    people: AtTable,
    online: Query<(), With<Online>>,
    mut commands: Commands,
) {
    let is_watched = people.count() == 0;
    let node = Node {
        flex_direction: FlexDirection::Column,
        padding: px(4).all(),
        ..layer()
    };
    let keys = WantsKeystrokes(Slot::of_match(&table.game, Layout::Alone).collect());
    let page = commands.spawn((page(Screen::Play), node, keys)).id();
    let stand = commands.spawn((Stand, Split, rest(), ChildOf(page))).id();
    let half = Node {
        flex_direction: FlexDirection::Column,
        ..beside()
    };
    let half = commands.spawn((half, ChildOf(stand))).id();
    let (bar, mut room) = ChanceBar::node(table.match_id, table.game.accent);
    room.display = Display::None;
    commands.spawn((bar, room, ChildOf(half)));
    let field = commands.spawn((rest(), ChildOf(half))).id();
    commands.entity(table.match_id).insert(Featured);
    let view = View {
        game: table.match_id,
        mind: is_watched && online.is_empty(),
    };
    commands.spawn((view, FitTo(field), Audible));
}

/// A tournament's match outlasts the screen.
fn close(featured: Query<Entity, With<Featured>>, mut commands: Commands) {
    for match_id in &featured {
        commands.entity(match_id).try_remove::<Featured>();
    }
}

/// On the bar, once the player has turned it on or off. Until then only a watcher has it.
#[derive(Component)]
pub(super) struct Wanted(bool);

fn show_chances(people: AtTable, bar: Single<(&mut Node, Option<&Wanted>), With<ChanceBar>>) {
    let (node, wanted) = bar.into_inner();
    let shows = people.seats().len() > 1 && wanted.map_or(people.count() == 0, |it| it.0);
    (node.map_unchanged(|node| &mut node.display)).set_if_neq(if shows {
        Display::Flex
    } else {
        Display::None
    });
}

pub(super) fn toggle_chances(
    bar: Single<(Entity, &mut Node), With<ChanceBar>>,
    mut commands: Commands,
) {
    let (bar, mut node) = bar.into_inner();
    let is_wanted = node.display == Display::None;
    node.display = if is_wanted {
        Display::Flex
    } else {
        Display::None
    };
    commands.entity(bar).insert(Wanted(is_wanted));
}

fn show_rewind(mut commands: Commands) {
    let foot = Node {
        align_self: AlignSelf::End,
        padding: px(12).all(),
        ..default()
    };
    let sign = (
        display("◀◀ REWIND", 24.0, GOLD),
        foot,
        BackgroundColor(GROUND),
    );
    commands.spawn((page(Moment::Rewinding), children![sign]));
}

pub(super) fn toggle_mind(table: Res<Table>, mut views: Query<&mut View>) {
    for mut view in views.iter_mut().filter(|view| view.game == table.match_id) {
        view.mind = !view.mind;
    }
}

/// Two people's keys lie too near it for one slip to end their match.
fn retry(people: AtTable, moment: Res<State<Moment>>, mut commands: Commands) {
    if people.count() < 2 || *moment == Moment::Result {
        commands.queue(table::start_again);
    }
}
