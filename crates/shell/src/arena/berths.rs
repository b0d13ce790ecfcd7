//! Keeps the grid full of matches, and runs their clocks.

use bevy::prelude::*;
use sim::{Clock, Elapsed, Fixture, Inputs, Outcome, Phase, Seats, Tick};

use super::keep::{count_results, open_match};
use super::state::{Arena, Berth};
use crate::flow::{Screen, Step, go, is_leaving};
use crate::table::{self, Lent, Table};

pub(super) fn plugin(app: &mut App) {
    let is_open = resource_exists::<Arena>;
    app.add_systems(Tick, stop_at_limit.run_if(is_open).in_set(Phase::Tidy))
        .add_systems(
            Update,
            (linger, turn_over, run_clocks)
                .chain()
                .run_if(is_open.and_then(not(is_leaving)))
                .after(Step::Screens)
                .before(Step::Present),
        );
}

const MOST_BERTHS: usize = 16;
/// How long a finished match keeps its place, at normal speed.
const LINGER_SECONDS: f32 = 3.0;
/// More than any frame can play.
const SKIPPING_SPEED: f32 = 4096.0;

/// On a finished match: the seconds for which it has stood in the grid.
#[derive(Component, Default)]
struct Lingered(f32);

/// On the very tick, as without a window.
fn stop_at_limit(
    arena: Res<Arena>,
    matches: Query<(Entity, &Elapsed), With<Lent>>,
    mut commands: Commands,
) {
    for (match_id, _) in matches.iter().filter(|it| it.1.0 >= arena.tournament.limit) {
        commands.entity(match_id).insert_if_new(Outcome::CUT_SHORT);
    }
}

fn linger(
    (time, arena): (Res<Time<Real>>, Res<Arena>),
    finished: Query<(Entity, Option<&Lingered>), (With<Lent>, With<Outcome>)>,
    mut commands: Commands,
) {
    for (match_id, lingered) in finished {
        let more = if arena.is_skipping {
            LINGER_SECONDS
        } else {
            time.delta_secs() * arena.speed
        };
        commands
            .entity(match_id)
            .insert(Lingered(lingered.map_or(0.0, |it| it.0) + more));
    }
}

fn turn_over(world: &mut World) {
    world.resource_scope(|world, mut arena: Mut<Arena>| {
        count_results(world, &mut arena);
        let shown = world.get_resource::<Table>().map(|table| table.match_id);
        let is_free = |berth: &Berth| {
            let lingered = berth.match_id.and_then(|it| world.get::<Lingered>(it));
            berth.match_id != shown && lingered.is_some_and(|it| it.0 >= LINGER_SECONDS)
        };
        let free: Vec<_> = arena.berths.iter().copied().filter(is_free).collect();
        if !std::mem::replace(&mut arena.has_begun, true) || !free.is_empty() {
            fill(&mut arena, &free);
        }
        for match_id in free.iter().filter_map(|it| it.match_id) {
            world.despawn(match_id);
        }
        // One in a frame, so that no frame starts them all, nor later takes all their keyframes.
        let is_due = |it: &Berth| it.match_id.is_none() && !arena.has_person(&it.fixture);
        if let Some(place) = arena.berths.iter().position(is_due) {
            start(world, &mut arena, place);
        } else if arena
            .berths
            .iter()
            .all(|it| it.match_id.is_none() || arena.has_person(&it.fixture))
        {
            arena.is_skipping = false;
        }
    });
}

/// Gives each free place to a match that can be played, or takes it out of the grid. A person has
/// one match there at a time, and it comes first.
fn fill(arena: &mut Arena, free: &[Berth]) {
    let staying: Vec<_> = arena
        .berths
        .iter()
        .filter(|it| !free.contains(it))
        .map(|it| it.fixture)
        .collect();
    let open = arena
        .tournament
        .to_play()
        .into_iter()
        .filter(|it| !staying.contains(it));
    let (own, others): (Vec<Fixture>, _) = open.partition(|it| arena.has_person(it));
    let has_own = staying.iter().any(|it| arena.has_person(it));
    let fixtures = own.into_iter().take(usize::from(!has_own)).chain(others);
    let mut next = fixtures.map(|fixture| Berth {
        fixture,
        match_id: None,
    });
    (arena.berths)
        .retain_mut(|it| !free.contains(it) || next.next().map(|next| *it = next).is_some());
    let room = MOST_BERTHS - arena.berths.len();
    arena.berths.extend(next.take(room));
}

fn start(world: &mut World, arena: &mut Arena, place: usize) -> Option<Entity> {
    let fixture = arena.berths[place].fixture;
    let match_id = open_match(world, arena, &fixture);
    if match_id.is_none() {
        go(world, Screen::Home);
    }
    arena.berths[place].match_id = match_id;
    match_id
}

/// Has the match at a place of the grid fill the screen.
pub(crate) fn visit(world: &mut World, place: usize) {
    world.resource_scope(|world, mut arena: Mut<Arena>| {
        if let Some(&Berth { fixture, match_id }) = arena.berths.get(place)
            && let Some(match_id) = match_id.or_else(|| start(world, &mut arena, place))
        {
            let setup = arena.tournament.setup_of(fixture.players);
            table::visit(world, match_id, arena.game.clone(), setup);
        }
    });
}

/// The match on the table sets the speed for all. While a person plays it the others wait, since
/// their searches would hold up the opponent's.
fn run_clocks(
    mut arena: ResMut<Arena>,
    (screen, table): (Res<State<Screen>>, Option<Res<Table>>),
    mut matches: Query<(Entity, &mut Clock, &Seats, Has<Outcome>), With<Lent>>,
    people: Query<(), With<Inputs>>,
) {
    let has_person = |seats: &Seats| seats.iter().any(|&seat| people.contains(seat));
    let shown = table.map(|table| table.match_id);
    let mut runs = matches!(screen.get(), Screen::Tournament | Screen::Fixtures);
    if let Some((_, clock, seats, is_over)) = shown.and_then(|it| matches.get(it).ok())
        && !has_person(seats)
    {
        (arena.speed, runs) = (clock.speed, is_over || !clock.paused);
    }
    for (_, mut clock, seats, _) in matches.iter_mut().filter(|it| Some(it.0) != shown) {
        clock.paused = !runs || has_person(seats);
        clock.speed = if arena.is_skipping {
            SKIPPING_SPEED
        } else {
            arena.speed
        };
    }
}
