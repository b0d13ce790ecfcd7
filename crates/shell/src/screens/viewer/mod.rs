//! The replay viewer: seeking, and playing on from any moment.

mod play_on;
mod timeline;

use std::path::Path;

use bevy::prelude::*;
use sim::{Elapsed, Ticks};
use stage::{Audible, FitTo, View};
use tape::{Head, Projector, Reel, Replay};

use super::{Screen, go};
use crate::Step;
use crate::input::{Move, Nav};
use crate::play::Featured;
use crate::ui::{Keys, Menu, OrTell, Page, ShownIn, Tips, layer, rest};
use timeline::Timeline;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(timeline::plugin)
        .add_systems(OnEnter(Screen::Viewer), open)
        .add_systems(OnExit(Screen::Viewer), close)
        .add_systems(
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
struct Screening {
    reel: Reel,
    /// The match that shows it, once the screen has opened.
    game: Entity,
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
    let opened = opened.map_err(|cause| format!("That replay does not play: {cause}"));
    if let Some((reel, _)) = opened.or_tell(world) {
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
    let strip = Node {
        width: percent(100),
        height: px(44),
        ..default()
    };
    let strip = world.spawn((strip, Interaction::None, ChildOf(page))).id();
    let game = world.spawn((Featured, ShownIn(field))).id();
    world.resource_mut::<Screening>().game = game;
    seek(world, Ticks(0));
    world.spawn((View { game, mind: false }, FitTo(field), Audible));
    world.spawn((Timeline, FitTo(strip), DespawnOnExit(Screen::Viewer)));
}

/// A long replay has thousands of keyframes.
fn close(mut commands: Commands) {
    commands.remove_resource::<Screening>();
}

fn seek(world: &mut World, to: Ticks) {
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
    let mut highlights = reel.marks().iter().map(|mark| mark.at - RUN_UP);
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
        Move::Confirm => play_on::ask_who_plays(world),
        Move::Back => go(*back)(world),
    }
}

fn give_tips(keys: Keys, mut tips: ResMut<Tips>) {
    tips.button(keys.moves(&[Move::Back]), "Back");
    tips.add(keys.moves(&[Move::Left, Move::Right]), "Seek");
    tips.add(keys.moves(&[Move::Up, Move::Down]), "Highlights");
    tips.button(keys.moves(&[Move::Confirm]), "Play on from here");
}
