//! A tile for each match that is under way. When none is left, the champion.

use bevy::prelude::*;
use bevy::ui_widgets::{Activate, observe};
use sim::{Inputs, Outcome, Seats};
use stage::theme::{DIM, GOLD, TEXT};
use stage::{FitTo, Mood, View};

use super::standings::portrait;
use crate::arena::{self, Arena, Berth};
use crate::flow::{Screen, Step};
use crate::widgets::{
    ChanceBar, Leads, Picture, Refocus, Shape, across, card, display, down, layer, rest,
    sized_button, text,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (lay_out, choose_columns, fill_tiles, write_captions)
            .chain()
            .run_if(resource_exists::<Arena>)
            .in_set(Step::Present)
            .before(Refocus),
    );
}

/// The shape of a tile that suits most fields, as width over height.
const ASPECT: f32 = 1.35;

/// How many tiles it has, and whether they are being skipped.
#[derive(Component, Default)]
pub(super) struct Grid(Option<(usize, bool)>);

#[derive(Component)]
struct Tile {
    place: usize,
    shown: Option<Berth>,
}

fn lay_out(
    arena: Res<Arena>,
    grid: Single<(Entity, &mut Grid)>,
    shape: Res<Shape>,
    mut commands: Commands,
) {
    let (entity, mut grid) = grid.into_inner();
    let count = if arena.is_skipping {
        0
    } else {
        arena.berths.len()
    };
    if !arena.has_begun
        || grid.0.replace((count, arena.is_skipping)) == Some((count, arena.is_skipping))
    {
        return;
    }
    let mut grid = commands.entity(entity);
    grid.despawn_related::<Children>();
    grid.with_children(|grid| match count {
        0 if arena.is_skipping => {
            _ = grid.spawn((layer(), children![text("Playing the rest…", 26.0, DIM)]))
        }
        0 => spawn_podium(grid, &arena, *shape),
        _ => (0..count).for_each(|place| _ = grid.spawn(tile(place))),
    });
}

fn tile(place: usize) -> impl Bundle {
    let node = Node {
        flex_direction: FlexDirection::Column,
        justify_content: JustifyContent::Center,
        padding: px(2).all(),
        border: px(2).all(),
        border_radius: BorderRadius::all(px(8)),
        overflow: Overflow::clip(),
        ..rest()
    };
    let visit = move |_: On<Activate>, mut commands: Commands| {
        commands.queue(move |world: &mut World| arena::visit(world, place))
    };
    (
        card(&format!("Match {}", place + 1), node),
        Tile { place, shown: None },
        observe(visit),
    )
}

/// As many as make the tiles largest.
fn choose_columns(grid: Single<(&Grid, &ComputedNode, &mut Node)>) {
    let (grid, room, mut node) = grid.into_inner();
    let count = grid.0.map_or(1, |(count, _)| count.max(1)) as u16;
    let width = |columns: u16| {
        let tile = room.size() / Vec2::new(columns.into(), count.div_ceil(columns).into());
        tile.x.min(tile.y * ASPECT)
    };
    let columns = (1..=count)
        .rev()
        .max_by(|&one, &other| width(one).total_cmp(&width(other)));
    let tracks = |count| vec![RepeatedGridTrack::flex(count, 1.0)];
    let columns = columns.unwrap_or(1);
    node.set_if_neq(Node {
        display: Display::Grid,
        grid_template_columns: tracks(columns),
        grid_template_rows: tracks(count.div_ceil(columns)),
        column_gap: px(4),
        row_gap: px(4),
        ..rest()
    });
}

fn fill_tiles(arena: Res<Arena>, tiles: Query<(Entity, &mut Tile)>, mut commands: Commands) {
    for (entity, mut tile) in tiles {
        let berth = arena.berths.get(tile.place).copied();
        if std::mem::replace(&mut tile.shown, berth) == berth {
            continue;
        }
        commands.entity(entity).despawn_related::<Children>();
        let Some(Berth { fixture, match_id }) = berth else {
            continue;
        };
        if let Some(game) = match_id {
            commands.spawn((ChanceBar::node(game, arena.game.accent), ChildOf(entity)));
            let glass = commands
                .spawn((rest(), Pickable::IGNORE, ChildOf(entity)))
                .id();
            commands.spawn((View { game, mind: false }, FitTo(glass)));
        } else if arena.has_person(&fixture) {
            let centred = |words: &str, pixels, colour| {
                (
                    text(words, pixels, colour),
                    TextLayout::justify(Justify::Center),
                )
            };
            commands.spawn((centred("Play your match", 18.0, GOLD), ChildOf(entity)));
            commands.spawn((
                centred(&arena.pairing(&fixture), 15.0, TEXT),
                ChildOf(entity),
            ));
        }
    }
}

fn write_captions(
    arena: Res<Arena>,
    bars: Query<&mut ChanceBar>,
    (matches, people): (Query<(&Seats, Option<&Outcome>)>, Query<(), With<Inputs>>),
    _grid: Single<(), With<Grid>>,
) {
    for mut bar in bars.into_iter().filter(|bar| bar.caption.is_empty()) {
        let berth = arena
            .berths
            .iter()
            .find(|it| it.match_id == Some(bar.match_id));
        let (Some(berth), Ok((seats, end))) = (berth, matches.get(bar.match_id)) else {
            continue;
        };
        bar.caption = match end.map(|end| berth.fixture.players.get(end.winner?.index())) {
            Some(Some(&winner)) => format!("Won by {}", arena.name(winner)),
            Some(None) => "A draw".into(),
            None if seats.iter().any(|&seat| people.contains(seat)) => "Waiting for you".into(),
            None => continue,
        };
    }
}

fn spawn_podium(grid: &mut ChildSpawnerCommands, arena: &Arena, shape: Shape) {
    const MOST_SHOWN: usize = 3;
    let champions = arena.tournament.champions();
    let names: Vec<_> = champions.iter().map(|&it| arena.name(it)).collect();
    let size = shape.pick(200.0, 96.0, 110.0);
    let face = |&player: &usize| portrait(arena, player, Mood::Glad).sized(size);
    let faces: Vec<_> = champions.iter().take(MOST_SHOWN).map(face).collect();
    let title = if names.len() > 1 {
        "CHAMPIONS"
    } else {
        "CHAMPION"
    };
    let node = Node {
        justify_content: JustifyContent::Center,
        align_items: AlignItems::Center,
        ..down(shape.pick(16.0, 4.0, 8.0))
    };
    let parts = children![
        (
            across(12.0),
            children![
                Picture::icon("cup", GOLD).sized(size / 3.0),
                display(title, shape.pick(32.0, 16.0, 16.0), GOLD)
            ]
        ),
        (across(8.0), Children::spawn(faces)),
        (
            text(names.join(", "), shape.pick(40.0, 24.0, 26.0), TEXT),
            TextLayout::justify(Justify::Center)
        ),
        (sized_button("New tournament", 18.0), Leads(Screen::Entries)),
    ];
    grid.spawn((node, parts));
}
