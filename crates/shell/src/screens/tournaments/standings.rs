//! A league's table, or a cup's bracket.

use bevy::prelude::*;
use sim::{Format, LeagueRow, Tie};
use stage::Mood;
use stage::theme::{DIM, GOLD, LINE, PANEL, TEXT};

use crate::arena::Arena;
use crate::flow::Step;
use crate::widgets::{Picture, Shape, across, down, text};
use crate::words::shorten;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        refresh
            .run_if(resource_exists::<Arena>)
            .in_set(Step::Present),
    );
}

/// The results that it shows.
#[derive(Component, Default)]
pub(super) struct Standings(Option<usize>);

pub(super) fn portrait(arena: &Arena, player: usize, mood: Mood) -> Picture {
    match &arena.players[player] {
        (_, Some(look)) => Picture::look(look, mood),
        (name, None) => Picture::person(name),
    }
}

fn refresh(
    arena: Res<Arena>,
    area: Single<(Entity, &mut Standings)>,
    shape: Res<Shape>,
    mut commands: Commands,
) {
    let ((area, mut standings), played) = (area.into_inner(), arena.tournament.played_count());
    if standings.0.replace(played) == Some(played) {
        return;
    }
    let mut area = commands.entity(area);
    area.despawn_related::<Children>();
    area.with_children(|area| match arena.tournament.format {
        Format::League => spawn_table(area, &arena, *shape),
        _ => spawn_bracket(area, &arena),
    });
}

fn cell(words: impl AsRef<str>, width: f32, colour: Color) -> impl Bundle {
    let node = Node {
        width: px(width),
        justify_content: JustifyContent::End,
        ..across(0.0)
    };
    (
        node,
        children![(text(words, 16.0, colour), TextLayout::no_wrap())],
    )
}

/// A column of draws comes with the first of them.
fn spawn_table(area: &mut ChildSpawnerCommands, arena: &Arena, shape: Shape) {
    let table = arena.tournament.table();
    let has_draws = table.iter().any(|row| row.matches[1] > 0);
    let kinds = [(2, "Won"), (1, "Drew"), (0, "Lost")]
        .into_iter()
        .filter(|it| has_draws || it.0 != 1);
    area.spawn(across(4.0)).with_children(|line| {
        line.spawn(down(0.0));
        kinds
            .clone()
            .for_each(|(_, label)| _ = line.spawn(cell(label, 40.0, DIM)));
    });
    let face = if table.len() > 12 {
        26.0
    } else {
        shape.pick(36.0, 26.0, 26.0)
    };
    for row in &table {
        let above = table
            .iter()
            .filter(|it| it.half_points() > row.half_points())
            .count();
        let LeagueRow {
            player, matches, ..
        } = *row;
        let is_person = arena.players[player].1.is_none();
        let ink = if is_person { GOLD } else { TEXT };
        area.spawn(across(4.0)).with_children(|line| {
            line.spawn(cell((above + 1).to_string(), 20.0, DIM));
            line.spawn(portrait(arena, player, Mood::Calm).sized(face));
            line.spawn((
                text(shorten(arena.name(player), 12), 17.0, ink),
                TextLayout::no_wrap(),
                down(0.0),
            ));
            for (kind, _) in kinds.clone() {
                line.spawn(cell(
                    matches[kind].to_string(),
                    40.0,
                    if kind == 2 { ink } else { DIM },
                ));
            }
        });
    }
}

fn spawn_bracket(area: &mut ChildSpawnerCommands, arena: &Arena) {
    /// Earlier stages give way once they are over.
    const MOST_STAGES: usize = 4;
    let stages = arena.tournament.bracket();
    let done = stages
        .iter()
        .take_while(|ties| ties.iter().all(|tie| tie.winner.is_some()));
    let first = done.count().min(stages.len().saturating_sub(MOST_STAGES));
    let bracket = Node {
        align_items: AlignItems::Stretch,
        ..across(6.0)
    };
    area.spawn(bracket).with_children(|bracket| {
        for ties in stages.iter().skip(first).take(MOST_STAGES) {
            let stage = Node {
                flex_basis: px(0),
                justify_content: JustifyContent::SpaceAround,
                ..down(6.0)
            };
            bracket
                .spawn(stage)
                .with_children(|stage| ties.iter().for_each(|tie| spawn_tie(stage, arena, tie)));
        }
    });
}

fn spawn_tie(stage: &mut ChildSpawnerCommands, arena: &Arena, tie: &Tie) {
    let node = Node {
        flex_grow: 0.0,
        padding: UiRect::axes(px(5), px(3)),
        border: px(1).all(),
        border_radius: BorderRadius::all(px(6)),
        ..down(0.0)
    };
    let nobody = tie.winner.map_or("", |_| "bye");
    let is_live = tie.winner.is_none() && !tie.fixtures.is_empty();
    let border = BorderColor::all(if is_live { arena.game.accent } else { LINE });
    let mut frame = stage.spawn((node, BackgroundColor(PANEL), border));
    for (player, wins) in tie.players.into_iter().zip(tie.wins) {
        let ink = match tie.winner {
            None => TEXT,
            winner if winner == player => GOLD,
            _ => DIM,
        };
        let is_series = arena.tournament.games > 1 && !tie.fixtures.is_empty();
        let name = Node {
            overflow: Overflow::clip(),
            ..down(0.0)
        };
        let line = Node {
            height: px(20),
            ..across(2.0)
        };
        let parts = children![
            (
                name,
                children![(
                    text(player.map_or(nobody, |it| arena.name(it)), 15.0, ink),
                    TextLayout::no_wrap()
                )]
            ),
            text(
                if is_series {
                    wins.to_string()
                } else {
                    String::new()
                },
                15.0,
                ink
            ),
        ];
        frame.with_child((line, parts));
    }
}
