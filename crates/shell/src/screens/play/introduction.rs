//! A show begins with its two opponents, face to face.

use bevy::prelude::*;
use sim::{Opponent, SeatSetup};
use stage::Mood;
use stage::theme::{DIM, GOLD, TEXT};
use tape::Recording;

use crate::flow::{Moment, Step};
use crate::table::{Show, Table};
use crate::widgets::{
    Picture, Reflows, Shape, across, display, down, page, panel, seat_colour, text,
};
use crate::words::{chance_text, label_of, points_text};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Moment::Ready), open.run_if(is_show))
        .add_systems(Update, begin_in_time.in_set(Step::Screens));
}

/// Long enough to read what both say.
const SECONDS: f32 = 6.0;

#[derive(Component)]
struct Introduction(Timer);

pub(super) fn is_show(table: Option<Res<Table>>, shows: Query<(), With<Show>>) -> bool {
    table.is_some_and(|table| shows.contains(table.match_id))
}

fn open(
    table: Res<Table>,
    recordings: Query<&Recording>,
    shape: Res<Shape>,
    mut commands: Commands,
) {
    let game = &table.game;
    let timer = Introduction(Timer::from_seconds(SECONDS, TimerMode::Once));
    let page = commands.spawn((page(Moment::Ready), Reflows, timer)).id();
    let opponent = |seat: &SeatSetup| game.opponent(&seat.player);
    let [Some(first), Some(second)] = [0, 1].map(|it| opponent(table.setup.seats.get(it)?)) else {
        return;
    };
    let chances = (recordings.get(table.match_id)).map(|it| coach::chances(it, 0));
    let chance = chances.iter().flatten().next().map_or(0.5, |&it| it.into());
    let versus = (
        display("VS", shape.pick(32.0, 24.0, 16.0), GOLD),
        across(0.0),
        TextLayout::no_wrap(),
    );
    let corners = children![
        corner(first, chance, seat_colour(0, game.accent), *shape),
        (across(0.0), children![versus]),
        corner(second, 1.0 - chance, seat_colour(1, game.accent), *shape),
    ];
    let ring = Node {
        align_items: AlignItems::Stretch,
        ..across(shape.pick(20.0, 12.0, 6.0))
    };
    commands.spawn((panel(820.0), ChildOf(page), children![(ring, corners)]));
}

fn corner(opponent: &Opponent, chance: f64, colour: Color, shape: Shape) -> impl Bundle + use<> {
    let line = |words: String, pixels: f32, colour| {
        (
            text(words, pixels, colour),
            TextLayout::justify(Justify::Center),
        )
    };
    let (large, small) = shape.pick((22.0, 18.0), (17.0, 15.0), (17.0, 15.0));
    let node = Node {
        flex_basis: px(0),
        align_items: AlignItems::Center,
        ..down(shape.pick(8.0, 2.0, 6.0))
    };
    let parts = children![
        Picture::face(&opponent.bot, Mood::Calm).sized(shape.pick(170.0, 72.0, 104.0)),
        line(label_of(&opponent.bot), large + 10.0, colour),
        line(opponent.style.clone(), large, TEXT),
        line(
            format!(
                "Rated {}\n{} to win",
                points_text(opponent.rating),
                chance_text(chance)
            ),
            small,
            DIM
        ),
        line(format!("“{}”", opponent.greets), small, TEXT),
    ];
    (node, parts)
}

fn begin_in_time(
    time: Res<Time>,
    mut shown: Single<&mut Introduction>,
    mut next: ResMut<NextState<Moment>>,
) {
    if shown.0.tick(time.delta()).just_finished() && matches!(*next, NextState::Unchanged) {
        next.set(Moment::Running);
    }
}
