//! A run against the clock shows its splits against the player's best, and in a race that replay too.

use std::time::Duration;

use bevy::prelude::*;
use sim::{Clock, DataFolder, Elapsed, Job, Outcome, Ticks};
use stage::theme::{BAD, DIM, GOOD, TEXT};
use stage::{FitTo, View};
use tape::{Replay, ReplayRunner, SeekableReplay};

use super::field::Stand;
use crate::flow::{Moment, Screen, Step};
use crate::screens::race::{Racing, best_run, is_run};
use crate::screens::rehearsals::Rehearsals;
use crate::stored::{Kept, Me, Records, replays};
use crate::table::Table;
use crate::widgets::{ShownIn, rest, text};

pub(super) fn plugin(app: &mut App) {
    let systems = (
        find_best
            .pipe(open)
            .run_if(any_match_filter::<Added<Stand>>),
        show_splits.run_if(any_with_component::<Splits>),
        keep_pace,
    );
    app.add_systems(
        Update,
        systems
            .chain()
            .run_if(in_state(Screen::Play).and_then(resource_exists::<Table>))
            .in_set(Step::Screens),
    );
}

/// What finding the best's splits gets of a frame, in a browser.
const SHARE: Duration = Duration::from_millis(1);
/// A ghost that is further than this from the run is put beside it again.
const SLACK: Ticks = Ticks(6);

/// On the line under the field. Times are in milliseconds.
#[derive(Component)]
struct Splits {
    passed: usize,
    best: Vec<u64>,
    finding: Option<Job<Vec<u64>>>,
}

/// On the match that plays the best run.
#[derive(Component)]
struct Ghost(SeekableReplay);

/// As a run begins: its stand, and the best's replay if that can be read.
fn find_best(
    stands: Query<Entity, With<Stand>>,
    (table, me): (Res<Table>, Me),
    (records, folder): (Res<Kept<Records>>, Res<DataFolder>),
) -> Option<(Entity, Option<Replay>)> {
    let stand = stands
        .iter()
        .next()
        .filter(|_| is_run(&table.game, &table.setup))?;
    let best = best_run(&table.game, &table.setup, &me, &records);
    Some((
        stand,
        best.and_then(|it| Replay::read(&replays::path(&folder, &it.replay)).ok()),
    ))
}

fn open(In(run): In<Option<(Entity, Option<Replay>)>>, world: &mut World) {
    let Some((stand, replay)) = run else { return };
    let best = replay
        .and_then(|it| world.non_send_mut::<ReplayRunner>().open(&it).ok())
        .map(|it| it.0);
    let games = &world.resource::<Rehearsals>().0;
    let finding = best
        .clone()
        .map(|it| Job::start(coach::splits(games.clone(), it)));
    let line = Node {
        height: px(24),
        flex_shrink: 0.0,
        ..default()
    };
    let page = world
        .get::<ChildOf>(stand)
        .expect("a stand is on a page")
        .clone();
    world.spawn((
        Splits {
            passed: 0,
            best: Vec::new(),
            finding,
        },
        text("", 18.0, TEXT),
        line,
        page,
    ));

    if let Some(best) = best.filter(|_| world.contains_resource::<Racing>()) {
        let half = Node {
            flex_direction: FlexDirection::Column,
            align_items: AlignItems::Center,
            ..rest()
        };
        let half = (
            half,
            ChildOf(stand),
            DespawnOnEnter(Moment::Result),
            children![text("Your best", 16.0, DIM)],
        );
        let half = world.spawn(half).id();
        let field = world.spawn((rest(), ChildOf(half))).id();
        let game = world.spawn(ShownIn(field)).id();
        ReplayRunner::seek(world, &best, Ticks(0), game);
        world.entity_mut(game).insert(Ghost(best));
        world.spawn((View { game, mind: false }, FitTo(field)));
    }
}

fn show_splits(
    world: &mut World,
    lines: &mut QueryState<(&mut Splits, &mut Text, &mut TextColor)>,
) {
    let now = coach::splits_passed(world, world.resource::<Table>().match_id);
    let (Some((passed, clock)), Ok((mut splits, mut words, mut colour))) =
        (now, lines.single_mut(world))
    else {
        return;
    };
    if let Some(best) = splits.finding.as_ref().and_then(|it| it.poll_after(SHARE)) {
        (splits.best, splits.finding) = (best, None);
    }
    if std::mem::replace(&mut splits.passed, passed) < passed {
        (words.0, colour.0) = split_text(passed, clock, splits.best.get(passed - 1).copied());
    }
}

fn split_text(passed: usize, clock: u64, best: Option<u64>) -> (String, Color) {
    let seconds = |milliseconds: u64| format!("{:.2} s", milliseconds as f32 / 1000.0);
    let split = format!(
        "{} in {}",
        passed as u64 * coach::SPLIT_EVERY,
        seconds(clock)
    );
    match best {
        None => (split, TEXT),
        Some(best) if clock <= best => (
            format!("{split}: {} ahead of your best", seconds(best - clock)),
            GOOD,
        ),
        Some(best) => (
            format!("{split}: {} behind your best", seconds(clock - best)),
            BAD,
        ),
    }
}

/// Through pauses and rewinds.
fn keep_pace(
    table: Res<Table>,
    ghost: Single<(Entity, &Ghost, &Elapsed, &mut Clock, Has<Outcome>)>,
    runs: Query<(&Elapsed, &Clock), Without<Ghost>>,
    mut commands: Commands,
) {
    let (ghost, Ghost(best), &Elapsed(shown), mut clock, is_over) = ghost.into_inner();
    let Ok((&Elapsed(now), run)) = runs.get(table.match_id) else {
        return;
    };
    (clock.paused, clock.speed) = (run.paused, run.speed);
    if shown > now + SLACK || (now > shown + SLACK && !is_over) {
        let best = best.clone();
        commands.queue(move |world: &mut World| ReplayRunner::seek(world, &best, now, ghost));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_split_says_how_it_stands_against_the_best() {
        let said = [None, Some(32_000), Some(30_000)].map(|best| split_text(2, 31_250, best).0);
        assert_eq!(
            said,
            [
                "20 in 31.25 s",
                "20 in 31.25 s: 0.75 s ahead of your best",
                "20 in 31.25 s: 1.25 s behind your best"
            ]
        );
    }
}
