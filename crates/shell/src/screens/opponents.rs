//! What the tour, a match and its result all show of an opponent, and the way into a match with one.

use std::sync::Arc;

use bevy::prelude::*;
use sim::{Game, Opponent};
use stage::Mood;
use stage::theme::{DIM, GOLD, TEXT};

use crate::stored::edit_me;
use crate::table::{self, tour_setup};
use crate::widgets::{Picture, Trail, across, down, star, text};
use crate::words::label_of;

/// Starts a match of the tour.
pub(super) fn take_on(game: Arc<Game>, bot: String) -> impl Command {
    move |world: &mut World| {
        if let Some(setup) = tour_setup(&game, &bot, world.resource()) {
            let name = game.name;
            edit_me(world, move |me| {
                (me.last_game, me.is_touring) = (name.into(), true)
            });
            world.resource_mut::<Trail>().forget();
            table::start(setup, None).apply(world);
        }
    }
}

/// Its face, and what it says in that mood.
pub(super) fn speech(opponent: &Opponent, mood: Mood, pixels: f32) -> impl Bundle + use<> {
    let line = match mood {
        Mood::Calm => &opponent.greets,
        Mood::Glad => &opponent.wins,
        Mood::Sad => &opponent.loses,
    };
    let words = children![
        text(label_of(&opponent.bot), 15.0, DIM),
        text(format!("“{line}”"), 17.0, TEXT)
    ];
    let face = Picture::face(&opponent.bot, mood).sized(pixels);
    (across(10.0), children![face, (down(0.0), words)])
}

/// A line for each of its stars. Those that are `new` stand out.
pub(super) fn star_lines(
    opponent: &Opponent,
    earned: [bool; 3],
    new: [bool; 3],
    pixels: f32,
) -> impl Bundle + use<> {
    let win = format!("Beat {}", label_of(&opponent.bot));
    let asks = [&win, &opponent.feats[0].says, &opponent.feats[1].says];
    let line = |index: usize| {
        let ink = if new[index] {
            GOLD
        } else if earned[index] {
            TEXT
        } else {
            DIM
        };
        (
            across(8.0),
            children![
                star(earned[index], pixels + 8.0),
                text(asks[index], pixels, ink)
            ],
        )
    };
    let node = Node {
        flex_grow: 0.0,
        flex_shrink: 0.0,
        ..down(3.0)
    };
    (node, children![line(0), line(1), line(2)])
}
