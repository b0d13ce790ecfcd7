//! The first screen: a cabinet for each game, with a live match in it.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::ui_widgets::{Activate, observe};
use sim::{Catalogue, Game};
use stage::Mood;
use stage::theme::{DIM, GOLD, TEXT};

use super::draft::set_up;
use super::{daily, files, levels, saves, tour, tournaments};
use crate::calendar::Day;
use crate::flow::{IN_BROWSER, Quit, Screen};
use crate::stored::{Disk, Me, Save, Saves, Standing};
use crate::table;
use crate::widgets::{
    Accent, Exhibit, FirstFocus, Leads, Menu, Picture, Reflows, Shape, Split, TARGET, across,
    button_bar, card, display, down, layer, page, rest, sized_button, star, text, wide_button,
};
use crate::words::{label_of, shorten};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Home), open);
}

fn open(
    catalogue: Res<Catalogue>,
    me: Me,
    shape: Res<Shape>,
    (saves, mut disk): (Saves, Disk),
    mut commands: Commands,
) {
    // The match that was just left may still be on its way to the disk.
    disk.finish();
    let node = Node {
        flex_direction: FlexDirection::Column,
        padding: UiRect::axes(vw(2.5), px(shape.pick(12, 6, 8))),
        row_gap: px(shape.pick(14, 6, 10)),
        ..layer()
    };
    let hall = Node {
        column_gap: px(shape.pick(24, 10, 0)),
        row_gap: px(12),
        ..rest()
    };
    let all: Vec<_> = catalogue
        .games()
        .iter()
        .map(|game| (game, saves.of(game.name)))
        .collect();
    let has_shelves = *shape == Shape::Wide && all.iter().any(|(_, saves)| !saves.is_empty());
    let mut page = commands.spawn((page(Screen::Home), Menu, Reflows, node));
    page.with_child(header(*shape)).with_children(|page| {
        page.spawn((Split, hall)).with_children(|hall| {
            for (game, saves) in all {
                let bay = Node {
                    flex_direction: FlexDirection::Column,
                    row_gap: px(6),
                    ..rest()
                };
                let bay = &mut hall.spawn((bay, Accent(game.accent)));
                bay.with_children(|bay| {
                    spawn_bay(
                        bay,
                        (game, catalogue.library(game.name).is_some()),
                        &me,
                        &saves,
                        (*shape, has_shelves),
                    )
                });
            }
        });
        page.spawn(button_bar())
            .with_children(|bar| spawn_footer(bar, me.name(), *shape));
    });
}

fn header(shape: Shape) -> impl Bundle {
    let node = Node {
        flex_direction: shape.pick(
            FlexDirection::Column,
            FlexDirection::Row,
            FlexDirection::Row,
        ),
        flex_wrap: shape.pick(FlexWrap::NoWrap, FlexWrap::Wrap, FlexWrap::Wrap),
        justify_content: JustifyContent::Center,
        row_gap: px(4),
        margin: UiRect::top(px(shape.pick(10, 0, 4))),
        ..across(12.0)
    };
    let motto = text(
        "Play a bot, or watch it think",
        shape.pick(19.0, 15.0, 14.0),
        DIM,
    );
    (
        node,
        children![display("ARCADE", shape.pick(40.0, 16.0, 16.0), TEXT), motto],
    )
}

/// A game's cabinet, which leads to its tour, over its other ways to play.
fn spawn_bay(
    bay: &mut ChildSpawnerCommands,
    (game, has_levels): (&Arc<Game>, bool),
    me: &Me,
    saves: &[Save],
    (shape, has_shelf): (Shape, bool),
) {
    let (standing, is_last) = (me.standing(game.name), game.name == me.last_game);
    let size = shape.pick(19.0, 15.0, 17.0);
    let (played, watched) = (game.clone(), game.clone());
    let play =
        move |_: On<Activate>, mut commands: Commands| commands.queue(set_up(played.clone(), None));
    let watch = move |_: On<Activate>, mut commands: Commands| {
        commands.queue(table::start_show(watched.clone()))
    };
    // A game for one alone, or with no bots, has only Play.
    let has_tour = game.usual_mode(2).is_ok() && !game.tour().opponents.is_empty();
    let mut cabinet = bay.spawn(cabinet(game, shape));
    cabinet.insert_if(FirstFocus, || is_last && me.is_touring);
    if has_tour {
        (cabinet.with_child(tour_strip(game, standing, shape))).observe(tour::show(game.clone()));
    } else {
        cabinet.observe(play.clone());
    }

    let mut bar = bay.spawn(button_bar());
    bar.with_children(|bar| {
        bar.spawn((wide_button("Play", size), observe(play)))
            .insert_if(FirstFocus, || is_last && !me.is_touring);
        if has_levels {
            let journey = levels::show(game.clone(), Screen::Journey);
            bar.spawn((wide_button("Levels", size), observe(journey)));
        }
        if !has_tour {
            return;
        }
        bar.spawn((wide_button("Watch", size), observe(watch)));
        let mut daily = bar.spawn((
            wide_button("Daily", size),
            observe(daily::show(game.clone())),
        ));
        if shape != Shape::Low && standing.streak(Day::today()) > 0 {
            let flame = if standing.has_made_par(Day::today()) {
                GOLD
            } else {
                DIM
            };
            daily.with_child(Picture::icon("flame", flame).sized(22.0));
        }
    });
    if has_shelf {
        // It is there with no save too, so that the cabinets are of one height.
        bar = bay.spawn(Node {
            min_height: px(TARGET),
            flex_wrap: FlexWrap::NoWrap,
            ..button_bar()
        });
    }
    if let Some(save) = saves.first().cloned() {
        let label = if has_shelf && saves.len() == 1 {
            saves::label(&save)
        } else {
            "Continue".into()
        };
        let game = game.clone();
        let resume = move |_: On<Activate>, mut commands: Commands| {
            commands.queue(table::resume(game.clone(), save.clone()))
        };
        bar.with_child((wide_button(&label, size.min(17.0)), observe(resume)));
    }
    if has_shelf && saves.len() > 1 {
        let list = observe(saves::list(game.clone(), Screen::Home));
        bar.with_child((
            wide_button(&format!("{} more…", saves.len() - 1), 17.0),
            list,
        ));
    }
}

fn cabinet(game: &Game, shape: Shape) -> impl Bundle + use<> {
    let (top, room) = (px(shape.pick(28, 16, 16)), shape.pick(12, 6, 8));
    // Upright, the match stands beside the words.
    let (columns, rows) = match shape {
        Shape::Tall => (
            vec![GridTrack::flex(1.0), GridTrack::px(150.0)],
            vec![
                GridTrack::flex(1.0),
                GridTrack::minmax(
                    MinTrackSizingFunction::Px(44.0),
                    MaxTrackSizingFunction::Fraction(1.0),
                ),
            ],
        ),
        _ => (
            vec![GridTrack::flex(1.0)],
            vec![GridTrack::auto(), GridTrack::flex(1.0), GridTrack::auto()],
        ),
    };
    let node = Node {
        display: Display::Grid,
        grid_template_columns: columns,
        grid_template_rows: rows,
        padding: UiRect::all(px(room)).with_top(px(shape.pick(20, 8, 8))),
        row_gap: px(room / 2),
        column_gap: px(room),
        border: px(3).all(),
        border_radius: BorderRadius::new(top, top, px(10), px(10)),
        ..rest()
    };
    let title = Node {
        justify_self: shape.pick(JustifySelf::Center, JustifySelf::Center, JustifySelf::Start),
        align_self: AlignSelf::End,
        ..default()
    };
    let glass = Node {
        grid_row: shape.pick(
            GridPlacement::start(2),
            GridPlacement::start(2),
            GridPlacement::start_span(1, 2),
        ),
        grid_column: GridPlacement::start(1),
        ..rest()
    };
    let parts = children![
        (
            display(
                game.title.to_uppercase(),
                shape.pick(24.0, 16.0, 16.0),
                game.accent
            ),
            title
        ),
        (glass, Exhibit::of_rungs(game, [1, 2]), Pickable::IGNORE),
    ];
    (card(game.title, node), parts)
}

/// Who is next, and the stars so far.
fn tour_strip(game: &Game, standing: &Standing, shape: Shape) -> impl Bundle + use<> {
    let next = standing.next_opponent(game.tour()).map_or("", |it| &it.bot);
    let stars = standing.star_count(game.tour());
    let line = children![
        text("Tour", shape.pick(22.0, 17.0, 18.0), TEXT),
        star(stars > 0, shape.pick(22.0, 18.0, 18.0)),
        text(stars.to_string(), shape.pick(17.0, 14.0, 14.0), DIM),
    ];
    let words = children![
        (across(4.0), line),
        (
            text(
                format!("Next: {}", label_of(next)),
                shape.pick(17.0, 14.0, 14.0),
                DIM
            ),
            TextLayout::no_wrap()
        ),
    ];
    let node = Node {
        justify_self: shape.pick(JustifySelf::Center, JustifySelf::Center, JustifySelf::Start),
        align_self: AlignSelf::Start,
        ..across(shape.pick(12.0, 6.0, 6.0))
    };
    let face = Picture::face(next, Mood::Calm).sized(shape.pick(64.0, 40.0, 44.0));
    (node, children![face, (down(0.0), words)])
}

fn spawn_footer(bar: &mut ChildSpawnerCommands, player: &str, shape: Shape) {
    let button = |label: &str| sized_button(label, shape.pick(18.0, 15.0, 14.0));
    let player = if player.is_empty() { "Players" } else { player };
    let open =
        |_: On<Activate>, mut commands: Commands| commands.queue(files::choose_file(Screen::Home));
    bar.spawn((button("Online"), Leads(Screen::Online)));
    bar.spawn((button("Coach"), Leads(Screen::Coach)));
    bar.spawn((button("Tournaments"), observe(tournaments::show)));
    bar.spawn((button("Trophies"), Leads(Screen::Profile)));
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
