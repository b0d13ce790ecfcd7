//! The coach's page: in each game the player's habit, and all that there is to practise.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::ui_widgets::{Activate, observe};
use sim::{Best, Catalogue, Coaching, DataFolder, Game, SeatSetup, Setup, counted};
use stage::theme::{DIM, GOLD, TEXT};

use super::advice::habit_advice;
use super::assignment::{due, start_drill, start_due};
use crate::flow::Screen;
use crate::screens::race;
use crate::stored::{Kept, Learning, Me, Records, catch_up};
use crate::table;
use crate::widgets::{
    ACCENT, Accent, Picture, Tile, across, display, down, spawn_gallery, text, tiles,
};
use crate::words::{HUMAN, figure_text};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Coach), (catch_up, open).chain());
}

fn open(
    me: Me,
    catalogue: Res<Catalogue>,
    (folder, records): (Res<DataFolder>, Res<Kept<Records>>),
    mut commands: Commands,
) {
    let area = spawn_gallery(
        &mut commands,
        (Screen::Coach, Screen::Home),
        "Coach",
        ACCENT,
    );
    for game in catalogue.games() {
        let Some(coaching) = game.coaching() else {
            continue;
        };
        let learning = &me.standing(game.name).learning;
        let advice = habit_advice(coaching, learning);
        commands.spawn((
            header(game, learning, advice.as_ref().map(|it| it.0.as_str())),
            ChildOf(area),
        ));
        commands
            .spawn((tiles(), Accent(game.accent), ChildOf(area)))
            .with_children(|grid| {
                spawn_blunders(grid, game, learning, &folder);
                for drill in coaching.drills {
                    let is_advised = advice.as_ref().is_some_and(|it| it.1.name == drill.name);
                    let level = format!(
                        "{} {}",
                        if is_advised {
                            "For you · level"
                        } else {
                            "Level"
                        },
                        learning.level(drill.name) + 1
                    );
                    let tile = Tile::new(
                        Picture::mode(game, &format!("drill.{}", drill.name)),
                        drill.title,
                        drill.about,
                    );
                    spawn_tile(grid, game, tile.note(level), move |game| {
                        start_drill(game, drill, Screen::Coach)
                    });
                }
                spawn_modes(grid, game, &me, &records);
            });
    }
}

fn header(game: &Game, learning: &Learning, advice: Option<&str>) -> impl Bundle + use<> {
    let accuracies = learning.accuracies();
    let latest: Vec<_> = accuracies[accuracies.len().saturating_sub(5)..]
        .iter()
        .map(|it| format!("{it:.0}%"))
        .collect();
    let latest = match latest.len() {
        0 => String::new(),
        _ => format!("Accuracy lately: {}", latest.join(", ")),
    };
    let words = match advice {
        Some(advice) => text(advice, 16.0, GOLD),
        None => text(
            "Choose Review after a match, and the habit that costs you most will show here.",
            16.0,
            DIM,
        ),
    };
    let line = Node {
        flex_wrap: FlexWrap::Wrap,
        ..across(16.0)
    };
    let title = children![
        display(game.title.to_uppercase(), 16.0, game.accent),
        text(latest, 15.0, TEXT)
    ];
    (
        Node {
            flex_grow: 0.0,
            flex_shrink: 0.0,
            ..down(4.0)
        },
        children![(line, title), words],
    )
}

fn spawn_tile<C: Command>(
    grid: &mut ChildSpawnerCommands,
    game: &Arc<Game>,
    tile: Tile,
    start: impl Fn(Arc<Game>) -> C + Send + Sync + 'static,
) {
    let game = game.clone();
    grid.spawn((
        tile.card(),
        observe(move |_: On<Activate>, mut commands: Commands| commands.queue(start(game.clone()))),
    ));
}

fn spawn_blunders(
    grid: &mut ChildSpawnerCommands,
    game: &Arc<Game>,
    learning: &Learning,
    folder: &DataFolder,
) {
    let Some(next) = learning.blunders().iter().map(|it| it.due).min() else {
        return;
    };
    let count = due(learning, folder).count();
    let says = match count {
        0 => format!(
            "None is due. The next comes back on {}.",
            next.words("%-d %B")
        ),
        _ => format!(
            "{} from your own matches, to get right this time.",
            counted(count, "moment")
        ),
    };
    let picture = Picture::icon("again", game.accent).lit(count > 0);
    spawn_tile(
        grid,
        game,
        Tile::new(picture, "Your blunders", &says),
        start_due,
    );
}

/// The practice room, and a race against each best time.
fn spawn_modes(grid: &mut ChildSpawnerCommands, game: &Arc<Game>, me: &Me, records: &Records) {
    for mode in game.modes {
        let setup = Setup {
            game: game.name.into(),
            mode: mode.name.into(),
            seats: vec![SeatSetup::new(HUMAN)],
            ..default()
        };
        let picture = Picture::mode(game, mode.name);
        if mode.name == Coaching::PRACTICE {
            spawn_tile(
                grid,
                game,
                Tile::new(picture, "Practice room", mode.about),
                move |_| table::start(setup.clone(), None),
            );
        } else if let Some(best) = race::best_run(game, &setup, me, records) {
            let tile = Tile::new(
                picture,
                &format!("Race your {}", mode.name),
                "Beside the replay of your best.",
            );
            spawn_tile(
                grid,
                game,
                tile.note(figure_text(best.figure, Best::Time)),
                move |_| race::start(setup.clone()),
            );
        }
    }
}
