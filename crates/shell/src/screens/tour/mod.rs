//! A game's tour: its opponents as a path, beside a card about the one that is chosen.

mod card;
mod path;

use std::sync::Arc;

use bevy::input_focus::InputFocus;
use bevy::prelude::*;
use bevy::ui_widgets::Activate;
use sim::Game;
use stage::theme::TEXT;

use crate::flow::{Screen, Step};
use crate::stored::Me;
use crate::widgets::{
    Accent, BackTo, Menu, Reflows, Shape, Split, across, heading, page, rest, spawn_scroller, star,
    text,
};
use card::{Card, play};
use path::{Stop, spawn_path};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(card::plugin)
        .add_observer(choose_stop)
        .add_systems(OnEnter(Screen::Tour), open)
        .add_systems(
            Update,
            follow_focus.in_set(Step::Screens).before(card::fill),
        );
}

#[derive(Resource)]
struct Touring(Arc<Game>);

/// The observer of a button that opens this screen.
pub(super) fn show(game: Arc<Game>) -> impl FnMut(On<Activate>, Commands) {
    move |_, mut commands| {
        commands.insert_resource(Touring(game.clone()));
        commands.set_state(Screen::Tour);
    }
}

fn open(touring: Res<Touring>, me: Me, shape: Res<Shape>, mut commands: Commands) {
    let (game, standing) = (&touring.0, me.standing(touring.0.name));
    let page = (
        page(Screen::Tour),
        Menu,
        Split,
        Reflows,
        BackTo(Screen::Home),
        Accent(game.accent),
    );
    let page = commands.spawn(page).id();
    let count = format!(
        "{} of {}",
        standing.star_count(game.tour()),
        game.tour().opponents.len() * 3
    );
    let count = (
        across(6.0),
        children![star(true, 26.0), text(count, 18.0, TEXT)],
    );
    let top = Node {
        justify_content: JustifyContent::SpaceBetween,
        ..across(8.0)
    };
    let top = (
        top,
        children![heading(&format!("{} tour", game.title), game.accent), count],
    );
    let side = Node {
        flex_direction: FlexDirection::Column,
        max_width: px(860),
        row_gap: vh(0.8),
        ..rest()
    };
    let side = commands.spawn((side, ChildOf(page), children![top])).id();
    let area = spawn_scroller(&mut commands, side, 0.0);
    let next = standing.next_opponent(game.tour()).map(|it| &it.bot);
    let place = game
        .tour()
        .opponents
        .iter()
        .position(|it| Some(&it.bot) == next)
        .unwrap_or(0);
    spawn_path(&mut commands, area, game, standing, place, *shape);
    commands.spawn((card::frame(game.clone(), place, *shape), ChildOf(page)));
}

fn follow_focus(focus: Res<InputFocus>, stops: Query<&Stop>, mut card: Single<&mut Card>) {
    if let Some(&Stop(place)) = focus.get().and_then(|it| stops.get(it).ok())
        && card.place != place
    {
        card.place = place;
    }
}

/// A finger's first tap only brings up the card.
fn choose_stop(
    activated: On<Activate>,
    stops: Query<&Stop>,
    card: Single<&Card>,
    mut commands: Commands,
) {
    if stops
        .get(activated.entity)
        .is_ok_and(|stop| stop.0 == card.place)
    {
        commands.run_system_cached(play);
    }
}
