//! The player's page: in each game their rating over time, stars and bests, and then their trophies.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::ui_widgets::observe;
use sim::{Catalogue, Game, Trophy, counted};
use stage::theme::{DIM, GOLD, PANEL, TEXT};

use super::tour;
use crate::calendar::Day;
use crate::flow::Screen;
use crate::stored::{Kept, Me, Records, Standing, catch_up};
use crate::table::general_trophies;
use crate::widgets::{
    ACCENT, Accent, Graph, Ground, Picture, Tile, across, card, display, down, spawn_gallery, star,
    text, tiles,
};
use crate::words::{best_of, figure_text, label_of, measure, name_on_screen, rating_text, shorten};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Profile), (catch_up, open).chain());
}

const MOST_BESTS: usize = 6;

fn open(me: Me, records: Res<Kept<Records>>, catalogue: Res<Catalogue>, mut commands: Commands) {
    let title = if me.name().is_empty() {
        "Your page"
    } else {
        me.name()
    };
    let area = spawn_gallery(
        &mut commands,
        (Screen::Profile, Screen::Home),
        title,
        ACCENT,
    );
    commands
        .spawn((tiles(), ChildOf(area)))
        .with_children(|grid| {
            for game in catalogue.games() {
                let mut standing = me.standing(game.name).clone();
                // Bests were once kept only in the records.
                for (table, records) in records.tables.get(game.name).into_iter().flatten() {
                    for record in records
                        .iter()
                        .filter(|it| it.name == name_on_screen(me.name()))
                    {
                        standing.keep_best(table.clone(), best_of(game, table), record.figure);
                    }
                }
                spawn_standing(grid, game, &standing);
            }
        });

    let general = general_trophies().iter().map(|trophy| (trophy, None));
    let games = catalogue.games().iter();
    let own = games.flat_map(|game| {
        game.tour()
            .trophies
            .iter()
            .map(move |trophy| (trophy, Some(game)))
    });
    let mut all: Vec<_> = general.chain(own).collect();
    all.sort_by_key(|(trophy, _)| !me.trophies.contains_key(&trophy.id));
    let won = all
        .iter()
        .filter(|(trophy, _)| me.trophies.contains_key(&trophy.id));
    let count = format!("Trophies: {} of {}", won.count(), all.len());
    commands.spawn((
        across(0.0),
        ChildOf(area),
        children![text(count, 22.0, TEXT)],
    ));
    commands
        .spawn((tiles(), ChildOf(area)))
        .with_children(|grid| {
            for (trophy, game) in all {
                grid.spawn(trophy_tile(trophy, game, me.trophies.get(&trophy.id)).card());
            }
        });
}

fn trophy_tile(trophy: &Trophy, game: Option<&Arc<Game>>, won_on: Option<&String>) -> Tile {
    let cup = Picture::icon("cup", game.map_or(GOLD, |game| game.accent)).lit(won_on.is_some());
    let says = game.map_or(trophy.says.clone(), |game| {
        format!("{}: {}", game.title, trophy.says)
    });
    let day = won_on
        .and_then(|day| Day::of(day))
        .map(|day| day.words("%-d %b"));
    Tile::new(cup, &trophy.name, &says).note(day.unwrap_or_default())
}

/// A card that leads to the game's tour.
fn spawn_standing(grid: &mut ChildSpawnerCommands, game: &Arc<Game>, standing: &Standing) {
    let node = Node {
        padding: px(14).all(),
        border: px(2).all(),
        border_radius: BorderRadius::all(px(12)),
        ..down(8.0)
    };
    let line = || Node {
        justify_content: JustifyContent::SpaceBetween,
        ..across(8.0)
    };
    let ground = (Ground(PANEL), BackgroundColor(PANEL), Accent(game.accent));
    let mut card = grid.spawn((
        card(game.title, node),
        ground,
        observe(tour::show(game.clone())),
    ));
    let rating = rating_text(standing.rating);
    let figure = rating
        .as_ref()
        .map_or(text("Not rated yet", 16.0, DIM), |it| text(it, 26.0, TEXT));
    card.with_child((
        line(),
        children![
            display(game.title.to_uppercase(), 16.0, game.accent),
            figure
        ],
    ));
    if rating.is_some() && standing.history.len() > 1 {
        let room = Node {
            height: px(70),
            ..default()
        };
        card.with_child((
            room,
            Graph(vec![(
                standing.history.iter().map(|&it| it as f32).collect(),
                game.accent,
            )]),
        ));
    } else {
        let words = "A few more matches will draw your rating here.";
        card.with_child(text(words, 15.0, DIM));
    }
    let stars = format!(
        "{} of {}",
        standing.star_count(game.tour()),
        game.tour().opponents.len() * 3
    );
    let streak = standing.streak(Day::today());
    let flame = Picture::icon("flame", GOLD).lit(streak > 0).sized(24.0);
    let stars = (
        across(4.0),
        children![star(true, 24.0), text(stars, 16.0, TEXT)],
    );
    let streak = (
        across(4.0),
        children![flame, text(counted(streak, "day"), 16.0, TEXT)],
    );
    card.with_child((line(), children![stars, streak]));

    let mut bests: Vec<_> = standing.bests.iter().collect();
    bests.sort_by_key(|(table, _)| table.contains(','));
    for (table, &figure) in bests.into_iter().take(MOST_BESTS) {
        let best = best_of(game, table);
        let label = format!(
            "{}: {}",
            shorten(&label_of(table), 20),
            measure(best).to_lowercase()
        );
        let figure = (
            text(figure_text(figure, best), 15.0, TEXT),
            TextLayout::no_wrap(),
        );
        card.with_child((line(), children![text(label, 15.0, DIM), figure]));
    }
}
