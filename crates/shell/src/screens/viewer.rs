//! The replay viewer: seeking, and playing on from any moment.

use std::path::Path;

use bevy::prelude::*;
use sim::{Catalogue, Clock, Elapsed, Outcome, Ticks};
use stage::theme::GROUND;
use stage::{Audible, FitTo, View};
use tape::{Head, Projector, Reel, Replay};

use super::timeline::Timeline;
use super::{Screen, go};
use crate::Step;
use crate::input::{Move, Nav};
use crate::play::{self, Featured, HUMAN};
use crate::ui::{
    ACCENT, Keys, Menu, OrTell, Page, Row, ShownIn, Tips, heading, label_of, layer, panel, rest,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Viewer), open).add_systems(
        Update,
        (steer, give_tips)
            .run_if(in_state(Screen::Viewer).and_then(not(any_with_component::<Menu>)))
            .in_set(Step::Screens),
    );
}

const SKIP: Ticks = Ticks(5 * sim::TICKS_PER_SECOND);
/// A highlight is shown from this long before it.
const RUN_UP: Ticks = Ticks(2 * sim::TICKS_PER_SECOND);

/// The replay that is open.
#[derive(Resource)]
pub(super) struct Screening {
    pub reel: Reel,
    pub game: Entity,
    head: Head,
    back: Screen,
    /// Who would take each seat, to play on.
    players: Vec<String>,
}

pub(super) fn watch_file(world: &mut World, path: &Path, back: Screen) {
    if let Some(replay) = Replay::read(path).or_tell(world) {
        watch(world, &replay, back);
    }
}

/// Opens the viewer, or says why not.
pub(crate) fn watch(world: &mut World, replay: &Replay, back: Screen) {
    let opened = world.non_send_mut::<Projector>().open(replay);
    if let Some((reel, _)) = opened
        .map_err(|cause| format!("That replay does not play: {cause}"))
        .or_tell(world)
    {
        world.insert_resource(Screening {
            reel,
            game: Entity::PLACEHOLDER,
            head: replay.head.clone(),
            back,
            players: Vec::new(),
        });
        go(Screen::Viewer)(world);
    }
}

fn open(world: &mut World) {
    let node = Node {
        flex_direction: FlexDirection::Column,
        padding: UiRect::axes(px(24), px(4)),
        ..layer()
    };
    let page = world
        .spawn((Page, node, DespawnOnExit(Screen::Viewer)))
        .id();
    let field = world.spawn((rest(), ChildOf(page))).id();
    let strip = world
        .spawn((
            Node {
                width: percent(100),
                height: px(44),
                ..default()
            },
            Interaction::None,
            ChildOf(page),
        ))
        .id();
    let game = world.spawn((Featured, ShownIn(field))).id();
    world.resource_mut::<Screening>().game = game;
    seek(world, Ticks(0));
    world.spawn((View { game, mind: false }, FitTo(field), Audible));
    world.spawn((Timeline, FitTo(strip), DespawnOnExit(Screen::Viewer)));
}

pub(super) fn seek(world: &mut World, to: Ticks) {
    world.resource_scope(|world, screening: Mut<Screening>| {
        Projector::seek(world, &screening.reel, to, screening.game)
    });
}

fn steer(world: &mut World) {
    let Screening {
        reel, game, back, ..
    } = world.resource();
    let (Some(made), Some(&Elapsed(now))) = (world.resource::<Nav>().now, world.get(*game)) else {
        return;
    };
    let mut highlights = reel.index().marks.iter().map(|mark| mark.at - RUN_UP);
    match made {
        Move::Left => seek(world, now - SKIP),
        Move::Right => seek(world, now + SKIP),
        Move::Up => {
            let before = highlights.rfind(|&at| at + RUN_UP < now);
            seek(world, before.unwrap_or_default());
        }
        Move::Down => {
            let after = highlights.find(|&at| at > now).unwrap_or(reel.length());
            seek(world, after);
        }
        Move::Confirm => ask_who_plays(world),
        Move::Back => go(*back)(world),
    }
}

fn give_tips(keys: Keys, mut tips: ResMut<Tips>) {
    tips.button(keys.moves(&[Move::Back]), "Back");
    tips.add(keys.moves(&[Move::Left, Move::Right]), "Seek");
    tips.add(keys.moves(&[Move::Up, Move::Down]), "Highlights");
    tips.button(keys.moves(&[Move::Confirm]), "Play on from here");
}

#[derive(Component)]
struct Question;

fn ask_who_plays(world: &mut World) {
    let Screening {
        game, head, reel, ..
    } = world.resource();
    let (game, seats, last_chance) = (*game, head.report.seats.clone(), reel.length() - RUN_UP);
    let Ok(known) = world.resource::<Catalogue>().game(&head.report.game) else {
        return;
    };
    if world.get::<Outcome>(game).is_some() {
        seek(world, last_chance);
    }
    world
        .entity_mut(game)
        .entry::<Clock>()
        .and_modify(|mut clock| clock.paused = true);

    let names: Vec<_> = [HUMAN.to_owned()]
        .into_iter()
        .chain(known.bot_names(world.resource()))
        .collect();
    let mut players: Vec<_> = seats
        .into_iter()
        .map(|seat| {
            if names.contains(&seat.name) {
                seat.name
            } else {
                HUMAN.into()
            }
        })
        .collect();
    if players.iter().all(|player| player != HUMAN) {
        players[0] = HUMAN.into();
    }
    world.resource_mut::<Screening>().players = players;
    let rows = move |world: &World| {
        let seats = world
            .resource::<Screening>()
            .players
            .iter()
            .enumerate()
            .map(|(index, player)| {
                let choices = names.iter().map(|name| {
                    (
                        name.clone(),
                        if name == HUMAN {
                            "You".into()
                        } else {
                            label_of(name)
                        },
                    )
                });
                Row::choice(
                    format!("Seat {}", index + 1),
                    choices,
                    player,
                    move |world, player| world.resource_mut::<Screening>().players[index] = player,
                )
            });
        [Row::button("Play on", play_on)]
            .into_iter()
            .chain(seats)
            .chain([Row::button("Back", close_question)])
            .collect()
    };
    let parts = children![
        heading("From here", ACCENT),
        Menu::new(ACCENT, rows, close_question)
    ];
    world.spawn((
        Question,
        Page,
        DespawnOnExit(Screen::Viewer),
        BackgroundColor(GROUND.with_alpha(0.7)),
        children![(panel(440.0), parts)],
    ));
}

fn close_question(world: &mut World) {
    // The move that closed it is spent.
    world.resource_mut::<Nav>().now = None;
    if let Ok(question) = world
        .query_filtered::<Entity, With<Question>>()
        .single(world)
    {
        world.despawn(question);
    }
}

fn play_on(world: &mut World) {
    world.resource_scope(|world, screening: Mut<Screening>| {
        let Screening {
            reel,
            game,
            head,
            players,
            ..
        } = &*screening;
        play::play_on(world, *game, reel, head.clone(), players.clone()).or_tell(world);
    });
}
