//! The card about one opponent: who they are, their stars, and the button that plays them.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::ui_widgets::{Activate, observe};
use sim::Game;
use stage::theme::{DIM, LINE, PANEL, TEXT};
use stage::{Mood, Notice};

use crate::flow::Step;
use crate::screens::opponents::{star_lines, take_on};
use crate::stored::Me;
use crate::widgets::{Picture, Shape, across, display, down, sized_button, text};
use crate::words::{chance_text, label_of, points_text};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, fill.in_set(Step::Screens));
}

#[derive(Component)]
pub(super) struct Card {
    game: Arc<Game>,
    /// The opponent's, on the tour.
    pub place: usize,
}

pub(super) fn frame(game: Arc<Game>, place: usize, shape: Shape) -> impl Bundle {
    let node = Node {
        width: shape.pick(px(400), percent(42), percent(100)),
        // Its height is fixed, so that the path stays under a finger as the card changes.
        height: shape.pick(px(560), percent(100), px(290)),
        max_height: percent(100),
        padding: px(shape.pick(22, 10, 10)).all(),
        border: px(2).all(),
        border_radius: BorderRadius::all(px(14)),
        flex_direction: FlexDirection::Column,
        flex_shrink: 0.0,
        justify_content: JustifyContent::SpaceBetween,
        ..default()
    };
    (
        Card { game, place },
        node,
        BackgroundColor(PANEL),
        BorderColor::all(LINE),
    )
}

pub(super) fn fill(
    card: Single<(Entity, &Card), Changed<Card>>,
    me: Me,
    shape: Res<Shape>,
    mut commands: Commands,
) {
    let (entity, Card { game, place }) = *card;
    let (tour, standing) = (game.tour(), me.standing(game.name));
    let Some(opponent) = tour.opponents.get(*place) else {
        return;
    };
    let (name, size) = (label_of(&opponent.bot), shape.pick(18.0, 15.0, 15.0));
    let title = children![
        display(
            name.to_uppercase(),
            shape.pick(24.0, 16.0, 16.0),
            game.accent
        ),
        text(&opponent.style, size, TEXT),
        text(
            format!("Rated {}", points_text(opponent.rating)),
            size.min(15.0),
            DIM
        ),
    ];
    let face = Picture::face(&opponent.bot, Mood::Calm).sized(shape.pick(128.0, 64.0, 64.0));
    let (so_far, rating) = (standing.against(&opponent.bot), standing.rating);
    let chance = chance_text(tour.curve.chance(rating.points, opponent.rating));
    let record = match (so_far.wins, so_far.losses) {
        (0, 0) => "You have not met yet.".into(),
        _ => format!("You have won {} and lost {}.", so_far.wins, so_far.losses),
    };
    let record = if rating.is_settled() {
        format!("{record} Your chance: {chance}")
    } else {
        record
    };
    let label = match tour.opponents.get(standing.frontier(tour)) {
        Some(next) if *place > standing.frontier(tour) => {
            format!("Beat {} first", label_of(&next.bot))
        }
        _ => format!("Play {name}"),
    };
    let start = |_: On<Activate>, mut commands: Commands| commands.run_system_cached(play);
    commands
        .entity(entity)
        .despawn_related::<Children>()
        .insert(children![
            (
                across(12.0),
                children![face, (down(shape.pick(6.0, 1.0, 1.0)), title)]
            ),
            text(
                format!("“{}”", opponent.greets),
                shape.pick(21.0, 15.0, 16.0),
                TEXT
            ),
            star_lines(
                opponent,
                standing.stars_from(&opponent.bot),
                [false; 3],
                size
            ),
            text(record, shape.pick(16.0, 14.0, 14.0), DIM),
            (sized_button(&label, 20.0), observe(start)),
        ]);
}

pub(super) fn play(
    card: Single<&Card>,
    me: Me,
    mut notices: MessageWriter<Notice>,
    mut commands: Commands,
) {
    let Card { game, place } = *card;
    if *place <= me.standing(game.name).frontier(game.tour()) {
        commands.queue(take_on(
            game.clone(),
            game.tour().opponents[*place].bot.clone(),
        ));
    } else {
        notices.write(Notice(
            "Each win opens the next. Under Play, everyone is open already.".into(),
        ));
    }
}
