//! The review of a match: a list of moments, beside the one that has the focus.

use bevy::input_focus::InputFocus;
use bevy::prelude::*;
use bevy::ui_widgets::{Activate, observe};
use coach::{Grade, Graded, Review};
use sim::{Clock, Remark, Ticks};
use stage::theme::{BAD, DIM, GOLD, GOOD, LINE, PANEL, TEXT};
use stage::{FitTo, View};
use tape::ReplayRunner;

use super::advice::habit_advice;
use super::assignment::{start_drill, try_again};
use super::study::{Study, Work};
use crate::flow::{Screen, Step};
use crate::screens::story::chance_graph;
use crate::stored::Me;
use crate::widgets::{
    Accent, BackTo, FirstFocus, Ground, Leads, Menu, Reflows, Shape, ShownIn, Split, across,
    beside, button, button_bar, card, column, down, heading, page, rest, spawn_scroller, text,
    wide_button,
};
use crate::words::{label_of, shorten};

pub(super) fn plugin(app: &mut App) {
    let open = (
        open_progress.run_if(resource_exists::<Work>),
        open.run_if(resource_exists::<Study>),
    );
    app.add_systems(OnEnter(Screen::Review), open).add_systems(
        Update,
        (show_progress, follow_focus)
            .run_if(in_state(Screen::Review))
            .in_set(Step::Screens),
    );
}

#[derive(Component)]
struct Progress;

/// On the card of the moment with this number.
#[derive(Component)]
struct MomentCard(usize);

/// On the node of the match, with the moment that it shows.
#[derive(Component, Default)]
struct Board {
    moment: usize,
    match_id: Option<Entity>,
}

fn open_progress(study: Res<Study>, mut commands: Commands) {
    let game = study.seekable.recording().game();
    let words = format!(
        "Judging each {}…",
        game.coaching().map_or("move", |it| it.move_name)
    );
    let bar = |width| Node {
        width: percent(width),
        height: px(10),
        ..default()
    };
    let done = (Progress, bar(0), BackgroundColor(game.accent));
    let parts = children![
        heading("Review", game.accent),
        text(words, 19.0, TEXT),
        (bar(100), BackgroundColor(LINE), children![done]),
        (button("Back"), Leads(study.back)),
    ];
    commands.spawn((
        page(Screen::Review),
        Menu,
        BackTo(study.back),
        Accent(game.accent),
        children![(column(420.0), parts)],
    ));
}

fn show_progress(work: If<Res<Work>>, bar: Single<&mut Node, With<Progress>>) {
    (bar.into_inner().map_unchanged(|bar| &mut bar.width)).set_if_neq(percent(work.percent()));
}

fn open(study: Res<Study>, me: Me, shape: Res<Shape>, mut commands: Commands) {
    let Some(review) = &study.review else { return };
    let (game, size) = (
        study.seekable.recording().game(),
        shape.pick(17.0, 14.0, 15.0),
    );
    let page = (
        page(Screen::Review),
        Menu,
        Reflows,
        Split,
        BackTo(study.back),
        Accent(game.accent),
    );
    let page = commands.spawn(page).id();
    let half = Node {
        flex_direction: FlexDirection::Column,
        ..beside()
    };
    commands.spawn((
        half,
        ChildOf(page),
        children![(Board::default(), rest()), legend(14.0)],
    ));

    let side = Node {
        row_gap: px(6),
        max_height: percent(shape.pick(100, 100, 56)),
        flex_shrink: 0.0,
        ..column(shape.pick(470.0, 380.0, 560.0))
    };
    let mut side = commands.spawn((side, ChildOf(page)));
    if *shape == Shape::Wide {
        side.with_child(heading("Review", game.accent));
    }
    let side = side.id();
    let area = spawn_scroller(&mut commands, side, 6.0);
    commands.entity(area).with_children(|area| {
        area.spawn((across(0.0), children![text(&review.says, size, TEXT)]));
        area.spawn(button_bar())
            .with_children(|bar| spawn_seats(bar, review, study.seat, size));
        if let Some(graph) = chance_graph(study.seekable.recording(), study.head.report.winner) {
            area.spawn(graph);
        }
        for (index, moment) in study.moments().iter().enumerate() {
            area.spawn(moment_card(index, moment, size))
                .insert_if(FirstFocus, || index == 0);
        }
        if study.moments().iter().all(|it| it.grade == Grade::Best) {
            area.spawn((
                across(0.0),
                children![text("There is no move here to do better.", size, DIM)],
            ));
        }
        let learning = &me.standing(game.name).learning;
        let coaching = game.coaching().filter(|_| study.own == Some(study.seat));
        if let Some((words, drill)) = coaching.and_then(|it| habit_advice(it, learning)) {
            let game = game.clone();
            let start = move |_: On<Activate>, mut commands: Commands| {
                commands.queue(start_drill(game.clone(), drill, Screen::Review))
            };
            area.spawn((across(0.0), children![text(words, size, GOLD)]));
            area.spawn((button(&format!("Drill: {}", drill.title)), observe(start)));
        }
    });
    commands.queue(show(0));
}

fn legend(size: f32) -> impl Bundle {
    let line = Node {
        justify_content: JustifyContent::Center,
        ..across(18.0)
    };
    (
        line,
        children![
            text("Dotted: what went wrong", size, BAD),
            text("Solid: what is right", size, GOOD)
        ],
    )
}

/// Each with its accuracy. The one whose moments are listed is tinted.
fn spawn_seats(bar: &mut ChildSpawnerCommands, review: &Review, listed: usize, size: f32) {
    for (index, seat) in review.seats.iter().enumerate() {
        let choose = move |_: On<Activate>, mut study: ResMut<Study>, mut commands: Commands| {
            study.seat = index;
            commands.set_state(Screen::Review);
        };
        let name = shorten(&label_of(&seat.name), 10);
        let label = match seat.moves {
            0 => format!("{name}: no moves"),
            _ => format!("{name}: {:.0}% accurate", seat.accuracy),
        };
        bar.spawn((wide_button(&label, size), observe(choose)))
            .insert_if((Ground(LINE), BackgroundColor(LINE)), || index == listed);
    }
}

fn moment_card(index: usize, moment: &Graded, size: f32) -> impl Bundle + use<> {
    let node = Node {
        padding: UiRect::axes(px(10), px(5)),
        border: px(2).all(),
        border_radius: BorderRadius::all(px(10)),
        flex_grow: 0.0,
        flex_shrink: 0.0,
        ..down(1.0)
    };
    let (colour, offer) = match moment.grade {
        Grade::Best => (GOOD, ""),
        Grade::Blunder => (BAD, "Try again"),
        _ => (GOLD, "Try again"),
    };
    let title = format!("{} at {}", moment.grade.title(), moment.at.to_clock());
    let line = Node {
        justify_content: JustifyContent::SpaceBetween,
        ..across(8.0)
    };
    let parts = children![
        (
            line,
            children![text(&title, size, colour), text(offer, 14.0, DIM)]
        ),
        text(&moment.verdict.says, (size - 1.0).max(14.0), TEXT),
    ];
    let ground = (Ground(PANEL), BackgroundColor(PANEL));
    (
        card(&title, node),
        MomentCard(index),
        ground,
        observe(choose_moment),
        parts,
    )
}

/// A finger's first tap only shows it.
fn choose_moment(
    chosen: On<Activate>,
    cards: Query<&MomentCard>,
    board: Single<&Board>,
    study: Res<Study>,
    mut commands: Commands,
) {
    let moment = &study.moments()[board.moment];
    if cards
        .get(chosen.entity)
        .is_ok_and(|it| it.0 == board.moment)
        && moment.grade != Grade::Best
    {
        commands.queue(try_again(study.seekable.clone(), study.blunder(moment)));
    }
}

fn follow_focus(
    focus: Res<InputFocus>,
    cards: Query<&MomentCard>,
    board: Single<&Board>,
    mut commands: Commands,
) {
    if let Some(&MomentCard(index)) = focus.get().and_then(|it| cards.get(it).ok())
        && index != board.moment
    {
        commands.queue(show(index));
    }
}

/// With no such moment, the match is shown at its end.
fn show(moment: usize) -> impl Command {
    move |world: &mut World| {
        let Some((node, board)) = world.query::<(Entity, &Board)>().iter(world).next() else {
            return;
        };
        let shown = board.match_id;
        let game = shown.unwrap_or_else(|| world.spawn(ShownIn(node)).id());
        world.resource_scope(|world, study: Mut<Study>| {
            let verdict = study.moments().get(moment).map(|it| &it.verdict);
            let (at, remark) = verdict.map_or((Ticks(u32::MAX), Remark::default()), |it| {
                (it.shown_at, it.remark.clone())
            });
            ReplayRunner::seek(world, &study.seekable, at, game);
            world
                .entity_mut(game)
                .insert(remark)
                .entry::<Clock>()
                .and_modify(|mut clock| clock.paused = true);
        });
        if shown.is_none() {
            world.spawn((View { game, mind: false }, FitTo(node)));
        }
        world.entity_mut(node).insert(Board {
            moment,
            match_id: Some(game),
        });
    }
}
